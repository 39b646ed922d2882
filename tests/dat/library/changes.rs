//! The change feed that `expect` reads from a table's files, against the feed that the model works out.

use delta_dat::testing::{Matcher, Subject, TestError, TestTable, expect, matchers::*};
use delta_dat::{CheckKind, compare};

use crate::support::standard_suite;

#[test]
fn it_is_the_expected_feed_of_every_standard_table() {
    let (mut answered, mut refused) = (0, 0);
    for table in standard_suite().tables(|_| true).unwrap() {
        for (name, check) in &table.checks {
            let query = &check.query;
            let goes_by_time = query.start_timestamp.is_some() || query.end_timestamp.is_some();
            if check.kind != CheckKind::Cdf || goes_by_time || query.predicate.is_some() {
                continue;
            }
            let id = format!("{}/{name}", table.name());
            let catalog = if check.by_path { None } else { table.catalog.as_ref() };
            let feed = Subject::table_in_catalog(table.delta(), catalog, None).and_then(|it| {
                // A check may ask for changes past the latest version, which a test may not.
                let latest = it.version().unwrap();
                it.changes(query.start_version.unwrap_or(0)..=query.end_version.unwrap_or(latest).min(latest))
            });
            if check.error.is_some() {
                assert!(feed.is_err(), "{id} must be refused");
                refused += 1;
                continue;
            }
            let feed = feed.unwrap_or_else(|error| panic!("{id}: {error}"));
            let expected = table.expected_rows(name).unwrap();
            if let Some(columns) = &query.columns {
                let expected = Subject::batches(&expected.into()).unwrap();
                same_rows_as(expected)
                    .columns(columns)
                    .check(&feed)
                    .unwrap_or_else(|error| panic!("{id}: {error}"));
            } else if let Some(mismatch) = compare(&expected, &feed.rows().clone().into(), &[]) {
                panic!("{id}: {mismatch}");
            }
            answered += 1;
        }
    }
    assert!(answered >= 80 && refused >= 10, "{answered} answered, {refused} refused");
}

const HISTORY: &str = "
schema: {id: int, city: string}
partition_by: [city]
commits:
  - append: [[1, Oslo], [2, Oslo], [3, Lima]]
  - delete: id = 2
  - delete: city = 'Lima'
  - optimize:
";

#[test]
fn the_feed_is_the_same_however_the_table_tells_it() {
    let feed = "properties: {delta.enableChangeDataFeed: true";
    let vectors = "delta.enableDeletionVectors: true";
    for settings in [
        format!("{feed}}}"),
        format!("{feed}, delta.columnMapping.mode: id}}"),
        format!("{feed}, {vectors}, delta.columnMapping.mode: name}}"),
        format!("{feed}, {vectors}}}\nwrite: {{removes: minimal}}"),
    ] {
        let deleted = "[[2, Oslo, delete, 1], [3, Lima, delete, 2]]";
        let stated = format!("{{changes: [{{from: 1, rows: {deleted}}}, {{to: 0, count: 3, unique: id}}]}}");
        let table = TestTable::from_yaml(&format!("{settings}{HISTORY}    expect: {stated}")).unwrap();
        expect(&table)
            .to(stated)
            .to(changes(1.., rows(deleted)))
            .to(changes(2..3, rows("[Lima]").columns(["city"])))
            .to(changes(3..=3, count(0)));

        let wrong = "{changes: {from: 2, rows: [[3, Lima, insert, 2]]}}";
        let in_spec = TestTable::from_yaml(&format!("{settings}{HISTORY}    expect: {wrong}")).unwrap_err();
        for error in [in_spec, wrong.check(&expect(&table)).unwrap_err()] {
            assert!(error.to_string().contains("+ 3   \"Lima\"  \"delete\""), "{error}");
        }
    }
}

#[test]
fn a_feed_that_is_not_there_is_never_taken_for_an_empty_one() {
    let table = TestTable::from_yaml(HISTORY).unwrap();
    let error = not(changes(3.., count(1))).check(&expect(&table)).unwrap_err();
    assert!(
        matches!(error, TestError::Other(_)) && error.to_string().contains("no change feed at version 3")
    );
    let error = TestTable::from_yaml(&format!("{HISTORY}    expect: {{changes: {{count: 0}}}}")).unwrap_err();
    assert!(error.to_string().contains("no change feed at version 0"), "{error}");

    let table =
        TestTable::from_yaml(&format!("properties: {{delta.enableChangeDataFeed: true}}{HISTORY}")).unwrap();
    let earlier = Subject::table(&table, Some(1)).unwrap();
    for empty in [earlier.changes(2..), earlier.changes(..=2), earlier.changes(1..1), earlier.changes(..0)] {
        assert!(empty.is_err());
    }
    std::fs::remove_dir_all(table.path().join("_change_data")).unwrap();
    assert!(matches!(expect(&table).changes(..), Err(TestError::Invalid(_))));
}
