//! The search: tables are tried side by side, and their failures dealt with in order, so a seed gives one run.
//!
//! Shrinking costs as much as a hundred tables. So a failure that an earlier fault explains is only counted,
//! and shrinking that just leads back to such a fault gets a bounded share of the run.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::document::{list, map, text, with, without, word};
use super::shrink::shrink;
use super::symptom::Symptom;
use super::target::{FuzzTarget, Trial, TrialFailure};
use super::traits::{self, SpecTraits};
use super::{FeatureSet, FoundFault};
use crate::build::on_threads;
use crate::error::Result;
use crate::spec::{Node, SpecFile, find};

/// The tables that are tried before any of their failures is looked at. It must not depend on the jobs.
const BATCH: u64 = 16;
/// Shrinking that only leads back to an old fault may take this many trials, and one more for every second
/// table.
const SPARE_TRIALS: u64 = 300;
/// Of the tables that resemble one that has already crashed or timed out, one in this many is tried all the same.
const COSTLY_SHARE: u64 = 16;
/// A fault's failures are shrunk again at this many hits, and at each power of two after that.
const FIRST_RECHECK: u64 = 8;
/// How long past the time limit the last failure may still be shrunk.
const GRACE: Duration = Duration::from_secs(30);

const CUT_SHORT: &str = "Shrinking was cut short.";
const INTERMITTENT: &str = "The table did not fail when it was tried again, so it is not shrunk.";

/// The search ends at whichever of these limits comes first.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchLimits<'a> {
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    /// The search ends when another thread sets this flag.
    pub interrupted: Option<&'a AtomicBool>,
}

/// What a search has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchTally {
    /// The tables that were put to the engine.
    pub tables: u64,
    /// The checks that the engine answered, rightly or not.
    pub checks: u64,
    /// The tables that were skipped, because they resemble one that has crashed or timed out.
    pub avoided: u64,
    /// Failures left unshrunk, to keep the search going or to let it end.
    pub passed_over: u64,
    /// The time that shrinking took.
    pub shrinking: Duration,
}

/// What a search tells its observer while it runs.
pub enum SearchEvent<'a> {
    /// One more case is dealt with.
    Progress(&'a SearchTally),
    /// The search starts to shrink a failure, which can take a while.
    Shrinking,
    /// The fault at this place in [`FaultSearch::faults`] is new, or has a plainer spec now.
    Found(usize, &'a FoundFault),
}

/// One run of the fuzzer against one engine.
pub struct FaultSearch<'a> {
    target: &'a FuzzTarget<'a>,
    seed: u64,
    features: FeatureSet,
    limits: SearchLimits<'a>,
    started: Instant,
    /// The trials spent on shrinking failures that turned out to be old faults.
    wasted_trials: u64,
    pub faults: Vec<FoundFault>,
    pub tally: SearchTally,
}

/// Hears of each event. An error from it ends the search.
pub type SearchObserver<'a> = &'a mut (dyn FnMut(SearchEvent) -> Result<()> + Send);

impl<'a> FaultSearch<'a> {
    /// Prepares a search that knows of no fault yet.
    pub fn new(
        target: &'a FuzzTarget<'a>,
        seed: u64,
        features: FeatureSet,
        limits: SearchLimits<'a>,
    ) -> Self {
        Self {
            target,
            seed,
            features,
            limits,
            started: Instant::now(),
            wasted_trials: 0,
            faults: Vec::new(),
            tally: SearchTally::default(),
        }
    }

    /// Tries the specs in these files and folders. The faults that they show are then not new.
    pub fn learn(&mut self, paths: &[PathBuf]) -> Result<()> {
        on_threads(1, || {
            for path in find(paths, &|_| false)? {
                for table in SpecFile::read(&path)?.load().tables {
                    if self.is_interrupted() {
                        return Ok(());
                    }
                    // The search makes only valid tables, so no other can show one of its faults.
                    if table.sound && table.spec.invalid.is_none() && table.spec.tamper.is_empty() {
                        self.learn_from(with(&table.spec.to_node(), "name", text(&table.name.value)))?;
                    }
                }
            }
            Ok(())
        })
    }

    fn learn_from(&mut self, spec: Node) -> Result<()> {
        let failures = self.target.examine(&spec)?.failures;
        if let Some(worst) = failures.first() {
            self.faults.push(FoundFault::new(spec, worst, &failures, None));
        }
        Ok(())
    }

    /// Tries tables on `jobs` threads until a limit is reached.
    pub fn run(&mut self, jobs: usize, observe: SearchObserver) -> Result<()> {
        self.started = Instant::now();
        let end = self.limits.cases.unwrap_or(u64::MAX);
        on_threads(jobs, || {
            for start in (0..end).step_by(BATCH as usize) {
                let cases: Vec<u64> = (start..end.min(start.saturating_add(BATCH))).collect();
                let tried = cases
                    .par_iter()
                    .with_max_len(1)
                    .map(|case| self.try_case(*case))
                    .collect::<Result<Vec<_>>>()?;
                for (case, tried) in cases.into_iter().zip(tried) {
                    match tried {
                        CaseResult::Late => {}
                        CaseResult::Avoided => self.tally.avoided += 1,
                        CaseResult::Done(spec, trial) => self.judge(case, &spec, trial, observe)?,
                    }
                    observe(SearchEvent::Progress(&self.tally))?;
                }
                if self.is_over(Duration::ZERO) {
                    break;
                }
            }
            Ok(())
        })
    }

    fn is_interrupted(&self) -> bool {
        self.limits.interrupted.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    fn is_over(&self, grace: Duration) -> bool {
        self.is_interrupted()
            || self.limits.time.is_some_and(|time| self.started.elapsed().saturating_sub(grace) >= time)
    }

    fn try_case(&self, case: u64) -> Result<CaseResult> {
        if self.is_over(Duration::ZERO) {
            return Ok(CaseResult::Late);
        }
        let features = self.features.names().collect::<Vec<_>>().join(",");
        let seed = xxh3_64(format!("{} {case} {features}", self.seed).as_bytes());
        let spec = self.target.generate(&format!("fuzz_{:08x}", seed >> 32), seed, &self.features);
        if !case.is_multiple_of(COSTLY_SHARE) && self.resembles_costly_fault(&spec) {
            return Ok(CaseResult::Avoided);
        }
        let trial = self.target.examine(&spec)?;
        Ok(CaseResult::Done(spec, trial))
    }

    fn resembles_costly_fault(&self, spec: &Node) -> bool {
        // Finding the traits runs the model, so it is done only when it can matter.
        if !self.faults.iter().any(|fault| fault.is_costly) {
            return false;
        }
        let traits = traits::of(spec);
        self.faults.iter().any(|fault| fault.is_costly && fault.traits.is_subset(&traits))
    }

    /// Counts a table, and puts each of its failures down to a fault.
    fn judge(&mut self, case: u64, spec: &Node, trial: Trial, observe: SearchObserver) -> Result<()> {
        self.tally.tables += 1;
        self.tally.checks += trial.answered;
        if trial.failures.is_empty() {
            return Ok(());
        }
        let traits = traits::and_plainer(traits::of(spec));
        let mut faults_met = Vec::new();
        for failure in &trial.failures {
            let explained = self.faults.iter().position(|fault| fault.explains(&failure.symptom, &traits));
            let index = if self.is_worth_shrinking(case, failure, explained) {
                self.pursue(case, spec, failure, observe)?
            } else if let Some(index) = explained {
                index
            } else {
                self.tally.passed_over += 1;
                continue;
            };
            if !faults_met.contains(&index) {
                self.faults[index].hits += 1;
                faults_met.push(index);
            }
        }
        Ok(())
    }

    /// `explained` is the index of an earlier fault that would account for the failure.
    fn is_worth_shrinking(&self, case: u64, failure: &TrialFailure, explained: Option<usize>) -> bool {
        let has_time = self.wasted_trials <= SPARE_TRIALS + case / 2 && !self.is_over(Duration::ZERO);
        if let Some(index) = explained {
            // Ever more rarely, make sure that another fault is not hiding behind this one.
            let fault = &self.faults[index];
            return has_time
                && !fault.is_costly
                && fault.hits >= FIRST_RECHECK
                && fault.hits.is_power_of_two();
        }
        // Past the end, a spec would be saved unshrunk. One new fault is enough to fail the run.
        if self.is_over(GRACE) && self.faults.iter().any(FoundFault::is_new) {
            return false;
        }
        let is_new_symptom = self.faults.iter().all(|fault| !fault.symptoms.contains(&failure.symptom));
        has_time || is_new_symptom
    }

    /// Shrinks a failure, and returns the place of the fault that it turns out to be.
    fn pursue(
        &mut self,
        case: u64,
        spec: &Node,
        failure: &TrialFailure,
        observe: SearchObserver,
    ) -> Result<usize> {
        observe(SearchEvent::Shrinking)?;
        let started = Instant::now();
        let mut trials = 0;
        let fault = self.shrunk(case, spec, failure, &mut trials)?;
        self.tally.shrinking += started.elapsed();
        let (index, is_news) = match self.faults.iter().position(|known| known.is_like(&fault)) {
            Some(index) => {
                self.wasted_trials += trials;
                (index, self.faults[index].absorb(fault))
            }
            None => {
                self.faults.push(fault);
                (self.faults.len() - 1, true)
            }
        };
        if is_news {
            observe(SearchEvent::Found(index, &self.faults[index]))?;
        }
        Ok(index)
    }

    fn shrunk(&self, case: u64, spec: &Node, failure: &TrialFailure, trials: &mut u64) -> Result<FoundFault> {
        // A probe stands for many reads, so only the one that failed is kept.
        let focused = match &failure.probe {
            Some(sql) => {
                let read = map([("name", word("edge")), ("where", text(sql))]);
                with(&without(spec, "probes"), "reads", list([read]))
            }
            None => spec.clone(),
        };
        let small = shrink(&focused, &|| self.is_over(GRACE), &mut |candidate| {
            *trials += 1;
            self.target.repeats(candidate, failure)
        })?;
        let caveat = self.is_over(GRACE).then_some(CUT_SHORT);
        let failures = self.target.examine(&small)?.failures;
        if let Some(again) = failures.iter().find(|other| other.symptom == failure.symptom) {
            return Ok(FoundFault { caveat, ..FoundFault::new(small, again, &failures, Some(case)) });
        }
        // The failure did not repeat. Nothing is known of what such a fault needs, so all with one
        // symptom count as one.
        let symptom = Symptom(format!("now and then {}", failure.symptom.0));
        let fault =
            FoundFault::new(spec.clone(), &TrialFailure { symptom, ..failure.clone() }, &[], Some(case));
        Ok(FoundFault { caveat: Some(INTERMITTENT), traits: SpecTraits::new(), is_costly: false, ..fault })
    }
}

/// What became of one case.
enum CaseResult {
    /// The search was over before its turn came.
    Late,
    /// It resembles a table that has crashed or timed out, and was skipped.
    Avoided,
    Done(Node, Trial),
}
