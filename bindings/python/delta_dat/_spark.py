"""Runs the shards of a validation as Spark tasks.

It uses only the DataFrame API, so a Spark Connect session, which has no `sparkContext`, does as well.
"""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from delta_dat._diagnostics import DatError

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

# Spark quotes a task's exception inside its own, among two stack traces. This marks where the cause starts.
CAUSE_MARK = "delta_dat could not check shard"
# More rows than any cluster has cores, so that each partition of a range has one.
ROWS_TO_SPREAD = 100_000


def seen_from_anywhere(table: str | os.PathLike[str]) -> str:
    """A URL as it is, and a path from the root, since an executor has another working folder."""
    text = os.fspath(table)
    return text if "://" in text else str(Path(text).absolute())


def check_shards(spark: "SparkSession", plan: str, count: int | None) -> list[str]:
    """Gives the report of each shard of a plan. Without a `count`, there is one for each of Spark's cores."""
    from pyspark.sql.functions import udf  # noqa: PLC0415 (only those who pass a session have pyspark)

    count = count or parallelism(spark)
    check = udf(shard_task(plan, count), "string", useArrow=False)
    numbers = spark.range(1, count + 1, numPartitions=count)
    try:
        return [row[0] for row in numbers.select(check("id")).collect()]
    except Exception as error:
        cause = re.search(f"{CAUSE_MARK} .*", str(error))
        if cause is None:
            raise
        raise DatError(cause[0]) from error


def parallelism(spark: "SparkSession") -> int:
    """How many tasks Spark runs at once, which is how many partitions it gives a range."""
    partitions = spark.range(ROWS_TO_SPREAD).selectExpr("spark_partition_id() AS number")
    [row] = partitions.selectExpr("max(number) + 1").collect()
    return int(row[0])


def shard_task(plan: str, count: int) -> Callable[[int], str]:
    """The function that a task runs. It holds just the plan, which has no credentials.

    Spark sends a nested function by value, so an executor that lacks this package can load it and say so.
    """

    def check(number: int) -> str:
        from pyspark import TaskContext  # noqa: PLC0415

        failed = f"{CAUSE_MARK} {number}/{count} on an executor"
        try:
            from delta_dat import DatError, _native  # noqa: PLC0415
        except ImportError as error:
            raise RuntimeError(f"{failed}: {error}; install delta-dat on every executor") from None
        # The executor's other cores belong to its other tasks.
        task = TaskContext.get()
        try:
            return _native.check_shard(plan, f"{number}/{count}", task.cpus() if task else 0)
        except DatError as error:
            raise RuntimeError(f"{failed}: {error}") from None

    return check
