//! What is known of the tables under an output folder: the manifest, which is shared through git,
//! and this machine's own notes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::inventory::not_ours;
use super::notes::{BuildNotes, BuildScope, Scopes};
use super::output::{OutputFolder, exists, place_of};
use super::owner::TableOwner;
use super::{BuildMode, BuildOptions, BuildPlan};
use crate::error::{Error, OnPath, Result};
use crate::spec::{Span, SpecFile, check_name};
use crate::suite::format::pretty_json;
use crate::suite::format::{FORMAT_VERSION, MANIFEST_FILE, Manifest, TableKind};
use crate::suite::read::Suite;
use crate::suite::read::inventory::with_slashes;

/// The manifest and the notes of one output folder.
pub struct Records {
    pub manifest: Manifest,
    /// Whether the manifest was there, which shows the folder to be a suite of dat's.
    pub had_manifest: bool,
    pub notes: BuildNotes,
    /// The folder that dat runs in. A spec's path in the manifest starts from this or from `beside`.
    pub here: PathBuf,
    /// The output folder's parent.
    pub beside: PathBuf,
    out: PathBuf,
    mode: BuildMode,
}

/// `None` if there is none; an error if the file is not a manifest of dat's.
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
        return Err(Error(format!(
            "{} is of format {}, which a newer dat wrote; this one writes {FORMAT_VERSION}",
            path.display(),
            manifest.format_version
        )));
    }
    Ok(Some(manifest))
}

/// A path without links or dots in its folder, even if the file itself is gone.
pub fn normalised(path: &Path) -> PathBuf {
    for folder in path.ancestors().skip(1) {
        let named = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        if let Ok(real) = dunce::canonicalize(named) {
            return real.join(path.strip_prefix(folder).unwrap_or(path));
        }
    }
    path.to_owned()
}

/// As [`normalised`], for a path that the user gave, which may be a folder.
fn normalised_file_or_folder(path: &Path) -> PathBuf {
    match dunce::canonicalize(path) {
        Ok(real) if real.is_dir() => real,
        _ => normalised(path),
    }
}

impl Records {
    /// Those of a suite that is about to be built or checked.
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
        Ok(records)
    }

    /// Those of a suite that is about to be used.
    pub fn of_suite(suite: &Suite) -> Result<Self> {
        let out = dunce::canonicalize(suite.root()).on_path("read", suite.root())?;
        Ok(Self {
            manifest: suite.manifest.clone(),
            had_manifest: true,
            notes: BuildNotes::read(suite.root())?,
            ..Self::empty(&out, BuildMode::Suite)?
        })
    }

    /// Those of a folder of which nothing is known. `out` is its absolute path.
    pub fn empty(out: &Path, mode: BuildMode) -> Result<Self> {
        Ok(Self {
            manifest: Manifest { format_version: FORMAT_VERSION, tables: BTreeMap::new() },
            had_manifest: false,
            notes: BuildNotes::default(),
            here: dunce::canonicalize(".").on_path("read", Path::new("."))?,
            beside: out.parent().unwrap_or(out).to_owned(),
            out: out.to_owned(),
            mode,
        })
    }

    pub fn write(&self, output: &OutputFolder) -> Result<()> {
        output.replace(MANIFEST_FILE, &pretty_json(&self.manifest))?;
        self.notes.write(output)
    }

    /// Notes what a build was asked for.
    pub fn note_scopes(&mut self, options: &BuildOptions) {
        self.notes.scopes.built_in = Some(self.beside.clone());
        if options.is_standard {
            self.notes.scopes.add(BuildScope { specs: None, only: options.only.clone() });
        } else if options.texts.is_empty() {
            for path in &options.paths {
                let specs = Some(self.spell_for_notes(&normalised_file_or_folder(path)));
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
        let real = normalised(spec);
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
        let (listed, note) = (self.manifest.tables.get(table)?, self.notes.tables.get(table)?);
        (note.entry.spec == listed.spec).then(|| self.beside.join(&note.spec))
    }

    /// Where a listed table's spec was when it was last built.
    pub fn spec_of(&self, table: &str) -> Option<PathBuf> {
        if let Some(spec) = self.noted_spec_of(table) {
            return Some(spec);
        }
        let listed = self.manifest.tables.get(table)?;
        let places = [self.here.join(&listed.spec), self.beside.join(&listed.spec)];
        let with_file = places.iter().find(|place| place.exists());
        let with_folder = places.iter().find(|place| place.parent().is_some_and(Path::exists));
        with_file.or(with_folder).or(places.first()).cloned()
    }

    /// A table of a spec outside this build keeps its name for as long as that spec describes it.
    pub fn defend_names(&self, plan: &mut BuildPlan) {
        let in_build: HashSet<PathBuf> = plan.files.iter().map(|file| normalised(&file.path)).collect();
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
            if described.entry(other.clone()).or_insert_with(|| lowercase_names_in(&other)).contains(&name) {
                plan.refuse_name(table, other.strip_prefix(&self.here).unwrap_or(&other));
            }
        }
    }

    /// The listed tables that no spec describes any more, of those that this build answers for.
    pub fn orphans(&self, plan: &BuildPlan, options: &BuildOptions) -> Vec<String> {
        let specs = SpecsOfBuild::new(plan, options);
        let described: HashSet<&str> =
            plan.tables.iter().map(|planned| planned.table.name.as_str()).collect();
        let mut orphans = Vec::new();
        for name in self.manifest.tables.keys() {
            if described.contains(name.as_str()) || !plan.selects(name) {
                continue;
            }
            let is_orphan = match self.owner_of(name) {
                TableOwner::Standard => options.is_standard && !specs.may_be_of_broken_spec(name),
                TableOwner::User if options.is_standard => false,
                TableOwner::User | TableOwner::Nobody => {
                    self.spec_of(name).is_some_and(|spec| specs.have_dropped(name, &spec))
                }
            };
            if is_orphan {
                orphans.push(name.clone());
            }
        }
        orphans
    }
}

fn lowercase_names_in(spec: &Path) -> HashSet<String> {
    let Ok(file) = SpecFile::read(spec) else { return HashSet::default() };
    file.load().tables.iter().map(|table| table.name.to_lowercase()).collect()
}

/// The specs that a build found, and where it looked for them.
struct SpecsOfBuild {
    folders: Vec<PathBuf>,
    /// Each file, and whether it has a mistake.
    is_broken: HashMap<PathBuf, bool>,
    /// What the tables of the broken files may be called, or their names begin with.
    broken_names: Vec<String>,
}

impl SpecsOfBuild {
    fn new(plan: &BuildPlan, options: &BuildOptions) -> Self {
        let mut specs = Self { folders: Vec::new(), is_broken: HashMap::default(), broken_names: Vec::new() };
        for path in &options.paths {
            // The folder that specs in memory stand for need not exist.
            if path.is_dir() || !options.texts.is_empty() {
                specs.folders.push(normalised_file_or_folder(path));
            }
        }
        for (number, file) in plan.files.iter().enumerate() {
            specs.is_broken.insert(normalised(&file.path), plan.is_broken(number));
            if plan.is_broken(number) {
                specs.broken_names.extend(file.likely_names());
            }
        }
        specs
    }

    /// Whether a table that no spec describes has surely lost its own, which was at `spec`.
    fn have_dropped(&self, table: &str, spec: &Path) -> bool {
        if !self.folders.iter().any(|folder| spec.starts_with(folder)) {
            return false;
        }
        match self.is_broken.get(spec) {
            Some(is_broken) => !is_broken,
            // A spec that was moved and broken at once may still be the table's.
            None => spec.symlink_metadata().is_err() && !self.may_be_of_broken_spec(table),
        }
    }

    fn may_be_of_broken_spec(&self, table: &str) -> bool {
        let mut endings = self.broken_names.iter().filter_map(|name| table.strip_prefix(name));
        endings.any(|ending| ending.is_empty() || ending.starts_with('_'))
    }
}
