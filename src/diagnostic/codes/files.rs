//! Codes 4000 to 4999: what the log says of each data file.

codes! {
    FILES = 4000 Error "file actions",
        rule: "`add`, `remove` and `cdc` describe their files in the protocol's forms.",
        why: "Readers plan a scan from them alone.",
        mend: "See the code of the diagnostic itself.";

    PATHS = 4100 Error "paths",
        rule: "A path is a URI, relative to the table or absolute.",
        why: "A reader must find the file.",
        mend: "See the code of the diagnostic itself.";
    BAD_PATH = 4101 Error "path that is not a URI",
        rule: "`path` is an RFC 2396 URI, so a space, `%` and the like are percent-encoded.",
        why: "Readers fail on it, or look for different files.",
        mend: "Correct the path in the log: it must be percent-encoded exactly once.";
    OUTSIDE = 4102 Warning "file outside the table",
        rule: "A path may point outside the table's root, but dat opens such a file only when asked.",
        why: "The file is not checked. A log from someone else could name any file that you can read.",
        mend: "Pass `--follow-outside` if you trust the table.";
    ODD_LOCATION = 4103 Info "file in an unusual folder",
        rule: "Data files are outside folders that start with `_`, and change files are under `_change_data`.",
        why: "Vacuum and other tools go by these folders.",
        mend: "Write the file where it belongs.";

    PARTITIONS = 4200 Error "partition values",
        rule: "Each file has a well-formed value for each partition column.",
        why: "The values are read from the log, not from the file.",
        mend: "See the code of the diagnostic itself.";
    PARTITION_KEYS = 4201 Error "partition values for the wrong columns",
        rule: "The keys of `partitionValues` are the partition columns, by physical name under column mapping.",
        why: "The column would read as null, or the read would fail.",
        mend: "Write one entry for each partition column, with JSON null for null.";
    BAD_PARTITION_VALUE = 4202 Error "partition value that does not fit its type",
        rule: "A partition value is in the protocol's text form for its column's type.",
        why: "Readers fail on it, or read null.",
        mend: "Write the form that the message names.";
    PARTITION_KEY_CASE = 4203 Warning "partition value under a name in another case",
        rule: "A key of `partitionValues` is spelt as the schema spells the column.",
        why: "Some readers find the value, and others read null.",
        mend: "Write the key in the schema's case.";

    STATS = 4300 Error "the form of statistics",
        rule: "`stats` is JSON that mirrors the schema.",
        why: "Readers skip files by it.",
        mend: "See the code of the diagnostic itself.";
    BAD_STATS = 4301 Error "malformed statistics",
        rule: "`stats` is a JSON object. Counts are whole numbers no larger than `numRecords`, bounds fit their column's type, no column occurs twice, and no minimum is above its maximum.",
        why: "Readers fail on it, or skip the wrong files.",
        mend: "Correct the entry, or leave it out: each is optional.";
    MISSING_STATS = 4302 Error "missing statistics that a feature needs",
        rule: "`numRecords` is present with a deletion vector and under Iceberg compatibility; a clustered table has statistics for its clustering columns.",
        why: "Row counts and clustering rely on them.",
        mend: "Write the statistic that the message names.";
    UNKNOWN_STATS = 4303 Info "statistics that match no column",
        rule: "Statistics are keyed by the schema's names, or physical names under column mapping.",
        why: "Readers ignore the rest, which is harmless after a column is dropped.",
        mend: "Check the keys.";

    VECTORS = 4400 Error "deletion vectors",
        rule: "A descriptor leads to a well-formed bitmap of rows that the file has.",
        why: "Otherwise deleted rows come back, or live ones vanish.",
        mend: "See the code of the diagnostic itself.";
    BAD_DESCRIPTOR = 4401 Error "malformed description of a deletion vector",
        rule: "`storageType` is `u`, `i` or `p`, with `pathOrInlineDv` in the matching form. Sizes and counts are not negative, and an inline vector has no `offset`.",
        why: "The vector cannot be found.",
        mend: "Correct the field that the message names.";
    MISSING_VECTOR = 4402 Error "missing vector file",
        rule: "The vector file of a live data file exists.",
        why: "The data file cannot be read without it.",
        mend: "Put the file back from a backup, or restore a version from before the deletion.";
    BAD_FRAME = 4403 Error "damaged vector file",
        rule: "A vector file starts with the byte 1. At `offset` come the length, which equals `sizeInBytes`, the vector, and its CRC-32.",
        why: "The bytes are not those that were written.",
        mend: "Put the file back from a backup, or restore a version from before the deletion. If only the log is wrong, correct `offset` and `sizeInBytes`.";
    BAD_BITMAP = 4404 Error "malformed bitmap",
        rule: "A vector is the magic number 1681511377, then a portable 64-bit Roaring bitmap.",
        why: "Readers cannot tell which rows are deleted.",
        mend: "Serialise the bitmap in the portable format.";
    CARDINALITY = 4405 Error "wrong cardinality",
        rule: "`cardinality` is the number of rows in the vector.",
        why: "Row counts are worked out from it.",
        mend: "Write the bitmap's true size.";
    VECTOR_RANGE = 4406 Error "vector that deletes rows which the file lacks",
        rule: "A vector holds positions, from 0, of rows in its data file.",
        why: "It belongs to another file, or counts rows wrongly.",
        mend: "Count rows from the start of the file, across row groups.";
    VECTORS_OFF = 4407 Error "new vector while vectors are switched off",
        rule: "New vectors are written only while `delta.enableDeletionVectors` is true.",
        why: "The table's owner has asked writers not to make them.",
        mend: "Set the property, or rewrite the file.";
}
