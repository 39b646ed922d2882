//! What `commitInfo` must hold: in-commit timestamps, and a catalog's transaction ids.

use foldhash::HashSet;

use super::{ReplayedCommit, at_property};
use crate::diagnostic::Location;
use crate::diagnostic::codes::features::{
    BEFORE_FILE_TIME, ENABLEMENT, NO_TIMESTAMP, TIMESTAMP_ORDER, TXN_ID,
};
use crate::protocol::{features, keys};
use crate::reader::SnapshotDefinition;
use crate::reader::listing::LogListing;
use crate::validate::diagnostics::{DiagnosticSink, Spot};

const FIELD: &str = "commitInfo.inCommitTimestamp";

/// What the rules for `commitInfo` remember of earlier commits.
#[derive(Default)]
pub struct TimestampHistory {
    /// The in-commit timestamp of the last commit. It is `None` while those are known to be off.
    pub latest: Option<i64>,
    /// The version and timestamp of the commit that switched them on, unless that was the first.
    enablement: Option<(u64, i64)>,
    transaction_ids: HashSet<String>,
}

impl TimestampHistory {
    /// Checks a commit's `commitInfo`, and remembers what later commits are compared with.
    pub(super) fn check(
        &mut self,
        commit: &ReplayedCommit,
        listing: &LogListing,
        diagnostics: &mut DiagnosticSink,
    ) {
        let info = commit.contents.commit_info();
        let previous = self.latest;
        self.latest = info.and_then(|(_, info)| info["inCommitTimestamp"].as_i64());
        let may_be_lost = info.is_none() && commit.contents.has_lost_lines;
        if commit.after.supports(&features::CATALOG_MANAGED) && !may_be_lost {
            self.check_transaction_id(commit, diagnostics);
        }
        let Some(table) = commit.after.definition() else { return };
        if !table.is_active(&features::IN_COMMIT_TIMESTAMP) {
            self.latest = None;
            self.enablement = None;
            return;
        }
        let (Some((spot, _)), Some(timestamp)) = (info, self.latest) else {
            if !may_be_lost {
                diagnostics.add(
                    NO_TIMESTAMP,
                    in_commit_info(commit, FIELD),
                    "in-commit timestamps are on, but the commit has no inCommitTimestamp",
                );
            }
            return;
        };
        if Some(spot.position) != commit.contents.first_line {
            diagnostics.add(
                NO_TIMESTAMP,
                spot.location(),
                "in-commit timestamps are on, but `commitInfo` is not the commit's first action",
            );
        }
        if let Some(previous) = previous
            && timestamp <= previous
        {
            let message = format!(
                "inCommitTimestamp is {timestamp}, which is not after the previous commit's, {previous}"
            );
            diagnostics.add(TIMESTAMP_ORDER, spot.field(FIELD), message);
        }
        let was_off = commit
            .before
            .definition()
            .is_some_and(|before| !before.is_active(&features::IN_COMMIT_TIMESTAMP));
        if was_off {
            self.enablement = Some((commit.version, timestamp));
            // Until now, a commit's time was that of its file.
            if let Some((_, earlier)) = listing.commits.range(..commit.version).next_back()
                && timestamp <= earlier.modified
            {
                let message = format!(
                    "inCommitTimestamp is {timestamp}, which is not after the previous commit's file time, {}",
                    earlier.modified
                );
                diagnostics.add(BEFORE_FILE_TIME, spot.field(FIELD), message);
            }
        }
        if let Some(spot) = commit.contents.definition_spot() {
            self.check_enablement(table, spot, diagnostics);
        }
    }

    fn check_transaction_id(&mut self, commit: &ReplayedCommit, diagnostics: &mut DiagnosticSink) {
        let at = in_commit_info(commit, "commitInfo.txnId");
        let Some(id) = commit.contents.commit_info().and_then(|(_, info)| info["txnId"].as_str()) else {
            diagnostics.add(TXN_ID, at, "the table is catalog-managed, but the commit has no txnId");
            return;
        };
        if !self.transaction_ids.insert(id.to_owned()) {
            diagnostics.add(TXN_ID, at, format!("an earlier commit has the txnId `{id}`"));
        }
    }

    /// Checks the two properties that record when in-commit timestamps were switched on.
    fn check_enablement(&self, table: &SnapshotDefinition, spot: &Spot, diagnostics: &mut DiagnosticSink) {
        let Some((version, timestamp)) = self.enablement else { return };
        for (key, wanted) in
            [(keys::ICT_ENABLEMENT_VERSION, version as i64), (keys::ICT_ENABLEMENT_TIMESTAMP, timestamp)]
        {
            let found = table.property(key).unwrap_or("missing");
            if found.parse() != Ok(wanted) {
                let message = format!("{key} is {found}, but must be {wanted}");
                diagnostics.add(ENABLEMENT, at_property(spot, key), message);
            }
        }
    }
}

/// The location of a field of `commitInfo`, or of the whole commit if it has no such action.
fn in_commit_info(commit: &ReplayedCommit, field: &str) -> Location {
    match commit.contents.commit_info() {
        Some((spot, _)) => spot.field(field),
        None => commit.location(),
    }
}
