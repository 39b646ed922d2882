"""The engine as an adapter for `dat test --engine-cmd`."""

import argparse
import json
import sys
from functools import partial
from pathlib import Path

from ..seeded_faults.adapter import reply
from ..seeded_faults.scan import Rows
from ..seeded_faults.snapshot import FEATURES
from ..seeded_faults.switches import BOARD, Json, all_faults
from .engine import OPS, WRITE_OPTIONS, answer
from .errors import UnsupportedError
from .features import WRITER_FEATURES
from .runs import table_at
from .unity import APIS, Unity

GREETING = {
    "name": "seeded",
    "version": "1",
    "ops": OPS,
    "features": FEATURES,
    "writerFeatures": WRITER_FEATURES,
    "writeOptions": WRITE_OPTIONS,
    "stores": ["s3"],
    "catalogs": ["unity", "static"],
}


def answer_if_supported(api: type[Unity], request: Json) -> Rows | Json:
    try:
        return answer(request, api)
    except UnsupportedError as error:
        return {"status": "unsupported", "message": str(error)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.live_faults.adapter", description=__doc__)
    parser.add_argument("fault", nargs="?", help="the name of a fault to switch on")
    parser.add_argument(
        "--trace", type=Path, metavar="FILE", help="append the switches that each request meets"
    )
    parser.add_argument("--plan", type=Path, metavar="FILE", help="JSON with the fault for each table")
    parser.add_argument("--api", choices=APIS, default="delta", help="the version of Unity Catalog's API")
    options = parser.parse_args()
    if options.fault and options.fault not in (match[0] for match in all_faults(Path(__file__).parent)):
        parser.error(f"there is no fault named {options.fault!r}")
    plan = json.loads(options.plan.read_bytes()) if options.plan else {}
    print(json.dumps(GREETING), flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        BOARD.active, BOARD.reached = plan.get(table_at(request["table"]), options.fault), set()
        result = reply(request, partial(answer_if_supported, APIS[options.api]))
        if options.trace:
            with options.trace.open("ab", buffering=0) as trace:
                trace.write(json.dumps([request["table"], list(BOARD.reached)]).encode() + b"\n")
        print(json.dumps(result), flush=True)


if __name__ == "__main__":
    main()
