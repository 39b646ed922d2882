//! A list of known failures records what is unsupported, and so holds every other check to its pass.

use std::fs;

use super::Project;

const HOLD: &str = "--known-failures known.yaml";
const UPDATE: &str = "--known-failures known.yaml --update";

/// Eight plain tables, `t_p1` and so on, and three with deletion vectors, which the adapter does not claim.
fn project() -> Project {
    let mut tables = ["p1", "p2", "p3", "p4", "p5", "p6", "p7", "p8"].map(|name| (name, "")).to_vec();
    tables.extend(["dv1", "dv2", "dv3"].map(|name| (name, "features: [deletionVectors]")));
    Project::of_scripted(&tables)
}

#[track_caller]
fn assert_list_ends_with(project: &Project, end: &str) {
    let list = project.read("known.yaml");
    assert!(list.ends_with(end), "{list}");
}

#[test]
fn a_missing_operation_or_feature_takes_one_word_and_a_lost_pass_fails() {
    let project = project();
    let before = "t_dv*=error";
    project.test_scripted(before, UPDATE).expect(0, &[]);
    assert_list_ends_with(
        &project,
        "  scripted:\n    unsupported: [deletionVectors, read]\n    tables: {}\n",
    );
    project.test_scripted(before, HOLD).expect(0, &[]);

    let lost = "unsupported (expected to pass) scripted: t_p3/snapshot_latest";
    project
        .test_scripted(
            "t_dv*=error t_p3/snapshot=unsupported",
            &format!("{HOLD} --report r.json --report r.xml"),
        )
        .expect(1, &[lost, "(2 newly unsupported)"]);
    project.dat("report r.json").expect(1, &[lost]);
    assert!(project.read("r.xml").contains(r#"failures="2""#));

    project
        .test_scripted("t_dv1/count=ok t_dv*=error", HOLD)
        .expect(1, &["fixed scripted: t_dv1/read_latest.count"]);
}

#[test]
fn a_rule_does_not_hide_the_pass_that_is_its_exception() {
    let project = project();
    let before = "t_p1/count=ok */count=unsupported";
    project.test_scripted(before, UPDATE).expect(0, &[]);
    assert_list_ends_with(
        &project,
        "[count, read]\n    tables:\n      t_p1:\n        supported: [read_latest.count, read_v0.count]\n",
    );
    project.test_scripted(before, HOLD).expect(0, &[]);
    project.test_scripted("*/count=unsupported", HOLD).expect(1, &["scripted: t_p1/read_latest.count"]);
}

#[test]
fn a_failure_that_turns_unsupported_is_not_fixed_and_keeps_its_note() {
    let project = project();
    let list =
        "format_version: 1\nreaders: {scripted: {t_p1: {note: Hours of analysis., error: [read_latest]}}}";
    project.write("known.yaml", list);
    let ran = project.test_scripted("", HOLD);
    ran.expect(1, &["unsupported (listed as error)"]);
    assert!(!ran.text.contains("fixed"), "{}", ran.text);
    for options in ["--only t_p1", "", "--only t_p2", ""] {
        project.test_scripted("", &format!("{UPDATE} {options}")).expect(0, &[]);
        assert_list_ends_with(
            &project,
            "t_p1:\n        note: Hours of analysis.\n        unsupported: [read_latest]\n",
        );
    }
}

#[test]
fn an_update_of_some_tables_releases_no_pass_of_the_others() {
    let project = project();
    project.test_scripted("", UPDATE).expect(0, &[]);
    let after = "*/count=unsupported";
    project.test_scripted(after, &format!("{UPDATE} --only 't_p[1-7]'")).expect(0, &[]);
    project.test_scripted(after, HOLD).expect(1, &["(8 newly unsupported)"]);

    // The checks of a table that is not built cannot be known, and must stay held all the same.
    project.test_scripted("", UPDATE).expect(0, &[]);
    let (table, aside) = (project.path("out/tables/generated/t_p8"), project.path("aside"));
    fs::rename(&table, &aside).unwrap();
    project.test_scripted(after, &format!("{UPDATE} --only 't_p[1-7]' --only 't_dv*'")).expect(0, &[]);
    fs::rename(&aside, &table).unwrap();
    project.test_scripted(after, HOLD).expect(1, &["(2 newly unsupported)"]);
}

#[test]
fn shards_that_update_side_by_side_write_the_list_of_the_whole_run() {
    let project = project();
    let rules = "t_dv*=error t_p2/count=error";
    project.test_scripted(rules, "--known-failures whole.yaml --update").expect(0, &[]);
    std::thread::scope(|scope| {
        for shard in 1..=4 {
            let project = &project;
            scope.spawn(move || {
                project.test_scripted(rules, &format!("{UPDATE} --shard {shard}/4")).expect(0, &[])
            });
        }
    });
    assert_eq!(project.read("known.yaml"), project.read("whole.yaml"));
    assert!(!project.path("known.yaml.dat-lock").exists());
}

#[test]
fn a_pass_is_held_at_its_own_level_whatever_the_level_of_the_update() {
    let project = Project::of_scripted(&[("plain", ""), ("advised", "level: should")]);
    project.test_scripted("", UPDATE).expect(0, &[]);
    project.test_scripted("", &format!("{HOLD} --level may")).expect(0, &[]);
    let after = "t_advised/count=unsupported";
    project.test_scripted(after, HOLD).expect(0, &["(2 advisory)"]);
    project.test_scripted(after, &format!("{HOLD} --level should")).expect(1, &["(2 newly unsupported)"]);
}

#[test]
fn a_skipped_check_neither_fails_nor_changes_the_list() {
    let project = Project::of_scripted(&[("a", ""), ("b", ""), ("absolute", "write: {paths: absolute}")]);
    project.test_scripted("t_absolute/count=error", UPDATE).expect(0, &[]);
    let list = project.read("known.yaml");
    fs::rename(project.path("out"), project.path("moved")).unwrap();
    for options in [HOLD, UPDATE] {
        project.test_scripted("", &format!("moved {options}")).expect(0, &["skipped t_absolute"]);
    }
    assert_eq!(project.read("known.yaml"), list);
}
