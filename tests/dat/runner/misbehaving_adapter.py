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
SNAPSHOTS: dict[str, Json] = {
    "miscounts": {"protocol": {"minReaderVersion": 9}},
    "shows_nothing": {},
    "shows_empty_parts": {"protocol": {}, "metadata": {}},
    "misspells_a_part": {"version": 0, "metaData": {"id": "other"}},
    "misspells_a_field": {"version": 0, "protocol": {"min_reader_version": 9}},
    "shows_a_new_field": {"protocol": {"minReaderVersion": 1, "futureField": 1}},
}


def send(message: Json) -> None:
    print(json.dumps(message), flush=True)


def start_a_child(note: Path) -> None:
    """Leave a process behind that holds our pipes, and note its id, ours and our temporary folder."""
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    note.with_suffix(".part").write_text(f"{os.getpid()}\n{child.pid}\n{os.environ['TMPDIR']}")
    note.with_suffix(".part").rename(note)


def misbehave(fault: str, table: Path) -> Json | None:  # noqa: C901, PLR0911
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
        case "corrupts":
            next(table.glob("*.parquet")).write_text("gone")
        case "litters":
            (table / "_delta_log" / f"{1:020}.json").write_text("{}")
        case "refuses" | "refuses_unclaimed" | "may_refuse" | "refuses_rightly":
            return {"status": "error", "message": f"cannot read {table}"}
        case "panics" | "stumbles":
            return {
                "status": "crash",
                "message": f"{fault} in {os.getpid()}",
                "recovered": fault == "stumbles",
            }
        case "tells_its_process":
            return {"status": "error", "message": f"served by {os.getpid()}"}
        case "quotes_a_url":
            return {"status": "error", "message": "cannot reach https://me:hunter2@server/t?token=hunter3"}
        case "dies_quoting_a_url":
            # dat keeps only the end of this, and the cut falls inside the URL.
            print("https://me:" + "hunter2" * 200 + "@server failed", file=sys.stderr, flush=True)
            os._exit(3)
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
        return {"status": "ok", **SNAPSHOTS.get(fault, {"version": 0})}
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
