"""What the ready adapters share: the request loop, and expression trees as SQL or dataframe calls.

Import it before the engine. It takes standard input and output for the protocol, and sets the
environment variables that engines read as they load. It needs `dat_contract.py` beside it.
"""

import json
import operator
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import reduce
from typing import Any, ClassVar, Self
from urllib.parse import urlsplit

from dat_contract import READER_OPS, ROW_OPS, WRITER_OPS, EngineContract, failure_of, greeting_of

# Native code and child processes print straight to descriptor 1, so the protocol moves to copies.
_REQUESTS = os.fdopen(os.dup(0), encoding="utf-8")
_REPLIES = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)

os.environ.update(DO_NOT_TRACK="1", AWS_EC2_METADATA_DISABLED="true", RUST_BACKTRACE="0")
# Tables are tiny and adapters run side by side, so a thread a core would only cost time.
THREADS = 2
for _pool in ("OMP_NUM_THREADS", "POLARS_MAX_THREADS", "RAYON_NUM_THREADS", "TOKIO_WORKER_THREADS"):
    os.environ.setdefault(_pool, str(THREADS))

import pyarrow as pa  # noqa: E402

Json = dict[str, Any]

PROTOCOL_VERSION = 1
OPS = (*READER_OPS, *WRITER_OPS)

# Live tests fail some requests for ever. So an engine retries this often, at most this far apart.
RETRIES = 3
BACKOFF_MS = 5


class UnsupportedError(Exception):
    """The adapter has no way to ask this of its engine."""


class Adapter(EngineContract):
    """An engine. Each operation that it serves is a method of that name, which takes the request.

    Those in `ROW_OPS` return a `pyarrow.Table`; the others return the reply's fields, or nothing.
    An exception is a refusal or a crash, as `refusals` and `is_refusal` decide.

    An engine with handles has `open_handle(request)`, which returns the object to keep. Each later request on
    that handle has the object as `request["opened"]`, up to the one that `close_handle` is given.
    """

    name: str
    version: str

    def serve(self) -> None:
        """Greet, then answer requests until standard input closes."""
        greeting = greeting_of(self, OPS)
        self._served_ops = greeting["ops"]
        self._opened: dict[str, Any] = {}
        _send({"protocolVersion": PROTOCOL_VERSION, "name": self.name, "version": self.version, **greeting})
        for line in _REQUESTS:
            _send(self._reply(json.loads(line)))

    def is_outage(self, error: BaseException) -> bool:
        """Whether the engine's server is gone or going. That is a crash, whatever the type of the error."""
        return False

    def explained(self, error: BaseException) -> BaseException:
        """The exception to judge and report, for an engine whose own hides its cause."""
        return error

    def note_failure(self) -> None:
        """Called after each request that has failed, for an engine that would remember it."""

    def recovers_from(self, error: BaseException) -> bool:
        """Whether the engine is sound after this crash. If not, dat starts the adapter again."""
        return False

    def close_handle(self, request: Json) -> None:
        """Let go of `request["opened"]`, if it takes more than forgetting it."""

    def _perform(self, request: Json) -> Any:
        op = request["op"]
        if op == "open":
            self._opened[request["handle"]] = self.open_handle(request)  # type: ignore[attr-defined]
            return None
        if op == "close":
            return self.close_handle(request | {"opened": self._opened.pop(request["handle"])})
        if "handle" in request:
            request = request | {"opened": self._opened[request["handle"]]}
        return getattr(self, op)(request)

    def _reply(self, request: Json) -> Json:
        op = request["op"]
        if op not in self._served_ops:
            return {"status": "unsupported", "message": f"{self.name} has no `{op}`"}
        catalog = UnityCatalog.of(request)
        try:
            with nullcontext() if catalog is None else catalog.without_user_settings():
                result = self._perform(request)
        except UnsupportedError as error:
            return {"status": "unsupported", "message": f"no way to ask {self.name} for {error}"}
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # A panic in a Rust engine is not an `Exception`.
            return self._failure(error)
        if op not in ROW_OPS:
            return {"status": "ok", **(result or {})}
        # An error from here on ends the adapter, so a full disk cannot pass for the engine's refusal.
        with pa.OSFile(request["output"], "wb") as file, pa.ipc.new_stream(file, result.schema) as stream:
            stream.write_table(result)
        return {"status": "ok"}

    def _failure(self, error: BaseException) -> Json:
        self.note_failure()
        if self.is_outage(error):
            return {"status": "crash", "message": f"the server is lost: {type(error).__name__}: {error}"}
        error = self.explained(error)
        status, message = failure_of(self, error)
        if status == "crash":
            return {"status": status, "message": message, "recovered": self.recovers_from(error)}
        return {"status": status, "message": message}


def _send(message: Json) -> None:
    print(json.dumps(message), file=_REPLIES, flush=True)


@dataclass(frozen=True)
class Storage:
    """How to reach the S3 endpoint that holds a request's table. Buckets are addressed by path."""

    endpoint: str
    region: str
    access_key_id: str
    secret_access_key: str

    @classmethod
    def of(cls, request: Json) -> Self | None:
        """The request's `storage`, or `None` for a table in a local folder."""
        if "storage" not in request:
            return None
        given = request["storage"]
        names = ("endpoint", "region", "accessKeyId", "secretAccessKey")
        # An engine would look for whatever is missing on other hosts.
        if not request["table"].startswith("s3://") or not all(name in given for name in names):
            raise UnsupportedError(f"a URL other than `s3://` with {', '.join(names)}")
        return cls(*(given[name] for name in names))

    @property
    def uses_tls(self) -> bool:
        """Whether the endpoint's scheme is `https`."""
        return self.endpoint.startswith("https://")

    def aws_settings(self) -> dict[str, str]:
        """The settings by their names in Rust's `object_store`, as options or as environment variables."""
        return {
            "AWS_ENDPOINT_URL": self.endpoint,
            "AWS_ALLOW_HTTP": str(not self.uses_tls).lower(),
            "AWS_REGION": self.region,
            "AWS_ACCESS_KEY_ID": self.access_key_id,
            "AWS_SECRET_ACCESS_KEY": self.secret_access_key,
        }


@dataclass(frozen=True)
class UnityCatalog:
    """The Unity Catalog that manages a request's table, and the table's full name in it."""

    url: str
    token: str
    name: str

    @classmethod
    def of(cls, request: Json) -> Self | None:
        """The request's `catalog`, or `None` unless that is of the kind `unity`."""
        given = request.get("catalog", {})
        return cls(given["url"], given["token"], given["name"]) if "url" in given else None

    @property
    def name_parts(self) -> list[str]:
        """The names of the catalog, the schema and the table."""
        return self.name.split(".")

    @contextmanager
    def without_user_settings(self) -> Iterator[None]:
        """Hide the variables that would send a client to another catalog, or to this one through a proxy."""
        changes: dict[str, str | None] = {}
        for name in os.environ:
            if name.upper().startswith(("DATABRICKS_", "UNITY_", "UC_")) or name.upper().endswith("_PROXY"):
                changes[name] = None
        # Without a variable for a proxy, some clients turn to the system's.
        changes["NO_PROXY"] = changes["no_proxy"] = urlsplit(self.url).hostname
        with environment(changes):
            yield


@contextmanager
def environment(changes: Mapping[str, str | None]) -> Iterator[None]:
    """Set these environment variables for a while. `None` removes one."""
    before = {name: os.environ.get(name) for name in changes}
    _set_variables(changes)
    try:
        yield
    finally:
        _set_variables(before)


def _set_variables(values: Mapping[str, str | None]) -> None:
    for name, value in values.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value


def cannot_ask(request: Json, *fields: str) -> None:
    """Answer `unsupported` if the request sets any of these fields."""
    for field in fields:
        if request.get(field) not in (None, [], {}):
            raise UnsupportedError(f"`{field}` in `{request['op']}`")


def offered(owner: Any, name: str) -> Any:
    """A method or constant of the engine's. A release that lacks it answers `unsupported`."""
    if not hasattr(owner, name):
        raise UnsupportedError(f"`{name}` in this release")
    return getattr(owner, name)


def release(version: str) -> tuple[int, ...]:
    """The first three numbers of a version, for what an engine's older releases lack without saying so."""
    return tuple(int(number) for number in re.findall(r"\d+", version)[:3])


def instant(text: str) -> datetime:
    """A request's time."""
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def version_or_time(request: Json) -> int | datetime | None:
    """Where a request travels to."""
    return instant(request["timestamp"]) if "timestamp" in request else request.get("version")


def input_rows(request: Json) -> pa.Table:
    """The rows that a writer is given."""
    import pyarrow.parquet as pq  # noqa: PLC0415 (readers start sooner without it)

    with pq.ParquetFile(request["input"]) as file:
        return file.read()


def input_columns(request: Json) -> list[str]:
    """The names of the columns that a writer is given."""
    import pyarrow.parquet as pq  # noqa: PLC0415

    return list(pq.read_schema(request["input"]).names)


def column_demands(kind: Json | str) -> set[str]:
    """What a schema asks for beyond names and plain types: metadata keys, `NOT NULL`, user-defined types."""
    if isinstance(kind, str):
        return set()
    demands = set()
    if kind["type"] == "struct":
        for field in kind["fields"]:
            demands |= set(field["metadata"]) | column_demands(field["type"])
            if not field["nullable"]:
                demands.add("NOT NULL")
    elif kind["type"] == "array":
        demands = column_demands(kind["elementType"])
        if not kind["containsNull"]:
            demands.add("NOT NULL")
    elif kind["type"] == "udt":
        demands.add("a user-defined type")
    else:
        demands = column_demands(kind["keyType"]) | column_demands(kind["valueType"])
        if not kind["valueContainsNull"]:
            demands.add("NOT NULL")
    return demands


def plain_columns(schema: Json, *allowed: str) -> None:
    """Answer `unsupported` if a schema makes any other of the `column_demands`."""
    if demands := column_demands(schema).difference(allowed):
        raise UnsupportedError(f"columns with {', '.join(sorted(demands))}")


def empty_rows(request: Json) -> pa.Table:
    """No rows, in the schema of a `create`: how a dataframe library makes a table through delta-rs."""
    cannot_ask(request, "clusterBy", "features")
    plain_columns(request["schema"])
    return pa.schema(arrow_type(request["schema"])).empty_table()


INTEGERS = ("byte", "short", "integer", "long")
FRACTIONS = ("float", "double", "decimal")
ARROW_TYPES = {
    "boolean": pa.bool_(),
    "byte": pa.int8(),
    "short": pa.int16(),
    "integer": pa.int32(),
    "long": pa.int64(),
    "float": pa.float32(),
    "double": pa.float64(),
    "string": pa.string(),
    "binary": pa.binary(),
    "date": pa.date32(),
    "timestamp": pa.timestamp("us", "UTC"),
    "timestamp_ntz": pa.timestamp("us"),
    "void": pa.null(),
}


def arrow_type(kind: Json | str) -> pa.DataType:
    """The Arrow type of a Delta type in the log's JSON form. Every part is nullable."""
    if isinstance(kind, dict):
        if kind["type"] == "array":
            return pa.list_(arrow_type(kind["elementType"]))
        if kind["type"] == "map":
            return pa.map_(arrow_type(kind["keyType"]), arrow_type(kind["valueType"]))
        if kind["type"] == "udt":
            raise UnsupportedError("a user-defined type")
        return pa.struct([(field["name"], arrow_type(field["type"])) for field in kind["fields"]])
    if kind.startswith("decimal("):
        precision, scale = kind.removeprefix("decimal(").removesuffix(")").split(",")
        return pa.decimal128(int(precision), int(scale))
    if kind not in ARROW_TYPES:
        raise UnsupportedError(f"the type {kind}")
    return ARROW_TYPES[kind]


def merge_clauses(request: Json) -> Iterator[tuple[str, Json]]:
    """The clauses of a `merge_into` in order, each after the SQL for the rows that it takes."""
    kinds = {
        "whenMatched": "MATCHED",
        "whenNotMatched": "NOT MATCHED",
        "whenNotMatchedBySource": "NOT MATCHED BY SOURCE",
    }
    for key, kind in kinds.items():
        for clause in request.get(key, []):
            yield kind, clause


def _form(forms: Mapping[str, Any], node: Json) -> Any:
    """How a dialect writes a node's operator or function.

    An entry `name/TYPE` is for a first argument of that type, and goes before the plain entry `name`.
    """
    name = node.get("name") or node["op"]
    kind = node["args"][0]["type"].partition("<")[0] if node["args"] else ""
    form = forms.get(f"{name}/{kind}", forms.get(name))
    if form is None:
        raise UnsupportedError(f"`{name}`")
    return form


class Sql:
    """Standard SQL. A dialect overrides what it spells differently."""

    quote = '"'
    # Drops a fraction before a cast to an integer, in a dialect whose casts would round it.
    truncate = "{}"
    types: ClassVar[dict[str, str]] = {
        "boolean": "BOOLEAN",
        "byte": "TINYINT",
        "short": "SMALLINT",
        "integer": "INTEGER",
        "long": "BIGINT",
        "float": "REAL",
        "double": "DOUBLE",
        "string": "VARCHAR",
        "binary": "VARBINARY",
        "date": "DATE",
        "timestamp": "TIMESTAMP(6) WITH TIME ZONE",
        "timestamp_ntz": "TIMESTAMP(6)",
    }
    # `{0}` is the first argument, `{all}` all of them and `{rest}` all but the first.
    forms: ClassVar[dict[str, str]] = {
        **{op: f"{{0}} {op} {{1}}" for op in ("=", "<>", "<", "<=", ">", ">=", "+", "-", "*", "/", "%")},
        **{name: f"{name}({{all}})" for name in ("abs", "coalesce", "nullif")},
        **{name: f"{name}({{all}})" for name in ("lower", "upper", "floor", "ceil")},
        **{name: f"extract({name} FROM {{0}})" for name in ("year", "month", "day", "hour", "minute")},
        "not": "NOT {0}",
        "negate": "- {0}",
        "<=>": "{0} IS NOT DISTINCT FROM {1}",
        "is_null": "{0} IS NULL",
        "is_not_null": "{0} IS NOT NULL",
        "in": "{0} IN ({rest})",
        "like": "{0} LIKE {1} ESCAPE '\\'",
        "div": "CAST({0} AS BIGINT) / {1}",
        "isnan": "coalesce(isnan({0}), false)",
        "startswith": "starts_with({all})",
        "endswith": "ends_with({all})",
        "contains": "strpos({all}) > 0",
        "substring": "substring({all})",
        "replace": "replace({all})",
        "array": "ARRAY[{all}]",
        "length/string": "length({0})",
        "subscript": "{0}[{1} + 1]",
        "element_at": "{0}[{1}]",
        "size": "cardinality({0})",
        "array_contains": "array_contains({all})",
        **{name: f"{name}({{all}})" for name in ("trim", "ltrim", "rtrim")},
    }
    # The operators that take any number of operands, each with the text that goes between them.
    chains: ClassVar[dict[str, str]] = {"and": " AND ", "or": " OR ", "concat": " || "}

    def name(self, name: str) -> str:
        """A quoted name."""
        return self.quote + name.replace(self.quote, self.quote * 2) + self.quote

    def names(self, names: Iterable[str]) -> str:
        """Quoted names, with commas between them."""
        return ", ".join(map(self.name, names))

    def path(self, path: Sequence[str]) -> str:
        """A column, or a field within it."""
        return ".".join(map(self.name, path))

    def string(self, text: str) -> str:
        """A string constant."""
        return "'" + text.replace("'", "''") + "'"

    def binary(self, digits: str) -> str:
        """A binary constant, from its hex digits."""
        return f"X'{digits}'"

    def type(self, kind: Json | str) -> str:
        """The dialect's name for a Delta type in the log's JSON form."""
        if isinstance(kind, dict):
            return self.nested_type(kind)
        if kind.startswith("decimal("):
            return kind.upper()
        if kind not in self.types:
            raise UnsupportedError(f"the type {kind}")
        return self.types[kind]

    def nested_type(self, kind: Json) -> str:
        """The dialect's name for an array, map or struct type."""
        raise UnsupportedError(f"the type {kind['type']}")

    def cast(self, value: str, kind: Json | str) -> str:
        """The SQL of a value, cast to a Delta type."""
        return f"CAST({value} AS {self.type(kind)})"

    def literal(self, text: str | None, kind: str) -> str:
        """A constant of exactly that type. Numbers are cast from text, so none passes through a double."""
        if text is None:
            return "NULL" if kind == "void" else self.cast("NULL", kind)
        if kind == "string":
            return self.string(text)
        if kind == "binary":
            return self.binary(text)
        if kind == "boolean":
            return text
        if kind.startswith("timestamp"):
            text = text.replace("T", " ").replace("Z", "+00:00")
        return self.cast(self.string(text), kind)

    def expression(self, node: Json) -> str:
        """An expression tree as SQL."""
        op = node["op"]
        if op == "column":
            return self.path(node["path"])
        if op == "literal":
            return self.literal(node["value"], node["type"])
        args = [self.expression(arg) for arg in node["args"]]
        if op == "cast":
            if node["type"] in INTEGERS and node["args"][0]["type"].startswith(FRACTIONS):
                args[0] = self.truncate.format(args[0])
            return self.cast(args[0], node["type"])
        if op == "case":
            *pairs, otherwise = args
            arms = [f"WHEN {when} THEN {then}" for when, then in zip(pairs[::2], pairs[1::2], strict=True)]
            return f"(CASE {' '.join(arms)} ELSE {otherwise} END)"
        if chain := self.chains.get(node.get("name") or op):
            return f"({chain.join(args)})"
        if node.get("name") == "replace":  # Only Spark lets the replacement be left out.
            args = [*args, "''"][:3]
        if op == "/" and node["type"] == "double":  # Some engines divide integers as integers.
            args[0] = self.cast(args[0], "double")
        sql = _form(self.forms, node).format(*args, all=", ".join(args), rest=", ".join(args[1:]))
        return f"({sql})"

    def condition(self, request: Json) -> str | None:
        """The request's filter as SQL, if it has one."""
        return self.expression(request["filter"]) if "filter" in request else None

    def where(self, request: Json) -> str:
        """The request's `WHERE` clause with a space before it, or nothing."""
        condition = self.condition(request)
        return f" WHERE {condition}" if condition else ""

    def select(self, request: Json, source: str) -> str:
        """The query for the request's columns and filter."""
        columns = self.names(request["columns"]) if "columns" in request else "*"
        return f"SELECT {columns} FROM {source}{self.where(request)}"

    def value(self, given: Json) -> str:
        """An expression that a request gives both as `sql` and as a `tree`."""
        return self.expression(given["tree"])

    def assignments(self, values: Iterable[Json]) -> str:
        """What follows `SET`, for expressions that each have the `path` that is set to them."""
        return ", ".join(f"{self.path(value['path'])} = {self.value(value)}" for value in values)

    def update(self, request: Json) -> str:
        """What follows `UPDATE name`, for an `update` or an `update_fields`."""
        values = request["set"]
        if isinstance(values, dict):
            values = [value | {"path": [name]} for name, value in values.items()]
        return f"SET {self.assignments(values)}{self.where(request)}"

    def same_key(self, request: Json) -> str:
        """The condition of a merge of `source` into `target`."""
        return " AND ".join(f"target.{key} = source.{key}" for key in map(self.name, request["key"]))

    def merge(self, request: Json, source: str, columns: list[str]) -> str:
        """What follows `MERGE INTO name`."""
        values = {name: f"source.{name}" for name in map(self.name, columns)}
        clauses = [f"AS target USING {source} AS source ON {self.same_key(request)}"]
        if request["whenMatched"] == "update":
            clauses.append(f"WHEN MATCHED THEN UPDATE SET {', '.join(map(' = '.join, values.items()))}")
        if request["whenMatched"] == "delete":
            clauses.append("WHEN MATCHED THEN DELETE")
        if request["whenNotMatched"] == "insert":
            clauses.append(f"WHEN NOT MATCHED THEN INSERT ({', '.join(values)})")
            clauses.append(f"VALUES ({', '.join(values.values())})")
        return " ".join(clauses)

    def merge_into(self, request: Json, source: str) -> str:
        """What follows `MERGE INTO name`, for a merge with clauses of its own."""
        target_alias, source_alias = self.name(request["targetAlias"]), self.name(request["sourceAlias"])
        parts = [f"AS {target_alias} USING {source} AS {source_alias} ON {self.value(request['on'])}"]
        for kind, clause in merge_clauses(request):
            condition = f" AND ({self.value(clause['condition'])})" if "condition" in clause else ""
            parts.append(f"WHEN {kind}{condition} THEN {self.merge_action(clause)}")
        return " ".join(parts)

    def merge_action(self, clause: Json) -> str:
        """What follows `THEN` in a clause of a merge."""
        if clause["action"] == "delete":
            return "DELETE"
        if clause["action"] == "update":
            return f"UPDATE SET {self.assignments(clause['set']) if 'set' in clause else '*'}"
        if "set" not in clause:
            return "INSERT *"
        columns = ", ".join(self.path(value["path"]) for value in clause["set"])
        return f"INSERT ({columns}) VALUES ({', '.join(map(self.value, clause['set']))})"


class Frames(ABC):
    """A dataframe API whose expressions overload Python's operators."""

    forms: ClassVar[dict[str, Callable[..., Any]]] = {
        "and": lambda *args: reduce(operator.and_, args),
        "or": lambda *args: reduce(operator.or_, args),
        "not": operator.invert,
        "=": operator.eq,
        "<>": operator.ne,
        "<": operator.lt,
        "<=": operator.le,
        ">": operator.gt,
        ">=": operator.ge,
        "+": operator.add,
        "-": operator.sub,
        "*": operator.mul,
        "/": operator.truediv,
        "abs": abs,
        "is_null": lambda value: value.is_null(),
        # These libraries' own `is_in` does not follow SQL's rules for null.
        "in": lambda value, *candidates: reduce(operator.or_, (value == other for other in candidates)),
    }

    @abstractmethod
    def column(self, path: Sequence[str]) -> Any:
        """A column, or a field within it."""

    @abstractmethod
    def literal(self, value: pa.Scalar) -> Any:
        """A constant of exactly the scalar's type."""

    @abstractmethod
    def cast(self, value: Any, kind: pa.DataType) -> Any:
        """The value, cast to the type."""

    @abstractmethod
    def like(self, value: Any, pattern: str) -> Any:
        """Whether the value matches an SQL pattern, in which a backslash escapes."""

    @abstractmethod
    def choose(self, when: Any, then: Any, otherwise: Any) -> Any:
        """`then` where `when` is true, and else `otherwise`."""

    def expression(self, node: Json) -> Any:
        """An expression tree as the library's expression."""
        match node:
            case {"op": "column", "path": path}:
                return self.column(path)
            case {"op": "literal", "type": kind, "value": text}:
                value = bytes.fromhex(text) if kind == "binary" and text is not None else text
                return self.literal(pa.scalar(value).cast(arrow_type(kind)))
            case {"op": "like", "args": [value, {"op": "literal", "value": str(pattern)}]}:
                return self.like(self.expression(value), pattern)
        args = [self.expression(arg) for arg in node["args"]]
        if node["op"] == "cast":
            return self.cast(args[0], arrow_type(node["type"]))
        if node["op"] == "case":
            # Each arm falls back on those after it, so the last is built first.
            result = args.pop()
            while args:
                then = args.pop()
                when = args.pop()
                result = self.choose(when, then, result)
            return result
        return _form(self.forms, node)(*args)

    def select(self, request: Json, frame: Any) -> Any:
        """The frame with the request's filter and then its columns applied."""
        if "filter" in request:
            frame = frame.filter(self.expression(request["filter"]))
        if "columns" in request:
            frame = frame.select(*(self.column([name]) for name in request["columns"]))
        return frame
