//! Puts the reports of shards together, once it has made sure that they are the parts of one whole.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{ShardReport, digest_of_work};
use crate::error::{Error, Result};
use crate::shard::Shard;
use crate::validate::steps::Opened;
use crate::validate::{Progress, Report, ValidateOptions};

const MISSING_SHARDS_NAMED: usize = 10;

/// Gives the report that a single run would, from the reports of all the shards in any order. It reads the
/// table's log again. It fails if a shard is missing or repeated, or is not of the same validation as the others.
pub fn merge_shards(mut reports: Vec<ShardReport>, progress: &Progress) -> Result<Report> {
    reports.sort_by_key(|report| report.shard.number);
    check_are_a_whole(&reports)?;
    let ShardReport { plan, work, mut findings, mut evidence, .. } = reports.remove(0);
    for report in reports {
        findings.merge(report.findings);
        evidence.merge(report.evidence);
    }
    let options = ValidateOptions { progress: progress.clone(), ..plan.options() };
    let checked = match plan.check_log(&options)? {
        Opened::Table(checked) if digest_of_work(&checked) == work => checked,
        Opened::NoLog(report) if work.is_none() => return Ok(*report),
        _ => return Err(plan.log_has_changed()),
    };
    checked.judge_across_files(evidence, &mut findings)?;
    let report = checked.conclude(findings)?;
    plan.check_was_not_vacuumed(&report)?;
    Ok(report)
}

fn check_are_a_whole(reports: &[ShardReport]) -> Result<()> {
    let Some(first) = reports.first() else { return Err(Error::usage("there is no shard to merge")) };
    let mut numbers = BTreeSet::new();
    for report in reports {
        if let Some(difference) = difference(first, report) {
            return Err(Error::usage(format!(
                "shards {} and {} cannot be merged: {difference}",
                first.shard, report.shard
            )));
        }
        if !numbers.insert(report.shard.number) {
            return Err(Error::usage(format!("shard {} is given twice", report.shard)));
        }
    }
    let count = first.shard.count;
    if numbers.len() < count {
        let missing = (1..=count).filter(|number| !numbers.contains(number));
        let mut named = missing.take(MISSING_SHARDS_NAMED).map(|number| Shard { number, count }).join(", ");
        let unnamed = (count - numbers.len()).saturating_sub(MISSING_SHARDS_NAMED);
        if unnamed > 0 {
            named += &format!(" and {unnamed} more");
        }
        return Err(Error::usage(format!("the table has no verdict without every shard; missing: {named}")));
    }
    Ok(())
}

fn difference(one: &ShardReport, other: &ShardReport) -> Option<String> {
    if let Some(difference) = one.plan.difference_from(&other.plan) {
        return Some(difference);
    }
    if one.shard.count != other.shard.count {
        return Some("they share the files out among different numbers of shards".to_owned());
    }
    if one.work != other.work {
        return Some(
            "they saw different logs, as when a checkpoint is written or the log is cleaned between their \
             starts; run the shards again"
                .to_owned(),
        );
    }
    None
}
