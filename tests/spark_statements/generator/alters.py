"""`ALTER TABLE`. A change that needs a table feature usually switches that feature on instead."""

from ..columns import Column, scalars, with_struct_fields
from .dice import Dice
from .expressions import condition
from .literals import KEY, constant, foreign
from .tables import APPEND_ONLY, DEFAULTS, MAPPING, VECTORS, WIDENING, Table, new_column

CONSTRAINT_PREFIX = "delta.constraints."
WIDER = {
    "tinyint": ["int", "bigint", "double"],
    "int": ["bigint", "bigint", "double", "decimal(12,2)"],
    "bigint": ["decimal(22,2)"],
    "decimal": ["decimal(24,2)", "decimal(26,4)"],
    "date": ["timestamp_ntz"],
}
PROPERTIES = {
    ("team", "a"): 2,
    ("team", "b"): 2,
    (VECTORS, "true"): 2,
    (VECTORS, "false"): 1,
    (APPEND_ONLY, "true"): 1,
}


def alter(dice: Dice, table: Table) -> str:
    changes = {
        _add_columns: 5,
        _drop_column: 3,
        _rename_column: 3,
        _change_type: 3,
        _change_default: 2,
        _change_nullability: 1,
        _comment: 1,
        _move: 2,
        add_constraint: 2,
        _drop_constraint: 3 if _constraints(table) else 0.4,
        _set_property: 1.5,
        _unset_property: 1,
    }
    return dice.weighted(changes)(dice, table)


def set_property(key: str, value: str) -> str:
    return f"ALTER TABLE t SET TBLPROPERTIES ('{key}' = '{value}')"


def _constraints(table: Table) -> list[str]:
    keys = sorted(key for key in table.properties if key.startswith(CONSTRAINT_PREFIX))
    return [key.removeprefix(CONSTRAINT_PREFIX) for key in keys]


def _any_part(dice: Dice, table: Table) -> Column:
    return dice.choice(with_struct_fields(table.columns))


def _name_besides_key(dice: Dice, table: Table) -> str:
    names = [column.name for column in with_struct_fields(table.columns) if column.name != KEY]
    return dice.choice(names) if names and dice.chance(96) else "missing"


def _position(dice: Dice, siblings: list[Column]) -> str:
    return dice.choice(["FIRST", f"AFTER {dice.choice(siblings).name}"])


def _level(dice: Dice, table: Table) -> tuple[str, list[Column]]:
    """The table's columns or a struct's fields, after the prefix of their paths."""
    structs = [column for column in with_struct_fields(table.columns) if column.type == "struct"]
    if structs and dice.chance(50):
        struct = dice.choice(structs)
        return f"{struct.name}.", list(struct.fields)
    return "", list(table.columns)


def _add_columns(dice: Dice, table: Table) -> str:
    prefix, siblings = _level(dice, table)
    definitions = []
    for _ in range(dice.weighted({1: 3, 2: 1})):
        column = dice.choice(siblings) if dice.chance(3) else new_column(dice, siblings)
        endings = {
            "": 60,
            " COMMENT 'new'": 10,
            f" {_position(dice, siblings)}": 25,
            " NOT NULL": 2,
            f" DEFAULT {constant(dice, column)}": 2,
        }
        definitions.append(f"{prefix}{column.name} {column.type_sql()}{dice.weighted(endings)}")
        siblings.append(column)
    if len(definitions) == 1 and dice.chance(50):
        return f"ALTER TABLE t ADD COLUMN {definitions[0]}"
    return f"ALTER TABLE t ADD COLUMNS ({', '.join(definitions)})"


def _drop_column(dice: Dice, table: Table) -> str:
    if MAPPING not in table.properties and dice.chance(88):
        return set_property(MAPPING, "name")
    form = dice.weighted({"DROP COLUMN {}": 5, "DROP COLUMNS ({})": 2, "DROP COLUMN IF EXISTS {}": 1})
    return f"ALTER TABLE t {form.format(_name_besides_key(dice, table))}"


def _rename_column(dice: Dice, table: Table) -> str:
    if MAPPING not in table.properties and dice.chance(88):
        return set_property(MAPPING, "name")
    return f"ALTER TABLE t RENAME COLUMN {_name_besides_key(dice, table)} TO {dice.choice('wxyzn')}"


def _change_type(dice: Dice, table: Table) -> str:
    if WIDENING not in table.properties and dice.chance(88):
        return set_property(WIDENING, "true")
    narrow = [column for column in scalars(table.columns) if column.kind in WIDER]
    if narrow and dice.chance(88):
        column = dice.choice(narrow)
        return f"ALTER TABLE t ALTER COLUMN {column.name} TYPE {dice.choice(WIDER[column.kind])}"
    return f"ALTER TABLE t ALTER COLUMN {_any_part(dice, table).name} TYPE {dice.choice(['int', 'string'])}"


def _change_default(dice: Dice, table: Table) -> str:
    if not table.allows_defaults and dice.chance(88):
        return set_property(DEFAULTS, "supported")
    column = dice.choice(table.columns)
    if dice.chance(50 if column.default else 10):
        return f"ALTER TABLE t ALTER COLUMN {column.name} DROP DEFAULT"
    default = foreign(dice, column) if dice.chance(12) else constant(dice, column)
    return f"ALTER TABLE t ALTER COLUMN {column.name} SET DEFAULT {default}"


def _change_nullability(dice: Dice, table: Table) -> str:
    required = [column for column in table.columns if not column.nullable]
    column = dice.choice(required) if required and dice.chance(70) else _any_part(dice, table)
    return f"ALTER TABLE t ALTER COLUMN {column.name} {dice.weighted({'DROP': 3, 'SET': 1})} NOT NULL"


def _comment(dice: Dice, table: Table) -> str:
    verb = dice.choice(["ALTER COLUMN", "CHANGE COLUMN", "ALTER"])
    return f"ALTER TABLE t {verb} {_any_part(dice, table).name} COMMENT '{dice.choice(['one', 'two'])}'"


def _move(dice: Dice, table: Table) -> str:
    prefix, siblings = _level(dice, table)
    column = dice.choice(siblings)
    others = [sibling for sibling in siblings if sibling != column or dice.chance(10)]
    return f"ALTER TABLE t ALTER COLUMN {prefix}{column.name} {_position(dice, others or siblings)}"


def add_constraint(dice: Dice, table: Table) -> str:
    """Most rows pass the usual check. A null fails one, unless it says otherwise."""
    column = dice.choice(scalars(table.columns))
    check = f"{column.name} <> {constant(dice, column)}"
    if column.kind != "boolean" and dice.chance(80):
        check = f"{column.name} IS NULL OR {check}"
    elif table.row_count:
        check = condition(dice, table.columns)
    else:
        check = f"{KEY} >= 0"
    return f"ALTER TABLE t ADD CONSTRAINT {dice.choice(['c1', 'c2', 'C1'])} CHECK ({check})"


def _drop_constraint(dice: Dice, table: Table) -> str:
    name = dice.choice(_constraints(table) or ["c1"])
    return f"ALTER TABLE t DROP CONSTRAINT {dice.choice(['', 'IF EXISTS '])}{name}"


def _set_property(dice: Dice, _table: Table) -> str:
    return set_property(*dice.weighted(PROPERTIES))


def _unset_property(dice: Dice, _table: Table) -> str:
    key = dice.choice(["team", VECTORS])
    return f"ALTER TABLE t UNSET TBLPROPERTIES {dice.choice(['', 'IF EXISTS '])}('{key}')"
