//! `INSERT`, which is an `append` or an `overwrite` of a `query`.

use itertools::Itertools;

use super::cursor::SqlCursor;
use super::query;
use crate::expr::{SqlToken, identifier};
use crate::spec::decode::Entries;
use crate::spec::grammar::{
    Assignment, Operation, OrList, Overwrite, QueryOptions, QuerySource, RowSource, RowsSpec, Sql,
};
use crate::spec::{At, Mistake};

/// Reads what follows `INSERT`.
pub fn insert(sql: &mut SqlCursor) -> Result<Operation, Mistake> {
    let merge_schema = sql.eat("WITH SCHEMA EVOLUTION");
    let overwrites = sql.eat("OVERWRITE");
    if !overwrites && !sql.eat("INTO") {
        return Err(sql.expected("INTO or OVERWRITE"));
    }
    sql.eat("TABLE");
    let table = sql.table_name()?;
    let mut partition = Vec::new();
    if sql.eat("PARTITION") {
        partition.extend(sql.list_in_parentheses(partition_value)?.into_iter().flatten());
    }
    let mut into = Vec::new();
    if has_column_list(sql) {
        into = sql.list_in_parentheses(SqlCursor::name)?;
    }
    let by_name = into.is_empty() && sql.eat("BY NAME");
    let mut r#where = None;
    if overwrites {
        r#where = in_partition(&partition);
    } else if sql.eat("REPLACE") {
        sql.expect("WHERE")?;
        sql.table_qualifier = Some(table);
        r#where = Some(sql.expression()?);
        sql.table_qualifier = None;
    }

    let query = query::query(sql)?;
    let span = query.span;
    let query = QuerySource(QueryOptions { sql: query, into, by_name, partition: Entries(partition) });
    let source = Some(At { value: RowSource::Query(Box::new(query)), span });
    if !overwrites && r#where.is_none() {
        return Ok(Operation::Append(OrList(RowsSpec { source, columns: None, merge_schema })));
    }
    Ok(Operation::Overwrite(OrList(Overwrite {
        source,
        columns: None,
        merge_schema,
        r#where,
        dynamic: false,
        schema: None,
        partition_by: None,
    })))
}

/// A query may start with a parenthesis too.
fn has_column_list(sql: &SqlCursor) -> bool {
    matches!(sql.rest(), [open, _, after_name, ..] if open.is("(") && after_name.is_any(&[",", ")"]))
}

/// Reads `column = value`, or a column alone, whose values are in the query.
fn partition_value(sql: &mut SqlCursor) -> Result<Option<Assignment>, Mistake> {
    let column = sql.name()?;
    if !sql.eat("=") {
        return Ok(None);
    }
    let is_number = matches!(sql.rest(), [SqlToken::Number(_), end, ..] if end.is_any(&[",", ")"]));
    let mut value = sql.expression()?;
    // Spark takes the value as text, so a number also serves for a column of strings.
    if is_number {
        value.value = Sql(format!("'{}'", value.0.trim_end_matches(char::is_alphabetic)));
    }
    Ok(Some((column, value)))
}

/// The condition that a row has these partition values, unless there are none.
fn in_partition(partition: &[Assignment]) -> Option<At<Sql>> {
    let (first, _) = partition.first()?;
    let mut equalities =
        partition.iter().map(|(column, value)| format!("{} <=> {}", identifier(column), value.0));
    Some(At { value: Sql(equalities.join(" AND ")), span: first.span })
}
