"""As `sitecustomize.py`, this gives delta-rs the fault that the variable `FAULT` names, in every process."""

import os
from types import SimpleNamespace
from typing import Any

import pyarrow as pa
from deltalake import QueryBuilder

sound_execute = QueryBuilder.execute


def execute(builder: QueryBuilder, sql: str) -> Any:
    fault = os.environ["FAULT"]
    if fault == "abort":
        os.abort()
    rows = pa.table(sound_execute(builder, sql).read_all())
    if fault == "type":
        rows = rows.set_column(0, "id", rows["id"].cast(pa.int32()))
    if fault == "rows":
        rows = rows.slice(1)
    return SimpleNamespace(read_all=lambda: rows)


QueryBuilder.execute = execute  # type: ignore[assignment, method-assign]
