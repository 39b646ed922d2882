"""A Delta reader as the suite sees it: the requests that it gets, and how its answers cross."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from delta_dat._expect import ArrowStream

_ROW_OPS = ("read", "cdf", "row_tracking")
_OPS = (*_ROW_OPS, "count", "snapshot", "txn", "domains")


@dataclass(frozen=True, kw_only=True)
class Request:
    """One question about a table. No version and no time means the latest; times are in UTC."""

    op: str
    table: Path
    version: int | None = None
    timestamp: datetime | None = None
    start_version: int | None = None
    end_version: int | None = None
    start_timestamp: datetime | None = None
    end_timestamp: datetime | None = None
    predicate: str | None = None
    """A filter in Spark SQL. It applies before `columns`."""
    filter: Mapping[str, Any] | None = None
    """The same filter as a typed tree."""
    columns: list[str] | None = None
    app_id: str | None = None
    domains: list[str] | None = None

    @classmethod
    def from_native(cls, table: Path, fields: Mapping[str, Any]) -> Self:
        named = {"".join(f"_{c.lower()}" if c.isupper() else c for c in key): fields[key] for key in fields}
        for name in named.keys() & {"timestamp", "start_timestamp", "end_timestamp"}:
            named[name] = datetime.fromisoformat(named[name]).replace(tzinfo=UTC)
        return cls(table=table, **named)


class Engine:
    """A reader under test. Give a subclass a method, which takes a `Request`, for each operation it has.

    `read`, `cdf` and `row_tracking` return Arrow rows; `count` a number; `txn` a version or `None`; `domains`
    a dict; and `snapshot` a dict with any of `version`, `protocol` and `metadata`, as the log spells them.
    `NotImplementedError` says that the engine cannot be asked this. Any other exception is its refusal.
    """

    name: str = ""
    """Known failures are listed under it. The default is the name of the class."""
    features: Sequence[str] = ()
    """The reader features that it claims. Refusing a table that needs others is no failure."""
    representation: Sequence[str] = ()
    """Differences of representation to overlook, such as `binary_as_string`."""


def greeting(engine: Engine) -> str:
    ops = [op for op in _OPS if hasattr(engine, op)]
    if not isinstance(engine, Engine) or not ops:
        raise TypeError(f"expected an instance of `Engine` with one of {', '.join(_OPS)}, not {engine!r}")
    return json.dumps(
        {
            "name": engine.name or type(engine).__name__,
            "version": "",
            "ops": ops,
            "features": engine.features,
            "representation": engine.representation,
        }
    )


def ask(engine: Engine, table: Path, fields: str) -> tuple[str, object]:
    request = Request.from_native(table, json.loads(fields))
    try:
        answer = getattr(engine, request.op)(request)
        if request.op in _ROW_OPS and isinstance(answer, ArrowStream):
            return "ok", answer.__arrow_c_stream__()
    except NotImplementedError as error:
        return "unsupported", str(error) or "the engine cannot be asked this"
    except Exception as error:
        return "error", f"{type(error).__name__}: {error}"
    except BaseException as error:
        # Each library made with PyO3 has its own class of this name.
        if type(error).__name__ != "PanicException":
            raise
        return "crash", f"panicked: {error}"
    if request.op in _ROW_OPS:
        raise TypeError(
            f"`{request.op}` must return rows with `__arrow_c_stream__`, not {type(answer).__name__}"
        )
    return "ok", json.dumps(answer)
