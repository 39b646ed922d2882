//! Chooses a few rules that describe the unsupported checks of a run.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::rules::SupportRule;

/// A rule for one check would be no shorter than that check's own entry.
const FEWEST_CHECKS_SAVED: i64 = 2;
/// An exception counts against a rule as much as this many unsupported checks count for it. That favours the
/// rule that names the real gap, such as `read+timestamp`, over a wider one that is merely right more often than not.
const COST_OF_AN_EXCEPTION: i64 = 4;
/// Among the many pairs of needs, some fit a few unsupported checks by chance. A pair must gain this much more.
const COST_OF_A_PAIR: i64 = 8;

/// Counts the checks that are and are not supported, by what they need.
#[derive(Default)]
pub(super) struct SupportTally<'a> {
    /// For each set of needs, what a rule would gain by covering the checks that have exactly those.
    gains: BTreeMap<&'a BTreeSet<String>, i64>,
}

impl<'a> SupportTally<'a> {
    /// Counts a check that a rule should cover.
    pub fn add_unsupported(&mut self, needs: &'a BTreeSet<String>) {
        *self.gains.entry(needs).or_default() += 1;
    }

    /// Counts a check that would have to be listed as an exception to a rule that covered it.
    pub fn add_supported(&mut self, needs: &'a BTreeSet<String>) {
        *self.gains.entry(needs).or_default() -= COST_OF_AN_EXCEPTION;
    }

    /// Takes the rule that gains most, again and again, until none gains enough.
    pub fn into_rules(mut self) -> BTreeSet<SupportRule> {
        let mut rules = BTreeSet::new();
        while let Some(rule) = self.best_rule() {
            self.gains.retain(|needs, _| !rule.covers(needs));
            // A narrower rule that was taken earlier now says nothing more.
            rules.retain(|earlier: &SupportRule| !rule.covers(&earlier.0));
            rules.insert(rule);
        }
        rules
    }

    /// The best rule of one or two needs.
    fn best_rule(&self) -> Option<SupportRule> {
        let mut candidates: BTreeMap<Vec<&String>, i64> = BTreeMap::new();
        for (needs, gain) in &self.gains {
            // A table can name its own features, and a name must read back as it was written.
            let names = needs.iter().filter(|name| is_plain_name(name));
            for name in names.clone() {
                *candidates.entry(vec![name]).or_insert(0) += gain;
            }
            for pair in names.combinations(2) {
                *candidates.entry(pair).or_insert(-COST_OF_A_PAIR) += gain;
            }
        }
        let (needs, gain) =
            candidates.into_iter().min_by_key(|(needs, gain)| (Reverse(*gain), needs.len()))?;
        if gain < FEWEST_CHECKS_SAVED {
            return None;
        }
        Some(SupportRule(needs.into_iter().cloned().collect()))
    }
}

fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && !name.contains('+') && name.trim() == name
}
