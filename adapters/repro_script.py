"""Writes the `repro.py` of `dat repro`, and runs it once to see that it fails as dat's check did.

It takes two paths: a job to read, and a file for its reply. Both are JSON, as in `src/repro/script.rs`.
"""

import json
import os
import platform
import re
import subprocess
import sys
from importlib import import_module, metadata
from itertools import groupby
from pathlib import Path
from typing import Any

import repro_verdict
from repro_code import NoScriptError, Recording, quoted
from repro_engines import REHEARSALS, Rehearsal
from repro_verdict import Verdict

Json = dict[str, Any]

MOST_LINES = 40
# This many words of an engine's message tell it from any other.
WORDS_COMPARED = 12
# Spark takes this long to start on a busy machine.
SECONDS_TO_START = 240
TRACEBACK = r"Traceback \(most recent call last\)"


def table_lines(job: Json) -> list[str]:
    """The script works on a copy, since a writer changes it and many engines fail on a path with a space."""
    lines = ["here, scratch = Path(__file__).resolve().parent, tempfile.TemporaryDirectory()"]
    folder = Path(job["folder"])
    if (folder / "table").exists():
        lines += [
            'table = shutil.copytree(here / "table", f"{scratch.name}/table")',
            *relocation(job),
            'for name, millis in json.loads((here / "times.json").read_bytes()).items():  # Commit times',
            '    os.utime(f"{table}/{name}", ns=(millis * 10**6, millis * 10**6))',
        ]
    else:
        lines.append('table = tempfile.mkdtemp(prefix="table", dir=scratch.name)')
    if (folder / "input.parquet").exists():
        lines.append('input_file = shutil.copy(here / "input.parquet", scratch.name)')
    return lines


def relocation(job: Json) -> list[str]:
    """The lines that point a log's absolute paths at the copy."""
    root = job["absoluteRoot"]
    if root is None:
        return []
    if any(Path(job["folder"], "table", "_delta_log").rglob("*.parquet")):
        raise NoScriptError("a checkpoint has absolute paths, so the table cannot be read in another place")
    return [
        'for file in Path(table, "_delta_log").glob("*.*"):  # The log has absolute paths.',
        f"    file.write_bytes(file.read_bytes().replace({root.encode()}, table.encode()))",
    ]


def record_calls(job: Json, rehearsal: Rehearsal, recording: Recording) -> Verdict:
    """Put the check's requests to the adapter, and say how their answer is judged."""
    answer: Any = None
    for request in job["requests"]:
        answer = getattr(rehearsal.adapter, request["op"])(request)
    expected = job["expected"]
    if "snapshot" in expected:
        return repro_verdict.of_snapshot(job, recording, answer)
    if "value" in expected:
        (value,) = answer.values()
        return repro_verdict.of_value(job, recording, value)
    if "columns" not in expected:
        if answer is not None:  # A lazy engine may refuse only as its answer is taken.
            recording.assign("got", answer)
        return repro_verdict.of_refusal() if expected.get("refusal") else Verdict()
    if expected["hasVariant"] and not rehearsal.exports_variants:
        raise NoScriptError("the engine has no Arrow type for a variant")
    if answer is None:  # The engine has written, and now reads what it wrote.
        answer = rehearsal.adapter.read({"op": "read", "table": job["requests"][-1]["table"]})
    return repro_verdict.of_rows(job, recording, answer)


def with_refusal_allowed(calls: list[str], job: Json, rehearsal: Rehearsal) -> list[str]:
    """The calls, after whose refusal the script exits with 0. A crash is no refusal."""
    lines = ["try:", *(f"    {line}" for line in calls), "except Exception as error:"]
    if job["reply"] == "crash":
        message = job["replyMessage"]
        signs = [sign for sign in rehearsal.crash_signs if sign in message]
        signs += import_module("dat_contract").signs_of_breakdown(message)
        sign = signs[0] if signs else message.partition(":")[0]
        lines += [f'    if {quoted(sign)} in f"{{type(error).__name__}}: {{error}}":', "        raise"]
    return [*lines, '    print(f"The engine refuses: {error}")', "    sys.exit(0)"]


def has_died(job: Json) -> bool:
    """Whether the engine took the adapter's process with it."""
    return job["reply"] == "crash" and str(job["replyMessage"]).startswith("the adapter ended")


def guard_lines(job: Json) -> tuple[list[str], list[str]]:
    """The lines before and after the engine's start that turn its death, or its silence, into the code 1."""
    if has_died(job):
        fork = "if os.fork():  # The engine kills its process."
        return [fork, "    sys.exit(os.wait()[1] != 0)", "faulthandler.enable()"], []
    if job["reply"] == "timeout":
        return [], [f"faulthandler.dump_traceback_later({job['timeout']}, exit=True)"]
    return [], []


def import_lines(body: list[str], statements: set[str]) -> list[str]:
    """The standard library's imports, and then the engine's, with one line for each module."""
    modules = ["faulthandler", "json", "os", "re", "shutil", "sys", "tempfile"]
    used = [name for name in modules if re.search(rf"(?<![\w.]){name}\.", "\n".join(body))]
    own = [f"import {', '.join(used)}"]
    others: list[str] = []
    statements = (statements | {"from pathlib import Path"}) - {"import json"}
    in_order = sorted(statements, key=lambda statement: (statement.startswith("from "), statement))
    for start, group in groupby(in_order, key=lambda statement: statement.partition(" import ")[0]):
        names = [statement.partition(" import ")[2] for statement in group]
        line = f"{start} import {', '.join(names)}" if start.startswith("from ") else start
        is_standard = line.split()[1].partition(".")[0] in sys.stdlib_module_names
        (own if is_standard else others).append(line)
    return [*own, "", *others]


def write_script(job: Json, rehearsal: Rehearsal, recording: Recording) -> tuple[str, Verdict]:
    verdict = record_calls(job, rehearsal, recording)
    calls = recording.statements()
    if job["mayRefuse"]:
        calls = with_refusal_allowed(calls, job, rehearsal)
    before, after = guard_lines(job)
    body = [*table_lines(job), *before, "", *rehearsal.setup, *after, *calls, "", *verdict.lines]
    title = '"""Exits with 1 while the engine has the fault that README.md describes, and else with 0."""'
    lines = [title, "", *import_lines(body, recording.imports), "", *body]
    if len(lines) > MOST_LINES:
        lines = [line for line in lines if line]
    if len(lines) > MOST_LINES:
        raise NoScriptError(f"it would take {len(lines)} lines")
    return "\n".join(lines).rstrip() + "\n", verdict


def signs_of_fault(job: Json, verdict: Verdict) -> list[str]:
    """Patterns for what the script prints if it fails for the same reason as dat's check."""
    if job["reply"] == "timeout":
        return [r"Timeout \("]
    if has_died(job):
        return ["Fatal Python error"]
    message = job["replyMessage"]
    if job["reply"] == "answer" or message.startswith("the adapter's reply is malformed"):
        if verdict.sign is None:
            raise NoScriptError("it takes dat's validator or dat's reader to see what is wrong")
        return [verdict.sign]
    kind, _, text = message.removeprefix("the server is lost: ").partition(": ")
    words = [word for word in re.split(r"[\s:,;]+", text.partition("\n")[0]) if word.isalpha()]
    if kind != "SparkError":  # That is the adapter's own class.
        words.insert(0, kind)
    return [TRACEBACK, *map(re.escape, words[:WORDS_COMPARED])]


def try_script(path: Path, job: Json, signs: list[str], environment: dict[str, str]) -> None:
    """Fail unless the script ends as the check did."""
    limit = SECONDS_TO_START + job["timeout"]
    # Files, since a pipe would stay open for as long as any server that the script leaves behind.
    output = Path(job["scratch"], "output.txt")
    with output.open("wb") as file:
        try:
            ended = subprocess.run(
                [sys.executable, path], env=environment, stdout=file, stderr=file, timeout=limit, check=False
            )
        except subprocess.TimeoutExpired:
            raise NoScriptError(f"the one that dat wrote did not end within {limit:.0f} seconds") from None
    printed = output.read_text("utf-8", errors="replace")
    wanted = 0 if job["outcome"] == "pass" else 1
    if ended.returncode == wanted and all(re.search(sign, printed) for sign in signs):
        return
    if ended.returncode == 0:
        raise NoScriptError("the one that dat wrote did not show the fault")
    last_line = printed.strip().rpartition("\n")[2][:200]
    raise NoScriptError(f"the one that dat wrote failed in another way than the check: {last_line}")


def versions_of(packages: list[str]) -> list[str]:
    """Those of the packages that are installed, as pip takes them."""
    installed = {found.name.lower().replace("_", "-"): found.version for found in metadata.distributions()}
    return [f"{name}=={installed[name]}" for name in [*packages, "pyarrow"] if name in installed]


def perform(job: Json) -> Json:
    # The script is tried without the variables that the adapters set as they are imported.
    environment = dict(os.environ, DO_NOT_TRACK="1")
    paths = {job["requests"][-1]["table"]: "table"}
    for request in job["requests"]:
        if "input" in request:
            paths[request["input"]] = "input_file"
    recording = Recording(paths)
    rehearsal = REHEARSALS[job["engine"]](recording)
    script, verdict = write_script(job, rehearsal, recording)
    signs = [] if job["outcome"] == "pass" else signs_of_fault(job, verdict)
    path = Path(job["folder"], "repro.py")
    path.write_text(script, "utf-8")
    try_script(path, job, signs, environment | rehearsal.variables)
    return {
        "script": {
            "python": platform.python_version(),
            "packages": versions_of(rehearsal.packages),
            "variables": list(rehearsal.variables),
        }
    }


def main() -> None:
    job_file, reply_file = map(Path, sys.argv[1:])
    try:
        reply = perform(json.loads(job_file.read_text("utf-8")))
    except NoScriptError as error:
        reply = {"none": str(error)}
    reply_file.write_text(json.dumps(reply), "utf-8")


if __name__ == "__main__":
    main()
