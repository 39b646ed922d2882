//! The report files, and merging them.

use serde_json::{Value as Json, json};

use super::Project;

#[test]
fn shards_are_disjoint_and_merge_to_the_whole_run() {
    let project = Project::of_faults(&["behaves", "drops_a_row"]);
    project.test("--report whole.json").expect(1, &[]);
    let mut checks = 0;
    for shard in 1..=3 {
        project.test(&format!("--shard {shard}/3 --report {shard}.json"));
        checks += project.outcomes(&format!("{shard}.json")).len();
    }
    project.dat("test --report builtin.json").expect(0, &[]);
    project
        .dat("report 1.json 2.json 3.json builtin.json --report merged.json")
        .expect(1, &["FAILED naughty", "ok deltalake"]);
    assert_eq!(project.outcomes("merged.json"), project.outcomes("whole.json"));
    assert_eq!(checks, project.outcomes("whole.json").len());

    project.write(
        "other.json",
        &project.read("whole.json").replace(r#""outcome":"wrong""#, r#""outcome":"pass""#),
    );
    project.dat("report whole.json other.json").expect(2, &["wrong in an earlier report"]);
    project.write("other.json", &project.read("builtin.json").replace(r#""digest":""#, r#""digest":"0"#));
    project.dat("report whole.json other.json").expect(2, &["one build of the suite"]);
    project.dat("report out/manifest.json").expect(2, &["a JSON report"]);
}

#[test]
fn every_format_shows_the_failure_and_keeps_text_as_text() {
    let project = Project::of_faults(&["behaves", "drops_a_row", "cannot_ask"]);
    project.test("--only '*/read_latest' --report new/r.xml --report r.md --report r.html").expect(1, &[]);
    let (junit, markdown, page) = (project.read("new/r.xml"), project.read("r.md"), project.read("r.html"));
    assert!(
        junit.contains(r#"tests="3""#) && junit.contains(r#"failures="1""#) && junit.contains("<skipped"),
        "{junit}"
    );
    assert!(markdown.contains("| basics | 1/3, **1 wrong** |"), "{markdown}");
    assert!(page.contains(r#"<th scope="row">basics</th>"#) && page.contains("commits:"));
    assert!(page.contains(r#"["1","2024-01-01T00:00:00Z""#), "{page}");
    for report in [&junit, &markdown] {
        assert!(report.contains("- 1   2024-01-01T00:00:00Z"));
    }
    assert!(!junit.contains("<b>rows") && !page.contains("<b>rows"));
    project.test("--report r.txt").expect(2, &[".html"]);
}

#[test]
fn an_advisory_failure_counts_as_wrong_only_at_its_level() {
    let project = Project::of_faults(&["advised", "behaves"]);
    project.test("--only '*/read_latest' --report r.md").expect(0, &[]);
    assert!(project.read("r.md").contains("| basics | 1/2 |"));
    project.test("--only '*/read_latest' --report r.md --level should").expect(1, &[]);
    assert!(project.read("r.md").contains("| basics | 1/2, **1 wrong** |"));
}

#[test]
fn a_missing_shard_is_named_and_fails_every_report() {
    let project = Project::of_scripted(&[("a", ""), ("b", ""), ("c", "")]);
    let run = "--only '*/*.count'";
    for shard in 1..=3 {
        project.test_scripted("", &format!("{run} --shard {shard}/3 --report {shard}.json")).expect(0, &[]);
    }
    let why = "no report has shards 1/3, 3/3";
    project
        .dat("report 2.json 2.json --report r.xml --report r.md --report r.html")
        .expect(1, &["FAILED", why]);
    assert!(project.read("r.xml").contains(r#"failures="1""#) && project.read("r.xml").contains(why));
    assert!(project.read("r.md").contains("**failed**") && project.read("r.md").contains(why));
    assert!(project.read("r.html").contains("no report has shards"));

    project.dat("report 1.json 2.json --report 12.json").expect(1, &["shard 3/3 of `--only */*.count`"]);
    project.dat("report 12.json 3.json").expect(0, &["ok scripted"]);

    project.test_scripted("", &format!("{run} --shard 2/2 --report half.json")).expect(0, &[]);
    project.dat("report 12.json half.json").expect(1, &["shard 3/3", "shard 1/2"]);
    project.test_scripted("", "--only '*/snapshot_latest' --shard 3/3 --report other.json").expect(0, &[]);
    project.dat("report 12.json other.json").expect(1, &["shard 3/3", "shards 1/3, 2/3"]);
    let larger = Project::of_scripted(&[("a", ""), ("b", ""), ("c", ""), ("d", "")]);
    larger.test_scripted("", &format!("{run} --shard 3/3 --report 3.json")).expect(0, &[]);
    project.write("larger.json", &larger.read("3.json"));
    project.dat("report 12.json larger.json").expect(1, &["different builds"]);

    project.test_scripted("", "--report whole.json").expect(0, &[]);
    project.dat("report 1.json whole.json").expect(0, &[]);
}

#[test]
fn a_report_without_runs_or_results_is_refused() {
    let project = Project::of_scripted(&[("a", "")]);
    project.test_scripted("", "--report whole.json").expect(0, &[]);
    for (emptied, cause) in [("/runs", "it has no runs"), ("/runs/0/results", "has no results")] {
        let mut report: Json = serde_json::from_str(&project.read("whole.json")).unwrap();
        *report.pointer_mut(emptied).unwrap() = json!([]);
        project.write("empty.json", &report.to_string());
        project.dat("report empty.json").expect(2, &[cause]);
        project.dat("report whole.json empty.json").expect(2, &[cause]);
    }
}

#[test]
fn an_engine_that_could_not_start_fails_the_report_as_it_failed_the_test() {
    let project = Project::of_scripted(&[("a", "")]);
    let why = "`--engine-cmd ./absent` could not start";
    project
        .test_scripted("", "--engine-cmd ./absent --report r.json --report r.xml --report r.md")
        .expect(2, &[]);
    project.dat("report r.json").expect(2, &["ok scripted", why]);
    assert!(project.read("r.xml").contains(r#"errors="1""#) && project.read("r.xml").contains(why));
    assert!(project.read("r.md").contains("could not start"));

    // The report of an earlier run must not stand in for this one.
    project.test_scripted("", "--report r.json").expect(0, &[]);
    project.dat("test --engine-cmd ./absent --report r.json --report r.html").expect(2, &[]);
    project.dat("report r.json").expect(2, &[why]);
}

#[test]
fn what_failed_one_run_fails_the_merge_in_either_order() {
    let project = Project::of_scripted(&[("a", "")]);
    let rule = "*/snapshot=error";
    project.test_scripted(rule, "--known-failures known.yaml --update --report excused.json").expect(0, &[]);
    project.test_scripted(rule, "--report plain.json").expect(1, &[]);
    project.dat("report excused.json plain.json").expect(1, &[]);
    project.dat("report plain.json excused.json").expect(1, &[]);
}

#[test]
fn a_version_1_report_opens_whole_and_gets_a_verdict() {
    let project = Project::of_scripted(&[("a", "")]);
    let stored = include_str!("report_v1.json");
    project.write("old.json", stored);
    project
        .dat("report old.json --report new.json --report r.html")
        .expect(0, &["ok scripted 1: 2 pass, 2 unsupported, 2 error (2 known)", "format version 1"]);
    let (old, new): (Json, Json) =
        (serde_json::from_str(stored).unwrap(), serde_json::from_str(&project.read("new.json")).unwrap());
    assert_eq!((&old["format_version"], &new["format_version"]), (&json!(1), &json!(2)));
    for part in ["/tables", "/specs", "/runs/0/command", "/runs/0/results"] {
        assert_eq!(old.pointer(part).unwrap(), new.pointer(part).unwrap());
    }

    project.write("old.json", &stored.replace(r#""outcome":"pass""#, r#""outcome":"unsupported""#));
    project.dat("report old.json").expect(1, &["no check that needs an answer passed"]);
    project.write("future.json", r#"{"format_version": 3}"#);
    project.dat("report future.json").expect(2, &["version 3"]);
}

#[test]
fn control_characters_reach_no_report() {
    let project = Project::of_faults(&["behaves", "drops_a_row"]);
    project.test("--report r.json").expect(1, &[]);
    let mut report: Json = serde_json::from_str(&project.read("r.json")).unwrap();
    let hostile = "a\x1b[2J\0\x07\r\x7f\u{9b}\u{202e}\u{ffff}z";
    let results = report["runs"][0]["results"].as_array().unwrap();
    let wrong = results.iter().position(|result| result["outcome"] == "wrong").unwrap();
    report["runs"][0]["results"][wrong]["message"] = json!("");
    report["not_started"] = json!([hostile]);
    for field in ["check", "query", "message", "diff/columns/0", "diff/missing/0/cells/0"] {
        *report.pointer_mut(&format!("/runs/0/results/{wrong}/{field}")).unwrap() = json!(hostile);
    }
    for field in [
        "/runs/0/engine",
        "/runs/0/version",
        "/runs/0/command",
        "/runs/0/results/0/table",
        "/tables/t_drops_a_row/description",
    ] {
        *report.pointer_mut(field).unwrap() = json!(hostile);
    }
    report["tables"]["t_drops_a_row"]["spec"] = json!(format!("{hostile}/t.yaml"));
    project.write("r.json", &report.to_string());

    let ran = project
        .dat("report r.json --verbose --report r.xml --report r.md --report r.html --report again.json");
    ran.expect(2, &["could not start"]);
    for text in [ran.text, project.read("r.xml"), project.read("r.md"), project.read("r.html")] {
        let raw =
            text.chars().find(|c| (c.is_control() && *c != '\n') || ['\u{202e}', '\u{ffff}'].contains(c));
        assert_eq!(raw, None, "{text}");
        assert!(text.contains(r"a\u001b[2J\u0000"), "{text}");
    }
    assert_eq!(project.outcomes("again.json"), project.outcomes("r.json"));
}

#[test]
fn a_report_replaces_no_input_no_part_of_the_suite_and_no_other_shard() {
    let project = Project::of_scripted(&[("a", ""), ("b", "")]);
    for shard in 1..=2 {
        project
            .test_scripted("", &format!("--only '*/*.count' --shard {shard}/2 --report {shard}.json"))
            .expect(0, &[]);
    }
    project.write("known.json", r#"{"format_version": 2}"#);
    for (command, file) in [
        ("test --report out/manifest.json", "out/manifest.json"),
        ("test --known-failures known.json --report known.json", "known.json"),
        ("test --report known.json", "known.json"),
        ("report 1.json 2.json --report 2.json", "2.json"),
        ("report --report 1.json 2.json", "1.json"),
    ] {
        let before = project.read(file);
        project.dat(command).expect(2, &["will not write"]);
        assert_eq!(project.read(file), before);
    }
    project.dat("test --known-failures new.json --update --report new.json").expect(2, &["will not write"]);
    project.dat("report 1.json 2.json --report all.json").expect(0, &[]);
    project.dat("report 1.json --report all.json").expect(1, &["shard 2/2"]);
}

#[test]
fn a_failure_that_spark_shares_is_marked_on_a_standard_table_only() {
    let standard = include_str!("../../../specs/transactions/info_free_form.yaml");
    let changed = standard.replace("description: ", "description: Changed. ");
    for (spec, is_standard) in [(standard, true), (&changed, false)] {
        let project = Project::of_scripted(&[("other", "")]);
        project.write("specs/info_free_form.yaml", spec);
        project.dat("build specs").expect(0, &[]);
        let reports = ["r.json", "r.md", "r.xml", "r.html"];
        let ran = project
            .test_scripted("*/count=error", &format!("--verbose --report {}", reports.join(" --report ")));
        ran.expect(1, &["t_other/read_latest.count\n"]);
        assert_eq!(ran.text.contains("read_latest.count (Spark fails it too)"), is_standard, "{}", ran.text);
        assert_eq!(project.read("r.json").contains("\"spark\""), is_standard);
        for report in &reports[1..] {
            assert_eq!(project.read(report).contains("Spark fails "), is_standard, "{report}");
        }
    }
}
