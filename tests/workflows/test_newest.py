"""The scripts of the scheduled workflow. No engine is fetched."""

import os
import subprocess
from pathlib import Path

from tests.workflows.job import DAT, PROJECT


def run_script(workspace: Path, name: str, *arguments: str | Path) -> int:
    command = [PROJECT / "scripts/newest" / name, DAT, *arguments]
    environment = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(workspace)}
    return subprocess.run(command, cwd=workspace, env=environment, check=False).returncode


def test_the_page_is_made_of_the_engines_that_could_be_tested(workspace: Path) -> None:
    subprocess.run([DAT, "build"], cwd=workspace, check=True)
    # The built-in engine is joined by an adapter that fails checks, and then by one that cannot start.
    failing = f"python3 '{PROJECT}/tests/dat/runner/scripted_adapter.py' b/count=error"
    assert run_script(workspace, "test", "deltalake", "read", "--engine-cmd", failing) == 0
    assert run_script(workspace, "test", "deltalake", "write", "--engine-cmd", "false") == 2
    assert run_script(workspace, "test", "polars", "read") != 0
    reports = list(workspace.glob("reports/*"))
    assert [report.name for report in reports] == ["deltalake-read.json"]

    assert run_script(workspace, "page", "site", *reports) == 0
    assert "as scripted" in (workspace / "site/index.html").read_text()


def test_no_page_is_made_of_no_reports(workspace: Path) -> None:
    assert run_script(workspace, "page", "site", "reports/*.json") == 2
    assert not (workspace / "site/index.html").exists()
