"""Makes docs/findings.md from its template, and puts the headline figure into the README."""

import re
from pathlib import PurePosixPath
from string import Template

from .documents import InputError
from .figures import COUNTS, ROLES
from .records import COUNTED_KINDS, KINDS, OLD, Finding
from .repository import TEMPLATE, Repository

PARTS = (*KINDS, OLD)
WARNING = "<!-- `scripts/findings write` makes this page from findings/. Change it there. -->\n\n"


def page_text(repository: Repository) -> str:
    findings = repository.findings
    values: dict[str, object] = {
        "headline": _count(findings, COUNTED_KINDS),
        "live": _count(findings, PARTS, "live"),
        "live_counted": _count(findings, COUNTED_KINDS, "live"),
        "live_disputed": _count(findings, ("disputed",), "live"),
        "live_old": _count(findings, (OLD,), "live"),
        "s3_counted": _count(findings, COUNTED_KINDS, "s3"),
        "catalog_counted": _count(findings, COUNTED_KINDS, "catalog"),
        "project_rows": _project_rows(findings),
        "plain_rows": _result_rows(repository, "plain"),
        "catalog_rows": _result_rows(repository, "catalog"),
    }
    for part in PARTS:
        entries = [_entry(repository, finding) for finding in findings if finding.part() == part]
        values[part.replace("-", "_")] = "\n\n".join(entries)
    path = repository.root / TEMPLATE
    try:
        return WARNING + Template(path.read_text(encoding="utf-8")).substitute(values)
    except (KeyError, ValueError) as error:
        raise InputError(f"{path} has a `$` that names no value: {error}") from error


def readme_text(repository: Repository) -> str:
    path = repository.root / "README.md"
    headline = str(_count(repository.findings, COUNTED_KINDS))
    text, places = re.subn(
        r"(?<=\[)\d+(?=\sfaults\]\(docs/findings\.md\))", headline, path.read_text("utf-8")
    )
    if places == 0:
        raise InputError(f"{path} lacks the link `[{headline} faults](docs/findings.md)`")
    return text


def _count(findings: list[Finding], parts: tuple[str, ...], place: str | None = None) -> int:
    return sum(finding.part() in parts and place in (None, finding.shows) for finding in findings)


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _project_rows(findings: list[Finding]) -> str:
    by_project: dict[str, list[Finding]] = {}
    for finding in findings:
        for project in finding.projects():
            by_project.setdefault(project, []).append(finding)
    rows = []
    for label, own in [*sorted(by_project.items()), ("**Each finding once**", findings)]:
        rows.append(_row([label, *(str(_count(own, (part,))) for part in PARTS)]))
    return "\n".join(rows)


def _result_rows(repository: Repository, group: str) -> str:
    by_row = {figures.row(): figures for figures in repository.figures}
    rows = []
    for role in ROLES:
        for engine, name in repository.engines.items():
            if figures := by_row.get((group, role, engine)):
                tables, *outcomes, advisory = (figures.counts[count] for count in COUNTS)
                numbers = [f"{number:,}" for number in (tables, sum(outcomes), *outcomes, advisory)]
                rows.append(_row([f"{name} {figures.version}", role, *numbers]))
    return "\n".join(rows)


def _entry(repository: Repository, finding: Finding) -> str:
    shown, fixed = [], []
    for sighting in finding.sightings:
        name = repository.engines[sighting.engine]
        shown.append(f"{name} {sighting.version}")
        if sighting.fixed_in:
            fixed.append(f"{name} {sighting.fixed_in}")
    lines = [f"### {finding.title}", "", finding.text, ""]
    lines += _item("Project", "Projects", finding.projects())
    lines += _item("Engine", "Engines", shown)
    lines += _item("Fixed in", "Fixed in", fixed)
    lines.append(f"- Spec: [`{PurePosixPath(finding.spec).name}`](../{finding.spec})")
    lines += _item("Rule", "Rules", [f"`{rule}`" for rule in finding.rules])
    lines.append(f"- Command: `{finding.command}`")
    return "\n".join(lines)


def _item(singular: str, plural: str, values: list[str]) -> list[str]:
    if not values:
        return []
    return [f"- {singular if len(values) == 1 else plural}: {', '.join(values)}"]
