"""Holds the records to the suite, the protocol's rules and the lists of known failures."""

import re
from collections.abc import Iterator

from .checks import FAILURES, Check
from .notes import ENGINES_WITH_RULES, notes_of
from .records import NO_PROJECT, Finding, Sighting, anchor
from .repository import FIGURES, NAMES, Repository


def wrong_names(repository: Repository) -> Iterator[str]:
    """What the records name that does not exist. No page can be made from such records."""
    for finding in repository.findings:
        for problem in _wrong_names_in(repository, finding):
            yield f"findings/{finding.path.name}: {problem}"
    for figures in repository.figures:
        if figures.engine not in repository.engines:
            yield f"{FIGURES}: {NAMES} has no engine `{figures.engine}`"


def _wrong_names_in(repository: Repository, finding: Finding) -> Iterator[str]:
    if finding.id != anchor(finding.title):
        yield f"the file must be named after its title, as {anchor(finding.title)}.yaml"
    if re.search(r"\.( |$)|\n", finding.title):
        yield "the title must be one sentence on one line, without a full stop"
    for rule in [*finding.rules, *(sighting.rule for sighting in finding.sightings if sighting.rule)]:
        if rule not in repository.rules:
            yield f"the protocol has no rule `{rule}`"
    ids = {other.id for other in repository.findings}
    for target in re.findall(r"\]\(#([\w-]+)\)", finding.text):
        if target not in ids:
            yield f"the text links to `{target}`, which is not a finding"
    if not finding.projects():
        yield "no engine names a project"
    yield from _wrong_example(repository, finding)
    for sighting in finding.sightings:
        yield from _wrong_sighting(repository, finding, sighting)


def _wrong_example(repository: Repository, finding: Finding) -> Iterator[str]:
    tables = re.findall(r"--only ([^/ ]+)", finding.command)
    for table in tables:
        if table not in repository.tables:
            yield f"the command names `{table}`, which is not a table of the suite"
    if not any(
        table in repository.tables and repository.tables[table].spec == finding.spec for table in tables
    ):
        yield f"the command has no `--only` with a table of {finding.spec}"
    for engine in re.findall(r"--engine (\S+)", finding.command):
        if engine not in [sighting.engine for sighting in finding.sightings]:
            yield f"the command names `{engine}`, which is not among the finding's engines"


def _wrong_sighting(repository: Repository, finding: Finding, sighting: Sighting) -> Iterator[str]:
    if sighting.engine not in repository.engines:
        yield f"{NAMES} has no engine `{sighting.engine}`"
    if sighting.project not in [*repository.projects, NO_PROJECT]:
        yield f"{NAMES} has no project `{sighting.project}`"
    if not sighting.all_checks():
        yield f"{sighting.engine} has no check that shows the finding"
    for check in sorted(sighting.all_checks()):
        if check.table not in repository.tables:
            yield f"the suite has no table `{check.table}`"
        elif not _is_in_place(repository, check, finding.shows):
            yield f"it has `shows: {finding.shows}`, but {sighting.engine} shows it in {check}"


def _is_in_place(repository: Repository, check: Check, place: str) -> bool:
    match place:
        case "live":
            return check.section == "live"
        case "s3":
            return check.section not in ("readers", "writers")
        case "catalog":
            return repository.tables[check.table].is_in("catalog")
    return True


def disagreements(repository: Repository) -> Iterator[str]:
    """Where the records and the lists of known failures contradict each other."""
    for finding in repository.findings:
        for sighting in finding.open_sightings():
            known = repository.lists[sighting.engine]
            for check in sorted(sighting.all_checks()):
                may_be_absent = check in sighting.advisory and known.key_of(check) is None
                if not known.has_failing(check) and not may_be_absent:
                    yield (
                        f"findings/{finding.path.name}: known-failures/{known.path.name} "
                        f"does not have {check} as failing"
                    )
    for engine in repository.engines:
        if engine in ENGINES_WITH_RULES:
            yield from _notes_without_rule(repository, engine)


def _notes_without_rule(repository: Repository, engine: str) -> Iterator[str]:
    known = repository.lists[engine]
    notes = notes_of(repository, engine)
    failing = {(check.section, check.table) for check, key in known.listed.items() if key in FAILURES}
    for section, table in sorted(failing):
        rule = re.match(r"\[(\S+)\] ", notes.get((section, table), ""))
        if rule is None or rule[1] not in repository.rules:
            yield (
                f"known-failures/{known.path.name}: {table} ({section}) needs a finding, "
                "or a note that starts with the id of a rule in brackets"
            )
