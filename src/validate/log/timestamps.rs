//! What `commitInfo` must hold: in-commit timestamps, and a catalog's transaction ids.

use foldhash::HashSet;

use super::{Commit, at_property};
use crate::diagnostic::Location;
use crate::diagnostic::codes::features::{
    BEFORE_FILE_TIME, ENABLEMENT, NO_TIMESTAMP, TIMESTAMP_ORDER, TXN_ID,
};
use crate::protocol::{features, keys};
use crate::reader::listing::LogListing;
use crate::validate::findings::Findings;

const FIELD: &str = "commitInfo.inCommitTimestamp";

#[derive(Default)]
pub struct History {
    /// The timestamp of the last commit, if it counts.
    pub latest: Option<i64>,
    /// The version and timestamp of the commit that switched them on, unless that was the first.
    enablement: Option<(u64, i64)>,
    transaction_ids: HashSet<String>,
}

impl History {
    pub(super) fn check(&mut self, commit: &Commit, listing: &LogListing, findings: &mut Findings) {
        let info = commit.contents.commit_info();
        let at = |field: &str| {
            info.map_or_else(|| Location::file(&commit.entry.path), |(spot, _)| spot.field(field))
        };
        let timestamp = info.and_then(|(_, info)| info["inCommitTimestamp"].as_i64());
        let previous = std::mem::replace(&mut self.latest, timestamp);
        let may_be_lost = info.is_none() && commit.contents.has_lost_lines;
        if commit.after.supports(&features::CATALOG_MANAGED) && !may_be_lost {
            match info.and_then(|(_, info)| info["txnId"].as_str()) {
                None => findings.add(TXN_ID, at("commitInfo.txnId"), "the commit has no txnId"),
                Some(id) if !self.transaction_ids.insert(id.to_owned()) => {
                    findings.add(
                        TXN_ID,
                        at("commitInfo.txnId"),
                        format!("an earlier commit has the txnId `{id}`"),
                    );
                }
                Some(_) => {}
            }
        }
        let Some(table) = commit.after.definition() else { return };
        if !table.is_active(&features::IN_COMMIT_TIMESTAMP) {
            (self.latest, self.enablement) = (None, None);
            return;
        }
        let (Some((spot, _)), Some(timestamp)) = (info, timestamp) else {
            if !may_be_lost {
                findings.add(NO_TIMESTAMP, at(FIELD), "the commit has no inCommitTimestamp");
            }
            return;
        };
        if Some(spot.position) != commit.contents.first_line {
            findings.add(NO_TIMESTAMP, spot.location(), "`commitInfo` is not the first action of the commit");
        }
        if let Some(previous) = previous.filter(|previous| timestamp <= *previous) {
            findings.add(
                TIMESTAMP_ORDER,
                at(FIELD),
                format!("the timestamp {timestamp} is not after the one before, {previous}"),
            );
        }
        if commit.before.definition().is_some_and(|before| !before.is_active(&features::IN_COMMIT_TIMESTAMP))
        {
            self.enablement = Some((commit.version, timestamp));
            let earlier =
                listing.commits.range(..commit.version).next_back().map(|(_, entry)| entry.modified);
            if let Some(modified) = earlier.filter(|modified| timestamp <= *modified) {
                let message = format!(
                    "the timestamp {timestamp} is not after the previous commit's file time, {modified}"
                );
                findings.add(BEFORE_FILE_TIME, at(FIELD), message);
            }
        }
        if let (Some((version, timestamp)), Some(spot)) = (self.enablement, commit.contents.definition_spot())
        {
            let wanted =
                [(keys::ICT_ENABLEMENT_VERSION, version as i64), (keys::ICT_ENABLEMENT_TIMESTAMP, timestamp)];
            for (key, wanted) in wanted {
                let found = table.property(key).unwrap_or("missing");
                if found.parse() != Ok(wanted) {
                    findings.add(
                        ENABLEMENT,
                        at_property(spot, key),
                        format!("{key} is {found}, but must be {wanted}"),
                    );
                }
            }
        }
    }
}
