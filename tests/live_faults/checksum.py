"""Writes the checksum file of a version."""

import json

from ..seeded_faults.history import commit_time
from ..seeded_faults.switches import Json, fault
from .definition import TIMESTAMPS
from .paths import ObjectPath
from .table import Table


def checksum(table: Table) -> None:
    adds = list(table.files.values())
    dead = [remove for key, remove in table.tombstones.items() if key not in table.files]
    vectors = [add["deletionVector"] for add in adds if add.get("deletionVector")]
    content: Json = {
        "tableSizeBytes": sum(add["size"] for add in adds),
        "numFiles": len(adds),
        "numMetadata": 1,
        "numProtocol": 1,
        "metadata": _without_nulls(table.metadata),
        "protocol": _without_nulls(table.protocol),
        "setTransactions": [_without_nulls(txn) for txn in table.txn_actions.values()],
        "domainMetadata": table.domain_actions(),
        "numDeletionVectorsOpt": len(vectors),
        "numDeletedRecordsOpt": sum(vector["cardinality"] for vector in vectors),
    }
    if table.is_on(TIMESTAMPS) and not fault("writer.checksum: lacks the in-commit timestamp"):
        content["inCommitTimestampOpt"] = commit_time(table.log, table.version, table.properties)
    if dead and fault("writer.checksum: counts the size of removed files"):
        content["tableSizeBytes"] += sum(remove.get("size") or 0 for remove in dead)
    if dead and fault("writer.checksum: counts removed files"):
        content["numFiles"] += len(dead)
    if vectors and fault("writer.checksum: counts no deleted rows"):
        content["numDeletedRecordsOpt"] = 0
    if table.txn_actions and fault("writer.checksum: lists no transactions"):
        content["setTransactions"] = []
    if table.domains and fault("writer.checksum: lists no domains"):
        content["domainMetadata"] = []
    if fault("writer.checksum: names the metadata as a commit does"):
        content["metaData"] = content.pop("metadata")
    version = table.version
    if version and fault("writer.checksum: names the file after the version before"):
        version -= 1
    file = str(table.log.folder / f"{version:020}.crc")
    ObjectPath.store.try_put(file, json.dumps(content).encode(), if_absent=True)


def _without_nulls(body: Json) -> Json:
    return {key: value for key, value in body.items() if value is not None}
