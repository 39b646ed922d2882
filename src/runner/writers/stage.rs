//! The folder in which an engine writes a table: its own from the start, or dat's table as it is at some version.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::error::VerifyError;
use super::input::write_input;
use super::place::TablePlace;
use super::script::Script;
use super::step::{Point, WriterStep};
use super::verify::SoundTable;
use crate::engine::{Request, TableLocation, WriteRequest};
use crate::error::{OnPath, Result};
use crate::files::ScratchFolder;
use crate::runner::catalog::{OfferedCatalog, why_not_in_unity};
use crate::runner::encoding::encode_anew;
use crate::suite::format::DELTA_FOLDER;
use crate::unity::CatalogAccess;

/// A table that an engine writes to. Its folder is removed with it.
pub(super) struct Stage {
    pub place: TablePlace,
    /// The catalog that the engine is given, if the table has one.
    offered: Option<OfferedCatalog>,
    /// The file in which each step's rows are handed over.
    input: PathBuf,
    /// The table as it was last found right. `None` until it has been created.
    pub sound: Option<SoundTable>,
    /// The table's own number for each of the spec's versions so far.
    own_versions: Vec<u64>,
    /// How many steps the engine has performed on it.
    pub steps_performed: usize,
    /// Whether it began as a copy of a version that dat wrote.
    pub has_built_files: bool,
    _folder: TempDir,
}

impl Stage {
    /// An empty folder for the engine to create the table in.
    fn empty(name: &str, scratch: &ScratchFolder) -> Result<Self> {
        let folder = scratch.folder()?;
        let table = folder.path().join(name);
        fs::create_dir(&table).on_path("make", &table)?;
        let input = folder.path().join("input.parquet");
        Ok(Self {
            place: TablePlace::new(&table, None),
            offered: None,
            input,
            sound: None,
            own_versions: Vec::new(),
            steps_performed: 0,
            has_built_files: false,
            _folder: folder,
        })
    }

    /// dat's table as it is just before a step, laid out as the spec says. There is none if that is not valid.
    /// Before the first step, the folder is empty.
    pub fn adopt(
        name: &str,
        script: &Script,
        step: &WriterStep,
        scratch: &ScratchFolder,
    ) -> Result<Option<Self>> {
        let mut stage = Self::empty(name, scratch)?;
        let Some(point) = step.before else { return Ok(Some(stage)) };
        let folder = stage.place.folder.clone();
        // No table's name has a dot.
        let built = folder.with_file_name("dat.built");
        let (table, changes) = script.history_until(point, step.upkeep_before);
        let answer = encode_anew(&table, changes, &built, &folder.to_string_lossy(), |encoded| {
            encoded.finish()?;
            Ok(encoded.log.catalog_answer())
        })?;
        fs::remove_dir(&folder).on_path("remove", &folder)?;
        fs::rename(built.join(DELTA_FOLDER), &folder).on_path("make", &folder)?;
        if answer.as_ref().and_then(why_not_in_unity).is_some() {
            return Ok(None);
        }
        stage.place = TablePlace::new(&folder, answer.as_ref());
        if let Some(table) = &stage.place.catalog {
            stage.offered = Some(OfferedCatalog::serve(table, CatalogAccess::ReadWrite)?);
        }
        match SoundTable::adopted(&stage.place, script, point) {
            Ok(sound) => stage.sound = Some(sound),
            Err(VerifyError::TableFault(_)) => return Ok(None),
            Err(VerifyError::InDat(error)) => return Err(error),
        }
        if let Point::Version(version) = point {
            stage.has_built_files = true;
            stage.own_versions = (0..=version as u64).collect();
        }
        Ok(Some(stage))
    }

    /// Where the engine finds the table in a step.
    pub fn location_for(&self, step: &WriterStep) -> Result<TableLocation> {
        let catalog = match &self.offered {
            Some(offered) if !step.by_path => Some(offered.catalog.clone()),
            _ => None,
        };
        Ok(TableLocation::local(&self.place.folder)?.with_catalog(catalog))
    }

    /// Stops serving the table's catalog, once no step is left to perform on it.
    pub fn close_catalog(&mut self) {
        self.offered = None;
    }

    /// Notes that the table stands for every version of the spec up to the one that the step starts from.
    pub fn reach(&mut self, step: &WriterStep) {
        if let (Some(Point::Version(version)), Some(sound)) = (step.before, &self.sound) {
            self.own_versions.resize(version + 1, sound.snapshot.version);
        }
    }

    /// Whether the step restores a version that the writer has rightly vacuumed or cleaned from the log.
    pub fn lacks_version_to_restore(&self, step: &WriterStep) -> bool {
        let (Some(sound), [WriteRequest::Restore { version }]) = (&self.sound, step.requests()) else {
            return false;
        };
        step.breaks.is_none() && self.own_version(*version).is_some_and(|own| !sound.has_version(own))
    }

    fn own_version(&self, spec_version: u64) -> Option<u64> {
        self.own_versions.get(usize::try_from(spec_version).ok()?).copied()
    }

    /// Writes the step's input, and gives its requests with that file and with the table's own version numbers.
    pub fn prepare(&self, script: &Script, step: &WriterStep) -> Result<Vec<Request>> {
        if let Some(input) = &step.input {
            // Rows that break `not null` need a file that allows them.
            let declared = if step.breaks.is_some() {
                &input.rows.schema
            } else {
                &script.definition(step.after).schema
            };
            write_input(input, declared, &self.input)?;
        }
        let mut requests = Vec::new();
        for mut request in step.requests().iter().cloned() {
            request.set_input(&self.input);
            // A version that the table never had stays as it is, for the writer to refuse.
            if let WriteRequest::Restore { version } = &mut request {
                *version = self.own_version(*version).unwrap_or(*version);
            }
            requests.push(Request::Write(request));
        }
        Ok(requests)
    }
}
