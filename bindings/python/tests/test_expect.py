"""`expect` on tables, and on the rows of each library."""

import math
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

import duckdb
import polars as pl
import pyarrow as pa
import pytest
from deltalake import DeltaTable, write_deltalake

from delta_dat import DatError, InvalidError, MismatchError, expect

WORDS = "{schema: {id: int, word: string}, commits: [{append: [[1, a], [2, a], [3, null]]}]}"


@pytest.mark.parametrize(
    ("matcher", "holds", "fails"),
    [
        ("rows", [[[3, None], (2, "a"), {"id": 1, "word": "a"}]], [[[1, "a"]]]),
        ("rows", ["\n  - [1, a]\n  - [2, a]\n  - {id: 3}\n"], ["[]"]),
        ("contains", [[{"word": "a"}]], [[{"word": "null"}]]),
        ("excludes", [[{"word": "b"}]], [[{"word": None}]]),
        ("unique", ["id"], ["word"]),
        ("schema", ["id int, word string"], ["id long, word string"]),
        ("schema", [{"id": "int", "word": "string"}], [{"id": "int"}]),
        ("count", [3], [2]),
        ("all", ["id > 0"], ["id > 1"]),
        ("any", ["word IS NULL"], ["id > 3"]),
        ("none", ["word = '\": #'"], ["id = 1"]),
        ("exactly", [2, "word = 'a'"], [1, "word = 'a'"]),
        ("at_least", [3], [3, "id > 1"]),
        ("at_most", [2, "id > 1"], [2]),
        ("files", [1], [2]),
        ("log", ["add"], ["remove"]),
        ("matches", [{"count": 3, "any": ["id = 1", "id = 2"]}], ["{count: 3, any: id = 4}"]),
        ("satisfies", ["3 rows", lambda rows: len(pa.table(rows)) == 3], ["luck", lambda _: False]),
    ],
)
def test_each_matcher_can_hold_and_can_fail(delta_table, matcher, holds, fails):
    table = expect(delta_table(WORDS))
    assert getattr(table, matcher)(*holds) is table
    with pytest.raises(MismatchError):
        getattr(table, matcher)(*fails)


def test_matchers_on_the_log(delta_table):
    path = delta_table(WORDS).path
    table = (
        expect(path).protocol(reader=1, features=[]).log("add", count=1, has={"stats.numRecords": 3}).valid()
    )
    with pytest.raises(MismatchError, match="reader: 1"):
        table.protocol(reader=3)
    [commit] = path.glob("_delta_log/*.json")
    commit.write_text(commit.read_text().replace('numRecords\\":3', 'numRecords\\":4'))
    with pytest.raises(MismatchError, match="numRecords"):
        expect(path).valid()


def test_a_failure_is_an_assertion_with_a_row_diff():
    with pytest.raises(AssertionError) as raised:
        expect(pa.table({"word": ["kept", "surplus"]})).rows(["kept", "absent"])
    lines = [line.strip() for line in raised.value.diagnostics[0].help.splitlines()]
    assert any(line.startswith("-") and "absent" in line for line in lines)
    assert any(line.startswith("+") and "surplus" in line for line in lines)


def test_polars_rows():
    frame = pl.DataFrame(
        {
            "text": ["a", "a long text that no view holds inline"],
            "kind": pl.Series(["x", None], dtype=pl.Categorical),
            "list": [["p"], []],
            "pair": pl.Series([[1, 2], [3, 4]], dtype=pl.Array(pl.UInt8, 2)),
            "point": [{"x": 1.5}, None],
            "at": pl.Series([datetime(2024, 1, 1), None], dtype=pl.Datetime("ns")),
        }
    ).with_row_index()
    first = [0, "a", "x", ["p"], [1, 2], {"x": 1.5}, datetime(2024, 1, 1)]
    expect(frame).count(2).contains([first]).exactly(1, "point IS NULL AND kind IS NULL")
    expect(frame.slice(1)).count(1).contains([{"pair": [3, 4], "point": None}])
    expect(frame.clear()).rows([]).all("index > 0")
    expect(pl.DataFrame({"nothing": [None], "empty": [[]]})).rows([[None, []]])


def test_duckdb_rows():
    query = "SELECT sum(n) total, MAP {'k': 1} m, TIMESTAMPTZ '2024-01-01 00:00:00+01' t FROM range(4) r(n)"
    expect(duckdb.sql(query)).rows([[6, {"k": 1}, "2023-12-31T23:00:00Z"]])


def test_a_stream_that_calls_back_into_python():
    schema = pa.schema({"n": pa.int64()})
    batches = (pa.record_batch([[n]], schema=schema) for n in range(3))
    expect(duckdb.from_arrow(pa.RecordBatchReader.from_batches(schema, batches))).rows([0, 1, 2])


def test_a_stream_that_fails_gives_its_cause():
    batches = (1 / 0 for _ in range(1))
    with pytest.raises(DatError, match="division by zero"):
        expect(pa.RecordBatchReader.from_batches(pa.schema({"n": pa.int64()}), batches))


def test_python_values_cross_exactly(delta_table):
    text = 'null "quoted" \\ \n\t\x00\x85\u2028 {{ x }} é 😀'
    values = {
        "string": text,
        "binary": b"\x00\xff",
        "decimal(38,18)": Decimal("12345678901234567890.123456789012345678"),
        "decimal(5,0)": Decimal("1E+3"),
        "long": -(2**63),
        "boolean": True,
        "date": date(1, 1, 1),
        "timestamp": datetime(2024, 1, 1, 1, 0, 0, 1, timezone(timedelta(hours=1))),
        "timestamp_ntz": datetime(2024, 1, 1),
        "array<double>": [1e-300, -0.0, math.inf, -math.inf],
    }
    schema = {f"c{number}": kind for number, kind in enumerate(values)}
    table = expect(delta_table({"schema": schema, "commits": [{"append": [list(values.values())]}]}))
    assert list(pa.table(table).to_pylist()[0].values()) == list(values.values())
    table.rows([list(values.values())]).contains([{"c7": datetime(2024, 1, 1, 0, 0, 0, 1, UTC)}])
    expect(pa.table({"x": [math.nan]})).rows([math.nan])


def test_same_rows_are_typed():
    rows = expect(pa.table({"n": [1, 2, 2]})).same_rows_as(pl.DataFrame({"n": [2, 1, 2]}))
    for other in (pa.table({"n": [1, 1, 2]}), pa.table({"n": [1.0, 2.0, 2.0]}), pa.table({"m": [1, 2, 2]})):
        with pytest.raises(MismatchError):
            rows.same_rows_as(other)


def test_misuse_is_not_a_mismatch(tmp_path):
    rows = pa.table({"n": [1]})
    for misuse in (lambda it: it.all("m > 0"), lambda it: it.files(1), lambda it: it.matches({})):
        with pytest.raises(InvalidError):
            misuse(expect(rows))
    with pytest.raises(InvalidError):
        expect(tmp_path)
    with pytest.raises(DatError, match="absent"):
        expect(tmp_path / "absent")
    with pytest.raises(DatError, match="cannot read the rows"):
        expect(pa.chunked_array([[1]]))
    for misuse in (lambda: expect([[1]]), lambda: expect(rows, version=0), lambda: expect(rows).rows([{1}])):
        with pytest.raises(TypeError):
            misuse()


def test_rows_on_some_columns_and_within_a_tolerance():
    rows = expect(pa.table({"id": [1, 2], "x": [0.1 + 0.2, 100.0], "loaded": ["now", "later"]}))
    for expected in ([[0.3, 1], [100.01, 2]], "- [0.3, 1]\n- [100.01, 2]"):
        rows.rows(expected, columns=["x", "id"], tolerance=0.02)
        rows.contains(expected, columns=["x", "id"], relative_tolerance=1e-3)
        rows.excludes(expected, columns=["x", "id"])
        with pytest.raises(MismatchError, match=r"- 100\.01 +2\n *\+ 100\.0 +2"):
            rows.rows(expected, columns=["x", "id"], tolerance=1e-9)
    other = pl.DataFrame({"x": [100.01, 0.3], "id": [2, 1]})
    rows.same_rows_as(other, columns="id").same_rows_as(other, columns=other.columns, tolerance=0.02)
    with pytest.raises(MismatchError):
        rows.same_rows_as(other, columns=other.columns, relative_tolerance=1e-9)
    with pytest.raises(TypeError, match="unknown argument `atol`"):
        rows.rows([], atol=1)
    with pytest.raises(TypeError, match="`tolerance=`"):
        rows.contains([{"x": pytest.approx(0.3)}])


def test_a_key_of_several_columns(delta_table):
    table = expect(delta_table(WORDS)).unique("id", "word").unique(["id", "word"])
    with pytest.raises(TypeError, match="one key"):
        table.unique(["id"], ["word"])
    with pytest.raises(InvalidError, match="names no column"):
        table.unique()


def test_the_feed_of_a_table_that_deltalake_wrote(tmp_path):
    rows = pa.table({"id": [1, 2], "city": ["Oslo", "Lima"]})
    write_deltalake(tmp_path, rows, partition_by="city", configuration={"delta.enableChangeDataFeed": "true"})
    DeltaTable(tmp_path).update({"id": "3"}, predicate="id = 1")
    DeltaTable(tmp_path).delete("city = 'Lima'")
    update = [[1, "Oslo", "update_preimage", 1], [3, "Oslo", "update_postimage", 1]]
    expect(tmp_path).changes(1).rows([*update, [2, "Lima", "delete", 2]])
    expect(tmp_path).changes(1, 1).rows(update)
    expect(tmp_path, version=1).changes().count(4)
    for start, end, cause in [(3, None, "at version 2"), (2, 1, "after their end"), (-1, None, "0 or more")]:
        with pytest.raises(DatError, match=cause):
            expect(tmp_path).changes(start, end)
