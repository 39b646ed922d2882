//! One scalar's templates, expanded within the limits on steps and bytes.

use std::sync::LazyLock;

use minijinja::value::Rest;
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, Value};
use regex::Regex;

use super::scope::{Numbers, Scope, text_of, to_node, to_value};
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::suggest;
use crate::spec::{Mistake, Node, Span, limits};

/// Filters whose result can be far larger than their arguments.
const GROWING_FILTERS: [&str; 6] = ["join", "replace", "format", "indent", "batch", "slice"];
const OTHER_FILTERS: [&str; 32] = [
    "abs",
    "bool",
    "capitalize",
    "count",
    "d",
    "default",
    "dictsort",
    "first",
    "float",
    "int",
    "items",
    "last",
    "length",
    "list",
    "lower",
    "map",
    "max",
    "min",
    "reject",
    "rejectattr",
    "reverse",
    "round",
    "select",
    "selectattr",
    "sort",
    "split",
    "string",
    "sum",
    "title",
    "trim",
    "unique",
    "upper",
];

static BUILT_IN: LazyLock<Environment> = LazyLock::new(Environment::new);

static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_keep_trailing_newline(true);
    environment.set_debug(false);
    environment.set_fuel(Some(limits::TEMPLATE_STEPS));
    environment.set_formatter(|output, _, value| {
        check_size(value.len().unwrap_or(0))?;
        Ok(output.write_str(&text_of(value))?)
    });
    for name in GROWING_FILTERS.into_iter().chain(OTHER_FILTERS) {
        environment.add_filter(name, move |arguments: Rest<Value>| {
            check_size(largest_result(name, &arguments))?;
            BUILT_IN.empty_state().apply_filter(name, &arguments)
        });
    }
    environment
});

/// `set` and `macro` could double a string at each step, which fuel does not bound.
static OTHER_STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\{%[-+]?\s*(set|with|macro|call|filter|block|do)\b|recursive\s*[-+]?%\}")
        .expect("the pattern is valid")
});

fn largest_result(filter: &str, arguments: &[Value]) -> usize {
    let size = |value: &Value| {
        value
            .len()
            .or(value.as_usize().filter(|_| matches!(filter, "indent" | "batch" | "slice")))
            .unwrap_or(1)
            .max(1)
    };
    let widest_field = || {
        let format = arguments.first().and_then(Value::as_str).unwrap_or_default();
        format
            .split('%')
            .skip(1)
            .filter_map(|field| {
                field
                    .trim_start_matches(|c: char| !c.is_alphanumeric())
                    .split(|c: char| !c.is_ascii_digit())
                    .next()?
                    .parse()
                    .ok()
            })
            .max()
    };
    match filter {
        "format" => widest_field().unwrap_or(0),
        _ if GROWING_FILTERS.contains(&filter) => arguments.iter().map(size).fold(1, usize::saturating_mul),
        _ => arguments.iter().map(size).max().unwrap_or(0),
    }
}

fn check_size(size: usize) -> Result<(), Error> {
    if size > limits::TEMPLATE_OUTPUT_BYTES { Err(ErrorKind::WriteFailure.into()) } else { Ok(()) }
}

#[derive(Default)]
pub struct Renderer {
    steps: u64,
}

impl Renderer {
    pub fn render(&mut self, text: &str, scope: &Scope, span: Span) -> Result<Node, Mistake> {
        if text.contains("{%") {
            if OTHER_STATEMENT.is_match(text) {
                return Err(Mistake::new(
                    codes::TEMPLATE,
                    span,
                    "only `if`, `for` and `raw` statements are allowed",
                )
                .help("name a value in `vars`"));
            }
            return self
                .run(text, scope, Numbers::Computed, span)
                .map(|(output, _)| Node::scalar(&output, false, span));
        }
        let mut output = String::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once("{{") {
            let unclosed = || {
                Mistake::new(codes::TEMPLATE, span, "`{{` is not closed")
                    .help("for the braces themselves write {{ '{{' }}")
            };
            let (expression, tail) = split_expression(after).ok_or_else(unclosed)?;
            // `{{-` and `-}}` take away the white space beside them.
            let (before, expression) =
                expression.strip_prefix('-').map_or((before, expression), |inner| (before.trim_end(), inner));
            let (expression, tail) =
                expression.strip_suffix('-').map_or((expression, tail), |inner| (inner, tail.trim_start()));
            let value = self.evaluate(expression, scope, span)?;
            if rest.len() == text.len() && before.is_empty() && tail.trim_end_matches('\n').is_empty() {
                return Ok(value);
            }
            output += before;
            output += &if value.is_null() || value.text().is_none() {
                value.to_json()
            } else {
                value.key_text().to_owned()
            };
            check_size(output.len()).map_err(|error| explain(&error, text, scope, span))?;
            rest = tail;
        }
        Ok(Node::scalar(&(output + rest), false, span))
    }

    /// A number that only passes through keeps its spelling. To learn whether it did, the expression
    /// runs again with spelt numbers, and that result stands if it is the same number.
    fn evaluate(&mut self, expression: &str, scope: &Scope, span: Span) -> Result<Node, Mistake> {
        if let Some((_, value)) = scope.bindings().find(|(name, _)| *name == expression.trim()) {
            return Ok(value.clone());
        }
        let source = format!("{{% set result = {expression} %}}");
        let node = |value: &Value| to_node(value, span, 0, &mut { limits::TEMPLATE_OUTPUT_BYTES });
        let (_, computed) = self.run(&source, scope, Numbers::Computed, span)?;
        if computed.is_undefined() {
            return Err(explain(&ErrorKind::UndefinedError.into(), &source, scope, span));
        }
        let plain = node(&computed)?;
        let spelt = self.run(&source, scope, Numbers::Spelt, span).and_then(|(_, spelt)| node(&spelt));
        Ok(spelt.ok().filter(|spelt| to_value(spelt, Numbers::Computed) == computed).unwrap_or(plain))
    }

    /// The template's output, and the value of its variable `result`.
    fn run(
        &mut self,
        source: &str,
        scope: &Scope,
        numbers: Numbers,
        span: Span,
    ) -> Result<(String, Value), Mistake> {
        if source.len() > limits::TEMPLATE_SOURCE_BYTES {
            return Err(Mistake::new(
                codes::LIMIT,
                span,
                format!("the template is longer than the limit of {} bytes", limits::TEMPLATE_SOURCE_BYTES),
            ));
        }
        let mut output = Bounded(Vec::new());
        let captured = ENVIRONMENT
            .template_from_str(source)
            .and_then(|template| template.render_captured_to(scope.context(numbers), &mut output));
        let captured = captured.map_err(|error| explain(&error, source, scope, span))?;
        self.steps += captured.state().fuel_levels().map_or(0, |(used, _)| used);
        if self.steps > limits::TEMPLATE_STEPS_PER_FILE {
            return Err(Mistake::new(
                codes::LIMIT,
                span,
                format!(
                    "the file's templates are past the limit of {} steps",
                    limits::TEMPLATE_STEPS_PER_FILE
                ),
            ));
        }
        Ok((
            String::from_utf8_lossy(&output.0).into_owned(),
            captured.state().lookup("result").unwrap_or_default(),
        ))
    }
}

struct Bounded(Vec<u8>);

impl std::io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        check_size(self.0.len() + bytes.len()).map_err(std::io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Splits at the `}}` that closes an expression, passing over strings and nested braces.
fn split_expression(text: &str) -> Option<(&str, &str)> {
    let (mut depth, mut quote, mut escaped) = (0, None, false);
    for (at, character) in text.char_indices() {
        match (quote, character) {
            _ if std::mem::take(&mut escaped) => {}
            (Some(_), '\\') => escaped = true,
            (Some(open), _) if open == character => quote = None,
            (None, '\'' | '"') => quote = Some(character),
            (None, '{') => depth += 1,
            (None, '}') if depth > 0 => depth -= 1,
            (None, '}') => return Some((&text[..at], text[at..].strip_prefix("}}")?)),
            _ => {}
        }
    }
    None
}

fn explain(error: &Error, source: &str, scope: &Scope, span: Span) -> Mistake {
    let detail = error.detail().map_or_else(|| error.kind().to_string(), str::to_owned);
    let limit = |message: String| {
        Mistake::new(codes::LIMIT, span, format!("the template is past the limit of {message}"))
    };
    match error.kind() {
        ErrorKind::OutOfFuel => return limit(format!("{} steps", limits::TEMPLATE_STEPS)),
        ErrorKind::WriteFailure => return limit(format!("{} bytes", limits::TEMPLATE_OUTPUT_BYTES)),
        _ if ["too large", "too many", "recursion"].iter().any(|sign| detail.contains(sign)) => {
            return limit(format!("its size: {detail}"));
        }
        _ => {}
    }
    let names = || scope.bindings().map(|(name, _)| name);
    let used = ENVIRONMENT
        .template_from_str(source)
        .map(|template| template.undeclared_variables(false))
        .unwrap_or_default();
    let is_defined =
        |name: &String| names().chain(ENVIRONMENT.globals().map(|(name, _)| name)).any(|known| known == name);
    match used.into_iter().filter(|name| !is_defined(name)).min() {
        Some(name) => Mistake::new(codes::TEMPLATE, span, format!("`{name}` is undefined in this template"))
            .help(suggest(&name, names())),
        None => Mistake::new(codes::TEMPLATE, span, format!("bad template: {detail}")),
    }
}
