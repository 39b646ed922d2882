"""Verifies the checksum of `_last_checkpoint`, and the histograms of a version's checksum file."""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from json import dumps
from typing import Any
from urllib.parse import quote, quote_plus

from .switches import Json, fault, require, twist

DELETED_EDGES = [0, 1, *(10**power for power in range(1, 8)), 2**31 - 1]


def hint_checksum(hint: Json) -> str:
    left_out = None if fault("lastckpt.checksum: hashes the checksum too") else "checksum"
    pairs = list(_leaves({key: value for key, value in hint.items() if key != left_out}, []))
    if not fault("lastckpt.canon.pairs: does not sort the pairs"):
        pairs.sort()
    separator = "" if fault("lastckpt.canon.pairs: joins the pairs without commas") else ","
    return hashlib.md5(separator.join(f"{path}={value}" for path, value in pairs).encode()).hexdigest()


def _leaves(node: Any, path: list[str]) -> Iterator[tuple[str, str]]:
    if isinstance(node, dict):
        for key, value in node.items():
            yield from _leaves(value, [*path, _quoted(key)])
    elif isinstance(node, list):
        for index, value in enumerate(node, int(fault("lastckpt.canon.pairs: counts positions from 1"))):
            yield from _leaves(value, [*path, str(index)])
    elif isinstance(node, str):
        yield "+".join(path), _quoted(node)
    else:
        as_python = fault("lastckpt.canon.values: spells true and null as its language does")
        yield "+".join(path), str(node) if as_python else dumps(node)


def _quoted(text: str) -> str:
    encoded = twist(
        quote(text, safe=""),
        {
            "lastckpt.canon.encode: encodes a space as a plus": lambda _: quote_plus(text),
            "lastckpt.canon.encode: encodes nothing": lambda _: text,
        },
    )
    return f'"{encoded}"'


def check_histograms(checksum: Json, adds: list[Json]) -> None:
    if sizes := checksum.get("fileSizeHistogram"):
        edges = sizes["sortedBinBoundaries"]
        if fault("crc.size-histogram: takes the boundaries for the bins' ends"):
            edges = [-1, *edges[:-1]]
        bins = [bisect_right(edges, add["size"]) - 1 for add in adds]
        require(sizes["fileCounts"] == [bins.count(i) for i in range(len(edges))], "a wrong histogram")
    if deleted := checksum.get("deletedRecordCountsHistogramOpt"):
        place = bisect_left if fault("crc.deleted-histogram: excludes a bin's lower edge") else bisect_right
        bins = [
            place(DELETED_EDGES, (add.get("deletionVector") or {}).get("cardinality", 0)) - 1 for add in adds
        ]
        require(deleted["deletedRecordCounts"] == [bins.count(i) for i in range(10)], "a wrong histogram")
