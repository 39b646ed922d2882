//! The state of a table at one version, by strict replay from the newest checkpoint.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::lines::{self, Line, Position};
use super::store::Store;
use super::{ReadError, SnapshotDefinition, StoredTable, checkpoint, ratified_name};
use crate::diagnostic::codes::{features as feature_codes, log, metadata};
use crate::diagnostic::{Diagnostic, Location};
use crate::protocol::actions::{Action, Add, FileKey, Metadata, Txn};
use crate::protocol::features::{self, LISTING_READER, MappingMode, Protocol};
use crate::protocol::keys;
use crate::protocol::names::LOG_FOLDER;

#[derive(Clone)]
pub struct Snapshot {
    pub version: u64,
    /// The protocol, the metadata and the parsed schema.
    pub definition: Arc<SnapshotDefinition>,
    /// The live files, ordered by path.
    pub files: Vec<Arc<Add>>,
    /// The last `txn` of each application.
    pub transactions: BTreeMap<String, Txn>,
    /// The configuration of each live domain.
    pub domains: BTreeMap<String, String>,
    /// The in-commit timestamp where those are on, else the commit file's modification time, in
    /// milliseconds. `None` if the commit file is gone.
    pub timestamp: Option<i64>,
    pub(super) store: Store,
}

#[derive(Default)]
struct Replay {
    protocol: Option<Protocol>,
    /// One that is malformed matters only if no later one replaces it.
    metadata: Option<Result<Arc<Metadata>, ReadError>>,
    files: BTreeMap<FileKey, Arc<Add>>,
    transactions: BTreeMap<String, Txn>,
    domains: BTreeMap<String, String>,
}

impl Replay {
    fn take(&mut self, store: &Store, line: Result<Line, Box<Diagnostic>>) -> Result<(), ReadError> {
        match line {
            Ok(line) => line.actions.into_iter().for_each(|action| self.apply(store, action)),
            Err(fault)
                if fault.location.field.as_ref().is_some_and(|field| field.starts_with("metaData.")) =>
            {
                self.metadata = Some(Err(ReadError::Table(fault)));
            }
            Err(fault) => return Err(ReadError::Table(fault)),
        }
        Ok(())
    }

    fn apply(&mut self, store: &Store, action: Action) {
        let identify = |(path, vector): FileKey| (store.identity(&path).into_owned(), vector);
        match action {
            Action::Protocol(protocol) => self.protocol = Some(protocol),
            Action::MetaData(metadata) => self.metadata = Some(Ok(metadata)),
            Action::Add(add) => drop(self.files.insert(identify(add.key()), add)),
            Action::Remove(remove) => drop(self.files.remove(&identify(remove.key()))),
            Action::Txn(txn) => drop(self.transactions.insert(txn.app_id.clone(), txn)),
            Action::DomainMetadata(domain) if domain.removed => drop(self.domains.remove(&domain.domain)),
            Action::DomainMetadata(domain) => drop(self.domains.insert(domain.domain, domain.configuration)),
            Action::CommitInfo(_) | Action::Cdc(_) | Action::CheckpointMetadata(_) | Action::Sidecar(_) => {}
        }
    }
}

impl Snapshot {
    pub(super) fn load(table: &StoredTable, version: u64) -> Result<Self, ReadError> {
        let mut replay = Replay::default();
        let start = table.listing.checkpoints.range(..=version).next_back().map(|(_, found)| &found[0]);
        if let Some(checkpoint) = start {
            checkpoint::for_each_action(&table.store, checkpoint, &mut |action| {
                replay.apply(&table.store, action)
            })?;
        }
        Self::replayed(table, replay, start.map_or(0, |checkpoint| checkpoint.version + 1), version)
    }

    /// The version after this one, without replaying the commits up to here again.
    pub fn next(&self, table: &StoredTable) -> Result<Self, ReadError> {
        let version = self.version + 1;
        if table.listing.checkpoints.contains_key(&version) {
            return Self::load(table, version);
        }
        let mut replay = Replay {
            protocol: Some(self.definition.protocol.clone()),
            metadata: Some(Ok(self.definition.metadata.clone())),
            transactions: self.transactions.clone(),
            domains: self.domains.clone(),
            ..Replay::default()
        };
        self.files.iter().for_each(|add| replay.apply(&table.store, Action::Add(add.clone())));
        Self::replayed(table, replay, version, version)
    }

    fn replayed(table: &StoredTable, mut replay: Replay, from: u64, version: u64) -> Result<Self, ReadError> {
        for commit in from..=version {
            let file = table.open_commit(commit)?;
            let parse =
                |position: Position, text: &[u8]| lines::parse::<Line>(text, || position.in_file(&file.name));
            lines::map_lines(&file, parse, |line| replay.take(&table.store, line))?;
        }
        let definition = readable(replay.protocol, replay.metadata.transpose()?)?;
        let timestamp = match table.listing.commits.get(&version) {
            Some(_) if definition.is_active(&features::IN_COMMIT_TIMESTAMP) => {
                table.commit(version)?.iter().find_map(|action| match action {
                    Action::CommitInfo(info) => info["inCommitTimestamp"].as_i64(),
                    _ => None,
                })
            }
            commit => commit.map(|commit| commit.modified),
        };
        Ok(Self {
            version,
            definition: Arc::new(definition),
            files: replay.files.into_values().collect(),
            transactions: replay.transactions,
            domains: replay.domains,
            timestamp,
            store: table.store.clone(),
        })
    }
}

/// The definition, unless it is one that a correct reader must refuse.
fn readable(
    protocol: Option<Protocol>,
    table: Option<Arc<Metadata>>,
) -> Result<SnapshotDefinition, ReadError> {
    let fault = |code, message: String| ReadError::new(code, message, Location::file(LOG_FOLDER));
    let protocol = protocol.ok_or_else(|| fault(log::NO_PROTOCOL, "the table has no protocol".into()))?;
    let table = table.ok_or_else(|| fault(log::NO_METADATA, "the table has no metaData".into()))?;
    let reader = protocol.min_reader_version;
    if !(1..=LISTING_READER).contains(&reader) {
        return Err(fault(
            metadata::UNKNOWN_VERSION,
            format!("dat does not implement reader version {reader}"),
        ));
    } else if reader == LISTING_READER && protocol.reader_features.is_none() {
        return Err(fault(metadata::BAD_PROTOCOL, "reader version 3 comes without readerFeatures".into()));
    }
    for name in protocol.features_for_readers() {
        if name == features::CATALOG_MANAGED.name {
            return Err(fault(
                feature_codes::NEEDS_CATALOG,
                "the table must be read through its catalog".into(),
            ));
        } else if features::find(ratified_name(&name)).is_none() {
            return Err(fault(
                metadata::UNKNOWN_FEATURE,
                format!("dat does not implement the feature `{name}`"),
            ));
        }
    }
    let definition = SnapshotDefinition::new(protocol, table)
        .map_err(|cause| fault(metadata::BAD_SCHEMA, format!("the schema is malformed: {cause}")))?;
    let table = &definition.metadata;
    if !table.format.provider.eq_ignore_ascii_case("parquet") {
        return Err(fault(metadata::BAD_FORMAT, format!("the format is `{}`", table.format.provider)));
    } else if let Some(name) =
        table.partition_columns.iter().find(|name| definition.schema.field(name).is_none())
    {
        return Err(fault(
            metadata::BAD_PARTITION_COLUMN,
            format!("the schema lacks partition column `{name}`"),
        ));
    } else if definition.supports(&features::COLUMN_MAPPING)
        && MappingMode::of(&table.configuration).is_none()
    {
        return Err(fault(metadata::BAD_PROPERTY, format!("{} is not none, name or id", keys::MAPPING_MODE)));
    }
    if let Some(name) = definition.repeated_names().first() {
        return Err(fault(metadata::DUPLICATE_COLUMN, format!("two columns are named `{name}`")));
    }
    for field in definition.schema.all_fields() {
        let is_mapped =
            field.mapping_id().is_some() && field.metadata_text(keys::MAPPING_PHYSICAL_NAME).is_some();
        if definition.mapping != MappingMode::None && !is_mapped {
            return Err(fault(
                metadata::UNMAPPED_FIELD,
                format!("`{}` lacks its id or physical name", field.name),
            ));
        } else if definition.supports(&features::TYPE_WIDENING) {
            definition
                .type_changes(field)
                .map_err(|cause| fault(metadata::BAD_TYPE_CHANGE, format!("`{}`: {cause}", field.name)))?;
        }
    }
    Ok(definition)
}
