"""Dataframes and other Arrow rows, as the native module takes them."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from delta_dat import _native, _pandas
from delta_dat._diagnostics import DatError

__tracebackhide__ = True


@runtime_checkable
class ArrowStream(Protocol):
    """Rows by the Arrow PyCapsule interface, as pyarrow, pandas, Polars and DuckDB give them."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


class ArrowSchema(Protocol):
    """A schema of pyarrow or Polars."""

    def __arrow_c_schema__(self) -> Any: ...


@dataclass(frozen=True)
class Frame:
    """Rows that have been read into memory."""

    subject: _native.Subject
    hints: Sequence[_pandas.Hint] = ()
    nan_is_null: bool = False
    """Whether the rows come from a frame that has NaN in the place of null."""


def is_instance(value: object, module: str, *classes: str) -> bool:
    """Whether the value is of one of a library's classes. It is not if nobody imported the library."""
    library = sys.modules.get(module)
    return library is not None and any(isinstance(value, getattr(library, name)) for name in classes)


def read_frame(rows: Any) -> Frame:
    """Read a dataframe, or anything else that is an Arrow stream."""
    if is_instance(rows, "pandas", "Series") or is_instance(rows, "polars", "Series"):
        rows = rows.to_frame()
    if is_instance(rows, "polars", "LazyFrame"):
        rows = rows.collect()
    if is_instance(rows, "pandas", "DataFrame"):
        table = _pandas.to_arrow(rows)
        subject = _native.Subject.of_stream(table.__arrow_c_stream__())
        return Frame(subject, _pandas.hints(table), nan_is_null=not _pandas.keeps_nan(table))
    return Frame(_native.Subject.of_stream(rows.__arrow_c_stream__()))


def is_frame(value: object) -> bool:
    """Whether `read_frame` takes the value."""
    return isinstance(value, ArrowStream) or is_instance(value, "polars", "LazyFrame")


def columns_of(schema: Any) -> dict[str, str]:
    """A schema of pyarrow or Polars, as a spec writes one."""
    empty = schema.empty_table() if is_instance(schema, "pyarrow", "Schema") else schema.to_frame()
    return dict(read_frame(empty).subject.columns())


@contextmanager
def explained(*frames: Frame) -> Iterator[None]:
    """Add to an error those of the frames' hints that bear on it."""
    try:
        yield
    except DatError as error:
        for frame in frames:
            for hint in frame.hints:
                if any(cue in str(error) for cue in hint.cues):
                    error.add_note(hint.text)
        raise
