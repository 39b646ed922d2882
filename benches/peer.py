"""The peer: writes the tables of `workloads/` and their expected Parquet with `deltalake`.

Usage: peer.py many|bulk|history|merge OUT SCALE

It keeps the expected rows in Arrow as it goes, which is quicker than reading each version back.
"""

import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from deltalake import DeltaTable, WriterProperties, write_deltalake

SNAPPY = WriterProperties(compression="SNAPPY")


def numbers(start: int, count: int) -> pa.Array:
    return pa.arange(start, start + count)


def remainder(values: pa.Array, divisor: int) -> pa.Array:
    return pc.subtract(values, pc.multiply(pc.divide(values, divisor), divisor))


def labelled(prefix: str, values: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(prefix, pc.cast(values, pa.string()), "")


def expected_file(table: Path, check: str) -> Path:
    folder = table / "expected" / check / "expected_data"
    folder.mkdir(parents=True)
    return folder / "part-00000.parquet"


def one_of_many(folder: Path, number: int) -> None:
    def rows_from(start: int) -> pa.Table:
        i = numbers(start, 30)
        amount = pc.add(pc.multiply(pc.cast(i, pa.float64()), 0.25), number)
        region = labelled("r", remainder(i, 3))
        return pa.table({"id": i, "region": region, "name": labelled("name-", i), "amount": amount})

    versions = [rows_from(0)]
    write_deltalake(folder / "delta", versions[0], partition_by=["region"], writer_properties=SNAPPY)
    table = DeltaTable(folder / "delta")

    def append(rows: pa.Table) -> None:
        write_deltalake(table, rows, mode="append", writer_properties=SNAPPY)
        versions.append(pa.concat_tables([versions[-1], rows]))

    append(rows_from(30))
    table.delete("id % 10 = 0 AND id < 30", writer_properties=SNAPPY)
    ids = versions[-1]["id"]
    versions.append(
        versions[-1].filter(pc.or_(pc.not_equal(remainder(ids, 10), 0), pc.greater_equal(ids, 30)))
    )
    table.update({"amount": "amount + 1"}, predicate="region = 'r1' AND id >= 50", writer_properties=SNAPPY)
    rows = versions[-1]
    changes = pc.and_(pc.equal(rows["region"], "r1"), pc.greater_equal(rows["id"], 50))
    versions.append(
        rows.set_column(3, "amount", pc.if_else(changes, pc.add(rows["amount"], 1), rows["amount"]))
    )
    append(rows_from(60))
    for version, expected in enumerate(versions):
        pq.write_table(expected, expected_file(folder, f"read_v{version}"))


def many(out: Path, scale: int) -> None:
    for number in range(200 * scale):
        one_of_many(out / f"many_{number // 100}_{number // 10 % 10}_{number % 10}", number)


def bulk(out: Path, scale: int) -> None:
    def rows_from(start: int, count: int) -> pa.Table:
        i = numbers(start, count)
        micros = pc.add(pc.multiply(i, 1000), 1_704_067_200_000_000)
        columns = {
            "id": i,
            "bucket": pc.cast(remainder(i, 16), pa.int32()),
            "name": labelled("user-", remainder(pc.multiply(i, 7919), 100_003)),
            "amount": pc.divide(pc.cast(remainder(pc.multiply(i, 31), 1_000_003), pa.float64()), 100),
            "flag": pc.equal(remainder(i, 3), 0),
            "at": pc.cast(micros, pa.timestamp("us", "UTC")),
        }
        return pa.table(columns)

    folder, count = out / "bulk", 5_000_000 * scale
    with pq.ParquetWriter(expected_file(folder, "read_latest"), rows_from(0, 1).schema) as expected:
        for commit in range(4):
            rows = rows_from(commit * count, count)
            write_deltalake(
                folder / "delta", rows, mode="append", partition_by=["bucket"], writer_properties=SNAPPY
            )
            expected.write_table(rows)


def history(out: Path, scale: int) -> None:
    def rows_from(start: int, count: int) -> pa.Table:
        i = numbers(start, count)
        return pa.table({"id": i, "name": labelled("name-", i)})

    folder, commits = out / "history", 2000 * scale
    settings = {"delta.checkpointInterval": "100"}
    write_deltalake(folder / "delta", rows_from(0, 10), configuration=settings, writer_properties=SNAPPY)
    table = DeltaTable(folder / "delta")
    for commit in range(1, commits):
        write_deltalake(table, rows_from(commit * 10, 10), mode="append", writer_properties=SNAPPY)
    pq.write_table(rows_from(0, commits * 10), expected_file(folder, "read_latest"))


def merge(out: Path, scale: int) -> None:
    folder, i = out / "merge", numbers(0, 2_000_000 * scale)
    rows = pa.table({"id": i, "n": pc.multiply(i, 2), "name": labelled("name-", i)})
    settings = {"delta.enableChangeDataFeed": "true"}
    write_deltalake(folder / "delta", rows, configuration=settings, writer_properties=SNAPPY)
    table = DeltaTable(folder / "delta")
    source = pa.table({"k": pc.multiply(i, 2), "op": remainder(i, 3)})
    merger = table.merge(source, "t.id = s.k", source_alias="s", target_alias="t", writer_properties=SNAPPY)
    merger.when_matched_delete("s.op = 0").when_matched_update({"n": "t.n + s.op"})
    merger.when_not_matched_insert({"id": "s.k"}).execute()
    # Working a merge's rows out in Arrow would be a second merge.
    pq.write_table(pq.read_table(table.file_uris(), schema=rows.schema), expected_file(folder, "read_latest"))


if __name__ == "__main__":
    {"many": many, "bulk": bulk, "history": history, "merge": merge}[sys.argv[1]](
        Path(sys.argv[2]), int(sys.argv[3])
    )
