"""The GitHub Action, on a release whose program starts the dat under test."""

import hashlib
import json
import shlex
import shutil
import subprocess
import sys
import tarfile
import tomllib
from collections.abc import Iterator
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import pytest

from tests.workflows.job import ACTION, DAT, PROJECT, ActionRun, run_action

VERSION = tomllib.loads((PROJECT / "Cargo.toml").read_text())["package"]["version"]


def write_checksums(release: Path) -> None:
    with (release / "SHA256SUMS").open("w") as checksums:
        for archive in release.glob("*.tar.gz"):
            print(f"{hashlib.sha256(archive.read_bytes()).hexdigest()}  {archive.name}", file=checksums)


@pytest.fixture
def release(tmp_path: Path) -> Path:
    program = tmp_path / "program"
    program.write_text(f'#!/bin/sh\nexec {shlex.quote(str(DAT))} "$@"\n')
    program.chmod(0o755)
    folder = tmp_path / "the release"
    folder.mkdir()
    # On Windows, bash finds dat.exe by the name `dat`.
    for system, names in {"linux": ["dat"], "windows": ["dat", "dat.exe"]}.items():
        with tarfile.open(folder / f"dat-{system}-x64.tar.gz", "w:gz") as archive:
            for name in names:
                archive.add(program, name)
    write_checksums(folder)
    return folder


@pytest.fixture
def release_url(release: Path) -> Iterator[str]:
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=release)) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def adapter_inputs(release: Path, *failing_tables: str) -> dict[str, str]:
    """Inputs that test an adapter on specs/. It can count rows, except in these tables."""
    command = [sys.executable, str(PROJECT / "tests/dat/runner/scripted_adapter.py")]
    command += [f"{table}/count=error" for table in failing_tables]
    return {"release": str(release), "specs": "specs", "engine-cmd": shlex.join(command)}


def tables_in(run: ActionRun) -> set[str]:
    assert run.reports, run.log
    return set(json.loads((run.reports / "report.json").read_text())["tables"])


def test_no_input_is_pasted_into_a_script() -> None:
    for step in ACTION["runs"]["steps"]:
        assert "${{" not in step.get("run", "")


def test_it_installs_from_a_url(workspace: Path, release_url: str) -> None:
    run = run_action(workspace, {"release": release_url, "install-only": "true"})
    assert (run.code, run.reports) == (0, None), run.log
    assert VERSION in subprocess.check_output([Path(run.path[0], "dat"), "--version"], text=True)


def test_a_missing_release_is_named(workspace: Path, release_url: str) -> None:
    run = run_action(workspace, {"release": f"{release_url}/none", "install-only": "true"})
    assert (run.code, run.path) == (2, [])
    assert f"cannot get SHA256SUMS from the release at {release_url}/none" in run.log


@pytest.mark.parametrize("checksums", ["", f"{'0' * 64}  dat-linux-x64.tar.gz\n"])
def test_an_archive_needs_its_checksum(workspace: Path, release: Path, checksums: str) -> None:
    (release / "SHA256SUMS").write_text(checksums)
    run = run_action(workspace, {"release": str(release), "install-only": "true"})
    assert (run.code, run.path) == (2, [])
    assert "but SHA256SUMS lists" in run.log
    assert not list(workspace.parent.glob("runner temp/*/dat"))


def test_the_standard_suite_is_built_outside_the_workspace(workspace: Path, release: Path) -> None:
    run = run_action(workspace, {"release": str(release), "engine": "deltalake", "only": "reference_table_1"})
    assert (run.code, tables_in(run)) == (0, {"reference_table_1"}), run.log
    assert [path.name for path in workspace.iterdir()] == ["specs"]


def test_windows_takes_the_suite_from_the_release(workspace: Path, release: Path) -> None:
    subprocess.run([DAT, "build"], cwd=workspace, check=True)
    archive = release / f"dat-full-v{VERSION}.tar.gz"
    subprocess.run([DAT, "pack", "--layout", "full", "--output", archive], cwd=workspace, check=True)
    write_checksums(release)
    run = run_action(workspace, {"release": str(release), "engine": "deltalake"}, system="Windows")
    assert (run.code, tables_in(run)) == (0, {"a", "b", "c"}), run.log


def test_a_failed_run_keeps_its_reports_and_summary(workspace: Path, release: Path) -> None:
    run = run_action(workspace, adapter_inputs(release, "b"))
    assert run.code == 1, run.log
    assert run.reports
    assert {path.suffix for path in run.reports.iterdir()} == {".json", ".html", ".md", ".xml"}
    assert run.summary == (run.reports / "report.md").read_text()
    assert "as scripted" in run.summary


def test_each_line_is_one_selector(workspace: Path, release: Path) -> None:
    run = run_action(workspace, adapter_inputs(release) | {"only": "a\n\n  b\n", "exclude": "a"})
    assert (run.code, tables_in(run)) == (0, {"b"}), run.log


def test_the_shell_expands_no_input(workspace: Path, release: Path) -> None:
    run = run_action(workspace, adapter_inputs(release) | {"only": "*", "options": "--only *"})
    assert (run.code, tables_in(run)) == (0, {"a", "b", "c"}), run.log
    run = run_action(workspace, adapter_inputs(release) | {"tag": "$(echo a) 'b"})
    assert run.code == 2
    assert "$(echo a) 'b" in run.log


def test_known_failures_excuse_only_themselves(workspace: Path, release: Path) -> None:
    known = {"known-failures": "known failures.yaml"}
    assert run_action(workspace, adapter_inputs(release, "b") | known | {"options": "--update"}).code == 0
    assert run_action(workspace, adapter_inputs(release, "b") | known).code == 0
    assert run_action(workspace, adapter_inputs(release, "b", "c") | known).code == 1


def test_with_a_baseline_only_a_regression_fails(workspace: Path, release: Path) -> None:
    earlier = run_action(workspace, adapter_inputs(release, "a", "b"))
    assert earlier.reports
    shutil.copy(earlier.reports / "report.json", workspace / "old.json")
    baseline = {"baseline": "old.json"}
    better = run_action(workspace, adapter_inputs(release, "a") | baseline)
    assert better.code == 0, better.log
    assert "failed" in earlier.summary.lower()
    assert "failed" not in better.summary.lower()
    worse = run_action(workspace, adapter_inputs(release, "c") | baseline)
    assert worse.code == 1, worse.log
    assert run_action(workspace, adapter_inputs(release) | baseline | {"engine-cmd": "false"}).code == 2


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"engine-cmd": ""}, "give the input 'engine' or 'engine-cmd'"),
        ({"engine-cmd": "", "engine": " \n"}, "give the input 'engine' or 'engine-cmd'"),
        ({"release": ""}, "needs the input 'release'"),
        ({"baseline": "none.json"}, "there is no baseline at none.json"),
        ({"baseline": "specs/a.yaml", "shard": "1/2"}, "one shard cannot be compared"),
    ],
)
def test_wrong_inputs(workspace: Path, release: Path, inputs: dict[str, str], message: str) -> None:
    run = run_action(workspace, adapter_inputs(release) | inputs)
    assert (run.code, run.reports) == (2, None)
    assert message in run.log
