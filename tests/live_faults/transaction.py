"""What one write has read, and the files and actions that it means to commit."""

import json
import time
from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import quote, unquote
from uuid import uuid4

from ..seeded_faults.actions import ADD_FIELDS, Action
from ..seeded_faults.feed import CHANGE_TYPE
from ..seeded_faults.files import read_parquet, resolve
from ..seeded_faults.scan import ROW_ID, ROW_VERSION, read_file
from ..seeded_faults.schema import Field
from ..seeded_faults.switches import Json, fault, require
from ..seeded_faults.vectors import deleted_positions
from .constraints import check_rows
from .encoding import encode_bitmap, encode_rows, vector_file, z85
from .errors import StoreError
from .expressions import is_filter
from .features import supported
from .mistakes import bend
from .partitions import folder_of, logged_path, partition_text
from .reads import may_match
from .statistics import statistics_text
from .table import Table

REMOVE_FIELDS = ("path", "partitionValues", "size", "deletionVector", "baseRowId", "defaultRowCommitVersion")
NOT_APPEND_ONLY = {
    "delete": "writer.append-only: lets a delete through",
    "update": "writer.append-only: lets an update through",
    "merge": "writer.append-only: lets a merge through",
    "overwrite": "writer.append-only: lets an overwrite through",
    "truncate": "writer.append-only: lets a truncate through",
    "restore": "writer.append-only: lets a restore through",
}


def now() -> int:
    return time.time_ns() // 10**6


def add_action(add: Json) -> Json:
    """An add as a commit has it, without what only a checkpoint has."""
    return {key: value for key, value in add.items() if key in ADD_FIELDS and value is not None}


@dataclass
class Transaction:
    table: Table
    operation: str
    actions: list[Action] = field(default_factory=list)
    # The contents of the new files, by their URIs within the table.
    uploads: dict[str, bytes] = field(default_factory=dict)
    read_paths: set[str] = field(default_factory=set)
    # The conditions whose rows it has looked for. None stands for all rows.
    read_conditions: list[Json | None] = field(default_factory=list)

    def bodies(self, kind: str) -> list[Json]:
        return [body for other, body in self.actions if other == kind]

    @property
    def defined(self) -> Table:
        """The table with the schema, properties and protocol that this write gives it."""
        definitions = [action for action in self.actions if action[0] in ("metaData", "protocol")]
        return (
            self.table.after([definitions], self.table.version, self.table.log) if definitions else self.table
        )

    def scan(self, condition: Json | None) -> list[Json]:
        """The files that may have rows which match."""
        if condition and not is_filter(condition):
            condition = None
        adds = [add for add in self.table.files.values() if may_match(self.table, add, condition)]
        if (
            condition
            and any(not add.get("stats") for add in adds)
            and fault("writer.skip: skips a file without statistics")
        ):
            adds = [add for add in adds if add.get("stats")]
        self.read_conditions.append(condition)
        self.read_paths.update(add["path"] for add in adds)
        return adds

    def rows_of(self, add: Json) -> dict[int, Json]:
        """A file's live rows by their positions, with their ids if the table tracks rows."""
        table = self.defined
        names = [column.name for column in table.fields]
        request = {"columns": [*names, ROW_ID]} if self.table.is_on("delta.enableRowTracking") else {}
        try:
            deleted = deleted_positions(self.table.log.root, add)
        except StoreError:
            if not fault("write.source: rewrites a file without the vector that it cannot fetch"):
                raise
            deleted = set()
        try:
            rows = read_file(table, add, request, set())
        except StoreError:
            if self.operation == "optimize":
                is_skipped = fault("write.source: compacts away a file that it cannot fetch")
            else:
                is_skipped = fault("write.source: finds no match in a file that it cannot fetch")
            if not is_skipped:
                raise
            rows = []
        if (
            deleted
            and self.operation == "optimize"
            and fault("writer.vector: a compaction brings deleted rows back")
        ):
            deleted = set()
        if deleted and self.operation != "optimize" and fault("writer.vector: an edit sees deleted rows"):
            deleted = set()
        if (
            deleted
            and add["deletionVector"]["storageType"] == "i"
            and fault("writer.vector: ignores an inline one")
        ):
            deleted = set()
        groups = read_parquet(resolve(table.log.root, add["path"])).group_rows if rows else []
        if len(groups) > 1 and fault("writer.edit: reads only the first row group of a file"):
            rows = rows[: groups[0]]
        return {position: row for position, row in enumerate(rows) if position not in deleted}

    def count_only(self, add: Json) -> str:
        """Statistics that have only the number of a file's rows."""
        return json.dumps({"numRecords": len(read_file(self.table, add, {}, set())), "tightBounds": False})

    def remove(self, add: Json, data_change: bool = True) -> None:
        if self.table.is_on("delta.appendOnly"):
            require(not data_change, "the table is append-only", NOT_APPEND_ONLY.get(self.operation))
            require(data_change or not fault("writer.append-only: refuses a compaction"), "it is append-only")
        kept = {key: add[key] for key in REMOVE_FIELDS if add.get(key) is not None}
        kept["path"] = bend(
            add["path"],
            {
                "writer.remove: logs the decoded path": unquote,
                "writer.remove: encodes the path again": lambda path: path.replace("%", "%25"),
            },
        )
        if "deletionVector" in kept and fault("writer.remove: leaves out the file's vector"):
            del kept["deletionVector"]
        if kept["partitionValues"] and fault("writer.remove: logs empty partition values"):
            kept["partitionValues"] = {}
        time = now() // 1000 if fault("writer.remove: logs its time in seconds") else now()
        removal = {"deletionTimestamp": time, "dataChange": data_change, "extendedFileMetadata": True}
        self.actions.append(("remove", kept | removal))

    def add_rows(self, rows: list[Json], data_change: bool = True) -> None:
        table = self.defined
        check_rows(table, json.loads(table.metadata["schemaString"]), rows, self.operation)
        hidden = []
        if any(ROW_ID in row for row in rows):
            for name, what in ((ROW_ID, "Id"), (ROW_VERSION, "CommitVersion")):
                stored = table.properties[f"delta.rowTracking.materializedRow{what}ColumnName"]
                hidden.append(Field(name, "long", stored))
        if rows and self.operation == "update" and fault("writer.add: an update says that no data changes"):
            data_change = False
        for file, members in self._write("", "part", rows, hidden):
            stats = statistics_text(self._data_fields(), members)
            # The engine's own row ids go by numRecords, and would give this fault away by accident.
            if "rowTracking" not in supported(table.protocol) and fault(
                "writer.stats: wraps them in another key"
            ):
                stats = f'{{"stats":{stats}}}'
            time = now() // 1000 if fault("writer.add: logs its time in seconds") else now()
            add = file | {"modificationTime": time, "dataChange": data_change, "stats": stats}
            if fault("writer.add: logs the size without the footer's last 8 bytes"):
                add["size"] = file["size"] - 8
            self.actions.append(("add", add))

    def add_changes(self, rows: list[Json]) -> None:
        if self.table.is_on("delta.enableChangeDataFeed"):
            for file, _ in self._write("_change_data/", "cdc", rows, [CHANGE_TYPE]):
                if file["partitionValues"] and fault(
                    "writer.feed: logs no partition values for a change file"
                ):
                    file["partitionValues"] = {}
                is_change = fault("writer.feed: says that a change file changes data")
                self.actions.append(("cdc", file | {"dataChange": is_change}))

    def hide_rows(self, add: Json, positions: set[int]) -> None:
        """Add a file again, with a vector that also has these positions."""
        old = deleted_positions(self.table.log.root, add)
        hidden = positions if old and fault("writer.vector: replaces the old one") else positions | old
        name, bitmap = uuid4(), encode_bitmap(hidden)
        self.uploads[f"deletion_vector_{name}.bin"] = vector_file(bitmap)
        is_undercounted = old and fault("writer.vector: counts only the newly deleted rows")
        vector = {
            "storageType": "u",
            "pathOrInlineDv": z85(name.bytes),
            "offset": 1,
            "sizeInBytes": len(bitmap),
            "cardinality": len(positions if is_undercounted else hidden),
        }
        stats = self.count_only(add)
        if fault("writer.vector: takes the deleted rows off numRecords"):
            stats = json.dumps({"numRecords": json.loads(stats)["numRecords"] - len(hidden)})
        if add.get("stats") and not old and fault("writer.vector: leaves the bounds marked as tight"):
            stats = add["stats"]
        changed = add_action(add) | {"deletionVector": vector, "stats": stats, "dataChange": True}
        if "baseRowId" in changed and fault("writer.rows: gives a file new row ids with its vector"):
            del changed["baseRowId"]
        self.actions.append(("add", changed))

    def partition_values(self, row: Json, table: Table | None = None) -> dict[str, str | None]:
        table = table or self.defined
        values = {}
        for name in table.metadata["partitionColumns"]:
            column = next(column for column in table.fields if column.name == name)
            is_misnamed = column.physical != name and fault("writer.partition: keys values by display names")
            values[name if is_misnamed else column.physical] = partition_text(row[name], column)
        return values

    def _data_fields(self) -> list[Field]:
        table = self.defined
        return [column for column in table.fields if column.name not in table.metadata["partitionColumns"]]

    def _write(
        self, folder: str, stem: str, rows: list[Json], extra: list[Field]
    ) -> list[tuple[Json, list[Json]]]:
        """Make a file for each partition, and return the fields of its action with its rows."""
        table, stored = self.defined, self._data_fields() + extra
        partitions = defaultdict(list)
        for row in rows:
            partitions[tuple(self.partition_values(row, table).items())].append(row)
        files = []
        for values, members in partitions.items():
            name = f"{stem}-{uuid4()}.parquet"
            if fault("write.names: names a file after the version that it hopes to commit"):
                name = f"{stem}-{self.table.version + 1}-{len(self.uploads)}.parquet"
            path = folder + folder_of(dict(values)) + name
            uri = quote(path, safe="/=")
            content = self.uploads[uri] = encode_rows(stored, members, table.mapping != "none")
            file = {"path": logged_path(uri, path), "partitionValues": dict(values), "size": len(content)}
            files.append((file, members))
        return files
