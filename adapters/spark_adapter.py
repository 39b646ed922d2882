"""Spark with Delta Lake, through the Spark Connect server that `DAT_SPARK_URL` names."""

import os
import sys
from typing import Any, ClassVar
from uuid import uuid4

from dat_adapter import Adapter, Json, Sql, UnsupportedError, cannot_ask, plain_columns
from dat_contract import JAVA_CRASHES

import pyarrow as pa
from pyspark.errors.exceptions.connect import SparkConnectGrpcException
from pyspark.sql import SparkSession


class SparkSql(Sql):
    """Names, strings and types. Expressions arrive as Spark SQL already."""

    quote = "`"
    types: ClassVar = Sql.types | {
        "float": "FLOAT",
        **{
            name: name.upper()
            for name in ("string", "binary", "timestamp", "timestamp_ntz", "variant", "void")
        },
    }

    def string(self, text: str) -> str:
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"

    def condition(self, request: Json) -> str | None:
        return request.get("predicate")

    def nested_type(self, kind: Json) -> str:
        if kind["type"] == "struct":
            return f"STRUCT<{', '.join(self.column(field) for field in kind['fields'])}>"
        if not kind.get("containsNull", kind.get("valueContainsNull")):
            raise UnsupportedError(f"NOT NULL inside the type {kind['type']}")
        if kind["type"] == "array":
            return f"ARRAY<{self.type(kind['elementType'])}>"
        return f"MAP<{self.type(kind['keyType'])}, {self.type(kind['valueType'])}>"

    def column(self, field: Json, *parent: str) -> str:
        """The declaration of a column, or of a field of the struct at `parent`."""
        words = [self.path([*parent, field["name"]]), self.type(field["type"])]
        if not field["nullable"]:
            words.append("NOT NULL")
        metadata = field["metadata"]
        for key, value in metadata.items():
            if key == "comment":
                words.append(f"COMMENT {self.string(value)}")
            elif key == "CURRENT_DEFAULT":
                words.append(f"DEFAULT {value}")
            elif key == "delta.generationExpression":
                words.append(f"GENERATED ALWAYS AS ({value})")
            elif key == "delta.identity.start":
                when = "BY DEFAULT" if metadata["delta.identity.allowExplicitInsert"] else "ALWAYS"
                step = metadata["delta.identity.step"]
                words.append(f"GENERATED {when} AS IDENTITY (START WITH {value} INCREMENT BY {step})")
            elif not key.startswith("delta.identity."):
                raise UnsupportedError(f"columns with {key}")
        return " ".join(words)

    def properties(self, properties: Json) -> str:
        """A `TBLPROPERTIES` clause."""
        pairs = (f"{self.string(key)} = {self.string(value)}" for key, value in properties.items())
        return f"TBLPROPERTIES ({', '.join(pairs)})"

    def definition(self, request: Json) -> str:
        """What follows `CREATE TABLE name`, up to the location."""
        fields = request["schema"]["fields"]
        clauses = [f"({', '.join(map(self.column, fields))}) USING delta"]
        if request.get("partitionBy"):
            clauses.append(f"PARTITIONED BY ({self.names(request['partitionBy'])})")
        if request.get("clusterBy"):
            clauses.append(f"CLUSTER BY ({', '.join(map(self.path, request['clusterBy']))})")
        features = request.get("features", [])
        if any("CURRENT_DEFAULT" in field["metadata"] for field in fields):
            features = [*features, "allowColumnDefaults"]  # Spark wants this one asked for by name.
        if properties := request.get("properties", {}) | feature_properties(features):
            clauses.append(self.properties(properties))
        return " ".join(clauses)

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

    def changes(self, request: Json) -> list[str]:  # noqa: C901, PLR0911, PLR0912
        """What follows `ALTER TABLE name`, for each statement that the change takes."""
        match request:
            case {"addColumns": fields}:
                columns = (self.column(field, *request.get("parent", [])) for field in fields)
                return [f"ADD COLUMNS ({', '.join(columns)})"]
            case {"dropColumns": paths}:
                return [f"DROP COLUMNS ({', '.join(map(self.path, paths))})"]
            case {"renameColumn": {"path": path, "to": name}}:
                return [f"RENAME COLUMN {self.path(path)} TO {self.name(name)}"]
            case {"changeType": {"path": path, "type": kind}}:
                return [f"ALTER COLUMN {self.path(path)} TYPE {self.type(kind)}"]
            case {"reorder": names}:
                return [f"ALTER COLUMN {self.name(name)} FIRST" for name in reversed(names)]
            case {"setProperties": properties}:
                return [f"SET {self.properties(properties)}"]
            case {"unsetProperties": keys}:
                return [f"UNSET TBLPROPERTIES ({', '.join(map(self.string, keys))})"]
            case {"addConstraint": {"name": name, "sql": sql}}:
                return [f"ADD CONSTRAINT {self.name(name)} CHECK ({sql})"]
            case {"dropConstraint": name}:
                return [f"DROP CONSTRAINT {self.name(name)}"]
            case {"setDefault": {"column": name, "sql": sql}}:
                return [f"ALTER COLUMN {self.name(name)} SET DEFAULT {sql}"]
            case {"setDefault": {"column": name}}:
                return [f"ALTER COLUMN {self.name(name)} DROP DEFAULT"]
            case {"clusterBy": paths}:
                return [f"CLUSTER BY ({', '.join(map(self.path, paths))})" if paths else "CLUSTER BY NONE"]
            case {"addFeatures": names}:
                return [f"SET {self.properties(feature_properties(names))}"]
            case {"dropFeature": name}:
                return [f"DROP FEATURE {self.name(name)}"]
        raise UnsupportedError("this change")


SQL = SparkSql()
READ_OPTIONS = {
    "version": "versionAsOf",
    "timestamp": "timestampAsOf",
    "startVersion": "startingVersion",
    "endVersion": "endingVersion",
    "startTimestamp": "startingTimestamp",
    "endTimestamp": "endingTimestamp",
}
REFUSING_STATUSES = ("INVALID_ARGUMENT", "NOT_FOUND", "UNIMPLEMENTED")
SETTINGS = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.ansi.enabled": "true",
    "spark.sql.variable.substitute": "false",
    "spark.databricks.delta.retentionDurationCheck.enabled": "false",
    # The suite's commits are dated long ago.
    "spark.databricks.delta.vacuum.enforceTimeTravelWithinDeletedFileRetentionDuration": "false",
}


def feature_properties(names: list[str]) -> Json:
    """The table properties that ask for these features."""
    return {f"delta.feature.{name}": "supported" for name in names}


def arrow(rows: Any) -> pa.Table:
    """The rows as the server sent them. `toArrow` adds a cast that fails on NOT NULL in a null struct."""
    return rows._to_table()[0]


class SparkConnect(Adapter):
    """What any Spark Connect server with a `delta` format can be asked."""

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

    def __init__(self, url: str) -> None:
        self.spark: Any = SparkSession.builder.remote(url).create()
        # By default the client calls a dead server again and again for ten minutes.
        self.spark.client.set_retry_policies([])
        self.spark.client.disable_reattachable_execute()
        for key, value in SETTINGS.items():
            self.spark.conf.set(key, value)

    def is_outage(self, error: BaseException) -> bool:
        """A server that is shutting down raises errors of every type, so it is given a trivial job."""
        try:
            self.spark.range(1).count()
        except Exception:
            return True
        return False

    def is_refusal(self, error: BaseException) -> bool:
        if not isinstance(error, SparkConnectGrpcException):
            return False
        # Only an error that the server has described gets a subclass. A panic in Sail just cuts the call.
        if type(error) is SparkConnectGrpcException:
            return error.getGrpcStatusCode().name in REFUSING_STATUSES
        # Spark names an exception that it does not know, or that failed a task, only in the text.
        summary = str(error).partition("JVM stacktrace:")[0]
        return not any(name in summary for name in (*JAVA_CRASHES, "[INTERNAL_ERROR"))

    def scan(self, request: Json, **options: str) -> Any:
        """The dataframe of the request's version or changes, filtered."""
        options |= {option: str(request[key]) for key, option in READ_OPTIONS.items() if key in request}
        rows = self.spark.read.format("delta").options(**options).load(request["table"])
        return rows.where(request["predicate"]) if "predicate" in request else rows

    def rows(self, request: Json, **options: str) -> pa.Table:
        """The rows of that dataframe, in the request's columns."""
        rows = self.scan(request, **options)
        return arrow(rows.select(*map(SQL.name, request["columns"])) if "columns" in request else rows)

    def read(self, request: Json) -> pa.Table:
        return self.rows(request)

    def cdf(self, request: Json) -> pa.Table:
        return self.rows(request, readChangeFeed="true")

    def count(self, request: Json) -> Json:
        return {"count": self.scan(request).count()}

    def register(self, request: Json, definition: str = "USING delta") -> str:
        """Give the table a name in the catalog, which not every server can do without."""
        name = f"dat_{uuid4().hex}"
        self.spark.sql(f"CREATE TABLE {name} {definition} LOCATION {SQL.string(request['table'])}")
        return name

    def release(self, name: str) -> None:
        """Take the table's name out of the catalog again."""
        self.spark.sql(f"DROP TABLE {name}")  # An external table keeps its files.

    def run(self, request: Json, verb: str, *endings: str) -> None:
        """Run `VERB table ENDING` for each of the endings."""
        name = self.register(request)
        try:
            for ending in endings:
                self.spark.sql(f"{verb} {name} {ending}").collect()
        finally:
            self.release(name)

    def create(self, request: Json) -> None:
        self.release(self.register(request, SQL.definition(request)))

    def writer(self, request: Json) -> Any:
        """A dataframe writer with the request's rows."""
        return self.spark.read.parquet(request["input"]).write.format("delta")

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

    def update(self, request: Json) -> None:
        values = ", ".join(f"{SQL.name(name)} = {value['sql']}" for name, value in request["set"].items())
        self.run(request, "UPDATE", f"SET {values}{SQL.where(request)}")

    def merge(self, request: Json) -> None:
        rows = self.spark.read.parquet(request["input"])
        rows.createOrReplaceTempView("dat_source")
        self.run(request, "MERGE INTO", SQL.merge(request, "dat_source", rows.columns))

    def alter(self, request: Json) -> None:
        self.run(request, "ALTER TABLE", *SQL.changes(request))


class Spark(SparkConnect):
    """Spark itself, which can be asked more than other servers."""

    name = "spark"
    writer_features = (
        *SparkConnect.writer_features,
        "changeDataFeed",
        "clustering",
        "domainMetadata",
        "rowTracking",
    )

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self.version = self.spark.version

    def row_tracking(self, request: Json) -> pa.Table:
        columns = (name if name.startswith("_metadata.") else SQL.name(name) for name in request["columns"])
        return arrow(self.scan(request).select(*columns))

    def snapshot(self, request: Json) -> Json:
        cannot_ask(request, "version", "timestamp")
        detail = self.spark.sql(f"DESCRIBE DETAIL {SQL.string(request['table'])}").first()
        return {
            "protocol": {key: detail[key] for key in ("minReaderVersion", "minWriterVersion")},
            "metadata": {key: detail[key] for key in ("id", "partitionColumns")},
        }

    def optimize(self, request: Json) -> None:
        self.run(request, "OPTIMIZE", SQL.where(request))

    def restore(self, request: Json) -> None:
        self.run(request, "RESTORE TABLE", f"TO VERSION AS OF {request['version']}")

    def vacuum(self, request: Json) -> None:
        self.run(request, "VACUUM", "RETAIN 0 HOURS")


if __name__ == "__main__":
    if "DAT_SPARK_URL" not in os.environ:
        sys.exit("Set DAT_SPARK_URL to a Spark Connect server with Delta Lake, such as sc://localhost:15002.")
    Spark(os.environ["DAT_SPARK_URL"]).serve()
