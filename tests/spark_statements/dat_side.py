"""Has dat answer the statements of a recording, with one `dat build`.

Each statement gets a spec of its own: the statements before it that Spark committed, and then itself. So the
versions are Spark's, a mistake costs only the statements after it, and the spec reproduces a difference.
"""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from .columns import Column, Json
from .recording import Answer, Case, Step, answer_of

EXIT_CODE_OF_MISTAKES = 1


@dataclass
class Refusal:
    message: str


class Build:
    """The specs of some cases, and the suite that dat made of them."""

    def __init__(self, dat: str, folder: Path, cases: list[Case]) -> None:
        self.specs, self.suite = folder / "specs", folder / "out"
        self.specs.mkdir(parents=True, exist_ok=True)
        paths = []
        for case in cases:
            for position in range(len(case.steps)):
                paths.append(self.spec_path(case, position))
                paths[-1].write_text(spec(case, position), encoding="utf-8")
        for stale in set(self.specs.glob("case_*.yaml")) - set(paths):
            stale.unlink()
        command = [dat, "build", str(self.specs), "--out", str(self.suite)]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode not in (0, EXIT_CODE_OF_MISTAKES):
            raise RuntimeError(f"dat build exited with {run.returncode}:\n{run.stderr[-4000:]}")
        self.mistakes = _mistakes_by_table(run.stderr)

    def spec_path(self, case: Case, position: int) -> Path:
        return self.specs / f"{case.name}_{position:02}.yaml"

    def outcome(self, case: Case, position: int) -> Answer | Refusal:
        name = self.spec_path(case, position).stem
        # A spec with a mistake keeps its table of an earlier build, so the mistakes are asked first.
        if name in self.mistakes:
            return Refusal(self.mistakes[name])
        table = self.suite / "tables" / "generated" / name
        if not table.is_dir():
            raise RuntimeError(
                f"dat neither built {self.spec_path(case, position)} nor named a mistake in it"
            )
        snapshot = json.loads((table / "specs" / "snapshot_latest.json").read_text(encoding="utf-8"))
        metadata = snapshot["expected"]["metadata"]
        changes = _expected(table, "last_cdf") if _has_feed(case.steps[position]) else None
        return answer_of(metadata, _expected(table, "read_latest"), changes)


def _has_feed(step: Step) -> bool:
    """A restore that changes the schema has none. Asking for it must not make a refusal of dat's either."""
    return not step.error and step.answer.changes is not None


def _expected(table: Path, check: str) -> pa.Table:
    return pq.ParquetFile(table / "expected" / check / "expected_data" / "part-00000.parquet").read()


def _mistakes_by_table(output: str) -> dict[str, str]:
    """The first error that points into each spec."""
    mistakes: dict[str, str] = {}
    for message in re.split(r"^(?=error|warning)", output, flags=re.MULTILINE):
        place = re.search(r"--> .*?(\w+)\.yaml", message)
        if place and message.startswith("error"):
            mistakes.setdefault(place[1], message.strip())
    return mistakes


def spec(case: Case, position: int) -> str:
    """The spec of one statement. Its values are written as JSON, which is YAML too."""
    statements = [step.sql for step in case.steps[:position] if step.committed]
    statements.append(case.steps[position].sql)
    version = len(statements)
    lines = [
        f"schema: {json.dumps(_schema(case.columns))}",
        f"partition_by: {json.dumps(case.partition_by)}",
        f"properties: {json.dumps(case.properties)}",
        "versions: latest",
        "commits:",
        "  - create",
        *(f"  - {commit(sql)}" for sql in statements),
    ]
    if _has_feed(case.steps[position]):
        lines += ["reads:", f"  - {{name: last, changes: {{from: {version}, to: {version}}}}}"]
    return "\n".join(lines) + "\n"


def commit(sql: str) -> str:
    return f"sql: {json.dumps(sql)}"


def _schema(columns: list[Column]) -> str | Json:
    """A DDL column list, unless a column has more to it than such a list can say."""
    if all(column.default is None and column.generated is None for column in columns):
        return ", ".join(column.sql() for column in columns)
    schema = {}
    for column in columns:
        keys = {
            "type": column.type_sql(),
            "nullable": column.nullable,
            "default": column.default,
            "generated": column.generated,
        }
        schema[column.name] = {key: value for key, value in keys.items() if value is not None}
    return schema
