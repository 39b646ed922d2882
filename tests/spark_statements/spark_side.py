"""Runs random cases on Spark, and records its answers.

The reader of `tests/seeded_faults`, with no fault on, reads the files that Spark wrote. That saves two Spark
jobs a statement, and it reads the change feed of a version in which the schema changes.
"""

import logging
import os
import re
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..seeded_faults import reader
from ..seeded_faults.actions import read_commit
from ..seeded_faults.listing import Log
from ..seeded_faults.snapshot import Snapshot, load
from .columns import columns_of
from .generator.dice import Dice
from .generator.statements import statement
from .generator.tables import Table, new_table
from .recording import Answer, Case, Step, answer_of, append_case, read_cases

sys.path.insert(0, str(Path(__file__).parents[2] / "adapters"))

from spark_errors import SparkError
from spark_local import LocalSpark, local_session

STATEMENTS_IN_A_CASE = (12, 20)
# The adapter relaxes these for the standard suite, but here Spark must refuse what it refuses by default.
DEFAULT_SETTINGS = (
    "spark.databricks.delta.allowArbitraryProperties.enabled",
    "spark.databricks.delta.schema.typeCheck.enabled",
)
ROW_METRICS = ("numTargetRowsInserted", "numTargetRowsUpdated", "numTargetRowsDeleted")


def record(path: Path, jars: str | None, seed: int, statements: int) -> None:
    """Append cases until the recording has that many statements."""
    earlier = read_cases(path) if path.exists() else []
    number, count = len(earlier), sum(len(case.steps) for case in earlier)
    # Java's optimising compiler would take a core of its own.
    os.environ.setdefault("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
    # PySpark logs each refusal with its stack trace.
    logging.disable(logging.ERROR)
    with local_session(jars) as session:
        for setting in DEFAULT_SETTINGS:
            session.conf.unset(setting)
        spark = LocalSpark(session)
        while count < statements:
            start = time.monotonic()
            case = run_case(spark, f"case_{seed}_{number}")
            append_case(path, case)
            number, count = number + 1, count + len(case.steps)
            seconds = time.monotonic() - start
            print(f"{case.name}: {len(case.steps)} statements in {seconds:.0f} s, {count} in all", flush=True)


def run_case(spark: LocalSpark, name: str) -> Case:
    """The name is the seed. Each statement is made for the table as Spark left it."""
    dice = Dice(name)
    table = new_table(dice)
    case = Case(name, table.columns, table.partition_by, table.properties, [])
    with TemporaryDirectory(prefix="dat-statements-") as temporary:
        folder = Path(temporary)
        spark.spark.sql(create_table(table, folder))
        for _ in range(dice.randint(*STATEMENTS_IN_A_CASE)):
            step = run_statement(spark, folder, statement(dice, table))
            case.steps.append(step)
            table = _table_of(load(Log(folder, None), None), len(step.answer.rows))
        spark.spark.sql("DROP TABLE t")
        spark.delta_logs.clearCache()
    return case


def create_table(table: Table, folder: Path) -> str:
    sql = f"CREATE TABLE t ({', '.join(column.sql() for column in table.columns)}) USING delta"
    if table.partition_by:
        sql += f" PARTITIONED BY ({', '.join(table.partition_by)})"
    properties = ", ".join(f"'{key}' = '{value}'" for key, value in table.properties.items())
    return f"{sql} LOCATION '{folder.as_posix()}' TBLPROPERTIES ({properties})"


def run_statement(spark: LocalSpark, folder: Path, sql: str) -> Step:
    before = load(Log(folder, None), None)
    error = _error_of(spark, sql)
    after = load(Log(folder, None), None)
    # The dat side numbers its versions by the statements that made a commit.
    if after.version - before.version > (0 if error else 1):
        raise RuntimeError(f"Spark went from version {before.version} to {after.version} with: {sql}")
    return Step(
        sql=sql,
        error=_error_class(error) if error else None,
        message=str(error.causes[-1]) if error else None,
        crashed=error is not None and not error.is_refusal() and not _unworded_class(error),
        version=after.version,
        committed=after.version > before.version,
        answer=_answer(folder, sql, before, after),
    )


def _error_of(spark: LocalSpark, sql: str) -> SparkError | None:
    try:
        spark.spark.sql(sql)
    except Exception as thrown:
        error = spark.explained(thrown)
        if not isinstance(error, SparkError) or error.harms_jvm() or not spark.is_running():
            raise
        return error
    return None


def _error_class(error: SparkError) -> str:
    """The innermost class, since the outer ones only say that a task failed."""
    if unworded := _unworded_class(error):
        return unworded
    for cause in reversed(error.causes):
        if cause.error_class:
            return cause.error_class
    return error.causes[-1].java_class


def _unworded_class(error: SparkError) -> str | None:
    """The class of a refusal by Delta that Spark turned into an internal error, having no text for it."""
    found = re.search(r"Cannot find main error class '(DELTA_\w+)'", error.causes[-1].message)
    return found[1] if found else None


def _is_idle_merge(snapshot: Snapshot) -> bool:
    """Such a merge may rewrite files and leave no change file. Spark's reader tells it by its metrics."""
    info = dict(read_commit(snapshot.log.commits[snapshot.version]))["commitInfo"]
    return info["operation"] == "MERGE" and all(info["operationMetrics"][key] == "0" for key in ROW_METRICS)


def _answer(folder: Path, sql: str, before: Snapshot, after: Snapshot) -> Answer:
    rows = reader.to_arrow(reader.answer({"op": "read", "table": folder}))
    if after.version == before.version or _is_idle_merge(after):
        return replace(answer_of(after.metadata, rows, None), changes=[])
    # The files that such a restore removes need not fit the schema that it brings back.
    if sql.startswith("RESTORE") and columns_of(after.metadata) != columns_of(before.metadata):
        return answer_of(after.metadata, rows, None)
    changes = reader.to_arrow(reader.answer({"op": "cdf", "table": folder, "startVersion": after.version}))
    return answer_of(after.metadata, rows, changes)


def _table_of(snapshot: Snapshot, row_count: int) -> Table:
    return Table(
        columns=columns_of(snapshot.metadata),
        partition_by=snapshot.metadata["partitionColumns"],
        properties=snapshot.properties,
        version=snapshot.version,
        row_count=row_count,
        allows_defaults="allowColumnDefaults" in snapshot.protocol.get("writerFeatures", []),
    )
