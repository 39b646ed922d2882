"""A Spark cluster of two executor processes on 127.0.0.1, and the tables that it validates."""

import json
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest
from pyspark.sql import SparkSession

import delta_dat

SOUND = {
    "schema": {"id": "long"},
    "properties": {"delta.enableRowTracking": True},
    "commits": [{"append": [1, 2]}, {"append": [3, 4]}, {"append": [5]}, {"append": [6]}],
}


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return int(listener.getsockname()[1])


@pytest.fixture
def broken(tmp_path: Path) -> Path:
    """A table that lacks a file, and in which two other files share row ids."""
    root = tmp_path / "broken"
    with delta_dat.Table(SOUND) as table:
        shutil.copytree(table.path, root)
    commit = root / "_delta_log/00000000000000000001.json"
    commit.write_text(commit.read_text().replace('"baseRowId":2', '"baseRowId":1'))
    last = (root / "_delta_log/00000000000000000003.json").read_text()
    [lost] = [file for file in root.glob("*.parquet") if file.name in last]
    lost.unlink()
    return root


@pytest.fixture(scope="session")
def s3_settings(tmp_path_factory: pytest.TempPathFactory) -> Iterator[dict[str, str]]:
    """The environment in which `s3://dat/sound` is a valid table."""
    folder = tmp_path_factory.mktemp("served")
    (folder / "sound.yaml").write_text(json.dumps(SOUND))
    delta_dat.build(folder / "sound.yaml", out=folder / "out")
    command = [sys.executable, "-m", "delta_dat", "serve", str(folder / "out")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            settings = {}
            for line in server.stdout or ():
                name, value = line.removeprefix("export ").strip().split("=", 1)
                settings[name] = value
                if name == "AWS_EC2_METADATA_DISABLED":
                    break
            yield settings
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def connect_port() -> int:
    return free_port()


@pytest.fixture(scope="session")
def spark(
    s3_settings: dict[str, str], connect_port: int, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[SparkSession]:
    """The executors inherit the environment, and with it this package and the settings for S3."""
    settings = {
        "spark.master": "local-cluster[2,1,1024]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.scheduler.maxRegisteredResourcesWaitingTime": "10min",
        "spark.cores.max": "2",
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": str(connect_port),
    }
    environment = {
        **s3_settings,
        "PYSPARK_PYTHON": sys.executable,
        "SPARK_LOCAL_IP": "127.0.0.1",
        # The runs are too short for the optimising compiler to pay.
        "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    }
    with pytest.MonkeyPatch.context() as patch:
        for name, value in environment.items():
            patch.setenv(name, value)
        with SparkSession.builder.config(map=settings).getOrCreate() as session:
            yield session
