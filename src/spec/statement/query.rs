//! The queries that give a statement its rows.

use super::cursor::{SqlCursor, UNREAD_PARTS};
use crate::diagnostic::codes::spec as codes;
use crate::expr::SqlToken;
use crate::spec::grammar::{Relation, SelectItem, Sql, SqlQuery};
use crate::spec::{At, Mistake, Span, limits};
use crate::text::count;

const WHAT_A_QUERY_HAS: &str =
    "rows come from VALUES or range(n), directly or through SELECT, WHERE and UNION ALL";

/// Reads a whole query.
pub fn query(sql: &mut SqlCursor) -> Result<At<SqlQuery>, Mistake> {
    let start = sql.position;
    let relation = union(sql)?;
    Ok(sql.since(start, SqlQuery { text: sql.text_since(start).to_owned(), relation }))
}

/// The mistake of a row, or a list, that has another length than it should.
pub fn wrong_length(expected: usize, found: usize, span: Span) -> Mistake {
    Mistake::new(codes::ROW_LENGTH, span, format!("expected {}, found {found}", count(expected, "value")))
}

fn union(sql: &mut SqlCursor) -> Result<Relation, Mistake> {
    let mut parts = Vec::new();
    loop {
        let start = sql.position;
        let part = if sql.eat("SELECT") { select(sql)? } else { named_rows(sql)? };
        parts.push(sql.since(start, part));
        refuse_unread_part(sql)?;
        if !sql.eat("UNION") {
            break;
        }
        sql.expect("ALL").map_err(|mistake| mistake.help(WHAT_A_QUERY_HAS))?;
    }
    Ok(if parts.len() == 1 { parts.remove(0).value } else { Relation::Union(parts) })
}

fn refuse_unread_part(sql: &SqlCursor) -> Result<(), Mistake> {
    match sql.rest().first() {
        Some(word) if word.is_any(&UNREAD_PARTS) => {
            Err(sql.mistake(format!("a query cannot have `{word}`")).help(WHAT_A_QUERY_HAS))
        }
        _ => Ok(()),
    }
}

/// Reads what follows `SELECT`.
fn select(sql: &mut SqlCursor) -> Result<Relation, Mistake> {
    if sql.next_is_any(&["DISTINCT"]) {
        refuse_unread_part(sql)?;
    }
    let items = sql.list(select_item)?;
    let from = if sql.eat("FROM") { Some(Box::new(named_rows(sql)?)) } else { None };
    Ok(Relation::Select { items, from, condition: sql.expression_after("WHERE")? })
}

fn select_item(sql: &mut SqlCursor) -> Result<SelectItem, Mistake> {
    let start = sql.position;
    if sql.eat("*") {
        return Ok(SelectItem::Everything(sql.since(start, None)));
    }
    if matches!(sql.rest(), [_, dot, star, ..] if dot.is(".") && star.is("*")) {
        let qualifier = sql.name()?.value;
        sql.expect(". *")?;
        return Ok(SelectItem::Everything(sql.since(start, Some(qualifier))));
    }
    let own_name = name_of_column(sql.rest());
    let value = sql.expression()?;
    let name = match (sql.alias()?, own_name) {
        (Some(alias), _) => alias.value,
        (None, Some((name, length))) if length == sql.position - start => name,
        (None, _) => value.0.clone(),
    };
    Ok(SelectItem::Column(value, name))
}

/// The last name of the path that the tokens start with, and the number of tokens that the path takes.
fn name_of_column(tokens: &[SqlToken]) -> Option<(String, usize)> {
    let dots = tokens.iter().skip(1).step_by(2).take_while(|token| token.is(".")).count();
    let (SqlToken::Word(name) | SqlToken::Quoted(name)) = tokens.get(2 * dots)? else { return None };
    Some((name.clone(), 2 * dots + 1))
}

/// Reads what may follow `FROM` or `USING`, with its alias.
pub fn named_rows(sql: &mut SqlCursor) -> Result<Relation, Mistake> {
    let rows = if sql.eat("VALUES") {
        values(sql)?
    } else if sql.eat("range (") {
        range(sql)?
    } else if sql.eat("(") {
        let inner = sql.nested(union)?;
        sql.expect(")")?;
        inner
    } else {
        let help = format!("a spec has no other table, and a query cannot read its own; {WHAT_A_QUERY_HAS}");
        return Err(sql.expected("VALUES, SELECT or range(n)").help(help));
    };
    let Some(name) = sql.alias()? else { return Ok(rows) };
    let columns =
        if sql.next_is_any(&["("]) { sql.list_in_parentheses(SqlCursor::name)? } else { Vec::new() };
    Ok(Relation::Named { rows: Box::new(rows), name, columns })
}

/// Reads what follows `VALUES`.
fn values(sql: &mut SqlCursor) -> Result<Relation, Mistake> {
    let rows = sql.list(row)?;
    let width = rows[0].len();
    match rows.iter().find(|row| row.len() != width) {
        Some(row) => Err(wrong_length(width, row.len(), row.span)),
        None => Ok(Relation::Values(rows)),
    }
}

/// A row of one value needs no parentheses.
fn row(sql: &mut SqlCursor) -> Result<At<Vec<At<Sql>>>, Mistake> {
    let start = sql.position;
    let values = if sql.next_is_any(&["("]) {
        sql.list_in_parentheses(SqlCursor::expression)?
    } else {
        vec![sql.expression()?]
    };
    Ok(sql.since(start, values))
}

/// Reads what follows `range(`. A fourth argument is Spark's number of tasks, which changes no row.
fn range(sql: &mut SqlCursor) -> Result<Relation, Mistake> {
    let first_token = sql.position;
    let arguments = sql.list(|sql| Ok(sql.number::<i64>()?.value))?;
    let span = sql.since(first_token, ()).span;
    sql.expect(")")?;
    let (start, end, step) = match arguments[..] {
        [end] => (0, end, 1),
        [start, end] => (start, end, 1),
        [start, end, step] | [start, end, step, _] if step != 0 => (start, end, step),
        _ => {
            let message = "`range` takes an end, or a start, an end and a step other than 0";
            return Err(Mistake::new(codes::BAD_STATEMENT, span, message));
        }
    };
    let distance = if (end > start) == (step > 0) { end.abs_diff(start) } else { 0 };
    let count = distance.div_ceil(step.unsigned_abs());
    if count > limits::GENERATED_ROWS {
        let message = format!("the range is past the limit of {} generated rows", limits::GENERATED_ROWS);
        return Err(Mistake::new(codes::LIMIT, span, message));
    }
    Ok(Relation::Range { start, step, count: At { value: count, span } })
}
