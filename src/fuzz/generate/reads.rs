//! What readers are asked: versions, times, filters, projections, row ids, the change feed and probes.

use super::Generator;
use super::schema::leaves;
use crate::fuzz::document::{dotted, list, map, text, with, word};
use crate::model::{live_files, query};
use crate::protocol::{Value, keys};
use crate::spec::Node;

/// A probe is ten reads for each file.
const MOST_PROBED_FILES: usize = 3;

fn time(millis: i64) -> Node {
    word(Value::Timestamp(millis * 1000))
}

impl Generator<'_> {
    pub(super) fn add_reads(&mut self) {
        let mut reads: Vec<_> = (0..self.dice.within(1..=2)).map(|_| self.read()).collect();
        reads.extend(self.changes_read());
        if self.dice.chance(2) {
            let expect = map([("error", word("DELTA_VERSION_NOT_FOUND"))]);
            reads.push(vec![("version", word(self.changes.len())), ("expect", expect)]);
        }
        let named = reads.into_iter().filter(|keys| !keys.is_empty()).enumerate();
        let reads = list(
            named.map(|(number, keys)| map([("name", word(format!("r{number}")))].into_iter().chain(keys))),
        );
        if reads.weight > 1 {
            self.document = with(&self.document, "reads", reads);
        }
        let is_small = live_files(&self.changes).len() <= MOST_PROBED_FILES;
        if let Some(leaf) =
            self.dice.choose(&leaves(&self.definition().schema)).filter(|_| is_small && self.dice.chance(6))
        {
            self.document = with(&self.document, "probes", list([text(dotted(&leaf.path))]));
        }
        // Reading every version would mostly repeat what shorter tables ask.
        let versions = if self.dice.chance(15) { list([word(self.version())]) } else { word("latest") };
        self.document = with(&self.document, "versions", versions);
    }

    /// One that can still be read.
    fn version(&mut self) -> u64 {
        self.dice.within(self.oldest as i64..=self.latest().version as i64) as u64
    }

    /// The first or the last time at which a version is the latest.
    fn time_of(&mut self, version: u64) -> Node {
        let next = self.changes.get(version as usize + 1).filter(|_| self.dice.chance(50));
        time(next.map_or(self.changes[version as usize].time, |next| next.time - 1))
    }

    fn read(&mut self) -> Vec<(&'static str, Node)> {
        let (mut read, mut version) = (Vec::new(), self.latest().version);
        if self.dice.chance(35) {
            version = self.version();
            read.push(if self.dice.chance(50) {
                ("version", word(version))
            } else {
                ("timestamp", self.time_of(version))
            });
        }
        if self.dice.chance(75) {
            read.push(("where", text(self.condition(version))));
        }
        let definition = self.changes[version as usize].definition.clone();
        let tracks_rows = definition.enables(keys::ENABLE_ROW_TRACKING) && self.dice.chance(50);
        if tracks_rows || self.dice.chance(25) {
            let mut columns = self.dice.several(definition.schema.names().collect(), 1..=3);
            let tracked = if tracks_rows { self.dice.within(1..=2) as usize } else { 0 };
            columns.extend(&[keys::ROW_ID, keys::ROW_COMMIT_VERSION][..tracked]);
            read.push(("columns", list(columns.into_iter().map(text))));
        }
        read
    }

    fn changes_read(&mut self) -> Option<Vec<(&'static str, Node)>> {
        let latest = self.latest().version;
        let to = if self.dice.chance(70) { latest } else { self.version() };
        // What `vacuum` removes includes the files that its own version removed.
        let readable = (self.oldest + u64::from(self.oldest > 0)..=to).rev();
        let has_feed = |from: &u64| {
            self.changes[*from as usize].definition.enables(keys::ENABLE_CHANGE_FEED)
                && query::feed(&self.changes[..=to as usize], *from).is_some()
        };
        let starts: Vec<u64> = readable.take_while(has_feed).collect();
        let from = *if self.dice.chance(50) { starts.last() } else { self.dice.choose(&starts) }?;
        let by_time = self.dice.chance(25);
        let start = if by_time {
            ("from_timestamp", time(self.changes[from as usize].time))
        } else {
            ("from", word(from))
        };
        let end = if by_time { ("to_timestamp", self.time_of(to)) } else { ("to", word(to)) };
        let end = Some(end).filter(|_| to < latest || self.dice.chance(30));
        let mut read = vec![("changes", map([start].into_iter().chain(end)))];
        read.extend(self.dice.chance(15).then(|| ("where", text(self.condition(to)))));
        Some(read)
    }
}
