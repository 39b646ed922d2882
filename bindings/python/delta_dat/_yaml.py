"""Python values as the YAML of a spec, with every digit kept."""

import math
import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from numbers import Integral
from os import PathLike, fspath

_ESCAPED = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]')


def dump(document: Mapping[str, object]) -> str:
    """A line for each key and each item of its list, so that a diagnostic can point at one."""
    lines = []
    for key, value in document.items():
        if isinstance(value, list | tuple) and value:
            lines += [f"{_key(key)}:", *(f"  - {_flow(item)}" for item in value)]
        else:
            lines.append(f"{_key(key)}: {_flow(value)}")
    return "\n".join(lines) or "{}"


def _key(key: object) -> str:
    return key if isinstance(key, str) and re.fullmatch(r"(?!null$)[a-z_]+", key) else _flow(key)


def _flow(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_key(key)}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple | range):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if isinstance(value, bytes | bytearray):
        return f'{{hex: "{value.hex()}"}}'
    if isinstance(value, str | PathLike):
        return '"' + _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", fspath(value)) + '"'
    if isinstance(value, date):
        return f'"{value.isoformat()}"'
    return "null" if value is None else _literal(value)


def _literal(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, float):
        return repr(float(value)) if math.isfinite(value) else str(Decimal(value))
    raise TypeError(f"a spec cannot hold {value!r}, which is of the type {type(value).__name__}")
