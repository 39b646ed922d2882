"""Sail, as a Spark Connect server inside this process."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any
from uuid import uuid4

from dat_adapter import (
    THREADS,
    Json,
    Storage,
    UnityCatalog,
    UnsupportedError,
    cannot_ask,
    environment,
    release,
)

os.environ.update(
    SAIL_TELEMETRY__EXPORT_TRACES="false",
    SAIL_TELEMETRY__EXPORT_METRICS="false",
    SAIL_TELEMETRY__EXPORT_LOGS="false",
    SAIL_EXECUTION__DEFAULT_PARALLELISM=str(THREADS),
)

import pysail
from pysail.spark import SparkConnectServer
from pyspark.sql.functions import expr

from spark_connect import SparkConnect, connect, is_from_server
from spark_operations import write_settings
from spark_sql import SQL

RELEASE = release(pysail.__version__)
# The kinds of `alter` that Sail has no statement for.
MISSING_CHANGES = {
    "addColumns",
    "dropColumns",
    "renameColumn",
    "reorder",
    "dropConstraint",
    "clusterBy",
    "dropFeature",
}
# Sail has one type for many errors, so only their text tells that this release lacks a kind of statement.
MISSING_STATEMENT = re.compile(
    r"CommandNode::\w+|unsupported ALTER TABLE operation|DELETE operation requires a WHERE condition"
    r"|MERGE assignments must reference columns only"
)
# They are on by default, and so for a request through a handle.
CACHE_VARIABLES = ("SAIL_PARQUET__FILE_METADATA_CACHE__TYPE", "SAIL_PARQUET__FILE_STATISTICS_CACHE__TYPE")


def start_server(variables: Mapping[str, str | None]) -> tuple[SparkConnectServer, Any]:
    """A new server, which takes its settings from these variables, and a session on it."""
    # gRPC would send even a call to this process through the user's proxy.
    with environment({**variables, "no_grpc_proxy": "127.0.0.1"}):
        server = SparkConnectServer("127.0.0.1", 0)
        server.start()
        host, port = server.listening_address
        return server, connect(f"sc://{host}:{port}")


@cache
def server_and_session(storage: Storage | None, *, caches: bool) -> tuple[SparkConnectServer, Any]:
    """Sail takes its endpoint and its caches from the environment, so each choice has a server of its own.

    It has no settings for retries.
    """
    if storage is not None:
        os.environ.update(storage.aws_settings())
    return start_server(dict.fromkeys(CACHE_VARIABLES, None if caches else "none"))


def catalog_variables(catalog: UnityCatalog) -> dict[str, str]:
    """The settings of a server that has only this catalog, under the catalog's own name."""
    name = catalog.name_parts[0]
    entry = {
        "type": "unity",
        "name": name,
        "default_catalog": name,
        "uri": f"{catalog.url}/api/2.1/unity-catalog",
        "token": catalog.token,
    }
    fields = ", ".join(f"{key}={json.dumps(value)}" for key, value in entry.items())
    return dict.fromkeys(CACHE_VARIABLES, "none") | {
        "SAIL_CATALOG__LIST": f"[{{{fields}}}]",
        "SAIL_CATALOG__DEFAULT_CATALOG": name,
        "UNITY_ALLOW_HTTP_URL": "true",
    }


def known_name(request: Json) -> str | None:
    """The name that the request's table has already, through its handle or in its catalog."""
    if catalog := UnityCatalog.of(request):
        return ".".join(map(SQL.name, catalog.name_parts))
    return request.get("opened")


class Sail(SparkConnect):
    """Sail as a reader and a writer."""

    name = "sail"
    version = pysail.__version__
    features = (*SparkConnect.features, "catalogManaged")
    writer_features = (*SparkConnect.writer_features, "catalogManaged")
    write_options = ("byName", "mergeSchema")
    stores = ("s3",)
    catalogs = ("unity",) if RELEASE >= (0, 6, 5) else ()

    def __init__(self) -> None:
        _, self.spark = server_and_session(None, caches=False)
        # Sail checks a change against its catalog, which knows the columns and properties only of
        # a table that was created through it. So such a table keeps its name for later changes.
        self.created: dict[str, str] = {}
        # A catalog's server outlives its request, so that a failure can be told from an outage.
        self.catalog_server = ExitStack()

    def _perform(self, request: Json) -> Any:
        self.catalog_server.close()
        if catalog := UnityCatalog.of(request):
            cannot_ask(request, "handle")
            server, self.spark = start_server(catalog_variables(catalog))
            self.catalog_server.callback(server.stop)
            self.catalog_server.callback(self.spark.stop)
        else:
            _, self.spark = server_and_session(Storage.of(request), caches="handle" in request)
        return super()._perform(request)

    def is_refusal(self, error: BaseException) -> bool:
        """A panic in Sail just cuts the call."""
        return is_from_server(error) and "[INTERNAL_ERROR" not in str(error)

    def execute(self, statement: str) -> None:
        """`sql` has run it already, and PySpark cannot collect the unsigned counts of older releases."""
        try:
            self.spark.sql(statement)
        except Exception as error:
            if is_from_server(error) and MISSING_STATEMENT.search(str(error)):
                raise UnsupportedError(f"this statement: {error}") from error
            raise

    def register(self, request: Json, definition: str = "USING delta") -> str:
        """Give the table a name in the catalog, which Sail cannot do without."""
        name = f"dat_{uuid4().hex}"
        self.spark.sql(f"CREATE TABLE {name} {definition} LOCATION {SQL.string(request['table'])}")
        return name

    def open_handle(self, request: Json) -> str:
        """Sail has no `REFRESH TABLE`: each query of a catalog's table looks for new commits."""
        return self.register(request)

    def close_handle(self, request: Json) -> None:
        self.spark.sql(f"DROP TABLE {request['opened']}")

    def load(self, reader: Any, request: Json) -> Any:
        name = known_name(request)
        return super().load(reader, request) if name is None else reader.table(name)

    @contextmanager
    def named(self, request: Json) -> Iterator[str]:
        if name := known_name(request):
            yield name
            return
        name = self.register(request)
        try:
            yield name
        finally:
            self.spark.sql(f"DROP TABLE {name}")  # An external table keeps its files.

    def input(self, request: Json) -> Any:
        return self.spark.read.parquet(request["input"])

    def create(self, request: Json) -> None:
        cannot_ask(request, "clusterBy", "catalog")
        if RELEASE < (0, 6, 5):  # `CREATE TABLE` would only give the folder a name.
            raise UnsupportedError("an empty table in this release")
        self.created[request["table"]] = self.register(request, SQL.definition(request))

    def catalog_writer(self, request: Json) -> Any:
        """A writer of the request's rows to its table in a catalog."""
        return self.input(request).writeTo(known_name(request)).options(**write_settings(request))

    def append(self, request: Json) -> None:
        if "catalog" in request:
            self.catalog_writer(request).append()
        else:
            super().append(request)

    def overwrite(self, request: Json) -> None:
        if "catalog" in request:
            # Sail could change these only by having the catalog create the table anew.
            cannot_ask(request, "schema", "partitionBy")
            self.catalog_writer(request).overwrite(expr(request.get("predicate", "true")))
            return
        super().overwrite(request)
        if "schema" in request:
            self.created.pop(request["table"], None)

    def alter(self, request: Json) -> None:
        cannot_ask(request, "catalog")  # Sail takes no kind of `ALTER TABLE` on such a table.
        if missing := MISSING_CHANGES.intersection(request):
            raise UnsupportedError(f"`{missing.pop()}`")
        if "opened" not in request and (name := self.created.get(request["table"])):
            for change in SQL.changes(request):
                self.execute(f"ALTER TABLE {name} {change}")
        else:
            super().alter(request)


if __name__ == "__main__":
    Sail().serve()
