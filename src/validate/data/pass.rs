//! Goes through a share of the files and of the commits whose rows must be compared, on every core.

use rayon::prelude::*;

use super::folder::FolderListing;
use super::share::CommitComparison;
use super::spanning::SpanningEvidence;
use super::unique::UniqueValues;
use super::{DataWork, FileChecker, FileFindings, file, presence, unnamed};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::protocol::actions::Add;
use crate::reader::store::Place;
use crate::reader::{StoredTable, again_if_changed};
use crate::shard::Shard;
use crate::validate::{ValidateOptions, ValidationStage};

/// How many files' results are held before they are merged.
const FILES_A_ROUND: usize = 1024;

/// One pass over the files of a table, or over a shard's share of them.
pub struct FilePass<'a> {
    pub table: &'a StoredTable,
    pub work: &'a DataWork,
    pub options: &'a ValidateOptions,
    pub shard: Shard,
    /// Whether the log goes on after the version that is judged.
    pub has_later_versions: bool,
    /// Whether to look for files that no commit names.
    pub seeks_unnamed_files: bool,
}

/// What one [`CommitComparison`] gives.
enum ComparedRows {
    Faults(Vec<Diagnostic>),
    Balance { rewrite: usize, amount: Option<u64> },
}

impl FilePass<'_> {
    /// Checks the share's files, and then what commits say of their rows. Returns what is left to be judged
    /// together with the other shares.
    pub fn run(&self, findings: &mut FileFindings) -> Result<SpanningEvidence> {
        let share = self.work.share_of(self.shard, self.options.quick);
        let folder = FolderListing::read(self, share.files.len());
        if self.seeks_unnamed_files {
            unnamed::check(self.table, self.work, &folder, &mut findings.diagnostics)?;
        }
        let mut evidence = SpanningEvidence::default();
        self.check_files(&share.files, &folder, findings, &mut evidence)?;
        self.compare_rows(&share.comparisons, findings, &mut evidence)?;
        Ok(evidence)
    }

    fn check_files(
        &self,
        indexes: &[usize],
        folder: &FolderListing,
        findings: &mut FileFindings,
        evidence: &mut SpanningEvidence,
    ) -> Result<()> {
        let Self { table, work, options, .. } = *self;
        let checker = FileChecker {
            table,
            has_later_versions: self.has_later_versions,
            knows_live_files: work.knows_live_files,
            last_row_id: work.last_row_id,
        };
        options.progress.begin(ValidationStage::Files, indexes.len());
        let files = work.files.as_slice();
        let mut taken = UniqueValues::default();
        for round in indexes.chunks(FILES_A_ROUND) {
            if !options.quick {
                self.expect(round.iter().map(|&index| &*files[index].all[0].add));
            }
            let checked = round.par_iter().map(|&index| {
                let checked = if options.quick {
                    presence::check(&checker, folder, &files[index])
                } else {
                    // A file that vacuum takes while it is being read is gone at the next try.
                    again_if_changed(|| file::check(&checker, &files[index]))
                };
                options.progress.advance();
                checked
            });
            for (&index, mut checked) in round.iter().zip(checked.collect::<Result<Vec<_>>>()?) {
                let (path, claims) = files.get_index(index).expect("a share has only the work's files");
                // A file that only seems live may well share its row ids with the file that replaced it.
                if work.knows_live_files && self.shard.count == 1 {
                    taken.merge(checked.unique, path, &mut checked.diagnostics);
                } else if work.knows_live_files {
                    evidence.add_values(index, &checked.unique);
                }
                findings.add_file(&table.store, claims, checked.diagnostics);
            }
        }
        Ok(())
    }

    fn compare_rows(
        &self,
        comparisons: &[CommitComparison],
        findings: &mut FileFindings,
        evidence: &mut SpanningEvidence,
    ) -> Result<()> {
        self.options.progress.begin(ValidationStage::Rewrites, comparisons.len());
        for round in comparisons.chunks(FILES_A_ROUND) {
            self.expect(round.iter().flat_map(|comparison| self.files_compared(*comparison)));
            let compared = round.par_iter().map(|comparison| again_if_changed(|| self.compare(*comparison)));
            for compared in compared.collect::<Result<Vec<_>>>()? {
                match compared {
                    ComparedRows::Faults(faults) => {
                        for fault in faults {
                            findings.diagnostics.push(fault);
                        }
                    }
                    ComparedRows::Balance { rewrite, amount } => evidence.add_to_balance(rewrite, amount),
                }
            }
        }
        Ok(())
    }

    /// Tells the store which files are about to be opened.
    fn expect<'a>(&self, adds: impl Iterator<Item = &'a Add>) {
        let store = &self.table.store;
        store.expect(adds.filter_map(|add| match store.resolve(&add.path)? {
            Place::Inside(path) => Some((path, u64::try_from(add.size).ok()?)),
            Place::Outside(_) => None,
        }));
    }

    fn files_compared(&self, comparison: CommitComparison) -> Vec<&Add> {
        match comparison {
            CommitComparison::Whole { rewrite } => {
                let commit = &self.work.rewrites[rewrite];
                let data_files = commit.data_files().map(|touched| &touched.add);
                data_files.chain(&commit.change_files).map(|add| &**add).collect()
            }
            CommitComparison::MovedFile { rewrite, file } => Vec::from_iter(
                self.work.rewrites[rewrite].data_files().nth(file).map(|touched| &*touched.add),
            ),
        }
    }

    fn compare(&self, comparison: CommitComparison) -> Result<ComparedRows> {
        let (store, rewrites) = (&self.table.store, &self.work.rewrites);
        let compared = match comparison {
            CommitComparison::Whole { rewrite } => ComparedRows::Faults(rewrites[rewrite].check(store)?),
            CommitComparison::MovedFile { rewrite, file } => {
                ComparedRows::Balance { rewrite, amount: rewrites[rewrite].share_of_balance(store, file)? }
            }
        };
        self.options.progress.advance();
        Ok(compared)
    }
}
