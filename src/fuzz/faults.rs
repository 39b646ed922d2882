//! Faults: failures grouped by their shrunk form.

use std::collections::BTreeSet;

use super::subject::{Blame, Failed};
use super::symptom::Symptom;
use super::traits::{self, Traits};
use crate::spec::Node;

#[derive(Clone, Debug)]
pub struct Fault {
    /// The smallest spec that is known to show it.
    pub spec: Node,
    pub blame: Blame,
    /// The number of the case that first met it. `None` if it was known before the run.
    pub case: Option<u64>,
    /// The tables that met it in this run.
    pub hits: u64,
    /// Why the spec is not as small as it could be, if it is not.
    pub caveat: Option<&'static str>,
    pub(super) traits: Traits,
    pub(super) symptoms: BTreeSet<Symptom>,
    pub(super) is_costly: bool,
}

impl Fault {
    /// `failed` is how the spec is reported to fail, and `others` the further ways in which it does.
    pub(super) fn new(spec: Node, failed: &Failed, others: &[Failed], case: Option<u64>) -> Self {
        Self {
            traits: traits::of(&spec),
            spec,
            blame: failed.blame.clone(),
            case,
            hits: 0,
            caveat: None,
            symptoms: others.iter().chain([failed]).map(|failed| failed.symptom.clone()).collect(),
            is_costly: failed.is_costly(),
        }
    }

    /// Whether a table with these traits would fail so because of this fault.
    pub(super) fn explains(&self, symptom: &Symptom, traits: &Traits) -> bool {
        self.symptoms.contains(symptom) && self.traits.is_subset(traits)
    }

    /// Both fail in one way, and one spec has all that the other has. A spec from before the run may be
    /// large and show anything, so a plainer one is new.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        !self.symptoms.is_disjoint(&other.symptoms)
            && (self.traits.is_subset(&other.traits)
                || self.case.is_some() && other.traits.is_subset(&self.traits))
    }

    /// Takes in another form of itself. Returns whether that is plainer, and so is now the one to report.
    pub(super) fn absorb(&mut self, other: Self) -> bool {
        let is_plainer = other.traits.len() < self.traits.len();
        self.symptoms.extend(other.symptoms);
        if is_plainer {
            (self.spec, self.blame, self.traits, self.caveat) =
                (other.spec, other.blame, other.traits, other.caveat);
        }
        is_plainer
    }

    /// One line, such as `wrong on a table with delete, deletionVectors`.
    pub fn title(&self) -> String {
        let outcome = match &self.blame {
            Blame::Engine(result) => result.outcome.to_string(),
            Blame::Dat(_) => "dat's own fault".to_owned(),
        };
        format!("{outcome} on {}", self.table())
    }

    /// What sets its table apart, in words.
    pub(super) fn table(&self) -> String {
        const SHOWN: usize = 8;
        let named: Vec<_> = self
            .traits
            .iter()
            .take(SHOWN)
            .map(|name| name.replace("read: ", "read ").replace(": ", "="))
            .collect();
        match self.traits.len() {
            0 => "the plainest table".to_owned(),
            count => {
                format!("a table with {}{}", named.join(", "), if count > SHOWN { " and more" } else { "" })
            }
        }
    }
}
