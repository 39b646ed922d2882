"""Trino's Delta Lake connector, on a one-node server that lives as long as this process.

It writes only on S3: the connector commits to object stores, but not to local folders.
"""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from dat_adapter import Adapter, Json, Storage, UnsupportedError, cannot_ask
from dat_contract import JAVA_CRASHES, WRITER_OPS

import pyarrow as pa
import requests
from trino.client import ClientSession, TrinoQuery, TrinoRequest
from trino.exceptions import Error, HttpError, TrinoConnectionError, TrinoQueryError

from trino_rows import decode, field_names, result_type, wrap_as_table
from trino_server import Server, catalog_settings, running_server
from trino_sql import SQL, without_stars

# The server's errors that say nothing of the table. It parses only the adapter's own SQL.
OUTAGES = ("SERVER_SHUTTING_DOWN", "SERVER_STARTING_UP", "REMOTE_HOST_GONE", "TOO_MANY_REQUESTS_FAILED")
CRASHES = ("SYNTAX_ERROR", "COMPILER_ERROR", "ABANDONED_QUERY", "REMOTE_TASK_ERROR", "PAGE_TRANSPORT_TIMEOUT")


def java_exceptions(error: TrinoQueryError) -> list[str]:
    """The class of the exception in the server, and those of its causes."""
    classes = []
    failure = error.failure_info
    while failure:
        classes.append(failure["type"])
        failure = failure.get("cause")
    return classes


@dataclass(frozen=True)
class TableName:
    """What Trino calls a table. Every catalog has the one schema `dat`."""

    catalog: str
    table: str

    @classmethod
    def new(cls, catalog: str) -> "TableName":
        """A name that no table has yet."""
        return cls(catalog, f"t{uuid4().hex}")

    def __str__(self) -> str:
        return f"{self.catalog}.dat.{self.table}"

    def metadata_table(self, kind: str) -> str:
        """The table that shows this one's `history` or `properties`."""
        return f'{self.catalog}.dat."{self.table}${kind}"'

    def routine(self, name: str, *arguments: str) -> str:
        """A call of one of the connector's procedures or functions on this table."""
        listed = ", ".join(["'dat'", SQL.string(self.table), *arguments])
        return f"{self.catalog}.system.{name}({listed})"


class Trino(Adapter):
    """Trino as a reader, and on S3 as a writer."""

    name = "trino"
    features = ("columnMapping", "deletionVectors", "timestampNtz")
    writer_features = (
        "appendOnly",
        "changeDataFeed",
        "checkConstraints",
        "columnMapping",
        "invariants",
        "timestampNtz",
    )
    write_options = ("byName", "setComment")
    representation = ("lower_case_names",)
    stores = ("s3",)

    def __init__(self, server: Server) -> None:
        self.server = server
        self.http = requests.Session()
        self.http.trust_env = False  # A proxy cannot reach this server.
        self.catalog_names: dict[tuple[Storage | None, bool], str] = {}
        self.registered: dict[tuple[str, str], TableName] = {}
        while True:
            if server.process.poll() is not None:
                sys.exit(f"The Trino server stopped with status {server.process.returncode}.")
            with suppress(Error, HttpError):
                self.version = self.query("SELECT version()")[0][0].as_py()
                break
            time.sleep(0.3)
        self.catalog(None, caches=False)

    def _perform(self, request: Json) -> Any:
        if request["op"] in WRITER_OPS and "storage" not in request:
            raise UnsupportedError("a write to a local folder; it writes only on S3, as with `--store s3`")
        return super()._perform(request)

    def is_outage(self, error: BaseException) -> bool:
        if isinstance(error, TrinoQueryError):
            return error.error_name in OUTAGES
        return isinstance(error, TrinoConnectionError | HttpError | requests.RequestException)

    def is_refusal(self, error: BaseException) -> bool:
        """Trino calls many of its deliberate refusals internal errors, so Java's classes must decide."""
        if not isinstance(error, TrinoQueryError):
            return False
        if error.error_type == "INSUFFICIENT_RESOURCES" or error.error_name in CRASHES:
            return False
        return not any(name in JAVA_CRASHES for name in java_exceptions(error))

    def recovers_from(self, error: BaseException) -> bool:
        return isinstance(error, TrinoQueryError)  # Only that query has failed, and a restart takes long.

    def query(self, sql: str) -> pa.Table:
        """Run one statement, and give its rows."""
        session = ClientSession("dat", timezone="UTC")
        request = TrinoRequest("127.0.0.1", self.server.port, session, self.http, max_attempts=1)
        query = TrinoQuery(request, sql, legacy_primitive_types=True)
        try:
            rows = list(query.execute())
        except TrinoQueryError as error:
            if error.error_name != "NO_NODES_AVAILABLE":
                raise
            time.sleep(0.5)  # A new server takes queries some seconds before it can read a table.
            return self.query(sql)
        columns: Any = query.columns or []
        kinds = [result_type(column["typeSignature"]) for column in columns]
        return pa.Table.from_arrays(
            [pa.array([decode(row[index], kind) for row in rows], kind) for index, kind in enumerate(kinds)],
            [column["name"] for column in columns],
        )

    def catalog(self, storage: Storage | None, *, caches: bool) -> str:
        """The catalog with these settings. It is made at its first use, since it keeps its endpoint."""
        if (storage, caches) not in self.catalog_names:
            name = f"delta{len(self.catalog_names)}"
            settings = catalog_settings(self.server.folder / name, storage, caches=caches)
            pairs = ", ".join(f"{SQL.name(key)} = {SQL.string(value)}" for key, value in settings.items())
            try:
                self.query(f"CREATE CATALOG {name} USING delta_lake WITH ({pairs})")
                self.query(f"CREATE SCHEMA {name}.dat")
            except TrinoQueryError as error:  # It must not pass for a refusal of the table.
                raise RuntimeError(f"cannot make a catalog: {error}") from error
            self.catalog_names[storage, caches] = name
        return self.catalog_names[storage, caches]

    def register(self, catalog: str, location: str) -> TableName:
        """Give the table in a folder or at a URL a new name."""
        name = TableName.new(catalog)
        url = location if location.startswith("s3://") else f"file://{location}"
        self.query(f"CALL {name.routine('register_table', SQL.string(url))}")
        return name

    def unregister(self, name: TableName) -> None:
        """Take a table's name away. Its files stay."""
        self.query(f"CALL {name.routine('unregister_table')}")

    def table(self, request: Json) -> TableName:
        """The table's name. The metastore holds only its place, so one name serves every request."""
        cannot_ask(request, "version", "timestamp")  # The pinned release cannot travel in time.
        if "opened" in request:
            opened: TableName = request["opened"]
            return opened
        place = (self.catalog(Storage.of(request), caches=False), request["table"])
        if place not in self.registered:
            self.registered[place] = self.register(*place)
        return self.registered[place]

    def open_handle(self, request: Json) -> TableName:
        """Trino looks for new commits at each query, and adds them to the snapshot that it has cached."""
        return self.register(self.catalog(Storage.of(request), caches=True), request["table"])

    def close_handle(self, request: Json) -> None:
        self.unregister(request["opened"])

    def latest(self, request: Json) -> int:
        """The table's latest version."""
        history = self.table(request).metadata_table("history")
        return int(self.query(f"SELECT max(version) FROM {history}")[0][0].as_py())

    def read(self, request: Json) -> pa.Table:
        return self.query(SQL.select(request, str(self.table(request))))

    def count(self, request: Json) -> Json:
        return {"count": self.query(f"SELECT count(*) FROM {self.table(request)}")[0][0].as_py()}

    def cdf(self, request: Json) -> pa.Table:
        cannot_ask(request, "startTimestamp", "endTimestamp")
        if "endVersion" in request and request["endVersion"] != self.latest(request):
            raise UnsupportedError("changes that end before the latest version")
        since = [str(request["startVersion"] - 1)] if request["startVersion"] else []  # It is exclusive.
        changes = f"TABLE({self.table(request).routine('table_changes', *since)})"
        return self.query(SQL.select(request, changes))

    def snapshot(self, request: Json) -> Json:
        shown = self.query(
            f"SELECT key, value FROM {self.table(request).metadata_table('properties')}"
        ).to_pydict()
        properties = dict(zip(shown["key"], shown["value"], strict=True))
        protocol = {key: int(properties[f"delta.{key}"]) for key in ("minReaderVersion", "minWriterVersion")}
        return {"protocol": protocol}

    @contextmanager
    def input(self, request: Json) -> Iterator[tuple[TableName, list[str]]]:
        """A table of the rows that a writer is given, and the names of its columns."""
        with TemporaryDirectory(dir=self.server.folder) as folder:
            columns = wrap_as_table(request["input"], Path(folder))
            name = self.register(self.catalog(None, caches=False), folder)
            try:
                if request.get("byName") or request["op"] == "merge_into":
                    self.require_same_fields(name, request)
                yield name, columns
            finally:
                self.unregister(name)

    def require_same_fields(self, source: TableName, request: Json) -> None:
        """Trino assigns one struct to another by position, and cannot be told to go by name."""
        for column in self.query(f"SELECT * FROM {source} LIMIT 0").schema:
            if not pa.types.is_nested(column.type):
                continue
            for target in self.query(f"SELECT * FROM {self.table(request)} LIMIT 0").schema:
                if target.name == column.name and field_names(target.type) != field_names(column.type):
                    raise UnsupportedError("a struct whose fields are matched by name")

    def create(self, request: Json) -> None:
        catalog = self.catalog(Storage.of(request), caches=False)
        name = TableName.new(catalog)
        self.query(f"CREATE TABLE {name} {SQL.definition(request)}")
        self.registered[catalog, request["table"]] = name

    def append(self, request: Json) -> None:
        with self.input(request) as (source, columns):
            self.query(f"INSERT INTO {self.table(request)} ({SQL.names(columns)}) SELECT * FROM {source}")

    def delete(self, request: Json) -> None:
        self.query(f"DELETE FROM {self.table(request)}{SQL.where(request)}")

    def truncate(self, request: Json) -> None:
        self.query(f"TRUNCATE TABLE {self.table(request)}")

    def update(self, request: Json) -> None:
        self.query(f"UPDATE {self.table(request)} {SQL.update(request)}")

    def merge(self, request: Json) -> None:
        with self.input(request) as (source, columns):
            self.query(f"MERGE INTO {self.table(request)} {SQL.merge(request, str(source), columns)}")

    def merge_into(self, request: Json) -> None:
        cannot_ask(request, "whenNotMatchedBySource")
        table = self.table(request)
        spelled = without_stars(request, self.query(f"DESCRIBE {table}")[0].to_pylist())
        with self.input(request) as (source, _):
            self.query(f"MERGE INTO {table} {SQL.merge_into(spelled, str(source))}")

    def alter(self, request: Json) -> None:
        if change := request.get("setComment"):
            if len(change["path"]) > 1:
                raise UnsupportedError("a comment on a nested field")
            column = f"{self.table(request)}.{SQL.path(change['path'])}"
            self.query(f"COMMENT ON COLUMN {column} IS {SQL.string(change['comment'])}")
            return
        for change in SQL.changes(request):
            self.query(f"ALTER TABLE {self.table(request)} {change}")

    def optimize(self, request: Json) -> None:
        self.query(f"ALTER TABLE {self.table(request)} EXECUTE optimize{SQL.where(request)}")

    def vacuum(self, request: Json) -> None:
        self.query(f"CALL {self.table(request).routine('vacuum', SQL.string('0s'))}")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with running_server() as started:
        Trino(started).serve()
