//! What is known of the tables under an output folder: the manifest, which is shared through git,
//! and this machine's own notes.

use std::fs;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::inventory::not_ours;
use super::notes::{BuildNotes, BuildScope, Scopes};
use super::output::{OutputFolder, exists, place_of};
use super::owner::TableOwner;
use super::{BuildMode, BuildOptions, BuildPlan};
use crate::error::{Error, OnPath, Result};
use crate::files::{in_real_folder, real_path};
use crate::spec::{Span, SpecFile, check_name};
use crate::suite::format::{FORMAT_VERSION, MANIFEST_FILE, Manifest, TableKind};
#[cfg(feature = "cli")]
use crate::suite::read::Suite;
use crate::suite::read::inventory::with_slashes;

/// The manifest and the notes of one output folder.
pub struct Records {
    /// The manifest, which is empty if the folder has none.
    pub manifest: Manifest,
    /// Whether the manifest was there, which shows the folder to be a suite of dat's.
    pub had_manifest: bool,
    /// This machine's own notes.
    pub notes: BuildNotes,
    /// The folder that dat runs in. A spec's path in the manifest starts from this or from `beside`.
    pub here: PathBuf,
    /// The output folder's parent.
    pub beside: PathBuf,
    out: PathBuf,
    mode: BuildMode,
}

/// Reads a folder's manifest, if it has one. It is an error if the file is not a manifest of dat's.
pub fn read_manifest(out: &Path) -> Result<Option<Manifest>> {
    let path = out.join(MANIFEST_FILE);
    if !exists(&path)? {
        return Ok(None);
    }
    let bytes = fs::read(&path).on_path("read", &path)?;
    let manifest: Manifest = serde_json::from_slice(&bytes).map_err(|_| not_ours(&path))?;
    if manifest.tables.keys().any(|name| check_name(name, Span::default()).is_err()) {
        return Err(not_ours(&path));
    }
    if manifest.format_version > FORMAT_VERSION {
        return Err(Error::unsupported(format!(
            "{} is of format {}, which a newer dat wrote; this one writes {FORMAT_VERSION}",
            path.display(),
            manifest.format_version
        )));
    }
    Ok(Some(manifest))
}

impl Records {
    /// Reads the records of a suite that is about to be built or checked. The manifest then names this dat.
    pub fn read(output: &OutputFolder) -> Result<Self> {
        let mut records = Self::empty(&output.absolute, BuildMode::Suite)?;
        records.notes = BuildNotes::read(&output.path)?;
        match read_manifest(&output.path)? {
            Some(manifest) => {
                records.manifest = manifest;
                records.had_manifest = true;
            }
            None => records.notes.scopes = Scopes::default(),
        }
        records.manifest.dat_version = Some(env!("CARGO_PKG_VERSION").to_owned());
        Ok(records)
    }

    /// Reads the records of a suite that is about to be used.
    #[cfg(feature = "cli")]
    pub fn of_suite(suite: &Suite) -> Result<Self> {
        let out = dunce::canonicalize(suite.root()).on_path("read", suite.root())?;
        Ok(Self {
            manifest: suite.manifest.clone(),
            had_manifest: true,
            notes: BuildNotes::read(suite.root())?,
            ..Self::empty(&out, BuildMode::Suite)?
        })
    }

    /// The records of a folder of which nothing is known. `out` is its absolute path.
    pub fn empty(out: &Path, mode: BuildMode) -> Result<Self> {
        Ok(Self {
            manifest: Manifest::empty(),
            had_manifest: false,
            notes: BuildNotes::default(),
            here: dunce::canonicalize(".").on_path("read", Path::new("."))?,
            beside: out.parent().unwrap_or(out).to_owned(),
            out: out.to_owned(),
            mode,
        })
    }

    /// Replaces the manifest and the notes in an output folder.
    pub fn write(&self, output: &OutputFolder) -> Result<()> {
        output.replace(MANIFEST_FILE, &self.manifest.to_json())?;
        self.notes.write(output)
    }

    /// Notes what a build was asked for.
    pub fn note_scopes(&mut self, options: &BuildOptions) {
        self.notes.scopes.built_in = Some(self.beside.clone());
        if options.is_standard {
            self.notes.scopes.add(BuildScope { specs: None, only: options.only.clone() });
        } else if options.texts.is_empty() {
            for path in &options.paths {
                let place = if path.is_dir() { real_path(path) } else { in_real_folder(path) };
                let specs = Some(self.spell_for_notes(&place));
                self.notes.scopes.add(BuildScope { specs, only: options.only.clone() });
            }
        }
    }

    /// The folder of the table of this name, if it is built.
    pub fn folder_of(&self, table: &str) -> Option<PathBuf> {
        let folders = TableKind::ALL.map(|kind| self.out.join(place_of(self.mode, kind, table)));
        folders.into_iter().find(|folder| folder.is_dir())
    }

    /// A spec's path for the manifest, and for the notes. The manifest keeps a spelling that still leads to the file.
    pub fn spell(&self, spec: &Path, table: &str) -> (String, PathBuf) {
        let real = in_real_folder(spec);
        (self.spell_for_manifest(&real, table), self.spell_for_notes(&real))
    }

    fn spell_for_manifest(&self, real: &Path, table: &str) -> String {
        let bases = [&self.here, &self.beside];
        if let Some(listed) = self.manifest.tables.get(table)
            && bases.iter().any(|base| base.join(&listed.spec) == real)
        {
            return listed.spec.clone();
        }
        match bases.iter().find_map(|base| real.strip_prefix(base).ok()) {
            Some(relative) => with_slashes(relative),
            None => real.to_string_lossy().into_owned(),
        }
    }

    fn spell_for_notes(&self, real: &Path) -> PathBuf {
        real.strip_prefix(&self.beside).unwrap_or(real).to_owned()
    }

    /// Where the notes say that a listed table's spec was, unless the manifest has moved on since.
    pub fn noted_spec_of(&self, table: &str) -> Option<PathBuf> {
        let listed = self.manifest.tables.get(table)?;
        let note = self.notes.tables.get(table)?;
        if note.entry.spec == listed.spec { Some(self.beside.join(&note.spec)) } else { None }
    }

    /// Where a listed table's spec was when it was last built.
    pub fn spec_of(&self, table: &str) -> Option<PathBuf> {
        if let Some(spec) = self.noted_spec_of(table) {
            return Some(spec);
        }
        let listed = self.manifest.tables.get(table)?;
        // The manifest does not say which folder the path starts from, so the likelier one is taken.
        let places = [self.here.join(&listed.spec), self.beside.join(&listed.spec)];
        let with_file = places.iter().find(|place| place.exists());
        let with_folder = places.iter().find(|place| place.parent().is_some_and(Path::exists));
        with_file.or(with_folder).or(places.first()).cloned()
    }

    /// Refuses each table of the plan whose name a spec outside this build has built, and still describes.
    pub fn defend_names(&self, plan: &mut BuildPlan) {
        let in_build: HashSet<PathBuf> = plan.files.iter().map(|file| in_real_folder(&file.path)).collect();
        let listed: HashMap<String, &String> =
            self.manifest.tables.keys().map(|name| (name.to_lowercase(), name)).collect();
        let mut described: HashMap<PathBuf, HashSet<String>> = HashMap::default();
        for table in 0..plan.tables.len() {
            let name = plan.tables[table].table.name.to_lowercase();
            let Some(listed) = listed.get(&name) else { continue };
            let Some(other) = self.spec_of(listed) else { continue };
            if in_build.contains(&other) || !other.is_file() || self.owner_of(listed) == TableOwner::Standard
            {
                continue;
            }
            let names_in_other = described.entry(other.clone()).or_insert_with(|| lowercase_names_in(&other));
            if names_in_other.contains(&name) {
                plan.refuse_name(table, other.strip_prefix(&self.here).unwrap_or(&other));
            }
        }
    }
}

fn lowercase_names_in(spec: &Path) -> HashSet<String> {
    let Ok(file) = SpecFile::read(spec) else { return HashSet::default() };
    file.load().tables.iter().map(|table| table.name.to_lowercase()).collect()
}
