"""Polars, through `scan_delta` and `write_delta`."""

import operator
import os
import re
import traceback
from collections.abc import Sequence
from typing import Any, ClassVar

from dat_adapter import BACKOFF_MS, RETRIES, Adapter, Frames, Json, empty_rows, plain_columns, version_or_time
from dat_contract import raised_in

# These are for the data files, which Polars fetches itself. It leaves the log to delta-rs.
os.environ.update(
    POLARS_CLOUD_MAX_RETRIES=str(RETRIES),
    POLARS_CLOUD_RETRY_INIT_BACKOFF_MS="1",
    POLARS_CLOUD_RETRY_MAX_BACKOFF_MS=str(BACKOFF_MS),
)

import polars as pl
import pyarrow as pa
from deltalake import DeltaTable

from delta_rs_adapter import (
    append_options,
    is_delta_rs_refusal,
    known_properties,
    latest,
    load,
    merge_into_options,
    merge_options,
    overwrite_options,
    run_merge,
    run_merge_into,
    storage_options,
)


def remainder(left: pl.Expr, right: pl.Expr) -> pl.Expr:
    """SQL's remainder has the sign of its left side; Polars' has that of its right."""
    return left.abs() % right.abs() * left.sign()


class PolarsFrames(Frames):
    """Expression trees as Polars expressions."""

    forms: ClassVar = Frames.forms | {
        "<=>": pl.Expr.eq_missing,
        "is_not_null": pl.Expr.is_not_null,
        "negate": operator.neg,
        "div": lambda left, right: (left - remainder(left, right)) // right,
        "%": remainder,
        "coalesce": pl.coalesce,
        "concat": pl.concat_str,
        "isnan": lambda value: value.is_nan().fill_null(value=False),
        "lower": lambda text: text.str.to_lowercase(),
        "upper": lambda text: text.str.to_uppercase(),
        "length/string": lambda text: text.str.len_chars(),
        "length/binary": lambda data: data.bin.size(),
        "trim": lambda text: text.str.strip_chars(" "),
        "replace": lambda text, old, new="": text.str.replace_all(old, new, literal=True),
        "floor": pl.Expr.floor,
        "ceil": pl.Expr.ceil,
        "size/array": lambda items: items.list.len(),
        "subscript": lambda items, index: items.list.get(index, null_on_oob=True),
        "array_contains": lambda items, item: items.list.contains(item),
        "startswith": lambda text, part: text.str.starts_with(part),
        "endswith": lambda text, part: text.str.ends_with(part),
        "contains": lambda text, part: text.str.contains(part, literal=True),
        "year": lambda time: time.dt.year(),
        "month": lambda time: time.dt.month(),
        "day": lambda time: time.dt.day(),
        "hour": lambda time: time.dt.hour(),
    }

    def column(self, path: Sequence[str]) -> pl.Expr:
        # Polars takes `*` and `^...$` for patterns.
        names = [f"^{pl.escape_regex(name)}$" if name.startswith(("*", "^")) else name for name in path]
        value = pl.col(names[0])
        for field in names[1:]:
            value = value.struct.field(field)
        return value

    def literal(self, value: pa.Scalar) -> pl.Expr:
        return pl.lit(value.as_py(), dtype=polars_type(value.type))

    def cast(self, value: pl.Expr, kind: pa.DataType) -> pl.Expr:
        return value.cast(polars_type(kind))

    def like(self, value: pl.Expr, pattern: str) -> pl.Expr:
        wildcards = {"%": ".*", "_": "."}
        parts = re.findall(r"\\.|.", pattern, re.DOTALL)
        regex = "".join(wildcards.get(part) or pl.escape_regex(part[-1]) for part in parts)
        return value.str.contains(f"(?s)^{regex}$")

    def choose(self, when: pl.Expr, then: pl.Expr, otherwise: pl.Expr) -> pl.Expr:
        return pl.when(when).then(then).otherwise(otherwise)


def polars_type(kind: pa.DataType) -> Any:
    """The Polars type of an Arrow type."""
    return pl.Series(pa.array([], kind)).dtype


def access(request: Json) -> Json:
    """The keyword arguments with which Polars reaches the request's table, and looks for no other keys."""
    return {"storage_options": shared_options(request), "credential_provider": None}


def shared_options(request: Json) -> dict[str, str] | None:
    """The options that suit both libraries. Polars wants a number for `max_retries`, and delta-rs a text."""
    options = storage_options(request)
    if options is not None:
        del options["max_retries"]
    return options


def scan(request: Json) -> pl.LazyFrame:
    """The table at the request's version or time."""
    if "opened" in request:
        return pl.scan_delta(load(request))
    return pl.scan_delta(request["table"], version=version_or_time(request), **access(request))


def given(options: Json) -> Json | None:
    """The options that have a value. With any at all, Polars hands the write to delta-rs."""
    return {name: value for name, value in options.items() if value is not None} or None


def write(request: Json, **options: Any) -> Any:
    """Write the request's rows to its table. For a merge, this gives the merge to run."""
    rows = pl.read_parquet(request["input"], glob=False, credential_provider=None)
    if "opened" in request:
        return rows.write_delta(latest(request), **options)
    return rows.write_delta(request["table"], **access(request), **options)


class Polars(Adapter):
    """Polars as a reader and a writer."""

    name = "polars"
    version = pl.__version__
    features = ("deletionVectors", "timestampNtz", "variantType", "variantType-preview")
    writer_features = ("appendOnly", "changeDataFeed", "checkConstraints", "invariants", "timestampNtz")
    write_options = ("byName", "mergeSchema")
    stores = ("s3",)

    def is_refusal(self, error: BaseException) -> bool:
        if isinstance(error, pl.exceptions.PolarsError) or is_delta_rs_refusal(error):
            return True
        if isinstance(error, TypeError):
            # Polars turns down a column that Delta has no type for in this one place.
            return traceback.extract_tb(error.__traceback__)[-1].name == "_check_for_unsupported_types"
        return isinstance(error, OSError | ValueError | NotImplementedError) and raised_in(error, "polars")

    def open_handle(self, request: Json) -> DeltaTable:
        """Polars scans a `DeltaTable` of delta-rs as it stands, so its user keeps that up to date."""
        return DeltaTable(request["table"], storage_options=shared_options(request))

    def read(self, request: Json) -> pa.Table:
        return PolarsFrames().select(request, scan(request)).collect().to_arrow()

    def count(self, request: Json) -> Json:
        return {"count": scan(request).select(pl.len()).collect().item()}

    @known_properties()
    def create(self, request: Json) -> None:
        options = {"partition_by": request.get("partitionBy"), "configuration": request.get("properties")}
        no_rows = pl.DataFrame(empty_rows(request))
        no_rows.write_delta(request["table"], delta_write_options=options, **access(request))

    def append(self, request: Json) -> None:
        write(request, mode="append", delta_write_options=given(append_options(request)))

    def overwrite(self, request: Json) -> None:
        if "schema" in request:
            plain_columns(request["schema"])
        write(request, mode="overwrite", delta_write_options=given(overwrite_options(request)))

    def merge(self, request: Json) -> None:
        run_merge(request, write(request, mode="merge", delta_merge_options=merge_options(request)))

    def merge_into(self, request: Json) -> None:
        run_merge_into(request, write(request, mode="merge", delta_merge_options=merge_into_options(request)))


if __name__ == "__main__":
    Polars().serve()
