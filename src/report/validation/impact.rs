//! Says in words what a table's faults mean for its readers, for the terminal and for the page.

use itertools::Itertools;

use crate::text::{count, files_with_rows, one_line};
use crate::validate::{Affected, AffectedPartition, Impact};

/// How many partitions are named, unless all are asked for.
const PARTITIONS_NAMED: usize = 10;

/// The sentences on the impact at `version`, which is the one that was judged.
pub fn describe_impact(impact: &Impact, version: u64, lists_all: bool) -> Vec<String> {
    let mut sentences = vec![match impact.readable {
        Some(true) if impact.history_only => {
            format!("Version {version} can be read, and only its history has faults.")
        }
        Some(true) => format!("Version {version} can be read."),
        Some(false) => format!("Version {version} cannot be read. {}", describe_last_readable(impact)),
        None => format!(
            "Nothing that dat checked stops a read of version {version}, but it did not check everything."
        ),
    }];
    if let Some(affected) = &impact.affected
        && affected.files > 0
    {
        sentences.push(describe_files(affected));
        if !affected.partitions.is_empty() {
            sentences.push(describe_partitions(&affected.partitions, lists_all));
        }
    }
    sentences
}

fn describe_last_readable(impact: &Impact) -> String {
    match (impact.last_readable_version, impact.last_possibly_readable_version) {
        (Some(version), _) => format!("The last version that can is {version}."),
        (None, Some(version)) => {
            format!("Version {version} may be readable, but dat did not check all of it.")
        }
        (None, None) => "No earlier version can either.".to_owned(),
    }
}

fn describe_files(affected: &Affected) -> String {
    let all = files_with_rows(affected.files, affected.rows);
    if affected.unreadable_files == 0 {
        format!("Affected: {all}.")
    } else if affected.unreadable_files == affected.files {
        format!("Unreadable: {all}.")
    } else {
        format!(
            "Affected: {all}. Unreadable among them: {}.",
            files_with_rows(affected.unreadable_files, affected.unreadable_rows)
        )
    }
}

fn describe_partitions(partitions: &[AffectedPartition], lists_all: bool) -> String {
    let named = if lists_all { partitions.len() } else { PARTITIONS_NAMED };
    let mut text = partitions.iter().take(named).map(describe_partition).join(", ");
    if partitions.len() > named {
        text += &format!(", and {} more (--all lists them)", partitions.len() - named);
    }
    format!("In {}: {text}.", count(partitions.len(), "partition"))
}

fn describe_partition(partition: &AffectedPartition) -> String {
    let mut values =
        partition.values.iter().map(|(name, value)| format!("{name}={}", value.as_deref().unwrap_or("null")));
    let name = one_line(&values.join("/"));
    match partition.rows {
        Some(rows) => format!("{name} ({})", count(rows as usize, "row")),
        None => name,
    }
}
