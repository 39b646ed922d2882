//! Masks the SQL of constraints, invariants, defaults and generated columns.
//!
//! A literal is replaced as a value of the column beside it, so a comparison holds as it did. Arithmetic does
//! not survive that, so each rule is tried on the masked rows, and is left out if they break it.

use std::collections::BTreeSet;
use std::slice;

use super::TableMask;
use super::columns::{NumberedVersion, TypedPart};
use crate::compare::exact_row_key;
use crate::expr::{Expr, SqlToken, identifier, literal, located_tokens};
use crate::import::held_files::HeldLiveFiles;
use crate::import::held_rows::KeyedRow;
use crate::import::history::{HeldHistory, HeldVersion};
use crate::import::predicate::Candidates;
use crate::protocol::{DataType, Schema, Value, arrays, keys};

/// The words that may stand in a masked rule, beside the names of columns and of functions.
const KEYWORDS: &str = "and or not is null true false unknown in between like ilike rlike case when then else end \
    as distinct from div boolean byte tinyint short smallint int integer long bigint float double string binary \
    date timestamp timestamp_ntz";

/// What a rule's SQL gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RuleKind {
    Condition,
    Generated,
    Default,
}

impl TableMask {
    /// The masked SQL of a rule, which fills `target` unless it is a condition. `None` if it is left out.
    pub(super) fn rule(
        &mut self,
        sql: &str,
        kind: RuleKind,
        target: Option<TypedPart>,
        version: NumberedVersion,
    ) -> Option<String> {
        let masked = self.sql(sql, target, version);
        if masked.as_ref().is_some_and(|sql| !self.broken_rules.contains(sql)) {
            return masked;
        }
        let noun = match kind {
            RuleKind::Condition => "a constraint or an invariant",
            RuleKind::Generated => "the expression of a generated column",
            RuleKind::Default => "a default",
        };
        let reason =
            if masked.is_some() { "it does not hold when masked" } else { "its SQL cannot be masked" };
        self.notes.of_table(format!("{noun} is left out: {reason}"));
        None
    }

    /// Writes the SQL anew, token by token, and so without its comments. `target` is the column that it fills.
    fn sql(&mut self, sql: &str, target: Option<TypedPart>, version: NumberedVersion) -> Option<String> {
        // What binds calls only functions that dat knows, and names only columns that are kept.
        Expr::bind(sql, version.version.schema()).ok()?;
        let (tokens, places) = located_tokens(sql).ok()?;
        // The column, or the field in one, among whose values the next literal most likely stands.
        let mut context = tokens.iter().find_map(|token| field_named(token, version)).or(target);

        let mut masked = String::new();
        let mut position = 0;
        while position < tokens.len() {
            let rest = &tokens[position..];
            let before = tokens[..position].last();
            let (text, length) = if let Some(length) = length_of_literal(rest, before) {
                let source = &sql[places[position].start..places[position + length - 1].end];
                (self.literal(source, context)?, length)
            } else if matches!(rest, [SqlToken::Word(_), next, ..] if next.is("(")) {
                (rest[0].to_string(), 1)
            } else if let Some(field) = field_named(&rest[0], version)
                && !before.is_some_and(|before| before.is("as"))
            {
                context = Some(field);
                (identifier(&self.name(field.name)), 1)
            } else if is_syntax(&rest[0]) {
                (rest[0].to_string(), 1)
            } else {
                return None;
            };
            if position > 0 && places[position - 1].end < places[position].start {
                masked.push(' ');
            }
            masked += &text;
            position += length;
        }
        Some(masked)
    }

    /// The replacement of a literal: as a value of the column beside it if it is one, and else in its own type.
    fn literal(&mut self, source: &str, context: Option<TypedPart>) -> Option<String> {
        let own = Expr::bind(source, &Schema::default()).ok()?;
        if let Some(column) = context
            && (*column.data_type != DataType::String || *own.data_type() == DataType::String)
            && let Ok(stored) = Expr::assigned(source, &Schema::default(), column.data_type)
            && let Some(value) = constant(&stored)
        {
            return Some(literal(&self.columns.replace(&value, column), column.data_type));
        }
        Some(literal(&self.loose_values.replace(&constant(&own)?, own.data_type()), own.data_type()))
    }
}

/// The column or field that a token names.
fn field_named<'a>(token: &SqlToken, version: NumberedVersion<'a>) -> Option<TypedPart<'a>> {
    let (SqlToken::Word(name) | SqlToken::Quoted(name)) = token else { return None };
    version.field_named(name)
}

/// The numbers of the columns and fields that must share their replacements if the version's rules are to hold:
/// those of each comparison, and a generated column with its inputs.
pub fn compared_parts(version: NumberedVersion) -> Vec<Vec<usize>> {
    let mut lists = Vec::new();
    for rule in rules_of(version.version) {
        let Ok((tokens, _)) = located_tokens(&rule.sql) else { continue };
        for comparison in tokens.split(|token| token.is_any(&["and", "or"])) {
            let mut parts: Vec<_> =
                comparison.iter().filter_map(|token| field_named(token, version)).collect();
            parts.extend(rule.generated.map(|position| version.column(position)));
            lists.push(parts.iter().map(|typed| typed.part.number).collect());
        }
    }
    lists
}

fn constant(expression: &Expr) -> Option<Value> {
    Some(arrays::value_at(&expression.evaluate(&[], 1).ok()?, 0, expression.data_type()))
}

/// How many of the first tokens make a literal, if they do. `before` is the token before them.
fn length_of_literal(tokens: &[SqlToken], before: Option<&SqlToken>) -> Option<usize> {
    let follows_operand = before.is_some_and(|before| before.is_any(&[")", "]"]) || !is_syntax(before));
    match tokens {
        [SqlToken::Number(_) | SqlToken::Text { .. } | SqlToken::Hex(_), ..] => Some(1),
        [sign, SqlToken::Number(_), ..] if sign.is("-") && !follows_operand => Some(2),
        [kind, SqlToken::Text { .. }, ..] if kind.is_any(&["date", "timestamp", "timestamp_ntz"]) => Some(2),
        _ => None,
    }
}

fn is_syntax(token: &SqlToken) -> bool {
    match token {
        SqlToken::Word(_) => KEYWORDS.split(' ').any(|keyword| token.is(keyword)),
        SqlToken::Symbol(symbol) => symbol.bytes().all(|byte| byte.is_ascii_punctuation()),
        SqlToken::Quoted(_) | SqlToken::Number(_) | SqlToken::Text { .. } | SqlToken::Hex(_) => false,
    }
}

/// A constraint, an invariant or the expression of a generated column.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RuleOnRows {
    sql: String,
    /// The position of the column that it generates, if it does.
    generated: Option<usize>,
}

fn rules_of(version: &HeldVersion) -> BTreeSet<RuleOnRows> {
    let mut rules = BTreeSet::new();
    for (key, sql) in &version.definition.metadata.configuration {
        if key.starts_with(keys::CONSTRAINT_PREFIX) {
            rules.insert(RuleOnRows { sql: sql.clone(), generated: None });
        }
    }
    for (column, field) in version.schema().fields.iter().enumerate() {
        if let Some(Ok(sql)) = field.invariant() {
            rules.insert(RuleOnRows { sql, generated: None });
        }
        if let Some(sql) = field.metadata_text(keys::GENERATION_EXPRESSION) {
            rules.insert(RuleOnRows { sql: sql.to_owned(), generated: Some(column) });
        }
    }
    rules
}

/// The SQL of the rules that some version's rows break, or that no longer bind.
pub fn broken_in(history: &HeldHistory) -> BTreeSet<String> {
    let mut broken = BTreeSet::new();
    let mut live = HeldLiveFiles::default();
    let mut checked = BTreeSet::new();
    for version in &history.versions {
        live.apply(&version.reread);
        live.apply(&version.change);
        let rules = rules_of(version);
        if !rules.is_empty() {
            let new_rows = [version.reread.rows().came, version.change.rows().came].concat();
            for rule in &rules {
                let rows = if checked.contains(rule) { &new_rows } else { &live.rows() };
                if holds(rule, version.schema(), rows) != Some(true) {
                    broken.insert(rule.sql.clone());
                }
            }
        }
        checked = rules;
    }
    broken
}

/// `None` if the rule cannot be evaluated.
fn holds(rule: &RuleOnRows, schema: &Schema, rows: &[&KeyedRow]) -> Option<bool> {
    let mut candidates = Candidates::new(schema, rows);
    let Some(column) = rule.generated else {
        return Some(candidates.evaluate(rule.sql.clone())?.rows.len() == rows.len());
    };
    let data_type = &schema.fields[column].data_type;
    let formula = Expr::assigned(&rule.sql, schema, data_type).ok()?;
    let results = formula.evaluate(candidates.columns_for(&formula)?, rows.len()).ok()?;
    Some(rows.iter().enumerate().all(|(position, row)| {
        exact_row_key(slice::from_ref(&arrays::value_at(&results, position, data_type)))
            == row.key_of_column(column)
    }))
}
