//! YAML text to nodes: anchors, merge keys, duplicate keys, and the limits on size and depth.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::{Captures, Regex};
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, StrInput, Tag};

use super::{Mistake, Mistakes, Node, Span, limits, scalars};
use crate::diagnostic::codes::spec as codes;

/// Reads one document. Duplicate keys are noted in `mistakes`; anything worse ends the reading.
pub fn parse(text: &str, mistakes: &mut Mistakes) -> Result<Node, Mistake> {
    let text = &*without_surrogate_pairs(text);
    let mut loader = Loader { text, events: Parser::new_from_str(text), anchors: HashMap::new(), mistakes };
    let mut document = None;
    loop {
        match loader.next()? {
            (Event::StreamEnd, _) => break,
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd | Event::Nothing, _) => {}
            (event, span) => match (loader.node(event, span, 0)?, &document) {
                (node, _) if node.is_null() => {}
                (node, None) => document = Some(node),
                (node, Some(_)) => {
                    let mistake =
                        Mistake::new(codes::SYNTAX, node.span, "a second YAML document starts here");
                    return Err(mistake.help("a spec is one document; put this one in a file of its own"));
                }
            },
        }
    }
    document.ok_or_else(|| {
        Mistake::new(codes::MISSING_KEY, Span::default(), "the spec is empty")
            .help("it needs `schema` and `commits`")
    })
}

/// YAML reads all of JSON but for `"\ud83d\ude08"`, which it spells `"\U0001F608"`.
fn without_surrogate_pairs(text: &str) -> Cow<'_, str> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\\\\|(?i:\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})").expect("the pattern is valid")
    });
    if !text.contains("\\u") || serde_json::from_str::<serde::de::IgnoredAny>(text).is_err() {
        return text.into();
    }
    ESCAPE.replace_all(text, |escape: &Captures| {
        let character = serde_json::from_str::<char>(&format!("\"{}\"", &escape[0]))
            .ok()
            .filter(|character| *character != '\\');
        character.map_or_else(|| escape[0].to_owned(), |character| format!("\\U{:08X}", character as u32))
    })
}

struct Loader<'a> {
    text: &'a str,
    events: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Node>,
    mistakes: &'a mut Mistakes,
}

impl<'a> Loader<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Span), Mistake> {
        match self.events.next_event() {
            Some(Ok((event, span))) => Ok((event, span_between(span.start, span.end))),
            Some(Err(error)) => Err(self.syntax_error(&error)),
            None => Ok((Event::StreamEnd, Span::default())),
        }
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node, Mistake> {
        if depth > limits::NESTING {
            return Err(too_deep(span));
        }
        let (node, anchor) = match event {
            Event::Alias(anchor) => {
                let unfinished =
                    || Mistake::new(codes::SYNTAX, span, "this alias is inside the value that it names");
                (self.anchors.get(&anchor).cloned().ok_or_else(unfinished)?, 0)
            }
            Event::Scalar(text, style, anchor, tag) => {
                (Node::scalar(&text, is_plain(&text, style, tag.as_deref(), span)?, span), anchor)
            }
            Event::SequenceStart(anchor, tag) => {
                check_collection_tag(tag.as_deref(), "seq", span)?;
                let (items, span) = self.children(span, depth)?;
                (Node::list(items, span), anchor)
            }
            Event::MappingStart(anchor, tag) => {
                check_collection_tag(tag.as_deref(), "map", span)?;
                let (children, span) = self.children(span, depth)?;
                (Node::map(self.entries(children)?, span), anchor)
            }
            _ => return Err(Mistake::new(codes::SYNTAX, span, "the document ends too early")),
        };
        check_size(&node, span)?;
        if anchor != 0 {
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    /// The nodes up to the end of a collection, and the span of the whole.
    fn children(&mut self, start: Span, depth: usize) -> Result<(Vec<Node>, Span), Mistake> {
        let mut children = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd, end) => {
                    let width = if end.line == start.line {
                        (end.column + 1).saturating_sub(start.column)
                    } else {
                        u32::MAX
                    };
                    return Ok((children, Span { width, ..start }));
                }
                (event, span) => children.push(self.node(event, span, depth + 1)?),
            }
        }
    }

    /// Pairs keys with values. Merged entries stand where `<<` does; explicit keys win, then earlier merges.
    fn entries(&mut self, children: Vec<Node>) -> Result<Vec<(Node, Node)>, Mistake> {
        let is_merge = |key: &Node| key.plain_text() == Some("<<");
        let pairs = || children.chunks_exact(2).map(|pair| (&pair[0], &pair[1]));
        let explicit: HashSet<&str> =
            pairs().filter(|(key, _)| !is_merge(key)).map(|(key, _)| key.key_text()).collect();
        let mut taken: HashMap<&str, Span> = HashMap::new();
        let mut entries = Vec::with_capacity(explicit.len());
        let mut merged_weight = 0;
        for (key, value) in pairs() {
            if key.items().is_some() || key.entries().is_some() {
                let mistake = Mistake::new(
                    codes::SYNTAX,
                    key.span,
                    format!("expected a key, found {}", key.describe()),
                );
                return Err(mistake.help(r#"quote a template, as in "{{ name }}"; write a map with nested keys as a list of [key, value] pairs"#));
            }
            if !is_merge(key) {
                match taken.insert(key.key_text(), key.span) {
                    None => entries.push((key.clone(), value.clone())),
                    Some(first) => self.mistakes.add(
                        Mistake::new(
                            codes::DUPLICATE_KEY,
                            key.span,
                            format!("duplicate key `{}`", key.key_text()),
                        )
                        .help(format!("it is also on line {}; keep one of them", first.line)),
                    ),
                }
                continue;
            }
            merged_weight += value.weight;
            if merged_weight > limits::EXPANDED_WEIGHT {
                return Err(too_large(key.span));
            }
            for source in value.items().unwrap_or(std::slice::from_ref(value)) {
                let not_a_mapping = || {
                    Mistake::new(
                        codes::SYNTAX,
                        key.span,
                        format!("`<<` merges mappings, but found {}", source.describe()),
                    )
                };
                for (key, value) in source.entries().ok_or_else(not_a_mapping)? {
                    if !explicit.contains(key.key_text()) && taken.insert(key.key_text(), key.span).is_none()
                    {
                        entries.push((key.clone(), value.clone()));
                    }
                }
            }
        }
        Ok(entries)
    }

    fn syntax_error(&self, error: &ScanError) -> Mistake {
        let span = span_between(*error.marker(), *error.marker());
        if error.info().contains("recursion limit") {
            return too_deep(span);
        }
        let line = self.text.lines().nth(error.marker().line().saturating_sub(1)).unwrap_or_default();
        let help = if line.to_lowercase().contains("struct<") {
            r#"quote a type that holds `: `, as in "struct<a: int>", or leave the colons out"#
        } else if line.contains("{{") {
            r#"quote a value that starts with a template, as in "{{ name }} > 1""#
        } else if line.trim_start_matches(' ').starts_with('\t') {
            "YAML indents with spaces, not tabs"
        } else {
            "check the indentation and brackets; quote a value that holds `: ` or starts with a quote or a backtick"
        };
        Mistake::new(codes::SYNTAX, span, format!("not valid YAML: {}", error.info())).help(help)
    }
}

/// Whether a scalar counts as unquoted. A tag overrules the quotes, and must agree with the text.
fn is_plain(text: &str, style: ScalarStyle, tag: Option<&Tag>, span: Span) -> Result<bool, Mistake> {
    let Some(tag) = tag else { return Ok(style == ScalarStyle::Plain) };
    let name = core_name(tag, span)?;
    let is_number = scalars::boolean(text).is_none() && scalars::json_literal(text).is_some();
    let agrees = match name {
        "str" => return Ok(false),
        "null" => scalars::is_null(text),
        "bool" => scalars::boolean(text).is_some(),
        "int" | "float" => is_number || scalars::is_not_finite(text) || text.parse::<f64>().is_ok(),
        "timestamp" => !scalars::is_null(text),
        _ => false,
    };
    if agrees { Ok(true) } else { Err(wrong_tag(name, span)) }
}

fn check_collection_tag(tag: Option<&Tag>, own_name: &str, span: Span) -> Result<(), Mistake> {
    let Some(tag) = tag else { return Ok(()) };
    let name = core_name(tag, span)?;
    if name == own_name { Ok(()) } else { Err(wrong_tag(name, span)) }
}

/// The name of one of YAML's own tags. Any other would change a value's meaning, and is refused.
fn core_name(tag: &Tag, span: Span) -> Result<&str, Mistake> {
    const NAMES: [&str; 8] = ["str", "null", "bool", "int", "float", "timestamp", "seq", "map"];
    let name = tag.suffix.as_str();
    if tag.is_yaml_core_schema() && NAMES.contains(&name) {
        return Ok(name);
    }
    Err(Mistake::new(codes::SYNTAX, span, format!("the YAML tag `!{name}` has no meaning in a spec"))
        .help(r#"quote text that starts with `!`; write bytes as {hex: "00ff"}"#))
}

fn wrong_tag(name: &str, span: Span) -> Mistake {
    Mistake::new(codes::SYNTAX, span, format!("this value is not what its tag `!!{name}` says"))
        .help("leave the tag out")
}

pub fn check_size(node: &Node, span: Span) -> Result<(), Mistake> {
    if node.depth > limits::NESTING {
        Err(too_deep(span))
    } else if node.weight > limits::EXPANDED_WEIGHT {
        Err(too_large(span))
    } else {
        Ok(())
    }
}

fn too_deep(span: Span) -> Mistake {
    Mistake::new(
        codes::LIMIT,
        span,
        format!("the spec nests deeper than the limit of {} levels", limits::NESTING),
    )
}

pub fn too_large(span: Span) -> Mistake {
    let message = format!(
        "with aliases, templates, `repeat` and `matrix` expanded, the spec is past the limit of {} values",
        limits::EXPANDED_WEIGHT
    );
    Mistake::new(codes::LIMIT, span, message).help("use `generate` or `from` for many rows")
}

fn span_between(start: Marker, end: Marker) -> Span {
    let width =
        if start.line() == end.line() { end.col().saturating_sub(start.col()) as u32 } else { u32::MAX };
    Span { line: start.line() as u32, column: start.col() as u32 + 1, width }
}
