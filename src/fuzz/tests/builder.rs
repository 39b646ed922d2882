//! Every generated table is valid, reads back as the model says, and is the same bytes however it is built.

use super::reader::OwnReader;
use super::*;
use crate::runner::{Outcome, run_table};
use crate::spec::{SpecFile, TableSpec};

#[test]
fn the_validator_passes_it_and_the_reader_returns_the_models_rows() {
    let reader = OwnReader::sound();
    for_all(200, &FeatureSet::all(), |_, table| {
        if let Some(fault) = table.validate().unwrap() {
            return Err(fault);
        }
        let results = run_table(&table.built, &reader).unwrap();
        if let Some(failure) = results.iter().find(|result| result.outcome.is_failure()) {
            return Err(dat_fault(&failure.outcome.to_string(), failure));
        }
        if !results.iter().any(|result| result.check == "read_latest" && result.outcome == Outcome::Pass) {
            return Err(dat_fault("unread", "the latest version was not read"));
        }
        Ok(())
    });
}

#[test]
fn the_validator_passes_these_rare_tables() {
    let bench = TableBench::new().unwrap();
    for keys in [
        "schema: {a: 'array<struct<v variant not null>>'}, commits: [append: [[[null]]]]",
        "schema: {a: int}, properties: {delta.enableChangeDataFeed: true},
         commits: [append: [1], merge: {key: a, when_matched: delete, rows: [1, 2]}]",
        "schema: {a: int, b: int}, properties: {delta.columnMapping.mode: name},
         commits: [append: [[1, 2]], alter: {drop_features: [columnMapping], reorder: [b]}]",
        "schema: {a: int}, properties: {delta.enableChangeDataFeed: true}, commits: [append: [1],
         {evolve: {set_properties: {delta.columnMapping.mode: name}, add_columns: {b: int}}, update: {set: {b: 3}}}]",
        "schema: {a: int, b: float}, partition_by: [b], properties: {delta.enableTypeWidening: true},
         commits: [append: [[1, 1.1]], alter: {change_type: {b: double}}]",
        "schema: {b: date}, commits: [append: [2024-01-01],
         {overwrite: {schema: {b: double}, rows: []}, then: [checkpoint]}, {restore: 0, then: [clean_log]}]",
        "schema: {a: 'array<array<int> not null>'}, write: {lists: legacy}, commits: [append: [[[[1]]]]]",
    ] {
        let loaded = SpecFile::from_text("t.yaml".as_ref(), &format!("{{{keys}}}")).load();
        let table = bench.build(&loaded.tables[0].spec.to_node()).unwrap().unwrap();
        assert_eq!(table.validate().unwrap(), None, "{keys}");
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let bench = TableBench::new().unwrap();
    for seed in seeds(40) {
        let document = spec(seed, &FeatureSet::all());
        let on_one = on_threads(1, || Ok(bench.build(&document).unwrap().unwrap().digest())).unwrap();
        let on_four = on_threads(4, || Ok(bench.build(&document).unwrap().unwrap().digest())).unwrap();
        assert_eq!(on_one, on_four, "seed {seed}");
    }
}

#[test]
fn a_spec_printed_and_read_back_builds_the_same_bytes() {
    let bench = TableBench::new().unwrap();
    for_all(40, &FeatureSet::all(), |document, table| {
        let encoded = TableSpec::of_document(document).unwrap().spec.to_node();
        for text in
            [print(document, Syntax::Yaml), print(&encoded, Syntax::Yaml), print(&encoded, Syntax::Json)]
        {
            let loaded = SpecFile::from_text("printed.yaml".as_ref(), &text).load();
            if let Some(mistake) = loaded.mistakes.first() {
                return Err(dat_fault("unreadable", format!("{}\n{text}", mistake.message)));
            }
            let again = bench.build(&loaded.tables[0].spec.to_node()).unwrap()?;
            if again.digest() != table.digest() {
                return Err(dat_fault("another digest", text));
            }
        }
        Ok(())
    });
}
