"""Runs the shell steps of action.yml as GitHub's runner would."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import yaml

PROJECT = Path(__file__).parents[2]
DAT = Path(os.environ.get("DAT", PROJECT / "target/debug/dat")).resolve()
ACTION = yaml.safe_load((PROJECT / "action.yml").read_text())


@dataclass
class ActionRun:
    """What the steps did, up to the first that failed."""

    code: int
    log: str
    summary: str
    path: list[str]
    reports: Path | None


def run_action(workspace: Path, inputs: dict[str, str], system: str = "Linux") -> ActionRun:
    """Run the action by its path, in this workspace. The runner's own files go beside that."""
    assert inputs.keys() <= ACTION["inputs"].keys()
    context = {"github.action_repository": ""}
    for name, declared in ACTION["inputs"].items():
        context[f"inputs.{name}"] = inputs.get(name, declared.get("default", ""))
    temp = workspace.with_name("runner temp")
    temp.mkdir(exist_ok=True)
    files = {name: temp / name for name in ["GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY"]}
    for file in files.values():
        file.write_text("")
    environment = os.environ | {name: str(file) for name, file in files.items()}
    environment |= {"GITHUB_ACTION_PATH": str(PROJECT), "RUNNER_TEMP": str(temp)}
    environment |= {"RUNNER_OS": system, "RUNNER_ARCH": "X64"}

    code, log = 0, ""
    path: list[str] = []
    for step in ACTION["runs"]["steps"]:
        if code != 0 or "run" not in step or not holds(step.get("if"), context):
            continue
        variables = {name: context[value.strip("${} ")] for name, value in step["env"].items()}
        variables["PATH"] = os.pathsep.join([*path, os.environ["PATH"]])
        files["GITHUB_OUTPUT"].write_text("")
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", step["run"]],
            cwd=workspace,
            env=environment | variables,
            capture_output=True,
            text=True,
            check=False,
        )
        code, log = done.returncode, log + done.stdout + done.stderr
        path = files["GITHUB_PATH"].read_text().splitlines()
        for line in files["GITHUB_OUTPUT"].read_text().splitlines():
            name, value = line.split("=", 1)
            context[f"steps.{step['id']}.outputs.{name}"] = value
    reports = context.get(ACTION["outputs"]["reports"]["value"].strip("${} "))
    summary = files["GITHUB_STEP_SUMMARY"].read_text()
    return ActionRun(code, log, summary, path, Path(reports) if reports else None)


def holds(condition: str | None, context: dict[str, str]) -> bool:
    """Evaluate a step's `if`, of which the shell steps have one form."""
    if condition is None:
        return True
    parts = re.fullmatch(r"(\S+) != '(.*)'", condition)
    assert parts, condition
    return context[parts[1]] != parts[2]
