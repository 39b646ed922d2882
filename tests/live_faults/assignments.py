"""Sets the columns and struct fields of a row, as an update or a clause of a merge does."""

from typing import Any

from ..seeded_faults.schema import Field
from ..seeded_faults.switches import Json, RefusalError, fault
from .casts import assign, named, type_of
from .expressions import evaluate


def assigned(fields: list[Field], row: Json, values: list[Json], scope: Json) -> Json:
    """The row with these VALUEs, which are all evaluated on `scope`."""
    new = row
    for value in values:
        result = evaluate(value["tree"], scope)
        if new is not row and scope is row:
            later = evaluate(value["tree"], new)
            if later != result and fault("writer.update: an assignment sees those before it"):
                result = later
        path = value["path"]
        is_again = len(path) > 1 and new.get(path[0]) != row.get(path[0])
        if is_again and fault("writer.nested: keeps only the last assignment to a struct"):
            new = new | {path[0]: row.get(path[0])}
        if result is None and new.get(path[0]) is not None and fault("writer.update: does not assign null"):
            continue
        new = _with_value(fields, new, path, result, type_of(value["tree"]))
    return dict(new)


def _with_value(fields: list[Field], struct: Json, path: list[str], value: Any, kind: Field | None) -> Json:
    field = named(fields, path[0])
    if field is None:
        raise RefusalError(f"there is no column {path[0]}")
    if len(path) == 1:
        return struct | {field.name: assign(value, kind, field)}
    inner = struct.get(field.name)
    if inner is None and fault("writer.nested: leaves a null struct null when its field is set"):
        return struct | {field.name: None}
    if inner is None or (len(inner) > 1 and fault("writer.nested: loses the other fields of the struct")):
        inner = dict.fromkeys(child.name for child in field.children)
    changed = struct | {field.name: _with_value(field.children, inner, path[1:], value, kind)}
    if (
        len(path) == 2
        and named(fields, path[1])
        and fault("writer.nested: sets the column with the field's name")
    ):
        return _with_value(fields, struct, path[1:], value, kind)
    return changed
