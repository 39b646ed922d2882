//! Expands the templates in one scalar.

use minijinja::{Error, ErrorKind, Value};

use super::environment::{BoundedOutput, ENVIRONMENT, check_output_size, has_forbidden_statement};
use super::scope::TemplateScope;
use super::values::{NumberForm, to_node, to_value};
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::suggest;
use crate::spec::{Mistake, Node, Span, limits};

/// The variable to which an expression is assigned, so that its value can be had and not just its text.
const RESULT_VARIABLE: &str = "result";

/// Runs the templates of one file, and holds them all to one limit on steps.
#[derive(Default)]
pub struct TemplateRenderer {
    steps_taken: u64,
}

/// What running a template gave.
struct TemplateOutput {
    text: String,
    /// The value of [`RESULT_VARIABLE`], which is undefined if the template does not set it.
    result: Value,
}

impl TemplateRenderer {
    /// The node that a scalar with templates stands for.
    pub fn render(&mut self, text: &str, scope: &TemplateScope, span: Span) -> Result<Node, Mistake> {
        if !text.contains("{%") {
            return self.render_expressions(text, scope, span);
        }
        if has_forbidden_statement(text) {
            let message = "only `if`, `for` and `raw` statements are allowed";
            return Err(Mistake::new(codes::TEMPLATE, span, message).help("name a value in `vars`"));
        }
        let output = self.run(text, scope, NumberForm::Computed, span)?;
        Ok(Node::scalar(&output.text, false, span))
    }

    /// Evaluates each `{{ expression }}` by itself, which lets numbers keep their spelling.
    fn render_expressions(&mut self, text: &str, scope: &TemplateScope, span: Span) -> Result<Node, Mistake> {
        let mut output = String::new();
        let mut rest = text;
        let mut is_first = true;
        while let Some((before, after_braces)) = rest.split_once("{{") {
            let Some(parts) = TemplateParts::new(before, after_braces) else {
                let mistake = Mistake::new(codes::TEMPLATE, span, "`{{` is not closed");
                return Err(mistake.help("for the braces themselves write {{ '{{' }}"));
            };
            let value = self.evaluate(parts.expression, scope, span)?;
            // A scalar that is just one expression takes its value whole, even a list or a mapping.
            if is_first && parts.before.is_empty() && parts.after.trim_end_matches('\n').is_empty() {
                return Ok(value);
            }
            output += parts.before;
            match value.text() {
                Some(text) => output += text,
                None => output += &value.to_json(),
            }
            check_output_size(output.len()).map_err(|error| to_mistake(&error, text, scope, span))?;
            rest = parts.after;
            is_first = false;
        }
        output += rest;
        Ok(Node::scalar(&output, false, span))
    }

    /// The value of one expression.
    fn evaluate(&mut self, expression: &str, scope: &TemplateScope, span: Span) -> Result<Node, Mistake> {
        // Most expressions are just a name.
        if let Some(value) = scope.get(expression.trim()) {
            return Ok(value.clone());
        }
        let source = format!("{{% set {RESULT_VARIABLE} = {expression} %}}");
        let computed = self.run(&source, scope, NumberForm::Computed, span)?.result;
        if computed.is_undefined() {
            return Err(to_mistake(&ErrorKind::UndefinedError.into(), &source, scope, span));
        }
        let computed_node = to_node(&computed, span)?;

        // A number that only passes through, as in `codes[0]`, keeps its spelling. To learn whether it did,
        // the expression runs again with numbers as they are spelt. That result stands if it means the same.
        if let Ok(output) = self.run(&source, scope, NumberForm::Spelt, span)
            && let Ok(spelt_node) = to_node(&output.result, span)
            && to_value(&spelt_node, NumberForm::Computed) == computed
        {
            return Ok(spelt_node);
        }
        Ok(computed_node)
    }

    fn run(
        &mut self,
        source: &str,
        scope: &TemplateScope,
        numbers: NumberForm,
        span: Span,
    ) -> Result<TemplateOutput, Mistake> {
        if source.len() > limits::TEMPLATE_SOURCE_BYTES {
            let limit = limits::TEMPLATE_SOURCE_BYTES;
            let message = format!("the template is longer than the limit of {limit} bytes");
            return Err(Mistake::new(codes::LIMIT, span, message));
        }
        let mut output = BoundedOutput::default();
        let finished = ENVIRONMENT
            .template_from_str(source)
            .and_then(|template| template.render_captured_to(scope.to_context(numbers), &mut output))
            .map_err(|error| to_mistake(&error, source, scope, span))?;
        if let Some((fuel_used, _)) = finished.state().fuel_levels() {
            self.steps_taken += fuel_used;
        }
        if self.steps_taken > limits::TEMPLATE_STEPS_PER_FILE {
            let limit = limits::TEMPLATE_STEPS_PER_FILE;
            let message = format!("the file's templates are past the limit of {limit} steps");
            return Err(Mistake::new(codes::LIMIT, span, message));
        }
        Ok(TemplateOutput {
            text: String::from_utf8_lossy(&output.0).into_owned(),
            result: finished.state().lookup(RESULT_VARIABLE).unwrap_or_default(),
        })
    }
}

/// A text, split around one `{{ expression }}`.
struct TemplateParts<'a> {
    before: &'a str,
    expression: &'a str,
    after: &'a str,
}

impl<'a> TemplateParts<'a> {
    /// Takes the text on each side of a `{{`. It returns `None` if no `}}` closes the expression.
    fn new(mut before: &'a str, after_braces: &'a str) -> Option<Self> {
        let (mut expression, rest) = after_braces.split_at(expression_length(after_braces)?);
        let mut after = rest.strip_prefix("}}")?;
        // `{{-` and `-}}` take away the white space beside them.
        if let Some(inner) = expression.strip_prefix('-') {
            expression = inner;
            before = before.trim_end();
        }
        if let Some(inner) = expression.strip_suffix('-') {
            expression = inner;
            after = after.trim_start();
        }
        Some(Self { before, expression, after })
    }
}

/// The position of the first `}` that is outside every string and closes no `{` of the expression's own.
fn expression_length(text: &str) -> Option<usize> {
    let mut open_braces = 0;
    let mut open_quote = None;
    let mut characters = text.char_indices();
    while let Some((position, character)) = characters.next() {
        if let Some(quote) = open_quote {
            if character == '\\' {
                characters.next();
            } else if character == quote {
                open_quote = None;
            }
            continue;
        }
        match character {
            '\'' | '"' => open_quote = Some(character),
            '{' => open_braces += 1,
            '}' if open_braces == 0 => return Some(position),
            '}' => open_braces -= 1,
            _ => {}
        }
    }
    None
}

/// The mistake to report for an error that MiniJinja gave for `source`.
fn to_mistake(error: &Error, source: &str, scope: &TemplateScope, span: Span) -> Mistake {
    let detail = match error.detail() {
        Some(detail) => detail.to_owned(),
        None => error.kind().to_string(),
    };
    if let Some(limit) = passed_limit(error.kind(), &detail) {
        return Mistake::new(codes::LIMIT, span, format!("the template is past the limit of {limit}"));
    }
    // MiniJinja does not say which name was undefined.
    if let Some(name) = first_undefined_name(source, scope) {
        let mistake = Mistake::new(codes::TEMPLATE, span, format!("`{name}` is undefined in this template"));
        return mistake.help(suggest(&name, scope.names()));
    }
    Mistake::new(codes::TEMPLATE, span, format!("bad template: {detail}"))
}

/// The limit that an error is about, in words, if it is about one.
fn passed_limit(kind: ErrorKind, detail: &str) -> Option<String> {
    // MiniJinja's own limits have no kinds of their own: only the text tells them from other errors.
    const SIGNS_OF_A_LIMIT: [&str; 3] = ["too large", "too many", "recursion"];
    match kind {
        ErrorKind::OutOfFuel => Some(format!("{} steps", limits::TEMPLATE_STEPS)),
        ErrorKind::WriteFailure => Some(format!("{} bytes", limits::TEMPLATE_OUTPUT_BYTES)),
        ErrorKind::TooManyArguments => None,
        _ if SIGNS_OF_A_LIMIT.iter().any(|sign| detail.contains(sign)) => Some(format!("its size: {detail}")),
        _ => None,
    }
}

/// The first name, in alphabetical order, that the template uses and nothing defines.
fn first_undefined_name(source: &str, scope: &TemplateScope) -> Option<String> {
    let mut used = ENVIRONMENT.template_from_str(source).ok()?.undeclared_variables(false);
    for name in scope.names() {
        used.remove(name);
    }
    for (name, _) in ENVIRONMENT.globals() {
        used.remove(name);
    }
    used.into_iter().min()
}
