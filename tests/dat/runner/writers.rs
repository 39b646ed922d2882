//! `dat test --writer`, with a writer that copies its commits from a built table and can be given faults.

mod commits;
mod copier;
mod feed;
mod further_steps;
mod history;
mod long_histories;
mod preserved;
mod refusals;
mod unratified;

use std::collections::BTreeMap;

use delta_dat::internals::{Selection, WriterPlan};
use delta_dat::testing::{CheckResult, Deltalake};
use delta_dat::{Level, Suite};
use serde_json::json;

use self::copier::Copier;
use super::{Project, assert_outcome};

const STORY: &str = "
description: A short history.
schema: {id: long not null, city: string}
properties: {owner: me}
commits:
  - create
  - append: [[1, Oslo], [2, Rome]]
  - update: {set: {city: \"'Bern'\"}, where: id = 2}
  - alter: {add_columns: {price: int}, unset_properties: [owner]}
  - restore: 1
";

fn story(text: &str) -> Project {
    Project::of_specs([("story", text.to_owned())])
}

/// The `alter` of [`STORY`] is two requests and one commit.
fn story_copier(source: &Project) -> Copier {
    Copier::of(source).pacing(|request| usize::from(request.get("addColumns").is_none()))
}

fn plan(project: &Project) -> WriterPlan {
    WriterPlan::new(&Suite::open(&project.path("out")).unwrap(), &Selection::default(), false).unwrap()
}

/// A failure that does not fail a run is `advisory` here, so that `wrong` is always that of a `must`.
fn outcomes(results: Vec<CheckResult>) -> BTreeMap<String, String> {
    let mut outcomes = BTreeMap::new();
    for result in results {
        let is_advisory = result.outcome.is_failure() && result.level_of_outcome() != Level::Must;
        let kind = if is_advisory { "advisory".to_owned() } else { result.outcome.to_string() };
        outcomes.insert(result.check.clone(), format!("{kind}: {}", result.explanation()));
    }
    outcomes
}

fn written_by(copier: &Copier, project: &Project) -> BTreeMap<String, String> {
    outcomes(plan(project).write(copier, "writer", 1, &|| ()).unwrap())
}

#[track_caller]
fn assert_all_pass(written: &BTreeMap<String, String>) {
    assert!(written.len() > 1, "{written:#?}");
    for check in written.keys() {
        assert_outcome(written, check, "pass", "");
    }
}

#[test]
fn the_form_of_dats_own_files_does_not_lower_what_a_writer_makes() {
    let spec = "description: Old dates.\nschema: {d: date}\nwrite: {calendar: hybrid}\ncommits: [create, append: [1000-01-01]]";
    for (own_level, level) in [("", Level::Must), ("\nlevel: should", Level::Should)] {
        let project = story(&format!("{spec}{own_level}"));
        let mut plan = plan(&project);
        let mut results = plan.write(&Copier::of(&project), "copier", 1, &|| ()).unwrap();
        results.extend(plan.read(&Copier::of(&project), "reader", 1, &|| ()).unwrap());
        assert!(results.iter().any(|result| result.check == "read_from_copier"));
        for result in results {
            let meets_dats_files = result.check.ends_with(".on_dat");
            assert_eq!(result.level, if meets_dats_files { Level::May } else { level }, "{}", result.check);
        }
    }
}

#[test]
fn a_right_writer_passes_and_others_read_its_table() {
    let project = story(STORY);
    let (mut plan, copier) = (plan(&project), story_copier(&project));
    let written = outcomes(plan.write(&copier, "copier", 1, &|| ()).unwrap());
    let steps = ["v1_append", "v2_update", "v3_alter", "v4_refuses_1", "v4_restore"];
    let mut checks = vec!["create".to_owned()];
    for step in steps {
        checks.extend([step.to_owned(), format!("{step}.on_dat")]);
    }
    assert_eq!(Vec::from_iter(written.keys().cloned()), checks);
    assert_all_pass(&written);
    assert_outcome(
        &outcomes(plan.read(&Deltalake::default(), "reader", 1, &|| ()).unwrap()),
        "read_from_copier",
        "pass",
        "",
    );

    let asked = copier.asked.lock().unwrap();
    assert_eq!(asked[0]["properties"], json!({"owner": "me"}));
    assert_eq!(asked[2]["set"]["city"]["tree"], json!({"op": "literal", "type": "string", "value": "Bern"}));
    assert_eq!(asked[4], json!({"op": "alter", "unsetProperties": ["owner"]}));
    assert_eq!(asked[5], json!({"op": "restore", "version": 1}));
}

#[test]
fn each_fault_is_wrong_at_its_own_step() {
    let project = story(STORY);
    for (from, to, check, part) in [
        ("Bern", "Bonn", "v2_update", "\n- 2   \"Bern\"\n+ 2   \"Bonn\""),
        ("owner: me", "owner: you", "create", "property owner: expected \"me\", got \"you\""),
        (", unset_properties: [owner]", "", "v3_alter", "property owner: expected null"),
        ("price: int", "price: long", "v3_alter", "expected \"price integer\", got \"price long\""),
        (" not null", "", "create", "id long not null"),
        ("restore: 1", "restore: 1\n  - empty", "v4_refuses_1", "must refuse"),
    ] {
        let other = story(&STORY.replace(from, to));
        assert_outcome(&written_by(&story_copier(&other), &project), check, "wrong", part);
    }
    let careless = Copier { accepts_anything: true, ..story_copier(&project) };
    assert_outcome(&written_by(&careless, &project), "v4_refuses_1", "wrong", "`id` is `not null`");
    let miscounting = story_copier(&project).replacing("append", r#"numRecords\":2"#, r#"numRecords\":3"#);
    assert_outcome(&written_by(&miscounting, &project), "v1_append", "wrong", "fails `dat validate`");
}

#[test]
fn after_a_step_that_it_cannot_do_a_writer_goes_on_from_dats_table() {
    let project = story(STORY);
    let mut copier = Copier::of(&project);
    copier.greeting.ops.retain(|op| op != "create" && op != "alter");
    let written = written_by(&copier, &project);
    for (check, outcome) in [
        ("create", "unsupported"),
        ("v1_append", "pass"),
        ("v3_alter", "unsupported"),
        ("v4_restore", "pass"),
    ] {
        assert_outcome(&written, check, outcome, "");
    }
}

#[test]
fn a_writer_may_choose_its_own_identity_values() {
    let spec = "description: Identity.\nschema: {id: {type: long, identity: {start: 10, step: 5}}, city: string}\n\
        commits: [create, append: [{city: Oslo}, {city: Rome}]]";
    let project = story(spec);
    let reversed = story(&spec.replace("{city: Oslo}, {city: Rome}", "{city: Rome}, {city: Oslo}"));
    let mut plan = plan(&project);
    assert_all_pass(&outcomes(plan.write(&Copier::of(&reversed), "copier", 1, &|| ()).unwrap()));
    assert_eq!(plan.written_count(), 1, "others still read its table");
    let other_rows = story(&spec.replace("Rome", "Bern"));
    assert_outcome(&written_by(&Copier::of(&other_rows), &project), "v1_append", "wrong", "Bern");
}

#[test]
fn rows_that_were_there_keep_their_identity_values() {
    let start = "description: Identity.\nschema: {id: {type: long, identity: {start: 1, step: 1}}, city: string}\n\
        commits: [create, append: [{city: Oslo}], ";
    let project = story(&format!("{start}append: [{{city: Rome}}]]"));
    let renumbering = story(&format!("{start}overwrite: [{{city: Oslo}}, {{city: Rome}}]]"));
    assert_outcome(&written_by(&Copier::of(&renumbering), &project), "v2_append", "wrong", "Oslo");
}

#[test]
fn results_say_which_steps_passed_by_a_refusal() {
    let project = story(STORY);
    let results = plan(&project).write(&story_copier(&project), "writer", 1, &|| ()).unwrap();
    for result in &results {
        let is_refusal = result.check.starts_with("v4_refuses_1");
        assert_eq!((result.facts.refused, result.facts.refusal_passes), (is_refusal, is_refusal), "{result}");
    }
    assert!(results[2].facts.needs.contains("update"));
}

#[test]
fn operations_read_no_file_outside_their_table() {
    let project = story(STORY);
    let mut plan = plan(&project);
    let folder = &plan.tables()[0].folder;
    // A spec may read from the folder that dat is run in, but a suite may not.
    let outside = std::env::current_dir().unwrap().join("Cargo.toml");
    let operations = json!({"schema": {"id": "long"}, "commits": [{"append": {"from": outside}}]});
    std::fs::write(folder.join("operations.json"), operations.to_string()).unwrap();
    let error = plan.write(&Copier::of(&project), "writer", 1, &|| ()).unwrap_err();
    assert!(error.to_string().contains("is not a file inside the table"), "{error}");
}

#[test]
fn a_writer_run_needs_an_engine_that_writes() {
    story(STORY).dat("test --writer").expect(2, &["none of the engines can write"]);
}
