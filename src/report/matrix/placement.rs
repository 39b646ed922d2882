//! How and where each result is counted. A matrix and the page's list both count by this, so they agree.

use serde::Serialize;

use super::blame::{Miss, blame};
use super::subject::{Subjects, ability_title, shown_by_pass, subjects_of};
use crate::engine::write_options::WRITE_OPTIONS;
use crate::engine::{EngineOp, Greeting};
use crate::runner::{CheckResult, Outcome};
use crate::verdict::{Run, TestResults};

/// How the message begins if the greeting lacks the operation. A report without `needs` shows it in no other
/// way.
const NO_OPERATION: &str = "it has no `";

/// What a result counts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::report) enum Grade {
    Wrong,
    /// An error, a crash or a timeout.
    Failed,
    /// Anything but a pass, at a level that does not fail the run.
    Advisory,
    Unsupported,
    Pass,
    /// The check was skipped, or it needs an ability that the engine lacks altogether.
    Unasked,
}

/// One result's place in the matrices.
pub(in crate::report) struct Placement<'a> {
    pub grade: Grade,
    /// The table features and abilities that its check needs.
    pub subjects: Subjects<'a>,
    /// The rows that count it. A pass counts for the subjects that it shows, and a miss for those that
    /// explain it.
    pub counted: Subjects<'a>,
}

impl<'a> Placement<'a> {
    /// The placement of each of the run's results, in their order.
    pub fn of_run(results: &TestResults, run: &'a Run) -> Vec<Self> {
        let mut placements = Vec::new();
        let mut passes = Vec::new();
        let mut misses = Vec::new();
        for (position, result) in run.results.iter().enumerate() {
            let subjects = subjects_of(result, results.table(result));
            let mut placement = Self { grade: grade_of(run, result), subjects, counted: Subjects::new() };
            match result.outcome {
                Outcome::Skipped => {}
                Outcome::Pass => {
                    placement.counted = shown_by_pass(&placement.subjects);
                    passes.push(placement.counted.clone());
                }
                Outcome::Unsupported if placement.settle_by_greeting(run, result) => {}
                _ => misses.push(Miss {
                    position,
                    result,
                    subjects: placement.subjects.clone(),
                    is_advisory: placement.grade == Grade::Advisory,
                }),
            }
            placements.push(placement);
        }
        for (miss, blamed) in misses.iter().zip(blame(run, &misses, &passes)) {
            placements[miss.position].counted = blamed;
        }
        settle_by_silence(run, &mut placements);
        placements
    }

    /// Marks an unsupported check as unasked if dat never sent it, and says whether that is so.
    fn settle_by_greeting(&mut self, run: &Run, result: &CheckResult) -> bool {
        if let Some(greeting) = &run.greeting {
            self.counted.extend(self.subjects.iter().filter(|name| is_lacking(greeting, result, name)));
        }
        let is_unsent = !self.counted.is_empty()
            || (self.subjects.is_empty() && result.message.starts_with(NO_OPERATION));
        if is_unsent {
            self.grade = Grade::Unasked;
        }
        is_unsent
    }
}

fn grade_of(run: &Run, result: &CheckResult) -> Grade {
    match result.outcome {
        Outcome::Pass => Grade::Pass,
        Outcome::Skipped => Grade::Unasked,
        _ if result.level_of_outcome() > run.level => Grade::Advisory,
        Outcome::Unsupported => Grade::Unsupported,
        Outcome::Wrong => Grade::Wrong,
        Outcome::Crash | Outcome::Timeout | Outcome::Error => Grade::Failed,
    }
}

/// Whether it is an operation or an option that the check uses, and that the greeting does not list.
fn is_lacking(greeting: &Greeting, result: &CheckResult, name: &str) -> bool {
    if !result.facts.needs.contains(name) {
        return false;
    }
    match EngineOp::all().find(|operation| operation.name() == name) {
        Some(operation) => !greeting.serves(operation),
        None => WRITE_OPTIONS.contains(&name) && !greeting.write_options.iter().any(|listed| listed == name),
    }
}

/// A greeting cannot list the parts of a query, such as a timestamp. So an ability is also lacking if it is
/// to blame for unsupported checks, and no check that needs it was ever answered.
fn settle_by_silence(run: &Run, placements: &mut [Placement]) {
    let mut answered = Subjects::new();
    for (result, placement) in run.results.iter().zip(&*placements) {
        if result.outcome.is_failure() {
            answered.extend(&placement.subjects);
        } else if result.outcome == Outcome::Pass {
            answered.extend(&placement.counted);
        }
    }
    for (result, placement) in run.results.iter().zip(placements) {
        if result.outcome == Outcome::Unsupported && placement.grade != Grade::Unasked {
            let mut lacking = placement.counted.clone();
            lacking.retain(|name| ability_title(name).is_some() && !answered.contains(name));
            if !lacking.is_empty() {
                placement.grade = Grade::Unasked;
                placement.counted = lacking;
            }
        }
    }
}
