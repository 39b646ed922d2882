"""The text of partition values, and the folders and URIs of a partition's files."""

import re
from datetime import timedelta
from typing import Any
from urllib.parse import quote

from ..seeded_faults.schema import Field
from ..seeded_faults.switches import Json
from ..seeded_faults.values import EPOCH
from .errors import UnsupportedError
from .mistakes import bend

HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"
ESCAPED_IN_FOLDERS = re.compile(r"""[\x00-\x1f\x7f"#%'*/:=?\\{\[\]^]""")
LONGEST_NAME = 255


def partition_text(value: Any, column: Field) -> str | None:
    if column.interval:
        raise UnsupportedError("this engine does not partition by intervals")
    text: str | None
    if value is None:
        text = bend(
            None,
            {
                "writer.partition: logs Hive's placeholder for null": lambda _: HIVE_NULL,
                "writer.partition: logs the word null for null": lambda _: "null",
            },
        )
    else:
        text = bend(_text(value, column), _mistakes(value, column))
    return text or None


def _text(value: Any, column: Field) -> str:
    match column.kind:
        case "boolean":
            return str(value).lower()
        case "binary":
            return str(value.decode())
        case "decimal":
            return f"{value:.{column.scale}f}"
        case "float" | "double":
            return str(value).replace("nan", "NaN").replace("inf", "Infinity")
        case "date":
            return (EPOCH + timedelta(days=value)).date().isoformat()
        case "timestamp" | "timestamp_ntz":
            moment = (EPOCH + timedelta(microseconds=value)).replace(tzinfo=None)
            if column.kind == "timestamp":
                return moment.isoformat("T", "microseconds") + "Z"
            return moment.isoformat(" ", "microseconds")
    return str(value)


def _mistakes(value: Any, column: Field) -> Json:
    match column.kind:
        case "string":
            return {
                "writer.partition: logs a value as its folder escapes it": _escape,
                "writer.partition: trims a string": str.strip,
            }
        case "boolean":
            return {"writer.partition: logs a boolean as 0 or 1": lambda _: str(int(value))}
        case "binary":
            return {"writer.partition: logs binary in hex": lambda _: value.hex()}
        case "decimal":
            return {
                "writer.partition: logs a decimal unscaled": lambda text: text.replace(".", ""),
                "writer.partition: loses the sign of a decimal above -1": lambda text: text.replace(
                    "-0.", "0."
                ),
            }
        case "float" | "double":
            return {
                "writer.partition: logs a double with six decimals": lambda text: (
                    f"{value:f}" if "." in text and float(f"{value:f}") != value else text
                ),
                "writer.partition: logs inf for infinity": lambda text: text.replace("Infinity", "inf"),
            }
        case "date":
            return {
                "writer.partition: logs a date as a number of days": lambda _: str(value),
                "writer.partition: does not pad a year to four digits": lambda text: text.lstrip("0"),
            }
        case "timestamp":
            return {
                "writer.partition: cuts a timestamp to milliseconds": lambda text: (
                    text[:-4] + "000Z" if value % 1000 else text
                )
            }
        case "timestamp_ntz":
            return {
                "writer.partition: gives a timestamp_ntz a zone": lambda text: text.replace(" ", "T") + "Z"
            }
    return {"writer.partition: takes zero for null": lambda text: text if value else ""}


def _escape(text: str) -> str:
    return ESCAPED_IN_FOLDERS.sub(lambda match: f"%{ord(match[0]):02X}", text)


def folder_of(values: dict[str, str | None]) -> str:
    """Hive's folders, which end with a slash, or none if a name would be too long for a file system."""
    names = [f"{_escape(key)}={_escape(text or HIVE_NULL)}" for key, text in values.items()]
    if any(len(name.encode()) > LONGEST_NAME for name in names):
        return ""
    return "".join(f"{name}/" for name in names)


def logged_path(uri: str, path: str) -> str:
    """What the log says of a new file, which is its URI."""
    logged: str = bend(
        uri,
        {
            "writer.path: logs a path without encoding it": lambda _: path,
            "writer.path: encodes a path twice": lambda _: quote(uri, safe="/="),
            "writer.path: encodes a space as a plus": lambda _: uri.replace("%20", "+"),
            "writer.path: leaves a space unencoded": lambda _: uri.replace("%20", " "),
        },
    )
    return logged
