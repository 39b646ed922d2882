//! Gives each version of a history a definition under which its rows can be read.

use std::sync::Arc;

use crate::error::Result;
use crate::import::mend::{
    allowing_nulls, has_schema, keeps_commits_elsewhere, mended_definition, stand_in_metadata,
    strict_definition,
};
use crate::import::notes::Notes;
use crate::import::replay::LenientReplay;
use crate::protocol::actions::Metadata;
use crate::protocol::features::Protocol;
use crate::reader::{ReadError, SnapshotDefinition, StoredTable};

/// How the definitions of a history are changed so that its rows can be read.
#[derive(Default)]
pub struct Mending {
    /// It is there if a reader must refuse the last version's definition. Otherwise none is mended.
    stand_in: Option<Metadata>,
    allows_nulls: bool,
    /// The definition that was given last, which versions share until the protocol or the metadata changes.
    latest: Option<UsableDefinition>,
}

/// A definition under which files can be read.
#[derive(Clone)]
pub struct UsableDefinition {
    pub definition: Arc<SnapshotDefinition>,
    pub is_mended: bool,
    pub logged_protocol: Option<Protocol>,
    logged_metadata: Option<Arc<Metadata>>,
}

impl Mending {
    /// The mending that the last version needs. `replay` stands at that.
    pub fn for_last_version(
        table: &StoredTable,
        replay: &LenientReplay,
        last: u64,
        notes: &mut Notes,
    ) -> Result<Self> {
        let Err(ReadError::Table(found)) = strict_definition(replay) else {
            return Ok(Self::default());
        };
        notes.of_table(format!(
            "readers must refuse the table's protocol or metadata ({}); the commits have the nearest sound ones",
            found.code.title
        ));
        let mut features = replay.state.protocol.iter().flat_map(Protocol::features_for_readers);
        if features.any(|name| keeps_commits_elsewhere(&name)) {
            notes.of_table(
                "the table is read without its catalog, so commits that only that holds are left out",
            );
        }
        if !replay.metadata().is_some_and(|metadata| has_schema(&metadata)) {
            notes.of_table(
                "the schema is lost, so the columns are those of an earlier version or a data file",
            );
        }
        Ok(Self { stand_in: Some(stand_in_metadata(table, replay, last)?), ..Self::default() })
    }

    /// Leaves every `not null` out of the definitions from now on.
    pub fn allow_nulls(&mut self) {
        self.allows_nulls = true;
        self.latest = None;
    }

    /// The definition of the version at which `replay` stands.
    pub fn definition(&mut self, replay: &LenientReplay) -> Result<UsableDefinition, ReadError> {
        if let Some(latest) = &self.latest
            && latest.logged_protocol == replay.state.protocol
            && latest.logged_metadata == replay.metadata()
        {
            return Ok(latest.clone());
        }
        let (mut definition, is_mended) = match (strict_definition(replay), &self.stand_in) {
            (Err(_), Some(stand_in)) => (mended_definition(replay, stand_in)?, true),
            (strict, _) => (strict?, false),
        };
        if self.allows_nulls {
            definition = allowing_nulls(&definition);
        }
        let usable = UsableDefinition {
            definition: Arc::new(definition),
            is_mended: is_mended || self.allows_nulls,
            logged_protocol: replay.state.protocol.clone(),
            logged_metadata: replay.metadata(),
        };
        Ok(self.latest.insert(usable).clone())
    }
}
