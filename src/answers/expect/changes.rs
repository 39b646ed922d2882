//! The matcher `changes`, which holds a table's change feed to the matchers of rows.

use std::ops::RangeInclusive;

use crate::diagnostic::codes::spec as codes;
use crate::model::Change;
use crate::model::query::{self, ModelAnswer};
use crate::protocol::keys;
use crate::spec::grammar::ExpectedChanges;
use crate::spec::{At, Mistake};

/// Why the versions from `first` to `last` are no range of the feed of a table at version `latest`.
#[derive(Debug, thiserror::Error)]
pub enum BadFeedRange {
    #[error("there are no changes of version {asked}: the table is at version {latest}")]
    TooLate { asked: u64, latest: u64 },
    #[error("the changes start at version {first}, after their end at version {last}")]
    Backwards { first: u64, last: u64 },
}

/// The versions from `first` to `last`, which by default are 0 and the table's own version, `latest`. A range
/// that has no version is refused, since an empty feed would let most matchers hold.
pub fn feed_versions(
    first: Option<u64>,
    last: Option<u64>,
    latest: u64,
) -> Result<RangeInclusive<u64>, BadFeedRange> {
    let (first, last) = (first.unwrap_or(0), last.unwrap_or(latest));
    if first.max(last) > latest {
        return Err(BadFeedRange::TooLate { asked: first.max(last), latest });
    }
    if first > last {
        return Err(BadFeedRange::Backwards { first, last });
    }
    Ok(first..=last)
}

/// The versions that the matcher is about, in a table at version `latest`. It fails if the matcher asks nothing.
pub fn versions_of(expected: &At<ExpectedChanges>, latest: u64) -> Result<RangeInclusive<u64>, Mistake> {
    if expected.of_rows.is_empty() {
        let mistake = Mistake::new(codes::MISSING_KEY, expected.span, "`changes` has no matcher");
        return Err(mistake.help("write it as in `changes: {from: 1, count: 2}`"));
    }
    feed_versions(expected.from, expected.to, latest)
        .map_err(|cause| Mistake::new(codes::UNREADABLE, expected.span, cause.to_string()))
}

/// The model's feed that the matcher is about. `changes` end with the version that the `expect` is about.
pub(super) fn feed_of_model(
    expected: &At<ExpectedChanges>,
    changes: &[Change],
) -> Result<ModelAnswer, Mistake> {
    let (first, last) = versions_of(expected, changes.len() as u64 - 1)?.into_inner();
    let changes = &changes[..=last as usize];
    for change in &changes[first as usize..] {
        if !change.definition.enables(keys::ENABLE_CHANGE_FEED) {
            let message = format!("the table has no change feed at version {}", change.version);
            let help = format!("set `{}: true`, or start later with `from`", keys::ENABLE_CHANGE_FEED);
            return Err(Mistake::new(codes::UNREADABLE, expected.span, message).help(help));
        }
    }
    let Some(feed) = query::feed(changes, first) else {
        let message = "the schema changes in a way that earlier rows cannot follow";
        return Err(Mistake::new(codes::UNREADABLE, expected.span, message));
    };
    if feed.len() > u32::MAX.into() {
        let message = format!("the change feed is past the limit of {} rows", u32::MAX);
        return Err(Mistake::new(codes::LIMIT, expected.span, message));
    }
    Ok(feed)
}
