//! `dat import --mask` leaves nothing of a table but its shape.
//!
//! A mask is drawn at random, so each assertion here holds for every draw. The canaries are long enough that none
//! can be drawn by chance.

use std::collections::BTreeSet;
use std::path::Path;

use delta_dat::internals::{StoredTable, Value, arrays};

use super::TABLE;
use crate::support::{Project, Ran, rows_at};

/// A table with `canary` in every text and `7319046` in every number, but for the names, which have `secret`.
const CANARIES: &str = r#"
schema:
  secret_id: {type: long, identity: {start: 731904600001, step: 731904600002, allow_explicit: true}}
  secret_text:
    type: string
    comment: canary comment
    default: "'canary default' /* canary remark */"
    invariant: secret_text <> 'canary invariant'
    metadata: {canary_key: {canary_inner: [canary item, 731904600003, 7319046.5]}, delta.canary: canary}
  secret_part: string
  secret_bytes: binary
  secret_price: decimal(20,4)
  secret_ratio: double
  secret_day: date
  secret_time: timestamp
  secret_wait: interval second
  secret_nest: "struct<secret_list array<varchar(30)>, secret_map map<string, long>>"
  secret_any: variant
  secret_own: "udt<struct<secret_x string>, class 'canary.Class'>"
  secret_made: {type: string, generated: "concat('canary made', secret_part)"}
  canary_column: string
partition_by: [secret_part]
features: [{name: canaryFeature, kind: writer}]
properties:
  delta.columnMapping.mode: name
  delta.enableDeletionVectors: true
  delta.dataSkippingStatsColumns: secret_price, secret_nest.secret_list, canary_column
  delta.constraints.secret_rule: secret_price < 7319046999.5 AND secret_day > DATE '1931-07-03' AND secret_part != 'canary'
  delta.constraints.secret_other: canary_column IS NULL OR canary_column != 'canary'
  delta.isolationLevel: canary level
  canary.owner: canary person
commits:
  - append:
      - secret_id: 731904600004
        secret_text: canary text
        secret_part: canary partition
        secret_bytes: canary bytes
        secret_price: 7319046123.4567
        secret_ratio: 7319046.123
        secret_day: 1931-07-04
        secret_time: 1931-07-04T07:31:09.731904Z
        secret_wait: "731904612.5"
        secret_nest: [[canary item], {canary key: 731904600005}]
        secret_any: {canary field: [canary variant, 731904600006, 7319046.25]}
        secret_own: [canary own]
        canary_column: canary left out
      - {secret_text: canary deleted, secret_part: canary partition, secret_price: 1, secret_day: 1999-01-01}
    at: 1999-07-31T07:31:09Z
    txn: {app: canary application, version: 731904600007}
    domains: {canary domain: '{"canary": 731904600008}'}
    actions: [{canaryAction: {canary: 1}}]
  - delete: secret_text = 'canary deleted'
  - update: {set: {secret_text: "'canary update'"}, where: secret_price > 1}
  - append:
      generate:
        count: 20
        columns:
          secret_text: concat('canary formula', CAST(i AS STRING))
          secret_part: "'canary other'"
          secret_price: i
          secret_day: DATE '1999-01-01'
  - alter: {rename_columns: {secret_ratio: secret_renamed}, set_comments: {secret_part: canary later}}
tamper:
  - {edit: {commit: 0}, action: add, set: {canaryField: canary, tags: {canary: canary}}}
  - {edit: {commit: 0}, action: commitInfo, set: {operation: canary operation, userName: canary user}}
  - {edit: {commit: 4}, action: metaData, set: {name: canary table, description: canary description}}
  - {replace: _delta_log/canary.txt, text: canary}
"#;

fn assert_lacks(ran: &Ran, canaries: &[&str]) {
    let output = format!("{}{}", ran.stdout, ran.stderr).to_lowercase();
    for canary in canaries {
        assert!(!output.contains(canary), "{canary:?} is in:\n{output}");
    }
}

#[test]
fn no_canary_survives() {
    let project = Project::with_specs(&[("canary_folder", CANARIES)]);
    project.dat(&["build"]).exits(0);
    let table = "out/tables/generated/canary_folder/delta";
    let columns = "secret_id,secret_text,secret_bytes,secret_price,secret_renamed,secret_day,secret_time,\
        secret_wait,secret_nest,secret_any,secret_own,secret_made";
    let narrowed = ["import", table, "--columns", columns, "--where", "secret_text != 'canary condition'"];
    // `Y2FuYXJ5` and `63616e617279` are `canary` in base 64 and in hexadecimal.
    let canaries = [
        "canary",
        "y2fuyxj5",
        "63616e617279",
        "73190460",
        "7319046.",
        "7319046123",
        "1931-07-04t07:31",
        "1999-07-31t07",
    ];

    let plain = project.dat(&narrowed).exits(0);
    for kept in ["canary text", "canary deleted", "canary condition", "731904600005", "1999-07-31T07"] {
        assert!(plain.stdout.contains(kept), "{kept} is not in:\n{}", plain.stdout);
    }
    let masked = project.dat(&[&narrowed[..], &["--mask"]].concat()).exits(0);
    assert_lacks(&masked, &canaries);
    assert!(masked.stdout.contains("secret_rule: secret_price < "), "{}", masked.stdout);

    for arguments in [&narrowed[..], &["import", table]] {
        let renamed = project.dat(&[arguments, &["--mask-names"]].concat()).exits(0);
        assert_lacks(&renamed, &canaries);
        assert_lacks(&renamed, &["secret"]);
        Project::built(&renamed.stdout);
        let kept = [
            "comment: ",
            "default: ",
            "invariant: ",
            "delta.constraints.",
            "rename_columns",
            "txn: ",
            "domains: ",
        ];
        for key in kept {
            assert!(renamed.stdout.contains(key), "{key} is not in:\n{}", renamed.stdout);
        }
    }
}

#[test]
fn no_canary_survives_in_the_faults_of_a_broken_table() {
    let faults = "
  - {edit: {commit: 3}, action: add, set: {stats.numRecords: 731904600009}}
  - {edit: {commit: 2}, action: add, set: {partitionValues.canary_key: canary value}}
  - {edit: {commit: 4}, action: metaData, set: {format.provider: canary}}
  - {replace: _delta_log/_last_checkpoint, text: canary hint}
invalid: DAT_BROKEN";
    let project = Project::built(&format!("{CANARIES}{faults}"));
    let ran = project.dat(&["import", "out/tables/invalid/t/delta", "--mask-names"]).exits(0);
    assert_lacks(&ran, &["canary", "secret", "73190460"]);
    ran.says("diagnostics: [3103, 3201, 4201, 5201, 8101]");
}

/// The masked import of a spec's table, and the project in which that is built.
fn masked(project: &Project, option: &str) -> (Ran, Project) {
    let ran = project.dat(&["import", TABLE, option]).exits(0);
    let again = Project::built(&ran.stdout);
    (ran, again)
}

/// The rows of a version, in the order of their first column.
fn sorted_rows(root: &Path, version: u64) -> Vec<Vec<Value>> {
    let read = rows_at(&StoredTable::open(root).unwrap(), version).unwrap();
    let mut rows = Vec::new();
    for batch in &read.batches {
        rows.extend((0..batch.num_rows()).map(|row| arrays::row_at(batch.columns(), row, &read.schema)));
    }
    rows.sort_by(|a, b| a[0].compare(&b[0]).unwrap());
    rows
}

/// What a mask keeps of one value.
fn shape(value: &Value) -> String {
    match value {
        Value::String(text) => text.chars().map(shape_of_char).collect(),
        Value::Binary(bytes) => format!("{} bytes", bytes.len()),
        Value::Integer(number) => format!("{} {}", number.signum(), i32::try_from(*number).is_ok()),
        Value::Decimal { unscaled, .. } => unscaled.signum().to_string(),
        Value::Double(number) => format!("{:?} {}", number.classify(), number.is_sign_negative()),
        Value::Date(day) => day.signum().to_string(),
        Value::Timestamp(micros) => format!("{} {}", *micros < 0, micros % 1000 == 0),
        Value::Array(items) => format!("{:?}", items.iter().map(shape).collect::<Vec<_>>()),
        other => other.to_string(),
    }
}

fn shape_of_char(c: char) -> String {
    match c {
        '0'..='9' => "digit".to_owned(),
        'a'..='z' => "small".to_owned(),
        'A'..='Z' => "capital".to_owned(),
        '\u{300}'..='\u{36f}' | '\0'..='\u{bf}' => c.to_string(),
        _ => format!("{} bytes", c.len_utf8()),
    }
}

fn random_text(random: &mut fastrand::Rng) -> String {
    let pieces =
        ["", "a", "b", "Zq", "07", " ", "%20", "/", "'", "é", "e\u{301}", "語", "😀", "\n", "survivor"];
    let text: String = (0..random.usize(..5)).map(|_| pieces[random.usize(..pieces.len())]).collect();
    serde_json::Value::from(text).to_string()
}

fn random_row(id: usize, random: &mut fastrand::Rng) -> String {
    let mut cells = [
        random_text(random),
        format!("{{hex: \"{:04x}\"}}", random.u16(..)),
        random.i8(..).to_string(),
        (random.i64(..) >> random.u8(..64)).to_string(),
        format!("{}.{:02}", random.i16(-999..=999), random.u8(..100)),
        [".nan", "-0.0", ".inf", "1.5", "-2.25e30", "1e-310"][random.usize(..6)].to_owned(),
        format!("{}-03-{:02}", random.u16(1000..3000), random.u8(1..29)),
        format!(
            "19{}-12-31T23:59:{:02}.{}Z",
            random.u8(68..72),
            random.u8(..60),
            ["5", "000123"][random.usize(..2)]
        ),
        format!("[{}, null]", random_text(random)),
        random.bool().to_string(),
    ];
    cells[random.usize(..cells.len())] = "null".to_owned();
    format!("[{id}, {}]", cells.join(", "))
}

fn random_spec(random: &mut fastrand::Rng) -> String {
    let mut spec = format!(
        "schema: {{id: long, s: string, raw: binary, tiny: byte, n: long, d: 'decimal(5,2)', f: double, day: date,
  t: timestamp, list: array<string>, flag: boolean}}
partition_by: [{}]\nproperties: {{delta.enableDeletionVectors: {}}}\ncommits:\n",
        ["", "flag", "day"][random.usize(..3)],
        random.bool()
    );
    for commit in 0..3 {
        let rows: Vec<String> = (1..=15).map(|row| random_row(commit * 15 + row, random)).collect();
        spec += &format!("  - append: [{}]\n  - delete: id % 7 = {commit}\n", rows.join(", "));
    }
    spec
}

#[test]
fn seeded_tables_keep_their_order_equalities_nulls_lengths_and_files() {
    let mut random = fastrand::Rng::with_seed(20);
    for _ in 0..6 {
        let project = Project::built(&random_spec(&mut random));
        let (ran, again) = masked(&project, "--mask-names");
        assert!(!ran.stderr.contains("note:") && !ran.stdout.contains("survivor"), "{}", ran.stdout);
        let roots = [project.path(TABLE), again.path(TABLE)];
        // Every version's rows together, so that a value must also have one replacement throughout the history.
        let (mut originals, mut replaced) = (Vec::new(), Vec::new());
        for version in 0..6 {
            let [one, other] =
                roots.each_ref().map(|root| StoredTable::open(root).unwrap().snapshot(Some(version)));
            assert_eq!(one.unwrap().files.len(), other.unwrap().files.len());
            originals.extend(sorted_rows(&roots[0], version));
            replaced.extend(sorted_rows(&roots[1], version));
            assert_eq!(originals.len(), replaced.len());
        }
        for (row, twin) in originals.iter().zip(&replaced) {
            assert_ne!(row[0], twin[0]);
            for column in 0..row.len() {
                assert_eq!(shape(&row[column]), shape(&twin[column]), "{}", ran.stdout);
                for (other, other_twin) in originals.iter().zip(&replaced) {
                    assert_eq!(
                        row[column].compare(&other[column]),
                        twin[column].compare(&other_twin[column])
                    );
                }
            }
        }
    }
}

#[test]
fn each_run_draws_anew_and_keeps_no_distance() {
    let project = Project::built(
        "schema: {id: long}\ncommits: [append: {generate: {count: 40, start: 500, columns: {id: i}}}]",
    );
    let [first, second] = [(); 2].map(|()| sorted_rows(&masked(&project, "--mask").1.path(TABLE), 0));
    assert_ne!(first, second);
    let mut distances = BTreeSet::new();
    for pair in first.windows(2) {
        let (Value::Integer(low), Value::Integer(high)) = (&pair[0][0], &pair[1][0]) else {
            panic!("{pair:?}")
        };
        assert!(!(500..540).contains(low));
        distances.insert(high - low);
    }
    assert!(distances.len() > 1);
}

#[test]
fn a_running_number_does_not_decode_another_column_or_field() {
    let rows: Vec<String> = (1..=40).map(|n| format!("[{n}, {n}, [{n}, {n}], {{a: {n}, b: {n}}}]")).collect();
    let project = Project::built(&format!(
        "schema: {{id: long, age: long, both: 'struct<a long, b long>', v: variant}}
properties: {{delta.constraints.positive: id > 0 AND age > 0}}\ncommits: [append: [{}]]",
        rows.join(", ")
    ));
    let rows = masked(&project, "--mask").1.rows("read_latest");
    // Each row had one number six times.
    let mut drawn = vec![BTreeSet::new(); 6];
    for row in &rows {
        let numbers: Vec<&str> = row.split(|c: char| !c.is_ascii_digit()).filter(|n| !n.is_empty()).collect();
        assert_eq!(numbers.len(), 6, "{row}");
        for (place, number) in drawn.iter_mut().zip(numbers) {
            place.insert(number);
        }
    }
    assert_eq!(BTreeSet::from_iter(drawn).len(), 6, "{rows:?}");
}

#[test]
fn a_value_keeps_its_replacement_through_renames_and_changes_of_mapping() {
    let project = Project::built(
        "
schema: {a: long, s: 'struct<b string>'}
commits:
  - append: [[1, [x]], [2, [y]]]
  - alter: {set_properties: {delta.columnMapping.mode: name}}
  - alter: {rename_columns: {a: c, s.b: d}}
  - {evolve: {add_columns: {a: long}}, append: [[3, [z], 4]]}
  - alter: {set_properties: {delta.columnMapping.mode: none}}
",
    );
    let (ran, _) = masked(&project, "--mask-names");
    assert!(!ran.stdout.contains("overwrite") && !ran.stderr.contains("note:"), "{}", ran.stdout);
}

#[test]
fn the_values_that_provoke_faults_stay() {
    let row = r#"[0, -128, 9223372036854775807, 999.99, .nan, -0.0, 3.4028235e38, "", "%2", " /'", __HIVE_DEFAULT_PARTITION__,
        0001-01-01, 1969-12-31T23:59:59.999999Z, {hex: "00ff"}]"#;
    let project = Project::built(&format!(
        "schema: {{a: int, b: byte, c: long, d: 'decimal(5,2)', e: double, f: double, g: float, h: string, i: string,
  j: string, k: string, l: date, m: timestamp, n: binary}}\ncommits: [append: [{row}]]"
    ));
    assert_eq!(masked(&project, "--mask").1.rows("read_latest"), project.rows("read_latest"));
}

#[test]
fn long_strings_keep_the_start_that_they_share() {
    let start = "a".repeat(40);
    let project = Project::built(&format!(
        "schema: {{s: string}}\ncommits: [append: [{start}b, {start}c, other, text]]"
    ));
    let rows = masked(&project, "--mask").1.rows("read_latest");
    assert_eq!(rows[0][..42], rows[1][..42]);
    assert!(!rows[0].contains(&start));
}

#[test]
fn a_widened_column_is_still_widened_in_place() {
    let project = Project::built(
        "
schema: {a: byte, b: int, c: float, d: 'decimal(4,1)', e: date, f: int}
properties: {delta.enableTypeWidening: true}
commits:
  - append: [[5, 70000, 0.1, 12.5, 2020-02-02, -3], [-7, 70001, 8.5, -0.5, 2020-02-03, 4]]
  - alter: {change_type: {a: long, b: double, c: double, d: 'decimal(9,4)', e: timestamp_ntz, f: 'decimal(12,2)'}}
  - append: [[300, 70000.5, 0.1, 12.5001, 2020-02-02T10:00:00, -3.25]]
",
    );
    let (ran, _) = masked(&project, "--mask-names");
    assert!(!ran.stdout.contains("overwrite") && !ran.stderr.contains("note:"), "{}", ran.stdout);
    ran.says("change_type");
}

#[test]
fn a_rule_stays_if_the_masked_rows_keep_it() {
    let project = Project::built(
        "
schema:
  n: int
  t: timestamp
  day: {type: date, generated: CAST(t AS DATE)}
  twice: {type: int, generated: n * n}
  state: string
  most: int
properties: {delta.constraints.known: \"state IN ('open', 'shut') AND n BETWEEN -5 AND 90 AND n = most\"}
commits: [append: [{n: 90, t: 2020-02-02T10:00:00Z, state: open, most: 90}, {n: -5, t: 2021-02-02T10:00:00Z, state: shut, most: -5}]]
",
    );
    let (ran, _) = masked(&project, "--mask");
    ran.says("generated: CAST(t AS DATE)")
        .says("state IN ('")
        .says("twice: integer")
        .says("the expression of a generated column is left out: it does not hold when masked");
}

#[test]
fn names_keep_their_awkward_characters_and_are_renamed_everywhere() {
    let project = Project::built(
        "
schema: {First Column: int, outer.dotted: 'struct<innermost int>'}
cluster_by: [First Column]
properties:
  delta.columnMapping.mode: name
  delta.dataSkippingStatsColumns: '`First Column`, `outer.dotted`.innermost'
  delta.constraints.positive: '`first column` > 0 AND `outer.dotted`.INNERMOST > 0'
commits: [append: [[1, [2]], [3, [4]]], delete: '`outer.dotted`.innermost = 2']
",
    );
    let (ran, again) = masked(&project, "--mask-names");
    assert!(!ran.stderr.contains("note:"), "{}", ran.stderr);
    assert_lacks(&ran, &["first column", "dotted", "innermost", "positive"]);
    let definition = StoredTable::open(again.path(TABLE)).unwrap().snapshot(None).unwrap().definition;
    for (name, original) in definition.schema.names().zip(["First Column", "outer.dotted"]) {
        assert_eq!(shape(&Value::String(name.to_owned())), shape(&Value::String(original.to_owned())));
    }
    ran.says("cluster_by").says("delta.constraints.").says("delta.dataSkippingStatsColumns");
}

mod corpus {
    use std::collections::BTreeSet;
    use std::path::Path;

    use delta_dat::internals::{StoredTable, Value, arrays};

    use crate::import::corpus::TOO_BIG;
    use crate::real_tables::{TableState, real_tables};
    use crate::support::{Project, rows_at};

    /// A shorter word could be drawn by chance.
    const SHORTEST_WORD: usize = 7;

    fn gather_words(text: &str, words: &mut BTreeSet<String>) {
        let long =
            text.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() >= SHORTEST_WORD);
        words.extend(long.map(str::to_owned));
    }

    /// The words of a table's names and of its last version's values.
    fn words_of(root: &Path) -> BTreeSet<String> {
        let table = StoredTable::open(root).unwrap();
        let rows = rows_at(&table, table.latest_version()).unwrap();
        let mut words = BTreeSet::new();
        for field in rows.schema.all_fields() {
            gather_words(&field.name, &mut words);
        }
        for batch in &rows.batches {
            for row in 0..batch.num_rows() {
                gather_words(
                    &Value::Struct(arrays::row_at(batch.columns(), row, &rows.schema)).to_string(),
                    &mut words,
                );
            }
        }
        // These are kept on purpose.
        words.retain(|word| !["Infinity", "DEFAULT", "PARTITION"].contains(&word.as_str()));
        words
    }

    #[test]
    #[ignore = "needs DAT_CORPUS"]
    fn no_word_of_a_real_table_survives() {
        let project = Project::empty();
        let mut imported = Vec::new();
        for (number, table) in real_tables().into_iter().enumerate() {
            if table.state == TableState::Valid && !TOO_BIG.contains(&table.name) {
                let file = format!("specs/t{number}.yaml");
                project
                    .dat(&["import", table.root.to_str().unwrap(), "--mask-names", "--out-file", &file])
                    .exits(0);
                imported.push((number, table));
            }
        }
        project.dat(&["build"]).exits(0);
        let mut compared = 0;
        for (number, table) in &imported {
            let original = words_of(&table.root);
            let masked = words_of(&project.path(&format!("out/tables/generated/t{number}/delta")));
            assert_eq!(original.intersection(&masked).next(), None, "{}", table.name);
            compared += original.len();
        }
        println!("none of {compared} words of {} tables survives", imported.len());
        assert!(compared > 100);
    }
}
