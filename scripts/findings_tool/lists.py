"""Reads the lists in known-failures/, and changes their notes."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from .checks import FAILURES, SECTIONS, Check
from .documents import read_yaml

FLAKY = "flaky"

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
        """The list's text with these notes and no others. It relies on the layout of `dat test --update`."""
        lines = []
        section = ""
        for line in self.path.read_text(encoding="utf-8").splitlines(keepends=True):
            if line.startswith("        note:"):
                continue
            lines.append(line)
            if key := re.match(r"(\w+):", line):
                section = key[1]
            elif (table := re.fullmatch(r' {6}"?([\w.-]+)"?:\n', line)) and (section, table[1]) in notes:
                lines.append(f"        note: {scalar(notes[section, table[1]])}\n")
        return "".join(lines)


def read_list(path: Path) -> KnownFailures:
    known = KnownFailures(path)
    document = read_yaml(path)
    for section in SECTIONS:
        tables = document.get(section, {}).get(path.stem, {}).get("tables", {})
        for table, entry in tables.items():
            if note := entry.pop("note", None):
                known.notes[section, table] = note
            for key, names in entry.items():
                for name in names:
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
