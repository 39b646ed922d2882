"""The command `confirm`: prints what runs say of the findings, and records that on request."""

from copy import deepcopy
from itertools import groupby

from .figures import save_figures
from .recording import record_evidence, record_figures
from .records import OLD, save_sightings
from .reports import EngineRuns
from .repository import FIGURES, Repository
from .verdicts import Verdict, evidence_of, unexplained_failures


def print_verdicts(repository: Repository, engines: dict[str, EngineRuns]) -> None:
    lines: dict[Verdict, list[str]] = {verdict: [] for verdict in Verdict}
    for finding in repository.findings:
        if not any(sighting.engine in engines for sighting in finding.sightings):
            lines[Verdict.NOT_ASKED].append(f"{finding.id}: none of its engines was run")
    for evidence in evidence_of(repository, engines):
        lines[evidence.verdict()].append(str(evidence))
    _print_part(Verdict.NOT_ASKED.value, lines[Verdict.NOT_ASKED])
    _print_part(Verdict.CONFIRMED.value, lines[Verdict.CONFIRMED])
    _print_part(
        "Tables with advisory failures that no finding explains", _unexplained(repository, engines, True)
    )
    _print_part("Tables with failures that no finding explains", _unexplained(repository, engines, False))
    _print_part(Verdict.NOT_SHOWN.value, lines[Verdict.NOT_SHOWN])


def _unexplained(repository: Repository, engines: dict[str, EngineRuns], advisory: bool) -> list[str]:
    lines = []
    for engine, runs in engines.items():
        failures = unexplained_failures(repository, engine, runs)
        failures = [check for check in failures if runs.results[check].is_advisory == advisory]
        for (section, table), checks in groupby(failures, key=lambda check: (check.section, check.table)):
            names = ", ".join(f"{check.name} ({runs.results[check].outcome})" for check in checks)
            lines.append(f"{engine} {section} {table}: {names}")
    return lines


def record(repository: Repository, engines: dict[str, EngineRuns], trust_same_version: bool) -> None:
    before = {finding.id: deepcopy(finding) for finding in repository.findings}
    changes = []
    for evidence in evidence_of(repository, engines):
        changes += record_evidence(evidence, trust_same_version)
    for finding in repository.findings:
        if finding != before[finding.id]:
            save_sightings(finding)
        if finding.part() == OLD and before[finding.id].part() != OLD:
            changes.append(f"{finding.id}: moves to the old releases")
    refreshed = []
    for engine, runs in engines.items():
        refreshed += record_figures(repository, engine, runs)
    if refreshed:
        save_figures(repository.root / FIGURES, repository.figures)
    _print_part("Recording", changes + refreshed)


def _print_part(heading: str, lines: list[str]) -> None:
    print(f"{heading}: {len(lines)}")
    for line in lines:
        print(f"  {line}")
