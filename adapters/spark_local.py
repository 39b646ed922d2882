"""Spark in a JVM that the adapter starts, where Delta's log can be asked too."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from dat_adapter import Json, UnsupportedError

import pyarrow as pa
from py4j.java_gateway import JavaClass, is_instance_of
from py4j.protocol import Py4JError, Py4JJavaError
from pyspark.errors import PySparkRuntimeError
from pyspark.errors.exceptions.captured import CapturedException
from pyspark.sql import SparkSession

from spark_errors import JavaCause, SparkError
from spark_operations import SETTINGS, DeltaSpark
from spark_sql import SQL, properties_of_new_table

LogState = dict[Path, tuple[int, ...]]

LOCAL_SETTINGS = {
    "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
    "spark.sql.catalogImplementation": "in-memory",
    # By default Delta only logs a checkpoint that fails.
    "spark.databricks.delta.checkpoint.exceptionThrowing.enabled": "true",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "OFF",
}
# Tables are tiny, so whatever Spark does to prepare for large ones takes longer than the work itself.
QUICK_SETTINGS = {
    "spark.master": "local[1]",
    "spark.driver.memory": "2g",
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.sources.parallelPartitionDiscovery.parallelism": "1",
    "spark.databricks.delta.snapshotPartitions": "1",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.artifact.isolation.enabled": "false",
    "spark.python.sql.dataFrameDebugging.enabled": "false",
    "spark.sql.ui.explainMode": "simple",
    "spark.sql.ui.retainedExecutions": "1",
    "spark.ui.retainedJobs": "1",
    "spark.ui.retainedStages": "1",
    "spark.sql.maxPlanStringLength": "0",
    "spark.broadcast.compress": "false",
    "spark.shuffle.compress": "false",
}
# A whole suite runs long enough for Java's optimising compiler to pay, if it has room for the code.
JVM_OPTIONS = "-XX:ReservedCodeCacheSize=400m -XX:+UseSerialGC -Xms2g -XX:-UsePerfData -Duser.timezone=UTC"


def builder_with_delta(jars: str | None) -> Any:
    """A session builder with the jars of a list of files and folders, or else with those of `delta-spark`."""
    if not jars:
        from delta import configure_spark_with_delta_pip  # noqa: PLC0415 (not needed with one's own jars)

        return configure_spark_with_delta_pip(SparkSession.builder)
    return SparkSession.builder.config("spark.driver.extraClassPath", class_path(jars))


def class_path(jars: str) -> str:
    """A list of files and folders as Java takes it, to which `*` stands for the jars in a folder."""
    entries = [str(Path(entry, "*")) if Path(entry).is_dir() else entry for entry in jars.split(os.pathsep)]
    return os.pathsep.join(entries)


@contextmanager
def local_session(jars: str | None) -> Iterator[Any]:
    """A session whose JVM and files are gone afterwards."""
    # Without a UTF-8 locale, Java cannot open a file whose name is not ASCII.
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="localhost", LC_ALL="C.UTF-8")
    with TemporaryDirectory(prefix="dat-spark-") as folder:
        places = {
            "spark.local.dir": folder,
            "spark.sql.warehouse.dir": str(Path(folder, "warehouse")),
            "spark.driver.extraJavaOptions": f"{JVM_OPTIONS} '-Djava.io.tmpdir={Path(folder).as_posix()}'",
        }
        builder = builder_with_delta(jars).config(map=SETTINGS | LOCAL_SETTINGS | QUICK_SETTINGS | places)
        try:
            spark = builder.getOrCreate()
        except PySparkRuntimeError:
            sys.exit(
                "Spark did not start. It needs Java 17 or later, and without --jars it must be able to "
                "fetch Delta's jars from a Maven repository."
            )
        jvm = spark.sparkContext._gateway.proc
        try:
            yield spark
        finally:
            jvm.stdin.close()  # This is how PySpark tells its JVM to end.
            jvm.wait()


def log_state(table: str) -> LogState:
    """Each file in a table's log, with what changes if the file is written again."""
    state: LogState = {}
    for path in Path(table, "_delta_log").rglob("*"):
        status = path.lstat()
        state[path] = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return state


class LocalSpark(DeltaSpark):
    """Spark in a classic session. It calls `DeltaLog` for what neither SQL nor a dataframe can ask."""

    def __init__(self, spark: Any) -> None:
        self.spark = spark
        self.jvm = spark._jvm
        self.delta_logs = self.jvm.org.apache.spark.sql.delta.DeltaLog
        if not isinstance(self.delta_logs, JavaClass):
            sys.exit(
                "Delta Lake is not among the jars: --jars must name delta-spark and the jars that it needs."
            )
        self.last_log: LogState | None = None
        self.none = self.jvm.scala.Option.empty()
        self.version = f"{spark.version} with Delta {self.jvm.io.delta.package.VERSION()}"

    def _reply(self, request: Json) -> Json:
        """Delta keeps a log in memory and takes its files never to change, but a path can hold a new table.

        So it is made to forget, unless the log is just as the last request left it.
        """
        if log_state(request["table"]) != self.last_log and self.is_running():
            self.delta_logs.clearCache()
        reply = super()._reply(request)
        # A table at a URL shows no files here.
        self.last_log = (log_state(request["table"]) or None) if reply["status"] == "ok" else None
        return reply

    def is_running(self) -> bool:
        """Whether the JVM answers, and has not begun to shut down."""
        try:
            is_ending = self.jvm.org.apache.spark.util.ShutdownHookManager.inShutdown()
            return not is_ending and not self.spark._jsc.sc().isStopped()
        except (Py4JError, OSError):
            return False

    def is_outage(self, error: BaseException) -> bool:
        return not self.is_running()

    def explained(self, error: BaseException) -> BaseException:
        if isinstance(error, Py4JJavaError):
            return SparkError(self.causes(error.java_exception))
        if isinstance(error, CapturedException) and error._origin is not None:
            return SparkError(self.causes(error._origin))
        return error

    def causes(self, thrown: Any) -> list[JavaCause]:
        """A Java exception and each of its causes. Such a chain may be a circle."""
        causes = []
        gateway = self.spark.sparkContext._gateway
        for link in self.jvm.org.apache.commons.lang3.exception.ExceptionUtils.getThrowableList(thrown):
            error_class, parameters = None, {}
            if is_instance_of(gateway, link, "org.apache.spark.SparkThrowable"):
                error_class = self.jvm.PythonErrorUtils.getCondition(link)
                parameters = dict(self.jvm.PythonErrorUtils.getMessageParameters(link) or {})
            causes.append(
                JavaCause(link.getClass().getName(), link.getMessage() or "", error_class, parameters)
            )
        return causes

    def arrow(self, rows: Any) -> pa.Table:
        return pa.Table.from_batches(rows._collect_as_arrow(empty_list_if_zero_records=False))

    def create(self, request: Json) -> None:
        """Delta's builder takes the schemas that SQL cannot spell, such as NOT NULL within an array."""
        try:
            super().create(request)
        except UnsupportedError:
            self.build_table(request)

    def build_table(self, request: Json) -> None:
        """Create the table with a `DeltaTableBuilder`."""
        schema = self.jvm.org.apache.spark.sql.types.DataType.fromJson(json.dumps(request["schema"]))
        builder = self.jvm.io.delta.tables.DeltaTable.create(self.spark._jsparkSession)
        builder.location(request["table"]).addColumns(schema)
        if "partitionBy" in request:
            builder.partitionedBy(self.jvm.PythonUtils.toSeq(request["partitionBy"]))
        if "clusterBy" in request:
            builder.clusterBy(self.jvm.PythonUtils.toSeq([SQL.path(path) for path in request["clusterBy"]]))
        for key, value in properties_of_new_table(request).items():
            builder.property(key, value)
        builder.execute()
        # The builder leaves out defaults.
        for field in request["schema"]["fields"]:
            if default := field["metadata"].get("CURRENT_DEFAULT"):
                change = {"column": field["name"], "sql": default}
                self.alter({"table": request["table"], "setDefault": change})

    def snapshot_of(self, request: Json) -> Any:
        """Delta's `Snapshot` of the request's version, found with the calls that a read makes."""
        log = self.delta_logs.forTable(self.spark._jsparkSession, request["table"])
        if "timestamp" in request:
            time = self.jvm.java.sql.Timestamp.valueOf(request["timestamp"])
            version = log.history().getActiveCommitAtTime(time, self.none, False, True, False).version()
        elif "version" in request:
            version = request["version"]
            log.history().checkVersionExists(version, self.none, True, False)
        else:
            self.require_table(log)
            return log.unsafeVolatileSnapshot()
        return log.getSnapshotAt(version, self.none, self.none, False)

    def require_table(self, log: Any) -> None:
        """Raise Delta's own error if the log is of no table."""
        if not log.tableExists():
            log.history().checkVersionExists(0, self.none, True, False)

    def snapshot(self, request: Json) -> Json:
        snapshot = self.snapshot_of(request)
        return {
            "version": snapshot.version(),
            "protocol": json.loads(snapshot.protocol().json())["protocol"],
            "metadata": json.loads(snapshot.metadata().json())["metaData"],
        }

    def txn(self, request: Json) -> Json:
        versions = self.snapshot_of(request).transactions()
        return {
            "version": self.jvm.scala.jdk.javaapi.CollectionConverters.asJava(versions).get(request["appId"])
        }

    def domains(self, request: Json) -> Json:
        found = {}
        actions = self.snapshot_of(request).domainMetadata()
        for action in self.jvm.scala.jdk.javaapi.CollectionConverters.asJava(actions):
            found[action.domain()] = action.configuration()
        return {"domains": {name: found.get(name) for name in request["domains"]}}

    def checkpoint(self, request: Json) -> None:
        snapshot = self.snapshot_of(request)
        snapshot.deltaLog().checkpoint(snapshot, self.none)

    def clean_log(self, request: Json) -> None:
        """This is the clean-up that follows each of Delta's own checkpoints."""
        snapshot = self.snapshot_of(request)
        snapshot.deltaLog().doLogCleanup(snapshot, self.none)
