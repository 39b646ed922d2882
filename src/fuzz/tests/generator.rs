//! The generator reaches the whole grammar, keeps to its features, and is held back only by a table's rules.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::*;
use crate::diagnostic::codes::spec as codes;
use crate::fuzz::document::{entries, history, items};
use crate::fuzz::generate::{generate_live, rejections};
use crate::fuzz::traits;
use crate::protocol::features;
use crate::spec::grammar;

/// The keys and words of a document.
fn words_of(node: &Node, words: &mut BTreeSet<String>) {
    words.extend(node.text().map(str::to_owned));
    for (key, value) in entries(Some(node)) {
        words_of(key, words);
        words_of(value, words);
    }
    for item in items(Some(node)) {
        words_of(item, words);
    }
}

/// The keys that a JSON Schema defines, less those that are left out and all below them.
fn keys_of(schema: &Json, left_out: &[&str], keys: &mut BTreeSet<String>) {
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        if !left_out.contains(&key.as_str()) {
            keys.insert(key.clone());
            keys_of(inner, left_out, keys);
        }
    }
    for alternative in schema["anyOf"].as_array().into_iter().flatten() {
        keys_of(alternative, left_out, keys);
    }
    for key in ["items", "additionalProperties"] {
        if let Some(inner) = schema.get(key) {
            keys_of(inner, left_out, keys);
        }
    }
}

#[test]
fn it_draws_every_key_of_a_commit_and_every_feature_and_type() {
    let (mut words, mut seen) = (BTreeSet::new(), BTreeSet::new());
    for document in (0..600).into_par_iter().map(|seed| spec(seed, &FeatureSet::all())).collect::<Vec<_>>() {
        words_of(&document, &mut words);
        seen.extend(traits::of(&document));
    }
    // These spell a table in another way, state its answer, or make it invalid.
    let respellings = [
        "sql",
        "query",
        "repeat",
        "when",
        "from",
        "values",
        "expect",
        "nullable",
        "kind",
        "data_files",
        "column_names",
        "field_ids",
    ];
    // `tests/spark_statements` draws these, or their SQL, and has Spark for its oracle.
    let drawn_as_sql = "truncate merge_schema cast on source_as target_as when_not_matched_by_source do \
                        zorder_by move_columns drop_defaults drop_if_exists set_not_null";
    // Only specs have these.
    let never_drawn = ["dynamic", "target_size"];
    let left_out = [&respellings[..], &Vec::from_iter(drawn_as_sql.split(' ')), &never_drawn].concat();
    let mut keys = BTreeSet::new();
    keys_of(&grammar::json_schema()["definitions"]["commits"], &left_out, &mut keys);
    assert!(keys.contains("vector_storage") && keys.contains("sidecars"), "{keys:?}");
    assert_eq!(keys.difference(&words).collect::<Vec<_>>(), [""; 0]);

    let types = "boolean byte short long float double decimal string binary date timestamp timestamp_ntz variant void array map struct";
    let mut missing: Vec<_> = FeatureSet::all().names().collect();
    missing.extend(types.split(' '));
    missing.extend(["read: changes", "read: timestamp"]);
    missing.retain(|name| !seen.contains(*name));
    assert_eq!(missing, [""; 0]);
}

#[test]
fn it_keeps_to_the_features_that_it_is_given() {
    let given = FeatureSet::named(&["deletionVectors"]).unwrap();
    let mut used = BTreeSet::new();
    for seed in seeds(60) {
        for change in history(&spec(seed, &given)).unwrap().unwrap() {
            let in_use = features::in_use(&change.definition.schema, &change.definition.properties);
            used.extend(in_use.iter().map(|feature| feature.name.to_owned()));
            used.extend(change.protocol.features_for_readers());
        }
    }
    assert_eq!(Vec::from_iter(used), ["deletionVectors"]);
}

/// Otherwise the model could refuse sound SQL or values, and the generator would quietly go round it.
#[test]
fn what_the_model_refuses_is_never_ill_formed() {
    let ill_formed = [
        codes::UNKNOWN_KEY,
        codes::WRONG_KIND,
        codes::BAD_TYPE,
        codes::BAD_EXPRESSION,
        codes::ILL_TYPED,
        codes::ROW_LENGTH,
    ];
    let mut mistakes: Vec<_> = seeds(150).into_par_iter().flat_map(rejections).collect();
    assert!(!mistakes.is_empty());
    mistakes.retain(|mistake| ill_formed.contains(&mistake.code));
    assert_eq!(mistakes, []);
}

#[test]
fn a_seed_gives_one_spec() {
    let text = |seed| print(&generate("t", seed, &FeatureSet::all()), Syntax::Yaml);
    assert_eq!(text(1), text(1));
    assert_ne!(text(1), text(2));
}

#[test]
fn each_live_scenario_that_it_draws_builds() {
    let operations = "read append overwrite delete update merge alter optimize restore checkpoint vacuum";
    let operations: Vec<String> = operations.split(' ').map(str::to_owned).collect();
    let with_catalog = FeatureSet::named(&["catalogManaged"]).unwrap();
    let bench = TableBench::new().unwrap();
    for allowed in [FeatureSet::all(), with_catalog] {
        seeds(150).into_par_iter().for_each(|seed| {
            let document = generate_live("drawn", seed, &allowed, &operations);
            if let Err(fault) = bench.build(&document).unwrap() {
                panic!("seed {seed}: {}\n{}", fault.message, print(&document, Syntax::Yaml));
            }
        });
    }
}
