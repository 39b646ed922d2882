"""Alarms and the quick check, on a table that delta-rs writes."""

import json
import os
import time

import pyarrow as pa
import pytest
from deltalake import DeltaTable, write_deltalake

import delta_dat


def rows(*ids):
    return pa.table({"id": list(ids), "part": [number % 2 for number in ids], "n": [0] * len(ids)})


def write_history(path, has_feed):
    configuration = {"delta.enableChangeDataFeed": str(has_feed).lower()}
    write_deltalake(path, rows(1, 2, 3, 4), partition_by=["part"], configuration=configuration)
    write_deltalake(path, rows(5, 6), mode="append")
    DeltaTable(path).update({"n": "1"}, predicate="id < 3")
    DeltaTable(path).delete("id = 3")
    source = rows(2, 7).append_column("more", pa.array(["a", "b"]))
    merge = DeltaTable(path).merge(
        source, "t.id = s.id", source_alias="s", target_alias="t", merge_schema=True
    )
    merge.when_matched_update_all().when_not_matched_insert_all().execute()
    DeltaTable(path).optimize.compact()
    DeltaTable(path).restore(1)
    write_deltalake(path, rows(8), mode="overwrite", predicate="id >= 6", schema_mode="merge")
    DeltaTable(path).delete("part = 1")
    write_deltalake(path, rows(9), mode="overwrite", schema_mode="overwrite", partition_by=["part"])


@pytest.mark.parametrize("has_feed", [False, True])
def test_a_commit_is_an_alarm_once_it_is_cut_before_an_add_or_a_remove(tmp_path, has_feed):
    write_history(tmp_path, has_feed)
    assert delta_dat.validate(tmp_path).alarms == ()
    commits = sorted(tmp_path.glob("_delta_log/*.json"))
    assert len(commits) == 10
    for version, commit in enumerate(commits):
        whole = commit.read_text()
        lines = whole.splitlines(keepends=True)
        last = max(index for index, line in enumerate(lines) if json.loads(line).keys() & {"add", "remove"})
        commit.write_text("".join(lines[:last]))
        alarms = delta_dat.validate(tmp_path, version=version, log_only=True).alarms
        assert [(alarm.code, alarm.severity) for alarm in alarms] == [("2310", "info")], whole
        commit.write_text(whole)


def test_a_lost_commit_is_an_alarm_and_the_table_is_valid(tmp_path):
    write_deltalake(tmp_path, rows(1))
    committed = set(tmp_path.glob("*.parquet"))
    write_deltalake(tmp_path, rows(2), mode="append")
    [lost] = set(tmp_path.glob("*.parquet")) - committed
    (tmp_path / "_delta_log/00000000000000000001.json").unlink()
    for file in tmp_path.rglob("*.*"):
        hours_ago = time.time() - 3600 * (2 if file == lost else 3)
        os.utime(file, (hours_ago, hours_ago))
    report = delta_dat.validate(tmp_path)
    assert report and [(alarm.code, alarm.data_file) for alarm in report.alarms] == [("7105", lost.name)]


def test_a_quick_check_sees_sizes_and_not_content(tmp_path):
    write_deltalake(tmp_path, rows(1))
    [file] = tmp_path.glob("*.parquet")
    file.write_bytes(bytes(file.stat().st_size))
    assert delta_dat.validate(tmp_path, quick=True) and not delta_dat.validate(tmp_path)
    file.write_bytes(b"")
    assert [found.code for found in delta_dat.validate(tmp_path, quick=True).diagnostics] == ["7102"]


def test_shards_need_a_session(tmp_path):
    with pytest.raises(ValueError, match="needs a session"):
        delta_dat.validate(tmp_path, shards=2)
