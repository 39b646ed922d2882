"""The command line that the searches for faults share."""

import argparse
from pathlib import Path


def parser_of_search(module: str, description: str | None, help_of_update: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
    parser.add_argument("dat", type=Path, help="the program `dat`")
    parser.add_argument("suite", type=Path, help="the folder that `dat build` wrote")
    parser.add_argument("--only", default="", metavar="TEXT", help="take only faults whose names hold this")
    parser.add_argument("--update", action="store_true", help=help_of_update)
    parser.add_argument("-v", "--verbose", action="store_true", help="say which check catches each fault")
    return parser


def check_options(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    """`options.faults` has the faults that `--only` leaves."""
    if not options.faults:
        parser.error(f"no fault's name holds {options.only!r}")
    if not options.dat.is_file():
        parser.error(f"there is no program {options.dat}")
    if not (options.suite / "tables").is_dir():
        parser.error(f"{options.suite} holds no tables; run `dat build` first")
