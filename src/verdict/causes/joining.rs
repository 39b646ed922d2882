//! Joins the groups of failures that are briefer to describe together than apart.
//!
//! The lengths are in bits. Two groups that share rare traits save many, and two that share none save few.

use std::collections::{BTreeMap, BTreeSet};

use super::contrast::PassingChecks;
use super::group::FailureGroup;
use super::symptom::FailureSymptom;

/// Every pair of groups is tried, so only the largest are joined where there are more than this.
pub(super) const MOST_GROUPS: usize = 300;

/// What it costs to describe a group by its traits at all.
const BITS_OF_CHOOSING_TRAITS: f64 = 4.0;
/// What each further spec costs a group whose one message describes it already.
const BITS_OF_A_REPEATED_MESSAGE: f64 = 1.0;

// What joining must save. The less alike two groups fail, the more their traits must speak for one cause.
const FOR_ROWS_OF_ONE_SHAPE: f64 = 4.0;
const FOR_WRONG_ANSWERS: f64 = 5.0;
const FOR_ROWS_OF_OTHER_SHAPES: f64 = 5.5;
const FOR_AN_ANSWER_AND_AN_ERROR: f64 = 6.0;
const FOR_OTHER_ERRORS: f64 = 8.0;
/// Groups that fail on one table need to save this much less.
const LESS_FOR_A_SHARED_TABLE: f64 = 3.0;

/// Joins the pair that saves most, for as long as one saves enough.
pub(super) fn join_groups<'a>(
    mut groups: Vec<FailureGroup<'a>>,
    passing: &mut PassingChecks,
) -> Vec<FailureGroup<'a>> {
    groups.sort_by_key(|group| std::cmp::Reverse(group.failures.len()));
    let left_alone = groups.split_off(groups.len().min(MOST_GROUPS));
    let mut joining =
        GroupJoining { passing, groups: BTreeMap::new(), worth_joining: Vec::new(), next_number: 0 };
    for group in groups {
        joining.add(group);
    }
    while let Some(group) = joining.take_best_pair() {
        joining.add(group);
    }
    joining.groups.into_values().map(|(group, _)| group).chain(left_alone).collect()
}

struct GroupJoining<'a, 'p> {
    passing: &'p mut PassingChecks,
    /// Each group by its number, with the length of its description.
    groups: BTreeMap<usize, (FailureGroup<'a>, f64)>,
    /// The numbers of two groups, and what joining them saves beyond what it must.
    worth_joining: Vec<([usize; 2], f64)>,
    next_number: usize,
}

impl<'a> GroupJoining<'a, '_> {
    fn add(&mut self, group: FailureGroup<'a>) {
        let has_one_message = group.symptoms.len() == 1 && !has_other_rows(&group);
        let bits = bits_of(self.passing, &group.shared_traits, group.specs.len(), has_one_message);
        for (number, (other, other_bits)) in &self.groups {
            let shared = &group.shared_traits & &other.shared_traits;
            let together = bits_of(self.passing, &shared, group.specs.union(&other.specs).count(), false);
            let gain = bits + other_bits - together - least_saving(&group, other);
            if gain > 0.0 {
                self.worth_joining.push(([*number, self.next_number], gain));
            }
        }
        self.groups.insert(self.next_number, (group, bits));
        self.next_number += 1;
    }

    fn take_best_pair(&mut self) -> Option<FailureGroup<'a>> {
        let (pair, _) = *self.worth_joining.iter().max_by(|one, other| one.1.total_cmp(&other.1))?;
        self.worth_joining.retain(|(numbers, _)| !numbers.iter().any(|number| pair.contains(number)));
        let (mut joined, _) = self.groups.remove(&pair[0])?;
        joined.add(self.groups.remove(&pair[1])?.0);
        Some(joined)
    }
}

/// The length of the shortest way to say which specs fail: by listing them, by their traits or by their message.
fn bits_of(
    passing: &mut PassingChecks,
    shared: &BTreeSet<&String>,
    specs: usize,
    has_one_message: bool,
) -> f64 {
    let listed = passing.describe(Vec::new(), specs).bits;
    if specs == 1 {
        return listed;
    }
    let mut bits = listed.min(BITS_OF_CHOOSING_TRAITS + passing.best_description(shared, specs).bits);
    if has_one_message {
        let first_spec = passing.describe(Vec::new(), 1).bits;
        bits = bits.min(first_spec + BITS_OF_A_REPEATED_MESSAGE * (specs - 1) as f64);
    }
    bits
}

fn least_saving(one: &FailureGroup, other: &FailureGroup) -> f64 {
    let saving = if has_other_rows(one) && has_other_rows(other) {
        if one.shapes.is_disjoint(&other.shapes) { FOR_ROWS_OF_OTHER_SHAPES } else { FOR_ROWS_OF_ONE_SHAPE }
    } else {
        match (has_error(one), has_error(other)) {
            (false, false) => FOR_WRONG_ANSWERS,
            (true, true) => FOR_OTHER_ERRORS,
            _ => FOR_AN_ANSWER_AND_AN_ERROR,
        }
    };
    if one.tables.is_disjoint(&other.tables) { saving } else { saving - LESS_FOR_A_SHARED_TABLE }
}

fn has_other_rows(group: &FailureGroup) -> bool {
    group.symptoms.contains(&FailureSymptom::OtherRows)
}

fn has_error(group: &FailureGroup) -> bool {
    group.symptoms.iter().any(|symptom| matches!(symptom, FailureSymptom::NoAnswer(_)))
}
