//! The operations that a commit can have, and their options.

use std::num::NonZeroU64;

#[cfg(feature = "cli")]
use super::ListOf;
use super::{
    ColumnPlace, ColumnSpecs, FeatureName, GivenRows, Merge, OrList, PropertyEntries, ProtocolVersions,
    RowSource, RowsSpec, Sql, Type,
};
use crate::spec::decode::{Entries, Steps, choice, record};
use crate::spec::{At, Node, statement};

choice! {
    /// What a commit does.
    pub enum Operation {
        /// Makes a version 0 that has no data. Without it, the first commit both creates the table and writes
        /// to it.
        "create" => Create(()),
        /// Adds rows to the table.
        "append" => Append(OrList<RowsSpec>),
        /// Replaces all of the table's rows, or only those that `where` matches.
        "overwrite" => Overwrite(OrList<Overwrite>),
        /// Deletes the rows for which this SQL expression is true.
        "delete" => Delete(At<Sql>) or "where",
        /// Removes all of the table's rows.
        "truncate" => Truncate(()),
        /// Changes values in existing rows. Every expression sees the row as it was before the update.
        "update" => Update(Update),
        /// Matches the given rows to the table's, and then updates, deletes or inserts rows.
        "merge" => Merge(Merge),
        /// Changes the schema, the properties or the protocol. The steps apply in the order written.
        "alter" => Alter(Steps<Alteration>),
        /// Compacts each partition into one file, and purges deletion vectors. It changes no rows.
        "optimize" => Optimize(Optimize),
        /// Adds every live file again with fresh statistics. It changes no rows.
        "analyze" => Analyze(()),
        /// Brings back the rows, schema and properties of this version.
        "restore" => Restore(At<u64>) or "version",
        /// Makes a commit that changes no rows. It holds only what the keys beside it add, such as `txn`.
        "empty" => Empty(()),
        ;
        /// One statement of Spark SQL: INSERT, DELETE, UPDATE, MERGE, TRUNCATE, ALTER TABLE, OPTIMIZE or RESTORE.
        /// Any table name means this table.
        "sql" => statement::operation,
    }
}

impl Operation {
    /// An `append` of these rows.
    #[cfg(feature = "cli")]
    pub fn append(rows: Vec<Node>) -> Self {
        let source = Some(At::nowhere(RowSource::Listed(ListOf(rows))));
        Self::Append(OrList(RowsSpec { source, columns: None, merge_schema: false }))
    }

    /// The rows that the operation is given, if it takes any.
    pub fn given_rows(&self) -> Option<GivenRows<'_>> {
        match self {
            Self::Append(OrList(append)) => {
                GivenRows::of(&append.source, &append.columns, append.merge_schema)
            }
            Self::Overwrite(overwrite) => overwrite.0.given_rows(),
            Self::Merge(merge) => merge.given_rows(),
            _ => None,
        }
    }

    /// Where the rows come from, if the operation takes rows.
    pub fn row_source(&self) -> Option<&RowSource> {
        Some(self.given_rows()?.source)
    }

    /// Like [`row_source`](Self::row_source), for changing the rows.
    pub fn row_source_mut(&mut self) -> Option<&mut RowSource> {
        let source = match self {
            Self::Append(rows) => &mut rows.0.source,
            Self::Overwrite(overwrite) => &mut overwrite.0.source,
            Self::Merge(merge) => &mut merge.source,
            _ => return None,
        };
        source.as_mut().map(|source| &mut source.value)
    }

    /// Whether the table could have another schema afterwards.
    pub fn may_change_schema(&self) -> bool {
        match self {
            Self::Alter(_) | Self::Restore(_) => true,
            Self::Overwrite(overwrite) if overwrite.0.schema.is_some() => true,
            _ => self.given_rows().is_some_and(|given| given.merge_schema),
        }
    }
}

record! {
    /// The options of an `overwrite`.
    pub struct Overwrite {
        one_of source: RowSource;
        /// The columns of the given rows, written as in `schema`, if they are not the table's. They are matched
        /// by name.
        pub columns: Option<At<ColumnSpecs>>,
        /// Adds to the table the columns and struct fields that only the given rows have.
        pub merge_schema: bool,
        /// Replaces only the rows for which this expression is true. It must be true of the new rows too.
        pub r#where: Option<At<Sql>>,
        /// Replaces only the partitions that the new rows belong to.
        pub dynamic: bool,
        /// A new schema for the table.
        pub schema: Option<At<ColumnSpecs>>,
        /// New partition columns for the table.
        pub partition_by: Option<Vec<At<String>>>,
    }
}

impl Overwrite {
    /// The rows that it is given, unless the spec has a mistake there.
    pub fn given_rows(&self) -> Option<GivenRows<'_>> {
        GivenRows::of(&self.source, &self.columns, self.merge_schema)
    }
}

record! {
    /// The options of an `update`.
    pub struct Update {
        /// For each column to change, an SQL expression. A string needs SQL's quotes inside YAML's, as in
        /// "'Oslo'".
        pub set: Entries<At<Sql>>,
        /// For each column to change, a plain value that is written as in a row.
        pub values: Entries<Node>,
        /// An expression that selects the rows to change. By default all rows change.
        pub r#where: Option<At<Sql>>,
        /// Casts each value to its column as Spark does, which may round it. By default it must fit exactly.
        pub cast: bool,
    }
}

record! {
    /// The options of an `optimize`.
    pub struct Optimize {
        /// An expression on partition columns that selects the partitions to compact. By default all are
        /// compacted.
        pub r#where: Option<At<Sql>>,
        /// The columns by which a writer is asked to z-order. dat rewrites each partition in the order that it has.
        pub zorder_by: Vec<At<String>>,
        /// The size of a file, in bytes, that a writer is asked to aim at. dat makes one file of each partition.
        pub target_size: Option<NonZeroU64>,
    }
}

record! {
    /// What an `alter` drops if the table has it.
    pub struct OptionalDrops {
        /// Columns or struct fields.
        pub columns: Vec<At<String>>,
        /// CHECK constraints.
        pub constraints: Vec<At<String>>,
        /// Table properties.
        pub properties: Vec<At<String>>,
    }
}

choice! {
    /// One step of an `alter`. Paths such as `a.b`, `a.element` and `m.value` name the parts of nested types.
    pub enum Alteration {
        /// Adds columns or struct fields at the end. They are written as in `schema`.
        "add_columns" => AddColumns(ColumnSpecs),
        /// Drops these columns or struct fields. It needs column mapping.
        "drop_columns" => DropColumns(Vec<At<String>>),
        /// Renames columns or struct fields, each written as `old: new`. All are renamed at once, so two can
        /// swap names. It needs column mapping.
        "rename_columns" => RenameColumns(Entries<At<String>>),
        /// Gives columns a wider type, each written as `column: type`. It needs type widening.
        "change_type" => ChangeType(Entries<At<Type>>),
        /// Lets these columns or struct fields be null from now on.
        "drop_not_null" => DropNotNull(Vec<At<String>>),
        /// States that these columns or struct fields are `not null`. As in Spark, they must be so already.
        "set_not_null" => SetNotNull(Vec<At<String>>),
        /// Sets the comments of columns or struct fields, each written as `column: text`.
        "set_comments" => SetComments(Entries<String>),
        /// Moves these columns, or these fields of one struct, to the front in this order.
        "reorder" => Reorder(Vec<At<String>>),
        /// Moves columns or struct fields, each written as `column: first` or `column: {after: other}`.
        "move_columns" => MoveColumns(Entries<ColumnPlace>),
        /// Sets these table properties.
        "set_properties" => SetProperties(PropertyEntries),
        /// Removes these table properties.
        "unset_properties" => UnsetProperties(Vec<At<String>>),
        /// Adds CHECK constraints, each written as `name: expression`.
        "add_constraints" => AddConstraints(Entries<At<Sql>>),
        /// Drops the CHECK constraints that have these names.
        "drop_constraints" => DropConstraints(Vec<At<String>>),
        /// Sets the values for later rows that leave a column out, each written as `column: expression`.
        "set_defaults" => SetDefaults(Entries<At<Sql>>),
        /// Takes the defaults of these columns away.
        "drop_defaults" => DropDefaults(Vec<At<String>>),
        /// Drops those of the `columns`, `constraints` and `properties` that the table has.
        "drop_if_exists" => DropIfExists(OptionalDrops),
        /// Makes these the clustering columns.
        "cluster_by" => ClusterBy(Vec<At<String>>),
        /// Adds these table features to the protocol.
        "add_features" => AddFeatures(Vec<At<FeatureName>>),
        /// Removes these table features and their properties. Data files that need them are rewritten.
        "drop_features" => DropFeatures(Vec<At<String>>),
        /// Raises the protocol to these versions. A commit that drops a feature may lower it instead.
        "protocol" => Protocol(ProtocolVersions),
    }
}
