"""Removes the expired files of the log."""

import re

from ..seeded_faults.history import commit_time
from ..seeded_faults.switches import fault
from .errors import UnsupportedError
from .paths import ObjectPath
from .table import Table
from .transaction import now

SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}


def clean_log(table: Table) -> None:
    log = table.log
    is_off = table.properties.get("delta.enableExpiredLogCleanup") == "false"
    if is_off and not fault("writer.clean-up: runs though the table has switched it off"):
        return
    cutoff = now() - _retention(table.properties.get("delta.logRetentionDuration", "30 days"))
    expired = [version for version in log.commits if commit_time(log, version, table.properties) <= cutoff]
    newest = max(expired, default=-1)
    first_kept = max((version for version in log.checkpoints if version <= newest), default=0)
    if max(log.checkpoints, default=0) > first_kept and fault("writer.clean-up: ignores the retention"):
        first_kept = max(log.checkpoints)
    if newest > first_kept and fault("writer.clean-up: deletes expired commits that no checkpoint replaces"):
        first_kept = newest
    if not first_kept or fault("writer.clean-up: deletes nothing"):
        return
    doomed = [
        file for file in log.folder.iterdir() if file.name[:20].isdigit() and int(file.name[:20]) < first_kept
    ]
    if first_kept in log.commits and fault(
        "writer.clean-up: deletes the commit of the checkpoint that it keeps"
    ):
        doomed.append(log.commits[first_kept])
    if first_kept in log.checkpoints and fault(
        "writer.clean-up: deletes the expired checkpoint that it needs"
    ):
        doomed += [
            file for file in log.folder.iterdir() if file.name.startswith(f"{first_kept:020}.checkpoint")
        ]
    sidecars = list((log.folder / "_sidecars").iterdir())
    if sidecars and fault("writer.clean-up: deletes sidecars that are still in use"):
        doomed += sidecars
    for file in doomed:
        ObjectPath.store.delete(str(file))


def _retention(text: str) -> int:
    """An interval in milliseconds."""
    match = re.fullmatch(rf"(?:interval )?(\d+) ({'|'.join(SECONDS)})s?", text.lower())
    if match is None:
        raise UnsupportedError(f"this engine cannot parse the interval {text}")
    return int(match[1]) * SECONDS[match[2]] * 1000
