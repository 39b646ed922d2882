//! Parses YAML text into nodes. It resolves aliases, and holds the document to the limits on size and depth.

mod mapping;
mod parts;
mod tags;

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use saphyr_parser::{Event, Marker, Parser, ScanError, StrInput};

pub use self::parts::place_of_part;
use super::{Mistake, Mistakes, Node, Span, limits};
use crate::diagnostic::codes::spec as codes;

/// The id that the parser gives the anchor of a node that has none.
const NO_ANCHOR: usize = 0;

/// The width of a span that goes on to a later line. It underlines the rest of its first line.
const REST_OF_LINE: u32 = u32::MAX;

/// Parses one document. Duplicate keys are noted in `mistakes`, and any other mistake ends the parsing.
pub fn parse(text: &str, mistakes: &mut Mistakes) -> Result<Node, Mistake> {
    let text = &*without_surrogate_pairs(text);
    let mut loader =
        YamlLoader { text, events: Parser::new_from_str(text), anchors: HashMap::new(), mistakes };
    let Some(document) = loader.next_document()? else {
        let mistake = Mistake::new(codes::MISSING_KEY, Span::default(), "the spec is empty");
        return Err(mistake.help("it needs `schema` and `commits`"));
    };
    if let Some(second) = loader.next_document()? {
        let mistake = Mistake::new(codes::SYNTAX, second.span, "a second YAML document starts here");
        return Err(mistake.help("a spec is one document; put this one in a file of its own"));
    }
    Ok(document)
}

/// Makes a JSON text readable as YAML. They differ in one escape: for a character past U+FFFF, JSON has
/// a surrogate pair such as `\ud83d\ude08` where YAML has `\U0001F608`.
fn without_surrogate_pairs(text: &str) -> Cow<'_, str> {
    // An escaped backslash is matched too, so that its second half cannot be taken to start a pair.
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\\\\|(?i:\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})").expect("the pattern is valid")
    });
    if !text.contains("\\u") || serde_json::from_str::<serde::de::IgnoredAny>(text).is_err() {
        return text.into();
    }
    ESCAPE.replace_all(text, |found: &Captures| yaml_escape(&found[0]))
}

fn yaml_escape(json_escape: &str) -> String {
    match serde_json::from_str::<char>(&format!("\"{json_escape}\"")) {
        Ok(character) if character != '\\' => format!("\\U{:08X}", u32::from(character)),
        _ => json_escape.to_owned(),
    }
}

/// Builds nodes from the parser's events.
struct YamlLoader<'a> {
    text: &'a str,
    events: Parser<'a, StrInput<'a>>,
    /// The finished nodes that have an anchor, by the anchor's id.
    anchors: HashMap<usize, Node>,
    mistakes: &'a mut Mistakes,
}

impl<'a> YamlLoader<'a> {
    /// The next document that is not empty, or `None` at the end of the text.
    fn next_document(&mut self) -> Result<Option<Node>, Mistake> {
        loop {
            let (event, span) = self.next_event()?;
            match event {
                Event::StreamEnd => return Ok(None),
                Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd | Event::Nothing => {}
                _ => {
                    let document = self.node(event, span, 0)?;
                    if !document.is_null() {
                        return Ok(Some(document));
                    }
                }
            }
        }
    }

    fn next_event(&mut self) -> Result<(Event<'a>, Span), Mistake> {
        match self.events.next_event() {
            Some(Ok((event, span))) => Ok((event, span_between(span.start, span.end))),
            Some(Err(error)) => Err(self.syntax_mistake(&error)),
            None => Ok((Event::StreamEnd, Span::default())),
        }
    }

    /// Reads the node that starts with `event`, inside `depth` lists and mappings.
    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node, Mistake> {
        if depth > limits::NESTING {
            return Err(limits::too_deep(span));
        }
        let (node, anchor) = match event {
            Event::Alias(anchor) => (self.aliased_node(anchor, span)?, NO_ANCHOR),
            Event::Scalar(text, style, anchor, tag) => {
                (tags::scalar(&text, style, tag.as_deref(), span)?, anchor)
            }
            Event::SequenceStart(anchor, tag) => {
                tags::check_collection_tag(tag.as_deref(), "seq", span)?;
                let (items, span) = self.children(span, depth)?;
                (Node::list(items, span), anchor)
            }
            Event::MappingStart(anchor, tag) => {
                tags::check_collection_tag(tag.as_deref(), "map", span)?;
                let (children, span) = self.children(span, depth)?;
                (Node::map(mapping::entries(&children, self.mistakes)?, span), anchor)
            }
            _ => return Err(Mistake::new(codes::SYNTAX, span, "the document ends too early")),
        };
        limits::check_size(&node, span)?;
        if anchor != NO_ANCHOR {
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn aliased_node(&self, anchor: usize, span: Span) -> Result<Node, Mistake> {
        match self.anchors.get(&anchor) {
            Some(node) => Ok(node.clone()),
            // The parser refuses an unknown anchor itself, so this one's node is not finished yet.
            None => Err(Mistake::new(codes::SYNTAX, span, "this alias is inside the value that it names")),
        }
    }

    /// Reads the nodes up to the end of a list or a mapping. It also returns the span of the whole.
    fn children(&mut self, start: Span, depth: usize) -> Result<(Vec<Node>, Span), Mistake> {
        let mut children = Vec::new();
        loop {
            let (event, span) = self.next_event()?;
            if matches!(event, Event::SequenceEnd | Event::MappingEnd) {
                return Ok((children, span_through(start, span)));
            }
            children.push(self.node(event, span, depth + 1)?);
        }
    }

    fn syntax_mistake(&self, error: &ScanError) -> Mistake {
        let span = span_between(*error.marker(), *error.marker());
        // The parser reads ahead, so it can reach its own limit on nesting before `node` sees ours passed.
        // Its errors have no kinds: only the text tells this one from the rest.
        if error.info().contains("recursion limit") {
            return limits::too_deep(span);
        }
        let line = self.text.lines().nth(error.marker().line().saturating_sub(1)).unwrap_or_default();
        Mistake::new(codes::SYNTAX, span, format!("not valid YAML: {}", error.info())).help(syntax_help(line))
    }
}

/// Advice on the most likely reason why this line is not valid YAML.
fn syntax_help(line: &str) -> &'static str {
    if line.to_lowercase().contains("struct<") {
        r#"quote a type that holds `: `, as in "struct<a: int>", or leave the colons out"#
    } else if line.contains("{{") {
        r#"quote a value that starts with a template, as in "{{ name }} > 1""#
    } else if line.trim_start_matches(' ').starts_with('\t') {
        "YAML indents with spaces, not tabs"
    } else {
        "check the indentation and brackets; quote a value that holds `: ` or starts with a quote or a backtick"
    }
}

fn span_between(start: Marker, end: Marker) -> Span {
    let width =
        if start.line() == end.line() { end.col().saturating_sub(start.col()) as u32 } else { REST_OF_LINE };
    // The parser counts lines from 1, but columns from 0.
    Span { line: start.line() as u32, column: start.col() as u32 + 1, width, part: None }
}

/// The span from an opening bracket through its closing one.
fn span_through(open: Span, close: Span) -> Span {
    let width =
        if close.line == open.line { (close.column + 1).saturating_sub(open.column) } else { REST_OF_LINE };
    Span { width, ..open }
}
