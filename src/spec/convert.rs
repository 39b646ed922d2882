//! Prints a spec's document as YAML or JSON text, with every value intact.

use itertools::Itertools;

use super::Node;
use super::node::NodeKind;
use super::scalars::{self, is_json_literal};
#[cfg(feature = "cli")]
use super::{Mistake, Mistakes, SpecFile};
#[cfg(feature = "cli")]
use crate::diagnostic::Diagnostic;
#[cfg(feature = "cli")]
use crate::diagnostic::codes::spec as codes;
use crate::markup::yaml;

/// The two languages in which a spec can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Yaml,
    Json,
}

const LINE_WIDTH: usize = 100;
/// The spaces that each level of nesting adds.
const INDENT: usize = 2;
/// A value with more levels than this is too hard to read on one line.
const DEEPEST_ON_ONE_LINE: usize = 3;

/// Rewrites a spec without checking it. Aliases are expanded and comments are lost, but templates stay.
#[cfg(feature = "cli")]
pub fn convert(file: &SpecFile, syntax: Syntax) -> Result<String, Vec<Diagnostic>> {
    let mut mistakes = Mistakes::default();
    let document = file.document(&mut mistakes);
    if let (Some(document), Syntax::Json) = (&document, syntax) {
        mistakes.keep(check_json_spelling(document));
    }
    match document {
        Some(document) if mistakes.is_empty() => Ok(print(&document, syntax)),
        _ => Err(file.diagnostics(mistakes.into_vec())),
    }
}

/// Refuses a document whose meaning could change in JSON, which can hold `True` or `.5` only as a string.
///
/// A typed column reads the same value from that string. A variant or a table property does not.
#[cfg(feature = "cli")]
fn check_json_spelling(document: &Node) -> Result<(), Mistake> {
    if document.find(&takes_untyped_values).is_none() {
        return Ok(());
    }
    let Some(node) = document.find(&is_spelt_unlike_json) else { return Ok(()) };
    let typed = node.key_text();
    let help = format!("write {}, or \"{typed}\" for the text", node.to_json());
    Err(Mistake::new(codes::BAD_VALUE, node.span, format!("JSON cannot spell `{typed}`")).help(help))
}

/// Whether the node has a key whose values no column's type governs, or may name the type `variant`.
#[cfg(feature = "cli")]
fn takes_untyped_values(node: &Node) -> bool {
    const KEYS: [&str; 7] =
        ["properties", "set_properties", "metadata", "domains", "actions", "tamper", "log"];
    KEYS.iter().any(|key| node.get(key).is_some()) || node.key_text().to_ascii_lowercase().contains("variant")
}

#[cfg(feature = "cli")]
fn is_spelt_unlike_json(node: &Node) -> bool {
    node.plain_text().is_some_and(|text| !is_json_literal(text) && scalars::json_literal(text).is_some())
}

/// Prints a document, keeping on one line whatever is small enough to read there.
pub fn print(document: &Node, syntax: Syntax) -> String {
    let mut text = String::new();
    match syntax {
        Syntax::Yaml => write_yaml_block(document, 0, &mut text),
        Syntax::Json => write_json_block(document, 0, &mut text),
    }
    format!("{}\n", text.trim_end())
}

/// Prints a node on one line, however long that gets. YAML calls this the flow style.
pub fn flow(node: &Node, syntax: Syntax) -> String {
    match &node.kind {
        NodeKind::Scalar { .. } => scalar(node, syntax),
        NodeKind::List(items) => format!("[{}]", items.iter().map(|item| flow(item, syntax)).join(", ")),
        NodeKind::Map(entries) => {
            let mut entries =
                entries.iter().map(|(name, value)| format!("{}: {}", key(name, syntax), flow(value, syntax)));
            format!("{{{}}}", entries.join(", "))
        }
    }
}

/// The node on one line, if it reads well there.
fn short_line(node: &Node, indent: usize, syntax: Syntax) -> Option<String> {
    // A list of scalars is most likely a row, which stays on one line however long it is.
    let is_row = node.items().is_some() && node.depth <= 1;
    if is_row || !has_children(node) {
        return Some(flow(node, syntax));
    }
    // The weight rules out a large node without the cost of printing it.
    if indent == 0 || node.depth > DEEPEST_ON_ONE_LINE || node.weight > LINE_WIDTH as u64 {
        return None;
    }
    let line = flow(node, syntax);
    (indent + line.len() <= LINE_WIDTH).then_some(line)
}

fn has_children(node: &Node) -> bool {
    match &node.kind {
        NodeKind::Scalar { .. } => false,
        NodeKind::List(items) => !items.is_empty(),
        NodeKind::Map(entries) => !entries.is_empty(),
    }
}

fn key(name: &Node, syntax: Syntax) -> String {
    let text = name.key_text();
    // A key is only ever read as text or as null, so only a quoted `"null"` must keep its quotes.
    let would_become_null = name.plain_text().is_none() && scalars::is_null(text);
    if syntax == Syntax::Json || would_become_null { yaml::quoted(text) } else { yaml::plain_or_quoted(text) }
}

fn scalar(node: &Node, syntax: Syntax) -> String {
    let Some(text) = node.text() else { return "null".to_owned() };
    let is_plain = node.plain_text().is_some();
    match syntax {
        Syntax::Yaml if is_plain => yaml::plain_or_quoted(text),
        Syntax::Yaml => yaml::string(text),
        Syntax::Json if is_plain && is_json_literal(text) => text.to_owned(),
        Syntax::Json => yaml::quoted(text),
    }
}

/// Writes a node over several lines. The caller has already indented the first.
fn write_yaml_block(node: &Node, indent: usize, text: &mut String) {
    match &node.kind {
        NodeKind::List(items) if !items.is_empty() => write_yaml_list(items, indent, text),
        NodeKind::Map(entries) if !entries.is_empty() => write_yaml_mapping(entries, indent, text),
        _ => *text += &flow(node, Syntax::Yaml),
    }
}

fn write_yaml_list(items: &[Node], indent: usize, text: &mut String) {
    for (position, item) in items.iter().enumerate() {
        if position > 0 {
            *text += &" ".repeat(indent);
        }
        *text += "- ";
        // A mapping in a list at the top is a commit or a read, which reads best with each key on a line.
        let is_commit_or_read = indent <= INDENT && item.entries().is_some() && has_children(item);
        match short_line(item, indent + INDENT, Syntax::Yaml) {
            Some(line) if !is_commit_or_read => *text += &format!("{line}\n"),
            _ => write_yaml_block(item, indent + INDENT, text),
        }
    }
}

fn write_yaml_mapping(entries: &[(Node, Node)], indent: usize, text: &mut String) {
    for (position, (name, value)) in entries.iter().enumerate() {
        if position > 0 {
            *text += &" ".repeat(indent);
        }
        *text += &format!("{}:", key(name, Syntax::Yaml));
        if let Some(line) = short_line(value, indent, Syntax::Yaml) {
            *text += &format!(" {line}\n");
        } else {
            start_line(indent + INDENT, text);
            write_yaml_block(value, indent + INDENT, text);
        }
    }
}

fn write_json_block(node: &Node, indent: usize, text: &mut String) {
    if let Some(line) = short_line(node, indent, Syntax::Json) {
        *text += &line;
    } else if let Some(items) = node.items() {
        write_json_array(items, indent, text);
    } else if let Some(entries) = node.entries() {
        write_json_object(entries, indent, text);
    }
}

fn write_json_array(items: &[Node], indent: usize, text: &mut String) {
    text.push('[');
    for (position, item) in items.iter().enumerate() {
        if position > 0 {
            text.push(',');
        }
        start_line(indent + INDENT, text);
        write_json_block(item, indent + INDENT, text);
    }
    start_line(indent, text);
    text.push(']');
}

fn write_json_object(entries: &[(Node, Node)], indent: usize, text: &mut String) {
    text.push('{');
    for (position, (name, value)) in entries.iter().enumerate() {
        if position > 0 {
            text.push(',');
        }
        start_line(indent + INDENT, text);
        *text += &format!("{}: ", key(name, Syntax::Json));
        write_json_block(value, indent + INDENT, text);
    }
    start_line(indent, text);
    text.push('}');
}

fn start_line(indent: usize, text: &mut String) {
    text.push('\n');
    *text += &" ".repeat(indent);
}
