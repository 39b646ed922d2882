"""DuckDB with its `delta` extension."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar

from dat_adapter import THREADS, Adapter, Json, Sql, UnsupportedError, cannot_ask

import duckdb
import pyarrow as pa


class DuckDbSql(Sql):
    """The SQL of DuckDB."""

    truncate = "trunc({})"
    types: ClassVar = Sql.types | {"timestamp": "TIMESTAMPTZ"}
    forms: ClassVar = Sql.forms | {
        "div": "{0} // {1}",
        "size/array": "len({0})",
        "length/binary": "octet_length({0})",
    }

    def string(self, text: str) -> str:
        # A NUL ends DuckDB's SQL.
        quoted = super().string(text)
        return "(" + quoted.replace("\0", "' || chr(0) || '") + ")" if "\0" in text else quoted

    def binary(self, digits: str) -> str:
        return f"unhex('{digits}')"


SQL = DuckDbSql()
# Those of DuckDB's errors that are no refusal. It parses only the adapter's own SQL.
CRASHES = (
    duckdb.InternalException,
    duckdb.FatalException,
    duckdb.OutOfMemoryException,
    duckdb.InterruptException,
    duckdb.ConnectionException,
    duckdb.ParserException,
)


def exportable(value: str, kind: Any) -> str:
    """The value with each variant in its binary encoding, since DuckDB has no Arrow type for one."""
    if "VARIANT" not in str(kind):
        return value
    if kind.id == "list":
        return f"list_transform({value}, lambda item: {exportable('item', kind.child)})"
    if kind.id == "map":
        values = exportable(f"map_values({value})", duckdb.list_type(dict(kind.children)["value"]))
        return f"map(map_keys({value}), {values})"
    if kind.id == "struct":
        fields = []
        for name, field_type in kind.children:
            quoted = SQL.name(name)
            field = exportable(f"({value}).{quoted}", field_type)
            fields.append(f"{quoted} := {field}")
        present = f"struct_pack({', '.join(fields)})"
    else:
        present = f"variant_to_parquet_variant({value})"
    return f"CASE WHEN {value} IS NOT NULL THEN {present} END"


def extension() -> str:
    """The pinned extension's file or, in an environment without it, the one from `INSTALL delta`."""
    if find_spec("duckdb_extension_delta") is None:
        return "delta"
    return str(files("duckdb_extension_delta") / f"extensions/v{duckdb.__version__}/delta.duckdb_extension")


def uri(request: Json) -> str:
    """The request's table as a `file:` URL."""
    return Path(request["table"]).as_uri()


def connect() -> Any:
    """A new database in memory, with the extension loaded."""
    db = duckdb.connect(config={"autoinstall_known_extensions": False, "threads": THREADS})
    db.execute(f"LOAD {SQL.string(extension())}")  # DuckDB checks its signature.
    db.execute("SET GLOBAL TimeZone = 'UTC'; SET enable_external_file_cache = false")
    return db


class DuckDb(Adapter):
    """DuckDB as a reader and a writer."""

    name = "duckdb"
    version = duckdb.__version__
    # Those of the Delta kernel, to which it leaves the protocol.
    features = (
        "columnMapping",
        "deletionVectors",
        "timestampNtz",
        "v2Checkpoint",
        "vacuumProtocolCheck",
        "typeWidening",
        "typeWidening-preview",
        "variantType",
        "variantType-preview",
        "variantShredding-preview",
    )
    writer_features = ("appendOnly", "deletionVectors", "timestampNtz")

    def __init__(self) -> None:
        self.db = connect()

    def is_refusal(self, error: BaseException) -> bool:
        return isinstance(error, duckdb.Error) and not isinstance(error, CRASHES)

    def recovers_from(self, error: BaseException) -> bool:
        return isinstance(error, duckdb.InternalException)  # `attached` has connected again.

    def sql(self, sql: str, *parameters: Any) -> pa.Table:
        """Run one statement, and give its rows."""
        return self.db.execute(sql, parameters).to_arrow_table()

    @contextmanager
    def attached(self, request: Json) -> Iterator[None]:
        """Name the table `t` for one request, at the request's version."""
        cannot_ask(request, "timestamp")
        version = f", VERSION {request['version']}" if "version" in request else ""
        try:
            self.db.execute(f"ATTACH {SQL.string(uri(request))} AS t (TYPE delta{version})")
            yield
        finally:
            try:
                self.db.execute("DETACH DATABASE IF EXISTS t")
            except duckdb.FatalException:  # After an internal error it would fail every request.
                self.db = connect()

    def read(self, request: Json) -> pa.Table:
        with self.attached(request):
            rows = self.db.sql(SQL.select(request, "t"))
            if any("VARIANT" in str(kind) for kind in rows.types):
                columns = zip(map(SQL.name, rows.columns), rows.types, strict=True)
                rows = rows.project(
                    ", ".join(f"{exportable(name, kind)} AS {name}" for name, kind in columns)
                )
            return rows.to_arrow_table()

    def count(self, request: Json) -> Json:
        with self.attached(request):
            return {"count": self.sql("SELECT count(*) FROM t")[0][0].as_py()}

    def txn(self, request: Json) -> Json:
        with self.attached(request):
            rows = self.sql("FROM delta_get_transaction_version('t', ?)", request["appId"])
        return {"version": rows[0][0].as_py()}

    def domains(self, request: Json) -> Json:
        version = f", version = {request['version']}" if "version" in request else ""
        with self.attached(request):
            rows = self.sql(f"FROM delta_domain_metadata(?{version})", uri(request))
        found = dict(zip(*rows.to_pydict().values(), strict=True))
        return {"domains": {name: found.get(name) for name in request["domains"]}}

    def append(self, request: Json) -> None:
        with self.attached(request):
            insert = "INSERT INTO t BY NAME FROM read_parquet(?, hive_partitioning = false)"
            try:
                self.sql(insert, request["input"])
            except duckdb.NotImplementedException as error:
                raise UnsupportedError(f"this write: {error}") from error

    def checkpoint(self, request: Json) -> None:
        with self.attached(request):
            self.sql("CHECKPOINT t")


if __name__ == "__main__":
    DuckDb().serve()
