//! A catalog-managed table in the model: where each commit is kept, and the attempts that the catalog rejected.

use super::define::DraftDefinition;
use super::{Change, Model, ModelState, OpenCommit};
use crate::diagnostic::codes::spec as codes;
use crate::error::Error;
use crate::protocol::features::{self, Protocol};
use crate::protocol::keys;
use crate::spec::grammar::{AttemptFile, CommitSpec, UpkeepStep};
use crate::spec::{At, Mistake, Mistakes, Span};

/// Where a commit is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keeping {
    /// The log has it as `<version>.json`.
    pub is_published: bool,
    /// It has a staged file.
    pub is_staged: bool,
    /// The catalog's answer names that file.
    pub is_in_catalog: bool,
}

impl Keeping {
    /// Where a commit is that no catalog has seen.
    pub const ONLY_PUBLISHED: Self = Self { is_published: true, is_staged: false, is_in_catalog: false };
}

/// What an attempt that lost would have made of the table.
#[derive(Debug)]
pub struct RejectedChange {
    pub change: Change,
    pub commit: CommitSpec,
    pub file: AttemptFile,
}

fn impossible(span: Span, message: impl Into<String>) -> Mistake {
    Mistake::new(codes::CATALOG_STATE, span, message)
}

/// The mistake for a key that speaks of a catalog, in a table that has none.
pub fn no_catalog(span: Span) -> Mistake {
    impossible(span, "the table has no catalog at this version")
        .help("give it `features: [catalogManaged]`, and do not drop that feature")
}

impl Model<'_> {
    /// Gives a table that comes under a catalog what Unity Catalog demands of it, beside the protocol's rules.
    pub(super) fn enrol(&self, draft: &mut DraftDefinition, commit: &mut OpenCommit) {
        if !self.wants_catalog || self.changes.last().is_some_and(|change| change.has_catalog) {
            return;
        }
        let mut requests = commit.requests.clone();
        requests.add_features_named_by(&draft.properties);
        if requests.keeps(&features::CATALOG_MANAGED, self.state.protocol.as_deref()) {
            commit.requests.add(&features::VACUUM_PROTOCOL_CHECK);
            let id = self.ids().part(format_args!("catalog"));
            draft.properties.entry(keys::UNITY_TABLE_ID.to_owned()).or_insert_with(|| id.to_string());
        }
    }

    /// Works out each rejected attempt at the next version, and leaves the table as it is.
    pub(super) fn reject(
        &mut self,
        winner: &At<CommitSpec>,
        mistakes: &mut Mistakes,
    ) -> Result<Vec<RejectedChange>, Error> {
        let mut rejected = Vec::new();
        for (attempt, number) in winner.rejected.iter().zip(1..) {
            let saved = self.state.clone();
            let commit = attempt.as_commit(winner);
            // The attempt is undone, so its mistakes leave nothing in doubt for later commits.
            if let Some((change, _)) = self.attempt(&commit, mistakes)? {
                let change = Change { attempt: Some(number), ..change };
                rejected.push(RejectedChange { change, commit: commit.value, file: attempt.file });
            }
            // Its files stay in the folder, so no other may take their numbers.
            let ModelState { files_made, vectors_made, .. } = self.state;
            self.state = ModelState { files_made, vectors_made, ..saved };
        }
        Ok(rejected)
    }

    /// Works out where the next commit is kept. `protocol` is the one that it leaves.
    pub(super) fn keeping(&self, spec: &CommitSpec, protocol: &Protocol) -> Result<Keeping, Mistake> {
        let previous = self.changes.last();
        let has_catalog = self.has_catalog(protocol);
        if !has_catalog || previous.is_some_and(|change| !change.has_catalog) {
            return match spec.first_catalog_key() {
                None => Ok(Keeping::ONLY_PUBLISHED),
                Some(span) if has_catalog => Err(impossible(
                    span,
                    "the commit that adds `catalogManaged` does not go through the catalog",
                )
                .help("move this to a later commit")),
                Some(span) => Err(no_catalog(span)),
            };
        }
        let keeping = stated_keeping(spec, previous)?;
        check_upkeep(spec, keeping, previous)?;
        if let (Some(previous), Some(operation)) = (previous, &spec.operation)
            && !keeping.is_published
            && needs_checkpoint(&previous.protocol, protocol)
        {
            let message =
                "dropping this feature takes a checkpoint, which an unpublished version cannot have";
            return Err(impossible(operation.span, message).help("publish the commits up to this one"));
        }
        let mut as_published = spec.rejected.iter().filter(|attempt| attempt.file == AttemptFile::Published);
        if let Some(attempt) = as_published.nth(if keeping.is_published { 0 } else { 1 }) {
            let mistake = impossible(attempt.span, "another file has this version's published name already");
            return Err(
                mistake.help("give `file: published` to one attempt, of a commit with `published: false`")
            );
        }
        Ok(keeping)
    }

    /// Whether a version with this protocol is read and written through a catalog.
    pub(super) fn has_catalog(&self, protocol: &Protocol) -> bool {
        self.wants_catalog && protocol.supports(&features::CATALOG_MANAGED)
    }
}

fn stated_keeping(spec: &CommitSpec, previous: Option<&Change>) -> Result<Keeping, Mistake> {
    let before = previous.map_or(Keeping::ONLY_PUBLISHED, |change| change.keeping);
    if let Some(At { value: true, span }) = spec.published
        && !before.is_published
    {
        let mistake = impossible(span, "commits are published in order, and the one before this is not");
        return Err(
            mistake.help("for a published commit that the catalog still holds, write `in_catalog: true`")
        );
    }
    let is_published = spec.published.as_ref().map_or(before.is_published, |stated| stated.value);

    let must_be_in_catalog = !is_published || before.is_in_catalog;
    if let Some(At { value: false, span }) = spec.in_catalog
        && must_be_in_catalog
    {
        return Err(impossible(
            span,
            "a catalog holds every unpublished commit, and all after the first that it holds",
        ));
    }
    let is_in_catalog = spec.in_catalog.as_ref().map_or(must_be_in_catalog, |stated| stated.value);

    if let Some(At { value: false, span }) = spec.staged
        && is_in_catalog
    {
        let mistake = impossible(span, "the catalog names this commit's staged file");
        return Err(mistake.help("to lose that file all the same, remove it with `tamper`"));
    }
    // As a rule, the commit that creates a table is written straight to the log.
    let is_staged = spec.staged.as_ref().map_or(is_in_catalog || previous.is_some(), |stated| stated.value);
    Ok(Keeping { is_published, is_staged, is_in_catalog })
}

fn check_upkeep(spec: &CommitSpec, keeping: Keeping, previous: Option<&Change>) -> Result<(), Mistake> {
    for step in &spec.then {
        match step.0 {
            UpkeepStep::Checkpoint(_) | UpkeepStep::CompactLog(_) if !keeping.is_published => {
                let mistake =
                    impossible(step.span, "only a published version can have a checkpoint or a compaction");
                return Err(
                    mistake.help("publish the commits up to this one; a `checksum` needs no publishing")
                );
            }
            UpkeepStep::CleanLog(()) if previous.is_some_and(|change| change.keeping.is_in_catalog) => {
                let mistake = impossible(
                    step.span,
                    "the log cannot be cleaned while the catalog holds earlier commits",
                );
                return Err(mistake.help("move `clean_log` to a commit before those"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether readers need a checkpoint to get past a change of protocol.
fn needs_checkpoint(before: &Protocol, after: &Protocol) -> bool {
    let drops_v2 = before.supports(&features::V2_CHECKPOINT) && !after.supports(&features::V2_CHECKPOINT);
    drops_v2
        || (after.supports(&features::CHECKPOINT_PROTECTION)
            && !before.features_for_readers().is_subset(&after.features()))
}
