"""A table's columns, read from a Delta schema and spelt as in `CREATE TABLE`."""

import json
from dataclasses import dataclass, replace
from typing import Any

Json = dict[str, Any]

SQL_NAMES = {"byte": "tinyint", "short": "smallint", "integer": "int", "long": "bigint"}
INTEGERS = ("tinyint", "smallint", "int", "bigint")
NUMBERS = (*INTEGERS, "decimal", "float", "double")


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    """A scalar type as SQL spells it, or just `struct` or `array`."""
    fields: tuple["Column", ...] = ()
    """A struct's fields, or an array's element."""
    nullable: bool = True
    default: str | None = None
    generated: str | None = None
    comment: str | None = None

    @property
    def kind(self) -> str:
        """The type without a decimal's precision and scale."""
        return self.type.partition("(")[0]

    @property
    def family(self) -> str:
        """Values of one family can be compared without a cast."""
        return "number" if self.kind in NUMBERS else self.kind

    def type_sql(self) -> str:
        if self.type == "struct":
            return f"struct<{', '.join(field.sql() for field in self.fields)}>"
        if self.type == "array":
            element = self.fields[0]
            return f"array<{element.type_sql()}{'' if element.nullable else ' NOT NULL'}>"
        return self.type

    def sql(self) -> str:
        words = [self.name, self.type_sql()]
        if not self.nullable:
            words.append("NOT NULL")
        if self.default is not None:
            words.append(f"DEFAULT {self.default}")
        if self.generated is not None:
            words.append(f"GENERATED ALWAYS AS ({self.generated})")
        if self.comment is not None:
            words.append(f"COMMENT '{self.comment}'")
        return " ".join(words)


def with_struct_fields(columns: list[Column]) -> list[Column]:
    """The columns, and the fields of their structs at any depth under dotted names."""
    found = []
    for column in columns:
        found.append(column)
        if column.type == "struct":
            fields = [replace(field, name=f"{column.name}.{field.name}") for field in column.fields]
            found += with_struct_fields(fields)
    return found


def scalars(columns: list[Column]) -> list[Column]:
    """The columns and struct fields that are not nested themselves."""
    return [column for column in with_struct_fields(columns) if not column.fields]


def columns_of(metadata: Json) -> list[Column]:
    """The columns of a `metaData` action."""
    return [_from_field(field) for field in json.loads(metadata["schemaString"])["fields"]]


def _from_field(field: Json) -> Column:
    metadata = field["metadata"]
    return replace(
        _from_type(field["name"], field["type"]),
        nullable=field["nullable"],
        default=metadata.get("CURRENT_DEFAULT"),
        generated=metadata.get("delta.generationExpression"),
        comment=metadata.get("comment"),
    )


def _from_type(name: str, kind: str | Json) -> Column:
    if isinstance(kind, str):
        return Column(name, SQL_NAMES.get(kind, kind))
    if kind["type"] == "struct":
        return Column(name, "struct", tuple(_from_field(field) for field in kind["fields"]))
    element = replace(_from_type("element", kind["elementType"]), nullable=kind["containsNull"])
    return Column(name, "array", (element,))
