//! Compares what a checkpoint or a checksum says of the table with what replay gives.

use std::collections::BTreeMap;
use std::fmt::Debug;

use foldhash::HashSet;

use super::protocol::feature_set;
use super::state::{FileAction, ReplayState};
use crate::diagnostic::{Code, Location};
use crate::protocol::actions::{DomainMetadata, Metadata, Txn};
use crate::protocol::features::Protocol;
use crate::protocol::{Schema, keys};
use crate::validate::context::TableContext;
use crate::validate::diagnostics::DiagnosticSink;

/// Compares the parts of one checkpoint or checksum with replay.
pub struct SummaryCheck<'a> {
    /// The code of every difference.
    pub code: Code,
    /// The location of the whole file, for differences that belong to no one action.
    pub at: Location,
    pub state: &'a ReplayState,
    pub context: &'a TableContext,
    pub diagnostics: &'a mut DiagnosticSink,
}

/// The fields in which two `metaData` actions differ in meaning.
pub fn metadata_differences(a: &Metadata, b: &Metadata) -> Vec<&'static str> {
    let same_schema = a.schema_string == b.schema_string
        || Schema::parse(&a.schema_string) == Schema::parse(&b.schema_string);
    let fields = [
        ("id", a.id == b.id),
        ("name", a.name == b.name),
        ("description", a.description == b.description),
        ("schemaString", same_schema),
        ("partitionColumns", a.partition_columns == b.partition_columns),
        ("configuration", a.configuration == b.configuration),
    ];
    fields.into_iter().filter(|(_, is_same)| !is_same).map(|(field, _)| field).collect()
}

/// Whether two `protocol` actions mean the same.
pub fn same_protocol(a: &Protocol, b: &Protocol) -> bool {
    a.min_reader_version == b.min_reader_version
        && a.min_writer_version == b.min_writer_version
        && feature_set(&a.reader_features) == feature_set(&b.reader_features)
        && feature_set(&a.writer_features) == feature_set(&b.writer_features)
}

/// The name of the first field that differs, given each field's name and whether it does.
pub fn first_differing(fields: &[(&'static str, bool)]) -> Option<&'static str> {
    fields.iter().find(|(_, differs)| *differs).map(|(field, _)| *field)
}

fn shown(value: Option<&impl Debug>) -> String {
    match value {
        Some(value) => format!("{value:?}"),
        None => "absent".to_owned(),
    }
}

impl SummaryCheck<'_> {
    /// Compares the protocol.
    pub fn protocol(&mut self, found: &Protocol, at: Location) {
        if let Some(replayed) = &self.context.protocol
            && !same_protocol(replayed, found)
        {
            let message = format!(
                "this file has another protocol than the commits, which give {}",
                serde_json::json!(replayed)
            );
            self.diagnostics.add(self.code, at, message);
        }
    }

    /// Compares the metadata, field by field.
    pub fn metadata(&mut self, found: &Metadata, at: Location) {
        let Some(replayed) = &self.context.metadata else { return };
        for field in metadata_differences(replayed, found) {
            let message = format!("this file and the commits disagree on the metadata's `{field}`");
            self.diagnostics.add(self.code, at.clone(), message);
        }
    }

    /// Compares the transactions. Some may be absent if the table has ever let them expire.
    pub fn transactions<'a>(&mut self, found: impl IntoIterator<Item = &'a Txn>) {
        let may_expire = self.state.let_transactions_expire
            || self.context.definition().is_some_and(|table| table.property(keys::TXN_RETENTION).is_some());
        let found = found.into_iter().map(|txn| (&txn.app_id, &txn.version)).collect();
        self.entries("the `txn` version of the application", found, &self.state.transactions, may_expire);
    }

    /// Compares the domains that have not been removed.
    pub fn domains<'a>(&mut self, found: impl IntoIterator<Item = &'a DomainMetadata>) {
        let found = found.into_iter().map(|domain| (&domain.domain, &domain.configuration)).collect();
        self.entries("the domain", found, &self.state.domains, false);
    }

    fn entries<T: PartialEq + Debug>(
        &mut self,
        what: &str,
        found: BTreeMap<&String, &T>,
        replayed: &BTreeMap<String, T>,
        may_expire: bool,
    ) {
        let mut keys: Vec<&String> = found.keys().copied().collect();
        if !may_expire {
            keys.extend(replayed.keys().filter(|key| !found.contains_key(key)));
        }
        for key in keys {
            let here = found.get(key).copied();
            let there = replayed.get(key);
            if here != there {
                let message = format!(
                    "{what} `{key}` is {} in this file, but {} in the commits",
                    shown(here),
                    shown(there)
                );
                self.diagnostics.add(self.code, self.at.clone(), message);
            }
        }
    }

    /// Compares the live files.
    pub fn files(&mut self, adds: &[FileAction]) {
        for add in adds {
            let message = match self.state.live.get(&add.path) {
                None => {
                    format!("this file lists `{}`, but by the commits that is not in the table", add.path)
                }
                Some(live) => match self.file_difference(add, live) {
                    Some(field) => {
                        format!("this file and the commits disagree on the {field} of `{}`", add.path)
                    }
                    None => continue,
                },
            };
            self.diagnostics.add(self.code, add.spot.location(), message);
        }
        let listed: HashSet<_> = adds.iter().map(|add| &add.path).collect();
        for path in self.state.live.keys().filter(|path| !listed.contains(path)) {
            self.diagnostics.add(
                self.code,
                self.at.clone(),
                format!("this file leaves out `{path}`, but by the commits that is in the table"),
            );
        }
    }

    fn file_difference(&self, add: &FileAction, live: &FileAction) -> Option<&'static str> {
        first_differing(&[
            ("size", add.size != live.size),
            ("deletionVector", add.vector != live.vector),
            ("partitionValues", add.partition_differs(live, self.context.definition())),
            ("numRecords", add.rows.zip(live.rows).is_some_and(|(here, there)| here != there)),
            ("baseRowId", add.base_row_id != live.base_row_id),
            ("defaultRowCommitVersion", add.commit_version != live.commit_version),
        ])
    }
}
