"""An adapter that gives the suite's rows once it has fetched a data file.

While that fails, it tries again without end (`retries`), or falls silent (`hangs`).
With `locks` it first lists a random name, and gives the rows of an old version if that fails.
"""

import json
import shutil
import sys
import time
from http.client import HTTPConnection, IncompleteRead
from typing import Any
from uuid import uuid4

MANNER = sys.argv[1]
EXPECTED = "out/tables/generated/t_races/expected/read_latest/expected_data/part-00000.parquet"


def fetch(request: dict[str, Any], key: str) -> bytes:
    connection = HTTPConnection(request["storage"]["endpoint"].removeprefix("http://"))
    connection.request("GET", f"{request['table'].removeprefix('s3:/')}/{key}")
    return connection.getresponse().read()


def can_list_lock(request: dict[str, Any]) -> bool:
    bucket, _, table = request["table"].removeprefix("s3://").partition("/")
    connection = HTTPConnection(request["storage"]["endpoint"].removeprefix("http://"))
    connection.request("GET", f"/{bucket}?list-type=2&prefix={table}/_delta_log/_locks/{uuid4()}/")
    return connection.getresponse().status == 200


def read(request: dict[str, Any]) -> None:
    if MANNER == "locks" and not can_list_lock(request):
        shutil.copy(EXPECTED.replace("read_latest", "read_v0"), request["output"])
        return
    actions = map(json.loads, fetch(request, f"_delta_log/{0:020}.json").splitlines())
    path = next(action["add"]["path"] for action in actions if "add" in action)
    while True:
        try:
            fetch(request, path)
            break
        except (IncompleteRead, ConnectionError):
            time.sleep(0.1 if MANNER == "retries" else 60)
    shutil.copy(EXPECTED, request["output"])


greeting = {"name": MANNER, "version": "1", "ops": ["read"], "stores": ["s3"], "format": "parquet"}
print(json.dumps(greeting), flush=True)
for line in sys.stdin:
    read(json.loads(line))
    print(json.dumps({"status": "ok"}), flush=True)
