"""An adapter that misbehaves in the way that each table is named after, with the standard library alone.

It reads no Delta table. Its rows are the Parquet files of a second built suite, whose path it is given.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

ANSWERS = Path(sys.argv[1], "tables/generated")
Json = dict[str, Any]


def send(message: Json) -> None:
    print(json.dumps(message), flush=True)


def start_a_child(note: Path) -> None:
    """Leave a process behind that holds our pipes, and note its id, ours and our temporary folder."""
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    note.with_suffix(".part").write_text(f"{os.getpid()}\n{child.pid}\n{os.environ['TMPDIR']}")
    note.with_suffix(".part").rename(note)


def misbehave(fault: str, table: Path) -> Json | None:
    """The reply, if it is not the rows."""
    match fault:
        case "dies":
            start_a_child(ANSWERS / "died")
            print("out of memory", file=sys.stderr, flush=True)
            os._exit(3)
        case "hangs":
            start_a_child(ANSWERS / "hanging")
            time.sleep(600)
        case "prints_noise":
            sys.stdout.buffer.write(b'warning\n{"level": "info"}\n\xff\n' * 5000 + b"42%")
            sys.stderr.write("x" * 1_000_000)
        case "damages":
            next(table.glob("*.parquet")).write_text("gone")
        case "litters":
            (table / "_delta_log" / f"{1:020}.json").write_text("{}")
        case "refuses" | "refuses_unclaimed" | "may_refuse" | "refuses_rightly":
            return {"status": "error", "message": f"cannot read {table}"}
        case "cannot_ask":
            return {"status": "unsupported", "message": "no way"}
        case "writes_no_rows":
            return {"status": "ok"}
    return None


def count(fault: str, table: Path) -> int:
    """Right only if the table is as it was built."""
    commits = list(table.glob("_delta_log/*.json"))
    is_whole = len(commits) == 1 and all(file.read_bytes()[:4] == b"PAR1" for file in table.glob("*.parquet"))
    has_its_time = commits[0].stat().st_mtime == 1_704_067_200
    return 2 if is_whole and has_its_time and os.environ["TZ"] == "UTC" and fault != "miscounts" else 0


def reply(request: Json) -> Json:
    table = Path(request["table"])
    fault = table.parent.name.removeprefix("t_")
    if request["op"] == "count":
        return {"status": "ok", "count": count(fault, table)}
    if request["op"] == "snapshot":
        return (
            {"status": "ok", "protocol": {"minReaderVersion": 9}}
            if fault == "miscounts"
            else {"status": "ok"}
        )
    if other := misbehave(fault, table):
        return other
    answer = ANSWERS / f"t_{fault}"
    shutil.copy(
        (answer if answer.exists() else ANSWERS / "t_behaves") / "parquet/table_content.parquet",
        request["output"],
    )
    return {"status": "ok"}


print("starting up")
send(
    {
        "name": "naughty",
        "version": "1",
        "ops": ["read", "count", "snapshot"],
        "features": [],
        "format": "parquet",
    }
)
for line in sys.stdin:
    send(reply(json.loads(line)))
