"""An adapter that is right about the count and version of tables of two rows, and cannot read rows.

Each argument is a rule `TABLE/OP=STATUS`, with globs. The first rule that matches a request gives its status.
"""

import json
import sys
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

RULES = [argument.split("=") for argument in sys.argv[1:]]
ANSWERS = {"count": {"count": 2}, "snapshot": {"version": 0}}


def reply(request: dict[str, Any]) -> dict[str, Any]:
    asked = f"{Path(request['table']).parent.name}/{request['op']}"
    status = "ok" if request["op"] in ANSWERS else "unsupported"
    for pattern, scripted in RULES:
        if fnmatch(asked, pattern):
            status = scripted
            break
    if status == "ok":
        return {"status": status, **ANSWERS[request["op"]]}
    return {"status": status, "message": "as scripted"}


greeting = {"name": "scripted", "version": "1", "ops": ["read", "count", "snapshot", "create", "append"]}
print(json.dumps(greeting), flush=True)
for line in sys.stdin:
    print(json.dumps(reply(json.loads(line))), flush=True)
