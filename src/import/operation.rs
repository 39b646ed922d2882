//! The operation that turns one version's rows into the next one's, judged by what came and went.

use std::sync::Arc;

use foldhash::HashSet;

use super::history::{File, Row, Version, files_only_in, rows_of, rows_only_in};
use super::nodes::{Keys, mapping, texts, word};
use super::notes::Notes;
use super::predicate::Candidates;
use super::rows::RowWriter;
use crate::compare::exact_row_key;
use crate::expr::literal;
use crate::protocol::actions::Action;
use crate::protocol::schema::quote_name;
use crate::spec::Node;

/// A commit's key, and its value.
pub type Operation = (&'static str, Node);

pub fn bare(name: &'static str) -> Operation {
    (name, word("null"))
}

/// An operation whose value is a source of rows; a lone list needs no `rows`.
pub fn writing(name: &'static str, keys: Keys) -> Operation {
    match &keys[..] {
        [("rows", rows)] => (name, rows.clone()),
        _ => (name, mapping(keys)),
    }
}

/// `before` is the previous version's files, in this version's columns. `None` if no file came or went.
pub fn infer(
    before: &[Arc<File>],
    version: &Version,
    writer: &mut RowWriter,
    notes: &mut Notes,
) -> Option<Operation> {
    let (removed, added) = (files_only_in(before, &version.files), files_only_in(&version.files, before));
    let changes_data = |action: &Action| match action {
        Action::Add(add) => add.data_change,
        Action::Remove(remove) => remove.data_change,
        _ => false,
    };
    let changes_data = version.actions.iter().any(changes_data);
    if removed.is_empty() && added.is_empty() {
        return (!changes_data && version.adds().next().is_some() && !before.is_empty())
            .then(|| bare("analyze"));
    }
    let old_paths: HashSet<&str> = removed.iter().map(|file| file.add.path.as_str()).collect();
    let is_new = |file: &&Arc<File>| !old_paths.contains(file.add.path.as_str());
    if added.iter().filter(is_new).any(|file| file.add.deletion_vector.is_some()) {
        notes.at(version.number(), "a file arrives with a deletion vector; the spec has only its live rows");
    }
    if removed.is_empty() {
        if !changes_data && version.adds().next().is_some() {
            notes.at(version.number(), "rows are added with `dataChange: false`; in the spec it is true");
        }
        return Some(writing("append", writer.files(&added)));
    }
    let (old, new) = (rows_of(&removed), rows_of(&added));
    let rewrite =
        Rewrite { before: &rows_of(before), gone: rows_only_in(&old, &new), came: rows_only_in(&new, &old) };
    if rewrite.gone.is_empty() && rewrite.came.is_empty() && !changes_data {
        return Some(bare("optimize"));
    }
    let is_by_row = ["DELETE", "UPDATE", "MERGE"].contains(&version.operation())
        || !added.iter().all(|file| is_new(&file));
    if removed.len() == before.len() && !is_by_row {
        return Some(writing("overwrite", writer.files(&added)));
    }
    let candidates = Candidates::new(writer.schema, rewrite.before);
    // A writer that replaces partitions removes and adds whole files.
    let whole_files = candidates.as_ref().filter(|_| !is_by_row && !new.is_empty()).and_then(|candidates| {
        let (sql, _) = candidates
            .narrowest(&[&old[..], &new[..]].concat())
            .filter(|(_, rows)| rows.len() == old.len())?;
        Some(writing("overwrite", [vec![("where", word(sql))], writer.files(&added)].concat()))
    });
    let exact = whole_files.or_else(|| rewrite.exactly(candidates.as_ref()?, version.operation(), writer));
    Some(exact.unwrap_or_else(|| {
        notes.at(version.number(), REWRITTEN);
        let replaced = candidates.and_then(|candidates| rewrite.as_replacement(&candidates, writer));
        replaced.unwrap_or_else(|| writing("overwrite", writer.files(&version.files)))
    }))
}

pub const REWRITTEN: &str =
    "written as `overwrite`: the rows are the same, but the files and the change feed differ";

/// A commit that removes files.
struct Rewrite<'a> {
    before: &'a [&'a Row],
    gone: Vec<&'a Row>,
    came: Vec<&'a Row>,
}

impl Rewrite<'_> {
    /// An operation that touches no other rows.
    fn exactly(&self, candidates: &Candidates, named: &str, writer: &mut RowWriter) -> Option<Operation> {
        match (self.gone.is_empty(), self.came.is_empty()) {
            (true, true) => Some(("delete", word("false"))),
            (true, false) => Some(writing("append", writer.rows(&self.came))),
            (false, true) => Some(("delete", word(candidates.exactly(&self.gone)?))),
            (false, false) if named == "MERGE" => {
                self.as_merge(writer).or_else(|| self.as_update(candidates, writer))
            }
            (false, false) => self.as_update(candidates, writer).or_else(|| self.as_merge(writer)),
        }
    }

    /// Each column that changes gets one value, or moves by one amount.
    fn as_update(&self, candidates: &Candidates, writer: &RowWriter) -> Option<Operation> {
        use crate::protocol::Value::Integer;
        (self.gone.len() == self.came.len()).then_some(())?;
        let (mut set, mut updated) =
            (Vec::new(), self.gone.iter().map(|row| row.values.clone()).collect::<Vec<_>>());
        for (column, field) in writer.schema.fields.iter().enumerate() {
            let sorted_keys = |rows: &[&Row]| {
                let mut keys: Vec<_> =
                    rows.iter().map(|row| exact_row_key(&row.values[column..=column])).collect();
                keys.sort_unstable();
                keys
            };
            let least = |rows: &[&Row]| {
                rows.iter()
                    .filter_map(
                        |row| if let Integer(number) = row.values[column] { Some(number) } else { None },
                    )
                    .min()
            };
            let (old, new) = (sorted_keys(&self.gone), sorted_keys(&self.came));
            if old == new {
                continue;
            }
            let sql = if new.first() == new.last() {
                let value = &self.came[0].values[column];
                updated.iter_mut().for_each(|row| row[column] = value.clone());
                literal(value, &field.data_type)
            } else {
                let step = least(&self.came)?.checked_sub(least(&self.gone)?)?;
                for row in &mut updated {
                    if let Integer(number) = &mut row[column] {
                        *number = number.checked_add(step)?;
                    }
                }
                format!(
                    "{} {} {}",
                    crate::expr::identifier(&field.name),
                    if step < 0 { '-' } else { '+' },
                    step.unsigned_abs()
                )
            };
            set.push((quote_name(&field.name), word(sql)));
        }
        let updated: Vec<Row> =
            updated.into_iter().map(|values| Row { key: exact_row_key(&values), values }).collect();
        rows_only_in(&updated.iter().collect::<Vec<_>>(), &self.came).is_empty().then_some(())?;
        Some(("update", mapping([("set", mapping(set)), ("where", word(candidates.exactly(&self.gone)?))])))
    }

    /// One column pairs each row that went with one that came.
    fn as_merge(&self, writer: &mut RowWriter) -> Option<Operation> {
        let is_key = |(column, field): &(usize, &crate::protocol::Field)| {
            let key = |row: &&Row| exact_row_key(&row.values[*column..=*column]);
            let keys: HashSet<Vec<u8>> = self.came.iter().map(key).collect();
            field.data_type.is_comparable()
                && !field.data_type.is_floating()
                && keys.len() == self.came.len()
                && self.came.iter().all(|row| !row.values[*column].is_null())
                && self.gone.iter().map(key).filter(|key| keys.contains(key)).collect::<HashSet<_>>().len()
                    == self.gone.len()
                && self.before.iter().filter(|row| keys.contains(&key(row))).count() == self.gone.len()
        };
        let (_, key) = writer.schema.fields.iter().enumerate().find(is_key)?;
        Some(writing("merge", [vec![("key", texts([&key.name]))], writer.rows(&self.came)].concat()))
    }

    /// Replaces as few rows as a condition can pick out, writing again those of them that stay.
    fn as_replacement(&self, candidates: &Candidates, writer: &mut RowWriter) -> Option<Operation> {
        let (sql, replaced) = candidates.narrowest(&[&self.gone[..], &self.came[..]].concat())?;
        let rows = [rows_only_in(&replaced, &self.gone), self.came.clone()].concat();
        (sql != "true")
            .then(|| writing("overwrite", [vec![("where", word(sql))], writer.rows(&rows)].concat()))
    }
}
