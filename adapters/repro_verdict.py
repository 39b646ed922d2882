"""The end of a script, which holds the engine's answer to the right one, and how dat knows that it did."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from repro_code import NoScriptError, Recording, quoted

Json = dict[str, Any]

EXPECTED_FILE = "expected.parquet"
SNAPSHOT_FIELDS = {
    "protocol": ("minReaderVersion", "minWriterVersion", "readerFeatures", "writerFeatures"),
    "metadata": ("id", "name", "description", "schemaString", "partitionColumns", "configuration"),
}


@dataclass
class Verdict:
    """The lines after the engine's calls, which have left the answer in `got`."""

    lines: list[str] = field(default_factory=list)
    sign: str | None = None
    """A pattern for what the lines print if the engine answers as it did in dat's check."""


def of_refusal() -> Verdict:
    """The engine was to refuse, so a script that comes this far has met the fault."""
    return Verdict(['sys.exit("expected a refusal, got none")'], "expected a refusal")


def of_value(job: Json, recording: Recording, got: Any) -> Verdict:
    """For a count, or an application's version."""
    recording.assign("got", got)
    expected = job["expected"]["value"]
    # dat's message ends with the engine's value, or has it after these words if no version could be so large.
    given = re.search(r"(?:got |integer `)(-?\d+|null)", job["message"])
    sign = given and rf"expected {expected}, got {given[1].replace('null', 'None')}\b"
    return Verdict([f"if got != {expected}:", f'    sys.exit(f"expected {expected}, got {{got}}")'], sign)


def of_snapshot(job: Json, recording: Recording, answer: Json) -> Verdict:
    """Compares the fields that dat found wrong or, if it names none, all that the engine shows."""
    snapshot = job["expected"]["snapshot"]
    got, expected = {}, {}
    if snapshot["version"] is not None:
        got["version"], expected["version"] = answer["version"], snapshot["version"]
    wrong = re.findall(r"^(?:protocol\.|metadata\.)?(\w+)\S*: expected ", job["message"], re.MULTILINE)
    for part, keys in SNAPSHOT_FIELDS.items():
        for key in (*keys, *(key for key in wrong if key in snapshot[part])):
            if not wrong or key in wrong:
                got[key], expected[key] = answer[part].get(key), snapshot[part].get(key)
    for key in got.keys() & {"readerFeatures", "writerFeatures"}:
        got[key] = recording.code("sorted(", recording.value(got[key]), " or [])")
        expected[key] = sorted(expected[key] or [])
    if "schemaString" in got:
        parse = recording.imported("json", "import json").loads
        got["schemaString"], expected["schemaString"] = (
            parse(side["schemaString"]) for side in (got, expected)
        )
    recording.assign("got", got)
    recording.assign("expected", expected)
    return Verdict(["if got != expected:", '    sys.exit(f"expected {expected}, got {got}")'], r"expected \{")


def of_rows(job: Json, recording: Recording, got: Any) -> Verdict:
    """Compares the rows as Python values, after a cast that evens out Arrow's ways to store them."""
    recording.assign("got", got)
    recording.imports |= {"from collections import Counter", "import pyarrow.parquet as pq"}
    path = Path(job["folder"], EXPECTED_FILE)
    expected = pq.ParquetFile(path).read()
    # A null where the table allows none must show as a wrong row, and not stop the cast.
    expected = expected.cast(pa.schema(with_nulls(pa.struct(expected.schema))))
    pq.write_table(expected, path)

    columns = job["expected"]["columns"]
    answer = pa.ipc.open_stream(job["answerSchema"]).schema if job["answerSchema"] else None
    is_feed = job["requests"][-1]["op"] == "cdf"
    if is_feed and answer is not None:  # The protocol only recommends these two.
        optional = {"_commit_version", "_commit_timestamp"}.difference(answer.names)
        columns = [name for name in columns if name not in optional]
    verdict = Verdict([f'expected = pq.ParquetFile(here / "{EXPECTED_FILE}").read()'])
    if job["outcome"] == "wrong" and job["diff"] is None:
        verdict.lines += check_of_type(job, expected.schema, answer, is_feed=is_feed)
        verdict.sign = "expected the (type|names) "
    elif job["diff"] is not None:
        counts = job["diff"]["missing_rows"], job["diff"]["unexpected_rows"]
        verdict.sign = r"(?m)^{} missing: .*\n{} unexpected: ".format(*counts)
    if not columns and job["reply"] == "answer":
        raise NoScriptError("only dat can compare variants, intervals and values of the type `char`")
    if not columns:
        message = 'f"expected {expected.num_rows} rows, got {got.num_rows}"'
        return Verdict([*verdict.lines, "if got.num_rows != expected.num_rows:", f"    sys.exit({message})"])
    if columns != expected.column_names or is_feed:
        verdict.lines.append(f"expected, got = (rows.select({columns}) for rows in (expected, got))")
    verdict.lines += [
        "right = Counter(map(str, expected.to_pylist()))",
        "given = Counter(map(str, got.cast(expected.schema).to_pylist()))",
        "missing, unexpected = list((right - given).elements()), list((given - right).elements())",
        "if missing or unexpected:",
        r'    sys.exit(f"{len(missing)} missing: {missing[:5]}\n'
        r'{len(unexpected)} unexpected: {unexpected[:5]}")',
    ]
    return verdict


def with_nulls(kind: pa.DataType) -> pa.DataType:
    """The type with every part nullable that can be."""
    if pa.types.is_struct(kind):
        return pa.struct([(part.name, with_nulls(part.type)) for part in kind])
    if pa.types.is_map(kind):
        return pa.map_(with_nulls(kind.key_type), with_nulls(kind.item_type))
    if pa.types.is_list(kind):
        return pa.list_(with_nulls(kind.value_type))
    return kind


def check_of_type(job: Json, expected: pa.Schema, answer: pa.Schema | None, *, is_feed: bool) -> list[str]:
    """The cast would hide a wrong type, so the first that the engine gave gets a check of its own."""
    if answer is None:
        raise NoScriptError("it takes dat's validator or dat's reader to see what is wrong with the table")
    if not is_feed and answer.names != expected.names:
        return check_of_names("got.column_names", expected.names)
    for column in expected:
        if column.name not in answer.names:
            continue
        allowed = set(job["representation"])
        if column.name == "_commit_timestamp" and "commit_timestamp_without_zone" in allowed:
            continue
        source = f"got.schema.field({quoted(column.name)}).type"
        if lines := check_within(source, column.type, answer.field(column.name).type, allowed):
            return lines
    return check_of_names("sorted(got.column_names)", sorted(expected.names))


def check_of_names(source: str, names: list[str]) -> list[str]:
    return [
        f"names, right_names = {source}, {names}",
        "if names != right_names:",
        '    sys.exit(f"expected the names {right_names}, got {names}")',
    ]


def check_within(source: str, expected: pa.DataType, given: pa.DataType, allowed: set[str]) -> list[str]:
    """The check of the first part of a type that is wrong, or nothing. `source` is the type in the script."""
    if pa.types.is_dictionary(given):
        given = given.value_type
    pattern = pattern_of(expected, allowed)
    if not re.search(pattern, str(given)):
        return [
            f"kind = {source}",
            f'if not re.search(r"{pattern}", str(kind)):',
            f'    sys.exit(f"expected the type {str(expected).partition("<")[0]}, got {{kind}}")',
        ]
    parts = []
    if pa.types.is_struct(expected):
        if given.names != expected.names:
            return check_of_names(f"{source}.names", expected.names)
        parts = [
            (f".field({index}).type", part.type, given[index].type) for index, part in enumerate(expected)
        ]
    elif pa.types.is_map(expected) or pa.types.is_list(expected):
        names = ("key_type", "item_type") if pa.types.is_map(expected) else ("value_type",)
        parts = [(f".{name}", getattr(expected, name), getattr(given, name)) for name in names]
    for step, expected_part, given_part in parts:
        if lines := check_within(source + step, expected_part, given_part, allowed):
            return lines
    return []


def pattern_of(kind: pa.DataType, allowed: set[str]) -> str:
    """A pattern for the names of the Arrow types that dat takes for this one, whatever they hold."""
    name = re.split(r"[<\[(]", str(kind))[0]
    if name in ("string", "binary") and "binary_as_string" in allowed:
        name = "(string|binary)"
    if pa.types.is_decimal(kind):
        name = rf"decimal\d+\({kind.precision}, {kind.scale}\)"
    elif pa.types.is_timestamp(kind) and kind.tz is not None:
        name = r"timestamp\[\w+, tz"
    elif pa.types.is_timestamp(kind) and "ntz_with_zone" not in allowed:
        name = r"timestamp\[\w+\]"
    return f"^(dictionary<values=)?(large_)?{name}"
