"""Works on schemas in the log's JSON form: finds fields, maps new ones, and merges the input's schema in."""

from collections.abc import Iterator
from copy import deepcopy
from uuid import uuid4

import pyarrow as pa

from ..seeded_faults.schema import INTEGER_BITS, PRIMITIVES, parse_type
from ..seeded_faults.switches import Json, RefusalError, fault, require
from .errors import UnsupportedError

MAX_ID = "delta.columnMapping.maxColumnId"
ID, PHYSICAL_NAME = "delta.columnMapping.id", "delta.columnMapping.physicalName"
PARTS = {"struct": (), "array": ("element",), "map": ("key", "value")}


def schema_of(fields: list[pa.Field]) -> Json:
    """The schema of a file of rows."""
    columns = [{"name": f.name, "type": _type_of(f.type), "nullable": True, "metadata": {}} for f in fields]
    return {"type": "struct", "fields": columns}


def _type_of(kind: pa.DataType) -> Json | str:
    if pa.types.is_struct(kind):
        return schema_of(list(kind))
    if pa.types.is_map(kind):
        parts = {"keyType": _type_of(kind.key_type), "valueType": _type_of(kind.item_type)}
        return {"type": "map", **parts, "valueContainsNull": True}
    if pa.types.is_nested(kind):
        return {"type": "array", "elementType": _type_of(kind.value_type), "containsNull": True}
    if pa.types.is_decimal(kind):
        return f"decimal({kind.precision},{kind.scale})"
    if pa.types.is_timestamp(kind):
        return "timestamp" if kind.tz else "timestamp_ntz"
    for name, primitive in PRIMITIVES.items():
        if primitive == kind:
            return name
    raise UnsupportedError(f"this engine takes no input of the type {kind}")


def field_named(struct: Json, name: str) -> Json | None:
    return next((field for field in struct["fields"] if field["name"].lower() == name.lower()), None)


def type_at(schema: Json, path: list[str]) -> Json:
    """The nested type that a path leads to."""
    kind = schema
    for name in path:
        kind = field_at(kind, [name])["type"] if kind["type"] == "struct" else kind[f"{name}Type"]
    return kind


def field_at(schema: Json, path: list[str]) -> Json:
    parent = type_at(schema, path[:-1])
    if parent["type"] != "struct":
        raise UnsupportedError("this engine does not alter the parts of an array or a map")
    field = field_named(parent, path[-1])
    if field is None:
        raise RefusalError(f"there is no column {path}")
    return field


def all_fields(kind: Json | str) -> Iterator[Json]:
    """The fields of all structs, at any depth."""
    if isinstance(kind, str):
        return
    if kind["type"] not in PARTS:
        raise UnsupportedError(f"this engine does not write the type {kind['type']}")
    for field in kind.get("fields", []):
        yield field
        yield from all_fields(field["type"])
    for part in PARTS[kind["type"]]:
        yield from all_fields(kind[f"{part}Type"])


def map_new_fields(schema: Json, properties: Json, is_upgrade: bool) -> None:
    """Give an id and a physical name to each field that has none."""
    fields = list(all_fields(schema))
    new = [field for field in fields if ID not in field["metadata"]]
    number = int(properties.get(MAX_ID, 0))
    highest = max((field["metadata"].get(ID, 0) for field in fields), default=0)
    if new and highest < number and fault("writer.mapping: uses the id of a dropped column again"):
        number = highest
    keeps_names = is_upgrade and not fault("writer.mapping: gives old columns new physical names")
    if (
        new
        and MAX_ID in properties
        and fault("writer.mapping: takes a new column's name as its physical one")
    ):
        keeps_names = True
    for field in new:
        number += 1
        field["metadata"] |= {ID: number, PHYSICAL_NAME: field["name"] if keeps_names else f"col-{uuid4()}"}
    if not (new and MAX_ID in properties and fault("writer.mapping: does not raise maxColumnId")):
        properties[MAX_ID] = str(number)


def widens(old: Json | str, new: Json | str) -> bool:
    if not isinstance(old, str) or not isinstance(new, str) or old == new:
        return False
    narrow, wide = parse_type("", old), parse_type("", new)
    if wide.kind == "decimal":
        digits = {
            "byte": 10,
            "short": 10,
            "integer": 10,
            "long": 20,
            "decimal": narrow.precision - narrow.scale,
        }
        return wide.precision - wide.scale >= digits.get(narrow.kind, 99) and wide.scale >= narrow.scale
    if old in INTEGER_BITS and new in INTEGER_BITS:
        return INTEGER_BITS[old] < INTEGER_BITS[new]
    is_small = old in ("byte", "short", "integer", "float")
    return (is_small and new == "double") or (old, new) == ("date", "timestamp_ntz")


def widen(field: Json, new: str) -> None:
    changes = field["metadata"].get("delta.typeChanges", [])
    if not fault("writer.widening: does not record the change in the field's metadata"):
        field["metadata"]["delta.typeChanges"] = [*changes, {"fromType": field["type"], "toType": new}]
    field["type"] = new


def merge_into_type(kind: Json | str, given: Json | str, may_widen: bool, within: str = "") -> None:
    """Add the fields that only the given type has. `within` names the types around them."""
    if isinstance(kind, str) or isinstance(given, str) or kind["type"] != given["type"]:
        if may_widen and not within.endswith("struct") and widens(kind, given):
            raise UnsupportedError("this engine does not widen the parts of an array or a map")
        return
    for part in PARTS[kind["type"]]:
        merge_into_type(kind[f"{part}Type"], given[f"{part}Type"], may_widen, f"{within}/{kind['type']}")
    for new in given.get("fields", []):
        old = field_named(kind, new["name"])
        if old is None:
            _add_field(kind, deepcopy(new), within)
        else:
            _merge_field(old, new, may_widen, within)


def _add_field(struct: Json, new: Json, within: str) -> None:
    is_lost = (
        (within and fault("writer.evolve: adds only top-level columns"))
        or ("array" in within and fault("writer.evolve: adds no field to a struct in an array"))
        or ("map" in within and fault("writer.evolve: adds no field to a struct in a map"))
    )
    if is_lost:
        return
    if fault("writer.evolve: makes a new column NOT NULL"):
        new["nullable"] = False
    if new["name"] != new["name"].lower() and fault("writer.evolve: lower-cases a new column's name"):
        new["name"] = new["name"].lower()
    is_first = fault("writer.evolve: puts a new column first")
    struct["fields"].insert(0 if is_first else len(struct["fields"]), new)


def _merge_field(old: Json, new: Json, may_widen: bool, within: str) -> None:
    if old["name"] != new["name"] and fault("writer.evolve: takes the input's spelling of a name"):
        old["name"] = new["name"]
    if not old["nullable"] and fault("writer.evolve: takes the input's nullability"):
        old["nullable"] = True
    if "comment" in old["metadata"] and fault("writer.evolve: loses the comments of columns"):
        del old["metadata"]["comment"]
    if widens(new["type"], old["type"]) and fault("writer.evolve: takes the input's narrower type"):
        old["type"] = new["type"]
    elif widens(old["type"], new["type"]):
        if may_widen and not fault("writer.evolve: never widens a column"):
            widen(old, new["type"])
        elif not may_widen and fault("writer.evolve: widens a column without type widening"):
            old["type"] = new["type"]
    merge_into_type(old["type"], new["type"], may_widen, f"{within}/struct")


def check_names(schema: Json) -> None:
    for struct in (schema, *(field["type"] for field in all_fields(schema))):
        if isinstance(struct, dict) and struct["type"] == "struct":
            names = [field["name"] for field in struct["fields"]]
            require(len(set(names)) == len(names), "two columns have one name")
            is_distinct = len({name.lower() for name in names}) == len(names)
            require(is_distinct, "two names differ only in case", "writer.alter: tells names apart by case")
