//! Expands `matrix`, `vars`, `repeat`, `when` and templates, which gives one plain document for each table.

mod environment;
mod expander;
mod idioms;
mod render;
mod scope;
mod values;

use expander::Expander;
use scope::TemplateScope;

use super::decode::{Decode, Entries, wrong_kind};
use super::{At, Mistake, Mistakes, Node, limits};
use crate::diagnostic::codes::spec as codes;

/// The document of one table, with nothing left to expand.
pub struct TableDocument {
    /// The names of the table's matrix values, which end its name.
    pub suffixes: Vec<Node>,
    pub root: Node,
}

/// One value from each list of the matrix, with the list's name.
type MatrixCombination<'a> = Vec<(&'a str, Node)>;

/// Expands every table of a document. A mistake in a template leaves the file with no tables.
pub fn expand(document: &Node, mistakes: &mut Mistakes) -> Option<Vec<TableDocument>> {
    if document.entries().is_none() {
        return wrong_kind("a mapping with `schema` and `commits`", document, mistakes);
    }
    let before = mistakes.count();
    let matrix = document.get("matrix").and_then(|matrix| Entries::<Node>::decode(matrix, mistakes));
    let vars = document.get("vars").and_then(|vars| Entries::<Node>::decode(vars, mistakes));
    let has_templates = matrix.is_some() || vars.is_some();
    let combinations = mistakes.keep(combinations(matrix.as_deref().unwrap_or_default()))?;

    let mut expander = Expander::new(mistakes);
    let mut tables = Vec::new();
    for combination in &combinations {
        let mut scope = TemplateScope::default();
        for (name, value) in combination {
            scope = scope.with(name, value);
        }
        for (name, value) in vars.as_deref().unwrap_or_default() {
            scope = scope.with(name, &expander.node(value, Some(&scope)));
        }
        let root = expander.table(document, has_templates.then_some(&scope), combinations.len() as u64);
        let suffixes = combination.iter().map(|(_, value)| name_of(value).clone()).collect();
        tables.push(TableDocument { suffixes, root });
    }
    if mistakes.count() > before {
        return None;
    }
    Some(tables)
}

/// The name of a matrix value: its `name` if it is a mapping that has one, and else the value itself.
fn name_of(value: &Node) -> &Node {
    value.get("name").unwrap_or(value)
}

/// Every combination of the matrix's values. An empty matrix has one combination, which is empty.
fn combinations(matrix: &[(At<String>, Node)]) -> Result<Vec<MatrixCombination<'_>>, Mistake> {
    let mut combinations = vec![MatrixCombination::new()];
    for (name, list) in matrix {
        let values = idioms::values_of(list)?;
        if (combinations.len() * values.len()) as u64 > limits::TABLES_PER_FILE {
            let message = format!("the matrix is past the limit of {} tables", limits::TABLES_PER_FILE);
            return Err(Mistake::new(codes::LIMIT, name.span, message));
        }
        let mut extended = Vec::new();
        for earlier in &combinations {
            for value in &values {
                let mut combination = earlier.clone();
                combination.push((name.as_str(), value.clone()));
                extended.push(combination);
            }
        }
        combinations = extended;
    }
    Ok(combinations)
}
