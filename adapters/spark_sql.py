"""Requests as Spark SQL."""

from typing import ClassVar

from dat_adapter import Json, Sql, UnsupportedError


def feature_properties(names: list[str]) -> Json:
    """The table properties that ask for these features."""
    return {f"delta.feature.{name}": "supported" for name in names}


def properties_of_new_table(request: Json) -> Json:
    """The properties of a `create`, with those that ask for its features."""
    features = request.get("features", [])
    if any("CURRENT_DEFAULT" in field["metadata"] for field in request["schema"]["fields"]):
        features = [*features, "allowColumnDefaults"]  # Spark wants this one asked for by name.
    properties: Json = request.get("properties", {})
    return properties | feature_properties(features)


class SparkSql(Sql):
    """Names, strings and types. Expressions arrive as Spark SQL already."""

    quote = "`"
    types: ClassVar = Sql.types | {
        "float": "FLOAT",
        **{
            name: name.upper()
            for name in ("string", "binary", "timestamp", "timestamp_ntz", "variant", "void")
        },
    }

    def string(self, text: str) -> str:
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"

    def condition(self, request: Json) -> str | None:
        return request.get("predicate")

    def value(self, given: Json) -> str:
        return str(given["sql"])

    def nested_type(self, kind: Json) -> str:
        if kind["type"] == "struct":
            return f"STRUCT<{', '.join(self.column(field) for field in kind['fields'])}>"
        if not kind.get("containsNull", kind.get("valueContainsNull")):
            raise UnsupportedError(f"NOT NULL inside the type {kind['type']}")
        if kind["type"] == "array":
            return f"ARRAY<{self.type(kind['elementType'])}>"
        return f"MAP<{self.type(kind['keyType'])}, {self.type(kind['valueType'])}>"

    def column(self, field: Json, *parent: str) -> str:
        """The declaration of a column, or of a field of the struct at `parent`."""
        words = [self.path([*parent, field["name"]]), self.type(field["type"])]
        if not field["nullable"]:
            words.append("NOT NULL")
        metadata = field["metadata"]
        for key, value in metadata.items():
            if key == "comment":
                words.append(f"COMMENT {self.string(value)}")
            elif key == "CURRENT_DEFAULT":
                words.append(f"DEFAULT {value}")
            elif key == "delta.generationExpression":
                words.append(f"GENERATED ALWAYS AS ({value})")
            elif key == "delta.identity.start":
                when = "BY DEFAULT" if metadata["delta.identity.allowExplicitInsert"] else "ALWAYS"
                step = metadata["delta.identity.step"]
                words.append(f"GENERATED {when} AS IDENTITY (START WITH {value} INCREMENT BY {step})")
            elif not key.startswith("delta.identity."):
                raise UnsupportedError(f"columns with {key}")
        return " ".join(words)

    def properties(self, properties: Json) -> str:
        """A `TBLPROPERTIES` clause."""
        pairs = (f"{self.string(key)} = {self.string(value)}" for key, value in properties.items())
        return f"TBLPROPERTIES ({', '.join(pairs)})"

    def definition(self, request: Json) -> str:
        """What follows `CREATE TABLE name`, up to the location."""
        fields = request["schema"]["fields"]
        clauses = [f"({', '.join(map(self.column, fields))}) USING delta"]
        if request.get("partitionBy"):
            clauses.append(f"PARTITIONED BY ({self.names(request['partitionBy'])})")
        if request.get("clusterBy"):
            clauses.append(f"CLUSTER BY ({', '.join(map(self.path, request['clusterBy']))})")
        if properties := properties_of_new_table(request):
            clauses.append(self.properties(properties))
        return " ".join(clauses)

    def changes(self, request: Json) -> list[str]:  # noqa: C901, PLR0911, PLR0912
        """What follows `ALTER TABLE name`, for each statement that the change takes."""
        match request:
            case {"addColumns": fields}:
                columns = (self.column(field, *request.get("parent", [])) for field in fields)
                return [f"ADD COLUMNS ({', '.join(columns)})"]
            case {"dropColumns": paths}:
                return [f"DROP COLUMNS ({', '.join(map(self.path, paths))})"]
            case {"renameColumn": {"path": path, "to": name}}:
                return [f"RENAME COLUMN {self.path(path)} TO {self.name(name)}"]
            case {"changeType": {"path": path, "type": kind}}:
                return [f"ALTER COLUMN {self.path(path)} TYPE {self.type(kind)}"]
            case {"reorder": names}:
                return [f"ALTER COLUMN {self.name(name)} FIRST" for name in reversed(names)]
            case {"moveColumn": {"path": path, "after": name}}:
                return [f"ALTER COLUMN {self.path(path)} AFTER {self.name(name)}"]
            case {"moveColumn": {"path": path}}:
                return [f"ALTER COLUMN {self.path(path)} FIRST"]
            case {"dropNotNull": path}:
                return [f"ALTER COLUMN {self.path(path)} DROP NOT NULL"]
            case {"setComment": {"path": path, "comment": comment}}:
                return [f"ALTER COLUMN {self.path(path)} COMMENT {self.string(comment)}"]
            case {"setProperties": properties}:
                return [f"SET {self.properties(properties)}"]
            case {"unsetProperties": keys}:
                return [f"UNSET TBLPROPERTIES ({', '.join(map(self.string, keys))})"]
            case {"addConstraint": {"name": name, "sql": sql}}:
                return [f"ADD CONSTRAINT {self.name(name)} CHECK ({sql})"]
            case {"dropConstraint": name}:
                return [f"DROP CONSTRAINT {self.name(name)}"]
            case {"setDefault": {"column": name, "sql": sql}}:
                return [f"ALTER COLUMN {self.name(name)} SET DEFAULT {sql}"]
            case {"setDefault": {"column": name}}:
                return [f"ALTER COLUMN {self.name(name)} DROP DEFAULT"]
            case {"clusterBy": paths}:
                return [f"CLUSTER BY ({', '.join(map(self.path, paths))})" if paths else "CLUSTER BY NONE"]
            case {"addFeatures": names}:
                return [f"SET {self.properties(feature_properties(names))}"]
            case {"dropFeature": name}:
                return [f"DROP FEATURE {self.name(name)}"]
        raise UnsupportedError("this change")


SQL = SparkSql()
