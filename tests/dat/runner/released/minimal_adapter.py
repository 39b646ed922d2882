"""A whole adapter: it reads with delta-rs's PyArrow path, which needs `deltalake` and `pyarrow`."""

import json
import sys
from typing import Any

import deltalake
import pyarrow as pa


def read(request: dict[str, Any]) -> dict[str, str]:
    if "filter" in request:
        return {"status": "unsupported", "message": "this adapter does not filter"}
    try:
        table = deltalake.DeltaTable(request["table"], version=request.get("version"))
        if "timestamp" in request:
            table.load_as_version(request["timestamp"].replace(" ", "T") + "Z")
        rows = table.to_pyarrow_table(columns=request.get("columns"))
    except Exception as error:
        return {"status": "error", "message": str(error)}
    with pa.OSFile(request["output"], "wb") as file, pa.ipc.new_stream(file, rows.schema) as stream:
        stream.write_table(rows)
    return {"status": "ok"}


greeting = {
    "name": "minimal",
    "version": deltalake.__version__,
    "ops": ["read"],
    "features": ["timestampNtz"],
}
print(json.dumps(greeting), flush=True)
for line in sys.stdin:
    print(json.dumps(read(json.loads(line))), flush=True)
