"""Python values as the YAML of a spec, with every digit kept."""

import math
import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from numbers import Integral
from os import PathLike, fspath
from typing import Any

from delta_dat import _native, _pandas
from delta_dat._frames import Frame, is_frame, is_instance, read_frame
from delta_dat._scalars import Float32, to_python

__tracebackhide__ = True

# The characters that cannot stand as they are in a YAML string between double quotes.
_ESCAPED = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]')
_PLAIN_KEY = re.compile(r"[a-z_]+")
# From this size on, several whole numbers become the same float. The keys are the tags of the two widths.
_FIRST_INEXACT = {"!float32": 2**24, "!float64": 2**53}
_BUILT_IN = {type(None), bool, int, float, str, list, tuple, dict}


class Document:
    """The YAML of a spec or an `expect`, and the frames that words in it stand for.

    With `nan_is_null`, a NaN is written as null. Otherwise the type of its column decides which it is.
    """

    def __init__(self, source: Mapping[str, object] | str, *, nan_is_null: bool = False) -> None:
        self.frames: dict[str, Frame] = {}
        self.text = source if isinstance(source, str) else _Writer(self.frames, nan_is_null).document(source)

    def subjects(self) -> list[tuple[str, _native.Subject]]:
        """The frames, as the native module takes them."""
        return [(word, frame.subject) for word, frame in self.frames.items()]


class _Writer:
    def __init__(self, frames: dict[str, Frame], nan_is_null: bool, *, is_in_frame: bool = False) -> None:
        self._frames = frames
        self._nan_is_null = nan_is_null
        self._is_in_frame = is_in_frame

    def document(self, document: Mapping[str, object]) -> str:
        """A line for each key and each item of its list, so that a diagnostic can point at one."""
        if not document:
            return "{}"
        lines = []
        for key, value in document.items():
            if isinstance(value, list | tuple) and value:
                lines.append(f"{self._key(key)}:")
                lines.extend(f"  - {self.flow(item)}" for item in value)
            else:
                lines.append(f"{self._key(key)}: {self.flow(value)}")
        return "\n".join(lines)

    def _key(self, key: object) -> str:
        if isinstance(key, str) and _PLAIN_KEY.fullmatch(key) and key != "null":
            return key
        return self.flow(key)

    def flow(self, value: object) -> str:
        """Any value on one line."""
        if type(value) not in _BUILT_IN:
            value = to_python(value)
            if is_frame(value):
                return self._frame(value)
        if isinstance(value, list | tuple | range):
            items = ", ".join(self.flow(item) for item in value)
            return f"[{items}]"
        if isinstance(value, float):
            # `float` undoes a subclass's own `repr`, and `Decimal` spells Infinity as a spec does.
            text = repr(float(value)) if math.isfinite(value) else str(Decimal(value))
            return self._float(text, "!float64")
        if isinstance(value, Float32):
            return self._float(value.text, "!float32")
        if isinstance(value, Mapping):
            entries = ", ".join(f"{self._key(key)}: {self.flow(item)}" for key, item in value.items())
            return "{" + entries + "}"
        return _scalar(value)

    def _float(self, text: str, tag: str) -> str:
        """A float has its tag where it may be pandas' form of a null or of a value of another type."""
        number = float(text)
        if math.isnan(number):
            return "null" if self._nan_is_null else f"{tag} NaN"
        if self._is_in_frame or _FIRST_INEXACT[tag] <= abs(number) < math.inf:
            return f"{tag} {text}"
        return text

    def _frame(self, rows: Any) -> str:
        values = _Writer(self._frames, nan_is_null=True, is_in_frame=True)
        if is_instance(rows, "pandas", "Series"):
            if not any(rows.index.names):
                # It is one row of a frame if it has names for its values, and else one column.
                return values.flow(rows.to_dict() if rows.index.inferred_type == "string" else list(rows))
            rows = rows.to_frame()
        if is_instance(rows, "pandas", "DataFrame") and _pandas.needs_types(rows):
            return values.flow(_pandas.to_dicts(rows))
        # All text is written in quotes, so none can be taken for this word.
        word = f"frame_{len(self._frames) + 1}"
        self._frames[word] = read_frame(rows)
        return word


def _scalar(value: object) -> str:
    if isinstance(value, str | PathLike):
        return _quoted(fspath(value))
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int | Integral):
        return str(int(value))
    if isinstance(value, bytes | bytearray):
        return f'{{hex: "{value.hex()}"}}'
    if isinstance(value, date):
        return _quoted(value.isoformat())
    if isinstance(value, Decimal):
        return "!float64 NaN" if value.is_nan() else format(value, "f")
    kind = type(value).__name__
    advice = "; give the number, and `tolerance=` beside the rows" if kind.startswith("Approx") else ""
    raise TypeError(f"a spec cannot hold {value!r}, which is of the type {kind}{advice}")


def _quoted(text: str) -> str:
    escaped = _ESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    return f'"{escaped}"'
