"""The bytes of data files, change files and deletion vectors."""

import json
import struct
import zlib
from itertools import groupby

import pyarrow as pa
import pyarrow.parquet as pq

from ..seeded_faults.actions import Action
from ..seeded_faults.schema import Field
from ..seeded_faults.switches import Json, fault
from ..seeded_faults.vectors import MAGIC, WITHOUT_RUNS, Z85
from .errors import UnsupportedError


def parquet_bytes(table: pa.Table, **options: object) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, store_schema=False, **options)
    return bytes(sink.getvalue())


def encode_rows(fields: list[Field], rows: list[Json], is_mapped: bool) -> bytes:
    """A Parquet file with these fields of the rows, under their physical names."""
    schema = pa.schema([_stored_field(field, is_mapped) for field in fields])
    if not fields:
        raise UnsupportedError("this engine does not write files without columns")
    arrays = [
        pa.array(_values(field, rows), field.arrow()).view(stored.type)
        for field, stored in zip(fields, schema, strict=True)
    ]
    table = pa.table(arrays, schema=schema)
    if "timestamp[" in str(schema) and fault("writer.parquet: cuts timestamps to milliseconds"):
        return parquet_bytes(table, coerce_timestamps="ms", allow_truncated_timestamps=True)
    return parquet_bytes(table)


def _values(field: Field, rows: list[Json]) -> list[object]:
    values = [row.get(field.name) for row in rows]
    if (
        field.kind == "struct"
        and None in values
        and fault("writer.parquet: stores a null struct as one of nulls")
    ):
        return [value or {} for value in values]
    if (
        field.kind in ("array", "map")
        and [] in values
        and fault("writer.parquet: stores an empty list as null")
    ):
        return [value or None for value in values]
    return values


def _stored_field(field: Field, is_mapped: bool, is_nested: bool = False) -> pa.Field:
    if field.kind in ("variant", "void") or field.interval:
        raise UnsupportedError(f"this engine does not write the type of {field.name}")
    children = [_stored_field(child, is_mapped, is_nested=True) for child in field.children]
    match field.kind:
        case "struct":
            kind = pa.struct(children)
        case "array":
            kind = pa.list_(children[0])
        case "map":
            kind = pa.map_(children[0].with_nullable(False), children[1])
        case "timestamp" if fault("writer.parquet: does not mark a timestamp as adjusted to UTC"):
            kind = pa.timestamp("us")
        case _:
            kind = field.arrow()
    number = field.metadata.get("delta.columnMapping.id") if is_mapped else None
    if number is not None and fault("writer.parquet: writes no field ids"):
        number = None
    metadata = None if number is None else {"PARQUET:field_id": str(number)}
    name = field.physical or field.name
    if name != field.name and is_nested and fault("writer.parquet: stores nested fields by display name"):
        name = field.name
    return pa.field(name, kind, metadata=metadata)


def encode_bitmap(positions: set[int]) -> bytes:
    """A portable Roaring bitmap of one bucket, without runs."""
    groups = [(key, [p & 0xFFFF for p in ps]) for key, ps in groupby(sorted(positions), lambda p: p >> 16)]
    headers, offsets, containers = b"", b"", b""
    for key, lows in groups:
        headers += struct.pack("<HH", key, len(lows) - 1)
        offsets += struct.pack("<I", 8 + 8 * len(groups) + len(containers))
        if len(lows) <= 4096:
            containers += struct.pack(f"<{len(lows)}H", *lows)
        else:
            containers += sum(1 << low for low in lows).to_bytes(8192, "little")
    return struct.pack("<IQIII", MAGIC, 1, 0, WITHOUT_RUNS, len(groups)) + headers + offsets + containers


def vector_file(bitmap: bytes) -> bytes:
    layout = "<I" if fault("writer.vector: writes its checksum as little-endian") else ">I"
    return struct.pack(">BI", 1, len(bitmap)) + bitmap + struct.pack(layout, zlib.crc32(bitmap))


def z85(data: bytes) -> str:
    words = struct.unpack(f">{len(data) // 4}I", data)
    return "".join(Z85[word // 85**place % 85] for word in words for place in range(4, -1, -1))


def commit_bytes(actions: list[Action]) -> bytes:
    return "".join(json.dumps({kind: body}) + "\n" for kind, body in actions).encode()
