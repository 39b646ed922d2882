//! `dat pack`: a built suite as a reproducible archive, in the layout that a harness expects.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde_json::json;
use tar::{Builder, EntryType, Header};
use walkdir::WalkDir;

use super::format::{self, Check, CheckKind, Expected, Level, Manifest};
use super::read::{BuiltTable, Suite};
use crate::error::{Context, Error, Result};
use crate::expr::Expr;
use crate::protocol::{DataType, Schema};
use crate::writer::folder::pretty_json;

/// The time of every entry whose own time is no part of a table: 2024-01-01T00:00:00Z.
const FIXED_TIME: u64 = 1_704_067_200_000;
/// delta-kernel-rs passes over every path that holds one of these.
const SKIPPED_WORDS: [&str; 3] = ["_cdf", "_txn", "_domain_metadata"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Layout {
    /// The layout of DAT's releases, which delta-rs, delta-kernel-rs and duckdb-delta read
    ReaderTests,
    /// The `must` checks that the acceptance workloads harness of delta-kernel-rs can run
    Workloads,
    /// The whole suite, for `dat test`
    Full,
}

#[derive(Clone, Debug, Default)]
pub struct Packed {
    pub tables: usize,
    pub checks: usize,
    /// The names of the tables that were left out, by the reason.
    pub tables_left_out: BTreeMap<String, Vec<String>>,
    /// How many checks of the packed tables were left out, by the reason.
    pub checks_left_out: BTreeMap<&'static str, usize>,
}

enum Content {
    /// A file of a Delta table, whose modification time is kept.
    Timed(PathBuf),
    File(PathBuf),
    Bytes(Vec<u8>),
}

type Entries = BTreeMap<PathBuf, Content>;

/// `also` holds the tags of tables that would otherwise be left out, as they do not work everywhere.
pub fn pack(suite: &Suite, layout: Layout, also: &[&str], output: &Path) -> Result<Packed> {
    if output.exists() && !output.extension().is_some_and(|extension| extension == "gz" || extension == "tgz")
    {
        return Err(Error(format!(
            "{} is there already, and is not named as an archive is (.tar.gz)",
            output.display()
        )));
    }
    let mut packed = Packed::default();
    let mut entries = Entries::new();
    let mut manifest = Manifest { tables: BTreeMap::new(), ..suite.manifest.clone() };
    for table in suite.tables(|_| true)? {
        let name = table.name().to_owned();
        let unportable = [format::ABSOLUTE_PATHS_TAG, format::NOT_FOR_WINDOWS_TAG]
            .into_iter()
            .find(|tag| !also.contains(tag) && table.info.tags.iter().any(|own| own == tag));
        let (kept, left_out): (Vec<_>, Vec<_>) = table
            .checks
            .keys()
            .map(|name| (name.as_str(), why_left_out(layout, &table, name)))
            .partition(|(_, reason)| reason.is_none());
        let kept: Vec<&str> = kept.into_iter().map(|(name, _)| name).collect();
        let is_of_no_use =
            kept.is_empty() || (layout == Layout::ReaderTests && !kept.contains(&"read_latest"));
        let cause = left_out
            .iter()
            .find(|(name, _)| *name == "read_latest")
            .or(left_out.first())
            .and_then(|(_, reason)| *reason)
            .filter(|_| is_of_no_use);
        if let Some(reason) = unportable.map(|tag| format!("tagged {tag}")).or(cause.map(str::to_owned)) {
            packed.tables_left_out.entry(reason).or_default().push(name);
            continue;
        }
        left_out
            .into_iter()
            .filter_map(|(_, reason)| reason)
            .for_each(|reason| *packed.checks_left_out.entry(reason).or_default() += 1);
        (packed.tables, packed.checks) = (packed.tables + 1, packed.checks + kept.len());
        let entry = suite
            .manifest
            .tables
            .get(&name)
            .ok_or_else(|| Error(format!("the manifest does not list `{name}`")))?;
        match layout {
            Layout::ReaderTests => add_reader_test(&mut entries, &table, &kept)?,
            Layout::Workloads => add_workload(&mut entries, &table, &kept)?,
            Layout::Full => add_folder(
                &mut entries,
                &table.folder,
                &Path::new("out").join(entry.kind.folder()).join(&name),
                &table,
            )?,
        }
        manifest.tables.insert(name, entry.clone());
    }
    if packed.tables == 0 {
        return Err(Error(format!("no table of {} fits this layout", suite.root().display())));
    }
    if layout == Layout::Full {
        entries.insert(Path::new("out").join(format::MANIFEST_FILE), Content::Bytes(pretty_json(&manifest)));
        entries.extend(
            crate::build::schemas().map(|(path, bytes)| (Path::new("out").join(path), Content::Bytes(bytes))),
        );
    }
    write_archive(&entries, output).map(|()| packed)
}

fn why_left_out(layout: Layout, table: &BuiltTable, name: &str) -> Option<&'static str> {
    let check = &table.checks[name];
    match layout {
        Layout::Full => None,
        _ if check.level != Level::Must || check.may_refuse => Some("the protocol leaves the answer open"),
        _ if check.kind == CheckKind::Cdf => Some("the harness does not read the change feed"),
        _ if check.query.timestamp.is_some() => Some("the harness does not travel by timestamp"),
        Layout::ReaderTests => why_no_reader_test(table, name, check),
        Layout::Workloads => why_no_workload(table, name, check),
    }
}

/// The snapshot check of a version, which has that version's protocol and metadata.
fn snapshot_of(table: &BuiltTable, version: Option<u64>) -> Option<&Expected> {
    table
        .checks
        .values()
        .find(|check| check.kind == CheckKind::Snapshot && check.query.version == version)?
        .expected
        .as_ref()
}

fn schema_of(table: &BuiltTable, version: Option<u64>) -> Schema {
    match snapshot_of(table, version) {
        Some(Expected::Snapshot { metadata, .. }) => {
            Schema::parse(&metadata.schema_string).unwrap_or_default()
        }
        _ => table.info.schema.clone(),
    }
}

fn why_no_reader_test(table: &BuiltTable, name: &str, check: &Check) -> Option<&'static str> {
    let version = check.query.version;
    let suffix = version.map_or_else(|| "latest".to_owned(), |version| format!("v{version}"));
    let is_sortable = || schema_of(table, version).fields.iter().any(|field| field.data_type.is_comparable());
    match &check.expected {
        None => Some("the harness cannot expect an error"),
        Some(Expected::Snapshot { .. }) if table.checks.contains_key(&format!("read_{suffix}")) => {
            why_left_out(Layout::ReaderTests, table, &format!("read_{suffix}"))
        }
        _ if name != format!("read_{suffix}") || snapshot_of(table, version).is_none() => {
            Some("the harness reads only whole versions")
        }
        Some(Expected::Rows { row_count: 0 }) => Some("the harness cannot expect an empty table"),
        _ if !is_sortable() => Some("the harness needs a column to sort on"),
        _ if schema_of(table, version).contains(&|data_type| *data_type == DataType::Void) => {
            Some("the harness cannot sort a void column")
        }
        _ => None,
    }
}

fn why_no_workload(table: &BuiltTable, name: &str, check: &Check) -> Option<&'static str> {
    let schema = schema_of(table, check.query.version);
    let columns = check.query.columns.as_ref();
    let filter =
        check.query.predicate.as_ref().map(|sql| Expr::predicate(sql, &schema).ok().filter(Expr::is_basic));
    let is_returned =
        |column: &usize| columns.is_none_or(|columns| columns.contains(&schema.fields[*column].name));
    match filter {
        _ if SKIPPED_WORDS.iter().any(|word| format!("{}/{name}", table.name()).contains(word)) => {
            Some("the harness passes over this name")
        }
        _ if check.kind == CheckKind::Read && name.contains("snapshot") => {
            Some("a harness would take it for a snapshot check")
        }
        _ if columns.into_iter().flatten().any(|column| schema.field(column).is_none()) => {
            Some("the harness does not read row ids")
        }
        Some(None) => Some("the harness cannot evaluate the filter"),
        Some(Some(filter)) if !filter.inputs().iter().all(is_returned) => {
            Some("the harness filters after projecting")
        }
        _ => None,
    }
}

fn add_folder(entries: &mut Entries, folder: &Path, place: &Path, table: &BuiltTable) -> Result<()> {
    for entry in WalkDir::new(folder) {
        let entry = entry.on_path("read", folder)?;
        let name = place.join(entry.path().strip_prefix(folder).unwrap_or(entry.path()));
        if entry.file_type().is_symlink() {
            return Err("it is a symbolic link, which no built table has").on_path("pack", entry.path());
        }
        if entry.file_type().is_file() && entry.path() != table.folder.join(format::INVENTORY_FILE) {
            entries.insert(
                name,
                if entry.path().starts_with(table.delta()) { Content::Timed } else { Content::File }(
                    entry.into_path(),
                ),
            );
        }
    }
    Ok(())
}

fn add_reader_test(entries: &mut Entries, table: &BuiltTable, checks: &[&str]) -> Result<()> {
    let place = Path::new("out/reader_tests/generated").join(table.name());
    let json = |value: serde_json::Value| Content::Bytes(pretty_json(&value));
    entries.insert(
        place.join("test_case_info.json"),
        json(json!({"name": table.name(), "description": table.info.description})),
    );
    for (name, suffix) in checks.iter().filter_map(|name| Some((name, name.strip_prefix("read_")?))) {
        let version = table.checks[*name].query.version;
        let Some(Expected::Snapshot { protocol, metadata }) = snapshot_of(table, version) else { continue };
        let description = json!({
            "version": version.or(table.latest_version),
            "properties": metadata.configuration,
            "min_reader_version": protocol.min_reader_version,
            "min_writer_version": protocol.min_writer_version,
        });
        let expected = place.join("expected").join(suffix);
        entries.insert(expected.join("table_version_metadata.json"), json(description));
        entries.insert(
            expected.join("table_content/part-00000.parquet"),
            Content::File(table.folder.join(format::expected_file(name))),
        );
    }
    add_folder(entries, &table.delta(), &place.join(format::DELTA_FOLDER), table)
}

fn add_workload(entries: &mut Entries, table: &BuiltTable, checks: &[&str]) -> Result<()> {
    let place = Path::new("workloads").join(table.name());
    let has_rows = |name: &&&str| matches!(table.checks[**name].expected, Some(Expected::Rows { .. }));
    let files = checks
        .iter()
        .map(|name| format!("{}/{name}.json", format::CHECKS_FOLDER))
        .chain(checks.iter().filter(has_rows).map(|name| format::expected_file(name)));
    entries.extend(
        files
            .chain([format::TABLE_INFO_FILE.to_owned()])
            .map(|file| (place.join(&file), Content::File(table.folder.join(&file)))),
    );
    add_folder(entries, &table.delta(), &place.join(format::DELTA_FOLDER), table)
}

/// The archive replaces `output` only once it is whole.
fn write_archive(entries: &Entries, output: &Path) -> Result<()> {
    let folder = output.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let permissions = std::os::unix::fs::PermissionsExt::from_mode(0o666);
    let draft = tempfile::Builder::new()
        .prefix(".dat-pack")
        .permissions(permissions)
        .tempfile_in(folder)
        .on_path("write in", folder)?;
    let mut archive = Builder::new(flate2::write::GzEncoder::new(
        BufWriter::new(draft.as_file()),
        flate2::Compression::default(),
    ));
    for (name, content) in entries {
        append(&mut archive, name, content).on_path("pack", name)?;
    }
    archive.into_inner().and_then(|gzip| gzip.finish()?.flush()).on_path("write", output)?;
    draft.persist(output).map(drop).on_path("write", output)
}

fn append(archive: &mut Builder<impl Write>, name: &Path, content: &Content) -> std::io::Result<()> {
    let (mut millis, size, data): (u64, u64, Box<dyn std::io::Read>) = match content {
        Content::Bytes(bytes) => (FIXED_TIME, bytes.len() as u64, Box::new(&bytes[..])),
        Content::File(path) | Content::Timed(path) => {
            (FIXED_TIME, path.metadata()?.len(), Box::new(File::open(path)?))
        }
    };
    if let Content::Timed(path) = content {
        millis =
            path.metadata()?.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
    }
    // A header holds whole seconds, and time travel goes by milliseconds.
    if millis % 1000 != 0 {
        archive.append_pax_extensions([(
            "mtime",
            format!("{}.{:03}", millis / 1000, millis % 1000).as_bytes(),
        )])?;
    }
    let mut header = Header::new_gnu();
    header.set_entry_type(EntryType::Regular);
    header.set_size(size);
    header.set_mode(0o644);
    header.set_uid(0);
    header.set_gid(0);
    header.set_mtime(millis / 1000);
    archive.append_data(&mut header, name, data)
}
