//! Puts one step to an engine, and judges its reply together with the table that it left.

use super::error::VerifyError;
use super::history::now_in_millis;
use super::script::Script;
use super::stage::Stage;
use super::step::{StepKind, WriterStep};
use super::verify::{Aftermath, SoundTable};
use crate::engine::{Engine, Failure};
use crate::error::Result;
use crate::runner::Outcome;
use crate::runner::judge::{Judgement, ask};

/// How a step came out.
pub(super) struct Attempted {
    pub judgement: Judgement,
    /// The engine passed by refusing.
    pub refused: bool,
    /// It failed only by something that the protocol does not demand.
    pub is_advisory: bool,
    pub table: TableLeft,
}

/// The state in which a step leaves the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TableLeft {
    /// It is the one that the next step expects.
    InStep,
    /// The same, except that `dat validate` has yet to see the step's commits.
    Unvalidated,
    /// It is sound, but is not the model's table after the step.
    Sound,
    /// Its earlier versions are intact, but the latest is not known to be right.
    Doubtful,
    /// Even its earlier versions are not what they were.
    Damaged,
}

impl Attempted {
    /// A step that was not put to the engine.
    pub fn not_asked(judgement: Judgement, step: &WriterStep) -> Self {
        Self::new(judgement, if step.changes_nothing() { TableLeft::InStep } else { TableLeft::Sound })
    }

    fn new(judgement: Judgement, table: TableLeft) -> Self {
        Self { judgement, refused: false, is_advisory: false, table }
    }

    /// A step in which the engine broke no rule of the protocol. It passes if there are no advisories either.
    fn within_protocol(advisories: &[String], table: TableLeft) -> Self {
        if advisories.is_empty() {
            return Self::new(Judgement::PASS, table);
        }
        Self { is_advisory: true, ..Self::new(Judgement::new(Outcome::Wrong, advisories.join("\n")), table) }
    }
}

/// One step of a table, and all that it is judged by.
pub(super) struct StepAttempt<'a> {
    pub script: &'a Script,
    pub step: &'a WriterStep,
    pub engine: &'a dyn Engine,
    /// Whether the spec lets an engine refuse the table.
    pub may_refuse: bool,
    /// Whether a later step will have the table validated.
    pub may_postpone_validation: bool,
}

/// The request at which an engine stopped.
struct Stopped {
    failure: Failure,
    /// Whether it had performed earlier requests of the step.
    is_partly_done: bool,
}

impl StepAttempt<'_> {
    /// Fails only if dat cannot write the input or work out the model's rows.
    pub fn run(&self, stage: &mut Stage) -> Result<Attempted> {
        let removable = stage.sound.as_ref().map_or(0, |sound| self.removable_files(sound));
        let started_at = now_in_millis();
        let stopped = self.put_requests(stage)?;
        let Some(sound) = &mut stage.sound else { return self.judge_creation(stage, stopped) };
        let aftermath = match sound.reopen(self.script, self.step, started_at) {
            Ok(aftermath) => aftermath,
            Err(fault) => {
                let judgement = match stopped {
                    Some(stopped) => with_fault(stopped.failure, fault)?,
                    None => fault.into_judgement()?,
                };
                return Ok(Attempted::new(judgement, TableLeft::Damaged));
            }
        };
        if let Some(stopped) = stopped {
            return self.judge_failure(sound, aftermath, stopped);
        }
        // To find nothing to optimize or to vacuum takes no permission.
        if self.step.breaks.is_some()
            && self.step.kind.is_maintenance()
            && !self.step.by_path
            && aftermath.version() == sound.snapshot.version
        {
            return match sound.check_not_performed(self.script, self.step, &aftermath, false) {
                Ok(()) => Ok(Attempted::new(Judgement::PASS, TableLeft::InStep)),
                Err(fault) => Ok(Attempted::new(fault.into_judgement()?, TableLeft::Doubtful)),
            };
        }
        if let Some(rule) = &self.step.breaks {
            return Ok(self.judge_acceptance(stage, rule));
        }
        match self.judge_success(sound, aftermath, removable) {
            Ok(attempted) => {
                stage.steps_performed += 1;
                Ok(attempted)
            }
            Err(fault) => Ok(Attempted::new(fault.into_judgement()?, TableLeft::Doubtful)),
        }
    }

    /// The number of files that the step, if it is a vacuum or a clean-up of the log, has to choose from.
    fn removable_files(&self, sound: &SoundTable) -> usize {
        match self.step.kind {
            StepKind::Vacuum => sound.vacuumable_files(),
            StepKind::CleanLog => sound.expired_commits(self.script.definition(self.step.after)),
            _ => 0,
        }
    }

    fn put_requests(&self, stage: &Stage) -> Result<Option<Stopped>> {
        let table = stage.location_for(self.step)?;
        for (index, request) in stage.prepare(self.script, self.step)?.iter().enumerate() {
            if let Err(failure) = ask(self.engine, &table, request) {
                return Ok(Some(Stopped { failure, is_partly_done: index > 0 }));
            }
        }
        Ok(None)
    }

    /// There was no table before, so a failure has nothing to damage.
    fn judge_creation(&self, stage: &mut Stage, stopped: Option<Stopped>) -> Result<Attempted> {
        if let Some(stopped) = stopped {
            return Ok(self.harmless_failure(stopped.failure, TableLeft::Doubtful));
        }
        match SoundTable::created(&stage.place, self.script, self.step) {
            Ok(sound) => {
                stage.sound = Some(sound);
                stage.steps_performed += 1;
                Ok(Attempted::new(Judgement::PASS, TableLeft::InStep))
            }
            Err(fault) => Ok(Attempted::new(fault.into_judgement()?, TableLeft::Doubtful)),
        }
    }

    /// The engine has performed a write that breaks a rule. If that may be a mere convention, the write is within
    /// the protocol as long as it leaves a valid table.
    fn judge_acceptance(&self, stage: &Stage, rule: &str) -> Attempted {
        if self.step.is_held_to_convention() && stage.place.check_validity(None).is_ok() {
            let advisory = format!("it accepted a write that it should refuse: {rule}");
            return Attempted::within_protocol(&[advisory], TableLeft::Doubtful);
        }
        let message = format!("it accepted a write that it must refuse: {rule}");
        Attempted::new(Judgement::new(Outcome::Wrong, message), TableLeft::Doubtful)
    }

    /// `removable` is what [`Self::removable_files`] gave before the step.
    fn judge_success(
        &self,
        sound: &mut SoundTable,
        aftermath: Aftermath,
        removable: usize,
    ) -> Result<Attempted, VerifyError> {
        let mut verified =
            sound.check_performed(self.script, self.step, &aftermath, self.may_postpone_validation)?;
        sound.advance(aftermath)?;
        sound.lapses.append(&mut verified.lapses);
        if removable > 0 && self.removable_files(sound) >= removable {
            let advisory = if self.step.kind == StepKind::Vacuum {
                "it deleted none of the data files that it had removed from the table"
            } else {
                "it deleted none of the commits that have expired and that a checkpoint replaces"
            };
            verified.advisories.push(advisory.to_owned());
        }
        let table = if verified.has_own_identities {
            TableLeft::Sound
        } else if verified.is_validated {
            TableLeft::InStep
        } else {
            TableLeft::Unvalidated
        };
        Ok(Attempted::within_protocol(&verified.advisories, table))
    }

    fn judge_failure(
        &self,
        sound: &mut SoundTable,
        aftermath: Aftermath,
        stopped: Stopped,
    ) -> Result<Attempted> {
        let Stopped { failure, is_partly_done } = stopped;
        let has_committed = aftermath.version() != sound.snapshot.version;
        if let (Failure::Refused(message), Some(_)) = (&failure, &self.step.breaks)
            && has_committed
            && !is_partly_done
        {
            let message = format!("it refused the write, but only after committing: {message}");
            return Ok(Attempted::new(Judgement::new(Outcome::Wrong, message), TableLeft::Doubtful));
        }
        if let Err(fault) = sound.check_not_performed(self.script, self.step, &aftermath, is_partly_done) {
            // An error after a right commit fails the step as it is. The table has come to no harm.
            let attempted = self.harmless_failure(failure.clone(), TableLeft::Doubtful);
            if attempted.judgement.outcome.is_failure()
                && sound.check_performed(self.script, self.step, &aftermath, false).is_ok()
            {
                return Ok(attempted);
            }
            return Ok(Attempted::new(with_fault(failure, fault)?, TableLeft::Doubtful));
        }
        if has_committed {
            return Ok(self.harmless_failure(failure, TableLeft::Doubtful));
        }
        let mut attempted = self.harmless_failure(failure, TableLeft::Sound);
        if self.step.changes_nothing() && !attempted.judgement.outcome.is_failure() {
            attempted.table = TableLeft::InStep;
            if let Err(fault) = sound.advance(aftermath) {
                return Ok(Attempted::new(fault.into_judgement()?, TableLeft::Doubtful));
            }
        }
        Ok(attempted)
    }

    /// The outcome of a failure that has not damaged the table.
    fn harmless_failure(&self, failure: Failure, table: TableLeft) -> Attempted {
        if matches!(failure, Failure::Refused(_)) && (self.step.breaks.is_some() || self.may_refuse) {
            return Attempted { refused: true, ..Attempted::new(Judgement::PASS, table) };
        }
        let claimed = &self.engine.greeting().writer_features;
        Attempted::new(Judgement::of_failure(failure, &self.script.features(self.step), claimed), table)
    }
}

/// The outcome of a failure that has left the table wrong. No missing feature excuses that.
fn with_fault(failure: Failure, fault: VerifyError) -> Result<Judgement> {
    let of_table = fault.into_judgement()?;
    let panicked = matches!(failure, Failure::Panicked(_));
    // What a process that dies leaves behind can differ from run to run, so a crash stays a crash.
    let (outcome, reply) = match failure {
        Failure::Refused(message) | Failure::Unsupported(message) => (Outcome::Wrong, message),
        Failure::Crashed(message) | Failure::Panicked(message) => (Outcome::Crash, message),
        Failure::TimedOut(message) => (Outcome::Timeout, message),
    };
    let mut message = "it did not perform the step, yet did not leave the table as it was".to_owned();
    if !of_table.message.is_empty() {
        message += &format!(": {}", of_table.message);
    }
    Ok(Judgement { outcome, message: format!("{message}\nits reply: {reply}"), panicked, ..of_table })
}
