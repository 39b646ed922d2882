//! `then`: upkeep after a commit.

use std::num::NonZeroU32;

use serde_json::{Value as Json, json};

use super::commits::{mapping_to_word, word_to_mapping};
use crate::spec::decode::{Choice, Decode, Key, choice, record, words};
use crate::spec::{Mistakes, Node, Span};

choice! {
    /// Something that is done to a table after a commit, and makes no version.
    pub enum UpkeepStep {
        /// Writes a checkpoint of this version.
        "checkpoint" => Checkpoint(CheckpointSpec),
        /// Writes this version's checksum file.
        "checksum" => Checksum(ChecksumSpec),
        /// Writes a log compaction file that ends at this version.
        "compact_log" => CompactLog(CompactLog),
        /// Removes the log files that come before the newest checkpoint, whatever their age.
        "clean_log" => CleanLog(()),
        /// Removes every data, change and deletion vector file that this version does not use, whatever its
        /// age.
        "vacuum" => Vacuum(()),
    }
}

words! {
    /// The layout of a checkpoint's files.
    pub enum CheckpointFormat {
        "classic" => Classic, "multi_part" => MultiPart, "v2_json" => V2Json, "v2_parquet" => V2Parquet,
    }
}

impl CheckpointFormat {
    /// Whether the format needs the `v2Checkpoint` feature.
    pub fn is_v2(self) -> bool {
        matches!(self, Self::V2Json | Self::V2Parquet)
    }
}

words! {
    /// How the file of a v2 checkpoint is named.
    pub enum CheckpointNaming { "uuid" => Uuid, "classic" => Classic, }
}

words! {
    /// What a checkpoint writes to `_last_checkpoint`.
    pub enum LastCheckpoint { "full" => Full, "minimal" => Minimal, "unchanged" => Unchanged, }
}

record! {
    /// The options of a checkpoint.
    pub struct CheckpointSpec {
        /// The format of the checkpoint. By default it is the one that the other options imply. If they imply
        /// none, it is `v2_json` where `delta.checkpointPolicy` is `v2`, and `classic` elsewhere.
        pub format: Option<CheckpointFormat>,
        /// How many files a multi-part checkpoint has. The default is 2.
        pub parts: Option<NonZeroU32>,
        /// How many sidecar files a v2 checkpoint has. With 0, the default, the checkpoint holds the file
        /// actions itself.
        pub sidecars: Option<Count>,
        /// How a v2 checkpoint is named. The default is `uuid`, and a `v2_parquet` checkpoint may also take
        /// the `classic` name.
        pub naming: Option<CheckpointNaming>,
        /// What is written to `_last_checkpoint`. `full` (the default) writes every field and a checksum,
        /// `minimal` writes only the required fields, and `unchanged` leaves the file as it was.
        pub last_checkpoint: LastCheckpoint,
    }
}

impl CheckpointSpec {
    /// A checkpoint with no options, as `delta.checkpointInterval` writes it.
    pub const PLAIN: Self = Self {
        format: None,
        parts: None,
        sidecars: None,
        naming: None,
        last_checkpoint: LastCheckpoint::Full,
    };

    /// The format that is named, or that the other options imply.
    pub fn named_format(&self) -> Option<CheckpointFormat> {
        if self.format.is_some() {
            self.format
        } else if self.parts.is_some() {
            Some(CheckpointFormat::MultiPart)
        } else if self.naming == Some(CheckpointNaming::Classic) {
            // A classic name ends in `.parquet`.
            Some(CheckpointFormat::V2Parquet)
        } else if self.naming.is_some() || self.sidecars.is_some() {
            Some(CheckpointFormat::V2Json)
        } else {
            None
        }
    }

    /// Whether the options name or imply a v2 format.
    pub fn asks_for_v2(&self) -> bool {
        self.named_format().is_some_and(CheckpointFormat::is_v2)
    }
}

record! {
    /// The options of a checksum file.
    pub struct ChecksumSpec {
        /// Whether the checksum file lists every live data file. The default is false.
        pub all_files: bool,
    }
}

record! {
    /// The options of a log compaction file.
    pub struct CompactLog {
        /// The first version that the compaction file covers. The default is 0.
        pub from: Option<u64>,
    }
}

record! {
    /// A step of `then`, written as a mapping.
    pub struct UpkeepEntry {
        one_of step: UpkeepStep;
        /// The step is left out if this is false.
        pub when: bool,
    }
}

/// A step of `then`, written as a bare word or as a mapping.
#[derive(Clone, Debug)]
pub struct Upkeep(pub UpkeepStep);

impl Decode for Upkeep {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let entry = UpkeepEntry::decode(&word_to_mapping(node), mistakes)?;
        Some(Self(entry.step?.value))
    }

    fn encode(&self) -> Node {
        mapping_to_word(Node::map(vec![self.0.encode_entry()], Span::default()))
    }

    fn json_schema() -> Json {
        let words: Vec<_> = UpkeepStep::KEYS.iter().map(Key::name).collect();
        json!({"anyOf": [{"enum": words}, UpkeepEntry::json_schema()]})
    }
}

/// A number of things. `true` stands for 1 and `false` for 0.
#[derive(Clone, Copy, Debug)]
pub struct Count(pub u64);

impl Decode for Count {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        match node.key_text().parse::<bool>() {
            Ok(flag) => Some(Self(flag.into())),
            Err(_) => u64::decode(node, mistakes).map(Self),
        }
    }

    fn encode(&self) -> Node {
        self.0.encode()
    }

    fn json_schema() -> Json {
        json!({"type": ["integer", "boolean"], "minimum": 0})
    }
}
