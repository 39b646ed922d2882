//! What a writer is asked beyond a table's operations in turn: each on dat's table, and what stands beside them.

use std::path::Path;

use delta_dat::testing::{Engine, Failure, Outcome};
use serde_json::json;

use super::copier::{Copier, actions, commit_path, latest_version};
use super::{Project, assert_outcome, outcomes, plan, story, written_by};

fn offering(mut copier: Copier, ops: &[&str]) -> Copier {
    copier.greeting.ops.extend(ops.iter().map(ToString::to_string));
    copier
}

#[test]
fn a_step_on_dats_table_meets_the_files_that_write_lays_out() {
    let project = story(
        "description: x\nschema: {id: int}\nwrite: {compression: gzip}\ncommits: [append: [1, 2], delete: id = 1]",
    );
    let source = project.path("out/tables/generated/t_story/delta");
    let laid_out =
        std::fs::read(source.join(actions(&source, 0, "add")[0]["path"].as_str().unwrap())).unwrap();
    let copier = Copier::of(&project).without("create").without("append").after("delete", move |table| {
        let file = table.join(actions(table, 0, "add")[0]["path"].as_str().unwrap());
        assert!(std::fs::read(file).unwrap() == laid_out);
    });
    assert_outcome(&written_by(&copier, &project), "v1_delete.on_dat", "pass", "");

    let idle = Copier::of(&project).pacing(|request| usize::from(request["op"] != "delete"));
    assert_outcome(&written_by(&idle, &project), "v1_delete.on_dat", "wrong", "");
}

#[test]
fn a_txn_is_recorded_once() {
    let spec =
        "description: x\nschema: {id: int}\ncommits: [create, {append: [1], txn: {app: a, version: 3}}]";
    let project = story(spec);
    let right = Copier { accepts_anything: true, ..offering(Copier::of(&project), &["txn_append"]) };
    let written = written_by(&right, &project);
    assert_outcome(&written, "v1_txn_append", "pass", "");
    assert_outcome(&written, "v1_txn_append_again", "pass", "");

    let forgetful = offering(Copier::of(&project), &["txn_append"]).replacing("txn_append", ":3", ":2");
    assert_outcome(&written_by(&forgetful, &project), "v1_txn_append", "wrong", "txn");
    let twice = story(&spec.replace("3}}]", "3}}, append: [1]]"));
    let repeating = offering(Copier::of(&twice), &["txn_append"]);
    assert_outcome(&written_by(&repeating, &project), "v1_txn_append_again", "wrong", "");
}

#[test]
fn domains_are_set_and_removed() {
    let spec = "description: x\nschema: {id: int}\n\
        commits: [{create: , domains: {a.b: old}}, {empty: , domains: {a.b: null, c.d: new}}]";
    let project = story(spec);
    let right = offering(Copier::of(&project), &["set_domains"]);
    assert_outcome(&written_by(&right, &project), "v1_set_domains", "pass", "");
    for (from, to, domain) in [("a.b: null, ", "", "a.b"), ("new", "other", "c.d")] {
        let other = story(&spec.replace(from, to));
        let written = written_by(&offering(Copier::of(&other), &["set_domains"]), &project);
        assert_outcome(&written, "v1_set_domains", "wrong", domain);
    }
}

#[test]
fn a_clean_up_takes_expired_commits_and_no_others() {
    let project = story(
        "description: x\nschema: {id: int}\nproperties: {delta.logRetentionDuration: interval 0 days}\n\
         commits: [create, {append: [1], then: [checkpoint]}, {append: [2], then: [checkpoint, clean_log]}]",
    );
    let cleaning = |clean: fn(&Path)| {
        let copier = offering(Copier::of(&project), &["clean_log"]);
        let idle = copier.pacing(|request| usize::from(request["op"] != "clean_log"));
        written_by(&idle.after("clean_log", clean), &project)
    };
    // It leaves the older checkpoint, which harms no reader.
    let right = cleaning(|table| {
        for version in 0..2 {
            let _ = std::fs::remove_file(commit_path(table, version));
        }
    });
    assert_outcome(&right, "v2_clean_log.on_dat", "pass", "");
    assert_outcome(&cleaning(|_| ()), "v2_clean_log.on_dat", "advisory", "");
    let from_the_middle = cleaning(|table| {
        let _ = std::fs::remove_file(commit_path(table, latest_version(table) - 1));
    });
    assert_outcome(&from_the_middle, "v2_clean_log.on_dat", "wrong", "missing");
}

#[test]
fn a_write_that_merges_schemas_goes_only_to_a_writer_that_offers_it() {
    let spec = "description: x\nschema: {id: int}\n\
        commits: [create, append: {columns: 'age int, id short', rows: [[40, 1]], merge_schema: true}]";
    let project = story(spec);
    assert_outcome(&written_by(&Copier::of(&project), &project), "v1_append", "unsupported", "writeOptions");

    let merging = |source| {
        let mut copier = Copier::of(source);
        copier.greeting.write_options = vec!["mergeSchema".to_owned(), "byName".to_owned()];
        copier
    };
    let right = merging(&project);
    assert_outcome(&written_by(&right, &project), "v1_append", "pass", "");
    assert_eq!(right.asked.lock().unwrap()[1]["mergeSchema"], json!(true));
    let dropping = story("description: x\nschema: {id: int}\ncommits: [create, append: [1]]");
    assert_outcome(&written_by(&merging(&dropping), &project), "v1_append", "wrong", "age");
}

#[test]
fn what_cannot_be_asked_is_skipped_with_its_reason() {
    let start = "description: x\nschema: {id: int}\ncommits: [create, append: [1]";
    for (end, words) in [
        (", analyze]", "statistics"),
        (", {delete: id = 1, txn: {app: a, version: 1}}]", "`txn`"),
        ("]\ntamper: [remove: {commit: 0}]\ninvalid: DELTA_TRUNCATED_TRANSACTION_LOG", "invalid"),
    ] {
        let project = Project::of_specs([("story", format!("{start}{end}")), ("twin", format!("{start}]"))]);
        let mut results = plan(&project).write(&Copier::of(&project), "writer", 1, &|| ()).unwrap();
        results.retain(|result| result.outcome == Outcome::Skipped);
        assert!(matches!(&results[..], [only] if only.message.contains(words)), "{end}: {results:#?}");
    }
}

#[test]
fn no_missing_feature_excuses_a_writer_that_cannot_read_its_own_table() {
    let project = story(
        "description: x\nschema: {id: int}\nproperties: {delta.columnMapping.mode: name}\n\
         commits: [create, append: [1]]",
    );
    let copier = offering(Copier::of(&project), &["read"]).failing("read", Failure::Refused("no".into()));
    assert!(copier.greeting().features.is_empty());
    let mut plan = plan(&project);
    plan.write(&copier, "copier", 1, &|| ()).unwrap();
    let by_other = outcomes(plan.read(&copier, "other", 1, &|| ()).unwrap());
    assert_outcome(&by_other, "read_from_copier", "unsupported", "");
    let by_itself = outcomes(plan.read(&copier, "copier", 1, &|| ()).unwrap());
    assert_outcome(&by_itself, "read_from_copier", "error", "");
}
