"""Literals from ranges so small that values often meet, with a few that overflow."""

from ..columns import Column
from .dice import Dice

KEY = "id"
SOURCE_KEY = "k"
KEY_VALUES = range(6)

SMALL = ["0", "1", "2", "3", "4", "5"]
USUAL = {
    "tinyint": SMALL,
    "smallint": SMALL,
    "int": [*SMALL, "-1"],
    "bigint": ["0L", "1L", "2L", "3", "4", "5"],
    "decimal": ["0.25", "1.00", "1.50", "2", "2.5", "3.00", "-0.75"],
    "double": ["0D", "0.5D", "1D", "1.5D", "2.5D", "3e0", "-1.5D"],
    "string": ["'a'", "'b'", "'c'", "'ab'", "'A'", "'1'", "'2'"],
    "boolean": ["TRUE", "FALSE"],
    "date": ["DATE '2024-01-01'", "DATE '2024-01-02'", "DATE '2024-02-29'", "DATE '2023-12-31'"],
    "timestamp_ntz": ["TIMESTAMP_NTZ '2024-01-01 00:00:00'", "TIMESTAMP_NTZ '2024-01-02 09:30:00'"],
    "void": ["NULL"],
}
# Values that fit, but that overflow or round in the next sum or in a narrower column. NaN and -0.0 are left
# out, because Spark skips files wrongly for them. Its partition columns turn the empty string into null.
EDGES = {
    "tinyint": ["127"],
    "int": ["2147483647", "200"],
    "bigint": ["3000000000", "9223372036854775807"],
    "decimal": ["999.99", "1.005"],
    "double": ["1e10", "0.1D"],
    "string": ["''", "' 1'", "'it\\'s'"],
}
# Values of another type, for a column of each family. Some are cast, some overflow and some are refused.
FOREIGN = {
    "number": ["1.5", "2.5D", "-0.5", "2.675", "3L", "'2'", "'1.5'", "'a'", "TRUE", "1000", "3000000000"],
    "string": ["1", "1.50", "2.5D", "TRUE", "DATE '2024-01-01'"],
    "boolean": ["1", "0", "'true'", "'a'"],
    "date": ["'2024-01-02'", "'2024-1-2'", "'a'", "TIMESTAMP '2024-01-02 09:30:00'", "1"],
}


def key_literal(number: int, column: Column) -> str:
    """A key of any type, which equals the same number in a key of any other type."""
    spellings = {"string": "'{}'", "decimal": "{}.0", "double": "{}D", "bigint": "{}L"}
    return spellings.get(column.kind, "{}").format(number)


def constant(dice: Dice, column: Column) -> str:
    """A value for the column that is not null itself, though its parts may be."""
    if column.name.lower() in (KEY, SOURCE_KEY):
        return key_literal(dice.choice(KEY_VALUES), column)
    if column.type == "struct":
        parts = [f"'{field.name}', {_part(dice, field)}" for field in column.fields]
        return f"named_struct({', '.join(parts)})"
    if column.type == "array":
        elements = [_part(dice, column.fields[0]) for _ in range(dice.randint(1, 2))]
        return f"array({', '.join(elements)})"
    if column.kind in EDGES and dice.chance(3):
        return dice.choice(EDGES[column.kind])
    return dice.choice(USUAL[column.kind])


def _part(dice: Dice, column: Column) -> str:
    return f"CAST(NULL AS {column.type_sql()})" if dice.chance(12) else constant(dice, column)


def literal(dice: Dice, column: Column) -> str:
    """A value for the column, or null. Once in a while that breaks a `NOT NULL`."""
    return "NULL" if dice.chance(13 if column.nullable else 0.5) else constant(dice, column)


def foreign(dice: Dice, column: Column) -> str:
    """A value that needs an assignment cast, or that cannot have one."""
    return dice.choice(FOREIGN.get(column.family, ["1"]))
