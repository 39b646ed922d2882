//! The check of one column in one row group.

use std::fmt;
use std::ops::Range;

use parquet::bloom_filter::Sbbf;
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData};

use super::bloom;
use super::leaves::{LeafColumn, LeafValues};
use super::promises::{self, Promise};
use crate::diagnostic::codes::data::{BLOOM_FILTER, FOOTER_BOUND, FOOTER_COUNT, PAGE_ORDER};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::reader::parquet::ParquetFile;
use crate::validate::diagnostics::DiagnosticSink;

/// What the file promises of a column chunk, and what its values have shown so far.
pub struct ChunkCheck<'a> {
    file: &'a ParquetFile,
    group: usize,
    column: usize,
    whole: Stretch,
    pages: Vec<Stretch>,
    bloom_filter: Option<Sbbf>,
    /// The first fault of each code.
    faults: Vec<Diagnostic>,
}

/// The rows that one promise is about: a row group, or a page.
struct Stretch {
    name: StretchName,
    /// Positions in the file.
    rows: Range<u64>,
    promise: Promise,
    nulls: u64,
    /// Whether it has a value other than NaN, which some writers pass over as they do nulls.
    has_value: bool,
    /// The position of the first row that a bound excludes, and how.
    excluded: Option<(u64, String)>,
}

struct StretchName {
    group: usize,
    page: Option<usize>,
}

impl fmt::Display for StretchName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.page {
            Some(page) => write!(f, "the index of page {page} in row group {}", self.group),
            None => write!(f, "the footer of row group {}", self.group),
        }
    }
}

impl<'a> ChunkCheck<'a> {
    /// `first_row` is the position in the file at which the row group starts.
    pub fn new(file: &'a ParquetFile, group: usize, column: usize, first_row: u64) -> Self {
        let metadata = file.footer().row_group(group);
        let order = file.footer().file_metadata().column_order(column);
        let whole = Stretch::new(
            StretchName { group, page: None },
            first_row..first_row + metadata.num_rows() as u64,
            promises::of_chunk(metadata.column(column), order),
        );
        Self { file, group, column, whole, pages: Vec::new(), bloom_filter: None, faults: Vec::new() }
    }

    /// Takes the chunk's pages from a footer that has the page index.
    pub fn add_page_index(&mut self, footer: &ParquetMetaData) {
        let pages = match promises::of_pages(footer, self.group, self.column) {
            Ok(pages) => pages,
            Err(cause) => {
                let message = format!("the page index of row group {} {cause}", self.group);
                return self.report(PAGE_ORDER, None, message);
            }
        };
        for (page, (start, promise)) in pages.into_iter().enumerate() {
            let start = self.whole.rows.start + start;
            if let Some(previous) = self.pages.last_mut() {
                previous.rows.end = start;
            }
            let name = StretchName { group: self.group, page: Some(page) };
            self.pages.push(Stretch::new(name, start..self.whole.rows.end, promise));
        }
        // A value within its page's bounds is then within the group's, and need not be compared twice.
        let whole = &mut self.whole.promise;
        if !self.pages.is_empty() && self.pages.iter().all(|page| page.promise.has_bounds_within(whole)) {
            (whole.min, whole.max) = (None, None);
        }
    }

    /// Has every value looked up in the chunk's bloom filter.
    pub fn add_bloom_filter(&mut self, filter: Sbbf) {
        self.bloom_filter = Some(filter);
    }

    /// Takes the column of one batch, which starts at position `first_row` of the file.
    pub fn observe(&mut self, leaf: &LeafColumn, first_row: u64) {
        self.whole.observe(leaf, first_row);
        let first_page = self.pages.partition_point(|page| page.rows.end <= first_row);
        for page in &mut self.pages[first_page..] {
            if page.rows.start >= first_row + leaf.rows as u64 {
                break;
            }
            page.observe(leaf, first_row);
        }
        if let Some(filter) = &self.bloom_filter
            && let Some(slot) = bloom::first_missing(filter, leaf, self.metadata().column_descr())
            && let Some(value) = leaf.value(slot)
        {
            let message = format!(
                "the bloom filter of row group {} lacks the value {value}, which the column has there",
                self.group
            );
            self.report(BLOOM_FILTER, Some(first_row + leaf.row_of(slot) as u64), message);
            self.bloom_filter = None;
        }
    }

    /// Reports what was found, once every row of the group has been seen.
    pub fn finish(mut self, diagnostics: &mut DiagnosticSink) {
        let is_repeated = self.metadata().column_descr().max_rep_level() > 0;
        let mut faults = Vec::new();
        for stretch in [&self.whole].into_iter().chain(&self.pages) {
            if let Some((row, message)) = &stretch.excluded {
                faults.push((FOOTER_BOUND, Some(*row), message.clone()));
            }
            // Writers differ on what counts as null in a list or map, and so readers do not go by it.
            if !is_repeated && let Some(message) = stretch.wrong_null_count() {
                faults.push((FOOTER_COUNT, None, message));
            }
        }
        for (code, row, message) in faults {
            self.report(code, row, message);
        }
        for fault in self.faults {
            diagnostics.push(fault);
        }
    }

    fn metadata(&self) -> &'a ColumnChunkMetaData {
        self.file.footer().row_group(self.group).column(self.column)
    }

    fn report(&mut self, code: Code, row: Option<u64>, message: String) {
        if self.faults.iter().all(|fault| fault.code != code) {
            let at = Location { row, ..at_column(self.file, self.metadata()) };
            self.faults.push(Diagnostic::new(code, message, at));
        }
    }
}

impl Stretch {
    fn new(name: StretchName, rows: Range<u64>, promise: Promise) -> Self {
        Self { name, rows, promise, nulls: 0, has_value: false, excluded: None }
    }

    /// Takes the rows of a batch that are in this stretch. The two must overlap.
    fn observe(&mut self, leaf: &LeafColumn, first_row: u64) {
        let start = self.rows.start.saturating_sub(first_row) as usize;
        let end = (self.rows.end - first_row).min(leaf.rows as u64) as usize;
        let slots = leaf.slots(start..end);
        self.nulls += leaf.null_count(slots.clone()) as u64;
        if self.promise.is_all_null && !self.has_value {
            self.has_value = match &leaf.values {
                LeafValues::Floats(values) => {
                    leaf.find(slots.clone(), |slot| !values.value(slot).is_nan()).is_some()
                }
                _ => leaf.null_count(slots.clone()) < slots.len(),
            };
        }
        let (min, max) = (self.promise.min.as_ref(), self.promise.max.as_ref());
        if self.excluded.is_none()
            && let Some(slot) = leaf.first_outside(slots, min, max)
            && let Some(value) = leaf.value(slot)
        {
            let (side, bound) = match (min, max) {
                (Some(min), _) if value < *min => ("minimum", min),
                (_, Some(max)) => ("maximum", max),
                _ => return,
            };
            let message = format!(
                "{} gives the column the {side} {bound}, but it has the value {value} there",
                self.name
            );
            self.excluded = Some((first_row + leaf.row_of(slot) as u64, message));
        }
    }

    fn wrong_null_count(&self) -> Option<String> {
        let (name, nulls, rows) = (&self.name, self.nulls, self.rows.end - self.rows.start);
        match self.promise.null_count {
            Some(count) if count != nulls => Some(format!(
                "{name} has the null count {count}, but the column is null in {nulls} of {rows} rows"
            )),
            _ if self.promise.is_all_null && self.has_value => Some(format!(
                "{name} says that every value is null, but the column is null in {nulls} of {rows} rows"
            )),
            _ => None,
        }
    }
}

/// Holds each row group's count of rows to its columns' counts of values, nulls included.
pub fn check_value_counts(file: &ParquetFile, diagnostics: &mut DiagnosticSink) {
    for (index, group) in file.footer().row_groups().iter().enumerate() {
        for chunk in group.columns() {
            let (rows, values) = (group.num_rows(), chunk.num_values());
            let may_have_more = rows > 0 && chunk.column_descr().max_rep_level() > 0;
            if values < rows || (values > rows && !may_have_more) {
                let message =
                    format!("row group {index} counts {rows} rows, but {values} values in this column");
                diagnostics.add(FOOTER_COUNT, at_column(file, chunk), message);
            }
        }
    }
}

fn at_column(file: &ParquetFile, chunk: &ColumnChunkMetaData) -> Location {
    Location { field: Some(chunk.column_path().string()), ..file.object.location() }
}
