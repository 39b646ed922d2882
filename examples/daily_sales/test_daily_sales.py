"""The job, run after each commit of its input and after all of them at once."""

from pathlib import Path

import duckdb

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
    expect(tmp_path).valid()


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
