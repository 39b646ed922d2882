//! Codes 1000 to 1999: mistakes in a spec.

codes! {
    SPEC = 1000 Error "a mistake in a spec",
        rule: "A spec follows docs/spec.md, and the table that it describes follows the Delta protocol.",
        why: "A reference table is only as right as its spec, so dat builds nothing from one that is in doubt.",
        mend: "See the code of the diagnostic itself.";

    TEXT = 1100 Error "the file's text",
        rule: "A spec is one YAML or JSON document, in UTF-8.",
        why: "Nothing else can be checked until the file has been read.",
        mend: "See the code of the diagnostic itself.";
    SYNTAX = 1101 Error "not valid YAML",
        rule: "A spec is one YAML or JSON document, in UTF-8.",
        why: "Text that does not parse has no meaning to build.",
        mend: "Quote any value that holds `: `, ` #` or, inside brackets, a comma; and save the file as UTF-8.";
    DUPLICATE_KEY = 1102 Error "duplicate key",
        rule: "A mapping has each key once, however the key is quoted.",
        why: "YAML readers would keep one of the two values and silently drop the other.",
        mend: "Remove or rename one of the keys.";
    LIMIT = 1103 Error "past a limit",
        rule: "A spec stays within the limits that docs/spec.md lists.",
        why: "A few lines can ask for unbounded work, which would hang a build that others share.",
        mend: "Make the spec smaller, or split it into several.";
    TEMPLATE = 1104 Error "bad template",
        rule: "A template is valid MiniJinja and names only what `matrix`, `vars` or `repeat` defines.",
        why: "An undefined name would otherwise expand to nothing and change the table.",
        mend: "Define the name or correct it. For literal braces write {{ '{{' }}.";

    SHAPE = 1200 Error "the spec's keys",
        rule: "A spec has the keys of docs/spec.md, each with the kind of value listed there.",
        why: "A key that is ignored would make a table other than the one its reviewer saw.",
        mend: "See the code of the diagnostic itself.";
    UNKNOWN_KEY = 1201 Error "unknown key",
        rule: "Every key is one that docs/spec.md lists for its place. Top-level keys that start with `x-` are free.",
        why: "A misspelt key would otherwise be ignored, and the table would test nothing.",
        mend: "Use the suggested key, or remove this one.";
    MISSING_KEY = 1202 Error "missing key",
        rule: "A spec has `schema` and `commits`, each commit has an operation, and each operation has what it needs.",
        why: "There is no safe default for these.",
        mend: "Add the key that the message names.";
    WRONG_KIND = 1203 Error "wrong kind of value",
        rule: "Each key takes a particular kind of value: a list, a mapping, a number, or one of a few words.",
        why: "Guessing what was meant could build another table.",
        mend: "Write the kind of value that the message asks for.";
    CONFLICTING_KEYS = 1204 Error "keys that exclude each other",
        rule: "Of keys that are alternatives, such as two operations or `at` and `after`, only one is given.",
        why: "One of them would have to be ignored.",
        mend: "Keep one. Two operations are two commits.";
    BAD_NAME = 1205 Error "unusable name",
        rule: "Names of tables, reads and matrix values have only letters, digits, `_` and `-`.",
        why: "These names become folders and files on every system that unpacks the suite.",
        mend: "Choose another name.";
    DUPLICATE_NAME = 1206 Error "two things with one name",
        rule: "Table names are unique in a build, and check names in a table, ignoring case.",
        why: "One would overwrite the other.",
        mend: "Rename one of them.";
    UNKNOWN_REQUIREMENT = 1207 Error "unknown requirement",
        rule: "Each id under `covers` is one that `dat coverage` lists.",
        why: "A misspelt id would leave the rule that it means without cover.",
        mend: "Use the suggested id, or remove this one.";

    ROWS = 1300 Error "columns, rows and values",
        rule: "Rows fit the table's schema exactly.",
        why: "A value that was silently changed would make the expected rows wrong.",
        mend: "See the code of the diagnostic itself.";
    BAD_TYPE = 1301 Error "bad type",
        rule: "A type is spelt as in Spark SQL and is one that Delta has.",
        why: "The type decides what each value means.",
        mend: "Correct the type. Quote it if it holds `: `, or a comma inside braces.";
    UNKNOWN_COLUMN = 1302 Error "unknown column",
        rule: "A column that is named is in the schema as it stands at that version.",
        why: "Its values would have nowhere to go.",
        mend: "Use the suggested name. In an expression, text needs SQL's single quotes.";
    ROW_LENGTH = 1303 Error "row of the wrong length",
        rule: "A row written as a list has one value for each column.",
        why: "With one missing, the rest would land in the wrong columns.",
        mend: "Add the missing values, or write the row as a mapping, which may leave columns out.";
    BAD_VALUE = 1304 Error "value that does not fit",
        rule: "A value fits its column without being rounded, wrapped or cut.",
        why: "The expected rows must be the rows that the author wrote.",
        mend: "Change the value, or widen the column.";
    NULL_IN_NOT_NULL = 1305 Error "null in a `not null` column",
        rule: "A column, field, element or map key that is not nullable always has a value.",
        why: "Readers may assume so, and skip the test for null.",
        mend: "Give a value, or drop `not null`.";
    DUPLICATE_COLUMN = 1306 Error "duplicate column",
        rule: "Column names are unique, ignoring case.",
        why: "Delta finds columns without regard to case.",
        mend: "Rename or remove one of them.";
    INPUT_FILE = 1307 Error "unusable input file",
        rule: "`from` names a readable Parquet file, by a path relative to the spec, whose columns fit the table.",
        why: "Its rows are the table's rows.",
        mend: "Correct the path, or the schema.";
    INPUT_MISMATCH = 1308 Error "given columns that the table does not take",
        rule: "Each column of a `query` or of `columns` goes into a column of the table that can store its type.",
        why: "A writer would have to drop the column or make up its values.",
        mend: "Correct the columns, set `merge_schema`, or move the write to `refuses`.";

    EXPRESSION = 1400 Error "expressions",
        rule: "An expression is in the subset of Spark SQL that docs/expressions.md lists.",
        why: "dat works out every answer itself, so it takes only SQL whose meaning it knows.",
        mend: "See the code of the diagnostic itself.";
    BAD_EXPRESSION = 1401 Error "bad expression",
        rule: "An expression parses, and uses only the operators and functions of docs/expressions.md.",
        why: "dat works out every answer itself, so it takes only SQL whose meaning it knows.",
        mend: "Correct the SQL, or say it with what the subset has.";
    ILL_TYPED = 1402 Error "ill-typed expression",
        rule: "Operands have types that their operator takes; a condition is boolean; a result can be stored in its column.",
        why: "Engines differ in what they make of the rest.",
        mend: "Add a CAST, or use a literal of the right type.";
    EVALUATION = 1403 Error "expression that fails on a row",
        rule: "Overflow, division by zero and a cast that cannot be made are errors, as in ANSI SQL.",
        why: "There is no right value to store.",
        mend: "Guard the expression with CASE, or change the data.";
    BAD_STATEMENT = 1404 Error "bad SQL statement",
        rule: "The text of `sql`, of `query` or of a list of columns is SQL of a form that docs/sql.md lists.",
        why: "dat turns each statement into one of its own operations.",
        mend: "Correct the SQL, or write the operation in YAML.";

    TABLE_RULES = 1500 Error "the table's own rules",
        rule: "Each commit is one that a correct Delta writer could make.",
        why: "Readers owe nothing to a table that breaks the protocol. `tamper` with `invalid` makes one on purpose.",
        mend: "See the code of the diagnostic itself.";
    PROTOCOL_TOO_LOW = 1501 Error "protocol that does not serve",
        rule: "`protocol` is a pair that the protocol allows, and high enough for every feature in use.",
        why: "Readers and writers decide from it what they must implement.",
        mend: "Raise it, or leave it out to get the lowest that serves.";
    FEATURE = 1502 Error "feature used wrongly",
        rule: "A feature is known, is switched on before it is used, and is not combined with one that it excludes.",
        why: "The protocol gives no meaning to the table otherwise.",
        mend: "Set the property that the message names, or remove the step that needs it.";
    BAD_PROPERTY = 1503 Error "bad table property",
        rule: "A property that the protocol defines has a value that it allows; those that writers maintain are left to dat.",
        why: "Readers act on these values.",
        mend: "Correct or remove the property.";
    CONSTRAINT = 1504 Error "row that breaks a constraint",
        rule: "Every row satisfies the table's CHECK constraints, invariants, generated columns and identity columns.",
        why: "A correct writer would refuse the commit.",
        mend: "Change the row, or the constraint.";
    ILLEGAL_COMMIT = 1505 Error "commit that the table does not allow",
        rule: "An operation is possible on the table as it stands: no deletes when it is append-only, no restore of vacuumed files, no ambiguous merge.",
        why: "A correct writer would refuse the commit.",
        mend: "Change the commit, or what comes before it.";
    ILLEGAL_SCHEMA = 1506 Error "schema or schema change that Delta forbids",
        rule: "Partition columns are primitive; renaming and dropping need column mapping; a type only widens; a column in use stays.",
        why: "Existing files would be read wrongly.",
        mend: "Enable the feature that the message names, or use `overwrite` with a new `schema`.";
    COMMIT_TIME = 1507 Error "bad commit time",
        rule: "Commit times are whole milliseconds from 1970 on, and each is later than the one before.",
        why: "Time travel and the change feed order commits by them.",
        mend: "Change `at` or `after`.";
    UPKEEP = 1508 Error "upkeep that cannot be done",
        rule: "`clean_log` needs a checkpoint, a compaction covers at least two commits, and a checkpoint's options suit its format.",
        why: "The step would otherwise do nothing, and the table would test nothing.",
        mend: "Add what the step needs, or remove it.";
    TAMPER = 1509 Error "tampering that cannot be done",
        rule: "A `tamper` target exists inside the table's folder, and edits that lose rows come with `invalid`.",
        why: "An edit that misses tests nothing, and one that loses rows makes the expected rows wrong.",
        mend: "Correct the target, or add `invalid`.";
    SCENARIO = 1510 Error "scenario that cannot be run",
        rule: "A `live` scenario disturbs the engine in a way that can happen, on a table that dat can serve.",
        why: "A scenario whose fault can never hit would pass every engine.",
        mend: "Change its `engine`, `meanwhile` or `fault` as the message says.";
    CATALOG_STATE = 1511 Error "state that no catalog can be in",
        rule: "Only a catalog-managed table has unpublished or rejected commits. Commits are published in order, and the catalog holds each until it is.",
        why: "The protocol gives readers no rule for such a table.",
        mend: "Change `published`, `in_catalog`, `staged`, `rejected` or `past_catalog` as the message says.";

    ANSWERS = 1600 Error "reads and expectations",
        rule: "What readers are asked has an answer, and the author agrees with it.",
        why: "The answers are the product.",
        mend: "See the code of the diagnostic itself.";
    EXPECT_FAILED = 1601 Error "failed `expect`",
        rule: "Every matcher of an `expect` holds on the rows that dat works out.",
        why: "It is a second opinion: when the two differ, the spec does not say what its author thinks.",
        mend: "Read the diff, then correct the commits or the expectation.";
    UNREADABLE = 1602 Error "read that has no answer",
        rule: "A read asks for a version, time or range of changes that the table still has, unless it expects an error.",
        why: "No reader could return rows for it.",
        mend: "Ask for something else, or add `expect: {error: CODE}`.";
    EDIT_CHANGES_ANSWER = 1603 Error "edit that changes an answer",
        rule: "With `tamper` and raw `actions` applied, a correct reader still gives every answer that the commits lead to.",
        why: "Expected answers come from the commits alone, so a correct reader would fail the check.",
        mend: "Make the edit harmless, ask for less with `versions` and `reads`, or add `invalid`.";
    WRONG_DIAGNOSTICS = 1604 Error "wrong `diagnostics`",
        rule: "`diagnostics` lists exactly the warning and error codes that `dat validate` gives for the table.",
        why: "The list is published with the table, and validators are tested against it.",
        mend: "Read what the validator found, then correct the list or the spec.";
}
