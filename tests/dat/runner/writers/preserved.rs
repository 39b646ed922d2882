//! A step must keep the table's id, protocol, properties, transactions and domains.

use std::path::Path;

use serde_json::{Value as Json, json};

use super::copier::{Copier, actions};
use super::{assert_outcome, story, written_by};

/// Makes the action that a faulty writer adds to its commit.
type ExtraAction = fn(&Path) -> Json;

const SHARED: &str = "
description: A table that other applications use too.
schema: {id: long}
features: [domainMetadata, appendOnly]
commits:
  - create: null
    txn: {app: stream, version: 7}
    domains: {notes: kept}
  - append: [1]
";

fn metadata_with(table: &Path, key: &str, value: Json) -> Json {
    let mut metadata = actions(table, 0, "metaData").remove(0);
    metadata[key] = value;
    json!({"metaData": metadata})
}

fn protocol_with(features: &[&str]) -> Json {
    json!({"protocol": {"minReaderVersion": 1, "minWriterVersion": 7, "writerFeatures": features}})
}

#[test]
fn what_was_there_must_stay() {
    let project = story(SHARED);
    let faults: [(ExtraAction, &str); 6] = [
        (
            |table| metadata_with(table, "id", json!("9d6e8c52-3b8f-4a53-8f0b-1c7d2e4f5a60")),
            "changes the table's id",
        ),
        (|_| protocol_with(&["domainMetadata"]), "takes `appendOnly` out of the protocol"),
        (|_| json!({"txn": {"appId": "stream", "version": 6}}), "moves the `txn` of `stream` from 7 to 6"),
        (|_| json!({"txn": {"appId": "stream", "version": 8}}), "moves the `txn` of `stream` from 7 to 8"),
        (
            |_| json!({"domainMetadata": {"domain": "notes", "configuration": "kept", "removed": true}}),
            "removes the domain",
        ),
        (
            |_| json!({"domainMetadata": {"domain": "notes", "configuration": "new", "removed": false}}),
            "changes the domain",
        ),
    ];
    for (fault, part) in faults {
        let copier = Copier::of(&project).without("create").adding("append", fault);
        assert_outcome(&written_by(&copier, &project), "v1_append", "wrong", part);
    }
}

#[test]
fn a_writer_may_add_things_of_its_own() {
    let project = story(SHARED);
    let copier = Copier::of(&project)
        .without("create")
        .adding("append", |table| metadata_with(table, "configuration", json!({"writer": "mine"})))
        .adding("append", |_| protocol_with(&["domainMetadata", "appendOnly", "invariants"]))
        .adding("append", |_| json!({"txn": {"appId": "mine", "version": 1}}))
        .adding(
            "append",
            |_| json!({"domainMetadata": {"domain": "mine", "configuration": "", "removed": false}}),
        );
    assert_outcome(&written_by(&copier, &project), "v1_append", "pass", "");
}

#[test]
fn a_version_number_may_give_way_to_a_list_but_not_to_a_lower_number() {
    let project = story("description: Plain.\nschema: {id: long}\ncommits: [create, append: [1]]");
    let listing = Copier::of(&project).adding("append", |_| protocol_with(&["domainMetadata"]));
    assert_outcome(&written_by(&listing, &project), "v1_append", "pass", "");
    let lower = Copier::of(&project)
        .adding("append", |_| json!({"protocol": {"minReaderVersion": 1, "minWriterVersion": 1}}));
    assert_outcome(&written_by(&lower, &project), "v1_append", "wrong", "out of the protocol");
}

#[test]
fn a_property_must_not_be_off_even_for_one_commit() {
    let start = "description: A feed.\nschema: {id: long}\nproperties: {delta.enableChangeDataFeed: true}\n";
    let project = story(&format!("{start}commits: [create, append: [1]]"));
    let switching = story(&format!(
        "{start}commits: [create, alter: {{unset_properties: [delta.enableChangeDataFeed]}}, append: [1], \
         alter: {{set_properties: {{delta.enableChangeDataFeed: true}}}}]"
    ));
    let copier = Copier::of(&switching).pacing(|request| if request["op"] == "append" { 3 } else { 1 });
    let part = "version 1 drops the property delta.enableChangeDataFeed";
    assert_outcome(&written_by(&copier, &project), "v1_append", "wrong", part);
}

#[test]
fn a_property_need_not_be_stored_only_if_its_value_means_the_same_as_none() {
    let start = "description: x\nschema: {id: long}\ncommits: [create, append: [1]]\n";
    let without = story(start);
    for (property, outcome) in [
        ("delta.columnMapping.mode: none", "pass"),
        ("delta.appendOnly: false", "pass"),
        ("delta.appendOnly: true", "wrong"),
        ("delta.checkpoint.writeStatsAsJson: false", "wrong"),
    ] {
        let project = story(&format!("{start}properties: {{{property}}}"));
        assert_outcome(&written_by(&Copier::of(&without), &project), "create", outcome, "");
    }
}
