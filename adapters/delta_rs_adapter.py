"""delta-rs, through the `deltalake` package and the DataFusion inside it."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, ClassVar

from dat_adapter import (
    BACKOFF_MS,
    RETRIES,
    Adapter,
    Json,
    Sql,
    Storage,
    UnityCatalog,
    UnsupportedError,
    cannot_ask,
    column_demands,
    input_rows,
    instant,
    merge_clauses,
    offered,
    plain_columns,
    release,
)
from dat_contract import raised_in

import deltalake
import pyarrow as pa
from deltalake import (
    CommitProperties,
    DeltaTable,
    QueryBuilder,
    Schema,
    TableFeatures,
    Transaction,
    write_deltalake,
)
from deltalake.exceptions import DeltaError


class DataFusionSql(Sql):
    """The SQL of DataFusion, which delta-rs queries with."""

    quote = "`"
    types: ClassVar = Sql.types | {"binary": "BYTEA"}
    forms: ClassVar = Sql.forms | {"element_at/map": "map_extract({all})[1]"}

    def path(self, path: Sequence[str]) -> str:
        return self.name(path[0]) + "".join(f"[{self.string(field)}]" for field in path[1:])

    def cast(self, value: str, kind: Json | str) -> str:
        if kind == "timestamp":  # SQL's own name for the type leaves the zone to the session.
            return f"""arrow_cast({value}, 'Timestamp(Microsecond, Some("UTC"))')"""
        return super().cast(value, kind)


class MergeSql(DataFusionSql):
    """The expressions of a merge, in which a column's path starts with the alias of its side."""

    def path(self, path: Sequence[str]) -> str:
        return f"{self.name(path[0])}.{super().path(path[1:])}"


SQL = DataFusionSql()
MERGE_SQL = MergeSql()
CONSTRAINT_PREFIX = "delta.constraints."
RELEASE = release(deltalake.__version__)


def table_uri(request: Json) -> str:
    """What delta-rs calls the request's table."""
    catalog = UnityCatalog.of(request)
    return str(request["table"]) if catalog is None else f"uc://{catalog.name}"


def storage_options(request: Json) -> dict[str, str] | None:
    """What delta-rs needs to reach the request's table. How it commits is left at its default."""
    if catalog := UnityCatalog.of(request):
        return {
            "catalog_managed": "true",
            "databricks_host": catalog.url,
            "databricks_token": catalog.token,
            "unity_allow_http_url": "true",
        }
    storage = Storage.of(request)
    if storage is None:
        return None
    return storage.aws_settings() | {
        "max_retries": str(RETRIES),
        "backoff_config.init_backoff": "1ms",
        "backoff_config.max_backoff": f"{BACKOFF_MS}ms",
    }


def latest(request: Json) -> DeltaTable:
    """The table at its latest version: a new object, or the handle's after a refresh."""
    if "opened" not in request:
        return DeltaTable(table_uri(request), storage_options=storage_options(request))
    table: DeltaTable = request["opened"]
    table.update_incremental()
    return table


def load(request: Json) -> DeltaTable:
    """The table at the request's version or time."""
    if "version" not in request:
        table = latest(request)
    elif "opened" in request:
        table = request["opened"]
        table.load_as_version(request["version"])
    else:
        table = DeltaTable(
            table_uri(request), version=request["version"], storage_options=storage_options(request)
        )
    if "timestamp" in request:
        table.load_as_version(instant(request["timestamp"]))
    return table


def query(request: Json, sql: str) -> pa.Table:
    """Run SQL in which the request's table is called `t`."""
    return pa.table(QueryBuilder().register("t", load(request)).execute(sql).read_all())


def merge_options(request: Json) -> Json:
    """The keyword arguments of delta-rs's `merge`."""
    return {"predicate": SQL.same_key(request), "source_alias": "source", "target_alias": "target"}


def run_merge(request: Json, merger: Any) -> None:
    """Give a merge the request's clauses, and run it."""
    if request["whenMatched"] == "update":
        merger = merger.when_matched_update_all()
    if request["whenMatched"] == "delete":
        merger = merger.when_matched_delete()
    if request["whenNotMatched"] == "insert":
        merger = merger.when_not_matched_insert_all()
    merger.execute()


def merge_into_options(request: Json) -> Json:
    """The keyword arguments of delta-rs's `merge`, for a merge with clauses of its own."""
    return {
        "predicate": MERGE_SQL.value(request["on"]),
        "source_alias": request["sourceAlias"],
        "target_alias": request["targetAlias"],
        "merge_schema": request.get("mergeSchema", False),
    }


def run_merge_into(request: Json, merger: Any) -> None:
    """Give a merge the request's own clauses, and run it."""
    for kind, clause in merge_clauses(request):
        # delta-rs names its methods after the SQL, as in `when_not_matched_insert`.
        method = f"when_{kind.lower().replace(' ', '_')}_{clause['action']}"
        predicate = MERGE_SQL.value(clause["condition"]) if "condition" in clause else None
        if "set" in clause:
            updates = {target_of(value["path"]): MERGE_SQL.value(value) for value in clause["set"]}
            merger = getattr(merger, method)(updates, predicate)
        elif clause["action"] == "delete":
            merger = getattr(merger, method)(predicate)
        else:
            merger = getattr(merger, f"{method}_all")(predicate)
    merger.execute()


def target_of(path: Sequence[str]) -> str:
    """The column or struct field that is given a new value."""
    if len(path) > 1 and RELEASE < (1, 7):  # It would take the struct's name for a table's.
        raise UnsupportedError("a new value for a nested field in this release")
    return ".".join(map(SQL.name, path))


def top_level(path: Sequence[str]) -> str:
    """A column's name, for a call of delta-rs that takes no field of a struct."""
    if len(path) > 1:
        raise UnsupportedError("this on a nested field")
    return path[0]


def append_options(request: Json) -> Json:
    """The keyword arguments with which delta-rs appends as the request says."""
    return {"schema_mode": "merge" if request.get("mergeSchema") else None}


def overwrite_options(request: Json) -> Json:
    """The keyword arguments with which delta-rs overwrites as the request says."""
    replaces = "schema" in request or "partitionBy" in request
    return {
        "predicate": SQL.condition(request),
        "schema_mode": "overwrite" if replaces else append_options(request)["schema_mode"],
        "partition_by": request.get("partitionBy"),
    }


def table_features(names: Sequence[str]) -> list[TableFeatures]:
    """delta-rs's own constants for the features of these names."""
    known = {name.lower(): getattr(TableFeatures, name) for name in dir(TableFeatures) if name[0].isupper()}
    known["timestampntz"] = TableFeatures.TimestampWithoutTimezone
    try:
        return [known[name.replace("-", "").lower()] for name in names]
    except KeyError as error:
        raise UnsupportedError(f"the feature {error}") from error


def are_reserved(properties: Json) -> bool:
    """Whether delta-rs may keep its guard against unknown keys, which a user's own key would trip."""
    return all(key.startswith("delta.") for key in properties)


@contextmanager
def unsupported_when(pattern: str, what: str) -> Iterator[None]:
    """Answer `unsupported` to an error in which delta-rs says that it lacks something.

    All such errors have one type, so only their text tells them from refusals.
    """
    try:
        yield
    except DeltaError as error:
        if lacked := re.search(pattern, str(error)):
            raise UnsupportedError(what.format(lacked[1])) from error
        raise


# For when the guard against unknown keys stops a property.
known_properties = partial(unsupported_when, r"Error parsing property ('.*?')", "the property {}")
# For when a commit would change the definition of a catalog's table.
fixed_definition = partial(
    unsupported_when, "do not allow (metadata or protocol changes) yet", "{} in a catalog"
)


def partition_filters(node: Json) -> list[tuple[str, str, Any]]:
    """The only filter that compaction takes: comparisons of a column with constants, all true."""
    match node:
        case {"op": "and", "args": args}:
            return [part for arg in args for part in partition_filters(arg)]
        case {"op": "in", "args": [{"path": [name]}, *rest]} if all(arg.get("value") for arg in rest):
            return [(name, "in", [arg["value"] for arg in rest])]
        case {"op": "=" | "<>" | "<" | "<=" | ">" | ">=", "args": [{"path": [name]}, {"value": str(text)}]}:
            return [(name, node["op"].replace("<>", "!="), text)]
    raise UnsupportedError("this filter in `optimize`")


def is_delta_rs_refusal(error: BaseException) -> bool:
    """Whether delta-rs turned down a request. The engines that are built on it ask this too."""
    # A stream of rows that fails raises a bare `Exception`, which no bug in Python does.
    if isinstance(error, DeltaError) or type(error) is Exception:
        return True
    return isinstance(error, OSError | ValueError) and raised_in(error, "deltalake")


def parse_schema(schema: Json) -> Schema:
    """Native code turns down a type that it lacks, so no frame of `deltalake` marks that as a refusal."""
    try:
        return Schema.from_json(json.dumps(schema))
    except ValueError as error:
        raise DeltaError(str(error)) from error


class DeltaRs(Adapter):
    """delta-rs as a reader and a writer."""

    name = "delta-rs"
    version = deltalake.__version__
    features = (
        "catalogManaged",
        "columnMapping",
        "deletionVectors",
        "timestampNtz",
        "v2Checkpoint",
        "vacuumProtocolCheck",
        "variantType",
        "variantType-preview",
    )
    writer_features = (
        *features,
        "appendOnly",
        "changeDataFeed",
        "checkConstraints",
        "generatedColumns",
        "inCommitTimestamp",
        "invariants",
    )
    write_options = ("byName", "mergeSchema", "zOrderBy", "targetSize", "dropNotNull", "setComment")
    representation = ("commit_timestamp_without_zone",)
    stores = ("s3",)
    catalogs = ("unity",) if RELEASE >= (1, 7) else ()

    def is_refusal(self, error: BaseException) -> bool:
        return is_delta_rs_refusal(error)

    def open_handle(self, request: Json) -> DeltaTable:
        return latest(request)

    def read(self, request: Json) -> pa.Table:
        return query(request, SQL.select(request, "t"))

    def count(self, request: Json) -> Json:
        return {"count": query(request, "SELECT count(*) FROM t")[0][0].as_py()}

    @unsupported_when("(Column mapping) is not supported", "the change feed with {}")
    def cdf(self, request: Json) -> pa.Table:
        start, end = (request.get(key) for key in ("startTimestamp", "endTimestamp"))
        changes = load(request).load_cdf(
            starting_version=request.get("startVersion", 0),
            ending_version=request.get("endVersion"),
            starting_timestamp=start and instant(start).isoformat(),
            ending_timestamp=end and instant(end).isoformat(),
            columns=request.get("columns"),
            predicate=SQL.condition(request),
        )
        return pa.table(changes.read_all())

    def snapshot(self, request: Json) -> Json:
        table = load(request)
        protocol, metadata = table.protocol(), table.metadata()
        features = {"readerFeatures": protocol.reader_features, "writerFeatures": protocol.writer_features}
        optional = {
            "name": metadata.name,
            "description": metadata.description,
            "createdTime": metadata.created_time,
        }
        return {
            "version": table.version(),
            "protocol": {
                "minReaderVersion": protocol.min_reader_version,
                "minWriterVersion": protocol.min_writer_version,
                **{key: value for key, value in features.items() if value is not None},
            },
            "metadata": {
                "id": metadata.id,
                "schemaString": table.schema().to_json(),
                "partitionColumns": metadata.partition_columns,
                "configuration": metadata.configuration,
                **{key: value for key, value in optional.items() if value is not None},
            },
        }

    def txn(self, request: Json) -> Json:
        return {"version": load(request).transaction_version(request["appId"])}

    @known_properties()
    def create(self, request: Json) -> None:
        cannot_ask(request, "clusterBy", "catalog")
        if "CURRENT_DEFAULT" in column_demands(request["schema"]):  # It would store the key as any other.
            raise UnsupportedError("a column with a default")
        features = table_features(request.get("features", []))
        properties = dict(request.get("properties", {}))
        keys = [key for key in properties if key.startswith(CONSTRAINT_PREFIX)]
        constraints = {key.removeprefix(CONSTRAINT_PREFIX): properties.pop(key) for key in keys}
        table = DeltaTable.create(
            request["table"],
            parse_schema(request["schema"]),
            partition_by=request.get("partitionBy"),
            configuration=properties,
            storage_options=storage_options(request),
            raise_if_key_not_exists=are_reserved(properties),
        )
        if constraints:
            table.alter.add_constraint(constraints)
        if features:
            table.alter.add_feature(features, allow_protocol_versions_increase=True)

    def append(self, request: Json) -> None:
        write_deltalake(load(request), input_rows(request), mode="append", **append_options(request))

    def txn_append(self, request: Json) -> None:
        """delta-rs records the `txn` and guards it against rivals, but has its user look it up first."""
        table = load(request)
        reached = table.transaction_version(request["appId"])
        if reached is None or reached < request["appVersion"]:
            commit = CommitProperties(app_transactions=[Transaction(request["appId"], request["appVersion"])])
            write_deltalake(table, input_rows(request), mode="append", commit_properties=commit)

    @fixed_definition()
    def overwrite(self, request: Json) -> None:
        if "schema" in request:  # The new schema is that of the rows.
            plain_columns(request["schema"], "NOT NULL")
        write_deltalake(load(request), input_rows(request), mode="overwrite", **overwrite_options(request))

    def delete(self, request: Json) -> None:
        load(request).delete(SQL.condition(request))

    def truncate(self, request: Json) -> None:
        load(request).delete()

    def update(self, request: Json) -> None:
        updates = {SQL.name(name): SQL.value(value) for name, value in request["set"].items()}
        load(request).update(updates, predicate=SQL.condition(request))

    def update_fields(self, request: Json) -> None:
        updates = {target_of(value["path"]): SQL.value(value) for value in request["set"]}
        load(request).update(updates, predicate=SQL.condition(request))

    def merge(self, request: Json) -> None:
        run_merge(request, load(request).merge(input_rows(request), **merge_options(request)))

    @fixed_definition()
    def merge_into(self, request: Json) -> None:
        run_merge_into(request, load(request).merge(input_rows(request), **merge_into_options(request)))

    @known_properties()
    @fixed_definition()
    def alter(self, request: Json) -> None:
        cannot_ask(request, "parent")
        alter = load(request).alter
        match request:
            case {"addColumns": fields}:
                alter.add_columns(parse_schema({"type": "struct", "fields": fields}).fields)
            case {"dropColumns": paths}:
                offered(alter, "drop_columns")([".".join(map(SQL.name, path)) for path in paths])
            case {"dropNotNull": path}:
                offered(alter, "drop_column_not_null")(top_level(path))
            case {"setComment": {"path": path, "comment": comment}}:
                alter.set_column_metadata(top_level(path), {"comment": comment})
            case {"setProperties": properties}:
                alter.set_table_properties(properties, raise_if_not_exists=are_reserved(properties))
            case {"addConstraint": {"name": name, "sql": sql}}:  # The log keeps it, as Spark SQL.
                alter.add_constraint({name: sql})
            case {"dropConstraint": name}:
                alter.drop_constraint(name)
            case {"addFeatures": names}:
                alter.add_feature(table_features(names), allow_protocol_versions_increase=True)
            case _:
                raise UnsupportedError("this change")

    def optimize(self, request: Json) -> None:
        filters = partition_filters(request["filter"]) if "filter" in request else None
        optimizer = load(request).optimize
        if "zOrderBy" in request:
            columns = [".".join(path) for path in request["zOrderBy"]]
            optimizer.z_order(columns, filters, target_size=request.get("targetSize"))
        else:
            optimizer.compact(filters, target_size=request.get("targetSize"))

    @fixed_definition()
    def restore(self, request: Json) -> None:
        latest(request).restore(request["version"])

    def checkpoint(self, request: Json) -> None:
        load(request).create_checkpoint()

    def clean_log(self, request: Json) -> None:
        load(request).cleanup_metadata()

    def vacuum(self, request: Json) -> None:
        load(request).vacuum(retention_hours=0, dry_run=False, enforce_retention_duration=False, full=True)


if __name__ == "__main__":
    DeltaRs().serve()
