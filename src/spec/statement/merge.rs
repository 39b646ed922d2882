//! `MERGE`.

use super::cursor::SqlCursor;
use super::query;
use crate::diagnostic::codes::spec as codes;
use crate::spec::decode::Entries;
use crate::spec::grammar::{
    Assignment, ClauseKind, Merge, MergeAction, MergeClause, MergeClauses, Operation, QuerySource, Relation,
    RowSource, SqlQuery,
};
use crate::spec::{At, Mistake};

/// Reads what follows `MERGE`.
pub fn merge(sql: &mut SqlCursor) -> Result<Operation, Mistake> {
    let merge_schema = sql.eat("WITH SCHEMA EVOLUTION");
    sql.expect("INTO")?;
    let target = sql.aliased_table()?;
    sql.expect("USING")?;
    let start = sql.position;
    let relation = query::named_rows(sql)?;
    let source_as = match &relation {
        Relation::Named { name, .. } => Some(name.value.clone()),
        _ => None,
    };
    let text = format!("SELECT * FROM {}", sql.text_since(start));
    let query = QuerySource::of(sql.since(start, SqlQuery { text, relation }));
    let source = sql.since(start, RowSource::Query(Box::new(query)));
    sql.expect("ON")?;
    let on = sql.expression()?;

    let [matched, not_matched, not_matched_by_source] = all_clauses(sql, &target)?;
    Ok(Operation::Merge(Merge {
        source: Some(source),
        columns: None,
        key: None,
        on: Some(on),
        source_as,
        target_as: Some(target),
        when_matched: Some(matched),
        when_not_matched: Some(not_matched),
        when_not_matched_by_source: Some(not_matched_by_source),
        merge_schema,
        cast: true,
    }))
}

/// Reads the clauses of each kind. SQL has the kinds in a fixed order.
fn all_clauses(sql: &mut SqlCursor, target: &str) -> Result<[MergeClauses; 3], Mistake> {
    let mut by_kind: [MergeClauses; 3] = Default::default();
    loop {
        let start = sql.position;
        sql.expect("WHEN")?;
        let kind = clause_kind(sql)?;
        if by_kind[kind as usize + 1..].iter().any(|later| !later.0.is_empty()) {
            let help = "the order is WHEN MATCHED, WHEN NOT MATCHED, WHEN NOT MATCHED BY SOURCE";
            let span = sql.since(start, ()).span;
            return Err(Mistake::new(codes::BAD_STATEMENT, span, "this clause comes too late").help(help));
        }
        let clause = clause(sql, kind, target)?;
        by_kind[kind as usize].0.push(sql.since(start, clause));
        if !sql.next_is_any(&["WHEN"]) {
            return Ok(by_kind);
        }
    }
}

fn clause_kind(sql: &mut SqlCursor) -> Result<ClauseKind, Mistake> {
    if sql.eat("MATCHED") {
        Ok(ClauseKind::Matched)
    } else if sql.eat("NOT MATCHED BY SOURCE") {
        Ok(ClauseKind::NotMatchedBySource)
    } else if sql.eat("NOT MATCHED BY TARGET") || sql.eat("NOT MATCHED") {
        Ok(ClauseKind::NotMatched)
    } else {
        Err(sql.expected("MATCHED or NOT MATCHED"))
    }
}

fn clause(sql: &mut SqlCursor, kind: ClauseKind, target: &str) -> Result<MergeClause, Mistake> {
    let r#where = sql.expression_after("AND")?;
    sql.expect("THEN")?;
    let (action, set) = if kind == ClauseKind::NotMatched {
        sql.expect("INSERT")?;
        (MergeAction::Insert, if sql.eat("*") { Vec::new() } else { inserted_values(sql, target)? })
    } else if sql.eat("DELETE") {
        (MergeAction::Delete, Vec::new())
    } else if sql.eat("UPDATE SET *") {
        (MergeAction::Update, Vec::new())
    } else if sql.eat("UPDATE SET") {
        (MergeAction::Update, sql.list(|sql| assignment(sql, target))?)
    } else {
        return Err(sql.expected("DELETE or UPDATE SET"));
    };
    Ok(MergeClause { r#where, set: Entries(set), ..MergeClause::of(action) })
}

/// A column that is set may have the table's qualifier. Unlike in an `UPDATE`, the expressions keep theirs.
fn target_column(sql: &mut SqlCursor, target: &str) -> Result<At<String>, Mistake> {
    sql.table_qualifier = Some(target.to_owned());
    let column = sql.path();
    sql.table_qualifier = None;
    column
}

fn assignment(sql: &mut SqlCursor, target: &str) -> Result<Assignment, Mistake> {
    let column = target_column(sql, target)?;
    sql.expect("=")?;
    Ok((column, sql.expression()?))
}

/// Reads `(a, b) VALUES (x, y)`.
fn inserted_values(sql: &mut SqlCursor, target: &str) -> Result<Vec<Assignment>, Mistake> {
    if !sql.next_is_any(&["("]) {
        return Err(sql
            .expected("`*` or a list of columns")
            .help("write `INSERT (id, name) VALUES (s.id, s.name)`"));
    }
    let columns = sql.list_in_parentheses(|sql| target_column(sql, target))?;
    sql.expect("VALUES")?;
    let start = sql.position;
    let values = sql.list_in_parentheses(SqlCursor::expression)?;
    if values.len() != columns.len() {
        return Err(query::wrong_length(columns.len(), values.len(), sql.since(start, ()).span));
    }
    Ok(columns.into_iter().zip(values).collect())
}
