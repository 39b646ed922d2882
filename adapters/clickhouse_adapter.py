"""ClickHouse, embedded as chDB, through its table functions and table engines for Delta."""

import os
import re
from collections.abc import Sequence
from typing import ClassVar

from dat_adapter import (
    RETRIES,
    THREADS,
    Adapter,
    Json,
    Sql,
    Storage,
    UnsupportedError,
    cannot_ask,
    input_columns,
    plain_columns,
)
from dat_contract import raised_in

import chdb
import pyarrow as pa
from chdb.session import Session


class ClickHouseSql(Sql):
    """The SQL of ClickHouse."""

    types: ClassVar = {
        "boolean": "Bool",
        "byte": "Int8",
        "short": "Int16",
        "integer": "Int32",
        "long": "Int64",
        "float": "Float32",
        "double": "Float64",
        "string": "String",
        "binary": "String",
        "date": "Date32",
        "timestamp": "DateTime64(6, 'UTC')",
        "timestamp_ntz": "DateTime64(6)",
    }
    forms: ClassVar = Sql.forms | {
        "like": "{0} LIKE {1}",
        "div": "intDiv({all})",
        "array": "[{all}]",
        "size": "length({0})",
        "array_contains": "has({all})",
        "isnan": "coalesce(isNaN({0}), false)",
        "startswith": "startsWith({all})",
        "endswith": "endsWith({all})",
        "contains": "position({all}) > 0",
        **{name: f"{name}UTF8({{all}})" for name in ("lower", "upper", "substring")},
        "length/string": "lengthUTF8({0})",
        "length/binary": "length({0})",
    }

    def name(self, name: str) -> str:
        return super().name(name.replace("\\", "\\\\"))

    def path(self, path: Sequence[str]) -> str:
        """A dotted name could also mean a column with a dot in its name."""
        value = self.name(path[0])
        for field in path[1:]:
            value = f"tupleElement({value}, {self.string(field)})"
        return value

    def string(self, text: str) -> str:
        return super().string(text.replace("\\", "\\\\"))

    def cast(self, value: str, kind: Json | str) -> str:
        return f"CAST({value} AS Nullable({self.type(kind)}))"

    def expression(self, node: Json) -> str:
        # ClickHouse's `IN` passes over a null candidate, where SQL's answers null.
        if node["op"] == "in" and any(arg.get("value") is None for arg in node["args"][1:]):
            value, *candidates = map(self.expression, node["args"])
            return f"({' OR '.join(f'{value} = {other}' for other in candidates)})"
        return super().expression(node)

    def declared(self, kind: Json | str, *, nullable: bool) -> str:
        """A column's type. ClickHouse has no null array or map."""
        if kind in ("binary", "timestamp_ntz"):  # They would be created as string and timestamp.
            raise UnsupportedError(f"the type {kind}")
        if isinstance(kind, str):
            bare = self.type(kind).replace(", 'UTC'", "")  # A declared type may name no zone.
        elif kind["type"] == "struct":
            bare = f"Tuple({self.fields(kind)})"
        elif nullable:
            raise UnsupportedError(f"a nullable {kind['type']}")
        elif kind["type"] == "array":
            return f"Array({self.declared(kind['elementType'], nullable=kind['containsNull'])})"
        else:
            key = self.declared(kind["keyType"], nullable=False)
            return f"Map({key}, {self.declared(kind['valueType'], nullable=kind['valueContainsNull'])})"
        return f"Nullable({bare})" if nullable else bare

    def fields(self, struct: Json) -> str:
        """The declarations of a struct's fields, or of a table's columns."""
        return ", ".join(
            f"{self.name(field['name'])} {self.declared(field['type'], nullable=field['nullable'])}"
            for field in struct["fields"]
        )


SQL = ClickHouseSql()
RELOAD_SCHEMA = "delta_lake_reload_schema_for_consistency"
SETTINGS = {
    "max_threads": THREADS,
    "session_timezone": "'UTC'",
    "allow_delta_lake_writes": 1,
    "allow_experimental_delta_lake_writes": 1,  # Its name in older releases.
    "allow_delta_lake_create_table": 1,
    # Without this, a table that stays defined keeps the columns that it had at first.
    RELOAD_SCHEMA: 1,
    # A String holds any bytes, which Arrow's strings may not.
    "output_format_arrow_string_as_string": 0,
    "output_format_arrow_compression_method": "'none'",
    # These are for the data files. The kernel, which fetches the log, has no such settings.
    "s3_retry_attempts": RETRIES,
    "s3_max_single_read_retries": RETRIES,
}
# They are on by default, and so for a request through a handle.
CACHES = (
    "use_cache_for_count_from_files",
    "use_parquet_metadata_cache",
    "use_query_condition_cache",
    "schema_inference_use_cache_for_file",
    "schema_inference_use_cache_for_s3",
)
VERSION_SETTINGS = {
    "version": "delta_lake_snapshot_version",
    "startVersion": "delta_lake_snapshot_start_version",
    "endVersion": "delta_lake_snapshot_end_version",
}
# The codes of ClickHouse's errors that are no refusal. It parses only the adapter's own SQL.
CRASH_CODES = {
    49: "LOGICAL_ERROR",
    62: "SYNTAX_ERROR",
    173: "CANNOT_ALLOCATE_MEMORY",
    241: "MEMORY_LIMIT_EXCEEDED",
    243: "NOT_ENOUGH_SPACE",
    439: "CANNOT_SCHEDULE_TASK",
    1002: "UNKNOWN_EXCEPTION",
}
# ClickHouse passes on its HTTP library's errors under one code, so only their text tells a broken transfer.
BROKEN_TRANSFER = re.compile(
    r"Poco::Exception.*(Malformed message|No message received|Connection reset by peer)"
)


def location(request: Json) -> str:
    """What follows `deltaLake` in a table function, or `DeltaLake` in a table engine."""
    storage = Storage.of(request)
    if storage is None:
        return f"Local({SQL.string(request['table'])})"
    url = f"{storage.endpoint}/{request['table'].removeprefix('s3://').rstrip('/')}/"
    return f"({', '.join(map(SQL.string, (url, storage.access_key_id, storage.secret_access_key)))})"


def source(request: Json) -> str:
    """The handle's table, or else the table function that reads the request's."""
    return str(request["opened"]) if "opened" in request else f"deltaLake{location(request)}"


class ClickHouse(Adapter):
    """ClickHouse as a reader and a writer."""

    name = "clickhouse"
    version = chdb.engine_version
    # Those of the Delta kernel, to which it leaves the protocol, less variants, for which it has no type.
    features = (
        "columnMapping",
        "deletionVectors",
        "timestampNtz",
        "v2Checkpoint",
        "vacuumProtocolCheck",
        "typeWidening",
        "typeWidening-preview",
    )
    writer_features = ("appendOnly", "timestampNtz")
    write_options = ("byName",)
    representation = ("binary_as_string", "ntz_with_zone")
    stores = ("s3",)

    def __init__(self) -> None:
        os.chdir("/")  # Some releases open no table outside the working folder.
        self.session = Session()
        # In the default kind of database, older releases wait for ever to drop a table.
        self.session.query("CREATE DATABASE dat ENGINE = Memory")
        self.session.query("USE dat")
        self.settings = set(str(self.session.query("SELECT name FROM system.settings", "TSV")).split())
        self.session.query(f"SET {self.assignments(SETTINGS | dict.fromkeys(CACHES, 0))}")

    def assignments(self, settings: Json) -> str:
        """Those of the settings that this release has, as they follow `SET` or `SETTINGS`."""
        return ", ".join(f"{name} = {value}" for name, value in settings.items() if name in self.settings)

    def require(self, setting: str) -> None:
        """Answer `unsupported` if this release lacks a setting, and so what the setting stands for."""
        if setting not in self.settings:
            raise UnsupportedError(f"`{setting}` in this release")

    def is_refusal(self, error: BaseException) -> bool:
        if not isinstance(error, RuntimeError) or not raised_in(error, "chdb"):
            return False
        if BROKEN_TRANSFER.search(str(error)):
            return True
        # chDB has one type for all errors, and gives the code only in the text.
        code = re.search(r"Code: (\d+)\.", str(error))
        return code is not None and int(code[1]) not in CRASH_CODES

    def query(self, request: Json, sql: str) -> pa.Table:
        """Run a query at the request's version, or over its range of versions."""
        cannot_ask(request, "timestamp", "startTimestamp", "endTimestamp")
        for key, name in VERSION_SETTINGS.items():
            if key in request:
                self.require(name)
        settings = {name: request.get(key, -1) for key, name in VERSION_SETTINGS.items()}
        if "opened" in request:
            settings |= dict.fromkeys(CACHES, 1)
        elif "startVersion" in request:  # In older releases, reloading loses the change feed's own columns.
            settings[RELOAD_SCHEMA] = 0
        result = self.session.query(f"{sql} SETTINGS {self.assignments(settings)}", "ArrowStream")
        return pa.ipc.open_stream(result.bytes()).read_all()

    def define(self, request: Json, columns: str = "") -> str:
        """Give the request's table a name in ClickHouse. With `columns`, create the table."""
        name = SQL.name(f"handle {request['handle']}") if "handle" in request else "t"
        self.session.query(f"CREATE TABLE {name} {columns} ENGINE = DeltaLake{location(request)}")
        return name

    def forget(self, name: str) -> None:
        """Take a table's name away. Its files stay."""
        self.session.query(f"DROP TABLE {name} SYNC")

    def open_handle(self, request: Json) -> str:
        """A table engine looks for new commits at each query."""
        return self.define(request)

    def close_handle(self, request: Json) -> None:
        self.forget(request["opened"])

    def read(self, request: Json) -> pa.Table:
        return self.query(request, SQL.select(request, source(request)))

    cdf = read

    def count(self, request: Json) -> Json:
        return {"count": self.query(request, f"SELECT count(*) FROM {source(request)}")[0][0].as_py()}

    def create(self, request: Json) -> None:
        self.require("allow_delta_lake_create_table")
        cannot_ask(request, "partitionBy", "clusterBy", "properties", "features")
        plain_columns(request["schema"], "NOT NULL")
        self.forget(self.define(request, f"({SQL.fields(request['schema'])})"))

    def append(self, request: Json) -> None:
        name = request.get("opened") or self.define(request)
        columns = f"({SQL.names(input_columns(request))})" if request.get("byName") else ""
        rows = f"SELECT * FROM file({SQL.string(request['input'])}, Parquet)"
        try:
            self.session.query(f"INSERT INTO {name} {columns} {rows}")
        finally:
            if "opened" not in request:
                self.forget(name)


if __name__ == "__main__":
    ClickHouse().serve()
