"""A tiny checkout of dat, with two findings, on which the tests run the tool."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from findings_tool.__main__ import main

SPECS = {"lists": "plain", "names": "plain", "held": "catalog", "race": "live"}

LOST = """\
title: Rows are lost
kind: wrong-answer
shows: still
rules: [dv.apply]
spec: specs/plain/lists.yaml
command: dat test --engine duckdb --only lists/read_latest
# A person's comment.
text: |
  It costs $5 to find.
engines:
  duckdb:
    version: '1.10'
    project: DuckDB
    checks:
      readers:
        lists: [read_latest, read_v0]
  spark:
    version: 4.2.0
    project: Delta Spark
    checks:
      readers:
        lists: [read_latest]
"""

REFUSED = """\
title: '`a.b` is refused'
kind: refusal
shows: still
spec: specs/plain/names.yaml
command: dat test --engine duckdb --only names/read_latest
text: A name may hold a dot.
engines:
  duckdb:
    version: '1.10'
    project: DuckDB
    checks:
      readers:
        names: [read_latest]
      writers:
        names: [v0_append]
    advisory:
      readers:
        names: [read_dotted]
"""

DUCKDB = """\
# A heading.
format_version: 2
readers:
  duckdb:
    unsupported: [cdf]
    tables:
      lists:
        wrong: [read_latest,
          read_v0]
      names:
        # On the note.
        note: A person wrote this.
        error: [read_latest]
writers:
  duckdb:
    unsupported: []
    tables:
      names:
        error: [v0_append]
"""

SPARK = "readers:\n  spark:\n    tables:\n      lists:\n        wrong: [read_latest]\n"

TEMPLATE = """\
$headline faults
$project_rows
$plain_rows
$catalog_rows
## Wrong
$wrong_answer
## Refused
$refusal
## Old
$old
"""

FILES = {
    "README.md": "It shows [0 faults](docs/findings.md) in 0 engines.\n",
    "docs/findings.md": "",
    "findings/rows-are-lost.yaml": LOST,
    "findings/ab-is-refused.yaml": REFUSED,
    "findings/page/template.md": TEMPLATE,
    "findings/page/names.yaml": "engines: {spark: Spark, duckdb: DuckDB}\nprojects: [DuckDB, Delta Spark]\n",
    "findings/page/results.yaml": "{}\n",
    "known-failures/duckdb.yaml": DUCKDB,
    "known-failures/spark.yaml": SPARK,
    "src/coverage/requirements.yaml": "- id: dv.apply\n",
}


@dataclass
class Checkout:
    root: Path
    capture: pytest.CaptureFixture[str]

    def create(self) -> None:
        tables = {name: {"spec": f"specs/{area}/{name}.yaml", "digest": "d"} for name, area in SPECS.items()}
        for path, text in {**FILES, "out/manifest.json": json.dumps({"tables": tables})}.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_text(text)
        self.run("write")

    def run(self, *arguments: str, status: int = 0) -> str:
        found = main(list(arguments), self.root)
        output = self.capture.readouterr()
        assert found == status, output
        return output.out + output.err

    def read(self, path: str) -> str:
        return (self.root / path).read_text()

    def edit(self, path: str, old: str, new: str) -> None:
        assert old in self.read(path)
        (self.root / path).write_text(self.read(path).replace(old, new, 1))

    def records(self) -> dict[str, str]:
        return {path.name: path.read_text() for path in (self.root / "findings").glob("*.yaml")}

    def report(self, outcomes: dict[str, str], digest: str = "d", **run: Any) -> str:
        """Saves the report of a whole run of DuckDB 2.0, in which each table also passes a check `other`."""
        results = []
        for name, outcome in {**{f"{table}/other": "pass" for table in SPECS}, **outcomes}.items():
            table, check = name.split("/")
            level = "should" if check == "read_dotted" else "must"
            if outcome != "absent":
                results.append({"table": table, "check": check, "level": level, "outcome": outcome})
        whole = {
            "engine": "duckdb",
            "version": "2.0",
            "role": "reader",
            "parts": [part()],
            "results": results,
        }
        tables = {table: {"digest": digest} for table in SPECS}
        path = self.root / f"report{len(list(self.root.glob('report*')))}.json"
        path.write_text(json.dumps({"format_version": 2, "tables": tables, "runs": [whole | run]}))
        return str(path)


def part(**keys: object) -> dict[str, object]:
    return {"suite": "s", "only": [], "exclude": [], "shard": "1/1"} | keys
