"""Deletes and updates rows, with vectors if the table allows them and else by rewriting files."""

from collections.abc import Callable

from ..seeded_faults.scan import ROW_ID, ROW_VERSION
from ..seeded_faults.switches import Json, fault
from .features import supported
from .transaction import Transaction

# What becomes of a row: itself if it stays, another row if it is updated, and None if it is deleted.
Fate = Callable[[Json], Json | None]


def insert(transaction: Transaction, rows: list[Json]) -> None:
    transaction.add_rows(rows)
    is_beside_changes = rows and transaction.bodies("cdc")
    if (
        is_beside_changes
        and transaction.operation == "merge"
        and fault("writer.feed: lacks a merge's inserts")
    ):
        return
    if (
        is_beside_changes
        and transaction.operation != "merge"
        and fault("writer.feed: lacks an overwrite's rows")
    ):
        return
    transaction.add_changes([row | {"_change_type": "insert"} for row in rows])


def edit(transaction: Transaction, condition: Json | None, fate: Fate) -> None:
    table = transaction.table
    has_vectors = table.is_on("delta.enableDeletionVectors") and "deletionVectors" in supported(
        table.protocol
    )
    has_feed = table.is_on("delta.enableChangeDataFeed")
    written: list[Json] = []
    changes: list[Json] = []
    for add in transaction.scan(condition):
        rows = transaction.rows_of(add)
        fates = {position: new for position, row in rows.items() if (new := fate(row)) is not row}
        if not fates:
            continue
        if transaction.bodies("remove") and fault("writer.edit: stops after the first file that matches"):
            break
        written += [_updated(new) for new in fates.values() if new is not None]
        copied = [row for position, row in rows.items() if position not in fates]
        if has_feed and (copied or not fault("writer.feed: lacks the rows of a file that goes as a whole")):
            for position, new in fates.items():
                changes += _changes(rows[position], new)
        transaction.remove(add)
        if has_vectors and copied:
            transaction.hide_rows(add, _positions(set(fates), list(rows)))
        elif copied:
            written += _copies(transaction, copied)
            if has_feed and fault("writer.feed: shows copied rows as updated"):
                changes += [change for row in copied for change in _changes(row, row)]
    transaction.add_rows(written)
    if not (changes and fault("writer.feed: writes no change files")):
        transaction.add_changes(changes)


def _updated(row: Json) -> Json:
    if ROW_ID not in row:
        return row
    if fault("writer.rows: gives an updated row a new id"):
        return row | {ROW_ID: None, ROW_VERSION: None}
    return row if fault("writer.rows: keeps an updated row's commit version") else row | {ROW_VERSION: None}


def _copies(transaction: Transaction, rows: list[Json]) -> list[Json]:
    if ROW_ID in rows[0] and fault("writer.rows: gives copied rows new ids"):
        return [row | {ROW_ID: None, ROW_VERSION: None} for row in rows]
    distinct = list({repr(row): row for row in rows}.values())
    if len(distinct) < len(rows) and fault("writer.edit: copies equal rows only once"):
        return distinct
    if transaction.operation == "merge" and fault("writer.merge: loses the other rows of a rewritten file"):
        return []
    return rows


def _positions(touched: set[int], live: list[int]) -> set[int]:
    if live[-1] >= len(live) and fault("writer.vector: counts positions among the live rows"):
        return {place for place, position in enumerate(live) if position in touched}
    if max(touched) >= 1024 and fault("writer.vector: counts positions anew in each batch of 1,024"):
        return {position % 1024 for position in touched}
    return touched


def _changes(old: Json, new: Json | None) -> list[Json]:
    if new is None:
        return [old | {"_change_type": "delete"}]
    before, after = "update_preimage", "update_postimage"
    if fault("writer.feed: gives an update as a delete and an insert"):
        before, after = "delete", "insert"
    if fault("writer.feed: swaps the two images of an update"):
        before, after = after, before
    if fault("writer.feed: writes the new values in both images"):
        old = new
    if fault("writer.feed: writes no image of the row before an update"):
        return [new | {"_change_type": after}]
    return [old | {"_change_type": before}, new | {"_change_type": after}]
