"""Fills the columns that a new row leaves out: defaults, identity columns and generated columns."""

from typing import Any

from ..seeded_faults.schema import INTEGER_BITS, Field
from ..seeded_faults.switches import Json, fault, require
from .casts import assign, type_of
from .definition import Definition
from .expressions import evaluate
from .schemas import field_at
from .sql import Parser
from .transaction import Transaction

GENERATED, HIGH_WATER_MARK = "delta.generationExpression", "delta.identity.highWaterMark"


def complete(transaction: Transaction, rows: list[Json]) -> list[Json]:
    fields = transaction.defined.fields
    for column in fields:
        if "delta.identity.start" in column.metadata:
            _number(transaction, column, rows)
        elif GENERATED not in column.metadata:
            for row in rows:
                _fill(transaction, column, row)
    for column in fields:
        for row in rows if GENERATED in column.metadata else []:
            value = _value_of(column.metadata[GENERATED], column, fields, row)
            unless = "writer.generated: accepts a value that the expression does not give"
            require(row.setdefault(column.name, value) == value, f"{column.name} is generated", unless)
    return rows


def regenerated(fields: list[Field], row: Json, assigned: set[str]) -> Json:
    """An updated row, whose generated columns follow its new values."""
    for column in fields:
        if "delta.identity.start" in column.metadata and column.name in assigned:
            require(False, f"{column.name} is an identity column", "writer.identity: lets an update set it")
        if GENERATED in column.metadata:
            value = _value_of(column.metadata[GENERATED], column, fields, row)
            if value != row[column.name] and column.name in assigned:
                require(
                    False, f"{column.name} is generated", "writer.generated: lets an update set any value"
                )
            elif value != row[column.name] and not fault("writer.generated: an update keeps the old value"):
                row = row | {column.name: value}
    return row


def _value_of(sql: str, column: Field, fields: list[Field], row: Json) -> Any:
    tree = Parser(sql, fields).parse()
    return assign(evaluate(tree, row), type_of(tree), column)


def _fill(transaction: Transaction, column: Field, row: Json) -> None:
    default = column.metadata.get("CURRENT_DEFAULT")
    if column.name in row:
        if default and row[column.name] is None and fault("writer.default: replaces a null that was given"):
            row[column.name] = _value_of(default, column, [], {})
    elif default is None:
        is_zero = column.kind in INTEGER_BITS and fault("writer.input: fills a missing number with 0")
        row[column.name] = 0 if is_zero else None
    elif transaction.operation == "merge":
        is_lost = fault("writer.default: a merge inserts null")
        row[column.name] = None if is_lost else _value_of(default, column, [], {})
    else:
        row[column.name] = (
            None if fault("writer.default: writes null") else _value_of(default, column, [], {})
        )


def _number(transaction: Transaction, column: Field, rows: list[Json]) -> None:
    metadata = column.metadata
    lacking = [row for row in rows if column.name not in row]
    if len(lacking) < len(rows) and not metadata["delta.identity.allowExplicitInsert"]:
        require(
            False, f"{column.name} takes no values", "writer.identity: accepts values for GENERATED ALWAYS"
        )
    if not lacking:
        return
    step = metadata["delta.identity.step"]
    mark = metadata.get(HIGH_WATER_MARK, metadata["delta.identity.start"] - step)
    if HIGH_WATER_MARK in metadata and fault("writer.identity: starts at the high-water mark itself"):
        mark -= step
    if abs(step) != 1 and fault("writer.identity: counts in steps of 1"):
        step //= abs(step)
    for row in lacking:
        mark += step
        row[column.name] = assign(mark, None, column)
    if transaction.operation == "merge" and fault("writer.identity: a merge keeps the old high-water mark"):
        return
    definition = Definition.of(transaction.defined)
    field_at(definition.schema, [column.name])["metadata"][HIGH_WATER_MARK] = mark
    definition.record(transaction)
