//! An engine's list for S3 holds only how it differs from the engine's local list, on which it is laid.

use std::collections::BTreeSet;

use super::EngineList;

impl EngineList {
    /// The whole list that these differences and the `base` make together.
    pub(super) fn laid_on(&self, base: &Self) -> Self {
        let mut whole = base.clone();
        whole.rules = self.rules.clone();
        if let Some(rules) = &mut whole.rules {
            rules.extend(base.rules.iter().flatten().cloned());
        }
        whole.causes.extend(self.causes.clone());
        for (table, differences) in &self.tables {
            let entry = whole.tables.entry(table.clone()).or_default();
            entry.note.clone_from(&differences.note);
            entry.flaky.retain(|check| !differences.checks.contains_key(check));
            entry.flaky.extend(differences.flaky.iter().cloned());
            entry.checks.extend(differences.checks.clone());
            entry.causes.retain(|check, _| !differences.checks.contains_key(check));
            entry.causes.extend(differences.causes.clone());
        }
        whole
    }

    /// What this whole list has that the `base` does not say already.
    pub(super) fn differences_from(mut self, base: &Self) -> Self {
        if let (Some(rules), Some(base_rules)) = (&mut self.rules, &base.rules) {
            rules.retain(|rule| !base_rules.contains(rule));
        }
        for (table, entry) in &mut self.tables {
            entry.checks.retain(|check, outcome| base.own_entry(table, check) != Some(*outcome));
            entry.causes.retain(|check, _| entry.checks.contains_key(check));
            entry.flaky.retain(|check| !base.is_flaky(table, check));
            if base.tables.get(table).is_some_and(|base_entry| base_entry.note == entry.note) {
                entry.note = None;
            }
        }
        self.tables.retain(|_, entry| !entry.checks.is_empty() || !entry.flaky.is_empty());
        let with_checks: BTreeSet<_> = self.tables.values().flat_map(|entry| entry.causes.values()).collect();
        self.causes.retain(|name, cause| {
            with_checks.contains(name) || (!cause.globs.is_empty() && base.causes.get(name) != Some(cause))
        });
        self
    }
}
