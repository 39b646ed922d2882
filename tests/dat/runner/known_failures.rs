//! A list of known failures holds an engine to what it did before, in both directions.

use super::Project;
use crate::support::REPOSITORY;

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
fn a_flaky_check_may_pass_or_fail_and_outlives_an_update() {
    let project = Project::of_faults(&["behaves", "drops_a_row"]);
    let known = "format_version: 1\nreaders:\n  naughty:\n    t_behaves:\n      flaky: [read_latest]\n    \
        t_drops_a_row:\n      flaky: [read_latest]\n";
    project.write("known.yaml", known);
    let options = "--only '*/read_latest' --known-failures known.yaml";
    project.test(options).expect(0, &["1 pass, 1 wrong (1 known)"]);
    project.test(&format!("{options} --update")).expect(0, &[]);
    assert_eq!(project.read("known.yaml"), known);
}

#[test]
fn a_file_that_is_not_such_a_list_is_left_alone() {
    let project = Project::of_faults(&["behaves"]);
    project.write("notes.yaml", "precious: true\n");
    project.dat("test --known-failures notes.yaml --update").expect(2, &["notes.yaml", "precious"]);
    assert_eq!(project.read("notes.yaml"), "precious: true\n");
}

#[test]
fn the_built_in_list_excuses_only_the_built_in_engine_on_the_standard_tables() {
    let spec = std::fs::read_to_string(format!("{REPOSITORY}/specs/log/log_no_start.yaml")).unwrap();
    let project = Project::of_faults(&["behaves"]);
    let build = |spec: &str| {
        project.write("mine/log_no_start.yaml", spec);
        project.dat("build mine --out suite").expect(0, &[]);
    };
    build(&spec);
    project.dat("test suite").expect(0, &["1 wrong (1 known)", "1 known failure", "--verbose"]);
    project.dat("test suite --verbose").expect(0, &["wrong (known) deltalake: log_no_start/read_latest"]);

    let unexcused = ["wrong deltalake: log_no_start/read_latest"];
    project.write("empty.yaml", "");
    project.dat("test suite --known-failures empty.yaml").expect(1, &unexcused);

    let namesake = r#"
import json, shutil, sys, glob
print(json.dumps({"name": "deltalake", "version": "1", "ops": ["read"], "features": [], "format": "parquet"}), flush=True)
for line in sys.stdin:
    shutil.copy(glob.glob("out/tables/generated/t_behaves/parquet/*")[0], json.loads(line)["output"])
    print('{"status": "ok"}', flush=True)
"#;
    project.write("namesake.py", namesake);
    project.dat("test suite --engine-cmd 'python3 namesake.py'").expect(1, &unexcused);

    build(&format!("{spec}properties: {{owner: me}}\n"));
    project.dat("test suite").expect(1, &unexcused);
}
