//! The replayed state, kept small: a million live files take a few hundred megabytes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexMap;

use super::totals::LiveTotals;
use crate::protocol::actions::{Action, Add, PartitionValues};
use crate::protocol::partition;
use crate::protocol::vector::VectorDescriptor;
use crate::reader::SnapshotDefinition;
use crate::validate::context::{TableContext, TableShape};
use crate::validate::data::{ClaimRole, FileClaim};
use crate::validate::diagnostics::Spot;

/// What later rules need of an `add` or a `remove`.
pub struct FileAction {
    /// The path, decoded and resolved, so that all spellings of one file give the same.
    pub path: Arc<str>,
    /// The path as the log spells it, if that is not `path`.
    pub spelling: Option<Box<str>>,
    pub spot: Spot,
    pub size: Option<i64>,
    /// The file's `numRecords`, which includes deleted rows.
    pub rows: Option<i64>,
    /// The partition values as JSON.
    pub partition: Option<Box<str>>,
    pub vector: Option<Box<VectorDescriptor>>,
    pub base_row_id: Option<i64>,
    /// The `defaultRowCommitVersion`.
    pub commit_version: Option<i64>,
    pub deletion_timestamp: Option<i64>,
    pub data_change: bool,
    /// The table's shape when the file was first added, if the log still shows that.
    pub written_under: Option<Arc<TableShape>>,
    /// The whole `add`, which is kept only when the data is checked too.
    pub kept_add: Option<Box<KeptAdd>>,
}

/// All that an `add` says of its data file.
pub struct KeptAdd {
    pub add: Arc<Add>,
    /// A checkpoint's `stats_parsed`, as JSON.
    pub typed_stats: Option<Arc<str>>,
}

impl FileAction {
    /// The path as the log spells it.
    pub fn uri(&self) -> &str {
        self.spelling.as_deref().unwrap_or(&self.path)
    }

    /// Turns partition values into JSON, which takes less memory than a map.
    pub fn pack_partition(values: &PartitionValues) -> Box<str> {
        serde_json::to_string(values).unwrap_or_default().as_str().into()
    }

    /// Whether the two name one logical file, given that they have one path.
    pub fn has_vector_of(&self, other: &Self) -> bool {
        self.vector.as_deref().map(VectorDescriptor::unique_id)
            == other.vector.as_deref().map(VectorDescriptor::unique_id)
    }

    /// The rows that the vector leaves, if the log says.
    pub fn live_rows(&self) -> Option<i128> {
        Some(i128::from(self.rows?) - self.vector.as_ref().map_or(0, |vector| i128::from(vector.cardinality)))
    }

    /// Whether both have partition values and they are other values, not merely other spellings.
    pub fn partition_differs(&self, other: &Self, table: Option<&SnapshotDefinition>) -> bool {
        let (Some(ours), Some(theirs)) = (&self.partition, &other.partition) else { return false };
        ours != theirs && normalized(ours, table) != normalized(theirs, table)
    }

    /// What the action says of its data file under a context.
    pub fn claim(&self, context: &TableContext) -> Option<FileClaim> {
        let kept = self.kept_add.as_ref()?;
        Some(FileClaim {
            add: kept.add.clone(),
            typed_stats: kept.typed_stats.clone(),
            spot: self.spot.clone(),
            shape: context.shape.clone()?,
            role: ClaimRole::Kept,
        })
    }
}

/// Unpacks partition values, with one spelling for each value and without the nulls.
fn normalized(packed: &str, table: Option<&SnapshotDefinition>) -> BTreeMap<String, String> {
    let written: PartitionValues = serde_json::from_str(packed).unwrap_or_default();
    let mut values = BTreeMap::new();
    for (key, text) in written {
        // An empty string stands for null too.
        let Some(mut text) = text.filter(|text| !text.is_empty()) else { continue };
        if let Some(table) = table
            && let Some(field) = table.partition_fields().find(|field| table.stored_name(field) == key)
            && let Ok(value) = partition::from_text(Some(&text), &field.data_type)
        {
            text = value.to_string();
        }
        values.insert(key, text);
    }
    values
}

/// The last `add` of each live path.
pub type LiveActions = IndexMap<Arc<str>, FileAction, foldhash::fast::RandomState>;

/// The files, transactions and domains of the table, as far as it has been replayed.
#[derive(Default)]
pub struct ReplayState {
    /// Whether every action up to here is accounted for. Rules that compare with the state need that.
    pub is_complete: bool,
    /// Whether `removed` goes back to version 0.
    pub has_all_history: bool,
    pub live: LiveActions,
    /// The last `add` of each path that is no longer live.
    pub removed: HashMap<Arc<str>, FileAction>,
    /// The deletion time and the path of each removed file, oldest first.
    pub tombstones: BTreeSet<(i64, Arc<str>)>,
    /// The version of each application's last `txn`.
    pub transactions: BTreeMap<String, i64>,
    /// Whether an earlier version let transactions expire, so that some may be gone for good.
    pub let_transactions_expire: bool,
    /// The configuration of each domain.
    pub domains: BTreeMap<String, String>,
    pub totals: LiveTotals,
    /// The oldest shape that lays files out as the present one does. New files point to it, so that a
    /// table whose metadata changes in every commit does not keep every shape.
    pub layout: Option<Arc<TableShape>>,
    /// Whether a column has ever left the schema while columns were not mapped.
    pub has_lost_unmapped_column: bool,
}

impl ReplayState {
    /// The state before version 0.
    pub fn at_start() -> Self {
        Self { is_complete: true, has_all_history: true, ..Self::default() }
    }

    /// The last `add` of a path, live or not.
    pub fn last_add(&self, path: &str) -> Option<&FileAction> {
        self.live.get(path).or_else(|| self.removed.get(path))
    }

    /// The live file with the same path and deletion vector as an action.
    pub fn target(&self, remove: &FileAction) -> Option<&FileAction> {
        self.live.get(&remove.path).filter(|live| live.has_vector_of(remove))
    }

    /// Applies a `remove`. One that names no live file changes nothing.
    pub fn remove(&mut self, remove: &FileAction) {
        if self.target(remove).is_some()
            && let Some((path, file)) = self.live.swap_remove_entry(&remove.path)
        {
            self.totals.remove(&file);
            if let Some(time) = remove.deletion_timestamp {
                self.tombstones.insert((time, path.clone()));
            }
            self.removed.insert(path, file);
        }
    }

    /// Applies an `add`, which replaces any live file with its path.
    pub fn add(&mut self, add: FileAction) {
        self.totals.add(&add);
        self.removed.remove(&add.path);
        if let Some(replaced) = self.live.insert(add.path.clone(), add) {
            self.totals.remove(&replaced);
        }
    }

    /// Applies a `txn` or a `domainMetadata`, and ignores any other action.
    pub fn apply(&mut self, action: &Action) {
        match action {
            Action::Txn(txn) => {
                self.transactions.insert(txn.app_id.clone(), txn.version);
            }
            Action::DomainMetadata(domain) if domain.removed => {
                self.domains.remove(&domain.domain);
            }
            Action::DomainMetadata(domain) => {
                self.domains.insert(domain.domain.clone(), domain.configuration.clone());
            }
            _ => {}
        }
    }

    /// Makes a shape the [`Self::layout`], unless the present one lays files out in the same way.
    pub fn update_layout(&mut self, shape: Option<&Arc<TableShape>>) {
        if let (Some(old), Some(new)) = (&self.layout, shape)
            && new.row_rules().reads_the_same_as(old.row_rules())
        {
            return;
        }
        self.layout = shape.cloned();
    }
}
