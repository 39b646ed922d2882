//! The index of one expression: which live files have a row for which it gives a value in some range.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use arrow::array::ArrayRef;

use crate::expr::{ExprError, OrderedKey, ordered_keys};
use crate::model::{FileId, count_visits};

/// Of a file with more different values than this, only the least and the greatest are kept.
const MOST_LISTED_VALUES: usize = 32;

/// The values of some rows.
#[derive(Default)]
pub struct FileValues {
    null: Option<OrderedKey>,
    /// The values that are not null.
    listed: BTreeSet<OrderedKey>,
    /// Whether values between the first and the last of `listed` have been left out.
    is_cut: bool,
}

impl FileValues {
    /// Gathers the values of one batch.
    pub fn of(array: &ArrayRef) -> Result<Self, ExprError> {
        let mut values = Self::default();
        for (row, key) in ordered_keys(array)?.iter().enumerate() {
            if array.is_valid(row) {
                values.add(key.data());
            } else if values.null.is_none() {
                values.null = Some(key.data().to_vec());
            }
        }
        Ok(values)
    }

    /// Adds the values of more rows.
    pub fn include(&mut self, other: Self) {
        self.null = self.null.take().or(other.null);
        self.is_cut |= other.is_cut;
        for key in &other.listed {
            self.add(key);
        }
    }

    fn add(&mut self, key: &[u8]) {
        let is_covered = self.span().is_some_and(|(least, greatest)| (least..=greatest).contains(&key));
        if is_covered || self.listed.contains(key) {
            return;
        }
        self.listed.insert(key.to_vec());
        if self.listed.len() > MOST_LISTED_VALUES {
            let ends = [self.listed.pop_first(), self.listed.pop_last()];
            self.listed = ends.into_iter().flatten().collect();
            self.is_cut = true;
        }
    }

    /// The least and the greatest value, if any value between them may be there.
    fn span(&self) -> Option<(&[u8], &[u8])> {
        if self.is_cut { Some((self.listed.first()?, self.listed.last()?)) } else { None }
    }

    /// The bytes that all values of the span start with.
    fn prefix_of_span(&self) -> Option<OrderedKey> {
        let (least, greatest) = self.span()?;
        let length = least.iter().zip(greatest).take_while(|(left, right)| left == right).count();
        Some(least[..length].to_vec())
    }

    fn keys(&self) -> impl Iterator<Item = &OrderedKey> {
        self.null.iter().chain(&self.listed)
    }
}

/// The values of one expression in each file.
#[derive(Default)]
pub struct ValueIndex {
    by_file: BTreeMap<FileId, FileValues>,
    by_value: BTreeSet<(OrderedKey, FileId)>,
    /// The files that have a span. One that holds a value is under a prefix of that value, and no more than 255
    /// that do not overlap are under one prefix.
    by_prefix_of_span: BTreeSet<(OrderedKey, FileId)>,
    /// The files with a row on which the expression fails.
    pub failing: BTreeSet<FileId>,
}

impl ValueIndex {
    /// Adds a file that is not in the index. `values` is `None` if the expression fails on it.
    pub fn insert(&mut self, file: FileId, values: Option<FileValues>) {
        let Some(values) = values else {
            self.failing.insert(file);
            return;
        };
        self.by_value.extend(values.keys().map(|key| (key.clone(), file)));
        self.by_prefix_of_span.extend(values.prefix_of_span().map(|prefix| (prefix, file)));
        self.by_file.insert(file, values);
    }

    /// Takes a file out, if it is in the index.
    pub fn remove(&mut self, file: FileId) {
        self.failing.remove(&file);
        let Some(values) = self.by_file.remove(&file) else { return };
        for key in values.keys() {
            self.by_value.remove(&(key.clone(), file));
        }
        if let Some(prefix) = values.prefix_of_span() {
            self.by_prefix_of_span.remove(&(prefix, file));
        }
    }

    /// Lists the files that may have a value in the range, some of them more than once.
    pub fn files_within<'a>(&'a self, range: &'a Range<OrderedKey>) -> impl Iterator<Item = FileId> + 'a {
        let listed = self.by_value.range((range.start.clone(), 0)..(range.end.clone(), 0));
        listed.map(|(_, file)| *file).chain(self.spans_that_hold(&range.start)).inspect(|_| count_visits(1))
    }

    fn spans_that_hold<'a>(&'a self, key: &'a [u8]) -> impl Iterator<Item = FileId> + 'a {
        let longest = if self.by_prefix_of_span.is_empty() { 0 } else { key.len() };
        let near = (0..longest).flat_map(|length| self.spans_under(&key[..length]));
        near.filter(move |file| {
            self.by_file[file].span().is_some_and(|(least, greatest)| (least..=greatest).contains(&key))
        })
    }

    fn spans_under(&self, prefix: &[u8]) -> impl Iterator<Item = FileId> + use<'_> {
        let under = (prefix.to_vec(), 0)..=(prefix.to_vec(), FileId::MAX);
        self.by_prefix_of_span.range(under).map(|(_, file)| *file)
    }
}
