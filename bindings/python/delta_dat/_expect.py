"""Assertions on any Delta table or Arrow rows, with the matchers of a spec's `expect`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Self, TypedDict, Unpack

from delta_dat import _native
from delta_dat._diagnostics import DatError, MismatchError
from delta_dat._frames import ArrowSchema, ArrowStream, Frame, explained, is_frame, read_frame
from delta_dat._table import catalog_json
from delta_dat._yaml import Document

# pytest then shows a failure at the line of the test, and leaves out the frames of this module.
__tracebackhide__ = True

Rows = Collection[object] | ArrowStream | str
"""Lists, dicts or, for one column, bare values; the same in YAML; or a dataframe or a numpy array."""


class Comparison(TypedDict, total=False):
    """How rows are compared. By default every column is, exactly."""

    columns: Iterable[str]
    """The only columns to compare. A row that is a list has them in this order."""
    tolerance: float
    """How far a float or a double, at any depth, may be off."""
    relative_tolerance: float
    """The same, as a share of the expected value. With both, the larger tolerance counts."""


def _names(columns: Iterable[str]) -> list[str]:
    return [columns] if isinstance(columns, str) else list(columns)


def _keys_of(comparison: Comparison) -> dict[str, Any]:
    """The keys of an `expect` that say the same."""
    for key in comparison.keys() - Comparison.__annotations__.keys():
        raise TypeError(f"unknown argument `{key}`; the options are {', '.join(Comparison.__annotations__)}")
    keys: dict[str, Any] = {key: value for key, value in comparison.items() if value is not None}
    if "columns" in keys:
        keys["columns"] = _names(keys["columns"])
    return keys


def _read(
    source: ArrowStream | str | PathLike[str], version: int | None, catalog: Mapping[str, Any] | None = None
) -> Frame:
    if isinstance(source, str | PathLike):
        return Frame(_native.Subject.of_table(source, version, catalog_json(source, catalog)))
    if not is_frame(source):
        raise TypeError(
            f"expected a table's path, or rows with `__arrow_c_stream__`, not {type(source).__name__}"
        )
    if catalog is not None:
        raise TypeError("only a table has a catalog, and these are rows")
    if version is not None:
        raise TypeError("only a table has versions, and these are rows")
    return read_frame(source)


def expect(
    source: ArrowStream | str | PathLike[str],
    *,
    version: int | None = None,
    catalog: Mapping[str, Any] | None = None,
) -> "Expectation":
    """Read rows, or the table at a path, now. Each method of the result asserts something of them.

    `catalog` is the answer of a catalog-managed table's catalog, which a `Table` brings by itself.
    """
    return Expectation(_read(source, version, catalog))


class Expectation:
    """Each method raises `MismatchError` unless it holds, and returns this object, so calls chain.

    It is itself an Arrow stream: `pyarrow.table(expectation)` gives the rows.
    """

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._subject = frame.subject

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        return self._subject.stream()

    def matches(self, matchers: Mapping[str, object] | str) -> Self:
        """A whole `expect` of a spec, as YAML or a dict. Every matcher that fails is reported."""
        document = Document(matchers, nan_is_null=self._frame.nan_is_null)
        with explained(self._frame, *document.frames.values()):
            self._subject.check(document.text, document.subjects())
        return self

    def _has_rows(self, key: str, rows: Rows, comparison: Comparison) -> Self:
        keys = _keys_of(comparison)
        if not isinstance(rows, str):
            return self.matches({key: rows, **keys})
        indented = rows.replace("\n", "\n  ")
        beside = Document(keys).text if keys else ""
        return self.matches(f"{key}:\n  {indented}\n{beside}")

    def rows(self, rows: Rows, **comparison: Unpack[Comparison]) -> Self:
        """Exactly these rows, in any order, duplicates counted."""
        return self._has_rows("rows", rows, comparison)

    def contains(self, rows: Rows, **comparison: Unpack[Comparison]) -> Self:
        """All of these rows are there. A dict or a dataframe may have only some columns."""
        return self._has_rows("contains", rows, comparison)

    def excludes(self, rows: Rows, **comparison: Unpack[Comparison]) -> Self:
        """None of these rows is there. A dict or a dataframe may have only some columns."""
        return self._has_rows("excludes", rows, comparison)

    def unique(self, *columns: str | Iterable[str]) -> Self:
        """No two rows have the same values in all of these columns. Two nulls count as the same value."""
        if len(columns) == 1:
            return self.matches({"unique": _names(columns[0])})
        if not all(isinstance(name, str) for name in columns):
            raise TypeError("`unique` takes the columns of one key; call it again for another")
        return self.matches({"unique": columns})

    def schema(self, columns: Mapping[str, object] | str | ArrowSchema) -> Self:
        """Just these columns, in order: text or a dict as in a spec, or a schema of pyarrow or Polars."""
        return self.matches({"schema": columns})

    def changes(self, start: int = 0, end: int | None = None) -> "Expectation":
        """Read the table's change feed from one version to another, both included, to assert on its rows.

        Each ends with `_change_type`, `_commit_version` and `_commit_timestamp`.
        """
        if start < 0 or (end is not None and end < 0):
            raise DatError("a version is 0 or more")
        return Expectation(Frame(self._subject.changes(start, end)))

    def count(self, count: int) -> Self:
        """There are that many rows."""
        return self.matches({"count": count})

    def all(self, condition: str) -> Self:
        """The SQL condition is true of every row."""
        return self.matches({"all": condition})

    def any(self, condition: str) -> Self:
        """The SQL condition is true of at least one row."""
        return self.matches({"any": condition})

    def none(self, condition: str) -> Self:
        """The SQL condition is true of no row."""
        return self.matches({"none": condition})

    def exactly(self, count: int, where: str) -> Self:
        """The SQL condition is true of exactly that many rows."""
        return self.matches({"exactly": {"count": count, "where": where}})

    def at_least(self, count: int, where: str = "true") -> Self:
        """The SQL condition is true of that many rows or more."""
        return self.matches({"at_least": {"count": count, "where": where}})

    def at_most(self, count: int, where: str = "true") -> Self:
        """The SQL condition is true of that many rows or fewer."""
        return self.matches({"at_most": {"count": count, "where": where}})

    def files(self, count: int) -> Self:
        """The table has that many live data files."""
        return self.matches({"files": count})

    def protocol(self, **given: int | Sequence[str]) -> Self:
        """The table has this `reader` version, `writer` version and `features`. Any may be left out."""
        return self.matches({"protocol": given})

    def log(self, action: str, **given: object) -> Self:
        """The version's commit has actions of this kind, as many as `count`, that fit `has` and `lacks`."""
        return self.matches({"log": {"action": action, **given}})

    def same_rows_as(
        self, other: ArrowStream | str | PathLike[str], **comparison: Unpack[Comparison]
    ) -> Self:
        """The same columns, types and rows as other rows or another table, in any order of rows."""
        keys = _keys_of(comparison)
        expected = _read(other, None)
        with explained(self._frame, expected):
            self._subject.check_same_rows(
                expected.subject, keys.get("columns"), keys.get("tolerance"), keys.get("relative_tolerance")
            )
        return self

    def valid(self) -> Self:
        """`dat validate` finds no error and no warning in the table."""
        self._subject.check_valid()
        return self

    def satisfies(self, what: str, test: Callable[[Self], object]) -> Self:
        """A test of your own, which returns whether it holds. `what` completes "expected ..."."""
        if not test(self):
            raise MismatchError(f"expected {what}")
        return self
