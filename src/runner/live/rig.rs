//! An engine, the store through which it reaches tables, and the runs that are made with the two.

use std::path::PathBuf;
use std::time::Instant;

use tempfile::TempDir;

use super::disturber::{Disturber, DisturberRecord, PlannedFault};
use super::setting::{PreparedTask, Setting};
use crate::engine::{Answer, Engine, Failure, TableCatalog, TableLocation};
use crate::error::Result;
use crate::files::ScratchFolder;
use crate::runner::Outcome;
use crate::runner::catalog::{lacks_unity, why_not_in_unity};
use crate::runner::judge::{Judgement, ask};
use crate::runner::writers::{TablePlace, now_in_millis};
use crate::spec::grammar::RequestKind;
use crate::store::{ObjectStore, ServedRequest, StoreEffect, StoreFault};
use crate::unity::{CatalogAccess, ServedCatalogRequest, UnityServer};

/// What the live checks of one table are run with.
#[derive(Clone, Copy)]
pub(super) struct LiveRig<'a> {
    pub engine: &'a dyn Engine,
    pub store: &'a ObjectStore,
    pub scratch: &'a ScratchFolder,
    /// The name of the table.
    pub table: &'a str,
}

/// The folder of a table that an engine is given. It is removed when this is dropped.
pub(super) struct LiveFolder {
    pub root: PathBuf,
    _parent: TempDir,
}

/// How an engine gets at a table, and so which of its requests dat sees.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Approach {
    /// Through the store. If the table has a catalog, the answer of that comes with the request.
    Store,
    /// In a local folder, through Unity Catalog's API.
    Unity,
}

/// One request to an engine, with all that the store or the catalog saw of it.
pub(super) struct EngineRun {
    pub reply: Result<Answer, Failure>,
    pub requests: Vec<ServedRequest>,
    pub catalog_requests: Vec<ServedCatalogRequest>,
    pub record: DisturberRecord,
    /// When it began, in milliseconds since 1970.
    pub started_at: i64,
    /// Whether it sent a request in the second half of its time.
    pub was_sending_late: bool,
}

impl EngineRun {
    /// Whether a fault hit any request.
    pub fn met_fault(&self) -> bool {
        self.requests.iter().any(|served| served.fault.is_some())
            || self.catalog_requests.iter().any(|served| served.fault.is_some())
    }

    /// Whether any request to the store wrote or deleted an object.
    pub fn has_changed_table(&self) -> bool {
        self.requests.iter().any(|served| served.effect != StoreEffect::None)
    }

    /// Whether the rival's commits landed while the engine was at work.
    pub fn met_rival(&self) -> bool {
        self.record.rival_landed_after.is_some()
    }

    /// Whether the engine died on the way, so that nobody would have heard its reply.
    pub fn was_killed(&self) -> bool {
        self.requests.iter().any(|served| served.fault == Some(StoreFault::Deny))
    }
}

impl LiveRig<'_> {
    /// A place for a table, which has no file yet.
    pub fn empty_folder(&self) -> Result<LiveFolder> {
        let parent = self.scratch.folder()?;
        Ok(LiveFolder { root: parent.path().join("table"), _parent: parent })
    }

    /// Chooses how the engine gets at the table so that it can meet these faults, or says why it cannot.
    pub fn approach(&self, setting: &Setting, faults: &[PlannedFault]) -> Result<Approach, Judgement> {
        let greeting = self.engine.greeting();
        let Some(answer) = setting.catalog_answer() else {
            return if greeting.can_use_s3() { Ok(Approach::Store) } else { Err(lacks_s3()) };
        };
        let needs_unity = matches!(setting.task, PreparedTask::Write(_))
            || faults.iter().any(|fault| fault.kind() == RequestKind::Catalog);
        if !needs_unity && greeting.can_use_s3() && greeting.can_use_static_catalog() {
            return Ok(Approach::Store);
        }
        if !needs_unity && !faults.is_empty() {
            let reason = "a fault of the store can hit a catalog-managed table only through a `static` catalog on `s3`";
            return Err(Judgement::new(Outcome::Unsupported, reason));
        }
        if !greeting.can_use_unity() {
            return Err(lacks_unity());
        }
        match why_not_in_unity(&answer) {
            Some(reason) => Err(Judgement::new(Outcome::Skipped, reason)),
            None => Ok(Approach::Unity),
        }
    }

    /// Asks for a setting's task, on a table that has its own commits. Each run gets a new URL or a new name, so
    /// no cache of the engine knows the table.
    pub fn run(
        &self,
        setting: &Setting,
        place: &TablePlace,
        approach: Approach,
        faults: &[PlannedFault],
    ) -> Result<EngineRun> {
        let (task, rival) = (&setting.task, setting.rival_versions());
        let disturber = Disturber::new(setting.playback.clone(), place.clone(), rival, task.cue(), faults);
        let (started_at, started) = (now_in_millis(), Instant::now());
        let (reply, requests, catalog_requests) = match (&place.catalog, approach) {
            (Some(table), Approach::Unity) => {
                let is_read = matches!(task, PreparedTask::Read(_));
                let access = if is_read { CatalogAccess::ReadOnly } else { CatalogAccess::ReadWrite };
                let (server, address) = UnityServer::for_table(table, access)?;
                let resend =
                    faults.iter().map(|fault| fault.resend).find(|resend| *resend != Default::default());
                server.interfere(Box::new(disturber.clone()), resend.unwrap_or_default());
                let location =
                    TableLocation::local(&place.folder)?.with_catalog(Some(TableCatalog::Unity(address)));
                (ask(self.engine, &location, task.request()), Vec::new(), server.close())
            }
            _ => {
                let mount = self.store.mount(self.table, &place.folder)?;
                mount.interfere(Box::new(disturber.clone()));
                let location = mount.location().with_catalog(place.answer().map(TableCatalog::Static));
                (ask(self.engine, &location, task.request()), mount.close(), Vec::new())
            }
        };
        let record = disturber.finish()?;
        let was_sending_late = record.last_request.is_some_and(|last| last.elapsed() < started.elapsed() / 2);
        Ok(EngineRun { reply, requests, catalog_requests, record, started_at, was_sending_late })
    }
}

/// Why a check that needs the store is not put to an engine.
pub(super) fn lacks_s3() -> Judgement {
    Judgement::new(Outcome::Unsupported, "the `stores` of its greeting lack `s3`")
}
