"""Expressions and conditions over a scope, which is a list of columns under the names that SQL may use."""

from ..columns import Column, scalars, with_struct_fields
from .dice import Dice
from .literals import constant, foreign, literal

# `{x}` is a column of the family, and `{y}` is another one or a literal.
FORMULAS = {
    "number": [
        *("{x} + 1", "{x} + {y}", "{x} - {y}", "{x} * 2", "{x} * 100", "{x} % 3", "{x} / 2", "-{x}"),
        *("abs({x})", "coalesce({x}, {y})", "greatest({x}, {y})", "nullif({x}, {y})"),
    ],
    "string": ["{x} || 'x'", "concat({x}, {y})", "upper({x})", "substring({x}, 1, 1)", "coalesce({x}, {y})"],
    "boolean": ["NOT {x}", "{x} AND {y}", "{x} OR {y}", "coalesce({x}, {y})"],
    "date": ["date_add({x}, 1)", "{x} - 1", "last_day({x})", "coalesce({x}, {y})"],
}
TESTS = {
    "{x} = {y}": 6,
    "{x} <> {y}": 4,
    "{x} < {y}": 3,
    "{x} >= {y}": 4,
    "{x} > {y}": 2,
    "{x} <=> {y}": 2,
    "{x} IS DISTINCT FROM {y}": 1,
    "{x} IS NULL": 2,
    "{x} IS NOT NULL": 2,
    "{x} IN ({y}, {z})": 2,
    "{x} NOT IN ({y}, {z})": 1,
    "{x} NOT IN ({y}, NULL)": 0.3,
    "{x} BETWEEN {y} AND {z}": 1,
}
FAMILY_TESTS = {
    "number": {"{x} % 2 = 0": 3, "{x} + 1 > {y}": 1},
    "string": {"{x} LIKE 'a%'": 2, "length({x}) = 1": 1},
    "boolean": {"{x}": 20, "NOT {x}": 10, "{x} IS NOT TRUE": 5},
    "date": {"year({x}) = 2024": 2, "{x} > '2024-01-01'": 2},
}


def _alike(scope: list[Column], column: Column) -> list[Column]:
    """The columns of the scope whose values suit this one."""
    found = []
    for other in with_struct_fields(scope):
        is_same_shape = len(other.fields) == len(column.fields) and other.family == column.family
        if is_same_shape and (not column.fields or _base_name(other) == _base_name(column)):
            found.append(other)
    return found


def _base_name(column: Column) -> str:
    return column.name.rpartition(".")[2].removeprefix("new_").lower()


def _operand(dice: Dice, scope: list[Column], beside: Column) -> str:
    others = [other for other in _alike(scope, beside) if other.name != beside.name]
    if others and dice.chance(35):
        return dice.choice(others).name
    return constant(dice, Column(_base_name(beside), beside.type))


def value(dice: Dice, scope: list[Column], column: Column) -> str:
    """An expression to store in the column."""
    if dice.chance(4):
        return foreign(dice, column)
    alike = _alike(scope, column)
    if not alike or dice.chance(25):
        return literal(dice, column)
    namesakes = [other for other in alike if _base_name(other) == _base_name(column)]
    first = dice.choice(namesakes if namesakes and dice.chance(70) else alike)
    if column.family not in FORMULAS or dice.chance(40):
        return first.name
    second = _operand(dice, scope, first)
    if dice.chance(12):
        otherwise = dice.choice(["", f" ELSE {second}"])
        return f"CASE WHEN {_test(dice, scope)} THEN {first.name}{otherwise} END"
    return dice.choice(FORMULAS[column.family]).format(x=first.name, y=second)


def condition(dice: Dice, scope: list[Column]) -> str:
    forms = {"{}": 70, "{} AND {}": 8, "({} OR {})": 13, "NOT ({})": 5, "TRUE": 1, "FALSE": 1, "1 = NULL": 1}
    return dice.weighted(forms).format(_test(dice, scope), _test(dice, scope))


def _test(dice: Dice, scope: list[Column]) -> str:
    candidates = scalars(scope)
    if not candidates or dice.chance(5):
        return f"{dice.choice(scope).name} IS {dice.choice(['NULL', 'NOT NULL'])}"
    column = dice.choice(candidates)
    form = dice.weighted(TESTS | FAMILY_TESTS.get(column.family, {}))
    return form.format(x=column.name, y=_operand(dice, scope, column), z=_operand(dice, scope, column))


def assigned_columns(dice: Dice, columns: list[Column]) -> list[Column]:
    """Those to name after `SET`. Once in a while one is there twice, or a struct is there with its field."""
    parts = with_struct_fields(columns)
    candidates = [part for part in parts if part.generated is None or dice.chance(10)]
    chosen: list[Column] = []
    for column in dice.some(candidates, 3):
        if not any(_overlap(column, other) for other in chosen) or dice.chance(10):
            chosen.append(column)
    if dice.chance(0.7):
        chosen.append(chosen[0])
    return chosen


def _overlap(one: Column, other: Column) -> bool:
    return one.name.startswith(f"{other.name}.") or other.name.startswith(f"{one.name}.")
