"""An incremental job on `deltalake`: it keeps each day's sales up to date from the change feed of the orders.

Usage: python daily_sales.py ORDERS SALES
"""

import sys
from os import PathLike, fspath

import pyarrow as pa
import pyarrow.compute as pc
from deltalake import CommitProperties, DeltaTable, Transaction

APP = "daily_sales"
REVENUE = pa.decimal128(18, 2)
SCHEMA = pa.schema({"day": pa.date32(), "orders": pa.int64(), "revenue": REVENUE})
# A later job may follow the sales as this one follows the orders.
PROPERTIES = {"delta.enableChangeDataFeed": "true"}


def update(orders_path: str | PathLike[str], sales_path: str | PathLike[str]) -> None:
    """Fold in the versions of the orders that are new since the last run."""
    orders = DeltaTable(fspath(orders_path))
    sales = DeltaTable.create(fspath(sales_path), SCHEMA, mode="ignore", configuration=PROPERTIES)
    done = sales.transaction_version(APP)
    if done == orders.version():
        return
    feed = orders.load_cdf(0 if done is None else done + 1, orders.version())
    # The version is committed with the rows, so a run that is repeated counts nothing twice.
    progress = CommitProperties(app_transactions=[Transaction(APP, orders.version())])
    (
        sales.merge(
            net_changes(pa.table(feed)), "old.day = new.day", "new", "old", commit_properties=progress
        )
        .when_matched_delete("old.orders + new.orders = 0")
        .when_matched_update({"orders": "old.orders + new.orders", "revenue": "old.revenue + new.revenue"})
        .when_not_matched_insert_all("new.orders > 0")
        .execute()
    )


def net_changes(feed: pa.Table) -> pa.Table:
    """What a stretch of the feed adds to each day. A row that goes counts against its day."""
    goes = pc.is_in(feed["_change_type"].cast(pa.string()), pa.array(["delete", "update_preimage"]))
    signed = {
        "day": feed["day"],
        "orders": pc.if_else(goes, -1, 1),
        "revenue": pc.if_else(goes, pc.negate(feed["amount"]), feed["amount"]),
    }
    sums = pa.table(signed).group_by("day").aggregate([("orders", "sum"), ("revenue", "sum")])
    return pa.table([sums["day"], sums["orders_sum"], sums["revenue_sum"].cast(REVENUE)], schema=SCHEMA)


if __name__ == "__main__":
    update(*sys.argv[1:])
