"""A table's schema, properties and partition columns while a write changes them."""

import json
from dataclasses import dataclass, field
from typing import Self
from uuid import uuid4

from ..seeded_faults.catalog import is_managed
from ..seeded_faults.switches import Json, fault, require
from .errors import UnsupportedError
from .features import check_columns, lowest_protocol, with_features
from .schemas import all_fields, check_names, map_new_fields
from .table import Table
from .transaction import Transaction, now

TIMESTAMPS, MAPPING = "delta.enableInCommitTimestamps", "delta.columnMapping.mode"
FEATURE_OF_PROPERTY = {
    "delta.appendOnly": "appendOnly",
    "delta.enableChangeDataFeed": "changeDataFeed",
    "delta.enableDeletionVectors": "deletionVectors",
    "delta.enableRowTracking": "rowTracking",
    "delta.enableTypeWidening": "typeWidening",
    TIMESTAMPS: "inCommitTimestamp",
}
FEATURE_OF_METADATA = {
    "delta.generationExpression": "generatedColumns",
    "delta.identity.start": "identityColumns",
    "CURRENT_DEFAULT": "allowColumnDefaults",
}
PLAIN_PROPERTIES = (
    *("delta.checkpointInterval", "delta.logRetentionDuration", "delta.enableExpiredLogCleanup"),
    *("delta.deletedFileRetentionDuration", "delta.constraints.", "delta.dataSkipping"),
)
FEED_COLUMNS = {"_change_type", "_commit_version", "_commit_timestamp"}


@dataclass
class Definition:
    schema: Json
    properties: Json
    partition_columns: list[str]
    # Those that were asked for, or that a new property needs.
    features: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, table: Table) -> Self:
        schema = json.loads(table.metadata["schemaString"])
        return cls(schema, dict(table.properties), list(table.metadata["partitionColumns"]))

    def set_properties(self, new: Json, table: Table) -> None:
        for key, value in new.items():
            if key in FEATURE_OF_PROPERTY and value == "true":
                self.features.add(FEATURE_OF_PROPERTY[key])
            elif key == TIMESTAMPS and table.protocol and is_managed(table.protocol):
                require(False, "the catalog needs them", "catalog.ict: lets a user switch them off")
            elif key == MAPPING and (not table.metadata or (table.mapping, value) == ("none", "name")):
                self.features |= set() if value == "none" else {"columnMapping"}
            elif (key, value) == ("delta.checkpointPolicy", "v2"):
                self.features.add("v2Checkpoint")
            elif key in FEATURE_OF_PROPERTY and key not in (TIMESTAMPS, "delta.enableRowTracking"):
                continue
            elif key.startswith("delta.") and not key.startswith(PLAIN_PROPERTIES):
                raise UnsupportedError(f"this engine does not set {key} to {value}")
        self.properties.update(new)
        if "rowTracking" in self.features:
            for what in ("Id", "CommitVersion"):
                key = f"delta.rowTracking.materializedRow{what}ColumnName"
                self.properties.setdefault(key, f"_row-{uuid4()}")

    def record(self, transaction: Transaction) -> None:
        """Put what has changed into the transaction, in place of any earlier record."""
        table = transaction.table
        self._check()
        if self.properties.get(MAPPING, "none") != "none":
            map_new_fields(self.schema, self.properties, bool(table.metadata) and table.mapping == "none")
        needed = self.features | self._implied_features(bool(table.metadata))
        protocol = with_features(table.protocol, needed) if table.protocol else lowest_protocol(needed)
        transaction.actions = [a for a in transaction.actions if a[0] not in ("protocol", "metaData")]
        if protocol != table.protocol:
            transaction.actions.append(("protocol", protocol))
        if not table.metadata or self != self._unchanged(table):
            transaction.actions.append(("metaData", self._metadata(transaction, protocol)))

    def _unchanged(self, table: Table) -> "Definition":
        unchanged = Definition.of(table)
        unchanged.features = self.features
        return unchanged

    def _check(self) -> None:
        check_columns(json.dumps(self.schema))
        check_names(self.schema)
        names = {column["name"].lower() for column in self.schema["fields"]}
        if self.properties.get("delta.enableChangeDataFeed") == "true":
            unless = "writer.feed: allows a column with one of the feed's names"
            require(names.isdisjoint(FEED_COLUMNS), "the change feed needs that name", unless)

    def _implied_features(self, exists: bool) -> set[str]:
        features = set()
        for column in all_fields(self.schema):
            features |= {name for key, name in FEATURE_OF_METADATA.items() if key in column["metadata"]}
        if any(key.startswith("delta.constraints.") for key in self.properties) and not fault(
            "writer.protocol: adds a constraint without its feature"
        ):
            features.add("checkConstraints")
        if 'ype": "timestamp_ntz"' in json.dumps(self.schema):
            is_nested = all(column["type"] != "timestamp_ntz" for column in self.schema["fields"])
            is_missed = (is_nested and fault("writer.protocol: misses a nested timestamp_ntz")) or (
                exists and fault("writer.protocol: misses a timestamp_ntz that comes after the creation")
            )
            features |= set() if is_missed else {"timestampNtz"}
        return features

    def _metadata(self, transaction: Transaction, protocol: Json) -> Json:
        old = transaction.table.metadata
        new = {"id": str(uuid4()), "format": {"provider": "parquet", "options": {}}, "createdTime": now()}
        metadata = new | {key: value for key, value in old.items() if value is not None}
        properties = dict(self.properties)
        if is_managed(protocol) and fault("catalog.ict: loses the property when it changes the metadata"):
            del properties[TIMESTAMPS]
        partition_columns = self.partition_columns
        if old and transaction.operation != "alter":
            if fault("writer.metadata: gives the table a new id when a write changes its schema"):
                metadata["id"] = new["id"]
            if properties and fault("writer.metadata: loses the properties when a write changes the schema"):
                properties = {key: value for key, value in properties.items() if "columnMapping" in key}
        if (old.get("name") or old.get("description")) and fault(
            "writer.metadata: loses name and description"
        ):
            metadata |= {"name": None, "description": None}
        in_schema_order = [c["name"] for c in self.schema["fields"] if c["name"] in partition_columns]
        if in_schema_order != partition_columns and fault("writer.metadata: reorders the partition columns"):
            partition_columns = in_schema_order
        changed = {"configuration": properties, "partitionColumns": partition_columns}
        return metadata | changed | {"schemaString": json.dumps(self.schema)}
