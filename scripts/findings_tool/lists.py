"""Reads the lists in known-failures/, and changes their notes."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from .checks import FAILURES, SECTIONS, Check
from .documents import InputError, as_mapping, as_text, as_texts, parse_yaml, with_keys

FLAKY = "flaky"
NOTE = "        note:"

# A table's entry, by its section and the table's name.
Entry = tuple[str, str]


@dataclass
class KnownFailures:
    """One engine's list."""

    path: Path
    # The key under which each check is listed, such as `wrong` or `flaky`.
    listed: dict[Check, str] = field(default_factory=dict)
    notes: dict[Entry, str] = field(default_factory=dict)

    def key_of(self, check: Check) -> str | None:
        return self.listed.get(check) or self.listed.get(check.local())

    def has_failing(self, check: Check) -> bool:
        return self.key_of(check) in (*FAILURES, FLAKY)

    def text_with(self, notes: dict[Entry, str]) -> str:
        """The list's text with these notes and no others."""
        text = self.path.read_text(encoding="utf-8")
        if notes == self.notes:
            return text
        # Only the lines of notes change, which keeps the comments and the layout of `dat test --update`.
        lines = []
        section, table = "", ""
        for line in text.splitlines(keepends=True):
            if line.startswith(NOTE):
                lines += _note_line(notes, (section, table))
                continue
            lines.append(line)
            if key := re.match(r"(\w+):", line):
                section = key[1]
            elif key := re.fullmatch(r' {6}"?([\w.-]+)"?:\n', line):
                table = key[1]
                if (section, table) not in self.notes:
                    lines += _note_line(notes, (section, table))
        text = "".join(lines)
        if not self._reads_back(text, notes):
            raise InputError(f"{self.path} is not laid out as `dat test --update` writes it; run that first")
        return text

    def _reads_back(self, text: str, notes: dict[Entry, str]) -> bool:
        try:
            return _parse(self.path, text) == KnownFailures(self.path, self.listed, notes)
        except InputError:
            return False


def _note_line(notes: dict[Entry, str], entry: Entry) -> list[str]:
    return [f"{NOTE} {scalar(notes[entry])}\n"] if entry in notes else []


def read_list(path: Path) -> KnownFailures:
    return _parse(path, path.read_text(encoding="utf-8"))


def _parse(path: Path, text: str) -> KnownFailures:
    known = KnownFailures(path)
    document = as_mapping(parse_yaml(text, path), str(path))
    for section in SECTIONS:
        place = f"{path}: {section}"
        own = as_mapping(document.get(section, {}), place).get(path.stem, {})
        # The findings are the causes of the project's own lists, so those have no `causes`.
        tables = with_keys(own, place, [], ["unsupported", "tables"]).get("tables", {})
        for table, entry in as_mapping(tables, place).items():
            for key, value in as_mapping(entry, f"{place}: {table}").items():
                if key == "note":
                    known.notes[section, table] = as_text(value, f"{place}: {table}.note")
                    continue
                for name in as_texts(value, f"{place}: {table}.{key}"):
                    known.listed[Check(section, table, name)] = key
    return known


def scalar(text: str) -> str:
    """The text as dat writes it in YAML. This follows `string` in src/markup/yaml.rs."""
    is_plain = (
        text[0].isalpha()
        and text.lower() not in ("null", "true", "false", "yes", "no", "on", "off")
        and re.fullmatch(r"[\w +./=<>()'*%|:;#`-]+", text)
        and not re.search(r": | #|[ :]$| -$", text)
    )
    return text if is_plain else json.dumps(text, ensure_ascii=False)
