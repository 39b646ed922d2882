//! A validation that several machines share.
//!
//! Each shard replays the log and checks its share of the files. The merge replays the log once more, and
//! concludes from all of their findings as a single run does from its own.

mod merge;
mod plan;

use serde::{Deserialize, Serialize};

pub use merge::merge_shards;
pub use plan::ShardPlan;

use super::data::{FileFindings, SpanningEvidence};
use super::steps::CheckedTable;
use crate::shard::Shard;

/// What one shard has found. It has no verdict: only [`merge_shards`] gives one. Its serialised form is for the
/// same build of dat.
#[derive(Serialize, Deserialize)]
pub struct ShardReport {
    shard: Shard,
    plan: ShardPlan,
    /// The digest of the work that was shared out. There is none if the table has no log.
    work: Option<String>,
    findings: FileFindings,
    evidence: SpanningEvidence,
}

impl ShardReport {
    /// What the shard was asked to check.
    pub fn plan(&self) -> &ShardPlan {
        &self.plan
    }
}

fn digest_of_work(checked: &CheckedTable) -> Option<String> {
    checked.log.work.as_ref().map(|work| format!("{:032x}", work.digest()))
}
