//! Stands between an engine and its table: lands a rival's commits at an exact request, and injects faults.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::playback::Playback;
use super::requests::{RequestName, RequestNamer, is_write};
use crate::error::{Error, OnPath, Result};
use crate::protocol::names::{LOG_FOLDER, LogFile};
use crate::runner::guarded_table::copy_with_time;
use crate::runner::writers::TablePlace;
use crate::spec::grammar::{FaultEffect, FaultSpec, FaultTimes, RequestKind, Resend};
use crate::store::{Interference, Reaction, StoreFault, StoreMethod, StoreRequest};
use crate::unity::{CatalogInterference, CatalogRequest, ServedCatalogRequest};

/// A fault, and the requests that it hits.
#[derive(Clone)]
pub(super) struct PlannedFault {
    pub target: FaultTarget,
    pub effect: FaultEffect,
    pub times: FaultTimes,
    /// What a catalog answers if a commit is sent again afterwards.
    pub resend: Resend,
}

/// Where a fault starts.
#[derive(Clone)]
pub(super) enum FaultTarget {
    /// At a request of a kind, after `spared` others of it. It goes on with that kind.
    Kind { kind: RequestKind, spared: u32 },
    /// At a request that an earlier run made. It goes on with the retries of that request.
    Request(RequestName),
}

impl PlannedFault {
    /// A scenario's fault.
    pub fn of(fault: &FaultSpec) -> Self {
        Self {
            target: FaultTarget::Kind {
                kind: fault.at.value,
                spared: fault.nth.map_or(0, |nth| nth.get() - 1),
            },
            effect: fault.r#do.value,
            times: fault.times.as_deref().copied().unwrap_or(FaultTimes::ONCE),
            resend: fault.resend.as_deref().copied().unwrap_or_default(),
        }
    }

    /// Every request of a kind fails.
    pub fn outage(kind: RequestKind) -> Self {
        Self {
            target: FaultTarget::Kind { kind, spared: 0 },
            effect: FaultEffect::Fail,
            times: FaultTimes::Always,
            resend: Resend::default(),
        }
    }

    /// The kind of request that it hits.
    pub fn kind(&self) -> RequestKind {
        match &self.target {
            FaultTarget::Kind { kind, .. } => *kind,
            FaultTarget::Request(name) => name.kind,
        }
    }

    /// Whether one retry gets past it.
    pub fn is_passing(&self) -> bool {
        self.times == FaultTimes::ONCE && self.effect != FaultEffect::Kill
    }
}

/// The moment at which a rival's commits land. Through a catalog, that is just before the engine proposes a
/// commit, or for any other task just after it has been told the latest version.
#[derive(Clone, Copy)]
pub(super) enum RivalCue {
    /// Just before the engine's first write of a commit file.
    Commit,
    /// Once it has read the log: before its first write, or before it lists the log again.
    Checkpoint,
    /// Once it has read the log: before its first write, or its first listing of anything but the log.
    Vacuum,
    /// Between its first listing and its next request.
    Listing,
}

/// What is done to one run of an engine. The store and the trial each hold one.
#[derive(Clone)]
pub(super) struct Disturber(Arc<Mutex<DisturberState>>);

struct DisturberState {
    playback: Arc<Playback>,
    table: TablePlace,
    /// The rival's versions, until they have landed.
    rival: Range<usize>,
    cue: RivalCue,
    has_listed: bool,
    has_read_commit: bool,
    faults: Vec<CountingFault>,
    is_dead: bool,
    namer: RequestNamer,
    record: DisturberRecord,
    /// The store cannot pass an error on, so it waits here.
    error: Option<Error>,
}

/// A fault, with the number of requests that have fitted its target.
struct CountingFault {
    plan: PlannedFault,
    fitting: u32,
    has_hit: bool,
}

impl CountingFault {
    /// Counts a request, and says whether the fault hits it.
    fn hits(&mut self, name: &RequestName) -> bool {
        let spared = match &self.plan.target {
            FaultTarget::Kind { kind, spared } if name.is_of(*kind) => *spared,
            FaultTarget::Request(first) if first.is_repeated_by(name) => 0,
            FaultTarget::Kind { .. } | FaultTarget::Request(_) => return false,
        };
        self.fitting += 1;
        let Some(hits_so_far) = self.fitting.checked_sub(spared + 1) else { return false };
        self.has_hit = true;
        match self.plan.times {
            FaultTimes::Exactly(times) => hits_so_far < times.get(),
            FaultTimes::Always => true,
        }
    }
}

/// What a disturber saw.
#[derive(Default)]
pub(super) struct DisturberRecord {
    /// The name of each request in the store's log, if it has one.
    pub names: Vec<Option<RequestName>>,
    /// How many requests came before the rival's commits, if those landed while the engine was at work.
    pub rival_landed_after: Option<usize>,
    /// When the last request came.
    pub last_request: Option<Instant>,
}

impl DisturberRecord {
    fn add(&mut self, name: Option<RequestName>) {
        self.names.push(name);
        self.last_request = Some(Instant::now());
    }
}

impl Disturber {
    /// `rival` are the versions of the playback that the table does not have yet.
    pub fn new(
        playback: Arc<Playback>,
        table: TablePlace,
        rival: Range<usize>,
        cue: RivalCue,
        faults: &[PlannedFault],
    ) -> Self {
        let faults =
            faults.iter().map(|plan| CountingFault { plan: plan.clone(), fitting: 0, has_hit: false });
        Self(Arc::new(Mutex::new(DisturberState {
            playback,
            table,
            rival,
            cue,
            has_listed: false,
            has_read_commit: false,
            faults: faults.collect(),
            is_dead: false,
            namer: RequestNamer::default(),
            record: DisturberRecord::default(),
            error: None,
        })))
    }

    /// Ends the run, once the table is no longer served. A rival that the engine never met lands now, so that
    /// the table is always judged with its commits.
    pub fn finish(&self) -> Result<DisturberRecord> {
        let mut state = self.lock();
        state.land_rival();
        match state.error.take() {
            Some(error) => Err(error),
            None => Ok(std::mem::take(&mut state.record)),
        }
    }

    fn lock(&self) -> MutexGuard<'_, DisturberState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Interference for Disturber {
    fn before(&mut self, request: &StoreRequest) -> Reaction {
        self.lock().react(request)
    }
}

impl CatalogInterference for Disturber {
    fn before(&mut self, request: CatalogRequest) -> Option<StoreFault> {
        let mut state = self.lock();
        let name = RequestName::to_catalog(request);
        if name.kind == RequestKind::Commit {
            state.let_rival_in();
        }
        let effect = state.effect_on(&name, false);
        state.record.add(Some(name));
        effect.map(as_store_fault)
    }

    fn after(&mut self, served: &ServedCatalogRequest) {
        let mut state = self.lock();
        if !matches!(state.cue, RivalCue::Commit)
            && served.request == CatalogRequest::Commits
            && served.fault.is_none()
        {
            state.let_rival_in();
        }
        if served.is_lost_commit()
            && state.faults.iter().any(|fault| fault.plan.resend == Resend::Published)
            && let Err(error) = publish_all(&state.table)
        {
            state.error = Some(error);
        }
    }
}

/// Publishes the commits that the catalog holds, and tells it so, as any client of it may.
fn publish_all(table: &TablePlace) -> Result<()> {
    let Some(catalog) = &table.catalog else { return Ok(()) };
    for commit in catalog.answer().log_tail {
        let (staged, published) =
            (table.folder.join(&commit.path), table.folder.join(LogFile::Commit(commit.version).path()));
        // A staged file that the engine has not written is its own fault, which the catalog has noted.
        if staged.is_file() && !published.exists() {
            copy_with_time(&staged, &published).on_path("write", &published)?;
        }
    }
    catalog.forget_held();
    Ok(())
}

fn as_store_fault(effect: FaultEffect) -> StoreFault {
    match effect {
        FaultEffect::Fail => StoreFault::Fail,
        FaultEffect::Throttle => StoreFault::Throttle,
        FaultEffect::LoseReply => StoreFault::LoseReply,
        FaultEffect::Cut => StoreFault::Cut,
        FaultEffect::Kill => StoreFault::Deny,
    }
}

impl DisturberState {
    fn react(&mut self, request: &StoreRequest) -> Reaction {
        let name = self.namer.name(request, &self.playback);
        let is_rivals_turn = !self.rival.is_empty() && !self.is_dead && self.is_cue(request, name.as_ref());
        if is_rivals_turn {
            self.let_rival_in();
        }
        self.has_listed |= request.method == StoreMethod::List;
        self.has_read_commit |= name.as_ref().is_some_and(|name| name.kind == RequestKind::Log);
        let fault = self.fault_for(request, name.as_ref());
        self.record.add(name);
        Reaction { fault, has_changed_folder: is_rivals_turn }
    }

    fn is_cue(&self, request: &StoreRequest, name: Option<&RequestName>) -> bool {
        match self.cue {
            RivalCue::Commit => name.is_some_and(|name| name.kind == RequestKind::Commit),
            RivalCue::Checkpoint => {
                is_write(request.method) || (self.has_read_commit && request.method == StoreMethod::List)
            }
            RivalCue::Vacuum => {
                let is_outside_log = request.keys.iter().all(|key| !key.starts_with(LOG_FOLDER));
                is_write(request.method)
                    || (self.has_listed && request.method == StoreMethod::List && is_outside_log)
            }
            RivalCue::Listing => self.has_listed,
        }
    }

    /// Lands the rival's commits, if any are left, while the engine is at work.
    fn let_rival_in(&mut self) {
        if !self.rival.is_empty() {
            self.record.rival_landed_after = Some(self.record.names.len());
            self.land_rival();
        }
    }

    fn land_rival(&mut self) {
        if let Err(error) = self.playback.go_on(std::mem::take(&mut self.rival), &self.table) {
            self.error = Some(error);
        }
    }

    fn fault_for(&mut self, request: &StoreRequest, name: Option<&RequestName>) -> Option<StoreFault> {
        // A dead engine reaches the table no more. Refusing it all is the same, and saves starting it again.
        if self.is_dead {
            return Some(StoreFault::Deny);
        }
        let effect = self.effect_on(name?, self.is_download(request))?;
        self.is_dead = effect == FaultEffect::Kill;
        Some(as_store_fault(effect))
    }

    /// The effect of the first fault that hits a request. Each fault waits until the one before it has hit.
    fn effect_on(&mut self, name: &RequestName, is_download: bool) -> Option<FaultEffect> {
        for fault in &mut self.faults {
            if (is_download || fault.plan.effect != FaultEffect::Cut) && fault.hits(name) {
                return Some(fault.plan.effect);
            }
            if !fault.has_hit {
                break;
            }
        }
        None
    }

    /// Whether the reply will have a body to cut.
    fn is_download(&self, request: &StoreRequest) -> bool {
        match request.method {
            StoreMethod::List => true,
            StoreMethod::Get => request.keys.iter().all(|key| self.table.folder.join(key).is_file()),
            StoreMethod::Head | StoreMethod::Put | StoreMethod::Upload | StoreMethod::Delete => false,
        }
    }
}
