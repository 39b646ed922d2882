"""Casts values as Spark does under ANSI rules, and fits them to the columns that they are stored in."""

import math
from collections.abc import Iterable
from datetime import timedelta
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from typing import Any

from ..seeded_faults.schema import DECIMAL, INTEGER_BITS, PRIMITIVES, Field, parse_type
from ..seeded_faults.switches import Json, fault, require
from ..seeded_faults.values import DAY, EPOCH, EXACT, parse, single, wrap
from .errors import UnsupportedError
from .mistakes import bend

NUMBERS = (*INTEGER_BITS, "float", "double", "decimal")
TIMES = ("date", "timestamp", "timestamp_ntz")
NESTED = ("struct", "array", "map")
KIND_OF_VALUE = {bool: "boolean", int: "long", float: "double", Decimal: "decimal", str: "string"}


def type_of(node: Json) -> Field | None:
    """The type of an expression, if it is known and is not nested."""
    name = node.get("type")
    if isinstance(name, str) and (name in PRIMITIVES or DECIMAL.fullmatch(name)):
        return parse_type("", name)
    return None


def named(fields: Iterable[Field], name: str) -> Field | None:
    return next((field for field in fields if field.name.lower() == name.lower()), None)


def assign(value: Any, source: Field | None, target: Field) -> Any:
    """A value as its column holds it. Without a `source`, its type is told from the value."""
    if value is None:
        return None
    if target.kind not in NESTED:
        is_time = target.kind in TIMES and isinstance(value, int)
        told = target.kind if is_time else KIND_OF_VALUE.get(type(value), "binary")
        return cast(value, source.kind if source else told, target)
    parts: list[Any] = source.children if source else [None, None]
    if target.kind == "array":
        return [assign(element, parts[0], target.children[0]) for element in value]
    if target.kind == "map":
        keys, items = target.children
        return [(assign(key, parts[0], keys), assign(item, parts[1], items)) for key, item in value]
    return _assign_struct(value, source, target)


def _assign_struct(value: Json | tuple[Any, ...], source: Field | None, target: Field) -> Json:
    names = [child.name for child in target.children]
    # The function `struct` makes a tuple, whose fields have no names.
    if isinstance(value, tuple):
        value = dict(zip(names, value, strict=True))
    is_reordered = list(value) != names and sorted(value) == sorted(names)
    if is_reordered and fault("writer.input: matches the fields of a struct by position"):
        value, source = dict(zip(names, value.values(), strict=True)), None
    given = {name.lower(): item for name, item in value.items()}
    return {
        child.name: assign(
            given.get(child.name.lower()), source and named(source.children, child.name), child
        )
        for child in target.children
    }


def cast(value: Any, source: str, target: Field) -> Any:
    kind = target.kind
    if source == kind != "decimal" and kind not in NUMBERS:
        return value
    if source == "string":
        return cast(_parse(value, kind), kind, target)
    if kind == "string":
        return _text(value, source)
    if source in TIMES and kind in TIMES:
        return value // DAY if kind == "date" else value * DAY if source == "date" else value
    if source not in (*NUMBERS, "boolean") or kind not in NUMBERS:
        raise UnsupportedError(f"this engine does not cast {source} to {kind}")
    if kind in ("float", "double"):
        return single(float(value)) if kind == "float" else float(value)
    require(math.isfinite(value), f"{value} is no {kind}")
    return _decimal(value, target) if kind == "decimal" else _integer(value, INTEGER_BITS[kind])


def _parse(text: str, kind: str) -> Any:
    try:
        return parse(text if kind == "binary" else text.strip(), kind)
    except (ArithmeticError, KeyError) as error:
        raise ValueError(f"{text} is no {kind}") from error


def _integer(value: Any, bits: int) -> int:
    number = int(value)
    if number != value:
        number = bend(number, {"writer.cast: rounds a fraction to a whole number": lambda _: round(value)})
    require(number == wrap(number, bits), f"{value} overflows", "writer.cast: wraps an integer around")
    return wrap(number, bits)


def _decimal(value: Any, target: Field) -> Decimal | None:
    exact, unit = Decimal(str(value) if isinstance(value, float) else value), Decimal(1).scaleb(-target.scale)
    number: Decimal = bend(
        exact.quantize(unit, ROUND_HALF_UP, EXACT),
        {
            "writer.cast: cuts a decimal off, and does not round": lambda _: exact.quantize(
                unit, ROUND_DOWN, EXACT
            )
        },
    )
    if number.copy_abs() < 10 ** (target.precision - target.scale):
        return number
    require(False, f"{value} overflows", "writer.cast: stores null for a decimal that overflows")
    return None


def _text(value: Any, source: str) -> str:
    if source == "boolean":
        return str(value).lower()
    if source == "date":
        return (EPOCH + timedelta(days=value)).date().isoformat()
    if source == "decimal":
        return f"{value:f}"
    if source in INTEGER_BITS:
        return str(value)
    raise UnsupportedError(f"this engine does not cast {source} to string")
