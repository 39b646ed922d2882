"""Evaluates a filter's tree on a row, with SQL's three truth values and Spark's order of NaN."""

import math
import operator
import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import Any

from .schema import INTEGER_BITS
from .switches import Json, RefusalError
from .values import DAY, parse, single

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "negate": operator.neg,
    "not": operator.not_,
    "%": lambda a, b: abs(a) % abs(b) * (-1 if a < 0 else 1),
}


def ordered(value: Any) -> tuple[bool, Any]:
    return (True, 0) if isinstance(value, float) and math.isnan(value) else (False, value)


def columns_of(node: Json) -> set[str]:
    if node["op"] == "column":
        return {node["path"][0]}
    return {name for arg in node.get("args", []) for name in columns_of(arg)}


@lru_cache(maxsize=1024)
def _literal(text: str, kind: str) -> Any:
    return bytes.fromhex(text) if kind == "binary" else parse(text, kind.partition("(")[0])


def evaluate(node: Json, row: Json) -> Any:
    op = node["op"]
    if op == "literal":
        return None if node["value"] is None else _literal(node["value"], node["type"])
    if op == "column":
        value: Any = row
        for name in node["path"]:
            value = None if value is None else value[name]
        return value
    args = [evaluate(arg, row) for arg in node["args"]]
    match op:
        case "and":
            return False if False in args else None if None in args else True
        case "or":
            return True if True in args else None if None in args else False
        case "is_null" | "is_not_null":
            return (args[0] is None) == (op == "is_null")
        case "<=>":
            return ordered(args[0]) == ordered(args[1])
        case "in" if args[0] is not None:
            return True if ordered(args[0]) in map(ordered, args[1:]) else None if None in args else False
    if None in args:
        return None
    if op in COMPARISONS:
        return COMPARISONS[op](*map(ordered, args))
    if op in ARITHMETIC:
        return ARITHMETIC[op](*args)
    if op == "like":
        wildcards = {"%": ".*", "_": "."}
        pattern = re.sub(r"\\?(.)", lambda m: wildcards.get(m[0]) or re.escape(m[1]), args[1], flags=re.S)
        return re.fullmatch(pattern, args[0], re.S) is not None
    if op == "cast":
        return _cast(args[0], node["args"][0]["type"], node["type"])
    raise RefusalError(f"this reader does not evaluate {op}")


def _cast(value: Any, source: str, target: str) -> Any:
    if source == "string":
        return _literal(value, target)
    if source == "date" and target.startswith("timestamp"):
        return value * DAY
    if source.startswith("timestamp"):
        return {"date": value // DAY, "timestamp": value, "timestamp_ntz": value}[target]
    casts: Json = {"double": float, "float": single, "decimal": Decimal, "string": str}
    return (casts | dict.fromkeys(INTEGER_BITS, int))[target.partition("(")[0]](value)
