"""The operations of a Spark session, however it was started."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dat_adapter import Adapter, Json, plain_columns
from dat_contract import WRITE_OPTIONS

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql.pandas.types import from_arrow_type
from pyspark.sql.types import AnsiIntervalType, ArrayType, MapType, StructType, UserDefinedType, VariantType

from spark_errors import SparkError
from spark_sql import SQL

READ_OPTIONS = {
    "version": "versionAsOf",
    "timestamp": "timestampAsOf",
    "startVersion": "startingVersion",
    "endVersion": "endingVersion",
    "startTimestamp": "startingTimestamp",
    "endTimestamp": "endingTimestamp",
}
SETTINGS = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.ansi.enabled": "true",
    "spark.sql.variable.substitute": "false",
    "spark.databricks.delta.allowArbitraryProperties.enabled": "true",
    "spark.databricks.delta.retentionDurationCheck.enabled": "false",
    "spark.databricks.delta.schema.typeCheck.enabled": "false",  # It bars columns of intervals.
    # The suite's commits are dated long ago.
    "spark.databricks.delta.vacuum.enforceTimeTravelWithinDeletedFileRetentionDuration": "false",
}
TARGET_SIZE = "spark.databricks.delta.optimize.maxFileSize"


def has_interval(kind: Any) -> bool:
    """Whether one of PySpark's types is an interval, or has one at any depth."""
    if isinstance(kind, StructType):
        return any(has_interval(field.dataType) for field in kind)
    if isinstance(kind, ArrayType):
        return has_interval(kind.elementType)
    if isinstance(kind, MapType):
        return has_interval(kind.keyType) or has_interval(kind.valueType)
    return isinstance(kind, AnsiIntervalType)


def own_type(given: pa.DataType, in_table: Any) -> Any:
    """PySpark's type for rows that have columns of their own.

    `in_table` is the table's type in the same place, or `None`. It tells only what Parquet does not show.
    """
    if isinstance(in_table, VariantType | UserDefinedType) and given.num_fields:
        return in_table
    if isinstance(in_table, AnsiIntervalType) and pa.types.is_integer(given):
        return in_table
    if pa.types.is_struct(given):
        known = {field.name.lower(): field.dataType for field in getattr(in_table, "fields", [])}
        fields = StructType()
        for field in given:
            fields.add(field.name, own_type(field.type, known.get(field.name.lower())))
        return fields
    if pa.types.is_map(given):
        key = own_type(given.key_type, getattr(in_table, "keyType", None))
        return MapType(key, own_type(given.item_type, getattr(in_table, "valueType", None)))
    if pa.types.is_list(given):
        return ArrayType(own_type(given.value_type, getattr(in_table, "elementType", None)))
    return from_arrow_type(given, prefer_timestamp_ntz=True)


def write_settings(request: Json) -> dict[str, str]:
    """The options of a dataframe writer that a request's optional fields stand for."""
    options = {}
    if request.get("mergeSchema"):
        options["mergeSchema"] = "true"
    if request.get("dynamic"):
        options["partitionOverwriteMode"] = "dynamic"
    if "appId" in request:
        options |= {"txnAppId": request["appId"], "txnVersion": str(request["appVersion"])}
    return options


class SparkApi(Adapter, ABC):
    """What any engine with Spark's API and a `delta` format can be asked."""

    spark: Any
    features: tuple[str, ...] = (
        "columnMapping",
        "deletionVectors",
        "timestampNtz",
        "v2Checkpoint",
        "vacuumProtocolCheck",
        "typeWidening",
        "typeWidening-preview",
        "variantType",
        "variantType-preview",
        "variantShredding",
        "variantShredding-preview",
    )
    writer_features: tuple[str, ...] = (
        *features,
        "allowColumnDefaults",
        "appendOnly",
        "checkConstraints",
        "generatedColumns",
        "identityColumns",
        "inCommitTimestamp",
        "invariants",
    )

    @abstractmethod
    def arrow(self, rows: Any) -> pa.Table:
        """A dataframe's rows as the engine sent them.

        `toArrow` will not do, since it adds a cast that fails on NOT NULL in a null struct.
        """

    @abstractmethod
    @contextmanager
    def named(self, request: Json) -> Iterator[str]:
        """What SQL calls the request's table."""

    @abstractmethod
    def input(self, request: Json) -> Any:
        """A dataframe of the rows that a writer is given."""

    def load(self, reader: Any, request: Json) -> Any:
        """The dataframe that a reader makes of the request's table."""
        return reader.format("delta").load(request["table"])

    def scan(self, request: Json, **options: str) -> Any:
        """The dataframe of the request's version or changes, filtered."""
        options |= {option: str(request[key]) for key, option in READ_OPTIONS.items() if key in request}
        rows = self.load(self.spark.read.options(**options), request)
        return rows.where(request["predicate"]) if "predicate" in request else rows

    def rows(self, request: Json, **options: str) -> pa.Table:
        """The rows of that dataframe, in the request's columns."""
        rows = self.scan(request, **options)
        return self.arrow(rows.select(*map(SQL.name, request["columns"])) if "columns" in request else rows)

    def read(self, request: Json) -> pa.Table:
        return self.rows(request)

    def cdf(self, request: Json) -> pa.Table:
        return self.rows(request, readChangeFeed="true")

    def count(self, request: Json) -> Json:
        return {"count": self.scan(request).count()}

    def run(self, request: Json, verb: str, *endings: str) -> None:
        """Run `VERB table ENDING` for each of the endings."""
        with self.named(request) as name:
            for ending in endings:
                self.execute(f"{verb} {name} {ending}")

    def execute(self, statement: str) -> None:
        """Run a statement that changes a table."""
        self.spark.sql(statement).collect()

    def writer(self, request: Json) -> Any:
        """A dataframe writer with the request's rows."""
        return self.input(request).write.format("delta").options(**write_settings(request))

    def append(self, request: Json) -> None:
        self.writer(request).save(request["table"], mode="append")

    def overwrite(self, request: Json) -> None:
        writer = self.writer(request)
        if "predicate" in request:
            writer = writer.option("replaceWhere", request["predicate"])
        if "schema" in request:  # The new schema is that of the rows.
            plain_columns(request["schema"])
        if "schema" in request or "partitionBy" in request:
            writer = writer.option("overwriteSchema", "true")
        writer.save(request["table"], mode="overwrite", partitionBy=request.get("partitionBy") or None)

    def delete(self, request: Json) -> None:
        self.run(request, "DELETE FROM", SQL.where(request))

    def truncate(self, request: Json) -> None:
        """`TRUNCATE TABLE` takes no Delta table, so a user deletes without a condition."""
        self.run(request, "DELETE FROM", "")

    def update(self, request: Json) -> None:
        self.run(request, "UPDATE", SQL.update(request))

    update_fields = update

    def merge(self, request: Json) -> None:
        rows = self.input(request)
        rows.createOrReplaceTempView("dat_source")
        self.run(request, "MERGE INTO", SQL.merge(request, "dat_source", rows.columns))

    def merge_into(self, request: Json) -> None:
        self.input(request).createOrReplaceTempView("dat_source")
        verb = "MERGE WITH SCHEMA EVOLUTION INTO" if request.get("mergeSchema") else "MERGE INTO"
        self.run(request, verb, SQL.merge_into(request, "dat_source"))

    def alter(self, request: Json) -> None:
        self.run(request, "ALTER TABLE", *SQL.changes(request))


class DeltaSpark(SparkApi):
    """Spark itself with Delta Lake, which can be asked more than other engines with its API."""

    name = "spark"
    writer_features = (
        *SparkApi.writer_features,
        "changeDataFeed",
        "checkpointProtection",
        "clustering",
        "domainMetadata",
        "icebergCompatV1",
        "icebergCompatV2",
        "materializePartitionColumns",
        "rowTracking",
    )
    write_options = WRITE_OPTIONS

    def is_refusal(self, error: BaseException) -> bool:
        return isinstance(error, SparkError) and error.is_refusal()

    def recovers_from(self, error: BaseException) -> bool:
        return isinstance(error, SparkError) and not error.harms_jvm()

    @contextmanager
    def named(self, request: Json) -> Iterator[str]:
        yield f"delta.{SQL.name(request['table'])}"

    def input(self, request: Json) -> Any:
        """Parquet alone does not show a variant or a void, so the table's types help to read the file."""
        if "schema" in request:
            schema = StructType.fromJson(request["schema"])
        else:
            schema = self.spark.read.format("delta").load(request["table"]).schema
        given = pq.read_schema(request["input"])
        if request.get("byName") or request.get("mergeSchema") or request["op"] == "merge_into":
            columns = own_type(pa.struct(given), schema)
        else:
            columns = StructType()
            for name in given.names:
                columns.add(name, schema[name].dataType)
        return self.spark.read.schema(columns).parquet(request["input"])

    def row_tracking(self, request: Json) -> pa.Table:
        columns = (name if name.startswith("_metadata.") else SQL.name(name) for name in request["columns"])
        return self.arrow(self.scan(request).select(*columns))

    def create(self, request: Json) -> None:
        self.run(request, "CREATE TABLE", SQL.definition(request))

    def append(self, request: Json) -> None:
        """`save` takes no intervals, whatever the table, but an append by the table's name does."""
        rows, options = self.input(request), write_settings(request)
        if not has_interval(rows.schema):
            rows.write.format("delta").save(request["table"], mode="append", **options)
            return
        with self.named(request) as name:
            rows.writeTo(name).options(**options).append()

    txn_append = append

    def alter(self, request: Json) -> None:
        """Spark wants some features enabled by hand before a change uses them, and its error says which."""
        try:
            super().alter(request)
        except Exception as raised:
            error = self.explained(raised)
            if not isinstance(error, SparkError) or not error.features_to_enable():
                raise
            super().alter({"table": request["table"], "addFeatures": error.features_to_enable()})
            super().alter(request)

    def optimize(self, request: Json) -> None:
        ending = SQL.where(request)
        if "zOrderBy" in request:
            ending += f" ZORDER BY ({', '.join(map(SQL.path, request['zOrderBy']))})"
        if "targetSize" in request:
            self.spark.conf.set(TARGET_SIZE, str(request["targetSize"]))
        else:
            self.spark.conf.unset(TARGET_SIZE)
        self.run(request, "OPTIMIZE", ending)

    def restore(self, request: Json) -> None:
        self.run(request, "RESTORE TABLE", f"TO VERSION AS OF {request['version']}")

    def vacuum(self, request: Json) -> None:
        self.run(request, "VACUUM", "RETAIN 0 HOURS")
