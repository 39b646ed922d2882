"""Times `dat validate --log-only` against PyPI's deltalake listing the same table's files.

Each runs as a whole process on a log that this script writes. It needs `pip install deltalake`.

    python benches/validate_log.py --dat target/release/dat --adds 1000000 --commits 1000
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

COLUMNS = {"id": "long", "name": "string", "price": "double", "day": "date"}
LIST_FILES = (
    "import sys, deltalake; assert len(deltalake.DeltaTable(sys.argv[1]).file_uris()) == int(sys.argv[2])"
)
CHECKPOINT = "import sys, deltalake; deltalake.DeltaTable(sys.argv[1]).create_checkpoint()"
MILLIS = 1_704_067_200_000


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def table_actions() -> list[object]:
    fields = [
        {"name": name, "type": kind, "nullable": True, "metadata": {}} for name, kind in COLUMNS.items()
    ]
    metadata = {
        "id": str(uuid.UUID(int=1)),
        "format": {"provider": "parquet", "options": {}},
        "schemaString": compact({"type": "struct", "fields": fields}),
        "partitionColumns": ["day"],
        "configuration": {},
    }
    protocol = {"minReaderVersion": 1, "minWriterVersion": 2}
    return [{"protocol": protocol}, {"metaData": metadata}]


def add_action(number: int) -> object:
    day = f"2024-{number % 12 + 1:02}-{number % 28 + 1:02}"
    stats = {
        "numRecords": 1000,
        "minValues": {"id": number * 1000, "name": "aardvark", "price": 0.5},
        "maxValues": {"id": number * 1000 + 999, "name": "zebra", "price": 99.5},
        "nullCount": {"id": 0, "name": 3, "price": 0},
    }
    add = {
        "path": f"day={day}/part-00000-{uuid.UUID(int=number)}.c000.snappy.parquet",
        "partitionValues": {"day": day},
        "size": 10_000 + number % 1000,
        "modificationTime": MILLIS,
        "dataChange": True,
        "stats": compact(stats),
    }
    return {"add": add}


def write_log(table: Path, adds: int, commits: int) -> None:
    log = table / "_delta_log"
    log.mkdir()
    for version in range(commits):
        info = {"commitInfo": {"timestamp": MILLIS + version, "operation": "WRITE"}}
        first = [info, *table_actions()] if version == 0 else [info]
        numbers = range(adds * version // commits, adds * (version + 1) // commits)
        with (log / f"{version:020}.json").open("w", encoding="utf-8") as commit:
            commit.writelines(compact(action) + "\n" for action in first)
            commit.writelines(compact(add_action(number)) + "\n" for number in numbers)


def measure(command: list[str]) -> tuple[float, float]:
    """The seconds that the command takes, and its peak memory in megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{command[0]} exited with {process.returncode}")
    unit = 1 if sys.platform == "darwin" else 1024
    return seconds, usage.ru_maxrss * unit / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--dat", default="target/release/dat", help="the dat binary")
    parser.add_argument("--adds", type=int, default=1_000_000)
    parser.add_argument("--commits", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--checkpoint", action="store_true", help="end the log in one")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as table:
        write_log(Path(table), args.adds, args.commits)
        if args.checkpoint:
            subprocess.run([sys.executable, "-c", CHECKPOINT, table], check=True)
        commands = {
            "dat": [args.dat, "validate", "--log-only", "--mode", "strict", table],
            "deltalake": [sys.executable, "-c", LIST_FILES, table, str(args.adds)],
        }
        print(f"{args.adds} adds in {args.commits} commits, {args.runs} runs each")
        for name, command in commands.items():
            runs = [measure(command) for _ in range(args.runs)]
            seconds, megabytes = zip(*runs, strict=True)
            median, peak = statistics.median(seconds), max(megabytes)
            print(f"{name:10} median {median:7.2f} s   peak {peak:6.0f} MB")


if __name__ == "__main__":
    main()
