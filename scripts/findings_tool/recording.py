"""Changes the records and the results by engine to agree with runs."""

import re

from .checks import FAILURES
from .figures import COUNTS, GROUPS, Figures
from .reports import EngineRuns
from .repository import Repository, Table
from .verdicts import Evidence, Verdict

# The sections whose whole runs make the results by engine.
ROLE_OF_SECTION = {"readers": "reader", "writers": "writer", "live": "live"}


def release(version: str) -> list[list[int]]:
    """A version's numbers, by which releases sort. The suffix of a build, as in `434-dirty`, is left out."""
    numbers = re.findall(r"(?<!\S)v?(\d+(?:\.\d+)*)", version)
    return [[int(part) for part in number.split(".")] for number in numbers]


def record_evidence(evidence: Evidence, trust_same_version: bool) -> list[str]:
    """Changes the finding's entry for the engine, and says what it did or declined to do."""
    sighting, version = evidence.sighting, evidence.version
    if release(version) < release(sighting.fixed_in or sighting.version):
        return []
    is_newer = release(version) > release(sighting.version)
    changes = []
    if evidence.verdict() is Verdict.CONFIRMED:
        if sighting.fixed_in:
            sighting.fixed_in = None
            changes.append("shows it again")
        if is_newer:
            sighting.version = version
            advice = "; remove `old: true` if this is a current release" if sighting.is_old else ""
            changes.append(f"is the engine's new version{advice}")
    if sighting.fixed_in is None and evidence.passing_checks():
        changes.append(_record_passes(evidence, is_newer or trust_same_version))
    return [f"{evidence.finding.id}: {sighting.engine} {version} {change}" for change in changes]


def _record_passes(evidence: Evidence, is_trusted: bool) -> str:
    sighting, passing = evidence.sighting, evidence.passing_checks()
    if not is_trusted:
        return (
            f"passes {len(passing)} of the checks that it once failed. That is not recorded, because the "
            "adapter may have changed and not the engine; --same-version records it"
        )
    if evidence.verdict() is Verdict.NOT_SHOWN:
        sighting.fixed_in = evidence.version
        return "is retired; see whether the text and the command still hold"
    sighting.checks -= passing
    sighting.advisory -= passing
    return f"passes {len(passing)} of its checks, which are dropped"


def record_figures(repository: Repository, engine: str, runs: EngineRuns) -> list[str]:
    """Refreshes the engine's rows of the results from its whole runs, and names those that changed."""
    changes = []
    for section, role in ROLE_OF_SECTION.items():
        if section not in runs.whole_sections:
            continue
        for group in GROUPS:
            new = Figures(group, role, engine, runs.version, _counts(repository, runs, section, group))
            if _replace_row(repository.figures, new):
                changes.append(
                    f"results by engine: {engine} {new.version} ({role}, {group} tables) is refreshed"
                )
    return changes


def _replace_row(figures: list[Figures], new: Figures) -> bool:
    for position, old in enumerate(figures):
        if old.row() == new.row():
            if release(new.version) < release(old.version):
                return False
            if release(new.version) == release(old.version):
                new.version = old.version
            figures[position] = new
            return new != old
    # Most engines cannot reach a catalog, so only a person adds such a row.
    if new.group == "plain":
        figures.append(new)
    return new.group == "plain"


def _counts(repository: Repository, runs: EngineRuns, section: str, group: str) -> dict[str, int]:
    counts = dict.fromkeys(COUNTS, 0)
    tables = set()
    for check, result in runs.results.items():
        table = repository.tables.get(check.table)
        if check.section == section and table and _group_of(table, section) == group:
            tables.add(check.table)
            counts["crash" if result.outcome == "timeout" else result.outcome] += 1
            counts["advisory"] += result.outcome in FAILURES and result.is_advisory
    counts["tables"] = len(tables)
    return counts


def _group_of(table: Table, section: str) -> str | None:
    if table.is_in("catalog"):
        return "catalog"
    return None if table.is_in("live") and section != "live" else "plain"
