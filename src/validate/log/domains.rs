//! Metadata domains, and the clustering columns that one of them holds.

use super::state::ReplayState;
use super::{LogReplay, ReplayedCommit, actions, row_tracking};
use crate::diagnostic::Location;
use crate::diagnostic::codes::features::{BAD_CLUSTERING, HIGH_WATER_MARK, UNKNOWN_DOMAIN};
use crate::diagnostic::codes::metadata;
use crate::protocol::actions::DomainMetadata;
use crate::protocol::{features, keys};
use crate::validate::context::{TableContext, clustering_columns};
use crate::validate::diagnostics::{DiagnosticSink, Spot};
use crate::validate::stats::LoggedStats;

/// Checks a `domainMetadata` action.
pub fn check(domain: &DomainMetadata, context: &TableContext, spot: &Spot, diagnostics: &mut DiagnosticSink) {
    if domain.removed {
        // The commit that drops a feature may also remove its domain.
        return;
    }

    let feature = match domain.domain.as_str() {
        keys::CLUSTERING_DOMAIN => {
            if clustering_columns(&domain.configuration).is_none() {
                diagnostics.add(
                    BAD_CLUSTERING,
                    spot.field("domainMetadata.configuration"),
                    "the configuration is not JSON with a list `clusteringColumns`",
                );
            }
            &features::CLUSTERING
        }
        keys::ROW_TRACKING_DOMAIN => {
            if row_tracking::high_water_mark(&domain.configuration).is_none() {
                diagnostics.add(
                    HIGH_WATER_MARK,
                    spot.field("domainMetadata.configuration"),
                    "the configuration is not JSON with a long `rowIdHighWaterMark`",
                );
            }
            &features::ROW_TRACKING
        }
        name => {
            if name.starts_with("delta.") {
                diagnostics.add(
                    UNKNOWN_DOMAIN,
                    spot.field("domainMetadata.domain"),
                    format!("dat does not know the system domain `{name}`"),
                );
            }
            &features::DOMAIN_METADATA
        }
    };
    if context.lacks(&features::DOMAIN_METADATA) {
        diagnostics.add(
            metadata::FEATURE_NOT_LISTED,
            spot.location(),
            "the commit writes a metadata domain, but the protocol does not list `domainMetadata`",
        );
    } else if context.lacks(feature) {
        let message = format!("the domain does nothing: the protocol does not support `{}`", feature.name);
        diagnostics.add(metadata::INERT, spot.location(), message);
    }
}

/// Checks the clustering columns against the schema, whichever of the two has changed.
pub fn check_clustering_columns(
    context: &TableContext,
    state: &ReplayState,
    at: &Location,
    diagnostics: &mut DiagnosticSink,
) {
    let Some(columns) = context.stats_columns() else { return };
    if !context.supports(&features::CLUSTERING) {
        return;
    }
    if !state.domains.contains_key(keys::CLUSTERING_DOMAIN) {
        diagnostics.add(
            BAD_CLUSTERING,
            at.clone(),
            "the protocol lists `clustering`, but no domain `delta.clustering` names the clustering columns",
        );
    }
    for path in &context.clustering {
        let cause = match columns.find(path).map(|index| &columns.all[index].data_type) {
            None => {
                "is not a column of the table (under column mapping, it must be a physical name)".to_owned()
            }
            Some(found) if !found.is_comparable() && !found.is_opaque() => {
                format!("has the type {found}, which cannot be clustered by")
            }
            Some(_) => continue,
        };
        diagnostics.add(
            BAD_CLUSTERING,
            at.clone(),
            format!("clustering column `{}` {cause}", path.join(".")),
        );
    }
}

/// Checks the clustering columns after a commit that changes the context. The state already has its files.
pub(super) fn check_clustering(replay: &mut LogReplay, commit: &ReplayedCommit) {
    let context = &commit.after;
    check_clustering_columns(context, &replay.state, &commit.location(), replay.diagnostics);
    if context.clustering.iter().all(|path| commit.before.clustering.contains(path)) {
        return;
    }
    // Files that were there before need statistics for a column that is newly chosen.
    for file in replay.state.live.values() {
        let Some(kept) = &file.kept_add else { continue };
        let text = kept.add.stats.as_deref().or(kept.typed_stats.as_deref()).unwrap_or("{}");
        // What is malformed has been reported at the `add`.
        let mut ignored = DiagnosticSink::default();
        if let Some(stats) = LoggedStats::read(text, context.stats_columns(), &file.spot, &mut ignored) {
            actions::check_clustering_stats(&stats, context, &file.spot, replay.diagnostics);
        }
    }
}
