//! Finds the lines of a commit that change the context, without parsing the rest.
//!
//! Those lines may come after the file actions that they govern, so they must be found first.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use regex::bytes::Regex;

use crate::diagnostic::{Diagnostic, Location};
use crate::error::Result;
use crate::protocol::actions::Action;
use crate::reader::lines::{self, Line};
use crate::reader::store::Object;
use crate::validate::context::TableContext;

/// Every line that changes the context matches this. The last alternative is a letter or a dot that is
/// spelt as an escape, and so could hide one of the others.
static CLUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""protocol"|"metaData"|delta\.clustering|\\u00[2-7]"#).expect("the pattern is valid")
});

/// What a commit changes in the context.
#[derive(Default)]
pub struct ContextChanges {
    actions: Vec<Action>,
    /// Whether a `protocol` action is unreadable, so that the protocol is unknown from here on.
    loses_protocol: bool,
    /// The same for a `metaData` action.
    loses_metadata: bool,
}

impl ContextChanges {
    /// Skims a commit file. Its faults are left for the full read to report.
    pub fn skim(file: &Object) -> Result<Self> {
        let mut changes = Self::default();
        lines::for_each_block(file, |block| {
            let mut searched = 0;
            while let Some(clue) = CLUE.find_at(&block, searched) {
                let line = line_around(&block, clue.start());
                searched = line.end;
                changes.take_line(&block[line], clue.as_bytes());
            }
            Ok(())
        })?;
        Ok(changes)
    }

    fn take_line(&mut self, text: &[u8], clue: &[u8]) {
        match lines::parse::<Line>(text, Location::default) {
            Ok(line) => {
                for action in line.actions {
                    if !matches!(action, Action::Add(_) | Action::Remove(_) | Action::Cdc(_)) {
                        self.actions.push(action);
                    }
                }
            }
            Err(diagnostic) => {
                self.loses_protocol |= is_about("protocol", &diagnostic, clue);
                self.loses_metadata |= is_about("metaData", &diagnostic, clue);
            }
        }
    }

    /// The context after the commit, given the one before it.
    pub fn applied_to(&self, before: &Arc<TableContext>) -> Arc<TableContext> {
        if !self.loses_protocol && !self.loses_metadata {
            return before.after(&self.actions);
        }
        let mut known = TableContext::clone(before);
        known.shape = None;
        if self.loses_protocol {
            known.protocol = None;
        }
        if self.loses_metadata {
            known.metadata = None;
        }
        Arc::new(known).after(&self.actions)
    }
}

/// The line that holds a byte, without its line break.
fn line_around(block: &[u8], at: usize) -> Range<usize> {
    let start = block[..at].iter().rposition(|byte| *byte == b'\n').map_or(0, |previous| previous + 1);
    let length = block[start..].iter().position(|byte| *byte == b'\n').unwrap_or(block.len() - start);
    start..start + length
}

/// Whether an unreadable line was meant to hold an action. If it is not even JSON, only the clue tells.
fn is_about(action: &str, diagnostic: &Diagnostic, clue: &[u8]) -> bool {
    match &diagnostic.location.field {
        Some(field) => field.starts_with(action),
        None => clue == format!("\"{action}\"").as_bytes(),
    }
}
