"""Which errors of a Python engine are refusals, and which mistakes in its description are errors."""

import pyarrow as pa
import pytest

import delta_dat
from delta_dat import Engine

SPEC = """
schema: {id: int}
commits: [{append: [1, 2]}]
reads: [{name: too_new, version: 9, expect: {error: DELTA_VERSION_NOT_FOUND}}]
"""


class EngineError(Exception):
    pass


@pytest.fixture
def must_refuse(tmp_path):
    (tmp_path / "t.yaml").write_text(SPEC)
    delta_dat.build(tmp_path / "t.yaml", out=tmp_path / "out")
    [check] = delta_dat.checks(tmp_path / "out", only="t/read_too_new")
    return check


class Raising(Engine):
    def __init__(self, error):
        self.error = error

    def read(self, request):
        raise self.error


class Declaring(Raising):
    refusals = (EngineError,)


class Lazy(Raising):
    def batches(self):
        yield from ()
        raise self.error

    def read(self, request):
        return pa.RecordBatchReader.from_batches(pa.schema({"id": pa.int32()}), self.batches())


@pytest.mark.parametrize(
    ("error", "refused_by"),
    [
        (EngineError("no such version"), (Raising, Declaring, Lazy)),
        (ValueError("no such version"), (Raising, Lazy)),
        (KeyError("tabel"), ()),
        (TypeError("missing an argument"), ()),
        (MemoryError(), ()),
        (EngineError("task 7 panicked"), ()),
    ],
)
def test_only_a_refusal_passes(must_refuse, error, refused_by):
    for kind in (Raising, Declaring, Lazy):
        verdict = must_refuse.run(kind(error))
        if kind in refused_by:
            assert verdict.outcome == "passed", kind
        else:
            assert verdict.reason.startswith("crash"), kind


@pytest.mark.parametrize(
    ("members", "raised", "meant"),
    [
        ({"features": ["deletion_vectors"]}, delta_dat.DatError, "deletionVectors"),
        ({"representation": ["ntzWithZone"]}, delta_dat.DatError, "ntz_with_zone"),
        ({"feature": ["deletionVectors"]}, TypeError, "features"),
        ({"rowTracking": Raising.read}, TypeError, "row_tracking"),
    ],
)
def test_a_misspelling_is_an_error(must_refuse, members, raised, meant):
    engine = type("Mine", (Raising,), members)(EngineError())
    with pytest.raises(raised, match=f"did you mean `{meant}`"):
        must_refuse.run(engine)
