"""One test a check, the engines behind them, and the examples of the manual."""

import re
from pathlib import Path

import pyarrow as pa
import pytest

import delta_dat
from delta_dat import Engine

MANUAL = Path(__file__).parents[3] / "docs/python.md"
SPEC = """
schema: {id: int}
commits:
  - {append: [1, 2], txn: {app: loader, version: 7}, domains: {owner: data}}
reads:
  - {name: then, timestamp: 2024-01-01T00:00:00Z, where: id > 1}
  - {name: too_new, version: 9, expect: {error: DELTA_VERSION_NOT_FOUND}}
"""


@pytest.fixture
def checks(tmp_path):
    (tmp_path / "t.yaml").write_text(SPEC)
    delta_dat.build(tmp_path / "t.yaml", out=tmp_path / "out")
    return {check.name: check for check in delta_dat.checks(tmp_path / "out")}


def engine(**operations):
    return type("Mine", (Engine,), {op: staticmethod(method) for op, method in operations.items()})()


def fail(error):
    raise error


@pytest.mark.parametrize(
    ("check", "op", "right", "wrong"),
    [
        ("read_then", "read", pa.table({"id": pa.array([2], "int32")}), pa.table({"id": [2]})),
        ("read_latest.count", "count", 2, "2"),
        ("snapshot_latest", "snapshot", {"version": 0}, {"protocol": {"minReaderVersion": 2}}),
        ("snapshot_latest.txn", "txn", 7, None),
        ("snapshot_latest.domains", "domains", {"owner": "data"}, {}),
    ],
)
def test_each_kind_of_answer_is_judged(checks, check, op, right, wrong):
    assert checks[check].run(engine(**{op: lambda _: right})).outcome == "passed"
    assert checks[check].run(engine(**{op: lambda _: wrong})).outcome == "failed"


def test_a_request_is_typed(checks):
    [request] = checks["read_then"].requests
    assert (request.predicate, request.timestamp.isoformat()) == ("id > 1", "2024-01-01T00:00:00+00:00")
    assert checks["snapshot_latest.txn"].requests[0].app_id == "loader"
    assert checks["read_too_new"].must_refuse
    assert checks["read_too_new"].expected_rows() is None


def test_exceptions(checks):
    refusing = engine(read=lambda _: fail(OSError("no")))
    assert checks["read_too_new"].run(refusing).outcome == "passed"
    assert "OSError: no" in checks["read_latest"].run(refusing).reason
    assert checks["read_too_new"].run(engine(read=lambda _: fail(NotImplementedError()))).outcome == "skipped"
    panic = type("PanicException", (BaseException,), {})
    assert checks["read_too_new"].run(engine(read=lambda _: fail(panic()))).reason.startswith("crash")
    with pytest.raises(KeyboardInterrupt):
        checks["read_too_new"].run(engine(read=lambda _: fail(KeyboardInterrupt())))
    for no_engine in (engine(read=lambda _: None), engine(), type(refusing)):
        with pytest.raises(TypeError):
            checks["read_too_new"].run(no_engine)


def test_verdicts_become_outcomes(pytester):
    pytester.makefile(
        ".yaml", t=SPEC, known="{format_version: 1, readers: {Two: {t: {wrong: [snapshot_latest.txn]}}}}"
    )
    pytester.makepyfile("""
        import pytest, delta_dat

        class Two(delta_dat.Engine):
            def count(self, request): return 2
            def txn(self, request): return 2
            def domains(self, request): return {"owner": "two"}

        @pytest.mark.dat(specs="t.yaml", only=["t/*_latest*"], known_failures="known.yaml")
        def test_two(dat_check):
            dat_check(Two())
    """)
    result = pytester.runpytest_inprocess()
    result.assert_outcomes(passed=1, xfailed=1, failed=1, skipped=2)
    result.stdout.fnmatch_lines(['*domain owner: expected "data", got "two"*'])


@pytest.mark.parametrize(("only", "passes"), [("t", False), ("t/read_too_new", True)])
def test_an_engine_that_answers_nothing_fails_the_session(pytester, only, passes):
    known = "{format_version: 1, readers: {Broken: {t: {error: [read_latest, read_then, read_v0]}}}}"
    pytester.makefile(".yaml", t=SPEC, known=known)
    pytester.makepyfile(f"""
        import pytest, delta_dat

        class Broken(delta_dat.Engine):
            def read(self, request): raise OSError("no")

        @pytest.mark.dat(specs="t.yaml", only="{only}", known_failures="known.yaml")
        def test_broken(dat_check):
            dat_check(Broken())
    """)
    result = pytester.runpytest_inprocess()
    assert "failed" not in result.parseoutcomes()
    assert result.ret == (0 if passes else 1)
    assert ("no check that needs an answer passed" in result.stdout.str()) != passes


def test_a_selection_of_nothing_is_an_error(pytester):
    pytester.makepyfile("import pytest\n@pytest.mark.dat(only='typo')\ndef test_it(dat_check): pass")
    result = pytester.runpytest_inprocess("-p", "no:cacheprovider")
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["*no table matches `typo`*"])


def test_the_manual(pytester):
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    pytester.makepyfile(**{f"test_example_{number}": example for number, example in enumerate(examples)})
    result = pytester.runpytest_subprocess()
    assert result.ret == 0
    assert result.parseoutcomes()["passed"] > len(examples) == 8
