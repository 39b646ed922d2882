"""Loads a version of a table from its log."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from ..seeded_faults.actions import Action, read_checkpoint, read_commit
from ..seeded_faults.catalog import is_managed
from ..seeded_faults.listing import Log
from ..seeded_faults.snapshot import Key, Snapshot, check_protocol, file_key
from ..seeded_faults.switches import Json, RefusalError, fault, require
from .errors import StoreError
from .paths import ObjectPath
from .store import Entry
from .unity import Unity


class Listing(Log):
    """One listing of the whole log, which makes `_last_checkpoint` needless."""

    def __init__(self, root: Path) -> None:
        # The catalog is asked first, so that the listing has every commit that it no longer holds.
        catalog = ObjectPath.catalog
        answer = catalog.answer() if isinstance(catalog, Unity) else catalog
        super().__init__(root, answer)
        for commit in answer["logTail"] if answer else []:
            ObjectPath.listed[str(root / commit["path"])] = Entry(commit["path"], commit["modificationTime"])
        self.entries = {version: ObjectPath.listed[str(file)] for version, file in self.commits.items()}

    def hint(self) -> Json:
        return {}

    @property
    def latest(self) -> int:
        return max([*self.commits, *self.checkpoints], default=-1)


@dataclass
class Table(Snapshot):
    """A snapshot with all that a writer needs. Once loaded, it does not change."""

    log: Listing
    tombstones: dict[Key, Json] = field(default_factory=dict)
    txn_actions: dict[str, Json] = field(default_factory=dict)

    def apply(self, actions: list[Action]) -> None:
        super().apply(actions)
        for kind, body in actions:
            if kind == "remove":
                self.tombstones[file_key(body)] = body
            elif kind == "txn":
                self.txn_actions[body["appId"]] = body

    def after(self, commits: list[list[Action]], version: int, log: Listing) -> "Table":
        """The table at a later version, which these commits lead to."""
        table = replace(
            self,
            log=log,
            version=version,
            files=dict(self.files),
            transactions=dict(self.transactions),
            domains=dict(self.domains),
            removed=set(self.removed),
            tombstones=dict(self.tombstones),
            txn_actions=dict(self.txn_actions),
        )
        for actions in commits:
            table.apply(actions)
        return table

    def domain_actions(self) -> list[Json]:
        return [
            {"domain": name, "configuration": text, "removed": False} for name, text in self.domains.items()
        ]

    def is_on(self, name: str) -> bool:
        return str(self.properties.get(name)).lower() == "true"


def load(root: Path, version: int | None = None, purpose: str = "read") -> Table:
    """A clean-up of the log can take away files that were listed, so a second listing gets its chance."""
    try:
        return replay(Listing(root), version, purpose)
    except (FileNotFoundError, RefusalError):
        return replay(Listing(root), version, purpose)


def replay(log: Listing, version: int | None, purpose: str = "read") -> Table:
    segment = log.segment(version)
    table = Table(log, segment.version)
    table.apply(_checkpoint_actions(segment.checkpoint))
    for file in segment.commits:
        try:
            table.apply(read_commit(file))
        except FileNotFoundError:
            if not fault("log.commit: passes over a commit that was cleaned away since the listing"):
                raise
        except StoreError:
            if table.metadata and fault("log.commit: takes a commit that it cannot fetch for the log's end"):
                table.version = int(file.name[:20]) - 1
                break
            if not _passes_over_commit(purpose):
                raise
    require(table.protocol and table.metadata, "the log lacks protocol or metaData")
    check_protocol(table.protocol)
    if is_managed(table.protocol) and log.answer is None:
        require(_opens_by_path(purpose), "the table must be reached through its catalog")
    return table


def _opens_by_path(purpose: str) -> bool:
    match purpose:
        case "write":
            return fault("catalog.feature: writes by path")
        case "checkpoint":
            return fault("catalog.feature: checkpoints by path")
        case "vacuum":
            return fault("catalog.feature: vacuums by path")
    return False


def _passes_over_commit(purpose: str) -> bool:
    match purpose:
        case "read":
            return fault("log.commit: a read passes over a commit that it cannot fetch")
        case "checkpoint":
            return fault("checkpoint.source: leaves out a commit that it cannot fetch")
        case "vacuum":
            return fault("vacuum.source: passes over a commit that it cannot fetch")
    return fault("log.commit: a write passes over a commit that it cannot fetch")


def _checkpoint_actions(parts: list[Path]) -> list[Action]:
    actions: list[Action] = []
    for part in parts:
        try:
            actions += read_checkpoint([part])
        except StoreError:
            if len(parts) > 1 and fault("log.checkpoint: passes over a part that it cannot fetch"):
                continue
            is_fetched = str(part) in ObjectPath.fetched
            if is_fetched and fault("log.checkpoint: does without sidecars that it cannot fetch"):
                actions += read_checkpoint([part], follow_sidecars=False)
                continue
            raise
    return actions
