//! A catalog's answer against the files of the log: staged commits, publishing, and what may follow it.

use serde_json::Value as Json;

use super::LogReplay;
use crate::diagnostic::Location;
use crate::diagnostic::codes::features::{
    BAD_ANSWER, PAST_CATALOG, PUBLISH_ORDER, PUBLISHED_COPY, RATIFIED_FILE, UNPUBLISHED_UPKEEP,
};
use crate::error::Result;
use crate::protocol::catalog::RatifiedCommit;
use crate::protocol::features;
use crate::protocol::names::LOG_FOLDER;
use crate::reader::StoredTable;
use crate::reader::catalog::CatalogSources;
use crate::reader::listing::LogListing;
use crate::reader::store::Entry;
use crate::validate::diagnostics::DiagnosticSink;

/// Checks a table that was opened through its catalog. The staged commits' own lines are checked as any commit's are.
pub fn check(table: &StoredTable, diagnostics: &mut DiagnosticSink) -> Result<()> {
    let Some(sources) = &table.catalog else { return Ok(()) };
    let mut unpublished = Vec::new();
    for ratified in
        sources.answer.log_tail.iter().filter(|ratified| ratified.version <= table.latest_version())
    {
        check_files(table, sources, ratified, diagnostics)?;
        if is_unpublished(&sources.published, ratified.version) {
            unpublished.push(ratified.version);
        }
    }
    // An earlier version is judged as if it were the latest, so the files of later ones do not count.
    let is_whole = table.latest_version() == sources.answer.max_version;
    let last = if is_whole { u64::MAX } else { table.latest_version() };
    if let Some(&first) = unpublished.first() {
        for (version, entry) in sources.published.commits.range(first..=last) {
            let message = format!("version {version} is published, although version {first} is not");
            diagnostics.add(PUBLISH_ORDER, Location::file(&entry.path), message);
        }
    }
    let latest = sources.answer.max_version;
    check_upkeep(&sources.published, unpublished.first().copied().unwrap_or(latest + 1), last, diagnostics);
    if is_whole && let Some((version, entry)) = sources.first_commit_past() {
        let message = format!("version {version} is published, and the catalog's latest is {latest}");
        diagnostics.add(PAST_CATALOG, Location::file(&entry.path), message);
    }
    Ok(())
}

/// An answer is about a table that has the feature. Call this once the log has been replayed.
pub(super) fn check_is_managed(replay: &mut LogReplay) {
    if let Some(sources) = &replay.table.catalog
        && replay.table.latest_version() == sources.answer.max_version
        && replay.context.definition().is_some_and(|table| !table.supports(&features::CATALOG_MANAGED))
    {
        let message = "a catalog answers for the table, but its protocol lacks `catalogManaged`";
        replay.diagnostics.add(BAD_ANSWER, Location::file(LOG_FOLDER), message);
    }
}

/// Whether a version has no published commit, for another reason than a clean-up of the log.
fn is_unpublished(published: &LogListing, version: u64) -> bool {
    let is_cleaned = published.commits.range(..version).next().is_none()
        && published.checkpoints.range(version + 1..).any(|(later, _)| published.commits.contains_key(later));
    !published.commits.contains_key(&version) && !is_cleaned
}

fn check_files(
    table: &StoredTable,
    sources: &CatalogSources,
    ratified: &RatifiedCommit,
    diagnostics: &mut DiagnosticSink,
) -> Result<()> {
    let version = ratified.version;
    let Some(entry) = table.listing.commits.get(&version) else {
        let message =
            format!("the catalog has ratified this file as version {version}, and it does not exist");
        diagnostics.add(RATIFIED_FILE, Location::file(&ratified.path), message);
        return Ok(());
    };
    if entry.size != ratified.size {
        let message = format!("the file has {} bytes, and the catalog says {}", entry.size, ratified.size);
        diagnostics.add(RATIFIED_FILE, Location::file(&entry.path), message);
    }
    if let Some(copy) = sources.published.commits.get(&version)
        && !is_same_commit(&content(table, entry)?, &content(table, copy)?)
    {
        let message = format!(
            "the catalog has ratified `{}` as version {version}, which has other actions",
            entry.path
        );
        diagnostics.add(PUBLISHED_COPY, Location::file(&copy.path), message);
    }
    Ok(())
}

fn content(table: &StoredTable, entry: &Entry) -> Result<bytes::Bytes> {
    table.store.listed(entry)?.read_all()
}

/// Whether two commit files have the same actions. A publisher need not keep their spelling.
pub fn is_same_commit(one: &[u8], other: &[u8]) -> bool {
    one == other || matches!((actions_in(one), actions_in(other)), (Ok(one), Ok(other)) if one == other)
}

fn actions_in(commit: &[u8]) -> serde_json::Result<Vec<Json>> {
    serde_json::Deserializer::from_slice(commit).into_iter().collect()
}

/// Reports each checkpoint and compaction that ends between two versions, at one that has no published commit.
fn check_upkeep(published: &LogListing, first: u64, last: u64, diagnostics: &mut DiagnosticSink) {
    let mut files = Vec::new();
    for checkpoint in published.checkpoints.values().flatten() {
        files.push((checkpoint.version, checkpoint.location()));
    }
    for ((_, to), entry) in &published.compactions {
        files.push((*to, Location::file(&entry.path)));
    }
    for (version, location) in files {
        if (first..=last).contains(&version) && !published.commits.contains_key(&version) {
            diagnostics.add(UNPUBLISHED_UPKEEP, location, format!("version {version} is not published"));
        }
    }
}
