//! Settles a checkpoint's format from its options and the table's properties, and refuses impossible ones.
//!
//! The validator has its own rules for which checkpoints a table may have. They are kept apart from these on
//! purpose, so that it checks built tables independently.

use super::upkeep::impossible;
use crate::diagnostic::codes::spec as codes;
use crate::model::{BuildError, Change};
use crate::protocol::{features, keys};
use crate::spec::grammar::{CheckpointFormat, CheckpointNaming, CheckpointSpec};
use crate::spec::{Mistake, Span, limits};

/// A multi-part checkpoint has at least this many parts, and just this many unless the spec says otherwise.
const FEWEST_PARTS: u64 = 2;

/// The files that a checkpoint is made of.
#[derive(Clone, Copy, Debug)]
pub struct CheckpointForm {
    pub format: CheckpointFormat,
    /// The number of parts of a multi-part checkpoint, or the number of sidecars of a v2 checkpoint.
    pub pieces: u32,
}

impl CheckpointForm {
    /// Fills in what the options leave open. `has_parsed_columns` says whether statistics are kept as
    /// structs.
    pub fn choose(
        change: &Change,
        options: &CheckpointSpec,
        has_parsed_columns: bool,
        span: Span,
    ) -> Result<Self, BuildError> {
        let format = options.named_format().unwrap_or(format_by_policy(change));
        let is_multi_part = format == CheckpointFormat::MultiPart;
        let is_json = format == CheckpointFormat::V2Json;
        let needs_sidecar = is_json && has_parsed_columns;
        let pieces = if is_multi_part {
            options.parts.map_or(FEWEST_PARTS, |parts| parts.get().into())
        } else if let Some(sidecars) = options.sidecars {
            sidecars.0
        } else if needs_sidecar {
            1
        } else {
            0
        };

        if pieces > limits::CHECKPOINT_FILES {
            let message = format!("a checkpoint is past the limit of {} files", limits::CHECKPOINT_FILES);
            return Err(Mistake::new(codes::LIMIT, span, message).into());
        }
        if options.parts.is_some() && !is_multi_part {
            return Err(impossible(span, "only a `multi_part` checkpoint has `parts`"));
        }
        if (options.sidecars.is_some() || options.naming.is_some()) && !format.is_v2() {
            return Err(impossible(span, "only a v2 checkpoint has `sidecars` and `naming`"));
        }
        if is_multi_part && pieces < FEWEST_PARTS {
            return Err(impossible(span, "a multi-part checkpoint has two parts or more"));
        }
        if is_multi_part && change.protocol.supports(&features::V2_CHECKPOINT) {
            return Err(impossible(span, "the feature `v2Checkpoint` excludes multi-part checkpoints"));
        }
        if is_json && options.naming == Some(CheckpointNaming::Classic) {
            return Err(impossible(span, "a checkpoint with the classic name is Parquet"));
        }
        if needs_sidecar && pieces == 0 {
            return Err(impossible(
                span,
                "statistics as structs need Parquet, so this JSON checkpoint needs a sidecar",
            ));
        }
        Ok(Self { format, pieces: pieces as u32 })
    }
}

fn format_by_policy(change: &Change) -> CheckpointFormat {
    match change.definition.properties.get(keys::CHECKPOINT_POLICY) {
        Some(policy) if policy.eq_ignore_ascii_case("v2") => CheckpointFormat::V2Json,
        _ => CheckpointFormat::Classic,
    }
}
