//! Gives the data files of a history, and decodes each only once for as long as it has the same rows.

use std::sync::Arc;

use arrow::datatypes::{FieldRef, Fields};
use foldhash::{HashMap, HashSet};
use roaring::RoaringTreemap;

use super::decoder::RowDecoder;
use super::salvage::salvage;
use crate::diagnostic::codes::files::OUTSIDE;
use crate::diagnostic::{Code, Location};
use crate::error::{Error, Result};
use crate::import::ImportOptions;
use crate::import::held_files::HeldDataFile;
use crate::import::held_rows::HeldLiveRows;
use crate::import::values::ValueLoss;
use crate::protocol::actions::{Add, FileKey};
use crate::protocol::{Field, Schema};
use crate::reader::columns::locate;
use crate::reader::{self, ReadError, SnapshotDefinition, StoredTable, vectors};

/// A data file as it was decoded, from which its rows under a larger deletion vector follow.
struct DecodedDataFile {
    add: Arc<Add>,
    rows: HeldLiveRows,
    losses: Vec<(String, ValueLoss)>,
    /// The positions in the file of those rows, and of the ones that its vector deleted.
    positions: RoaringTreemap,
    deleted: RoaringTreemap,
    stored_rows: u64,
}

/// Reads files under the definition of one version after another.
pub struct DataFileReader<'a> {
    pub decoder: RowDecoder<'a>,
    /// The last version's files. Only they are salvaged: any other may simply have been vacuumed.
    live_at_last: HashSet<FileKey>,
    already_given: HashMap<FileKey, Arc<HeldDataFile>>,
    /// Each data file as it was last decoded, and as it was last given, by its path.
    decoded: HashMap<String, DecodedDataFile>,
    last_given: HashMap<String, Arc<HeldDataFile>>,
    /// Every column that one of the data files at `surveyed_paths` stores.
    stored_columns: HashSet<FieldRef>,
    surveyed_paths: HashSet<String>,
}

impl<'a> DataFileReader<'a> {
    /// A reader that stands at the last version, which has this definition, number and files.
    pub fn new<'f>(
        table: &'a StoredTable,
        options: &'a ImportOptions,
        definition: &Arc<SnapshotDefinition>,
        version: u64,
        adds: impl Iterator<Item = &'f Arc<Add>>,
    ) -> Result<Self> {
        Ok(Self {
            decoder: RowDecoder::new(table, options, definition, version)?,
            live_at_last: adds.map(|add| add.key()).collect(),
            already_given: HashMap::default(),
            decoded: HashMap::default(),
            last_given: HashMap::default(),
            stored_columns: HashSet::default(),
            surveyed_paths: HashSet::default(),
        })
    }

    /// Reads under this version's definition from now on, and says whether the files given so far still hold.
    pub fn adopt(&mut self, definition: &Arc<SnapshotDefinition>, version: u64) -> Result<bool> {
        let keeps_rows = self.keeps_rows_under(definition)?;
        if !keeps_rows {
            self.already_given.clear();
            self.decoded.clear();
            self.last_given.clear();
        }
        self.decoder.adopt(definition, version)?;
        Ok(keeps_rows)
    }

    /// A row leaves out its last nulls, so files keep their rows when columns that none of them has are added.
    fn keeps_rows_under(&mut self, next: &Arc<SnapshotDefinition>) -> Result<bool> {
        let current = &self.decoder.definition;
        if Arc::ptr_eq(current, next) {
            return Ok(true);
        }
        let Some((kept, added)) = next.schema.fields.split_at_checked(current.schema.fields.len()) else {
            return Ok(false);
        };
        if current.mapping != next.mapping
            || current.partition_columns != next.partition_columns
            || !current.schema.fields.iter().zip(kept).all(|(old, new)| self.reads_alike(old, new))
        {
            return Ok(false);
        }
        if added.is_empty() {
            return Ok(true);
        }
        let has_damage = self.already_given.values().any(|file| file.damage.is_some());
        if has_damage || added.iter().any(|field| !field.nullable) {
            return Ok(false);
        }
        for path in self.decoded.keys() {
            if !self.surveyed_paths.contains(path) {
                let file = reader::open_data_file(&self.decoder.table.store, path)?;
                self.stored_columns.extend(file.fields().iter().cloned());
                self.surveyed_paths.insert(path.clone());
            }
        }
        let stored: Fields = self.stored_columns.iter().cloned().collect();
        Ok(locate(&stored, &Schema::new(added.to_vec()), next.mapping).iter().all(Option::is_none))
    }

    /// Whether two columns give the same values, as after a new comment or a rename.
    fn reads_alike(&self, old: &Field, new: &Field) -> bool {
        let definition = &self.decoder.definition;
        definition.stored_name(old) == definition.stored_name(new)
            && old.mapping_id() == new.mapping_id()
            && old.data_type == new.data_type
            && old.nullable == new.nullable
            && (old.name == new.name || !self.decoder.goes_by_names())
    }

    /// Whether a file that has been read had this fault.
    pub fn has_met(&self, code: Code) -> bool {
        self.already_given.values().any(|file| file.damage.is_some_and(|damage| damage.code == code))
    }

    /// What is made of a damaged file depends on the versions before it, so it must be read in its turn.
    pub fn forget_damaged_files(&mut self) {
        self.already_given.retain(|_, file| file.damage.is_none());
        self.last_given.clear();
    }

    /// The file of an `add`. `rows_so_far` are those of the version's other files.
    pub fn file(&mut self, add: &Arc<Add>, rows_so_far: usize) -> Result<Arc<HeldDataFile>, ReadError> {
        let key = add.key();
        let file = match self.already_given.get(&key) {
            Some(known) if known.add.partition_values == add.partition_values => known.clone(),
            _ => Arc::new(self.read_or_salvage(add, rows_so_far)?),
        };
        self.already_given.insert(key, file.clone());
        self.last_given.insert(add.path.clone(), file.clone());
        Ok(file)
    }

    fn read_or_salvage(&mut self, add: &Arc<Add>, rows_so_far: usize) -> Result<HeldDataFile, ReadError> {
        match self.read_file(add, rows_so_far) {
            Err(ReadError::Table(found)) if self.live_at_last.contains(&add.key()) => {
                if found.code == OUTSIDE {
                    let cause = ReadError::Table(found);
                    return Err(Error::usage(format!("{cause}\nPass --follow-outside to read it")).into());
                }
                let earlier = self.last_given.get(&add.path).cloned();
                Ok(salvage(self, add, earlier.as_deref(), found.code, rows_so_far)?)
            }
            other => other,
        }
    }

    /// The file as it stands, or the fault that a strict reader finds in it.
    pub fn read_file(&mut self, add: &Arc<Add>, rows_so_far: usize) -> Result<HeldDataFile, ReadError> {
        if let Some(decoded) = self.decoded.get(&add.path)
            && decoded.add.partition_values == add.partition_values
            && let deleted = self.deleted_positions(add)?
            && decoded.deleted.is_subset(&deleted)
        {
            vectors::check_range(&deleted, decoded.stored_rows, &Location::file(&add.path))?;
            return Ok(decoded.without(&deleted, add));
        }
        let live = self.decoder.decode(add, rows_so_far)?;
        let deleted = self.deleted_positions(add)?;
        let stored_rows = live.live_rows + deleted.len();
        let mut positions = RoaringTreemap::new();
        for (position, among_live) in (0..stored_rows).filter(|row| !deleted.contains(*row)).zip(0..) {
            if live.kept.contains(among_live) {
                positions.insert(position);
            }
        }
        let rows = HeldLiveRows::new(live.rows);
        let decoded =
            DecodedDataFile { add: add.clone(), rows, losses: live.losses, positions, deleted, stored_rows };
        let file = decoded.without(&decoded.deleted, add);
        self.decoded.insert(add.path.clone(), decoded);
        Ok(file)
    }

    fn deleted_positions(&self, add: &Add) -> Result<RoaringTreemap, ReadError> {
        match &add.deletion_vector {
            Some(vector) => vectors::load(&self.decoder.table.store, vector, &Location::file(&add.path)),
            None => Ok(RoaringTreemap::new()),
        }
    }
}

impl DecodedDataFile {
    /// The file of an `add` whose vector deletes the rows at these positions.
    fn without(&self, deleted: &RoaringTreemap, add: &Arc<Add>) -> HeldDataFile {
        let mut rows = self.rows.clone();
        for position in &self.positions & deleted {
            rows.deleted.insert((self.positions.rank(position) - 1) as u32);
        }
        HeldDataFile { add: add.clone(), key: add.key(), rows, losses: self.losses.clone(), damage: None }
    }
}
