"""A Delta engine as the suite sees it: the requests that it gets, and how its answers cross."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from delta_dat._contract import (
    READER_OPS,
    ROW_OPS,
    WRITER_OPS,
    EngineContract,
    failure_of,
    greeting_of,
    is_panic,
    tells_of_breakdown,
    tells_of_mistake,
)
from delta_dat._frames import ArrowStream


@dataclass(frozen=True, kw_only=True)
class _AnyRequest:
    op: str
    table: Path | str
    """The table's folder, or in a live check its `s3://` URL."""
    storage: Mapping[str, str] | None = None
    """For a URL: its `endpoint`, `region`, `accessKeyId` and `secretAccessKey`."""
    catalog: Mapping[str, Any] | None = None
    """For a catalog-managed table: `maxVersion` and `logTail`, or Unity's `url`, `token` and `name`."""
    opened: Any = None
    """What `open_handle` returned, if the request goes through a handle."""


@dataclass(frozen=True, kw_only=True)
class WriteRequest(_AnyRequest):
    """One write of a live check."""

    fields: Mapping[str, Any]
    """The operation's fields as the adapter protocol spells them, such as `input` or `predicate`."""


@dataclass(frozen=True, kw_only=True)
class Request(_AnyRequest):
    """One question about a table. No version and no time means the latest; times are in UTC."""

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
    def from_native(cls, table: Path | str, fields: Mapping[str, Any]) -> Self:
        """The request that has these fields of the adapter protocol."""
        named: dict[str, Any] = {}
        for key, value in fields.items():
            name = _snake_case(key)
            if name.endswith("timestamp"):
                named[name] = datetime.fromisoformat(value).replace(tzinfo=UTC)
            else:
                named[name] = value
        return cls(table=table, **named)


def _snake_case(name: str) -> str:
    return re.sub("([A-Z])", r"_\1", name).lower()


class Engine(EngineContract):
    """A reader under test. Give a subclass a method, which takes a `Request`, for each operation it has.

    `read`, `cdf` and `row_tracking` return Arrow rows; `count` a number; `txn` a version or `None`; `domains`
    a dict; and `snapshot` a dict with any of `version`, `protocol` and `metadata`, as the log spells them.
    `NotImplementedError` says that the engine cannot be asked this. Any other exception is a refusal or a
    crash, as `refusals` and `is_refusal` decide.

    Live checks need `stores = ["s3"]`. Such an engine may also have a method for each write, which takes a
    `WriteRequest`, and `open_handle(request)`, which returns the object to keep open.

    Catalog-managed tables need `catalogs`, which lists any of `static` and `unity`.
    """

    name: str = ""
    """Known failures are listed under it. The default is the name of the class."""

    def close_handle(self, request: Request) -> None:
        """Let go of `request.opened`, if it takes more than forgetting it."""


def name_of(engine: Engine) -> str:
    """The name under which the engine's results and known failures go."""
    return engine.name or type(engine).__name__


def greeting(engine: Engine) -> str:
    """What the engine says of itself, as JSON."""
    expected = f"expected an instance of `Engine` with one of {', '.join(READER_OPS)}, not {engine!r}"
    if not isinstance(engine, Engine):
        raise TypeError(expected)
    # Only live checks ask for writes. So a plain reader is free to have a helper named `update`.
    is_live = engine.stores or "unity" in engine.catalogs
    declared = greeting_of(engine, (*READER_OPS, *WRITER_OPS) if is_live else READER_OPS)
    if not declared["ops"]:
        raise TypeError(expected)
    return json.dumps({"name": name_of(engine), "version": "", **declared})


class Conversation:
    """The requests of one check to an engine, with the handles that are open meanwhile."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._opened: dict[str, object] = {}

    def ask(self, table: Path | str, text: str) -> tuple[str, object]:
        """Put one request, whose fields are this JSON, to the engine.

        Returns a status of the adapter protocol. With `ok` comes a capsule of rows or else the answer as
        JSON, and with any other status a message.
        """
        fields = json.loads(text)
        handle = fields.pop("handle", None)
        request = _request_of(table, fields | {"opened": self._opened.get(handle)})
        try:
            answer = self._perform(request, handle)
            if request.op in ROW_OPS and isinstance(answer, ArrowStream):
                return "ok", answer.__arrow_c_stream__()
        except NotImplementedError as error:
            return "unsupported", str(error) or "the engine cannot be asked this"
        except BaseException as error:
            # Ctrl-C and pytest's own outcomes go on up. Like them, a panic is not an `Exception`.
            if not isinstance(error, Exception) and not is_panic(error):
                raise
            return failure_of(self._engine, error)
        if request.op in ROW_OPS:
            raise TypeError(
                f"`{request.op}` must return rows with `__arrow_c_stream__`, not {type(answer).__name__}"
            )
        return "ok", json.dumps(answer if request.op in READER_OPS else None)

    def _perform(self, request: Request | WriteRequest, handle: str) -> object:
        method = f"{request.op}_handle" if request.op in ("open", "close") else request.op
        answer = getattr(self._engine, method)(request)
        if request.op == "open":
            self._opened[handle] = answer
        return answer


def _request_of(table: Path | str, fields: dict[str, Any]) -> Request | WriteRequest:
    if fields["op"] not in WRITER_OPS:
        return Request.from_native(table, fields)
    shared = {name: fields.pop(name, None) for name in ("op", "storage", "catalog", "opened")}
    return WriteRequest(table=table, fields=fields, **shared)


def is_refusal_in_stream(message: str) -> bool:
    """Whether an error that came while rows were being read is a refusal. Arrow passes on only its text."""
    return not tells_of_breakdown(message) and not tells_of_mistake(message)
