//! Refreshes: a handle must follow its table through commits, outages, a change of protocol, and its replacement.

mod writes;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::disturber::PlannedFault;
use super::handle::WatchedTable;
use super::playback::Playback;
use super::rig::LiveRig;
use super::trial::LiveVerdict;
use crate::answers::live::{self, DerivedTask};
use crate::answers::operations::Operations;
use crate::compare::{Rows, compare};
use crate::engine::greeting::MADE_UP_FEATURE;
use crate::engine::{Answer, EngineOp, Failure, Request};
use crate::error::{Error, Result};
use crate::runner::Outcome;
use crate::runner::judge::{ComparedValue, Judgement, ROW_COUNT, differences};
use crate::runner::writers::Unprepared;
use crate::spec::grammar::RequestKind;
use crate::suite::format::Query;

/// What happens to a table while a handle is open on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refresh {
    /// Its commits arrive one by one, with a read after each.
    Each,
    /// They arrive several at once.
    Skipping,
    /// It is deleted, and another takes its place.
    Replaced,
    /// It gets a reader feature that no engine has.
    Upgraded,
    /// Its commits arrive, and for one read the log is out of reach.
    Outage,
    /// Its commits arrive, and the last is the engine's to make, through the handle.
    Write,
    /// The same, but the engine's first try cannot be committed.
    FailedWrite,
    /// Its commits arrive, and the engine is asked for an append whose `txn` is among them.
    Txn,
    /// Its commits arrive, and the engine vacuums it through the handle.
    Vacuum,
}

impl Refresh {
    pub const WRITES: [Self; 4] = [Self::Write, Self::FailedWrite, Self::Txn, Self::Vacuum];

    /// The write that the engine is asked for, if there is one.
    pub fn task(self) -> Option<DerivedTask> {
        match self {
            Self::Each | Self::Skipping | Self::Replaced | Self::Upgraded | Self::Outage => None,
            Self::Write | Self::FailedWrite => Some(DerivedTask::LastWrite),
            Self::Txn => Some(DerivedTask::RepeatedTxn),
            Self::Vacuum => Some(DerivedTask::Vacuum),
        }
    }

    pub fn check_name(self) -> &'static str {
        match self {
            Self::Each => "refresh_each",
            Self::Skipping => "refresh_skipping",
            Self::Replaced => "refresh_replaced",
            Self::Upgraded => "refresh_upgraded",
            Self::Outage => "refresh_outage",
            Self::Write => "refresh_write",
            Self::FailedWrite => "refresh_failed_write",
            Self::Txn => "refresh_txn",
            Self::Vacuum => "refresh_vacuum",
        }
    }

    /// What is asked, for people.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Each => "read through one handle after each commit",
            Self::Skipping => "count and read through one handle after several commits at once",
            Self::Replaced => "read through one handle after the table is replaced",
            Self::Upgraded => "read through one handle after the table gets an unknown reader feature",
            Self::Outage => "read through one handle during an outage of the log, and after it",
            Self::Write => "write through a handle that was opened before other commits",
            Self::FailedWrite => "read and write through a handle whose last commit has failed",
            Self::Txn => "repeat another writer's txn through a handle that was opened before it",
            Self::Vacuum => "vacuum through a handle that was opened before other commits",
        }
    }
}

/// One engine's handles on one table.
pub(super) struct RefreshRunner<'a> {
    pub rig: LiveRig<'a>,
    pub operations: &'a Operations,
}

/// Why a refresh ends before its last step.
enum RefreshEnd {
    Judged(Box<LiveVerdict>),
    Unprepared(Unprepared),
}

impl RefreshEnd {
    /// Nothing says how long a client may go on retrying.
    fn during_outage(mut self) -> Self {
        if let Self::Judged(verdict) = &mut self {
            verdict.is_advisory |= verdict.outcome() == Outcome::Timeout;
        }
        self
    }
}

impl From<Error> for RefreshEnd {
    fn from(error: Error) -> Self {
        Self::Unprepared(error.into())
    }
}

impl From<LiveVerdict> for RefreshEnd {
    fn from(verdict: LiveVerdict) -> Self {
        Self::Judged(verdict.into())
    }
}

fn plain_read() -> Request {
    Request::Read(Query::default())
}

impl<'a> RefreshRunner<'a> {
    pub fn run(&self, refresh: Refresh) -> Result<LiveVerdict, Unprepared> {
        let last = self.operations.changes.len() - 1;
        let ended = match refresh {
            Refresh::Each => self.follow(1..=last, false),
            // Each jump passes over a version, and a second one starts from a handle that has jumped before.
            Refresh::Skipping if last >= 4 => self.follow([last / 2, last], true),
            Refresh::Skipping => self.follow([last], true),
            Refresh::Replaced => self.replace(),
            Refresh::Upgraded => self.upgrade(),
            Refresh::Outage => self.outlast_outages(),
            Refresh::Write | Refresh::FailedWrite | Refresh::Txn | Refresh::Vacuum => self.write(refresh),
        };
        match ended {
            Ok(()) => Ok(LiveVerdict::PASS),
            Err(RefreshEnd::Judged(verdict)) => Ok(*verdict),
            Err(RefreshEnd::Unprepared(cause)) => Err(cause),
        }
    }

    /// The reader features of every version.
    pub fn features(&self) -> BTreeSet<String> {
        self.operations.changes.iter().flat_map(|change| change.protocol.features_for_readers()).collect()
    }

    /// Opens a handle at version 0, and reads through it at each of these later versions.
    fn follow(&self, stops: impl IntoIterator<Item = usize>, with_counts: bool) -> Result<(), RefreshEnd> {
        let playback = Playback::of(self.operations, self.rig.scratch)?;
        let mut table = self.open(self.operations, &playback, 0)?;
        if with_counts {
            self.hold_count_to_rows(&mut table, &rows_at(self.operations, 0)?, false)?;
        }
        let mut next = 1;
        for version in stops {
            table.advance(&playback, next..version + 1)?;
            next = version + 1;
            let rows = rows_at(self.operations, version)?;
            if with_counts {
                self.hold_count_to_rows(&mut table, &rows, false)?;
            }
            self.hold_to_rows(&mut table, &plain_read(), &rows, false)?;
        }
        Ok(())
    }

    /// A handle that cannot refresh must not answer from its cache, and must catch up once it can.
    fn outlast_outages(&self) -> Result<(), RefreshEnd> {
        let playback = Arc::new(Playback::of(self.operations, self.rig.scratch)?);
        let rows = rows_at(self.operations, playback.len() - 1)?;
        for kind in [RequestKind::Listing, RequestKind::Log] {
            let mut table = self.open(self.operations, &playback, 0)?;
            table.advance(&playback, 1..playback.len())?;
            table.inject(&playback, &[PlannedFault::outage(kind)]);
            self.hold_to_rows(&mut table, &plain_read(), &rows, true).map_err(RefreshEnd::during_outage)?;
            table.inject(&playback, &[]);
            self.hold_to_rows(&mut table, &plain_read(), &rows, false)?;
        }
        Ok(())
    }

    fn replace(&self) -> Result<(), RefreshEnd> {
        for (old, new) in live::replacements(self.operations)? {
            let playback = Playback::of(&old, self.rig.scratch)?;
            let mut table = self.open(&old, &playback, playback.len() - 1)?;
            table.replace(&Playback::of(&new, self.rig.scratch)?)?;
            let rows = rows_at(&new, new.changes.len() - 1)?;
            // A count needs no data file, so it shows a stale handle that a read would only fail on.
            self.hold_count_to_rows(&mut table, &rows, true)?;
            self.hold_to_rows(&mut table, &plain_read(), &rows, true)?;
        }
        Ok(())
    }

    fn upgrade(&self) -> Result<(), RefreshEnd> {
        if self.rig.engine.greeting().features.iter().any(|name| name == MADE_UP_FEATURE) {
            return Err(LiveVerdict::skipped(format!("it claims `{MADE_UP_FEATURE}`")).into());
        }
        let Some(upgraded) = live::with_reader_feature(self.operations, MADE_UP_FEATURE)? else {
            return Err(LiveVerdict::skipped("the table cannot get another feature").into());
        };
        let playback = Playback::of(&upgraded, self.rig.scratch)?;
        let own_commits = self.operations.changes.len();
        let mut table = self.open(&upgraded, &playback, own_commits - 1)?;
        table.advance(&playback, own_commits..playback.len())?;
        // A handle that has once seen the new protocol must not forget it.
        for _ in 0..2 {
            let verdict = match table.ask(&plain_read(), "read") {
                Err(Failure::Refused(_) | Failure::Unsupported(_)) => continue,
                Err(failure) => LiveVerdict::of(self.unexcused(failure)),
                Ok(_) if table.ask_afresh(&plain_read())?.is_ok() => fails_without_handle(),
                Ok(_) => LiveVerdict::wrong(format!(
                    "it returned rows, although the table now has the reader feature `{MADE_UP_FEATURE}`"
                )),
            };
            return Err(table.conclude(verdict).into());
        }
        Ok(())
    }

    /// Opens a handle at a version, and fills the engine's caches with a read.
    fn open(
        &self,
        operations: &Operations,
        playback: &Playback,
        version: usize,
    ) -> Result<WatchedTable<'a>, RefreshEnd> {
        let mut table = WatchedTable::serve(self.rig, playback, version + 1)?;
        let rows = rows_at(operations, version)?;
        if let Err(failure) = table.open(version) {
            return Err(self.blame(&mut table, &plain_read(), &rows, self.unexcused(failure))?.into());
        }
        if self.rig.engine.greeting().serves(EngineOp::Read) {
            self.hold_to_rows(&mut table, &plain_read(), &rows, false)?;
        }
        Ok(table)
    }

    fn hold_count_to_rows(
        &self,
        table: &mut WatchedTable,
        rows: &Rows,
        may_refuse: bool,
    ) -> Result<(), RefreshEnd> {
        if !self.rig.engine.greeting().serves(EngineOp::Count) {
            return Ok(());
        }
        self.hold_to_rows(table, &Request::Count(Query::default()), rows, may_refuse)
    }

    /// Holds a read or a count through the handle to the rows of the latest version.
    fn hold_to_rows(
        &self,
        table: &mut WatchedTable,
        request: &Request,
        rows: &Rows,
        may_refuse: bool,
    ) -> Result<(), RefreshEnd> {
        let judgement = match table.ask(request, request.op()) {
            Err(Failure::Refused(_)) if may_refuse => return Ok(()),
            reply => self.judge(reply, rows),
        };
        if judgement.outcome == Outcome::Pass {
            return Ok(());
        }
        Err(self.blame(table, request, rows, judgement)?.into())
    }

    /// A failure is the handle's only if the same request passes without one. The others have checks of their own.
    fn blame(
        &self,
        table: &mut WatchedTable,
        request: &Request,
        rows: &Rows,
        judgement: Judgement,
    ) -> Result<LiveVerdict> {
        if !judgement.outcome.is_failure() {
            return Ok(LiveVerdict::of(judgement));
        }
        if self.judge(table.ask_afresh(request)?, rows).outcome != Outcome::Pass {
            return Ok(fails_without_handle());
        }
        let introduction = match judgement.outcome {
            Outcome::Wrong => "the handle does not show the latest version",
            _ => "it fails through the handle, and passes without one",
        };
        Ok(table.conclude(LiveVerdict::of(judgement).introduced(introduction)))
    }

    fn judge(&self, reply: Result<Answer, Failure>, expected: &Rows) -> Judgement {
        match reply {
            Ok(Answer::Rows(rows)) => {
                Judgement::of_mismatch(compare(expected, &rows, &self.rig.engine.greeting().representation))
            }
            Ok(Answer::Count(actual)) => {
                let expected: usize = expected.batches.iter().map(|batch| batch.num_rows()).sum();
                differences([ComparedValue::new(ROW_COUNT, expected, actual)])
            }
            Ok(_) => Judgement::of_another_kind(),
            Err(failure) => self.unexcused(failure),
        }
    }

    fn unexcused(&self, failure: Failure) -> Judgement {
        Judgement::of_failure(failure, &self.features(), &self.rig.engine.greeting().features)
    }
}

fn fails_without_handle() -> LiveVerdict {
    LiveVerdict::skipped("it fails the same request even without a handle")
}

fn rows_at(operations: &Operations, version: usize) -> Result<Rows> {
    let answer = operations.rows_after(version);
    Ok(Rows { batches: answer.to_batches()?, schema: answer.schema })
}
