//! Failures are grouped by their likely cause, and can be listed so as known failures.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::{ONLY_LATEST, Project};
use crate::support::{REPOSITORY, path_from};

/// The causes of a report's first run.
fn causes_in(project: &Project, report: &str) -> Vec<Json> {
    let report: Json = serde_json::from_str(&project.read(report)).unwrap();
    report["runs"][0]["causes"].as_array().unwrap().clone()
}

fn tables_of(cause: &Json) -> BTreeSet<&str> {
    cause["checks"].as_array().unwrap().iter().filter_map(|id| id.as_str()?.split('/').next()).collect()
}

/// Plain tables, and tables whose rows the misbehaving adapter gets wrong, for two reasons that it does not tell.
fn two_faults() -> Project {
    let mut specs = Vec::new();
    for (kind, tables, keys) in [
        ("plain", 40, ""),
        ("mapped", 5, "properties: {delta.columnMapping.mode: name}\ncovers: [cm.read-name]"),
        ("vectors", 3, "features: [deletionVectors]\ncovers: [dv.apply]"),
    ] {
        for number in 0..tables {
            let rows = format!("[{}]", vec!["1"; 2 + 50 * (tables - 1 - number)].join(", "));
            let text = format!("description: x\nschema: {{id: long}}\n{keys}\ncommits: [append: {rows}]");
            specs.push((format!("{kind}_{number}"), text));
        }
    }
    let project = Project::of_specs(specs.iter().map(|(name, text)| (name.as_str(), text.clone())));
    project.dat("test --report right.json").expect(0, &[]);
    let mut report: Json = serde_json::from_str(&project.read("right.json")).unwrap();
    for result in report["runs"][0]["results"].as_array_mut().unwrap() {
        if result["check"] == "read_latest.count" && !result["table"].as_str().unwrap().contains("plain") {
            result["outcome"] = "wrong".into();
            result["message"] = "count(*): expected 2, got 3".into();
        }
    }
    project.write("faulty.json", &report.to_string());
    project
}

#[test]
fn failures_that_look_alike_are_told_apart_by_what_passing_tables_lack() {
    let project = two_faults();
    let ran = project.dat("report faulty.json --report r.json --report r.md");
    let causes = causes_in(&project, "r.json");
    assert_eq!(causes.len(), 2, "{causes:#?}");
    for (cause, kind, tables, rule) in
        [(&causes[0], "mapped", 5, "cm.read-name"), (&causes[1], "vectors", 3, "dv.apply")]
    {
        assert_eq!(tables_of(cause).iter().filter(|table| table.contains(kind)).count(), tables);
        assert_eq!(cause["rule"], rule);
        assert_eq!(cause["example"], format!("t_{kind}_{}/read_latest.count", tables - 1), "the smallest");
    }
    assert_eq!(causes[1]["traits"][0], "deletionVectors");

    ran.expect(1, &["8 failures have 2 likely causes", "(5 wrong, on 5 tables)", "PROTOCOL.md#"]);
    for text in [ran.text, project.read("r.md")] {
        assert_eq!(text.matches("rerun:").count(), 2, "each cause is shown once:\n{text}");
    }
    assert_eq!(project.dat("report faulty.json --verbose").text.matches("rerun:").count(), 8);
}

#[test]
fn a_message_makes_one_cause_whatever_names_it_quotes_and_wherever_it_is_wrapped() {
    let project = two_faults();
    let mut report: Json = serde_json::from_str(&project.read("right.json")).unwrap();
    let results = report["runs"][0]["results"].as_array_mut().unwrap();
    let messages = [
        ("crash", "the process ended without any reply"),
        ("error", "cannot parse the value 'some other words' in file /a/b.parquet at line 7"),
        ("error", "Kernel error: cannot parse the value 'x' in file /c.parquet at line 12"),
        ("wrong", "it returned rows where it must refuse (ONE_CLASS: the table is damaged)"),
        ("wrong", "it returned rows where it must refuse (OTHER_CLASS: the table is damaged)"),
    ];
    for (result, (outcome, message)) in results.iter_mut().step_by(27).zip(messages) {
        (result["outcome"], result["message"]) = (outcome.into(), message.into());
    }
    project.write("faulty.json", &report.to_string());
    project.dat("report faulty.json --report r.json").expect(1, &[]);
    let causes = causes_in(&project, "r.json");
    let found = Vec::from_iter(
        causes.iter().map(|cause| (cause["outcome"].as_str().unwrap(), tables_of(cause).len())),
    );
    assert_eq!(found, [("wrong", 1), ("wrong", 1), ("crash", 1), ("error", 2)], "{causes:#?}");
}

#[test]
#[ignore = "needs DAT_PYTHON"]
fn a_seeded_fault_makes_one_large_cause_even_in_a_part_of_the_suite() {
    let project = Project::of_scripted(&[("a", "")]);
    let tables = "--only 'dv_*' --only 'op_*' --only 'cm_*'";
    project.dat(&format!("build --standard --out standard {tables}")).expect(0, &[]);
    let start = format!(
        "import sys; sys.path.insert(0, {REPOSITORY:?})\nfrom tests.seeded_faults.adapter import main\nmain()"
    );
    project.write("seeded.py", &start);
    let python = path_from("DAT_PYTHON");
    let adapter =
        shlex::try_join([python.to_str().unwrap(), "-B", "seeded.py", "dv.index: counts from 1"]).unwrap();
    let adapter = shlex::try_quote(&adapter).unwrap();
    project.dat(&format!("test standard {tables} --engine-cmd {adapter} --report r.json")).expect(1, &[]);
    let causes = causes_in(&project, "r.json");
    let others: usize = causes[1..].iter().map(|cause| tables_of(cause).len()).sum();
    assert!(tables_of(&causes[0]).len() > 40 && others < 3, "{causes:#?}");
    assert!(causes[0]["rule"].as_str().unwrap().starts_with("dv."), "{causes:#?}");

    // There is no `specs/` here that has it.
    let report: Json = serde_json::from_str(&project.read("r.json")).unwrap();
    let table = tables_of(&causes[0]).pop_first().unwrap();
    let spec = report["tables"][table]["spec"].as_str().unwrap();
    assert_eq!(report["specs"][spec], std::fs::read_to_string(format!("{REPOSITORY}/{spec}")).unwrap());
}

#[test]
fn where_few_checks_pass_a_shared_trait_does_not_join_different_failures() {
    let project = Project::of_scripted(&[("a", ""), ("b", ""), ("c", "")]);
    project.test_scripted("t_a/count=crash t_b/count=error", "--report r.json");
    let mut edited: Json = serde_json::from_str(&project.read("r.json")).unwrap();
    for result in edited["runs"][0]["results"].as_array_mut().unwrap() {
        if result["outcome"] == "crash" {
            result["message"] = "it has died of something quite different".into();
        }
    }
    for table in ["t_a", "t_b"] {
        edited["tables"][table]["traits"] = serde_json::json!(["partitions"]);
    }
    project.write("r.json", &edited.to_string());
    project.dat("report r.json").expect(1, &["have 2 likely causes"]);
}

#[test]
fn shards_add_to_one_entry_of_a_cause() {
    let project = three_tables();
    for table in ["t_a1", "t_a2"] {
        project.test_scripted("*/count=error", &format!("{KNOWN} --update --by-cause --only {table}"));
    }
    assert!(project.read("k.yaml").contains("[t_a1/read_latest.count, t_a2/"), "{}", project.read("k.yaml"));
}

const KNOWN: &str = "--known-failures k.yaml";

fn three_tables() -> Project {
    Project::of_scripted(&[("a1", ONLY_LATEST), ("a2", ONLY_LATEST), ("b", ONLY_LATEST)])
}

#[test]
fn a_list_by_cause_has_one_note_and_holds_each_check() {
    let project = three_tables();
    project.test_scripted("t_a*/count=error", &format!("{KNOWN} --update --by-cause")).expect(0, &[]);
    let listed = project.read("k.yaml");
    assert!(listed.contains("error: [t_a1/read_latest.count, t_a2/read_latest.count]"), "{listed}");
    let (before, after) = listed.split_once("        note: ").unwrap();
    let annotated = format!(
        "{before}        # Since 1.0.\n        note: See our tracker.\n{}",
        after.split_once('\n').unwrap().1
    );
    project.write("k.yaml", &annotated);

    project
        .test_scripted("t_a*/count=error", &format!("{KNOWN} --update --report r.md --report r.html"))
        .expect(0, &[]);
    assert_eq!(project.read("k.yaml"), annotated);
    assert!(
        project.read("r.md").contains("See our tracker.")
            && project.read("r.html").contains("See our tracker.")
    );
    project.test_scripted("t_a1/count=error", KNOWN).expect(1, &["fixed scripted: t_a2/read_latest.count"]);
    project.test_scripted("*/count=error", KNOWN).expect(1, &["1 failure has", "error scripted: t_b/"]);

    project
        .test_scripted("t_a2/count=error t_b/count=error", &format!("{KNOWN} --update --by-cause"))
        .expect(0, &[]);
    assert_eq!(
        project.read("k.yaml"),
        annotated.replace(
            "t_a1/read_latest.count, t_a2/read_latest.count",
            "t_a2/read_latest.count, t_b/read_latest.count"
        )
    );
    project.test_scripted("", &format!("{KNOWN} --update")).expect(0, &[]);
    assert!(!project.read("k.yaml").contains("causes"));
}

#[test]
fn a_glob_excuses_only_its_outcome_and_its_message() {
    let project = three_tables();
    let list = "format_version: 2
readers:
  scripted:
    unsupported: [read]
    causes:
      counts:
        note: See our tracker.
        message: as scripted
        error: [t_a*/*.count]
    tables: {}
";
    project.write("k.yaml", list);
    project
        .test_scripted("t_a1/count=error", &format!("{KNOWN} -v"))
        .expect(0, &["(1 known)", "See our tracker."]);
    project.test_scripted("t_a1/count=crash", KNOWN).expect(1, &["crash scripted: t_a1/"]);
    project.test_scripted("t_a1/count=unsupported", KNOWN).expect(1, &["expected to pass"]);
    project.test_scripted("t_b/count=error", KNOWN).expect(1, &["error scripted: t_b/"]);
    project.test_scripted("t_a*/count=error", &format!("{KNOWN} --update")).expect(0, &[]);
    assert_eq!(project.read("k.yaml"), list);

    project.test_scripted("", KNOWN).expect(0, &["`t_a*/*.count`", "covers no failure"]);
    project.test_scripted("", &format!("{KNOWN} --update --only t_b")).expect(0, &[]);
    assert!(project.read("k.yaml").contains("causes"));
    project.test_scripted("", &format!("{KNOWN} --update")).expect(0, &[]);
    assert!(!project.read("k.yaml").contains("causes"));

    project.write("k.yaml", &list.replace("t_a*/*.count", "t_a1/read_latest.count"));
    project.test_scripted("", KNOWN).expect(2, &["applies only to globs"]);
    project.write("k.yaml", &list.replace("tables: {}", "tables: {t_b: {error: [read_*]}}"));
    project.test_scripted("", &format!("{KNOWN} --only t_b")).expect(0, &["globs go under `causes`"]);
    project.dat(&format!("pack --layout full -o p.tar.gz {KNOWN}")).expect(2, &["only a run can tell"]);
    project.write("k.yaml", &list.replace("        message: as scripted\n", ""));
    project.dat(&format!("pack --layout full -o p.tar.gz {KNOWN}")).expect(0, &["Packed 1 table"]);

    project.write("k.yaml", &list.replace("as scripted", "something else"));
    project.test_scripted("t_a1/count=error", KNOWN).expect(1, &["error scripted: t_a1/"]);
    project.write("k.yaml", &list.replace("t_a*/*.count", "'t_[a'"));
    project.test_scripted("", KNOWN).expect(2, &["the cause `counts` of scripted"]);
    project.write("k.yaml", &list.replace("t_a*/*.count", "t_b/x, t_b/x"));
    project.test_scripted("", KNOWN).expect(2, &["listed twice"]);
}
