"""Evaluates the expressions of writes, which have more operators than a reader's filters."""

import operator
from collections.abc import Callable
from datetime import timedelta
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import reduce
from typing import Any

from ..seeded_faults import filters
from ..seeded_faults.switches import Json, require
from ..seeded_faults.values import DAY, EPOCH, EXACT
from .casts import NUMBERS, assign, type_of
from .errors import UnsupportedError

BEYOND_FILTERS = ("call", "case", "/", "div")
# These give null if an argument is null.
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "concat": lambda *values: reduce(operator.add, values),
    "length": len,
    "lower": str.lower,
    "upper": str.upper,
    "size": len,
}
FUNCTIONS_OF_NULLS: dict[str, Callable[..., Any]] = {
    "array": lambda *values: [*values],
    "map": lambda *values: list(zip(values[::2], values[1::2], strict=True)),
    "struct": lambda *values: values,
    "named_struct": lambda *values: dict(zip(values[::2], values[1::2], strict=True)),
    "coalesce": lambda *values: next((value for value in values if value is not None), None),
    "if": lambda *values: values[1] if values[0] else values[2],
    "nullif": lambda *values: None if values[0] == values[1] else values[0],
}


def is_filter(node: Json) -> bool:
    """Whether the reader can evaluate it, and so skip files by it."""
    return node["op"] not in BEYOND_FILTERS and all(map(is_filter, node.get("args", [])))


def evaluate(node: Json, row: Json) -> Any:
    op = node["op"]
    if "interval" in str(node.get("type")):
        raise UnsupportedError("this engine does not compute with intervals")
    if op in ("literal", "column"):
        return filters.evaluate(node, row)
    if op == "case":
        *branches, otherwise = node["args"]
        for condition, result in zip(branches[::2], branches[1::2], strict=True):
            if evaluate(condition, row) is True:
                return evaluate(result, row)
        return evaluate(otherwise, row)
    args = [evaluate(arg, row) for arg in node["args"]]
    kind = type_of(node)
    if op == "cast":
        return assign(args[0], type_of(node["args"][0]), kind) if kind else args[0]
    with localcontext(EXACT):
        value = _call(node, args) if op == "call" else _operate(op, args)
    return assign(value, None, kind) if kind and kind.kind in NUMBERS else value


def _operate(op: str, args: list[Any]) -> Any:
    if op in ("/", "div", "%") and None not in args:
        require(args[1] != 0, "a division by zero")
    if op in ("/", "div") and None in args:
        return None
    if op == "/":
        return args[0] / args[1]
    if op == "div":
        return int(Fraction(args[0]) / Fraction(args[1]))
    # The SQL of a constraint comes without casts.
    if any(isinstance(arg, float) for arg in args):
        args = [float(arg) if isinstance(arg, Decimal) else arg for arg in args]
    operands = {str(place): arg for place, arg in enumerate(args)}
    columns = [{"op": "column", "path": [name]} for name in operands]
    return filters.evaluate({"op": op, "args": columns}, operands)


def _call(node: Json, args: list[Any]) -> Any:
    name = node["name"]
    if name in FUNCTIONS_OF_NULLS:
        return FUNCTIONS_OF_NULLS[name](*args)
    if name in FUNCTIONS:
        return None if None in args else FUNCTIONS[name](*args)
    if name in ("year", "month", "day", "hour"):
        unit = DAY if node["args"][0].get("type") == "date" else 1
        return None if None in args else getattr(EPOCH + timedelta(microseconds=args[0] * unit), name)
    raise UnsupportedError(f"this engine has no function {name}")
