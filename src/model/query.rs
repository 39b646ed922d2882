//! The right answers: the rows of a version, or of a range of the change feed, filtered and projected.

use std::sync::Arc;

use arrow::array::RecordBatch;
use roaring::RoaringBitmap;

use super::files::evolution;
use super::rows::{Batch, BuildError, Formula, LazyRows, OutputColumn, can_evolve};
use super::{Change, ChangedRows, FileId, live_files};
use crate::protocol::features::MappingMode;
use crate::protocol::{DataType, Field, Schema, Value, keys};
use crate::spec::Mistake;

#[derive(Clone, Debug)]
pub struct ModelAnswer {
    pub schema: Schema,
    pub parts: Vec<AnswerPart>,
}

#[derive(Clone, Debug)]
pub struct AnswerPart {
    pub rows: LazyRows,
    /// The data file that holds exactly these rows under the same column names and types.
    pub whole_file: Option<FileId>,
}

fn required(name: &str, data_type: DataType) -> Field {
    Field { nullable: false, ..Field::new(name, data_type) }
}

/// The table after the last of `changes`. With `tracking`, `row_id` and `row_commit_version` follow its columns.
pub fn table(changes: &[Change], tracking: bool) -> ModelAnswer {
    let definition = changes.last().map(|change| change.definition.clone()).unwrap_or_default();
    let part = |live: &super::LiveFile| {
        let is_whole = live.vector.is_none() && !tracking && definition.has_columns_of(&live.file.definition);
        AnswerPart { rows: live.rows(&definition, tracking), whole_file: is_whole.then_some(live.file.id) }
    };
    let mut schema = definition.schema.clone();
    schema.fields.extend(
        ["row_id", "row_commit_version"]
            .map(|name| required(name, DataType::Long))
            .into_iter()
            .filter(|_| tracking),
    );
    ModelAnswer { schema, parts: live_files(changes).values().map(part).collect() }
}

/// The change feed from a version to the last of `changes`, in the columns of that last one.
/// `None` if a change of schema on the way leaves earlier rows with no such form.
pub fn feed(changes: &[Change], from: u64) -> Option<ModelAnswer> {
    let definition = &changes.last()?.definition;
    let changes = changes.get(from as usize..)?;
    let part = |change: &Change, changed: &ChangedRows| {
        let old = &changed.definition;
        let unmapped = old.mapping() != MappingMode::None && definition.mapping() == MappingMode::None;
        let is_related = !unmapped && old.stored.names().any(|name| definition.stored.field(name).is_some());
        let fits = definition.has_columns_of(old)
            || (is_related
                && can_evolve(
                    &DataType::Struct(old.stored.clone()),
                    &DataType::Struct(definition.stored.clone()),
                ));
        let mut outputs = fits.then(|| evolution(old, definition))?;
        outputs.extend([
            OutputColumn::Constant(Value::String(changed.change_type.name().to_owned()), DataType::String),
            OutputColumn::Constant(Value::Integer(change.version as i64), DataType::Long),
            OutputColumn::Constant(Value::Timestamp(change.time * 1000), DataType::Timestamp),
        ]);
        Some(AnswerPart { rows: changed.rows.derived(outputs), whole_file: None })
    };
    let changed = changes
        .iter()
        .flat_map(|change| change.effect.changed_rows.iter().map(move |changed| (change, changed)));
    let parts = changed
        .filter(|(_, changed)| !changed.rows.is_empty())
        .map(|(change, changed)| part(change, changed))
        .collect::<Option<_>>()?;
    let mut schema = definition.schema.clone();
    schema.fields.extend([
        required(keys::CHANGE_TYPE, DataType::String),
        required(keys::COMMIT_VERSION, DataType::Long),
        required(keys::COMMIT_TIMESTAMP, DataType::Timestamp),
    ]);
    Some(ModelAnswer { schema, parts })
}

impl ModelAnswer {
    pub fn len(&self) -> u64 {
        self.parts.iter().map(|part| u64::from(part.rows.len())).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The caller has checked that the length fits 32 bits.
    pub fn rows(&self) -> LazyRows {
        LazyRows::chain(self.parts.iter().map(|part| part.rows.clone()))
    }

    pub fn of_rows(schema: Schema, rows: LazyRows) -> Self {
        Self { schema, parts: vec![AnswerPart { rows, whole_file: None }] }
    }

    /// The rows of which the condition is true, and whether that depends on the SQL dialect.
    pub fn filtered(&self, condition: &Formula) -> Result<(Self, bool), BuildError> {
        let rows = self.rows();
        let mut mask = RoaringBitmap::new();
        let mut depends_on_dialect = condition.expr.depends_on_dialect();
        let test = |batch: Batch| {
            let open = condition
                .expr
                .depends_on_dialect_for(&batch.columns, batch.len)
                .map_err(|error| Mistake::in_expression(error, condition.span))?;
            Ok((batch.start, condition.matches(&batch.columns, batch.len)?, open))
        };
        rows.scan(condition.expr.inputs(), test, |(start, matches, open)| {
            mask.extend(matches.values().set_indices().map(|row| start + row as u32));
            depends_on_dialect |= open;
            Ok(())
        })?;
        Ok((Self::of_rows(self.schema.clone(), rows.masked(Arc::new(mask))), depends_on_dialect))
    }

    pub fn projected(&self, columns: &[usize]) -> Self {
        let schema = Schema::new(columns.iter().map(|column| self.schema.fields[*column].clone()).collect());
        Self::of_rows(
            schema,
            self.rows().derived(columns.iter().copied().map(OutputColumn::Column).collect()),
        )
    }

    /// The rows as a stream of Arrow batches of `schema.to_arrow()`.
    pub fn for_each_batch(
        &self,
        mut visit: impl FnMut(RecordBatch) -> Result<(), BuildError>,
    ) -> Result<(), BuildError> {
        let (schema, rows) = (self.schema.to_arrow(), self.rows());
        rows.scan(
            &rows.all_columns(),
            |batch| Ok(RecordBatch::try_new(schema.clone(), batch.columns)?),
            &mut visit,
        )
    }

    pub fn to_batches(&self) -> Result<Vec<RecordBatch>, BuildError> {
        let mut batches = Vec::new();
        self.for_each_batch(|batch| {
            batches.push(batch);
            Ok(())
        })?;
        Ok(batches)
    }
}
