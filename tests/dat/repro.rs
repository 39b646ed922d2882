//! `dat repro`, through the binary: on an adapter with a hidden fault, and with scripts on delta-rs.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{Project, Ran, path_from, tree};

const FAULTY: &str = "--engine-cmd 'python3 adapter.py faulty'";

/// The counting adapter forgets the inline vector. All else is for shrinking to take away.
const VECTORS: &str = "
covers: [dv.apply, cm.read-name]
matrix:
  storage: [inline, file]
schema: {id: long, city: string}
properties: {delta.enableDeletionVectors: true, delta.columnMapping.mode: name}
write: {vector_storage: '{{ storage }}'}
commits:
  - append: [[1, Oslo], [2, Oslo], [3, Lima]]
  - sql: INSERT INTO t VALUES (4, 'Rome')
    expect: {count: 4}
  - delete: id = 2
    expect: {rows: [[1, Oslo], [3, Lima], [4, Rome]]}
";

/// delta-rs reads this table rightly, so its scripts must say so of every kind of value.
const KINDS: &str = r#"
schema: {id: long not null, price: "decimal(10,2)", at: timestamp, local: timestamp_ntz, v: double,
  raw: binary, s: string, m: "map<string,int>", nested: "struct<days:array<date>>"}
properties: {delta.enableChangeDataFeed: true}
commits:
  - append:
      - [1, 9.90, "2024-01-31T09:30:00.123456Z", "2024-01-31T09:30:00", NaN, "00ff", "it's {s}", {z: 1, a: 2},
         {days: [2024-01-31, null]}]
    at: 2024-03-01T10:00:00.250Z
  - append: [[2, null, null, null, -0.0, null, null, {}, null]]
    at: 2024-03-01T11:00:00.250Z
  - delete: id = 2
reads:
  - {name: earlier, timestamp: "2024-03-01T11:00:00.250Z"}
  - {name: filtered, where: "s = 'it''s {s}' AND price > 1.5", columns: [s, id]}
"#;

fn dat(project: &Project, line: &str) -> Ran {
    let words = shlex::split(line).unwrap();
    project.dat(&words.iter().map(String::as_str).collect::<Vec<_>>())
}

fn counting_project(spec: &str) -> Project {
    let project = Project::with_specs(&[("t", spec)]);
    project.write("adapter.py", include_str!("fuzz/counting_adapter.py"));
    project
}

#[test]
fn a_failure_is_shrunk_and_its_readme_runs_it_again() {
    let project = counting_project(VECTORS);
    dat(&project, &format!("repro t_inline/read_latest.count {FAULTY} --out bug"))
        .exits(1)
        .says("shrunk from 3 commits, 2 columns")
        .says("to 2 commits, 1 column")
        .says("There is no script, because dat does not know the API behind this adapter");
    assert!(project.path("bug/table/_delta_log").is_dir() && !project.path("bug/repro.py").exists());
    let readme = project.read("bug/README.md");
    for part in
        ["# counter 1.0: wrong", "count(*): expected", "[`dv.apply`](https://github.com/delta-io/delta/"]
    {
        assert!(readme.contains(part), "no {part} in\n{readme}");
    }
    assert!(!readme.contains("cm.read-name") && !readme.contains("columnMapping"), "{readme}");

    fs::copy(project.path("bug/t_inline.yaml"), project.path("t_inline.yaml")).unwrap();
    let commands: Vec<_> = readme.lines().filter_map(|line| line.strip_prefix("dat ")).collect();
    dat(&project, commands[0]).exits(0);
    dat(&project, "validate repro/tables/generated/t_inline/delta").exits(0);
    dat(&project, commands[1]).exits(1).says("count(*): expected");
}

#[test]
fn a_table_that_must_be_refused_stays_broken_in_the_same_way() {
    let project = counting_project(
        "
schema: {id: long, city: string}
commits: [append: [[1, a]], append: [[2, b]], append: [[3, c]], append: [[4, d]], append: [[5, e]]]
tamper: [remove: {commit: 3}]
invalid: DELTA_VERSIONS_NOT_CONTIGUOUS
level: should
",
    );
    // It crashes on any table, so only dat keeps this one broken.
    let adapter = r#"
import sys
print('{"name": "crasher", "version": "1", "ops": ["read"]}', flush=True)
for _ in sys.stdin:
    print('{"status": "crash", "message": "oops", "recovered": true}', flush=True)
"#;
    project.write("crasher.py", adapter);
    dat(&project, "repro t --engine-cmd 'python3 crasher.py' --out bug")
        .exits(1)
        .says("to 3 commits, 1 column");
    let spec = project.read("bug/t.yaml");
    assert!(spec.contains("level: should") && spec.contains("remove: {commit: 1}"), "{spec}");
    dat(&project, "validate bug/table").exits(1).says("2102");

    // The validator has one code for a type change that is malformed and for one that is no widening.
    dat(&project, "repro widen_unsupported_int_float --engine-cmd 'python3 crasher.py' --out widening")
        .exits(1);
    dat(&project, "validate widening/table").exits(1).says("integer to float is not a widening");
}

#[test]
fn a_raw_action_is_kept_whole() {
    let project = counting_project(
        "
schema: {id: long}
commits:
  - append: [1]
    actions: [{futureAction: {since: 9, parts: [1, 2]}}]
",
    );
    let adapter = r#"
import json, pathlib, sys
print('{"name": "strict", "version": "1", "ops": ["count"]}', flush=True)
for line in sys.stdin:
    log = "".join(file.read_text() for file in pathlib.Path(json.loads(line)["table"]).rglob("*.json"))
    print(json.dumps({"status": "error" if "futureAction" in log else "unsupported"}), flush=True)
"#;
    project.write("strict.py", adapter);
    dat(&project, "repro t --engine-cmd 'python3 strict.py' --out bug")
        .exits(1)
        .says("could not be made shorter");
    let spec = project.read("bug/t.yaml");
    assert!(spec.contains("{since: 9, parts: [1, 2]}"), "{spec}");
}

#[test]
fn nothing_is_written_for_a_pass_or_over_a_users_files() {
    let project = counting_project(VECTORS);
    dat(&project, &format!("repro t_file/read_latest.count {FAULTY} --out bug"))
        .exits(0)
        .says("passes t_file");
    assert!(!project.path("bug").exists());

    project.write("bug/notes.txt", "mine");
    let before = tree(&project.path(""));
    for (arguments, cause) in [
        ("t_inline --out bug", "is not an empty folder"),
        ("t_inline --out adapter.py", "is not an empty folder"),
        ("t", "stands for several tables"),
        ("t_inlin", "did you mean `t_inline`?"),
        ("t_inline/read_nothing", "no check matches"),
        ("t_inline/snapshot_latest", "is unsupported"),
        ("t_inline --engine deltalake", "one engine"),
        ("t_inline --writer", "cannot write"),
        ("t_inline --store s3", "lack `s3`"),
    ] {
        dat(&project, &format!("repro {arguments} {FAULTY}")).exits(2).says(cause);
    }
    assert!(tree(&project.path("")) == before);
}

#[test]
fn a_rule_is_explained() {
    let project = Project::empty();
    dat(&project, "explain log.versions").exits(0).says("consecutive integers").says("PROTOCOL.md#");
    dat(&project, "explain log.version").exits(2).says("did you mean `log.versions`?");
}

fn repro_on_delta_rs(project: &Project, arguments: &str) -> Ran {
    let python = path_from("DAT_PYTHON");
    let python = shlex::try_quote(python.to_str().unwrap()).unwrap();
    dat(project, &format!("repro {arguments} --engine delta-rs --python {python}"))
}

/// Runs a folder's script from a copy that has an awkward path and has lost its modification times.
fn run_elsewhere(project: &Project, folder: &str) -> Ran {
    let copy = Path::new("a=b %20 #").join(folder);
    for (path, (content, _)) in tree(&project.path(folder)) {
        project.write(copy.join(path).to_str().unwrap(), content);
    }
    let script = project.read(&format!("{folder}/repro.py"));
    assert!(script.lines().count() <= 40 && !script.contains("dat_"), "{script}");
    let script = project.path(copy.to_str().unwrap()).join("repro.py");
    Ran::of(Command::new(path_from("DAT_PYTHON")).arg(script).env("TZ", "Asia/Kolkata"))
}

#[test]
#[ignore = "needs DAT_PYTHON"]
fn a_script_shows_a_fault_of_the_standard_suite() {
    let project = Project::empty();
    for (folder, check, printed) in [
        ("rows", "cm_name_ignores_ids_shifted/read_latest", " missing: "),
        ("raises", "feed_unknown_action/all_cdf", "Traceback"),
        ("accepts", "wf_append_only_vectors/v1_refuses_1 --writer", "expected a refusal"),
    ] {
        repro_on_delta_rs(&project, &format!("{check} --out {folder} --no-shrink"))
            .exits(1)
            .says("and repro.py");
        run_elsewhere(&project, folder).exits(1).says(printed);
    }
}

#[test]
#[ignore = "needs DAT_PYTHON"]
fn a_script_exits_with_0_on_the_right_answer_alone() {
    let project = Project::with_specs(&[("t", KINDS)]);
    for (folder, check) in
        [("time", "read_earlier"), ("filter", "read_filtered"), ("write", "v2_delete --writer")]
    {
        repro_on_delta_rs(&project, &format!("t/{check} --out {folder} --even-if-passing"))
            .exits(0)
            .says("and repro.py");
        run_elsewhere(&project, folder).exits(0);
    }
    fs::copy(project.path("write/expected.parquet"), project.path("time/expected.parquet")).unwrap();
    run_elsewhere(&project, "time").exits(1).says("1 unexpected");
}

#[test]
#[ignore = "needs DAT_PYTHON"]
fn a_script_exits_with_1_until_the_engine_is_fixed() {
    let project = Project::with_specs(&[("t", KINDS)]);
    project.write("site/sitecustomize.py", include_str!("repro/planted_faults.py"));
    let python = path_from("DAT_PYTHON");
    for (fault, printed) in [("rows", "1 missing"), ("type", "expected the type int64"), ("abort", "Aborted")]
    {
        let faulty = [("FAULT", fault.into()), ("PYTHONPATH", project.path("site"))];
        let mut repro = project.command(&["repro", "t/read_latest", "--no-shrink", "--out", fault]);
        repro.args(["--engine", "delta-rs", "--python"]).arg(&python).envs(faulty.clone());
        Ran::of(&mut repro).exits(1).says("and repro.py");
        let script = project.path(fault).join("repro.py");
        Ran::of(Command::new(&python).arg(script).envs(faulty)).exits(1).says(printed);
        run_elsewhere(&project, fault).exits(0);
    }
}
