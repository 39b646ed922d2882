//! Reads an edited commit again. Snapshot checks follow its new actions. Where it plainly holds other rows
//! than the model's, the versions that replay it have no answer.

use serde::de::IgnoredAny;

use super::impossible;
use crate::encode::folder;
use crate::encode::log::{Log, deleted_rows};
use crate::model::{BuildError, Definition};
use crate::protocol::actions::{Action, Add};
use crate::protocol::names::decode_path;
use crate::protocol::{Field, Schema, Value, partition};
use crate::spec::Span;

impl Log<'_> {
    /// Replaces a commit's actions with those in `bytes`, which the edits at `span` have made of its file.
    pub(super) fn reread_commit(&mut self, version: u64, bytes: &[u8], span: Span) -> Result<(), BuildError> {
        if version >= self.commits.len() as u64 {
            if self.table.spec.spec.invalid.is_some() {
                return Ok(());
            }
            let message = format!("this makes a version {version} that the spec does not describe");
            return Err(impossible(span, message).help("add a commit, or `invalid`").into());
        }

        let mut actions = Vec::new();
        let mut is_all_json = true;
        for line in bytes.split(|byte| *byte == b'\n').filter(|line| !line.trim_ascii().is_empty()) {
            is_all_json &= serde_json::from_slice::<IgnoredAny>(line).is_ok();
            if let Ok(action) = serde_json::from_slice::<Action>(line) {
                actions.push(action);
            }
        }
        if !is_all_json || self.holds_other_rows(version, &actions)? {
            self.depart_from_model(version);
        }
        self.commits[version as usize].actions = actions;
        Ok(())
    }

    /// Whether the edited actions of a version plainly give other rows than the ones that were encoded.
    fn holds_other_rows(&self, version: u64, edited: &[Action]) -> Result<bool, BuildError> {
        let original = &self.commits[version as usize].actions;
        let definition = &self.table.changes[version as usize].definition;
        let (old_adds, new_adds) = (adds_in(original), adds_in(edited));
        if old_adds.len() != new_adds.len()
            || count_removes(original) != count_removes(edited)
            || edited.iter().any(|action| has_other_columns(action, definition))
        {
            return Ok(true);
        }
        for (old, new) in old_adds.iter().zip(&new_adds) {
            if is_in_another_partition(old, new, definition)
                || deleted_rows(old) != deleted_rows(new)
                || (old.path != new.path && self.is_missing(&new.path)?)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Marks each version that replays this commit. A checkpoint was made before the edit, so it ends the
    /// run.
    fn depart_from_model(&mut self, version: u64) {
        let end = match self.whole_checkpoints().find(|checkpoint| checkpoint.version >= version) {
            Some(checkpoint) => checkpoint.version as usize,
            None => self.commits.len(),
        };
        for commit in &mut self.commits[version as usize..end] {
            commit.follows_model = false;
        }
    }

    /// Whether the table surely has no such file. Only a plain relative path can be looked up.
    fn is_missing(&self, uri: &str) -> Result<bool, BuildError> {
        let Some(path) = decode_path(uri) else { return Ok(false) };
        if uri.contains(':') || !folder::is_inside(&path) {
            return Ok(false);
        }
        Ok(self.content(&path)?.is_none())
    }
}

fn adds_in(actions: &[Action]) -> Vec<&Add> {
    let mut adds = Vec::new();
    for action in actions {
        if let Action::Add(add) = action {
            adds.push(add.as_ref());
        }
    }
    adds
}

fn count_removes(actions: &[Action]) -> usize {
    actions.iter().filter(|action| matches!(action, Action::Remove(_))).count()
}

fn is_in_another_partition(old: &Add, new: &Add, definition: &Definition) -> bool {
    for column in &definition.partition_by {
        let field = &definition.stored.fields[*column];
        // Text that dat cannot read may still be a form that the author means readers to take.
        if let (Some(old), Some(new)) = (partition_value(old, field), partition_value(new, field))
            && old.to_string() != new.to_string()
        {
            return true;
        }
    }
    false
}

fn partition_value(add: &Add, field: &Field) -> Option<Value> {
    let text = add.partition_values.get(&field.name)?;
    partition::from_text(text.as_deref(), &field.data_type).ok()
}

fn has_other_columns(action: &Action, definition: &Definition) -> bool {
    let Action::MetaData(metadata) = action else { return false };
    Schema::parse(&metadata.schema_string).is_ok_and(|schema| !schema.names().eq(definition.schema.names()))
}
