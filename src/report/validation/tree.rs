//! An action's JSON as a tree that the page can fold, with diagnostics attached to its parts.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::value::RawValue;

use crate::diagnostic::Severity;
use crate::reader::lines::Members;
use crate::text::{cut, without_credentials};

const MEMBERS_SHOWN: usize = 100;
const CHARACTERS_SHOWN: usize = 400;
const DEEPEST_TREE: usize = 12;
/// The first of these fields that an action has is shown beside its kind.
const LABEL_FIELDS: [&str; 4] = ["path", "operation", "appId", "domain"];

/// An action, or a part of one.
#[derive(Default, Serialize)]
pub(super) struct ActionNode {
    key: String,
    text: String,
    /// What a link to the action names. Its parts have none.
    pub anchor: Option<String>,
    children: Vec<ActionNode>,
    /// The indices of the notes that are shown here.
    notes: Vec<usize>,
    /// The worst severity of a note here or further down.
    pub worst: Option<Severity>,
}

impl ActionNode {
    /// The tree of an action of this kind, such as `add`.
    pub fn of_action(kind: &str, fields: &RawValue) -> Self {
        let mut node = Self::of_json(kind, fields, 0);
        for field in LABEL_FIELDS {
            if let Some(child) = node.children.iter().find(|child| child.key == field) {
                node.text = child.text.clone();
                break;
            }
        }
        node
    }

    /// A node that has only text.
    pub fn leaf(key: &str, text: &str) -> Self {
        Self { key: shown_text(key), text: shown_text(text), ..Self::default() }
    }

    /// It works on raw JSON so that numbers keep their text.
    fn of_json(key: &str, value: &RawValue, depth: usize) -> Self {
        // JSON inside a string, such as `stats`, is unfolded too.
        let string = serde_json::from_str::<String>(value.get()).unwrap_or_default();
        let json = if string.starts_with('{') { &string } else { value.get() };
        let members = if depth < DEEPEST_TREE { members_of(json) } else { Vec::new() };
        if members.is_empty() {
            return Self::leaf(key, value.get());
        }

        let mut node = Self { key: shown_text(key), ..Self::default() };
        if members.len() > MEMBERS_SHOWN {
            node.text = format!("the first {MEMBERS_SHOWN} of {}", members.len());
        }
        for (key, member) in members.iter().take(MEMBERS_SHOWN) {
            node.children.push(Self::of_json(key, member, depth + 1));
        }
        node
    }

    /// Puts a note as deep in the action as its field, such as `add.stats.minValues.id`, leads.
    pub fn attach(&mut self, note: usize, severity: Severity, field: Option<&str>) {
        let path = field.and_then(|field| field.strip_prefix(&self.key)).unwrap_or_default();
        self.attach_at(note, severity, path);
    }

    /// `path` leads on from this node, and starts with a dot unless it is empty.
    fn attach_at(&mut self, note: usize, severity: Severity, path: &str) {
        self.worst = self.worst.max(Some(severity));
        for child in &mut self.children {
            if let Some(rest) = path_after(path, &child.key) {
                child.attach_at(note, severity, rest);
                return;
            }
        }
        self.notes.push(note);
    }
}

/// What is left of the path if its first step is `key`. A key may hold dots, so the path is not just split.
fn path_after<'a>(path: &'a str, key: &str) -> Option<&'a str> {
    let rest = path.strip_prefix('.')?.strip_prefix(key)?;
    if rest.is_empty() || rest.starts_with('.') { Some(rest) } else { None }
}

/// An object's members, or an array's items under their indices. Any other JSON has none.
fn members_of(json: &str) -> Vec<(Cow<'_, str>, &RawValue)> {
    match serde_json::from_str::<Vec<&RawValue>>(json) {
        Ok(items) => {
            items.into_iter().enumerate().map(|(index, item)| (index.to_string().into(), item)).collect()
        }
        Err(_) => serde_json::from_str::<Members>(json).unwrap_or_default().0,
    }
}

/// Text from the log as the page shows it: without credentials, and cut if it is long.
pub(super) fn shown_text(text: &str) -> String {
    cut(&without_credentials(text), CHARACTERS_SHOWN, "...")
}
