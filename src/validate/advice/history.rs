//! Advice on faults that the latest version does not have, and that stay until the log lets go of them.

use std::collections::BTreeSet;

use super::scripts::{ASIDE_FOLDER, DEFAULT_LOG_RETENTION, is_inside};
use super::{Advice, Adviser, Remedy, RemedyAction};
use crate::diagnostic::codes::{data, files, log};
use crate::diagnostic::{Code, Diagnostic};
use crate::error::Result;
use crate::protocol::keys::{LOG_CLEANUP, LOG_RETENTION};
use crate::text::count;
use crate::validate::impact::{ROWS_IN_DOUBT, blamed_data_file, commit_of};

/// The faults that only opening a data file shows, so that they go with the file.
const OF_OPENED_FILES: [Code; 7] = [
    files::BAD_FRAME,
    files::BAD_BITMAP,
    files::CARDINALITY,
    data::DATA_FILES,
    data::STATISTICS,
    data::BROKEN_CONSTRAINT,
    data::WRONG_GENERATED,
];

impl Adviser<'_> {
    /// The advice on commits that did something else than they say. Only the user knows which of the two was meant.
    pub(super) fn about_doubtful_commits(&self) -> Result<Vec<Advice>> {
        let mut advice = Vec::new();
        for code in ROWS_IN_DOUBT {
            let faults: Vec<_> =
                self.found.history.iter().copied().filter(|fault| fault.code == code).collect();
            let versions: BTreeSet<u64> = faults.iter().filter_map(|fault| commit_of(fault)).collect();
            let Some(&first) = versions.first() else { continue };
            let (what, if_table_is_right) = explain_doubt(code);
            let mut problem = format!("Version {first} {what}");
            if versions.len() > 1 {
                problem += &format!(" The same holds for {}.", count(versions.len() - 1, "later version"));
            }
            let mut options =
                vec![Remedy::new(RemedyAction::ByHand, if_table_is_right, "The table stays as it is.")];
            if code == log::EMPTY_COMMIT {
                options.push(Remedy::put_back("that commit with its actions"));
            } else {
                let before = self.found.last_readable_before(first)?;
                options.extend(
                    self.restore(before, "If the table has lost or gained rows by mistake, restore")?,
                );
            }
            advice.push(Advice::new(problem, &faults, options));
        }
        Ok(advice)
    }

    /// The advice where all that is left is in the history.
    pub(super) fn about_history(&self) -> Option<Advice> {
        let faults = &self.found.history;
        if faults.is_empty() {
            return None;
        }
        let mut problem = "The faults are in the table's history, which no new commit changes. They concern time \
                           travel, the change feed and streams that are behind, and dat reports them for as long as \
                           the log has them."
            .to_owned();
        if faults.iter().any(|fault| ROWS_IN_DOUBT.contains(&fault.code)) {
            problem += " Settle the problem above first, since a clean-up takes away the versions that you could restore.";
        } else {
            problem += &format!(" It found none in version {} itself.", self.latest_version());
        }
        let mut options = vec![self.wait()];
        options.extend(self.set_old_files_aside(faults));
        options.push(self.clean_up_log("To end it now, write"));
        Some(Advice::new(problem, faults, options))
    }

    fn wait(&self) -> Remedy {
        let table = self.found.latest.as_ref().map(|latest| &latest.definition);
        let retention =
            table.and_then(|table| table.property(LOG_RETENTION)).unwrap_or(DEFAULT_LOG_RETENTION);
        let mut summary = format!(
            "Wait. A writer that makes a checkpoint also deletes the log before an older checkpoint, once that is \
             past `{LOG_RETENTION}` ({retention}). The faults end when that has happened to a checkpoint after \
             version {}, or sooner.",
            self.latest_version()
        );
        if table
            .and_then(|table| table.property(LOG_CLEANUP))
            .is_some_and(|value| value.eq_ignore_ascii_case("false"))
        {
            summary += &format!(" It never happens while `{LOG_CLEANUP}` is false, as it is now.");
        }
        Remedy::new(
            RemedyAction::Wait,
            summary,
            "Nothing is lost, but the verdict stays as it is until then.",
        )
    }

    /// `None` unless every fault is in a data file that only older versions use.
    fn set_old_files_aside(&self, faults: &[&Diagnostic]) -> Option<Remedy> {
        let mut paths = BTreeSet::new();
        for fault in faults {
            let path = blamed_data_file(fault)?;
            let is_old = !self.found.checked.log.live.contains_key(path);
            if !is_old || !is_inside(path) || !fault.code.is_under_any(&OF_OPENED_FILES) {
                return None;
            }
            paths.insert(path.to_owned());
        }
        let paths: Vec<String> = paths.into_iter().collect();
        let summary = format!(
            "Move {} that only older versions use to `{ASIDE_FOLDER}`. A vacuum ends the faults in the same way.",
            count(paths.len(), "faulty file")
        );
        let cost = "The latest version loses no rows. The versions that use those files can no longer be read or restored.";
        Some(
            self.with_script(
                Remedy::new(RemedyAction::SetAside, summary, cost),
                self.scripts.set_aside(&paths),
            ),
        )
    }

    /// `start` begins the summary, and ends with its verb.
    pub(super) fn clean_up_log(&self, start: &str) -> Remedy {
        let summary = format!(
            "{start} a new checkpoint and delete the log before it, while nothing else uses the table. Spark deletes \
             only what precedes a checkpoint of an earlier day (UTC), so run its commands today and again tomorrow."
        );
        let cost = format!(
            "The latest version loses no rows. Time travel, restore and the change feed are lost for good up to version \
             {}, and a stream that has not got that far must start again.",
            self.latest_version()
        );
        self.with_script(Remedy::new(RemedyAction::CleanUpLog, summary, cost), self.scripts.clean_up_log())
    }
}

/// What a version with this fault has done, and what to do if the table's rows are as they should be.
fn explain_doubt(code: Code) -> (&'static str, &'static str) {
    if code == data::FEED_DIFFERS {
        (
            "has a change feed that disagrees with its data files. Either the feed is wrong, or the commit lost or \
             gained rows. Look up the row that the diagnostic shows, to see which.",
            "If the table's rows are right, load each copy that follows the feed again from the table itself.",
        )
    } else if code == data::HIDDEN_CHANGE {
        (
            "says that it only moved rows between files, but it changed them. A compaction may have lost or doubled rows.",
            "If the change was meant, load each stream's target again from the table, since streams skipped it.",
        )
    } else if code == log::APPEND_ONLY {
        (
            "removed rows from a table that is append-only.",
            "If that was meant, load each copy of the table again, since it may not have looked for deletions.",
        )
    } else {
        (
            "has an empty commit, whose content may have been lost.",
            "If that commit was meant to change nothing, leave it.",
        )
    }
}
