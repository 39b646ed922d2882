"""Reads each reference table with `deltalake`, and compares it with what dat expects."""

import json
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from deltalake import DeltaTable, QueryBuilder


def sorted_rows(rows: pa.Table) -> list[str]:
    return sorted(map(repr, rows.to_pylist()))


def check(folder: Path) -> None:
    table = DeltaTable(folder / "delta")
    metadata = json.loads((folder / "table_metadata.json").read_text())
    assert table.version() == metadata["version"]
    assert table.protocol().min_reader_version == metadata["min_reader_version"]
    assert table.metadata().partition_columns == metadata["partition_columns"]
    assert table.metadata().configuration == metadata["properties"]

    expected = pq.read_table(folder / "parquet" / "table_content.parquet")
    actual = pa.table(QueryBuilder().register("t", table).execute("SELECT * FROM t").read_all())
    assert sorted_rows(actual.cast(expected.schema)) == sorted_rows(expected), "the rows differ"


if __name__ == "__main__":
    failures = 0
    for folder in sorted(Path("out/tables/generated").iterdir()):
        try:
            check(folder)
            print("ok", folder.name)
        except Exception as error:
            failures += 1
            print("FAILED", folder.name, error)
    sys.exit(1 if failures else 0)
