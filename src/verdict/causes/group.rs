//! Failures that are taken to have one cause, and all that they have in common.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::joining::MOST_GROUPS;
use super::symptom::{DiffShape, FailureSymptom};
use crate::runner::CheckResult;
use crate::verdict::TableSummary;

/// Wrong rows in more specs than this are one group from the start. It bounds the work of joining.
const MOST_GROUPS_OF_ROWS: usize = 150;

/// A failure, with what is known of it.
pub(super) struct FailedCheck<'a> {
    pub result: &'a CheckResult,
    pub table: &'a TableSummary,
    pub symptom: FailureSymptom,
    pub traits: BTreeSet<String>,
    pub is_advisory: bool,
}

/// It is never empty.
#[derive(Clone)]
pub(super) struct FailureGroup<'a> {
    pub failures: Vec<&'a FailedCheck<'a>>,
    /// A message stands for those that wrap it too.
    pub symptoms: BTreeSet<&'a FailureSymptom>,
    pub shapes: BTreeSet<DiffShape>,
    pub tables: BTreeSet<&'a str>,
    pub specs: BTreeSet<&'a str>,
    pub shared_traits: BTreeSet<&'a String>,
}

impl<'a> FailureGroup<'a> {
    /// One group for each message, and one for each spec with wrong rows.
    pub fn by_symptom(failures: &'a [FailedCheck<'a>]) -> Vec<Self> {
        let plainest = plainest_symptoms(failures);
        let with_other_rows = failures.iter().filter(|failure| failure.symptom == FailureSymptom::OtherRows);
        let is_by_spec =
            with_other_rows.unique_by(|failure| &failure.table.spec).count() <= MOST_GROUPS_OF_ROWS;
        let mut groups: BTreeMap<_, Self> = BTreeMap::new();
        for failure in failures {
            let symptom = plainest[&failure.symptom];
            let spec = (is_by_spec && *symptom == FailureSymptom::OtherRows).then_some(&failure.table.spec);
            let single = Self::of(failure, symptom);
            match groups.get_mut(&(symptom, spec)) {
                Some(group) => group.add(single),
                None => _ = groups.insert((symptom, spec), single),
            }
        }
        groups.into_values().collect()
    }

    fn of(failure: &'a FailedCheck<'a>, symptom: &'a FailureSymptom) -> Self {
        Self {
            failures: vec![failure],
            symptoms: [symptom].into(),
            shapes: failure.result.diff.iter().map(DiffShape::of).collect(),
            tables: [failure.result.table.as_str()].into(),
            specs: [failure.table.spec.as_str()].into(),
            shared_traits: failure.traits.iter().collect(),
        }
    }

    pub fn add(&mut self, other: Self) {
        self.failures.extend(other.failures);
        self.symptoms.extend(other.symptoms);
        self.shapes.extend(other.shapes);
        self.tables.extend(other.tables);
        self.specs.extend(other.specs);
        self.shared_traits.retain(|name| other.shared_traits.contains(name));
    }
}

/// For each symptom, the shortest one that it wraps, or else itself.
fn plainest_symptoms<'a>(failures: &'a [FailedCheck]) -> BTreeMap<&'a FailureSymptom, &'a FailureSymptom> {
    let mut symptoms = Vec::from_iter(failures.iter().map(|failure| &failure.symptom).unique());
    symptoms.sort_by_cached_key(|symptom| (symptom.words().len(), *symptom));
    let mut plain: Vec<&FailureSymptom> = Vec::new();
    let mut plainest = BTreeMap::new();
    for symptom in symptoms {
        let wrapped = plain.iter().copied().find(|shorter| shorter.is_wrapped_by(symptom));
        plainest.insert(symptom, wrapped.unwrap_or(symptom));
        if wrapped.is_none() && plain.len() < MOST_GROUPS {
            plain.push(symptom);
        }
    }
    plainest
}
