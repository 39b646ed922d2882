"""What Spark answered, as a file with one case on each line."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from .columns import Column, Json, columns_of

Rows = list[list[Any]]


@dataclass
class Answer:
    """The table after a statement, in the same form whoever gives it."""

    schema: list[str]
    properties: dict[str, str]
    rows: Rows
    changes: Rows | None
    """The statement's change feed, with `_change_type` as the last value of a row. None if it is unknown."""


@dataclass
class Step:
    sql: str
    error: str | None
    """Spark's error class, or None if it accepted the statement."""
    message: str | None
    crashed: bool
    """Whether the error is a bug in Spark, and so says nothing about the statement."""
    version: int
    committed: bool
    answer: Answer


@dataclass
class Case:
    name: str
    columns: list[Column]
    partition_by: list[str]
    properties: dict[str, str]
    steps: list[Step]


def answer_of(metadata: Json, rows: pa.Table, changes: pa.Table | None) -> Answer:
    return Answer(
        schema=[column.sql() for column in columns_of(metadata)],
        properties=metadata["configuration"],
        rows=_sorted_rows(rows),
        changes=None
        if changes is None
        else _sorted_rows(changes.drop_columns(["_commit_version", "_commit_timestamp"])),
    )


def _sorted_rows(rows: pa.Table) -> Rows:
    """Rows as JSON has them, so with dates and decimals as text."""
    texts = [json.dumps(list(row.values()), default=str) for row in rows.to_pylist()]
    return [json.loads(text) for text in sorted(texts)]


def append_case(path: Path, case: Case) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.write(json.dumps(asdict(case)) + "\n")


def read_cases(path: Path) -> list[Case]:
    cases = []
    for line in path.read_text(encoding="utf-8").splitlines(keepends=True):
        # A recording that is still going on may end in half a line.
        if line.endswith("\n"):
            case = json.loads(line)
            columns = [_column(column) for column in case["columns"]]
            steps = [Step(**step | {"answer": Answer(**step["answer"])}) for step in case["steps"]]
            cases.append(Case(**case | {"columns": columns, "steps": steps}))
    return cases


def _column(saved: Json) -> Column:
    return Column(**saved | {"fields": tuple(_column(field) for field in saved["fields"])})
