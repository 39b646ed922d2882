"""The table features that this engine writes, and the protocols that list them."""

from ..seeded_faults.catalog import FEATURE as CATALOG_MANAGED
from ..seeded_faults.switches import Json, fault, require
from .errors import UnsupportedError
from .table import Table

FOR_READERS_TOO = (
    *("columnMapping", "deletionVectors", "timestampNtz", "v2Checkpoint", "vacuumProtocolCheck"),
    *("typeWidening", CATALOG_MANAGED),
)
WRITER_FEATURES = (
    *FOR_READERS_TOO,
    *("appendOnly", "invariants", "checkConstraints", "changeDataFeed"),
    *("domainMetadata", "rowTracking", "inCommitTimestamp"),
    *("generatedColumns", "identityColumns", "allowColumnDefaults"),
)
FIRST_WRITER_VERSION = {
    "appendOnly": 2,
    "invariants": 2,
    "checkConstraints": 3,
    "changeDataFeed": 4,
    "generatedColumns": 4,
    "columnMapping": 5,
    "identityColumns": 6,
}
NOT_IN_SCHEMAS = (
    "delta.invariants",
    "__CHAR_VARCHAR",
    "__COLLATIONS",
    '"variant"',
    '"void"',
    '"udt"',
    '"interval ',
)


def supported(protocol: Json) -> set[str]:
    if protocol["minWriterVersion"] == 7:
        return set(protocol["writerFeatures"])
    names = {name for name, first in FIRST_WRITER_VERSION.items() if first <= protocol["minWriterVersion"]}
    return names - {"columnMapping"} if protocol["minReaderVersion"] == 1 else names


def check_writable(table: Table) -> None:
    require(table.protocol["minWriterVersion"] <= 7, "the table needs a newer writer")
    unknown = supported(table.protocol) - set(WRITER_FEATURES)
    require(not unknown, f"unknown writer features: {sorted(unknown)}")
    check_columns(table.metadata["schemaString"])


def check_columns(schema: str) -> None:
    for key in NOT_IN_SCHEMAS:
        if key in schema:
            raise UnsupportedError(f"this engine does not write columns with {key}")


def lowest_protocol(names: set[str]) -> Json:
    """The protocol of a new table."""
    if names - FIRST_WRITER_VERSION.keys():
        return with_features({"minReaderVersion": 1, "minWriterVersion": 2}, names)
    writer = max((FIRST_WRITER_VERSION[name] for name in names), default=2)
    return {"minReaderVersion": 2 if writer >= 5 else 1, "minWriterVersion": writer}


def with_features(protocol: Json, names: set[str]) -> Json:
    """A protocol that also supports these features."""
    if unknown := names - set(WRITER_FEATURES):
        raise UnsupportedError(f"this engine does not write {sorted(unknown)}")
    if names <= supported(protocol):
        return protocol
    if CATALOG_MANAGED in names - supported(protocol):
        raise UnsupportedError("this engine does not put a table into a catalog")
    writers = supported(protocol) | names | ({"domainMetadata"} if "rowTracking" in names else set())
    if protocol["minWriterVersion"] < 7 and fault("writer.protocol: drops the old version's features"):
        writers -= supported(protocol) - names
    if "domainMetadata" in writers - supported(protocol) - names and fault(
        "writer.protocol: tracks rows without domains"
    ):
        writers.remove("domainMetadata")
    readers = writers & set(FOR_READERS_TOO)
    if readers & names and fault("writer.protocol: lists a new reader feature only for writers"):
        readers -= names - supported(protocol)
    if CATALOG_MANAGED in writers:
        if fault("catalog.feature: lists it only for writers when it adds a feature"):
            readers.remove(CATALOG_MANAGED)
        if fault("catalog.feature: drops it when it adds a feature"):
            readers.remove(CATALOG_MANAGED)
            writers.remove(CATALOG_MANAGED)
    upgraded = {"minWriterVersion": 7, "writerFeatures": sorted(writers)}
    if readers - {"columnMapping"} or protocol["minReaderVersion"] == 3:
        return {"minReaderVersion": 3, "readerFeatures": sorted(readers), **upgraded}
    return {"minReaderVersion": 2 if readers else 1, **upgraded}
