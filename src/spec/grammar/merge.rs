//! `merge` and its clauses.

use serde_json::{Value as Json, json};

use super::{ColumnSpecs, GivenRows, RowSource, Sql};
use crate::spec::decode::{Decode, Entries, or_template, record, words};
use crate::spec::{At, Mistakes, Node, Span};

record! {
    /// The options of a `merge`.
    pub struct Merge {
        one_of source: RowSource;
        /// The columns of the given rows, written as in `schema`, if they are not the table's.
        pub columns: Option<At<ColumnSpecs>>,
        /// The columns that must be equal for a given row to match a row of the table. A null never matches.
        pub key: Option<At<Vec<At<String>>>>,
        /// In place of `key`, any condition on which two rows match, such as `target.id = source.id`.
        pub on: Option<At<Sql>>,
        /// The name by which expressions know the given rows. The default is `source`.
        pub source_as: Option<String>,
        /// The name by which expressions know the table. The default is `target`.
        pub target_as: Option<String>,
        /// What happens to a row of the table that a given row matches: `update` (the default), `delete`,
        /// `ignore`, or a list of clauses, of which the first that applies is taken.
        pub when_matched: Option<MergeClauses>,
        /// What happens to a given row that matches no row of the table: `insert` (the default), `ignore`, or a
        /// list of clauses.
        pub when_not_matched: Option<MergeClauses>,
        /// What happens to a row of the table that no given row matches: `ignore` (the default), `delete`, or a
        /// list of clauses.
        pub when_not_matched_by_source: Option<MergeClauses>,
        /// Adds to the table the columns and struct fields that only the given rows have, if a clause sets them.
        pub merge_schema: bool,
        /// Casts each value to its column as Spark does, which may round it. By default it must fit exactly.
        pub cast: bool,
    }
}

words! {
    /// What a clause of a merge does.
    pub enum MergeAction { "update" => Update, "delete" => Delete, "insert" => Insert, }
}

record! {
    /// One clause of a merge.
    pub struct MergeClause {
        /// `update`, `delete` or `insert`. The default is `insert` under `when_not_matched`, and else `update`.
        pub r#do: Option<MergeAction>,
        /// An expression that selects the rows that the clause takes. By default it takes all that are left.
        pub r#where: Option<At<Sql>>,
        /// For each column to set, an SQL expression. Without `set` and `values`, every column is set to the
        /// given row's column of the same name.
        pub set: Entries<At<Sql>>,
        /// For each column to set, a plain value that is written as in a row.
        pub values: Entries<Node>,
    }
}

impl MergeClause {
    /// The clause that does this to every row.
    pub fn of(action: MergeAction) -> Self {
        Self { r#do: Some(action), r#where: None, set: Entries::default(), values: Entries::default() }
    }

    /// Whether it names the columns that it sets.
    pub fn names_columns(&self) -> bool {
        !self.set.is_empty() || !self.values.is_empty()
    }
}

/// The three kinds of row that a merge has clauses for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseKind {
    Matched,
    NotMatched,
    NotMatchedBySource,
}

impl ClauseKind {
    /// What a clause of this kind does unless it says otherwise.
    pub fn usual_action(self) -> MergeAction {
        if self == Self::NotMatched { MergeAction::Insert } else { MergeAction::Update }
    }
}

impl Merge {
    /// The rows that it is given, unless the spec has a mistake there.
    pub fn given_rows(&self) -> Option<GivenRows<'_>> {
        GivenRows::of(&self.source, &self.columns, self.merge_schema)
    }

    /// The clauses of one kind, as they are written or by default.
    pub fn clauses(&self, kind: ClauseKind) -> Vec<At<MergeClause>> {
        let written = match kind {
            ClauseKind::Matched => &self.when_matched,
            ClauseKind::NotMatched => &self.when_not_matched,
            ClauseKind::NotMatchedBySource => &self.when_not_matched_by_source,
        };
        match written {
            Some(clauses) => clauses.0.clone(),
            None if kind == ClauseKind::NotMatchedBySource => Vec::new(),
            None => {
                let span = self.source.as_ref().map_or(Span::default(), |source| source.span);
                vec![At { value: MergeClause::of(kind.usual_action()), span }]
            }
        }
    }

    /// Whether it is a merge of the table's own columns by a key, with no expression.
    #[cfg(feature = "live")]
    pub fn is_plain(&self) -> bool {
        let clauses = [self.clauses(ClauseKind::Matched), self.clauses(ClauseKind::NotMatched)].concat();
        self.key.is_some()
            && !self.given_rows().is_some_and(|given| given.has_own_columns())
            && self.clauses(ClauseKind::NotMatchedBySource).is_empty()
            && clauses.iter().all(|clause| clause.r#where.is_none() && !clause.names_columns())
    }

    /// The name by which expressions know the given rows.
    pub fn source_name(&self) -> &str {
        self.source_as.as_deref().unwrap_or("source")
    }

    /// The name by which expressions know the table.
    pub fn target_name(&self) -> &str {
        self.target_as.as_deref().unwrap_or("target")
    }
}

/// The clauses for one kind of row, in order. The word `ignore` stands for none, and an action's word for the
/// clause that does it to every row.
#[derive(Clone, Debug, Default)]
pub struct MergeClauses(pub Vec<At<MergeClause>>);

const NO_CLAUSES: &str = "ignore";

impl Decode for MergeClauses {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        if node.text().is_some_and(|word| word.eq_ignore_ascii_case(NO_CLAUSES)) {
            return Some(Self::default());
        }
        let mut clauses = Vec::new();
        for item in node.items().unwrap_or(std::slice::from_ref(node)) {
            let clause = if item.entries().is_some() {
                MergeClause::decode(item, mistakes)
            } else {
                MergeAction::decode(item, mistakes).map(MergeClause::of)
            };
            clauses.extend(clause.map(|value| At { value, span: item.span }));
        }
        Some(Self(clauses))
    }

    fn encode(&self) -> Node {
        match &self.0[..] {
            [] => Node::word(NO_CLAUSES),
            [At { value: only @ MergeClause { r#do: Some(action), r#where: None, .. }, .. }]
                if !only.names_columns() =>
            {
                action.encode()
            }
            _ => self.0.encode(),
        }
    }

    fn json_schema() -> Json {
        let clause = json!({"anyOf": [MergeAction::json_schema(), MergeClause::json_schema()]});
        let list = json!({"type": "array", "items": or_template(clause.clone())});
        json!({"anyOf": [{"const": NO_CLAUSES}, clause, list]})
    }
}
