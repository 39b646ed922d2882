//! Codes 3000 to 3999: the protocol, the metadata and the schema.

codes! {
    METADATA = 3000 Error "protocol, metadata and schema",
        rule: "The `protocol` and `metaData` actions are well formed and agree.",
        why: "They decide how everything else is read.",
        mend: "See the code of the diagnostic itself.";

    PROTOCOL = 3100 Error "the protocol action",
        rule: "The protocol names every feature that the table uses.",
        why: "Clients decide from it whether they may touch the table.",
        mend: "See the code of the diagnostic itself.";
    BAD_PROTOCOL = 3101 Error "malformed protocol",
        rule: "Versions start at 1. `readerFeatures` is present exactly at reader 3, and `writerFeatures` exactly at writer 7. Reader 3 needs writer 7. A feature that readers need is in both lists.",
        why: "Clients would disagree on what they must implement.",
        mend: "Correct the versions or the lists.";
    UNKNOWN_VERSION = 3102 Warning "unknown protocol version",
        rule: "The highest versions are reader 3 and writer 7.",
        why: "A later protocol may have rules that dat does not know.",
        mend: "Check the numbers, or use a newer dat.";
    UNKNOWN_FEATURE = 3103 Warning "unknown feature",
        rule: "dat checks the features that the protocol has ratified.",
        why: "The feature may add rules, or change those that dat checks.",
        mend: "Check the spelling. To accept it, pass `--diagnostic-level 3103 info info`.";
    FEATURE_NOT_LISTED = 3104 Error "feature in use that the protocol lacks",
        rule: "A table that uses a feature has a protocol that lists or implies it.",
        why: "Clients that lack the feature do not refuse the table, and misread or damage it.",
        mend: "Add the feature to the protocol, as Spark does for the property `delta.feature.NAME` = `supported`.";
    FEATURE_CONFLICT = 3105 Error "features that do not go together",
        rule: "A feature is listed with those that it needs, and not with those that it excludes.",
        why: "The protocol gives the combination no meaning.",
        mend: "Add or drop the feature that the message names.";
    INERT = 3106 Info "setting with no effect",
        rule: "A property or column key counts only if the protocol supports its feature.",
        why: "Writers ignore it now, and may start to obey it when the protocol is upgraded.",
        mend: "Upgrade the protocol, or remove the setting.";
    FEATURE_NAME = 3107 Info "preview name, or writer feature listed for readers",
        rule: "Features go by their ratified names, and those that only writers need stay out of `readerFeatures`.",
        why: "Some readers refuse a name that they do not expect.",
        mend: "List the feature as the protocol does.";
    DROPPED_IN_USE = 3108 Error "feature dropped while in use",
        rule: "When a feature leaves the protocol, no live file needs it.",
        why: "Readers without the feature would now accept the table and misread it.",
        mend: "Rewrite the files first.";
    UNLISTED_FOR_READERS = 3109 Info "column mapping listed only for writers",
        rule: "At reader 3, `columnMapping` belongs in both lists. Delta 3.1 left it out of `readerFeatures` for Iceberg tables.",
        why: "A reader that goes by the list finds no columns.",
        mend: "Add it to `readerFeatures`.";

    TABLE = 3200 Error "the metaData action",
        rule: "`metaData` describes a Parquet table with usable properties.",
        why: "Readers and writers act on it.",
        mend: "See the code of the diagnostic itself.";
    BAD_FORMAT = 3201 Warning "format other than Parquet",
        rule: "`format.provider` is `parquet` in every known table.",
        why: "dat reads no other format, so the data is not checked.",
        mend: "Write `parquet`.";
    BAD_PROPERTY = 3202 Error "bad table property",
        rule: "A property that the protocol defines has a value that it allows. It is only a warning if just Spark refuses the value.",
        why: "Clients fail on it, or guess.",
        mend: "Correct or remove the property, with `ALTER TABLE ... SET TBLPROPERTIES` or `UNSET TBLPROPERTIES`.";
    BAD_PARTITION_COLUMN = 3203 Error "bad partition column",
        rule: "Each partition column is named once, is in the schema and has a primitive type other than variant.",
        why: "Its values cannot be read.",
        mend: "Correct `partitionColumns`.";
    ODD_ID = 3204 Info "table id that is no GUID, or that changes",
        rule: "`id` is a GUID that stays with the table.",
        why: "Streaming readers take another id for another table.",
        mend: "Keep the id when the metadata changes.";
    LATE_SCHEMA = 3205 Info "schema that comes after the first commit",
        rule: "`schemaString` is required, but Databricks pipelines create an empty table without one and add it later.",
        why: "The versions before it cannot be read.",
        mend: "Nothing.";

    SCHEMA = 3300 Error "the schema",
        rule: "`schemaString` is a well-formed struct type, and changes only in ways that keep old files readable.",
        why: "It gives every value its meaning.",
        mend: "See the code of the diagnostic itself.";
    BAD_SCHEMA = 3301 Error "malformed schema",
        rule: "`schemaString` holds a struct type in JSON. Each field has `name`, `type`, `nullable` and `metadata`, and each type is one of the protocol's.",
        why: "No reader can open the table.",
        mend: "Correct the part that the message names.";
    DUPLICATE_COLUMN = 3302 Error "duplicate column",
        rule: "The names in a struct are unique, ignoring case.",
        why: "Delta finds columns without regard to case.",
        mend: "Rename one of them.";
    BAD_COLUMN_METADATA = 3303 Error "bad column metadata",
        rule: "The keys for invariants, generated columns, identity columns and defaults have the types and values that the protocol gives them. A column is not added together with its default.",
        why: "Writers cannot enforce them.",
        mend: "Correct the key that the message names.";
    ILLEGAL_CHANGE = 3304 Error "schema change that older files do not fit",
        rule: "While a file is live, the partition columns stay as they are and a column's type changes only by recorded type widening.",
        why: "The file would be read wrongly, or not at all.",
        mend: "Restore the version before the change, and make the change by rewriting the table.";
    BAD_TYPE_CHANGE = 3305 Error "bad record of a type change",
        rule: "`delta.typeChanges` lists `fromType` and `toType` pairs that the protocol allows, each with a `fieldPath` that exists.",
        why: "A reader must refuse a change that it does not support.",
        mend: "Correct the record, or rewrite the files and remove it.";
    VOID_WRITTEN = 3306 Error "data written under a void that forbids it",
        rule: "No data file is added while void is inside an array or map, or is all that a struct or the table has.",
        why: "Parquet cannot hold such rows.",
        mend: "Give the column a type first.";
    TOO_DEEP = 3307 Warning "nesting beyond dat's limit",
        rule: "dat reads a schema whose JSON nests up to 127 levels, which is 41 structs, and variants of up to 128.",
        why: "The protocol sets no limit, but the table's rows are not checked.",
        mend: "Flatten the type. Many engines have limits of their own.";
    FRESH_PHYSICAL_NAMES = 3308 Warning "column mapping that hides every old value",
        rule: "When column mapping is switched on, a column keeps its values only if its physical name is the name that it had.",
        why: "The live files read as all null. The log does not show whether the columns were meant to be dropped and added again.",
        mend: "Use each column's name as its physical name, or rewrite the files in the same commit.";
    REPLACED_COLUMN = 3311 Warning "column replaced without column mapping",
        rule: "Without column mapping, a column is renamed only by rewriting the files that hold it.",
        why: "The new column reads as null in the live files, and the old one's values are out of reach. The protocol allows that, but it is hardly meant.",
        mend: "Switch column mapping on before the rename, or rewrite the files in the same commit.";
    SMALL_INTEGER_WIDENED = 3312 Info "byte or short widened without type widening",
        rule: "A type changes only by type widening, but Spark turns a byte into a short, and either into an integer, when it merges schemas. Parquet stores all three as int32.",
        why: "A reader that demands the schema's exact annotation refuses the older files.",
        mend: "Nothing, or rewrite the older files.";

    MAPPING = 3400 Error "column mapping",
        rule: "Under column mapping each field has an id and a physical name of its own, for good.",
        why: "Files are matched to columns by them.",
        mend: "See the code of the diagnostic itself.";
    UNMAPPED_FIELD = 3401 Error "field without an id or physical name",
        rule: "Every field at any depth has `delta.columnMapping.physicalName` and a 32-bit `delta.columnMapping.id`.",
        why: "The field cannot be found in data files.",
        mend: "Assign both.";
    MAPPING_REUSED = 3402 Error "id or physical name used twice",
        rule: "An id and a physical path belong to one field, and to each other, in every version.",
        why: "One column would show another's data.",
        mend: "Give a new column a new id and name, and keep both on a rename.";
    MAX_COLUMN_ID = 3403 Error "wrong maxColumnId",
        rule: "`delta.columnMapping.maxColumnId` is at least the largest id, and never falls.",
        why: "The next writer would hand out an id that is taken.",
        mend: "Raise it in the commit that adds the column.";
}
