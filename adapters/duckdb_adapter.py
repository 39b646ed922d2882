"""DuckDB with its `delta` extension."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from importlib.util import find_spec
from typing import Any, ClassVar

from dat_adapter import THREADS, Adapter, Json, Sql, cannot_ask

import duckdb
import pyarrow as pa


class DuckDbSql(Sql):
    types: ClassVar = Sql.types | {"timestamp": "TIMESTAMPTZ"}
    forms: ClassVar = Sql.forms | {"div": "{0} // {1}"}

    def binary(self, digits: str) -> str:
        return f"unhex('{digits}')"


SQL = DuckDbSql()


def variants_as_json(kind: Any) -> str:
    """The same type, with JSON for each variant in it. DuckDB cannot put a variant in Arrow."""
    if "VARIANT" not in str(kind):
        return str(kind)
    if kind.id == "struct":
        fields = (f"{SQL.name(name)} {variants_as_json(part)}" for name, part in kind.children)
        return f"STRUCT({', '.join(fields)})"
    if kind.id == "map":
        return f"MAP({', '.join(variants_as_json(part) for _, part in kind.children)})"
    if kind.id == "list":
        return f"{variants_as_json(kind.child)}[]"
    return "JSON"


def extension() -> str:
    """The pinned extension's file or, in an environment without it, the one from `INSTALL delta`."""
    if find_spec("duckdb_extension_delta") is None:
        return "delta"
    return str(files("duckdb_extension_delta") / f"extensions/v{duckdb.__version__}/delta.duckdb_extension")


def connect() -> Any:
    db = duckdb.connect(config={"autoinstall_known_extensions": False, "threads": THREADS})
    db.execute(f"LOAD {SQL.string(extension())}")  # DuckDB checks its signature.
    db.execute("SET GLOBAL TimeZone = 'UTC'; SET enable_external_file_cache = false")
    return db


class DuckDb(Adapter):
    name = "duckdb"
    version = duckdb.__version__
    # Those of the Delta kernel, to which it leaves the protocol.
    features = (
        *("columnMapping", "deletionVectors", "timestampNtz", "v2Checkpoint", "vacuumProtocolCheck"),
        *("typeWidening", "typeWidening-preview", "variantType", "variantType-preview"),
        *("variantShredding", "variantShredding-preview"),
    )
    writer_features = ("appendOnly", "deletionVectors", "timestampNtz")
    representation = ("variant_as_json",)

    def __init__(self) -> None:
        self.db = connect()

    def sql(self, sql: str, *parameters: Any) -> pa.Table:
        return self.db.execute(sql, parameters).to_arrow_table()

    @contextmanager
    def attached(self, request: Json) -> Iterator[None]:
        """Name the table `t` for one request, at the request's version."""
        cannot_ask(request, "timestamp")
        version = f", VERSION {request['version']}" if "version" in request else ""
        try:
            self.db.execute(f"ATTACH {SQL.string(request['table'])} AS t (TYPE delta{version})")
            yield
        finally:
            try:
                self.db.execute("DETACH DATABASE IF EXISTS t")
            except duckdb.FatalException:  # After an internal error it would refuse every request.
                self.db = connect()

    def read(self, request: Json) -> pa.Table:
        with self.attached(request):
            rows = self.db.sql(SQL.select(request, "t"))
            if any("VARIANT" in str(kind) for kind in rows.types):
                columns = zip(map(SQL.name, rows.columns), map(variants_as_json, rows.types), strict=True)
                rows = rows.project(", ".join(f"CAST({name} AS {kind}) AS {name}" for name, kind in columns))
            return rows.to_arrow_table()

    def count(self, request: Json) -> Json:
        with self.attached(request):
            return {"count": self.sql("SELECT count(*) FROM t")[0][0].as_py()}

    def txn(self, request: Json) -> Json:
        with self.attached(request):
            return {
                "version": self.sql("FROM delta_get_transaction_version('t', ?)", request["appId"])[0][
                    0
                ].as_py()
            }

    def domains(self, request: Json) -> Json:
        version = f", version = {request['version']}" if "version" in request else ""
        with self.attached(request):
            rows = self.sql(f"FROM delta_domain_metadata(?{version})", request["table"])
        found = dict(zip(*rows.to_pydict().values(), strict=True))
        return {"domains": {name: found.get(name) for name in request["domains"]}}

    def append(self, request: Json) -> None:
        with self.attached(request):
            self.sql(
                "INSERT INTO t BY NAME FROM read_parquet(?, hive_partitioning = false)", request["input"]
            )

    def checkpoint(self, request: Json) -> None:
        with self.attached(request):
            self.sql("CHECKPOINT t")


if __name__ == "__main__":
    DuckDb().serve()
