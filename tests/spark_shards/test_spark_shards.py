"""`delta_dat.validate(table, spark=session)`, on executors that are processes of their own."""

import os
import pickle
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from pyspark import TaskContext, cloudpickle

import delta_dat
from delta_dat import DatError, _spark


def wrap_tasks(monkeypatch, wrapper):
    """Makes each task call `wrapper` with the real task and its shard's number. Returns the real tasks."""
    make_task, tasks = _spark.shard_task, []

    def make_wrapped_task(plan, count):
        task = cloudpickle.dumps(make_task(plan, count))
        tasks.append(task)
        return lambda number: wrapper(task, number)

    monkeypatch.setattr(_spark, "shard_task", make_wrapped_task)
    return tasks


def test_the_report_is_that_of_a_single_run(spark, broken, monkeypatch):
    single = delta_dat.validate(broken)
    assert "two live rows have the row id 1" in [found.message for found in single.diagnostics]
    assert "7101" in [found.code for found in single.diagnostics]
    assert _spark.parallelism(spark) == 2
    monkeypatch.chdir(broken.parent)
    assert delta_dat.validate(broken.name, spark=spark) == single
    options = {"version": 2, "quick": True, "levels": {"6102": ("info", "warning")}}
    assert delta_dat.validate(broken, spark=spark, shards=3, **options) == delta_dat.validate(
        broken, **options
    )


def test_every_task_checks_the_version_that_the_run_began_with(spark, broken, monkeypatch):
    def commit_first(task, number):
        (broken / f"_delta_log/{3 + number:020}.json").write_text('{"commitInfo":{}}')
        return pickle.loads(task)(number)

    advice = delta_dat.validate(broken).advice
    wrap_tasks(monkeypatch, commit_first)
    report = delta_dat.validate(broken, spark=spark, shards=2)
    assert delta_dat.validate(broken).version == 5
    # A version that is asked for by its number gets no advice, since commands act on the latest.
    assert advice and report == replace(delta_dat.validate(broken, version=3), advice=advice)


def test_executors_use_their_own_credentials_and_are_sent_none(spark, s3_settings, monkeypatch):
    def run(task, number):
        return pickle.loads(task)(number)

    tasks = wrap_tasks(monkeypatch, run)
    report = delta_dat.validate("s3://dat/sound", spark=spark, shards=2)
    assert (report.verdict, report.version) == ("valid", 3)
    with pytest.raises(DatError) as raised:
        delta_dat.validate("s3://key:hunter2@dat/sound", spark=spark, shards=2)
    assert "hunter2" not in str(raised.value)
    [task] = tasks
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        assert s3_settings[name].encode() not in task


def test_an_executor_that_lacks_the_package_says_so(spark, broken, monkeypatch):
    def without_package(task, number):
        loaded = dict(sys.modules)
        sys.modules.update({name: None for name in [*loaded, "delta_dat"] if name.startswith("delta_dat")})
        try:
            return pickle.loads(task)(number)
        finally:
            del sys.modules["delta_dat"]
            sys.modules.update(loaded)

    wrap_tasks(monkeypatch, without_package)
    with pytest.raises(DatError, match=r"shard 1/1 on an executor: .*; install delta-dat on every executor$"):
        delta_dat.validate(broken, spark=spark, shards=1)


def test_an_executor_that_cannot_see_the_table_gives_no_verdict(spark, broken, monkeypatch):
    def without_table(task, number):
        if broken.exists():
            broken.rename(broken.with_name("elsewhere"))
        return pickle.loads(task)(number)

    wrap_tasks(monkeypatch, without_table)
    with pytest.raises(DatError, match=r"shard 1/1 on an executor: cannot open .*broken"):
        delta_dat.validate(broken, spark=spark, shards=1)


def test_a_spark_connect_session_does_as_well(spark, connect_port, broken):
    # One process cannot have both kinds of session.
    client = """
import sys, delta_dat
from pyspark.sql import SparkSession
spark = SparkSession.builder.remote(sys.argv[1]).getOrCreate()
assert "connect" in type(spark).__module__
report = delta_dat.validate(sys.argv[2], spark=spark)
assert report.verdict == "invalid" and report == delta_dat.validate(sys.argv[2])
"""
    subprocess.run([sys.executable, "-c", client, f"sc://127.0.0.1:{connect_port}", broken], check=True)


def test_an_executor_that_dies_changes_nothing(spark, broken, monkeypatch, tmp_path):
    def die_once(task, number):
        report = pickle.loads(task)(number)
        # A Python worker is the child of a daemon, which is the child of its executor.
        executor = int(Path(f"/proc/{os.getppid()}/stat").read_text().rsplit(")", 1)[1].split()[1])
        assert b"CoarseGrainedExecutorBackend" in Path(f"/proc/{executor}/cmdline").read_bytes()
        attempt = TaskContext.get().attemptNumber()
        (tmp_path / f"shard-{number}-attempt-{attempt}").write_text(str(executor))
        if (number, attempt) == (2, 0):
            os.kill(executor, signal.SIGKILL)
        return report

    wrap_tasks(monkeypatch, die_once)
    assert delta_dat.validate(broken, spark=spark, shards=4) == delta_dat.validate(broken)
    assert (tmp_path / "shard-2-attempt-0").read_text() != (tmp_path / "shard-2-attempt-1").read_text()
