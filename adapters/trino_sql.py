"""Requests as Trino's SQL."""

from typing import ClassVar

from dat_adapter import Json, Sql, UnsupportedError, cannot_ask, plain_columns

# The table properties that Trino has a name for, each with the form of its value.
PROPERTIES = {
    "delta.checkpointInterval": ("checkpoint_interval", "integer"),
    "delta.columnMapping.mode": ("column_mapping_mode", "string"),
    "delta.enableChangeDataFeed": ("change_data_feed_enabled", "boolean"),
}


def without_stars(request: Json, columns: list[str]) -> Json:
    """A `merge_into` in which each `*`, which Trino lacks, is spelled out for these columns of the table."""
    values = [
        {"path": [name], "tree": {"op": "column", "path": [request["sourceAlias"], name]}} for name in columns
    ]
    spelled = dict(request)
    for key in ("whenMatched", "whenNotMatched"):
        spelled[key] = [{"set": values} | clause for clause in request.get(key, [])]
    return spelled


class TrinoSql(Sql):
    """The SQL of Trino."""

    truncate = "truncate({})"
    forms: ClassVar = Sql.forms | {
        "isnan": "coalesce(is_nan({0}), false)",
        "array_contains": "contains({all})",
        "element_at": "element_at({all})",
        "length/binary": "length({0})",
        "endswith": "starts_with(reverse({0}), reverse({1}))",
    }

    def new_name(self, name: str) -> str:
        """The name of a new column or field, which Trino would store in lower case."""
        if name != name.lower():
            raise UnsupportedError("a name with capitals")
        return self.name(name)

    def declared(self, kind: Json | str) -> str:
        """A column's type."""
        if kind == "timestamp":  # The connector takes no other precision.
            return "TIMESTAMP(3) WITH TIME ZONE"
        if isinstance(kind, str):
            return self.type(kind)
        if kind["type"] == "array":
            return f"ARRAY({self.declared(kind['elementType'])})"
        if kind["type"] == "map":
            return f"MAP({self.declared(kind['keyType'])}, {self.declared(kind['valueType'])})"
        fields = (
            f"{self.new_name(field['name'])} {self.declared(field['type'])}" for field in kind["fields"]
        )
        return f"ROW({', '.join(fields)})"

    def column(self, field: Json) -> str:
        """The declaration of a top-level column. Only such a one can have `NOT NULL` or a comment."""
        plain_columns({"type": "struct", "fields": [field]}, "NOT NULL", "comment")
        plain_columns(field["type"])
        words = [self.new_name(field["name"]), self.declared(field["type"])]
        if not field["nullable"]:
            words.append("NOT NULL")
        if "comment" in field["metadata"]:
            words.append(f"COMMENT {self.string(field['metadata']['comment'])}")
        return " ".join(words)

    def properties(self, properties: Json) -> list[str]:
        """Table properties, each as `name = value`."""
        assignments = []
        for key, value in properties.items():
            if key not in PROPERTIES:
                raise UnsupportedError(f"the property {key}")
            name, kind = PROPERTIES[key]
            assignments.append(f"{name} = {self.cast(self.string(value), kind)}")
        return assignments

    def definition(self, request: Json) -> str:
        """What follows `CREATE TABLE name`."""
        cannot_ask(request, "clusterBy", "features")
        columns = ", ".join(map(self.column, request["schema"]["fields"]))
        properties = self.properties(request.get("properties", {}))
        properties.append(f"location = {self.string(request['table'])}")
        if partitions := request.get("partitionBy"):
            properties.append(f"partitioned_by = ARRAY[{', '.join(map(self.string, partitions))}]")
        return f"({columns}) WITH ({', '.join(properties)})"

    def merge_action(self, clause: Json) -> str:
        if any(len(value["path"]) > 1 for value in clause.get("set", [])):
            raise UnsupportedError("a new value for a nested field")
        return super().merge_action(clause)

    def changes(self, request: Json) -> list[str]:
        """What follows `ALTER TABLE name`, for each statement that the change takes."""
        cannot_ask(request, "parent")
        match request:
            case {"addColumns": fields}:
                return [f"ADD COLUMN {self.column(field)}" for field in fields]
            case {"dropColumns": paths} if all(len(path) == 1 for path in paths):
                return [f"DROP COLUMN {self.path(path)}" for path in paths]
            case {"renameColumn": {"path": [old], "to": new}}:
                return [f"RENAME COLUMN {self.name(old)} TO {self.new_name(new)}"]
            case {"setProperties": properties} if list(properties) == ["delta.enableChangeDataFeed"]:
                return [f"SET PROPERTIES {', '.join(self.properties(properties))}"]
        raise UnsupportedError("this change")


SQL = TrinoSql()
