"""Chooses the next statement for the table `t`, and makes the kinds that need no file of their own."""

from dataclasses import replace

from ..columns import Column, scalars
from .alters import add_constraint, alter, set_property
from .dice import Dice
from .expressions import assigned_columns, condition, value
from .inserts import insert
from .merges import merge
from .tables import APPEND_ONLY, Table


def statement(dice: Dice, table: Table) -> str:
    if table.version == 0 and dice.chance(15):
        return add_constraint(dice, table)
    if table.version == 0 or (table.row_count < 2 and dice.chance(55)):
        return insert(dice, table)
    # Nearly every statement would be refused for as long as the table stays append-only.
    if table.properties.get(APPEND_ONLY) == "true" and dice.chance(40):
        return set_property(APPEND_ONLY, "false")
    kinds = {
        merge: 58,
        insert: 8,
        _update: 8,
        _delete: 5 if table.row_count < 12 else 20,
        alter: 15,
        _optimize: 2,
        _restore: 2.5,
        _truncate: 0.7,
    }
    return dice.weighted(kinds)(dice, table)


def _target(dice: Dice, table: Table) -> tuple[str, list[Column]]:
    """The table with or without an alias, and the scope that goes with that."""
    target, prefix = dice.weighted({("t", ""): 14, ("t", "t."): 2, ("t AS tgt", "tgt."): 2, ("t tgt", ""): 1})
    if dice.chance(2):
        prefix = "other."
    return target, [replace(column, name=prefix + column.name) for column in table.columns]


def _where(dice: Dice, scope: list[Column], percent: int) -> str:
    return f" WHERE {condition(dice, scope)}" if dice.chance(percent) else ""


def _update(dice: Dice, table: Table) -> str:
    target, scope = _target(dice, table)
    assignments = []
    for column in assigned_columns(dice, table.columns):
        given = "DEFAULT" if dice.chance(40 if column.default else 3) else value(dice, scope, column)
        assignments.append(f"{column.name} = {given}")
    return f"UPDATE {target} SET {', '.join(assignments)}{_where(dice, scope, 75)}"


def _delete(dice: Dice, table: Table) -> str:
    target, scope = _target(dice, table)
    return f"DELETE FROM {target}{_where(dice, scope, 93)}"


def _truncate(_dice: Dice, _table: Table) -> str:
    return "TRUNCATE TABLE t"


def _optimize(dice: Dice, table: Table) -> str:
    """Only partition columns may be filtered on, and only the others may be ordered by."""
    sql = "OPTIMIZE t"
    if table.partition_by:
        sql += _where(dice, table.partition_columns, 50)
    else:
        sql += _where(dice, table.columns, 8)
    barred = table.partition_by if dice.chance(90) else []
    names = [column.name for column in scalars(table.columns) if column.name not in barred]
    if names and dice.chance(40):
        sql += f" ZORDER BY ({', '.join(dice.some(names, 2))})"
    return sql


def _restore(dice: Dice, table: Table) -> str:
    version = table.version + 1 if dice.chance(5) else dice.randint(0, table.version)
    return f"{dice.choice(['RESTORE TABLE t TO', 'RESTORE t'])} VERSION AS OF {version}"
