"""The path of a table, in the one form that every library takes."""

from pathlib import Path
from typing import Any, Self


class TablePath(str):
    """The folder of a table. It is a `str`, since Spark, Daft and DuckDB take nothing else.

    It is a path-like object too, with `/` and those of the methods of `Path` that a `str` lacks.
    """

    catalog: dict[str, Any] | None = None
    """For a catalog-managed table, what its catalog says now: `maxVersion` and `logTail`."""

    @property
    def path(self) -> Path:
        """The folder that holds `_delta_log`."""
        return Path(str(self))

    def __fspath__(self) -> str:
        return str(self)

    def __truediv__(self, name: str | Path) -> Path:
        return self.path / name

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(Path, name):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self.path, name)

    # As with any `str`, a copy is the thing itself.
    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        """Another process gets only the path, and cannot step or remove the table."""
        return TablePath, (str(self),), {"catalog": self.catalog}
