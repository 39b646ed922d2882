//! Makes a list agree with a run, without changing what it expects of the checks that did not run.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::causes::{CauseEntry, exact_check};
use super::tally::SupportTally;
use super::write::table_path;
use super::{EngineList, KnownFailures, section_of};
use crate::runner::{CheckResult, Outcome};
use crate::suite::format::Level;
use crate::verdict::{Cause, Role, Run, TableStore, TableSummary};

/// A check of the suite that a run did not select.
#[derive(Debug)]
pub struct UnaskedCheck {
    pub table: String,
    pub check: String,
    pub needs: BTreeSet<String>,
}

/// How much of the suite an update knows of. A new rule also covers checks that did not run, and would
/// hide their passes, so rules are chosen only when all of the suite's checks are known.
#[derive(Clone, Copy)]
pub enum ListRefresh<'a> {
    /// The run took every check of these tables, which are all that the suite has for it.
    WholeSuite(&'a BTreeMap<String, TableSummary>),
    /// The run took all checks but these.
    AllBut(&'a [UnaskedCheck]),
    /// The run took some checks, and the others are not known.
    Part,
}

/// A check, and the outcome that the updated list must expect of it.
struct Forecast<'a> {
    table: &'a str,
    check: &'a str,
    needs: &'a BTreeSet<String>,
    outcome: Outcome,
}

impl KnownFailures {
    /// The tables and checks that are listed for the engine of a whole run, but that the suite no longer has.
    pub fn stale_entries(&self, run: &Run, tables: &BTreeMap<String, TableSummary>) -> Vec<(String, String)> {
        let ran: HashSet<_> = run.results.iter().map(|result| (&result.table, &result.check)).collect();
        let mut stale = Vec::new();
        let Some(listed) = self.own_part(run) else { return stale };
        for (table, entry) in &listed.tables {
            for check in entry.checks.keys().chain(&entry.flaky) {
                let is_stale = match run.role {
                    Role::Reader | Role::Live => !ran.contains(&(table, check)),
                    // Which checks a table has for a writer depends on the other engines of the run.
                    Role::Writer => !tables.contains_key(table),
                };
                if is_stale {
                    stale.push((table.clone(), check.clone()));
                }
            }
        }
        stale
    }

    /// The globs that are listed for the engine of a whole run, but that cover none of its failures.
    pub fn idle_globs(&self, run: &Run) -> Vec<String> {
        let mut idle = Vec::new();
        for cause in self.own_part(run).iter().flat_map(|listed| listed.causes.values()) {
            idle.extend(cause.idle_globs(&run.results).iter().map(|(_, pattern)| pattern.to_string()));
        }
        idle
    }

    /// An entry under `tables` that looks like a glob, which it is not, if the run's engine has one.
    pub fn misplaced_glob(&self, run: &Run) -> Option<String> {
        for (table, entry) in &self.own_part(run)?.tables {
            let mut ids = entry.checks.keys().chain(&entry.flaky).map(|check| format!("{table}/{check}"));
            if let Some(id) = ids.find(|id| id.contains('*')) {
                return Some(id);
            }
        }
        None
    }

    /// Makes the list expect what the run gave. A run on S3 leaves the local entries as they are.
    /// A failure that is new to the list goes under its cause if that is one of `causes`, or else under its table.
    pub fn update(&mut self, run: &Run, refresh: ListRefresh, causes: &[Cause]) {
        let old = self.list_of(run);
        let (_, store) = section_of(run);
        let base = match store {
            TableStore::Local => EngineList::default(),
            TableStore::S3 => self.engine(run.role, &run.engine).clone(),
        };
        let mut forecasts = Vec::new();
        for result in run.results.iter().filter(|result| old.glob_entry(result).is_none()) {
            let outcome = old.outcome_to_record(result, run.level);
            forecasts.push(Forecast {
                table: &result.table,
                check: &result.check,
                needs: &result.facts.needs,
                outcome,
            });
        }

        let mut new = old.clone();
        match refresh {
            ListRefresh::WholeSuite(tables) => {
                for (table, check) in self.stale_entries(run, tables) {
                    let entry = new.tables.entry(table).or_default();
                    entry.checks.remove(&check);
                    entry.flaky.remove(&check);
                }
                new.drop_idle_globs(run, &base);
                new.choose_rules(&forecasts, &base);
            }
            ListRefresh::AllBut(unasked) if old.rules.is_some() => {
                for UnaskedCheck { table, check, needs } in unasked {
                    forecasts.push(Forecast {
                        table,
                        check,
                        needs,
                        outcome: old.expected(table, check, needs),
                    });
                }
                new.choose_rules(&forecasts, &base);
            }
            // A list that records nothing unsupported cannot tell which of the other checks are.
            ListRefresh::AllBut(_) | ListRefresh::Part => {}
        }

        for forecast in &forecasts {
            // An entry keeps its table's note alive, so a rule does not take its place.
            let own_entry = self.own_part(run).and_then(|own| own.own_entry(forecast.table, forecast.check));
            let keeps_entry = own_entry.is_some() && self.is_annotated(run, forecast.table);
            new.record(forecast, keeps_entry, &base);
        }
        for cause in causes {
            new.put_under_cause(cause, &old);
        }
        let differences = new.differences_from(&base);
        let key = (section_of(run), run.engine.clone());
        if store == TableStore::S3 && differences == base.clone().differences_from(&base) {
            self.engines.remove(&key);
        } else {
            self.engines.insert(key, differences);
        }
    }

    /// Whether a person has written a note or a comment on the table's entry.
    fn is_annotated(&self, run: &Run, table: &str) -> bool {
        let entry = self.own_part(run).and_then(|own| own.tables.get(table));
        if entry.is_some_and(|entry| entry.note.is_some()) {
            return true;
        }
        let path = table_path(section_of(run), &run.engine, table).map(str::to_owned).to_vec();
        self.comments.range(path.clone()..).next().is_some_and(|(commented, _)| commented.starts_with(&path))
    }
}

impl EngineList {
    fn outcome_to_record(&self, result: &CheckResult, level: Level) -> Outcome {
        if result.outcome == Outcome::Skipped {
            return self.expected(&result.table, &result.check, &result.facts.needs);
        }
        // An advisory failure needs no excuse. One that a stricter run has listed stays listed.
        let was_listed =
            self.own_entry(&result.table, &result.check).is_some_and(|listed| listed != Outcome::Pass);
        if result.outcome.is_failure() && result.level_of_outcome() > level && !was_listed {
            return Outcome::Pass;
        }
        result.outcome
    }

    /// Chooses rules for the checks of which `base` says nothing, and keeps the rules of `base`.
    fn choose_rules(&mut self, forecasts: &[Forecast], base: &Self) {
        let mut tally = SupportTally::default();
        for forecast in forecasts {
            if self.is_flaky(forecast.table, forecast.check)
                || base.own_entry(forecast.table, forecast.check).is_some()
                || base.has_rule_for(forecast.needs)
            {
                continue;
            }
            match forecast.outcome {
                Outcome::Unsupported => tally.add_unsupported(forecast.needs),
                Outcome::Pass => tally.add_supported(forecast.needs),
                // A failure has an entry of its own under any rules.
                _ => {}
            }
        }
        let mut rules = tally.into_rules();
        rules.extend(base.rules.iter().flatten().cloned());
        self.rules = Some(rules);
    }

    /// Gives the check an entry of its own unless the rules say the same, and no entry of `base` is in their way.
    fn record(&mut self, forecast: &Forecast, keeps_entry: bool, base: &Self) {
        if self.is_flaky(forecast.table, forecast.check) {
            return;
        }
        let has_rule = self.has_rule_for(forecast.needs);
        let needs_entry = match forecast.outcome {
            _ if base.own_entry(forecast.table, forecast.check).is_some() => true,
            Outcome::Pass => has_rule,
            Outcome::Unsupported => keeps_entry || (self.rules.is_some() && !has_rule),
            _ => true,
        };
        let entry = self.tables.entry(forecast.table.to_owned()).or_default();
        if needs_entry {
            entry.checks.insert(forecast.check.to_owned(), forecast.outcome);
        } else {
            entry.checks.remove(forecast.check);
        }
        if !forecast.outcome.is_failure() {
            entry.causes.remove(forecast.check);
        }
    }

    fn drop_idle_globs(&mut self, run: &Run, base: &Self) {
        for (name, cause) in &mut self.causes {
            if base.causes.get(name) != Some(cause) {
                let idle = cause.idle_globs(&run.results);
                cause.globs.retain(|glob| !idle.contains(glob));
                cause.message.take_if(|_| cause.globs.is_empty());
            }
        }
    }

    /// Names under one entry those of the cause's checks that the `old` list did not have as failures.
    fn put_under_cause(&mut self, cause: &Cause, old: &Self) {
        let checks = Vec::from_iter(cause.checks.iter().filter_map(|id| exact_check(id)));
        let listed = checks.iter().find_map(|(table, check)| old.tables.get(*table)?.causes.get(*check));
        // Another shard may have found the same cause.
        let note = Some(cause.headline());
        let alike = self.causes.iter().find(|(_, entry)| entry.note == note).map(|(name, _)| name);
        let name = listed.or(alike).cloned().unwrap_or_else(|| self.unused_name(&cause.example));
        for (table, check) in checks {
            if self.own_entry(table, check).is_some_and(Outcome::is_failure)
                && !old.own_entry(table, check).is_some_and(Outcome::is_failure)
            {
                self.tables
                    .entry(table.to_owned())
                    .or_default()
                    .causes
                    .insert(check.to_owned(), name.clone());
            }
        }
        self.causes.entry(name).or_insert_with(|| CauseEntry { note, ..CauseEntry::default() });
    }

    /// A cause is named after the table of its example.
    fn unused_name(&self, example: &str) -> String {
        let table = example.split('/').next().unwrap_or_default();
        let mut name = table.to_owned();
        let mut number = 1;
        while self.causes.contains_key(&name) {
            number += 1;
            name = format!("{table}-{number}");
        }
        name
    }
}
