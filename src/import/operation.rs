//! The operation that turns one version's rows into the next one's, judged by what came and went.

use foldhash::HashSet;

use super::held_files::{FileTurnover, HeldLiveFiles, RowTurnover, rows_of};
use super::held_rows::{KeyedRow, rows_only_in};
use super::history::{HeldVersion, LoggedOperation};
use super::nodes::{SpecKeys, mapping, texts, word};
use super::notes::Notes;
use super::predicate::Candidates;
use super::rows::RowWriter;
use crate::expr::{identifier, literal};
use crate::protocol::schema::quote_name;
use crate::protocol::{Field, Value};
use crate::spec::Node;

/// The note on a version for which no better operation was found.
pub const REWRITTEN: &str =
    "written as `overwrite`: the rows are the same, but the files and the change feed differ";

/// The operations of the spec language.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OperationKind {
    Create,
    Append,
    Overwrite,
    Delete,
    Update,
    Merge,
    Alter,
    Optimize,
    Analyze,
    Restore,
    Empty,
}

/// An operation as a commit of the spec will have it.
pub struct InferredOperation {
    pub kind: OperationKind,
    pub value: Node,
}

impl OperationKind {
    /// Its key in a commit.
    pub fn key(self) -> &'static str {
        match self {
            Self::Create => "create",
            Self::Append => "append",
            Self::Overwrite => "overwrite",
            Self::Delete => "delete",
            Self::Update => "update",
            Self::Merge => "merge",
            Self::Alter => "alter",
            Self::Optimize => "optimize",
            Self::Analyze => "analyze",
            Self::Restore => "restore",
            Self::Empty => "empty",
        }
    }

    /// The operation of this kind, with this value under its key.
    pub fn with(self, value: Node) -> InferredOperation {
        InferredOperation { kind: self, value }
    }

    /// The operation of this kind, with nothing under its key.
    pub fn without_value(self) -> InferredOperation {
        self.with(word("null"))
    }

    /// For an operation that takes rows. A list that stands alone needs no key `rows`.
    pub fn with_rows(self, keys: SpecKeys) -> InferredOperation {
        match keys.as_slice() {
            [("rows", rows)] => self.with(rows.clone()),
            _ => self.with(mapping(keys)),
        }
    }
}

impl InferredOperation {
    /// Whether it takes some rows out of files, and may leave others.
    pub fn takes_rows_out(&self) -> bool {
        matches!(self.kind, OperationKind::Delete | OperationKind::Update | OperationKind::Merge)
            || self.value.get("where").is_some()
    }
}

/// `before` is the previous version's files, in this version's columns. `None` if no file came or went.
pub fn infer<'a>(
    before: &HeldLiveFiles<'a>,
    version: &'a HeldVersion,
    writer: &mut RowWriter,
    notes: &mut Notes,
) -> Option<InferredOperation> {
    let FileTurnover { removed, added } = &version.change;
    let adds_without_data_change = !version.commit.changes_data && version.commit.has_adds;
    if version.change.is_empty() {
        if adds_without_data_change && before.count() > 0 {
            return Some(OperationKind::Analyze.without_value());
        }
        return None;
    }

    // A file that is both removed and added has been given another deletion vector.
    let removed_paths: HashSet<&str> = removed.iter().map(|file| file.add.path.as_str()).collect();
    let new_files: Vec<_> =
        added.iter().filter(|file| !removed_paths.contains(file.add.path.as_str())).collect();
    if new_files.iter().any(|file| file.add.deletion_vector.is_some()) {
        notes.at(version.number, "a file arrives with a deletion vector; the spec has only its live rows");
    }
    if removed.is_empty() {
        if adds_without_data_change {
            notes.at(version.number, "rows are added with `dataChange: false`; in the spec it is true");
        }
        return Some(OperationKind::Append.with_rows(writer.files(added)));
    }

    let RowTurnover { went, came } = version.change.rows();
    if went.is_empty() && came.is_empty() && !version.commit.changes_data {
        return Some(OperationKind::Optimize.without_value());
    }
    let works_by_row = version.operation().works_by_row() || new_files.len() < added.len();
    if removed.len() == before.count() && !works_by_row {
        return Some(OperationKind::Overwrite.with_rows(writer.files(added)));
    }

    let rows_before = before.rows();
    let change = RowChange { before: &rows_before, went, came };
    let mut candidates = Candidates::new(writer.schema, &rows_before);
    // A writer that replaces partitions removes and adds whole files.
    if !works_by_row {
        let (removed_rows, added_rows) = (rows_of(removed), rows_of(added));
        if !added_rows.is_empty()
            && let Some(condition) = candidates.narrowest(&[removed_rows.as_slice(), &added_rows].concat())
            && condition.rows.len() == removed_rows.len()
        {
            return Some(overwrite_where(&condition.sql, writer.files(added)));
        }
    }
    if let Some(operation) = change.as_exact_operation(&mut candidates, version.operation(), writer) {
        return Some(operation);
    }
    notes.at(version.number, REWRITTEN);
    if let Some(operation) = change.as_partial_overwrite(&mut candidates, writer) {
        return Some(operation);
    }
    Some(OperationKind::Overwrite.with_rows(writer.files(&before.files_after(&version.change))))
}

fn overwrite_where(sql: &str, rows: SpecKeys) -> InferredOperation {
    let mut keys = vec![("where", word(sql))];
    keys.extend(rows);
    OperationKind::Overwrite.with_rows(keys)
}

/// What a commit that removes files does to the rows.
struct RowChange<'a> {
    /// All the rows of the previous version.
    before: &'a [&'a KeyedRow],
    went: Vec<&'a KeyedRow>,
    came: Vec<&'a KeyedRow>,
}

impl RowChange<'_> {
    /// An operation that touches no other rows. Of an update and a merge, the one that was logged is tried first.
    fn as_exact_operation(
        &self,
        candidates: &mut Candidates,
        logged: LoggedOperation,
        writer: &mut RowWriter,
    ) -> Option<InferredOperation> {
        if self.went.is_empty() && self.came.is_empty() {
            Some(OperationKind::Delete.with(word("false")))
        } else if self.went.is_empty() {
            Some(OperationKind::Append.with_rows(writer.rows(&self.came)))
        } else if self.came.is_empty() {
            Some(OperationKind::Delete.with(word(candidates.exactly(&self.went)?)))
        } else if logged == LoggedOperation::Merge {
            self.as_merge(writer).or_else(|| self.as_update(candidates, writer))
        } else {
            self.as_update(candidates, writer).or_else(|| self.as_merge(writer))
        }
    }

    /// An update in which each column that changes gets one value, or moves by one amount.
    fn as_update(&self, candidates: &mut Candidates, writer: &RowWriter) -> Option<InferredOperation> {
        if self.went.len() != self.came.len() {
            return None;
        }
        // Each guess is applied to these, which must in the end be the rows that came.
        let mut updated: Vec<Vec<Value>> = self.went.iter().map(|row| row.to_values(writer.schema)).collect();
        let mut set = Vec::new();
        for (column, field) in writer.schema.fields.iter().enumerate() {
            let new_keys = sorted_keys(&self.came, column);
            if sorted_keys(&self.went, column) == new_keys {
                continue;
            }
            let sql = if new_keys.first() == new_keys.last() {
                let value = self.came[0].value(column);
                for row in &mut updated {
                    row[column] = value.clone();
                }
                literal(value, &field.data_type)
            } else {
                let step =
                    least_integer(&self.came, column)?.checked_sub(least_integer(&self.went, column)?)?;
                for row in &mut updated {
                    if let Value::Integer(number) = &mut row[column] {
                        *number = number.checked_add(step)?;
                    }
                }
                let sign = if step < 0 { '-' } else { '+' };
                format!("{} {sign} {}", identifier(&field.name), step.unsigned_abs())
            };
            set.push((quote_name(&field.name), word(sql)));
        }
        let updated: Vec<KeyedRow> = updated.into_iter().map(KeyedRow::new).collect();
        if !rows_only_in(&updated.iter().collect::<Vec<_>>(), &self.came).is_empty() {
            return None;
        }
        let condition = candidates.exactly(&self.went)?;
        Some(OperationKind::Update.with(mapping([("set", mapping(set)), ("where", word(condition))])))
    }

    fn as_merge(&self, writer: &mut RowWriter) -> Option<InferredOperation> {
        let mut fields = writer.schema.fields.iter().enumerate();
        let (_, key) = fields.find(|(column, field)| self.is_merge_key(*column, field))?;
        let mut keys = vec![("key", texts([&key.name]))];
        keys.extend(writer.rows(&self.came));
        Some(OperationKind::Merge.with_rows(keys))
    }

    /// Whether the column pairs each row that went with one that came, and matches no row that stayed.
    fn is_merge_key(&self, column: usize, field: &Field) -> bool {
        if !field.data_type.is_comparable() || field.data_type.is_floating() || field.has_char() {
            return false;
        }
        let source_keys: HashSet<Vec<u8>> = self.came.iter().map(|row| row.key_of_column(column)).collect();
        if source_keys.len() < self.came.len() || self.came.iter().any(|row| row.value(column).is_null()) {
            return false;
        }
        let replaced_keys: HashSet<Vec<u8>> = self.went.iter().map(|row| row.key_of_column(column)).collect();
        let matched = self.before.iter().filter(|row| source_keys.contains(&row.key_of_column(column)));
        replaced_keys.len() == self.went.len()
            && replaced_keys.is_subset(&source_keys)
            && matched.count() == self.went.len()
    }

    /// Replaces as few rows as a condition can pick out, writing again those of them that stay.
    fn as_partial_overwrite(
        &self,
        candidates: &mut Candidates,
        writer: &mut RowWriter,
    ) -> Option<InferredOperation> {
        let condition = candidates.narrowest(&[self.went.as_slice(), &self.came].concat())?;
        if condition.is_always_true() {
            return None;
        }
        let mut rows = rows_only_in(&condition.rows, &self.went);
        rows.extend(&self.came);
        Some(overwrite_where(&condition.sql, writer.rows(&rows)))
    }
}

fn sorted_keys(rows: &[&KeyedRow], column: usize) -> Vec<Vec<u8>> {
    let mut keys: Vec<_> = rows.iter().map(|row| row.key_of_column(column)).collect();
    keys.sort_unstable();
    keys
}

fn least_integer(rows: &[&KeyedRow], column: usize) -> Option<i64> {
    let integers = rows.iter().filter_map(|row| match *row.value(column) {
        Value::Integer(number) => Some(number),
        _ => None,
    });
    integers.min()
}
