//! Puts together the folder for an engine's tracker: the table, its spec, a script and a README.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use parquet::arrow::ArrowWriter;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::expectation::rows_after;
use super::readme::{BugReadme, BugStory};
use super::script::{ScriptJob, ScriptOutcome};
use super::smaller::FailureShape;
use super::witness::{TABLE_FOLDER, Testimony, Witness};
use super::{CheckBench, CheckCase};
use crate::compare::Rows;
use crate::engine::{Request, WriteRequest};
use crate::error::{Error, OnPath, Result};
use crate::files;
use crate::model;
use crate::reader::StoredTable;
use crate::runner::{CheckResult, copy_tree};
use crate::spec::Mistakes;
use crate::suite::format::{CATALOG_FILE, CheckKind, pretty_json};
use crate::suite::read::inventory::modified_at;
use crate::verdict::{Role, TableStore};

pub(super) const README_FILE: &str = "README.md";
pub(super) const SCRIPT_FILE: &str = "repro.py";
pub(super) const EXPECTED_FILE: &str = "expected.parquet";
/// The modification time of each of the table's files. Git and many archives lose those.
pub(super) const TIMES_FILE: &str = "times.json";

/// A bug report's folder, in a scratch folder until it is saved.
pub struct BugFolder<'a> {
    folder: TempDir,
    readme: BugReadme<'a>,
}

impl<'a> BugFolder<'a> {
    /// Fails unless a folder can be saved at this path, at no cost to anything that is there.
    pub fn check_destination(out: &Path) -> Result<()> {
        files::check_destination(&out.join(README_FILE), &[] as &[&Path])?;
        let is_free = match fs::read_dir(out) {
            Ok(mut entries) => entries.next().is_none(),
            Err(_) => out.symlink_metadata().is_err(),
        };
        if is_free {
            return Ok(());
        }
        Err(Error::usage(format!(
            "will not write {}: it is there already, and is not an empty folder. Choose another with --out",
            out.display()
        )))
    }

    /// Runs the check once more to see what it asks, and then writes and tries a script that asks the same.
    pub fn new(bench: &'a CheckBench, case: &'a CheckCase, story: BugStory) -> Result<Self> {
        let folder = bench.scratch.folder()?;
        let path = folder.path();
        let witness = Witness::new(bench.tested.engine, &case.result.check, path);
        let again = bench.run_locally(&witness, &case.table, &case.result.check)?;
        let testimony = witness.into_testimony();

        let built = &case.table.built;
        if testimony.is_none() {
            copy_tree(&built.delta(), &path.join(TABLE_FOLDER))?;
        }
        if built.catalog.is_some() && bench.tested.role != Role::Writer {
            let copy = path.join(CATALOG_FILE);
            fs::copy(built.folder.join(CATALOG_FILE), &copy).on_path("write", &copy)?;
        }
        write_times(path)?;
        let expected = expected_rows(case, testimony.as_ref(), path)?;
        if let Some(rows) = &expected {
            write_rows(rows, &path.join(EXPECTED_FILE))?;
        }

        let shape = FailureShape::of(&case.result, built);
        let again = again.filter(|result| FailureShape::of(result, built) == shape);
        let script = match (again, &testimony) {
            (Some(result), Some(testimony)) => {
                let expected = expected.as_ref();
                ScriptJob { bench, table: built, result: &result, testimony, expected, folder: path }.run()?
            }
            _ => ScriptOutcome::None(why_not_repeated(bench).to_owned()),
        };

        let spec = &case.table.spec;
        let spec_name = spec.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        // A spec in JSON may have the name of one of the other files.
        let spec_name = if path.join(&spec_name).exists() { format!("{spec_name}.yaml") } else { spec_name };
        files::create_new(&path.join(&spec_name), &spec.text)?;
        let mut names = Vec::new();
        for entry in fs::read_dir(path).on_path("list", path)? {
            names.push(entry.on_path("list", path)?.file_name().to_string_lossy().into_owned());
        }
        // A check names the spec's version to restore, and a writer's own table may number it otherwise.
        let query = match testimony.map(|testimony| testimony.last_request) {
            Some(restore @ Request::Write(WriteRequest::Restore { .. })) => restore.describe(),
            _ => case.result.query.clone(),
        };
        let readme = BugReadme { tested: &bench.tested, case, story, query, expected, script, files: names };
        files::create_new(&path.join(README_FILE), readme.markdown(&spec_name))?;
        Ok(Self { folder, readme })
    }

    /// Why the folder has no script, if it has none.
    pub fn why_no_script(&self) -> Option<&str> {
        match &self.readme.script {
            ScriptOutcome::Script { .. } => None,
            ScriptOutcome::None(reason) => Some(reason),
        }
    }

    /// The README, for a spec that is saved at this path.
    pub(super) fn readme_for(&self, spec: &str) -> String {
        self.readme.markdown(spec)
    }

    /// Copies the folder to its place. No file is replaced.
    pub fn save(&self, out: &Path) -> Result<()> {
        Self::check_destination(out)?;
        copy_tree(self.folder.path(), out)
    }

    /// Saves the folder under this name in an archive.
    pub(super) fn save_archive(&self, name: &str, archive: &Path) -> Result<()> {
        files::replace_with(archive, |file| {
            let mut tar = tar::Builder::new(GzEncoder::new(file, Compression::default()));
            tar.append_dir_all(name, self.folder.path()).on_path("write", archive)?;
            let gzip = tar.into_inner().on_path("write", archive)?;
            gzip.finish().and_then(Write::flush).on_path("write", archive)
        })
    }
}

fn why_not_repeated(bench: &CheckBench) -> &'static str {
    if bench.tested.role == Role::Live {
        "a live check needs dat's object store or catalog, which plays the rival or the fault"
    } else if bench.tested.store == TableStore::S3 {
        "the check comes out otherwise in a local folder, so it needs dat's object store"
    } else {
        "the check came out otherwise when it was run again"
    }
}

fn write_times(folder: &Path) -> Result<()> {
    let table = folder.join(TABLE_FOLDER);
    if !table.exists() {
        return Ok(());
    }
    let mut times = BTreeMap::new();
    for entry in WalkDir::new(&table) {
        let entry = entry.on_path("list", &table)?;
        if entry.file_type().is_file()
            && let Some(millis) = modified_at(&entry.metadata().on_path("read", entry.path())?)
        {
            let path = entry.path().strip_prefix(&table).on_path("list", &table)?;
            times.insert(path.to_string_lossy().into_owned(), millis);
        }
    }
    files::create_new(&folder.join(TIMES_FILE), pretty_json(&times))
}

/// The rows that the check's read must give, or that its step must leave. Other checks have none.
fn expected_rows(case: &CheckCase, testimony: Option<&Testimony>, folder: &Path) -> Result<Option<Rows>> {
    let CheckCase { table, result } = case;
    if let Some(check) = table.built.checks.get(&result.check)
        && result.facts.source_check.is_some()
    {
        let has_rows = check.error.is_none() && check.kind != CheckKind::Snapshot;
        return has_rows.then(|| table.built.expected_rows(&result.check)).transpose();
    }
    match testimony.map(|testimony| (&testimony.last_request, testimony.has_catalog)) {
        // An engine reads what it wrote. The runner has held that table to the model.
        Some((Request::Read(_), false)) => {
            let stored = StoredTable::open_in_catalog(folder.join(TABLE_FOLDER), None)?;
            let snapshot = stored.snapshot(None)?;
            let batches = snapshot.scan().collect::<Result<_, _>>()?;
            Ok(Some(Rows { schema: snapshot.definition.schema.clone(), batches }))
        }
        Some((Request::Write(WriteRequest::Create { .. }), _)) | None => Ok(None),
        Some((Request::Write(_), _)) => rows_after_step(case),
        Some(_) => Ok(None),
    }
}

fn rows_after_step(case: &CheckCase) -> Result<Option<Rows>> {
    let Some(version) = version_of_step(&case.result) else { return Ok(None) };
    let tables = case.table.spec.load().tables;
    let Some(spec) = tables.iter().find(|spec| spec.name.value == case.result.table) else { return Ok(None) };
    model::run(spec, &mut Mistakes::default())?.get(..=version).map(rows_after).transpose()
}

/// A writer's step is named after the version that it makes or follows, as in `v2_delete`.
fn version_of_step(result: &CheckResult) -> Option<usize> {
    result.check.strip_prefix('v')?.split_once('_')?.0.parse().ok()
}

fn write_rows(rows: &Rows, path: &Path) -> Result<()> {
    let schema = rows.batches.first().map_or_else(|| rows.schema.to_arrow(), |batch| batch.schema());
    let file = File::create_new(path).on_path("write", path)?;
    let mut writer = ArrowWriter::try_new(file, schema, None).on_path("write", path)?;
    for batch in &rows.batches {
        writer.write(batch).on_path("write", path)?;
    }
    writer.close().on_path("write", path)?;
    Ok(())
}
