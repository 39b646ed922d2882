//! A history of small commits takes work in proportion to its length.

use super::{tables_of, with_visits};
use crate::answers::table::build;
use crate::encode::folder::Folder;
use crate::spec::Mistakes;

/// Both are long enough that an index serves most of their commits.
const ROUNDS: [usize; 2] = [60, 180];

/// Builds each table of one of the shapes, and counts the work.
fn visits_of(shape: &str, rounds: usize) -> Vec<(String, usize)> {
    let path = format!("{}/benches/shapes/{shape}.yaml", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let shorter = regex::Regex::new(r"rounds: \d+").unwrap().replace(&text, format!("rounds: {rounds}"));
    let mut counts = Vec::new();
    for table in tables_of(&shorter) {
        let scratch = tempfile::tempdir().unwrap();
        let folder = Folder::create(&scratch.path().join("table")).unwrap();
        let mut mistakes = Mistakes::default();
        let (built, visits) = with_visits(|| build(&table, &folder, "/table", &mut mistakes).unwrap());
        assert!(built.is_some(), "{}: {mistakes:?}", table.name.value);
        counts.push((table.name.value, visits));
    }
    counts
}

fn assert_linear(shape: &str) {
    let [short, long] = ROUNDS.map(|rounds| visits_of(shape, rounds));
    let mut too_steep = Vec::new();
    for ((name, few), (_, many)) in short.into_iter().zip(long) {
        // Three times the commits would be nine times the work if each went through the whole table.
        if many <= few || many > 4 * few {
            too_steep.push(format!("{name}: {few} visits become {many}"));
        }
    }
    assert!(too_steep.is_empty(), "{too_steep:#?}");
}

#[test]
fn small_commits_do_not_go_through_the_whole_table() {
    assert_linear("small_commits");
}

#[test]
fn a_new_column_does_not_go_through_the_whole_table() {
    assert_linear("added_columns");
}
