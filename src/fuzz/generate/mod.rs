//! The one generator of random valid specs. A seed gives the same spec on every machine.
//!
//! Each table first draws its own few features and how often it departs from the usual, so that rare
//! things meet each other, and a fault in a common thing is not in every table. Commits are then proposed
//! one by one, and kept if the model finds that the table's rules allow them.

mod alter;
mod conditions;
mod dice;
mod operations;
mod options;
mod reads;
mod rows;
mod schema;
mod upkeep;
mod values;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::document::{history, items, list, map, text, with, word};
use crate::diagnostic::suggest;
use crate::error::{Error, Result};
use crate::model::{Change, Definition};
use crate::protocol::features::{self, Feature};
use crate::protocol::keys;
use crate::reader::catch_quietly;
use crate::spec::{Mistake, Node};
use dice::Dice;

/// A set of table features that specs may use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Features(BTreeSet<&'static str>);

impl Features {
    /// Every feature of a table that can be read by its path.
    pub fn all() -> Self {
        let readable = features::ALL.into_iter().filter(|feature| **feature != features::CATALOG_MANAGED);
        Self(readable.map(|feature| feature.name).collect())
    }

    /// These features, and those that they require.
    pub fn named(names: &[impl AsRef<str>]) -> Result<Self> {
        let (all, mut named) = (Self::all(), BTreeSet::new());
        for name in names.iter().map(AsRef::as_ref) {
            let feature = features::find(name).filter(|feature| all.has(feature)).ok_or_else(|| {
                Error(format!(
                    "`{name}` is not a feature that tables are made with; {}",
                    suggest(name, all.names())
                ))
            })?;
            named.extend(feature.requires.iter().chain([&feature]).map(|feature| feature.name));
        }
        Ok(Self(named))
    }

    /// Those that pass the test, if what they require does too.
    pub fn such_that(&self, test: impl Fn(&Feature) -> bool) -> Self {
        let passes = |feature: &&Feature| test(feature) && feature.requires.iter().all(|other| test(other));
        Self(self.iter().filter(passes).map(|feature| feature.name).collect())
    }

    pub fn has(&self, feature: &Feature) -> bool {
        self.0.contains(feature.name)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.0.iter().copied()
    }

    fn iter(&self) -> impl Iterator<Item = &'static Feature> {
        self.names().filter_map(features::find)
    }

    /// Whether a version needs nothing else. A legacy writer version implies features that are not in use.
    pub(super) fn cover(&self, change: &Change) -> bool {
        let listed = change.protocol.writer_features.iter().flatten().filter_map(|name| features::find(name));
        let used = features::in_use(&change.definition.schema, &change.definition.properties);
        listed.filter(|feature| feature.legacy.is_none()).chain(used).all(|feature| self.has(feature))
            && change.protocol.features_for_readers().iter().all(|name| self.0.contains(name.as_str()))
    }
}

/// The spec of this seed, with `name` as its name.
pub fn generate(name: &str, seed: u64, features: &Features) -> Node {
    Generator::new(name, seed, features).run().document
}

/// The mistakes in what was proposed for a seed and left out.
#[cfg(test)]
pub(super) fn rejections(seed: u64) -> Vec<Mistake> {
    Generator::new("t", seed, &Features::all()).run().rejections
}

/// Whether a history that the model allows also has one answer.
fn is_beyond_dispute(changes: &[Change]) -> bool {
    let mut has_file_times = false;
    changes.iter().all(|change| {
        // An empty commit file cannot be told from one whose content was lost.
        let has_actions = change.write.commit_info != Some(false)
            || change.version == 0
            || !(change.effect.added.is_empty() && change.effect.removed.is_empty());
        // Once in-commit timestamps are off, readers go by the files' times again.
        has_file_times |= change.file_time != change.time;
        let has_one_clock = !has_file_times || change.definition.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS);
        has_actions && has_one_clock
    })
}

/// How many proposals are made for one place in the spec.
const TRIES: usize = 8;

struct Generator<'a> {
    dice: Dice,
    allowed: &'a Features,
    /// The features that this table goes for.
    features: Features,
    /// In percent: how often a value is an edge case, a type nested, a name awkward, a `write` option given.
    edges: u32,
    nesting: u32,
    awkward_names: u32,
    options: u32,
    /// Times have no microseconds, so files may hold them as milliseconds.
    whole_millis: bool,
    document: Node,
    /// What the model makes of `document`.
    changes: Vec<Change>,
    /// Upkeep may have made the versions before this one unreadable.
    oldest: u64,
    /// `_last_checkpoint` names the newest checkpoint, so older ones can go.
    has_checkpoint: bool,
    rejections: Vec<Mistake>,
    /// The model failed on `document`, which is left as it is for the caller's build to show that.
    broke_the_model: bool,
}

impl<'a> Generator<'a> {
    fn new(name: &str, seed: u64, allowed: &'a Features) -> Self {
        let mut dice = Dice::new(seed);
        let share = dice.pick(&[10, 20, 30, 50]) + if allowed.0.len() <= 4 { 40 } else { 0 };
        let weight = |feature: &Feature| match *feature {
            features::DELETION_VECTORS | features::COLUMN_MAPPING | features::CHANGE_DATA_FEED => share + 20,
            // These rule out much of the rest.
            features::APPEND_ONLY | features::ICEBERG_V1 | features::ICEBERG_V2 => share / 4,
            _ => share,
        };
        let drawn: Vec<_> = allowed.iter().filter(|feature| dice.chance(weight(feature))).collect();
        let drawn = drawn.iter().flat_map(|feature| feature.requires.iter().chain([feature]));
        Self {
            allowed,
            features: Features(drawn.map(|feature| feature.name).collect()),
            edges: dice.pick(&[0, 15, 40, 70]),
            nesting: dice.pick(&[0, 0, 25, 50]),
            awkward_names: dice.pick(&[0, 0, 0, 40]),
            options: dice.pick(&[0, 4, 10, 25]),
            whole_millis: dice.chance(25),
            dice,
            document: map([("name", text(name))]),
            changes: Vec::new(),
            oldest: 0,
            has_checkpoint: false,
            rejections: Vec::new(),
            broke_the_model: false,
        }
    }

    fn run(mut self) -> Self {
        while self.changes.is_empty() && !self.broke_the_model {
            let table = self.table();
            self.accept(with(&table, "commits", list([word("create")])));
        }
        if self.dice.chance(85) {
            self.propose(|this| {
                let first = this.append();
                Some(with(&this.document, "commits", list([first])))
            });
        }
        self.dress_commit();
        for _ in 0..self.dice.pick(&[0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 9]) {
            let added = self.propose(|this| {
                let commit = this.commit()?;
                let commits = items(this.document.get("commits")).iter().cloned().chain([commit]);
                Some(with(&this.document, "commits", list(commits)))
            });
            if added {
                self.evolve();
                self.dress_commit();
            }
        }
        if !self.broke_the_model {
            self.add_reads();
        }
        self
    }

    /// Takes the first of a few proposals that is valid.
    fn propose(&mut self, mut proposal: impl FnMut(&mut Self) -> Option<Node>) -> bool {
        (0..TRIES)
            .any(|_| !self.broke_the_model && proposal(self).is_some_and(|document| self.accept(document)))
    }

    fn accept(&mut self, document: Node) -> bool {
        match catch_quietly(|| history(&document)) {
            Ok(Ok(Ok(changes)))
                if is_beyond_dispute(&changes) && changes.iter().all(|change| self.allowed.cover(change)) =>
            {
                (self.document, self.changes) = (document, changes);
                return true;
            }
            Ok(Ok(Ok(_))) => {}
            Ok(Ok(Err(mistakes))) => self.rejections.extend(mistakes),
            Ok(Err(_)) | Err(_) => (self.document, self.broke_the_model) = (document, true),
        }
        false
    }

    /// Now and then makes a last `alter` the `evolve` of an operation on the table that it leaves.
    fn evolve(&mut self) {
        let mut commits = items(self.document.get("commits")).to_vec();
        let steps = commits.pop().and_then(|last| last.get("alter").cloned());
        if let Some(operation) = steps
            .filter(|_| self.dice.chance(20))
            .and_then(|steps| Some(with(&self.writing()?, "evolve", steps)))
        {
            commits.push(operation);
            self.accept(with(&self.document, "commits", list(commits)));
        }
    }

    /// Puts beside the last operation what may stand there.
    fn dress_commit(&mut self) {
        if self.broke_the_model {
            return;
        }
        let before = (self.oldest, self.has_checkpoint);
        let mut beside = self.beside_operation();
        beside.extend(self.upkeep().map(|steps| ("then", steps)));
        let mut commits = items(self.document.get("commits")).to_vec();
        if let Some(last) = commits.last_mut().filter(|_| !beside.is_empty()) {
            *last = beside.into_iter().fold(last.clone(), |commit, (key, value)| with(&commit, key, value));
            if !self.accept(with(&self.document, "commits", list(commits))) {
                (self.oldest, self.has_checkpoint) = before;
            }
        }
    }

    fn wants(&self, feature: &Feature) -> bool {
        self.features.has(feature)
    }

    fn latest(&self) -> &Change {
        &self.changes[self.changes.len() - 1]
    }

    fn definition(&self) -> Arc<Definition> {
        self.latest().definition.clone()
    }
}
