"""Reads the JSON reports of `dat test`."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .checks import FAILURES, Check
from .documents import InputError
from .repository import NAMES, Repository

FORMAT_VERSIONS = (1, 2)


@dataclass
class Result:
    outcome: str
    # The failure fails a run only with `--level should` or `--level may`.
    is_advisory: bool
    # The table had the bytes that it has in this checkout. What another table gave says nothing of a finding.
    is_standard: bool


@dataclass
class EngineRuns:
    """What all of the reports say of one engine."""

    version: str
    results: dict[Check, Result] = field(default_factory=dict)
    # The sections, such as `readers`, for which the engine was asked the whole suite.
    whole_sections: set[str] = field(default_factory=set)
    # The shards that selected nothing: their section, suite, count and number.
    shards: set[tuple[str, str, int, int]] = field(default_factory=set)

    def outcome_of(self, check: Check) -> str | None:
        result = self.results.get(check)
        return result.outcome if result and result.is_standard else None


def read_reports(repository: Repository, paths: list[Path]) -> dict[str, EngineRuns]:
    engines: dict[str, EngineRuns] = {}
    for path in paths:
        try:
            _add_report(repository, engines, path)
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path} is not a JSON report of `dat test`: {error!r}") from error
    for runs in engines.values():
        for section, suite, count, _ in runs.shards:
            shards = {(section, suite, count, number) for number in range(1, count + 1)}
            if shards <= runs.shards and _has_every_table(repository, runs, section):
                runs.whole_sections.add(section)
    return engines


def _add_report(repository: Repository, engines: dict[str, EngineRuns], path: Path) -> None:
    report = json.loads(path.read_bytes())
    if report["format_version"] not in FORMAT_VERSIONS:
        raise InputError(f"{path} has format version {report['format_version']}, which this tool cannot read")
    standard = set()
    for name, table in repository.tables.items():
        if name in report["tables"] and report["tables"][name]["digest"] == table.digest:
            standard.add(name)
    for run in report["runs"]:
        engine, version = run["engine"], run["version"]
        if engine not in repository.engines:
            raise InputError(f"{path} has a run of `{engine}`, which is not an engine of {NAMES}")
        runs = engines.setdefault(engine, EngineRuns(version))
        if runs.version != version:
            raise InputError(
                f"{path} has {engine} {version}, but an earlier run has {runs.version}; give one version"
            )
        _add_run(runs, run, standard)


def section_of(run: dict[str, Any]) -> str:
    """Where a list of known failures has the run's checks."""
    if run["role"] == "live":
        return "live"
    return f"{run['role']}s_on_s3" if run.get("store") == "s3" else f"{run['role']}s"


def is_advisory(item: dict[str, Any]) -> bool:
    may_refuse = item["outcome"] == "error" and item.get("support", "must") != "must"
    return bool(item["level"] != "must" or may_refuse)


def _add_run(runs: EngineRuns, run: dict[str, Any], standard: set[str]) -> None:
    section = section_of(run)
    for part in run.get("parts", []):
        # Each other key of a part is a selector, such as `only`.
        if not any(value for key, value in part.items() if key not in ("suite", "shard")):
            number, count = part["shard"].split("/")
            runs.shards.add((section, part["suite"], int(count), int(number)))
    for item in run["results"]:
        # Which other writers' tables an engine reads depends on who else was in the run.
        if item.get("written_by", run["engine"]) != run["engine"]:
            continue
        check = Check(section, item["table"], item["check"])
        result = Result(item["outcome"], is_advisory(item), check.table in standard)
        runs.results[check] = max(runs.results.get(check, result), result, key=_weight)


def _weight(result: Result) -> tuple[bool, bool, bool]:
    """Of two results of one check, a pass is the last to be believed."""
    return (result.is_standard, result.outcome in FAILURES, result.outcome != "pass")


def _has_every_table(repository: Repository, runs: EngineRuns, section: str) -> bool:
    """A run without selectors is still partial if its suite was built from only some of the specs."""
    asked = {check.table for check in runs.results if check.section == section}
    for name, table in repository.tables.items():
        if name not in asked and (section != "live" or table.is_in("live")):
            return False
    return True
