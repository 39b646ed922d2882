"""The command `causes`."""

from .checkout import Checkout


def test_a_finding_in_two_causes_is_counted_as_split_and_an_advisory_cause_not_at_all(
    checkout: Checkout,
) -> None:
    failing = ["lists/read_latest", "lists/read_v0", "held/read_dotted"]
    report = checkout.report(dict.fromkeys(failing, "wrong"), causes=[{"checks": [name]} for name in failing])
    assert "duckdb, readers: 2, 2, 1; 0, 1, 0; 2" in checkout.run("causes", report)
    report = checkout.report(dict.fromkeys(failing, "wrong"), causes=[{"checks": failing}])
    assert "duckdb, readers: 2, 1, 1; 1, 0, 0; 1" in checkout.run("causes", report)
