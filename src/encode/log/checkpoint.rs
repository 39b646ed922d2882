//! Encodes checkpoints of every kind, and `_last_checkpoint`.

use serde_json::{Map, Value as Json, json};

use super::checkpoint_form::CheckpointForm;
use super::checkpoint_parts::split_into_parts;
use super::checkpoint_rows::{CheckpointFileKind, CheckpointRows};
use super::upkeep::impossible;
use super::{EncodedCheckpoint, Log, lines};
use crate::encode::folder::Folder;
use crate::encode::parquet::{ParquetLayout, ParquetStyle, write_rows};
use crate::encode::paths::in_delta;
use crate::model::{BuildError, Change};
use crate::protocol::actions::{Action, CheckpointMetadata, Sidecar};
use crate::protocol::ids::DerivedId;
use crate::protocol::names::{LAST_CHECKPOINT, LogFile, SIDECAR_FOLDER};
use crate::protocol::{features, keys, last_checkpoint, time};
use crate::spec::Span;
use crate::spec::grammar::{CheckpointFormat, CheckpointNaming, CheckpointSpec, LastCheckpoint};

/// A tombstone is kept for a week, unless a table property says otherwise.
const USUAL_RETENTION_MILLIS: i64 = 7 * 86_400_000;

impl Log<'_> {
    /// Writes a checkpoint of the latest commit, whose change this is. Mistakes are shown at `span`.
    pub(super) fn checkpoint(
        &mut self,
        change: &Change,
        options: &CheckpointSpec,
        span: Span,
    ) -> Result<(), BuildError> {
        let has_vectors = self.state.adds().any(|add| add.deletion_vector.is_some());
        let rows = CheckpointRows::of(change, has_vectors);
        let form = CheckpointForm::choose(change, options, rows.has_parsed_columns(), span)?;
        let actions = self.checkpoint_actions(change, &rows);

        let mut encoder = CheckpointEncoder {
            folder: self.table.folder,
            change,
            rows,
            span,
            encoded: EncodedCheckpoint { version: change.version, files: Vec::new(), sidecars: Vec::new() },
            action_count: 0,
            bytes: 0,
            details: Map::new(),
        };
        match form.format {
            CheckpointFormat::Classic => encoder.classic(actions)?,
            CheckpointFormat::MultiPart => encoder.multi_part(actions, form.pieces)?,
            CheckpointFormat::V2Json | CheckpointFormat::V2Parquet => {
                let ids = self.table.ids.part(format_args!("checkpoint {}", self.checkpoints.len()));
                encoder.v2(actions, form, options.naming, ids)?;
            }
        }

        let hint = match options.last_checkpoint {
            LastCheckpoint::Full => Some(encoder.full_hint(self.state.adds().count())),
            LastCheckpoint::Minimal => Some(encoder.minimal_hint(form)),
            LastCheckpoint::Unchanged => None,
        };
        if let Some(hint) = hint {
            let text = format!("{}\n", Json::Object(hint));
            self.table.folder.write(&in_delta(LAST_CHECKPOINT), text.as_bytes(), Some(change.file_time))?;
            self.commits[change.version as usize].last_checkpoint = Some(text);
        }
        self.checkpoints.push(encoder.encoded);
        Ok(())
    }

    /// Gives the table's state without the removed domains and the expired tombstones.
    fn checkpoint_actions(&self, change: &Change, rows: &CheckpointRows) -> CheckpointActions {
        let mut non_file = self.state.non_file_actions();
        non_file.retain(|action| !matches!(action, Action::DomainMetadata(domain) if domain.removed));

        let retention = change.definition.properties.get(keys::TOMBSTONE_RETENTION);
        let retention =
            retention.and_then(|text| time::parse_interval(text)).unwrap_or(USUAL_RETENTION_MILLIS);
        let mut files = Vec::new();
        for action in self.state.file_actions() {
            if let Action::Remove(remove) = action
                && change.time - remove.deletion_timestamp.unwrap_or(0) > retention
            {
                continue;
            }
            files.push(rows.restated(action));
        }
        CheckpointActions { non_file, files }
    }
}

/// The actions that a checkpoint holds.
struct CheckpointActions {
    non_file: Vec<Action>,
    files: Vec<Action>,
}

impl CheckpointActions {
    fn into_all(self) -> Vec<Action> {
        let mut all = self.non_file;
        all.extend(self.files);
        all
    }
}

/// Encodes the files of one checkpoint, and keeps what `_last_checkpoint` says of them.
struct CheckpointEncoder<'a> {
    folder: &'a Folder,
    change: &'a Change,
    rows: CheckpointRows,
    span: Span,
    encoded: EncodedCheckpoint,
    /// The number of actions in the files so far, sidecars included.
    action_count: usize,
    /// The size of those files.
    bytes: u64,
    /// The members of a full `_last_checkpoint` that depend on the checkpoint's format.
    details: Map<String, Json>,
}

impl CheckpointEncoder<'_> {
    fn classic(&mut self, actions: CheckpointActions) -> Result<(), BuildError> {
        let file = LogFile::ClassicCheckpoint(self.change.version);
        self.write_file(file.path(), &actions.into_all(), CheckpointFileKind::V1)?;
        self.details.insert("checkpointSchema".to_owned(), json!(self.rows.schema(CheckpointFileKind::V1)));
        Ok(())
    }

    fn multi_part(&mut self, actions: CheckpointActions, parts: u32) -> Result<(), BuildError> {
        let by_vector = self.change.protocol.supports(&features::DELETION_VECTORS);
        let shares = split_into_parts(actions.into_all(), parts, by_vector, self.span)?;
        for (share, part) in shares.iter().zip(1..) {
            let file = LogFile::CheckpointPart { version: self.change.version, part, parts };
            self.write_file(file.path(), share, CheckpointFileKind::V1)?;
        }
        self.details.insert("parts".to_owned(), parts.into());
        Ok(())
    }

    fn v2(
        &mut self,
        actions: CheckpointActions,
        form: CheckpointForm,
        naming: Option<CheckpointNaming>,
        ids: DerivedId,
    ) -> Result<(), BuildError> {
        let version = self.change.version;
        let sidecars = self.write_sidecars(&actions.files, form.pieces as usize, ids)?;
        let mut non_file = vec![Action::CheckpointMetadata(CheckpointMetadata { version: version as i64 })];
        non_file.extend(actions.non_file);
        let mut content = non_file.clone();
        if sidecars.is_empty() {
            content.extend(actions.files);
        } else {
            content.extend(sidecars.iter().cloned().map(Action::Sidecar));
        }

        if naming == Some(CheckpointNaming::Classic) {
            // Spark's `_last_checkpoint` names only a checkpoint that a reader could not find by its version.
            self.write_file(
                LogFile::ClassicCheckpoint(version).path(),
                &content,
                CheckpointFileKind::V2Parquet,
            )?;
            return Ok(());
        }
        let is_json = form.format == CheckpointFormat::V2Json;
        let file = LogFile::UuidCheckpoint { version, uuid: ids.to_string(), json: is_json };
        let kind = if is_json { CheckpointFileKind::V2Json } else { CheckpointFileKind::V2Parquet };
        let size = self.write_file(file.path(), &content, kind)?;
        let mut described =
            json!({"path": file.to_string(), "sizeInBytes": size, "modificationTime": self.change.file_time});
        // A reader that is given these need not open the file, so they are given only where they are all of
        // it.
        if !sidecars.is_empty() {
            described["nonFileActions"] = json!(non_file);
            described["sidecarFiles"] = json!(sidecars);
        }
        self.details.insert("v2Checkpoint".to_owned(), described);
        Ok(())
    }

    /// Shares the file actions evenly among `count` sidecars, and gives the actions that name those.
    fn write_sidecars(
        &mut self,
        files: &[Action],
        count: usize,
        ids: DerivedId,
    ) -> Result<Vec<Sidecar>, BuildError> {
        let mut sidecars = Vec::new();
        for number in 0..count {
            let start = number * files.len() / count;
            let end = (number + 1) * files.len() / count;
            let name = format!("{}.parquet", ids.part(format_args!("sidecar {number}")));
            let size = self.write_file(
                format!("{SIDECAR_FOLDER}/{name}"),
                &files[start..end],
                CheckpointFileKind::Sidecar,
            )?;
            sidecars.push(Sidecar {
                path: name,
                size_in_bytes: size as i64,
                modification_time: self.change.file_time,
            });
        }
        Ok(sidecars)
    }

    /// Writes one file of the checkpoint, and gives its size.
    fn write_file(
        &mut self,
        path: String,
        actions: &[Action],
        kind: CheckpointFileKind,
    ) -> Result<u64, BuildError> {
        let change = self.change;
        let target = in_delta(&path);
        if self.folder.record(&target).is_some() {
            let message = format!("version {} has a checkpoint of this name already", change.version);
            return Err(impossible(self.span, message));
        }
        let size = if kind == CheckpointFileKind::V2Json {
            let bytes = lines::encode(actions, change.write.null_fields);
            self.folder.write(&target, &bytes, Some(change.file_time))?;
            bytes.len() as u64
        } else {
            let style = ParquetStyle::of_checkpoint(&change.write, &change.definition);
            let layout = ParquetLayout::of_schema(&self.rows.schema(kind), style, self.span)?;
            let rows = self.rows.rows(actions, kind)?;
            let (size, ()) = self
                .folder
                .stream(&target, Some(change.file_time), |stream| write_rows(stream, &layout, &[], &rows))?;
            size
        };

        if kind == CheckpointFileKind::Sidecar {
            self.encoded.sidecars.push(path);
        } else {
            self.encoded.files.push(path);
        }
        self.action_count += actions.len();
        self.bytes += size;
        Ok(size)
    }

    /// Gives the members that every `_last_checkpoint` starts with.
    fn version_and_size(&self) -> Map<String, Json> {
        let mut hint = Map::new();
        hint.insert("version".to_owned(), self.change.version.into());
        hint.insert("size".to_owned(), self.action_count.into());
        hint
    }

    /// Gives a `_last_checkpoint` with only what a reader needs to find the files.
    fn minimal_hint(&self, form: CheckpointForm) -> Map<String, Json> {
        let mut hint = self.version_and_size();
        if form.format == CheckpointFormat::MultiPart {
            hint.insert("parts".to_owned(), form.pieces.into());
        }
        hint
    }

    /// Gives a `_last_checkpoint` with every member, and the checksum of them.
    fn full_hint(&self, live_files: usize) -> Map<String, Json> {
        let mut hint = self.version_and_size();
        hint.extend(self.details.clone());
        hint.insert("sizeInBytes".to_owned(), self.bytes.into());
        hint.insert("numOfAddFiles".to_owned(), live_files.into());
        let checksum = last_checkpoint::checksum(&hint);
        hint.insert("checksum".to_owned(), checksum.into());
        hint
    }
}
