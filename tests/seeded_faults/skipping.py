"""Decides from partition values and statistics whether a file may hold a row that matches a filter."""

from dataclasses import dataclass
from typing import Any

from .filters import COMPARISONS, columns_of, evaluate, ordered
from .schema import Field
from .statistics import Range, column_range
from .switches import Json, fault, twist

NEGATED = {"=": "<>", "<>": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
MIRRORED = {"=": "=", "<>": "<>", "<": ">", "<=": ">=", ">": "<", ">=": "<=", "<=>": "<=>"}


@dataclass
class Skipper:
    add: Json
    fields: list[Field]
    partition: Json

    def may_be(self, truth: bool, node: Json) -> bool:
        """Whether the expression may have this truth value, which null is neither of, in some row."""
        op, args = node["op"], node.get("args", [])
        names = columns_of(node)
        if names <= self.partition.keys():
            return self._by_partition(truth, node)
        if op == "not":
            if fault("stats.fields: skips for NOT what its operand keeps"):
                return not self.may_be(truth, args[0])
            return self.may_be(not truth, args[0])
        if op in ("and", "or"):
            needs_all = (op == "and") == truth
            if not truth and fault("stats.fields: pushes NOT down without swapping AND and OR"):
                needs_all = not needs_all
            if not needs_all:
                args = twist(
                    args,
                    {
                        "stats.fields: judges OR by its first side": lambda a: a[:1],
                        "data.partition-from-log: judges OR by its partition side": lambda a: (
                            [x for x in a if columns_of(x) <= self.partition.keys()] or a
                        ),
                        "stats.fields: drops a side of OR that it cannot judge": lambda a: (
                            [
                                x
                                for x in a
                                if any(self._path(y) for y in x.get("args", [])) and x["op"] != "like"
                            ]
                            or a
                        ),
                    },
                )
            return (all if needs_all else any)(self.may_be(truth, arg) for arg in args)
        if op == "in":
            candidates = args[1:2] if fault("stats.fields: judges IN by its first candidate") else args[1:]
            return self.may_be(
                truth, {"op": "or", "args": [{"op": "=", "args": [args[0], c]} for c in candidates]}
            )
        if op in MIRRORED and not columns_of(args[0]):
            args = args[::-1]
            op = op if fault("stats.fields: does not mirror a constant on the left") else MIRRORED[op]
        path = self._path(args[0]) if args else []
        if not path or any(columns_of(arg) for arg in args[1:]):
            return True
        bounds = column_range(self.add, path)
        if op in ("is_null", "is_not_null"):
            if (
                bounds.low is not None
                and op == "is_null"
                and fault("stats.all-null: takes bounds to mean no nulls")
            ):
                return not truth
            return bounds.has_nulls if (op == "is_null") == truth else bounds.has_values
        value = evaluate(args[1], {})
        if op == "<=>":
            if value is None and not fault("stats.fields: judges <=> NULL as = NULL"):
                return bounds.has_nulls if truth else bounds.has_values
            if not truth and bounds.has_nulls and not fault("stats.fields: forgets nulls under NOT <=>"):
                return True
            op = "="
        if op == "like" and truth and fault("stats.fields: judges LIKE as equality with its prefix"):
            op, value = "=", value.partition("%")[0]
        if op not in COMPARISONS:
            return True
        if not truth:
            op = MIRRORED[op] if op[0] in "<>" and fault("stats.fields: negates < as >") else NEGATED[op]
        return value is not None and bounds.has_values and _overlaps(op, bounds, value)

    def _by_partition(self, truth: bool, node: Json) -> bool:
        row = self.partition
        args = node.get("args", [])
        if any(row[name] is None for name in columns_of(node)):
            if node["op"] != "is_null" and fault(
                "partition.null-empty: prunes a null partition unless asked IS NULL"
            ):
                return False
            if "" in self.add.get("partitionValues", {}).values() and fault(
                "partition.null-empty: prunes as if the empty string were not null"
            ):
                return False
        elif node["op"] in COMPARISONS and [arg["op"] for arg in args] == ["column", "literal"]:
            [column] = self._path(args[0])
            text, literal = self.add.get("partitionValues", {}).get(column.physical), args[1]["value"]
            if text and literal and _compares_text(column.kind):
                return bool(COMPARISONS[node["op"]](text, literal) == truth)
            if column.kind == "string" and literal and fault("partition.string: prunes ignoring case"):
                return bool(COMPARISONS[node["op"]](row[column.name].lower(), literal.lower()) == truth)
            if column.physical != column.name and fault("cm.log-names: prunes partitions by display name"):
                return False
            parsed = self.add.get("partitionValues_parsed")
            if (
                parsed
                and column.name not in parsed
                and fault("ckpt.physical-names: prunes by partitionValues_parsed's display names")
            ):
                return False
        return evaluate(node, row) is truth

    def _path(self, node: Json) -> list[Field]:
        if node["op"] == "cast" and fault("stats.fields: looks through a cast"):
            node = node["args"][0]
        if node["op"] in ("+", "negate") and fault("stats.fields: looks through arithmetic"):
            node = node["args"][0]
        path: list[Field] = []
        for name in node.get("path", []):
            path += [field for field in (path[-1].children if path else self.fields) if field.name == name]
        return path


def _compares_text(kind: str) -> bool:
    return (
        (kind in ("integer", "long") and fault("partition.number: prunes integers by their text"))
        or (kind == "decimal" and fault("partition.number: prunes decimals by their text"))
        or (kind == "double" and fault("partition.number: prunes doubles by their text"))
        or (kind == "timestamp" and fault("partition.timestamp-utc: prunes by text"))
        or (kind == "timestamp_ntz" and fault("partition.ntz: prunes by text"))
    )


def _overlaps(op: str, bounds: Range, value: Any) -> bool:
    key: Any = ordered
    if isinstance(value, str):
        key = twist(
            key,
            {
                "stats.tight: orders strings by UTF-16": lambda _: lambda s: s.encode("utf-16-be"),
                "stats.tight: orders strings by signed bytes": lambda _: (
                    lambda s: [b ^ 128 for b in s.encode()]
                ),
                "stats.tight: orders strings ignoring case": lambda _: str.casefold,
            },
        )

    def low(test: str) -> bool:
        return bounds.low is None or COMPARISONS[test](key(bounds.low), key(value))

    def high(test: str) -> bool:
        return bounds.high is None or COMPARISONS[test](key(bounds.high), key(value))

    match op:
        case "=":
            at_low = "<" if fault("stats.tight: excludes the minimum from =") else "<="
            return low(at_low) and high(">" if fault("stats.tight: excludes the maximum from =") else ">=")
        case "<>" if fault("stats.tight: skips for <> when one bound is the value"):
            return low("<>") and high("<>")
        case "<>":
            return low("<>") or high("<>")
        case "<":
            return high(op) if fault("stats.tight: judges < by the maximum") else low(op)
        case ">":
            return low(op) if fault("stats.tight: judges > by the minimum") else high(op)
        case "<=":
            return low("<" if fault("stats.tight: judges <= as <") else op)
    return high(">" if fault("stats.tight: judges >= as >") else op)
