//! What people type from Spark, pandas and SQL habit, and the line that says the same in a spec.

/// Words that a spec does not have, and the line to type in their place.
struct Habit {
    /// The words, in lower case and without `_`. Spaces part them.
    words: &'static str,
    line: &'static str,
    /// Why the line looks so unlike the words, if that needs saying.
    reason: Option<&'static str>,
}

const fn habit(words: &'static str, line: &'static str) -> Habit {
    Habit { words, line, reason: None }
}

impl Habit {
    const fn because(self, reason: &'static str) -> Self {
        Self { reason: Some(reason), ..self }
    }

    fn key(&self) -> &'static str {
        self.line.split_once(':').map_or(self.line, |(key, _)| key)
    }
}

const APPEND: &str = "append: [[1, a], [2, b]]";
const STATEMENT: &str = "sql: DELETE FROM t WHERE id = 1";
const UPKEEP: &str = "upkeep makes no version, so it stands beside an operation";

const OF_TABLE: &[Habit] = &[
    habit("columns fields cols dtypes ddl", "schema: {id: int, name: string}"),
    habit("operations ops steps history rows data values", "commits: [append: [[1, a], [2, b]]]"),
    habit("expect expected assert", "commits: [{append: [[1, a]], expect: {count: 1}}]")
        .because("`expect` stands on a commit or a read"),
    habit("primarykey key keys", "commits: [create, merge: {rows: [[1, a]], key: id}]")
        .because("a Delta table has no key, but a merge takes one"),
    habit("partitions partitioncols partitioncolumns", "partition_by: [name]"),
    habit("configuration config conf options tblproperties", "properties: {delta.appendOnly: true}"),
    habit("constraints constraint check checks", "properties: {delta.constraints.positive: id > 0}"),
    habit("queries query tests", "reads: [{name: first, where: id = 1}]"),
];

const OF_OPERATION: &[Habit] = &[
    habit("insert insertinto add load rows data values", APPEND),
    habit("op operation type action mode", APPEND).because("the operation's name is the key"),
    habit("version", APPEND).because("a commit's version is its place in the list"),
    habit("statement query", STATEMENT),
    habit("replace insertoverwrite", "overwrite: [[1, a], [2, b]]"),
    habit("replacewhere", "overwrite: {where: id = 1, rows: [[1, a]]}"),
    habit("remove deletefrom where condition predicate", "delete: id = 1"),
    habit("clear", "truncate: {}"),
    habit("set", "update: {values: {name: x}, where: id = 1}"),
    habit("upsert mergeinto", "merge: {rows: [[1, a]], key: id}"),
    habit("addcolumn addcolumns altertable", "alter: {add_columns: {age: int}}"),
    habit("dropcolumn dropcolumns", "alter: {drop_columns: [name]}"),
    habit("rename renamecolumn renamecolumns", "alter: {rename_columns: {name: title}}"),
    habit("properties tblproperties setproperties", "alter: {set_properties: {delta.appendOnly: true}}"),
    habit("constraints addconstraint addconstraints", "alter: {add_constraints: {positive: id > 0}}"),
    habit("compact compaction", "optimize: {}"),
    habit("zorder zorderby", "optimize: {zorder_by: [id]}"),
    habit("rollback revert", "restore: 0"),
];

const OF_COMMIT: &[Habit] = &[
    habit("mergeschema schemamode schema", "evolve: {add_columns: {age: int}}"),
    habit("timestamp time date", "at: 2024-03-01T09:00:00Z"),
    habit("checkpoint", "then: [checkpoint]").because(UPKEEP),
    habit("vacuum", "then: [vacuum]").because(UPKEEP),
    habit("checksum crc", "then: [checksum]").because(UPKEEP),
    habit("cleanlog cleanup cleanupmetadata", "then: [checkpoint, clean_log]").because(UPKEEP),
    habit("expected assert result", "expect: {rows: [[1, a]]}"),
    habit("txnappid txnversion transaction", "txn: {app: loader, version: 1}"),
];

const OF_ALTER: &[Habit] = &[
    habit("add addcolumn", "add_columns: {age: int}"),
    habit("drop dropcolumn", "drop_columns: [name]"),
    habit("rename renamecolumn", "rename_columns: {name: title}"),
    habit("properties tblproperties settblproperties", "set_properties: {delta.appendOnly: true}"),
    habit("constraints addconstraint check", "add_constraints: {positive: id > 0}"),
];

const OF_READ: &[Habit] = &[
    habit("timestampasof", "timestamp: 2024-01-01T00:00:00Z"),
    habit("versionasof asof", "version: 0"),
    habit("select projection", "columns: [id]"),
];

const OF_WHERE: &[Habit] = &[
    habit("condition predicate filter replacewhere if", "where: id = 1"),
    habit("zorder zorderby", "zorder_by: [id]"),
    habit("partitionoverwritemode", "dynamic: true"),
];

const OF_ROWS: &[Habit] = &[
    habit("values data records source using", "rows: [[1, a]]"),
    habit("sql select", "query: SELECT id, 'a' FROM range(3)"),
    habit("mergeschema schemamode schemaevolution", "merge_schema: true"),
];

const OF_MERGE: &[Habit] =
    &[habit("keys", "key: [id]"), habit("condition predicate where", "on: target.id = source.id")];

const OF_EXPECT: &[Habit] = &[
    habit("numrows rowcount length size", "count: 1"),
    habit("key keys primarykey distinct", "unique: [id]"),
    habit("dtypes types", "schema: {id: int, name: string}"),
    habit("select subset", "columns: [id]"),
    habit("atol abs approx", "tolerance: 0.001"),
    habit("rtol rel", "relative_tolerance: 1e-9"),
    habit("cdf cdc feed changefeed", "changes: {from: 1, count: 2}"),
];

const OF_COLUMN: &[Habit] =
    &[habit("check constraint", "invariant: id > 0"), habit("notnull required", "nullable: false")];

/// The habits of each kind of mapping, after a key by which that kind is known. The first line that starts with
/// a key is also that key's example.
const HABITS: &[(&str, &[Habit])] = &[
    ("past_catalog", OF_TABLE),
    ("merge", OF_OPERATION),
    ("file_time", OF_COMMIT),
    ("generate", OF_ROWS),
    ("values", &[habit("updates assignments", "set: {name: upper(name)}")]),
    ("when_matched", OF_MERGE),
    ("add_columns", OF_ALTER),
    ("changes", OF_READ),
    ("where", OF_WHERE),
    (
        "version",
        &[habit("timestamp timestampasof", "version: 0").because("this takes a version, and no time")],
    ),
    ("excludes", OF_EXPECT),
    ("invariant", OF_COLUMN),
];

/// The habits whose lines can stand in a mapping that takes the `known` keys.
fn habits_within(known: &[&str]) -> Vec<&'static Habit> {
    let mut found = Vec::new();
    for (telltale_key, habits) in HABITS {
        if known.contains(telltale_key) {
            found.extend(habits.iter().filter(|habit| known.contains(&habit.key())));
        }
    }
    found
}

/// What to write in place of an unknown key, in a mapping that takes the `known` keys.
pub fn instead_of_key(typed: &str, known: &[&str]) -> Option<String> {
    if typed.trim().contains(' ') && known.contains(&"sql") {
        return Some(format!("a statement of SQL has the key `sql`; write `{STATEMENT}`"));
    }
    let word = typed.split_whitespace().next()?.replace(['_', '-'], "").to_lowercase();
    for habit in habits_within(known) {
        if habit.words.split(' ').any(|other| other == word) {
            return Some(match habit.reason {
                Some(reason) => format!("{reason}; write `{}`", habit.line),
                None => format!("write `{}`", habit.line),
            });
        }
    }
    None
}

/// A help line that shows one of the `known` keys of a mapping with a value.
pub fn example_of_key(key: &str, known: &[&str]) -> Option<String> {
    let habit = habits_within(known).into_iter().find(|habit| habit.key() == key)?;
    Some(format!("write it as in `{}`", habit.line))
}

/// What to write in place of the words that follow a column's type in SQL.
pub fn instead_of_clause(definition: &str) -> Option<String> {
    // An identity column is `GENERATED` too, so it comes first.
    const CLAUSES: [(&str, &str); 6] = [
        ("identity", "{type: long, identity: {start: 1, step: 1}}"),
        ("generated", "{type: long, generated: id * 2}"),
        ("default", "{type: long, default: 0}"),
        ("comment", "{type: long, comment: The text}"),
        ("check", "{type: long, invariant: id > 0}"),
        ("primary", "long not null"),
    ];
    let definition = definition.to_lowercase();
    let words: Vec<&str> = definition.split([' ', '\n', '(', ')', ',']).collect();
    let (_, line) = CLAUSES.iter().find(|(clause, _)| words[1..].contains(clause))?;
    Some(format!("write the column as in `total: {line}`"))
}

/// What to write in place of rows that are given as in `range(10)`.
pub fn instead_of_range(text: &str) -> Option<String> {
    text.contains("range(").then(|| "write `{generate: {count: 10, columns: {id: i}}}`".to_owned())
}

/// Whether this is what Python or pandas calls a missing value.
pub fn is_foreign_null(text: &str) -> bool {
    matches!(text, "None" | "NaT" | "NaN" | "nan" | "NA" | "<NA>" | "pd.NA" | "np.nan" | "nil")
}
