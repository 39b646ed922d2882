//! `dat test --writer`, with a writer that copies its commits from a built table and can be made to slip.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use delta_dat::Suite;
use delta_dat::internals::{Selection, WriterPlan};
use delta_dat::testing::{Answer, CheckResult, Deltalake, Engine, Failure, Greeting, Request};
use serde_json::{Value as Json, json};

use super::{Project, assert_finding};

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

struct Copier {
    greeting: Greeting,
    source: PathBuf,
    /// Whether it says yes to a write for which it has no commit.
    accepts_anything: bool,
    edit: fn(String) -> String,
    asked: Mutex<Vec<Json>>,
}

impl Copier {
    fn of(project: &Project) -> Self {
        let ops = ["create", "append", "update", "alter", "restore"].map(String::from).into();
        let source = project.path("out/tables/generated/t_story/delta");
        let greeting = Greeting { ops, ..Greeting::default() };
        Self { greeting, source, accepts_anything: false, edit: |commit| commit, asked: Mutex::default() }
    }
}

impl Engine for Copier {
    fn greeting(&self) -> &Greeting {
        &self.greeting
    }

    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure> {
        let request = json!(request);
        self.asked.lock().unwrap().push(request.clone());
        // The first half of the `alter`, whose commit comes with the second.
        if request.get("addColumns").is_some() {
            return Ok(Answer::Done);
        }
        let next = (0..)
            .map(|version| format!("_delta_log/{version:020}.json"))
            .find(|name| !table.join(name).exists())
            .unwrap();
        if self.accepts_anything && !self.source.join(&next).exists() {
            return Ok(Answer::Done);
        }
        let commit = fs::read_to_string(self.source.join(&next))?;
        for file in fs::read_dir(&self.source)?.flatten().filter(|file| file.path().is_file()) {
            fs::copy(file.path(), table.join(file.file_name()))?;
        }
        fs::create_dir_all(table.join("_delta_log"))?;
        fs::write(table.join(next), (self.edit)(commit))?;
        Ok(Answer::Done)
    }
}

fn story(text: &str) -> Project {
    Project::of_specs([("story", text.to_owned())])
}

fn plan(project: &Project) -> WriterPlan {
    WriterPlan::new(&Suite::open(&project.path("out")).unwrap(), &Selection::default()).unwrap()
}

fn findings(results: Vec<CheckResult>) -> BTreeMap<String, String> {
    results
        .iter()
        .map(|result| (result.check.clone(), format!("{}: {}", result.outcome, result.explanation())))
        .collect()
}

fn written_by(copier: &Copier, project: &Project) -> BTreeMap<String, String> {
    findings(plan(project).write(copier, None, 1, &|| ()).unwrap())
}

#[test]
fn a_right_writer_passes_and_others_read_its_table() {
    let project = story(STORY);
    let (mut plan, copier) = (plan(&project), Copier::of(&project));
    let written = findings(plan.write(&copier, Some("copier"), 1, &|| ()).unwrap());
    assert_eq!(
        Vec::from_iter(written.keys()),
        ["create", "v1_append", "v2_update", "v3_alter", "v4_refuses_1", "v4_restore"]
    );
    written.keys().for_each(|check| assert_finding(&written, check, "pass", ""));
    assert_finding(
        &findings(plan.read(&Deltalake::default(), 1, &|| ()).unwrap()),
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
fn each_slip_is_wrong_at_its_own_step() {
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
        assert_finding(&written_by(&Copier::of(&other), &project), check, "wrong", part);
    }
    let careless = Copier { accepts_anything: true, ..Copier::of(&project) };
    assert_finding(&written_by(&careless, &project), "v4_refuses_1", "wrong", "`id` is `not null`");
    let miscounting = Copier {
        edit: |commit| commit.replace(r#"numRecords\":2"#, r#"numRecords\":3"#),
        ..Copier::of(&project)
    };
    assert_finding(&written_by(&miscounting, &project), "v1_append", "wrong", "fails `dat validate`");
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
        assert_finding(&written, check, outcome, "");
    }
}

#[test]
fn a_writer_may_choose_its_own_identity_values() {
    let spec = "description: Identity.\nschema: {id: {type: long, identity: {start: 10, step: 5}}, city: string}\n\
        commits: [create, append: [{city: Oslo}, {city: Rome}]]";
    let project = story(spec);
    let reversed = story(&spec.replace("{city: Oslo}, {city: Rome}", "{city: Rome}, {city: Oslo}"));
    assert_finding(&written_by(&Copier::of(&reversed), &project), "v1_append", "pass", "");
    let other_rows = story(&spec.replace("Rome", "Bern"));
    assert_finding(&written_by(&Copier::of(&other_rows), &project), "v1_append", "wrong", "Bern");
}

#[test]
fn a_writer_run_needs_an_engine_that_writes() {
    story(STORY).dat("test --writer").expect(2, &["none of the engines can write"]);
}
