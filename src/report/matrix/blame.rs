//! Finds which of a check's subjects explain why it did not pass.
//!
//! A check on a table with five features has them all as subjects, but its fault is seldom in more than one.
//! The run's other results can clear the rest. Where they cannot, every subject that is left takes the blame.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::subject::{READ, REFUSAL, Subjects, ability_title};
use crate::engine::EngineOp;
use crate::runner::{CheckResult, Outcome};
use crate::verdict::Run;

/// One suspect clears another if its checks miss more than this many times as often.
const CLEARING_RATIO: f64 = 2.0;

/// A check that was put to the engine and did not pass.
pub(super) struct Miss<'a> {
    /// Its position among the run's results.
    pub position: usize,
    pub result: &'a CheckResult,
    pub subjects: Subjects<'a>,
    pub is_advisory: bool,
}

/// What the misses that probably have one reason share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum MissKind<'a> {
    /// The position of a failure's cause among the run's causes. Its advisory failures are kept apart, since
    /// a fault that they alone explained would count against no row.
    Cause {
        position: usize,
        is_advisory: bool,
    },
    Message(&'a str),
}

/// The subjects to blame for each miss. `passes` has the subjects of each check that passed.
pub(super) fn blame<'a>(run: &Run, misses: &[Miss<'a>], passes: &[Subjects<'a>]) -> Vec<Subjects<'a>> {
    let kinds = kinds_of(run, misses);
    let mut by_kind: HashMap<MissKind, BTreeSet<&Subjects>> = HashMap::new();
    let mut by_table: HashMap<(&str, Outcome), Vec<usize>> = HashMap::new();
    for (index, miss) in misses.iter().enumerate() {
        if !miss.subjects.is_empty() {
            by_kind.entry(kinds[index]).or_default().insert(&miss.subjects);
            by_table.entry((&miss.result.table, miss.result.outcome)).or_default().push(index);
        }
    }
    let record = OutcomeRecord::of(misses, passes);
    let mut blamed = Vec::new();
    for (index, miss) in misses.iter().enumerate() {
        if miss.subjects.is_empty() {
            blamed.push(Subjects::new());
            continue;
        }
        // If a plain read of a table is wrong, then a wrong read with a filter says nothing of filters.
        let mut plainest = index;
        for &other in &by_table[&(miss.result.table.as_str(), miss.result.outcome)] {
            let subjects = &misses[other].subjects;
            if subjects.len() < misses[plainest].subjects.len() && subjects.is_subset(&miss.subjects) {
                plainest = other;
            }
        }
        let Miss { result, subjects, .. } = &misses[plainest];
        let mut suspects = necessary_subjects(subjects, &by_kind[&kinds[plainest]]);
        // Every read has this subject, so it is to blame only if nothing else is.
        if suspects.len() > 1 {
            suspects.remove(READ);
        }
        if result.outcome == Outcome::Unsupported {
            keep_unclaimed(run, result, &mut suspects);
        }
        blamed.push(record.likeliest(suspects, result.outcome));
    }
    blamed
}

fn kinds_of<'a>(run: &Run, misses: &[Miss<'a>]) -> Vec<MissKind<'a>> {
    let mut causes = HashMap::new();
    for (position, cause) in run.causes.iter().enumerate() {
        for check in &cause.checks {
            causes.insert(check, position);
        }
    }
    let mut kinds = Vec::new();
    for &Miss { result, is_advisory, .. } in misses {
        kinds.push(match causes.get(&result.id()) {
            // Missed refusals look alike whatever rule they break, and only the message names the rule.
            Some(&position) if !result.facts.refusal_passes => MissKind::Cause { position, is_advisory },
            _ => MissKind::Message(&result.message),
        });
    }
    kinds
}

/// The subjects without which this kind of miss was never seen. `alike` has the subjects of each such miss.
fn necessary_subjects<'a>(own: &Subjects<'a>, alike: &BTreeSet<&Subjects<'a>>) -> Subjects<'a> {
    let mut shared = own.clone();
    shared.retain(|name| *name != READ && alike.iter().all(|other| other.contains(name)));
    if !shared.is_empty() {
        return shared;
    }
    // There are several ways to this miss. The shortest that this check has taken is enough.
    let mut shortest = own.clone();
    for &other in alike {
        // Every check reads or writes somehow, so a merge can be compared with an append.
        let mut rest = other.clone();
        rest.retain(|name| !is_action(name));
        if rest.len() < shortest.len() && rest.is_subset(own) {
            shortest = rest;
        }
    }
    shortest.extend(own.iter().filter(|name| is_action(name)));
    shortest
}

fn is_action(name: &str) -> bool {
    name == READ || is_write(name)
}

fn is_write(name: &str) -> bool {
    EngineOp::WRITES.iter().any(|operation| operation.name() == name)
}

/// Keeps just the table features that the engine does not claim, if there are any.
fn keep_unclaimed(run: &Run, result: &CheckResult, suspects: &mut Subjects) {
    let Some(greeting) = &run.greeting else { return };
    let needs = &result.facts.needs;
    let claimed =
        if needs.iter().any(|name| is_write(name)) { &greeting.writer_features } else { &greeting.features };
    let mut unclaimed = suspects.clone();
    unclaimed.retain(|name| {
        ability_title(name).is_none() && needs.contains(*name) && !claimed.iter().any(|other| other == name)
    });
    if !unclaimed.is_empty() {
        *suspects = unclaimed;
    }
}

/// How many of a run's checks with the same subjects had each outcome.
struct OutcomeRecord<'a, 'b>(BTreeMap<(&'b Subjects<'a>, Outcome), usize>);

impl<'a, 'b> OutcomeRecord<'a, 'b> {
    fn of(misses: &'b [Miss<'a>], passes: &'b [Subjects<'a>]) -> Self {
        let mut counts = BTreeMap::new();
        for miss in misses {
            *counts.entry((&miss.subjects, miss.result.outcome)).or_default() += 1;
        }
        for subjects in passes {
            *counts.entry((subjects, Outcome::Pass)).or_default() += 1;
        }
        Self(counts)
    }

    /// Drops each suspect that does much better apart from another than that one does apart from it.
    fn likeliest(&self, suspects: Subjects<'a>, outcome: Outcome) -> Subjects<'a> {
        let mut kept = suspects.clone();
        for one in suspects.iter().filter(|name| **name != REFUSAL) {
            for other in suspects.iter().filter(|other| *other != one) {
                // A feature is not supported if it breaks a filter or a merge, whatever else breaks those.
                let may_clear = ability_title(one).is_some() || ability_title(other).is_none();
                if may_clear
                    && self.share(outcome, one, other) * CLEARING_RATIO < self.share(outcome, other, one)
                {
                    kept.remove(one);
                }
            }
        }
        if kept.is_empty() { suspects } else { kept }
    }

    /// How often checks with one subject and without another have this outcome in place of a pass.
    fn share(&self, outcome: Outcome, with: &str, without: &str) -> f64 {
        let (mut missed, mut passed) = (0, 0);
        for ((subjects, their_outcome), count) in &self.0 {
            if subjects.contains(with) && !subjects.contains(without) {
                if *their_outcome == outcome {
                    missed += count;
                } else if *their_outcome == Outcome::Pass {
                    passed += count;
                }
            }
        }
        // Nothing speaks for a subject that has never passed apart from the other.
        if passed == 0 { 1.0 } else { missed as f64 / (missed + passed) as f64 }
    }
}
