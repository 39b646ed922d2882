"""Dataframes and numpy's values: as the subject of `expect`, as its rows, and as the rows of a spec."""

import math
import subprocess
import sys
from datetime import date, datetime
from decimal import Decimal

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from delta_dat import DatError, InvalidError, MismatchError, expect

SALES = pd.DataFrame({"city": ["Oslo", "Lima", "Oslo"], "year": [2023, 2024, 2024], "sold": [1, 2, 3]})


def spec(schema, rows):
    return {"schema": schema, "commits": [{"append": rows}]}


def values_in(table):
    """The table's rows by way of pyarrow, and so without any matcher."""
    return [list(row.values()) for row in pa.table(expect(table)).to_pylist()]


@pytest.mark.parametrize(
    "frame",
    [
        SALES[SALES.sold > 1],
        SALES.iloc[[1, 2]],
        SALES[1:].set_index("city"),
        SALES[1:].set_index("city", drop=False),
        SALES[1:].set_index(["city", "year"]),
        SALES.iloc[[1, 2]].set_index("city", append=True),
        SALES[1:].groupby(["city", "year"]).sum(),
        SALES[1:].groupby(["city", "year"])["sold"].sum(),
        SALES[1:].astype({"city": "category"}).set_index("city"),
        pd.concat([SALES[1:2], SALES[2:]], keys=[0, 1]),
    ],
)
def test_a_named_index_is_columns_and_row_numbers_are_not(delta_table, frame):
    rows = [["Lima", 2024, 2], ["Oslo", 2024, 3]]
    table = delta_table(spec("city string, year int, sold int", frame))
    assert values_in(table) == rows
    expect(frame).rows(rows)
    expect(table).rows(frame).contains(frame)
    with pytest.raises(MismatchError):
        expect(table).rows(frame[:1])


NOON = datetime(2024, 1, 2, 12, 0, 0, 1)
COLUMNS = {
    "integers as floats": ("long", pd.Series([7, None]), 7),
    "nullable integers": ("long", pd.Series([2**62 + 1, pd.NA], dtype="Int64"), 2**62 + 1),
    "floats": ("double", pd.Series([0.1, np.nan]), 0.1),
    "singles": ("decimal(3,1)", pd.Series([0.1, np.nan], dtype="float32"), Decimal("0.1")),
    "booleans": ("boolean", pd.Series([True, np.nan]), True),
    "nullable booleans": ("boolean", pd.Series([True, pd.NA], dtype="boolean"), True),
    "text": ("string", pd.Series(["NaN", None]), "NaN"),
    "text as objects": ("string", pd.Series(["a", np.nan], dtype=object), "a"),
    "categories": ("string", pd.Series(["a", None], dtype="category"), "a"),
    "decimals": ("decimal(3,2)", pd.Series([Decimal("1.10"), np.nan]), Decimal("1.10")),
    "nanoseconds": ("timestamp_ntz", pd.Series([NOON, pd.NaT], dtype="datetime64[ns]"), NOON),
    "midnights": ("timestamp_ntz", pd.Series([datetime(2024, 1, 2), pd.NaT]), datetime(2024, 1, 2)),
    "dates as times": ("date", pd.Series(["2024-01-02", None], dtype="datetime64[ns]"), date(2024, 1, 2)),
    "dates": ("date", pd.Series([date(2024, 1, 2), pd.NaT]), date(2024, 1, 2)),
    "zones": (
        "timestamp",
        pd.Series([NOON, pd.NaT]).dt.tz_localize("Asia/Tokyo"),
        datetime.fromisoformat("2024-01-02T03:00:00.000001Z"),
    ),
    "arrays": ("array<int>", pd.Series([np.array([1, 2]), np.nan]), [1, 2]),
    "structs": ("struct<a int, b date>", pd.Series([{"a": np.int8(1)}, pd.NA]), {"a": 1, "b": None}),
}
FORMS = {
    "frame": lambda frame: frame,
    "records": lambda frame: frame.to_dict("records"),
    "tuples": lambda frame: list(frame.itertuples(index=False)),
    "numpy": lambda frame: frame.to_numpy(),
    "series": lambda frame: [frame.iloc[0], frame.iloc[1]],
}


@pytest.mark.parametrize(("kind", "column", "value"), COLUMNS.values(), ids=COLUMNS)
def test_each_missing_value_of_pandas_is_null(delta_table, kind, column, value):
    frame = pd.DataFrame({"c": column})
    table = delta_table(spec({"c": kind}, frame))
    assert values_in(table) == [[value], [None]]
    expect(frame).count(2).exactly(1, "c IS NULL").rows(frame)
    with pytest.raises(MismatchError):
        expect(table).rows(frame.iloc[[0, 0]])


# Outside its frame, the NaN of a float column is a NaN, and `itertuples` makes a double of a single.
@pytest.mark.parametrize("name", [name for name in COLUMNS if name not in {"floats", "singles"}])
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_rows_that_are_taken_out_of_a_frame(delta_table, name, form):
    kind, column, value = COLUMNS[name]
    frame = pd.DataFrame({"c": column, "n": ["one", "two"]})
    table = delta_table(spec({"c": kind, "n": "string"}, [[value, "one"], [None, "two"]]))
    expect(table).rows(form(frame))


def test_nan_is_null_only_where_pandas_or_the_type_says_so(delta_table):
    with_nan = delta_table(spec({"x": "double"}, [math.nan]))
    with_null = delta_table(spec({"x": "double"}, [None]))
    from_pandas = pd.DataFrame({"x": [np.nan]})
    in_arrow_type = pa.table({"x": [math.nan]}).to_pandas(types_mapper=pd.ArrowDtype)
    expect(with_null).rows(from_pandas)
    with pytest.raises(MismatchError, match="In a pandas frame NaN stands for null, as in `x`"):
        expect(with_nan).rows(from_pandas)
    for real in ([np.nan], np.array([np.nan], "float32"), pl.DataFrame({"x": [math.nan]}), in_arrow_type):
        expect(with_nan).rows(real)
        with pytest.raises(MismatchError):
            expect(with_null).rows(real)
    for frame in (from_pandas, in_arrow_type):
        with pytest.raises(MismatchError):
            expect(frame).excludes([np.nan])
    with pytest.raises(InvalidError, match="does not fit"):
        delta_table(spec({"x": "long"}, pl.DataFrame({"x": [math.nan]})))
    with pytest.raises(InvalidError, match="not null"):
        delta_table(spec({"x": "long not null"}, [np.nan]))


@pytest.mark.parametrize(
    ("kind", "given", "value"),
    [
        ("long", np.uint64(2**63 - 1), 2**63 - 1),
        ("boolean", np.False_, False),
        ("double", np.float32(0.1), 0.1),
        ("double", np.float32(-np.inf), -math.inf),
        ("double", np.float16(0.5), 0.5),
        ("double", np.float64(1e300), 1e300),
        ("string", np.str_("a"), "a"),
        ("binary", np.bytes_(b"\xff"), b"\xff"),
        ("date", np.datetime64("2024-01"), date(2024, 1, 1)),
        ("timestamp_ntz", np.datetime64(NOON, "ns"), NOON),
        ("timestamp_ntz", np.datetime64("2024-01-02T12"), datetime(2024, 1, 2, 12)),
        ("timestamp_ntz", np.datetime64("NaT", "ns"), None),
        ("int", np.array(3), 3),
        ("array<int>", np.ma.array([1, 2], mask=[False, True]), [1, None]),
        ("array<array<int>>", np.eye(2), [[1, 0], [0, 1]]),
        ("struct<a int, b string>", np.rec.fromrecords([("x", 1)], names="b,a")[0], {"a": 1, "b": "x"}),
        ("array<int>", pl.Series([1, None]), [1, None]),
        ("array<int>", pa.chunked_array([[1], [2]]), [1, 2]),
        ("array<string>", pd.Categorical(["a", None]), ["a", None]),
        ("int", pa.scalar(4), 4),
    ],
)
def test_a_value_of_another_library(delta_table, kind, given, value):
    table = delta_table(spec({"c": kind}, [[given]]))
    assert values_in(table) == [[value]]
    expect(table, version=np.int64(0)).rows([[given]]).count(np.int64(1))


@pytest.mark.parametrize("make", [pa.table, pl.DataFrame, pl.LazyFrame, pd.DataFrame])
def test_a_frame_goes_by_its_names_wherever_rows_do(delta_table, make):
    commits = [
        {"append": {"files": [make({"text": ["{{ v }}"], "id": [1]}), make({"id": [2]})]}},
        {"merge": {"rows": make({"id": [2, 3], "text": ["frame_1", "null"]}), "key": "id"}},
        {"delete": "id = {{ v }}", "expect": {"excludes": make({"id": [3]})}},
    ]
    table = delta_table({"schema": "id int, text string", "vars": {"v": 3}, "commits": commits})
    assert sorted(values_in(table)) == [[1, "{{ v }}"], [2, "frame_1"]]
    expect(table).rows(duckdb.sql("SELECT 1 AS id UNION SELECT 2"), columns="id")
    with pytest.raises(InvalidError, match="did you mean `text`"):
        expect(table).contains(make({"test": ["a"]}))


def test_a_frame_may_have_more_columns_than_are_compared(delta_table):
    table = expect(delta_table(spec("city string, year int, sold int", SALES)))
    table.rows(SALES.assign(sold=0, note="x"), columns=["year", "city"])
    with pytest.raises(MismatchError):
        table.rows(SALES.assign(sold=0), columns=["sold", "city"])


def test_a_schema_of_pyarrow_or_polars(delta_table):
    schema = pa.schema([pa.field("id", pa.int64(), nullable=False), ("a b", pa.list_(pa.large_string()))])
    table = expect(delta_table(spec(schema, [[1, ["x"]]])))
    table.schema({"id": "long not null", "a b": "array<string>"}).schema(schema)
    with pytest.raises(MismatchError, match=r"\+ id: long not null"):
        table.schema(pl.Schema(schema))


def test_each_library_has_its_form_of_a_map(delta_table):
    maps = [{"a": 1}, {"b": 2}]
    table = delta_table(spec({"m": "map<string, int>"}, pd.DataFrame({"m": maps})))
    assert values_in(table) == [[[("a", 1)]], [[("b", 2)]]]
    arrow = pa.table(expect(table))
    entries = pl.DataFrame({"m": [[{"key": "a", "value": 1}], [{"key": "b", "value": 2}]]})
    expect(table).rows(arrow).rows(arrow.to_pandas()).rows(pl.DataFrame(arrow)).rows(entries)


@pytest.mark.parametrize(
    ("kind", "rows", "cause"),
    [
        ("long", pd.DataFrame({"c": [2**53 + 1, None]}), "may have lost its last digits"),
        ("long", [float(2**53 + 1)], "may have lost its last digits"),
        ("int", pd.DataFrame({"c": [2**24 + 1]}, dtype="float32"), "may have lost its last digits"),
        ("array<long>", pd.DataFrame({"c": [[float(2**60)]]}), "may have lost its last digits"),
        ("array<long>", pl.DataFrame({"c": [[float(2**60)]]}), "may have lost its last digits"),
        ("string", pd.DataFrame({"c": [1234, None]}), "more than one way to write 1234.0"),
        ("long", pd.DataFrame({"c": [1.5]}), "does not fit"),
        ("date", pd.DataFrame({"c": [NOON]}), "does not fit"),
        ("timestamp", [pd.Timestamp(1)], "to the microsecond"),
        ("timestamp", [np.datetime64(1, "ns")], "to the microsecond"),
        ("timestamp", pd.DataFrame({"c": [pd.Timestamp(1)]}), "Delta keeps only microseconds"),
        ("variant", [[{"a": np.nan}]], "JSON, which has no NaN"),
    ],
)
def test_a_value_that_is_in_doubt_is_refused(delta_table, kind, rows, cause):
    with pytest.raises(DatError, match=cause):
        delta_table(spec({"c": kind}, rows))
    with pytest.raises(DatError, match=cause):
        expect(delta_table(spec({"c": kind}, [None]))).excludes(rows)


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (pd.DataFrame({"n": [1]}, index=pd.to_datetime(["2024-01-01"])), "index has no name"),
        (SALES.rename_axis("year"), "both named `year`, and differ"),
        (SALES.groupby("city").agg({"sold": ["min", "max"]}), "several levels of names"),
        (SALES[["sold", "sold"]], "two columns named `sold`"),
        (pa.table([[1], [2]], names=["n", "n"]), "two columns have the name `n`"),
        (pd.DataFrame({"mixed": [1, "a"]}), "column `mixed` has no one type"),
        (pd.DataFrame({"when": [date(2024, 1, 1), NOON]}), "`when` has both dates and times"),
        (pd.DataFrame({"month": pd.period_range("2024-01", periods=1, freq="M")}), "`month` holds periods"),
        (pd.DataFrame({"wait": pd.to_timedelta([1], unit="s")}), "column wait: Delta has no type"),
    ],
)
def test_a_frame_that_is_in_doubt_is_refused(frame, cause):
    with pytest.raises(DatError, match=cause):
        expect(frame)


def test_a_duration_is_not_taken_for_a_number():
    with pytest.raises(TypeError, match="duration"):
        expect(pa.table({"n": [1]})).rows([np.timedelta64(1, "ns")])


def test_types_that_pandas_has_changed_are_explained(delta_table):
    table = delta_table(spec({"n": "long"}, [1, None]))
    frame = pa.table(expect(table)).to_pandas()
    for strict in (lambda: expect(table).same_rows_as(frame), lambda: expect(frame).schema("n long")):
        with pytest.raises(MismatchError, match=r"pandas turns integers into floats .* in `n`"):
            strict()
    expect(table).rows(frame).same_rows_as(frame.astype("Int64"))


def test_a_column_of_the_wrong_type_is_one_mistake(delta_table):
    with pytest.raises(InvalidError) as raised:
        delta_table(spec({"n": "int"}, pl.DataFrame({"n": [f"row {n}" for n in range(100)]})))
    assert len(raised.value.diagnostics) == 1


def test_no_library_is_needed():
    script = """
import sys
sys.modules.update(numpy=None, pandas=None, polars=None, pyarrow=None)
import datetime, delta_dat
rows = [datetime.date(2024, 1, 1)]
table = delta_dat.Table({"schema": {"day": "date"}, "commits": [{"append": rows}]})
delta_dat.expect(table).rows(rows).rows(delta_dat.expect(table))
"""
    subprocess.run([sys.executable, "-c", script], check=True)
