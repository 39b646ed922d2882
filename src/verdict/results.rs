//! All that a `dat test` found. The JSON report is this, and every other report is made from it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};
use std::sync::LazyLock;

use include_dir::Dir;
use serde::{Deserialize, Serialize};

use super::causes::traits_of_table;
use super::{Run, is_standard_table};
use crate::error::{Error, OnPath, Result};
use crate::runner::CheckResult;
use crate::suite::read::whole::path_in_delta;
use crate::suite::read::{BuiltTable, Suite, read_json};

/// Version 1 has little beside the outcomes. Every field that it lacks has a default.
const FORMAT_VERSION: u32 = 2;
const LONGEST_SPEC_BYTES: u64 = 32 << 10;

/// The runs of one or more `dat test` commands, and the tables that they were on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestResults {
    pub format_version: u32,
    /// The versions of dat that ran the checks. Only merged reports have several.
    #[serde(default)]
    pub dat_versions: BTreeSet<String>,
    /// Whether `dat report` made it from other reports.
    #[serde(default)]
    pub merged: bool,
    pub tables: BTreeMap<String, TableSummary>,
    /// The text of the specs whose tables have a failure, by path.
    pub specs: BTreeMap<String, String>,
    pub runs: Vec<Run>,
    /// The options that chose each engine that could not start. The cause can quote a secret, so it stays out.
    #[serde(default)]
    pub not_started: BTreeSet<String>,
}

/// What a report shows of a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableSummary {
    pub spec: String,
    pub description: String,
    pub digest: String,
    /// The table features that the latest protocol lists or implies.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub features: Vec<String>,
    /// The ids of the protocol's rules that it exercises.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub covers: Vec<String>,
    /// What else it has that can tell one cause from another.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub traits: BTreeSet<String>,
    /// The size of the Delta table's files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<u64>,
}

impl TableSummary {
    /// The protocol area: the folder that holds the spec.
    pub fn area(&self) -> &str {
        let folder = Path::new(&self.spec).parent().and_then(Path::file_name);
        folder.and_then(|name| name.to_str()).unwrap_or("other")
    }
}

impl TestResults {
    /// Results for these tables of a suite, with no runs yet.
    pub fn new<'a>(suite: &Suite, tables: impl IntoIterator<Item = &'a BuiltTable>) -> Self {
        let mut summaries = BTreeMap::new();
        for table in tables {
            if let Some(entry) = suite.manifest.tables.get(table.name()) {
                let summary = TableSummary {
                    spec: entry.spec.clone(),
                    description: table.info.description.clone(),
                    digest: entry.digest.clone(),
                    features: entry.features.clone(),
                    covers: table.info.covers.clone(),
                    traits: traits_of_table(table),
                    bytes: Some(size_of_delta_table(table)),
                };
                summaries.insert(table.name().to_owned(), summary);
            }
        }
        Self {
            tables: summaries,
            dat_versions: [env!("CARGO_PKG_VERSION").to_owned()].into(),
            ..Self::empty()
        }
    }

    /// Results with no runs, to which others can be added.
    pub(super) fn empty() -> Self {
        Self {
            format_version: FORMAT_VERSION,
            dat_versions: BTreeSet::new(),
            merged: false,
            tables: BTreeMap::new(),
            specs: BTreeMap::new(),
            runs: Vec::new(),
            not_started: BTreeSet::new(),
        }
    }

    /// Reads a JSON report of any format version.
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_any_version(path).map_err(|error| {
            let hint = "`dat validate --merge` takes the shards of a validation";
            Error::new(error.kind(), format!("{error} (a JSON report of `dat test` is expected); {hint}"))
        })
    }

    fn read_any_version(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct ReportVersion {
            format_version: u32,
        }
        let version = read_json::<ReportVersion>(path)?.format_version;
        if !(1..=FORMAT_VERSION).contains(&version) {
            let cause = format!("its format is version {version}, and this dat reads 1 to {FORMAT_VERSION}");
            return Err(cause).on_path("read", path);
        }
        read_json(path)
    }

    /// The verdict on all of the runs.
    pub fn fails(&self) -> bool {
        self.runs.is_empty() || !self.not_started.is_empty() || self.runs.iter().any(Run::fails)
    }

    /// A sentence for each engine that could not start.
    pub fn absent_engines(&self) -> Vec<String> {
        self.not_started.iter().map(|options| format!("the engine of `{options}` could not start")).collect()
    }

    /// The digests of the suites that the runs were on. Reports of format version 1 name none.
    pub fn suites(&self) -> BTreeSet<&str> {
        self.runs.iter().flat_map(|run| &run.parts).map(|part| part.suite.as_str()).collect()
    }

    /// The table of a result.
    pub fn table(&self, result: &CheckResult) -> &TableSummary {
        static UNLISTED: LazyLock<TableSummary> = LazyLock::new(TableSummary::default);
        self.tables.get(&result.table).unwrap_or(&UNLISTED)
    }

    /// Adds the specs of tables that have a failure, where they are found under `folder`.
    pub fn quote_specs(&mut self, folder: &Path) {
        for spec in self.failing_specs(|_, _| true) {
            if let Some(text) = quotable_spec(folder, Path::new(&spec)) {
                self.specs.insert(spec, text);
            }
        }
    }

    /// Adds the specs of standard tables that have a failure, from the copy of `specs/` that is in the program.
    pub fn quote_standard_specs(&mut self, standard: &Dir) {
        for spec in self.failing_specs(is_standard_table) {
            let file = spec.split_once('/').and_then(|(_, path)| standard.get_file(path));
            if let Some(text) = file.and_then(|file| file.contents_utf8()) {
                self.specs.insert(spec, text.to_owned());
            }
        }
    }

    fn failing_specs(&self, is_wanted: impl Fn(&str, &TableSummary) -> bool) -> BTreeSet<String> {
        let mut specs = BTreeSet::new();
        for result in self.runs.iter().flat_map(|run| &run.results) {
            let table = self.table(result);
            if result.outcome.is_failure() && is_wanted(&result.table, table) {
                specs.insert(table.spec.clone());
            }
        }
        specs
    }
}

fn size_of_delta_table(table: &BuiltTable) -> u64 {
    let files = table.files.records.iter().filter(|(path, _)| path_in_delta(path).is_some());
    files.map(|(_, record)| record.size).sum()
}

/// Reports get published, so a manifest cannot pull in anything but a small YAML file under `folder`.
fn quotable_spec(folder: &Path, spec: &Path) -> Option<String> {
    let mut path = folder.to_owned();
    for component in spec.components() {
        let Component::Normal(name) = component else { return None };
        path.push(name);
        if name.as_encoded_bytes().starts_with(b".") || path.is_symlink() {
            return None;
        }
    }
    let is_yaml = path.extension().is_some_and(|ending| ending == "yaml" || ending == "yml");
    let file = path.metadata().ok()?;
    if !is_yaml || !file.is_file() || file.len() > LONGEST_SPEC_BYTES {
        return None;
    }
    std::fs::read_to_string(path).ok()
}
