"""Which note each entry of a list of known failures has.

A note has one sentence for each finding that the entry's checks show, and then whatever a person has written.
"""

import re

from .checks import local_section
from .lists import Entry
from .repository import PAGE, Repository

# Reports quote Spark's notes to say which rule it breaks, and the Java kernel's follow suit.
ENGINES_WITH_RULES = ("spark", "kernel-java")
LINK = re.compile(rf"\({re.escape(PAGE)}#[\w-]+\)\.$")


def notes_of(repository: Repository, engine: str) -> dict[Entry, str]:
    known = repository.lists[engine]
    sentences = _sentences_of_findings(repository, engine)
    for entry, note in known.notes.items():
        for sentence in re.split(r"(?<=\.) ", note):
            if not LINK.search(sentence):
                sentences.setdefault(entry, []).append(sentence)
    notes = {}
    for (section, table), own in sentences.items():
        # `dat test --update` drops a note for S3 that only repeats the local one.
        if section == local_section(section) or own != sentences.get((local_section(section), table)):
            notes[section, table] = " ".join(own)
    return notes


def _sentences_of_findings(repository: Repository, engine: str) -> dict[Entry, list[str]]:
    known = repository.lists[engine]
    sentences: dict[Entry, list[str]] = {}
    for finding in repository.findings:
        for sighting in finding.open_sightings():
            if sighting.engine != engine:
                continue
            sentence = f"{finding.title} ({PAGE}#{finding.id})."
            rules = [sighting.rule] if sighting.rule else finding.rules
            if engine in ENGINES_WITH_RULES and rules:
                sentence = f"[{rules[0]}] {sentence}"
            entries = set()
            for check in sighting.all_checks():
                if known.has_failing(check) and check in known.listed:
                    entries.add((check.section, check.table))
            for entry in entries:
                sentences.setdefault(entry, []).append(sentence)
    return sentences
