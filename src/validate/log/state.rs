//! The replayed state, kept small: a million live files take a few hundred megabytes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexMap;

use super::checksum::Totals;
use crate::protocol::actions::{Action, Add, PartitionValues};
use crate::protocol::partition;
use crate::protocol::vector::VectorDescriptor;
use crate::reader::SnapshotDefinition;
use crate::validate::context::{Shape, TableContext};
use crate::validate::data::Claim;
use crate::validate::findings::Spot;

/// What later rules need of an `add` or a `remove`.
pub struct FileAction {
    /// Decoded and resolved, so that each file has one.
    pub path: Arc<str>,
    /// The path as the log spells it, if that is not `path`.
    pub spelling: Option<Box<str>>,
    pub spot: Spot,
    pub size: Option<i64>,
    pub rows: Option<i64>,
    /// The partition values as JSON.
    pub partition: Option<Box<str>>,
    pub vector: Option<Box<VectorDescriptor>>,
    pub base_row_id: Option<i64>,
    pub commit_version: Option<i64>,
    pub deleted_at: Option<i64>,
    pub data_change: bool,
    /// The table's shape when the file was first added, if the log still shows that.
    pub written_under: Option<Arc<Shape>>,
    /// Only when the data is checked too.
    pub whole: Option<Box<Whole>>,
}

pub struct Whole {
    pub add: Arc<Add>,
    pub typed_stats: Option<Arc<str>>,
}

impl FileAction {
    /// The path as the log spells it.
    pub fn uri(&self) -> &str {
        self.spelling.as_deref().unwrap_or(&self.path)
    }

    pub fn pack(values: &PartitionValues) -> Box<str> {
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
        let values = |text: &str| -> BTreeMap<String, String> {
            let written: PartitionValues = serde_json::from_str(text).unwrap_or_default();
            let typed = |key: &str, text: &str| {
                let field = table?
                    .partition_fields()
                    .find(|field| Some(key) == table.map(|table| table.stored_name(field)))?;
                partition::from_text(Some(text), &field.data_type).ok().map(|value| value.to_string())
            };
            let set = written
                .into_iter()
                .filter_map(|(key, text)| Some((key, text.filter(|text| !text.is_empty())?)));
            set.map(|(key, text)| (key.clone(), typed(&key, &text).unwrap_or(text))).collect()
        };
        ours != theirs && values(ours) != values(theirs)
    }

    /// What the action says of its data file under a context.
    pub fn claim(&self, context: &TableContext) -> Option<Claim> {
        let whole = self.whole.as_ref()?;
        Some(Claim {
            add: whole.add.clone(),
            typed_stats: whole.typed_stats.clone(),
            spot: self.spot.clone(),
            shape: context.shape.clone()?,
            role: Default::default(),
        })
    }
}

#[derive(Default)]
pub struct State {
    /// Whether every action up to here is accounted for. Rules that compare with the state need that.
    pub is_complete: bool,
    /// Whether `removed` goes back to version 0.
    pub has_all_history: bool,
    pub live: IndexMap<Arc<str>, FileAction, foldhash::fast::RandomState>,
    /// The last `add` of each path that is no longer live.
    pub removed: HashMap<Arc<str>, FileAction>,
    /// By deletion time.
    pub tombstones: BTreeSet<(i64, Arc<str>)>,
    pub transactions: BTreeMap<String, i64>,
    pub domains: BTreeMap<String, String>,
    pub totals: Totals,
    /// The oldest shape that lays files out as the present one does. New files point to it, so that a
    /// table whose metadata changes in every commit does not keep every shape.
    pub layout: Option<Arc<Shape>>,
}

impl State {
    pub fn at_start() -> Self {
        Self { is_complete: true, has_all_history: true, ..Self::default() }
    }

    /// The last `add` of a path, live or not.
    pub fn last_add(&self, path: &str) -> Option<&FileAction> {
        self.live.get(path).or_else(|| self.removed.get(path))
    }

    /// The live file that a `remove` names.
    pub fn target(&self, remove: &FileAction) -> Option<&FileAction> {
        self.live.get(&remove.path).filter(|live| live.has_vector_of(remove))
    }

    pub fn remove(&mut self, remove: &FileAction) {
        if self.target(remove).is_some()
            && let Some((path, file)) = self.live.swap_remove_entry(&remove.path)
        {
            self.totals.count(&file, -1);
            self.tombstones.extend(remove.deleted_at.map(|time| (time, path.clone())));
            self.removed.insert(path, file);
        }
    }

    pub fn add(&mut self, add: FileAction) {
        self.totals.count(&add, 1);
        self.removed.remove(&add.path);
        if let Some(replaced) = self.live.insert(add.path.clone(), add) {
            self.totals.count(&replaced, -1);
        }
    }

    pub fn apply(&mut self, action: &Action) {
        match action {
            Action::Txn(txn) => drop(self.transactions.insert(txn.app_id.clone(), txn.version)),
            Action::DomainMetadata(domain) if domain.removed => drop(self.domains.remove(&domain.domain)),
            Action::DomainMetadata(domain) => {
                self.domains.insert(domain.domain.clone(), domain.configuration.clone());
            }
            _ => {}
        }
    }
}
