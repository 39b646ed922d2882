"""Tables, building, validating and the command."""

import pickle
import subprocess
import sys
from datetime import UTC, datetime
from importlib.metadata import distribution

import pytest

import delta_dat
from delta_dat import DatError, InvalidError, Table

SPEC = "schema: {id: int}\ncommits: [{append: [1], at: 2024-03-01T09:00:00Z}, {append: [2], after: 90s}]"


def test_a_spec_may_be_text_or_a_file(delta_table, expect, tmp_path):
    file = tmp_path / "my spec.yaml"
    file.write_bytes(b"\xef\xbb\xbf" + SPEC.replace("\n", "\r\n").encode())
    for spec in (SPEC, file, str(file)):
        expect(delta_table(spec)).rows([1, 2])
    with pytest.raises(DatError, match=r"cannot read absent\.yaml"):
        delta_table("absent.yaml")


def test_steps_and_their_times(expect):
    with Table(SPEC, stepwise=True) as table:
        assert (table.version, table.last_version, list(table.path.iterdir())) == (-1, 1, [])
        assert table.step() == 0
        expect(table).rows([1])
        assert list(table.steps()) == [1]
        assert table.time == datetime(2024, 3, 1, 9, 1, 30, tzinfo=UTC)
        for past_the_end in (table.step, lambda: list(table.steps())):
            with pytest.raises(DatError):
                past_the_end()
    assert not table.path.parent.exists()


def test_build_reports_mistakes_and_builds_the_rest(tmp_path):
    (tmp_path / "sound.yaml").write_text(SPEC)
    (tmp_path / "typo.yaml").write_text(SPEC.replace("[2]", "[two]"))
    with pytest.raises(InvalidError) as raised:
        delta_dat.build(tmp_path, out=tmp_path / "out")
    [mistake] = pickle.loads(pickle.dumps(raised.value)).diagnostics
    assert (mistake.severity, mistake.file, mistake.line) == ("error", str(tmp_path / "typo.yaml"), 2)
    summary = delta_dat.build(tmp_path / "sound.yaml", out=tmp_path / "out")
    assert (summary.built, summary.unchanged) == (0, 1)
    with pytest.raises(TypeError):
        delta_dat.build(out=tmp_path / "out")


def test_validate_reports_and_does_not_raise(delta_table):
    table = delta_table(SPEC)
    assert delta_dat.validate(table)
    next(table.path.glob("*.parquet")).unlink()
    report = delta_dat.validate(table)
    assert (bool(report), report.verdict, report.version) == (False, "invalid", 1)
    assert delta_dat.validate(table, log_only=True)
    assert delta_dat.validate(table, levels={"0000": ("info", "warning")}).verdict == "undecided"
    with pytest.raises(DatError, match="no version 5"):
        delta_dat.validate(table, version=5)


def test_the_report_says_what_can_be_read_and_its_advice_works(delta_table):
    table = delta_table(
        "{schema: {id: long, p: int}, partition_by: [p], commits: [append: [[1, 7]], append: [[2, 8]]]}"
    )
    lost = next(table.path.glob("p=8/*.parquet"))
    lost.unlink()
    report = delta_dat.validate(table)
    assert (report.readable, report.last_readable_version) == (False, 0)
    assert report.affected.partitions == (delta_dat.AffectedPartition(values={"p": "8"}, files=1, rows=1),)
    assert report.files[0].path == report.diagnostics[0].data_file == f"p=8/{lost.name}"
    assert delta_dat.validate(table, log_only=True).readable is None
    restore = next(option for option in report.advice[0].options if option.action == "restore")
    exec(restore.deltalake, {})
    assert delta_dat.validate(table).last_readable_version == 2


def test_the_command_builds_and_validates(tmp_path):
    def dat(*arguments):
        command = [sys.executable, "-m", "delta_dat", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).returncode

    assert dat("build", "--standard", "--only", "reference_table_1") == 0
    assert dat("validate", "out/tables/generated/reference_table_1/delta") == 0
    assert dat("test") == 0
    assert dat("no-such-command") == 2


def test_the_package_declares_its_command_and_version():
    package = distribution("delta-dat")
    assert package.version == delta_dat.__version__
    assert package.entry_points["dat"].load().__module__ == "delta_dat.__main__"
