//! Decides what an archive holds of one table. Some checks can be packed only together.

use std::collections::BTreeMap;

use super::choice::KNOWN_TO_FAIL;
use super::harnesses::why_left_out;
use super::{ArchiveLayout, PackChoice};
use crate::suite::format::{ABSOLUTE_PATHS_TAG, LATEST_READ, NOT_FOR_WINDOWS_TAG};
use crate::suite::read::BuiltTable;

/// Why a table is not in an archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeftOut {
    /// It has this tag, which says that it does not work everywhere.
    Tagged(&'static str),
    /// The checks that it would need are left out, for this reason.
    Unfit(&'static str),
    /// The layout needs its latest version, of which a check is not wanted for this reason.
    LatestUnwanted(&'static str),
    /// The layout needs all its checks, of which one is not wanted for this reason.
    PartUnwanted(&'static str),
}

/// The checks of a table that is packed.
pub struct TableContents<'a> {
    /// Those that are packed.
    pub checks: Vec<&'a str>,
    /// The others, each with the reason.
    pub left_out: BTreeMap<&'a str, &'static str>,
}

impl<'a> TableContents<'a> {
    /// What is packed of the table, or why none of it is.
    pub fn of(table: &'a BuiltTable, layout: ArchiveLayout, choice: &PackChoice) -> Result<Self, LeftOut> {
        for tag in [ABSOLUTE_PATHS_TAG, NOT_FOR_WINDOWS_TAG] {
            let is_included = choice.included_tags.iter().any(|included| included == tag);
            if !is_included && table.info.tags.iter().any(|own| own == tag) {
                return Err(LeftOut::Tagged(tag));
            }
        }
        let mut runnable = Vec::new();
        let mut left_out = BTreeMap::new();
        for name in table.checks.keys() {
            match why_left_out(layout, table, name) {
                Some(reason) => {
                    left_out.insert(name.as_str(), reason);
                }
                None => runnable.push(name.as_str()),
            }
        }
        if layout == ArchiveLayout::Full && choice.has_failing_follower(table) {
            return Err(LeftOut::PartUnwanted(KNOWN_TO_FAIL));
        }
        let mut checks = Vec::new();
        for name in &runnable {
            let mut partners = runnable.iter().filter(|other| go_together(layout, table, name, other));
            match partners.find_map(|partner| choice.why_unwanted(table.name(), partner)) {
                None => checks.push(*name),
                Some(reason) if layout == ArchiveLayout::Full => return Err(LeftOut::PartUnwanted(reason)),
                Some(reason) if layout == ArchiveLayout::ReaderTests && *name == LATEST_READ => {
                    return Err(LeftOut::LatestUnwanted(reason));
                }
                Some(reason) => {
                    left_out.insert(*name, reason);
                }
            }
        }

        let is_of_use = match layout {
            ArchiveLayout::ReaderTests => checks.contains(&LATEST_READ),
            ArchiveLayout::Workloads | ArchiveLayout::Full => !checks.is_empty(),
        };
        if !is_of_use {
            // Of the selected checks, the read of the latest version says most about the table.
            let mut selected = left_out.clone();
            selected.retain(|name, _| choice.selection.has_check(table.name(), name));
            if let Some(reason) = selected.get(LATEST_READ).or(selected.values().next()) {
                return Err(LeftOut::Unfit(reason));
            }
            return Err(LeftOut::Unfit("the harness needs a read of the latest version"));
        }
        Ok(Self { checks, left_out })
    }
}

/// Whether a layout can hold the one check only with the other. That is so for a check and itself.
fn go_together(layout: ArchiveLayout, table: &BuiltTable, one: &str, other: &str) -> bool {
    match layout {
        ArchiveLayout::Workloads => one == other,
        // One folder holds a version's rows and its snapshot.
        ArchiveLayout::ReaderTests => table.checks[one].query.version == table.checks[other].query.version,
        // A table's digest covers its checks, so without one it would be another table under the same name.
        ArchiveLayout::Full => true,
    }
}
