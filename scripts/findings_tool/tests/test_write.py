"""The commands `write` and `check`."""

import pytest

from findings_tool.lists import scalar

from .checkout import DUCKDB, Checkout

LOST = "findings/rows-are-lost.yaml"
LIST = "known-failures/duckdb.yaml"
LOST_NOTE = "Rows are lost (docs/findings.md#rows-are-lost)."
REFUSED_NOTE = "`a.b` is refused (docs/findings.md#ab-is-refused)."


def test_the_page_and_the_readme_come_from_the_records(checkout: Checkout) -> None:
    assert checkout.read("README.md") == "It shows [2 faults](docs/findings.md) in 0 engines.\n"
    page = checkout.read("docs/findings.md")
    rows = [
        "2 faults",
        "| Delta Spark | 1 | 0 | 0 | 0 | 0 | 0 |",
        "| DuckDB | 1 | 0 | 0 | 1 | 0 | 0 |",
        "| **Each finding once** | 1 | 0 | 0 | 1 | 0 | 0 |",
    ]
    entry = [
        "## Wrong\n### Rows are lost\n\nIt costs $5 to find.\n",
        "- Projects: DuckDB, Delta Spark",
        "- Engines: DuckDB 1.10, Spark 4.2.0",
        "- Spec: [`lists.yaml`](../specs/plain/lists.yaml)",
        "- Rule: `dv.apply`",
        "- Command: `dat test --engine duckdb --only lists/read_latest`",
    ]
    assert "\n".join(rows) in page
    assert "\n".join(entry) in page
    assert checkout.run("check") == checkout.run("write") == ""


def test_only_notes_change_in_a_list_and_a_persons_words_stay(checkout: Checkout) -> None:
    expected = DUCKDB.replace("      lists:\n", f"      lists:\n        note: {LOST_NOTE}\n")
    expected = expected.replace("A person wrote this.", f'"{REFUSED_NOTE} A person wrote this."')
    expected = expected.replace("        error: [v0", f'        note: "{REFUSED_NOTE}"\n        error: [v0')
    assert checkout.read(LIST) == expected
    assert f'note: "[dv.apply] {LOST_NOTE}"' in checkout.read("known-failures/spark.yaml")

    (checkout.root / "findings/ab-is-refused.yaml").unlink()
    checkout.run("write")
    assert checkout.read(LIST) == DUCKDB.replace(
        "      lists:\n", f"      lists:\n        note: {LOST_NOTE}\n"
    )


def test_a_note_for_s3_does_not_repeat_the_local_one(checkout: Checkout) -> None:
    on_s3 = "readers_on_s3:\n  duckdb:\n    tables:\n      lists:\n        wrong: [read_v1]\n"
    checkout.edit(LIST, "writers:\n", f"{on_s3}      held:\n        wrong: [read_v1]\nwriters:\n")
    checkout.edit(LOST, "  spark:", "      readers_on_s3: {lists: [read_v1], held: [read_v1]}\n  spark:")
    checkout.run("write")
    assert f"{on_s3}      held:\n        note: {LOST_NOTE}\n" in checkout.read(LIST)


def test_a_list_in_another_layout_is_left_alone(checkout: Checkout) -> None:
    folded = DUCKDB.replace("note: A person wrote this.", "note: A person\n          wrote this.")
    (checkout.root / LIST).write_text(folded)
    assert "is not laid out as" in checkout.run("write", status=1)
    assert checkout.read(LIST) == folded


def test_a_note_is_quoted_where_dat_quotes_it() -> None:
    for text in ["docs/findings.md#a-b", "A `remove` is lost (a).", "id >= 3", "It's é"]:
        assert scalar(text) == text
    for text in ["[a] b", "`a` b", "a, b", "a: b", "a #b", "a?", "a:", "a -", "1 a", "No"]:
        assert scalar(text) == f'"{text}"'
    assert scalar('é "b"') == '"é \\"b\\""'


@pytest.mark.parametrize(
    ("path", "old", "new", "complaint"),
    [
        ("README.md", "[2 faults", "[3 faults", "README.md is stale"),
        ("README.md", "[2 faults", "[two faults", "lacks the link"),
        ("docs/findings.md", "$5", "$6", "docs/findings.md is stale"),
        ("findings/page/template.md", "$old", "$older", "'older'"),
        (LIST, "Rows are lost (", "Rows go (", "duckdb.yaml is stale"),
        (LIST, "wrong: [read_latest,", "unsupported: [read_latest,", "lists/read_v0 (readers) as failing"),
        (LIST, "[read_latest]", "[read_latest]\n        supported: [read_dotted]", "names/read_dotted"),
        (LIST, "    tables:", "    causes: {}\n    tables:", "has the key `causes`"),
        (
            "known-failures/spark.yaml",
            "tables:\n",
            "tables:\n      names:\n        wrong: [a]\n",
            "needs a finding",
        ),
        (LOST, "[dv.apply]", "[dv.aply]", "no rule `dv.aply`"),
        (LOST, "rules: [dv.apply]\n", "", "needs a finding, or a note that starts with"),
        (LOST, "plain/lists.yaml", "plain/list.yaml", "a table of specs/plain/list.yaml"),
        (LOST, "--only lists/", "--only list/", "`list`, which is not a table"),
        (LOST, "--engine duckdb", "--engine sail", "`sail`, which is not among"),
        (LOST, "lists: [read_latest, ", "list: [read_latest, ", "no table `list`"),
        (LOST, "read_v0", "read_v9", "does not have lists/read_v9 (readers) as failing"),
        (LOST, "lists: [read_latest]", "lists: []", "spark has no check"),
        (LOST, "  spark:", "  spork:", "no engine `spork`"),
        (LOST, "project: DuckDB", "project: Duck", "no project `Duck`"),
        (LOST, "Rows are lost", "Rows go", "as rows-go.yaml"),
        (LOST, "Rows are lost", "Rows. Are lost", "one sentence"),
        (LOST, "to find", "[to](#nowhere) find", "`nowhere`, which is not a finding"),
        (LOST, "shows: still", "shows: live", "has `shows: live`"),
        (LOST, "shows: still", "shows: s3", "has `shows: s3`"),
        (LOST, "shows: still", "shows: catalog", "has `shows: catalog`"),
        (LOST, "kind: wrong-answer", "kind: wrong", "must be one of wrong-answer"),
        (LOST, "rules:", "rule:", "has the key `rule`"),
        (LOST, "readers:", "reader:", "has the key `reader`"),
        (LOST, "rules: [", "rules: [[", "is not YAML"),
    ],
)
def test_check_names_each_mistake(checkout: Checkout, path: str, old: str, new: str, complaint: str) -> None:
    checkout.edit(path, old, new)
    before = checkout.read(path)
    assert complaint in checkout.run("check", status=1)
    assert checkout.read(path) == before
