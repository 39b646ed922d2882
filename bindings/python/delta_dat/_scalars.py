"""The values of numpy, pandas, Polars and pyarrow, as Python's own."""

import sys
from dataclasses import dataclass
from datetime import time
from typing import Any

from delta_dat._frames import columns_of, is_instance


@dataclass(frozen=True)
class Float32:
    """A float of 32 bits, by the fewest digits that tell it from every other."""

    text: str


def to_python(value: Any) -> object:
    """A scalar, an array or a schema as a value of Python's. Anything else comes back as it is."""
    if is_instance(value, "numpy", "generic", "ndarray"):
        return _of_numpy(value)
    if is_instance(value, "pyarrow", "Scalar"):
        return to_python(value.as_py())
    if is_instance(value, "pyarrow", "Array", "ChunkedArray"):
        return value.to_pylist()
    if is_instance(value, "polars", "Series"):
        return value.to_list()
    if is_instance(value, "pyarrow", "Schema") or is_instance(value, "polars", "Schema"):
        return columns_of(value)
    return _of_pandas(value)


def _of_pandas(value: Any) -> object:
    pandas = sys.modules.get("pandas")
    if pandas is None:
        return value
    if value is pandas.NA or value is pandas.NaT:
        return None
    if isinstance(value, pandas.Timestamp):
        # pandas holds a date as its midnight. Without a time, the text fits both a date and a timestamp.
        is_date = value.tz is None and value.time() == time.min and value.nanosecond == 0
        return value.date() if is_date else value.isoformat()
    if isinstance(value, pandas.Index | pandas.api.extensions.ExtensionArray):
        return list(value)
    return value


def _of_numpy(value: Any) -> object:
    numpy = sys.modules["numpy"]
    if value.ndim > 0:
        # The rows of a `matrix` are matrices themselves.
        return list(value.A if isinstance(value, numpy.matrix) else value)
    if value.dtype.names:
        return {name: value[name] for name in value.dtype.names}
    if isinstance(value, numpy.ndarray):
        return None if numpy.ma.is_masked(value) else to_python(value[()])
    if value.dtype.kind in "mM":
        return None if numpy.isnat(value) else _of_numpy_time(value)
    return Float32(str(value)) if isinstance(value, numpy.float32) else value.item()


def _of_numpy_time(value: Any) -> str:
    """The text of a time. Its `item` would be a bare number if it counts nanoseconds."""
    if value.dtype.kind == "m":
        raise TypeError(f"a spec cannot hold {value!r}, which is a duration")
    # This is a date alone at midnight, and else has as many digits as it needs.
    return str(sys.modules["numpy"].datetime_as_string(value, unit="auto"))
