"""The writes that change rows or move them. Each fills a transaction, and commits nothing."""

import json
from collections import defaultdict
from typing import Any

from ..seeded_faults.files import resolve
from ..seeded_faults.filters import columns_of
from ..seeded_faults.scan import ROW_ID, ROW_VERSION, partition_of
from ..seeded_faults.switches import Json, fault, require
from .assignments import assigned
from .computed import regenerated
from .constraints import check_condition
from .definition import Definition
from .edits import edit, insert
from .errors import UnsupportedError
from .expressions import evaluate
from .inputs import new_rows
from .paths import ObjectPath, location_of
from .schemas import MAX_ID
from .table import Table, load
from .transaction import Transaction, add_action, now

RESTORED_PROPERTIES = (
    "delta.constraints.",
    "delta.enableChangeDataFeed",
    "delta.enableDeletionVectors",
    MAX_ID,
)


def append(transaction: Transaction, request: Json) -> None:
    transaction.add_rows(new_rows(transaction, request))


def txn_append(transaction: Transaction, request: Json) -> None:
    versions, version = transaction.table.transactions, request["appVersion"]
    reached = versions.get(request["appId"])
    if reached is None and versions and fault("writer.txn: goes by the version of any application"):
        reached = max(versions.values())
    if reached == 0 and fault("writer.txn: takes version 0 for none"):
        reached = None
    if reached == version and fault("writer.txn: writes again at the version that it has reached"):
        reached = None
    if reached is not None and reached > version and fault("writer.txn: skips only the very same version"):
        reached = None
    if reached is not None and reached >= version:
        return
    append(transaction, request)
    if not transaction.actions and fault("writer.txn: records none if there are no rows"):
        return
    if version >= 2**31 and fault("writer.txn: holds the version in 32 bits"):
        version %= 2**31
    if not fault("writer.txn: does not record it"):
        transaction.actions.append(
            ("txn", {"appId": request["appId"], "version": version, "lastUpdated": now()})
        )


def overwrite(transaction: Transaction, request: Json) -> None:
    if request.get("dynamic"):
        _overwrite_partitions(transaction, request)
        return
    if "schema" in request or "partitionBy" in request:
        _replace_definition(transaction, request)
    rows = new_rows(transaction, request)
    if not rows and fault("writer.overwrite: does nothing without new rows"):
        return
    if condition := request.get("filter"):
        unless = "writer.overwrite: accepts rows outside its condition"
        check_condition(condition, rows, "the condition of the overwrite", unless)
        if not transaction.table.files and fault("writer.overwrite: with a condition, skips an empty table"):
            return
        delete(transaction, request)
        insert(transaction, rows)
        return
    adds = transaction.scan(None)
    refilled = _in_partitions_of(transaction.table, adds, rows)
    if rows and refilled != adds and fault("writer.overwrite: keeps the partitions that get no new rows"):
        adds = refilled
    for add in adds:
        transaction.remove(add)
    transaction.add_rows(rows)


def _replace_definition(transaction: Transaction, request: Json) -> None:
    definition = Definition.of(transaction.table)
    if any(key.startswith("delta.constraints.") for key in definition.properties):
        raise UnsupportedError("this engine does not replace the schema of a table with constraints")
    definition.schema = request.get("schema", definition.schema)
    columns = request.get("partitionBy", definition.partition_columns)
    names = {column["name"] for column in definition.schema["fields"]}
    could_stay = columns != definition.partition_columns and names.issuperset(definition.partition_columns)
    if not (could_stay and fault("writer.overwrite: keeps the old partition columns")):
        definition.partition_columns = columns
    definition.record(transaction)


def _in_partitions_of(table: Table, adds: list[Json], rows: list[Json]) -> list[Json]:
    names = table.metadata["partitionColumns"]
    # An empty string is stored as null.
    new = {
        tuple(repr(None if row.get(name) in ("", b"") else row.get(name)) for name in names) for row in rows
    }
    return [add for add in adds if tuple(repr(partition_of(table, add)[name]) for name in names) in new]


def _overwrite_partitions(transaction: Transaction, request: Json) -> None:
    table = transaction.table
    rows = new_rows(transaction, request)
    adds = transaction.scan(None)
    replaced = _in_partitions_of(table, adds, rows)
    names = table.metadata["partitionColumns"]
    partitions = [(add, partition_of(table, add)) for add in adds]
    if len(replaced) < len(adds) and rows and fault("writer.dynamic: replaces the whole table"):
        replaced = adds
    if adds and not rows and fault("writer.dynamic: empties the table if there are no new rows"):
        replaced = adds
    if len(names) > 1 and fault("writer.dynamic: goes by the first partition column"):
        replaced = [
            add for add, values in partitions if any(values[names[0]] == row[names[0]] for row in rows)
        ]
    if len(names) > 1 and fault("writer.dynamic: replaces every combination of the new values"):
        seen = {name: [row[name] for row in rows] for name in names}
        replaced = [add for add, values in partitions if all(values[name] in seen[name] for name in names)]
    with_nulls = [add for add in replaced if None in partition_of(table, add).values()]
    if with_nulls and fault("writer.dynamic: never replaces the partition of null"):
        replaced = [add for add in replaced if add not in with_nulls]
    if replaced and names and fault("writer.dynamic: compares partition values as text"):
        texts = [transaction.partition_values(row) for row in rows]
        replaced = [add for add in replaced if add["partitionValues"] in texts]
    for add in replaced:
        transaction.remove(add)
    transaction.add_rows(rows)


def truncate(transaction: Transaction, _: Json) -> None:
    for add in transaction.scan(None):
        if add["partitionValues"] and fault("writer.truncate: removes only the files in the table's root"):
            continue
        transaction.remove(add, data_change=not fault("writer.truncate: says that no data changes"))
        if fault("writer.truncate: deletes the data files too"):
            ObjectPath.store.delete(location_of(resolve(transaction.table.log.root, add["path"])))


def delete(transaction: Transaction, request: Json) -> None:
    condition = request["filter"]
    is_by_partition = columns_of(condition) <= set(transaction.table.metadata["partitionColumns"])

    def fate(row: Json) -> Json | None:
        verdict = evaluate(condition, row)
        if verdict is None and transaction.operation == "overwrite":
            verdict = fault("writer.overwrite: replaces the rows on which its condition is null")
        elif verdict is None:
            verdict = fault("writer.delete: keeps only the rows on which the condition is false")
        elif not verdict and not is_by_partition and transaction.operation == "overwrite":
            verdict = fault("writer.overwrite: replaces whole files for a condition on data columns")
        return None if verdict else row

    edit(transaction, condition, fate)


def update(transaction: Transaction, request: Json) -> None:
    values = [value | {"path": [name]} for name, value in request["set"].items()]
    update_fields(transaction, request | {"set": values})


def update_fields(transaction: Transaction, request: Json) -> None:
    condition, fields = request.get("filter"), transaction.table.fields
    names = {value["path"][0] for value in request["set"]}
    moved = names.intersection(transaction.table.metadata["partitionColumns"])

    def fate(row: Json) -> Json:
        verdict = evaluate(condition, row) if condition else True
        if not verdict and not (verdict is None and fault("writer.update: takes a null condition for true")):
            return row
        new = regenerated(fields, assigned(fields, row, request["set"], row), names)
        if moved and fault("writer.update: leaves a row in its old partition"):
            new |= {name: row[name] for name in moved}
        return new

    edit(transaction, condition, fate)


def optimize(transaction: Transaction, request: Json) -> None:
    table = transaction.table
    partitions = defaultdict(list)
    for add in table.files.values():
        values = partition_of(table, add)
        is_chosen = "filter" not in request or evaluate(request["filter"], values) is True
        if is_chosen or fault("writer.optimize: ignores its condition"):
            partitions[repr(values)].append(add)
    order = request.get("zOrderBy", [])
    for adds in partitions.values():
        if len(adds) == 1 and not adds[0].get("deletionVector") and not order:
            continue
        rows = [row for add in adds for row in transaction.rows_of(add).values()]
        if rows and ROW_ID in rows[0] and fault("writer.rows: a compaction gives rows new ids"):
            rows = [row | {ROW_ID: None, ROW_VERSION: None} for row in rows]
        is_change = fault("writer.optimize: says that data changes")
        for part in _parts(_sorted(rows, order), sum(add["size"] for add in adds), request.get("targetSize")):
            transaction.add_rows(part, data_change=is_change)
        for add in adds:
            transaction.read_paths.add(add["path"])
            transaction.remove(add, data_change=is_change)


def _sorted(rows: list[Json], paths: list[list[str]]) -> list[Json]:
    """One column after another decides, which is as good as a z-order to any check of the rows."""

    def key(row: Json) -> list[Any]:
        return [evaluate({"op": "column", "path": path}, row) for path in paths]

    if any(None in key(row) for row in rows) and fault(
        "writer.optimize: a z-order loses rows with null keys"
    ):
        rows = [row for row in rows if None not in key(row)]
    distinct = {repr(key(row)): row for row in rows}
    if paths and len(distinct) < len(rows) and fault("writer.optimize: a z-order keeps one row for each key"):
        rows = list(distinct.values())
    return sorted(rows, key=lambda row: [(value is not None, value) for value in key(row)])


def _parts(rows: list[Json], size: int, target_size: int | None) -> list[list[Json]]:
    length = max(1, len(rows) * (target_size or size) // size, len(rows) // 8)
    parts = [rows[start : start + length] for start in range(0, len(rows), length)]
    if len(parts) > 1 and fault("writer.optimize: loses the rows after the last full file"):
        return parts[:-1]
    return parts


def restore(transaction: Transaction, request: Json) -> None:
    table = transaction.table
    old = load(table.log.root, request["version"], "write")
    _restore_definition(transaction, old)
    transaction.scan(None)
    now_paths, old_paths = ({path for path, _ in side.files} for side in (table, old))
    for key, add in table.files.items():
        if key in old.files or (key[0] in old_paths and fault("writer.restore: tells files by path alone")):
            continue
        if not fault("writer.restore: keeps the files that came later"):
            transaction.remove(add)
    for key, add in old.files.items():
        if key in table.files or (key[0] in now_paths and fault("writer.restore: tells files by path alone")):
            continue
        is_there = ObjectPath.store.exists(location_of(resolve(table.log.root, add["path"])))
        require(is_there, f"{add['path']} has been vacuumed", "writer.restore: brings back a vacuumed file")
        restored = add_action(add) | {"dataChange": True}
        if "deletionVector" in restored and fault("writer.restore: brings a file back without its vector"):
            del restored["deletionVector"]
        transaction.actions.append(("add", restored))


def _restore_definition(transaction: Transaction, old: Table) -> None:
    table = transaction.table
    differing = {key for key, _ in old.properties.items() ^ table.properties.items()}
    is_beyond = any(key.startswith("delta.") and not key.startswith(RESTORED_PROPERTIES) for key in differing)
    definition = Definition.of(old)
    if is_beyond or "delta.identity." in json.dumps(definition.schema):
        raise UnsupportedError("this engine does not restore such properties, or identity columns")
    if MAX_ID in differing and not fault("writer.restore: sets maxColumnId back"):
        definition.properties[MAX_ID] = table.properties[MAX_ID]
    if differing - {MAX_ID} and fault("writer.restore: keeps the later properties"):
        definition.properties = dict(table.properties)
    if definition.schema != Definition.of(table).schema and fault("writer.restore: keeps the later schema"):
        return
    definition.record(transaction)
    if old.protocol != table.protocol and fault("writer.restore: sets the protocol back"):
        transaction.actions.append(("protocol", {k: v for k, v in old.protocol.items() if v is not None}))
    elif table.protocol["minWriterVersion"] < 7 and fault(
        "writer.restore: gives an old protocol empty lists"
    ):
        transaction.actions.append(
            ("protocol", table.protocol | {"readerFeatures": [], "writerFeatures": []})
        )
