"""Merges rows into the table, by a key or by the clauses of MERGE INTO."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ..seeded_faults.filters import columns_of, ordered
from ..seeded_faults.schema import Field
from ..seeded_faults.switches import Json, fault, require
from .assignments import assigned
from .casts import assign, named
from .computed import GENERATED, complete, regenerated
from .edits import edit, insert
from .expressions import evaluate
from .inputs import merge_schema, read_input
from .transaction import Transaction

CLAUSES = ("whenMatched", "whenNotMatched", "whenNotMatchedBySource")


def merge(transaction: Transaction, request: Json) -> None:
    equalities = []
    for name in request["key"]:
        sides = [{"op": "column", "path": [alias, name]} for alias in ("source", "target")]
        equalities.append({"op": "=", "args": sides})
    if len(equalities) > 1 and fault("writer.merge: goes by the first column of the key"):
        equalities = equalities[:1]
    on = {"tree": {"op": "and", "args": equalities}}
    clauses = {when: [] if request[when] == "ignore" else [{"action": request[when]}] for when in CLAUSES[:2]}
    aliases = {"sourceAlias": "source", "targetAlias": "target"}
    Merge(transaction, request | clauses | aliases | {"on": on}).run()


def merge_into(transaction: Transaction, request: Json) -> None:
    Merge(transaction, request).run()


def _conjuncts(tree: Json) -> Iterator[Json]:
    if tree["op"] == "and":
        for arg in tree["args"]:
            yield from _conjuncts(arg)
    else:
        yield tree


class Merge:
    def __init__(self, transaction: Transaction, request: Json) -> None:
        self.transaction, self.request, self.given = transaction, request, read_input(request)
        self.source, self.target = request["sourceAlias"], request["targetAlias"]
        self.clauses: dict[str, list[Json]] = {when: request.get(when, []) for when in CLAUSES}
        self.conditions = list(_conjuncts(request["on"]["tree"]))
        # For each equality between the two sides, the operand of each side by its alias.
        self.keys: list[dict[str, Json]] = []
        for condition in self.conditions:
            if condition["op"] == "=":
                sides = {"".join(columns_of(arg)): arg for arg in condition["args"]}
                self.keys += [sides] if sides.keys() == {self.source, self.target} else []
        self.candidates = defaultdict(list)
        for place, row in enumerate(self.given.rows):
            self.candidates[self._key(self.source, row)].append(place)
        # The places of the source's rows that match a row, and of those that a clause has then taken.
        self.matched: set[int] = set()
        self.taken: set[int] = set()

    def run(self) -> None:
        transaction = self.transaction
        if self.request.get("mergeSchema"):
            self._evolve()
        self.fields: list[Field] = transaction.defined.fields
        if not self.given.rows and fault("writer.merge: does nothing if the source is empty"):
            return
        edit(transaction, None, self._fate)
        if not transaction.table.files and fault("writer.merge: inserts nothing into a table without files"):
            return
        insert(transaction, complete(transaction, self._inserted()))
        is_insert = not transaction.bodies("remove")
        if is_insert and fault("conflict.reads: takes a merge that only inserts as blind"):
            transaction.read_conditions.clear()
            transaction.read_paths.clear()

    def _evolve(self) -> None:
        """The table gains the source's columns that some clause sets."""
        columns = self.given.schema["fields"]
        clauses = [c for when in CLAUSES[:2] for c in self.clauses[when] if c["action"] != "delete"]
        if all("set" in clause for clause in clauses):
            names = {value["path"][0].lower() for clause in clauses for value in clause["set"]}
            used = [column for column in columns if column["name"].lower() in names]
            if used != columns and not fault("writer.evolve: a merge adds columns that no clause sets"):
                columns = used
        merge_schema(self.transaction, {"type": "struct", "fields": columns})

    def _key(self, alias: str, row: Json) -> tuple[str, ...]:
        values = [evaluate(sides[alias], {alias: row}) for sides in self.keys]
        return tuple(map(_hashable, values))

    def _matches(self, row: Json) -> list[int]:
        places = []
        for place in self.candidates.get(self._key(self.target, row), []):
            scope = {self.source: self.given.rows[place], self.target: row}
            if all(self._holds(condition, scope) for condition in self.conditions):
                places.append(place)
        return places

    def _holds(self, condition: Json, scope: Json) -> bool:
        verdict = evaluate(condition, scope)
        operands = (
            [evaluate(arg, scope) for arg in condition["args"]] if condition["op"] in ("=", "<=>") else []
        )
        if operands == [None, None] and verdict:
            return not fault("writer.merge: takes <=> for =")
        if operands == [None, None]:
            return fault("writer.merge: matches a null key with a null key")
        if verdict is True:
            is_nan = bool(operands) and operands[0] != operands[1]
            return not (is_nan and fault("writer.merge: does not match NaN with NaN"))
        if columns_of(condition) == {self.target}:
            return fault("writer.merge: uses a condition on the target only to skip files")
        return bool(self.keys and not operands) and fault("writer.merge: joins on the equalities alone")

    def _fate(self, row: Json) -> Json | None:
        places = self._matches(row)
        is_repeated = not self.matched.isdisjoint(places)
        self.matched.update(places)
        if not places:
            clauses = self.clauses["whenNotMatchedBySource"]
            if clauses and self._is_outside_source(row) and fault("writer.merge: skips by the source's keys"):
                return row
            return self._apply(self._first(clauses, {self.target: row}), row, {})
        clauses = self.clauses["whenMatched"]
        if clauses and is_repeated and fault("writer.merge: a source row changes only its first match"):
            return row
        if len(places) > 1 and clauses and clauses != [{"action": "delete"}]:
            require(
                False, "several source rows match one row", "writer.merge: takes the first of several matches"
            )
        if len(places) > 1 and not clauses:
            require(
                not fault("writer.merge: refuses several matches though it only inserts"), "several matches"
            )
        source = self.given.rows[places[0]]
        clause = self._first(clauses, {self.source: source, self.target: row})
        if clause:
            self.taken.update(places)
        elif self.clauses["whenNotMatchedBySource"] and fault(
            "writer.merge: an untaken match counts as none"
        ):
            clause = self._first(self.clauses["whenNotMatchedBySource"], {self.target: row})
        elif clauses and fault("writer.merge: loses a matched row that no clause takes"):
            return None
        return self._apply(clause, row, source)

    def _is_outside_source(self, row: Json) -> bool:
        """Whether the bounds of the source's first key would rule the row out."""
        if not self.keys:
            return False
        key = evaluate(self.keys[0][self.target], {self.target: row})
        keys = [evaluate(self.keys[0][self.source], {self.source: other}) for other in self.given.rows]
        keys = [other for other in keys if other is not None]
        return isinstance(key, int | str) and bool(keys) and not min(keys) <= key <= max(keys)

    def _first(self, clauses: list[Json], scope: Json) -> Json | None:
        verdicts = [evaluate(c["condition"]["tree"], scope) if "condition" in c else True for c in clauses]
        if None in verdicts and fault("writer.merge: takes a clause whose condition is null"):
            verdicts = [verdict is not False for verdict in verdicts]
        if None in verdicts and True in verdicts and fault("writer.merge: a null condition ends the clauses"):
            verdicts = verdicts[: verdicts.index(None)]
        fitting = [clause for clause, verdict in zip(clauses, verdicts, strict=False) if verdict]
        if len(fitting) > 1 and fault("writer.merge: takes the last clause that fits"):
            return fitting[-1]
        deletes = [clause for clause in fitting[1:] if clause["action"] == "delete"]
        if deletes and fault("writer.merge: tries the deletes before the updates"):
            return deletes[0]
        return fitting[0] if fitting else None

    def _apply(self, clause: Json | None, row: Json, source: Json) -> Json | None:
        if clause is None:
            return row
        if clause["action"] == "delete":
            return None
        if "set" not in clause:
            values = self._star(source, row)
            lacking = [field.name for field in self.fields if field.name not in values]
            if lacking and fault("writer.merge: UPDATE SET * nulls the columns that the source lacks"):
                row = row | dict.fromkeys(lacking)
            return regenerated(self.fields, row | values, set(values))
        new = assigned(self.fields, row, clause["set"], {self.source: source, self.target: row})
        names = {value["path"][0] for value in clause["set"]}
        if source and fault("writer.merge: an update also sets the columns that it does not name"):
            for field in self.fields:
                if field.name in source and field.name not in names:
                    new[field.name] = assign(source[field.name], None, field)
        return regenerated(self.fields, new, names)

    def _star(self, source: Json, old: Json) -> Json:
        """The source's values for the columns of the same names."""
        values = {}
        for field in self.fields:
            if given := named(self.given.fields, field.name):
                if given.name == field.name or not fault("writer.merge: * matches names by case"):
                    values[field.name] = assign(source[given.name], given, field)
            elif not self.request.get("mergeSchema") and not _is_filled(field):
                require(False, f"the source lacks {field.name}")
        if (
            old
            and None in values.values()
            and fault("writer.merge: a null in the source keeps the old value")
        ):
            return {name: old[name] if value is None else value for name, value in values.items()}
        return values

    def _inserted(self) -> list[Json]:
        clauses, matched = self.clauses["whenNotMatched"], self.matched
        if clauses and matched != self.taken and fault("writer.merge: inserts a match that no clause takes"):
            matched = self.taken
        rows, seen = [], set()
        for place, source in enumerate(self.given.rows):
            clause = None if place in matched else self._first(clauses, {self.source: source})
            if clause is None:
                continue
            key = self._key(self.source, source)
            if key and key in seen and fault("writer.merge: inserts only one row for each key"):
                continue
            if repr(None) in key and fault("writer.merge: does not insert a row with a null key"):
                continue
            seen.add(key)
            if "set" in clause:
                rows.append(assigned(self.fields, {}, clause["set"], {self.source: source}))
            else:
                rows.append(self._star(source, {}))
        return rows


def _is_filled(field: Field) -> bool:
    return not field.metadata.keys().isdisjoint((GENERATED, "delta.identity.start", "CURRENT_DEFAULT"))


def _hashable(value: Any) -> Any:
    """A key that is equal for values which SQL takes as equal."""
    return repr(value) if value is None or isinstance(value, list | dict) else ordered(value)
