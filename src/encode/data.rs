//! Data files and change files: where each goes, which columns it has, and its bytes.

use std::sync::Arc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rayon::prelude::*;

use super::bounds::Collector;
use super::parquet::{Column, Encoding, ParquetLayout, ParquetWriter, Reusable, SHRED_AS};
use super::stats::StatsColumns;
use super::{TableEncoder, folder, in_delta, options};
use crate::model::rows::{BATCH_ROWS, LazyRows, OutputColumn};
use crate::model::{BuildError, Change, DataFile, Extra, define};
use crate::protocol::actions::PartitionValues;
use crate::protocol::names::{CHANGE_FOLDER, encode_path};
use crate::protocol::{DataType, Field, Value, keys, partition};
use crate::spec::grammar::{
    ColumnNames, ColumnOrder, Compression, NullPartitions, PathEncoding, PathStyle, TimestampPartitions,
};
use crate::spec::{Mistake, Span};

/// Smaller files are encoded again for the expected rows, which then have fewer, larger row groups.
const REUSABLE_ROWS: u32 = 16_384;
/// Deeper partition folders are left out, to stay within the longest path that systems take.
const FOLDER_PATH_BYTES: usize = 700;
/// The size that the log gives a file that is not written.
const NOMINAL_BYTES: u64 = 1024;
const PUNCTUATION: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-');

#[derive(Debug)]
pub struct WrittenFile {
    /// From the table's root, as it is on disk.
    pub path: String,
    /// As the log names it.
    pub uri: String,
    pub partition_values: PartitionValues,
    pub size: u64,
    pub time: i64,
    pub stats: Option<String>,
    pub reusable: Option<Box<Reusable>>,
}

/// What the files of one kind have in common, for as long as the definition and the options stay.
struct Format {
    layout: Arc<ParquetLayout>,
    stats: StatsColumns,
    /// Adds the null `_change_type` column.
    outputs: Option<Vec<OutputColumn>>,
}

struct Job<'a> {
    file: &'a DataFile,
    change: &'a Change,
    /// Among the commit's files.
    index: usize,
    format: Arc<Format>,
}

/// Writes every file that the history makes. The result is indexed by file id.
pub fn write_all(table: &TableEncoder) -> Result<Vec<WrittenFile>, BuildError> {
    let mut jobs: Vec<Job> = Vec::new();
    let mut formats: [Option<(&Change, Arc<Format>)>; 3] = Default::default();
    for change in table.changes {
        let first_new = jobs.len();
        let mut files: Vec<&DataFile> = change
            .effect
            .added
            .iter()
            .map(|live| &live.file)
            .chain(&change.change_files)
            .map(Arc::as_ref)
            .collect();
        files.retain(|file| file.id >= first_new);
        files.sort_by_key(|file| file.id);
        for (index, file) in files.into_iter().enumerate() {
            let slot = &mut formats[file.extra as usize];
            let still_fits = |(earlier, _): &(&Change, _)| {
                Arc::ptr_eq(&earlier.definition, &change.definition)
                    && Arc::ptr_eq(&earlier.write, &change.write)
            };
            let format = match slot.take().filter(still_fits) {
                Some((_, format)) => format,
                None => Arc::new(format(change, file.extra, table.span_of(change))?),
            };
            *slot = Some((change, format.clone()));
            jobs.push(Job { file, change, index, format });
        }
    }
    // Files of several row groups share the cores among those, one file at a time, so that few are in memory at once.
    let small: Vec<Result<Option<WrittenFile>, BuildError>> =
        jobs.par_iter().map(|job| write(table, job, true)).collect();
    let finish = |(job, written): (&Job, Result<Option<WrittenFile>, BuildError>)| {
        written.transpose().or_else(|| write(table, job, false).transpose())
    };
    jobs.iter().zip(small).filter_map(finish).collect()
}

fn format(change: &Change, extra: Extra, span: Span) -> Result<Format, BuildError> {
    let (definition, write) = (&change.definition, &change.write);
    let mut named =
        if write.column_names == ColumnNames::Display { &definition.schema } else { &definition.stored }
            .clone();
    for (name, typed) in write.shred.iter() {
        let positions = define::positions(&definition.schema, name)?;
        named
            .field_at_mut(&positions)
            .into_iter()
            .for_each(|field| drop(field.metadata.insert(SHRED_AS.to_owned(), typed.data_type.to_json())));
    }
    let column = |source: usize| Column { source, field: named.fields[source].clone() };
    let mut columns: Vec<Column> = (0..definition.width())
        .filter(|source| !definition.partition_by.contains(source))
        .map(column)
        .collect();
    let partition_columns = definition
        .partition_by
        .iter()
        .copied()
        .map(column)
        .filter(|_| write.partition_columns_in_file || definition.is_for_iceberg());
    // Iceberg wants them last in the file, and a reversed layout turns this list around.
    let place = if write.column_order == ColumnOrder::Reversed && definition.is_for_iceberg() {
        0
    } else {
        columns.len()
    };
    columns.splice(place..place, partition_columns);

    let property = |key| definition.properties.get(key).map_or("", String::as_str);
    let mut hidden = match extra {
        Extra::None => vec![],
        Extra::RowTracking => vec![
            Field::new(property(keys::ROW_ID_COLUMN), DataType::Long),
            Field::new(property(keys::ROW_COMMIT_VERSION_COLUMN), DataType::Long),
        ],
        Extra::ChangeType => vec![Field::new(keys::CHANGE_TYPE, DataType::String)],
    };
    let mut outputs = None;
    if write.change_type_column
        && extra != Extra::ChangeType
        && definition.stored.field(keys::CHANGE_TYPE).is_none()
    {
        outputs = Some(
            (0..definition.width() + hidden.len())
                .map(OutputColumn::Column)
                .chain([OutputColumn::Constant(Value::Null, DataType::String)])
                .collect(),
        );
        hidden.push(Field::new(keys::CHANGE_TYPE, DataType::String));
    }
    columns
        .extend(hidden.into_iter().zip(definition.width()..).map(|(field, source)| Column { source, field }));
    let stats =
        if extra == Extra::ChangeType { StatsColumns::default() } else { StatsColumns::of(definition) };
    Ok(Format {
        layout: Arc::new(ParquetLayout::new(columns, options::data_style(write, definition), span)?),
        stats,
        outputs,
    })
}

/// `None` if the file has several large row groups and `only_if_small` is set.
fn write(table: &TableEncoder, job: &Job, only_if_small: bool) -> Result<Option<WrittenFile>, BuildError> {
    let (Job { file, change, format, .. }, layout) = (job, &job.format.layout);
    let rows: LazyRows =
        format.outputs.clone().map_or_else(|| file.rows.clone(), |outputs| file.rows.derived(outputs));
    let encoding = Encoding::choose(&rows, layout)?;
    if only_if_small && rows.len() > encoding.row_group_rows.max(BATCH_ROWS) {
        return Ok(None);
    }
    let partition_values = partition_values(file, change, table.span_of(change))?;
    let path = path(table, job, &partition_values);
    let (mut size, mut reusable) = (NOMINAL_BYTES, None);
    let mut collector = Collector::new(&format.stats.leaves);
    if change.write.data_files == Some(false) {
        collector = Collector::of_rows(&rows, &format.stats.leaves)?;
    } else {
        let metadata;
        (size, metadata) = table.folder.stream(&in_delta(&path), Some(change.time), |stream| {
            let mut parquet = ParquetWriter::start(stream, layout)?;
            parquet
                .append(&rows, &encoding, || Collector::new(&format.stats.leaves))?
                .into_iter()
                .for_each(|group| collector.include(group));
            Ok::<_, BuildError>(parquet.finish()?)
        })?;
        let has_void = || file.definition.schema.contains(&|data_type| *data_type == DataType::Void);
        if rows.len() >= REUSABLE_ROWS
            && layout.is_reusable()
            && file.extra == Extra::None
            && format.outputs.is_none()
            && !has_void()
        {
            reusable = Some(Box::new(Reusable {
                path: table.folder.path(&in_delta(&path)),
                metadata: metadata.into_builder().set_column_index(None).set_offset_index(None).build(),
                layout: layout.clone(),
            }));
        }
    }
    let stats = format.stats.to_json(rows.len(), &collector.bounds, &change.write);
    let relative = uri(&path, change.write.path_encoding);
    let uri = match change.write.paths {
        PathStyle::Absolute => table.absolute(&relative),
        PathStyle::Rooted => format!("{}/{relative}", encode_path(table.root)),
        _ => relative,
    };
    Ok(Some(WrittenFile { path, uri, partition_values, size, time: change.time, stats, reusable }))
}

fn partition_values(file: &DataFile, change: &Change, span: Span) -> Result<PartitionValues, Mistake> {
    let entry = |(column, value): (&usize, &Value)| {
        let text = partition::to_text(value, change.write.timestamp_partitions == TimestampPartitions::Local);
        let text =
            text.map_err(|cause| Mistake::new(crate::diagnostic::codes::spec::BAD_VALUE, span, cause))?;
        Ok((
            file.definition.stored.fields[*column].name.clone(),
            text.or((change.write.null_partitions == NullPartitions::Empty).then(String::new)),
        ))
    };
    file.definition.partition_by.iter().zip(&file.partition).map(entry).collect()
}

fn path(table: &TableEncoder, job: &Job, partition_values: &PartitionValues) -> String {
    let (write, is_change_file) = (&job.change.write, job.file.extra == Extra::ChangeType);
    let id = table.ids.part(format_args!("file {}", job.file.id)).to_string();
    let mut path = if is_change_file { format!("{CHANGE_FOLDER}/") } else { String::new() };
    if write.paths == PathStyle::RandomPrefix {
        path += &format!("{}/", &id[..2]);
    }
    for (column, value) in
        partition_values.iter().filter(|_| !matches!(write.paths, PathStyle::Flat | PathStyle::RandomPrefix))
    {
        let value = value.as_deref().filter(|value| !value.is_empty());
        let name = partition::folder_name(
            column,
            if write.paths == PathStyle::Misleading { value.is_none().then_some("0") } else { value },
        );
        // The protocol keeps folders that start with `_` for itself.
        let name = name.strip_prefix('_').map_or_else(|| name.clone(), |rest| format!("%5F{rest}"));
        if path.len() < FOLDER_PATH_BYTES {
            path += &format!("{}/", &name[..name.floor_char_boundary(folder::NAME_BYTES)]);
        }
    }
    let codec = match job.format.layout.style.compression {
        Compression::Snappy => ".snappy",
        Compression::None => "",
        Compression::Gzip => ".gz",
        Compression::Zstd => ".zstd",
        Compression::Lz4 => ".lz4",
        Compression::Lz4Raw => ".lz4raw",
    };
    let prefix = write.file_prefix.as_ref().map_or("", |prefix| prefix.as_str());
    format!(
        "{path}{prefix}{}-{:05}-{id}.c000{codec}.parquet",
        if is_change_file { "cdc" } else { "part" },
        job.index
    )
}

pub fn uri(path: &str, encoding: PathEncoding) -> String {
    match encoding {
        PathEncoding::Standard => encode_path(path),
        PathEncoding::Everything => utf8_percent_encode(path, PUNCTUATION).to_string(),
        PathEncoding::Unicode => {
            let character = |c: char| {
                if c.is_ascii() || c.is_control() || c.is_whitespace() {
                    encode_path(&c.to_string())
                } else {
                    c.to_string()
                }
            };
            path.chars().map(character).collect()
        }
    }
}
