"""Checkpoints and vacuum."""

import json
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa

from ..seeded_faults.actions import Action
from ..seeded_faults.files import resolve
from ..seeded_faults.switches import Json, fault
from ..seeded_faults.vectors import locate
from .encoding import parquet_bytes
from .errors import StoreError, UnsupportedError
from .features import check_writable, supported
from .paths import ObjectPath, location_of
from .table import Listing, Table, load

TEXT, INT, LONG, FLAG = pa.string(), pa.int32(), pa.int64(), pa.bool_()
TEXTS, TEXT_MAP = pa.list_(TEXT), pa.map_(TEXT, TEXT)
VECTOR = {"storageType": TEXT, "pathOrInlineDv": TEXT, "offset": INT, "sizeInBytes": INT, "cardinality": LONG}
FILE = {
    "path": TEXT,
    "partitionValues": TEXT_MAP,
    "size": LONG,
    "dataChange": FLAG,
    "deletionVector": pa.struct(VECTOR),
    "baseRowId": LONG,
    "defaultRowCommitVersion": LONG,
}
COLUMNS = {
    "add": FILE | {"modificationTime": LONG, "stats": TEXT, "tags": TEXT_MAP},
    "remove": FILE | {"deletionTimestamp": LONG, "extendedFileMetadata": FLAG},
    "metaData": {
        "id": TEXT,
        "name": TEXT,
        "description": TEXT,
        "format": pa.struct({"provider": TEXT, "options": TEXT_MAP}),
        "schemaString": TEXT,
        "partitionColumns": TEXTS,
        "createdTime": LONG,
        "configuration": TEXT_MAP,
    },
    "protocol": {
        "minReaderVersion": INT,
        "minWriterVersion": INT,
        "readerFeatures": TEXTS,
        "writerFeatures": TEXTS,
    },
    "txn": {"appId": TEXT, "version": LONG, "lastUpdated": LONG},
    "domainMetadata": {"domain": TEXT, "configuration": TEXT, "removed": FLAG},
}


def can_checkpoint(table: Table) -> bool:
    """The engine writes statistics only as JSON."""
    is_json = table.properties.get("delta.checkpoint.writeStatsAsJson") != "false"
    return is_json and not table.is_on("delta.checkpoint.writeStatsAsStruct")


def checkpoint(table: Table) -> None:
    store, version = ObjectPath.store, table.version
    if version in table.log.checkpoints:
        return
    if not can_checkpoint(table):
        raise UnsupportedError("this engine writes a checkpoint's statistics only as JSON")
    if fault("checkpoint.version: lists the log again to name the checkpoint"):
        version = max(version, Listing(table.log.root).latest)
    actions = _state(table)
    columns = dict(COLUMNS)
    if "v2Checkpoint" in supported(table.protocol) and not fault(
        "writer.checkpoint: writes V1 for v2Checkpoint"
    ):
        columns["checkpointMetadata"] = {"version": LONG}
        actions.append(("checkpointMetadata", {"version": version}))
    schema = pa.schema({kind: pa.struct(fields) for kind, fields in columns.items()})
    content = parquet_bytes(pa.Table.from_pylist([{kind: body} for kind, body in actions], schema))
    file = str(table.log.folder / f"{version:020}.checkpoint.parquet")
    hint_file = str(table.log.folder / "_last_checkpoint")
    size = (
        len(table.files)
        if fault("writer.checkpoint: gives the number of files as its size")
        else len(actions)
    )
    hint = json.dumps({"version": version, "size": size}).encode()
    if fault("checkpoint.order: writes _last_checkpoint first"):
        store.put(hint_file, hint)
    if fault("checkpoint.order: creates the checkpoint empty, then fills it"):
        store.put(file, b"")
    try:
        store.put(file, content)
    except StoreError:
        if fault("checkpoint.failure: cleans up the log though the checkpoint was not stored"):
            for older in range(version):
                store.delete(str(table.log.folder / f"{older:020}.json"))
        if fault("checkpoint.failure: reports success though the checkpoint was not stored"):
            return
        if not fault("checkpoint.failure: writes _last_checkpoint though the checkpoint was not stored"):
            raise
    if fault("checkpoint.order: empties _last_checkpoint, then fills it"):
        store.put(hint_file, b"")
    store.put(hint_file, hint)


def _state(table: Table) -> list[Action]:
    protocol, metadata = table.protocol, table.metadata
    if protocol.get("writerFeatures") and fault("writer.checkpoint: loses the lists of features"):
        protocol = protocol | {"readerFeatures": None, "writerFeatures": None}
    if table.properties and fault("writer.checkpoint: loses the properties"):
        metadata = metadata | {"configuration": {}}
    if (metadata.get("name") or metadata.get("description")) and fault("writer.checkpoint: loses the name"):
        metadata = metadata | {"name": None, "description": None}
    actions: list[Action] = [("protocol", protocol), ("metaData", metadata)]
    if not (table.txn_actions and fault("writer.checkpoint: loses the transactions")):
        actions += [("txn", txn) for txn in table.txn_actions.values()]
    if not (table.domains and fault("writer.checkpoint: loses the domains")):
        actions += [("domainMetadata", domain) for domain in table.domain_actions()]
    tombstones = [remove for key, remove in table.tombstones.items() if key not in table.files]
    removed = {remove["path"] for remove in tombstones}
    for add in table.files.values():
        if not (
            add["path"] in removed and fault("writer.checkpoint: tells files by path, and not by vector")
        ):
            actions.append(("add", _in_checkpoint(add)))
    if not (tombstones and fault("writer.checkpoint: loses the tombstones")):
        actions += [("remove", remove) for remove in tombstones]
    return actions


def _in_checkpoint(add: Json) -> Json:
    if add.get("deletionVector") and fault("writer.checkpoint: loses the vectors"):
        return add | {"deletionVector": None}
    if add.get("baseRowId") is not None and fault("writer.checkpoint: loses the row ids"):
        return add | {"baseRowId": None, "defaultRowCommitVersion": None}
    if "%" in add["path"] and fault("writer.checkpoint: writes decoded paths"):
        return add | {"path": unquote(add["path"])}
    values = add["partitionValues"]
    if None in values.values() and fault(
        "writer.checkpoint: writes the word null for a null partition value"
    ):
        return add | {"partitionValues": {key: text or "null" for key, text in values.items()}}
    return add


def vacuum(root: Path, cached: Table | None) -> None:
    """The files are listed before the log is read, so that a commit in between loses none."""
    store = ObjectPath.store
    if cached and fault("vacuum.source: goes by its handle's cached snapshot"):
        table: Table | None = cached
    elif fault("vacuum.order: lists the files after it has read the log"):
        table = load(root, purpose="vacuum")
    else:
        table = None
    files = store.list(str(root), recursive=True)
    try:
        table = table or load(root, purpose="vacuum")
        check_writable(table)
        used = _used(root, table)
    except StoreError:
        if not fault("vacuum.source: takes a log that it cannot read to name no files"):
            raise
        used = set()
    for location in files:
        is_hidden = any(name.startswith(("_", ".")) and "=" not in name for name in _names(root, location))
        if location in used:
            continue
        if "/_sidecars/" in location and fault("writer.vacuum: takes sidecars for unused data files"):
            is_hidden = False
        if (
            not is_hidden
            and len(_names(root, location)) > 1
            and fault("writer.vacuum: does not look into folders")
        ):
            continue
        if not is_hidden and not fault("writer.vacuum: only lists the files, as in a dry run"):
            store.delete(location)


def _used(root: Path, table: Table) -> set[str]:
    used = {location for add in table.files.values() for location in _locations(root, add)}
    removed = {location_of(resolve(root, remove["path"])) for remove in table.tombstones.values()}
    if used & removed and fault("writer.vacuum: deletes every file that has a tombstone, though it is back"):
        return used - removed
    return used


def _names(root: Path, location: str) -> list[str]:
    return location.removeprefix(f"{root}/").split("/")


def _locations(root: Path, add: Json) -> list[str]:
    files = [resolve(root, add["path"])]
    if "%" in add["path"] and fault("writer.vacuum: does not decode the log's paths"):
        files = [root / add["path"]]
    if add["path"].startswith(("/", "file:")) and fault(
        "writer.vacuum: does not know a file by its absolute path"
    ):
        files = []
    vector = add.get("deletionVector")
    if (
        vector
        and vector["storageType"] != "i"
        and not fault("writer.vacuum: deletes vectors that are in use")
    ):
        files.append(locate(root, vector, add["path"]))
    return [location_of(file) for file in files]
