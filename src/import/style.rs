//! The `write` options under which a commit's bytes look most like the real ones.

use std::sync::Arc;

use arrow::datatypes::DataType as Arrow;

use super::history::{File, Version, files_only_in, rows_of, rows_only_in};
use crate::protocol::features::DELETION_VECTORS;
use crate::protocol::int96::INT96_ZONE;
use crate::protocol::{DataType, Field};
use crate::reader::{Table, open_data_file};

/// Each option that the commit shows, with its value, or `None` where that is the default.
pub type Style = Vec<(&'static str, Option<&'static str>)>;

/// `before` is the previous version's files, and `takes_rows_out` says that the operation deletes by row.
pub fn of(table: &Table, version: &Version, before: &[Arc<File>], takes_rows_out: bool) -> Style {
    let (added, removed) = (&files_only_in(&version.files, before), &files_only_in(before, &version.files));
    let (mut style, definition) = (Style::new(), version.definition());
    let mut choose = |option, is_shown: bool, value: Option<&'static str>| {
        style.extend(is_shown.then_some((option, value)))
    };
    choose("commit_info", !version.actions.is_empty(), version.commit_info().is_none().then_some("false"));

    // A checkpoint may have dropped the statistics that a commit had.
    let adds: Vec<_> = version.adds().collect();
    let has = |key: &str| adds.iter().any(|add| add.stats.as_ref().is_some_and(|stats| stats.contains(key)));
    let stats = [("minValues", None), ("nullCount", Some("nulls")), ("numRecords", Some("counts"))];
    let stats = stats.into_iter().find(|(key, _)| has(key)).map_or(Some("none"), |(_, detail)| detail);
    choose("stats", !adds.is_empty(), stats);

    let vectors: Vec<_> = added.iter().filter_map(|file| file.add.deletion_vector.as_ref()).collect();
    let is_inline = vectors.iter().all(|vector| vector.storage_type == "i");
    choose("vector_storage", takes_rows_out && !vectors.is_empty(), is_inline.then_some("inline"));
    let keeps_rows = || rows_only_in(&rows_of(removed), &rows_of(added)).len() < rows_of(removed).len();
    let could_use_vectors = takes_rows_out && definition.is_active(&DELETION_VECTORS) && keeps_rows();
    choose("deletes", could_use_vectors, vectors.is_empty().then_some("rewrite"));

    let texts = |wanted: fn(&Field) -> bool| {
        let fields = definition.partition_fields().filter(move |field| wanted(field));
        fields.flat_map(|field| {
            added.iter().filter_map(|file| definition.partition_text(field, &file.add.partition_values))
        })
    };
    let times: Vec<&str> = texts(|field| field.data_type == DataType::Timestamp)
        .flatten()
        .filter(|text| !text.is_empty())
        .collect();
    choose(
        "timestamp_partitions",
        !times.is_empty(),
        times.iter().any(|text| !text.ends_with('Z')).then_some("local"),
    );
    let nulls: Vec<Option<&str>> = texts(|_| true).filter(|text| text.is_none_or(str::is_empty)).collect();
    choose("null_partitions", !nulls.is_empty(), nulls.contains(&Some("")).then_some("empty"));

    let has_times = version.schema.contains(&|data_type| *data_type == DataType::Timestamp);
    let first = added
        .first()
        .filter(|_| has_times)
        .and_then(|file| open_data_file(&table.store, &file.add.path).ok());
    let is_int96 = first.iter().flat_map(|file| file.fields()).any(|field| has_int96(field.data_type()));
    choose("timestamps", first.is_some(), is_int96.then_some("int96"));
    style
}

fn has_int96(data_type: &Arrow) -> bool {
    match data_type {
        Arrow::Timestamp(_, zone) => zone.as_deref() == Some(INT96_ZONE),
        Arrow::Struct(fields) => fields.iter().any(|field| has_int96(field.data_type())),
        Arrow::List(inner) | Arrow::Map(inner, _) => has_int96(inner.data_type()),
        _ => false,
    }
}

/// Takes out of the commits' styles the options on which they all agree, for the top-level `write`.
pub fn hoist(styles: &mut [Style]) -> Style {
    let mut shared: Style = Vec::new();
    for choice in styles.iter().flatten() {
        let is_disputed = || styles.iter().flatten().any(|other| other.0 == choice.0 && other != choice);
        if !shared.contains(choice) && !is_disputed() {
            shared.push(*choice);
        }
    }
    styles.iter_mut().for_each(|style| style.retain(|choice| !shared.contains(choice)));
    shared
}
