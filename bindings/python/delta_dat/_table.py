"""A spec's table in a temporary folder, whole or one commit at a time."""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from os import PathLike
from typing import Any, Self

from delta_dat import _native
from delta_dat._diagnostics import DatError
from delta_dat._frames import explained
from delta_dat._path import TablePath
from delta_dat._yaml import Document

__tracebackhide__ = True

Spec = str | PathLike[str] | Mapping[str, object]
"""YAML text, the path of a spec file, or the same keys in a dict, where rows may be a dataframe."""

# Tells a file's name from a spec's text, which has at least two keys and so a line break or a brace.
_FILE_NAME = re.compile(r"[^\n{]*\.(yaml|yml|json)", re.IGNORECASE)


class Table(TablePath):
    """A Delta table made from a spec. It goes wherever a path does, and `close` removes it.

    With `stepwise`, the folder starts empty, and `step`, `steps` or `advance_to` apply the commits.
    """

    _table: _native.Table | None
    last_version: int
    """The last version that the spec describes."""

    def __new__(cls, spec: Spec, *, stepwise: bool = False) -> Self:
        native = _prepare(spec)
        table = super().__new__(cls, native.path())
        table._table = native
        table.last_version = native.last_version()
        if not stepwise:
            table.advance_to(table.last_version)
        return table

    @property
    def version(self) -> int:
        """The last version applied, or -1 before the first."""
        version = self._open().version()
        return -1 if version is None else version

    @property
    def time(self) -> datetime:
        """The stated time of the last version applied, in UTC: the clock to give a job that runs now."""
        time = self._open().time()
        if time is None:
            raise DatError("no commit has been applied yet")
        return time

    def step(self) -> int:
        """Apply the next commit and its upkeep, and return its version."""
        self.advance_to(self.version + 1)
        return self.version

    def steps(self) -> Iterator[int]:
        """Apply the remaining commits, pausing after each with its version."""
        if self.version == self.last_version:
            raise DatError("every commit has been applied; make the table with stepwise=True")
        while self.version < self.last_version:
            yield self.step()

    def advance_to(self, version: int) -> None:
        """Apply the commits up to and including a version."""
        self._open().advance_to(version)
        self.catalog = json.loads(self._open().catalog())

    def close(self) -> None:
        """Remove the table."""
        self._table = None

    def _open(self) -> _native.Table:
        if self._table is None:
            raise DatError("the table has been closed")
        return self._table

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _prepare(spec: Spec) -> _native.Table:
    if isinstance(spec, PathLike) or (isinstance(spec, str) and _FILE_NAME.fullmatch(spec)):
        return _native.Table.from_file(spec)
    if not isinstance(spec, str | Mapping):
        raise TypeError(
            f"a spec is YAML text, a file or a dict with `schema` and `commits`, not {type(spec).__name__}"
        )
    document = Document(spec)
    with explained(*document.frames.values()):
        return _native.Table.from_yaml(document.text, document.subjects())


def catalog_json(table: object, catalog: Mapping[str, Any] | None) -> str | None:
    """The answer with which a table is read, as JSON: the one that is given, or else a `Table`'s own."""
    if catalog is None and isinstance(table, TablePath):
        catalog = table.catalog
    return None if catalog is None else json.dumps(dict(catalog))
