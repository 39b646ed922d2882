//! The search: tables are tried side by side, and their failures dealt with in order, so a seed gives one run.
//!
//! Shrinking costs as much as a hundred tables. So a failure that a fault in hand explains is only counted,
//! and shrinking that just leads back to such a fault gets a bounded share of the run.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::document::{list, map, text, with, without, word};
use super::shrink::shrink;
use super::subject::{Failed, Subject, Trial};
use super::symptom::Symptom;
use super::traits::{self, Traits};
use super::{Fault, Features, generate};
use crate::build::on_threads;
use crate::error::Result;
use crate::spec::{Node, SpecFile, find};

/// The tables that are tried before any of their failures is looked at. It must not depend on the jobs.
const BATCH: u64 = 16;
/// Trials may be spent on finding old faults again up to this many, and one more for every second table.
const SPARE_TRIALS: u64 = 300;
/// Of the tables that would meet a crash or timeout in hand, one in this many is tried all the same.
const COSTLY_SHARE: u64 = 16;
/// How long past the time limit the last failure may still be shrunk.
const GRACE: Duration = Duration::from_secs(30);

const CUT_SHORT: &str = "Shrinking was cut short.";
const INTERMITTENT: &str = "The table did not fail when it was tried again, so it is not shrunk.";

/// When a search ends: at whichever comes first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits<'a> {
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub interrupted: Option<&'a AtomicBool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Tables put to the engine, and the checks of theirs that it answered.
    pub tables: u64,
    pub checks: u64,
    /// Tables left out because they have all that a crash or a timeout in hand needs.
    pub avoided: u64,
    /// Failures left unshrunk, to keep the search going or to let it end.
    pub passed_over: u64,
    /// The time that shrinking took.
    pub shrinking: Duration,
}

pub enum Event<'a> {
    /// One more case is dealt with.
    Progress(&'a Tally),
    Shrinking,
    /// The fault at this place in [`Search::faults`] is new, or has a plainer spec now.
    Found(usize, &'a Fault),
}

pub struct Search<'a> {
    subject: &'a Subject<'a>,
    seed: u64,
    features: Features,
    limits: Limits<'a>,
    started: Instant,
    wasted_trials: u64,
    pub faults: Vec<Fault>,
    pub tally: Tally,
}

pub type Observer<'a> = &'a mut (dyn FnMut(Event) -> Result<()> + Send);

impl<'a> Search<'a> {
    pub fn new(subject: &'a Subject<'a>, seed: u64, features: Features, limits: Limits<'a>) -> Self {
        let (faults, tally) = Default::default();
        Self { subject, seed, features, limits, started: Instant::now(), wasted_trials: 0, faults, tally }
    }

    /// Tries the specs in these files and folders. The faults that they show are then not new.
    pub fn learn(&mut self, paths: &[PathBuf]) -> Result<()> {
        on_threads(1, || {
            for path in find(paths, &|_| false)? {
                let tables = SpecFile::read(&path)?.load().tables.into_iter();
                for table in tables.filter(|table| {
                    table.sound && table.spec.invalid.is_none() && table.spec.tamper.is_empty()
                }) {
                    if self.is_interrupted() {
                        return Ok(());
                    }
                    let spec = with(&table.spec.to_node(), "name", text(&table.name.value));
                    let failures = self.subject.examine(&spec)?.failures;
                    self.faults
                        .extend(failures.first().map(|failed| Fault::new(spec, failed, &failures, None)));
                }
            }
            Ok(())
        })
    }

    pub fn run(&mut self, jobs: usize, observe: Observer) -> Result<()> {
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
                        Tried::Late => {}
                        Tried::Avoided => self.tally.avoided += 1,
                        Tried::Done(spec, trial) => self.judge(case, &spec, trial, observe)?,
                    }
                    observe(Event::Progress(&self.tally))?;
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

    fn try_case(&self, case: u64) -> Result<Tried> {
        if self.is_over(Duration::ZERO) {
            return Ok(Tried::Late);
        }
        let features = self.features.names().collect::<Vec<_>>().join(",");
        let seed = xxh3_64(format!("{} {case} {features}", self.seed).as_bytes());
        let spec = generate(&format!("fuzz_{:08x}", seed >> 32), seed, &self.features);
        let mut costly = self.faults.iter().filter(|fault| fault.is_costly).peekable();
        if costly.peek().is_some() && !case.is_multiple_of(COSTLY_SHARE) {
            let traits = traits::of(&spec);
            if costly.any(|fault| fault.traits.is_subset(&traits)) {
                return Ok(Tried::Avoided);
            }
        }
        self.subject.examine(&spec).map(|trial| Tried::Done(spec, trial))
    }

    fn judge(&mut self, case: u64, spec: &Node, trial: Trial, observe: Observer) -> Result<()> {
        self.tally.tables += 1;
        self.tally.checks += trial.answered;
        let traits =
            if trial.failures.is_empty() { Traits::new() } else { traits::and_plainer(traits::of(spec)) };
        let mut met = Vec::new();
        for failed in &trial.failures {
            let explained = self.faults.iter().position(|fault| fault.explains(&failed.symptom, &traits));
            let has_time = self.wasted_trials <= SPARE_TRIALS + case / 2 && !self.is_over(Duration::ZERO);
            let is_worth_shrinking = match explained.map(|index| &self.faults[index]) {
                // Ever more rarely, make sure that another fault is not hiding behind this one.
                Some(fault) => {
                    has_time && !fault.is_costly && fault.hits >= 8 && fault.hits.is_power_of_two()
                }
                // Past the end, a spec would be saved as it is. One such is enough to fail the run.
                None if self.is_over(GRACE) && self.faults.iter().any(|fault| fault.case.is_some()) => false,
                None => has_time || self.faults.iter().all(|fault| !fault.symptoms.contains(&failed.symptom)),
            };
            let index =
                if is_worth_shrinking { Some(self.pursue(case, spec, failed, observe)?) } else { explained };
            match index {
                Some(index) if met.contains(&index) => {}
                Some(index) => {
                    self.faults[index].hits += 1;
                    met.push(index);
                }
                None => self.tally.passed_over += 1,
            }
        }
        Ok(())
    }

    /// Shrinks a failure, and returns the place of the fault that it turns out to be.
    fn pursue(&mut self, case: u64, spec: &Node, failed: &Failed, observe: Observer) -> Result<usize> {
        observe(Event::Shrinking)?;
        let (started, mut trials) = (Instant::now(), 0);
        let fault = self.shrunk(case, spec, failed, &mut trials)?;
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
            observe(Event::Found(index, &self.faults[index]))?;
        }
        Ok(index)
    }

    fn shrunk(&self, case: u64, spec: &Node, failed: &Failed, trials: &mut u64) -> Result<Fault> {
        let focused = failed.probe.as_ref().map_or_else(
            || spec.clone(),
            |sql| {
                with(
                    &without(spec, "probes"),
                    "reads",
                    list([map([("name", word("edge")), ("where", text(sql))])]),
                )
            },
        );
        let small = shrink(&focused, &mut |candidate| {
            *trials += 1;
            Ok(!self.is_over(GRACE) && self.subject.repeats(candidate, failed)?)
        })?;
        let caveat = self.is_over(GRACE).then_some(CUT_SHORT);
        let failures = self.subject.examine(&small)?.failures;
        if let Some(again) = failures.iter().find(|other| other.symptom == failed.symptom) {
            return Ok(Fault { caveat, ..Fault::new(small, again, &failures, Some(case)) });
        }
        // Nothing is known of what such a fault needs, so all with one symptom count as one.
        let symptom = Symptom(format!("now and then {}", failed.symptom.0));
        let fault = Fault::new(spec.clone(), &Failed { symptom, ..failed.clone() }, &[], Some(case));
        Ok(Fault { caveat: Some(INTERMITTENT), traits: Traits::new(), is_costly: false, ..fault })
    }
}

enum Tried {
    /// The search was over before its turn came.
    Late,
    Avoided,
    Done(Node, Trial),
}
