"""An `Adapter` that raises the error that each table is named after.

With an argument it declares its refusals.
"""

import errno
import subprocess
import sys

from dat_adapter import Adapter, Json


class EngineError(Exception):
    """The engine's usual error."""


class EngineKeyError(KeyError):
    """The engine's own kind of an error that otherwise means a mistake."""


PanicException = type("PanicException", (BaseException,), {})


def caused_by(cause: BaseException) -> EngineError:
    error = EngineError("the scan failed")
    error.__cause__ = cause
    return error


def its_own_cause() -> EngineError:
    """Polars raises such errors."""
    error = EngineError("no such version")
    error.__cause__ = error
    return error


ERRORS = {
    "engine_error": EngineError("no such version"),
    "circular_error": its_own_cause(),
    "engine_key_error": EngineKeyError("no such column"),
    "value_error": ValueError("no such version"),
    "key_error": KeyError("tabel"),
    "type_error": TypeError("missing an argument"),
    "panic": PanicException("index out of bounds"),
    "wrapped_panic": caused_by(PanicException("index out of bounds")),
    "retold_panic": EngineError('task 12 panicked with message "index out of bounds"'),
    "no_memory": caused_by(MemoryError()),
    "full_disk": caused_by(OSError(errno.ENOSPC, "full")),
    "lost_server": ConnectionResetError(),
    "killed": caused_by(subprocess.CalledProcessError(-6, "engine")),
    "outage": EngineError("going down"),
}


class Raising(Adapter):
    name = "raising"
    version = "1"
    refusals = (EngineError,) if sys.argv[1:] else ()

    def is_outage(self, error: BaseException) -> bool:
        return error is ERRORS["outage"]

    def recovers_from(self, error: BaseException) -> bool:
        return True

    def read(self, request: Json) -> None:
        raise ERRORS[request["table"].split("/")[-2].removeprefix("t_")]


Raising().serve()
