//! `merge`: source rows matched to the table's by key.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray};
use arrow::datatypes::{DataType as Arrow, Float32Type, Float64Type};
use arrow::row::{RowConverter, SortField};
use foldhash::HashMap;
use roaring::RoaringBitmap;

use super::illegal;
use super::modify::Updated;
use crate::diagnostic::codes::spec as codes;
use crate::model::rows::{Batch, BuildError, LazyRows, OutputColumn, PositionsBuilder};
use crate::model::rules::show_row;
use crate::model::{ChangeType, Effect, Extra, Model, Step};
use crate::protocol::{DataType, Schema, Value};
use crate::spec::grammar::{Merge, MergedFiles, WhenMatched, WhenNotMatched};
use crate::spec::{Mistake, values};

/// Encodes keys so that they are equal as bytes exactly when they are equal in SQL.
struct Keys {
    columns: Vec<usize>,
    converter: RowConverter,
}

impl Keys {
    fn new(merge: &Merge, schema: &Schema, step: &mut Step) -> Result<Option<Self>, BuildError> {
        let column = |name: &crate::spec::At<String>| {
            let column = values::column_index(schema, name, name.span)?;
            let data_type = &schema.fields[column].data_type;
            if data_type.is_comparable() {
                Ok(column)
            } else {
                Err(Mistake::new(codes::ILL_TYPED, name.span, format!("a key cannot be {data_type}")))
            }
        };
        let columns: Vec<usize> =
            merge.key.iter().filter_map(|name| step.mistakes.keep(column(name))).collect();
        if merge.key.is_empty() {
            return Err(Mistake::new(codes::MISSING_KEY, merge.key.span, "`key` names no column").into());
        }
        let converter = RowConverter::new(
            columns
                .iter()
                .map(|column| SortField::new(schema.fields[*column].data_type.to_arrow()))
                .collect(),
        )?;
        Ok((columns.len() == merge.key.len()).then_some(Self { columns, converter }))
    }

    /// Visits each row whose key has no null.
    fn visit(&self, batch: &Batch, mut visit: impl FnMut(usize, &[u8])) -> Result<(), BuildError> {
        let columns: Vec<ArrayRef> =
            self.columns.iter().map(|column| one_zero_and_one_nan(&batch.columns[*column])).collect();
        let encoded = self.converter.convert_columns(&columns)?;
        (0..batch.len)
            .filter(|row| columns.iter().all(|column| column.is_valid(*row)))
            .for_each(|row| visit(row, encoded.row(row).data()));
        Ok(())
    }
}

fn one_zero_and_one_nan(array: &ArrayRef) -> ArrayRef {
    match array.data_type() {
        Arrow::Float32 => Arc::new(
            array
                .as_primitive::<Float32Type>()
                .unary::<_, Float32Type>(|x| if x.is_nan() { f32::NAN } else { x + 0.0 }),
        ),
        Arrow::Float64 => Arc::new(
            array
                .as_primitive::<Float64Type>()
                .unary::<_, Float64Type>(|x| if x.is_nan() { f64::NAN } else { x + 0.0 }),
        ),
        _ => array.clone(),
    }
}

impl Model<'_> {
    pub(super) fn merge(&mut self, merge: &Merge, step: &mut Step) -> Result<Effect, BuildError> {
        let definition = self.state.definition.clone();
        let inserts = merge.when_not_matched == WhenNotMatched::Insert;
        let is_generated = |name: &crate::spec::At<String>| {
            self.state.rules.generated().any(|(column, _)| definition.schema.index_of(name) == Some(column))
        };
        let needs_whole_rows =
            inserts || merge.when_matched == WhenMatched::Update || merge.key.iter().any(is_generated);
        let input = self.load(merge.source.as_deref(), needs_whole_rows, step)?;
        let Some(keys) = Keys::new(merge, &definition.schema, step)? else { return Ok(Effect::default()) };
        let source =
            self.scratch.settle(LazyRows::chain(input.groups.iter().map(|group| group.rows.clone())))?;

        // Each key's first source row, and the later rows that repeat a key.
        let mut first_rows: HashMap<Box<[u8]>, u32> = HashMap::default();
        let mut repeats: Vec<(u32, u32)> = Vec::new();
        source.scan(&keys.columns, Ok, |batch| {
            keys.visit(&batch, |row, key| {
                let row = batch.start + row as u32;
                let first = *first_rows.entry(key.into()).or_insert(row);
                repeats.extend((first != row).then_some((first, row)));
            })
        })?;
        let found = self.search(&keys.columns, |batch| {
            let (mut rows, mut partners) = (Vec::new(), Vec::new());
            keys.visit(batch, |row, key| {
                first_rows
                    .get(key)
                    .into_iter()
                    .for_each(|partner| (rows.push(row), partners.push(*partner)).0)
            })?;
            Ok((rows, partners))
        })?;

        let mut matched: RoaringBitmap = found.iter().flat_map(|(_, partners)| partners).collect();
        repeats.retain(|(first, _)| matched.contains(*first));
        if let Some((_, repeat)) = repeats.first().filter(|_| merge.when_matched != WhenMatched::Ignore) {
            let span = input
                .groups
                .iter()
                .flat_map(|group| &group.spans)
                .nth(*repeat as usize)
                .copied()
                .unwrap_or(step.span);
            let message = format!(
                "two source rows match one row of the table; the second is {}",
                show_row(&source, *repeat, &definition.schema)?
            );
            return Err(illegal(span, message).into());
        }
        matched.extend(repeats.iter().map(|(_, repeat)| repeat));

        let updated = (merge.when_matched == WhenMatched::Update).then(|| {
            found.iter().map(|(hit, partners)| self.replaced(&self.rows_of(hit), &source, partners))
        });
        let updated = updated.map(Iterator::collect::<Result<Vec<_>, BuildError>>).transpose()?;
        let mut unmatched = RoaringBitmap::new();
        unmatched.insert_range(0..if inserts { source.len() } else { 0 });
        let inserted = self.numbered(&source.masked(Arc::new(unmatched - matched)), &input.given, step)?;
        let span = step.span;
        self.state.rules.enforce(&inserted, &definition.schema, &|_| span, step.mistakes)?;

        let shares_files =
            step.write.merged_files == MergedFiles::Shared && updated.is_some() && !found.is_empty();
        let without_ids = (0..2 * usize::from(self.tracks_rows()))
            .map(|_| OutputColumn::Constant(Value::Null, DataType::Long));
        let companions = shares_files.then(|| {
            inserted.derived((0..definition.width()).map(OutputColumn::Column).chain(without_ids).collect())
        });
        let mut effect = match merge.when_matched {
            WhenMatched::Ignore => Effect::default(),
            _ => self.take_out(
                found.into_iter().map(|(hit, _)| hit).collect(),
                updated.map(|rows| Updated { rows, companions }),
                step,
            )?,
        };
        if !shares_files {
            effect.added.extend(self.files_of(&inserted, Extra::None, input.rows_per_file, step)?);
        }
        // From the log, removed files beside new ones cannot be told from a rewrite.
        effect.needs_change_files |= !effect.removed.is_empty() && !inserted.is_empty();
        // Without change files, nothing would show that these deletes and inserts are not updates.
        effect.needs_change_files |= !effect.removed.is_empty() && !inserted.is_empty();
        effect.changed_rows.push(self.changed(ChangeType::Insert, inserted));
        Ok(effect)
    }

    /// Each target row as its partner in the source has it. It keeps its identity values and its row id.
    fn replaced(
        &self,
        targets: &LazyRows,
        source: &LazyRows,
        partners: &[u32],
    ) -> Result<LazyRows, BuildError> {
        let width = self.state.definition.width();
        let mut positions = PositionsBuilder::default();
        partners.iter().try_for_each(|partner| positions.push(*partner, &self.scratch.spill))?;
        let mut outputs: Vec<OutputColumn> = (0..width).map(OutputColumn::Column).collect();
        for (column, _) in self.state.rules.identities() {
            outputs[column] = OutputColumn::Column(width + column);
        }
        Ok(source
            .picked(positions.finish(&self.scratch.spill)?)
            .beside(targets)
            .derived(self.with_tracking(outputs, 2 * width)))
    }
}
