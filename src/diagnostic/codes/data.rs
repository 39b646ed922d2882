//! Codes 7000 to 9999: the log against the data.

codes! {
    DATA_FILES = 7000 Error "data files",
        rule: "Each file that the log names is there, and holds the table's columns.",
        why: "They hold the rows.",
        mend: "See the code of the diagnostic itself.";

    BYTES = 7100 Error "missing and damaged files",
        rule: "A live file exists and can be decoded.",
        why: "A read of the table fails otherwise.",
        mend: "See the code of the diagnostic itself.";
    MISSING_FILE = 7101 Error "missing data file",
        rule: "Every file of the latest version, or of the one that `--at-version` names, exists.",
        why: "Its rows are lost.",
        mend: "Put the file back from a backup, restore an older version, or take the file out of the table and lose its rows.";
    WRONG_SIZE = 7102 Error "wrong size",
        rule: "`size` is the file's length in bytes.",
        why: "Readers find the Parquet footer by it. The file may have been overwritten.",
        mend: "If the file was overwritten or cut short, put the original back. If only the log is wrong, add the file again with its true size.";
    UNREADABLE_FILE = 7103 Error "unreadable data file",
        rule: "A data file is sound Parquet, and its values are valid for their types.",
        why: "Its rows are lost.",
        mend: "Put a sound copy back from a backup, restore an older version, or take the file out of the table and lose its rows.";
    VACUUMED = 7104 Info "file of an old version that is gone",
        rule: "Vacuum deletes files that the latest version does not use.",
        why: "The versions that used it can no longer be read or checked.",
        mend: "Nothing.";
    UNNAMED_FILE = 7105 Info "new file that no commit names",
        rule: "A data file that is newer than the log belongs to a write that is still running, or to one that failed.",
        why: "A log that has lost its last commits is still valid. Readers then see an earlier version, and the next writer takes the place of what was lost.",
        mend: "If the table had later versions, restore their commits before anything writes to it. Otherwise vacuum deletes the file in time.";
    UNCOMMITTED_FILE = 7106 Info "file of a write that may be running",
        rule: "A writer puts its data files in place before it commits them.",
        why: "If no commit comes, this becomes 7105 an hour after the last such file was written.",
        mend: "Nothing, unless you know that no writer is at work. Then see 7105.";
    SEARCH_CUT_SHORT = 7107 Info "folder that was not searched",
        rule: "dat lists the table's folder to find new files that no commit names, unless that fails or costs too much.",
        why: "Lost commits at the end of the log would go unnoticed.",
        mend: "Allow the folder to be listed, or vacuum it.";

    COLUMNS = 7200 Error "Parquet columns",
        rule: "A file's columns match the schema.",
        why: "Readers decode by the schema.",
        mend: "See the code of the diagnostic itself.";
    WRONG_TYPE = 7201 Error "column of the wrong type",
        rule: "A column in a file has the schema's type, or one that it was widened from. Variants are shredded only when that is enabled.",
        why: "Readers fail, or return other values.",
        mend: "Rewrite the file.";
    FIELD_ID = 7202 Error "wrong field id or physical name",
        rule: "Under column mapping a file names each column by its physical name, and gives its id as the Parquet `field_id`.",
        why: "Readers find no data for the column, or another column's.",
        mend: "Rewrite the file.";
    ODD_ENCODING = 7203 Info "type stored in an unusual way",
        rule: "Timestamps are int96 or microseconds; small integers and strings are annotated. Real writers vary.",
        why: "Some readers refuse the rest.",
        mend: "Write the protocol's Parquet types.";
    EXTRA_COLUMN = 7204 Info "column that is not in the schema",
        rule: "Readers ignore a column that the schema lacks.",
        why: "If it is a misnamed column, its data is lost.",
        mend: "Check the name.";
    NO_FIELD_ID = 7205 Info "no field ids under mapping by name",
        rule: "Writers give field ids in both column mapping modes, but Delta 2.4 left them out when mapping by name.",
        why: "Mapping by name does not need them. Iceberg readers do.",
        mend: "Write each column's id as its Parquet `field_id`.";
    UNREAD_COLUMNS = 7206 Warning "stored values that read as null",
        rule: "A file does not hold columns that the schema lacks in place of ones that it has, unless the schema has changed since. A stored name has the schema's case, and is a physical name only while column mapping is in force.",
        why: "Readers return null for each column that they do not find. The protocol allows that, but it is hardly meant.",
        mend: "Restore the column mapping mode or the names that the file was written under, or rewrite the file.";
    LOCAL_AS_INSTANT = 7207 Error "timestamp_ntz that is adjusted to UTC",
        rule: "A `timestamp_ntz` is int96, or has `isAdjustedToUTC = false`.",
        why: "Readers fail, or shift the values by their own time zone.",
        mend: "Rewrite the file.";
    INSTANT_AS_LOCAL = 7208 Warning "timestamp that is not adjusted to UTC",
        rule: "A `timestamp` is int96, or has `isAdjustedToUTC = true`. Early releases of delta-rs wrote false, and meant UTC.",
        why: "Nothing records which zone the values are in, and a reader may shift them by its own.",
        mend: "Rewrite the file. If its values are in UTC, `--diagnostic-level 7208 info info` accepts it.";
    REPEATED_COLUMN = 7209 Warning "column that is stored twice",
        rule: "No two columns of a file, or fields of a struct, have the same name in any case, or under mapping by id the same id.",
        why: "Readers fail, or differ in which of the two they read.",
        mend: "Rewrite the file.";

    FOOTER = 7300 Error "Parquet's own statistics",
        rule: "The footer, the page index and the bloom filters of a data file, change file or checkpoint are true of its values.",
        why: "Readers skip row groups and pages by them.",
        mend: "See the code of the diagnostic itself.";
    FOOTER_BOUND = 7301 Error "Parquet bound that excludes a value",
        rule: "No value of a row group or page is below its minimum or above its maximum, even one that was shortened. NaN is left out.",
        why: "A filter that matches the row skips it, and the row silently goes missing.",
        mend: "Rewrite the file.";
    FOOTER_COUNT = 7302 Error "wrong count in Parquet's metadata",
        rule: "The counts of rows, values and nulls of a row group or page are those of its data.",
        why: "`IS NULL` and `IS NOT NULL` skip rows by them, and `count` is answered from them.",
        mend: "Rewrite the file.";
    BLOOM_FILTER = 7303 Error "bloom filter that lacks a value",
        rule: "A column's bloom filter holds every value of its row group.",
        why: "A filter for the value skips the row group, and the row silently goes missing.",
        mend: "Rewrite the file.";
    PAGE_ORDER = 7304 Error "page index out of order",
        rule: "A column's pages start at row 0 and rise, each has one entry of bounds, and the bounds ascend or descend if the index says so.",
        why: "Readers find pages by binary search, and skip the wrong rows.",
        mend: "Rewrite the file.";
    UNREADABLE_INDEX = 7305 Warning "page index or bloom filter that cannot be decoded",
        rule: "A page index or bloom filter is where the footer says, and is well formed.",
        why: "It is not checked. Readers that use it may fail.",
        mend: "Restore or rewrite the file.";

    ROWS = 8000 Error "rows",
        rule: "The rows agree with what the log says of them.",
        why: "Engines trust the log and do not look.",
        mend: "See the code of the diagnostic itself.";

    STATISTICS = 8100 Error "statistics against the rows",
        rule: "Statistics are true of their file.",
        why: "Readers skip files, and answer counts, by them.",
        mend: "See the code of the diagnostic itself.";
    WRONG_COUNT = 8101 Error "wrong numRecords",
        rule: "`numRecords` is the number of rows in the file, deleted ones included.",
        why: "`count(*)` is answered from it.",
        mend: "Rewrite the file, as `OPTIMIZE ... ZORDER BY` does, so that it gets new statistics.";
    WRONG_BOUND = 8102 Error "bound that excludes a row",
        rule: "No live value is below `minValues` or above `maxValues`, except that a timestamp maximum may be floored to milliseconds. A string maximum that is cut to a prefix has code 8106.",
        why: "A filter that matches the row skips the file, and the row silently goes missing.",
        mend: "Rewrite the file, as `OPTIMIZE ... ZORDER BY` does, so that it gets new statistics.";
    WRONG_NULL_COUNT = 8103 Error "wrong nullCount",
        rule: "`nullCount` is exact. With `tightBounds: false`, 0 still means no nulls and `numRecords` only nulls.",
        why: "`IS NULL` and `IS NOT NULL` skip files by it.",
        mend: "Rewrite the file, as `OPTIMIZE ... ZORDER BY` does, so that it gets new statistics.";
    NOT_TIGHT = 8104 Error "bound that is declared tight and is not",
        rule: "With `tightBounds: true`, each minimum and maximum is the value of a row that is not deleted.",
        why: "`min` and `max` are answered from tight bounds.",
        mend: "Rewrite the file. Its writer must set `tightBounds: false` when a deletion vector deletes rows.";
    WIDE_BOUND = 8105 Info "bound that is wider than the rows",
        rule: "Bounds count as tight unless they say otherwise, but older writers only enclosed the values.",
        why: "Skipping is safe; a `min` or `max` answered from the log is not.",
        mend: "Write `tightBounds: false`.";
    CUT_MAXIMUM = 8106 Warning "string maximum that is cut below its value",
        rule: "A maximum is at least every value. The protocol also lets strings be cut to a prefix, and does not say how both can hold.",
        why: "Most readers take the maximum as it is, so a filter that matches the row skips the file.",
        mend: "Raise the last character of a cut maximum, append U+10FFFF to it, or leave it out.";
    CALENDAR_DOUBT = 8107 Warning "old date that agrees only in another calendar or time zone",
        rule: "A file that Spark wrote in its hybrid Julian calendar is read as Spark reads it, and then agrees with its statistics, its change files and the files that replace it.",
        why: "A filter can skip the row, or a rewrite has moved it by some days. That is not proven: the protocol does not know this calendar, and a timestamp before 1900 also depends on the writer's time zone.",
        mend: "Rewrite the file with Spark in the writer's time zone, with the rebase modes set to `CORRECTED`.";
    NAN_LEFT_OUT = 8108 Warning "maximum that leaves NaN out",
        rule: "A maximum is at least every value. Spark sorts NaN above every number, other engines give it no order, and the protocol does not say which holds.",
        why: "A reader that sorts as Spark does skips the file for a filter that matches the NaN.",
        mend: "Write no maximum for a column that holds NaN. To accept it, pass `--diagnostic-level 8108 info info`.";

    CONSTRAINTS = 8200 Error "constraints",
        rule: "Every row satisfies the rules that the table declares.",
        why: "Engines optimise on them.",
        mend: "See the code of the diagnostic itself.";
    NULL_IN_NOT_NULL = 8201 Error "null in a `not null` column",
        rule: "A column, field or element that is not nullable always has a value.",
        why: "Readers fail, or skip the test for null.",
        mend: "Delete the rows, or make the column nullable.";
    BROKEN_CONSTRAINT = 8202 Error "row that breaks a constraint",
        rule: "Each CHECK constraint and invariant is true of every row. It is only a warning if SQL dialects may differ on the row.",
        why: "The table's users were promised so.",
        mend: "Delete or update the rows, or drop the constraint.";
    WRONG_GENERATED = 8203 Error "generated column with the wrong value",
        rule: "A generated column equals its expression. It is only a warning if SQL dialects may differ on the row.",
        why: "Engines derive partition filters from the expression, and would skip the row.",
        mend: "Delete the rows and insert them again without the generated column, so that the writer computes it.";
    WRONG_IDENTITY = 8204 Error "identity value out of sequence",
        rule: "Unless explicit inserts are allowed, an identity value is unique, and not beyond the high water mark. It is only a warning if it is not `start` plus a multiple of `step`.",
        why: "The next writer may generate the same value.",
        mend: "In Spark, `ALTER TABLE ... ALTER COLUMN ... SYNC IDENTITY` raises the high water mark. Rows that share a value must be written again.";
    UNCHECKED_SQL = 8205 Warning "SQL that dat cannot evaluate",
        rule: "dat evaluates the subset of Spark SQL that docs/expressions.md lists, in UTC.",
        why: "The constraint or generated column is not checked.",
        mend: "Check it with an engine. To accept it, pass `--diagnostic-level 8205 info info`.";
    BAD_SQL = 8206 Error "constraint on a column that does not exist",
        rule: "Constraints and generated columns name only columns of the table.",
        why: "No writer can add a row.",
        mend: "Drop the constraint, or add the column again.";
    OTHER_ZONE = 8207 Info "rule that holds only in another time zone",
        rule: "A writer evaluates constraints and generated columns in its session's time zone, which is recorded nowhere.",
        why: "A writer or reader in another zone computes other values from the same timestamps.",
        mend: "Nothing, if every client uses that zone.";

    CHANGES = 9000 Error "changes between versions",
        rule: "What a commit says it changed is what it changed.",
        why: "Incremental readers see only that.",
        mend: "See the code of the diagnostic itself.";

    FEED = 9100 Error "the change feed",
        rule: "A commit's change files hold exactly its changes.",
        why: "Readers of the feed use nothing else.",
        mend: "See the code of the diagnostic itself.";
    BAD_CHANGE_TYPE = 9101 Error "bad _change_type",
        rule: "Every row of a change file has `_change_type`: `insert`, `delete`, `update_preimage` or `update_postimage`.",
        why: "The row's meaning is unknown.",
        mend: "Write one of the four.";
    FEED_DIFFERS = 9102 Error "change files that differ from the change",
        rule: "Applying a commit's change feed to the rows before it gives the rows after it.",
        why: "Either the change files are wrong, and a copy that follows the feed drifts from the table, or the commit itself lost or gained rows.",
        mend: "Find out which side is right. If the table's rows are, load each copy again from the table. If the feed is, restore the version before the commit and run its job again.";
    NO_CHANGE_FILES = 9103 Warning "rewrite without change files",
        rule: "With the change feed on, a commit that updates rows, or copies some while deleting others, has change files. A merge whose metrics count no updated or copied row, or no changed row, needs none.",
        why: "Without them the feed reports every row of the files as deleted and inserted. Only `commitInfo` says what was meant.",
        mend: "Nothing, if those who follow the feed can take a row that is deleted and inserted unchanged. The writer must write change files.";
    CHANGE_FILE_FLAG = 9104 Info "change file marked as a data change",
        rule: "A `cdc` action has `dataChange: false`.",
        why: "It describes a change and makes none.",
        mend: "Write false.";

    REWRITES = 9200 Error "rewrites",
        rule: "`dataChange: false` means that rows only moved.",
        why: "Streaming readers skip such actions.",
        mend: "See the code of the diagnostic itself.";
    HIDDEN_CHANGE = 9201 Error "dataChange: false on a change of data",
        rule: "The rows of the files added with `dataChange: false` are those of the files removed with it.",
        why: "Either a compaction lost or doubled rows, or streams and the change feed miss a change that was meant.",
        mend: "If the change was meant, load each stream's target again, and make the writer set `dataChange: true`. If not, restore the version before the commit.";
}
