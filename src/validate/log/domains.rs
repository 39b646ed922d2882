//! Metadata domains, and the clustering columns that one of them holds.

use super::state::State;
use super::{Commit, Replay, actions};
use crate::diagnostic::Location;
use crate::diagnostic::codes::features::{BAD_CLUSTERING, HIGH_WATER_MARK, UNKNOWN_DOMAIN};
use crate::diagnostic::codes::metadata;
use crate::protocol::actions::DomainMetadata;
use crate::protocol::{features, keys};
use crate::validate::context::{TableContext, clustering_columns};
use crate::validate::findings::{Findings, Spot};
use crate::validate::stats::Stats;

pub fn check(domain: &DomainMetadata, context: &TableContext, spot: &Spot, findings: &mut Findings) {
    if domain.removed {
        // The commit that drops a feature may also remove its domain.
        return;
    }
    let at = || spot.field("domainMetadata.configuration");
    let feature = match domain.domain.as_str() {
        keys::CLUSTERING_DOMAIN => {
            if clustering_columns(&domain.configuration).is_none() {
                findings.add(
                    BAD_CLUSTERING,
                    at(),
                    "the configuration is not JSON with a list `clusteringColumns`",
                );
            }
            &features::CLUSTERING
        }
        keys::ROW_TRACKING_DOMAIN => {
            if super::row_tracking::high_water_mark(&domain.configuration).is_none() {
                findings.add(
                    HIGH_WATER_MARK,
                    at(),
                    "the configuration is not JSON with a long `rowIdHighWaterMark`",
                );
            }
            &features::ROW_TRACKING
        }
        name => {
            if name.starts_with("delta.") {
                findings.add(
                    UNKNOWN_DOMAIN,
                    spot.field("domainMetadata.domain"),
                    format!("dat does not know `{name}`"),
                );
            }
            &features::DOMAIN_METADATA
        }
    };
    if context.lacks(&features::DOMAIN_METADATA) {
        findings.add(
            metadata::FEATURE_NOT_LISTED,
            spot.location(),
            "a domain needs the feature `domainMetadata`",
        );
    } else if context.lacks(feature) {
        let message = format!("the domain does nothing: the protocol does not support `{}`", feature.name);
        findings.add(metadata::INERT, spot.location(), message);
    }
}

/// The clustering columns against the schema, whichever of the two has changed.
pub fn check_clustering_columns(
    context: &TableContext,
    state: &State,
    at: &Location,
    findings: &mut Findings,
) {
    let Some(shape) = context.shape.as_ref().filter(|_| context.supports(&features::CLUSTERING)) else {
        return;
    };
    if !state.domains.contains_key(keys::CLUSTERING_DOMAIN) {
        findings.add(
            BAD_CLUSTERING,
            at.clone(),
            "`clustering` is listed, but there is no domain `delta.clustering`",
        );
    }
    for path in &context.clustering {
        let cause =
            match shape.stats_columns.find(path).map(|index| &shape.stats_columns.all[index].data_type) {
                None => "is not the stored name of a column".to_owned(),
                Some(found) if !found.is_comparable() => format!("has the type {found}"),
                Some(_) => continue,
            };
        findings.add(BAD_CLUSTERING, at.clone(), format!("clustering column `{}` {cause}", path.join(".")));
    }
}

pub(super) fn check_clustering(replay: &mut Replay, commit: &Commit) {
    let (context, at) = (&commit.after, Location::file(&commit.entry.path));
    check_clustering_columns(context, &replay.state, &at, replay.findings);
    if context.clustering.iter().all(|path| commit.before.clustering.contains(path)) {
        return;
    }
    // Files that were there before need statistics for a column that is newly chosen.
    let columns = context.shape.as_ref().map(|shape| &shape.stats_columns);
    for file in replay.state.live.values() {
        let text =
            file.whole.as_ref().map(|whole| whole.add.stats.as_deref().or(whole.typed_stats.as_deref()));
        let stats = text.and_then(|text| {
            Stats::read(text.unwrap_or("{}"), columns, &file.spot, &mut Findings::default())
        });
        stats
            .iter()
            .for_each(|stats| actions::check_clustering_stats(stats, context, &file.spot, replay.findings));
    }
}
