"""The command line of scripts/findings."""

import argparse
import sys
from pathlib import Path

from .causes import print_agreement
from .confirm import print_verdicts, record
from .documents import InputError
from .notes import notes_of
from .page import page_text, readme_text
from .problems import disagreements, wrong_names
from .reports import read_reports
from .repository import PAGE, Repository, read_repository


def main(arguments: list[str], root: Path) -> int:
    options = parse(arguments)
    try:
        repository = read_repository(root)
        problems = list(wrong_names(repository)) or run(repository, options)
    except (InputError, OSError) as error:
        problems = [str(error)]
    for problem in problems:
        print(f"error: {problem}", file=sys.stderr)
    return 1 if problems else 0


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/findings", description="Keeps the records in findings/.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("write", help="make the page, the README's figure and the notes of known failures")
    commands.add_parser("check", help="fail if a record is wrong, or if `write` would change anything")
    confirm = commands.add_parser("confirm", help="say which findings some runs confirm or no longer show")
    confirm.add_argument(
        "reports", nargs="+", type=Path, metavar="REPORT.json", help="a report of `dat test`"
    )
    confirm.add_argument(
        "--record", action="store_true", help="change the records to agree, and then `write`"
    )
    confirm.add_argument(
        "--same-version",
        action="store_true",
        help="with --record, also believe the passes of the very version that showed a finding",
    )
    causes = commands.add_parser("causes", help="measure the causes of some runs against the findings")
    causes.add_argument("reports", nargs="+", type=Path, metavar="REPORT.json", help="a report of `dat test`")
    options = parser.parse_args(arguments)
    if options.command == "confirm" and options.same_version and not options.record:
        confirm.error("--same-version needs --record")
    return options


def run(repository: Repository, options: argparse.Namespace) -> list[str]:
    """Runs the command, and returns the problems that it found."""
    if options.command == "check":
        return check(repository)
    if options.command == "causes":
        print_agreement(repository, options.reports)
        return []
    if options.command == "confirm":
        engines = read_reports(repository, options.reports)
        print_verdicts(repository, engines)
        if not options.record:
            return []
        record(repository, engines, options.same_version)
    return write(repository)


def stale_files(repository: Repository) -> dict[Path, str]:
    """The files that do not have the text which the records give them, with that text."""
    texts = {
        repository.root / PAGE: page_text(repository),
        repository.root / "README.md": readme_text(repository),
    }
    for engine, known in repository.lists.items():
        texts[known.path] = known.text_with(notes_of(repository, engine))
    return {
        path: text for path, text in texts.items() if not path.exists() or path.read_text("utf-8") != text
    }


def write(repository: Repository) -> list[str]:
    for path, text in stale_files(repository).items():
        path.write_text(text, encoding="utf-8")
        print(f"wrote {path.relative_to(repository.root)}")
    return list(disagreements(repository))


def check(repository: Repository) -> list[str]:
    stale = [path.relative_to(repository.root) for path in stale_files(repository)]
    return [*disagreements(repository), *(f"{path} is stale; run `scripts/findings write`" for path in stale)]


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:], Path(__file__).resolve().parents[2]))
