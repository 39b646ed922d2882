//! Tries a scenario once, and judges the engine's reply together with the table that it left.

use super::disturber::PlannedFault;
use super::requests::RequestName;
use super::rig::{Approach, EngineRun, LiveFolder, LiveRig};
use super::setting::{PreparedTask, RacedRead, Setting};
use super::story::Story;
use super::wire_rules;
use crate::engine::{Answer, Failure};
use crate::error::Result;
use crate::runner::judge::Judgement;
use crate::runner::rows::judge_in_memory;
use crate::runner::writers::{RacedWrite, TablePlace, WriteFinding};
use crate::runner::{Outcome, TimelineEvent};

/// How a live check, or one of its trials, came out.
#[derive(Clone)]
pub(super) struct LiveVerdict {
    pub judgement: Judgement,
    /// It failed only by something that the protocol does not demand.
    pub is_advisory: bool,
    /// It is about a scenario's task alone, with no fault and no rival.
    pub is_undisturbed: bool,
    /// What happened, if it failed.
    pub timeline: Vec<TimelineEvent>,
}

impl LiveVerdict {
    pub const PASS: Self = Self::of(Judgement::PASS);

    pub const fn of(judgement: Judgement) -> Self {
        Self { judgement, is_advisory: false, is_undisturbed: false, timeline: Vec::new() }
    }

    pub fn skipped(reason: impl Into<String>) -> Self {
        Self::of(Judgement::new(Outcome::Skipped, reason))
    }

    pub fn wrong(message: impl Into<String>) -> Self {
        Self::of(Judgement::new(Outcome::Wrong, message))
    }

    pub fn advisory(judgement: Judgement) -> Self {
        Self { is_advisory: true, ..Self::of(judgement) }
    }

    pub fn outcome(&self) -> Outcome {
        self.judgement.outcome
    }

    /// The same verdict, with these words before its message.
    pub fn introduced(mut self, words: &str) -> Self {
        let message = &mut self.judgement.message;
        *message = if message.is_empty() { words.to_owned() } else { format!("{words}: {message}") };
        self
    }
}

/// One trial's verdict, and what other trials need to know of it.
pub(super) struct TrialResult {
    pub verdict: LiveVerdict,
    /// Whether the engine did its task, and did it right.
    pub has_succeeded: bool,
    /// The requests that it sent.
    pub requests: Vec<RequestName>,
}

/// A scenario with some faults, or with none.
pub(super) struct LiveTrial<'a> {
    pub rig: LiveRig<'a>,
    pub setting: &'a Setting,
    pub faults: &'a [PlannedFault],
}

impl LiveTrial<'_> {
    /// Fails only if dat cannot do its own work.
    pub fn run(&self) -> Result<TrialResult> {
        let approach = match self.rig.approach(self.setting, self.faults) {
            Ok(approach) => approach,
            Err(not_asked) => {
                return Ok(TrialResult {
                    verdict: LiveVerdict::of(not_asked),
                    has_succeeded: false,
                    requests: Vec::new(),
                });
            }
        };
        let (folder, place) = self.table_at_start()?;
        let run = self.rig.run(self.setting, &place, approach, self.faults)?;
        let mut story = Story::default();
        story.tell_run(self.setting, &run);
        let mut verdict = match &self.setting.task {
            PreparedTask::Read(read) => self.judge_read(read, &run),
            PreparedTask::Write(write) => self.judge_write(write, &run, &place, &mut story)?,
        };
        let has_passed = verdict.outcome() == Outcome::Pass;
        if has_passed && let Some(reason) = self.why_untested(&run) {
            verdict = LiveVerdict::skipped(reason);
        }
        if verdict.outcome().is_failure() {
            verdict.timeline = story.end(&place);
        }
        // After a kill the engine may have been asked again, and it reaches a catalog's table without the store.
        if place.catalog.is_none()
            && !run.was_killed()
            && !run.has_changed_table()
            && self.setting.rival_versions().is_empty()
        {
            self.setting.untouched.set(Some(folder));
        }
        let has_succeeded = has_passed && run.reply.is_ok() && !run.was_killed();
        Ok(TrialResult { verdict, has_succeeded, requests: run.record.names.into_iter().flatten().collect() })
    }

    /// Making and removing a table costs more than serving it, so one that a trial has left as it was serves again.
    fn table_at_start(&self) -> Result<(LiveFolder, TablePlace)> {
        if let Some(folder) = self.setting.untouched.take() {
            let place = TablePlace::new(&folder.root, None);
            return Ok((folder, place));
        }
        let folder = self.rig.empty_folder()?;
        let place = self.setting.playback.start(self.setting.own_versions().len(), &folder.root)?;
        Ok((folder, place))
    }

    /// An engine that never met the fault or the rival has not passed their test.
    fn why_untested(&self, run: &EngineRun) -> Option<&'static str> {
        if !self.faults.is_empty() && !run.met_fault() {
            return Some("it sent no request that the fault could hit");
        }
        if !self.setting.rival_versions().is_empty() && !run.met_rival() {
            return Some("it sent no request at which the rival's commits could land");
        }
        None
    }

    fn judge_read(&self, read: &RacedRead, run: &EngineRun) -> LiveVerdict {
        if let Some(breach) = wire_rules::breach_by_reader(&run.requests, &self.setting.playback) {
            return LiveVerdict::wrong(breach);
        }
        let rows = match &run.reply {
            Ok(Answer::Rows(rows)) => rows,
            Ok(_) => return LiveVerdict::of(Judgement::of_another_kind()),
            Err(failure) => return self.judge_failure(failure, run),
        };
        let mut at_start = None;
        for expected in &read.answers {
            let judgement =
                judge_in_memory(Some(&read.check), expected, rows.clone(), self.rig.engine.greeting());
            if !judgement.outcome.is_failure() {
                return LiveVerdict::of(judgement);
            }
            at_start.get_or_insert(judgement);
        }
        match at_start {
            None => LiveVerdict::wrong("it returned rows where it must refuse"),
            Some(judgement) if read.answers.len() == 1 => {
                LiveVerdict::of(judgement).introduced("it returned other rows, and no error")
            }
            Some(judgement) => LiveVerdict::of(judgement)
                .introduced("its rows are those of no version, and differ from those at its start"),
        }
    }

    fn judge_write(
        &self,
        write: &RacedWrite,
        run: &EngineRun,
        place: &TablePlace,
        story: &mut Story,
    ) -> Result<LiveVerdict> {
        let says_done = run.reply.is_ok() && !run.was_killed();
        let claimed = &self.rig.engine.greeting().writer_features;
        let is_present = match write.examine(place, says_done, claimed, run.started_at)? {
            WriteFinding::Present => true,
            WriteFinding::Absent => false,
            WriteFinding::Faulty(judgement) => return Ok(LiveVerdict::of(judgement).introduced(damage(run))),
        };
        if let Some(breach) = wire_rules::breach_by_writer(&run.requests, &place.folder) {
            return Ok(LiveVerdict::wrong(breach));
        }
        if run.was_killed() {
            // With a rival's commits in it, the table is no longer the one that the write was made for.
            let can_be_redone =
                self.setting.rival_versions().is_empty() && (write.is_upkeep() || !is_present);
            return if can_be_redone { self.redo(write, place, story) } else { Ok(LiveVerdict::PASS) };
        }
        Ok(match &run.reply {
            Ok(_) => LiveVerdict::PASS,
            Err(Failure::Refused(message) | Failure::Unsupported(message)) if is_present => {
                self.judge_denied_commit(message, run)
            }
            Err(failure) => self.judge_failure(failure, run),
        })
    }

    /// The engine has reported an error, and yet its write is in the table. Whoever tries again gets it twice.
    fn judge_denied_commit(&self, message: &str, run: &EngineRun) -> LiveVerdict {
        let message =
            format!("it reported an error, although its write is in the table\nits reply: {message}");
        if !wire_rules::has_lost_reply_to_commit(run) {
            return LiveVerdict::wrong(message);
        }
        if self.should_succeed(run) {
            return LiveVerdict::advisory(Judgement::new(Outcome::Error, message));
        }
        LiveVerdict::PASS
    }

    /// What a dead writer has left must not get in the way of the next one.
    fn redo(&self, write: &RacedWrite, place: &TablePlace, story: &mut Story) -> Result<LiveVerdict> {
        let run = self.rig.run(self.setting, place, Approach::Store, &[])?;
        story.tell_run(self.setting, &run);
        let claimed = &self.rig.engine.greeting().writer_features;
        let verdict = match (write.examine(place, run.reply.is_ok(), claimed, run.started_at)?, &run.reply) {
            (WriteFinding::Faulty(judgement), _) => LiveVerdict::of(judgement).introduced(damage(&run)),
            (_, Ok(_)) => return Ok(LiveVerdict::PASS),
            (_, Err(failure @ Failure::Refused(_))) => LiveVerdict::advisory(self.unexcused(failure)),
            (_, Err(failure)) => LiveVerdict::of(self.unexcused(failure)),
        };
        Ok(verdict.introduced("when it was asked again after the kill"))
    }

    /// Judges a failure that has done no harm.
    fn judge_failure(&self, failure: &Failure, run: &EngineRun) -> LiveVerdict {
        let is_disturbed = run.met_fault() || run.met_rival();
        let judgement = self.unexcused(failure);
        match failure {
            Failure::Refused(_) if self.should_succeed(run) && judgement.outcome == Outcome::Error => {
                let cause =
                    if run.met_fault() { "one fault that passed at once" } else { "a rival's blind append" };
                LiveVerdict::advisory(judgement).introduced(&format!("it gave up after {cause}"))
            }
            Failure::Refused(_) if is_disturbed => LiveVerdict::PASS,
            // Nothing says how long a client may go on retrying, so only one that has fallen silent is at fault.
            Failure::TimedOut(_) if run.met_fault() && !self.should_succeed(run) => {
                if run.was_sending_late {
                    LiveVerdict::PASS
                } else {
                    LiveVerdict::advisory(judgement)
                }
            }
            _ => LiveVerdict::of(judgement),
        }
    }

    fn should_succeed(&self, run: &EngineRun) -> bool {
        match (run.met_fault(), run.met_rival()) {
            (true, false) => matches!(self.faults, [only] if only.is_passing()),
            (false, true) => self.setting.is_blind,
            (true, true) | (false, false) => false,
        }
    }

    /// The judgement of a failure where nothing was in the engine's way.
    fn unexcused(&self, failure: &Failure) -> Judgement {
        let greeting = self.rig.engine.greeting();
        let claimed = match self.setting.task {
            PreparedTask::Read(_) => &greeting.features,
            PreparedTask::Write(_) => &greeting.writer_features,
        };
        Judgement::of_failure(failure.clone(), self.setting.task.features(), claimed)
    }
}

/// The start of the message about a table that is wrong.
fn damage(run: &EngineRun) -> &'static str {
    match run.reply {
        _ if run.was_killed() => "it was killed, and left a wrong table",
        Ok(_) => "it reported success, and left a wrong table",
        Err(_) => "it reported a failure, and left a wrong table",
    }
}
