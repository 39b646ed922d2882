//! `dat validate`, `dat explain` and the reader under them.

mod advice;
mod alarms;
mod command;
mod corpus;
mod corruption;
mod encodings;
mod faults;
mod footers;
mod impact;
mod leniency;
mod other_writers;
mod quick;
pub mod served;
mod shards;
mod suite;
mod versions;
mod warehouse;

use std::fs;
use std::path::{Path, PathBuf};

use delta_dat::internals::TableKind;
use delta_dat::{CatalogAnswer, Report, ValidateOptions, validate, validate_in_catalog};
use tempfile::TempDir;

/// A table built from a spec, in a folder that goes when this does.
pub struct Built {
    folder: TempDir,
    pub root: PathBuf,
}

pub fn built(spec: &str) -> Built {
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (folder.path().join("table.yaml"), folder.path().join("out"));
    fs::write(&file, spec).unwrap();
    let summary = delta_dat::build(&delta_dat::BuildOptions::new([file], &out)).unwrap();
    let mistakes: Vec<_> = summary.diagnostics.iter().map(ToString::to_string).collect();
    assert!(summary.built == 1, "{spec}\n{}{:?}", mistakes.join("\n"), summary.errors);
    let roots = TableKind::ALL.map(|kind| out.join(kind.folder()).join("table/delta"));
    Built { folder, root: roots.into_iter().find(|root| root.exists()).unwrap() }
}

/// What the validator says of a table, with its usual options.
pub fn report(root: &Path) -> Report {
    validate(root, &ValidateOptions::default()).unwrap()
}

/// What the validator says of a built table, with its catalog's answer if it has one.
pub fn report_in_catalog(root: &Path, answer: Option<&CatalogAnswer>) -> Report {
    validate_in_catalog(root, answer, &ValidateOptions::default()).unwrap()
}

/// The codes of the warnings and errors in a report.
pub fn serious_codes(report: &Report) -> Vec<String> {
    report.codes().iter().map(ToString::to_string).collect()
}

fn printed(report: &Report) -> String {
    report.diagnostics.iter().map(|found| format!("{found}\n")).collect()
}

/// Every file under a folder, in order.
pub fn files_under(root: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(root).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}
