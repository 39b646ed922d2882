//! `matrix`, `vars`, `repeat` and `when`: one document to the plain tree of each of its tables.

mod render;
mod scope;

use render::Renderer;
use scope::Scope;

use super::decode::{Decode, Entries};
use super::grammar::RepeatedCommits;
use super::node::Kind;
use super::{Mistake, Mistakes, Node, Span, limits, yaml};
use crate::diagnostic::codes::spec as codes;

/// One table of a file.
pub struct Variant {
    /// The names of its matrix values.
    pub suffixes: Vec<Node>,
    pub root: Node,
}

/// Expands every table of a document. A mistake in a template leaves the file with no tables.
pub fn expand(document: &Node, mistakes: &mut Mistakes) -> Option<Vec<Variant>> {
    let before = mistakes.count();
    let entries = document
        .entries()
        .or_else(|| super::decode::wrong_kind("a mapping with `schema` and `commits`", document, mistakes))?;
    let matrix = document.get("matrix").and_then(|matrix| Entries::<Node>::decode(matrix, mistakes));
    let vars = document.get("vars").and_then(|vars| Entries::<Node>::decode(vars, mistakes));
    let combinations = mistakes.keep(combinations(matrix.as_deref().unwrap_or_default()))?;
    let templated = matrix.is_some() || vars.is_some();

    let mut expander =
        Expander { renderer: Renderer::default(), mistakes, weight: 0, commits: 0, stopped: false };
    let copies = combinations.len() as u64;
    let mut variants = Vec::new();
    for combination in combinations {
        let mut scope =
            combination.iter().fold(Scope::default(), |scope, (name, value)| scope.with(name, value));
        for (name, value) in vars.iter().flat_map(|vars| vars.iter()) {
            scope = scope.with(name, &expander.node(value, Some(&scope)));
        }
        let scope = templated.then_some(&scope);
        let kept = entries.iter().filter(|(key, _)| {
            !matches!(key.key_text(), "matrix" | "vars") && !key.key_text().starts_with("x-")
        });
        let entry = |(key, value): &(Node, Node)| match key.key_text() {
            "commits" | "reads" | "tamper" => (key.clone(), expander.steps(value, scope, copies)),
            _ => (key.clone(), expander.node(value, scope)),
        };
        let root = Node::map(kept.map(entry).collect(), document.span);
        let suffixes =
            combination.iter().map(|(_, value)| value.get("name").unwrap_or(value).clone()).collect();
        variants.push(Variant { suffixes, root });
    }
    (mistakes.count() == before).then_some(variants)
}

fn combinations(matrix: &[(super::At<String>, Node)]) -> Result<Vec<Vec<(&str, &Node)>>, Mistake> {
    let mut combinations = vec![Vec::new()];
    for (name, values) in matrix {
        let not_a_list = || {
            Mistake::new(
                codes::WRONG_KIND,
                values.span,
                format!("expected a list of at least one value, found {}", values.describe()),
            )
        };
        let values = values.items().filter(|values| !values.is_empty()).ok_or_else(not_a_list)?;
        if (combinations.len() * values.len()) as u64 > limits::TABLES_PER_FILE {
            return Err(Mistake::new(
                codes::LIMIT,
                name.span,
                format!("the matrix is past the limit of {} tables", limits::TABLES_PER_FILE),
            ));
        }
        let extended = |earlier: &Vec<_>| {
            values.iter().map(|value| [&earlier[..], &[(name.as_str(), value)]].concat()).collect::<Vec<_>>()
        };
        combinations = combinations.iter().flat_map(extended).collect();
    }
    Ok(combinations)
}

/// A scope of `None` means that templates are not expanded here: `{{` is text.
struct Expander<'a> {
    renderer: Renderer,
    mistakes: &'a mut Mistakes,
    weight: u64,
    commits: u64,
    /// A limit was passed, so the rest is skipped.
    stopped: bool,
}

impl Expander<'_> {
    fn fail(&mut self, mistake: Mistake) {
        if !self.stopped {
            self.stopped = mistake.code == codes::LIMIT;
            self.mistakes.add(mistake);
        }
    }

    fn charge(&mut self, weight: u64, span: Span) {
        self.weight = self.weight.saturating_add(weight);
        if self.weight > limits::EXPANDED_WEIGHT {
            self.fail(yaml::too_large(span));
        }
    }

    fn node(&mut self, node: &Node, scope: Option<&Scope>) -> Node {
        let expanded = match (&node.kind, scope) {
            _ if self.stopped => return node.clone(),
            (Kind::List(items), Some(_)) => {
                return Node::list(items.iter().map(|item| self.node(item, scope)).collect(), node.span);
            }
            (Kind::Map(entries), Some(_)) => {
                self.charge(entries.iter().map(|(key, _)| key.weight).sum(), node.span);
                return Node::map(
                    entries.iter().map(|(key, value)| (key.clone(), self.node(value, scope))).collect(),
                    node.span,
                );
            }
            (Kind::Scalar { text, .. }, Some(scope)) if text.contains("{{") || text.contains("{%") => {
                self.renderer.render(text, scope, node.span)
            }
            _ => Ok(node.clone()),
        };
        let expanded =
            expanded.and_then(|expanded| yaml::check_size(&expanded, node.span).map(|()| expanded));
        let expanded = expanded.unwrap_or_else(|mistake| {
            self.fail(mistake);
            node.clone()
        });
        self.charge(expanded.weight, node.span);
        expanded
    }

    /// A list whose items may have `when`, or be a `repeat`. It is expanded `copies` times in all.
    fn steps(&mut self, list: &Node, scope: Option<&Scope>, copies: u64) -> Node {
        if list.items().is_none() {
            let list = self.node(list, scope);
            return if list.items().is_some() { self.steps(&list, None, copies) } else { list };
        }
        let mut steps = Vec::new();
        for step in list.items().unwrap_or_default() {
            self.step(step, scope, copies, &mut steps);
        }
        Node::list(steps, list.span)
    }

    fn step(&mut self, step: &Node, scope: Option<&Scope>, copies: u64, steps: &mut Vec<Node>) {
        self.charge(1, step.span);
        let Some(entries) = step.entries() else {
            let step = self.node(step, scope);
            return if step.entries().is_some() {
                self.step(&step, None, copies, steps)
            } else {
                steps.push(step)
            };
        };
        if self.stopped || step.get("when").is_some_and(|condition| !self.holds(condition, scope)) {
            return;
        }
        let entries = entries.iter().filter(|(key, _)| key.key_text() != "when");
        if let Some(repeat) = step.get("repeat") {
            let outline = Node::map(
                entries.map(|(key, value)| (key.clone(), self.all_but_commits(value, scope))).collect(),
                step.span,
            );
            return self.repeat(&outline, repeat, scope, copies, steps);
        }
        let entry = |(key, value): &(Node, Node)| match key.key_text() {
            "then" => (key.clone(), self.steps(value, scope, copies)),
            _ => (key.clone(), self.node(value, scope)),
        };
        steps.push(Node::map(entries.map(entry).collect(), step.span));
    }

    fn all_but_commits(&mut self, node: &Node, scope: Option<&Scope>) -> Node {
        let Some(entries) = node.entries() else { return node.clone() };
        let entry = |(key, value): &(Node, Node)| {
            (key.clone(), if key.key_text() == "commits" { value.clone() } else { self.node(value, scope) })
        };
        Node::map(entries.iter().map(entry).collect(), node.span)
    }

    fn repeat(
        &mut self,
        outline: &Node,
        repeat: &Node,
        scope: Option<&Scope>,
        copies: u64,
        steps: &mut Vec<Node>,
    ) {
        let (Some(RepeatedCommits { repeat: settings, .. }), Some(body)) =
            (RepeatedCommits::decode(outline, self.mistakes), repeat.get("commits"))
        else {
            return;
        };
        let length = body.items().map_or(1, |commits| commits.len().max(1) as u64);
        let copies = copies.saturating_mul(settings.times);
        self.commits = self.commits.saturating_add(settings.times.saturating_mul(length));
        // The product refuses at once what the running count would only reach after much work.
        if copies.saturating_mul(length) > limits::COMMITS_PER_FILE
            || self.commits > 2 * limits::COMMITS_PER_FILE
        {
            return self.fail(too_many_commits(repeat.get("times").unwrap_or(repeat).span));
        }
        let outer = scope.cloned().unwrap_or_default();
        for counter in 0..settings.times {
            let scope = outer.with(
                settings.r#as.as_deref().unwrap_or("n"),
                &Node::scalar(&counter.to_string(), true, repeat.span),
            );
            let commits = self.steps(body, Some(&scope), copies);
            match commits.items() {
                _ if self.stopped => return,
                Some(commits) => steps.extend_from_slice(commits),
                None => {
                    return super::decode::wrong_kind("a list of commits", body, self.mistakes).unwrap_or(());
                }
            }
        }
    }

    fn holds(&mut self, condition: &Node, scope: Option<&Scope>) -> bool {
        let before = self.mistakes.count();
        let value = self.node(condition, scope);
        match (value.key_text(), value.key_text().parse::<f64>()) {
            _ if self.mistakes.count() > before => false,
            (word, _) if word.eq_ignore_ascii_case("true") => true,
            (word, _) if word.eq_ignore_ascii_case("false") => false,
            (_, Ok(number)) if value.plain_text().is_some() => number != 0.0,
            _ => {
                let mistake = Mistake::new(
                    codes::WRONG_KIND,
                    condition.span,
                    format!("expected true or false, found {}", value.describe()),
                );
                self.fail(mistake.help(r#"write a comparison such as "{{ mode == 'id' }}", in a spec with `matrix` or `vars`, or inside `repeat`"#));
                false
            }
        }
    }
}

pub fn too_many_commits(span: Span) -> Mistake {
    Mistake::new(
        codes::LIMIT,
        span,
        format!(
            "`repeat` and `matrix` together are past the limit of {} commits a file",
            limits::COMMITS_PER_FILE
        ),
    )
}
