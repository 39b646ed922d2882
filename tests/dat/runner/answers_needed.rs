//! A run passes only if it shows that the engine can answer.

use super::{INVALID, Project};

const WHY: &str = "no check that needs an answer passed";

fn project() -> Project {
    Project::of_scripted(&[("plain", ""), ("invalid", INVALID), ("lenient", "may_refuse: true")])
}

#[test]
fn an_engine_that_supports_nothing_fails_in_every_report() {
    let project = project();
    let reports = "--report r.json --report r.xml --report r.md --report r.html";
    project.test_scripted("*=unsupported", reports).expect(1, &["FAILED scripted", WHY]);
    project.dat("report r.json").expect(1, &[WHY]);
    for (file, verdict) in [("r.xml", r#"failures="1""#), ("r.md", "**failed**"), ("r.html", ">FAILED<")] {
        let report = project.read(file);
        assert!(report.contains(verdict) && report.contains(WHY), "{report}");
    }
}

#[test]
fn an_engine_that_refuses_everything_is_excused_by_no_list_and_rewrites_none() {
    let project = project();
    let update = "--known-failures known.yaml --update";
    project.test_scripted("*=error", update).expect(1, &["not updated", WHY]);
    assert!(!project.path("known.yaml").exists());

    let list = "{format_version: 1, readers: {scripted: {t_plain: \
        {error: [read_latest, read_latest.count, snapshot_latest, read_v0, read_v0.count, snapshot_v0]}}}}";
    project.write("known.yaml", list);
    project
        .test_scripted("*=error", "--known-failures known.yaml --report r.json")
        .expect(1, &["(6 known)", WHY]);
    project.dat("report r.json").expect(1, &[WHY]);
    for rule in ["*=error", "*=unsupported"] {
        project.test_scripted(rule, update).expect(1, &["not updated"]);
        assert_eq!(project.read("known.yaml"), list);
    }
}

#[test]
fn a_selection_that_needs_no_answer_passes_by_refusal() {
    let project = project();
    for only in ["t_invalid", "t_invalid/read_latest", "t_lenient"] {
        project.test_scripted("*=error", &format!("--only {only}")).expect(0, &[]);
        project.test_scripted("*=unsupported", &format!("--only {only}")).expect(1, &["no check passed"]);
    }
}

#[test]
fn an_answer_counts_where_a_refusal_was_allowed() {
    let project = project();
    project.test_scripted("t_plain/*=unsupported", "").expect(0, &[]);
    project.test_scripted("t_plain/*=unsupported *=error", "").expect(1, &[WHY]);
}

#[test]
fn a_writer_that_only_refuses_fails() {
    let spec = "description: Strict.\nschema: {id: long not null}\ncommits: [create, append: [1]]";
    let project = Project::of_specs([("strict", spec.to_owned())]);
    project.write("scripted.py", include_str!("scripted_adapter.py"));
    project.test_scripted("*=unsupported", "--writer").expect(1, &["0 pass", WHY]);
    project
        .test_scripted("*=error", "--writer --known-failures known.yaml --update")
        .expect(1, &["2 pass", "not updated", WHY]);
    project.test_scripted("*=error", "--writer --only '*/*refuses*'").expect(0, &["2 pass"]);
}
