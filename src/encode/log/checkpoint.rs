//! Checkpoints of every kind, and `_last_checkpoint`.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, StringArray};
use arrow::datatypes::Int32Type;
use serde_json::{Value as Json, json};

use super::checkpoint_rows::{CheckpointRows, Columns};
use super::upkeep::impossible;
use super::{Checkpoint, Log, lines};
use crate::encode::parquet::{ParquetLayout, write_rows};
use crate::encode::{in_delta, options};
use crate::expr::Expr;
use crate::model::{BuildError, Change};
use crate::protocol::actions::{Action, CheckpointMetadata, FileKey, Sidecar};
use crate::protocol::names::{LAST_CHECKPOINT, LogFile, SIDECAR_FOLDER};
use crate::protocol::{DataType, Field, Schema, features, keys, last_checkpoint, time};
use crate::spec::grammar::{self, CheckpointFormat, CheckpointNaming, LastCheckpoint};
use crate::spec::{Mistake, Span, limits};

const USUAL_RETENTION: i64 = 7 * 86_400_000;

/// One checkpoint while it is written.
struct Job<'a> {
    change: &'a Change,
    rows: CheckpointRows,
    span: Span,
    written: Checkpoint,
    actions: usize,
    bytes: u64,
}

impl Log<'_> {
    pub(super) fn checkpoint(
        &mut self,
        change: &Change,
        options: &grammar::CheckpointSpec,
        span: Span,
    ) -> Result<(), BuildError> {
        let version = change.version;
        let rows = CheckpointRows::of(change, self.state.adds().any(|add| add.deletion_vector.is_some()));
        let (format, pieces) = form(change, options, &rows, span)?;
        let retention = change
            .definition
            .properties
            .get(keys::TOMBSTONE_RETENTION)
            .and_then(|text| time::parse_interval(text))
            .unwrap_or(USUAL_RETENTION);
        let has_expired = |action: &&Action| matches!(action, Action::Remove(remove) if change.time - remove.deletion_timestamp.unwrap_or(0) > retention);
        let files: Vec<Action> = self
            .state
            .file_actions()
            .filter(|action| !has_expired(action))
            .map(|action| rows.restated(action))
            .collect();
        let others = self.state.other_actions(false);

        let mut job = Job {
            change,
            rows,
            span,
            written: Checkpoint { version, files: Vec::new(), sidecars: Vec::new() },
            actions: 0,
            bytes: 0,
        };
        let details = match format {
            CheckpointFormat::Classic => {
                self.write_file(
                    &mut job,
                    LogFile::ClassicCheckpoint(version).path(),
                    &[others, files].concat(),
                    Columns::V1,
                )?;
                json!({"checkpointSchema": job.rows.schema(Columns::V1)})
            }
            CheckpointFormat::MultiPart => {
                let by_vector = change.protocol.supports(&features::DELETION_VECTORS);
                for (actions, part) in
                    hash_partitions([others, files].concat(), pieces, by_vector, span)?.iter().zip(1..)
                {
                    self.write_file(
                        &mut job,
                        LogFile::CheckpointPart { version, part, parts: pieces }.path(),
                        actions,
                        Columns::V1,
                    )?;
                }
                json!({"parts": pieces})
            }
            _ => self.write_v2(&mut job, options, format, pieces, others, files)?,
        };
        let mut hint = json!({"version": version, "size": job.actions});
        let is_full = options.last_checkpoint == LastCheckpoint::Full;
        if let (Some(hint), Json::Object(details)) = (hint.as_object_mut(), details) {
            hint.extend(details.into_iter().filter(|(key, _)| is_full || key == "parts"));
            if is_full {
                hint.extend([
                    ("sizeInBytes".to_owned(), job.bytes.into()),
                    ("numOfAddFiles".to_owned(), self.state.adds().count().into()),
                ]);
                hint.insert("checksum".to_owned(), last_checkpoint::checksum(hint).into());
            }
        }
        if options.last_checkpoint != LastCheckpoint::Unchanged {
            let hint = format!("{hint}\n");
            self.table.folder.write(&in_delta(LAST_CHECKPOINT), hint.as_bytes(), Some(change.file_time))?;
            self.commits[change.version as usize].hint = Some(hint);
        }
        self.checkpoints.push(job.written);
        Ok(())
    }

    /// What `_last_checkpoint` says of it.
    fn write_v2(
        &self,
        job: &mut Job,
        options: &grammar::CheckpointSpec,
        format: CheckpointFormat,
        sidecars: u32,
        others: Vec<Action>,
        files: Vec<Action>,
    ) -> Result<Json, BuildError> {
        let (version, time) = (job.change.version, job.change.file_time);
        let ids = self.table.ids.part(format_args!("checkpoint {}", self.checkpoints.len()));
        let mut sidecar_actions = Vec::new();
        for number in 0..sidecars as usize {
            let name = format!("{}.parquet", ids.part(format_args!("sidecar {number}")));
            let share = &files
                [number * files.len() / sidecars as usize..(number + 1) * files.len() / sidecars as usize];
            let size = self.write_file(job, format!("{SIDECAR_FOLDER}/{name}"), share, Columns::Sidecar)?;
            sidecar_actions.push(Sidecar { path: name, size_in_bytes: size as i64, modification_time: time });
        }
        let non_file =
            [vec![Action::CheckpointMetadata(CheckpointMetadata { version: version as i64 })], others]
                .concat();
        let rest = if sidecars == 0 {
            files
        } else {
            sidecar_actions.iter().cloned().map(Action::Sidecar).collect()
        };
        let file = match options.naming {
            Some(CheckpointNaming::Classic) => LogFile::ClassicCheckpoint(version),
            _ => LogFile::UuidCheckpoint {
                version,
                uuid: ids.to_string(),
                json: format == CheckpointFormat::V2Json,
            },
        };
        let size = self.write_file(job, file.path(), &[&non_file[..], &rest].concat(), Columns::V2)?;
        let mut embedded = json!({"path": file.to_string(), "sizeInBytes": size, "modificationTime": time});
        // A reader that is given these need not open the file, so they are given only where they are all of it.
        if sidecars > 0 {
            embedded["nonFileActions"] = json!(non_file);
            embedded["sidecarFiles"] = json!(sidecar_actions);
        }
        // Spark names only a checkpoint that a reader could not find by its version.
        Ok(if options.naming == Some(CheckpointNaming::Classic) {
            json!({})
        } else {
            json!({"v2Checkpoint": embedded})
        })
    }

    fn write_file(
        &self,
        job: &mut Job,
        path: String,
        actions: &[Action],
        columns: Columns,
    ) -> Result<u64, BuildError> {
        let (change, folder, full) = (job.change, self.table.folder, in_delta(&path));
        if folder.record(&full).is_some() {
            return Err(impossible(
                job.span,
                format!("version {} has a checkpoint of this name already", change.version),
            ));
        }
        let size = if path.ends_with(".json") {
            let bytes = lines::of(actions, change.write.null_fields);
            folder.write(&full, &bytes, Some(change.file_time)).map(|()| bytes.len() as u64)?
        } else {
            let layout = ParquetLayout::of_schema(
                &job.rows.schema(columns),
                options::log_style(&change.write, &change.definition),
                job.span,
            )?;
            let rows = job.rows.rows(actions, columns)?;
            folder.stream(&full, Some(change.file_time), |stream| write_rows(stream, &layout, &rows))?.0
        };
        if columns == Columns::Sidecar { &mut job.written.sidecars } else { &mut job.written.files }
            .push(path);
        job.actions += actions.len();
        job.bytes += size;
        Ok(size)
    }
}

/// The format, and the number of its parts or sidecars.
fn form(
    change: &Change,
    options: &grammar::CheckpointSpec,
    rows: &CheckpointRows,
    span: Span,
) -> Result<(CheckpointFormat, u32), BuildError> {
    let by_policy = change
        .definition
        .properties
        .get(keys::CHECKPOINT_POLICY)
        .is_some_and(|policy| policy.eq_ignore_ascii_case("v2"));
    let format = options.named_format().unwrap_or(if by_policy {
        CheckpointFormat::V2Json
    } else {
        CheckpointFormat::Classic
    });
    let needs_parquet = format == CheckpointFormat::V2Json && rows.has_parsed_columns();
    let pieces = match format {
        CheckpointFormat::MultiPart => options.parts.map_or(2, |parts| parts.get().into()),
        _ => options.sidecars.map_or(needs_parquet.into(), |sidecars| sidecars.0),
    };
    let refused = |message: &str| Err(impossible(span, message));
    match () {
        () if pieces > limits::CHECKPOINT_FILES => Err(Mistake::new(
            crate::diagnostic::codes::spec::LIMIT,
            span,
            format!("a checkpoint is past the limit of {} files", limits::CHECKPOINT_FILES),
        )
        .into()),
        () if options.parts.is_some() && format != CheckpointFormat::MultiPart => {
            refused("only a `multi_part` checkpoint has `parts`")
        }
        () if (options.sidecars.is_some() || options.naming.is_some()) && !format.is_v2() => {
            refused("only a v2 checkpoint has `sidecars` and `naming`")
        }
        () if format == CheckpointFormat::MultiPart && pieces < 2 => {
            refused("a multi-part checkpoint has two parts or more")
        }
        () if format == CheckpointFormat::MultiPart && change.protocol.supports(&features::V2_CHECKPOINT) => {
            refused("the feature `v2Checkpoint` excludes multi-part checkpoints")
        }
        () if format == CheckpointFormat::V2Json && options.naming == Some(CheckpointNaming::Classic) => {
            refused("a checkpoint with the classic name is Parquet")
        }
        () if needs_parquet && pieces == 0 => {
            refused("statistics as structs need Parquet, so this JSON checkpoint needs a sidecar")
        }
        () => Ok((format, pieces as u32)),
    }
}

/// The protocol fixes each row's part by Spark's hash, so that two writers who race write the same files.
fn hash_partitions(
    actions: Vec<Action>,
    parts: u32,
    by_vector: bool,
    span: Span,
) -> Result<Vec<Vec<Action>>, BuildError> {
    let key = |action: &Action| match action {
        Action::Add(add) => Some(add.key()),
        Action::Remove(remove) => Some(remove.key()),
        _ => None,
    };
    let keys: Vec<Option<FileKey>> = actions.iter().map(key).collect();
    let paths: StringArray = keys.iter().map(|key| key.as_ref().map(|(path, _)| path)).collect();
    let vectors: StringArray = keys
        .iter()
        .map(|key| key.as_ref().and_then(|(_, vector)| vector.as_ref().filter(|_| by_vector)))
        .collect();
    let schema =
        Schema::new(vec![Field::new("path", DataType::String), Field::new("vector", DataType::String)]);
    let columns: [ArrayRef; 2] = [Arc::new(paths), Arc::new(vectors)];
    let numbers = Expr::bind(&format!("pmod(hash(path, vector), {parts})"), &schema)
        .and_then(|part| part.evaluate(&columns, actions.len()));
    let numbers = numbers.map_err(|error| Mistake::in_expression(error, span))?;
    let mut partitions = vec![Vec::new(); parts as usize];
    actions
        .into_iter()
        .zip(numbers.as_primitive::<Int32Type>().values())
        .for_each(|(action, part)| partitions[*part as usize].push(action));
    Ok(partitions)
}
