"""Holds rows to NOT NULL and to check constraints."""

from collections.abc import Iterable
from typing import Any

from ..seeded_faults.switches import Json, fault, require
from .expressions import evaluate
from .sql import Parser
from .table import Table

UNCHECKED = {
    "append": "writer.constraint: checks none in an append",
    "overwrite": "writer.constraint: checks none in an overwrite",
    "update": "writer.constraint: checks none in an update",
    "merge": "writer.constraint: checks none in a merge",
}


def check_rows(table: Table, schema: Json, rows: list[Json], operation: str) -> None:
    for row in rows:
        for column in schema["fields"]:
            name = column["name"]
            if row[name] is None and not column["nullable"]:
                require(_takes_null(table, name, operation), f"a null in {name}")
            _check_parts(row[name], column["type"])
    keys = [key for key in table.properties if key.startswith("delta.constraints.")]
    for place, key in enumerate(keys if rows else []):
        tree = Parser(table.properties[key], table.fields).parse()
        verdicts = [evaluate(tree, row) for row in rows]
        if not all(verdicts):
            is_let_in = (
                (False not in verdicts and fault("writer.constraint: lets a row pass on which it is null"))
                or (place > 0 and fault("writer.constraint: checks only the first of several"))
                or (verdicts[0] and fault("writer.constraint: checks only the first row"))
                or (operation in UNCHECKED and fault(UNCHECKED[operation]))
            )
            require(is_let_in, f"a row breaks {key}")


def check_condition(tree: Json, rows: Iterable[Json], name: str, unless: str) -> None:
    require(all(evaluate(tree, row) is True for row in rows), f"a row breaks {name}", unless)


def _takes_null(table: Table, name: str, operation: str) -> bool:
    if name in table.metadata["partitionColumns"]:
        return fault("writer.not-null: does not check a partition column")
    if operation == "update":
        return fault("writer.not-null: does not check in an update")
    if operation == "merge":
        return fault("writer.not-null: does not check in a merge")
    return fault("writer.not-null: does not check new rows")


def _check_parts(value: Any, kind: Json | str) -> None:
    if value is None or isinstance(kind, str):
        return
    if kind["type"] == "struct":
        parts = [(value[child["name"]], child["type"], child["nullable"]) for child in kind["fields"]]
        unless = "writer.not-null: does not check the fields of a struct"
    elif kind["type"] == "array":
        parts = [(element, kind["elementType"], kind["containsNull"]) for element in value]
        unless = "writer.not-null: does not check the elements of an array"
    else:
        parts = [(key, kind["keyType"], False) for key, _ in value]
        parts += [(item, kind["valueType"], kind["valueContainsNull"]) for _, item in value]
        unless = "writer.not-null: does not check the values of a map"
    for part, part_kind, nullable in parts:
        require(nullable or part is not None, "a null where the schema allows none", unless)
        _check_parts(part, part_kind)
