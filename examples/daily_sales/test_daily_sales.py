"""The job, run after each commit of its input and after all of them at once."""

from pathlib import Path

import duckdb
import pandas as pd
from deltalake import DeltaTable

from daily_sales import update
from delta_dat import expect
from delta_dat.pytest_plugin import MakeTable

ORDERS = Path(__file__).with_name("orders.yaml")


def test_each_commit_moves_the_totals(delta_table: MakeTable, tmp_path: Path) -> None:
    orders = delta_table(ORDERS, stepwise=True)
    after_version = [
        "[[2024-03-01, 2, 12.50]]",
        "[[2024-03-01, 2, 12.50], [2024-03-02, 1, 7.00]]",
        "[[2024-03-01, 2, 13.00], [2024-03-02, 1, 7.00]]",
        "[[2024-03-01, 1, 3.00], [2024-03-02, 1, 7.00], [2024-03-03, 1, 10.00]]",
        "[[2024-03-01, 1, 3.00], [2024-03-03, 1, 10.00]]",
        "[[2024-03-01, 1, 3.00], [2024-03-03, 1, 10.00]]",
    ]
    for version in orders.steps():
        update(orders, tmp_path)
        expect(tmp_path).rows(after_version[version])
    expect(tmp_path).schema("day date, orders long, revenue decimal(18,2)").unique("day").valid()


def test_one_late_run_agrees_with_a_full_aggregation(delta_table: MakeTable, tmp_path: Path) -> None:
    orders = delta_table(ORDERS)
    update(orders, tmp_path)
    totals = "day, count(*) AS orders, sum(amount)::DECIMAL(18, 2) AS revenue"
    expect(tmp_path).same_rows_as(duckdb.from_arrow(expect(orders)).aggregate(totals))


def test_a_repeated_run_counts_nothing_twice(delta_table: MakeTable, tmp_path: Path) -> None:
    orders = delta_table(ORDERS, stepwise=True)
    orders.advance_to(1)
    update(orders, tmp_path)
    update(orders, tmp_path)
    expect(tmp_path).contains([{"day": "2024-03-01", "orders": 2}]).log("txn", has={"version": 1})


def test_readers_of_the_sales_see_only_the_days_that_changed(delta_table: MakeTable, tmp_path: Path) -> None:
    orders = delta_table(ORDERS, stepwise=True)
    orders.advance_to(1)
    update(orders, tmp_path)
    next_version = DeltaTable(tmp_path).version() + 1
    orders.step()
    update(orders, tmp_path)
    expect(tmp_path).changes(next_version).rows(
        [["2024-03-01", "12.50", "update_preimage"], ["2024-03-01", "13.00", "update_postimage"]],
        columns=["day", "revenue", "_change_type"],
    )


def test_orders_from_a_dataframe(delta_table: MakeTable, tmp_path: Path) -> None:
    days = pd.to_datetime(["2024-03-01", "2024-03-01", "2024-03-02"])
    frame = pd.DataFrame({"id": [1, 2, 3], "day": days, "amount": [10.0, 2.5, 7.0]})
    spec = {
        "schema": "id long, day date, amount decimal(10,2)",
        "properties": {"delta.enableChangeDataFeed": True},
        "commits": [{"append": frame}],
    }
    update(delta_table(spec), tmp_path)
    expect(tmp_path).rows(frame.groupby("day").agg(orders=("id", "count"), revenue=("amount", "sum")))
