"""`INSERT` in each of its forms."""

from ..columns import Column, scalars
from .dice import Dice
from .literals import KEY, constant, foreign
from .queries import query, reshaped, rows, values
from .tables import Table, new_column

# Spark takes a `REPLACE WHERE` only if it compares columns with literals.
FILTERS = ["{x} = {y}", "{x} <> {y}", "{x} <=> {y}", "{x} IN ({y}, {z})", "{x} IS NULL", "{x} IS NOT NULL"]
RANGE_FILTERS = ["{x} < {y}", "{x} >= {y}", "{x} BETWEEN {y} AND {z}"]


def insert(dice: Dice, table: Table) -> str:
    forms = {_by_position: 5, _with_column_list: 4, _by_name: 2, _replace_where: 2}
    if table.partition_by:
        forms[_into_partition] = 4
    if table.plain_columns != table.columns:
        # Without a column list, a generated column needs a value, and a random one is seldom right.
        forms[_by_position] = forms[_replace_where] = 1
    return dice.weighted(forms)(dice, table)


def _verb(dice: Dice, table: Table) -> str:
    if table.row_count and dice.chance(25):
        return dice.choice(["INSERT OVERWRITE t", "INSERT OVERWRITE TABLE t"])
    return dice.weighted({"INSERT INTO t": 9, "INSERT INTO TABLE t": 1})


def _most_columns(dice: Dice, columns: list[Column]) -> list[Column]:
    """The key, and most of the others. Once in a while a `NOT NULL` column is among those left out."""
    kept = []
    for column in columns:
        is_kept = column.name == KEY or dice.chance(70 if column.nullable else 95)
        if is_kept:
            kept.append(column)
    return dice.shuffled(kept or columns)


def _input(dice: Dice, columns: list[Column]) -> str:
    count, repeats = dice.randint(2, 5), dice.chance(20)
    given = [reshaped(dice, column) if dice.chance(5) else column for column in columns]
    if dice.chance(35):
        return query(dice, given, count, repeats)
    # The rows of `VALUES` must agree on their types, so a value of another type is tried in a lone row.
    is_foreign = dice.chance(8)
    made = rows(dice, given, 1 if is_foreign else count, repeats)
    for row in made:
        for position, column in enumerate(columns):
            if dice.chance(35 if column.default else 0.5):
                row[position] = "DEFAULT"
    if is_foreign:
        position = dice.randrange(len(columns))
        made[0][position] = foreign(dice, columns[position])
    return values(made)


def _by_position(dice: Dice, table: Table) -> str:
    columns = table.columns
    if dice.chance(4):
        columns = dice.choice([columns[:-1] or columns, [*columns, new_column(dice, columns)]])
    return f"{_verb(dice, table)} {_input(dice, columns)}"


def _with_column_list(dice: Dice, table: Table) -> str:
    columns = _most_columns(dice, table.plain_columns)
    names = [column.name.upper() if dice.chance(5) else column.name for column in columns]
    if dice.chance(3):
        names[-1] = dice.choice(["missing", names[0]])
    return f"{_verb(dice, table)} ({', '.join(names)}) {_input(dice, columns)}"


def _by_name(dice: Dice, table: Table) -> str:
    columns = []
    for column in _most_columns(dice, table.plain_columns):
        is_reshaped = dice.chance(40 if column.fields else 5)
        columns.append(reshaped(dice, column) if is_reshaped else column)
    if dice.chance(5):
        columns.append(new_column(dice, table.columns))
    return f"{_verb(dice, table)} BY NAME {query(dice, columns, dice.randint(1, 4), dice.chance(20))}"


def _into_partition(dice: Dice, table: Table) -> str:
    """Each partition column is given a value, or is left to the rows."""
    parts, fixed = [], []
    for column in table.partition_columns:
        if column.generated is None and dice.chance(75):
            parts.append(f"{column.name} = {constant(dice, column)}")
            fixed.append(column)
        else:
            parts.append(column.name)
    verb = "INSERT OVERWRITE t" if table.row_count and dice.chance(55) else "INSERT INTO t"
    columns = [column for column in table.plain_columns if column not in fixed]
    if not columns:
        return _with_column_list(dice, table)
    needs_list = table.plain_columns != table.columns or dice.chance(25)
    names = f" ({', '.join(column.name for column in columns)})" if needs_list else ""
    return f"{verb} PARTITION ({', '.join(parts)}){names} {_input(dice, columns)}"


def _replace_where(dice: Dice, table: Table) -> str:
    """The new rows must match the condition, so they are usually filtered by it."""
    scope = table.partition_columns if table.partition_by and dice.chance(60) else table.columns
    where = dice.weighted({"{}": 4, "{} AND {}": 1, "{} OR {}": 1})
    where = where.format(_filter(dice, scope), _filter(dice, scope))
    source = query(dice, table.columns, dice.randint(3, 5), dice.chance(20))
    if dice.chance(85):
        source = f"SELECT * FROM ({source}) r WHERE {where}"
    return f"INSERT INTO t REPLACE WHERE {where} {source}"


def _filter(dice: Dice, scope: list[Column]) -> str:
    column = dice.choice(scalars(scope))
    form = dice.choice(FILTERS if column.kind == "boolean" else FILTERS + RANGE_FILTERS)
    return form.format(x=column.name, y=constant(dice, column), z=constant(dice, column))
