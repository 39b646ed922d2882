//! The steps for what stands beside a commit's operation. Each is asked on dat's table alone, so that an engine
//! which lacks one goes on with its own table.

use super::{Script, plain_step};
use crate::engine::WriteRequest;
use crate::error::Result;
use crate::protocol::{features, keys};
use crate::runner::writers::requests::Unaskable;
use crate::runner::writers::step::{Point, StepKind, WriterStep};
use crate::spec::grammar::{Operation, UpkeepStep};

impl Script {
    /// The steps for each `txn` and each change of domains, and one that is skipped for whatever else a commit
    /// has that no request says.
    pub fn further_steps(&self) -> Result<Vec<WriterStep>> {
        let mut steps = Vec::new();
        for version in 0..self.operations.changes.len() {
            let commit = self.operations.commit(version);
            steps.extend(self.steps_of_txn(version)?);
            steps.extend(self.step_of_domains(version));
            if matches!(commit.operation.as_deref(), Some(Operation::Analyze(()))) {
                steps.push(left_out(version, "analyze", "works out the statistics of files again"));
            }
            if commit.then.iter().any(|upkeep| matches!(upkeep.0, UpkeepStep::CompactLog(_))) {
                steps.push(left_out(version, "compact_log", "compacts the log"));
            }
        }
        for step in steps.iter_mut().filter(|step| step.requests.is_ok()) {
            self.apply_rules_of_catalog(step);
        }
        self.mark_declinable(&mut steps)?;
        Ok(steps)
    }

    /// The append with its `txn`, and then the same request again, which must change nothing.
    fn steps_of_txn(&self, version: usize) -> Result<Vec<WriterStep>> {
        let Some(txn) = self.operations.commit(version).txn.first() else { return Ok(Vec::new()) };
        let mut earlier = (0..version).flat_map(|earlier| &self.operations.commit(earlier).txn);
        if earlier.rfind(|other| other.app == txn.app).is_some_and(|other| other.version >= txn.version) {
            return Ok(vec![left_out(version, "txn", "records a `txn` that does not raise its version")]);
        }
        let mut steps = Vec::new();
        for (name, is_repeat) in [("txn_append", false), ("txn_append_again", true)] {
            let Some(mut step) = self.step_of_operation(version)?.filter(is_plain_append) else {
                return Ok(vec![left_out(
                    version,
                    "txn",
                    "records a `txn` beside anything but a plain append",
                )]);
            };
            let request = WriteRequest::TxnAppend {
                app_id: txn.app.clone(),
                app_version: txn.version,
                input: "".into(),
            };
            step.name = format!("v{version}_{name}");
            step.requests = Ok(vec![request]);
            if is_repeat {
                step.before = Some(step.after);
            }
            steps.push(step);
        }
        // dat's commits are old, so the `txn` may have expired.
        if self.definition(Point::Version(version)).properties.contains_key(keys::TXN_RETENTION) {
            steps.pop();
        }
        Ok(steps)
    }

    fn step_of_domains(&self, version: usize) -> Option<WriterStep> {
        let named = &self.operations.commit(version).domains;
        let mut domains = self.operations.changes[version].domains.clone();
        domains.retain(|(domain, _)| named.iter().any(|(name, _)| name.value == *domain));
        if domains.is_empty() {
            return None;
        }
        let before = Point::before(version);
        let request = WriteRequest::SetDomains { domains: domains.into_iter().collect() };
        // A writer need not add the feature by itself.
        let may_decline = !self.change(before).protocol.supports(&features::DOMAIN_METADATA);
        Some(WriterStep {
            may_decline,
            ..plain_step(format!("v{version}_set_domains"), StepKind::Note, request, before)
        })
    }
}

fn is_plain_append(step: &WriterStep) -> bool {
    matches!(step.requests(), [WriteRequest::Append { by_name: false, merge_schema: false, .. }])
}

/// A step that is reported as skipped. `deed` is what no request does.
fn left_out(version: usize, name: &str, deed: &'static str) -> WriterStep {
    let at = Point::Version(version);
    let step = plain_step(format!("v{version}_{name}"), StepKind::Note, WriteRequest::Checksum, at);
    WriterStep { requests: Err(Unaskable::NoRequest(deed)), ..step }
}
