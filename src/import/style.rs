//! The `write` options under which a commit's bytes look most like the real ones.

use std::sync::Arc;

use super::held_files::{FileTurnover, HeldDataFile};
use super::held_rows::has_part;
use super::history::HeldVersion;
use super::layout;
use super::nodes::{SpecKeys, mapping, without_empty, word};
use crate::encode::parquet::SKIPPED_DAYS;
use crate::protocol::features::DELETION_VECTORS;
use crate::protocol::time::MICROS_PER_DAY;
use crate::protocol::{DataType, Value};
use crate::reader::parquet::ParquetFile;
use crate::reader::{StoredTable, open_data_file};
use crate::spec::Decode;
use crate::spec::grammar::{Calendar, Timestamps};

/// An option of `write` that a commit gives evidence of.
#[derive(Clone, PartialEq)]
pub struct WriteChoice {
    option: &'static str,
    /// `None` for the option's default.
    value: Option<String>,
}

/// The choices that a commit shows. It has none for an option that would make no difference to it.
pub type WriteStyle = Vec<WriteChoice>;

/// The option with `value` if `is_chosen`, and else with its default.
pub fn choice(option: &'static str, value: &str, is_chosen: bool) -> WriteChoice {
    WriteChoice { option, value: if is_chosen { Some(value.to_owned()) } else { None } }
}

/// The option with a value of the grammar's own type.
fn choice_of(option: &'static str, value: &impl Decode) -> WriteChoice {
    choice(option, value.encode().key_text(), !value.is_absent())
}

/// Whether a history has had values that some options cannot hold. The spec's commit may rewrite other rows than
/// the real one did, so its options must suit them all.
#[derive(Clone, Copy, Default)]
pub struct AwkwardValues {
    finer_than_millis: bool,
    on_skipped_day: bool,
}

impl AwkwardValues {
    /// Takes in the rows that the next version brings.
    pub fn take_in(&mut self, version: &HeldVersion) {
        for row in [version.reread.rows().came, version.change.rows().came].concat() {
            for value in row.stored_values() {
                self.finer_than_millis |= has_part(value, &is_finer_than_millis);
                self.on_skipped_day |= has_part(value, &is_on_skipped_day);
            }
        }
    }
}

/// `takes_rows_out` says that the operation deletes by row.
pub fn of(
    table: &StoredTable,
    version: &HeldVersion,
    awkward: AwkwardValues,
    takes_rows_out: bool,
) -> WriteStyle {
    let added = &version.change.added;
    let mut style = WriteStyle::new();
    if version.commit.has_actions {
        style.push(choice("commit_info", "false", !version.commit.has_commit_info));
    }
    if version.commit.has_adds {
        style.push(WriteChoice { option: "stats", value: version.commit.statistics.map(str::to_owned) });
    }
    if takes_rows_out {
        style.extend(choices_for_deletes(version));
    }
    style.extend(choices_for_partitions(version, added));
    if let Some(first) = added.first()
        && let Ok(file) = open_data_file(&table.store, &first.add.path)
    {
        style.extend(choices_for_parquet(&file, version, awkward));
    }
    style
}

/// The choices that a new data file shows. An option that cannot hold the awkward values keeps its default.
fn choices_for_parquet(file: &ParquetFile, version: &HeldVersion, awkward: AwkwardValues) -> WriteStyle {
    let schema = &file.declared_schema;
    let mut style = WriteStyle::new();
    let has_timestamps = version.schema().contains(&|data_type| *data_type == DataType::Timestamp);
    if has_timestamps && let Some(mut timestamps) = layout::timestamps(schema) {
        if timestamps == Timestamps::Millis && awkward.finer_than_millis {
            timestamps = Timestamps::Micros;
        }
        style.push(choice_of("timestamps", &timestamps));
    }
    if has_timestamps || version.schema().contains(&|data_type| *data_type == DataType::Date) {
        let mut calendar = layout::calendar(file.calendar);
        if calendar != Calendar::Proleptic && awkward.on_skipped_day {
            calendar = Calendar::Proleptic;
        }
        style.push(choice_of("calendar", &calendar));
    }
    if let Some(decimals) = layout::decimals(schema) {
        style.push(choice_of("decimals", &decimals));
    }
    if let Some(lists) = layout::lists(schema) {
        style.push(choice_of("lists", &lists));
    }
    style
}

fn is_finer_than_millis(value: &Value) -> bool {
    matches!(value, Value::Timestamp(micros) if micros % 1000 != 0)
}

fn is_on_skipped_day(value: &Value) -> bool {
    match value {
        Value::Date(day) => SKIPPED_DAYS.contains(day),
        Value::Timestamp(micros) => SKIPPED_DAYS.contains(&(micros.div_euclid(MICROS_PER_DAY) as i32)),
        _ => false,
    }
}

fn choices_for_deletes(version: &HeldVersion) -> WriteStyle {
    let FileTurnover { removed, added } = &version.change;
    let mut style = WriteStyle::new();
    let vectors: Vec<_> = added.iter().filter_map(|file| file.add.deletion_vector.as_ref()).collect();
    if !vectors.is_empty() {
        let is_inline = vectors.iter().all(|vector| vector.storage_type == "i");
        style.push(choice("vector_storage", "inline", is_inline));
    }
    if version.definition.is_active(&DELETION_VECTORS) {
        // A writer has the choice only where some rows of a removed file stay in the table.
        let removed_rows = removed.iter().map(|file| file.rows.len()).sum();
        if version.change.rows().went.len() < removed_rows {
            style.push(choice("deletes", "rewrite", vectors.is_empty()));
        }
    }
    style
}

fn choices_for_partitions(version: &HeldVersion, added: &[Arc<HeldDataFile>]) -> WriteStyle {
    let definition = &version.definition;
    let (mut timestamps, mut nulls) = (Vec::new(), Vec::new());
    for field in definition.partition_fields() {
        for file in added {
            match definition.partition_text(field, &file.add.partition_values) {
                Some(null @ (None | Some(""))) => nulls.push(null),
                Some(Some(text)) if field.data_type == DataType::Timestamp => timestamps.push(text),
                _ => {}
            }
        }
    }
    let mut style = WriteStyle::new();
    if !timestamps.is_empty() {
        style.push(choice(
            "timestamp_partitions",
            "local",
            timestamps.iter().any(|text| !text.ends_with('Z')),
        ));
    }
    if !nulls.is_empty() {
        style.push(choice("null_partitions", "empty", nulls.contains(&Some(""))));
    }
    style
}

/// Takes out of the commits' styles the options on which they all agree, for the top-level `write`.
pub fn hoist(styles: &mut [WriteStyle]) -> WriteStyle {
    let mut distinct = WriteStyle::new();
    for choice in styles.iter().flatten() {
        if !distinct.contains(choice) {
            distinct.push(choice.clone());
        }
    }
    let mut shared = distinct.clone();
    shared.retain(|choice| distinct.iter().all(|other| other.option != choice.option || other == choice));
    for style in styles {
        style.retain(|choice| !shared.contains(choice));
    }
    shared
}

/// Adds choices to a style, in place of any that it has for the same options.
pub fn overrule(style: &mut WriteStyle, choices: WriteStyle) {
    for choice in choices {
        style.retain(|other| other.option != choice.option);
        style.push(choice);
    }
}

/// The key `write`, unless every choice is a default.
pub fn write_key(style: &WriteStyle) -> SpecKeys {
    let mut options = Vec::new();
    for choice in style {
        if let Some(value) = &choice.value {
            options.push((choice.option, word(value)));
        }
    }
    without_empty([("write", mapping(options))])
}
