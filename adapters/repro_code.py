"""Turns what an adapter asks of its engine into Python source, so that no call has to be written twice.

The adapter's own method runs with a `Code` in place of each of the engine's objects. A `Code` does nothing,
but it remembers how it was made, and its `Recording` prints the calls as statements.
"""

import ast
import inspect
import keyword
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime
from decimal import Decimal
from types import ModuleType
from typing import Any, NoReturn

import pyarrow as pa

# The script's own variables, which no value of the engine's may take the name of.
TAKEN_NAMES = (
    "db",
    "expected",
    "got",
    "here",
    "input_file",
    "scratch",
    "server",
    "session",
    "spark",
    "table",
)


class NoScriptError(Exception):
    """No honest script can be made. The message ends the sentence "There is no script, because"."""


def _operator(symbol: str) -> Callable[["Code", Any], Any]:
    def apply(left: "Code", right: Any) -> Any:
        return left._recording.code("(", left, f" {symbol} ", left._recording.value(right), ")")

    return apply


class Code:
    """A Python expression. Its own attributes start with `_`, to leave all other names to the engine."""

    def __init__(self, recording: "Recording", pieces: Iterable["str | Code"]) -> None:
        self._recording = recording
        self._pieces = list(pieces)
        self._is_call = False
        self._variable: str | None = None
        self._import: str | None = None
        self._real: Any = None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._recording.code(self, ".", name)

    def __dir__(self) -> list[str]:
        return dir(self._real)

    def __call__(self, *args: Any, **options: Any) -> Any:
        recording = self._recording
        arguments = [recording.value(arg) for arg in args]
        for name, value in options.items():
            if value is not None:  # Adapters pass `None` for an option that they leave alone.
                arguments.append(recording.code(f"{name}=", recording.value(value)))
        return recording.call(self, recording.listed("(", arguments, ")"))

    def __getitem__(self, key: Any) -> Any:
        return self._recording.code(self, "[", self._recording.value(key), "]")

    def __invert__(self) -> Any:
        return self._recording.code("(~", self, ")")

    def __neg__(self) -> Any:
        return self._recording.code("(-", self, ")")

    def __abs__(self) -> Any:
        return self._recording.code("abs(", self, ")")

    def __bool__(self) -> NoReturn:
        raise NoScriptError("the adapter's calls for this depend on what the engine answers on the way")

    __iter__ = __str__ = __bool__
    __and__, __or__, __add__, __sub__, __mul__ = map(_operator, "&|+-*")
    __truediv__, __floordiv__, __mod__ = map(_operator, ("/", "//", "%"))
    __lt__, __le__, __gt__, __ge__ = map(_operator, ("<", "<=", ">", ">="))
    __eq__, __ne__ = map(_operator, ("==", "!="))
    __hash__ = object.__hash__


def quoted(text: str) -> str:
    """A string constant, in double quotes where it has none inside."""
    constant = repr(text)
    return constant if '"' in text else f'"{constant[1:-1]}"'


class Recording:
    """The calls that have been made on its stand-ins, in order."""

    def __init__(self, paths: Mapping[str, str]) -> None:
        self.paths = paths
        """The paths of the requests, each with the variable that holds it in the script."""
        self.imports: set[str] = set()
        self.calls: list[Code] = []

    def code(self, *pieces: str | Code) -> Any:
        """An expression that does nothing unless a call uses it."""
        return Code(self, pieces)

    def call(self, *pieces: str | Code) -> Any:
        """An expression that the script evaluates exactly once, even if nothing uses it."""
        call = Code(self, pieces)
        call._is_call = True
        self.calls.append(call)
        return call

    def imported(self, name: str, statement: str) -> Any:
        """A name that the script imports with this statement, if it uses it."""
        code = Code(self, [name])
        code._import = statement
        return code

    def assign(self, variable: str, value: Any) -> None:
        """Have the script keep a value under this name."""
        self.call(self.value(value))._variable = variable

    def stand_in(self, module: ModuleType, *packages: str) -> None:
        """Replace all that an adapter's module has imported from these packages, other than exceptions."""
        for node in ast.parse(inspect.getsource(module)).body:
            if not isinstance(node, ast.Import | ast.ImportFrom):
                continue
            for alias in node.names:
                origin = getattr(node, "module", alias.name)
                if origin.partition(".")[0] not in packages:
                    continue
                name = alias.asname or alias.name
                real = getattr(module, name)
                if isinstance(real, type) and issubclass(real, BaseException):
                    continue
                start = f"from {origin} " if isinstance(node, ast.ImportFrom) else ""
                code = self.imported(name, f"{start}import {ast.unparse(alias)}")
                code._real = real
                setattr(module, name, code)

    def listed(self, opening: str, items: Iterable[Code], closing: str) -> Code:
        """The items with commas between them."""
        pieces: list[str | Code] = []
        for item in items:
            pieces += [", ", item]
        return Code(self, [opening, *pieces[1:], closing])

    def value(self, value: Any) -> Any:
        """The expression for an argument of a call."""
        if isinstance(value, Code):
            return value
        if isinstance(value, list):
            return self.listed("[", map(self.value, value), "]")
        if isinstance(value, tuple):
            return self.listed("(", map(self.value, value), ",)" if len(value) == 1 else ")")
        if isinstance(value, dict):
            entries = [self.code(self.value(key), ": ", self.value(item)) for key, item in value.items()]
            return self.listed("{", entries, "}")
        if isinstance(value, pa.Table | pa.DataType):
            return self._arrow_table(value) if isinstance(value, pa.Table) else self._arrow_type(value)
        return Code(self, self._constant(value))

    def _constant(self, value: Any) -> list[str | Code]:
        if isinstance(value, str):
            return [self._text(value)]
        if isinstance(value, float) and not math.isfinite(value):
            return [f'float("{value}")']
        if isinstance(value, date):
            name = "datetime" if isinstance(value, datetime) else "date"
            kind = self.imported(name, f"from datetime import {name}")
            return [kind, f'.fromisoformat("{value.isoformat()}")']
        if isinstance(value, Decimal):
            return [self.imported("Decimal", "from decimal import Decimal"), f'("{value}")']
        if value is None or isinstance(value, int | float | bytes):
            return [repr(value)]
        raise NoScriptError(f"the adapter passes a `{type(value).__name__}`, which has no source form")

    def _text(self, text: str) -> str:
        if text in self.paths:
            return self.paths[text]
        if not any(path in text for path in self.paths):
            return quoted(text)
        template = text.replace("{", "{{").replace("}", "}}")
        for path, variable in self.paths.items():
            template = template.replace(path, f"{{{variable}}}")
        return f"f{quoted(template)}"

    def _arrow_table(self, table: pa.Table) -> Any:
        """An adapter makes a table only of a request's input or, where that has none, of no rows."""
        if "input_file" in self.paths.values():
            parquet = self.imported("pq", "import pyarrow.parquet as pq")
            return parquet.ParquetFile(self.code("input_file")).read()
        arrow = self.imported("pa", "import pyarrow as pa")
        return arrow.schema([(field.name, field.type) for field in table.schema]).empty_table()

    def _arrow_type(self, value: pa.DataType) -> Any:
        arrow = self.imported("pa", "import pyarrow as pa")
        if pa.types.is_struct(value):
            return arrow.struct([(field.name, field.type) for field in value])
        if pa.types.is_map(value):
            return arrow.map_(value.key_type, value.item_type)
        if pa.types.is_list(value):
            return arrow.list_(value.value_type)
        if pa.types.is_decimal(value):
            return arrow.decimal128(value.precision, value.scale)
        if pa.types.is_timestamp(value):
            return arrow.timestamp(value.unit, tz=value.tz)
        names = {"bool": "bool_", "float": "float32", "double": "float64", "date32[day]": "date32"}
        return getattr(arrow, names.get(str(value), str(value)))()

    def statements(self) -> list[str]:
        """The calls as lines. One that is used once goes where it is used, and one used more gets a name."""
        uses: Counter[int] = Counter()
        for call in self.calls:
            _count_uses(call, uses)
        lines = []
        names = {*TAKEN_NAMES, *keyword.kwlist}
        for call in self.calls:
            if uses[id(call)] > 1:
                call._variable = _new_name(call, names)
            if call._variable is not None:
                lines.append(f"{call._variable} = {self._source(call)}")
            elif uses[id(call)] == 0:
                lines.append(self._source(call))
        return lines

    def _source(self, code: Code) -> str:
        if code._import is not None:
            self.imports.add(code._import)
        text = ""
        for piece in code._pieces:
            text += piece if isinstance(piece, str) else piece._variable or self._source(piece)
        return text


def _count_uses(code: Code, uses: Counter[int]) -> None:
    for piece in code._pieces:
        if isinstance(piece, str):
            continue
        if piece._is_call:
            uses[id(piece)] += 1
        else:
            _count_uses(piece, uses)


def _new_name(call: Code, names: set[str]) -> str:
    """A variable's name after the function that was called, such as `delta_table` for `DeltaTable`."""
    function = call._pieces[0]
    called = function._pieces[-1] if isinstance(function, Code) else function
    stem = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", str(called)).lower()
    name, number = stem, 1
    while name in names:
        number += 1
        name = f"{stem}_{number}"
    names.add(name)
    return name
