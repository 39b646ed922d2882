"""Measures how many causes dat makes of one seeded fault, and how often it names the rule that is broken."""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from .checks import load_checks
from .switches import Json, all_faults

FAILURES = ("wrong", "error", "crash", "timeout")


def tables_by_fault(suite: Path) -> dict[str, set[str]]:
    """The tables on which the reader comes by each switch. No other can fail."""
    tables = defaultdict(set)
    for check in load_checks(suite):
        check.passes(None)
        for fault in check.reached:
            tables[fault].add(check.name.partition("/")[0])
    return tables


def run_reader(dat: Path, suite: Path, fault: list[str], tables: set[str], report: Path) -> None:
    adapter = shlex.join([sys.executable, "-m", "tests.seeded_faults.adapter", *fault])
    command = [str(dat), "test", str(suite), "--engine-cmd", adapter, "--jobs", "1", "--report", str(report)]
    subprocess.run(command + [f"--only={table}" for table in tables], capture_output=True, check=False)


def causes_of(dat: Path, sound: Json, faulty: Json, scratch: Path) -> list[Json]:
    """The causes of a whole run: the faulty results where there are any, and the sound ones elsewhere."""
    [run] = sound["runs"]
    results = [result for result in run["results"] if result["table"] not in faulty["tables"]]
    results = [result for result in results if result["outcome"] not in FAILURES]
    sound_failures = {(r["table"], r["check"]) for r in run["results"] if r["outcome"] in FAILURES}
    results += [r for r in faulty["runs"][0]["results"] if (r["table"], r["check"]) not in sound_failures]
    whole, grouped = scratch / "whole.json", scratch / "grouped.json"
    whole.write_text(json.dumps(sound | {"runs": [run | {"results": results}]}), encoding="utf-8")
    grouped.unlink(missing_ok=True)
    subprocess.run([dat, "report", whole, "--report", grouped], capture_output=True, check=False)
    causes: list[Json] = json.loads(grouped.read_bytes())["runs"][0]["causes"]
    return causes


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tests.seeded_faults.causes", description=__doc__)
    parser.add_argument("dat", type=Path, help="the program")
    parser.add_argument("suite", type=Path, help="the folder that `dat build` wrote")
    parser.add_argument("reports", type=Path, help="a folder that keeps the runs for the next measurement")
    parser.add_argument("--every", type=int, default=20, metavar="N", help="take every Nth fault")
    parser.add_argument("--first", type=int, default=0, metavar="K", help="begin with this fault, from 0")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    options.reports.mkdir(parents=True, exist_ok=True)
    faults = list(enumerate(all_faults()))[options.first :: options.every]
    sound_report = options.reports / "sound.json"
    if not sound_report.exists():
        run_reader(options.dat, options.suite, [], set(), sound_report)
    sound = json.loads(sound_report.read_bytes())
    is_recorded = all((options.reports / f"{number}.json").exists() for number, _ in faults)
    tables = {} if is_recorded else tables_by_fault(options.suite.resolve())

    counts: Counter[int] = Counter()
    rules_named = 0
    for number, fault in faults:
        report = options.reports / f"{number}.json"
        if not report.exists():
            run_reader(options.dat, options.suite, [fault[0]], tables.get(fault[0], set()), report)
        with tempfile.TemporaryDirectory() as scratch:
            causes = causes_of(options.dat, sound, json.loads(report.read_bytes()), Path(scratch))
        counts[len(causes)] += 1
        rules_named += any(cause["rule"] == fault["requirement"] for cause in causes)
        failures = sum(len(cause["checks"]) for cause in causes)
        print(f"{len(causes):3} causes of {failures:4} failures: {fault[0]}", flush=True)
    print("faults by their number of causes:", dict(sorted(counts.items())))
    print(f"a cause names the fault's own rule for {rules_named} of {len(faults)} faults")


if __name__ == "__main__":
    main()
