"""What a table's faults mean for its readers, and what to do about them."""

from dataclasses import dataclass
from typing import Any

Partition = dict[str, str | None]


@dataclass(frozen=True, kw_only=True)
class AffectedPartition:
    """The faulty files of one partition."""

    values: Partition
    files: int
    rows: int | None


@dataclass(frozen=True, kw_only=True)
class Affected:
    """How much of the latest version is in faulty files. Rows are None if the log does not count them."""

    files: int
    rows: int | None
    unreadable_files: int
    unreadable_rows: int | None
    partitions: tuple[AffectedPartition, ...]


@dataclass(frozen=True, kw_only=True)
class FaultyFile:
    """A file with a warning or an error. Only data files of the latest version have the last three fields."""

    path: str
    codes: list[str]
    affects_latest: bool
    readable: bool | None = None
    rows: int | None = None
    partition: Partition | None = None


@dataclass(frozen=True, kw_only=True)
class Remedy:
    """One way out of a problem. `spark` and `deltalake` are Python that takes it, if that engine can."""

    action: str
    summary: str
    cost: str
    loses_data: bool
    rows_removed: int | None = None
    versions_undone: int | None = None
    bytes_rewritten: int | None = None
    spark: str | None = None
    deltalake: str | None = None


@dataclass(frozen=True, kw_only=True)
class Advice:
    """One problem of a table. One of its options is enough."""

    problem: str
    codes: list[str]
    options: tuple[Remedy, ...]


def impact_of(record: dict[str, Any]) -> dict[str, Any]:
    """The fields of a `Report` for the impact that the native module gave as JSON."""
    fields = {**record, "files": tuple(FaultyFile(**file) for file in record["files"])}
    if affected := record["affected"]:
        partitions = tuple(AffectedPartition(**partition) for partition in affected["partitions"])
        fields["affected"] = Affected(**{**affected, "partitions": partitions})
    return fields


def advice_of(record: dict[str, Any]) -> Advice:
    """The advice that the native module gave as JSON."""
    return Advice(**{**record, "options": tuple(Remedy(**option) for option in record["options"])})
