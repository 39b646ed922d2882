"""The shipped delta-rs adapter with the one flaw that its argument names.

It notes each line of the protocol in `lines.jsonl`.
"""

import functools
import json
import sys
import time
from pathlib import Path

import dat_adapter
from dat_adapter import Json

from delta_rs_adapter import DeltaRs

FLAW = sys.argv[1]
send = dat_adapter._send


def note(kind: str, line: Json) -> None:
    with Path("lines.jsonl").open("a") as file:
        print(json.dumps([kind, line]), file=file)


def send_with_flaw(message: Json) -> None:
    note("sent", message)
    if FLAW == "greets_twice" and "ops" in message:
        send(message)
    if FLAW == "says_nothing" and message.get("status") == "error":
        del message["message"]
    send(message)


class Flawed(DeltaRs):
    def _reply(self, request: Json) -> Json:
        note("asked", request)
        if FLAW == "cannot_ask":
            return {"status": "unsupported", "message": "no way"}
        if FLAW == "hangs":
            time.sleep(600)
        return super()._reply(request)

    def is_refusal(self, error: BaseException) -> bool:
        return FLAW != "never_refuses" and super().is_refusal(error)

    def count(self, request: Json) -> Json:
        if FLAW == "caches":
            return cached_count(request["table"], request.get("version"))
        if FLAW == "counts_in_words":
            return {"count": "three"}
        return super().count(request)

    def txn(self, request: Json) -> Json:
        return {} if FLAW == "forgets_txn" else super().txn(request)

    def delete(self, request: Json) -> None:
        if FLAW != "deletes_nothing":
            super().delete(request)


@functools.cache
def cached_count(table: str, version: int | None) -> Json:
    return DeltaRs().count({"table": table, "version": version})


dat_adapter._send = send_with_flaw
Flawed().serve()
if FLAW == "lingers":
    time.sleep(600)
