//! The ways in which an operation is given its rows.

use std::num::NonZeroU32;

use serde_json::{Value as Json, json};

use super::{ColumnSpecs, QuerySource, Sql};
use crate::diagnostic::nearest;
use crate::spec::decode::{
    Choice, Decode, Entries, Key, choice, or_template, record, wrong_kind, wrong_kind_mistake,
};
use crate::spec::{At, Mistake, Mistakes, Node, habits};

choice! {
    /// Where an operation's rows come from.
    pub enum RowSource {
        /// A list of rows, each of which is a list or a mapping. They become one data file in every partition
        /// that they belong to.
        "rows" => Listed(RowList),
        /// A list of lists of rows. Each list becomes one data file in every partition that it has rows for.
        "files" => Files(ListOf<RowList>),
        /// Computes each row from its number, `i`.
        "generate" => Generate(Generate),
        /// Takes the rows from a Parquet file, whose path is relative to the spec.
        "from" => From(At<String>),
        /// Takes the rows from SQL: `VALUES`, or a `SELECT` from `VALUES` or `range(n)`. Its values are cast to
        /// their columns as Spark does.
        "query" => Query(Box<QuerySource>),
    }
}

/// The rows of an operation, with what it says of their columns.
#[derive(Clone, Copy)]
pub struct GivenRows<'a> {
    pub source: &'a At<RowSource>,
    pub columns: Option<&'a At<ColumnSpecs>>,
    pub merge_schema: bool,
}

impl<'a> GivenRows<'a> {
    /// Takes the keys of an operation. It has no rows if the spec has a mistake there.
    pub(super) fn of(
        source: &'a Option<At<RowSource>>,
        columns: &'a Option<At<ColumnSpecs>>,
        merge_schema: bool,
    ) -> Option<Self> {
        Some(Self { source: source.as_ref()?, columns: columns.as_ref(), merge_schema })
    }

    /// Whether the rows have other columns than the table's, or may have.
    pub fn has_own_columns(&self) -> bool {
        self.columns.is_some() || matches!(self.source.value, RowSource::Query(_))
    }
}

record! {
    /// The settings for rows that are computed from their number.
    pub struct Generate {
        /// How many rows to generate.
        pub count: At<u64>,
        /// The first value of `i`. The default is 0.
        pub start: Option<i64>,
        /// The most rows that one data file may hold. By default each partition gets one file.
        pub rows_per_file: Option<NonZeroU32>,
        /// For each column, an SQL expression that computes its value from `i`.
        pub columns: Entries<At<Sql>>,
    }
}

record! {
    /// The rows of an `append`.
    pub struct RowsSpec {
        one_of source: RowSource;
        /// The columns of the given rows, written as in `schema`, if they are not the table's. They are matched
        /// by name.
        pub columns: Option<At<ColumnSpecs>>,
        /// Adds to the table the columns and struct fields that only the given rows have.
        pub merge_schema: bool,
    }
}

/// A record that has a [`RowSource`]. A bare list may stand for the mapping `{rows: LIST}`.
#[derive(Clone, Debug)]
pub struct OrList<T>(pub T);

impl<T: Decode> Decode for OrList<T> {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        if node.items().is_some() {
            let rows = Node::map(vec![(Node::scalar("rows", true, node.span), node.clone())], node.span);
            return T::decode(&rows, mistakes).map(Self);
        }
        if !node.entries().is_some_and(names_row_source) {
            let expected = "a list of rows, or a mapping with `rows`, `files`, `generate`, `from` or `query`";
            let help = node.text().and_then(habits::instead_of_range);
            mistakes.add(Mistake { help, ..wrong_kind_mistake(expected, node) });
            return None;
        }
        T::decode(node, mistakes).map(Self)
    }

    fn encode(&self) -> Node {
        let mapping = self.0.encode();
        match mapping.get_only("rows") {
            Some(rows) => rows.clone(),
            None => mapping,
        }
    }

    fn json_schema() -> Json {
        json!({"anyOf": [RowList::json_schema(), T::json_schema()]})
    }
}

/// Whether a key says where the rows come from, even by a slip or a habit. A mapping without one is most likely
/// a row, or columns of values.
fn names_row_source(entries: &[(Node, Node)]) -> bool {
    let sources: Vec<&str> = RowSource::KEYS.iter().map(Key::name).collect();
    entries.iter().any(|(key, _)| {
        let typed = key.key_text();
        nearest(typed, sources.iter().copied()).is_some() || habits::instead_of_key(typed, &sources).is_some()
    })
}

/// A list that always needs its brackets, because its items may be lists themselves.
#[derive(Clone, Debug)]
pub struct ListOf<T>(pub Vec<T>);

/// Rows as they were typed. They are read once their columns' types are known.
pub type RowList = ListOf<Node>;

impl<T: Decode> Decode for ListOf<T> {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        if node.items().is_none() {
            return wrong_kind("a list", node, mistakes);
        }
        Vec::decode(node, mistakes).map(Self)
    }

    fn encode(&self) -> Node {
        self.0.encode()
    }

    fn json_schema() -> Json {
        json!({"type": "array", "items": or_template(T::json_schema())})
    }
}
