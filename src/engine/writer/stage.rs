//! The folder in which an engine writes a table: its own from the start, or dat's table cut back to a version.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use tempfile::TempDir;

use super::script::{Point, Script};
use super::verify::verify;
use crate::engine::scratch::{Scratch, copy_tree};
use crate::error::{Context, Result};
use crate::protocol::names::{LAST_CHECKPOINT, LOG_FOLDER, LogFile};
use crate::reader::Table;
use crate::suite::read::BuiltTable;

pub(super) struct Stage {
    pub table: PathBuf,
    pub input: PathBuf,
    /// The table's version when it was last found right.
    pub latest: Option<u64>,
    /// The table's own number for each of the spec's versions so far.
    pub versions: BTreeMap<u64, u64>,
    /// Whether the engine has written any of it.
    pub is_written: bool,
    pub is_adopted: bool,
    _folder: TempDir,
}

impl Stage {
    pub fn empty(name: &str, scratch: &Scratch) -> Result<Self> {
        let folder = scratch.folder()?;
        let table = folder.path().join(name);
        fs::create_dir(&table).on_path("make", &table)?;
        let input = folder.path().join("input.parquet");
        Ok(Self {
            table,
            input,
            latest: None,
            versions: BTreeMap::new(),
            is_written: false,
            is_adopted: false,
            _folder: folder,
        })
    }

    /// The built table as it was at that point, unless later upkeep removed what that needs.
    pub fn adopt(
        built: &BuiltTable,
        script: &Script,
        point: Point,
        scratch: &Scratch,
    ) -> Result<Option<Self>> {
        // A copy would lead the engine to the suite's own files.
        if built.info.absolute_root.is_some() {
            return Ok(None);
        }
        let mut stage = Self::empty(built.name(), scratch)?;
        copy_tree(&built.delta(), &stage.table)?;
        cut_back(&stage.table, point).on_path("cut back", &stage.table)?;
        let Ok(verified) = verify(&stage.table, script, (None, point), &[])? else { return Ok(None) };
        stage.versions = (0..=verified.version).map(|version| (version, version)).collect();
        Ok(Some(Self { latest: Some(verified.version), is_adopted: true, ..stage }))
    }

    /// Whether nothing was committed since the table was last found right.
    pub fn is_unchanged(&self) -> bool {
        Table::open(&self.table).ok().map(|table| table.latest_version()) == self.latest
    }
}

fn cut_back(table: &Path, point: Point) -> std::io::Result<()> {
    let is_kept = |file: LogFile| match point {
        Point::Created => matches!(file, LogFile::Commit(0)),
        // The version's own checkpoint may be the next thing to write.
        Point::Version(version) => file.version() < version as u64 || file == LogFile::Commit(version as u64),
    };
    for entry in fs::read_dir(table.join(LOG_FOLDER))? {
        let entry = entry?;
        let is_later = entry.file_name().to_str().and_then(LogFile::parse).is_some_and(|file| !is_kept(file));
        if is_later || entry.path().ends_with(LAST_CHECKPOINT) {
            fs::remove_file(entry.path())?;
        }
    }
    let first = table.join(LogFile::Commit(0).path());
    if point == Point::Created && first.exists() {
        let adds_rows = |line: &&str| {
            serde_json::from_str::<Json>(line)
                .is_ok_and(|action| action.get("add").or(action.get("cdc")).is_some())
        };
        let commit = fs::read_to_string(&first)?;
        fs::write(&first, commit.split_inclusive('\n').filter(|line| !adds_rows(line)).collect::<String>())?;
    }
    Ok(())
}
