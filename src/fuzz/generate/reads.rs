//! Draws what readers are asked: versions, times, filters, projections, row ids, the change feed and probes.

use super::schema::comparable_fields;
use super::{SpecGenerator, timestamp};
use crate::fuzz::document::{dotted, list, map, text, with, word};
use crate::model::{live_files, query};
use crate::protocol::keys;
use crate::spec::Node;

/// A probe makes ten reads for each file, so only tables with few files get one.
const MOST_PROBED_FILES: usize = 3;

/// The keys of one read, without its name.
type ReadKeys = Vec<(&'static str, Node)>;

impl SpecGenerator<'_> {
    /// Adds `reads`, `probes` and `versions` to the document.
    pub(super) fn add_reads(&mut self) {
        let reads = self.reads();
        if !reads.is_empty() {
            self.document = with(&self.document, "reads", list(reads));
        }
        let definition = self.definition();
        if let Some(field) = self.dice.choose(&comparable_fields(&definition.schema))
            && live_files(&self.changes).len() <= MOST_PROBED_FILES
            && self.dice.chance(6)
        {
            self.document = with(&self.document, "probes", list([text(dotted(&field.names()))]));
        }
        // Reading every version would mostly repeat what shorter tables ask.
        let versions =
            if self.dice.chance(15) { list([word(self.readable_version())]) } else { word("latest") };
        self.document = with(&self.document, "versions", versions);
    }

    fn reads(&mut self) -> Vec<Node> {
        let mut reads: Vec<ReadKeys> = (0..self.dice.within(1..=2)).map(|_| self.read_of_rows()).collect();
        reads.extend(self.read_of_changes());
        if self.dice.chance(2) {
            let expect = map([("error", word("DELTA_VERSION_NOT_FOUND"))]);
            reads.push(vec![("version", word(self.changes.len())), ("expect", expect)]);
        }
        reads.retain(|read| !read.is_empty());
        for (number, read) in reads.iter_mut().enumerate() {
            read.insert(0, ("name", word(format!("r{number}"))));
        }
        reads.into_iter().map(map).collect()
    }

    fn readable_version(&mut self) -> u64 {
        self.dice.within(self.oldest_readable as i64..=self.latest().version as i64) as u64
    }

    /// Draws the first or the last time at which a version is the latest.
    fn time_of(&mut self, version: u64) -> Node {
        match self.changes.get(version as usize + 1) {
            Some(next) if self.dice.chance(50) => timestamp(next.time - 1),
            _ => timestamp(self.changes[version as usize].time),
        }
    }

    fn read_of_rows(&mut self) -> ReadKeys {
        let mut read = Vec::new();
        let mut version = self.latest().version;
        if self.dice.chance(35) {
            version = self.readable_version();
            if self.dice.chance(50) {
                read.push(("version", word(version)));
            } else {
                read.push(("timestamp", self.time_of(version)));
            }
        }
        if self.dice.chance(75) {
            read.push(("where", text(self.condition(version))));
        }
        let definition = self.changes[version as usize].definition.clone();
        let asks_row_ids = definition.enables(keys::ENABLE_ROW_TRACKING) && self.dice.chance(50);
        if asks_row_ids || self.dice.chance(25) {
            let mut columns = self.dice.several(definition.schema.names().collect(), 1..=3);
            if asks_row_ids {
                let count = self.dice.within(1..=2) as usize;
                columns.extend(&[keys::ROW_ID, keys::ROW_COMMIT_VERSION][..count]);
            }
            read.push(("columns", list(columns.into_iter().map(text))));
        }
        read
    }

    fn read_of_changes(&mut self) -> Option<ReadKeys> {
        let latest = self.latest().version;
        let to = if self.dice.chance(70) { latest } else { self.readable_version() };
        let starts = self.feed_starts(to);
        let from = if self.dice.chance(50) { *starts.last()? } else { *self.dice.choose(&starts)? };
        let (start, end) = if self.dice.chance(25) {
            (
                ("from_timestamp", timestamp(self.changes[from as usize].time)),
                ("to_timestamp", self.time_of(to)),
            )
        } else {
            (("from", word(from)), ("to", word(to)))
        };
        let mut range = vec![start];
        if to < latest || self.dice.chance(30) {
            range.push(end);
        }
        let mut read = vec![("changes", map(range))];
        if self.dice.chance(15) {
            read.push(("where", text(self.condition(to))));
        }
        Some(read)
    }

    /// The versions from which the change feed can be read up to `to`, the newest first.
    fn feed_starts(&self, to: u64) -> Vec<u64> {
        // `vacuum` also deletes the files that its own version removed, which that version's feed needs.
        let oldest = if self.oldest_readable == 0 { 0 } else { self.oldest_readable + 1 };
        let mut starts = Vec::new();
        for from in (oldest..=to).rev() {
            let is_enabled = self.changes[from as usize].definition.enables(keys::ENABLE_CHANGE_FEED);
            if !is_enabled || query::feed(&self.changes[..=to as usize], from).is_none() {
                break;
            }
            starts.push(from);
        }
        starts
    }
}
