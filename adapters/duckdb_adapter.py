"""DuckDB with its `delta` extension, `httpfs` for S3, and `unity_catalog`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import urlsplit

from dat_adapter import (
    RETRIES,
    THREADS,
    Adapter,
    Json,
    Sql,
    Storage,
    UnityCatalog,
    UnsupportedError,
    cannot_ask,
    release,
)
from dat_contract import READER_OPS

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
RELEASE = release(duckdb.__version__)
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


def with_exportable_variants(rows: Any) -> Any:
    """The relation with each of its columns made `exportable`."""
    if not any("VARIANT" in str(kind) for kind in rows.types):
        return rows
    columns = zip(map(SQL.name, rows.columns), rows.types, strict=True)
    return rows.project(", ".join(f"{exportable(name, kind)} AS {name}" for name, kind in columns))


def extension(name: str) -> str:
    """The pinned extension's file or, in an environment without it, the one from `INSTALL`."""
    package = f"duckdb_extension_{name}"
    if find_spec(package) is None:
        return name
    return str(files(package) / f"extensions/v{duckdb.__version__}/{name}.duckdb_extension")


def uri(request: Json) -> str:
    """The request's table as a URL."""
    return str(request["table"]) if "storage" in request else Path(request["table"]).as_uri()


def table_name(request: Json) -> str:
    """What SQL calls the request's table, once it is attached."""
    catalog = UnityCatalog.of(request)
    if catalog is None:
        return "t"
    _, schema, table = catalog.name_parts
    name = f"t.{SQL.name(schema)}.{SQL.name(table)}"
    return f"{name} AT (VERSION => {request['version']})" if "version" in request else name


class Database:
    """A new database in memory, in which one table or catalog at a time is called `t`."""

    def __init__(self, *, caches: bool) -> None:
        config: Json = {
            "autoinstall_known_extensions": False,
            "allow_persistent_secrets": False,
            "threads": THREADS,
        }
        self.connection = duckdb.connect(config=config)
        self.storage: Storage | None = None
        self.load("delta")
        self.sql(f"SET GLOBAL TimeZone = 'UTC'; SET enable_external_file_cache = {caches}")

    def sql(self, sql: str, *parameters: Any) -> pa.Table:
        """Run one statement, and give its rows."""
        try:
            result = self.connection.execute(sql, parameters)
        except duckdb.CatalogException as error:
            if missing := re.search(r"Table Function with name (\w+) does not exist", str(error)):
                raise UnsupportedError(f"`{missing[1]}` in this release") from error
            raise
        # Releases before 1.5 have only the second name, and later ones deprecate it.
        return result.to_arrow_table() if hasattr(result, "to_arrow_table") else result.fetch_arrow_table()

    def load(self, name: str) -> None:
        """Load an extension. DuckDB checks its signature."""
        self.sql(f"LOAD {SQL.string(extension(name))}")

    def load_optional(self, name: str) -> None:
        """Load an extension that only some tables need."""
        try:
            self.load(name)
        except duckdb.IOException as error:
            raise UnsupportedError(f"this table without the `{name}` extension: {error}") from error

    def load_http(self) -> None:
        """Load the client that fetches data files and asks catalogs."""
        self.load_optional("httpfs")
        # The kernel, which fetches the log, has no such settings.
        self.sql(f"SET GLOBAL http_retries = {RETRIES}; SET GLOBAL http_retry_wait_ms = 1")

    def reach(self, storage: Storage) -> None:
        """Send all requests for `s3://` to this endpoint."""
        self.load_http()
        self.sql(
            "CREATE OR REPLACE SECRET dat "
            "(TYPE s3, ENDPOINT ?, USE_SSL ?, URL_STYLE 'path', REGION ?, KEY_ID ?, SECRET ?)",
            urlsplit(storage.endpoint).netloc,
            storage.uses_tls,
            storage.region,
            storage.access_key_id,
            storage.secret_access_key,
        )
        self.storage = storage

    def attach(self, request: Json) -> None:
        """Name the request's table `t`. Without a version, each query sees the latest."""
        if catalog := UnityCatalog.of(request):
            self.attach_catalog(catalog, read_only=request["op"] in READER_OPS)
            return
        storage = Storage.of(request)
        if storage is not None and storage != self.storage:
            self.reach(storage)
        options = ["TYPE delta"]
        if "version" in request:
            options.append(f"VERSION {request['version']}")
        elif storage is not None:  # What is remote is read-only by default.
            options.append("READ_WRITE")
        self.sql(f"ATTACH {SQL.string(uri(request))} AS t ({', '.join(options)})")

    def attach_catalog(self, catalog: UnityCatalog, *, read_only: bool) -> None:
        """Name the catalog `t`. Unless it is read-only, even a query publishes the table's commits."""
        self.load_http()
        self.load_optional("unity_catalog")
        secret = "CREATE OR REPLACE SECRET unity (TYPE unity_catalog, ENDPOINT ?, TOKEN ?)"
        self.sql(secret, catalog.url, catalog.token)
        name, schema, _ = map(SQL.string, catalog.name_parts)
        options = ["TYPE unity_catalog", "SECRET unity", f"DEFAULT_SCHEMA {schema}"]
        if read_only:
            options.append("READ_ONLY")
        self.sql(f"ATTACH {name} AS t ({', '.join(options)})")

    def transaction_version(self, app_id: str) -> int | None:
        """The last version that an application has recorded in `t`."""
        version: int | None = self.sql("FROM delta_get_transaction_version('t', ?)", app_id)[0][0].as_py()
        return version

    def insert(self, request: Json) -> None:
        """Add the request's rows to its table."""
        rows = "read_parquet(?, hive_partitioning = false)"
        try:
            self.sql(f"INSERT INTO {table_name(request)} BY NAME FROM {rows}", request["input"])
        except duckdb.NotImplementedException as error:
            raise UnsupportedError(f"this write: {error}") from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit the statements within as one."""
        self.connection.begin()
        try:
            yield
        except BaseException:
            self.connection.rollback()
            raise
        self.connection.commit()


class DuckDb(Adapter):
    """DuckDB as a reader and a writer."""

    name = "duckdb"
    version = duckdb.__version__
    # Those of the Delta kernel, to which it leaves the protocol.
    features = (
        "catalogManaged",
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
    writer_features = (
        "appendOnly",
        "catalogManaged",
        "deletionVectors",
        "inCommitTimestamp",
        "timestampNtz",
        "vacuumProtocolCheck",
    )
    write_options = ("byName",)
    stores = ("s3",)
    catalogs = ("unity",) if RELEASE >= (1, 5) else ()

    def __init__(self) -> None:
        # A database takes its proxy from the environment as it starts, so catalogs have one of their own.
        self.databases = {"path": Database(caches=False)}

    def is_refusal(self, error: BaseException) -> bool:
        return isinstance(error, duckdb.Error) and not isinstance(error, CRASHES)

    def recovers_from(self, error: BaseException) -> bool:
        return isinstance(error, duckdb.InternalException)  # `attached` connects again.

    def open_handle(self, request: Json) -> Database:
        db = Database(caches=True)
        db.attach(request)
        return db

    def close_handle(self, request: Json) -> None:
        request["opened"].connection.close()

    @contextmanager
    def attached(self, request: Json) -> Iterator[Database]:
        """The handle's database, or one that has the table for this request only, at its version."""
        cannot_ask(request, "timestamp")
        if "opened" in request:
            cannot_ask(request, "version")
            yield request["opened"]
            return
        way = "catalog" if "catalog" in request else "path"
        if way not in self.databases:
            self.databases[way] = Database(caches=False)
        db = self.databases[way]
        try:
            db.attach(request)
            yield db
        finally:
            try:
                db.sql("DETACH DATABASE IF EXISTS t")
            except (duckdb.FatalException, duckdb.BinderException):
                # After an internal error it would fail every request. After a failed commit it cannot
                # detach a catalog, and that error must not hide the commit's.
                del self.databases[way]

    def read(self, request: Json) -> pa.Table:
        with self.attached(request) as db:
            rows = db.connection.sql(SQL.select(request, table_name(request)))
            return with_exportable_variants(rows).to_arrow_table()

    def count(self, request: Json) -> Json:
        with self.attached(request) as db:
            return {"count": db.sql(f"SELECT count(*) FROM {table_name(request)}")[0][0].as_py()}

    def txn(self, request: Json) -> Json:
        cannot_ask(request, "catalog")  # Its functions for `txn` take no table of a catalog.
        with self.attached(request) as db:
            return {"version": db.transaction_version(request["appId"])}

    def domains(self, request: Json) -> Json:
        cannot_ask(request, "catalog")  # Its function takes only a path.
        version = f", version = {request['version']}" if "version" in request else ""
        with self.attached(request) as db:
            rows = db.sql(f"FROM delta_domain_metadata(?{version})", uri(request))
        found = dict(zip(*rows.to_pydict().values(), strict=True))
        return {"domains": {name: found.get(name) for name in request["domains"]}}

    def append(self, request: Json) -> None:
        with self.attached(request) as db:
            db.insert(request)

    def txn_append(self, request: Json) -> None:
        """DuckDB commits a `txn` only if the table still has the version that its user looked up."""
        cannot_ask(request, "catalog")
        app_id, app_version = request["appId"], request["appVersion"]
        with self.attached(request) as db, db.transaction():
            reached = db.transaction_version(app_id)
            if reached is None or reached < app_version:
                record = "CALL delta_set_transaction_version('t', ?, ?::UBIGINT, ?::UBIGINT)"
                db.sql(record, app_id, app_version, reached)
                db.insert(request)

    def checkpoint(self, request: Json) -> None:
        if RELEASE < (1, 5, 1):  # `CHECKPOINT` would do nothing to a Delta table.
            raise UnsupportedError("a checkpoint in this release")
        with self.attached(request) as db:
            if catalog := UnityCatalog.of(request):
                _, schema, table = catalog.name_parts
                db.sql("CALL unity_catalog_checkpoint_table(?)", f"t.{schema}.{table}")
            else:
                db.sql("CHECKPOINT t")


if __name__ == "__main__":
    DuckDb().serve()
