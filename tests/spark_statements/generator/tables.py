"""The table that a statement meets, and the invention of new tables and columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..columns import Column
from .dice import Dice
from .literals import KEY, constant

MAPPING = "delta.columnMapping.mode"
WIDENING = "delta.enableTypeWidening"
VECTORS = "delta.enableDeletionVectors"
DEFAULTS = "delta.feature.allowColumnDefaults"
APPEND_ONLY = "delta.appendOnly"

INNER = Column("inner_part", "struct", (Column("c", "int"), Column("d", "boolean")))
# Each column that a table may have besides its key, with its weight.
COLUMNS = {
    Column("n", "int"): 6,
    Column("m", "int"): 2,
    Column("big", "bigint"): 3,
    Column("tiny", "tinyint"): 1,
    Column("word", "string"): 6,
    Column("note", "string"): 2,
    Column("price", "decimal(5,2)"): 3,
    Column("ratio", "double"): 3,
    Column("ok", "boolean"): 3,
    Column("seen", "date"): 3,
    Column("info", "struct", (Column("a", "int"), Column("b", "string"))): 5,
    Column("deep", "struct", (Column("a", "bigint"), INNER)): 1,
    Column("tags", "array", (Column("element", "int"),)): 1.5,
    Column("items", "array", (Column("element", "struct", (Column("a", "int"), Column("b", "string"))),)): 1,
}
KEY_TYPES = {"int": 10, "bigint": 5, "string": 2, "decimal(5,2)": 1}
PARTITION_KINDS = ("int", "bigint", "string", "boolean", "date")


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    partition_by: list[str]
    properties: dict[str, str]
    version: int = 0
    row_count: int = 0
    allows_defaults: bool = False

    @property
    def key(self) -> Column:
        """No statement drops or renames the key, so that a merge always has something to join on."""
        return next(column for column in self.columns if column.name == KEY)

    @property
    def partition_columns(self) -> list[Column]:
        return [column for column in self.columns if column.name in self.partition_by]

    @property
    def plain_columns(self) -> list[Column]:
        """Those that are not generated."""
        return [column for column in self.columns if column.generated is None]


def new_column(dice: Dice, taken: Sequence[Column]) -> Column:
    """A column whose name is free. It may be that of a dropped column, whose values must not come back."""
    names = {column.name.lower() for column in taken}
    free = {column: weight for column, weight in COLUMNS.items() if column.name not in names}
    return dice.weighted(free) if free else Column(f"c{len(taken)}", "int")


def new_table(dice: Dice) -> Table:
    columns = [Column(KEY, dice.weighted(KEY_TYPES), nullable=dice.chance(75))]
    for _ in range(dice.randint(1, 4)):
        columns.append(replace(new_column(dice, columns), nullable=dice.chance(92)))
    properties = {"delta.enableChangeDataFeed": "true"}
    if dice.chance(30):
        properties[VECTORS] = "true"
    if dice.chance(30):
        properties[MAPPING] = dice.choice(["name", "id"])
    if dice.chance(20):
        properties[WIDENING] = "true"
    if dice.chance(25) and not columns[-1].fields:
        columns[-1] = replace(columns[-1], default=constant(dice, columns[-1]))
        properties[DEFAULTS] = "supported"
    if dice.chance(12):
        columns.append(Column("twice", "bigint", generated=f"CAST({KEY} AS BIGINT) * 2"))

    partition_by = []
    candidates = [column.name for column in columns if column.kind in PARTITION_KINDS]
    if candidates and dice.chance(35):
        # Some column must be left for the data files.
        partition_by = dice.some(candidates, min(2, len(columns) - 1))
    if dice.chance(20):
        columns = dice.shuffled(columns)
    return Table(columns, partition_by, properties)
