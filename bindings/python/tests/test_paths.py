"""The fixture's table, wherever a path goes."""

import copy
import json
import os
import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.dataset
import pyarrow.parquet
import pytest
from deltalake import DeltaTable, write_deltalake

from delta_dat import DatError, Table, expect

SPEC = "{schema: {id: long, city: string}, commits: [{append: [[1, Oslo]]}]}"
LIMA = {"id": [2], "city": ["Lima"]}
BOTH = [[1, "Oslo"], [2, "Lima"]]


def merge_with_polars(table):
    options = {"predicate": "s.id = t.id", "source_alias": "s", "target_alias": "t"}
    merger = pl.DataFrame(LIMA).write_delta(table, mode="merge", delta_merge_options=options)
    merger.when_not_matched_insert_all().execute()


WRITERS = {
    "deltalake": lambda table: write_deltalake(table, pa.table(LIMA), mode="append"),
    "pandas": lambda table: write_deltalake(table, pd.DataFrame(LIMA), mode="append"),
    "polars write": lambda table: pl.DataFrame(LIMA).write_delta(table, mode="append"),
    "polars sink": lambda table: pl.LazyFrame(LIMA).sink_delta(table, mode="append"),
    "polars merge": merge_with_polars,
}
READERS = {
    "deltalake": lambda table: DeltaTable(table).to_pyarrow_table(),
    "polars read": pl.read_delta,
    "polars scan": pl.scan_delta,
    "pandas": pd.read_parquet,
    "pyarrow table": pyarrow.parquet.read_table,
    "pyarrow dataset": lambda table: pyarrow.dataset.dataset(table).to_table(),
    "duckdb parameter": lambda table: duckdb.sql("FROM read_parquet(? || '/*.parquet')", params=[table]),
    "duckdb f-string": lambda table: duckdb.sql(f"FROM '{table}/*.parquet'"),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_a_writer_takes_the_table(delta_table, write):
    table = delta_table(SPEC)
    write(table)
    expect(table).rows(BOTH)


@pytest.mark.parametrize("read", READERS.values(), ids=READERS)
def test_a_reader_takes_the_table(delta_table, read):
    expect(read(delta_table(SPEC))).rows([[1, "Oslo"]])


def test_it_is_a_str_and_a_path(delta_table, tmp_path):
    table = delta_table(SPEC)
    text = str(table.path)
    # Spark and Daft ask for exactly this.
    assert isinstance(table, str)
    assert isinstance(table, os.PathLike)
    assert [f"{table}", table + "", str(table), json.loads(json.dumps(table))] == [text] * 4
    assert Path(table) == table.path == table.resolve()
    assert table / "_delta_log" == Path(text, "_delta_log")
    assert table.as_uri() == f"file://{text}"
    assert sorted(os.listdir(table)) == sorted(file.name for file in table.iterdir())  # noqa: PTH208
    expect(shutil.copytree(table, tmp_path / "copy")).same_rows_as(table)
    with pytest.raises(AttributeError, match="'Table' object has no attribute 'stepp'"):
        table.stepp()


def test_no_copy_takes_the_table_away():
    with Table(SPEC, stepwise=True) as table:
        copy.deepcopy({"source": copy.copy(table)})["source"].step()
        assert table.version == 0
        assert pickle.loads(pickle.dumps(table)) / "_delta_log" == table / "_delta_log"
        expect(table).count(1)
    assert not table.exists()
    with pytest.raises(DatError, match="closed"):
        table.step()


def count_two(table):
    expect(table).count(2)


def test_another_process_reads_it_with_its_catalog(delta_table):
    commits = [{"append": [1]}, {"append": [2], "published": False}]
    table = delta_table({"schema": {"id": "int"}, "features": ["catalogManaged"], "commits": commits})
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(count_two, table).result()
    count_two(table)
