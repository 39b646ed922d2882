//! Compares what a checkpoint or a checksum says of the table with what replay gives.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use foldhash::HashSet;

use super::state::{FileAction, State};
use crate::diagnostic::{Code, Location};
use crate::protocol::actions::{DomainMetadata, Metadata, Txn};
use crate::protocol::features::Protocol;
use crate::protocol::{Schema, keys};
use crate::validate::context::TableContext;
use crate::validate::findings::Findings;

pub struct Summary<'a> {
    pub code: Code,
    /// The file, for what it lacks.
    pub at: Location,
    pub state: &'a State,
    pub context: &'a TableContext,
    pub findings: &'a mut Findings,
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

/// The order of a feature list means nothing.
pub fn same_protocol(a: &Protocol, b: &Protocol) -> bool {
    fn set(names: &Option<Vec<String>>) -> BTreeSet<&String> {
        names.iter().flatten().collect()
    }
    (a.min_reader_version, a.min_writer_version) == (b.min_reader_version, b.min_writer_version)
        && set(&a.reader_features) == set(&b.reader_features)
        && set(&a.writer_features) == set(&b.writer_features)
}

impl Summary<'_> {
    pub fn protocol(&mut self, found: &Protocol, at: Location) {
        if let Some(replayed) =
            self.context.protocol.as_ref().filter(|replayed| !same_protocol(replayed, found))
        {
            let message = format!("the commits give the protocol {}", serde_json::json!(replayed));
            self.findings.add(self.code, at, message);
        }
    }

    pub fn metadata(&mut self, found: &Metadata, at: Location) {
        for field in self.context.metadata.iter().flat_map(|replayed| metadata_differences(replayed, found)) {
            let message = format!("the metadata's `{field}` is not the one that the commits give");
            self.findings.add(self.code, at.clone(), message);
        }
    }

    pub fn transactions<'a>(&mut self, found: impl IntoIterator<Item = &'a Txn>) {
        let may_expire =
            self.context.definition().is_some_and(|table| table.property(keys::TXN_RETENTION).is_some());
        let found = found.into_iter().map(|txn| (&txn.app_id, &txn.version)).collect();
        self.entries("the transaction of", found, &self.state.transactions, may_expire);
    }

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
        let shown = |value: Option<&T>| value.map_or("absent".to_owned(), |value| format!("{value:?}"));
        let absent = replayed.keys().take_while(|_| !may_expire).filter(|key| !found.contains_key(key));
        for key in found.keys().copied().chain(absent) {
            let (here, there) = (found.get(key).copied(), replayed.get(key));
            if here != there {
                let message =
                    format!("{what} `{key}` is {} here, but {} in the commits", shown(here), shown(there));
                self.findings.add(self.code, self.at.clone(), message);
            }
        }
    }

    pub fn files(&mut self, adds: &[FileAction]) {
        for add in adds {
            let message = match self.state.live.get(&add.path) {
                None => format!("`{}` is live here, but not in the commits", add.path),
                Some(live) => match self.file_difference(add, live) {
                    Some(field) => format!("`{}` has another {field} here than in the commits", add.path),
                    None => continue,
                },
            };
            self.findings.add(self.code, add.spot.location(), message);
        }
        let listed: HashSet<_> = adds.iter().map(|add| &add.path).collect();
        for path in self.state.live.keys().filter(|path| !listed.contains(path)) {
            self.findings.add(
                self.code,
                self.at.clone(),
                format!("`{path}` is live in the commits, but is missing here"),
            );
        }
    }

    fn file_difference(&self, add: &FileAction, live: &FileAction) -> Option<&'static str> {
        let fields = [
            ("size", add.size != live.size),
            ("deletionVector", add.vector != live.vector),
            ("partitionValues", add.partition_differs(live, self.context.definition())),
            ("numRecords", add.rows.zip(live.rows).is_some_and(|(here, there)| here != there)),
            ("baseRowId", add.base_row_id != live.base_row_id),
            ("defaultRowCommitVersion", add.commit_version != live.commit_version),
        ];
        fields.into_iter().find(|(_, differs)| *differs).map(|(field, _)| field)
    }
}
