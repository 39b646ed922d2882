"""Parquet's variant encoding and shredding.

A decoded variant is a dict, a list, or the bytes of a primitive in its widest encoding.
"""

import struct
from itertools import accumulate
from typing import Any

import pyarrow as pa

from .switches import Json, fault, require, twist
from .values import EXACT

NULL = b"\0"
# The bytes that follow the header, by primitive type.
WIDTHS = {0: 0, 1: 0, 2: 0, 3: 1, 4: 2, 5: 4, 6: 8, 7: 8, 8: 5, 9: 9, 10: 17, 11: 4, 12: 8, 13: 8, 14: 4}
WIDTHS |= {17: 8, 18: 8, 19: 8, 20: 16}


def read_variant(group: Json, stored: pa.DataType, within: str) -> Json | None:
    if stored[0].name == "value" and fault("variant.parquet: takes metadata and value by position"):
        group = group | {"metadata": group["value"], "value": group["metadata"]}
    if within and fault("variant.expose: knows variants only at the top level"):
        return None
    if within and "typed_value" in group and fault("variant.shred.read: unshreds only top-level columns"):
        group = group | {"typed_value": None}
    tree = _rebuild(group, stored, _names(group["metadata"]))
    if tree == NULL and fault("variant.expose: reads a variant's null as SQL's"):
        return None
    return encode(NULL if tree is None else tree)


def decode(variant: Json) -> Any:
    return _value(variant["value"], 0, _names(variant["metadata"]))


def _numbers(data: bytes, start: int, width: int, count: int) -> list[int]:
    return [int.from_bytes(data[start + i * width :][:width], "little") for i in range(count)]


def _names(metadata: bytes) -> list[str]:
    width = (metadata[0] >> 6) + 1
    if width > 1 and fault("variant.parquet: takes the dictionary's offsets for single bytes"):
        width = 1
    [count] = _numbers(metadata, 1, width, 1)
    offsets = _numbers(metadata, 1 + width, width, count + 1)
    text = metadata[1 + width * (count + 2) :]
    return [text[offsets[i] : offsets[i + 1]].decode() for i in range(count)]


def _value(data: bytes, at: int, names: list[str]) -> Any:
    basic, header = data[at] & 3, data[at] >> 2
    at += 1
    if basic == 1:
        return _sized(16, data[at : at + header])
    if basic == 0:
        if header in (15, 16):
            require(not fault("variant.parquet: knows only short strings"), "a long string")
            return _sized(header, data[at + 4 : at + 4 + _numbers(data, at, 4, 1)[0]])
        body = data[at : at + WIDTHS[header]]
        if 3 <= header <= 6:
            signed = not fault("variant.parquet: reads integers as unsigned")
            return _integer(int.from_bytes(body, "little", signed=signed))
        if 8 <= header <= 10:
            return _decimal(int.from_bytes(body[1:], "little", signed=True), body[0])
        return bytes([header << 2]) + body
    large = header >> (4 if basic == 2 else 2) & 1
    count_width = 4 if large and not fault("variant.parquet: ignores the flag of a large container") else 1
    [count] = _numbers(data, at, count_width, 1)
    id_width, width = (header >> 2 & 3) + 1 if basic == 2 else 0, (header & 3) + 1
    ids = _numbers(data, at + count_width, id_width, count)
    at += count_width + id_width * count
    items = [
        _value(data, at + width * (count + 1) + offset, names) for offset in _numbers(data, at, width, count)
    ]
    return {names[i]: item for i, item in zip(ids, items, strict=True)} if basic == 2 else items


def _sized(header: int, body: bytes) -> bytes:
    return struct.pack("<BI", header << 2, len(body)) + body


def _integer(value: int) -> bytes:
    return struct.pack("<Bq", 6 << 2, value)


def _decimal(unscaled: int, scale: int) -> bytes:
    return bytes([10 << 2, scale]) + unscaled.to_bytes(16, "little", signed=True)


def _rebuild(group: Json, stored: pa.DataType, names: list[str]) -> Any:
    """The value of a group of `value` and `typed_value`, or None for a missing field."""
    rest = _value(group["value"], 0, names) if group.get("value") is not None else None
    typed = group.get("typed_value")
    if typed is None:
        return (
            None
            if "typed_value" in group and fault("variant.shred.read: ignores a value of another type")
            else rest
        )
    if fault("variant.shred.parquet: ignores typed_value"):
        return rest
    kind = stored.field("typed_value").type
    if pa.types.is_struct(kind):
        fields = {f.name: typed[f.name] and _rebuild(typed[f.name], f.type, names) for f in kind}
        return twist(
            (rest or {}) | {name: value for name, value in fields.items() if value is not None},
            {
                "variant.shred.read: drops the fields that are not shredded": lambda o: {
                    k: o[k] for k in o if k in fields
                },
                "variant.shred.read: reads a missing field as null": lambda o: (
                    dict.fromkeys(fields, NULL) | o
                ),
                "variant.shred.read: reads a null field as missing": lambda o: {
                    k: v for k, v in o.items() if v != NULL
                },
                "variant.shred.read: reads an empty object as null": lambda o: o or NULL,
            },
        )
    if pa.types.is_list(kind):
        items = [_rebuild(item, kind.value_type, names) for item in typed]
        if fault("variant.shred.read: drops null elements"):
            items = [item for item in items if item != NULL]
        return [NULL if item is None else item for item in items]
    if not typed and fault("variant.shred.read: takes a typed zero, false or empty string for none"):
        return rest
    if pa.types.is_boolean(kind):
        return bytes([(1 if typed else 2) << 2])
    if pa.types.is_integer(kind):
        return _integer(typed)
    if pa.types.is_decimal(kind):
        scale = 0 if fault("variant.shred.parquet: loses a decimal's scale") else kind.scale
        return _decimal(int(typed.scaleb(kind.scale, EXACT)), scale)
    if isinstance(typed, str | bytes):
        return _sized(16, typed.encode()) if isinstance(typed, str) else _sized(15, typed)
    if pa.types.is_timestamp(kind):
        return struct.pack("<Bq", (12 if kind.tz else 13) << 2, typed)
    header, layout = {pa.float64(): (7, "<Bd"), pa.float32(): (14, "<Bf"), pa.date32(): (11, "<Bi")}[kind]
    return struct.pack(layout, header << 2, typed)


def _keys(node: Any) -> list[str]:
    if isinstance(node, dict):
        return [*node, *_keys(list(node.values()))]
    return [key for item in node for key in _keys(item)] if isinstance(node, list) else []


def encode(tree: Any) -> Json:
    """One value has one encoding here, in which every offset has four bytes."""
    ids = {key: i for i, key in enumerate(sorted(set(_keys(tree))))}

    def words(numbers: list[int]) -> bytes:
        return struct.pack(f"<{len(numbers)}I", *numbers)

    def joined(parts: list[bytes]) -> bytes:
        return words([0, *accumulate(map(len, parts))]) + b"".join(parts)

    def value(node: Any) -> bytes:
        if isinstance(node, bytes):
            return node
        if isinstance(node, list):
            return b"\x1f" + words([len(node)]) + joined([value(item) for item in node])
        keys = sorted(node)
        head = words([len(keys), *(ids[key] for key in keys)])
        return b"\x7e" + head + joined([value(node[key]) for key in keys])

    body = value(tree)
    return {"metadata": b"\xd1" + words([len(ids)]) + joined([name.encode() for name in ids]), "value": body}
