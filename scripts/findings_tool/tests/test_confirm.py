"""The command `confirm`."""

from typing import Any

import pytest

from .checkout import Checkout, part

LOST = "findings/rows-are-lost.yaml"
REFUSED = "findings/ab-is-refused.yaml"
FIXED = {"lists/read_latest": "pass", "lists/read_v0": "pass"}
FAILING = {"lists/read_latest": "wrong", "lists/read_v0": "wrong"}


def test_each_finding_gets_a_verdict_and_nothing_changes(checkout: Checkout) -> None:
    before = checkout.records()
    others = {"names/read_latest": "error", "held/read_v0": "crash", "held/read_dotted": "wrong"}
    assert checkout.run("confirm", checkout.report(FIXED | others)).splitlines() == [
        "Not asked: 0",
        "Confirmed: 1",
        "  ab-is-refused: duckdb 2.0 (checks: 1 fail, 2 were not run)",
        "Tables with advisory failures that no finding explains: 1",
        "  duckdb readers held: read_dotted (wrong)",
        "Tables with failures that no finding explains: 1",
        "  duckdb readers held: read_v0 (crash)",
        "No longer shown: 1",
        "  rows-are-lost: duckdb 2.0 (checks: 2 pass)",
    ]
    output = checkout.run("confirm", checkout.report({}, engine="spark"))
    assert "Not asked: 2\n  ab-is-refused: none of its engines was run\n" in output
    assert checkout.records() == before


@pytest.mark.parametrize("run", [{}, {"store": "s3"}, {"parts": [part(only=["lists"])]}])
def test_a_failure_records_the_new_version_and_nothing_else(checkout: Checkout, run: dict[str, Any]) -> None:
    before = checkout.read(LOST)
    output = checkout.run("confirm", "--record", checkout.report(FAILING, **run))
    assert "Tables with failures that no finding explains: 0" in output
    assert checkout.read(LOST) == before.replace("'1.10'", "'2.0'")
    assert "- Engines: DuckDB 2.0, Spark 4.2.0" in checkout.read("docs/findings.md")


def test_another_kind_of_failure_confirms_nothing(checkout: Checkout) -> None:
    before = checkout.records()
    output = checkout.run("confirm", "--record", checkout.report(dict.fromkeys(FAILING, "crash")))
    assert "Confirmed: 0" in output
    assert "duckdb readers lists: read_latest (crash), read_v0 (crash)" in output
    assert checkout.records() == before


def test_a_finding_leaves_the_headline_with_its_last_engine_and_can_come_back(checkout: Checkout) -> None:
    checkout.run("confirm", "--record", checkout.report(FIXED))
    page = checkout.read("docs/findings.md")
    assert "- Project: Delta Spark\n- Engines: DuckDB 1.10, Spark 4.2.0\n- Fixed in: DuckDB 2.0\n" in page
    assert "| DuckDB | 0 | 0 | 0 | 1 | 0 | 0 |" in page
    assert "[2 faults]" in checkout.read("README.md")
    assert "Rows are lost" not in checkout.read("known-failures/duckdb.yaml")

    (checkout.root / "known-failures/spark.yaml").write_text("readers: {}\n")
    output = checkout.run("confirm", "--record", checkout.report(FIXED, engine="spark", version="4.10.0"))
    assert "rows-are-lost: moves to the old releases" in output
    assert "## Old\n### Rows are lost" in checkout.read("docs/findings.md")
    assert "[1 faults]" in checkout.read("README.md")

    checkout.run("confirm", "--record", checkout.report(FAILING, version="1.11"))
    assert "[1 faults]" in checkout.read("README.md")
    checkout.run("confirm", "--record", checkout.report(FAILING, version="2.1"))
    assert "## Wrong\n### Rows are lost" in checkout.read("docs/findings.md")
    assert "[2 faults]" in checkout.read("README.md")
    checkout.run("check")


def test_an_old_release_keeps_no_finding_in_the_headline(checkout: Checkout) -> None:
    checkout.edit(LOST, "project: Delta Spark", "project: Delta Spark\n    old: true")
    checkout.run("confirm", "--record", checkout.report(FIXED))
    assert "[1 faults]" in checkout.read("README.md")


@pytest.mark.parametrize(
    ("outcomes", "run"),
    [
        ({}, {"parts": [part(only=["lists"])]}),
        ({}, {"parts": [part(exclude=["x"])]}),
        ({}, {"parts": [part(shard="1/2")]}),
        ({}, {"parts": [part(shard="1/2"), part(shard="2/2", suite="another")]}),
        ({}, {"parts": []}),
        ({"held/other": "absent"}, {}),
        ({}, {"digest": "another"}),
        ({}, {"store": "s3"}),
        ({}, {"role": "writer"}),
        ({}, {"version": "1.9"}),
        ({}, {"version": "1.10-dirty"}),
        (dict.fromkeys(FIXED, "skipped"), {}),
        (dict.fromkeys(FIXED, "unsupported"), {}),
        (dict.fromkeys(FIXED, "absent"), {}),
    ],
)
def test_weak_evidence_changes_no_record(
    checkout: Checkout, outcomes: dict[str, str], run: dict[str, Any]
) -> None:
    before = checkout.records()
    checkout.run("confirm", "--record", checkout.report(FIXED | outcomes, **run))
    assert checkout.records() == before


@pytest.mark.parametrize("outcome", ["skipped", "unsupported", "absent", "wrong"])
def test_one_check_that_does_not_pass_keeps_the_engine(checkout: Checkout, outcome: str) -> None:
    report = checkout.report(FIXED | {"lists/read_v0": outcome})
    for _ in range(2):
        checkout.run("confirm", "--record", "--same-version", report)
        assert "lists: [read_v0]" in checkout.read(LOST)
        assert "fixed_in" not in checkout.read(LOST)


def test_a_pass_by_luck_retires_nothing(checkout: Checkout) -> None:
    before = checkout.read(LOST)
    checkout.run("confirm", "--record", checkout.report(FAILING), checkout.report(FIXED))
    assert checkout.read(LOST) == before.replace("'1.10'", "'2.0'")

    checkout.edit("known-failures/duckdb.yaml", "wrong:", "flaky:")
    assert "2 pass but are listed as flaky" in checkout.run(
        "confirm", "--record", checkout.report(FIXED, version="3")
    )
    assert "fixed_in" not in checkout.read(LOST)


def test_the_version_that_showed_a_finding_is_retired_only_on_request(checkout: Checkout) -> None:
    report = checkout.report(FIXED, version="1.10")
    assert "--same-version records it" in checkout.run("confirm", "--record", report)
    checkout.run("confirm", "--record", "--same-version", report)
    assert "fixed_in: '1.10'" in checkout.read(LOST)


def test_all_shards_together_are_a_whole_run(checkout: Checkout) -> None:
    first = checkout.report({"lists/read_latest": "pass"}, parts=[part(shard="1/2")])
    second = checkout.report({"lists/read_v0": "pass"}, parts=[part(shard="2/2")])
    checkout.run("confirm", "--record", first, second)
    assert "fixed_in: '2.0'" in checkout.read(LOST)


def test_an_engine_is_retired_only_once_it_passes_in_every_role(checkout: Checkout) -> None:
    checkout.run(
        "confirm", "--record", checkout.report({"names/read_latest": "pass", "names/read_dotted": "pass"})
    )
    assert "fixed_in" not in checkout.read(REFUSED)
    checkout.run("confirm", "--record", checkout.report({"names/v0_append": "pass"}, role="writer"))
    assert "fixed_in: '2.0'" in checkout.read(REFUSED)


def test_only_whole_runs_refresh_the_results(checkout: Checkout) -> None:
    outcomes = FAILING | {
        "names/read_dotted": "error",
        "names/a": "timeout",
        "names/b": "crash",
        "names/c": "unsupported",
        "held/a": "wrong",
        "race/a": "skipped",
    }
    checkout.run("confirm", "--record", checkout.report(outcomes), checkout.report(outcomes, role="live"))
    rows = (
        "| DuckDB 2.0 | reader | 2 | 8 | 2 | 1 | 0 | 2 | 1 | 2 | 1 |\n"
        "| DuckDB 2.0 | live | 3 | 10 | 3 | 1 | 1 | 2 | 1 | 2 | 1 |\n\n## Wrong"
    )
    assert rows in checkout.read("docs/findings.md")
    for run in [{"parts": [part(only=["*"])]}, {"store": "s3"}, {"version": "1.9"}]:
        checkout.run("confirm", "--record", checkout.report({}, **run))
        assert rows in checkout.read("docs/findings.md")
    checkout.run("check")


def test_a_report_that_cannot_be_used_is_named(checkout: Checkout) -> None:
    for path in ["README.md", "out/manifest.json"]:
        assert f"{path} is not a JSON report" in checkout.run("confirm", str(checkout.root / path), status=1)
    assert "absent.json" in checkout.run("confirm", "absent.json", status=1)
    assert "`mine`, which is not an engine" in checkout.run(
        "confirm", checkout.report({}, engine="mine"), status=1
    )
    reports = [checkout.report({}), checkout.report({}, version="3")]
    assert "give one version" in checkout.run("confirm", *reports, status=1)
