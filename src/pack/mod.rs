//! `dat pack`: a built suite as a reproducible archive, in the layout that a harness expects.

mod archive;
mod choice;
mod contents;
mod harnesses;
mod predicate;

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::json;

use self::archive::Archive;
pub use self::choice::PackChoice;
pub use self::contents::LeftOut;
use self::contents::TableContents;
use self::harnesses::snapshot_of;
use crate::error::{Error, Result};
use crate::files;
use crate::suite::format::{self, Expected, ManifestEntry, pretty_json};
use crate::suite::read::inventory::Inventory;
use crate::suite::read::whole::path_in_delta;
use crate::suite::read::{BuiltTable, Suite};

/// How the tables are laid out in an archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum ArchiveLayout {
    /// The layout of DAT's releases, which delta-rs, delta-kernel-rs and duckdb-delta read
    ReaderTests,
    /// The `must` checks that the acceptance workloads harness of delta-kernel-rs can run
    Workloads,
    /// The whole suite, for `dat test`
    Full,
}

/// What went into an archive, and what did not.
#[derive(Clone, Debug, Default)]
pub struct Packed {
    /// How many tables were packed.
    pub tables: usize,
    /// How many of their checks were packed.
    pub checks: usize,
    /// The names of the tables that were left out, by the reason.
    pub tables_left_out: BTreeMap<LeftOut, Vec<String>>,
    /// How many checks of the packed tables were left out, by the reason.
    pub checks_left_out: BTreeMap<&'static str, usize>,
}

/// Fails unless an archive may be written to `output`.
pub fn check_output(suite: &Suite, output: &Path) -> Result<()> {
    files::check_destination(output, &[suite.root().join(format::MANIFEST_FILE)])?;
    let is_archive_name = output.extension().is_some_and(|extension| extension == "gz" || extension == "tgz");
    if output.exists() && !is_archive_name {
        return Err(Error::usage(format!(
            "{} is there already, and is not named as an archive is (.tar.gz)",
            output.display()
        )));
    }
    Ok(())
}

/// Writes the archive, unless it would have no table.
pub fn pack(suite: &Suite, layout: ArchiveLayout, choice: &PackChoice, output: &Path) -> Result<Packed> {
    let mut packed = Packed::default();
    let mut archive = Archive::default();
    let mut manifest = suite.manifest.clone();
    manifest.tables.clear();
    for table in choice.tables(suite)? {
        let name = table.name().to_owned();
        let TableContents { checks, left_out } = match TableContents::of(&table, layout, choice) {
            Ok(contents) => contents,
            Err(reason) => {
                packed.tables_left_out.entry(reason).or_default().push(name);
                continue;
            }
        };
        for reason in left_out.into_values() {
            *packed.checks_left_out.entry(reason).or_default() += 1;
        }
        packed.tables += 1;
        packed.checks += checks.len();

        let entry = &suite.manifest.tables[&name];
        match layout {
            ArchiveLayout::ReaderTests => add_reader_test(&mut archive, &table, &checks),
            ArchiveLayout::Workloads => add_workload(&mut archive, &table, &checks)?,
            ArchiveLayout::Full => add_whole_table(&mut archive, &table, entry)?,
        }
        manifest.tables.insert(name, entry.clone());
    }
    if packed.tables == 0 {
        return Ok(packed);
    }
    if layout == ArchiveLayout::Full {
        archive.add_bytes(Path::new("out").join(format::MANIFEST_FILE), manifest.to_json());
        for (path, content) in crate::build::schemas() {
            archive.add_bytes(Path::new("out").join(path), content);
        }
    }
    archive.write(output)?;
    Ok(packed)
}

fn add_whole_table(archive: &mut Archive, table: &BuiltTable, entry: &ManifestEntry) -> Result<()> {
    let place = Path::new("out").join(entry.kind.folder()).join(table.name());
    for path in table.files.records.keys() {
        archive.add_file(place.join(path), table, path);
    }
    // With a full inventory, the table outlives a later copy that drops times or hidden files.
    let inventory = match &table.files.inventory {
        Some(inventory) if !inventory.is_short() => inventory.to_json(),
        _ => Inventory::of(table.name(), &entry.digest, &table.folder, &table.files.records)?.to_json(),
    };
    archive.add_bytes(place.join(format::INVENTORY_FILE), inventory);
    Ok(())
}

fn add_delta_table(archive: &mut Archive, table: &BuiltTable, place: &Path) {
    for path in table.files.records.keys() {
        if path_in_delta(path).is_some() {
            archive.add_file(place.join(path), table, path);
        }
    }
}

fn add_reader_test(archive: &mut Archive, table: &BuiltTable, checks: &[&str]) {
    let place = Path::new("out/reader_tests/generated").join(table.name());
    let info = json!({"name": table.name(), "description": table.info.description});
    archive.add_bytes(place.join("test_case_info.json"), pretty_json(&info));
    for name in checks {
        let Some(suffix) = name.strip_prefix("read_") else { continue };
        let version = table.checks[*name].query.version;
        let Some(Expected::Snapshot { protocol, metadata }) = snapshot_of(table, version) else { continue };
        let description = json!({
            "version": version.or(table.latest_version),
            "properties": metadata.configuration,
            "min_reader_version": protocol.min_reader_version,
            "min_writer_version": protocol.min_writer_version,
        });
        let expected = place.join("expected").join(suffix);
        archive.add_bytes(expected.join("table_version_metadata.json"), pretty_json(&description));
        archive.add_file(
            expected.join("table_content/part-00000.parquet"),
            table,
            &format::expected_file(name),
        );
    }
    add_delta_table(archive, table, &place);
}

fn add_workload(archive: &mut Archive, table: &BuiltTable, checks: &[&str]) -> Result<()> {
    let place = Path::new("workloads").join(table.name());
    archive.add_file(place.join(format::TABLE_INFO_FILE), table, format::TABLE_INFO_FILE);
    for name in checks {
        let mut check = table.checks[*name].clone();
        if let Some(filter) = &check.query.filter {
            check.query.predicate = Some(predicate::spell(filter).map_err(Error::unsupported)?);
        }
        archive
            .add_bytes(place.join(format::CHECKS_FOLDER).join(format!("{name}.json")), pretty_json(&check));
        if let Some(Expected::Rows { .. }) = check.expected {
            let path = format::expected_file(name);
            archive.add_file(place.join(&path), table, &path);
        }
    }
    add_delta_table(archive, table, &place);
    Ok(())
}
