"""What a pandas frame means as rows. dat never imports pandas, and imports pyarrow only for such a frame."""

from datetime import date, datetime
from decimal import Decimal
from typing import Any, NamedTuple

from delta_dat._diagnostics import DatError

__tracebackhide__ = True

# In a column of Python objects that are all of one of these types, Arrow has no room to guess.
_PLAIN_TYPES = {bool, bytes, date, Decimal, float, int, str}


class Hint(NamedTuple):
    """A habit of pandas that may be the cause of an error whose message has one of the cues."""

    cues: tuple[str, ...]
    text: str


def with_index_as_columns(frame: Any) -> Any:
    """The frame with the named levels of its index as its first columns, and without its row numbers."""
    if frame.columns.nlevels > 1:
        raise DatError("the frame's columns have several levels of names; give each column one name")
    if not frame.columns.is_unique:
        raise DatError(f"the frame has two columns named `{frame.columns[frame.columns.duplicated()][0]}`")
    flat = frame.reset_index(drop=True)
    for level in reversed(range(frame.index.nlevels)):
        values = frame.index.get_level_values(level)
        if values.name is None:
            _check_is_row_numbers(values)
        elif values.name not in flat.columns:
            flat.insert(0, values.name, values)
        elif not flat[values.name].equals(values.to_series().reset_index(drop=True)):
            raise DatError(
                f"the frame's index and one of its columns are both named `{values.name}`, and differ; "
                "rename one, or leave the index out with `reset_index(drop=True)`"
            )
    return flat.rename(columns=str)


def _check_is_row_numbers(unnamed: Any) -> None:
    if unnamed.dtype.kind not in "iu" and len(unnamed) > 0:
        raise DatError(
            f"the frame's index has no name, but holds {unnamed.dtype} values and not row numbers; make it "
            "a column with `rename_axis(NAME)`, or leave it out with `reset_index(drop=True)`"
        )


def _types_in(column: Any) -> set[type]:
    """The types of the values that are not missing, if the column holds Python objects."""
    return set(map(type, column.dropna())) if column.dtype == object else set()


def needs_types(frame: Any) -> bool:
    """Whether a column holds objects, such as dicts, whose meaning depends on the type that they go into."""
    for _, column in with_index_as_columns(frame).items():  # noqa: PERF102 (a frame's `values` are its rows)
        types = _types_in(column)
        if len(types) > 1 or not types <= _PLAIN_TYPES:
            return True
    return False


def to_dicts(frame: Any) -> list[dict[str, object]]:
    """The frame's rows, with each value as pandas has it."""
    flat = with_index_as_columns(frame)
    return [dict(zip(flat.columns, row, strict=True)) for row in flat.itertuples(index=False, name=None)]


def to_arrow(frame: Any) -> Any:
    """The frame as a pyarrow table, in which each of pandas' missing values is null."""
    import pyarrow as pa  # noqa: PLC0415 (only users of pandas need it)

    columns = {}
    for name, column in with_index_as_columns(frame).items():
        _check_has_one_meaning(name, column)
        try:
            columns[name] = pa.array(column, from_pandas=True)
        except (pa.ArrowException, OverflowError, TypeError) as cause:
            raise DatError(
                f"the frame's column `{name}` has no one type: {cause}; give it one with `astype`"
            ) from None
    if not columns and len(frame) > 0:
        raise DatError("the frame has rows, but no columns")
    return pa.table(columns)


def _check_has_one_meaning(name: str, column: Any) -> None:
    """Refuse the columns whose values pyarrow would change without a word."""
    if str(column.dtype).startswith("period"):
        raise DatError(
            f"the frame's column `{name}` holds periods, which Delta lacks; "
            "convert them with `dt.to_timestamp()` or `astype(str)`"
        )
    types = _types_in(column)
    if date in types and any(issubclass(kind, datetime) for kind in types):
        raise DatError(f"the frame's column `{name}` has both dates and times; convert it with `to_datetime`")


def _float_columns(table: Any) -> dict[str, Any]:
    import pyarrow as pa  # noqa: PLC0415 (only users of pandas need it)

    floats = [field.name for field in table.schema if pa.types.is_floating(field.type)]
    return {name: table[name].cast(pa.float64()) for name in floats}


def keeps_nan(table: Any) -> bool:
    """Whether the frame of this table has a NaN that is not null, as a column of an Arrow type may."""
    return any(True in column.is_nan().unique().to_pylist() for column in _float_columns(table).values())


def hints(table: Any) -> list[Hint]:
    """What may surprise in the frame of this table."""
    import pyarrow.compute as pc  # noqa: PLC0415 (only users of pandas need it)

    with_nulls = {name: column for name, column in _float_columns(table).items() if column.null_count > 0}
    whole = [name for name, column in with_nulls.items() if column.equals(pc.floor(column))]
    found = []
    if with_nulls:
        text = (
            f"In a pandas frame NaN stands for null, as in {_listed(list(with_nulls))}. "
            "For a NaN that is a value, give lists, or a frame of Polars or pyarrow."
        )
        found.append(Hint(("NaN",), text))
    if whole:
        text = (
            f"pandas turns integers into floats when one is missing, as it may have in {_listed(whole)}. "
            'Turn them back with `astype("Int64")`, or use `rows`, which goes by the types of the table.'
        )
        found.append(Hint(("double", "Float64"), text))
    return found


def _listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
