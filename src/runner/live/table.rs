//! The live checks of one table: its own scenarios, and the sweeps and refreshes that dat derives.

use std::collections::BTreeSet;
use std::time::Instant;

use super::refresh::{Refresh, RefreshRunner};
use super::rig::{LiveRig, lacks_s3};
use super::scenario::ScenarioRunner;
use super::setting::{PreparedTask, Setting};
use super::sweep::{Sweep, SweptFault};
use super::trial::LiveVerdict;
use crate::answers::live::{DerivedTask, LIVE_FILE};
use crate::answers::operations::Operations;
use crate::engine::{Engine, EngineOp};
use crate::error::{Error, Result};
use crate::files::ScratchFolder;
use crate::runner::cases::parts_of;
use crate::runner::judge::{Judgement, offered};
use crate::runner::writers::{TableStrictness, Unprepared};
use crate::runner::{CheckResult, Outcome};
use crate::spec::grammar::Scenario;
use crate::store::ObjectStore;
use crate::suite::format::Level;
use crate::suite::read::BuiltTable;

/// Which checks dat derives from a table, beside its own scenarios.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Derivation {
    Nothing,
    /// The refreshes that follow its commits.
    Following,
    /// Every refresh and every sweep.
    Everything,
}

/// A built table, with the operations from which its files are made anew for each trial.
pub(in crate::runner) struct LiveTable {
    pub built: BuiltTable,
    operations: Operations,
}

impl std::fmt::Debug for LiveTable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LiveTable").field("built", &self.built).finish_non_exhaustive()
    }
}

/// One line of a report.
#[derive(Clone, Debug)]
pub(in crate::runner) struct LiveCheck {
    pub name: String,
    kind: LiveCheckKind,
}

#[derive(Clone, Copy, Debug)]
enum LiveCheckKind {
    /// The scenario at this position in the spec.
    Scenario(usize),
    /// A task with a fault, or with none.
    Sweep(DerivedTask, Option<SweptFault>),
    Refresh(Refresh),
}

impl LiveCheck {
    /// Whether the two are best run together, because they share runs with no fault.
    pub(super) fn shares_runs_with(&self, other: &Self) -> bool {
        match (self.kind, other.kind) {
            (LiveCheckKind::Scenario(_), LiveCheckKind::Scenario(_)) => true,
            (LiveCheckKind::Sweep(task, _), LiveCheckKind::Sweep(other, _)) => task == other,
            _ => false,
        }
    }
}

/// What a check asks, as far as its result shows it.
#[derive(Clone, Default)]
struct LiveQuestion {
    query: String,
    level: Level,
    support: Level,
    needs: BTreeSet<String>,
}

impl LiveTable {
    /// This is `None` if the table carries no operations.
    pub(super) fn open(built: BuiltTable) -> Result<Option<Self>> {
        let operations = match Operations::read(&built.folder.join(LIVE_FILE))? {
            Some(operations) => Some(operations),
            // What is derived from such a table is about its log, and the still checks see to its files.
            None => Operations::open(&built.folder)?.map(|own| own.in_plain_files()).transpose()?.flatten(),
        };
        Ok(operations.map(|operations| Self { built, operations }))
    }

    pub(super) fn checks(&self, derivation: Derivation) -> Vec<LiveCheck> {
        let mut checks = Vec::new();
        for (position, scenario) in self.operations.table.spec.live.iter().enumerate() {
            let name = format!("live_{}", scenario.name.value);
            checks.push(LiveCheck { name, kind: LiveCheckKind::Scenario(position) });
        }
        for refresh in self.refreshes(derivation) {
            checks.push(LiveCheck {
                name: refresh.check_name().to_owned(),
                kind: LiveCheckKind::Refresh(refresh),
            });
        }
        if derivation != Derivation::Everything {
            return checks;
        }
        for task in DerivedTask::SWEPT {
            let Some((_, scenario)) = task.on(&self.operations) else { continue };
            let name = format!("sweep_{}", scenario.name.value);
            checks.push(LiveCheck { name: name.clone(), kind: LiveCheckKind::Sweep(task, None) });
            for fault in SweptFault::all_for(task, &self.operations) {
                let name = format!("{name}.{}", fault.name());
                checks.push(LiveCheck { name, kind: LiveCheckKind::Sweep(task, Some(fault)) });
            }
        }
        checks
    }

    fn refreshes(&self, derivation: Derivation) -> Vec<Refresh> {
        let commits = self.operations.changes.len();
        let mut refreshes = Vec::new();
        if derivation != Derivation::Nothing {
            refreshes.extend((commits > 1).then_some(Refresh::Each));
            refreshes.extend((commits > 2).then_some(Refresh::Skipping));
        }
        if derivation == Derivation::Everything {
            refreshes.extend([Refresh::Replaced, Refresh::Upgraded]);
            refreshes.extend((commits > 1).then_some(Refresh::Outage));
            for refresh in Refresh::WRITES {
                let write = refresh.task().and_then(|task| task.on(&self.operations));
                // The handle must have a commit to miss.
                if write.is_some_and(|(before, _)| before.spec.commits.0.len() > 1) {
                    refreshes.push(refresh);
                }
            }
        }
        refreshes
    }

    /// How firmly the protocol demands the outcomes of a check, before its task has been looked at.
    pub fn level_of(&self, check: &LiveCheck) -> Level {
        let stated = match check.kind {
            LiveCheckKind::Scenario(position) => self.operations.table.spec.live[position].level,
            LiveCheckKind::Sweep(..) | LiveCheckKind::Refresh(_) => None,
        };
        stated.unwrap_or(TableStrictness::of(&self.built).level_of_built_files)
    }

    /// Puts some of the table's checks to an engine, in order.
    pub fn run(
        &self,
        checks: &[LiveCheck],
        engine: &dyn Engine,
        store: &ObjectStore,
        scratch: &ScratchFolder,
    ) -> Result<Vec<CheckResult>> {
        let rig = LiveRig { engine, store, scratch, table: self.built.name() };
        let mut scenarios = ScenarioRunner::new(rig, &self.operations.table);
        let mut results = Vec::new();
        if !engine.greeting().can_use_s3() && self.built.catalog.is_none() {
            let verdict = LiveVerdict::of(lacks_s3());
            for check in checks {
                results.push(self.result(check, &LiveQuestion::default(), verdict.clone(), Instant::now()));
            }
            return Ok(results);
        }
        for group in checks.chunk_by(LiveCheck::shares_runs_with) {
            let ended = match group[0].kind {
                LiveCheckKind::Sweep(task, _) => self.run_sweep(rig, task, group, &mut results),
                _ => self.run_each(rig, &mut scenarios, group, &mut results),
            };
            ended.map_err(|cause| Error::caused_by(cause.kind(), self.built.name(), cause))?;
        }
        Ok(results)
    }

    fn run_each(
        &self,
        rig: LiveRig,
        scenarios: &mut ScenarioRunner,
        checks: &[LiveCheck],
        results: &mut Vec<CheckResult>,
    ) -> Result<()> {
        for check in checks {
            let started = Instant::now();
            let mut question = LiveQuestion::default();
            let verdict = match check.kind {
                LiveCheckKind::Scenario(position) => {
                    let scenario = &self.operations.table.spec.live[position];
                    self.run_scenario(rig, scenarios, scenario, &mut question)
                }
                LiveCheckKind::Refresh(refresh) => self.run_refresh(rig, refresh, &mut question),
                LiveCheckKind::Sweep(..) => return Err(Error::internal("a sweep's checks run together")),
            };
            results.push(self.result(check, &question, skipped_if_impossible(verdict)?, started));
        }
        Ok(())
    }

    fn run_scenario(
        &self,
        rig: LiveRig,
        scenarios: &mut ScenarioRunner,
        scenario: &Scenario,
        question: &mut LiveQuestion,
    ) -> Result<LiveVerdict, Unprepared> {
        let setting = Setting::of(&self.operations.table, scenario, rig.scratch)?;
        *question = self.question_of(&setting);
        question.query += &format!(" ({})", scenario.disturbance());
        scenarios.run(scenario, &setting)
    }

    fn run_refresh(
        &self,
        rig: LiveRig,
        refresh: Refresh,
        question: &mut LiveQuestion,
    ) -> Result<LiveVerdict, Unprepared> {
        let runner = RefreshRunner { rig, operations: &self.operations };
        question.query = refresh.describe().to_owned();
        question.support = TableStrictness::of(&self.built).read_support;
        question.needs = runner.features();
        question.needs.insert(EngineOp::Open.to_string());
        let mut operations = vec![EngineOp::Open];
        if let Some(task) = refresh.task() {
            question.needs.extend(task.on(&self.operations).map(|(_, write)| write.name.value));
        } else {
            question.needs.insert(EngineOp::Read.to_string());
            operations.push(EngineOp::Read);
        }
        for operation in operations {
            if let Err(failure) = offered(rig.engine, operation) {
                return Ok(LiveVerdict::of(Judgement::of_failure(failure, [], &[])));
            }
        }
        runner.run(refresh)
    }

    fn run_sweep(
        &self,
        rig: LiveRig,
        task: DerivedTask,
        checks: &[LiveCheck],
        results: &mut Vec<CheckResult>,
    ) -> Result<()> {
        let mut started = Instant::now();
        let (table, scenario) =
            task.on(&self.operations).ok_or_else(|| Error::internal("no task to sweep"))?;
        let setting = match Setting::of(&table, &scenario, rig.scratch) {
            Ok(setting) => setting,
            Err(cause) => {
                let verdict = skipped_if_impossible(Err(cause))?;
                for check in checks {
                    results.push(self.result(check, &LiveQuestion::default(), verdict.clone(), started));
                }
                return Ok(());
            }
        };
        let sweep = Sweep::begin(rig, &setting)?;
        for check in checks {
            let mut question = self.question_of(&setting);
            let verdict = match check.kind {
                LiveCheckKind::Sweep(_, Some(fault)) => {
                    question.query += &format!(" ({})", fault.describe());
                    sweep.run(fault)?
                }
                _ => {
                    question.query += " (with no fault)";
                    sweep.undisturbed.verdict.clone()
                }
            };
            results.push(self.result(check, &question, verdict, started));
            started = Instant::now();
        }
        Ok(())
    }

    fn question_of(&self, setting: &Setting) -> LiveQuestion {
        let task = &setting.task;
        let strictness = TableStrictness::of(&self.built);
        let (level, support) = task.level_and_support();
        let mut needs = task.features().clone();
        needs.insert(task.request().op().to_owned());
        let support_of_table = match task {
            PreparedTask::Read(read) => {
                needs.extend(parts_of(&read.check.query).into_iter().map(str::to_owned));
                strictness.read_support
            }
            PreparedTask::Write(_) => strictness.read_support.max(strictness.write_support),
        };
        LiveQuestion { query: task.describe(), level, support: support.max(support_of_table), needs }
    }

    fn result(
        &self,
        check: &LiveCheck,
        question: &LiveQuestion,
        verdict: LiveVerdict,
        started: Instant,
    ) -> CheckResult {
        let LiveVerdict { judgement, is_advisory, is_undisturbed, timeline } = verdict;
        let level = self.level_of(check).max(question.level);
        let mut result =
            judgement.into_result(self.built.name(), &check.name, level, &question.query, started);
        result.facts.support = question.support;
        if TableStrictness::of(&self.built).may_refuse {
            result.facts.support = Level::May;
        }
        match result.outcome {
            Outcome::Error if is_advisory => result.facts.support = result.facts.support.max(Level::Should),
            _ if is_advisory => result.level = level.max(Level::Should),
            _ => {}
        }
        result.facts.needs.clone_from(&question.needs);
        result.facts.timeline = timeline;
        result.facts.is_undisturbed = is_undisturbed;
        result
    }
}

fn skipped_if_impossible(verdict: Result<LiveVerdict, Unprepared>) -> Result<LiveVerdict> {
    match verdict {
        Ok(verdict) => Ok(verdict),
        Err(Unprepared::Impossible(reason)) => Ok(LiveVerdict::skipped(reason)),
        Err(Unprepared::InDat(error)) => Err(error),
    }
}
