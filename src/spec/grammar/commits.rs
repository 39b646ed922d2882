//! `commits`: the operations, their rows, and what may stand beside them.

use std::num::NonZeroU32;

use serde_json::{Value as Json, json};

use super::{
    ColumnSpecs, Expect, FeatureName, PropertyEntries, ProtocolVersions, Sql, Time, Type, Upkeep, Write,
};
use crate::spec::decode::{Decode, Entries, Overlay, Steps, choice, or_template, record, words, wrong_kind};
use crate::spec::{At, Mistakes, Node, Span};

record! {
    pub struct CommitSpec {
        one_of operation: Operation;
        /// Steps of `alter` to take before the operation, in the same version.
        pub evolve: Option<At<Steps<Alteration>>>,
        /// The commit's time. Default: 2024-01-01T00:00:00Z, then one second a commit.
        pub at: Option<At<Time>>,
        /// The gap since the previous commit, such as `90s` (`ms s m h d`).
        pub after: Option<At<Gap>>,
        /// With in-commit timestamps: the commit file's modification time, which then means nothing.
        pub file_time: Option<At<Time>>,
        /// Application transactions to record.
        pub txn: Vec<At<Transaction>>,
        /// Metadata domains to set; null removes one.
        pub domains: Entries<Node>,
        /// Raw log actions to add to this commit.
        pub actions: Vec<Node>,
        /// Overrides the top-level `write` for this commit.
        pub write: Overlay<Write>,
        /// Upkeep after the commit, which makes no version.
        pub then: Vec<At<Upkeep>>,
        /// Matchers on the table after this commit.
        pub expect: Option<At<Box<Expect>>>,
        /// Operations that the table's rules forbid after this commit, for testing writers.
        pub refuses: Vec<RefusedWrite>,
        /// The commit is left out if this is false.
        pub when: bool,
    }
}

impl CommitSpec {
    /// Its own operation, and those under `refuses`.
    pub fn operations_mut(&mut self) -> impl Iterator<Item = &mut Option<At<Operation>>> {
        let attempts = self.refuses.iter_mut().map(|attempt| &mut attempt.operation);
        std::iter::once(&mut self.operation).chain(attempts)
    }
}

record! {
    pub struct RefusedWrite {
        one_of operation: Operation;
    }
}

choice! {
    pub enum Operation {
        /// A version 0 without data. Otherwise the first commit creates the table as it writes.
        "create" => Create(()),
        /// Adds rows.
        "append" => Append(OrList<RowsSpec>),
        /// Replaces all rows, or those that `where` matches.
        "overwrite" => Overwrite(OrList<Overwrite>),
        /// Deletes the rows for which the expression is true.
        "delete" => Delete(At<Sql>),
        /// Changes rows. Every expression sees the old row.
        "update" => Update(Update),
        /// Updates, deletes or inserts rows by key.
        "merge" => Merge(Merge),
        /// Changes the schema, properties or protocol, in the order written.
        "alter" => Alter(Steps<Alteration>),
        /// Leaves one file a partition, and purges deletion vectors.
        "optimize" => Optimize(Optimize),
        /// Adds every live file again with fresh statistics, changing no rows.
        "analyze" => Analyze(()),
        /// Brings back a version's rows, schema and properties.
        "restore" => Restore(At<u64>),
        /// A commit that changes no rows; it carries only what is beside it.
        "empty" => Empty(()),
    }
}

choice! {
    pub enum RowSource {
        /// A list of rows, each a list or a mapping. One data file a partition.
        "rows" => Listed(RowList),
        /// A list of lists of rows. One data file each, a partition.
        "files" => Files(ListOf<RowList>),
        /// Rows computed from their number, `i`.
        "generate" => Generate(Generate),
        /// A Parquet file, by a path relative to the spec.
        "from" => From(At<String>),
    }
}

record! {
    pub struct Generate {
        /// How many rows.
        pub count: At<u64>,
        /// The first value of `i`. Default: 0.
        pub start: Option<i64>,
        /// The most rows in one data file. Default: one file a partition.
        pub rows_per_file: Option<NonZeroU32>,
        /// An expression of `i` for each column.
        pub columns: Entries<At<Sql>>,
    }
}

record! {
    pub struct RowsSpec {
        one_of source: RowSource;
    }
}

record! {
    pub struct Overwrite {
        one_of source: RowSource;
        /// Replaces only these rows. The new rows must match it too.
        pub r#where: Option<At<Sql>>,
        /// A new schema.
        pub schema: Option<At<ColumnSpecs>>,
        /// New partition columns.
        pub partition_by: Option<Vec<At<String>>>,
    }
}

record! {
    pub struct Update {
        /// An SQL expression for each column. Text needs SQL's quotes inside YAML's: "'Oslo'".
        pub set: Entries<At<Sql>>,
        /// A plain value for each column, written as in a row.
        pub values: Entries<Node>,
        /// The rows to change. Default: all.
        pub r#where: Option<At<Sql>>,
    }
}

words! {
    pub enum WhenMatched { "update" => Update, "delete" => Delete, "ignore" => Ignore, }
}

words! {
    pub enum WhenNotMatched { "insert" => Insert, "ignore" => Ignore, }
}

record! {
    pub struct Merge {
        one_of source: RowSource;
        /// The columns that match a source row to the table's. Null keys never match.
        pub key: At<Vec<At<String>>>,
        /// What happens to a table row that a source row matches.
        pub when_matched: WhenMatched,
        /// What happens to a source row that matches none.
        pub when_not_matched: WhenNotMatched,
    }
}

record! {
    pub struct Optimize {
        /// The partitions to compact. Default: all.
        pub r#where: Option<At<Sql>>,
    }
}

choice! {
    /// One step of an `alter`. `a.b`, `a.element` and `m.value` name nested parts.
    pub enum Alteration {
        /// Columns or struct fields to add at the end, as in `schema`.
        "add_columns" => AddColumns(ColumnSpecs),
        /// Columns or struct fields to drop. Needs column mapping.
        "drop_columns" => DropColumns(Vec<At<String>>),
        /// `old: new`. All are renamed at once, so two can swap. Needs column mapping.
        "rename_columns" => RenameColumns(Entries<At<String>>),
        /// `column: type`, a wider type. Needs type widening.
        "change_type" => ChangeType(Entries<At<Type>>),
        /// Columns or struct fields that may be null from now on.
        "drop_not_null" => DropNotNull(Vec<At<String>>),
        /// `column: text`, for columns or struct fields.
        "set_comments" => SetComments(Entries<String>),
        /// Columns, or fields of one struct, to move to the front in this order.
        "reorder" => Reorder(Vec<At<String>>),
        /// Properties to set.
        "set_properties" => SetProperties(PropertyEntries),
        /// Properties to remove.
        "unset_properties" => UnsetProperties(Vec<At<String>>),
        /// CHECK constraints to add: `name: expression`.
        "add_constraints" => AddConstraints(Entries<At<Sql>>),
        /// CHECK constraints to drop.
        "drop_constraints" => DropConstraints(Vec<At<String>>),
        /// `column: expression`, the value for later rows that leave the column out.
        "set_defaults" => SetDefaults(Entries<At<Sql>>),
        /// New clustering columns.
        "cluster_by" => ClusterBy(Vec<At<String>>),
        /// Table features to add to the protocol.
        "add_features" => AddFeatures(Vec<At<FeatureName>>),
        /// Table features to remove, with their properties. Files that need them are rewritten.
        "drop_features" => DropFeatures(Vec<At<String>>),
        /// Higher protocol versions.
        "protocol" => Protocol(ProtocolVersions),
    }
}

record! {
    pub struct Transaction {
        /// The application's id.
        pub app: String,
        /// The application's own version.
        pub version: i64,
    }
}

record! {
    pub struct Repeat {
        /// How many times.
        pub times: u64,
        /// The name of the counter, which starts at 0. Default: `n`.
        pub r#as: Option<String>,
        /// The commits to repeat.
        pub commits: Unexpanded,
    }
}

record! {
    pub struct RepeatedCommits {
        /// Stands for its commits, several times over.
        pub repeat: Repeat,
        /// They are left out if this is false.
        pub when: bool,
    }
}

/// Commits whose templates are yet to be expanded.
#[derive(Clone, Debug)]
pub struct Unexpanded;

impl Decode for Unexpanded {
    fn decode(_: &Node, _: &mut Mistakes) -> Option<Self> {
        Some(Self)
    }

    fn encode(&self) -> Node {
        Node::list(Vec::new(), Span::default())
    }

    fn json_schema() -> Json {
        Commits::json_schema()
    }
}

#[derive(Clone, Debug)]
pub struct Commits(pub Vec<At<CommitSpec>>);

impl Commits {
    pub(super) fn definition() -> Json {
        let commit = json!({"anyOf": [CommitSpec::json_schema(), RepeatedCommits::json_schema(), {"enum": Self::BARE}]});
        json!({"type": "array", "items": or_template(commit)})
    }

    /// Operations that take no value may be written as a word.
    const BARE: [&str; 4] = ["create", "optimize", "analyze", "empty"];
}

impl Decode for Commits {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let items = node.items().filter(|items| !items.is_empty());
        let items = items.or_else(|| wrong_kind("a list of at least one commit", node, mistakes))?;
        Some(Self(items.iter().filter_map(|item| At::decode(&key_of_word(item), mistakes)).collect()))
    }

    fn encode(&self) -> Node {
        Node::list(self.0.iter().map(|commit| word_of_key(commit.encode())).collect(), Span::default())
    }

    fn json_schema() -> Json {
        json!({"$ref": "#/definitions/commits"})
    }
}

/// Reads `word` as `{word: }`.
pub(super) fn key_of_word(node: &Node) -> Node {
    match node.text() {
        Some(_) => Node::map(vec![(node.clone(), Node::scalar("", true, node.span))], node.span),
        None => node.clone(),
    }
}

/// Writes `{word: }` as `word`.
pub(super) fn word_of_key(node: Node) -> Node {
    match node.entries() {
        Some([(key, value)]) if value.is_null() || value.entries().is_some_and(<[_]>::is_empty) => {
            if key.key_text() == "alter" { node } else { key.clone() }
        }
        _ => node,
    }
}

/// A mapping with a source of rows, or just the list of rows.
#[derive(Clone, Debug)]
pub struct OrList<T>(pub T);

impl<T: Decode> Decode for OrList<T> {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        if node.items().is_some() {
            let rows = Node::map(vec![(Node::scalar("rows", true, node.span), node.clone())], node.span);
            return T::decode(&rows, mistakes).map(Self);
        }
        node.entries().or_else(|| {
            wrong_kind(
                "a list of rows, or a mapping with `rows`, `files`, `generate` or `from`",
                node,
                mistakes,
            )
        })?;
        T::decode(node, mistakes).map(Self)
    }

    fn encode(&self) -> Node {
        let mapping = self.0.encode();
        mapping
            .get("rows")
            .filter(|_| mapping.entries().is_some_and(|entries| entries.len() == 1))
            .unwrap_or(&mapping)
            .clone()
    }

    fn json_schema() -> Json {
        json!({"anyOf": [RowList::json_schema(), T::json_schema()]})
    }
}

/// A list, where one item alone would be ambiguous.
#[derive(Clone, Debug)]
pub struct ListOf<T>(pub Vec<T>);

/// Rows whose values wait for their columns' types.
pub type RowList = ListOf<Node>;

impl<T: Decode> Decode for ListOf<T> {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        node.items().or_else(|| wrong_kind("a list", node, mistakes))?;
        Vec::decode(node, mistakes).map(Self)
    }

    fn encode(&self) -> Node {
        self.0.encode()
    }

    fn json_schema() -> Json {
        json!({"type": "array", "items": or_template(T::json_schema())})
    }
}

/// A length of time, in milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct Gap(pub i64);

impl Gap {
    const UNITS: [(&str, i64); 5] =
        [("ms", 1), ("s", 1000), ("m", 60_000), ("h", 3_600_000), ("d", 86_400_000)];
}

impl Decode for Gap {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let in_unit = |(unit, millis): (&str, i64)| {
            i64::from(node.key_text().strip_suffix(unit)?.trim().parse::<u32>().ok()?).checked_mul(millis)
        };
        Self::UNITS
            .into_iter()
            .find_map(in_unit)
            .map(Self)
            .or_else(|| wrong_kind("a gap such as 90s (ms, s, m, h or d)", node, mistakes))
    }

    fn encode(&self) -> Node {
        let (unit, millis) =
            Self::UNITS.into_iter().rfind(|(_, millis)| self.0 % millis == 0).unwrap_or(Self::UNITS[0]);
        Node::word(&format!("{}{unit}", self.0 / millis))
    }

    fn json_schema() -> Json {
        json!({"type": "string", "pattern": "^[0-9]+ ?(ms|s|m|h|d)$"})
    }
}

impl Operation {
    pub fn append(rows: Vec<Node>) -> Self {
        Self::Append(OrList(RowsSpec { source: Some(At::nowhere(RowSource::Listed(ListOf(rows)))) }))
    }

    pub fn row_source_mut(&mut self) -> Option<&mut RowSource> {
        let source = match self {
            Self::Append(rows) => &mut rows.0.source,
            Self::Overwrite(overwrite) => &mut overwrite.0.source,
            Self::Merge(merge) => &mut merge.source,
            _ => return None,
        };
        source.as_mut().map(|source| &mut source.value)
    }

    pub fn may_change_schema(&self) -> bool {
        matches!(self, Self::Alter(_) | Self::Restore(_))
            || matches!(self, Self::Overwrite(overwrite) if overwrite.0.schema.is_some())
    }

    pub fn row_source(&self) -> Option<&RowSource> {
        match self {
            Self::Append(rows) => rows.0.source.as_deref(),
            Self::Overwrite(overwrite) => overwrite.0.source.as_deref(),
            Self::Merge(merge) => merge.source.as_deref(),
            _ => None,
        }
    }
}
