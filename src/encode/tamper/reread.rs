//! What an edited commit now says. Snapshot checks follow its actions, and where it plainly
//! holds other rows than the model's, the versions that replay it have no answer.

use serde::de::IgnoredAny;

use super::impossible;
use crate::encode::log::Log;
use crate::model::{BuildError, Definition};
use crate::protocol::actions::{Action, Add};
use crate::protocol::names::decode_path;
use crate::protocol::{Schema, partition};
use crate::spec::Span;

fn adds(actions: &[Action]) -> Vec<&Add> {
    actions
        .iter()
        .filter_map(|action| if let Action::Add(add) = action { Some(add.as_ref()) } else { None })
        .collect()
}

fn removes(actions: &[Action]) -> usize {
    actions.iter().filter(|action| matches!(action, Action::Remove(_))).count()
}

fn deleted_rows(add: &Add) -> i64 {
    add.deletion_vector.as_ref().map_or(0, |vector| vector.cardinality)
}

/// Text that dat cannot read may still be a form that the author means readers to take.
fn is_in_another_partition(old: &Add, new: &Add, definition: &Definition) -> bool {
    definition.partition_by.iter().map(|column| &definition.stored.fields[*column]).any(|field| {
        let value = |add: &Add| {
            partition::from_text(add.partition_values.get(&field.name)?.as_deref(), &field.data_type).ok()
        };
        value(old).zip(value(new)).is_some_and(|(old, new)| old.to_string() != new.to_string())
    })
}

fn has_other_columns(action: &Action, definition: &Definition) -> bool {
    let Action::MetaData(metadata) = action else { return false };
    Schema::parse(&metadata.schema_string).is_ok_and(|schema| !schema.names().eq(definition.schema.names()))
}

impl Log<'_> {
    pub(super) fn reread_commit(&mut self, version: u64, bytes: &[u8], span: Span) -> Result<(), BuildError> {
        let Some(commit) = self.commits.get(version as usize) else {
            let stray =
                impossible(span, format!("this makes a version {version} that the spec does not describe"));
            return if self.table.spec.spec.invalid.is_some() {
                Ok(())
            } else {
                Err(stray.help("add a commit, or `invalid`").into())
            };
        };
        let lines = || bytes.split(|byte| *byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
        let actions: Vec<Action> = lines().filter_map(|line| serde_json::from_slice(line).ok()).collect();
        let definition = &self.table.changes[version as usize].definition;
        let (old_adds, new_adds) = (adds(&commit.actions), adds(&actions));
        let mut differs = (old_adds.len(), removes(&commit.actions)) != (new_adds.len(), removes(&actions))
            || lines().any(|line| serde_json::from_slice::<IgnoredAny>(line).is_err())
            || actions.iter().any(|action| has_other_columns(action, definition));
        for (old, new) in old_adds.iter().zip(&new_adds) {
            differs |= is_in_another_partition(old, new, definition)
                || deleted_rows(old) != deleted_rows(new)
                || (old.path != new.path && self.is_missing(&new.path)?);
        }

        self.commits[version as usize].actions = actions;
        let next_checkpoint = self
            .whole_checkpoints()
            .map(|checkpoint| checkpoint.version)
            .find(|checkpoint| *checkpoint >= version);
        let replayed = next_checkpoint.map_or(self.commits.len(), |checkpoint| checkpoint as usize);
        self.commits[version as usize..replayed]
            .iter_mut()
            .for_each(|commit| commit.follows_model &= !differs);
        Ok(())
    }

    /// Only a plain relative path can be looked up.
    fn is_missing(&self, uri: &str) -> Result<bool, BuildError> {
        let path =
            decode_path(uri).filter(|path| !uri.contains(':') && crate::encode::folder::is_inside(path));
        Ok(path.map(|path| self.content(&path)).transpose()?.is_some_and(|content| content.is_none()))
    }
}
