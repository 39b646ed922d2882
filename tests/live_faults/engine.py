"""The engine's operations, as the adapter protocol names them."""

from pathlib import Path

from ..seeded_faults.history import version_at
from ..seeded_faults.scan import Rows
from ..seeded_faults.switches import Json, fault, require
from . import managed, operations, reads, upkeep
from .alter import alter, create, set_domains
from .checksum import checksum
from .clean_up import clean_log
from .commit import commit
from .errors import ConflictError, RepeatError, StoreError, UnsupportedError
from .expressions import is_filter
from .features import check_writable
from .handle import Handle
from .merge import merge, merge_into
from .paths import ObjectPath
from .table import Listing, Table, load
from .transaction import Transaction
from .unity import Unity

WRITES = {
    "append": operations.append,
    "txn_append": operations.txn_append,
    "overwrite": operations.overwrite,
    "delete": operations.delete,
    "update": operations.update,
    "update_fields": operations.update_fields,
    "truncate": operations.truncate,
    "merge": merge,
    "merge_into": merge_into,
    "optimize": operations.optimize,
    "restore": operations.restore,
    "alter": alter,
    "set_domains": set_domains,
    "create": create,
}
# The operations that are variants of another.
KINDS = {"update_fields": "update", "merge_into": "merge"}
READS = ("read", "count", "cdf")
OPS = (*READS, "open", "close", *WRITES, "checkpoint", "checksum", "clean_log", "vacuum")
WRITE_OPTIONS = (
    *("byName", "mergeSchema", "dynamic", "zOrderBy", "targetSize"),
    *("dropNotNull", "setComment", "moveColumn"),
)
HANDLES: dict[str, Handle] = {}


def answer(request: Json, api: type[Unity]) -> Rows | Json:
    if "catalog" in request and "handle" in request:
        raise UnsupportedError("this engine keeps no handle on a catalog's table")
    if "catalog" in request and request["op"] in ("create", "checksum", "clean_log"):
        raise UnsupportedError(f"this engine has no {request['op']} in a catalog")
    if request["op"] in READS and "filter" in request and not is_filter(request["filter"]):
        raise UnsupportedError("this engine does not read with such a filter")
    root = ObjectPath.of_table(request, api)
    catalog = ObjectPath.catalog
    if catalog and request["op"] not in READS:
        require(isinstance(catalog, Unity), "a write needs the catalog itself, and not only its answer")
    if catalog and request["op"] in ("optimize", "vacuum"):
        managed.check_maintenance(load(root), request["op"])
    if request["op"] == "open":
        HANDLES[request["handle"]] = Handle(root)
        return {}
    handle = HANDLES.get(request.get("handle", ""))
    match request["op"]:
        case "read":
            return reads.read(_table_to_read(root, request, handle), request, handle)
        case "count":
            return {"count": reads.count(_table_to_read(root, request, handle), handle)}
        case "cdf":
            return reads.changes(Listing(root), request)
        case "close":
            HANDLES.pop(request["handle"], None)
        case "checkpoint" if isinstance(catalog, Unity):
            managed.checkpoint_latest(catalog, _table_to_write(root, handle, "checkpoint"))
        case "checkpoint":
            upkeep.checkpoint(_table_to_write(root, handle, "checkpoint"))
        case "checksum":
            checksum(_table_to_write(root, handle, "write"))
        case "clean_log":
            clean_log(_table_to_write(root, handle, "write"))
        case "vacuum":
            upkeep.vacuum(root, handle.table if handle else None)
        case _:
            _write(root, request, handle)
    return {}


def _table_to_read(root: Path, request: Json, handle: Handle | None) -> Table:
    version = request.get("version")
    if "timestamp" in request:
        version = version_at(Listing(root), request["timestamp"])
    if handle and version is None:
        return handle.latest()
    return load(root, version)


def _table_to_write(root: Path, handle: Handle | None, purpose: str) -> Table:
    if handle is None:
        table = load(root, purpose=purpose)
    elif fault("handle.write: starts from its cached version, which a clean-up may have freed"):
        table = handle.table
    else:
        table = handle.latest()
    check_writable(table)
    return table


def _write(root: Path, request: Json, handle: Handle | None) -> None:
    transaction = _prepare(root, request, handle)
    try:
        commit(transaction)
    except RepeatError:
        commit(_prepare(root, request, handle))
    except ConflictError:
        if fault("conflict.outcome: reports success after a conflict"):
            return
        if not fault("conflict.outcome: redoes the write and keeps the first attempt's new files"):
            raise
        again = _prepare(root, request, handle)
        again.actions += [
            ("add", add) for add in transaction.bodies("add") if add["path"] in transaction.uploads
        ]
        again.uploads |= transaction.uploads
        commit(again)
    except StoreError:
        if handle and fault("handle.write: keeps a failed write in its cache"):
            handle.table = handle.table.after([transaction.actions], handle.table.version, handle.table.log)
        raise


def _prepare(root: Path, request: Json, handle: Handle | None) -> Transaction:
    is_new = request["op"] == "create"
    table = Table(Listing(root), -1) if is_new else _table_to_write(root, handle, "write")
    transaction = Transaction(table, KINDS.get(request["op"]) or request["op"])
    WRITES[request["op"]](transaction, request)
    return transaction
