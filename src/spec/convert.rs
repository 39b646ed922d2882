//! A spec's document as YAML or JSON text, with every value intact.

use super::node::Kind;
use super::scalars::{self, is_json_literal};
use super::{Mistake, Mistakes, Node, SpecFile};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::spec as codes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Yaml,
    Json,
}

const LINE_WIDTH: usize = 100;

/// Rewrites a spec without checking it. Aliases are expanded and comments are lost; templates stay.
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

/// JSON can hold `True` or `.5` only as text. That is the same value to a column of any type but
/// `variant`, and another wherever no column decides.
fn check_json_spelling(document: &Node) -> Result<(), Mistake> {
    if document.find(&takes_untyped_values).is_none() {
        return Ok(());
    }
    let Some(node) = document.find(&is_spelt_unlike_json) else { return Ok(()) };
    let (typed, literal) = (node.key_text(), node.to_json());
    Err(Mistake::new(codes::BAD_VALUE, node.span, format!("JSON cannot spell `{typed}`"))
        .help(format!("write {literal}, or \"{typed}\" for the text")))
}

fn takes_untyped_values(node: &Node) -> bool {
    const KEYS: [&str; 7] =
        ["properties", "set_properties", "metadata", "domains", "actions", "tamper", "log"];
    KEYS.iter().any(|key| node.get(key).is_some()) || node.key_text().to_ascii_lowercase().contains("variant")
}

fn is_spelt_unlike_json(node: &Node) -> bool {
    node.plain_text().is_some_and(|text| !is_json_literal(text) && scalars::json_literal(text).is_some())
}

/// Prints a document, keeping on one line whatever is small enough to read there.
pub fn print(document: &Node, syntax: Syntax) -> String {
    let mut text = String::new();
    match syntax {
        Syntax::Yaml => yaml_block(document, 0, &mut text),
        Syntax::Json => json_block(document, 0, &mut text),
    }
    format!("{}\n", text.trim_end())
}

/// The node on one line, if it fits there.
fn short_line(node: &Node, indent: usize, syntax: Syntax) -> Option<String> {
    let is_row = node.items().is_some() && node.depth <= 1;
    let is_small = indent > 0 && node.depth <= 3 && node.weight <= LINE_WIDTH as u64;
    let line = (node.weight == 1 || node.depth == 0 || is_row || is_small).then(|| flow(node, syntax))?;
    (node.weight == 1 || node.depth == 0 || is_row || indent + line.len() <= LINE_WIDTH).then_some(line)
}

/// The node on one line.
pub fn flow(node: &Node, syntax: Syntax) -> String {
    match &node.kind {
        Kind::Scalar { .. } => scalar(node, syntax),
        Kind::List(items) => {
            format!("[{}]", items.iter().map(|item| flow(item, syntax)).collect::<Vec<_>>().join(", "))
        }
        Kind::Map(entries) => {
            let entry =
                |(name, value): &(Node, Node)| format!("{}: {}", key(name, syntax), flow(value, syntax));
            format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
    }
}

fn quoted(text: &str) -> String {
    // JSON's escapes are YAML's too. JSON would let some controls stand, which YAML and terminals do not.
    crate::text::one_line(&serde_json::Value::from(text).to_string())
}

/// Whether YAML reads the text back unquoted, inside brackets too.
fn is_safe_unquoted(text: &str) -> bool {
    let harmless = |c: char| c.is_alphanumeric() || " _-+./=<>()'*%|:".contains(c);
    let starts_well =
        text.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_alphanumeric() || c == '_')
            && !text.starts_with("--")
            && !text.starts_with("..");
    starts_well && text.chars().all(harmless) && !text.ends_with([' ', ':']) && !text.contains(": ")
}

fn key(name: &Node, syntax: Syntax) -> String {
    let text = name.key_text();
    let bare = syntax == Syntax::Yaml
        && is_safe_unquoted(text)
        && (name.plain_text().is_some() || !scalars::is_null(text));
    if bare { text.to_owned() } else { quoted(text) }
}

fn scalar(node: &Node, syntax: Syntax) -> String {
    let Some(text) = node.text() else { return "null".to_owned() };
    let bare = match (node.plain_text().is_some(), syntax) {
        (true, Syntax::Json) => is_json_literal(text),
        (false, Syntax::Json) => false,
        (true, Syntax::Yaml) => is_safe_unquoted(text),
        // Text stays quoted where it would otherwise become null, a boolean or a number.
        (false, Syntax::Yaml) => {
            let word = text.to_ascii_lowercase();
            is_safe_unquoted(text)
                && text.starts_with(char::is_alphabetic)
                && !["null", "true", "false", "yes", "no", "on", "off"].contains(&word.as_str())
        }
    };
    if bare { text.to_owned() } else { quoted(text) }
}

/// Writes a node that starts where the line already stands.
fn yaml_block(node: &Node, indent: usize, text: &mut String) {
    let margin = " ".repeat(indent);
    for (position, item) in node.items().unwrap_or_default().iter().enumerate() {
        *text += &format!("{}- ", if position == 0 { "" } else { &margin });
        // A commit or a read reads best with a key a line.
        match short_line(item, indent + 2, Syntax::Yaml)
            .filter(|_| item.entries().is_none_or(<[_]>::is_empty) || indent > 2)
        {
            Some(line) => *text += &format!("{line}\n"),
            None => yaml_block(item, indent + 2, text),
        }
    }
    for (position, (name, value)) in node.entries().unwrap_or_default().iter().enumerate() {
        *text += &format!("{}{}:", if position == 0 { "" } else { &margin }, key(name, Syntax::Yaml));
        match short_line(value, indent, Syntax::Yaml) {
            Some(line) => *text += &format!(" {line}\n"),
            None => {
                *text += &format!("\n{margin}  ");
                yaml_block(value, indent + 2, text);
            }
        }
    }
    if node.depth == 0 || node.weight == 1 {
        *text += &flow(node, Syntax::Yaml);
    }
}

fn json_block(node: &Node, indent: usize, text: &mut String) {
    if let Some(line) = short_line(node, indent, Syntax::Json) {
        return *text += &line;
    }
    let items = node.items().unwrap_or_default().iter().map(|item| (String::new(), item));
    let entries = node
        .entries()
        .unwrap_or_default()
        .iter()
        .map(|(name, value)| (format!("{}: ", key(name, Syntax::Json)), value));
    let [open, close] = if node.items().is_some() { ['[', ']'] } else { ['{', '}'] };
    text.push(open);
    for (position, (label, child)) in items.chain(entries).enumerate() {
        *text += &format!("{}\n{:indent$}  {label}", if position == 0 { "" } else { "," }, "");
        json_block(child, indent + 2, text);
    }
    *text += &format!("\n{:indent$}{close}", "");
}
