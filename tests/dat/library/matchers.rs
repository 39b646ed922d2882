//! Every matcher holds where it should, and fails where it should.

use std::sync::Arc;

use delta_dat::ArrowRows;
use delta_dat::arrow::array::*;
use delta_dat::arrow::datatypes::{Int8Type, UInt8Type};
use delta_dat::testing::{IntoSubject, Matcher, Subject, TestError, TestTable, expect, matchers::*};

fn words() -> TestTable {
    TestTable::from_yaml(
        "{schema: {id: int, word: string}, commits: [{append: [[1, a], [2, a], [3, null]]}]}",
    )
    .unwrap()
}

fn batch<const N: usize>(columns: [(&str, ArrayRef); N]) -> RecordBatch {
    RecordBatch::try_from_iter(columns).unwrap()
}

#[test]
fn each_matcher_can_hold_and_can_fail() {
    let table = words();
    let subject = expect(&table);
    let other =
        TestTable::from_yaml("{schema: {id: int, word: string}, commits: [{append: [[1, a]]}]}").unwrap();
    let pairs: [(&dyn Matcher, &dyn Matcher, &str); 19] = [
        (&rows("[[3, null], [2, a], [1, a]]"), &rows("[[1, a], [2, b], {id: 3}]"), "only in `expect`"),
        (&contains("[{word: a}]"), &contains("[{word: b}]"), "is not there"),
        (&excludes("[[1, b]]"), &excludes("[{id: 1}]"), "is there"),
        (&count(3), &count(2), "expected 2 rows, found 3"),
        (&all("id > 0"), &all("word = 'a'"), "is not true, found 1"),
        (&any("word IS NULL"), &any("id > 3"), "at least 1 row"),
        (&none("word = ': #'"), &none("id = 2"), "expected no row"),
        (&exactly(2, "word = 'a'"), &exactly(1, "word = 'a'"), "found 2"),
        (&at_least(2, "id > 1"), &at_least(3, "id > 1"), "at least 3 rows"),
        (&at_most(2, "id > 1"), &at_most(1, "id > 1"), "at most 1 row"),
        (&files(1), &files(2), "2 live data files"),
        (&protocol("{reader: 1}"), &protocol("{reader: 3}"), "the protocol is"),
        (&log("{action: add, has: {stats.numRecords: 3}}"), &log("{action: remove}"), "`remove`"),
        (&"{count: 3, all: id < 4}", &String::from("{count: 3, all: id < 3}"), "id < 3"),
        (&same_rows_as(&table), &same_rows_as(&other), "not the expected ones"),
        (&satisfies("a table", |it| it.path().is_some()), &satisfies("luck", |_| false), "expected luck"),
        (&count(3).and(files(1)), &count(3).and(files(2)), "2 live data files"),
        (&count(0).or(files(1)), &count(0).or(files(2)), "expected no row"),
        (&not(count(2)), &not(count(3)), "but it holds"),
    ];
    for (holds, fails, why) in pairs {
        holds.check(&subject).unwrap();
        let error = fails.check(&subject).unwrap_err();
        assert!(matches!(error, TestError::Mismatch(_)) && error.to_string().contains(why), "{why}: {error}");
    }
    assert_eq!(count(0).and(files(0)).check(&subject).unwrap_err().diagnostics().len(), 2);
}

#[test]
#[should_panic(expected = "expected 1 row, found 3")]
fn a_failure_panics_with_its_reason() {
    expect(&words()).to(count(1));
}

#[test]
fn a_mistaken_matcher_never_passes() {
    let subject = expect(&batch([("n", Arc::new(Int32Array::from(vec![1])))]));
    for mistaken in
        ["{all: m > 0}", "{rows: [x]}", "{cuont: 1}", "{}", "", "{files: 1}", "{error: X}", "[", "{all: []}"]
    {
        for outcome in [not(mistaken).check(&subject), count(1).or(mistaken).check(&subject)] {
            assert!(matches!(outcome, Err(TestError::Invalid(_))), "{mistaken}: {outcome:?}");
        }
    }
    assert!(matches!(not(valid()).check(&subject), Err(TestError::Other(_))));
}

#[test]
fn a_faulty_table_is_not_valid_or_cannot_be_read() {
    let spec = |tamper| {
        format!("{{schema: {{id: int}}, commits: [{{append: [1]}}], invalid: X, tamper: [{tamper}]}}")
    };
    let lying =
        TestTable::from_yaml(&spec("{edit: {commit: 0}, action: add, set: {stats.numRecords: 7}}")).unwrap();
    assert!(matches!(valid().check(&expect(&lying)), Err(TestError::Mismatch(_))));
    let lost = TestTable::from_yaml(&spec("{remove: {data: 0}}")).unwrap();
    assert!(matches!(Subject::table(&lost, None), Err(TestError::Invalid(_))));
}

#[test]
fn batches_may_use_any_encoding() {
    let mut map = MapBuilder::new(None, StringBuilder::new(), UInt32Builder::new());
    map.keys().append_value("k");
    map.values().append_value(7);
    map.append(true).unwrap();
    let rows_given = batch([
        ("view", Arc::new(StringViewArray::from(vec!["a"]))),
        ("coded", Arc::new(DictionaryArray::<Int8Type>::from_iter(["b"]))),
        ("huge", Arc::new(UInt64Array::from(vec![u64::MAX]))),
        ("at", Arc::new(TimestampNanosecondArray::from(vec![1_000]).with_timezone("Asia/Tokyo"))),
        ("list", Arc::new(LargeListArray::from_iter_primitive::<UInt8Type, _, _>([Some([Some(255), None])]))),
        ("map", Arc::new(map.finish())),
    ]);
    expect(&rows_given)
        .to(rows("[[a, b, 18446744073709551615, 1970-01-01T00:00:00.000001Z, [255, null], {k: 7}]]"))
        .to(all("view = 'a' AND huge > 0"));
    expect(&vec![rows_given.clone(), rows_given.slice(0, 0), rows_given.clone()])
        .to(exactly(2, "coded = 'b'"));
    expect(&ArrowRows { schema: rows_given.schema(), batches: Vec::new() })
        .to(rows("[]").and(excludes("[{view: a}]")));
}

#[test]
fn rows_that_delta_cannot_hold_are_refused() {
    let refusal = |batches: &[RecordBatch]| batches.into_subject().err().unwrap().to_string();
    let one = |column: ArrayRef| batch([("c", column)]);
    assert!(
        refusal(&[one(Arc::new(TimestampNanosecondArray::from(vec![1])))]).contains("no Delta timestamp")
    );
    assert!(refusal(&[one(Arc::new(DurationSecondArray::from(vec![1])))]).contains("Delta has no type"));
    let unlike = [one(Arc::new(Int32Array::from(vec![1]))), one(Arc::new(Float64Array::from(vec![1.5])))];
    assert!(refusal(&unlike).contains("expected the type"));
    assert!(refusal(&[]).contains("no batch"));
}
