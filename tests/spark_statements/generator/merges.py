"""`MERGE`, with its source, its join and its clauses."""

from dataclasses import dataclass, replace

from ..columns import Column
from .dice import Dice
from .expressions import assigned_columns, condition, value
from .literals import KEY, SOURCE_KEY
from .queries import query, reshaped, with_new_field
from .tables import Table, new_column

# `{t}` and `{s}` are the keys of the target and the source, and `{c}` is any condition.
JOINS = {
    "{t} = {s}": 44,
    "{s} = {t}": 6,
    "{t} <=> {s}": 12,
    "{t} = {s} AND {c}": 12,
    "{t} = {s} + 1": 3,
    "({t} = {s} OR ({t} IS NULL AND {s} IS NULL))": 2,
    "FALSE": 1.5,
}
# A row of the target may well match several rows under these, so their source is usually a lone row.
LOOSE_JOINS = {
    "{t} < {s}": 4,
    "{t} >= {s}": 3,
    "{t} <> {s}": 2,
    "{t} BETWEEN {s} - 1 AND {s} + 1": 3,
    "{t} = {s} OR {c}": 3,
    "{c}": 2,
    "TRUE": 1.5,
}
# How many clauses there are of each kind: matched, not matched, and not matched by source.
CLAUSE_COUNTS = ({0: 15, 1: 53, 2: 26, 3: 6}, {0: 32, 1: 54, 2: 14}, {0: 68, 1: 24, 2: 8})


def merge(dice: Dice, table: Table) -> str:
    evolves = dice.chance(20)
    columns = _source_columns(dice, table, evolves)
    alias = dice.weighted({"t": 6, "tgt": 2})
    parts = Merge(dice, table, alias, columns, evolves)

    join = dice.weighted(JOINS | LOOSE_JOINS)
    count = 1 if join in LOOSE_JOINS and dice.chance(75) else dice.choice([1, 2, 3, 3, 4, 4, 5, 5])
    repeats = dice.chance(22)
    # Several source rows may match one row if all that the merge does with it is to delete it.
    clauses = parts.clauses(only_deletes=(repeats or join in LOOSE_JOINS) and dice.chance(40))
    if dice.chance(1):
        clauses.reverse()

    verb = "MERGE WITH SCHEMA EVOLUTION" if evolves else "MERGE"
    target = "t" if alias == "t" else f"t AS {alias}"
    source = query(dice, columns, count, repeats)
    return f"{verb} INTO {target} USING ({source}) s ON {parts.on(join)} {' '.join(clauses)}"


def _source_columns(dice: Dice, table: Table, evolves: bool) -> list[Column]:
    shape = dice.weighted({"whole": 6, "partial": 2, "own names": 0.5 if evolves else 2})
    key = table.key
    if dice.chance(20):
        key = replace(key, type=dice.choice(["int", "bigint", "string", "decimal(5,2)", "double"]))
    columns = [replace(key, name=SOURCE_KEY) if shape == "own names" else key]
    for column in table.plain_columns:
        if column.name != KEY and (shape == "whole" or dice.chance(60)):
            given = _as_given(dice, column, evolves)
            columns.append(replace(given, name=f"new_{given.name}") if shape == "own names" else given)
    if dice.chance(70 if evolves else 30):
        columns.append(new_column(dice, table.columns))
    return dice.shuffled(columns) if dice.chance(25) else columns


def _as_given(dice: Dice, column: Column, evolves: bool) -> Column:
    if evolves and column.fields and dice.chance(65):
        return with_new_field(dice, column)
    if dice.chance(15 if column.fields else 7):
        return reshaped(dice, column)
    return replace(column, name=column.name.upper()) if dice.chance(3) else column


def _names(columns: list[Column]) -> set[str]:
    return {column.name.lower() for column in columns}


@dataclass
class Merge:
    """The parts of one statement that name columns."""

    dice: Dice
    table: Table
    alias: str
    source: list[Column]
    evolves: bool

    def on(self, join: str) -> str:
        key = SOURCE_KEY if SOURCE_KEY in _names(self.source) else KEY
        source_key = key if self.dice.chance(30 if key == SOURCE_KEY else 0.5) else f"s.{key}"
        return join.format(t=f"{self.alias}.{KEY}", s=source_key, c=condition(self.dice, self._both_sides()))

    def clauses(self, only_deletes: bool) -> list[str]:
        matched, not_matched, by_source = (self.dice.weighted(counts) for counts in CLAUSE_COUNTS)
        if only_deletes:
            clauses = [f"WHEN MATCHED{self._guard(self._both_sides(), is_last=True)} THEN DELETE"]
        else:
            matched = matched or int(not_matched + by_source == 0)
            clauses = [self._matched(is_last=n == matched - 1) for n in range(matched)]
        clauses += [self._not_matched(is_last=n == not_matched - 1) for n in range(not_matched)]
        clauses += [self._by_source(is_last=n == by_source - 1) for n in range(by_source)]
        return clauses

    def _matched(self, is_last: bool) -> str:
        scope = self._both_sides()
        if self.dice.chance(25):
            action = "DELETE"
        elif self._takes_star():
            action = "UPDATE SET *"
        else:
            action = self._update(scope)
            if new := self._new_columns():
                action += f", {new[0].name} = s.{new[0].name}"
        return f"WHEN MATCHED{self._guard(scope, is_last)} THEN {action}"

    def _not_matched(self, is_last: bool) -> str:
        scope = self._both_sides() if self.dice.chance(1.5) else self._side("s", self.source, [])
        words = self.dice.weighted({"WHEN NOT MATCHED": 9, "WHEN NOT MATCHED BY TARGET": 1})
        action = "INSERT *" if self._takes_star() else self._insert(scope)
        return f"{words}{self._guard(scope, is_last)} THEN {action}"

    def _by_source(self, is_last: bool) -> str:
        scope = self._both_sides() if self.dice.chance(2) else self._side(self.alias, self.table.columns, [])
        action = "DELETE" if self.dice.chance(40) else self._update(scope)
        return f"WHEN NOT MATCHED BY SOURCE{self._guard(scope, is_last)} THEN {action}"

    def _guard(self, scope: list[Column], is_last: bool) -> str:
        """Only the last clause of a kind may go without a condition."""
        return f" AND {condition(self.dice, scope)}" if self.dice.chance(28 if is_last else 99) else ""

    def _update(self, scope: list[Column]) -> str:
        prefix = f"{self.alias}." if self.dice.chance(30) else ""
        columns = assigned_columns(self.dice, self.table.columns)
        assignments = [f"{prefix}{column.name} = {self._value(scope, column)}" for column in columns]
        return f"UPDATE SET {', '.join(assignments)}"

    def _insert(self, scope: list[Column]) -> str:
        columns = []
        for column in self.table.plain_columns:
            is_needed = column.name == KEY or not column.nullable
            if self.dice.chance(97 if is_needed else 70):
                columns.append(column)
        columns = self.dice.shuffled([*columns, *self._new_columns()]) or [self.table.key]
        given = [self._value(scope, column) for column in columns]
        return f"INSERT ({', '.join(column.name for column in columns)}) VALUES ({', '.join(given)})"

    def _value(self, scope: list[Column], column: Column) -> str:
        """Spark refuses `DEFAULT` in a merge, so that is rare."""
        return "DEFAULT" if column.default and self.dice.chance(2) else value(self.dice, scope, column)

    def _takes_star(self) -> bool:
        """Without schema evolution, `*` needs a source column for each column of the table."""
        is_whole = _names(self.table.columns) <= _names(self.source)
        return self.dice.chance(55 if is_whole or self.evolves else 2)

    def _new_columns(self) -> list[Column]:
        """At times, a source column that the table lacks. Only schema evolution lets a clause name it."""
        known = _names(self.table.columns) | {SOURCE_KEY}
        new = [column for column in self.source if column.name.lower() not in known]
        return new[:1] if self.dice.chance(60 if self.evolves else 1) else []

    def _both_sides(self) -> list[Column]:
        target = self.table.columns
        return self._side(self.alias, target, self.source) + self._side("s", self.source, target)

    def _side(self, alias: str, columns: list[Column], rivals: list[Column]) -> list[Column]:
        """A side's columns as a scope. A bare name is ambiguous if a rival has it too, so that is rare."""
        scope = []
        for column in columns:
            is_bare = self.dice.chance(0.7 if column.name.lower() in _names(rivals) else 20)
            scope.append(column if is_bare else replace(column, name=f"{alias}.{column.name}"))
        return scope
