"""The records in findings/, one for each finding. CONTRIBUTING.md describes their keys."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from .checks import SECTIONS, Check
from .documents import InputError, as_choice, as_mapping, as_text, as_texts, read_yaml, to_yaml, with_keys

COUNTED_KINDS = ("wrong-answer", "wrong-write", "crash", "refusal")
KINDS = (*COUNTED_KINDS, "disputed")
# The part of the page for findings of any kind that no current release has.
OLD = "old"
PLACES = ("still", "s3", "live", "catalog")
# The project of an engine that fails the checks for the cause of another finding.
NO_PROJECT = "none"
LAST_RANK = 1_000_000


@dataclass
class Sighting:
    """How one engine shows a finding."""

    engine: str
    version: str
    project: str
    # The fault is that of an old release, of the engine or of a library in it.
    is_old: bool = False
    fixed_in: str | None = None
    rule: str | None = None
    checks: set[Check] = field(default_factory=set)
    # Failures that a list of known failures need not have.
    advisory: set[Check] = field(default_factory=set)

    def all_checks(self) -> set[Check]:
        return self.checks | self.advisory

    def is_current(self) -> bool:
        return not self.is_old and self.fixed_in is None and self.project != NO_PROJECT


@dataclass
class Finding:
    path: Path
    title: str
    kind: str
    rank: int
    shows: str
    rules: list[str]
    spec: str
    command: str
    text: str
    sightings: list[Sighting]

    @property
    def id(self) -> str:
        return self.path.stem

    def part(self) -> str:
        """Where the page has it: under its kind, or among the old releases."""
        return self.kind if any(sighting.is_current() for sighting in self.sightings) else OLD

    def projects(self) -> list[str]:
        """The projects that it counts against."""
        projects: list[str] = []
        for sighting in self.sightings:
            counts = sighting.is_current() or self.part() == OLD
            if counts and sighting.project not in [*projects, NO_PROJECT]:
                projects.append(sighting.project)
        return projects

    def open_sightings(self) -> list[Sighting]:
        return [sighting for sighting in self.sightings if sighting.fixed_in is None]


def anchor(title: str) -> str:
    """What GitHub calls a heading in a link."""
    return re.sub(r"[^\w-]", "", title.lower().replace(" ", "-"))


def read_findings(folder: Path) -> list[Finding]:
    """The findings of a folder, in the order of the page."""
    findings = [_read_finding(path) for path in folder.glob("*.yaml")]
    return sorted(findings, key=lambda finding: (finding.rank, finding.id))


def _read_finding(path: Path) -> Finding:
    required = ["title", "kind", "shows", "spec", "command", "text", "engines"]
    record = with_keys(read_yaml(path), str(path), required, ["rank", "rules"])
    rank = as_text(record.get("rank", str(LAST_RANK)), f"{path}: rank")
    if not rank.isdecimal():
        raise InputError(f"{path}: rank must be a whole number")
    sightings = []
    for engine, entry in as_mapping(record["engines"], f"{path}: engines").items():
        sightings.append(_read_sighting(engine, entry, f"{path}: engines.{engine}"))
    return Finding(
        path=path,
        title=as_text(record["title"], f"{path}: title"),
        kind=as_choice(record["kind"], f"{path}: kind", KINDS),
        rank=int(rank),
        shows=as_choice(record["shows"], f"{path}: shows", PLACES),
        rules=as_texts(record.get("rules", []), f"{path}: rules"),
        spec=as_text(record["spec"], f"{path}: spec"),
        command=as_text(record["command"], f"{path}: command"),
        text=as_text(record["text"], f"{path}: text").strip(),
        sightings=sightings,
    )


def _read_sighting(engine: str, value: object, place: str) -> Sighting:
    entry = with_keys(value, place, ["version", "project"], ["old", "fixed_in", "rule", "checks", "advisory"])
    return Sighting(
        engine=engine,
        version=as_text(entry["version"], f"{place}.version"),
        project=as_text(entry["project"], f"{place}.project"),
        is_old=as_choice(entry.get("old", "false"), f"{place}.old", ["true", "false"]) == "true",
        fixed_in=as_text(entry["fixed_in"], f"{place}.fixed_in") if "fixed_in" in entry else None,
        rule=as_text(entry["rule"], f"{place}.rule") if "rule" in entry else None,
        checks=_read_checks(entry.get("checks", {}), f"{place}.checks"),
        advisory=_read_checks(entry.get("advisory", {}), f"{place}.advisory"),
    )


def _read_checks(value: object, place: str) -> set[Check]:
    checks = set()
    for section, tables in with_keys(value, place, [], SECTIONS).items():
        for table, names in as_mapping(tables, f"{place}.{section}").items():
            for name in as_texts(names, f"{place}.{section}.{table}"):
                checks.add(Check(section, table, name))
    return checks


def save_sightings(finding: Finding) -> None:
    """Rewrites the record's `engines`, and leaves the rest of its file as it is."""
    engines = {sighting.engine: _entry_of(sighting) for sighting in finding.sightings}
    text = finding.path.read_text(encoding="utf-8")
    block = re.search(r"^engines:.*?(?=^\w|\Z)", text, re.MULTILINE | re.DOTALL)
    if block is None:
        raise InputError(f"{finding.path} cannot be updated, because no line starts with `engines:`")
    text = text[: block.start()] + to_yaml({"engines": engines}) + text[block.end() :]
    finding.path.write_text(text, encoding="utf-8")


def _entry_of(sighting: Sighting) -> dict[str, object]:
    entry = {
        "version": sighting.version,
        "project": sighting.project,
        "old": sighting.is_old,
        "fixed_in": sighting.fixed_in,
        "rule": sighting.rule,
        "checks": _by_section_and_table(sighting.checks),
        "advisory": _by_section_and_table(sighting.advisory),
    }
    return {key: value for key, value in entry.items() if value}


def _by_section_and_table(checks: set[Check]) -> dict[str, dict[str, list[str]]]:
    sections: dict[str, dict[str, list[str]]] = {}
    for check in sorted(checks, key=lambda check: (SECTIONS.index(check.section), check)):
        sections.setdefault(check.section, {}).setdefault(check.table, []).append(check.name)
    return sections
