"""What every engine written in Python has in common: its operations, and which of its errors are refusals.

Both `dat_adapter.Adapter` and `delta_dat.Engine` build on it. It needs only the standard library.
"""

import difflib
import errno
import re
import subprocess
import traceback
from collections.abc import Iterator, Sequence

ROW_OPS = ("read", "cdf", "row_tracking")
READER_OPS = (*ROW_OPS, "count", "snapshot", "txn", "domains")
WRITER_OPS = (
    "create",
    "append",
    "txn_append",
    "overwrite",
    "delete",
    "truncate",
    "update",
    "update_fields",
    "merge",
    "merge_into",
    "alter",
    "optimize",
    "restore",
    "checkpoint",
    "checksum",
    "clean_log",
    "vacuum",
    "set_domains",
)
WRITE_OPTIONS = (
    "byName",
    "mergeSchema",
    "dynamic",
    "zOrderBy",
    "targetSize",
    "dropNotNull",
    "setComment",
    "moveColumn",
)
_DECLARATIONS = ("features", "writer_features", "representation", "refusals")

# What Python raises for a bug in a program. A library's own subclass of one is not meant.
_BUGS = (
    AssertionError,
    AttributeError,
    ImportError,
    IndexError,
    KeyError,
    ModuleNotFoundError,
    NameError,
    StopIteration,
    TypeError,
    UnboundLocalError,
    ZeroDivisionError,
)
# What Java throws for a bug or a lack of memory, for the engines that run on it.
JAVA_CRASHES = (
    "java.lang.ArrayIndexOutOfBoundsException",
    "java.lang.AssertionError",
    "java.lang.ClassCastException",
    "java.lang.IndexOutOfBoundsException",
    "java.lang.NoClassDefFoundError",
    "java.lang.NoSuchMethodError",
    "java.lang.NullPointerException",
    "java.lang.OutOfMemoryError",
    "java.lang.StackOverflowError",
    "java.lang.StringIndexOutOfBoundsException",
)
_EXHAUSTED = (errno.ENOMEM, errno.ENOSPC, errno.EMFILE, errno.ENFILE)
# An engine that catches a panic of one of its threads, or runs out of memory, often raises its usual type of
# error. Only the words of Rust, Tokio, DataFusion, Arrow, C++, Java or DuckDB then tell what happened.
# dat never goes by a message's text, except where another project's error leaves nothing else to go by.
_WRAPPED_BREAKDOWN = re.compile(
    r"\bpanicked\b|PanicException|JoinError::Panic|Join Error|Resources exhausted|(?i:out of memory)"
    r"|std::bad_alloc|MemoryError|Cannot allocate memory|No space left on device|Too many open files"
    r"|\b(?:INTERNAL|FATAL) Error: "
)


class EngineContract:
    """An engine has a method for each operation that it serves, and says which errors are its refusals."""

    features: Sequence[str] = ()
    """The reader features that it claims. Refusing a table that needs others is no failure."""
    writer_features: Sequence[str] = ()
    """The table features that it claims to write."""
    write_options: Sequence[str] = ()
    """The optional fields of a writer's requests that it takes, such as `mergeSchema`. It gets no others."""
    stores: Sequence[str] = ()
    """`("s3",)` if it reaches a table through the request's `storage`."""
    catalogs: Sequence[str] = ()
    """Any of `static` and `unity`, if it reaches a table through the request's `catalog`."""
    representation: Sequence[str] = ()
    """Differences of representation to overlook, such as `binary_as_string`."""
    refusals: tuple[type[BaseException], ...] = ()
    """The exceptions by which the engine turns down a table or a request. Any other is then a crash."""

    def is_refusal(self, error: BaseException) -> bool:
        """Whether the engine itself turned down the request. A panic never gets this far.

        Without `refusals`, every exception is one but for those that mean a bug or a lost server.
        """
        if self.refusals:
            return isinstance(error, self.refusals)
        if isinstance(error, ConnectionError | TimeoutError):
            return False
        return isinstance(error, Exception) and type(error) not in _BUGS


def raised_in(error: BaseException, *packages: str) -> bool:
    """Whether the error came out of the Python code of one of these packages.

    It tells an engine's `ValueError` or `OSError` from one that the code around the engine raised.
    """
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").partition(".")[0] in packages:
            return True
    return False


def tells_of_breakdown(message: str) -> bool:
    """Whether an error's text tells of a panic, or of a machine that has run out of something."""
    return bool(signs_of_breakdown(message))


def signs_of_breakdown(message: str) -> list[str]:
    """The words of an error's text that tell of one."""
    return _WRAPPED_BREAKDOWN.findall(message)


def tells_of_mistake(message: str) -> bool:
    """Whether an error's text has a traceback that ends in one of Python's errors for a bug."""
    names = "|".join(bug.__name__ for bug in _BUGS)
    return re.search(rf"^(?:{names})\b", message, re.MULTILINE) is not None


def is_panic(error: BaseException) -> bool:
    """Whether it is a Rust panic. Each library made with PyO3 has its own class of this name."""
    return type(error).__name__ == "PanicException"


def _with_causes(error: BaseException) -> Iterator[BaseException]:
    """The error, then the one that it wraps, and so on. Such a chain may be a circle."""
    seen = set()
    link: BaseException | None = error
    while link is not None and id(link) not in seen:
        seen.add(id(link))
        yield link
        link = link.__cause__ or link.__context__


def is_breakdown(error: BaseException) -> bool:
    """Whether the error, or one that it wraps, is a panic, a killed process or an exhausted machine."""
    for link in _with_causes(error):
        if is_panic(link) or isinstance(link, MemoryError | RecursionError | SystemError):
            return True
        if isinstance(link, OSError) and link.errno in _EXHAUSTED:
            return True
        # A negative code is the signal that ended the process.
        if isinstance(link, subprocess.CalledProcessError) and link.returncode < 0:
            return True
        if tells_of_breakdown(str(link)):
            return True
    return False


def failure_of(engine: EngineContract, error: BaseException) -> tuple[str, str]:
    """The status, `error` or `crash`, and the message for an exception from an operation."""
    message = f"{type(error).__name__}: {error}"
    if not is_breakdown(error) and engine.is_refusal(error):
        return "error", message
    frames = traceback.extract_tb(error.__traceback__)
    if frames:
        file = re.split(r"[/\\]", frames[-1].filename)[-1]
        message += f"\n(raised in `{frames[-1].name}`, line {frames[-1].lineno} of {file})"
    return "crash", message


def greeting_of(engine: EngineContract, ops: Sequence[str]) -> dict[str, Sequence[str]]:
    """The engine's greeting, less its name and version. It serves those `ops` for which it has a method."""
    _check_spelling(engine, ops)
    served = [op for op in ops if callable(getattr(engine, op, None))]
    # A method named `open` or `close` declares nothing, since many a class has one for its own use.
    if hasattr(engine, "open_handle"):
        served += ["open", "close"]
    greeting = {
        "ops": served,
        "features": engine.features,
        "writerFeatures": engine.writer_features,
        "representation": engine.representation,
        "stores": engine.stores,
        "catalogs": engine.catalogs,
    }
    # An engine may use this name for a method or a dict of its own, and an older dat refuses the key.
    if isinstance(engine.write_options, list | tuple) and engine.write_options:
        greeting["writeOptions"] = engine.write_options
    return greeting


def _lists_write_options(items: Sequence[object]) -> bool:
    return bool(items) and all(isinstance(item, str) and item in WRITE_OPTIONS for item in items)


def _check_spelling(engine: EngineContract, ops: Sequence[str]) -> None:
    """Raise `TypeError` for what looks like an operation or a declaration under a wrong name.

    It would otherwise be ignored. An engine has helpers of its own, so only a near match counts.
    """
    missing_ops = {op.replace("_", ""): op for op in ops if not hasattr(engine, op)}
    undeclared = [name for name in _DECLARATIONS if not getattr(engine, name)]
    for owner in type(engine).__mro__:
        for name, value in vars(owner).items():
            if name.startswith("_") or name in _DECLARATIONS:
                continue
            meant = None
            if callable(value):
                meant = missing_ops.get(name.replace("_", "").lower())
            elif isinstance(value, list | tuple) and not name.isupper():
                meant = next(iter(difflib.get_close_matches(name, undeclared, cutoff=0.85)), None)
                if not engine.write_options and _lists_write_options(value):
                    meant = "write_options"
            if meant is not None:
                raise TypeError(f"`{owner.__name__}.{name}` means nothing to dat; did you mean `{meant}`?")
