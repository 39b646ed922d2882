"""Runs the scripts of `dat validate`'s advice, for tests/dat/validate/advice.rs.

It reads one script a line, as a JSON string, and answers each with a line: null, or the error.
With the argument `spark`, all share one Spark session on the jars of DAT_JARS.
"""

import json
import os
import sys
import traceback
from pathlib import Path
from typing import Any


def spark_session() -> Any:
    """The session of Spark's adapter, which is set up to be quick on tiny tables."""
    sys.path.insert(0, str(Path(__file__).parents[2] / "adapters"))
    import spark_local  # noqa: PLC0415 (only Spark's environment can import it)

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", LC_ALL="C.UTF-8")
    builder = spark_local.builder_with_delta(os.environ["DAT_JARS"])
    return builder.config(map=spark_local.LOCAL_SETTINGS | spark_local.QUICK_SETTINGS).getOrCreate()


def run_on_spark(script: str, spark: Any) -> None:
    """Runs a script, which must leave each setting that it names at the value that it had."""
    before = spark.conf.getAll
    exec(script, {"spark": spark})
    for key, value in spark.conf.getAll.items():
        if key not in script:
            continue
        if key not in before:
            spark.conf.unset(key)
        assert value == before.get(key, spark.conf.get(key)), f"the script has changed {key}"


def main() -> None:
    """Answers until the input ends."""
    # The engines print too, and the adapter takes over both streams, so this keeps its own.
    scripts = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    spark = spark_session() if sys.argv[1] == "spark" else None
    for line in scripts:
        error = None
        try:
            if spark:
                run_on_spark(json.loads(line), spark)
            else:
                exec(json.loads(line), {})
        except Exception:
            error = traceback.format_exc()[:1500]
        print(json.dumps(error), file=answers, flush=True)


if __name__ == "__main__":
    main()
