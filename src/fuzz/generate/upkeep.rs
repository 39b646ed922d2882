//! Draws the upkeep under `then`: checkpoints of every form, checksums, compaction, and the removal of old files.

use super::SpecGenerator;
use crate::fuzz::document::{list, map, word};
use crate::protocol::features;
use crate::spec::Node;

/// A step with no options is just its word.
fn step(name: &str, options: Vec<(&str, Node)>) -> Node {
    if options.is_empty() { word(name) } else { map([(name, map(options))]) }
}

impl SpecGenerator<'_> {
    /// The steps after the latest commit, if it gets any.
    pub(super) fn upkeep(&mut self) -> Option<Node> {
        let version = self.latest().version;
        let mut steps = Vec::new();
        if self.dice.chance(if self.wants(&features::V2_CHECKPOINT) { 35 } else { 18 }) {
            let options = self.checkpoint_options();
            self.has_checkpoint = options.iter().all(|(_, value)| value.key_text() != "unchanged");
            steps.push(step("checkpoint", options));
        }
        if self.dice.chance(8) {
            steps.push(step("checksum", self.dice.pick(&[Vec::new(), vec![("all_files", word(true))]])));
        }
        if self.oldest_readable < version && self.dice.chance(8) {
            steps.push(step("compact_log", vec![("from", word(self.earlier_version()))]));
        }
        if self.dice.chance(if self.has_checkpoint { 20 } else { 0 }) {
            steps.push(word("clean_log"));
            self.oldest_readable = version;
        }
        if self.dice.chance(4) {
            steps.push(word("vacuum"));
            self.oldest_readable = version;
        }
        if steps.is_empty() { None } else { Some(list(steps)) }
    }

    fn checkpoint_options(&mut self) -> Vec<(&'static str, Node)> {
        let mut options = Vec::new();
        if self.latest().protocol.supports(&features::V2_CHECKPOINT) {
            let format = self.dice.pick(&["v2_json", "v2_json", "v2_parquet", "v2_parquet", "classic"]);
            options.push(("format", word(format)));
            if format != "classic" && self.dice.chance(60) {
                options.push(("sidecars", word(self.dice.within(1..=3))));
            }
            if format == "v2_parquet" && self.dice.chance(40) {
                options.push(("naming", word("classic")));
            }
        } else if self.dice.chance(30) {
            options.extend([("format", word("multi_part")), ("parts", word(self.dice.within(2..=4)))]);
        }
        if self.dice.chance(20) {
            options.push(("last_checkpoint", word(self.dice.pick(&["minimal", "unchanged"]))));
        }
        options
    }
}
