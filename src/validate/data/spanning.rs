//! The faults that span files, which no shard can judge from its own: values that two files share, and rows
//! that a commit loses or gains while it claims only to move them.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::unique::{PackedValues, UniqueValues};
use super::{DataWork, FileFindings};
use crate::error::{Error, Result};
use crate::reader::store::Store;
use crate::validate::diagnostics::DiagnosticSink;

/// What some files contribute to the faults that span files.
#[derive(Default, Serialize, Deserialize)]
pub struct SpanningEvidence {
    /// The values that no other file may have, by the file's index in [`DataWork::files`].
    values: BTreeMap<usize, PackedValues>,
    /// By a commit's index in [`DataWork::rewrites`], the hashes of the rows that it moves in, less those that it
    /// moves out. `None` if one of its files cannot be read, which has been reported by itself.
    balances: BTreeMap<usize, Option<u64>>,
}

impl SpanningEvidence {
    pub(super) fn add_values(&mut self, file: usize, values: &UniqueValues) {
        if let Some(packed) = values.packed() {
            self.values.insert(file, packed);
        }
    }

    pub(super) fn add_to_balance(&mut self, rewrite: usize, amount: Option<u64>) {
        let balance = self.balances.entry(rewrite).or_insert(Some(0));
        *balance = balance.zip(amount).map(|(sum, amount)| sum.wrapping_add(amount));
    }

    /// Adds what other files contribute.
    pub fn merge(&mut self, other: Self) {
        self.values.extend(other.values);
        for (rewrite, amount) in other.balances {
            self.add_to_balance(rewrite, amount);
        }
    }

    /// Reports the faults, once every file has contributed. It reads only the commits that do not balance.
    pub fn judge(self, store: &Store, work: &DataWork, findings: &mut FileFindings) -> Result<()> {
        let mut taken = UniqueValues::default();
        for (index, packed) in self.values {
            let (path, claims) = work.files.get_index(index).ok_or_else(not_in_log)?;
            let mut diagnostics = DiagnosticSink::default();
            taken.merge(packed.unpack()?, path, &mut diagnostics);
            findings.add_file(store, claims, diagnostics);
        }
        let mut unbalanced = Vec::new();
        for (index, balance) in self.balances {
            if balance.is_some_and(|sum| sum != 0) {
                unbalanced.push(work.rewrites.get(index).ok_or_else(not_in_log)?);
            }
        }
        let found = unbalanced.par_iter().map(|rewrite| rewrite.check(store)).collect::<Result<Vec<_>>>()?;
        for diagnostic in found.into_iter().flatten() {
            findings.diagnostics.push(diagnostic);
        }
        Ok(())
    }
}

fn not_in_log() -> Error {
    Error::malformed("a shard's report is about a file or a commit that the log does not have")
}
