//! Joins the groups of failures that are briefer to describe together than apart.
//!
//! The lengths are in bits. Two groups that share rare traits save many, and two that share none save few.

use std::cmp::Reverse;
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
/// For each group but the first, where all wrong rows that have one trait are joined at once.
const FOR_WIDESPREAD_ROWS: f64 = 2.0;
/// Groups that fail on one table need to save this much less.
const LESS_FOR_A_SHARED_TABLE: f64 = 3.0;

/// First joins the groups that one description fits, then pairs, and last the wrong rows of a widespread fault.
/// Each time it takes what saves most.
///
/// Pairs alone would be misled: two small groups of a widespread fault often share a rare trait by chance.
pub(super) fn join_groups<'a>(
    mut groups: Vec<FailureGroup<'a>>,
    passing: &mut PassingChecks,
) -> Vec<FailureGroup<'a>> {
    groups.sort_by_key(|group| Reverse(group.failures.len()));
    let left_alone = groups.split_off(groups.len().min(MOST_GROUPS));
    let mut joining = GroupJoining { passing, groups: BTreeMap::new(), pairs: Vec::new(), next_number: 0 };
    for group in groups {
        joining.add(group);
    }
    while let Some(numbers) = joining.best_set() {
        joining.join(&numbers);
    }
    while let Some(pair) = joining.pairs.iter().max_by(|one, other| one.gain.total_cmp(&other.gain)) {
        let numbers = pair.numbers;
        joining.join(&numbers);
    }
    while let Some(numbers) = joining.widespread_rows() {
        joining.join(&numbers);
    }
    joining.groups.into_values().chain(left_alone).collect()
}

struct GroupJoining<'a, 'p> {
    passing: &'p mut PassingChecks,
    groups: BTreeMap<usize, FailureGroup<'a>>,
    /// Those that are worth joining.
    pairs: Vec<GroupPair>,
    next_number: usize,
}

struct GroupPair {
    numbers: [usize; 2],
    gain: f64,
    /// The best description of the two together.
    traits: Vec<String>,
}

impl<'a> GroupJoining<'a, '_> {
    fn add(&mut self, group: FailureGroup<'a>) {
        for (number, other) in &self.groups {
            let gain = gain_of_joining(self.passing, &group, other);
            if gain > 0.0 {
                let (shared, specs) = common_ground(&group, other);
                let traits = self.passing.best_description(&shared, specs).traits;
                self.pairs.push(GroupPair { numbers: [*number, self.next_number], gain, traits });
            }
        }
        self.groups.insert(self.next_number, group);
        self.next_number += 1;
    }

    fn join(&mut self, numbers: &[usize]) {
        self.pairs.retain(|pair| !pair.numbers.iter().any(|number| numbers.contains(number)));
        let mut groups = numbers.iter().filter_map(|number| self.groups.remove(number));
        let Some(mut joined) = groups.next() else { return };
        for group in groups {
            joined.add(group);
        }
        self.add(joined);
    }

    /// Tries each description that fits a pair on all groups, and gives the three or more that gain most by one.
    fn best_set(&mut self) -> Option<Vec<usize>> {
        let descriptions = BTreeSet::from_iter(self.pairs.iter().map(|pair| pair.traits.clone()));
        let (mut best_gain, mut best) = (0.0, None);
        for traits in descriptions.iter().filter(|traits| !traits.is_empty()) {
            let (gain, numbers) = self.set_with(traits);
            if numbers.len() > 2 && gain > best_gain {
                (best_gain, best) = (gain, Some(numbers));
            }
        }
        best
    }

    /// All groups of wrong rows that have one trait, if they are three or more and gain by being one. A fault in
    /// every filter, say, leaves many groups, of which no two have much in common.
    fn widespread_rows(&mut self) -> Option<Vec<usize>> {
        let mut by_trait: BTreeMap<&String, Vec<usize>> = BTreeMap::new();
        for (number, group) in self.groups.iter().filter(|(_, group)| has_other_rows(group)) {
            for name in &group.shared_traits {
                by_trait.entry(name).or_default().push(*number);
            }
        }
        let (mut best_gain, mut best) = (0.0, None);
        for numbers in by_trait.into_values().filter(|numbers| numbers.len() > 2) {
            let mut joined = self.groups[&numbers[0]].clone();
            let mut gain = bits_of_group(self.passing, &joined);
            for group in numbers[1..].iter().map(|number| &self.groups[number]) {
                gain += bits_of_group(self.passing, group) - FOR_WIDESPREAD_ROWS;
                joined.add(group.clone());
            }
            gain -= bits_of_group(self.passing, &joined);
            if gain > best_gain {
                (best_gain, best) = (gain, Some(numbers));
            }
        }
        best
    }

    /// Starts from the largest group that has the traits, and adds each other one that gains by it.
    fn set_with(&mut self, traits: &[String]) -> (f64, Vec<usize>) {
        let mut fitting = Vec::from_iter(&self.groups);
        fitting.retain(|(_, group)| traits.iter().all(|name| group.shared_traits.contains(name)));
        fitting.sort_by_key(|(_, group)| Reverse(group.specs.len()));
        let [(first, largest), _, _, ..] = fitting[..] else { return (0.0, Vec::new()) };
        let mut joined = largest.clone();
        joined.shared_traits.retain(|name| traits.contains(name));
        // The largest group gives up its own description, and the second must make up for that.
        let mut debt = bits_of_group(self.passing, &joined) - bits_of_group(self.passing, largest);
        let (mut total, mut numbers) = (0.0, vec![*first]);
        for (number, group) in &fitting[1..] {
            let gain = gain_of_joining(self.passing, &joined, group) - debt;
            if gain > 0.0 {
                joined.add((*group).clone());
                numbers.push(**number);
                total += gain;
                debt = 0.0;
            }
        }
        (total, numbers)
    }
}

/// What joining two groups saves beyond what it must.
fn gain_of_joining(passing: &mut PassingChecks, one: &FailureGroup, other: &FailureGroup) -> f64 {
    let (shared, specs) = common_ground(one, other);
    let apart = bits_of_group(passing, one) + bits_of_group(passing, other);
    apart - bits_of(passing, &shared, specs, false) - least_saving(one, other)
}

/// The traits that two groups share, and the number of their specs.
fn common_ground<'a>(one: &FailureGroup<'a>, other: &FailureGroup<'a>) -> (BTreeSet<&'a String>, usize) {
    (&one.shared_traits & &other.shared_traits, one.specs.union(&other.specs).count())
}

fn bits_of_group(passing: &mut PassingChecks, group: &FailureGroup) -> f64 {
    let has_one_message = group.symptoms.len() == 1 && !has_other_rows(group);
    bits_of(passing, &group.shared_traits, group.specs.len(), has_one_message)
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
        let is_alike = one.shapes == other.shapes || !one.shapes.is_disjoint(&other.shapes);
        if is_alike { FOR_ROWS_OF_ONE_SHAPE } else { FOR_ROWS_OF_OTHER_SHAPES }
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
