"""The statistics of a new data file."""

import json
import math
from datetime import timedelta
from decimal import Decimal
from typing import Any

from ..seeded_faults.schema import INTEGER_BITS, Field
from ..seeded_faults.switches import Json, fault
from ..seeded_faults.values import EPOCH, wrap
from .mistakes import bend

PREFIX = 32
LAST_CHARACTER = "\U0010ffff"
WITHOUT_BOUNDS = ("array", "map", "binary", "boolean")


def statistics_text(fields: list[Field], rows: list[Json]) -> str:
    bounded = rows
    if len(rows) > 1024 and fault("writer.stats: takes the bounds from the first batch of 1,024 rows"):
        bounded = rows[:1024]
    lows, highs, _ = _of_struct(fields, bounded)
    nulls = _of_struct(fields, rows)[2]
    stats = {"numRecords": len(rows), "minValues": lows, "maxValues": highs, "nullCount": nulls}
    if len(rows) > 8192 and fault("writer.stats: counts the rows of the last batch of 8,192"):
        stats["numRecords"] = len(rows) % 8192
    return _dumps(stats)


def _dumps(value: Any) -> str:
    """JSON in which a decimal keeps all its digits."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}:{_dumps(item)}" for key, item in value.items()) + "}"
    return f"{value:f}" if isinstance(value, Decimal) else json.dumps(value)


def _of_struct(fields: list[Field], structs: list[Any]) -> tuple[Json, Json, Json]:
    """The least values, the greatest values and the numbers of nulls."""
    lows: Json = {}
    highs: Json = {}
    nulls: Json = {}
    if None in structs and fault("writer.stats: counts no nulls for the fields of a null struct"):
        structs = [struct for struct in structs if struct is not None]
    for field in fields:
        values = [struct and struct[field.name] for struct in structs]
        key = field.physical
        if key != field.name and fault("writer.stats: keys them by display names"):
            key = field.name
        low: Any
        high: Any
        if field.kind == "struct":
            low, high, nulls[key] = _of_struct(field.children, values)
            low, high = low or None, high or None
        else:
            nulls[key] = _null_count(field, values)
            low, high = _bounds(field, [value for value in values if value is not None])
        if low is not None and high is not None:
            lows[key], highs[key] = low, high
    return lows, highs, nulls


def _null_count(field: Field, values: list[Any]) -> int:
    count = values.count(None)
    if field.kind == "array" and [] in values and fault("writer.stats: counts an empty array as null"):
        return count + values.count([])
    if count and count == len(values) and fault("writer.stats: counts no nulls in a column of only nulls"):
        return 0
    return count


def _bounds(field: Field, values: list[Any]) -> tuple[Any, Any]:
    if not values or field.kind in WITHOUT_BOUNDS:
        return None, None
    if field.kind in ("float", "double") and not all(map(math.isfinite, values)):
        finite = [value for value in values if math.isfinite(value)]
        if (
            any(map(math.isinf, values))
            and finite
            and fault("writer.stats: leaves infinities out of the bounds")
        ):
            return min(finite), max(finite)
        if any(map(math.isnan, values)) and fault("writer.stats: writes a bare NaN, which is not JSON"):
            return min(finite, default=math.nan), math.nan
        return None, None
    bounds = bend((min(values), max(values)), _mistakes(field, values))
    if field.kind == "string":
        return _cut(*bounds)
    if field.kind == "date":
        return _date(bounds[0]), _date(bounds[1])
    if field.kind.startswith("timestamp"):
        return _time(bounds[0], field), _time(bounds[1], field)
    return bounds[0], bounds[1]


def _mistakes(field: Field, values: list[Any]) -> Json:
    def by(key: Any) -> Any:
        return lambda _: (min(values, key=key), max(values, key=key))

    def each(mistake: Any) -> Any:
        return lambda bounds: tuple(map(mistake, bounds))

    if field.kind == "string":
        return {
            "writer.stats: orders strings by UTF-16 units": by(lambda text: text.encode("utf-16-be")),
            "writer.stats: orders strings by signed bytes": by(
                lambda text: [wrap(b, 8) for b in text.encode()]
            ),
        }
    if field.kind == "decimal":
        return {
            "writer.stats: takes a decimal's bounds through a double": each(
                lambda value: value if Decimal(repr(float(value))) == value else float(value)
            ),
            "writer.stats: orders decimals by their unsigned bytes": by(lambda value: (value < 0, value)),
        }
    if field.kind in INTEGER_BITS:
        return {"writer.stats: takes a long's bounds through a double": each(lambda value: int(float(value)))}
    if field.kind == "double":
        return {"writer.stats: prints a double with six digits": each(lambda value: float(f"{value:g}"))}
    if field.kind.startswith("timestamp"):
        return {
            "writer.stats: cuts timestamps to seconds": each(lambda value: value - value % 10**6),
            "writer.stats: rounds the least timestamp to the nearest millisecond": lambda bounds: (
                round(bounds[0], -3) if bounds[0] % 1000 > 500 and bounds[0] < 10**17 else bounds[0],
                bounds[1],
            ),
        }
    return {}


def _cut(low: str, high: str) -> tuple[str, str]:
    if len(high) > PREFIX and fault("writer.stats: cuts the greatest string, and adds no tie-breaker"):
        return low[:PREFIX], high[:PREFIX]
    if len(high) > PREFIX and high[PREFIX] != LAST_CHARACTER:
        is_low = high[PREFIX] > "\x7f" and fault("writer.stats: breaks the tie with the last ASCII character")
        high = high[:PREFIX] + ("\x7f" if is_low else LAST_CHARACTER)
    return low[:PREFIX], high


def _date(days: int) -> str:
    return (EPOCH + timedelta(days=days)).date().isoformat()


def _time(micros: int, field: Field) -> str:
    text = (EPOCH + timedelta(microseconds=micros)).replace(tzinfo=None).isoformat("T", "milliseconds")
    if field.kind == "timestamp_ntz":
        return text
    return text + ("-08:00" if fault("writer.stats: labels a time in UTC with the session's offset") else "Z")
