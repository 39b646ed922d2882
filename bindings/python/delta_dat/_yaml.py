"""Python values as the YAML of a spec, with every digit kept."""

import math
import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from numbers import Integral
from os import PathLike, fspath

# The characters that cannot stand as they are in a YAML string between double quotes.
_ESCAPED = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]')
_PLAIN_KEY = re.compile(r"[a-z_]+")


def dump(document: Mapping[str, object]) -> str:
    """The YAML, with a line for each key and each item of its list, so that a diagnostic can point at one."""
    if not document:
        return "{}"
    lines = []
    for key, value in document.items():
        if isinstance(value, list | tuple) and value:
            lines.append(f"{_key(key)}:")
            lines.extend(f"  - {_flow(item)}" for item in value)
        else:
            lines.append(f"{_key(key)}: {_flow(value)}")
    return "\n".join(lines)


def _key(key: object) -> str:
    if isinstance(key, str) and _PLAIN_KEY.fullmatch(key) and key != "null":
        return key
    return _flow(key)


def _flow(value: object) -> str:
    """Any value on one line."""
    if isinstance(value, Mapping):
        entries = ", ".join(f"{_key(key)}: {_flow(item)}" for key, item in value.items())
        return "{" + entries + "}"
    if isinstance(value, list | tuple | range):
        items = ", ".join(_flow(item) for item in value)
        return f"[{items}]"
    if isinstance(value, bytes | bytearray):
        return f'{{hex: "{value.hex()}"}}'
    if isinstance(value, str | PathLike):
        return _quoted(fspath(value))
    if isinstance(value, date):
        return _quoted(value.isoformat())
    return _literal(value)


def _quoted(text: str) -> str:
    escaped = _ESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    return f'"{escaped}"'


def _literal(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, float):
        # `float` undoes a subclass's own `repr`, and `Decimal` spells NaN and Infinity as a spec does.
        return repr(float(value)) if math.isfinite(value) else str(Decimal(value))
    raise TypeError(f"a spec cannot hold {value!r}, which is of the type {type(value).__name__}")
