//! Masks the SQL of constraints, invariants, defaults and generated columns.
//!
//! A literal is replaced as a value of the column beside it, so a comparison holds as it did. Arithmetic does
//! not survive that, so each rule is tried on the masked rows, and is left out if they break it.

use std::collections::BTreeSet;
use std::slice;

use arrow::array::ArrayRef;

use super::TableMask;
use super::values::ColumnTraits;
use crate::compare::exact_row_key;
use crate::expr::{Expr, SqlToken, identifier, literal, located_tokens};
use crate::import::history::{HeldHistory, HeldVersion, KeyedRow, files_only_in, rows_of};
use crate::import::predicate::columns_of;
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Schema, Value, arrays, keys};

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

/// The column, or the field in one, whose values a literal most likely stands among.
#[derive(Clone, Copy)]
struct LiteralContext<'a> {
    data_type: &'a DataType,
    traits: ColumnTraits,
}

impl TableMask {
    /// The masked SQL of a rule, which belongs to `owner` unless it is a constraint. `None` if it is left out.
    pub(super) fn rule(
        &mut self,
        sql: &str,
        kind: RuleKind,
        owner: Option<&Field>,
        version: &HeldVersion,
    ) -> Option<String> {
        let owner = if kind == RuleKind::Condition { None } else { owner };
        let masked = self.sql(sql, owner, version);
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
    fn sql(&mut self, sql: &str, target: Option<&Field>, version: &HeldVersion) -> Option<String> {
        // What binds calls only functions that dat knows, and names only columns that are kept.
        Expr::bind(sql, &version.schema).ok()?;
        let (tokens, places) = located_tokens(sql).ok()?;
        let first_named = tokens.iter().find_map(|token| self.field_named(token, version));
        let mut context = match target {
            Some(column) if first_named.is_none() => {
                Some(LiteralContext { data_type: &column.data_type, traits: self.traits_of(column, version) })
            }
            _ => first_named.map(|(_, context)| context),
        };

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
            } else if let Some((field, named)) = self.field_named(&rest[0], version)
                && !before.is_some_and(|before| before.is("as"))
            {
                context = Some(named);
                (identifier(&self.name(&field.name)), 1)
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

    /// The column that a token names, or else the first field of that name inside a column.
    fn field_named<'v>(
        &self,
        token: &SqlToken,
        version: &'v HeldVersion,
    ) -> Option<(&'v Field, LiteralContext<'v>)> {
        let (SqlToken::Word(name) | SqlToken::Quoted(name)) = token else { return None };
        let schema = &version.schema;
        let (column, field) = match schema.field(name) {
            Some(column) => (column, column),
            None => schema.fields.iter().find_map(|column| Some((column, nested_field(column, name)?)))?,
        };
        Some((field, LiteralContext { data_type: &field.data_type, traits: self.traits_of(column, version) }))
    }

    /// The replacement of a literal: as a value of the column beside it if it is one, and else in its own type.
    fn literal(&mut self, source: &str, context: Option<LiteralContext>) -> Option<String> {
        let own = Expr::bind(source, &Schema::default()).ok()?;
        if let Some(LiteralContext { data_type, traits }) = context
            && (*data_type != DataType::String || *own.data_type() == DataType::String)
            && let Ok(stored) = Expr::assigned(source, &Schema::default(), data_type)
            && let Some(value) = constant(&stored)
        {
            return Some(literal(&self.values.replace(&value, data_type, traits), data_type));
        }
        let value = constant(&own)?;
        Some(literal(&self.values.replace(&value, own.data_type(), ColumnTraits::default()), own.data_type()))
    }
}

fn nested_field<'a>(column: &'a Field, name: &str) -> Option<&'a Field> {
    let mut fields = column.data_type.structs().into_iter().flat_map(Schema::all_fields);
    fields.find(|field| same_name(&field.name, name))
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

/// The SQL of the rules that some version's rows break, or that no longer bind.
pub fn broken_in(history: &HeldHistory) -> BTreeSet<String> {
    let mut broken = BTreeSet::new();
    let mut previous: Option<&HeldVersion> = None;
    for version in &history.versions {
        let rules = rules_of(version);
        if !rules.is_empty() {
            let unchecked = match previous {
                Some(previous) if previous.definition == version.definition => {
                    files_only_in(&version.files, &previous.files)
                }
                _ => version.files.clone(),
            };
            let rows = rows_of(&unchecked);
            let columns = columns_of(&version.schema, &rows);
            for (sql, generated) in rules {
                if columns
                    .as_ref()
                    .and_then(|columns| holds(&sql, generated, &version.schema, &rows, columns))
                    != Some(true)
                {
                    broken.insert(sql);
                }
            }
        }
        previous = Some(version);
    }
    broken
}

/// The SQL of each rule on rows, with the position of the column that it generates if it does.
fn rules_of(version: &HeldVersion) -> Vec<(String, Option<usize>)> {
    let mut rules = Vec::new();
    for (key, sql) in &version.definition.metadata.configuration {
        if key.starts_with(keys::CONSTRAINT_PREFIX) {
            rules.push((sql.clone(), None));
        }
    }
    for (column, field) in version.schema.fields.iter().enumerate() {
        rules.extend(field.invariant().and_then(Result::ok).map(|sql| (sql, None)));
        rules.extend(
            field.metadata_text(keys::GENERATION_EXPRESSION).map(|sql| (sql.to_owned(), Some(column))),
        );
    }
    rules
}

/// `None` if the rule cannot be evaluated.
fn holds(
    sql: &str,
    generated: Option<usize>,
    schema: &Schema,
    rows: &[&KeyedRow],
    columns: &[ArrayRef],
) -> Option<bool> {
    let Some(column) = generated else {
        let kept = Expr::predicate(sql, schema).ok()?.matches(columns, rows.len()).ok()?;
        return Some(kept.true_count() == rows.len());
    };
    let data_type = &schema.fields[column].data_type;
    let results = Expr::assigned(sql, schema, data_type).ok()?.evaluate(columns, rows.len()).ok()?;
    Some(rows.iter().enumerate().all(|(position, row)| {
        exact_row_key(slice::from_ref(&arrays::value_at(&results, position, data_type)))
            == row.key_of_column(column)
    }))
}
