//! A `.tar.gz` file whose bytes depend on its entries alone.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use tar::{Builder, EntryType, Header};

use crate::error::{OnPath, Result};
use crate::files;
use crate::suite::read::BuiltTable;

/// The time of every entry whose own time is no part of a table: 2024-01-01T00:00:00Z.
const FIXED_TIME: u64 = 1_704_067_200_000;
const MILLIS_PER_SECOND: u64 = 1000;
/// Everyone may read a file, and its owner may write it.
const FILE_MODE: u32 = 0o644;

/// The entries of an archive that is yet to be written, by name.
#[derive(Default)]
pub struct Archive(BTreeMap<PathBuf, ArchiveEntry>);

struct ArchiveEntry {
    content: EntryContent,
    /// Milliseconds since 1970.
    modified: u64,
}

enum EntryContent {
    File(PathBuf),
    Bytes(Vec<u8>),
}

impl Archive {
    /// Adds a file that no table holds.
    pub fn add_bytes(&mut self, name: PathBuf, bytes: Vec<u8>) {
        self.0.insert(name, ArchiveEntry { content: EntryContent::Bytes(bytes), modified: FIXED_TIME });
    }

    /// Adds the file at `path` in a table's folder, with the time that it was built with.
    pub fn add_file(&mut self, name: PathBuf, table: &BuiltTable, path: &str) {
        let content = match table.files.recovered.get(path) {
            Some(bytes) => EntryContent::Bytes(bytes.clone()),
            None => EntryContent::File(table.folder.join(path)),
        };
        let built_with = table.files.records.get(path).and_then(|record| record.modified);
        let modified = built_with.map_or(FIXED_TIME, |millis| millis as u64);
        self.0.insert(name, ArchiveEntry { content, modified });
    }

    /// Writes the archive, which replaces `output` only once it is whole.
    pub fn write(&self, output: &Path) -> Result<()> {
        files::replace_with(output, |file| {
            let mut tar = Builder::new(GzEncoder::new(BufWriter::new(file), Compression::default()));
            for (name, entry) in &self.0 {
                append(&mut tar, name, entry).on_path("pack", name)?;
            }
            let gzip = tar.into_inner().on_path("write", output)?;
            let mut buffered = gzip.finish().on_path("write", output)?;
            buffered.flush().on_path("write", output)
        })
    }
}

fn append(tar: &mut Builder<impl Write>, name: &Path, entry: &ArchiveEntry) -> io::Result<()> {
    let (size, data): (u64, Box<dyn Read>) = match &entry.content {
        EntryContent::Bytes(bytes) => (bytes.len() as u64, Box::new(bytes.as_slice())),
        EntryContent::File(path) => (path.metadata()?.len(), Box::new(File::open(path)?)),
    };
    // A header holds whole seconds, and time travel goes by milliseconds.
    let (seconds, millis) = (entry.modified / MILLIS_PER_SECOND, entry.modified % MILLIS_PER_SECOND);
    if millis != 0 {
        tar.append_pax_extensions([("mtime", format!("{seconds}.{millis:03}").as_bytes())])?;
    }
    let mut header = Header::new_gnu();
    header.set_entry_type(EntryType::Regular);
    header.set_size(size);
    header.set_mode(FILE_MODE);
    header.set_uid(0);
    header.set_gid(0);
    header.set_mtime(seconds);
    tar.append_data(&mut header, name, data)
}
