//! The right answers: the rows of a version, or of a range of the change feed, filtered and projected.

use std::sync::Arc;

use arrow::array::{BooleanArray, RecordBatch};
use roaring::RoaringBitmap;

use super::files::evolution;
use super::rows::{Batch, Formula, LazyRows, OutputColumn, can_evolve};
use super::times::MICROS_PER_MILLI;
use super::{BuildError, Change, Definition, FileId, live_files};
use crate::protocol::features::MappingMode;
use crate::protocol::{DataType, Field, Schema, Value, keys};
use crate::spec::Mistake;

/// The rows that a read must give. They are computed only when they are asked for.
#[derive(Clone, Debug)]
pub struct ModelAnswer {
    pub schema: Schema,
    pub parts: Vec<AnswerPart>,
}

/// Some of an answer's rows, such as those of one data file.
#[derive(Clone, Debug)]
pub struct AnswerPart {
    pub rows: LazyRows,
    /// The data file that holds exactly these rows under the same column names and types, if one does.
    pub whole_file: Option<FileId>,
}

fn required(name: &str, data_type: DataType) -> Field {
    Field { nullable: false, ..Field::new(name, data_type) }
}

/// Gives the table after the last of `changes`.
/// With `tracking`, `row_id` and `row_commit_version` follow its columns.
pub fn table(changes: &[Change], tracking: bool) -> ModelAnswer {
    let definition = changes.last().map(|change| change.definition.clone()).unwrap_or_default();
    let mut parts = Vec::new();
    for live in live_files(changes).values() {
        let is_whole = live.vector.is_none() && !tracking && definition.has_columns_of(&live.file.definition);
        let whole_file = is_whole.then_some(live.file.id);
        parts.push(AnswerPart { rows: live.rows(&definition, tracking), whole_file });
    }
    let mut schema = definition.schema.clone();
    if tracking {
        schema.fields.push(required("row_id", DataType::Long));
        schema.fields.push(required("row_commit_version", DataType::Long));
    }
    ModelAnswer { schema, parts }
}

/// Gives the table after a change in none of its columns, which is enough to count its rows.
pub fn table_without_columns(change: &Change) -> ModelAnswer {
    ModelAnswer::of_rows(Schema::default(), LazyRows::from_arrays(Vec::new(), change.size.rows as usize))
}

/// Gives the change feed from a version to the last of `changes`, in the columns of that last one.
/// There is no answer if a change of schema on the way leaves earlier rows with no form in those columns.
pub fn feed(changes: &[Change], from: u64) -> Option<ModelAnswer> {
    let definition = &changes.last()?.definition;
    let mut parts = Vec::new();
    for change in changes.get(from as usize..)? {
        for changed in &change.effect.changed_rows {
            if changed.rows.is_empty() {
                continue;
            }
            if !can_show_rows(&changed.definition, definition) {
                return None;
            }
            let mut outputs = evolution(&changed.definition, definition);
            outputs.extend([
                changed.change_type.column(),
                OutputColumn::Constant(Value::Integer(change.version as i64), DataType::Long),
                OutputColumn::Constant(Value::Timestamp(change.time * MICROS_PER_MILLI), DataType::Timestamp),
            ]);
            parts.push(AnswerPart { rows: changed.rows.derived(outputs), whole_file: None });
        }
    }
    let mut schema = definition.schema.clone();
    schema.fields.extend([
        required(keys::CHANGE_TYPE, DataType::String),
        required(keys::COMMIT_VERSION, DataType::Long),
        required(keys::COMMIT_TIMESTAMP, DataType::Timestamp),
    ]);
    Some(ModelAnswer { schema, parts })
}

/// Whether rows that were written under `old` have a form in the columns of `new`.
fn can_show_rows(old: &Definition, new: &Definition) -> bool {
    if new.has_columns_of(old) {
        return true;
    }
    // Once column mapping is switched off, stored names no longer say which column is which.
    if old.mapping() != MappingMode::None && new.mapping() == MappingMode::None {
        return false;
    }
    let shares_a_column = old.stored.names().any(|name| new.stored.field(name).is_some());
    shares_a_column
        && can_evolve(&DataType::Struct(old.stored.clone()), &DataType::Struct(new.stored.clone()))
}

/// What a filter makes of one batch.
struct FilteredBatch {
    /// The position of the batch's first row.
    start: u32,
    matches: BooleanArray,
    depends_on_dialect: bool,
}

impl FilteredBatch {
    fn new(batch: &Batch, condition: &Formula) -> Result<Self, BuildError> {
        let depends_on_dialect = condition
            .expr
            .depends_on_dialect_for(&batch.columns, batch.len)
            .map_err(|error| Mistake::in_expression(error, condition.span))?;
        let matches = condition.matches(&batch.columns, batch.len)?;
        Ok(Self { start: batch.start, matches, depends_on_dialect })
    }
}

impl ModelAnswer {
    /// Counts the rows, without computing any.
    pub fn len(&self) -> u64 {
        self.parts.iter().map(|part| u64::from(part.rows.len())).sum()
    }

    /// Whether there are no rows.
    #[cfg(feature = "cli")]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Puts the parts end to end. The caller must have checked that the length fits 32 bits.
    pub fn rows(&self) -> LazyRows {
        LazyRows::chain(self.parts.iter().map(|part| part.rows.clone()))
    }

    /// Makes an answer of one part.
    pub fn of_rows(schema: Schema, rows: LazyRows) -> Self {
        Self { schema, parts: vec![AnswerPart { rows, whole_file: None }] }
    }

    /// Keeps the rows of which the condition is true, and says whether that depends on the SQL dialect.
    pub fn filtered(&self, condition: &Formula) -> Result<(Self, bool), BuildError> {
        let (matches, depends_on_dialect) = self.matches(condition)?;
        Ok((self.masked(matches), depends_on_dialect))
    }

    /// Keeps the rows at these positions.
    pub fn masked(&self, positions: RoaringBitmap) -> Self {
        Self::of_rows(self.schema.clone(), self.rows().masked(Arc::new(positions)))
    }

    /// Finds the positions of the rows that [`Self::filtered`] keeps.
    pub fn matches(&self, condition: &Formula) -> Result<(RoaringBitmap, bool), BuildError> {
        let rows = self.rows();
        let mut mask = RoaringBitmap::new();
        let mut depends_on_dialect = condition.expr.depends_on_dialect();
        rows.scan(
            condition.expr.inputs(),
            |batch| FilteredBatch::new(&batch, condition),
            |batch| {
                mask.extend(batch.matches.values().set_indices().map(|row| batch.start + row as u32));
                depends_on_dialect |= batch.depends_on_dialect;
                Ok(())
            },
        )?;
        Ok((mask, depends_on_dialect))
    }

    /// Keeps the columns at these positions, in this order.
    pub fn projected(&self, columns: &[usize]) -> Self {
        let schema = Schema::new(columns.iter().map(|column| self.schema.fields[*column].clone()).collect());
        let outputs = columns.iter().copied().map(OutputColumn::Column).collect();
        Self::of_rows(schema, self.rows().derived(outputs))
    }

    /// Streams the rows, in order, as Arrow batches of `schema.to_arrow()`.
    pub fn for_each_batch(
        &self,
        mut visit: impl FnMut(RecordBatch) -> Result<(), BuildError>,
    ) -> Result<(), BuildError> {
        let schema = self.schema.to_arrow();
        let rows = self.rows();
        rows.scan(
            &rows.all_columns(),
            |batch| Ok(RecordBatch::try_new(schema.clone(), batch.columns)?),
            &mut visit,
        )
    }

    /// Computes all the rows, and holds them in memory.
    pub fn to_batches(&self) -> Result<Vec<RecordBatch>, BuildError> {
        let mut batches = Vec::new();
        self.for_each_batch(|batch| {
            batches.push(batch);
            Ok(())
        })?;
        Ok(batches)
    }
}
