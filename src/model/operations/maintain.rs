//! `optimize` and `analyze`, which change files but no rows.

use indexmap::IndexMap;

use super::{illegal_commit, newly_added};
use crate::diagnostic::codes::spec as codes;
use crate::model::index::files_touched_by;
use crate::model::partitioning::{PartitionKey, key_of};
use crate::model::rows::{Formula, LazyRows};
use crate::model::{BuildError, DataFile, Definition, Effect, LiveFile, Model, OpenCommit, define};
use crate::protocol::{Value, arrays};
use crate::spec::grammar::{Optimize, Sql};
use crate::spec::{At, Mistake, Span};

/// The live files of one partition.
struct PartitionFiles {
    values: Vec<Value>,
    files: Vec<LiveFile>,
}

impl PartitionFiles {
    /// Whether `optimize` would only write the same file again.
    fn is_optimized(&self, must_be_clustered: bool) -> bool {
        let [only] = self.files.as_slice() else { return false };
        only.vector.is_none() && (only.file.clustered || !must_be_clustered)
    }

    /// Whether a condition on partition columns is true of this partition.
    fn matches(&self, condition: &Formula, definition: &Definition) -> Result<bool, BuildError> {
        // The condition is bound to whole rows, so it is shown one that is null in every other column.
        let mut row = vec![&Value::Null; definition.width()];
        for (column, value) in definition.partition_by.iter().zip(&self.values) {
            row[*column] = value;
        }
        let mut columns = Vec::with_capacity(row.len());
        for (value, field) in row.into_iter().zip(&definition.schema.fields) {
            columns.push(arrays::repeat(value, &field.data_type, 1)?);
        }
        Ok(condition.matches(&columns, 1)?.value(0))
    }
}

impl Model<'_> {
    /// Rewrites each chosen partition as one file, without its deleted rows.
    pub(super) fn optimize(
        &mut self,
        optimize: &Optimize,
        commit: &OpenCommit,
    ) -> Result<Effect, BuildError> {
        let definition = self.state.definition.clone();
        let condition = match &optimize.r#where {
            Some(sql) => Some(partition_condition(sql, &definition)?),
            None => None,
        };
        let clustered = !definition.clustering_paths().is_empty();
        for name in &optimize.zorder_by {
            check_zorder_column(name, &definition)?;
        }
        let mut effect = Effect { rearranges: true, ..Effect::default() };
        let files = match (&condition, self.state.last_optimized) {
            (Some(condition), _) => {
                let found = self.files_that_may_match(condition);
                self.files.and_those_without_rows(found)
            }
            (None, Some((version, was_clustered)))
                if was_clustered == clustered && optimize.zorder_by.is_empty() =>
            {
                self.files_of_partitions_changed_after(version)?
            }
            (None, _) => self.all_files(),
        };
        for partition in by_partition(files, &definition, commit.span)? {
            if partition.is_optimized(clustered) && optimize.zorder_by.is_empty() {
                continue;
            }
            if let Some(condition) = &condition
                && !partition.matches(condition, &definition)?
            {
                continue;
            }
            let rows = LazyRows::chain(
                partition.files.iter().map(|live| live.rows(&definition, self.tracks_rows())),
            );
            if !rows.is_empty() {
                let rows = self.scratch.settle(rows)?;
                let file = self.new_file(rows, partition.values, self.extra_of_copies(), commit)?;
                effect.added.push(newly_added(DataFile { clustered, ..file }));
            }
            effect.removed.extend(partition.files);
        }
        if condition.is_none() {
            self.state.last_optimized = Some((commit.version, clustered));
        }
        Ok(effect)
    }

    /// Gives the live files of each partition that has gained a file or a deletion vector since a version.
    fn files_of_partitions_changed_after(&mut self, version: u64) -> Result<Vec<LiveFile>, BuildError> {
        let touched = files_touched_by(&self.changes[version as usize + 1..]);
        let added: Vec<LiveFile> = self.files.among(touched).cloned().collect();
        self.files_that_may_share_partitions(&added)
    }

    /// Adds every file again, with new statistics.
    pub(super) fn analyze(&self) -> Effect {
        Effect { added: self.all_files(), rearranges: true, refreshes_stats: true, ..Effect::default() }
    }
}

/// Groups files, in the order in which their partitions first appear.
fn by_partition(
    files: Vec<LiveFile>,
    definition: &Definition,
    span: Span,
) -> Result<Vec<PartitionFiles>, BuildError> {
    let mut partitions: IndexMap<PartitionKey, PartitionFiles> = IndexMap::new();
    for live in files {
        let values = live.file.partition_in(definition)?;
        let key = key_of(&values, span)?;
        partitions.entry(key).or_insert(PartitionFiles { values, files: Vec::new() }).files.push(live);
    }
    Ok(partitions.into_values().collect())
}

fn check_zorder_column(name: &At<String>, definition: &Definition) -> Result<(), Mistake> {
    let column = define::positions(&definition.schema, name)?[0];
    let message = if !definition.clustering_paths().is_empty() {
        "a clustered table is ordered by its clustering columns, and cannot be z-ordered".to_owned()
    } else if definition.partition_by.contains(&column) {
        format!("`{}` is a partition column, so a file has only one value of it to order by", name.value)
    } else {
        return Ok(());
    };
    Err(illegal_commit(name.span, message))
}

fn partition_condition(sql: &At<Sql>, definition: &Definition) -> Result<Formula, Mistake> {
    let condition = Formula::predicate(sql, &definition.schema)?;
    if condition.expr.inputs().iter().any(|column| !definition.partition_by.contains(column)) {
        let message = "`optimize` selects whole partitions, so its `where` can name only partition columns";
        return Err(Mistake::new(codes::BAD_EXPRESSION, condition.span, message));
    }
    Ok(condition)
}
