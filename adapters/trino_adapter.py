"""Trino's Delta Lake connector, on a one-node server that lives as long as this process.

It only reads: the connector commits to object stores, but not to local folders.
"""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar
from uuid import uuid4

from dat_adapter import THREADS, Adapter, Json, Sql, UnsupportedError, arrow_type, cannot_ask
from dat_contract import JAVA_CRASHES

import pyarrow as pa
import requests
from trino.client import ClientSession, TrinoQuery, TrinoRequest
from trino.exceptions import Error, HttpError, TrinoConnectionError, TrinoQueryError


class TrinoSql(Sql):
    """The SQL of Trino."""

    truncate = "truncate({})"
    forms: ClassVar = Sql.forms | {
        "isnan": "coalesce(is_nan({0}), false)",
        "array_contains": "contains({all})",
        "element_at": "element_at({all})",
        "length/binary": "length({0})",
        "endswith": "starts_with(reverse({0}), reverse({1}))",
    }


SQL = TrinoSql()
ARROW_TYPES = {spelling.replace("(6)", "").lower(): arrow_type(name) for name, spelling in SQL.types.items()}


def result_type(signature: Json) -> pa.DataType:
    """The Arrow type of a column, from the client protocol's type signature."""
    args = [argument["value"] for argument in signature["arguments"]]
    match signature["rawType"]:
        case "decimal":
            return pa.decimal128(*args)
        case "array":
            return pa.list_(result_type(args[0]))
        case "map":
            return pa.map_(*map(result_type, args))
        case "row":
            return pa.struct([(arg["fieldName"]["name"], result_type(arg["typeSignature"])) for arg in args])
        case name:
            return ARROW_TYPES[name]


def since_epoch(text: str) -> timedelta:
    """A date or UTC time in any year. Python's end at 9999, but the calendar repeats every 400."""
    _, year, rest = re.split(r"^([+-]?\d+)", text.removesuffix(" UTC"))
    cycles, year_in_cycle = divmod(int(year) - 2000, 400)
    moment = datetime.fromisoformat(f"{2000 + year_in_cycle}{rest}")
    return moment - datetime.fromisoformat("1970-01-01") + cycles * timedelta(days=146_097)


SCALARS: list[tuple[Callable[[pa.DataType], bool], Callable[[Any], Any]]] = [
    (pa.types.is_string, str),
    (pa.types.is_integer, int),
    (pa.types.is_floating, float),
    (pa.types.is_decimal, Decimal),
    (pa.types.is_binary, b64decode),
    (pa.types.is_boolean, lambda value: value in (True, "true")),  # A map's keys are always text.
    (pa.types.is_date, lambda text: since_epoch(text).days),
    (pa.types.is_timestamp, lambda text: since_epoch(text) // timedelta(microseconds=1)),
]


def decode(value: Any, kind: pa.DataType) -> Any:
    """A value of the client protocol. The client's own decoding fails on some that Trino can hold."""
    if value is None:
        return None
    if pa.types.is_struct(kind):
        return tuple(decode(part, field.type) for part, field in zip(value, kind, strict=True))
    if pa.types.is_list(kind):
        return [decode(element, kind.value_type) for element in value]
    if pa.types.is_map(kind):
        if pa.types.is_nested(kind.key_type):  # The protocol has only an ambiguous text of them.
            raise UnsupportedError("a map's nested keys")
        return [(decode(key, kind.key_type), decode(item, kind.item_type)) for key, item in value.items()]
    return next(convert for applies, convert in SCALARS if applies(kind))(value)


# The server's errors that say nothing of the table. It parses only the adapter's own SQL.
OUTAGES = ("SERVER_SHUTTING_DOWN", "SERVER_STARTING_UP", "REMOTE_HOST_GONE", "TOO_MANY_REQUESTS_FAILED")
CRASHES = ("SYNTAX_ERROR", "COMPILER_ERROR", "ABANDONED_QUERY", "REMOTE_TASK_ERROR", "PAGE_TRANSPORT_TIMEOUT")


def java_exceptions(error: TrinoQueryError) -> list[str]:
    """The class of the exception in the server, and those of its causes."""
    classes = []
    failure = error.failure_info
    while failure:
        classes.append(failure["type"])
        failure = failure.get("cause")
    return classes


class Trino(Adapter):
    """Trino as a reader."""

    name = "trino"
    features = ("columnMapping", "deletionVectors", "timestampNtz")
    representation = ("lower_case_names",)

    def __init__(self, port: int, server: "subprocess.Popen[bytes]") -> None:
        self.port = port
        self.http = requests.Session()
        self.http.trust_env = False  # A proxy cannot reach this server.
        self.registered: dict[str, str] = {}
        while True:
            if server.poll() is not None:
                sys.exit(f"The Trino server stopped with status {server.returncode}.")
            with suppress(Error, HttpError):
                self.version = self.query("SELECT version()")[0][0].as_py()
                break
            time.sleep(0.3)
        self.query("CREATE SCHEMA dat")

    def is_outage(self, error: BaseException) -> bool:
        if isinstance(error, TrinoQueryError):
            return error.error_name in OUTAGES
        return isinstance(error, TrinoConnectionError | HttpError | requests.RequestException)

    def is_refusal(self, error: BaseException) -> bool:
        """Trino calls many of its deliberate refusals internal errors, so Java's classes must decide."""
        if not isinstance(error, TrinoQueryError):
            return False
        if error.error_type == "INSUFFICIENT_RESOURCES" or error.error_name in CRASHES:
            return False
        return not any(name in JAVA_CRASHES for name in java_exceptions(error))

    def recovers_from(self, error: BaseException) -> bool:
        return isinstance(error, TrinoQueryError)  # Only that query has failed, and a restart takes long.

    def query(self, sql: str) -> pa.Table:
        """Run one statement, and give its rows."""
        session = ClientSession("dat", catalog="delta", schema="dat", timezone="UTC")
        request = TrinoRequest("127.0.0.1", self.port, session, self.http, max_attempts=1)
        query = TrinoQuery(request, sql, legacy_primitive_types=True)
        try:
            rows = list(query.execute())
        except TrinoQueryError as error:
            if error.error_name != "NO_NODES_AVAILABLE":
                raise
            time.sleep(0.5)  # A new server takes queries some seconds before it can read a table.
            return self.query(sql)
        columns: Any = query.columns or []
        kinds = [result_type(column["typeSignature"]) for column in columns]
        return pa.Table.from_arrays(
            [pa.array([decode(row[index], kind) for row in rows], kind) for index, kind in enumerate(kinds)],
            [column["name"] for column in columns],
        )

    def table(self, request: Json) -> str:
        """The table's name. The metastore holds only its place, so one name serves every request."""
        cannot_ask(request, "version", "timestamp")  # The pinned release cannot travel in time.
        path = request["table"]
        if path not in self.registered:
            name = f"t{uuid4().hex}"
            self.query(f"CALL system.register_table('dat', '{name}', {SQL.string('file://' + path)})")
            self.registered[path] = name
        return self.registered[path]

    def latest(self, request: Json) -> int:
        """The table's latest version."""
        return int(self.query(f'SELECT max(version) FROM "{self.table(request)}$history"')[0][0].as_py())

    def read(self, request: Json) -> pa.Table:
        return self.query(SQL.select(request, self.table(request)))

    def count(self, request: Json) -> Json:
        return {"count": self.query(f"SELECT count(*) FROM {self.table(request)}")[0][0].as_py()}

    def cdf(self, request: Json) -> pa.Table:
        cannot_ask(request, "startTimestamp", "endTimestamp")
        if "endVersion" in request and request["endVersion"] != self.latest(request):
            raise UnsupportedError("changes that end before the latest version")
        since = f", {request['startVersion'] - 1}" if request["startVersion"] else ""  # It is exclusive.
        changes = f"TABLE(system.table_changes('dat', '{self.table(request)}'{since}))"
        return self.query(SQL.select(request, changes))

    def snapshot(self, request: Json) -> Json:
        shown = self.query(f'SELECT key, value FROM "{self.table(request)}$properties"').to_pydict()
        properties = dict(zip(shown["key"], shown["value"], strict=True))
        protocol = {key: int(properties[f"delta.{key}"]) for key in ("minReaderVersion", "minWriterVersion")}
        return {"protocol": protocol}


def configure(folder: Path, home: Path, port: int) -> None:
    """Write the settings of a server that has one plugin, listens on loopback and caches no table."""
    files: dict[str, Json] = {
        "config.properties": {
            "node.environment": "dat",
            "node.bind-ip": "127.0.0.1",
            "node.internal-address": "127.0.0.1",
            "http-server.http.port": port,
            "http-server.log.enabled": "false",
            "discovery.uri": f"http://127.0.0.1:{port}",
            "web-ui.enabled": "false",
            "task.concurrency": THREADS,
            "query.max-history": 10,
            "query.min-expire-age": "10s",
            "log.levels-file": "log.properties",
        },
        "log.properties": {"io": "WARN", "org": "WARN", "Bootstrap": "WARN"},
        "etc/catalog/delta.properties": {
            "connector.name": "delta_lake",
            "hive.metastore": "file",
            "hive.metastore.catalog.dir": f"file://{folder}/metastore",
            "delta.register-table-procedure.enabled": "true",
            "delta.metadata.cache-ttl": "0s",
            "delta.metadata.live-files.cache-ttl": "0s",
            "delta.extended-statistics.enabled": "false",
        },
    }
    for name, lines in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("".join(f"{key}={value}\n" for key, value in lines.items()))
    (folder / "plugin").mkdir()
    (folder / "plugin/delta-lake").symlink_to(home / "plugin/delta-lake")


@contextmanager
def running_server() -> Iterator[tuple[int, "subprocess.Popen[bytes]"]]:
    """Run Java in this process's group, so that whatever ends the group ends the server."""
    prefix = Path(sys.prefix, "server")
    home = prefix / "opt/trino-server"
    if not home.is_dir():
        sys.exit(f"No Trino server in {prefix}. Run `dat engines install trino`.")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory(prefix="dat-trino-") as folder:
        configure(Path(folder), home, port)
        # Short queries finish sooner with the quick compiler and the simplest collector. That compiler's
        # default cache is too small for Trino's code.
        java = ["-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=256M", "-XX:+UseSerialGC"]
        java += ["-Xms1G", "-Xmx2G", "-XX:+ExitOnOutOfMemoryError", "-Duser.timezone=UTC"]
        java += ["-Dfile.encoding=UTF-8", "-Dconfig=config.properties", "-cp", f"{home}/lib/*"]
        command = [str(prefix / "bin/java"), *java, "io.trino.server.TrinoServer"]
        with subprocess.Popen(command, cwd=folder, env=os.environ | {"LC_ALL": "C.UTF-8"}) as server:
            try:
                yield port, server
            finally:
                server.kill()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with running_server() as started:
        Trino(*started).serve()
