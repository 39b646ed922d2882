"""What dat says about a spec, a table or an expectation, and the exceptions that carry it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

Severity = Literal["info", "warning", "error"]


@dataclass(frozen=True, kw_only=True)
class Diagnostic:
    """One thing that dat reports of a spec or a table. `dat explain CODE` describes its kind."""

    severity: Severity
    code: str
    message: str
    file: str
    line: int | None = None
    column: int | None = None
    row: int | None = None
    field: str | None = None
    data_file: str | None = None
    """The data file or change file that it is about, wherever the cause is."""
    help: str | None = None
    alarm: bool = False
    """Whether it is an info that people must see all the same, since rows may have been lost."""
    text: str
    """All of it, as the command prints it."""

    def __str__(self) -> str:
        return self.text


def diagnostics_of(records: list[dict[str, Any]]) -> tuple[Diagnostic, ...]:
    """The diagnostics that the native module gave as JSON, where the place is an object of its own."""
    diagnostics = []
    for record in records:
        location = record.pop("location")
        diagnostics.append(Diagnostic(**location, **record))
    return tuple(diagnostics)


class DatError(Exception):
    """dat could not do its job. It is also the base of dat's other exceptions."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = tuple(diagnostics)

    @classmethod
    def from_native(cls, message: str, diagnostics: str) -> Self:
        """The exception for an error of the native module, whose diagnostics are JSON."""
        return cls(message, diagnostics_of(json.loads(diagnostics)))


class InvalidError(DatError):
    """A spec or a matcher has mistakes, or a table cannot be read."""


class MismatchError(DatError, AssertionError):
    """An expectation does not hold."""
