"""Times `dat test` and `dat validate` on a large table against DuckDB on the same files."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from compare import BENCHES, cell, median, timed

COLUMNS = ["id", "name", "amount", "flag", '"at"']
DATA_FILES = "read_parquet($table || '/delta/*/*.parquet', hive_partitioning = true, filename = true)"
EXPECTED = "read_parquet($table || '/parquet/table_content.parquet')"
ROW = f"bucket::INTEGER, {', '.join(COLUMNS)}"

# With equal counts, one direction is enough.
SAME_ROWS = f"""
    SELECT (SELECT count(*) FROM {DATA_FILES}) = (SELECT count(*) FROM {EXPECTED})
       AND NOT EXISTS (SELECT {ROW} FROM {DATA_FILES} EXCEPT ALL SELECT {ROW} FROM {EXPECTED})
"""
BOUNDS = ", ".join(f"min({name}), max({name}), count({name})" for name in COLUMNS)
BOUNDS_OF_FILES = f"SELECT count(*) > 0, {BOUNDS} FROM {DATA_FILES} GROUP BY filename"

RUN_QUERY = """
import sys, duckdb
rows = duckdb.execute(sys.argv[1], {"table": sys.argv[2]}).to_arrow_table()
sys.exit(not rows[0][0].as_py())
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dat", default="target/release/dat", help="the binary to time")
    parser.add_argument("--rows", type=int, default=24_000_000)
    parser.add_argument("--runs", type=int, default=3, help="runs of each side; the median is reported")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as work:
        spec, out = Path(work, "bulk.yaml"), Path(work, "out")
        bulk = (BENCHES / "workloads/bulk.yaml").read_text()
        spec.write_text(bulk.replace("rows: 5000000", f"rows: {options.rows // 4}"))
        subprocess.run([options.dat, "build", spec, "--out", out], check=True, stdout=subprocess.DEVNULL)
        table = out / "tables/generated/bulk"

        print("| Command | DuckDB | dat | Faster by |\n|---|---|---|---|")
        for arguments, query in [
            (["test", out, "--only", "bulk/read_latest"], SAME_ROWS),
            (["validate", table / "delta"], BOUNDS_OF_FILES),
        ]:
            ours, theirs = [], []
            for _ in range(options.runs):
                ours.append(timed([options.dat, *arguments]))
                theirs.append(timed([sys.executable, "-c", RUN_QUERY, query, table]))
            ratio = median(theirs) / median(ours)
            print(f"| `dat {arguments[0]}` | {cell(theirs)} | {cell(ours)} | {ratio:.1f}x |", flush=True)


if __name__ == "__main__":
    main()
