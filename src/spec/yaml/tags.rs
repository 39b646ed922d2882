//! YAML's tags, such as `!!str`. A spec may use YAML's own and those of binary floats, and each must agree
//! with its value.

use saphyr_parser::{ScalarStyle, Tag};

use crate::diagnostic::codes::spec as codes;
use crate::spec::node::FloatWidth;
use crate::spec::{Mistake, Node, Span, scalars};

const KNOWN_TAGS: [&str; 8] = ["str", "null", "bool", "int", "float", "timestamp", "seq", "map"];

/// The node of a scalar, as its tag says.
pub(super) fn scalar(text: &str, style: ScalarStyle, tag: Option<&Tag>, span: Span) -> Result<Node, Mistake> {
    let Some(width) = tag.and_then(float_width) else {
        return Ok(Node::scalar(text, is_plain(text, style, tag, span)?, span));
    };
    if text.parse::<f64>().is_err() {
        return Err(Mistake::new(codes::SYNTAX, span, "this value is not the float that its tag says"));
    }
    Ok(Node { float: Some(width), ..Node::scalar(text, true, span) })
}

fn float_width(tag: &Tag) -> Option<FloatWidth> {
    match (tag.handle.as_str(), tag.suffix.as_str()) {
        ("!", "float32") => Some(FloatWidth::Single),
        ("!", "float64") => Some(FloatWidth::Double),
        _ => None,
    }
}

/// Whether a scalar counts as unquoted. A tag overrules the quotes.
fn is_plain(text: &str, style: ScalarStyle, tag: Option<&Tag>, span: Span) -> Result<bool, Mistake> {
    let Some(tag) = tag else { return Ok(style == ScalarStyle::Plain) };
    let name = known_name(tag, span)?;
    let agrees = match name {
        "str" => return Ok(false),
        "null" => scalars::is_null(text),
        "bool" => scalars::boolean(text).is_some(),
        "int" | "float" => is_number(text),
        "timestamp" => !scalars::is_null(text),
        _ => false,
    };
    if agrees { Ok(true) } else { Err(wrong_tag(name, span)) }
}

fn is_number(text: &str) -> bool {
    let is_json_number = scalars::boolean(text).is_none() && scalars::json_literal(text).is_some();
    is_json_number || scalars::is_not_finite(text) || text.parse::<f64>().is_ok()
}

/// Refuses any tag on a list or a mapping but the one that names what it already is.
pub(super) fn check_collection_tag(tag: Option<&Tag>, expected: &str, span: Span) -> Result<(), Mistake> {
    let Some(tag) = tag else { return Ok(()) };
    let name = known_name(tag, span)?;
    if name == expected { Ok(()) } else { Err(wrong_tag(name, span)) }
}

/// The name of one of YAML's own tags. Any other is refused, since it is meant to change the value's meaning.
fn known_name(tag: &Tag, span: Span) -> Result<&str, Mistake> {
    let name = tag.suffix.as_str();
    if tag.is_yaml_core_schema() && KNOWN_TAGS.contains(&name) {
        return Ok(name);
    }
    Err(Mistake::new(codes::SYNTAX, span, format!("the YAML tag `!{name}` has no meaning in a spec"))
        .help(r#"quote text that starts with `!`; write bytes as {hex: "00ff"}"#))
}

fn wrong_tag(name: &str, span: Span) -> Mistake {
    Mistake::new(codes::SYNTAX, span, format!("this value is not what its tag `!!{name}` says"))
        .help("leave the tag out")
}
