"""Prints a comparison's results, and the mix of a recording."""

from collections import Counter
from pathlib import Path

from .comparison import Result, Verdict, texts
from .recording import Case


def print_result(result: Result, spec: Path) -> None:
    case, position = result.case, result.position
    print(f"{case.name}, statement {position}: {result.verdict.value}")
    _print_lines("spec", [str(spec)])
    if position == 0:
        _print_lines("before", [", ".join(column.sql() for column in case.columns)])
    else:
        before = case.steps[position - 1].answer
        _print_lines("before", [", ".join(before.schema), *texts(before.rows)])
    _print_lines("sql", [case.steps[position].sql])
    _print_lines("Spark", result.spark)
    _print_lines("dat", result.dat)
    print()


def _print_lines(label: str, lines: list[str]) -> None:
    print(f"    {label + ':':8}" + "\n            ".join(lines or ["(no rows)"]))


def print_totals(results: list[Result]) -> None:
    counts = Counter(result.verdict for result in results)
    for verdict in Verdict:
        if counts[verdict]:
            print(f"{counts[verdict]:6} {verdict.value}")


def print_mix(cases: list[Case]) -> None:
    """What Spark did with each kind of statement, and its reasons to refuse."""
    kinds: dict[str, Counter[str]] = {}
    errors: Counter[str] = Counter()
    for case in cases:
        for step in case.steps:
            outcome = "committed" if step.committed else "no commit"
            if step.error:
                outcome = "crashed" if step.crashed else "refused"
                errors[step.error] += 1
            for kind in (step.sql.split()[0], "in all"):
                kinds.setdefault(kind, Counter())[outcome] += 1
    outcomes = ("committed", "no commit", "refused", "crashed")
    print(" " * 10 + "".join(f"{heading:>12}" for heading in ("statements", *outcomes)))
    for kind, counts in sorted(kinds.items()):
        print(f"{kind:10}{counts.total():12}" + "".join(f"{counts[outcome]:12}" for outcome in outcomes))
    print()
    for error, count in errors.most_common():
        print(f"{count:6} {error}")
