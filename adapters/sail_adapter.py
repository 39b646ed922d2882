"""Sail, as a Spark Connect server inside this process."""

import os

from dat_adapter import THREADS, Json, cannot_ask

os.environ.update(
    SAIL_TELEMETRY__EXPORT_TRACES="false",
    SAIL_TELEMETRY__EXPORT_METRICS="false",
    SAIL_TELEMETRY__EXPORT_LOGS="false",
    SAIL_PARQUET__FILE_METADATA_CACHE__TYPE="none",
    SAIL_PARQUET__FILE_STATISTICS_CACHE__TYPE="none",
    SAIL_EXECUTION__DEFAULT_PARALLELISM=str(THREADS),
)

import pysail
from pysail.spark import SparkConnectServer

from spark_adapter import SparkConnect


class Sail(SparkConnect):
    name = "sail"
    version = pysail.__version__

    def create(self, request: Json) -> None:
        cannot_ask(request, "clusterBy")
        super().create(request)

    def alter(self, request: Json) -> None:
        cannot_ask(request, "addColumns", "dropColumns", "renameColumn", "reorder")
        cannot_ask(request, "dropConstraint", "clusterBy", "dropFeature")
        super().alter(request)


if __name__ == "__main__":
    server = SparkConnectServer("127.0.0.1", 0)
    server.start()
    host, port = server.listening_address
    Sail(f"sc://{host}:{port}").serve()
