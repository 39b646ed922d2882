"""The writes that make a table, or change its schema, properties, protocol or domains."""

import re

from ..seeded_faults.switches import Json, fault, require
from .constraints import check_condition
from .definition import TIMESTAMPS, Definition
from .errors import UnsupportedError
from .features import supported
from .schemas import field_at, type_at, widen, widens
from .transaction import Transaction, add_action


def create(transaction: Transaction, request: Json) -> None:
    if "clusterBy" in request:
        raise UnsupportedError("this engine does not cluster")
    definition = Definition(request["schema"], {}, request.get("partitionBy", []))
    definition.features.update(request.get("features", []))
    definition.set_properties(request.get("properties", {}), transaction.table)
    definition.record(transaction)


def alter(transaction: Transaction, request: Json) -> None:
    definition = Definition.of(transaction.table)
    properties = definition.properties
    if "setProperties" in request:
        _set_properties(transaction, definition, request["setProperties"])
    elif "unsetProperties" in request:
        for key in request["unsetProperties"]:
            if key == TIMESTAMPS or re.search("columnMapping|[rR]owTracking", key):
                raise UnsupportedError(f"this engine does not unset {key}")
            properties.pop(key, None)
    elif "addConstraint" in request:
        _add_constraint(transaction, properties, request["addConstraint"])
    elif "dropConstraint" in request:
        key = "delta.constraints." + request["dropConstraint"].lower()
        require(properties.pop(key, None), "there is no such constraint")
    elif "addFeatures" in request:
        definition.features.update(request["addFeatures"])
    else:
        _alter_schema(transaction, definition, request)
    definition.record(transaction)


def set_domains(transaction: Transaction, request: Json) -> None:
    table = transaction.table
    if "domainMetadata" not in supported(table.protocol) and not fault(
        "writer.domain: does not add the feature"
    ):
        definition = Definition.of(table)
        definition.features.add("domainMetadata")
        definition.record(transaction)
    domains = dict(request["domains"])
    if table.domains.keys() - domains.keys() and fault(
        "writer.domain: removes the domains that are not named"
    ):
        domains = dict.fromkeys(table.domains) | domains
    for domain, configuration in domains.items():
        is_removed = configuration is None
        if is_removed and fault("writer.domain: empties a domain, and does not remove it"):
            is_removed = False
        if configuration == "" and fault("writer.domain: takes an empty configuration for a removal"):
            is_removed = True
        if (
            configuration is not None
            and domain in table.domains
            and fault("writer.domain: keeps the old one")
        ):
            continue
        body = {"domain": domain, "configuration": configuration or "", "removed": is_removed}
        transaction.actions.append(("domainMetadata", body))


def _alter_schema(transaction: Transaction, definition: Definition, request: Json) -> None:
    schema = definition.schema
    if "addColumns" in request:
        parent = request.get("parent", [])
        if parent and fault("writer.alter: adds a struct's field at the top level"):
            parent = []
        for column in request["addColumns"]:
            require(
                column["nullable"], "a new column must be nullable", "writer.alter: adds a NOT NULL column"
            )
            require(column["metadata"].keys() <= {"comment"}, "old rows would have no value for the column")
            type_at(schema, parent)["fields"].append(column)
    elif "dropColumns" in request:
        for path in request["dropColumns"]:
            _check_unused(transaction, definition, path)
            require(len(path) > 1 or path[0] not in definition.partition_columns, "it is a partition column")
            type_at(schema, path[:-1])["fields"].remove(field_at(schema, path))
    elif "renameColumn" in request:
        _rename(transaction, definition, request["renameColumn"]["path"], request["renameColumn"]["to"])
    elif "changeType" in request:
        _change_type(transaction, definition, request["changeType"]["path"], request["changeType"]["type"])
    elif "reorder" in request:
        schema["fields"] = [field_at(schema, [name]) for name in request["reorder"]]
    elif "moveColumn" in request:
        _move(schema, request["moveColumn"]["path"], request["moveColumn"].get("after"))
    elif "dropNotNull" in request:
        field_at(schema, request["dropNotNull"])["nullable"] = True
    elif "setComment" in request:
        metadata = field_at(schema, request["setComment"]["path"])["metadata"]
        if metadata.keys() - {"comment"} and fault("writer.alter: a comment replaces the field's metadata"):
            metadata.clear()
        if not fault("writer.alter: does not store a comment"):
            metadata["comment"] = request["setComment"]["comment"]
    elif "setDefault" in request:
        metadata = field_at(schema, [request["setDefault"]["column"]])["metadata"]
        metadata.pop("CURRENT_DEFAULT", None)
        if "sql" in request["setDefault"]:
            metadata["CURRENT_DEFAULT"] = request["setDefault"]["sql"]
    else:
        raise UnsupportedError("this engine does not make that change")


def _check_unused(transaction: Transaction, definition: Definition, path: list[str]) -> None:
    """Refuse to take its name from a column that files or expressions know by that name."""
    is_mapped = transaction.table.mapping != "none"
    require(is_mapped, "that needs column mapping", "writer.alter: drops and renames without column mapping")
    if "delta.dataSkippingStatsColumns" in definition.properties:
        raise UnsupportedError("this engine does not keep the list of columns with statistics")
    users = [sql for key, sql in definition.properties.items() if key.startswith("delta.constraints.")]
    users += [c["metadata"].get("delta.generationExpression", "") for c in definition.schema["fields"]]
    is_used = any(re.search(rf"\b{re.escape(path[-1])}\b", sql, re.IGNORECASE) for sql in users)
    require(not is_used, "an expression needs it", "writer.alter: drops and renames a column that is in use")


def _rename(transaction: Transaction, definition: Definition, path: list[str], name: str) -> None:
    _check_unused(transaction, definition, path)
    field = field_at(definition.schema, path)
    columns = definition.partition_columns
    if (
        len(path) == 1
        and path[0] in columns
        and not fault("writer.alter: keeps a partition column's old name")
    ):
        columns[columns.index(path[0])] = name
    field["name"] = name
    if fault("writer.mapping: a rename changes the physical name too"):
        field["metadata"]["delta.columnMapping.physicalName"] = name


def _change_type(transaction: Transaction, definition: Definition, path: list[str], kind: str) -> None:
    field = field_at(definition.schema, path)
    if path[0] in definition.partition_columns and field["type"] in ("float", "date"):
        raise UnsupportedError("this engine does not rewrite partition values")
    is_on = transaction.table.is_on("delta.enableTypeWidening")
    require(is_on, "type widening is off", "writer.widening: changes a type though it is off")
    require(widens(field["type"], kind), "that is no widening", "writer.widening: allows any change of type")
    widen(field, kind)


def _move(schema: Json, path: list[str], after: str | None) -> None:
    fields, field = type_at(schema, path[:-1])["fields"], field_at(schema, path)
    old_place = fields.index(field)
    fields.remove(field)
    place = 0 if after is None else fields.index(field_at(schema, [*path[:-1], after])) + 1
    if old_place < place < len(fields) and fault("writer.alter: moves a column one place too far"):
        place += 1
    fields.insert(place, field)


def _set_properties(transaction: Transaction, definition: Definition, new: Json) -> None:
    own = [key for key in definition.properties if key not in new and not key.startswith("delta.")]
    if own and fault("writer.alter: new properties replace the user's old ones"):
        for key in own:
            del definition.properties[key]
    definition.set_properties(new, transaction.table)
    if definition.features and fault("writer.protocol: sets a property without its feature"):
        definition.features.clear()
    if "rowTracking" in definition.features:
        # The commit gives row ids to every add that has none.
        for add in transaction.scan(None):
            if add.get("baseRowId") is None and not fault("writer.rows: gives old files no row ids"):
                counted = {"dataChange": False, "stats": add.get("stats") or transaction.count_only(add)}
                transaction.actions.append(("add", add_action(add) | counted))
        if fault("conflict.reads: turns row tracking on without a look at the rival's files"):
            transaction.read_conditions.clear()
            transaction.read_paths.clear()


def _add_constraint(transaction: Transaction, properties: Json, constraint: Json) -> None:
    key = "delta.constraints." + constraint["name"].lower()
    require(key not in properties, "the table has that constraint")
    for add in transaction.scan(None):
        unless = "writer.constraint: adds one that old rows break"
        check_condition(constraint["tree"], transaction.rows_of(add).values(), key, unless)
    properties[key] = constraint["sql"]
    if fault("conflict.reads: adds a constraint without a look at the rival's rows"):
        transaction.read_conditions.clear()
