//! A run with indexes gives the same changes and the same mistakes as a run that searches every file.

use std::fmt::Write;

use arrow::array::ArrayRef;
use fastrand::Rng;
use itertools::Itertools;

use super::{tables_of, with_visits};
use crate::model::index::IndexThreshold;
use crate::model::{Change, LiveFile, LiveFiles, Model, live_files};
use crate::spec::{Mistakes, TableSpec};

const SEEDS: u64 = 60;
const COMMITS: usize = 50;
const ALWAYS: IndexThreshold = IndexThreshold { live_files: 0, searches: 0 };
/// With this, a condition often has an index for one part and none for another.
const SOON: IndexThreshold = IndexThreshold { live_files: 0, searches: 2 };
const NEVER: IndexThreshold = IndexThreshold { live_files: usize::MAX, searches: 0 };

const INTEGERS: &[&str] = &["0", "1", "2", "3", "-1", "7", "40", "255", "256", "300", "2147483647"];
const FLOATS: &[&str] = &["0.0", "-0.0", "NaN", "Infinity", "-Infinity", "0.1", "1.5", "-2.5"];
const STRINGS: &[&str] = &["", "a", "ab", "abc", "b", "1", "é", "a\u{10FFFF}"];
const COMPARISONS: &[&str] = &["=", "=", "=", "<>", "<", "<=", ">", ">=", "<=>"];
/// Some fail on a zero, on the greatest integer, or on a string that is no number.
const NUMBERS: &[&str] = &[
    "a",
    "a",
    "a",
    "b",
    "b",
    "p",
    "p",
    "n.x",
    "a % 3",
    "a + b",
    "6 DIV b",
    "CAST(s AS int)",
    "coalesce(a, 0)",
];
const ALTERATIONS: &[&str] = &[
    "{rename_columns: {a: b, b: a}}",
    "{rename_columns: {n.x: y, n.y: x}}",
    "{change_type: {f: double}}",
    "{reorder: [s, b]}",
    "{drop_columns: [b], add_columns: {b: int}}",
    "{set_properties: {delta.enableRowTracking: true}}",
];

struct SpecMaker(Rng);

impl SpecMaker {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.usize(..choices.len())]
    }

    fn cell(&mut self, choices: &[&'static str]) -> String {
        if self.0.u8(..6) == 0 { "null".to_owned() } else { format!("\"{}\"", self.pick(choices)) }
    }

    fn row(&mut self) -> String {
        let [a, b, x] = [(); 3].map(|()| self.cell(INTEGERS));
        let (p, f, s) = (self.cell(&INTEGERS[..4]), self.cell(FLOATS), self.cell(STRINGS));
        format!("{{a: {a}, b: {b}, p: {p}, f: {f}, s: {s}, n: {{x: {x}}}}}")
    }

    fn test(&mut self) -> String {
        let (number, comparison) = (self.pick(NUMBERS), self.pick(COMPARISONS));
        let (constant, other) = (self.pick(INTEGERS), self.pick(INTEGERS));
        match self.0.u8(..14) {
            0..4 => format!("{number} {comparison} {constant}"),
            4 => format!("{constant} {comparison} {number}"),
            5 => format!("{number} {comparison} {}", self.pick(&["NULL", "1.5", "b", "3000000000"])),
            6 => format!("{number} BETWEEN {constant} AND {other}"),
            7 => format!("{number} IN ({constant}, {})", self.pick(&[other, other, "NULL"])),
            8 => format!("{} IS {} NULL", self.pick(&["a", "s", "f", "n.x", "n"]), self.pick(&["", "NOT"])),
            9 | 10 => {
                format!("f {comparison} CAST('{}' AS {})", self.pick(FLOATS), self.pick(&["float", "double"]))
            }
            11 | 12 => format!("s {comparison} '{}'", self.pick(STRINGS)),
            _ => format!("s LIKE '{}{}'", self.pick(STRINGS), self.pick(&["%", "%", "_", ""])),
        }
    }

    fn condition(&mut self, depth: u8) -> String {
        match self.0.u8(..if depth == 0 { 1 } else { 7 }) {
            0 | 1 => self.test(),
            2 => format!("NOT ({})", self.condition(depth - 1)),
            3 => format!("({} OR {})", self.condition(depth - 1), self.condition(depth - 1)),
            _ => format!("({} AND {})", self.condition(depth - 1), self.condition(depth - 1)),
        }
    }

    fn merge(&mut self) -> String {
        let on = self.pick(&[
            "t.a = r.a",
            "t.f = r.f",
            "t.s <=> r.s",
            "t.a = r.a AND 6 DIV t.b = r.b",
            "t.a = r.b AND t.p > r.p",
        ]);
        let by_source = format!("[{{do: delete, where: \"{}\"}}]", self.condition(1));
        format!(
            "merge: {{rows: [{}], source_as: r, target_as: t, on: {on}, when_not_matched_by_source: {by_source}}}",
            self.row()
        )
    }

    fn commit(&mut self, version: usize) -> String {
        match self.0.u8(..if version < 6 { 5 } else { 24 }) {
            0..4 => format!("append: {{files: [[{}], [{}, {}]]}}", self.row(), self.row(), self.row()),
            4 => {
                let start = self.pick(&["-20", "1", "230"]);
                format!(
                    "append: {{generate: {{count: 60, start: {start}, columns: {{a: i, p: 1, s: \"'a' || i\"}}}}}}"
                )
            }
            5..10 => format!("delete: \"{}\"", self.condition(2)),
            10..16 => format!("update: {{where: \"{}\", set: {{a: b}}}}", self.condition(2)),
            16 | 17 => self.merge(),
            18 => format!("alter: {}", self.pick(ALTERATIONS)),
            19 => format!("restore: {}", self.0.usize(..version)),
            20 => format!("overwrite: {{dynamic: true, rows: [{}]}}", self.row()),
            21 => format!("optimize: {{where: \"p {} {}\"}}", self.pick(COMPARISONS), self.pick(INTEGERS)),
            22 => self.pick(&["optimize: {}", "analyze: "]).to_owned(),
            _ => "append: {files: [[]]}".to_owned(),
        }
    }

    fn spec(&mut self) -> String {
        let mut spec = format!(
            "schema: {{a: int, b: int, p: int, f: float, s: string, n: \"struct<x int, y int>\"}}\n\
             partition_by: [{}]\nwrite: {{emptied_files: {}}}\n\
             properties: {{delta.columnMapping.mode: name, delta.enableTypeWidening: true, \
             delta.enableChangeDataFeed: true, \
             delta.enableDeletionVectors: {}}}\ncommits:\n",
            self.pick(&["p", "p", "p, f", "s, p"]),
            self.pick(&["keep", "remove"]),
            self.0.bool(),
        );
        for version in 0..COMMITS {
            writeln!(spec, "  - {}", self.commit(version)).unwrap();
        }
        spec
    }
}

fn file_text(live: &LiveFile) -> String {
    format!("{:?} {:?} {:?}", live.key(), live.kept().iter().collect_vec(), live.file.partition)
}

fn effect_text(change: &Change) -> String {
    let [removed, added] =
        [&change.effect.removed, &change.effect.added].map(|files| files.iter().map(file_text).join(", "));
    format!("version {} removes {removed} and adds {added}", change.version)
}

/// Computes the columns of every data file and change file that a change adds.
fn written_columns(change: &Change) -> Vec<ArrayRef> {
    let mut columns = Vec::new();
    for file in change.effect.added.iter().map(|live| &live.file).chain(&change.change_files) {
        for batch in file.rows.batches(0..file.rows.len(), &file.rows.all_columns()) {
            columns.extend(batch.unwrap().columns);
        }
    }
    columns
}

/// Gives a line for each version, with the rows that it writes, and a line for each mistake.
fn outcome(table: &TableSpec, threshold: IndexThreshold) -> Vec<(String, Vec<ArrayRef>)> {
    let mut model = Model::new(table);
    model.indexes.threshold = threshold;
    let mut mistakes = Mistakes::default();
    let changes = model.run(&mut mistakes).unwrap();
    let mut lines = changes.iter().map(|change| (effect_text(change), written_columns(change))).collect_vec();
    lines.extend(mistakes.into_vec().iter().map(|mistake| (format!("{mistake:?}"), Vec::new())));
    lines
}

#[test]
fn an_index_changes_no_file_and_no_mistake() {
    let (mut lines, mut failures) = (0, 0);
    for seed in 0..SEEDS {
        let spec = SpecMaker(Rng::with_seed(seed)).spec();
        let table = &tables_of(&spec)[0];
        let expected = outcome(table, NEVER);
        for threshold in [ALWAYS, SOON] {
            let found = outcome(table, threshold);
            for (found, expected) in found.iter().zip(&expected) {
                assert_eq!(found, expected, "seed {seed}\n{spec}");
            }
            assert_eq!(found.len(), expected.len(), "seed {seed}\n{spec}");
        }
        lines += expected.iter().filter(|(line, _)| !line.ends_with("removes  and adds ")).count();
        failures += expected.iter().filter(|(line, _)| line.contains("by zero")).count();
    }
    // The specs must get far enough to change files, and to fail on a row.
    assert!(lines > SEEDS as usize * COMMITS / 2 && failures > SEEDS as usize / 4, "{lines} {failures}");
}

#[test]
fn a_search_skips_files_only_by_an_index() {
    let table = &tables_of(
        "schema: {id: long}\ncommits:\n  - append: {generate: {count: 50, rows_per_file: 1, columns: {id: i}}}\n  \
         - repeat: {times: 20, commits: [delete: \"id = {{ n }}\"]}",
    )[0];
    let [pruned, unpruned] = [ALWAYS, NEVER].map(|threshold| with_visits(|| outcome(table, threshold)).1);
    assert!(pruned * 3 < unpruned, "{pruned} {unpruned}");
}

/// Lists the files that only the first has, or has with another deletion vector.
fn only_in(these: &LiveFiles, others: &LiveFiles) -> Vec<String> {
    let differing =
        these.values().filter(|live| others.get(&live.file.id).map(LiveFile::key) != Some(live.key()));
    differing.map(file_text).collect()
}

#[test]
fn what_is_kept_up_to_date_agrees_with_a_replay() {
    for seed in 0..SEEDS / 4 {
        let table = &tables_of(&SpecMaker(Rng::with_seed(seed)).spec())[0];
        let mut model = Model::new(table);
        for commit in &table.spec.commits.0 {
            if model.commit(commit, &mut Mistakes::default()).unwrap().is_break() {
                break;
            }
        }
        let now = live_files(&model.changes);
        for (version, change) in model.changes.iter().enumerate() {
            let then = live_files(&model.changes[..=version]);
            let rows: u64 = then.values().map(|live| live.kept().len()).sum();
            assert_eq!((change.size.files, change.size.rows), (then.len(), rows), "seed {seed}");
            let (some_then, some_now) = model.files.then_and_now(&model.changes, version);
            assert_eq!(only_in(&some_then, &some_now), only_in(&then, &now), "seed {seed}");
            assert_eq!(only_in(&some_now, &some_then), only_in(&now, &then), "seed {seed}");
        }
    }
}
