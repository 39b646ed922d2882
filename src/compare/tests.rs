//! What the comparison sees, and what it is blind to.

use std::sync::Arc;

use arrow::array::*;
use arrow::datatypes::{DataType as Arrow, Field as ArrowField, Int32Type, TimeUnit};

use super::*;
use crate::protocol::arrays::from_values;
use crate::protocol::{DataType, Field, Value, variant};

fn batch(name: &str, array: ArrayRef) -> RecordBatch {
    RecordBatch::try_from_iter([(name, array)]).unwrap()
}

fn rows(data_type: &DataType, values: &[Value]) -> Rows {
    let array = from_values(&values.iter().collect::<Vec<_>>(), data_type).unwrap();
    Rows { schema: Schema::new(vec![Field::new("C", data_type.clone())]), batches: vec![batch("C", array)] }
}

fn answer(name: &str, array: ArrayRef) -> ArrowRows {
    let batch = batch(name, array);
    ArrowRows { schema: batch.schema(), batches: vec![batch] }
}

fn recast(rows: &Rows, target: &Arrow) -> ArrowRows {
    answer("C", arrow::compute::cast(rows.batches[0].column(0), target).unwrap())
}

fn text(text: &str) -> Value {
    Value::String(text.to_owned())
}

fn longs(numbers: impl IntoIterator<Item = i64>) -> Rows {
    rows(&DataType::Long, &numbers.into_iter().map(Value::Integer).collect::<Vec<_>>())
}

#[test]
fn keys_are_exact() {
    let same = |a: &[Value], b: &[Value]| row_key(a) == row_key(b);
    let json = |json| variant::from_json(json).unwrap();
    let map = |names: [&str; 2]| Value::Map(names.map(|name| (text(name), text(name))).into());
    assert!(same(&[Value::Double(f64::NAN)], &[Value::Double(-f64::NAN)]));
    assert!(same(&[map(["a", "b"])], &[map(["b", "a"])]));
    assert!(same(&[json("1.50")], &[json("1.5")]));
    assert!(same(&[json("[1.0, 10, 1e1]")], &[json("[1, 10, 1e1]")]));
    assert!(!same(&[json(r#""1.50""#)], &[json(r#""1.5""#)]));
    assert!(!same(&[json("1.5e0")], &[json("1.5")]));
    assert!(!same(&[json("null")], &[Value::Null]));
    assert!(!same(&[Value::Double(0.0)], &[Value::Double(-0.0)]));
    assert!(!same(&[Value::Null], &[text("")]));
    assert!(!same(&[Value::Null], &[Value::Array(vec![])]));
    assert!(!same(&[Value::Null], &[Value::Struct(vec![Value::Null])]));
    assert!(!same(&[text("ab"), text("")], &[text("a"), text("b")]));
}

#[test]
fn order_is_free_and_duplicates_count() {
    assert_eq!(compare(&longs([1, 2, 2]), &longs([2, 1, 2]).into(), &[]), None);
    assert_eq!(
        compare(&longs([1, 2, 2]), &longs([10, 2, 1, 10]).into(), &[]).unwrap().to_string(),
        "expected 3 rows, got 4: 1 missing (-), 2 unexpected (+)\n  C\n- 2\n+ 10  (2 times)"
    );
}

#[test]
fn a_long_diff_is_cut_with_a_count() {
    let shown = compare(&longs(0..100_000), &longs([]).into(), &[]).unwrap().to_string();
    assert!(shown.ends_with("- 5\n- … and 99994 more"), "{shown}");
}

#[test]
fn a_long_cell_is_cut_around_the_difference() {
    let [a, b] = ["A", "B"]
        .map(|middle| rows(&DataType::String, &[text(&["é".repeat(500), "é".repeat(500)].join(middle))]));
    let shown = compare(&a, &b.into(), &[]).unwrap().to_string();
    assert!(shown.contains("éAé") && shown.contains("éBé") && shown.len() < 500, "{shown}");
}

/// The rows of a printed diff, without their signs.
fn printed_rows(diff: &RowDiff) -> Vec<String> {
    diff.to_string().lines().skip(2).map(|line| line[2..].to_owned()).collect()
}

#[test]
fn rows_that_differ_never_print_alike() {
    let mut random = fastrand::Rng::with_seed(13);
    for _ in 0..200 {
        // Long cells in a wide table, in which each row has one odd character at a place of its own.
        let width = random.usize(1..20);
        let mut distinct = std::collections::BTreeSet::new();
        for _ in 0..random.usize(2..=12) {
            let mut cells = vec!["a".repeat(300); width];
            let place = random.usize(..300);
            cells[random.usize(..width)].replace_range(place..=place, "X");
            distinct.insert(cells);
        }
        let rows: Vec<Vec<String>> = distinct.into_iter().collect();
        let (expected, actual) = rows.split_at(rows.len() / 2);
        let columns = (0..width).map(|column| format!("c{column}")).collect();
        let diff = diff_printed_rows(6, columns, expected.iter().cloned(), actual.iter().cloned()).unwrap();
        let printed: std::collections::BTreeSet<String> = printed_rows(&diff).into_iter().collect();
        assert_eq!(printed.len(), rows.len(), "{diff}");
    }
}

#[test]
fn values_that_swap_rows_show_in_a_wide_table() {
    let row = |first: &str, last: &str| {
        let mut cells = vec![first.to_owned(); 11];
        cells.push(last.to_owned());
        cells
    };
    let columns = (0..12).map(|column| format!("c{column}")).collect();
    let (expected, actual) = ([row("1", "a"), row("2", "b")], [row("1", "b"), row("2", "a")]);
    let diff = diff_printed_rows(6, columns, expected.into_iter(), actual.into_iter()).unwrap();
    assert_eq!(printed_rows(&diff), ["1   a", "2   b", "1   b", "2   a"]);
}

#[test]
fn characters_that_cannot_be_seen_are_escaped() {
    for (plain, other, escape) in
        [("é", "e\u{301}", "e\\u{301}"), ("a b", "a\u{a0}b", "\\u{a0}"), ("ab", "a\u{200b}b", "\\u{200b}")]
    {
        let [expected, actual] = [plain, other].map(|value| rows(&DataType::String, &[text(value)]));
        let shown = compare(&expected, &actual.into(), &[]).unwrap().to_string();
        assert!(shown.contains(plain) && shown.contains(escape), "{shown}");
    }
}

#[test]
fn encodings_are_overlooked() {
    let strings = rows(&DataType::String, &[text("a"), Value::Null]);
    let dictionary = Arrow::Dictionary(Box::new(Arrow::Int8), Box::new(Arrow::LargeUtf8));
    for target in [Arrow::Utf8View, Arrow::LargeUtf8, dictionary] {
        assert_eq!(compare(&strings, &recast(&strings, &target), &[]), None, "{target}");
    }
    let list = DataType::Array { element: Box::new(DataType::String), contains_null: false };
    let lists = rows(&list, &[Value::Array(vec![text("a")]), Value::Null]);
    let large = Arrow::LargeList(Arc::new(ArrowField::new("item", Arrow::Utf8View, true)));
    assert_eq!(compare(&lists, &recast(&lists, &large), &[]), None);
}

#[test]
fn another_type_is_a_mismatch_even_without_rows() {
    let mut narrow = recast(&longs([]), &Arrow::Int32);
    narrow.batches.clear();
    assert_eq!(
        compare(&longs([]), &narrow, &[]).unwrap().to_string(),
        "column C: expected the type long, got Arrow's Int32"
    );
    let decimals = rows(&DataType::decimal(5, 2).unwrap(), &[Value::Decimal { unscaled: 100, scale: 2 }]);
    assert_eq!(compare(&decimals, &recast(&decimals, &Arrow::Decimal32(5, 2)), &[]), None);
    assert!(compare(&decimals, &recast(&decimals, &Arrow::Decimal128(6, 2)), &[]).is_some());
}

#[test]
fn a_timestamp_may_change_unit_but_not_value() {
    let times = rows(&DataType::Timestamp, &[Value::Timestamp(1)]);
    let nanos =
        |ticks| answer("C", Arc::new(TimestampNanosecondArray::from(vec![ticks]).with_timezone("+02:00")));
    assert_eq!(compare(&times, &nanos(1000), &[]), None);
    assert!(matches!(compare(&times, &nanos(1001), &[]), Some(Mismatch::Schema(_))));
    assert!(matches!(compare(&times, &nanos(2000), &[]), Some(Mismatch::Rows(_))));
    assert!(compare(&times, &recast(&times, &Arrow::Timestamp(TimeUnit::Microsecond, None)), &[]).is_some());
}

#[test]
fn a_null_where_the_schema_has_none_shows_in_the_diff() {
    let list = DataType::Array { element: Box::new(DataType::Integer), contains_null: false };
    let actual = ListArray::from_iter_primitive::<Int32Type, _, _>([Some([None])]);
    let mismatch =
        compare(&rows(&list, &[Value::Array(vec![Value::Integer(0)])]), &answer("C", Arc::new(actual)), &[]);
    assert!(mismatch.unwrap().to_string().ends_with("- [0]\n+ [null]"));
}

#[test]
fn an_allowance_applies_only_where_it_is_declared() {
    let strings = |text: &str| answer("C", Arc::new(StringArray::from(vec![text])));
    let zoned = answer("C", Arc::new(TimestampMicrosecondArray::from(vec![7]).with_timezone("UTC")));
    let variants = rows(&DataType::Variant, &[variant::from_json(r#"{"1e2": [1.5e2, 1e-2, 0e0]}"#).unwrap()]);
    for (allowance, expected, actual) in [
        (Allowance::BinaryAsString, &rows(&DataType::Binary, &[Value::Binary(b"a".into())]), strings("a")),
        (Allowance::NtzWithZone, &rows(&DataType::TimestampNtz, &[Value::TimestampNtz(7)]), zoned),
        (Allowance::LowerCaseNames, &longs([1]), answer("c", Arc::new(Int64Array::from(vec![1])))),
        (Allowance::VariantAsJson, &variants, strings(r#"{"1e2": [150.0, 0.01, 0.0]}"#)),
    ] {
        assert!(compare(expected, &actual, &[]).is_some(), "{allowance:?}");
        assert_eq!(compare(expected, &actual, &[allowance]), None, "{allowance:?}");
    }
    for other in [r#"{"1e2": [15, 0.01, 0]}"#, r#"{"100": [150, 0.01, 0]}"#, "{"] {
        assert!(compare(&variants, &strings(other), &[Allowance::VariantAsJson]).is_some(), "{other}");
    }
}

#[test]
fn a_variants_fields_may_come_in_either_order() {
    let variants = rows(&DataType::Variant, &[variant::from_json("[1]").unwrap(), Value::Null]);
    let (fields, mut columns, nulls) = variants.batches[0].column(0).as_struct().clone().into_parts();
    columns.reverse();
    let swapped = StructArray::new(fields.iter().rev().cloned().collect(), columns, nulls);
    assert_eq!(compare(&variants, &answer("C", Arc::new(swapped)), &[]), None);
}

#[test]
fn only_the_commit_timestamp_may_be_declared_to_lack_a_zone() {
    let allowed = [Allowance::CommitTimestampWithoutZone];
    for (name, allowances, matches) in [
        ("_commit_timestamp", &allowed[..], true),
        ("_commit_timestamp", &[], false),
        ("at", &allowed, false),
    ] {
        let instant = from_values(&[&Value::Timestamp(7000)], &DataType::Timestamp).unwrap();
        let schema = Schema::new(vec![Field::new(name, DataType::Timestamp)]);
        let expected = Rows { schema, batches: vec![batch(name, instant)] };
        let actual = answer(name, Arc::new(TimestampMillisecondArray::from(vec![7])));
        assert_eq!(compare(&expected, &actual, allowances).is_none(), matches, "{name} {allowances:?}");
    }
}

#[test]
fn columns_are_put_in_order_only_if_none_is_missing_or_extra() {
    let column = |value| Arc::new(Int64Array::from(vec![value])) as ArrayRef;
    let batch = RecordBatch::try_from_iter([("b", column(2)), ("a", column(1))]).unwrap();
    let actual = ArrowRows { schema: batch.schema(), batches: vec![batch] };
    let ordered = |names: &[&str]| {
        actual.in_order_of(&Schema::new(names.iter().map(|name| Field::new(*name, DataType::Long)).collect()))
    };
    assert_eq!(ordered(&["a", "b"]).unwrap().batches[0].columns(), [column(1), column(2)]);
    assert!(ordered(&["a"]).is_none() && ordered(&["a", "c"]).is_none());
}

#[test]
fn large_answers_are_compared_in_any_order_with_duplicates_counted() {
    let last = diff::LARGE_ROWS as i64;
    let expected = longs((0..=last).chain([7]));
    let differences = |actual: Rows| {
        diff_rows(&expected.schema, &expected.batches, &actual.batches)
            .map(|diff| (diff.missing_rows, diff.unexpected_rows))
    };
    assert_eq!(differences(longs((0..=last).chain([7]).rev())), None);
    assert_eq!(differences(longs((0..=last).chain([8]))), Some((1, 1)));
    assert_eq!(differences(longs(0..=last)), Some((1, 0)));
}
