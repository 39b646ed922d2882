//! Groups failures into faults, by their symptoms and the traits of their shrunk specs.

use std::collections::BTreeSet;

use super::symptom::Symptom;
use super::target::{Blame, TrialFailure};
use super::traits::{self, SpecTraits};
use crate::spec::Node;

/// One bug, in the engine or in dat, that the search has met or was told of.
#[derive(Clone, Debug)]
pub struct FoundFault {
    /// The smallest spec that is known to show it.
    pub spec: Node,
    pub blame: Blame,
    /// The number of the case that first met it. `None` if it was known before the run.
    pub case: Option<u64>,
    /// The tables that met it in this run.
    pub hits: u64,
    /// Why the spec is not as small as it could be, if it is not.
    pub caveat: Option<&'static str>,
    /// What a table must have to show the fault, as far as shrinking could tell.
    pub(super) traits: SpecTraits,
    /// The ways in which tables have failed because of it.
    pub(super) symptoms: BTreeSet<Symptom>,
    /// Meeting it again would cost a timeout or a restart of the engine.
    pub(super) is_costly: bool,
}

impl FoundFault {
    /// `failure` is how the spec is reported to fail, and `others` are the further ways in which it does.
    pub(super) fn new(
        spec: Node,
        failure: &TrialFailure,
        others: &[TrialFailure],
        case: Option<u64>,
    ) -> Self {
        Self {
            traits: traits::of(&spec),
            spec,
            blame: failure.blame.clone(),
            case,
            hits: 0,
            caveat: None,
            symptoms: others.iter().chain([failure]).map(|failure| failure.symptom.clone()).collect(),
            is_costly: failure.is_costly(),
        }
    }

    /// Whether a table with these traits would fail so because of this fault.
    pub(super) fn explains(&self, symptom: &Symptom, traits: &SpecTraits) -> bool {
        self.symptoms.contains(symptom) && self.traits.is_subset(traits)
    }

    /// Whether this search found the fault, rather than being told of it.
    pub fn is_new(&self) -> bool {
        self.case.is_some()
    }

    /// Whether `other` is this fault again: they share a symptom, and one spec has all the traits of the other.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        if self.symptoms.is_disjoint(&other.symptoms) {
            return false;
        }
        // A spec from before the run may be large and show anything, so it does not hide a plainer one.
        self.traits.is_subset(&other.traits) || (self.is_new() && other.traits.is_subset(&self.traits))
    }

    /// Takes in another form of itself. Returns whether that is plainer, and so is now the one to report.
    pub(super) fn absorb(&mut self, other: Self) -> bool {
        let is_plainer = other.traits.len() < self.traits.len();
        self.symptoms.extend(other.symptoms);
        if is_plainer {
            self.spec = other.spec;
            self.blame = other.blame;
            self.traits = other.traits;
            self.caveat = other.caveat;
        }
        is_plainer
    }

    /// One line, such as `wrong on a table with delete, deletionVectors`.
    pub fn title(&self) -> String {
        let outcome = match &self.blame {
            Blame::Engine(result) => result.outcome.to_string(),
            Blame::Dat(_) => "dat's own fault".to_owned(),
        };
        format!("{outcome} on {}", self.describe_table())
    }

    /// Says in words what sets the fault's table apart.
    pub fn describe_table(&self) -> String {
        const MOST_SHOWN: usize = 8;
        if self.traits.is_empty() {
            return "the plainest table".to_owned();
        }
        let shown = self.traits.iter().take(MOST_SHOWN);
        let names: Vec<_> = shown.map(|name| name.replace("read: ", "read ").replace(": ", "=")).collect();
        let more = if self.traits.len() > MOST_SHOWN { " and more" } else { "" };
        format!("a table with {}{more}", names.join(", "))
    }
}
