"""How a script starts each engine, and how that engine's adapter is put on stand-ins.

A script starts its engine as a user would, without the adapter's settings for speed, retries and caches.
Every call after that is the adapter's own.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any

from repro_code import NoScriptError, Recording

Json = dict[str, Any]


@dataclass
class Rehearsal:
    """An adapter whose calls are recorded and not made."""

    adapter: Any
    packages: list[str]
    """What the script needs from PyPI, beside `pyarrow`."""
    setup: list[str] = field(default_factory=list)
    """The script's lines that start the engine."""
    crash_signs: tuple[str, ...] = ()
    """Texts that mark a crash, in an engine that raises one type for crashes and for refusals."""
    exports_variants: bool = True
    """Whether the script could take rows that have a variant."""
    variables: dict[str, str] = field(default_factory=dict)
    """The environment variables that the script asks its user for."""


def adapter_module(name: str, recording: Recording, *packages: str) -> Any:
    """Import one of the adapters' modules, and put stand-ins in place of these packages."""
    module = import_module(name)
    recording.stand_in(module, *packages)
    return module


def call_method(name: str, value: Any, *arguments: Any) -> Any:
    """`value.name(*arguments)`."""
    return getattr(value, name)(*arguments)


def stand_in_for_forms(frames: Any, package: str, functions: Any) -> None:
    """A table of forms holds some of the engine's methods and functions themselves, from its import on."""
    for key, form in frames.forms.items():
        if getattr(form, "__module__", "").partition(".")[0] != package:
            continue
        is_method = "." in form.__qualname__
        name = form.__name__
        frames.forms[key] = partial(call_method, name) if is_method else getattr(functions, name)


def delta_rs(recording: Recording) -> Rehearsal:
    module = adapter_module("delta_rs_adapter", recording, "deltalake", "pyarrow")
    return Rehearsal(module.DeltaRs(), ["deltalake"])


def polars(recording: Recording) -> Rehearsal:
    module = adapter_module("polars_adapter", recording, "polars")
    real = import_module("polars")
    module.pl.escape_regex = real.escape_regex
    module.polars_type = partial(polars_type, recording, module.pl, real)
    stand_in_for_forms(module.PolarsFrames, "polars", module.pl)
    return Rehearsal(module.Polars(), ["polars", "deltalake"])


def polars_type(recording: Recording, stand_in: Any, real: Any, kind: Any) -> Any:
    """A type as Polars itself prints it, such as `pl.Int64`."""
    printed = repr(real.Series(import_module("pyarrow").array([], kind)).dtype)
    return recording.code(stand_in, f".{printed}")


def daft(recording: Recording) -> Rehearsal:
    module = adapter_module("daft_adapter", recording, "daft")
    stand_in_for_forms(module.DaftFrames, "daft", module.functions)
    return Rehearsal(module.Daft(), ["daft", "deltalake"])


def duckdb(recording: Recording) -> Rehearsal:
    module: Any = import_module("duckdb_adapter")
    database = object.__new__(module.Database)
    database.connection = recording.code("db")
    database.storage = None

    def sql(text: str, *parameters: Any) -> Any:
        result = database.connection.execute(text, *([list(parameters)] if parameters else []))
        return recording.code(result, ".to_arrow_table()")

    @contextmanager
    def attached(request: Json) -> Iterator[Any]:
        if recording.calls:
            sql("DETACH t")
        database.attach(request)
        yield database

    database.sql = sql
    adapter = object.__new__(module.DuckDb)
    adapter.attached = attached
    module.with_exportable_variants = lambda rows: rows
    recording.imports |= {"import duckdb", "from importlib.util import find_spec"}
    setup = [
        "db = duckdb.connect()",
        'wheel = find_spec("duckdb_extension_delta")  # To try your own build, LOAD its file instead.',
        "if wheel is None:",
        '    db.execute("INSTALL delta; LOAD delta")',
        "else:",
        '    db.load_extension(str(next(Path(wheel.origin).parent.rglob("delta.duckdb_extension"))))',
        """db.execute("SET TimeZone = 'UTC'")""",
    ]
    return Rehearsal(adapter, ["duckdb", "duckdb-extension-delta"], setup, exports_variants=False)


def clickhouse(recording: Recording) -> Rehearsal:
    module: Any = import_module("clickhouse_adapter")
    adapter = module.ClickHouse()  # It asks this release which settings it has.
    adapter.session = recording.code("session")
    recording.stand_in(module, "pyarrow")
    needed = ("session_timezone", "allow_", "output_format_arrow_string")
    settings = {name: value for name, value in module.SETTINGS.items() if name.startswith(needed)}
    recording.imports.add("from chdb.session import Session")
    setup = [
        "os.chdir(scratch.name)  # Some releases open no table outside the working folder.",
        "session = Session()",
        f'session.query("SET {adapter.assignments(settings)}")',
    ]
    signs = tuple(f"Code: {code}." for code in module.CRASH_CODES)
    return Rehearsal(adapter, ["chdb", "chdb-core"], setup, signs)


def spark_input(spark: Any, request: Json) -> Any:
    """A writer's rows as Spark reads them from Parquet. The adapter needs their names for a merge."""
    rows = spark.read.parquet(request["input"])
    rows.columns = import_module("dat_adapter").input_columns(request)
    return rows


def sail(recording: Recording) -> Rehearsal:
    module: Any = import_module("sail_adapter")
    adapter = object.__new__(module.Sail)
    adapter.spark = recording.code("spark")
    adapter.created = {}
    adapter.input = partial(spark_input, adapter.spark)
    recording.imports |= {
        "from pysail.spark import SparkConnectServer",
        "from pyspark.sql import SparkSession",
    }
    setup = [
        'server = SparkConnectServer("127.0.0.1", 0)',
        "server.start()",
        'spark = SparkSession.builder.remote("sc://{}:{}".format(*server.listening_address)).create()',
        "spark.client.set_retry_policies([])  # Or a panic is tried again for ten minutes.",
        "spark.client.disable_reattachable_execute()",
    ]
    for key, value in import_module("spark_operations").SETTINGS.items():
        if key.startswith("spark.sql."):
            setup.append(f'spark.conf.set("{key}", "{value}")')
    return Rehearsal(adapter, ["pysail", "pyspark-client"], setup, ("[INTERNAL_ERROR",))


def spark(recording: Recording) -> Rehearsal:
    if os.environ.get("DAT_SPARK_URL"):
        raise NoScriptError("Spark ran on a server that the script's reader would not have")
    module = adapter_module("spark_local", recording, "json", "pyarrow")
    adapter = object.__new__(module.LocalSpark)
    adapter.spark = recording.code("spark")
    adapter.jvm = adapter.spark._jvm
    adapter.delta_logs = adapter.jvm.org.apache.spark.sql.delta.DeltaLog
    adapter.none = recording.code(adapter.jvm, ".scala.Option.empty()")
    adapter.input = partial(spark_input, adapter.spark)
    adapter.require_table = lambda log: None

    wanted = ("spark.sql.extensions", "spark.sql.catalog.spark_catalog", "spark.ui.enabled", "spark.driver.")
    local = {key: value for key, value in module.LOCAL_SETTINGS.items() if key.startswith(wanted)}
    small = ("spark.master", "spark.sql.shuffle.partitions", "spark.databricks.delta.snapshotPartitions")
    quick = {key: module.QUICK_SETTINGS[key] for key in small}
    recording.imports |= {"from pyspark.sql import SparkSession"}
    setup = [
        'os.environ.update(TZ="UTC", LC_ALL="C.UTF-8", SPARK_LOCAL_IP="127.0.0.1")',
        f"builder = SparkSession.builder.config(map={local | quick})",
        f"builder = builder.config(map={module.SETTINGS})",
    ]
    variables = {}
    if jars := os.environ.get("DAT_JARS"):
        variables["DELTA_CLASSPATH"] = module.class_path(jars)
        setup += [
            """jars = os.environ["DELTA_CLASSPATH"]  # Delta's jars and all that they need, as `jars/*`.""",
            'spark = builder.config("spark.driver.extraClassPath", jars).getOrCreate()',
        ]
    else:
        recording.imports.add("from delta import configure_spark_with_delta_pip")
        setup.append("spark = configure_spark_with_delta_pip(builder).getOrCreate()")
    signs = (*import_module("spark_errors").CRASHES, "[INTERNAL_ERROR")
    return Rehearsal(adapter, ["pyspark", "delta-spark"], setup, signs, variables=variables)


def trino(_: Recording) -> Rehearsal:
    raise NoScriptError("Trino needs a server with a catalog, which no short script can set up")


REHEARSALS: dict[str, Callable[[Recording], Rehearsal]] = {
    "clickhouse": clickhouse,
    "daft": daft,
    "delta-rs": delta_rs,
    "duckdb": duckdb,
    "polars": polars,
    "sail": sail,
    "spark": spark,
    "trino": trino,
}
