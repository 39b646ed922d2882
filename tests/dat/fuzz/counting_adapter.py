"""An adapter that counts a table's rows from the statistics in its commits, with the standard library alone.

With the argument `faulty` it subtracts a deletion vector only if that is kept in a file.
"""

import json
import sys
from pathlib import Path
from typing import Any

FAULTY = "faulty" in sys.argv
Json = dict[str, Any]


def live_files(commits: list[Path]) -> list[Json]:
    live: dict[str, Json] = {}
    for commit in commits:
        actions = [json.loads(line) for line in commit.read_bytes().splitlines()]
        for action in actions:
            if action.get("remove"):
                del live[action["remove"]["path"]]
        live |= {action["add"]["path"]: action["add"] for action in actions if action.get("add")}
    return list(live.values())


def deleted(add: Json) -> int:
    vector = add.get("deletionVector")
    return 0 if not vector or (FAULTY and vector["storageType"] == "i") else int(vector["cardinality"])


def count(request: Json) -> Json:
    commits = sorted(Path(request["table"], "_delta_log").glob("?" * 20 + ".json"))
    if "timestamp" in request or int(commits[0].stem) != 0:
        return {"status": "unsupported", "message": "it reads no times and no checkpoints"}
    files = live_files(commits[: request.get("version", len(commits)) + 1])
    if not all(add.get("stats") for add in files):
        return {"status": "unsupported", "message": "it reads no data files"}
    return {
        "status": "ok",
        "count": sum(json.loads(add["stats"])["numRecords"] - deleted(add) for add in files),
    }


greeting = {"name": "counter", "version": "1.0", "ops": ["count"], "features": ["deletionVectors"]}
print(json.dumps(greeting), flush=True)
for line in sys.stdin:
    print(json.dumps(count(json.loads(line))), flush=True)
