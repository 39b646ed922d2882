//! Has an engine perform one table's steps in order, going on from dat's own table after one that fails.
//!
//! `dat validate` reads a whole table, so running it after each of many steps would take quadratic time. In a
//! long history it is therefore put off for ever longer runs of routine steps. If it then finds an error, the
//! step that brought it is searched for and the steps after that one are performed again, so the results are
//! those that validating every step would give.

use std::time::Instant;

use super::attempt::{Attempted, StepAttempt, TableLeft};
use super::history::has_own_log_retention;
use super::script::Script;
use super::stage::Stage;
use super::step::{StepKind, WriterStep};
use super::strictness::TableStrictness;
use super::verify::SoundTable;
use crate::engine::Engine;
use crate::error::Result;
use crate::files::ScratchFolder;
use crate::protocol::features;
use crate::runner::catalog::lacks_unity;
use crate::runner::judge::{Judgement, write_is_offered};
use crate::runner::{CheckResult, Outcome};
use crate::suite::format::Level;
use crate::suite::read::BuiltTable;

/// Up to this many steps on one table, each is validated at once.
const SHORT_HISTORY: usize = 32;

/// Making dat's table anew takes time for each commit so far, so of a long history only the last steps are asked
/// on it.
const MOST_STEPS_ON_DAT: usize = 32;

/// What the name of a check ends with if its step is asked again, on dat's table.
pub const ON_DAT: &str = ".on_dat";

/// One engine on its way through one table's steps.
struct Performance<'a> {
    table: &'a BuiltTable,
    script: &'a Script,
    steps: &'a [WriterStep],
    engine: &'a dyn Engine,
    scratch: &'a ScratchFolder,
    /// One for each step so far.
    results: Vec<CheckResult>,
    /// The table as the last step left it, if that is the model's.
    stage: Option<Stage>,
    /// The last sound table that the engine wrote to and then had to leave.
    left: Option<Stage>,
    /// The latest steps, as far as they have passed without `dat validate`.
    unvalidated: Vec<UnvalidatedStep>,
}

/// A step that has passed but for `dat validate`.
struct UnvalidatedStep {
    index: usize,
    /// The table's version after it.
    version: u64,
}

/// What an engine made of one table's steps.
#[derive(Default)]
pub(super) struct Performed {
    /// The result of each step.
    pub results: Vec<CheckResult>,
    /// The last sound table that the engine wrote to.
    pub stage: Option<Stage>,
}

/// One table, and an engine that is to write it.
#[derive(Clone, Copy)]
pub(super) struct WriterTask<'a> {
    pub table: &'a BuiltTable,
    pub script: &'a Script,
    pub engine: &'a dyn Engine,
    pub scratch: &'a ScratchFolder,
}

impl<'a> WriterTask<'a> {
    /// Has the engine make the table, and then perform each step on dat's. It is asked only as much as the checks
    /// for which `is_wanted` holds need, and with `keeps_table` to make the table in any case.
    pub fn perform(self, is_wanted: &dyn Fn(&str) -> bool, keeps_table: bool) -> Result<Performed> {
        let steps = self.script.steps()?;
        let mut performed = Performed::default();
        if keeps_table || steps.iter().any(|step| is_wanted(&step.name)) {
            performed = self.perform_in_turn(&steps)?;
        }
        for step in last_steps(&steps) {
            let name = format!("{}{ON_DAT}", step.name);
            if step.before.is_some() && step.requests.is_ok() && is_wanted(&name) {
                performed.results.push(CheckResult { check: name, ..self.perform_on_dat(step)? });
            }
        }
        for step in last_steps(&self.script.further_steps()?) {
            if is_wanted(&step.name) {
                performed.results.push(self.perform_on_dat(step)?);
            }
        }
        performed.results.retain(|result| is_wanted(&result.check));
        Ok(performed)
    }

    fn perform_on_dat(self, step: &WriterStep) -> Result<CheckResult> {
        Ok(self.perform_in_turn(std::slice::from_ref(step))?.results.remove(0))
    }

    /// Each step starts from the table that the one before has left, if that is sound, and else from dat's.
    fn perform_in_turn(self, steps: &'a [WriterStep]) -> Result<Performed> {
        let Self { table, script, engine, scratch } = self;
        let mut performance = Performance {
            table,
            script,
            steps,
            engine,
            scratch,
            results: Vec::new(),
            stage: None,
            left: None,
            unvalidated: Vec::new(),
        };
        // A late validation may take results back, and their steps are then performed again.
        while performance.results.len() < steps.len() {
            performance.take_step(performance.results.len())?;
        }
        performance.leave_sound_stage();
        Ok(Performed { results: performance.results, stage: performance.left })
    }
}

fn last_steps(steps: &[WriterStep]) -> &[WriterStep] {
    &steps[steps.len().saturating_sub(MOST_STEPS_ON_DAT)..]
}

impl Performance<'_> {
    fn take_step(&mut self, index: usize) -> Result<()> {
        let started = Instant::now();
        self.engine.note_step(&self.steps[index].name);
        let attempted = self.attempt(index)?;
        let mut result = self.result(index, attempted.judgement, started);
        result.facts.refused = attempted.refused;
        if attempted.is_advisory {
            result.level = result.level.max(Level::Should);
        }
        // No dialect excuses a broken table.
        if self.steps[index].depends_on_dialect
            && result.outcome == Outcome::Wrong
            && (attempted.table == TableLeft::Damaged
                || self.stage.as_ref().is_some_and(|stage| stage.place.is_proven_invalid()))
        {
            result.level = TableStrictness::of(self.table).level_on(self.stage.as_ref());
        }
        self.results.push(result);
        match attempted.table {
            TableLeft::InStep => self.unvalidated.clear(),
            TableLeft::Unvalidated => {
                if let Some(sound) = self.sound() {
                    let version = sound.snapshot.version;
                    self.unvalidated.push(UnvalidatedStep { index, version });
                }
            }
            TableLeft::Sound => {
                self.validate_earlier_steps()?;
                self.leave_sound_stage();
            }
            TableLeft::Doubtful => {
                self.validate_earlier_steps()?;
                self.stage = None;
            }
            TableLeft::Damaged => {
                for step in self.unvalidated.drain(..) {
                    let result = &mut self.results[step.index];
                    result.outcome = Outcome::Skipped;
                    result.message = "a later step damaged the table before it had been validated".to_owned();
                }
                self.stage = None;
            }
        }
        Ok(())
    }

    fn attempt(&mut self, index: usize) -> Result<Attempted> {
        let step = &self.steps[index];
        if let Err(cause) = &step.requests {
            return Ok(Attempted::not_asked(Judgement::new(Outcome::Skipped, cause.to_string()), step));
        }
        for request in step.requests() {
            if let Err(failure) = write_is_offered(self.engine, request) {
                let claimed = &self.engine.greeting().writer_features;
                let judgement = Judgement::of_failure(failure, &self.script.features(step), claimed);
                return Ok(Attempted::not_asked(judgement, step));
            }
        }
        if self.script.has_catalog(step.after) && !step.by_path && !self.engine.greeting().can_use_unity() {
            return Ok(Attempted::not_asked(lacks_unity(), step));
        }
        self.set_stage(step)?;
        let attempt = StepAttempt {
            script: self.script,
            step,
            engine: self.engine,
            may_refuse: TableStrictness::of(self.table).may_refuse,
            may_postpone_validation: self.may_postpone_validation(index),
        };
        match &mut self.stage {
            Some(stage) => attempt.run(stage),
            None => {
                let cause = "it must be asked on dat's own table, which is invalid here or lacks the version to restore";
                Ok(Attempted::not_asked(Judgement::new(Outcome::Skipped, cause), step))
            }
        }
    }

    /// Finds a table on which the step can be performed, if there is one.
    fn set_stage(&mut self, step: &WriterStep) -> Result<()> {
        if let Some(stage) = &mut self.stage {
            stage.reach(step);
            // A writer may publish at once, so only dat's own table has the backlog that the spec describes.
            let needs_own_table = step.before.is_some_and(|before| {
                self.script.is_in_catalog(before)
                    || self.script.has_catalog(before) != stage.place.catalog.is_some()
            });
            if !needs_own_table && !stage.lacks_version_to_restore(step) {
                return Ok(());
            }
            self.leave_sound_stage();
        }
        self.stage = Stage::adopt(self.table.name(), self.script, step, self.scratch)?;
        self.stage.take_if(|stage| stage.lacks_version_to_restore(step));
        Ok(())
    }

    fn sound(&self) -> Option<&SoundTable> {
        self.stage.as_ref()?.sound.as_ref()
    }

    /// Keeps the table for other engines to read, if the engine has written any of it.
    fn leave_sound_stage(&mut self) {
        if let Some(mut stage) = self.stage.take()
            && stage.steps_performed > 0
        {
            stage.close_catalog();
            self.left = Some(stage);
        }
    }

    fn result(&self, index: usize, mut judgement: Judgement, started: Instant) -> CheckResult {
        let step = &self.steps[index];
        let mut query = step.describe();
        if step.by_path {
            query += ", with no catalog";
        }
        if self.sound().is_some_and(SoundTable::is_adopted) {
            query += " (on a table that dat began)";
        }
        if let Some(stage) = &self.stage {
            judgement.message = judgement.message.replace(&*stage.place.folder.to_string_lossy(), "<table>");
        }
        let strictness = TableStrictness::of(self.table);
        let TableStrictness { write_support, may_refuse, .. } = strictness;
        let level =
            if step.depends_on_dialect { Level::May } else { strictness.level_on(self.stage.as_ref()) };
        let mut result = judgement.into_result(self.table.name(), &step.name, level, &query, started);
        result.facts.support = if step.may_decline { Level::May } else { write_support };
        result.facts.refusal_passes = step.breaks.is_some() || may_refuse;
        for request in step.requests() {
            result.facts.needs.insert(request.operation().to_string());
            result.facts.needs.extend(request.options().into_iter().map(str::to_owned));
        }
        if !may_refuse && !step.by_path {
            result.facts.needs.extend(self.script.features(step));
        }
        result
    }

    /// The run of unvalidated steps grows with the history, which keeps the total cost of validating linear.
    /// It ends before any step that is not routine.
    fn may_postpone_validation(&self, index: usize) -> bool {
        let (Some(stage), Some(sound)) = (&self.stage, self.sound()) else { return false };
        let Some([step, next]) = self.steps.get(index..index + 2) else { return false };
        let longest_run = stage.steps_performed.saturating_sub(SHORT_HISTORY) / 2;
        self.unvalidated.len() < longest_run
            && !has_own_log_retention(&sound.snapshot)
            && self.is_routine(step)
            && self.is_routine(next)
    }

    /// Whether an error that the step or an earlier one brings can still be found after it. Upkeep takes
    /// files away, and the rules for row ids and identity values look only at the latest version.
    fn is_routine(&self, step: &WriterStep) -> bool {
        let Some(before) = step.before else { return false };
        let needed = self.script.features(step);
        matches!(step.kind, StepKind::EditRows | StepKind::Overwrite | StepKind::Optimize)
            && !step.changes_nothing()
            && !self.script.has_catalog(before)
            && self.script.definition(before) == self.script.definition(step.after)
            && !needed.contains(features::ROW_TRACKING.name)
            && !needed.contains(features::IDENTITY_COLUMNS.name)
    }

    /// Validates the steps that were put off, before their table is left. The first that has an error fails,
    /// and the results after it are taken back.
    fn validate_earlier_steps(&mut self) -> Result<()> {
        let started = Instant::now();
        let unvalidated = std::mem::take(&mut self.unvalidated);
        let Some(stage) = &self.stage else { return Ok(()) };
        let valid =
            unvalidated.partition_point(|step| stage.place.check_validity(Some(step.version)).is_ok());
        if let Some(step) = unvalidated.get(valid)
            && let Err(fault) = stage.place.check_validity(Some(step.version))
        {
            let result = self.result(step.index, fault.into_judgement()?, started);
            self.results.truncate(step.index);
            self.results.push(result);
            self.stage = None;
        }
        Ok(())
    }
}
