//! What is known of the tables under an output folder: the manifest, which is shared through git,
//! and this machine's own notes on what each table was built from.

use std::collections::BTreeMap;
use std::ffi::{CStr, OsStr};
use std::fs;
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::inventory::{hash_of, not_ours};
use super::output::{Output, exists};
use super::{Options, Plan};
use crate::error::{Context, Error, Result};

use crate::spec::{Span, SpecFile, TableSpec, check_name};
use crate::suite::format::{FORMAT_VERSION, MANIFEST_FILE, Manifest, ManifestEntry};
use crate::writer::folder::pretty_json;

const NOTES_FILE: &str = ".dat-build/notes.json";

/// Losing these costs only a rebuild.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// The spec, from the output folder's parent if it is inside that.
    pub spec: PathBuf,
    /// A hash of everything that the table was made from.
    pub inputs: String,
    /// The output folder, for a table whose paths name it.
    pub absolute_out: Option<PathBuf>,
    pub checks: usize,
    pub entry: ManifestEntry,
}

pub struct Records {
    pub manifest: Manifest,
    /// Whether the manifest was there, which shows the folder to be a suite of dat's.
    pub had_manifest: bool,
    pub notes: BTreeMap<String, Note>,
    /// The folders that a spec's path in the manifest may start from: this one, and the output folder's parent.
    bases: [PathBuf; 2],
}

/// Any other build of dat may write other bytes, whatever its version says.
static PROGRAM: LazyLock<String> = LazyLock::new(|| {
    let file = shared_library()
        .map_or_else(std::env::current_exe, Ok)
        .and_then(fs::metadata)
        .map(|file| (file.len(), file.mtime(), file.mtime_nsec()));
    format!("{} {:?}", env!("CARGO_PKG_VERSION"), file.ok())
});

/// The file that holds this code, where another program, such as Python, has loaded it.
fn shared_library() -> Option<PathBuf> {
    let mut found = MaybeUninit::<libc::Dl_info>::uninit();
    // SAFETY: on success `dladdr` fills `found`, whose name lives for as long as this code is loaded.
    let name = unsafe {
        let succeeded = libc::dladdr(shared_library as *const _, found.as_mut_ptr()) != 0;
        let name = succeeded.then(|| found.assume_init().dli_fname).filter(|name| !name.is_null())?;
        CStr::from_ptr(name)
    };
    // A program's own name is as it was typed.
    Some(PathBuf::from(OsStr::from_bytes(name.to_bytes()))).filter(|path| path.is_absolute())
}

/// `None` if there is none; an error if the file is not a manifest of dat's.
pub fn read_manifest(out: &Path) -> Result<Option<Manifest>> {
    let path = out.join(MANIFEST_FILE);
    if !exists(&path)? {
        return Ok(None);
    }
    let manifest = serde_json::from_slice::<Manifest>(&fs::read(&path).on_path("read", &path)?).ok();
    match manifest
        .filter(|manifest| manifest.tables.keys().all(|name| check_name(name, Span::default()).is_ok()))
    {
        Some(manifest) if manifest.format_version > FORMAT_VERSION => Err(Error(format!(
            "{} is of format {}, which a newer dat wrote; this one writes {FORMAT_VERSION}",
            path.display(),
            manifest.format_version
        ))),
        Some(manifest) => Ok(Some(manifest)),
        None => Err(not_ours(&path)),
    }
}

pub fn hash_of_file(file: &SpecFile) -> u128 {
    xxhash_rust::xxh3::xxh3_128(file.text.as_bytes())
}

pub fn inputs_of(file_hash: u128, table: &TableSpec) -> String {
    let mut hash = Xxh3::new();
    [PROGRAM.as_bytes(), table.name.as_bytes(), &file_hash.to_le_bytes()]
        .into_iter()
        .for_each(|part| hash.update(part));
    for path in table.input_files() {
        hash.update(&path.is_file().then(|| hash_of(&path).ok()).flatten().unwrap_or(0).to_le_bytes());
    }
    format!("{:032x}", hash.digest128())
}

/// A path without links or dots in its folder, even if the file itself is gone.
fn normalised(path: &Path) -> PathBuf {
    let existing = path.ancestors().skip(1).find_map(|folder| {
        Some((
            if folder.as_os_str().is_empty() { Path::new(".") } else { folder }.canonicalize().ok()?,
            folder,
        ))
    });
    existing.map_or_else(
        || path.to_owned(),
        |(real, folder)| real.join(path.strip_prefix(folder).unwrap_or(path)),
    )
}

impl Records {
    pub fn read(output: &Output) -> Result<Self> {
        let manifest = read_manifest(&output.path)?;
        let notes = output.path.join(NOTES_FILE);
        let notes = exists(&notes)?
            .then(|| serde_json::from_slice::<BTreeMap<String, Note>>(&fs::read(&notes).ok()?).ok())
            .flatten();
        let notes = notes
            .unwrap_or_default()
            .into_iter()
            .filter(|(name, _)| check_name(name, Span::default()).is_ok())
            .collect();
        Ok(Self {
            had_manifest: manifest.is_some(),
            manifest: manifest.unwrap_or_else(empty_manifest),
            notes,
            ..Self::none(output)?
        })
    }

    pub fn none(output: &Output) -> Result<Self> {
        let here = Path::new(".").canonicalize().on_path("read", Path::new("."))?;
        let bases = [here, output.absolute.parent().unwrap_or(&output.absolute).to_owned()];
        Ok(Self { manifest: empty_manifest(), had_manifest: false, notes: BTreeMap::new(), bases })
    }

    pub fn write(&self, output: &Output) -> Result<()> {
        output.replace(MANIFEST_FILE, &pretty_json(&self.manifest))?;
        output.replace(NOTES_FILE, &pretty_json(&self.notes))
    }

    /// A spec's path for the manifest, and for the notes. The manifest keeps a spelling that still leads to the file.
    pub fn spell(&self, spec: &Path, table: &str) -> (String, PathBuf) {
        let real = normalised(spec);
        let known = self
            .manifest
            .tables
            .get(table)
            .map(|entry| Path::new(&entry.spec))
            .filter(|known| self.bases.iter().any(|base| base.join(known) == real));
        let shared = known
            .or_else(|| self.bases.iter().find_map(|base| real.strip_prefix(base).ok()))
            .unwrap_or(&real);
        (shared.to_string_lossy().into_owned(), real.strip_prefix(&self.bases[1]).unwrap_or(&real).to_owned())
    }

    /// Where a listed table's spec was when it was last built.
    fn spec_of(&self, table: &str) -> Option<PathBuf> {
        let listed = self.manifest.tables.get(table)?;
        if let Some(note) = self.notes.get(table).filter(|note| note.entry.spec == listed.spec) {
            return Some(self.bases[1].join(&note.spec));
        }
        let places = self.bases.each_ref().map(|base| base.join(&listed.spec));
        places
            .iter()
            .find(|place| place.exists())
            .or_else(|| places.iter().find(|place| place.parent().is_some_and(Path::exists)))
            .or(places.first())
            .cloned()
    }

    /// A table of a spec outside this build keeps its name for as long as that spec describes it.
    pub fn defend_names(&self, plan: &mut Plan) {
        let in_build: HashSet<PathBuf> = plan.files.iter().map(|file| normalised(&file.path)).collect();
        let listed: HashMap<String, &String> =
            self.manifest.tables.keys().map(|name| (name.to_lowercase(), name)).collect();
        let mut described: HashMap<PathBuf, HashSet<String>> = HashMap::default();
        for table in 0..plan.tables.len() {
            let name = plan.tables[table].table.name.to_lowercase();
            let Some(other) = listed
                .get(&name)
                .and_then(|listed| self.spec_of(listed))
                .filter(|other| !in_build.contains(other) && other.is_file())
            else {
                continue;
            };
            let names = |path: &PathBuf| {
                SpecFile::read(path)
                    .into_iter()
                    .flat_map(|file| file.load().tables)
                    .map(|table| table.name.to_lowercase())
                    .collect()
            };
            if described.entry(other.clone()).or_insert_with_key(names).contains(&name) {
                plan.refuse_name(table, other.strip_prefix(&self.bases[0]).unwrap_or(&other));
            }
        }
    }

    /// The listed tables that no spec describes any more, of those from the folders that were asked for.
    pub fn orphans(&self, plan: &Plan, options: &Options) -> Vec<String> {
        // The folder that specs in memory stand for need not exist.
        let folder = |path: &PathBuf| match path.is_dir() {
            true => path.canonicalize().ok(),
            false => (!options.texts.is_empty()).then(|| normalised(path)),
        };
        let folders: Vec<PathBuf> = options.paths.iter().filter_map(folder).collect();
        let described: HashSet<&str> =
            plan.tables.iter().map(|planned| planned.table.name.as_str()).collect();
        let files: HashMap<PathBuf, usize> =
            plan.files.iter().map(|file| normalised(&file.path)).zip(0..).collect();
        // A spec that was moved and broken at once may still be a table's.
        let broken_stems: Vec<String> = (0..plan.files.len())
            .filter(|file| plan.is_broken(*file))
            .flat_map(|file| plan.files[file].likely_names())
            .collect();
        let is_orphan = |name: &&String| {
            let spec_is_gone = |spec: &PathBuf| match files.get(spec) {
                Some(file) => !plan.is_broken(*file),
                None => {
                    spec.symlink_metadata().is_err()
                        && !broken_stems.iter().any(|stem| {
                            name.strip_prefix(stem)
                                .is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
                        })
                }
            };
            let spec = (!described.contains(name.as_str()) && plan.selects(name))
                .then(|| self.spec_of(name))
                .flatten();
            spec.is_some_and(|spec| {
                folders.iter().any(|folder| spec.starts_with(folder)) && spec_is_gone(&spec)
            })
        };
        self.manifest.tables.keys().filter(is_orphan).cloned().collect()
    }
}

fn empty_manifest() -> Manifest {
    Manifest { format_version: FORMAT_VERSION, tables: BTreeMap::new() }
}
