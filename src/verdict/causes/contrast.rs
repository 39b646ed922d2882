//! Finds the few traits that failing specs have and passing ones lack.
//!
//! It counts specs and not tables, since the tables of a matrix are too alike to be evidence each.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::f64::consts::LN_2;

use itertools::Itertools;
use roaring::RoaringBitmap;

use super::traits::traits_of_check;
use crate::runner::Outcome;
use crate::verdict::{Run, TestResults};

const MOST_TRAITS: usize = 3;
/// What one more trait must save to be part of a description.
const BITS_OF_A_TRAIT: f64 = 2.0;
/// The thresholds for joining suit a run in which at least this many specs pass.
const USUAL_SPECS: f64 = 400.0;
/// How many more passing specs are assumed to have any traits.
const DOUBT: f64 = 1.0;
/// So many passing specs tell which traits are rare.
const TELLING_SPECS: f64 = 40.0;

/// The passing checks of the tables on which nothing fails. Those of a spec that have the same traits count as one.
pub(super) struct PassingChecks {
    /// The number of each check's spec. The checks of a spec stand together.
    specs: Vec<usize>,
    by_trait: HashMap<String, RoaringBitmap>,
    counted: HashMap<Vec<String>, usize>,
}

/// Traits that all of some failures have.
#[derive(Clone)]
pub(super) struct TraitDescription {
    pub traits: Vec<String>,
    /// What it takes to state the traits, and then to say which of the specs that have them fail.
    pub bits: f64,
}

impl PassingChecks {
    pub fn of(results: &TestResults, run: &Run) -> Self {
        let failures = run.results.iter().filter(|result| result.outcome.is_failure());
        let failing_tables: HashSet<_> = failures.map(|result| &result.table).collect();
        let mut distinct = BTreeSet::new();
        let mut seen = HashSet::new();
        for result in run.results.iter().filter(|result| result.outcome == Outcome::Pass) {
            let variant = result.check.split_once('.').map(|(_, variant)| variant);
            if !failing_tables.contains(&result.table)
                && seen.insert((&result.table, &result.facts.needs, variant))
            {
                let table = results.table(result);
                distinct.insert((&table.spec, traits_of_check(table, result)));
            }
        }
        let mut passing = Self { specs: Vec::new(), by_trait: HashMap::new(), counted: HashMap::new() };
        for (number, (_, checks)) in distinct.into_iter().chunk_by(|(spec, _)| *spec).into_iter().enumerate()
        {
            for (_, traits) in checks {
                for name in traits {
                    passing.by_trait.entry(name).or_default().insert(passing.specs.len() as u32);
                }
                passing.specs.push(number);
            }
        }
        passing
    }

    /// The number of specs with a passing check that has all of these traits.
    pub fn specs_with(&mut self, traits: &[String]) -> usize {
        if let Some(count) = self.counted.get(traits) {
            return *count;
        }
        let mut checks = RoaringBitmap::from_iter(0..self.specs.len() as u32);
        for name in traits {
            checks &= self.by_trait.get(name).unwrap_or(&RoaringBitmap::new());
        }
        let count = checks.iter().map(|check| self.specs[check as usize]).dedup().count();
        self.counted.insert(traits.to_vec(), count);
        count
    }

    /// Adds the shared trait that saves most, for as long as one does.
    pub fn best_description(&mut self, shared: &BTreeSet<&String>, failing_specs: usize) -> TraitDescription {
        let mut best = self.describe(Vec::new(), failing_specs);
        for size in 1..=MOST_TRAITS {
            let so_far = best.traits.clone();
            for name in shared.iter().filter(|name| !so_far.contains(name)) {
                let longer = self.describe([so_far.as_slice(), &[(*name).clone()]].concat(), failing_specs);
                if longer.bits < best.bits {
                    best = longer;
                }
            }
            if best.traits.len() < size {
                break;
            }
        }
        best
    }

    /// A run on a few specs is filled up with imagined ones, so that bits mean the same in it.
    fn estimate_of_specs_with(&mut self, traits: &[String]) -> f64 {
        let (with_traits, all) = (self.specs_with(traits) as f64, self.specs_with(&[]) as f64);
        // Where nothing passes, every imagined spec has the traits, and so none tells anything.
        let share = (with_traits + DOUBT) / (all + DOUBT);
        // A selection favours its own subject, so what only some of its specs have is much rarer outside it.
        // But it takes many passing specs to show that a trait is rare at all.
        let power = 1.0 + 3.0 * (all / TELLING_SPECS).min(1.0);
        with_traits + share.powf(power) * (USUAL_SPECS - all).max(0.0)
    }

    /// The description by exactly these traits.
    pub fn describe(&mut self, traits: Vec<String>, failing_specs: usize) -> TraitDescription {
        let passing_specs = self.estimate_of_specs_with(&traits);
        let ways_to_choose = log_factorial(passing_specs + failing_specs as f64)
            - log_factorial(passing_specs)
            - log_factorial(failing_specs as f64);
        TraitDescription { bits: ways_to_choose + BITS_OF_A_TRAIT * traits.len() as f64, traits }
    }
}

fn log_factorial(number: f64) -> f64 {
    libm::lgamma(number + 1.0) / LN_2
}
