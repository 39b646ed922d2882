"""Runs `dat test --live` or `dat test --writer` on the engine, and reads the report."""

import json
import shlex
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, Self

PROJECT = Path(__file__).parents[2]
LEVELS = ("must", "should", "may")
CATALOG_TABLES = "catalog_*"


@dataclass(frozen=True)
class Result:
    table: str
    check: str
    level: str
    outcome: str
    message: str
    micros: int

    @classmethod
    def of(cls, fields: dict[str, Any]) -> Self:
        """A result of a JSON report. A refusal counts at the check's `support`, if that is weaker."""
        level, outcome = fields["level"], fields["outcome"]
        if outcome == "error":
            level = max(level, fields.get("support", level), key=LEVELS.index)
        message, micros = fields.get("message", ""), fields.get("micros", 0)
        return cls(fields["table"], fields["check"], level, outcome, message, micros)

    @property
    def name(self) -> str:
        return f"{self.table}/{self.check}"


def table_at(url: str) -> str:
    """On S3, each trial has a prefix such as `t12-sales`. A writer's local folder has the table's name."""
    name = url.rstrip("/").rpartition("/")[2]
    return name.partition("-")[2] if url.startswith("s3:") else name


@dataclass(frozen=True)
class Runner:
    dat: Path
    suite: Path
    mode: Literal["live", "writer"] = "live"
    # The version of Unity Catalog's API that the engine uses.
    api: str = "delta"

    def run_sound(self, selection: Sequence[str]) -> tuple[list[Result], dict[str, set[str]]]:
        """Each check's result with no fault on, and for each switch the tables whose requests meet it."""
        tables = defaultdict(set)
        with TemporaryDirectory() as folder:
            trace = Path(folder, "trace")
            trace.touch()
            results = self._run(["--trace", str(trace)], [f"--only={name}" for name in selection])
            for line in trace.read_text(encoding="utf-8").splitlines():
                url, switches = json.loads(line)
                for switch in switches:
                    tables[switch].add(table_at(url))
        # The folder of a live trial in a catalog does not tell its table, so it may be any of them.
        in_catalogs = {result.table for result in results if fnmatch(result.table, CATALOG_TABLES)}
        for names in tables.values():
            if "table" in names:
                names.remove("table")
                names.update(in_catalogs)
        return results, tables

    def run_faulty(self, fault: str, selection: Sequence[str]) -> list[Result]:
        return self._run([fault], ["--jobs=1", *(f"--only={name}" for name in selection)])

    def run_plan(self, plan: dict[str, str], selection: Sequence[str]) -> list[Result]:
        """One run in which each table has a fault of its own, which saves starting a process for each."""
        with TemporaryDirectory() as folder:
            file = Path(folder, "plan.json")
            file.write_text(json.dumps(plan), encoding="utf-8")
            return self._run(["--plan", str(file)], ["--jobs=1", *(f"--only={name}" for name in selection)])

    def _run(self, adapter_arguments: list[str], options: list[str]) -> list[Result]:
        program = [sys.executable, "-m", "tests.live_faults.adapter", f"--api={self.api}"]
        adapter = shlex.join([*program, *adapter_arguments])
        with TemporaryDirectory() as folder:
            report = Path(folder, "report.json")
            command = [str(self.dat), "test", str(self.suite), f"--{self.mode}", *options]
            command += ["--engine-cmd", adapter, "--report", str(report)]
            ended = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True, check=False)
            if ended.returncode not in (0, 1):
                raise RuntimeError(f"dat could not run `{adapter}`:\n{ended.stdout}{ended.stderr}")
            (run,) = json.loads(report.read_bytes())["runs"]
        results = [Result.of(fields) for fields in run["results"]]
        # The engine creates no tables in a catalog.
        return [result for result in results if not fnmatch(result.name, f"{CATALOG_TABLES}/create")]
