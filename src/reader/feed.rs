//! A table's change feed over a range of versions, in the columns that the table has at the last of them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use arrow::array::RecordBatch;
use foldhash::HashMap;

use super::commit_changes::{CommitChanges, feed_schema};
use super::readable::readable_definition;
use super::snapshot::commit_timestamp;
use super::{ReadError, SnapshotDefinition, StoredTable};
use crate::compare::Rows;
use crate::error::Error;
use crate::protocol::actions::{Action, Add};
use crate::protocol::features::MappingMode;
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, is_enabled, keys, widening};

impl StoredTable {
    /// Reads the change feed into memory. It must be enabled at each of the versions.
    pub(crate) fn changes(&self, versions: RangeInclusive<u64>) -> Result<Rows, ReadError> {
        let shown = self.snapshot(Some(*versions.end()))?.definition;
        let mut reader = FeedReader::before(self, *versions.start(), shown.clone())?;
        let mut batches = Vec::new();
        for version in versions {
            batches.extend(reader.read_commit(version)?);
        }
        Ok(Rows { schema: feed_schema(&shown.schema), batches })
    }
}

/// Goes through the commits in order. It makes no snapshot for each, which would take quadratic time.
struct FeedReader<'a> {
    table: &'a StoredTable,
    /// The definition whose columns the feed has.
    shown: Arc<SnapshotDefinition>,
    /// The definition that the commits so far have left.
    current: Arc<SnapshotDefinition>,
    /// Each file that has been live, by its identity, for a `remove` that leaves its partition values out.
    files: HashMap<String, Arc<Add>>,
}

impl<'a> FeedReader<'a> {
    fn before(table: &'a StoredTable, first: u64, shown: Arc<SnapshotDefinition>) -> Result<Self, ReadError> {
        // Where the log no longer has the version before the first, the first must stand for it.
        let previous = first.checked_sub(1).filter(|version| table.versions().contains(version));
        let snapshot = table.snapshot(Some(previous.unwrap_or(first)))?;
        let mut reader = Self { table, shown, current: snapshot.definition, files: HashMap::default() };
        for add in &snapshot.files {
            reader.note_file(add);
        }
        Ok(reader)
    }

    fn note_file(&mut self, add: &Arc<Add>) {
        self.files.insert(self.table.store.identity(&add.path).into_owned(), add.clone());
    }

    fn read_commit(&mut self, version: u64) -> Result<Vec<RecordBatch>, ReadError> {
        let before = self.current.clone();
        let mut actions = self.table.commit(version)?;
        self.apply(&mut actions)?;
        if !is_enabled(&self.current.metadata.configuration, keys::ENABLE_CHANGE_FEED) {
            return Err(Error::usage(format!(
                "the table has no change feed at version {version}, where `{}` is not true",
                keys::ENABLE_CHANGE_FEED
            ))
            .into());
        }
        self.check_columns(&actions, &before, version)?;
        let Some(time) = commit_timestamp(self.table, version, &self.current)? else {
            return Err(Error::malformed(format!("commit {version} has no `inCommitTimestamp`")).into());
        };

        let mut batches = Vec::new();
        let mut commit = CommitChanges {
            table: self.table,
            of_added: &self.partitioned_as(&self.current),
            of_removed: &self.partitioned_as(&before),
            version,
            time,
            visit: &mut |batch| {
                batches.push(batch);
                Ok::<(), ReadError>(())
            },
        };
        commit.read(&actions)?;
        Ok(batches)
    }

    /// Follows a commit, and gives each `remove` that lacks partition values those of its `add`.
    fn apply(&mut self, actions: &mut [Action]) -> Result<(), ReadError> {
        let (mut protocol, mut metadata) = (None, None);
        for action in actions {
            match action {
                Action::Protocol(new) => protocol = Some(new.clone()),
                Action::MetaData(new) => metadata = Some(new.clone()),
                Action::Add(add) => self.note_file(add),
                Action::Remove(remove) if remove.partition_values.is_none() => {
                    if let Some(add) = self.files.get(&*self.table.store.identity(&remove.path)) {
                        Arc::make_mut(remove).partition_values = Some(add.partition_values.clone());
                    }
                }
                _ => {}
            }
        }
        if protocol.is_some() || metadata.is_some() {
            let protocol = protocol.unwrap_or_else(|| self.current.protocol.clone());
            let metadata = metadata.unwrap_or_else(|| self.current.metadata.clone());
            let has_catalog = self.table.catalog.is_some();
            self.current = Arc::new(readable_definition(Some(protocol), Some(metadata), has_catalog)?);
        }
        Ok(())
    }

    /// Fails if the commit changes rows that have no form in the feed's columns.
    fn check_columns(
        &self,
        actions: &[Action],
        before: &SnapshotDefinition,
        version: u64,
    ) -> Result<(), Error> {
        let has_change_files = actions.iter().any(|action| matches!(action, Action::Cdc(_)));
        let adds = actions.iter().any(|action| matches!(action, Action::Add(add) if add.data_change));
        let removes = actions.iter().any(|action| matches!(action, Action::Remove(it) if it.data_change));
        let can_show_added = !(adds || has_change_files) || can_show_rows(&self.current, &self.shown);
        let can_show_removed = !removes || has_change_files || can_show_rows(before, &self.shown);
        if can_show_added && can_show_removed {
            return Ok(());
        }
        Err(Error::usage(format!(
            "the rows that version {version} changes do not fit the columns that the table has at the end of \
             the range; ask for the changes before and after the change of schema separately"
        )))
    }

    /// How to read, in the feed's columns, a file of a time when the table may have been partitioned otherwise.
    fn partitioned_as(&self, then: &SnapshotDefinition) -> SnapshotDefinition {
        let mut definition = SnapshotDefinition::clone(&self.shown);
        definition.partition_columns = then
            .partition_fields()
            .filter_map(|field| position_of(then.stored_name(field), &self.shown))
            .collect();
        definition
    }
}

/// The position of the column that is stored under this name.
fn position_of(stored_name: &str, definition: &SnapshotDefinition) -> Option<usize> {
    definition.schema.fields.iter().position(|field| same_name(definition.stored_name(field), stored_name))
}

/// Whether rows that were written under `old` can be shown in the columns of `new`. A misfit inside a nested
/// type shows when the file is read.
fn can_show_rows(old: &SnapshotDefinition, new: &SnapshotDefinition) -> bool {
    if old.mapping == new.mapping && old.metadata.schema_string == new.metadata.schema_string {
        return true;
    }
    // Once column mapping is switched off, stored names no longer say which column is which.
    if old.mapping != MappingMode::None && new.mapping == MappingMode::None {
        return false;
    }
    let mut shares_a_column = false;
    for field in &old.schema.fields {
        let Some(position) = position_of(old.stored_name(field), new) else { continue };
        let (from, to) = (&field.data_type, &new.schema.fields[position].data_type);
        if !(from == to || *from == DataType::Void || from.is_nested() || widening::is_widening(from, to)) {
            return false;
        }
        shares_a_column = true;
    }
    shares_a_column
}
