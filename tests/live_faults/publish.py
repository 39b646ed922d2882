"""Copies ratified commits into the log, and tells the catalog."""

from contextlib import suppress
from pathlib import Path

from ..seeded_faults.actions import read_commit
from ..seeded_faults.catalog import STAGED_FOLDER
from ..seeded_faults.switches import fault
from .encoding import commit_bytes
from .errors import CatalogError
from .paths import ObjectPath
from .store import TAKEN
from .table import Listing
from .transaction import now
from .unity import Unity


def publish(unity: Unity, log: Listing) -> bool:
    """Publish the commits that the catalog holds, and return whether they are all published now."""
    held = {version: file for version, file in sorted(log.commits.items()) if file.parent != log.folder}
    if not held:
        return True
    if fault("catalog.publish: tells the catalog before it copies"):
        _report(unity, max(held))
    done = []
    for version in _in_order(list(held)):
        if not _copy(log, version, held[version]):
            break
        done.append(version)
    if done:
        _report(unity, max(done))
    if done and fault("catalog.maintenance: deletes the staged files that it has published"):
        for version in done:
            ObjectPath.store.delete(str(held[version]))
    return max(held) in done


def _in_order(versions: list[int]) -> list[int]:
    if len(versions) > 1 and fault("catalog.publish: publishes only its own commit"):
        return versions[-1:]
    if len(versions) > 1 and fault("catalog.publish: publishes the newest first"):
        return versions[::-1]
    if len(versions) > 2 and fault("catalog.publish: publishes only the commit before its own, and its own"):
        return versions[-2:]
    return versions


def _copy(log: Listing, version: int, staged: Path) -> bool:
    """Whether the log now has this commit. A file that went around the catalog is not ours to replace."""
    store, target = ObjectPath.store, str(log.folder / f"{version:020}.json")
    if fault("catalog.publish: leaves the copying to others, and yet reports it"):
        return True
    if store.try_put(target, _content(log, version, staged), if_absent=True) == TAKEN:
        is_same = store.get(target) == staged.read_bytes()
        return is_same or fault("catalog.publish: takes any file with the published name for the commit")
    if fault("catalog.publish: moves the staged file instead of copying it"):
        store.delete(str(staged))
    return True


def _content(log: Listing, version: int, staged: Path) -> bytes:
    if fault("catalog.publish: copies the first staged file that it lists for the version"):
        # The names are random, so any attempt may be the first. Take a rejected one, not luck.
        for file in (log.root / STAGED_FOLDER).iterdir():
            if file.name.startswith(f"{version:020}") and file.name != staged.name:
                return file.read_bytes()
    if fault("catalog.publish: stamps the copy with the time of publishing"):
        stamp = {"inCommitTimestamp": now() + 1}
        actions = read_commit(staged)
        return commit_bytes(
            [(kind, body | stamp if kind == "commitInfo" else body) for kind, body in actions]
        )
    if fault("catalog.publish: rewrites the commit without the statistics"):
        actions = read_commit(staged)
        for _, body in actions:
            body.pop("stats", None)
        return commit_bytes(actions)
    return staged.read_bytes()


def _report(unity: Unity, version: int) -> None:
    """The catalog merely holds the commits for longer if it does not hear of this."""
    if fault("catalog.publish: reports a ratified write as failed when its report fails"):
        unity.report_published(version)
        return
    with suppress(CatalogError):
        unity.report_published(version)
