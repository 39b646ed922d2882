"""Fails unless dat and the peer wrote the same tables: each expected file of the peer's is also dat's,
and is what `deltalake` reads from both Delta tables.

Usage: same_rows.py DAT_TABLES PEER_TABLES
"""

import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from deltalake import DeltaTable, QueryBuilder


def in_order(rows: pa.Table, schema: pa.Schema) -> pa.Table:
    return rows.select(schema.names).cast(schema).sort_by("id")


def main(ours: Path, theirs: Path) -> None:
    names = sorted(table.name for table in theirs.iterdir())
    if not names or names != sorted(table.name for table in ours.iterdir()):
        sys.exit("the two sides wrote different tables")
    for check in sorted(theirs.glob("*/expected/*")):
        name = check.parent.parent.name
        version = None if check.name == "read_latest" else int(check.name.removeprefix("read_v"))
        wanted = pq.read_table(check / "expected_data").sort_by("id")
        if not in_order(
            pq.read_table(ours / check.relative_to(theirs) / "expected_data"), wanted.schema
        ).equals(wanted):
            sys.exit(f"the expected rows of {name}/{check.name} differ")
        for side in (ours, theirs):
            table = DeltaTable(side / name / "delta", version=version)
            rows = pa.table(QueryBuilder().register("t", table).execute("SELECT * FROM t").read_all())
            if not in_order(rows, wanted.schema).equals(wanted):
                sys.exit(f"{side / name} does not hold the rows of {check.name}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
