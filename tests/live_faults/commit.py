"""Commits a transaction with optimistic concurrency."""

import json
from contextlib import suppress
from dataclasses import replace
from uuid import uuid4

from ..seeded_faults.actions import Action, read_commit
from ..seeded_faults.files import resolve
from ..seeded_faults.history import commit_time
from ..seeded_faults.switches import Json, fault
from . import conflicts, managed
from .claim import claim
from .definition import TIMESTAMPS
from .encoding import commit_bytes
from .errors import ConflictError, StoreError, UnknownOutcomeError
from .features import supported
from .paths import ObjectPath, location_of
from .ratify import ratify
from .table import Listing, Table
from .transaction import Transaction, now
from .unity import Unity
from .upkeep import can_checkpoint, checkpoint

RACES = 20
ROW_TRACKING = "delta.rowTracking"


def commit(transaction: Transaction) -> None:
    if not transaction.actions:
        return
    is_late = bool(transaction.uploads) and fault("commit.order: commits before its uploads have ended")
    if not is_late:
        _upload(transaction)
    try:
        table = _commit_in_steps(transaction)
    except ConflictError:
        _clean_up(transaction)
        raise
    except UnknownOutcomeError:
        if fault("commit.clean-up: deletes its files when the outcome is unknown"):
            _clean_up(transaction)
        raise
    if is_late:
        _upload(transaction)
    interval = int(table.properties.get("delta.checkpointInterval", 10))
    is_checkpoint_due = table.version > 0 and table.version % interval == 0 and can_checkpoint(table)
    if isinstance(ObjectPath.catalog, Unity):
        managed.after_commit(ObjectPath.catalog, transaction, table, is_checkpoint_due)
    elif is_checkpoint_due:
        _checkpoint_after(transaction, table)


def _upload(transaction: Transaction) -> None:
    for path, content in transaction.uploads.items():
        try:
            ObjectPath.store.put(str(resolve(transaction.table.log.root, path)), content)
        except StoreError:
            if path.startswith("deletion_vector"):
                is_ignored = fault("write.upload: ignores the failed upload of a vector")
            elif path.startswith("_change_data"):
                is_ignored = fault("write.upload: ignores the failed upload of a change file")
            else:
                is_ignored = fault("write.upload: ignores the failed upload of a data file")
            if not is_ignored:
                raise


def _clean_up(transaction: Transaction) -> None:
    paths = set(transaction.uploads)
    added = {add["path"] for add in transaction.bodies("add")}
    if added - paths and fault("commit.clean-up: deletes every file that it would have added, old ones too"):
        paths |= added
    with suppress(StoreError):
        for path in paths:
            ObjectPath.store.delete(location_of(resolve(transaction.table.log.root, path)))


def _checkpoint_after(transaction: Transaction, table: Table) -> None:
    """The write is done, whatever becomes of its checkpoint."""
    read = transaction.table
    if table.version > read.version + 1:
        if fault("checkpoint.source: adds its own commit to the version that it read, without the rival's"):
            table = read.after([transaction.actions], table.version, table.log)
        if fault("checkpoint.version: names the checkpoint after the version that it first tried"):
            table = replace(table, version=read.version + 1)
    try:
        checkpoint(table)
    except StoreError:
        if fault("checkpoint.failure: undoes the write's files when the checkpoint after it fails"):
            _clean_up(transaction)
            raise
        if fault("checkpoint.failure: reports a committed write as failed"):
            raise


def _commit_in_steps(transaction: Transaction) -> Table:
    """There is one step, unless a fault splits the commit."""
    kinds = {kind for kind, _ in transaction.actions}
    is_overwrite = transaction.operation == "overwrite" and kinds == {"add", "remove"}
    is_split = (
        is_overwrite and fault("commit.atomic: an overwrite removes in one commit, adds in the next")
    ) or ("txn" in kinds and fault("commit.atomic: records the txn in a commit after that of the rows"))
    if not is_split:
        return _race(transaction)
    last = "add" if is_overwrite else "txn"
    table = _race(replace(transaction, actions=[a for a in transaction.actions if a[0] != last]))
    return _race(Transaction(table, "append", [a for a in transaction.actions if a[0] == last]))


def _race(transaction: Transaction) -> Table:
    """Try one version after another, and return the table with the commit in it."""
    base, identifier = transaction.table, str(uuid4())
    time = now()
    for _ in range(RACES):
        version = base.version + 1
        actions = _stamped(transaction, base, identifier, time)
        if isinstance(ObjectPath.catalog, Unity):
            is_ours = ratify(ObjectPath.catalog, base.log, version, transaction.table.version + 1, actions)
        else:
            is_ours = claim(
                ObjectPath.store, str(base.log.folder / f"{version:020}.json"), commit_bytes(actions)
            )
        if is_ours:
            return base.after([actions], version, base.log)
        if transaction.operation == "append" and fault("commit.race (should): an append gives up at once"):
            raise StoreError(f"version {version} is taken")
        base = _catch_up(transaction, base)
        _lose_actions(transaction)
    raise ConflictError("too many concurrent commits")


def _catch_up(transaction: Transaction, base: Table) -> Table:
    """Check the commits that won, and return the table with them in it."""
    log = Listing(base.log.root)
    versions = range(base.version + 1, max(log.latest, base.version + 1) + 1)
    winners = []
    for version in versions:
        file = log.commits.get(version, log.folder / f"{version:020}.json")
        if file.parent != log.folder and fault(
            "catalog.ratify: finds no conflict with an unpublished winner"
        ):
            continue
        try:
            winners.append(read_commit(file))
        except FileNotFoundError:
            if version in log.commits or not fault("commit.doubt: takes a failure for a lost race"):
                raise
        except StoreError:
            if not fault("conflict.winner: finds no conflict with a commit that it cannot fetch"):
                raise
    checked = winners
    if len(winners) > 1 and fault("conflict.winner: checks only the first of several commits"):
        checked = winners[:1]
    if len(winners) > 1 and fault("conflict.winner: checks only the last of several commits"):
        checked = winners[-1:]
    for winner in checked:
        conflicts.check(transaction, winner)
    return base.after(winners, versions[-1], log)


def _lose_actions(transaction: Transaction) -> None:
    """The faults of building a commit anew for its next attempt."""
    for kind, name in (
        ("txn", "rebase.actions: drops its txn"),
        ("cdc", "rebase.actions: drops its change files"),
        ("remove", "rebase.actions: drops its removes"),
    ):
        if transaction.bodies(kind) and fault(name):
            transaction.actions = [action for action in transaction.actions if action[0] != kind]


def _stamped(transaction: Transaction, base: Table, identifier: str, first_time: int) -> list[Action]:
    """The commit's actions, with all that depends on the version before it."""
    actions = [(kind, dict(body)) for kind, body in transaction.actions]
    is_rebased = base is not transaction.table
    info: Json = {"timestamp": now(), "operation": transaction.operation.upper(), "txnId": identifier}
    # A rival's change of the protocol or the metadata is a conflict, so those that were read still hold.
    definitions = [action for action in actions if action[0] in ("metaData", "protocol")]
    result = transaction.table.after([definitions], base.version + 1, base.log)
    features = supported(result.protocol)
    if "inCommitTimestamp" in features and result.is_on(TIMESTAMPS):
        time = (
            max(now(), commit_time(base.log, base.version, base.properties) + 1) if base.metadata else now()
        )
        if time > now() + 1000 and fault("writer.time: goes by the clock, though the last commit is later"):
            time = now()
        if is_rebased and fault("rebase.time: keeps the in-commit timestamp of its first attempt"):
            read = transaction.table
            time = max(first_time, commit_time(read.log, read.version, read.properties) + 1)
        info["inCommitTimestamp"] = time
        is_enabling = base.metadata and not transaction.table.is_on(TIMESTAMPS)
        if is_enabling and not fault("writer.time: does not record when in-commit timestamps began"):
            since = result.version
            if is_rebased and fault("rebase.time: keeps the enablement version of its first attempt"):
                since = transaction.table.version + 1
            result.metadata["configuration"] = result.properties | {
                "delta.inCommitTimestampEnablementVersion": str(since),
                "delta.inCommitTimestampEnablementTimestamp": str(time),
            }
    if "rowTracking" in features and not result.is_on("delta.rowTrackingSuspended"):
        info["tags"] = {"delta.rowTracking.preserved": str(base.is_on("delta.enableRowTracking")).lower()}
        actions += _assign_row_ids(transaction, base, actions)
    if base.log.answer:
        return managed.with_info(transaction, base, info, actions)
    return [("commitInfo", info), *actions]


def _assign_row_ids(transaction: Transaction, base: Table, actions: list[Action]) -> list[Action]:
    """Give fresh ids to the adds that have none, and return the action with the new high-water mark."""
    fresh = [body for kind, body in actions if kind == "add" and "baseRowId" not in body]
    if not fresh:
        return []
    read, version, mark = transaction.table, base.version + 1, _high_water_mark(base)
    is_overtaken = mark != _high_water_mark(read)
    if is_overtaken and fault("rebase.row-ids: keeps the row ids of its first attempt"):
        mark = _high_water_mark(read)
    if base is not read and fault("rebase.row-ids: keeps the row commit version of its first attempt"):
        version = read.version + 1
    if mark >= 0 and fault("writer.rows: starts at the high-water mark itself"):
        mark -= 1
    first = mark
    for add in fresh:
        add |= {"baseRowId": mark + 1, "defaultRowCommitVersion": version}
        mark += json.loads(add["stats"])["numRecords"]
    if is_overtaken and fault("rebase.row-ids: moves its row ids but not its high-water mark"):
        mark -= first - _high_water_mark(read)
    configuration = json.dumps({"rowIdHighWaterMark": mark})
    return [("domainMetadata", {"domain": ROW_TRACKING, "configuration": configuration, "removed": False})]


def _high_water_mark(table: Table) -> int:
    return int(json.loads(table.domains.get(ROW_TRACKING, "{}")).get("rowIdHighWaterMark", -1))
