"""Times `dat build` against the peer, as whole processes, and checks that both wrote the same."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BENCHES = Path(__file__).parent
WORKLOADS = ["many", "bulk", "history", "merge"]


@dataclass
class Run:
    seconds: float
    peak_megabytes: float


def timed(command: list[str | Path]) -> Run:
    # Writing back the previous run's files must not be charged to this one.
    os.sync()
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status != 0:
        sys.exit(f"{command[0]} failed with status {status}")
    return Run(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def median(runs: list[Run]) -> float:
    return statistics.median(run.seconds for run in runs)


def cell(runs: list[Run]) -> str:
    return f"{median(runs):.2f} s, {max(run.peak_megabytes for run in runs):.0f} MB"


def scaled_spec(workload: str, scale: int) -> str:
    larger = {
        "many": ("hundred: [0, 1]", f"hundred: {list(range(2 * scale))}"),
        "bulk": ("rows: 5000000", f"rows: {5_000_000 * scale}"),
        "history": ("commits: 2000", f"commits: {2000 * scale}"),
        "merge": ("rows: 2000000", f"rows: {2_000_000 * scale}"),
    }
    return (BENCHES / "workloads" / f"{workload}.yaml").read_text().replace(*larger[workload])


def data_bytes(tables: Path) -> int:
    return sum(file.stat().st_size for file in tables.glob("*/delta/**/part-*.parquet"))


def measure(workload: str, options: argparse.Namespace, work: Path) -> str:
    spec = work / f"{workload}.yaml"
    spec.write_text(scaled_spec(workload, options.scale))
    ours: list[Run] = []
    theirs: list[Run] = []
    for number in range(options.runs):
        # Outputs stay until the end: ext4 is slow to make files just after many were deleted.
        dat_out, peer_out = work / f"dat-{number}", work / f"peer-{number}"
        ours.append(timed([options.dat, "build", spec, "--out", dat_out]))
        if not options.no_peer:
            theirs.append(
                timed([sys.executable, BENCHES / "peer.py", workload, peer_out, str(options.scale)])
            )

    if options.no_peer:
        return f"| {workload} | | {cell(ours)} | | |"
    tables = dat_out / "tables" / "generated"
    # In a process of its own, since a child's peak memory starts at its parent's.
    subprocess.run([sys.executable, BENCHES / "same_rows.py", tables, peer_out], check=True)
    speed, size = median(theirs) / median(ours), data_bytes(tables) / data_bytes(peer_out)
    return f"| {workload} | {cell(theirs)} | {cell(ours)} | {speed:.1f}x | {size:.2f}x |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"any of {', '.join(WORKLOADS)} (default: all)")
    parser.add_argument("--dat", default="target/release/dat", help="the binary to time")
    parser.add_argument("--runs", type=int, default=5, help="runs of each side; the median is reported")
    parser.add_argument("--scale", type=int, default=1, help="make each workload this many times as large")
    parser.add_argument("--no-peer", action="store_true", help="time only dat")
    options = parser.parse_args()
    if unknown := set(options.workloads) - set(WORKLOADS):
        parser.error(f"no such workload: {', '.join(sorted(unknown))}")
    if shutil.which(options.dat) is None:
        parser.error(f"{options.dat} is not there; `cargo build --release` makes it")

    print("| Workload | Peer | `dat build` | Faster by | Data files, against the peer's |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as work:
        for workload in options.workloads or WORKLOADS:
            (Path(work) / workload).mkdir()
            print(measure(workload, options, Path(work) / workload), flush=True)


if __name__ == "__main__":
    main()
