//! Metadata domains: those that a spec sets, and those that table features maintain.

use std::sync::Arc;

use serde_json::json;

use super::{Model, OpenCommit};
use crate::diagnostic::codes::spec as codes;
use crate::protocol::features::{self, Protocol};
use crate::protocol::keys;
use crate::spec::Mistake;
use crate::spec::grammar::CommitSpec;

/// A domain's name, with its new configuration or with `None` if it is removed.
type DomainUpdate = (String, Option<String>);

impl Model<'_> {
    /// Sets and removes the domains that a commit names.
    pub(super) fn update_user_domains(
        &mut self,
        spec: &CommitSpec,
        commit: &mut OpenCommit,
    ) -> Vec<DomainUpdate> {
        let mut updates = Vec::new();
        for (domain, node) in spec.domains.iter() {
            let configuration = if node.is_null() {
                None
            } else if let Some(text) = node.text() {
                Some(text.to_owned())
            } else {
                Some(node.to_json())
            };
            if domain.starts_with("delta.") {
                let message = "domains that start with `delta.` belong to table features";
                commit.mistakes.add(Mistake::new(codes::ILLEGAL_COMMIT, domain.span, message));
            } else if configuration.is_none() && !self.state.domains.contains_key(domain.as_str()) {
                let message = format!("the table has no domain `{}` to remove", domain.value);
                commit.mistakes.add(Mistake::new(codes::ILLEGAL_COMMIT, domain.span, message));
            } else {
                commit.requests.add(&features::DOMAIN_METADATA);
                updates.push(self.set_domain(domain, configuration));
            }
        }
        updates
    }

    /// Brings the domains of row tracking and clustering up to date, and gives those that changed.
    pub(super) fn update_system_domains(&mut self, protocol: &Protocol) -> Vec<DomainUpdate> {
        let wanted = [
            (keys::ROW_TRACKING_DOMAIN, self.row_tracking_configuration(protocol)),
            (keys::CLUSTERING_DOMAIN, self.clustering_configuration(protocol)),
        ];
        let mut updates = Vec::new();
        for (domain, configuration) in wanted {
            if self.state.domains.get(domain) != configuration.as_ref() {
                updates.push(self.set_domain(domain, configuration));
            }
        }
        updates
    }

    /// Notes a mistake if the table has domains but its protocol no longer allows any.
    pub(super) fn check_domains_are_supported(&self, protocol: &Protocol, commit: &mut OpenCommit) {
        // After another mistake, the protocol may be only a stand-in.
        if !commit.mistakes.is_empty() {
            return;
        }
        if !self.state.domains.is_empty() && !protocol.supports(&features::DOMAIN_METADATA) {
            let message = "`domainMetadata` cannot be dropped: the table still has domains";
            commit.mistakes.add(Mistake::new(codes::FEATURE, commit.span, message));
        }
    }

    fn row_tracking_configuration(&self, protocol: &Protocol) -> Option<String> {
        if !protocol.supports(&features::ROW_TRACKING) || self.state.next_row_id <= 0 {
            return None;
        }
        Some(json!({"rowIdHighWaterMark": self.state.next_row_id - 1}).to_string())
    }

    fn clustering_configuration(&self, protocol: &Protocol) -> Option<String> {
        if !protocol.supports(&features::CLUSTERING) {
            return None;
        }
        let columns = self.state.definition.clustering_paths();
        Some(json!({"clusteringColumns": columns}).to_string())
    }

    fn set_domain(&mut self, domain: &str, configuration: Option<String>) -> DomainUpdate {
        let domains = Arc::make_mut(&mut self.state.domains);
        match &configuration {
            Some(configuration) => domains.insert(domain.to_owned(), configuration.clone()),
            None => domains.remove(domain),
        };
        (domain.to_owned(), configuration)
    }
}
