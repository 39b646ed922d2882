"""The rows that an insert or a merge is given: `VALUES` or `range(n)`, directly or through a `SELECT`."""

from dataclasses import replace

from ..columns import Column
from .dice import Dice
from .expressions import condition
from .literals import KEY, KEY_VALUES, SOURCE_KEY, constant, key_literal, literal
from .tables import new_column

FROM_RANGE = {
    "number": ["id", "id % 2", "id * 2", "CAST(id AS INT) + 1", "nullif(id, 1)"],
    "string": ["CAST(id AS STRING)", "'r' || id", "CASE WHEN id < 2 THEN 'a' ELSE 'b' END"],
    "boolean": ["id % 2 = 0", "id > 0"],
    "date": ["date_add(DATE '2024-01-01', CAST(id AS INT))"],
}
OTHER_TYPES = {
    "number": ["int", "bigint", "decimal(5,2)", "double"],
    "string": ["int", "date"],
    "boolean": ["int"],
    "date": ["timestamp_ntz"],
}


def _is_key(column: Column) -> bool:
    return column.name.lower() in (KEY, SOURCE_KEY)


def reshaped(dice: Dice, column: Column) -> Column:
    """The column as a careless source has it: of another type, or with other fields."""
    if column.type == "array":
        return replace(column, fields=(reshaped(dice, column.fields[0]),))
    if column.type != "struct":
        return replace(column, type=dice.choice(OTHER_TYPES.get(column.family, [column.type])))
    match dice.weighted({"order": 3, "fewer": 1, "more": 1, "type": 2}):
        case "order":
            return replace(column, fields=column.fields[::-1])
        case "fewer":
            return replace(column, fields=column.fields[:1])
        case "more":
            return with_new_field(dice, column)
    return replace(column, fields=(reshaped(dice, column.fields[0]), *column.fields[1:]))


def with_new_field(dice: Dice, column: Column) -> Column:
    """A struct, or an array of structs, with one more field. Any other column stays as it is."""
    if column.type == "array":
        return replace(column, fields=(with_new_field(dice, column.fields[0]),))
    if column.type != "struct":
        return column
    fields = list(column.fields)
    if fields[-1].type == "struct" and dice.chance(50):
        fields[-1] = with_new_field(dice, fields[-1])
    else:
        fields.insert(dice.randint(0, len(fields)), new_column(dice, fields))
    return replace(column, fields=tuple(fields))


def rows(dice: Dice, columns: list[Column], count: int, repeats: bool) -> list[list[str]]:
    """Rows of literals. With `repeats`, their keys are likely to repeat."""
    keys = dice.choices(dice.sample(KEY_VALUES, 2), k=count) if repeats else dice.sample(KEY_VALUES, count)
    made = []
    for key in keys:
        row = []
        for column in columns:
            text = literal(dice, column)
            row.append(key_literal(key, column) if _is_key(column) and text != "NULL" else text)
        made.append(row)
    # A column of bare nulls has the type `void`, which should be the exception.
    for position, column in enumerate(columns):
        if all(row[position] == "NULL" for row in made) and dice.chance(85):
            made[0][position] = f"CAST(NULL AS {column.type_sql()})"
    return made


def values(made: list[list[str]]) -> str:
    return "VALUES " + ", ".join(f"({', '.join(row)})" for row in made)


def query(dice: Dice, columns: list[Column], count: int, repeats: bool) -> str:
    """A query with these columns, and with up to `count` rows."""
    names = ", ".join(column.name for column in columns)
    match dice.weighted({"values": 10, "bare values": 2, "range": 3, "union": 3, "nested": 2}):
        case "range":
            return _from_range(dice, columns, count, repeats)
        case "union":
            selects = [_select_list(columns, row) for row in rows(dice, columns, count, repeats)]
            return " UNION ALL ".join(selects)
        case "nested":
            inner = query(dice, columns, count, repeats)
            where = f" WHERE {condition(dice, columns)}" if dice.chance(50) else ""
            return f"SELECT {names} FROM ({inner}) q{where}"
        case "bare values":
            return f"{values(rows(dice, columns, count, repeats))} AS v({names})"
    where = f" WHERE {condition(dice, columns)}" if dice.chance(10) else ""
    return f"SELECT * FROM {values(rows(dice, columns, count, repeats))} AS v({names}){where}"


def _select_list(columns: list[Column], items: list[str]) -> str:
    named = [f"{item} AS {column.name}" for item, column in zip(items, columns, strict=True)]
    return f"SELECT {', '.join(named)}"


def _from_range(dice: Dice, columns: list[Column], count: int, repeats: bool) -> str:
    items = []
    for column in columns:
        if _is_key(column):
            key = "id % 2" if repeats else dice.choice(["id", "id + 2", "5 - id"])
            items.append(f"CAST({key} AS {column.type})" if dice.chance(50) else key)
        elif column.family in FROM_RANGE and dice.chance(70):
            items.append(dice.choice(FROM_RANGE[column.family]))
        else:
            items.append(constant(dice, column))
    where = dice.weighted({"": 8, " WHERE id <> 1": 1, " WHERE id % 2 = 0": 1, " WHERE id < 0": 0.5})
    return f"{_select_list(columns, items)} FROM range({count}){where}"
