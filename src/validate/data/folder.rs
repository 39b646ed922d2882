//! One listing of the table's folder. It gives a quick check its sizes, and shows the files that no commit names.

use std::ops::ControlFlow;

use foldhash::HashMap;

use super::{DataWork, FilePass};
use crate::error::Error;
use crate::protocol::names::LOG_FOLDER;
use crate::reader::store::{Entry, Place, Store};
use crate::reader::vectors;
use crate::validate::{Progress, ValidationStage};

/// An object store lists at least this many files for one request.
const FILES_A_REQUEST: usize = 1000;
/// The search for unnamed files lists this many files, and [`SEARCHED_FOR_EACH_NAMED`] more for each that the
/// log names. That is 100 requests, and one more for every 100 that the named files cost anyway.
const SEARCHED_AT_LEAST: usize = 100_000;
const SEARCHED_FOR_EACH_NAMED: usize = 10;

/// What a listing of the table's folder found.
#[derive(Default)]
pub(super) struct FolderListing {
    /// Each data or vector file in the folder that the log names, by its path, if the listing came to it.
    named: HashMap<String, Option<FoundFile>>,
    /// The data and vector files that the log does not name.
    pub unnamed: Vec<Entry>,
    pub end: ListingEnd,
}

#[derive(Clone, Copy)]
pub(super) struct FoundFile {
    pub size: u64,
    pub modified: i64,
}

/// Why a listing ended.
#[derive(Default)]
pub(super) enum ListingEnd {
    #[default]
    NotNeeded,
    Complete,
    /// It stopped after so many files.
    OverBudget(usize),
    /// A reader needs no right to list the data, so this does not end the validation.
    Failed(Error),
}

impl FolderListing {
    /// Lists as much of the folder as is worth its cost to a pass that has so many files to check.
    pub fn read(pass: &FilePass, files_to_check: usize) -> Self {
        let store = &pass.table.store;
        let mut budget = 0;
        if pass.seeks_unnamed_files {
            budget = SEARCHED_AT_LEAST + SEARCHED_FOR_EACH_NAMED * pass.work.files.len();
        }
        if pass.options.quick && !store.is_local() {
            // Beyond this, a request for each file's size would have been cheaper.
            budget = budget.max(FILES_A_REQUEST * files_to_check.saturating_sub(1));
        }
        if budget == 0 {
            return Self::default();
        }
        let mut listing = Self::expecting(store, pass.work);
        listing.walk(store, budget, &pass.options.progress);
        listing
    }

    /// A listing that has yet to find any of the files that the log names.
    fn expecting(store: &Store, work: &DataWork) -> Self {
        let mut listing = Self::default();
        for (path, claims) in &work.files {
            let descriptors = claims.all.iter().filter_map(|claim| claim.add.deletion_vector.as_ref());
            let vector_files = descriptors.filter_map(|vector| vectors::place_of_file(store, vector));
            for place in store.resolve(path).into_iter().chain(vector_files) {
                if let Place::Inside(path) = place {
                    listing.named.insert(path, None);
                }
            }
        }
        listing
    }

    fn walk(&mut self, store: &Store, budget: usize, progress: &Progress) {
        progress.begin(ValidationStage::Listing, 0);
        self.end = ListingEnd::Complete;
        let mut listed = 0;
        let mut inner_tables = Vec::new();
        let walked = store.walk("", &|folder| folder != LOG_FOLDER, &mut |entry| {
            if listed == budget {
                self.end = ListingEnd::OverBudget(budget);
                return ControlFlow::Break(());
            }
            listed += 1;
            progress.advance();
            if let Some(found) = self.named.get_mut(&entry.path) {
                *found = Some(FoundFile { size: entry.size, modified: entry.modified });
            } else if let Some(table) = inner_table_whose_log_holds(&entry.path) {
                if inner_tables.last().is_none_or(|last| last != table) {
                    inner_tables.push(table.to_owned());
                }
            } else if is_named_like_data(&entry.path) {
                self.unnamed.push(entry);
            }
            ControlFlow::Continue(())
        });
        if let Err(error) = walked {
            self.end = ListingEnd::Failed(error);
        }
        self.unnamed.retain(|file| !inner_tables.iter().any(|table| file.path.starts_with(table)));
        self.unnamed.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    }

    /// The file at a place that the log names, if the listing came to it.
    pub fn found(&self, place: &Place) -> Option<FoundFile> {
        match place {
            Place::Inside(path) => *self.named.get(path)?,
            Place::Outside(_) => None,
        }
    }

    /// Whether the listing would have come to a file at this place, if there were one.
    pub fn covers(&self, place: &Place) -> bool {
        matches!(self.end, ListingEnd::Complete)
            && matches!(place, Place::Inside(path) if !path.starts_with(LOG_FOLDER))
    }

    /// The latest modification time of any file that the log names.
    pub fn newest_named(&self) -> Option<i64> {
        self.named.values().flatten().map(|file| file.modified).max()
    }
}

/// The folder, with its last `/`, of another table that is kept inside this one.
fn inner_table_whose_log_holds(path: &str) -> Option<&str> {
    let (table, _) = path.split_once(&format!("/{LOG_FOLDER}/"))?;
    Some(&path[..=table.len()])
}

/// Whether a path is one that writers give to a data file or a vector file. As for vacuum, a name that starts
/// with `_` or `.` is hidden, unless it is a partition's.
fn is_named_like_data(path: &str) -> bool {
    let is_hidden = path.split('/').any(|name| name.starts_with(['_', '.']) && !name.contains('='));
    let name = path.rsplit('/').next().unwrap_or(path);
    let is_vector = name.starts_with("deletion_vector_") && name.ends_with(".bin");
    !is_hidden && (name.ends_with(".parquet") || is_vector)
}
