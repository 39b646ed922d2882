//! `DELETE` and `UPDATE`.

use super::cursor::SqlCursor;
use crate::spec::Mistake;
use crate::spec::decode::Entries;
use crate::spec::grammar::{Assignment, Operation, Sql, Update};

/// Reads what follows `DELETE`.
pub fn delete(sql: &mut SqlCursor) -> Result<Operation, Mistake> {
    sql.expect("FROM")?;
    sql.table_qualifier = Some(sql.aliased_table()?);
    let every_row = sql.since(0, Sql("true".to_owned()));
    Ok(Operation::Delete(sql.expression_after("WHERE")?.unwrap_or(every_row)))
}

/// Reads what follows `UPDATE`.
pub fn update(sql: &mut SqlCursor) -> Result<Operation, Mistake> {
    sql.table_qualifier = Some(sql.aliased_table()?);
    sql.expect("SET")?;
    let set = Entries(sql.list(assignment)?);
    let r#where = sql.expression_after("WHERE")?;
    Ok(Operation::Update(Update { set, values: Entries::default(), r#where, cast: true }))
}

fn assignment(sql: &mut SqlCursor) -> Result<Assignment, Mistake> {
    let column = sql.path()?;
    sql.expect("=")?;
    Ok((column, sql.expression()?))
}
