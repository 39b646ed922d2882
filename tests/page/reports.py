"""Makes the reports that the tests open, by running `dat` on the specs beside this file."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).parents[2]
DAT = Path(os.environ.get("DAT", REPOSITORY / "target/debug/dat")).resolve()
NULL_PARTITIONS = "cm.log-names: looks up partition values by display name"
NOTE = "Reported <upstream> in May."
KNOWN_FAILURES = f"""
format_version: 2
readers:
  faulty:
    unsupported: [snapshot]
    tables:
      mapped:
        note: {NOTE}
        wrong: [read_latest, read_v0]
"""
Json = dict[str, Any]


def engine(module: str, *arguments: str) -> list[str]:
    return ["--engine-cmd", shlex.join([sys.executable, "-B", "-m", module, *arguments])]


class Reports:
    """A folder with a built suite, and the JSON reports of these runs on it.

    `sound` is right in everything. `faulty` lacks `snapshot`, and reads mapped partition columns as null.
    `writer` and `live` are runs of an engine that deletes wrongly.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        shutil.copytree(Path(__file__).parent / "specs", folder / "specs")
        (folder / "known.yaml").write_text(KNOWN_FAILURES)
        self.dat("build", "specs")
        reader, writer = "tests.page.adapter", "tests.live_faults.adapter"
        faulty = engine(reader, "faulty", "1", "snapshot", NULL_PARTITIONS)
        wrong_writer = engine(writer, "writer.vector: takes the deleted rows off numRecords")
        careless = engine(writer, "conflict.skipped: a delete retries without a check")
        for name, options in {
            "sound": engine(reader, "sound", "1", "nothing"),
            "faulty": [*faulty, "--known-failures", "known.yaml"],
            "writer": [*wrong_writer, "--writer", "--only", "vectors"],
            "live": [*careless, "--live", "--only", "*/live_*"],
        }.items():
            self.dat("test", *options, "--jobs", "1", "--report", f"{name}.json")

    def dat(self, *arguments: str) -> str:
        """Run a command that may find failures, and return what it prints."""
        environment = {**os.environ, "PYTHONPATH": str(REPOSITORY)}
        ran = subprocess.run(
            [DAT, *arguments], cwd=self.folder, env=environment, capture_output=True, text=True, check=False
        )
        assert ran.returncode in (0, 1), ran.stderr
        return ran.stdout

    def read(self, name: str) -> Json:
        report: Json = json.loads((self.folder / f"{name}.json").read_text())
        return report

    def write(self, name: str, report: Json) -> None:
        (self.folder / f"{name}.json").write_text(json.dumps(report))

    def page(self, *names: str, baseline: str | None = None) -> Path:
        """The page of these reports."""
        path = self.folder / f"{'+'.join(names)}-{baseline}.html"
        if not path.exists():
            options = ["--baseline", f"{baseline}.json"] if baseline else []
            self.dat("report", *(f"{name}.json" for name in names), *options, "--report", path.name)
        return path


def result_of(report: Json, check: str) -> Json:
    """The first run's result of `TABLE/CHECK`."""
    results: list[Json] = report["runs"][0]["results"]
    return next(result for result in results if f"{result['table']}/{result['check']}" == check)
