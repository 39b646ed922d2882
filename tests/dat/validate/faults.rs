//! Every code of a table is triggered by a case in `faults.yaml` or `proof.yaml`, and no case gives another fault.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use delta_dat::{Code, Report, Severity, ValidateOptions, validate};
use rayon::prelude::*;
use regex::bytes::Regex;
use serde::Deserialize;

use super::{built, files_under, printed, report, serious_codes};

#[derive(Deserialize)]
pub struct Faults {
    pub tables: BTreeMap<String, String>,
    pub cases: Vec<Case>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub codes: Vec<u16>,
    /// Those of the codes that are errors as a rule, and here only warnings.
    #[serde(default)]
    unproven: BTreeSet<u16>,
    pub table: String,
    #[serde(default)]
    edit: Vec<(String, String, String)>,
    #[serde(default)]
    remove: Vec<String>,
    #[serde(default)]
    write: BTreeMap<String, String>,
    #[serde(default)]
    folders: Vec<String>,
    at: Option<String>,
}

pub fn faults() -> Faults {
    let mut faults: Faults = serde_yaml::from_str(include_str!("faults.yaml")).unwrap();
    let more: Faults = serde_yaml::from_str(include_str!("proof.yaml")).unwrap();
    faults.tables.extend(more.tables);
    faults.cases.extend(more.cases);
    faults
}

/// The files whose paths match a regular expression. A number stands for that version's commit, and `@` with a
/// number for the first file that the commit adds.
pub fn matching(root: &Path, pattern: &str) -> Vec<PathBuf> {
    if let Some(version) = pattern.strip_prefix('@') {
        let path = first_path(root, version);
        return vec![root.join(&*percent_encoding::percent_decode_str(&path).decode_utf8().unwrap())];
    }
    let pattern =
        pattern.parse::<u64>().map_or(pattern.to_owned(), |version| format!("log/{version:020}.json"));
    let pattern = regex::Regex::new(&pattern).unwrap();
    let mut files = files_under(root);
    files.retain(|file| pattern.is_match(file.strip_prefix(root).unwrap().to_str().unwrap()));
    files
}

/// The `path` of a commit's first `add`, if there is one.
fn first_path(root: &Path, version: &str) -> String {
    let commit =
        matching(root, version).pop().map(|file| fs::read_to_string(file).unwrap()).unwrap_or_default();
    let found = regex::Regex::new(r#""add":\{"path":"([^"]*)""#).unwrap().captures(&commit);
    found.map(|found| found[1].to_owned()).unwrap_or_default()
}

/// Makes the changes to a table that a case lists.
pub fn plant_fault(root: &Path, case: &Case) {
    let (root_text, first) = (root.to_str().unwrap(), first_path(root, "0"));
    for (file, from, to) in &case.edit {
        let files = matching(root, file);
        let file = files.first().unwrap_or_else(|| panic!("{case:?}: no file is {file}"));
        // A `'` stands for a quote at any depth of escaping; in a replacement, for `\"`.
        let pattern = Regex::new(&from.replace('\'', r#"\\*""#)).unwrap();
        let to = to.replace('\'', "\\\"").replace("FIRST", &first).replace("ROOT", root_text);
        let bytes = fs::read(file).unwrap();
        assert!(
            pattern.is_match(&bytes),
            "{case:?}: `{from}` is not in\n{}",
            String::from_utf8_lossy(&bytes)
        );
        let modified = file.metadata().unwrap().modified().unwrap();
        fs::write(file, pattern.replace(&bytes, to.as_bytes())).unwrap();
        fs::File::options().write(true).open(file).unwrap().set_modified(modified).unwrap();
    }
    for pattern in &case.remove {
        let files = matching(root, pattern);
        assert!(!files.is_empty(), "{case:?}: no file is {pattern}");
        for file in files {
            fs::remove_file(file).unwrap();
        }
    }
    let log = root.join("_delta_log");
    for (name, text) in &case.write {
        fs::write(log.join(name), text.replace("FIRST", &first).replace("ROOT", root_text)).unwrap();
    }
    for name in &case.folders {
        fs::create_dir(log.join(name)).unwrap();
    }
}

/// The codes of errors that the report has only as warnings.
fn unproven(report: &Report) -> BTreeSet<u16> {
    let mut codes = BTreeSet::new();
    for code in report.codes() {
        let mut of_code = report.diagnostics.iter().filter(|found| found.code == code);
        if of_code.all(|found| found.severity < code.severity) {
            codes.insert(code.number);
        }
    }
    codes
}

/// Says what the validator reported, if that is not what the case expects.
fn mismatch(case: &Case, tables: &BTreeMap<String, String>) -> Option<String> {
    let table = built(tables.get(&case.table).unwrap_or(&case.table));
    plant_fault(&table.root, case);
    let report = report(&table.root);
    super::shards::assert_shards_merge_to(&report, &table.root, &ValidateOptions::default(), 3);
    super::quick::assert_quick_agrees_with(&report, &table.root);
    let mut codes = BTreeSet::new();
    let mut places = Vec::new();
    for found in &report.diagnostics {
        if found.severity > Severity::Info || case.codes.contains(&found.code.number) {
            codes.insert(found.code.number);
            places.push(found.location.to_string());
        }
    }
    let is_placed = case.at.as_ref().is_none_or(|at| places.iter().any(|place| place.ends_with(at)));
    if codes == case.codes.iter().copied().collect() && is_placed && unproven(&report) == case.unproven {
        return None;
    }
    Some(format!("{case:?}\ngot\n{}", printed(&report)))
}

#[test]
fn each_fault_gives_its_codes_and_no_other() {
    let Faults { tables, cases } = faults();
    let failures: Vec<_> = cases.par_iter().filter_map(|case| mismatch(case, &tables)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_tables_are_valid_before_they_are_edited() {
    for (name, spec) in faults().tables {
        let table = built(&spec);
        for log_only in [false, true] {
            let report =
                validate(&table.root, &ValidateOptions { log_only, ..ValidateOptions::default() }).unwrap();
            assert!(serious_codes(&report).is_empty(), "{name}: {}", printed(&report));
        }
    }
}

#[test]
fn every_code_has_a_case() {
    let mut covered: BTreeSet<u16> = faults().cases.into_iter().flat_map(|case| case.codes).collect();
    covered.extend(super::alarms::CODES);
    covered.extend(super::footers::CODES);
    covered.extend(crate::catalog::validate::CODES);
    let is_leaf = |code: &Code| !Code::all().any(|other| other.parent() == Some(*code));
    let uncovered: Vec<_> = Code::all()
        .filter(is_leaf)
        .map(|code| code.number)
        .filter(|number| *number >= 2000 && !covered.contains(number))
        .collect();
    assert_eq!(uncovered, [0; 0]);
}
