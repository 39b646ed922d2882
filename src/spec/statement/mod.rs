//! Reads a statement of Spark SQL as the operation that YAML would give. It is only a front end: what the
//! statement's expressions mean, and whether the table allows it, is left to the model.

mod alter;
mod columns;
mod cursor;
mod insert;
mod merge;
mod query;
mod update;

use self::cursor::SqlCursor;
use super::decode::Entries;
use super::grammar::{Operation, Optimize, SqlQuery};
use super::{At, Mistake, Node};

/// What to write in place of the statements that make no commit of a spec.
const OTHER_STATEMENTS: [(&[&str], &str); 5] = [
    (&["CREATE", "REPLACE"], "write the columns at the top, as in `schema: id BIGINT NOT NULL, name STRING`"),
    (&["VACUUM"], "upkeep makes no version, so it stands beside an operation; write `then: [vacuum]`"),
    (&["SELECT", "DESCRIBE"], "a query is a read; write `reads: [{name: first, where: id = 1}]`"),
    (&["ANALYZE"], "write `- analyze`"),
    (&["REORG"], "`optimize` purges deletion vectors too; write `sql: OPTIMIZE t`"),
];

/// Reads the value of a commit's `sql`.
pub fn operation(text: &At<String>) -> Result<Operation, Mistake> {
    whole(text, statement)
}

/// Reads the value of `query`.
pub fn query(text: &At<String>) -> Result<SqlQuery, Mistake> {
    Ok(whole(text, query::query)?.value)
}

/// Reads columns as `CREATE TABLE` lists them, and gives each one's definition as YAML would have it.
pub fn column_list(text: &At<String>) -> Result<Entries<Node>, Mistake> {
    whole(text, columns::column_list)
}

fn whole<T>(text: &At<String>, read: fn(&mut SqlCursor) -> Result<T, Mistake>) -> Result<T, Mistake> {
    let mut sql = SqlCursor::new(text)?;
    let value = read(&mut sql)?;
    let has_semicolon = sql.eat(";");
    if sql.is_at_end() {
        Ok(value)
    } else if has_semicolon {
        Err(sql.mistake("a second statement starts here").help("give each statement a `- sql:` of its own"))
    } else {
        Err(sql.expected("the end of the SQL"))
    }
}

fn statement(sql: &mut SqlCursor) -> Result<Operation, Mistake> {
    if sql.eat("INSERT") {
        insert::insert(sql)
    } else if sql.eat("DELETE") {
        update::delete(sql)
    } else if sql.eat("UPDATE") {
        update::update(sql)
    } else if sql.eat("MERGE") {
        merge::merge(sql)
    } else if sql.eat("TRUNCATE") {
        sql.expect("TABLE")?;
        sql.table_name()?;
        Ok(Operation::Truncate(()))
    } else if sql.eat("ALTER") {
        alter::alter(sql)
    } else if sql.eat("OPTIMIZE") {
        optimize(sql)
    } else if sql.eat("RESTORE") {
        restore(sql)
    } else {
        let mistake =
            sql.expected("INSERT, DELETE, UPDATE, MERGE, TRUNCATE, ALTER TABLE, OPTIMIZE or RESTORE");
        let other = OTHER_STATEMENTS.iter().find(|(words, _)| sql.next_is_any(words));
        Err(Mistake { help: other.map(|(_, help)| (*help).to_owned()), ..mistake })
    }
}

fn optimize(sql: &mut SqlCursor) -> Result<Operation, Mistake> {
    sql.table_name()?;
    sql.eat("FULL");
    let r#where = sql.expression_after("WHERE")?;
    let mut zorder_by = Vec::new();
    if sql.eat("ZORDER BY") {
        zorder_by = sql.list_in_optional_parentheses(SqlCursor::path)?;
    }
    Ok(Operation::Optimize(Optimize { r#where, zorder_by, target_size: None }))
}

fn restore(sql: &mut SqlCursor) -> Result<Operation, Mistake> {
    sql.eat("TABLE");
    sql.table_name()?;
    sql.eat("TO");
    sql.eat("FOR");
    if !sql.eat("VERSION AS OF") && !sql.eat("SYSTEM_VERSION AS OF") {
        let help =
            "a writer's commits have other times, so name the version, as in `RESTORE t TO VERSION AS OF 0`";
        return Err(sql.expected("VERSION AS OF").help(help));
    }
    Ok(Operation::Restore(sql.number()?))
}
