"""Times `dat import`, with and without `--mask`, on histories of several shapes.

Each shape is built at its usual size and at ten times that, which is at import's limits.

    python benches/import_table.py --dat target/release/dat
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ORDERS = "schema: {id: long, customer: string, total: double}\n"
VECTORS = "properties: {delta.enableDeletionVectors: true}\n"


def orders(count: int, start: int = 0, rows_per_file: int = 10_000) -> str:
    columns = "{id: i, customer: \"concat('c', CAST(i * 7919 % 10007 AS STRING))\", total: i * 31 % 997 / 4}"
    generate = f"count: {count}, start: {start}, rows_per_file: {rows_per_file}, columns: {columns}"
    return f"append: {{generate: {{{generate}}}}}"


def shapes(scale: int) -> dict[str, tuple[str, list[str]]]:
    """The top-level keys and the commits of each shape."""
    rows, later = 1000 * scale, range(1, 100 * scale)
    add_column = [f"{{add_columns: {{c{n}: int}}}}" for n in later]
    return {
        "one commit": (ORDERS, [orders(rows)]),
        "appends": (ORDERS, [orders(10, 10 * n) for n in range(100 * scale)]),
        "small files": (ORDERS, [orders(10, 10 * n, 1) for n in range(100 * scale)]),
        "vectors": (ORDERS + VECTORS, [orders(rows), *(f"delete: id = {7 * n}" for n in later)]),
        "added columns": (ORDERS, [orders(rows), *(f"alter: {step}" for step in add_column)]),
        "a column and a row": (
            ORDERS,
            [orders(1), *(f"{{evolve: {step}, append: [{{id: {n}}}]}}" for n, step in enumerate(add_column))],
        ),
    }


def measure(command: list[str]) -> str:
    """The processor time and the peak memory of a command."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    outcome = "" if process.returncode == 0 else " (refused)"
    return f"{usage.ru_utime + usage.ru_stime:6.2f} s {megabytes:5.0f} MB{outcome}"


def build(dat: str, folder: Path, keys: str, commits: list[str]) -> Path:
    spec = folder / "t.yaml"
    lines = "".join(f"  - {commit}\n" for commit in commits)
    spec.write_text(f"{keys}versions: latest\ncommits:\n{lines}", encoding="utf-8")
    subprocess.run([dat, "build", spec, "--out", folder / "out"], check=True, capture_output=True)
    return folder / "out/tables/generated/t/delta"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--dat", default="target/release/dat", help="the dat binary")
    parser.add_argument("--scales", type=int, nargs="+", default=[1, 10], help="hundreds of versions")
    args = parser.parse_args()
    for scale in args.scales:
        print(f"up to {1000 * scale} rows and {100 * scale} versions")
        for name, (keys, commits) in shapes(scale).items():
            with tempfile.TemporaryDirectory() as folder:
                table = build(args.dat, Path(folder), keys, commits)
                log = sum(file.stat().st_size for file in (table / "_delta_log").iterdir())
                command = [args.dat, "import", str(table)]
                plain, masked = measure(command), measure([*command, "--mask"])
                print(f"  {name:20} log {log / 1e6:6.2f} MB   plain {plain}   masked {masked}", flush=True)


if __name__ == "__main__":
    main()
