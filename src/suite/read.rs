//! Opens a built suite: its manifest, its tables, their checks and their expected rows.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};

use arrow::array::RecordBatchReader;
use arrow::datatypes::{DataType as Arrow, Fields};
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use serde::de::DeserializeOwned;

use super::format::{self, Check, Manifest, ManifestEntry, TableInfo, TableKind, TableMetadata};
use crate::compare::{ArrowRows, Rows};
use crate::error::{Context, Error, Result};
use crate::protocol::schema::PRIMITIVES;
use crate::protocol::{DataType, Field, Schema, features};

/// The folder that `dat build` wrote.
#[derive(Clone, Debug)]
pub struct Suite {
    root: PathBuf,
    pub manifest: Manifest,
}

/// One built table with its checks.
#[derive(Clone, Debug)]
pub struct BuiltTable {
    /// The absolute path of the folder that holds `delta/`.
    pub folder: PathBuf,
    pub info: TableInfo,
    /// The latest version. A table that readers must refuse has none.
    pub latest_version: Option<u64>,
    pub checks: BTreeMap<String, Check>,
}

impl Suite {
    pub fn open(root: &Path) -> Result<Self> {
        let path = root.join(format::MANIFEST_FILE);
        if !path.exists() {
            let (root, manifest) = (root.display(), format::MANIFEST_FILE);
            return Err(Error(format!(
                "{root} is not a built suite: it has no {manifest}. `dat build specs/` or `dat build --standard` makes one in out/"
            )));
        }
        let manifest: Manifest = read_versioned(&path, format::FORMAT_VERSION)?;
        let is_one_name = |name: &str| Path::new(name).components().eq([Component::Normal(name.as_ref())]);
        match manifest.tables.keys().find(|name| !is_one_name(name)) {
            Some(name) => Err(format!("`{name}` is not the name of a table")).on_path("read", &path),
            None => Ok(Self { root: root.to_owned(), manifest }),
        }
    }

    /// The suite's folder, as it was given.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Opens the tables whose names pass the test. One that the manifest lists but that is not built is an error.
    pub fn tables(&self, wanted: impl Fn(&str) -> bool) -> Result<Vec<BuiltTable>> {
        let folder =
            |(name, entry): (&String, &ManifestEntry)| self.root.join(entry.kind.folder()).join(name);
        let (built, unbuilt): (Vec<_>, Vec<_>) = self
            .manifest
            .tables
            .iter()
            .filter(|(name, _)| wanted(name))
            .partition(|table| folder(*table).is_dir());
        if !unbuilt.is_empty() {
            let names: Vec<_> = unbuilt.iter().take(5).map(|(name, _)| name.as_str()).collect();
            let rest = unbuilt.len() - names.len();
            return Err(Error(format!(
                "the manifest of {} lists tables that are not built: {}{}. Run `dat build`, or choose others with --only",
                self.root.display(),
                names.join(", "),
                if rest > 0 { format!(" and {rest} more") } else { String::new() },
            )));
        }
        built.into_iter().map(|table| BuiltTable::open(&folder(table), table.1.kind)).collect()
    }
}

impl BuiltTable {
    /// Opens the folder that holds `delta/` and `table_info.json`. The folder's name is the table's.
    pub fn open(folder: &Path, kind: TableKind) -> Result<Self> {
        let folder = folder.canonicalize().on_path("open", folder)?;
        let latest_version = match kind {
            TableKind::Generated => {
                Some(read_json::<TableMetadata>(&folder.join(format::TABLE_METADATA_FILE))?.version)
            }
            TableKind::Invalid => None,
        };
        // Without this, an engine would pass by refusing a table that is not there.
        let delta = folder.join(format::DELTA_FOLDER);
        delta.metadata().on_path("open", &delta)?;
        Ok(Self {
            info: read_json(&folder.join(format::TABLE_INFO_FILE))?,
            checks: read_checks(&folder.join(format::CHECKS_FOLDER))?,
            latest_version,
            folder,
        })
    }

    pub fn name(&self) -> &str {
        &self.info.name
    }

    /// The Delta table itself.
    pub fn delta(&self) -> PathBuf {
        self.folder.join(format::DELTA_FOLDER)
    }

    /// Why the table cannot be read here, if its log names files by a place where it no longer is.
    pub fn misplaced(&self) -> Option<String> {
        let built_at = self.info.absolute_root.as_ref()?;
        let here = self.delta();
        (!Path::new(built_at).canonicalize().is_ok_and(|built_at| built_at == here)).then(|| {
            format!(
                "the table has absolute paths into {built_at} but was moved to {}: build it again in this place",
                here.display()
            )
        })
    }

    /// The right answer of a `read` or `cdf` check.
    pub fn expected_rows(&self, check: &str) -> Result<Rows> {
        self.rows_in(&format::expected_file(check))
    }

    /// The rows of one of the Parquet files that the build put in the table's folder.
    pub fn rows_in(&self, file: &str) -> Result<Rows> {
        self.first_rows_in(file, usize::MAX)
    }

    pub fn first_rows_in(&self, file: &str, most: usize) -> Result<Rows> {
        let path = self.folder.join(file);
        let ArrowRows { schema, batches } = read_first_rows(&path, most)?;
        let has_variants =
            self.info.reader_features.iter().any(|name| name.starts_with(features::VARIANT_TYPE.name));
        Ok(Rows { schema: schema_of(schema.fields(), has_variants).on_path("read", &path)?, batches })
    }
}

fn read_checks(folder: &Path) -> Result<BTreeMap<String, Check>> {
    let mut checks = BTreeMap::new();
    if !folder.exists() {
        return Ok(checks);
    }
    for entry in fs::read_dir(folder).on_path("list", folder)? {
        let entry = entry.on_path("list", folder)?;
        // Archivers and editors leave hidden files beside the real ones.
        let file_name = entry.file_name().to_string_lossy().into_owned();
        if let Some(name) = file_name.strip_suffix(".json").filter(|name| !name.starts_with('.')) {
            let check: Check = read_json(&entry.path())?;
            if check.expected.is_some() == check.error.is_some() {
                return Err("a check has either `expected` or `error`").on_path("read", &entry.path());
            }
            checks.insert(name.to_owned(), check);
        }
    }
    Ok(checks)
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&fs::read(path).on_path("read", path)?).on_path("read", path)
}

/// Reads a JSON file after checking its `format_version`, so that another version is named as the cause.
pub fn read_versioned<T: DeserializeOwned>(path: &Path, version: u32) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format_version: u32,
    }
    match read_json::<Versioned>(path)?.format_version {
        found if found == version => read_json(path),
        found => {
            Err(format!("its format is version {found}, and this dat reads {version}")).on_path("read", path)
        }
    }
}

pub fn read_parquet(path: &Path) -> Result<ArrowRows> {
    read_first_rows(path, usize::MAX)
}

fn read_first_rows(path: &Path, most: usize) -> Result<ArrowRows> {
    let file = File::open(path).on_path("read", path)?;
    let reader =
        ParquetRecordBatchReaderBuilder::try_new(file).and_then(|builder| builder.with_limit(most).build());
    let reader = reader.on_path("read", path)?;
    Ok(ArrowRows {
        schema: reader.schema(),
        batches: reader.collect::<Result<_, _>>().on_path("read", path)?,
    })
}

/// The inverse of [`Schema::to_arrow`], for any encoding of the same values. Arrow alone does not tell a variant from a struct of its shape.
pub fn schema_of(fields: &Fields, has_variants: bool) -> Result<Schema, String> {
    let field = |field: &arrow::datatypes::FieldRef| {
        let data_type = type_of(field.data_type(), has_variants)?;
        Ok(Field { nullable: field.is_nullable(), ..Field::new(field.name(), data_type) })
    };
    fields.iter().map(field).collect::<Result<_, _>>().map(Schema::new)
}

fn type_of(arrow: &Arrow, has_variants: bool) -> Result<DataType, String> {
    use DataType::{Array, Map, Struct, Variant};
    let inner = |field: &arrow::datatypes::Field| type_of(field.data_type(), has_variants).map(Box::new);
    let unknown = || format!("Delta has no type for Arrow's {arrow}");
    match arrow {
        Arrow::Struct(_) if has_variants && *arrow == Variant.to_arrow() => Ok(Variant),
        Arrow::Struct(fields) => schema_of(fields, has_variants).map(Struct),
        Arrow::List(item) | Arrow::LargeList(item) | Arrow::ListView(item) | Arrow::LargeListView(item) => {
            Ok(Array { element: inner(item)?, contains_null: item.is_nullable() })
        }
        Arrow::Dictionary(_, values) => type_of(values, has_variants),
        Arrow::RunEndEncoded(_, values) => type_of(values.data_type(), has_variants),
        Arrow::LargeUtf8 | Arrow::Utf8View => Ok(DataType::String),
        Arrow::LargeBinary | Arrow::BinaryView => Ok(DataType::Binary),
        Arrow::Timestamp(_, Some(_)) => Ok(DataType::Timestamp),
        Arrow::Timestamp(_, None) => Ok(DataType::TimestampNtz),
        Arrow::Map(entry, _) => match entry.data_type() {
            Arrow::Struct(parts) if parts.len() == 2 => Ok(Map {
                key: inner(&parts[0])?,
                value: inner(&parts[1])?,
                value_contains_null: parts[1].is_nullable(),
            }),
            _ => Err(unknown()),
        },
        Arrow::Decimal32(precision, scale)
        | Arrow::Decimal64(precision, scale)
        | Arrow::Decimal128(precision, scale)
        | Arrow::Decimal256(precision, scale) => DataType::decimal(*precision, *scale as u8),
        _ => PRIMITIVES
            .into_iter()
            .map(|(_, primitive)| primitive)
            .find(|primitive| primitive.to_arrow() == *arrow)
            .ok_or_else(unknown),
    }
}
