"""Delta Acceptance Testing: tables from YAML specs, a validator, and assertions on rows."""

from delta_dat._diagnostics import DatError, Diagnostic, InvalidError, MismatchError, Severity
from delta_dat._engine import Engine, Request, WriteRequest
from delta_dat._expect import Expectation, expect
from delta_dat._frames import ArrowStream
from delta_dat._impact import Advice, Affected, AffectedPartition, FaultyFile, Remedy
from delta_dat._native import VERSION
from delta_dat._suite import Check, Level, Report, Summary, Verdict, build, checks, validate
from delta_dat._table import Spec, Table

__version__ = VERSION
__all__ = [
    "Advice",
    "Affected",
    "AffectedPartition",
    "ArrowStream",
    "Check",
    "DatError",
    "Diagnostic",
    "Engine",
    "Expectation",
    "FaultyFile",
    "InvalidError",
    "Level",
    "MismatchError",
    "Remedy",
    "Report",
    "Request",
    "Severity",
    "Spec",
    "Summary",
    "Table",
    "Verdict",
    "WriteRequest",
    "build",
    "checks",
    "expect",
    "validate",
]
