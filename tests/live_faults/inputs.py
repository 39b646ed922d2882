"""Reads a request's rows, and makes rows of the table from them."""

from dataclasses import dataclass
from pathlib import Path

from ..seeded_faults.files import read_parquet
from ..seeded_faults.schema import Field, parse_type
from ..seeded_faults.switches import Json, fault, require
from .casts import NESTED, NUMBERS, TIMES, assign, named
from .computed import complete
from .definition import Definition
from .features import check_columns
from .schemas import merge_into_type, schema_of
from .transaction import Transaction


@dataclass
class Input:
    schema: Json
    fields: list[Field]
    rows: list[Json]


def read_input(request: Json) -> Input:
    file = read_parquet(Path(request["input"]))
    schema = schema_of(file.fields)
    rows = [dict(zip(file.columns, row, strict=True)) for row in zip(*file.columns.values(), strict=True)]
    if len(rows) > 8192 and fault("writer.input: writes only the first batch of 8,192 rows"):
        rows = rows[:8192]
    return Input(schema, parse_type("", schema).children, rows)


def merge_schema(transaction: Transaction, schema: Json) -> None:
    definition = Definition.of(transaction.defined)
    merge_into_type(definition.schema, schema, transaction.table.is_on("delta.enableTypeWidening"))
    definition.record(transaction)


def new_rows(transaction: Transaction, request: Json) -> list[Json]:
    """The rows of an append or an overwrite."""
    given = read_input(request)
    is_merging = request.get("mergeSchema", False)
    if is_merging and not (not given.rows and fault("writer.evolve: merges no schema if there are no rows")):
        merge_schema(transaction, given.schema)
    check_columns(transaction.defined.metadata["schemaString"])
    columns = transaction.defined.fields
    pairs = []
    for source, target in zip(given.fields, _targets(given.fields, columns), strict=True):
        if target is None:
            is_let_in = is_merging or fault("writer.input: drops a column that the table lacks")
            require(is_let_in, f"the table has no column {source.name}")
        else:
            pairs.append((_checked(source, target, is_merging), target))
    rows = [
        {target.name: assign(row[source.name], source, target) for source, target in pairs}
        for row in given.rows
    ]
    return complete(transaction, rows)


def _targets(sources: list[Field], columns: list[Field]) -> list[Field | None]:
    targets = [named(columns, source.name) for source in sources]
    is_whole = len(sources) == len(columns) and None not in targets
    if is_whole and targets != columns and fault("writer.input: matches columns by position"):
        return list(columns)
    for place, (source, target) in enumerate(zip(sources, targets, strict=True)):
        if target and target.name != source.name and fault("writer.input: matches names by case"):
            targets[place] = None
    return targets


def _checked(source: Field, target: Field, is_merging: bool) -> Field:
    """The type to take the input's values as, if the column can hold them."""
    kinds = {source.kind, target.kind}
    if source.kind in TIMES and target.kind in NUMBERS:
        require(False, f"{source.name} is no number", "writer.input: stores a date or a time as a number")
        return Field(source.name, "long")
    if source.kind == "string" != target.kind and target.kind not in NESTED:
        require(
            False, f"{source.name} is a string", "writer.input: parses strings for a column of another type"
        )
        return source
    is_alike = len(kinds) == 1 or kinds <= set(NUMBERS) or kinds <= set(TIMES) or source.kind == "void"
    require(is_alike, f"{source.name} has another type")
    if source.kind in ("float", "double", "decimal") and target.kind in NUMBERS[:4]:
        require(
            False, f"{source.name} has fractions", "writer.input: cuts fractions off for an integer column"
        )
    if source.kind == "date" and target.kind != "date" and fault("writer.input: takes days for microseconds"):
        return Field(source.name, target.kind)
    for part in source.children:
        if other := named(target.children, part.name):
            _checked(part, other, is_merging)
        else:
            is_let_in = is_merging or fault("writer.input: drops a struct's field that the table lacks")
            require(is_let_in, f"the table has no field {part.name}")
    return source
