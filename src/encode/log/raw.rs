//! Replays the raw `actions` of a commit, and notes where they make the log disagree with the model.

use super::Log;
use crate::protocol::actions::{Action, FileKey, Metadata};
use crate::spec::Node;

/// The actions that decide which rows a reader returns.
const DECISIVE_ACTIONS: [&str; 4] = ["add", "remove", "metaData", "protocol"];

impl Log<'_> {
    /// Replays the raw action that the spec has as `node` and the commit as `line`. It is returned if it is
    /// well formed.
    pub(super) fn apply_raw(&mut self, line: &str, node: &Node) -> Option<Action> {
        let Ok(action) = serde_json::from_str::<Action>(line) else {
            self.is_overridden |= names_decisive_action(node);
            return None;
        };
        match &action {
            Action::Add(add) if !self.state.is_live(&add.key()) => self.toggle_dispute(add.key()),
            Action::Remove(remove) if self.state.is_live(&remove.key()) => self.toggle_dispute(remove.key()),
            Action::MetaData(raw) => {
                if let Some(current) = &self.state.metadata {
                    self.is_overridden |= !defines_same_table(raw, current);
                }
            }
            _ => {}
        }
        self.state.apply(&action);
        Some(action)
    }

    /// Notes that a raw action has added or removed a logical file. A second one undoes the first, so that
    /// the log agrees with the model again.
    fn toggle_dispute(&mut self, key: FileKey) {
        if !self.disputed.remove(&key) {
            self.disputed.insert(key);
        }
    }
}

fn names_decisive_action(node: &Node) -> bool {
    node.entries().is_some()
        && DECISIVE_ACTIONS.iter().any(|name| node.get(name).is_some_and(|fields| !fields.is_null()))
}

fn defines_same_table(left: &Metadata, right: &Metadata) -> bool {
    left.schema_string == right.schema_string
        && left.partition_columns == right.partition_columns
        && left.configuration == right.configuration
}
