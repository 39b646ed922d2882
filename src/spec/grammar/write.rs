//! `write`: the same table in other bytes, as other writers would leave it.

use std::num::NonZeroU32;

use super::Type;
use crate::spec::At;
use crate::spec::decode::{Entries, record, words};

words! { pub enum StatsDetail { "full" => Full, "nulls" => Nulls, "counts" => Counts, "none" => None, } }
words! { pub enum NanStats { "omit" => Omit, "text" => Text, "ignore" => Ignore, } }
words! { pub enum FloatStats { "exact" => Exact, "shortest" => Shortest, } }
words! { pub enum StringStats { "padded" => Padded, "prefix" => Prefix, "whole" => Whole, } }
words! { pub enum TimestampStats { "millis" => Millis, "micros" => Micros, "offset" => Offset, } }
words! { pub enum Deletes { "vector" => Vector, "rewrite" => Rewrite, } }
words! { pub enum VectorStorage { "file" => File, "inline" => Inline, "absolute" => Absolute, } }
words! { pub enum VectorFiles { "shared" => Shared, "separate" => Separate, } }
words! { pub enum VectorContainers { "smallest" => Smallest, "no_runs" => NoRuns, } }
words! { pub enum VectorBounds { "wide" => Wide, "tight" => Tight, } }
words! { pub enum EmptiedFiles { "remove" => Remove, "keep" => Keep, } }
words! { pub enum MergedFiles { "separate" => Separate, "shared" => Shared, } }
words! { pub enum ChangeFiles { "needed" => Needed, "always" => Always, } }
words! {
    pub enum PathStyle { "hive" => Hive, "flat" => Flat, "random_prefix" => RandomPrefix, "misleading" => Misleading, "absolute" => Absolute, "rooted" => Rooted, }
}
words! { pub enum PathEncoding { "standard" => Standard, "unicode" => Unicode, "everything" => Everything, } }
words! { pub enum Timestamps { "micros" => Micros, "int96" => Int96, "millis" => Millis, } }
words! { pub enum TimestampPartitions { "iso" => Iso, "local" => Local, } }
words! { pub enum NullPartitions { "json" => Json, "empty" => Empty, } }
words! {
    pub enum Compression { "snappy" => Snappy, "none" => None, "gzip" => Gzip, "zstd" => Zstd, "lz4" => Lz4, "lz4_raw" => Lz4Raw, }
}
words! { pub enum DataPages { "v1" => V1, "v2" => V2, } }
words! { pub enum ColumnOrder { "schema" => Schema, "reversed" => Reversed, } }
words! { pub enum Lists { "standard" => Standard, "legacy" => Legacy, "arrow" => Arrow, } }
words! { pub enum Decimals { "smallest" => Smallest, "fixed" => Fixed, } }
words! { pub enum ColumnNames { "physical" => Physical, "display" => Display, } }
words! { pub enum FieldIds { "mapped" => Mapped, "none" => None, "shifted" => Shifted, } }
words! { pub enum ActionOrder { "usual" => Usual, "reversed" => Reversed, } }
words! { pub enum Removes { "extended" => Extended, "minimal" => Minimal, } }

record! {
    /// How the bytes look. These options never change the rows.
    pub struct Write {
        /// File statistics: everything, no bounds, only `numRecords`, or none.
        pub stats: StatsDetail,
        /// A column with NaN has no bounds, has "NaN" as its maximum, or has the other values' bounds.
        pub nan_stats: NanStats,
        /// A float's bounds are its exact value as a double, or its shortest text.
        pub float_stats: FloatStats,
        /// A maximum over 32 characters is cut and padded to stay above the value, only cut, or whole.
        pub string_stats: StringStats,
        /// Timestamp bounds are floored to milliseconds, exact, or floored and written at UTC-08:00.
        pub timestamp_stats: TimestampStats,
        /// Whether boolean columns have bounds.
        pub boolean_stats: bool,
        /// How rows leave a file. Default: `vector` where deletion vectors are enabled, else `rewrite`.
        pub deletes: Option<At<Deletes>>,
        /// Where deletion vectors are kept.
        pub vector_storage: VectorStorage,
        /// A folder for deletion vector files: letters and digits.
        pub vector_prefix: Option<At<String>>,
        /// A commit's vectors share one file, or have one each.
        pub vector_files: VectorFiles,
        /// Whether a vector's bitmap uses run containers where they are smallest.
        pub vector_containers: VectorContainers,
        /// A file with a vector keeps its old bounds, or gets those of the rows that are left.
        pub vector_bounds: VectorBounds,
        /// A file that loses its last row is removed, or kept with a vector of all its rows.
        pub emptied_files: EmptiedFiles,
        /// The rows that a merge inserts have files of their own, or share those of the rows that it updates.
        pub merged_files: MergedFiles,
        /// Change files are written only where adds and removes would not tell the change, or always.
        pub change_files: ChangeFiles,
        /// Whether data files carry a `_change_type` column of nulls, as Spark's do after an update.
        pub change_type_column: bool,
        /// The folders of data files. `misleading` ones look like Hive's but name other values.
        pub paths: PathStyle,
        /// Text to start each data file's name with.
        pub file_prefix: Option<At<String>>,
        /// Paths in the log escape what a URI must, leave non-ASCII as it is, or escape all punctuation.
        pub path_encoding: PathEncoding,
        /// How Parquet files hold `timestamp`.
        pub timestamps: Timestamps,
        /// Timestamp partition values are ISO 8601 in UTC, or have no zone.
        pub timestamp_partitions: TimestampPartitions,
        /// A null partition value is JSON's null, or the empty string.
        pub null_partitions: NullPartitions,
        /// Default: what `delta.parquet.compression.codec` says, else `snappy`.
        pub compression: Option<Compression>,
        /// Default: what `delta.parquet.format.version` says, else `v1`.
        pub data_pages: Option<DataPages>,
        /// The most rows in one row group.
        pub row_group_rows: Option<NonZeroU32>,
        /// The most rows in one data page.
        pub page_rows: Option<NonZeroU32>,
        /// Whether columns are dictionary-encoded. Default: true.
        pub dictionary: Option<bool>,
        /// Whether Parquet files have statistics of their own. Default: true.
        pub parquet_stats: Option<bool>,
        /// The order of columns and struct fields in data files.
        pub column_order: ColumnOrder,
        /// Whether data files also hold the partition columns.
        pub partition_columns_in_file: bool,
        /// Lists and maps have the standard layout, Spark's legacy one, or Arrow's inner names.
        pub lists: Lists,
        /// Decimals are integers where they fit, or always fixed-length bytes.
        pub decimals: Decimals,
        /// In column mapping's `id` mode: the names in data files, which readers must ignore.
        pub column_names: ColumnNames,
        /// In column mapping's `name` mode: the field ids in data files, which readers must ignore.
        pub field_ids: FieldIds,
        /// `variant column or struct field: type`, the part of it to store as typed Parquet columns.
        pub shred: Entries<At<Type>>,
        /// Whether variant columns carry Parquet's VARIANT annotation.
        pub variant_annotation: bool,
        /// With row tracking: the least id to give a new row.
        pub first_row_id: Option<At<u64>>,
        /// The order of a commit's lines.
        pub action_order: ActionOrder,
        /// Whether commits have a `commitInfo`. Default: true.
        pub commit_info: Option<bool>,
        /// Whether a `remove` has the file's partition values, size and time of deletion.
        pub removes: Removes,
        /// Whether optional fields of actions are written as null rather than left out.
        pub null_fields: bool,
        /// `false` writes only the log, for timing log replay. Default: true.
        pub data_files: Option<bool>,
    }
}
