//! This machine's own notes on a suite: what each table was built from, and what builds were asked for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[cfg(feature = "cli")]
use globset::Glob;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use super::output::{OutputFolder, PRIVATE_FOLDER, exists};
use super::{BuildPlan, PlannedTable};
use crate::error::Result;
use crate::suite::format::{ManifestEntry, pretty_json};
use crate::suite::read::inventory::{hash_of, in_hexadecimal};
use crate::suite::read::read_json;

const TABLES_FILE: &str = ".dat-build/notes.json";
const SCOPES_FILE: &str = ".dat-build/scopes.json";

/// Which build of dat this is. Any other may write other bytes, whatever its version says.
pub const PROGRAM: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("DAT_SOURCES_HASH"));

/// The notes on one suite. Losing them costs a rebuild, and the knowledge of which specs it is meant to cover.
#[derive(Debug, Default)]
pub struct BuildNotes {
    /// The note on each table, by its name.
    pub tables: BTreeMap<String, TableNote>,
    /// What builds were asked for.
    pub scopes: Scopes,
}

/// What one table was built from. The notes of dat 0.1.0 lack the fields that have defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableNote {
    /// The spec, from the output folder's parent if it is inside that.
    pub spec: PathBuf,
    /// Whether the spec was given as a text, so that no file need have its path.
    #[serde(default)]
    pub in_memory: bool,
    /// The hash that [`SourceHashes`] gave.
    #[serde(default)]
    pub source: String,
    /// The [`PROGRAM`] that built it.
    #[serde(default)]
    pub program: String,
    /// The output folder, for a table whose paths name it.
    pub absolute_out: Option<PathBuf>,
    /// How many checks the table has.
    pub checks: usize,
    /// What the build put in the manifest.
    pub entry: ManifestEntry,
}

/// What the builds of a suite were asked for. It tells a new spec from one that was left out on purpose.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Scopes {
    /// The output folder's parent at the last build. It differs once the suite has been moved.
    pub built_in: Option<PathBuf>,
    /// One scope for each spec file or folder that a build was given.
    pub asked: Vec<BuildScope>,
}

/// Some specs, and which of their tables were to be built.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BuildScope {
    /// A spec file or folder, spelt as [`TableNote::spec`] is. `None` stands for the standard suite.
    pub specs: Option<PathBuf>,
    /// The globs of `--only`.
    pub only: Vec<String>,
}

impl BuildScope {
    /// Whether its globs select a table.
    #[cfg(feature = "cli")]
    pub fn selects(&self, table: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|glob| glob_matches(glob, table))
    }
}

#[cfg(feature = "cli")]
fn glob_matches(glob: &str, table: &str) -> bool {
    Glob::new(glob).is_ok_and(|glob| glob.compile_matcher().is_match(table))
}

impl Scopes {
    /// Widens what the suite is meant to cover.
    pub fn add(&mut self, scope: BuildScope) {
        let Some(known) = self.asked.iter_mut().find(|known| known.specs == scope.specs) else {
            self.asked.push(scope);
            return;
        };
        if known.only.is_empty() || scope.only.is_empty() {
            known.only.clear();
        } else {
            known.only.extend(scope.only);
            known.only.sort();
            known.only.dedup();
        }
    }
}

impl BuildNotes {
    /// Notes that are missing or malformed count as empty.
    pub fn read(out: &Path) -> Result<Self> {
        if !exists(&out.join(PRIVATE_FOLDER))? {
            return Ok(Self::default());
        }
        Ok(Self {
            tables: read_or_default(&out.join(TABLES_FILE))?,
            scopes: read_or_default(&out.join(SCOPES_FILE))?,
        })
    }

    /// Replaces the notes in an output folder.
    pub fn write(&self, output: &OutputFolder) -> Result<()> {
        output.replace(TABLES_FILE, &to_json(&self.tables))?;
        output.replace(SCOPES_FILE, &to_json(&self.scopes))
    }
}

fn read_or_default<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if exists(path)? && path.is_file() { Ok(read_json(path).unwrap_or_default()) } else { Ok(T::default()) }
}

/// JSON cannot hold a path that is not Unicode. Such notes are not worth failing a build for.
fn to_json(notes: &impl Serialize) -> Vec<u8> {
    pretty_json(&serde_json::to_value(notes).unwrap_or_default())
}

/// Hashes all that the tables of a plan are made from: the spec's text, and the files that it takes rows from.
pub struct SourceHashes {
    /// One for each spec file, which may describe many tables.
    texts: Vec<u128>,
}

impl SourceHashes {
    /// Hashes the text of each spec file.
    pub fn of(plan: &BuildPlan) -> Self {
        Self { texts: plan.files.iter().map(|file| xxh3_128(file.text.as_bytes())).collect() }
    }

    /// The hash of all that one table is made from.
    pub fn of_table(&self, planned: &PlannedTable) -> String {
        let mut hash = Xxh3::new();
        hash.update(planned.table.name.as_bytes());
        hash.update(&self.texts[planned.file].to_le_bytes());
        for path in planned.table.input_files() {
            // Building the table says what is wrong with a file that cannot be read.
            let content = if path.is_file() { hash_of(&path).unwrap_or(0) } else { 0 };
            hash.update(&content.to_le_bytes());
        }
        in_hexadecimal(hash.digest128())
    }
}
