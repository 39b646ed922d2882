"""Times `dat validate` on an object store that takes a while to answer each request.

The store is `dat serve`, behind a relay on loopback that holds each request back.

    python benches/validate_remote.py --dat target/release/dat --files 100 --commits 1 --delay-ms 50
"""

import argparse
import asyncio
import contextlib
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

RUNS = 5


def build(dat: Path, folder: Path, files: int, commits: int) -> None:
    rows = {"generate": {"count": files // commits, "columns": {"id": "i", "part": "i"}}}
    spec = {
        "schema": {"id": "long", "part": "long"},
        "partition_by": ["part"],
        "commits": [{"append": rows, "then": ["checksum"]}] * commits,
    }
    (folder / "t.json").write_text(json.dumps(spec))
    subprocess.run([dat, "build", "t.json", "--out", "out"], cwd=folder, check=True, capture_output=True)


async def copy(source: asyncio.StreamReader, target: asyncio.StreamWriter, delay: float) -> None:
    with contextlib.suppress(ConnectionError), contextlib.closing(target):
        while data := await source.read(1 << 16):
            await asyncio.sleep(delay)
            target.write(data)
            await target.drain()


async def time_runs(dat: Path, folder: Path, store_port: int | None, delay: float) -> list[float]:
    async def relay(requests: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        replies, to_store = await asyncio.open_connection("127.0.0.1", store_port)
        # Connections that are still open are cancelled when the runs end.
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.gather(copy(requests, to_store, delay), copy(replies, to_client, 0))

    async with await asyncio.start_server(relay, "127.0.0.1", 0, backlog=512) as server:
        settings = {
            "HOME": str(folder),
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}",
            "AWS_ALLOW_HTTP": "true",
            "AWS_ACCESS_KEY_ID": "dat-dummy-access-key",
            "AWS_SECRET_ACCESS_KEY": "dat-dummy-secret-key",
        }
        seconds = []
        for _ in range(RUNS):
            started = time.perf_counter()
            await asyncio.to_thread(subprocess.run, [dat, "validate", "s3://dat/t"], env=settings, check=True)
            seconds.append(time.perf_counter() - started)
        return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dat", type=Path, default=Path("target/release/dat"))
    parser.add_argument("--files", type=int, default=100)
    parser.add_argument("--commits", type=int, default=1)
    parser.add_argument("--delay-ms", type=float, default=50)
    args = parser.parse_args()
    dat = args.dat.resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        build(dat, folder, args.files, args.commits)
        with subprocess.Popen([dat, "serve", "out"], cwd=folder, stdout=subprocess.PIPE, text=True) as store:
            try:
                assert store.stdout is not None
                endpoint = store.stdout.readline().strip().removeprefix("export AWS_ENDPOINT_URL=")
                seconds = asyncio.run(time_runs(dat, folder, urlsplit(endpoint).port, args.delay_ms / 1000))
            finally:
                store.terminate()
    print(f"median {statistics.median(seconds):.2f} s, fastest {min(seconds):.2f} s, of {RUNS} runs")


if __name__ == "__main__":
    main()
