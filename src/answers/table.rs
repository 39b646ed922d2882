//! One spec to one table's folder: the Delta table, its checks, and the files that describe it.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::checks::{Planned, plan};
use super::claims::Claims;
use super::operations;
use crate::encode::folder::Folder;
use crate::encode::parquet::{Encoding, ParquetLayout, ParquetStyle, ParquetWriter};
use crate::encode::{self, EncodedTable, Log};
use crate::error::Error;
use crate::files::ScratchFolder;
use crate::model::query::ModelAnswer;
use crate::model::rows::{BATCH_ROWS, LazyRows};
use crate::model::{self, BuildError, Change};
use crate::protocol::actions::Action;
use crate::spec::{Mistakes, Span, TableSpec};
use crate::suite::format::{self, DataLayout, LogInfo, TableInfo, TableKind, TableMetadata};

/// What the manifest says of a table, but for its digest.
#[derive(Clone, Debug)]
pub struct Built {
    pub features: Vec<String>,
    pub has_absolute_paths: bool,
    pub checks: usize,
}

pub fn kind_of(table: &TableSpec) -> TableKind {
    if table.spec.invalid.is_some() { TableKind::Invalid } else { TableKind::Generated }
}

/// Fills the folder. `root` is the absolute path that its `delta` will have in the end.
/// `None` if the spec has a mistake; the folder is then of no use.
pub fn build(
    table: &TableSpec,
    folder: &Folder,
    root: &str,
    mistakes: &mut Mistakes,
) -> Result<Option<Built>, Error> {
    let changes = model::run(table, mistakes)?;
    model::check_slips(&table.spec, &changes, mistakes);
    let built = write(table, &changes, folder, root, mistakes);
    Ok(model::noted(built, mistakes)?.flatten())
}

fn write(
    table: &TableSpec,
    changes: &[Change],
    folder: &Folder,
    root: &str,
    mistakes: &mut Mistakes,
) -> Result<Option<Built>, BuildError> {
    let delta = encode::TableEncoder::new(table, changes, folder, root);
    let written = if table.sound && mistakes.is_empty() { delta.write(mistakes)? } else { None };
    // Without a table, planning still finds the mistakes in `reads` and `expect`.
    let log = written.as_ref().map(|written| &written.log).filter(|_| mistakes.is_empty());
    let checks = plan(table, changes, log, mistakes)?;
    let Some(written) = written.filter(|_| mistakes.is_empty()) else { return Ok(None) };

    write_checks(&checks, folder, &written)?;
    written.finish()?;
    if let Some(claims) = Claims::of(table) {
        if written.log.has_absolute_paths() {
            check_twin(&claims, table, changes, &checks, mistakes)?;
        } else {
            claims.check(&folder.path(format::DELTA_FOLDER), &written.log, changes, &checks, mistakes)?;
        }
        if !mistakes.is_empty() {
            return Ok(None);
        }
    }
    let info = table_info(table, changes, &written.log, folder, root);
    folder.write_json(format::TABLE_INFO_FILE, &info)?;
    if kind_of(table) == TableKind::Generated {
        folder.link(&format::expected_file("read_latest"), format::TABLE_CONTENT_FILE)?;
        folder.write_json(format::TABLE_METADATA_FILE, &table_metadata(&info, changes))?;
        operations::write(&model::with_values_as_sql(table, changes), changes, folder)?;
    }
    let features = info.protocol.features().into_iter().collect();
    Ok(Some(Built { features, has_absolute_paths: info.absolute_root.is_some(), checks: checks.len() }))
}

/// A table with absolute paths cannot be read until it is in its place, so its claims are checked on a twin
/// whose paths lead to where that is written.
fn check_twin(
    claims: &Claims,
    table: &TableSpec,
    changes: &[Change],
    checks: &[Planned],
    mistakes: &mut Mistakes,
) -> Result<(), BuildError> {
    let scratch = ScratchFolder::new()?;
    let folder = Folder::create(&scratch.path().join("twin"))?;
    let root = folder.path(format::DELTA_FOLDER);
    let root_text = root.to_string_lossy();
    let twin = encode::TableEncoder::new(table, changes, &folder, &root_text);
    if let Some(written) = twin.write(mistakes)? {
        written.finish()?;
        claims.check(&root, &written.log, changes, checks, mistakes)?;
    }
    Ok(())
}

fn write_checks(checks: &[Planned], folder: &Folder, written: &EncodedTable) -> Result<(), BuildError> {
    let write = |planned: &Planned| {
        folder.write_json(&format!("{}/{}.json", format::CHECKS_FOLDER, planned.name), &planned.check)?;
        let answer = planned.answer.as_ref().filter(|_| planned.same_rows_as.is_none());
        answer.map_or(Ok(()), |answer| {
            write_rows(answer, &format::expected_file(&planned.name), folder, written)
        })
    };
    // A large answer uses every core by itself, and holds a row group for each.
    let (large, small): (Vec<_>, Vec<_>) = checks.iter().partition(|planned| {
        planned.answer.as_ref().is_some_and(|answer| answer.len() > 8 * u64::from(BATCH_ROWS))
    });
    small
        .into_par_iter()
        .with_min_len(8)
        .map(write)
        .collect::<Vec<_>>()
        .into_iter()
        .collect::<Result<(), BuildError>>()?;
    large.into_iter().try_for_each(write)?;
    let mut twins = checks.iter().filter_map(|planned| Some((planned.same_rows_as.as_ref()?, &planned.name)));
    Ok(twins.try_for_each(|(original, name)| {
        folder.link(&format::expected_file(original), &format::expected_file(name))
    })?)
}

fn write_rows(
    answer: &ModelAnswer,
    path: &str,
    folder: &Folder,
    written: &EncodedTable,
) -> Result<(), BuildError> {
    let layout = ParquetLayout::of_schema(&answer.schema, ParquetStyle::default(), Span::default())?;
    let reusable = |part: &model::query::AnswerPart| written.reusable(part.whole_file?);
    let copied: Vec<_> = answer.parts.iter().filter_map(|part| Some((&part.rows, reusable(part)?))).collect();
    let rest = LazyRows::chain(
        answer.parts.iter().filter(|part| reusable(part).is_none()).map(|part| part.rows.clone()),
    );
    let fill = |stream: &mut _| {
        let mut file = ParquetWriter::start(stream, &layout)?;
        file.append_copies(&copied)?;
        file.append(&rest, &Encoding::choose(&rest, &layout)?, || ())?;
        Ok::<_, BuildError>(file.finish()?)
    };
    folder.stream(path, None, fill).map(drop)
}

fn table_info(table: &TableSpec, changes: &[Change], log: &Log, folder: &Folder, root: &str) -> TableInfo {
    let (spec, latest) = (&table.spec, &changes[changes.len() - 1]);
    let state = log.state_without_files(latest.version);
    let absolute_root = log.has_absolute_paths().then(|| root.to_owned());
    let own_tags = [
        (format::ABSOLUTE_PATHS_TAG, absolute_root.is_some()),
        (format::NOT_FOR_WINDOWS_TAG, folder.any_path(windows_refuses)),
    ];
    let own_tags = own_tags
        .into_iter()
        .filter(|(tag, applies)| *applies && !spec.tags.iter().any(|given| given == tag))
        .map(|(tag, _)| tag.to_owned());
    let protocols = log
        .commits
        .iter()
        .flat_map(|commit| &commit.actions)
        .filter_map(|action| if let Action::Protocol(protocol) = action { Some(protocol) } else { None });
    let kept_commits = || log.commits.iter().zip(0..).filter(|(_, version)| log.has_commit(*version));
    let checkpoint = log.whole_checkpoints().last();
    TableInfo {
        name: table.name.value.clone(),
        description: spec.description.as_deref().unwrap_or_default().trim().to_owned(),
        schema: latest.definition.schema.clone(),
        protocol: state.protocol.unwrap_or_else(|| latest.protocol.as_ref().clone()),
        log_info: LogInfo {
            num_add_files: log.state.adds().count() as u64,
            num_remove_files: log.state.tombstones().count() as u64,
            size_in_bytes: log.state.adds().fold(0, |sum, add| sum.saturating_add_signed(add.size)),
            num_commits: kept_commits().count() as u64,
            num_actions: kept_commits().map(|(commit, _)| commit.line_count as u64).sum(),
            last_checkpoint_version: checkpoint.map(|checkpoint| checkpoint.version),
            last_crc_version: log.last_checksum(),
            num_checkpoint_files: checkpoint
                .map(|checkpoint| (checkpoint.files.len() + checkpoint.sidecars.len()) as u64),
        },
        properties: state
            .metadata
            .map_or_else(|| latest.definition.properties.clone(), |metadata| metadata.configuration.clone()),
        data_layout: DataLayout {
            num_clustering_columns: latest.definition.cluster_by.as_ref().map_or(0, Vec::len) as u64,
            num_partition_columns: latest.definition.partition_by.len() as u64,
            num_distinct_partitions: distinct_partitions(log),
        },
        tags: spec.tags.iter().cloned().chain(own_tags).collect(),
        covers: spec.covers.iter().map(|id| id.value.clone()).collect(),
        source: spec.source.clone(),
        reader_features: protocols
            .flat_map(|protocol| protocol.features_for_readers())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect(),
        diagnostics: spec
            .diagnostics
            .iter()
            .map(|code| format!("{:0>4}", code.value))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect(),
        absolute_root,
    }
}

fn distinct_partitions(log: &Log) -> u64 {
    let partitioned = log.state.adds().filter(|add| !add.partition_values.is_empty());
    let values = partitioned.map(|add| {
        add.partition_values.values().map(|value| value.as_deref().unwrap_or_default()).collect::<Vec<_>>()
    });
    values.collect::<foldhash::HashSet<_>>().len() as u64
}

fn table_metadata(info: &TableInfo, changes: &[Change]) -> TableMetadata {
    let latest = &changes[changes.len() - 1];
    TableMetadata {
        name: info.name.clone(),
        description: info.description.clone(),
        version: latest.version,
        schema: info.schema.clone(),
        partition_columns: latest.definition.partition_names(),
        properties: info.properties.clone(),
        min_reader_version: info.protocol.min_reader_version,
        min_writer_version: info.protocol.min_writer_version,
        reader_features: info.protocol.reader_features.clone().unwrap_or_default(),
        writer_features: info.protocol.writer_features.clone().unwrap_or_default(),
    }
}

pub fn windows_refuses(path: &str) -> bool {
    let is_device =
        |name: &str| match name.split('.').next().unwrap_or_default().to_ascii_uppercase().as_bytes() {
            b"CON" | b"PRN" | b"AUX" | b"NUL" => true,
            [b'C', b'O', b'M', digit] | [b'L', b'P', b'T', digit] => digit.is_ascii_digit(),
            _ => false,
        };
    let is_reserved = |byte: u8| byte < b' ' || br#"<>:"|?*\"#.contains(&byte);
    path.bytes().any(is_reserved)
        || path.split('/').any(|name| {
            name.ends_with([' ', '.']) || (name.find('.').unwrap_or(name.len()) <= 4 && is_device(name))
        })
}
