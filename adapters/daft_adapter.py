"""Daft, through `read_deltalake` and `write_deltalake` on its native runner."""

import operator
import os
from collections.abc import Sequence
from functools import reduce
from typing import Any, ClassVar

from dat_adapter import (
    RETRIES,
    THREADS,
    Adapter,
    Frames,
    Json,
    Storage,
    UnsupportedError,
    cannot_ask,
    empty_rows,
    input_rows,
    offered,
    plain_columns,
    version_or_time,
)
from dat_contract import raised_in

os.environ.update(DAFT_ANALYTICS_ENABLED="0", DAFT_PROGRESS_BAR="0")

import daft
import pyarrow as pa
from daft import DataType, Expression, functions
from daft.io import IOConfig, S3Config

from delta_rs_adapter import is_delta_rs_refusal, known_properties


class DaftFrames(Frames):
    """Expression trees as Daft expressions."""

    forms: ClassVar = Frames.forms | {
        "<=>": Expression.eq_null_safe,
        "is_not_null": Expression.not_null,
        "negate": Expression.negate,
        "%": operator.mod,
        "coalesce": functions.coalesce,
        "concat": lambda *parts: reduce(Expression.concat, parts),
        "isnan": lambda value: value.is_nan().fill_null(fill_value=False),
        **{
            name: getattr(Expression, name)
            for name in ("lower", "upper", "length", "startswith", "endswith", "contains")
        },
        **{name: getattr(Expression, name) for name in ("year", "month", "day", "hour")},
        "size/array": Expression.length,
        "subscript": Expression.get,
        "array_contains": lambda items, item: offered(items, "list_contains")(item),
    }

    def column(self, path: Sequence[str]) -> Expression:
        return reduce(Expression.get, path[1:], daft.col(path[0]))

    def literal(self, value: pa.Scalar) -> Expression:
        return self.cast(daft.lit(value.as_py()), value.type)

    def cast(self, value: Expression, kind: pa.DataType) -> Expression:
        return value.cast(DataType.from_arrow_type(kind))

    def like(self, value: Expression, pattern: str) -> Expression:
        return value.like(pattern)

    def choose(self, when: Expression, then: Expression, otherwise: Expression) -> Expression:
        return functions.when(when, then).otherwise(otherwise)


class Clients:
    """Daft keeps one S3 client for each config, and the client stops retrying once many requests have failed.

    So after a failure the config gets another timeout, or one check's outage would decide a later check.
    """

    read_timeout_ms = 30_000

    @classmethod
    def renew(cls) -> None:
        """Have the next request use a new client."""
        cls.read_timeout_ms += 1


def io_config(request: Json) -> IOConfig | None:
    """How Daft reaches the request's table. It does not pass its retry settings on to delta-rs."""
    storage = Storage.of(request)
    if storage is None:
        return None
    s3 = S3Config(
        endpoint_url=storage.endpoint,
        use_ssl=storage.uses_tls,
        region_name=storage.region,
        key_id=storage.access_key_id,
        access_key=storage.secret_access_key,
        read_timeout_ms=Clients.read_timeout_ms,
        num_tries=1 + RETRIES,
        retry_initial_backoff_ms=1,
        retry_mode="standard",  # The default one slows all later requests down after a 503.
    )
    return IOConfig(s3=s3)


def scan(request: Json) -> Any:
    """The table at the request's version or time."""
    return daft.read_deltalake(
        request["table"], version=version_or_time(request), io_config=io_config(request)
    )


def write(request: Json, rows: pa.Table, **options: Any) -> None:
    """Write rows to the request's table."""
    frame = daft.from_arrow(rows)
    options |= {"partition_cols": request.get("partitionBy"), "io_config": io_config(request)}
    try:
        frame.write_deltalake(request["table"], **options)
    except NotImplementedError as error:
        raise UnsupportedError(f"this write: {error}") from error


class Daft(Adapter):
    """Daft as a reader and a writer."""

    name = "daft"
    version = daft.__version__
    features = ("columnMapping", "timestampNtz")
    writer_features = ("timestampNtz",)
    write_options = ("byName",)
    stores = ("s3",)

    def is_refusal(self, error: BaseException) -> bool:
        if is_delta_rs_refusal(error):
            return True
        # Daft's own `DaftCoreException` is a `ValueError`.
        return isinstance(error, OSError | ValueError | NotImplementedError) and raised_in(error, "daft")

    def note_failure(self) -> None:
        Clients.renew()

    def read(self, request: Json) -> pa.Table:
        return DaftFrames().select(request, scan(request)).to_arrow()

    def count(self, request: Json) -> Json:
        return {"count": scan(request).count_rows()}

    @known_properties()
    def create(self, request: Json) -> None:
        write(request, empty_rows(request), mode="error", configuration=request.get("properties"))

    def append(self, request: Json) -> None:
        write(request, input_rows(request), mode="append")

    def overwrite(self, request: Json) -> None:
        cannot_ask(request, "filter")
        if "partitionBy" in request:  # Even an empty list, which Daft takes for the table's own.
            raise UnsupportedError("other partition columns")
        if "schema" in request:
            plain_columns(request["schema"])
        schema_mode = "overwrite" if "schema" in request else None
        write(request, input_rows(request), mode="overwrite", schema_mode=schema_mode)


if __name__ == "__main__":
    daft.set_runner_native(num_threads=THREADS)
    Daft().serve()
