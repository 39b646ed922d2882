"""Records Spark's answers to random statements, and compares dat's with them."""

import argparse
import sys
from fnmatch import fnmatch
from pathlib import Path

from .comparison import DIFFERENCES, Verdict, compare_case
from .dat_side import Build
from .recording import Case, read_cases
from .report import print_mix, print_result, print_totals


def parser_of_commands() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m tests.spark_statements", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    record = commands.add_parser("record", help="run statements on Spark, and append them to a recording")
    mix = commands.add_parser("mix", help="count a recording's statements and errors")
    compare = commands.add_parser("compare", help="put a recording's statements to dat")
    for command in (record, mix, compare):
        command.add_argument("recording", type=Path, help="a file with one case on each line")
    record.add_argument("--statements", type=int, default=2400, help="stop once the recording has this many")
    record.add_argument("--seed", type=int, default=1)
    record.add_argument("--jars", help="Delta's jars, or a folder of them (default: those of delta-spark)")
    compare.add_argument("--dat", default="dat", help="the program to test")
    compare.add_argument("--out", type=Path, default=Path("target/spark_statements"), help="where specs go")
    compare.add_argument("--only", default="*", metavar="GLOB", help="take only the cases whose names match")
    compare.add_argument("--refusals", action="store_true", help="also give the reasons where both refuse")
    return parser


def compare(cases: list[Case], options: argparse.Namespace) -> int:
    build = Build(options.dat, options.out, cases)
    results = []
    for case in cases:
        results += compare_case(case, build)
    for result in results:
        if result.verdict in DIFFERENCES or (options.refusals and result.verdict is Verdict.BOTH_REFUSE):
            print_result(result, build.spec_path(result.case, result.position))
    print_totals(results)
    return 1 if any(result.verdict in DIFFERENCES for result in results) else 0


def main() -> int:
    parser = parser_of_commands()
    options = parser.parse_args()
    if options.command == "record":
        from .spark_side import record  # noqa: PLC0415 (only this command needs pyspark)

        record(options.recording, options.jars, options.seed, options.statements)
        return 0
    if not options.recording.is_file():
        parser.error(f"there is no recording at {options.recording}")
    cases = read_cases(options.recording)
    if options.command == "mix":
        print_mix(cases)
        return 0
    cases = [case for case in cases if fnmatch(case.name, options.only)]
    if not cases:
        parser.error(f"no case's name matches {options.only!r}")
    return compare(cases, options)


if __name__ == "__main__":
    sys.exit(main())
