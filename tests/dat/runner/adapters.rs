//! Each way in which an adapter misbehaves gets its outcome, and costs no more than its own check.

mod checkup;
mod cloud_settings;
pub(super) mod greetings;
mod handles;
#[cfg(unix)]
mod jvm;
#[cfg(unix)]
mod processes;
pub(super) mod python;
mod spark;

use super::{Project, assert_outcome};

#[test]
fn each_fault_gets_its_outcome() {
    let faults = [
        ("behaves", "pass", ""),
        ("drops_a_row", "wrong", "\n- 1   2024-01-01T00:00:00Z"),
        ("duplicates_a_row", "wrong", "\n+ 2   null"),
        ("shifts_a_time", "wrong", "\n+ 1   2024-01-01T00:00:00.000001Z"),
        ("narrows_a_type", "wrong", "column id: expected the type long"),
        ("reads_invalid", "wrong", "where it must refuse (FILE_NOT_FOUND"),
        ("refuses_rightly", "pass", ""),
        ("may_refuse", "pass", ""),
        ("refuses", "error", "out/tables/generated/t_refuses/delta"),
        ("refuses_unclaimed", "unsupported", "does not claim deletionVectors"),
        ("cannot_ask", "unsupported", "no way"),
        ("dies", "crash", "out of memory"),
        ("writes_no_rows", "crash", "no file at `output`"),
        ("prints_noise", "pass", ""),
        ("corrupts", "wrong", "changed or removed"),
        ("litters", "pass", ""),
        ("miscounts", "pass", ""),
    ];
    let project = Project::of_faults(&faults.map(|(fault, ..)| fault));
    project.test("--report r.json").expect(1, &["spec:  specs/basics/t_dies.yaml"]);
    let outcomes = project.outcomes("r.json");
    for (fault, outcome, part) in faults {
        assert_outcome(&outcomes, &format!("t_{fault}/read_latest"), outcome, part);
    }
    for fault in ["dies", "writes_no_rows", "prints_noise", "corrupts", "litters"] {
        assert_outcome(&outcomes, &format!("t_{fault}/read_latest.count"), "pass", "");
    }
    assert_outcome(&outcomes, "t_miscounts/read_latest.count", "wrong", "expected 2, got 0");
    assert_outcome(&outcomes, "t_miscounts/snapshot_latest", "wrong", "minReaderVersion: expected 1, got 9");
    // The suite is whole for the next engine.
    project.dat("test").expect(0, &[]);
}

#[test]
fn a_snapshot_cannot_pass_by_saying_nothing() {
    let faults = [
        ("behaves", "pass", ""),
        ("shows_nothing", "crash", "no `version`"),
        ("shows_empty_parts", "crash", "no `version`"),
        ("misspells_a_part", "crash", "unknown field `metaData`"),
        ("misspells_a_field", "crash", "did you mean `minReaderVersion`?"),
        ("shows_a_new_field", "pass", ""),
    ];
    let project = Project::of_faults(&faults.map(|(fault, ..)| fault));
    project.test("--report r.json").expect(1, &[]);
    let outcomes = project.outcomes("r.json");
    for (fault, outcome, part) in faults {
        assert_outcome(&outcomes, &format!("t_{fault}/snapshot_latest"), outcome, part);
    }
}

#[test]
fn a_crash_is_no_refusal_and_ends_the_process_unless_it_has_recovered() {
    for (fault, keeps_its_process) in [("panics", false), ("stumbles", true)] {
        let may_refuse = super::spec("long", super::TWO_ROWS, "may_refuse: true");
        let plain = super::spec("long", super::TWO_ROWS, "");
        let project = Project::of_specs([(fault, may_refuse), ("tells_its_process", plain)]);
        let adapter = Project::of_faults(&["behaves"]);
        adapter.test(&format!("{} -j 1 --report r.json", project.path("out").display())).expect(1, &[]);

        let outcomes = adapter.outcomes("r.json");
        let crash = &outcomes[&format!("t_{fault}/read_latest")];
        let crashed_process = crash.strip_prefix(&format!("crash: {fault} in ")).expect(crash);
        let next_process = outcomes["t_tells_its_process/read_latest"].strip_prefix("error: served by ");
        assert_eq!(crashed_process == next_process.unwrap(), keeps_its_process, "{outcomes:#?}");
    }
}

#[test]
fn no_password_in_a_url_is_shown_or_stored() {
    let project = Project::of_faults(&["quotes_a_url", "dies_quoting_a_url"]);
    let adapter = "--engine-cmd 'python3 adapter.py answers db://me:hunter4@server'";
    let ran =
        project.dat(&format!("test {adapter} --verbose --report r.json --report r.html --report r.xml"));
    ran.expect(1, &["https://***@server/t?token=***", "its last output:\n", "db://***@server"]);
    for text in [ran.text, project.read("r.json"), project.read("r.html"), project.read("r.xml")] {
        assert!(!text.contains("hunter"), "{text}");
    }
}

#[test]
fn the_password_of_the_spark_url_is_hidden_where_a_client_quotes_it_alone() {
    let project = Project::of_faults(&["behaves"]);
    // Python runs this before the adapter, which so never looks for a server.
    let startup_script = "import os, re, sys\n\
        print('bad address', *re.split('[/;=]+', os.environ['DAT_SPARK_URL']), file=sys.stderr)\n\
        os._exit(1)\n";
    project.write("site/sitecustomize.py", startup_script);
    let line = "test --engine spark --python python3 --url sc://me:hunter1/hunter2@server/;token=hunter3";
    let output = project.command(line).env("PYTHONPATH", project.path("site")).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(errors.contains("bad address sc: me:*** ***@server token ***"), "{errors}");
}

#[test]
fn a_table_with_absolute_paths_is_put_back_after_an_engine_corrupts_it() {
    let project =
        Project::of_specs([("corrupts", super::spec("long", super::TWO_ROWS, "write: {paths: absolute}"))]);
    let adapter = Project::of_faults(&["behaves"]);
    adapter
        .test(&format!("{} --report r.json", project.path("out").display()))
        .expect(1, &["changed or removed"]);
    assert_outcome(&adapter.outcomes("r.json"), "t_corrupts/read_latest.count", "pass", "");
    project.dat("test").expect(0, &[]);
}

#[test]
fn the_rerun_command_runs_just_that_check() {
    let project = Project::of_faults(&["behaves", "drops_a_row"]);
    let ran = project.test("--only '*/read_latest'");
    let rerun = ran.text.lines().find_map(|line| line.trim().strip_prefix("rerun: dat ")).unwrap();
    project.dat(rerun).expect(1, &["0 pass, 1 wrong", "1 check on 1 table"]);
}

#[test]
fn an_engine_that_cannot_start_is_explained_and_costs_no_other() {
    let project = Project::of_faults(&["behaves"]);
    project.dat("test --engine duckdb").expect(2, &["dat engines install duckdb"]);
    project.dat("test --engine duck").expect(2, &["no engine `duck`", "duckdb"]);
    project.dat("test --engine-cmd ./absent").expect(2, &["cannot run ./absent"]);
    project.dat("engines").expect(0, &["built in", "not installed: dat engines install trino"]);
    let ran =
        project.dat(r#"test --engine deltalake --engine-cmd "sh -c 'echo no licence >&2'" --report r.json"#);
    ran.expect(2, &["no greeting", "its last output:\nno licence", "ok deltalake"]);
    assert_outcome(&project.outcomes("r.json"), "t_behaves/read_latest", "pass", "");
}

#[test]
fn a_large_answer_is_read_from_its_file_as_it_is_compared() {
    let rows_from = |start: u32| {
        let generated = format!("{{generate: {{count: 120000, start: {start}, columns: {{id: i}}}}}}");
        super::spec("long", &generated, "")
    };
    let project = Project::of_specs([("right", rows_from(0)), ("shifted", rows_from(0))]);
    project.write("answer_specs/t_right.yaml", &rows_from(0));
    project.write("answer_specs/t_shifted.yaml", &rows_from(1));
    project.dat("build answer_specs --out answers").expect(0, &[]);
    project.write("adapter.py", include_str!("misbehaving_adapter.py"));
    project.test("--only '*/read_latest' --report r.json").expect(1, &[]);

    let outcomes = project.outcomes("r.json");
    assert_outcome(&outcomes, "t_right/read_latest", "pass", "");
    assert_outcome(&outcomes, "t_shifted/read_latest", "wrong", "- 0       null\n+ 120000  null");
}
