"""The HTML report of `dat test`, as a reader uses it in a browser."""

import json
import re
import shlex
from pathlib import Path

import pytest
from playwright.sync_api import Locator, Page, expect

from .reports import NOTE, REPOSITORY, Reports, result_of

ALL = ("sound", "faulty", "writer", "live")


def visit(page: Page, path: Path, address: str = "") -> None:
    page.goto(path.as_uri() + address)


def cell(page: Page, engine: str, row: str, kind: str = "feature") -> Locator:
    return page.locator(f".matrix a[href='#engine={engine}&{kind}={row}']")


def listed(page: Page, engine: str, check: str) -> Locator:
    return page.locator(f"#results > [data-name='{engine}:{check}']")


def address(page: Page) -> str:
    return page.evaluate("location.hash")


def expect_cells(page: Page, engine: str, texts: dict[str, str]) -> None:
    for row, text in texts.items():
        expect(cell(page, engine, row)).to_have_text(text)


def test_the_page_leads_with_what_each_engine_supports(page: Page, reports: Reports) -> None:
    visit(page, reports.page(*ALL))
    expect(page.locator("h2:visible")).to_have_text(["Features", "Causes", "Areas", "Checks"])
    expect_cells(page, "sound", {"columnMapping": "yes 10/10", "snapshot": "yes 11/11"})
    # One table with deletion vectors is read wrongly, but for its mapped partitions.
    texts = {"columnMapping": "5 wrong 5/10 pass", "deletionVectors": "yes 9/9", "snapshot": "no"}
    expect_cells(page, "faulty", texts | {"version": "yes 11/11"})
    expect(cell(page, "faulty", "basics", "area")).to_have_text("6/6 3 unasked")
    report = reports.read("sound")
    suite, version = report["runs"][0]["parts"][0]["suite"], report["dat_versions"][0]
    expect(page.locator("#origin")).to_contain_text(f"(dat {version}, suite {suite}).")


def test_writers_and_live_runs_have_their_own_tables(page: Page, reports: Reports) -> None:
    visit(page, reports.page(*ALL))
    expect(page.locator("#by-feature-reader thead th")).to_contain_text(["Reading", "sound", "faulty"])
    expect(page.locator("#by-feature-writer [data-name=append] b")).to_have_text("yes")
    for row in ("delete", "deletionVectors"):
        expect(page.locator(f"#by-feature-writer [data-name={row}] b")).to_contain_text("wrong")
    page.locator("#by-feature-live [data-name=delete] a").click()
    result = listed(page, "seeded-live", "plain_orders/live_delete_meets_optimize")
    result.locator("summary").click()
    expect(result.locator(".timeline li.rival")).to_contain_text("A rival commits version 2 (optimize).")


def test_every_cell_lists_what_it_counts(page: Page, reports: Reports) -> None:
    visit(page, reports.page(*ALL))
    seen = page.evaluate("""() => [...document.querySelectorAll(".matrix td a")].map((cell) => {
        cell.click();
        const badges = [...document.querySelectorAll("#results > details > summary > .badge")];
        return [cell.innerText, document.querySelector("#count").innerText, badges.map((b) => b.innerText)];
    })""")
    assert len(seen) > 25
    for text, status, badges in seen:
        outcomes = [badge.split()[0] for badge in badges]
        for pattern in (r"\d+/\d+", r"\d+ wrong"):
            assert re.findall(pattern, text) == re.findall(pattern, status)
        assert status.startswith(f"{len(outcomes)} result")
        assert outcomes.count("wrong") == sum(map(int, re.findall(r"(\d+) wrong", text)))
        assert outcomes.count("pass") == sum(map(int, re.findall(r"(\d+)/", text)))


def test_what_a_cell_leaves_out_can_be_listed(page: Page, reports: Reports) -> None:
    visit(page, reports.page(*ALL), "#engine=faulty&feature=deletionVectors")
    page.locator("#left-out a").click()
    expect(page.locator("#count")).to_have_text("9 results: 0/3 pass, 3 wrong, 6 unasked")
    result = listed(page, "faulty", "mapped_vectors/read_latest")
    result.locator("summary").click()
    expect(result).to_contain_text("Counts against columnMapping")


def test_one_wrong_answer_and_many_look_different(page: Page, reports: Reports) -> None:
    for count in (1, 51):
        report = reports.read("sound")
        wrong = result_of(reports.read("faulty"), "mapped/read_latest")
        report["runs"][0]["results"] += [{**wrong, "check": f"wrong_{number}"} for number in range(count)]
        report["runs"][0]["engine"] = f"wrong{count}"
        reports.write(f"wrong{count}", report)
    visit(page, reports.page("wrong1", "wrong51"))
    one, many = cell(page, "wrong1", "columnMapping"), cell(page, "wrong51", "columnMapping")
    expect(one).to_have_text("1 wrong 10/11 pass")
    expect(many).to_have_text("51 wrong 10/61 pass")
    background = "(cell) => getComputedStyle(cell).backgroundColor"
    assert one.evaluate(background) != many.evaluate(background)


def test_a_cause_has_its_count_rule_note_example_and_checks(page: Page, reports: Reports) -> None:
    visit(page, reports.page(*ALL))
    expect(page.locator("#cause-list")).to_contain_text("sound 1 has no failures.")
    page.get_by_text("faulty 1 has 5 failures from").click()
    expect(page.get_by_text("The run fails on 3 results.")).to_be_visible()
    causes = reports.read("faulty")["runs"][0]["causes"]
    expect(page.locator("[data-name^='cause:faulty:']")).to_have_count(len(causes))
    recorded = next(cause for cause in causes if "mapped/read_v0" in cause["checks"])
    size = f"{len(recorded['checks'])} checks"
    cause = page.locator(f"[data-name='cause:faulty:{recorded['example']}']")
    expect(cause).to_contain_text(f"{size}: {recorded['title']}")
    expect(cause.locator(".traits")).to_contain_text(re.compile("^with .*columnMapping"))
    cause.locator("summary").click()
    rule = cause.get_by_role("link", name="cm.log-names")
    expect(rule).to_have_attribute("href", re.compile(r"^https://github.com/delta-io/delta/.*PROTOCOL.md#"))
    expect(rule.locator("..")).to_contain_text("physical name")
    expect(cause).to_contain_text(f"Note {NOTE}")
    expect(cause).to_contain_text(f"Smallest example {recorded['example']}")
    expect(cause.locator(".diff")).to_be_visible()

    cause.get_by_role("link", name=f"List its {size}").click()
    assert sorted(page.locator("#results summary code").all_inner_texts()) == sorted(recorded["checks"])
    result = listed(page, "faulty", "mapped/read_v0")
    result.locator("summary").click()
    expect(result.get_by_text(NOTE)).to_have_count(1)
    result.get_by_role("link", name=recorded["title"]).click()
    expect(cause.locator("> summary")).to_be_focused()
    expect(cause.locator(".diff")).to_be_visible()


def test_a_comparison_comes_first(page: Page, reports: Reports) -> None:
    earlier = reports.read("faulty")
    earlier["runs"][0]["version"] = "0.9"
    result_of(earlier, "mapped_vectors/read_v1")["outcome"] = "pass"
    result_of(earlier, "vectors/read_v1")["outcome"] = "crash"
    reports.write("earlier", earlier)
    visit(page, reports.page("faulty", baseline="earlier"))
    expect(page.locator("h2:visible").first).to_have_text("Since the baseline")
    expect(page.locator("#comparison")).to_contain_text("faulty 1 against faulty 0.9")
    expect(page.locator(".changes > div")).to_have_text(
        [
            "1 regressed mapped_vectors/read_v1 was pass, is wrong",
            "1 fixed vectors/read_v1 was crash, is pass",
            "0 changed",
        ],
        use_inner_text=True,
    )
    page.get_by_role("link", name="1 regressed").click()
    expect(page.locator("#results summary code")).to_have_text(["mapped_vectors/read_v1"])


def test_an_opened_check_has_a_link_and_back_undoes_each_step(page: Page, reports: Reports) -> None:
    visit(page, reports.page(*ALL))
    everything = page.locator("#count").inner_text()
    cell(page, "faulty", "columnMapping").click()
    result = listed(page, "faulty", "mapped/read_v0")
    result.locator("summary").click()
    assert address(page) == "#engine=faulty&feature=columnMapping&open=faulty:mapped/read_v0"
    page.reload()
    expect(result.locator(".diff")).to_be_in_viewport()

    page.go_back()
    expect(result.locator(".diff")).to_be_hidden()
    expect(page.locator("#count")).to_have_text("10 results: 5/10 pass, 5 wrong")
    page.go_back()
    expect(page.locator("#count")).to_have_text(everything)
    page.go_forward()
    page.go_forward()
    expect(result.locator(".diff")).to_be_visible()


def test_a_link_names_its_engine_whatever_else_the_report_has(page: Page, reports: Reports) -> None:
    visit(page, reports.page(*ALL))
    listed(page, "faulty", "mapped/read_v0").locator("summary").click()
    page.get_by_role("link", name="Link to this check").click()
    link = address(page)
    assert link == "#engine=faulty&check=mapped/read_v0"
    visit(page, reports.page("faulty", "sound"), link)
    expect(page.locator("#results > details")).to_have_count(1)
    expect(listed(page, "faulty", "mapped/read_v0").locator(".diff")).to_be_in_viewport()
    visit(page, reports.page("sound"), link)
    expect(page.locator("#count")).to_have_text("No result matches. This report has no engine “faulty”.")
    visit(page, reports.page("sound"), "#engine=sound")
    expect(page.locator("#count")).not_to_contain_text("has no engine")


def test_two_versions_of_an_engine_have_different_links(page: Page, reports: Reports) -> None:
    newer = reports.read("sound")
    newer["runs"][0] |= {"engine": "faulty", "version": "2+a&b"}
    reports.write("newer", newer)
    visit(page, reports.page("faulty", "newer"))
    expect(cell(page, "faulty-1", "columnMapping")).to_have_text("5 wrong 5/10 pass")
    page.get_by_title("faulty 2+a&b: columnMapping").click()
    expect(page.locator("#count")).to_have_text("10 results: 10/10 pass")


def test_search_finds_engines_and_passing_tables_in_one_step(page: Page, reports: Reports) -> None:
    visit(page, reports.page(*ALL))
    page.get_by_role("link", name="Search the checks").click()
    page.keyboard.type("SOUND")
    expect(page.locator("#count")).to_have_text("33 results: 33/33 pass")
    page.keyboard.type(" plain_orders")
    expect(page.locator("#count")).to_have_text("9 results: 9/9 pass")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("")
    page.get_by_label("Outcome").select_option("new")
    page.get_by_label("Engine").select_option("faulty")
    expect(page.locator("#count")).to_have_text("3 results: 0/3 pass, 3 wrong")


def test_the_keyboard_goes_from_a_cell_to_its_checks_and_back(page: Page, reports: Reports) -> None:
    visit(page, reports.page(*ALL))
    chosen = cell(page, "faulty", "columnMapping")
    chosen.press("Enter")
    expect(page.locator("#checks")).to_be_focused()
    expect(page.locator("#checks")).to_be_in_viewport()
    page.keyboard.press("Tab")
    expect(page.get_by_role("searchbox")).to_be_focused()
    summary = listed(page, "faulty", "mapped/read_v0").locator("> summary")
    summary.press("Enter")
    expect(page.locator("#results .diff")).to_be_visible()
    expect(summary).to_be_focused()
    page.go_back()
    page.go_back()
    expect(chosen).to_be_focused()
    expect(chosen).to_be_in_viewport()


def test_a_diff_labels_its_sides_and_marks_the_cell_that_differs(page: Page, reports: Reports) -> None:
    visit(page, reports.page(*ALL), "#engine=faulty&check=mapped/read_v0")
    rows = ['expected 1 "<b>Oslo</b>"', "got 1 null", 'expected 2 "Lima"', "got 2 null"]
    expect(page.locator("#results .diff tbody tr")).to_have_text(rows, use_inner_text=True)
    expect(page.locator("#results mark")).to_have_text(['"<b>Oslo</b>"', "null", '"Lima"', "null"])
    colour = "(mark) => getComputedStyle(mark).color.match(/\\d+/g).map(Number)"
    red, green, _ = page.locator("#results .expected mark").first.evaluate(colour)
    assert green > red
    red, green, _ = page.locator("#results .got mark").first.evaluate(colour)
    assert red > green


def test_a_diff_pairs_rows_by_likeness_and_says_what_it_leaves_out(page: Page, reports: Reports) -> None:
    report = reports.read("faulty")
    result_of(report, "mapped/read_v0")["diff"] |= {
        "expected_rows": 2,
        "actual_rows": 9,
        "unexpected_rows": 9,
        "unexpected": [{"cells": ["7", "null"], "count": 3}, {"cells": ["8", '"Lima"'], "count": 1}],
    }
    reports.write("unlike", report)
    visit(page, reports.page("unlike"), "#engine=faulty&check=mapped/read_v0")
    rows = ['expected 2 "Lima"', 'got 8 "Lima"', 'expected 1 "<b>Oslo</b>"', "got 3 times 7 null"]
    expect(page.locator("#results .diff tbody tr")).to_have_text(rows, use_inner_text=True)
    expect(page.locator("#results mark")).to_have_text(["2", "8"])
    expect(page.locator("#results .account")).to_contain_text("Not shown: 5 more unexpected rows.")


def test_text_stays_text_and_the_command_runs_the_check_again(page: Page, reports: Reports) -> None:
    visit(page, reports.page(*ALL), "#engine=faulty&check=plain_orders/read_v0")
    expect(page.locator("#results")).to_contain_text("Text such as </script><img src=x> stays text.")
    command = page.locator("#results p", has_text="Rerun").locator("code").inner_text()
    assert "faulty 1: 1 pass" in reports.dat(*shlex.split(command)[1:])

    report = reports.read("faulty")
    result_of(report, "mapped/read_v0")["check"] = "it's #1 & [b]"
    reports.write("odd", report)
    visit(page, reports.page("odd"))
    page.locator("#results summary", has_text="it's").click()
    page.get_by_role("link", name="Link to this check").click()
    page.reload()
    command = page.locator("#results p", has_text="Rerun").locator("code").inner_text()
    assert shlex.split(command)[-1] == "mapped/it's #1 & [[]b[]]"


def test_a_report_without_needs_leads_with_areas(page: Page, reports: Reports) -> None:
    report = reports.read("faulty")
    del report["dat_versions"], report["runs"][0]["greeting"], report["runs"][0]["causes"]
    for result in report["runs"][0]["results"]:
        del result["needs"]
    reports.write("bare", report)
    reports.write("first", json.loads((REPOSITORY / "tests/dat/runner/report_v1.json").read_text()))
    visit(page, reports.page("bare", "first"))
    expect(page.locator("h2:visible")).to_have_text(["Areas", "Causes", "Checks"])
    expect(cell(page, "faulty", "basics", "area")).to_have_text("6/6 3 unasked")
    cell(page, "scripted", "basics", "area").click()
    expect(page.locator("#count")).to_have_text("6 results: 2/6 pass, 2 failed, 2 unsupported")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_phone_needs_no_sideways_scrolling(page: Page, reports: Reports, scheme: str) -> None:
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme=scheme)
    opened = "open=faulty:mapped/read_v0&open=seeded-live:plain_orders/live_delete_meets_optimize"
    visit(page, reports.page(*ALL), f"#open=causes:faulty&{opened}")
    expect(page.locator(".timeline")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    lightness = page.evaluate("Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])")
    assert (lightness < 128) == (scheme == "dark")


def test_80000_results_make_a_small_page_that_draws_a_hundred_at_a_time(page: Page, reports: Reports) -> None:
    report = reports.read("sound")
    run = report["runs"][0]
    passed = result_of(report, "vectors/read_v0")
    run["results"] = [{**passed, "check": f"read_{number:04}"} for number in range(8000)]
    report["runs"] = [{**run, "engine": f"engine{number}"} for number in range(10)]
    reports.write("large", report)
    path = reports.page("large")
    assert path.stat().st_size < 600_000
    visit(page, path)
    expect(page.locator("#count")).to_have_text("80000 results: 80000/80000 pass")
    expect(page.locator("#results > details")).to_have_count(100)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("#results > details > summary").nth(100)).to_be_focused()
    page.keyboard.press("Enter")
    page.reload()
    expect(page.locator("#results > [open]")).to_contain_text("engine0 vectors/read_0010")
    page.get_by_role("searchbox").fill("engine9 read_7999")
    expect(page.locator("#count")).to_have_text("1 result: 1/1 pass")
