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
        known.ends_with("  naughty:\n    unsupported: []\n    tables:\n      t_drops_a_row:\n        wrong: [read_latest]\n"),
        "{known}"
    );
    test("").expect(0, &["1 wrong (1 known)"]);

    project.write("known.yaml", &known.replace("wrong:", "error:"));
    test("").expect(1, &["wrong (listed as error) naughty: t_drops_a_row/read_latest"]);
    project.write("known.yaml", &known.replace("t_drops_a_row", "t_behaves"));
    test("").expect(1, &["fixed naughty: t_behaves/read_latest", "wrong naughty: t_drops_a_row/read_latest"]);
    test("--shard 1/2").expect(1, &["1 pass (1 fixed)"]);
}

const VERSION_1: &str = "format_version: 1
readers:
  another:
    t_behaves:
      crash: [read_latest]
  naughty:
    t_behaves:
      wrong: [read_latest]
    # Seen since 1.0.
    t_drops_a_row:
      note: Reported upstream.
      error: [read_latest]
    t_gone:
      wrong: [read_latest]
";

const PARTLY_UPDATED: &str = "format_version: 2
readers:
  another:
    unsupported: any
    tables:
      t_behaves:
        crash: [read_latest]
  naughty:
    unsupported: any
    tables:
      # Seen since 1.0.
      t_drops_a_row:
        note: Reported upstream.
        wrong: [read_latest]
      t_gone:
        wrong: [read_latest]
";

#[test]
fn an_update_migrates_version_1_and_keeps_what_it_did_not_run() {
    let project = Project::of_faults(&["behaves", "drops_a_row", "refuses"]);
    project.write("known.yaml", &format!("\u{feff}{VERSION_1}"));
    project
        .test("--known-failures known.yaml --update --only '{t_behaves,t_drops_a_row}/read_latest'")
        .expect(0, &["do not say what is unsupported"]);
    assert_eq!(project.read("known.yaml"), PARTLY_UPDATED);

    project.test("--known-failures known.yaml").expect(1, &["warning", "t_gone/read_latest"]);
    project.test("--known-failures known.yaml --update").expect(0, &[]);
    let known = project.read("known.yaml");
    for part in [
        "another:\n    unsupported: any",
        "naughty:\n    unsupported: []",
        "# Seen since 1.0.",
        "Reported upstream.",
        "t_refuses",
    ] {
        assert!(known.contains(part), "no `{part}` in:\n{known}");
    }
    assert!(!known.contains("t_gone"), "{known}");
    assert!(!project.test("--known-failures known.yaml").text.contains("warning"));
}

#[test]
fn a_version_1_list_still_accepts_any_unsupported_check() {
    let project = Project::of_scripted(&[("a", ""), ("b", "")]);
    project.write(
        "known.yaml",
        "format_version: 1\nreaders: {scripted: {t_a: {error: [snapshot_latest, snapshot_v0]}}}",
    );
    project
        .test_scripted("t_a/snapshot=error t_b/*=unsupported", "--known-failures known.yaml")
        .expect(0, &["(2 known)", "do not say what is unsupported"]);
}

#[test]
fn a_flaky_check_may_pass_or_fail_and_outlives_an_update() {
    let project = Project::of_faults(&["behaves", "drops_a_row"]);
    let known = "format_version: 2
readers:
  naughty:
    unsupported: []
    tables:
      t_behaves:
        flaky: [read_latest]
      t_drops_a_row:
        flaky: [read_latest]
";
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

/// Builds a spec into `suite`, under the name of a standard table that the built-in engine fails.
fn build_as_log_no_start(project: &Project, spec: &str) {
    project.write("mine/log_no_start.yaml", spec);
    project.dat("build mine --out suite").expect(0, &[]);
}

#[test]
fn the_built_in_list_excuses_only_the_built_in_engine_on_the_standard_tables() {
    let spec = std::fs::read_to_string(format!("{REPOSITORY}/specs/log/log_no_start.yaml")).unwrap();
    let project = Project::of_faults(&["behaves"]);
    build_as_log_no_start(&project, &spec);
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

    build_as_log_no_start(&project, &format!("{spec}properties: {{owner: me}}\n"));
    project.dat("test suite").expect(1, &unexcused);
}
