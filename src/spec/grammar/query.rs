//! `query`: rows that SQL makes from `VALUES` and `range`.

use serde_json::{Value as Json, json};

use super::Sql;
use crate::spec::decode::{Decode, Entries, record};
use crate::spec::{At, Mistakes, Node, statement};

record! {
    /// A query, and where its columns go.
    pub struct QueryOptions {
        /// The query: `VALUES`, or a `SELECT` from `VALUES`, `range(n)` or another query.
        pub sql: At<SqlQuery>,
        /// The columns of the table that take the query's, in order. By default all of them do.
        pub into: Vec<At<String>>,
        /// Matches the query's columns to the table's by name, and not by position.
        pub by_name: bool,
        /// Partition columns that the query lacks, each with a constant expression.
        pub partition: Entries<At<Sql>>,
    }
}

/// The value of `query`, which may also be just the SQL.
#[derive(Clone, Debug)]
pub struct QuerySource(pub QueryOptions);

impl QuerySource {
    /// The query with no options.
    pub fn of(sql: At<SqlQuery>) -> Self {
        Self(QueryOptions { sql, into: Vec::new(), by_name: false, partition: Entries::default() })
    }
}

impl Decode for QuerySource {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        if node.entries().is_some() {
            return QueryOptions::decode(node, mistakes).map(Self);
        }
        At::decode(node, mistakes).map(Self::of)
    }

    fn encode(&self) -> Node {
        let mapping = self.0.encode();
        mapping.get_only("sql").unwrap_or(&mapping).clone()
    }

    fn json_schema() -> Json {
        json!({"anyOf": [SqlQuery::json_schema(), QueryOptions::json_schema()]})
    }
}

/// A query as it was written, and what it says.
#[derive(Clone, Debug)]
pub struct SqlQuery {
    pub text: String,
    pub relation: Relation,
}

impl Decode for SqlQuery {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let text = At::decode(node, mistakes)?;
        mistakes.keep(statement::query(&text))
    }

    fn encode(&self) -> Node {
        self.text.encode()
    }

    fn json_schema() -> Json {
        String::json_schema()
    }
}

/// A query, or a part of one that has rows of its own.
#[derive(Clone, Debug)]
pub enum Relation {
    /// Rows of constant expressions.
    Values(Vec<At<Vec<At<Sql>>>>),
    /// One column `id`, of longs.
    Range { start: i64, step: i64, count: At<u64> },
    /// Without `from`, it has one row.
    Select { items: Vec<SelectItem>, from: Option<Box<Relation>>, condition: Option<At<Sql>> },
    /// `UNION ALL`.
    Union(Vec<At<Relation>>),
    /// `rows AS name (columns)`, where the list of columns may be empty.
    Named { rows: Box<Relation>, name: At<String>, columns: Vec<At<String>> },
}

/// One item after `SELECT`.
#[derive(Clone, Debug)]
pub enum SelectItem {
    /// `*`, or `name.*`.
    Everything(At<Option<String>>),
    /// An expression and the name of its column.
    Column(At<Sql>, String),
}

impl Relation {
    /// Counts the rows of every `range` in it.
    pub fn generated_rows(&self) -> u64 {
        match self {
            Self::Values(_) | Self::Select { from: None, .. } => 0,
            Self::Range { count, .. } => count.value,
            Self::Select { from: Some(rows), .. } | Self::Named { rows, .. } => rows.generated_rows(),
            Self::Union(parts) => parts.iter().map(|part| part.generated_rows()).fold(0, u64::saturating_add),
        }
    }
}
