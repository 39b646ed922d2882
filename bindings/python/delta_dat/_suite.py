"""Building a suite, reading its checks, and validating a table."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from delta_dat import _engine, _native, _spark
from delta_dat._diagnostics import Diagnostic, Severity, diagnostics_of
from delta_dat._engine import Engine, Request
from delta_dat._expect import Expectation
from delta_dat._frames import ArrowStream, Frame
from delta_dat._impact import Advice, Affected, FaultyFile, advice_of, impact_of
from delta_dat._table import catalog_json

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

Level = Literal["must", "should", "may"]


def globs_of(only: str | Sequence[str]) -> list[str]:
    """An `only` argument as a list, whether it is one glob or several."""
    return [only] if isinstance(only, str) else list(only)


@dataclass(frozen=True)
class Summary:
    """How many tables a build made, left as they were and removed, and how many checks the suite has."""

    built: int
    unchanged: int
    removed: int
    checks: int


def build(
    *specs: str | PathLike[str],
    out: str | PathLike[str] = "out",
    only: str | Sequence[str] = (),
    standard: bool = False,
) -> Summary:
    """Build spec files and folders, or the `standard` suite, as `dat build` does.

    Mistakes in specs raise `InvalidError`, once the sound ones are built.
    """
    if standard == bool(specs):
        raise TypeError("give either the paths of specs or standard=True")
    paths = None if standard else list(specs)
    counts = json.loads(_native.build(paths, out, globs_of(only)))
    return Summary(**counts)


@dataclass(frozen=True)
class Report:
    """What was found in a table. It is true only if the table is valid."""

    verdict: Literal["valid", "undecided", "invalid"]
    version: int | None
    diagnostics: tuple[Diagnostic, ...]
    """Every warning and error, and the first ten infos of each code."""
    omitted: int
    """How many more infos there were."""
    readable: bool | None = None
    """Whether the latest version can be read. It is None if what was checked does not show."""
    last_readable_version: int | None = None
    last_possibly_readable_version: int | None = None
    """The newest version in which nothing was found that stops a read, where not everything was checked."""
    history_only: bool = False
    """Whether there are faults, and the latest version has none of them."""
    affected: Affected | None = None
    files: tuple[FaultyFile, ...] = ()
    advice: tuple[Advice, ...] = ()
    """What to do, in order. Validate again after each step."""

    @property
    def alarms(self) -> tuple[Diagnostic, ...]:
        """What is legal and leaves the verdict as it is, but is likely to be the trace of a loss."""
        return tuple(diagnostic for diagnostic in self.diagnostics if diagnostic.alarm)

    def __bool__(self) -> bool:
        return self.verdict == "valid"


def validate(  # noqa: PLR0913 (one for each option of the command)
    table: str | PathLike[str],
    *,
    version: int | None = None,
    log_only: bool = False,
    quick: bool = False,
    follow_outside: bool = False,
    levels: Mapping[str, tuple[Severity, Severity]] | None = None,
    catalog: Mapping[str, Any] | None = None,
    spark: "SparkSession | None" = None,
    shards: int | None = None,
) -> Report:
    """Validate a table in a folder or at a URL, as `dat validate` does. Whatever is wrong is in the report.

    `levels` keeps a code, and those under it, between a lowest and a highest severity. `catalog` is the
    answer of a catalog-managed table's catalog, which a `Table` brings by itself.

    With a `spark` session, the data files are checked by so many `shards`, each of which is a Spark task. The
    default is one for each of Spark's cores. Each executor needs this package, and access to the table.
    """
    if shards is not None and (spark is None or shards < 1):
        raise ValueError("`shards` is a number above 0, and needs a session in `spark`")
    limits: list[tuple[str, tuple[str, str]]] = []
    for code, (lowest, highest) in (levels or {}).items():
        limits.append((code, (lowest, highest)))
    arguments = {
        "table": table,
        "version": version,
        "log_only": log_only,
        "quick": quick,
        "follow_outside": follow_outside,
        "levels": limits,
        "catalog": catalog_json(table, catalog),
    }
    if spark is None or log_only:
        report = json.loads(_native.validate(arguments))
    else:
        plan = _native.plan_shards({**arguments, "table": _spark.seen_from_anywhere(table)})
        report = json.loads(_native.merge_shards(_spark.check_shards(spark, plan, shards)))
    return Report(
        verdict=report["verdict"],
        version=report["version"],
        diagnostics=diagnostics_of(report["diagnostics"]),
        omitted=report["omitted"],
        advice=tuple(advice_of(record) for record in report["advice"]),
        **impact_of(report["impact"]),
    )


@dataclass(frozen=True)
class Verdict:
    """How a check came out. It is false only if the check failed.

    It is `skipped` if the engine lacks the operation or the feature. It is `tolerated` if it is a known
    failure, or a failure at a level that does not count.
    """

    outcome: Literal["passed", "skipped", "tolerated", "failed"]
    reason: str
    evidence: str = field(default="nothing", compare=False, repr=False)
    """What it shows of whether the engine works at all. The pytest plugin judges a whole test by it."""

    def __bool__(self) -> bool:
        return self.outcome != "failed"


class Check:
    """One question for a reader and its right answer, or a live check, which has no fixed `requests`."""

    def __init__(self, case: _native.Case) -> None:
        self._case = case
        fields = json.loads(case.describe())
        self.table: str = fields["table"]
        self.name: str = fields["name"]
        self.id = f"{self.table}/{self.name}"
        self.path: Path = case.path()
        self.level: Level = fields["level"]
        self.support: Level = fields["support"]
        self.tags: list[str] = fields["tags"]
        self.features: list[str] = fields["features"]
        self.must_refuse: bool = fields["must_refuse"]
        self.may_refuse: bool = fields["may_refuse"]
        self.catalog: dict[str, Any] | None = fields["catalog"]
        """The catalog's answer, if the table is read through a catalog."""
        self.requests = [
            Request.from_native(self.path, request | {"catalog": self.catalog})
            for request in fields["requests"]
        ]

    def expected_rows(self) -> ArrowStream | None:
        """The right answer, where that is rows."""
        subject = self._case.expected_rows()
        return None if subject is None else Expectation(Frame(subject))

    def run(self, engine: Engine) -> Verdict:
        """Ask the engine, which gets a copy of the table, and judge its answer as `dat test` does."""
        outcome, reason, evidence = self._case.run(_engine.greeting(engine), _engine.Conversation(engine).ask)
        return Verdict(outcome, reason, evidence)

    def __repr__(self) -> str:
        return f"<delta_dat.Check {self.id}>"


def checks(
    suite: str | PathLike[str] = "out",
    *,
    only: str | Sequence[str] = (),
    level: Level = "must",
    known_failures: str | PathLike[str] | None = None,
    live: bool = False,
) -> list[Check]:
    """The checks of a built suite. `only`, `level`, `known_failures` and `live` are those of `dat test`."""
    return [Check(case) for case in _native.cases(suite, globs_of(only), level, known_failures, live)]
