"""Reads and writes YAML. Every scalar is read as text, so that the version 1.10 does not become 1.1."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

import yaml

# PyYAML breaks a list only after the item that passes this column, so it leaves room for a check's name.
WRAP_COLUMN = 70


class InputError(Exception):
    """A file cannot be used. The message names the file and the cause."""


def read_yaml(path: Path) -> Any:
    return parse_yaml(path.read_text(encoding="utf-8"), path)


def parse_yaml(text: str, path: Path) -> Any:
    try:
        return yaml.load(text, yaml.CBaseLoader)
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not YAML: {error}") from error


def to_yaml(document: object) -> str:
    """The document in its own order, with each list of scalars in brackets."""
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=WRAP_COLUMN)


class _Dumper(yaml.SafeDumper):
    def represent_list(self, data: Any) -> yaml.SequenceNode:
        return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=True)


_Dumper.add_representer(list, _Dumper.represent_list)


def as_mapping(value: object, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{place} must be a mapping")
    return value


def with_keys(
    value: object, place: str, required: Collection[str], optional: Collection[str]
) -> dict[str, Any]:
    mapping = as_mapping(value, place)
    for key in mapping:
        if key not in required and key not in optional:
            raise InputError(
                f"{place} has the key `{key}`, but takes only {', '.join([*required, *optional])}"
            )
    for key in required:
        if key not in mapping:
            raise InputError(f"{place} lacks `{key}`")
    return mapping


def as_text(value: object, place: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise InputError(f"{place} must be text")
    return value


def as_texts(value: object, place: str) -> list[str]:
    if not isinstance(value, list):
        raise InputError(f"{place} must be a list")
    return [as_text(item, f"each item of {place}") for item in value]


def as_choice(value: object, place: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{place} is `{value}`, but must be one of {', '.join(choices)}")
    return value
