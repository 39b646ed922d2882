//! Writes a table's operations file: its spec with only what a writer is asked for and what it takes to make the
//! table again, and nothing left to expand.

use std::fs::File;
use std::path::Path;

use super::OPERATIONS_FILE;
use crate::encode::folder::Folder;
use crate::error::{OnPath, Result};
use crate::model::Change;
use crate::protocol::Schema;
use crate::spec::grammar::{CommitSpec, ListOf, Operation, RowList, RowSource, Spec};
use crate::spec::print::{Syntax, print};
use crate::spec::{Mistakes, Node, Span, TableSpec, values};

/// The top-level keys that say what the table holds and how dat writes it. The others are about checks.
const KEPT_KEYS: [&str; 9] = [
    "name",
    "schema",
    "partition_by",
    "cluster_by",
    "properties",
    "features",
    "protocol",
    "write",
    "commits",
];

/// Writes the operations file, unless the table's point is in bytes that no writer can be asked for.
pub fn write(table: &TableSpec, changes: &[Change], folder: &Folder) -> Result<()> {
    if !can_be_performed(&table.spec) {
        return Ok(());
    }
    let mut spec = table.spec.clone();
    for (commit, change) in spec.commits.value.0.iter_mut().zip(changes) {
        resolve_commit(&mut commit.value, change, &table.folder, folder)?;
    }
    spec.name = Some(table.name.clone());
    write_spec(&spec, &[], OPERATIONS_FILE, folder)
}

/// Writes the keys of a spec that say what its table holds, and `more_keys`, to a file in the table's folder.
pub fn write_spec(spec: &Spec, more_keys: &[&str], file: &str, folder: &Folder) -> Result<()> {
    let mut entries = spec.to_node().entries().unwrap_or_default().to_vec();
    entries.retain(|(key, _)| KEPT_KEYS.contains(&key.key_text()) || more_keys.contains(&key.key_text()));
    let json = print(&Node::map(entries, Span::default()), Syntax::Json);
    folder.write(file, json.as_bytes(), None)
}

fn can_be_performed(spec: &Spec) -> bool {
    spec.tamper.is_empty()
        && spec.diagnostics.is_empty()
        && spec.commits.0.iter().all(|commit| commit.actions.is_empty())
}

/// Takes from a commit what is about checks, and copies its input files into the table's folder.
fn resolve_commit(
    commit: &mut CommitSpec,
    change: &Change,
    spec_folder: &Path,
    folder: &Folder,
) -> Result<()> {
    commit.expect = None;
    for (number, operation) in commit.operations_mut().flatten().enumerate() {
        // Only the first operation, which as a rule is the commit's own, has its rows respelled. Those of a
        // refused one need not fit the schema.
        if number == 0 && !operation.given_rows().is_some_and(|given| given.has_own_columns()) {
            normalise_listed_rows(&mut operation.value, &change.definition.schema);
        }
        if let Some(RowSource::From(path)) = operation.value.row_source_mut() {
            let source = spec_folder.join(&path.value);
            path.value = format!("inputs/{}-{number}.parquet", change.version);
            copy_input(&source, &path.value, folder)?;
        }
    }
    Ok(())
}

/// Copies a file of rows into the table's folder.
pub fn copy_input(source: &Path, path: &str, folder: &Folder) -> Result<()> {
    let mut file = File::open(source).on_path("copy", source)?;
    folder.stream(path, None, |stream| std::io::copy(&mut file, stream).on_path("copy", source))?;
    Ok(())
}

/// Spells every value in one way, so that specs that mean the same give the same file.
fn normalise_listed_rows(operation: &mut Operation, schema: &Schema) {
    match operation.row_source_mut() {
        Some(RowSource::Listed(rows)) => *rows = normal_rows(rows, schema),
        Some(RowSource::Files(files)) => {
            for rows in &mut files.0 {
                *rows = normal_rows(rows, schema);
            }
        }
        _ => {}
    }
}

fn normal_rows(rows: &RowList, schema: &Schema) -> RowList {
    ListOf(rows.0.iter().filter_map(|row| normal_row(row, schema)).collect())
}

fn normal_row(row: &Node, schema: &Schema) -> Option<Node> {
    // The model has reported any mistakes already.
    let ignored = &mut Mistakes::default();
    let cells = values::cells(row, schema, ignored)?;
    let mut given = Vec::new();
    for (cell, field) in cells.iter().zip(&schema.fields) {
        given.push(cell.map(|cell| values::of_field(cell, field, ignored)));
    }
    Some(values::row_to_node(&given, schema))
}
