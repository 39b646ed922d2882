//! `merge`: matches source rows to the table's rows by key.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray};
use arrow::datatypes::{Float32Type, Float64Type};
use arrow::row::{RowConverter, SortField};
use foldhash::HashMap;
use roaring::RoaringBitmap;

use super::delete::ReplacementRows;
use super::illegal_commit;
use super::search::{BatchMatch, FileMatch};
use crate::diagnostic::codes::spec as codes;
use crate::model::rows::{Batch, LazyRows, OutputColumn, PositionsBuilder, all_positions};
use crate::model::rules::Filler;
use crate::model::{BuildError, ChangeType, Effect, Extra, Model, OpenCommit, show_row};
use crate::protocol::Schema;
use crate::spec::grammar::{Merge, MergedFiles, WhenMatched, WhenNotMatched};
use crate::spec::{At, Mistake, Mistakes, values};

/// Encodes the key of each row so that two are equal as bytes exactly when they are equal in SQL.
struct MergeKeyEncoder {
    columns: Vec<usize>,
    converter: RowConverter,
}

impl MergeKeyEncoder {
    /// Gives `None` once a mistake in a key column is noted.
    fn new(merge: &Merge, schema: &Schema, mistakes: &mut Mistakes) -> Result<Option<Self>, BuildError> {
        if merge.key.is_empty() {
            return Err(Mistake::new(codes::MISSING_KEY, merge.key.span, "`key` names no column").into());
        }
        let columns: Vec<usize> =
            merge.key.iter().filter_map(|name| mistakes.keep(key_column(schema, name))).collect();
        if columns.len() < merge.key.len() {
            return Ok(None);
        }
        let sort_fields =
            columns.iter().map(|column| SortField::new(schema.fields[*column].data_type.to_arrow()));
        let converter = RowConverter::new(sort_fields.collect())?;
        Ok(Some(Self { columns, converter }))
    }

    /// Visits each row of a batch with its key. A key that has a null equals no other, so its row is left out.
    fn visit_keys(&self, batch: &Batch, mut visit: impl FnMut(usize, &[u8])) -> Result<(), BuildError> {
        let columns: Vec<ArrayRef> =
            self.columns.iter().map(|column| normalize_floats(&batch.columns[*column])).collect();
        let encoded = self.converter.convert_columns(&columns)?;
        for row in 0..batch.len {
            if columns.iter().all(|column| column.is_valid(row)) {
                visit(row, encoded.row(row).data());
            }
        }
        Ok(())
    }
}

fn key_column(schema: &Schema, name: &At<String>) -> Result<usize, Mistake> {
    let column = values::column_index(schema, name, name.span)?;
    let data_type = &schema.fields[column].data_type;
    if !data_type.is_comparable() {
        return Err(Mistake::new(codes::ILL_TYPED, name.span, format!("a key cannot be {data_type}")));
    }
    Ok(column)
}

/// Gives all NaNs one bit pattern, and both zeros another, since SQL takes them for equal.
/// Adding 0.0 turns -0.0 into 0.0, and changes no other number.
fn normalize_floats(array: &ArrayRef) -> ArrayRef {
    if let Some(floats) = array.as_primitive_opt::<Float32Type>() {
        Arc::new(floats.unary::<_, Float32Type>(|x| if x.is_nan() { f32::NAN } else { x + 0.0 }))
    } else if let Some(doubles) = array.as_primitive_opt::<Float64Type>() {
        Arc::new(doubles.unary::<_, Float64Type>(|x| if x.is_nan() { f64::NAN } else { x + 0.0 }))
    } else {
        array.clone()
    }
}

/// A source row whose key an earlier source row has too.
struct RepeatedKey {
    first_row: u32,
    row: u32,
}

/// Which rows of the table and of the source have the same key.
struct MergeJoin {
    /// The table's rows that match. The partner of each is the first source row with its key.
    matches: Vec<FileMatch>,
    /// The positions of the source rows that match.
    matched_source: RoaringBitmap,
    /// The first source row that matches a row of the table which an earlier one matches too.
    second_match: Option<u32>,
}

impl Model<'_> {
    /// Updates, deletes or keeps the rows that match a source row, and may insert the other source rows.
    pub(super) fn merge(&mut self, merge: &Merge, commit: &mut OpenCommit) -> Result<Effect, BuildError> {
        let definition = self.state.definition.clone();
        let input = self.load(merge.source.as_deref(), self.needs_whole_rows(merge), commit)?;
        let Some(encoder) = MergeKeyEncoder::new(merge, &definition.schema, commit.mistakes)? else {
            return Ok(Effect::default());
        };
        let source = self.scratch.settle(input.all())?;
        let join = self.join(&source, &encoder)?;
        if merge.when_matched != WhenMatched::Ignore
            && let Some(position) = join.second_match
        {
            let row = show_row(&source, position, &definition.schema)?;
            let message = format!("two source rows match one row of the table; the second is {row}");
            return Err(illegal_commit(input.span_of(position).unwrap_or(commit.span), message).into());
        }

        let mut to_insert = RoaringBitmap::new();
        if merge.when_not_matched == WhenNotMatched::Insert {
            to_insert = all_positions(source.len()) - join.matched_source;
        }
        let inserted = self.fill_identities(&source.masked(Arc::new(to_insert)), &input.given, commit)?;
        self.enforce_rules(&inserted, commit)?;

        let shares_files = commit.write.merged_files == MergedFiles::Shared
            && merge.when_matched == WhenMatched::Update
            && !join.matches.is_empty();
        let mut effect = match merge.when_matched {
            WhenMatched::Ignore => Effect::default(),
            WhenMatched::Delete => self.delete_rows(join.matches, commit)?,
            WhenMatched::Update => {
                let mut replacements = ReplacementRows::default();
                for matched in &join.matches {
                    replacements.updated.push(self.updated_from_source(matched, &source)?);
                }
                if shares_files {
                    replacements.inserted = Some(self.with_null_row_ids(&inserted));
                }
                self.replace_rows(join.matches, replacements, commit)?
            }
        };
        if !shares_files {
            effect.added.extend(self.new_files(&inserted, Extra::None, input.rows_per_file, commit)?);
        }
        // From the log alone, removed files beside new ones cannot be told from an update or a rewrite.
        effect.needs_change_files |= !effect.removed.is_empty() && !inserted.is_empty();
        effect.changed_rows.push(self.changed(ChangeType::Insert, inserted));
        Ok(effect)
    }

    /// Whether the source's rows must be complete, because they are stored or a key is computed from them.
    fn needs_whole_rows(&self, merge: &Merge) -> bool {
        if merge.when_not_matched == WhenNotMatched::Insert || merge.when_matched == WhenMatched::Update {
            return true;
        }
        let mut key_columns = merge.key.iter().filter_map(|name| self.state.definition.schema.index_of(name));
        key_columns.any(|column| matches!(self.state.rules.fillers[column], Filler::Generated(_)))
    }

    /// Puts the source's keys in a hash map, and looks up every row of the table in it.
    fn join(&self, source: &LazyRows, encoder: &MergeKeyEncoder) -> Result<MergeJoin, BuildError> {
        let mut first_rows: HashMap<Box<[u8]>, u32> = HashMap::default();
        let mut repeats = Vec::new();
        source.scan(&encoder.columns, Ok, |batch| {
            encoder.visit_keys(&batch, |row, key| {
                let row = batch.start + row as u32;
                let first_row = *first_rows.entry(key.into()).or_insert(row);
                if first_row != row {
                    repeats.push(RepeatedKey { first_row, row });
                }
            })
        })?;
        let matches = self.search(&encoder.columns, |batch| {
            let mut found = BatchMatch::default();
            encoder.visit_keys(batch, |row, key| {
                if let Some(partner) = first_rows.get(key) {
                    found.rows.push(row);
                    found.partners.push(*partner);
                }
            })?;
            Ok(found)
        })?;

        let mut matched_source: RoaringBitmap =
            matches.iter().flat_map(|matched| &matched.partners).collect();
        // A repeated key that matches nothing is no mistake: all its rows are inserted.
        repeats.retain(|repeat| matched_source.contains(repeat.first_row));
        matched_source.extend(repeats.iter().map(|repeat| repeat.row));
        let second_match = repeats.first().map(|repeat| repeat.row);
        Ok(MergeJoin { matches, matched_source, second_match })
    }

    /// Gives each matched row the values of its partner. It keeps its identity values and its row id.
    fn updated_from_source(&self, matched: &FileMatch, source: &LazyRows) -> Result<LazyRows, BuildError> {
        let mut partners = PositionsBuilder::default();
        for partner in &matched.partners {
            partners.push(*partner, &self.scratch.spill)?;
        }
        let partners = source.picked(partners.finish(&self.scratch.spill)?);

        // A pair has the source row's columns, then those of the table's row, and then that row's id.
        let pairs = partners.beside(&self.rows_of(matched));
        let width = self.state.definition.width();
        let mut outputs = OutputColumn::copies(width);
        for (column, _) in self.state.rules.identities() {
            outputs[column] = OutputColumn::Column(width + column);
        }
        Ok(pairs.derived(self.with_row_tracking(outputs, 2 * width)))
    }

    /// Gives new rows the row tracking columns of the updated rows that they share a file with.
    fn with_null_row_ids(&self, rows: &LazyRows) -> LazyRows {
        let mut outputs = OutputColumn::copies(self.state.definition.width());
        if self.tracks_rows() {
            outputs.extend([OutputColumn::null_long(), OutputColumn::null_long()]);
        }
        rows.derived(outputs)
    }
}
