"""Rows out of Trino's client protocol, and rows into Trino."""

import json
import re
import shutil
from base64 import b64decode
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any
from uuid import uuid4

from dat_adapter import Json, UnsupportedError, arrow_type

import pyarrow as pa
import pyarrow.parquet as pq

from trino_sql import SQL

ARROW_TYPES = {spelling.replace("(6)", "").lower(): arrow_type(name) for name, spelling in SQL.types.items()}


def result_type(signature: Json) -> pa.DataType:
    """The Arrow type of a column, from the client protocol's type signature."""
    args = [argument["value"] for argument in signature["arguments"]]
    match signature["rawType"]:
        case "decimal":
            return pa.decimal128(*args)
        case "array":
            return pa.list_(result_type(args[0]))
        case "map":
            return pa.map_(*map(result_type, args))
        case "row":
            return pa.struct([(arg["fieldName"]["name"], result_type(arg["typeSignature"])) for arg in args])
        case name:
            return ARROW_TYPES[name]


def field_names(kind: pa.DataType) -> list[str]:
    """The names of the fields within a type, at any depth, in their order."""
    names = []
    for index in range(kind.num_fields):
        field = kind.field(index)
        names += [field.name, *field_names(field.type)]
    return names


def since_epoch(text: str) -> timedelta:
    """A date or UTC time in any year. Python's end at 9999, but the calendar repeats every 400."""
    _, year, rest = re.split(r"^([+-]?\d+)", text.removesuffix(" UTC"))
    cycles, year_in_cycle = divmod(int(year) - 2000, 400)
    moment = datetime.fromisoformat(f"{2000 + year_in_cycle}{rest}")
    return moment - datetime.fromisoformat("1970-01-01") + cycles * timedelta(days=146_097)


SCALARS: list[tuple[Callable[[pa.DataType], bool], Callable[[Any], Any]]] = [
    (pa.types.is_string, str),
    (pa.types.is_integer, int),
    (pa.types.is_floating, float),
    (pa.types.is_decimal, Decimal),
    (pa.types.is_binary, b64decode),
    (pa.types.is_boolean, lambda value: value in (True, "true")),  # A map's keys are always text.
    (pa.types.is_date, lambda text: since_epoch(text).days),
    (pa.types.is_timestamp, lambda text: since_epoch(text) // timedelta(microseconds=1)),
]


def decode(value: Any, kind: pa.DataType) -> Any:
    """A value of the client protocol. The client's own decoding fails on some that Trino can hold."""
    if value is None:
        return None
    if pa.types.is_struct(kind):
        return tuple(decode(part, field.type) for part, field in zip(value, kind, strict=True))
    if pa.types.is_list(kind):
        return [decode(element, kind.value_type) for element in value]
    if pa.types.is_map(kind):
        if pa.types.is_nested(kind.key_type):  # The protocol has only an ambiguous text of them.
            raise UnsupportedError("a map's nested keys")
        return [(decode(key, kind.key_type), decode(item, kind.item_type)) for key, item in value.items()]
    return next(convert for applies, convert in SCALARS if applies(kind))(value)


def delta_type(kind: pa.DataType) -> Json | str:
    """The Delta type, in the log's JSON form, of an Arrow type. Every part is nullable."""
    if pa.types.is_struct(kind):
        fields = [
            {"name": f.name, "type": delta_type(f.type), "nullable": True, "metadata": {}} for f in kind
        ]
        return {"type": "struct", "fields": fields}
    if pa.types.is_map(kind):
        key, value = delta_type(kind.key_type), delta_type(kind.item_type)
        return {"type": "map", "keyType": key, "valueType": value, "valueContainsNull": True}
    if pa.types.is_list(kind):
        return {"type": "array", "elementType": delta_type(kind.value_type), "containsNull": True}
    if pa.types.is_decimal(kind):
        return f"decimal({kind.precision},{kind.scale})"
    for name in SQL.types:
        if arrow_type(name) == kind:
            return name
    raise UnsupportedError(f"rows with the type {kind}")


def wrap_as_table(file: str, folder: Path) -> list[str]:
    """Make a Delta table of a Parquet file, since the server has no other connector. Give its columns."""
    schema = pq.read_schema(file)
    data = shutil.copyfile(file, folder / "rows.parquet")
    features = {"readerFeatures": ["timestampNtz"], "writerFeatures": ["timestampNtz"]}
    metadata = {
        "id": str(uuid4()),
        "format": {"provider": "parquet", "options": {}},
        "schemaString": json.dumps(delta_type(pa.struct(schema))),
        "partitionColumns": [],
        "configuration": {},
        "createdTime": 0,
    }
    add = {"path": data.name, "size": data.stat().st_size, "partitionValues": {}, "modificationTime": 0}
    actions = [
        {"protocol": {"minReaderVersion": 3, "minWriterVersion": 7, **features}},
        {"metaData": metadata},
        {"add": add | {"dataChange": True}},
    ]
    (folder / "_delta_log").mkdir()
    (folder / f"_delta_log/{0:020}.json").write_text("".join(f"{json.dumps(action)}\n" for action in actions))
    return list(schema.names)
