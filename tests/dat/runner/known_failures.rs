//! A list of known failures holds an engine to what it did before, in both directions.

use super::Project;

#[test]
fn a_new_a_changed_and_a_fixed_failure_each_fail_the_run() {
    let project = Project::of_faults(&["behaves", "drops_a_row"]);
    let test = |options: &str| {
        project.test(&format!("--only '*/read_latest' --known-failures known.yaml {options}"))
    };
    test("").expect(2, &["--update"]);
    test("--update").expect(0, &[]);
    let known = project.read("known.yaml");
    assert!(
        known.ends_with("readers:\n  naughty:\n    t_drops_a_row:\n      wrong: [read_latest]\n"),
        "{known}"
    );
    test("").expect(0, &["1 wrong (1 known)"]);

    project.write("known.yaml", &known.replace("wrong:", "error:"));
    test("").expect(1, &["wrong (listed as error) naughty: t_drops_a_row/read_latest"]);
    project.write("known.yaml", &known.replace("t_drops_a_row", "t_behaves"));
    test("").expect(1, &["fixed naughty: t_behaves/read_latest", "wrong naughty: t_drops_a_row/read_latest"]);
    test("--shard 1/2").expect(1, &["1 pass (1 fixed)"]);
}

#[test]
fn an_update_keeps_what_it_did_not_run() {
    let project = Project::of_faults(&["behaves", "drops_a_row", "refuses"]);
    let other =
        "format_version: 1\nreaders:\n  another:\n    t_behaves:\n      crash: [read_latest]\n  naughty:\n";
    let fixed = "    t_behaves:\n      wrong: [read_latest]\n";
    let noted = "    # Seen since 1.0.\n    t_drops_a_row:\n      note: Reported upstream.\n      error: [read_latest]\n";
    let gone = "    t_gone:\n      wrong: [read_latest]\n";
    project.write("known.yaml", &["\u{feff}", other, fixed, noted, gone].concat());

    project
        .test("--known-failures known.yaml --update --only '{t_behaves,t_drops_a_row}/read_latest'")
        .expect(0, &[]);
    assert_eq!(project.read("known.yaml"), [other, &noted.replace("error", "wrong"), gone].concat());

    project.test("--known-failures known.yaml").expect(1, &["warning", "t_gone/read_latest"]);
    project.test("--known-failures known.yaml --update").expect(0, &[]);
    let known = project.read("known.yaml");
    assert!(
        known.contains("t_refuses") && known.contains("Reported upstream.") && !known.contains("t_gone"),
        "{known}"
    );
}

#[test]
fn a_file_that_is_not_such_a_list_is_left_alone() {
    let project = Project::of_faults(&["behaves"]);
    project.write("notes.yaml", "precious: true\n");
    project.dat("test --known-failures notes.yaml --update").expect(2, &["notes.yaml", "precious"]);
    assert_eq!(project.read("notes.yaml"), "precious: true\n");
}
