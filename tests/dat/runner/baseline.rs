//! `dat report --baseline`: what was fixed and what regressed between two runs.

use serde_json::{Value as Json, json};

use super::{ONLY_LATEST, Project};

/// Two runs of one engine with one version, each by its own rules for the scripted adapter.
fn two_runs(old: &str, new: &str) -> Project {
    let advised = format!("{ONLY_LATEST}\nlevel: should");
    let project = Project::of_scripted(&[
        ("a", ONLY_LATEST),
        ("b", ONLY_LATEST),
        ("c", ONLY_LATEST),
        ("advised", &advised),
    ]);
    project.test_scripted(old, "--report old.json");
    project.test_scripted(new, "--report new.json");
    project
}

#[test]
fn only_a_regression_fails() {
    let project = two_runs("t_a/count=error t_b/count=error", "t_b/count=error");
    project.dat("report new.json").expect(1, &[]);
    let fixed = "fixed scripted: t_a/read_latest.count: error → pass";
    project.dat("report new.json --baseline old.json").expect(0, &[fixed, "0 regressed, 1 fixed"]);

    let back =
        project.dat("report old.json --baseline new.json --report r.json --report r.md --report r.xml");
    back.expect(1, &["error (was pass) scripted: t_a/read_latest.count", "1 regressed, 0 fixed"]);
    assert!(!back.text.contains("scripted: t_b/"), "{}", back.text);
    let report: Json = serde_json::from_str(&project.read("r.json")).unwrap();
    let regressed = json!([{"check": "t_a/read_latest.count", "before": "pass", "after": "error"}]);
    assert_eq!(report["runs"][0]["comparison"]["regressed"], regressed);
    assert!(project.read("r.md").contains("1 regressed") && project.read("r.xml").contains(r#"errors="1""#));
    // By itself, a compared report has its own verdict again.
    project.dat("report r.json").expect(1, &["2 failures"]);
}

#[test]
fn a_check_regresses_if_it_does_more_harm_than_before() {
    for (old, new, regressions) in [
        ("ok", "unsupported", 1),
        ("unsupported", "error", 1),
        ("error", "unsupported", 0),
        ("error", "crash", 0),
    ] {
        let project = two_runs(&format!("t_a/count={old}"), &format!("t_a/count={new}"));
        let summary = format!("{regressions} regressed, 0 fixed, {} otherwise changed", 1 - regressions);
        project.dat("report new.json --baseline old.json").expect(regressions, &[&summary]);
    }

    let project = two_runs("t_a/count=error", "t_advised/count=error");
    project.dat("report new.json --baseline old.json").expect(0, &["changed scripted: t_advised/"]);
    project.write(
        "wrong.json",
        &project.read("old.json").replace(r#""outcome":"error""#, r#""outcome":"wrong""#),
    );
    project.dat("report wrong.json --baseline old.json").expect(1, &["wrong (was error)"]);
}

#[test]
fn a_list_of_known_failures_hides_no_regression() {
    let project = two_runs("", "");
    project
        .test_scripted("t_a/count=error", "--known-failures k.yaml --update --report new.json")
        .expect(0, &[]);
    project.dat("report new.json --baseline old.json").expect(1, &["1 regressed"]);
}

#[test]
fn what_cannot_be_compared_is_said() {
    let project = two_runs("", "");
    project.test_scripted("", "--only t_a --report a.json");
    project.test_scripted("t_b/count=error", "--only t_b --report b.json");
    project.dat("report a.json --baseline old.json").expect(0, &["This run lacks 9 checks"]);
    project.dat("report new.json --baseline a.json").expect(0, &["The baseline lacks 9 checks"]);
    project.dat("report a.json b.json --baseline a.json").expect(0, &["Of those, 1 fail"]);
    project.test_scripted("", "--shard 1/2 --report half.json");
    project.dat("report new.json --baseline half.json").expect(2, &["is not whole", "shard 2/2"]);
    project.dat("report b.json --baseline a.json").expect(2, &["no check in common"]);

    project.dat("test --report built_in.json").expect(0, &[]);
    project.dat("report built_in.json --baseline old.json").expect(2, &["it has: scripted 1"]);
    project
        .dat("report b.json built_in.json --baseline built_in.json")
        .expect(1, &["baseline lacks scripted 1"]);
    project.write("v2.json", &project.read("old.json").replace(r#""version":"1""#, r#""version":"2""#));
    project.dat("report v2.json --baseline old.json").expect(0, &["Since scripted 1"]);
    project.dat("report new.json --baseline old.json --baseline v2.json").expect(2, &["only one of them"]);
    project.dat("report new.json --baseline old.json --report old.json").expect(2, &["input"]);
}

#[test]
fn a_report_of_the_first_format_is_a_baseline() {
    let project = two_runs("", "");
    project.write("v1.json", include_str!("report_v1.json"));
    assert!(project.dat("report v1.json --baseline v1.json").text.contains("0 regressed, 0 fixed"));
}

#[test]
fn each_report_names_dat_and_the_suite_of_the_manifest() {
    let project = two_runs("", "");
    project.dat("report new.json --report r.md --report r.xml --report r.html").expect(0, &[]);
    let report: Json = serde_json::from_str(&project.read("new.json")).unwrap();
    let suite = report["runs"][0]["parts"][0]["suite"].as_str().unwrap();
    for file in ["new.json", "r.md", "r.xml", "r.html", "out/manifest.json"] {
        let text = project.read(file).replace('\\', "");
        assert!(text.contains(suite) && text.contains(env!("CARGO_PKG_VERSION")), "{file}");
    }
}
