//! `then`: upkeep after a commit.

use std::num::NonZeroU32;

use serde_json::{Value as Json, json};

use super::commits::{key_of_word, word_of_key};
use crate::spec::decode::{Choice, Decode, Key, choice, record, words};
use crate::spec::{Mistakes, Node};

choice! {
    pub enum UpkeepStep {
        /// Writes a checkpoint of this version.
        "checkpoint" => Checkpoint(CheckpointSpec),
        /// Writes this version's checksum file.
        "checksum" => Checksum(ChecksumSpec),
        /// Writes a compaction file that ends at this version.
        "compact_log" => CompactLog(CompactLog),
        /// Removes the log files that precede the newest checkpoint.
        "clean_log" => CleanLog(()),
        /// Removes every file that this version does not use.
        "vacuum" => Vacuum(()),
    }
}

words! {
    pub enum CheckpointFormat { "classic" => Classic, "multi_part" => MultiPart, "v2_json" => V2Json, "v2_parquet" => V2Parquet, }
}

impl CheckpointFormat {
    pub fn is_v2(self) -> bool {
        matches!(self, Self::V2Json | Self::V2Parquet)
    }
}

words! {
    pub enum CheckpointNaming { "uuid" => Uuid, "classic" => Classic, }
}

words! {
    pub enum LastCheckpoint { "full" => Full, "minimal" => Minimal, "unchanged" => Unchanged, }
}

record! {
    pub struct CheckpointSpec {
        /// Default: `classic`, or `v2_json` where `delta.checkpointPolicy` is `v2`.
        pub format: Option<CheckpointFormat>,
        /// The files of a multi-part checkpoint. Default: 2.
        pub parts: Option<NonZeroU32>,
        /// The sidecar files of a v2 checkpoint; with 0, the default, it holds the file actions itself.
        pub sidecars: Option<Count>,
        /// A `v2_parquet` checkpoint may take the classic name.
        pub naming: Option<CheckpointNaming>,
        /// `_last_checkpoint` gets every field and a checksum, only what it must have, or stays as it was.
        pub last_checkpoint: LastCheckpoint,
    }
}

impl CheckpointSpec {
    /// What `delta.checkpointInterval` writes.
    pub const PLAIN: Self = Self {
        format: None,
        parts: None,
        sidecars: None,
        naming: None,
        last_checkpoint: LastCheckpoint::Full,
    };

    /// The format that is named, or that the other options imply.
    pub fn named_format(&self) -> Option<CheckpointFormat> {
        let by_naming = self.naming.map(|naming| {
            if naming == CheckpointNaming::Classic {
                CheckpointFormat::V2Parquet
            } else {
                CheckpointFormat::V2Json
            }
        });
        self.format
            .or(self.parts.map(|_| CheckpointFormat::MultiPart))
            .or(by_naming)
            .or(self.sidecars.map(|_| CheckpointFormat::V2Json))
    }

    pub fn asks_for_v2(&self) -> bool {
        self.named_format().is_some_and(CheckpointFormat::is_v2)
    }
}

record! {
    pub struct ChecksumSpec {
        /// Whether it lists every live file.
        pub all_files: bool,
    }
}

record! {
    pub struct CompactLog {
        /// The first version that it covers. Default: 0.
        pub from: Option<u64>,
    }
}

record! {
    pub struct UpkeepEntry {
        one_of step: UpkeepStep;
        /// The step is left out if this is false.
        pub when: bool,
    }
}

/// A step as a word, or as a mapping with its options.
#[derive(Clone, Debug)]
pub struct Upkeep(pub UpkeepStep);

impl Decode for Upkeep {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        Some(Self(UpkeepEntry::decode(&key_of_word(node), mistakes)?.step?.value))
    }

    fn encode(&self) -> Node {
        word_of_key(Node::map(vec![self.0.encode_entry()], Default::default()))
    }

    fn json_schema() -> Json {
        let words: Vec<_> = UpkeepStep::KEYS.iter().map(Key::name).collect();
        json!({"anyOf": [{"enum": words}, UpkeepEntry::json_schema()]})
    }
}

/// A number, where `true` is one and `false` none.
#[derive(Clone, Copy, Debug)]
pub struct Count(pub u64);

impl Decode for Count {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        node.key_text().parse::<bool>().ok().map(u64::from).or_else(|| u64::decode(node, mistakes)).map(Self)
    }

    fn encode(&self) -> Node {
        self.0.encode()
    }

    fn json_schema() -> Json {
        json!({"type": ["integer", "boolean"], "minimum": 0})
    }
}
