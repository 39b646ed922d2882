//! A table's resolved operations, which a built suite carries so that a writer can be made to perform them.
//! They are a spec in JSON with nothing left to expand, so the model gives the rows after each.

use std::fs::File;
use std::path::{Component, Path};

use crate::encode::folder::Folder;
use crate::error::{Error, OnPath, Result};
use crate::model::query::{self, ModelAnswer};
use crate::model::{self, BuildError, Change, writes};
use crate::protocol::{Schema, keys};
use crate::spec::convert::{Syntax, print};
use crate::spec::grammar::{CommitSpec, ListOf, Operation, RowList, RowSource, Spec, Sql};
use crate::spec::{At, Mistakes, Node, Span, SpecFile, TableSpec, values};

/// The file's name in a built table's folder.
pub const OPERATIONS_FILE: &str = "operations.json";
const KEPT_KEYS: [&str; 8] =
    ["name", "schema", "partition_by", "cluster_by", "properties", "features", "protocol", "commits"];

/// Writes nothing for a table whose point is in bytes that no writer can be asked for.
pub(super) fn write(table: &TableSpec, changes: &[Change], folder: &Folder) -> Result<()> {
    if !can_be_performed(&table.spec) {
        return Ok(());
    }
    let mut spec = table.spec.clone();
    for (commit, change) in spec.commits.value.0.iter_mut().zip(changes) {
        resolve_commit(&mut commit.value, change, &table.folder, folder)?;
    }
    spec.name = Some(table.name.clone());
    let mut entries = spec.to_node().entries().unwrap_or_default().to_vec();
    entries.retain(|(key, _)| KEPT_KEYS.contains(&key.key_text()));
    folder.write(OPERATIONS_FILE, print(&Node::map(entries, Span::default()), Syntax::Json).as_bytes(), None)
}

fn can_be_performed(spec: &Spec) -> bool {
    spec.tamper.is_empty()
        && spec.diagnostics.is_empty()
        && spec.commits.0.iter().all(|commit| commit.actions.is_empty() && commit.evolve.is_none())
}

/// Takes from a commit what a writer is not asked for, and copies its input files into the table's folder.
fn resolve_commit(
    commit: &mut CommitSpec,
    change: &Change,
    spec_folder: &Path,
    folder: &Folder,
) -> Result<()> {
    (commit.at, commit.after, commit.file_time, commit.expect) = (None, None, None, None);
    commit.write.clear();
    let schema = &change.definition.schema;
    let attempts = commit.refuses.iter_mut().map(|attempt| &mut attempt.operation);
    for (number, operation) in [&mut commit.operation].into_iter().chain(attempts).flatten().enumerate() {
        match operation.value.row_source_mut() {
            Some(RowSource::Listed(rows)) if number == 0 => normalise(rows, schema),
            Some(RowSource::Files(files)) if number == 0 => {
                for rows in &mut files.0 {
                    normalise(rows, schema);
                }
            }
            Some(RowSource::From(path)) => {
                let source = spec_folder.join(&path.value);
                path.value = format!("inputs/{}-{number}.parquet", change.version);
                folder.stream(&path.value, None, |stream| {
                    let mut file = File::open(&source).on_path("copy", &source)?;
                    std::io::copy(&mut file, stream).on_path("copy", &source)
                })?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// Spells every value in one way, so that specs that mean the same give the same file.
fn normalise(rows: &mut RowList, schema: &Schema) {
    *rows = ListOf(rows.0.iter().filter_map(|row| normal_row(row, schema)).collect());
}

fn normal_row(row: &Node, schema: &Schema) -> Option<Node> {
    // The model has reported them already.
    let ignored = &mut Mistakes::default();
    let cells = values::cells(row, schema, ignored)?;
    let mut given = Vec::new();
    for (cell, field) in cells.iter().zip(&schema.fields) {
        given.push(cell.map(|cell| values::of_field(cell, field, ignored)));
    }
    Some(values::row_to_node(&given, schema))
}

/// A suite may come from anywhere, so its operations read no file outside their table's folder.
fn check_inputs_are_inside(table: &TableSpec) -> Result<()> {
    for input in table.input_files() {
        let is_inside = input
            .strip_prefix(&table.folder)
            .is_ok_and(|inside| inside.components().all(|part| matches!(part, Component::Normal(_))));
        if !is_inside {
            return Err(Error(format!("`{}` is not a file inside the table", input.display())));
        }
    }
    Ok(())
}

/// The operations of a built table, and what the model makes of them.
pub struct Operations {
    pub table: TableSpec,
    /// One for each commit of `table`.
    pub changes: Vec<Change>,
}

/// An operation that a correct writer refuses, leaving the table as it was.
pub struct Forbidden {
    pub operation: Operation,
    /// Its rows, if it takes any. For a row that dat made up, `operation` is an `append` that lists none.
    pub input: Option<ModelAnswer>,
    pub rule: String,
}

impl Operations {
    /// `None` for a table that carries no operations.
    pub fn open(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(OPERATIONS_FILE);
        if !path.exists() {
            return Ok(None);
        }
        let loaded = SpecFile::read(&path)?.load();
        let mut mistakes = Mistakes::default();
        let table = loaded.tables.into_iter().next();
        if let Some(table) = &table {
            check_inputs_are_inside(table).on_path("read", &path)?;
        }
        let changes = table.as_ref().map(|table| model::run(table, &mut mistakes)).transpose()?;
        match loaded.mistakes.into_iter().chain(mistakes.into_vec()).next() {
            Some(mistake) => Err(mistake.message).on_path("read", &path),
            None => Ok(table.zip(changes).map(|(table, changes)| Self { table, changes })),
        }
    }

    /// The spec's commit of a version.
    pub fn commit(&self, version: usize) -> &CommitSpec {
        &self.table.spec.commits.0[version]
    }

    /// The rows that a version's operation takes, less the columns that the writer must fill itself.
    pub fn input(&self, version: usize) -> Result<Option<ModelAnswer>> {
        match self.commit(version).operation.as_deref() {
            Some(operation) => self.input_of(operation, version),
            None => Ok(None),
        }
    }

    fn input_of(&self, operation: &Operation, version: usize) -> Result<Option<ModelAnswer>> {
        let rows = operation
            .row_source()
            .map(|source| writes::source_rows(&self.table, &self.changes[version].definition, source));
        Ok(rows.transpose()?)
    }

    /// The model's rows at a version.
    pub fn rows_after(&self, version: usize) -> ModelAnswer {
        query::table(&self.changes[..=version], false)
    }

    /// What the spec's `refuses` lists after a version. After the last, also a write against each of the table's rules.
    pub fn forbidden_after(&self, version: usize) -> Result<Vec<Forbidden>> {
        let mut forbidden = Vec::new();
        for operation in
            self.commit(version).refuses.iter().filter_map(|attempt| attempt.operation.as_deref())
        {
            let rule = "the spec lists it under `refuses`".to_owned();
            forbidden.push(Forbidden {
                operation: operation.clone(),
                input: self.input_of(operation, version)?,
                rule,
            });
        }
        if version + 1 == self.changes.len() {
            for (rule, rows) in writes::forbidden_rows(&self.changes)? {
                forbidden.push(Forbidden {
                    operation: Operation::append(Vec::new()),
                    input: Some(rows),
                    rule,
                });
            }
            if self.changes[version].definition.enables(keys::APPEND_ONLY)
                && !self.rows_after(version).is_empty()
            {
                let operation = Operation::Delete(At::nowhere(Sql("true".to_owned())));
                forbidden.push(Forbidden {
                    operation,
                    input: None,
                    rule: "the table is append-only".to_owned(),
                });
            }
        }
        Ok(forbidden)
    }
}

/// Outside a build there is no spec to point into, so a mistake is only its message.
impl From<BuildError> for Error {
    fn from(fault: BuildError) -> Self {
        match fault {
            BuildError::Spec(mistake) => Self::malformed(mistake.message),
            BuildError::Machine(error) => error,
        }
    }
}
