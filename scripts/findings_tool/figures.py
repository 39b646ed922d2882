"""The rows of the page's results by engine."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from .documents import InputError, as_choice, as_mapping, as_text, read_yaml, with_keys

ROLES = ("reader", "writer", "live")
GROUPS = ("plain", "catalog")
# A `crash` here is a crash or a timeout.
COUNTS = ("tables", "pass", "unsupported", "skipped", "wrong", "error", "crash", "advisory")
HEADING = "# The outcomes of whole runs. `scripts/findings confirm --record` refreshes them.\n"


@dataclass
class Figures:
    """How one engine did in one role on one group of tables."""

    group: str
    role: str
    engine: str
    version: str
    counts: dict[str, int]

    def row(self) -> tuple[str, str, str]:
        return (self.group, self.role, self.engine)


def read_figures(path: Path) -> list[Figures]:
    figures = []
    for group, roles in with_keys(read_yaml(path), str(path), [], GROUPS).items():
        for role, engines in as_mapping(roles, f"{path}: {group}").items():
            as_choice(role, f"{path}: a role", ROLES)
            for engine, value in as_mapping(engines, f"{path}: {group}.{role}").items():
                place = f"{path}: {group}.{role}.{engine}"
                entry = with_keys(value, place, ["version", *COUNTS], [])
                if not all(as_text(entry[name], f"{place}.{name}").isdecimal() for name in COUNTS):
                    raise InputError(f"{place} has a count that is not a whole number")
                counts = {name: int(entry[name]) for name in COUNTS}
                figures.append(Figures(group, role, engine, entry["version"], counts))
    return figures


def save_figures(path: Path, figures: list[Figures]) -> None:
    groups: dict[str, dict[str, dict[str, object]]] = {}
    for row in figures:
        groups.setdefault(row.group, {}).setdefault(row.role, {})[row.engine] = {
            "version": row.version,
            **row.counts,
        }
    # One line for each row.
    text = yaml.safe_dump(groups, sort_keys=False, default_flow_style=None, width=200)
    path.write_text(HEADING + text, encoding="utf-8")
