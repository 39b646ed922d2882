//! Keys, schemas, chosen columns and tolerances: what each lets pass, and what it says when it does not.

use std::sync::Arc;

use delta_dat::arrow::array::{ArrayRef, Float64Array, RecordBatch};
use delta_dat::testing::{Matcher, TestError, TestTable, expect, matchers::*};

/// Holds a table to an `expect`, both in the table's spec and through the library, which must agree. It gives
/// the library's error.
fn outcome(schema: &str, rows: &str, matchers: &str) -> Result<(), TestError> {
    let spec = format!("schema: {schema}\ncommits:\n  - append: {rows}\n");
    let in_library = matchers.check(&expect(&TestTable::from_yaml(&spec).unwrap()));
    let in_spec = TestTable::from_yaml(&format!("{spec}    expect: {matchers}\n"));
    let [of_spec, of_library] = [in_spec.as_ref().err(), in_library.as_ref().err()].map(|error| {
        let diagnostics = error.map(TestError::diagnostics).unwrap_or_default();
        diagnostics.iter().map(|it| (it.message.clone(), it.help.clone())).collect::<Vec<_>>()
    });
    assert_eq!(of_spec, of_library, "{matchers}");
    in_library
}

#[track_caller]
fn assert_fails(outcome: Result<(), TestError>, why: &str) {
    let Err(TestError::Mismatch(diagnostics)) = outcome else { panic!("not a mismatch: {outcome:?}") };
    let said = format!("{}\n{}", diagnostics[0].message, diagnostics[0].help.as_deref().unwrap_or_default());
    assert!(said.contains(why), "{said}");
}

#[test]
fn a_key_is_unique_unless_two_rows_have_it() {
    let check = |matchers| {
        outcome("a int, b string, x double", "[[1, p, 0.0], [1, null, 1.5], [2, null, -0.0]]", matchers)
    };
    check("{unique: [a, b]}").unwrap();
    check("{unique: [[a, b], [X, b]]}").unwrap();
    assert_fails(check("{unique: a}"), "2 rows have [1]\n  [1, \"p\", 0.0]\n  [1, null, 1.5]");
    assert_fails(check("{unique: [[a, b], [b]]}"), "2 rows have [null]");
    assert_fails(check("{unique: x}"), "expected (x) to be unique, found 1 key in more than one row");

    let far_apart = "{generate: {count: 70000, rows_per_file: 30000, columns: {id: i % 69993}}}";
    assert_fails(
        outcome("id long", far_apart, "{unique: id}"),
        "2 rows have [4]\n  [4]\n  [4]\n… and 2 more",
    );
}

#[test]
fn a_schema_is_names_types_nullability_and_order() {
    let schema = "{id: {type: long not null, comment: Key}, tags: array<varchar(3)>, at: struct<c char(2)>}";
    let check = |columns: &str| outcome(schema, "[]", &format!("{{schema: {columns}}}"));
    check(schema).unwrap();
    check("'id BIGINT NOT NULL, tags ARRAY<VARCHAR(3)>, at STRUCT<c: CHAR(2)>'").unwrap();
    for (from, to, why) in [
        ("long not null", "long", "- id: long, comment: \"Key\"\n+ id: long not null, comment: \"Key\""),
        ("long", "int", "- id: integer not null"),
        ("Key", "Code", "- id: long not null, comment: \"Code\""),
        ("id:", "ID:", "+ id: long not null"),
        ("varchar(3)", "string", "- tags: array<string>\n+ tags: array<varchar(3)>"),
        ("varchar(3)", "varchar(3) not null", "+ tags: array<varchar(3)>"),
        ("c char", "d char", "+ at: struct<c char(2)>"),
        (", at: struct<c char(2)>", "", "+ at: struct<c char(2)>"),
        ("tags:", "more: date, tags:", "- more: date"),
    ] {
        assert_fails(check(&schema.replace(from, to)), why);
    }
    assert_fails(outcome("a int, b int", "[]", "{schema: {b: int, a: int}}"), "- b, a\n+ a, b");
}

#[test]
fn only_the_chosen_columns_are_compared_but_every_row_is() {
    let check = |matchers| outcome("a int, b string, c int", "[[1, p, 7], [1, p, 8], [2, q, 9]]", matchers);
    check("{columns: [b, a], rows: [[p, 1], [p, 1], {a: 2, b: q}], unique: c}").unwrap();
    check("{columns: a, rows: [1, 1, {a: 2, b: ignored}]}").unwrap();
    assert!(matches!(check("{columns: [a, b], contains: [{a: 1, c: 0}]}"), Err(TestError::Invalid(_))));
    assert_fails(check("{rows: [{a: 1}]}"), "null is expected in b, c, which no row gives");
    check("{columns: c, contains: [7], excludes: [1]}").unwrap();
    assert_fails(check("{columns: [b, a], rows: [[p, 1], [q, 2]]}"), "+ \"p\"  1");
    assert_fails(check("{columns: [b, a], rows: [[p, 1], [p, 1], {a: 2}]}"), "- null  2");
}

#[test]
fn a_tolerance_reaches_every_float_and_nothing_else() {
    let schema = "'n int, f float, deep array<struct<m map<double, double>>>, d decimal(3,2)'";
    let row = "[1, 0.5, [{m: {1.0: 10.0, 2.0: NaN, 3.0: .inf, 4.0: null, 5.0: 0.0}}], 1.00]";
    let near = "[1, 0.55, [{m: {5.0: -0.0, 4.0: null, 3.0: .inf, 2.0: NaN, 1.0: 9.95}}], 1.00]";
    let check = |key: &str, expected: &str| {
        outcome(schema, &format!("[{row}]"), &format!("{{{key}: [{expected}], tolerance: 0.1}}"))
    };
    check("rows", near).unwrap();
    check("contains", near).unwrap();
    assert_fails(check("excludes", near), "may be off by 0.1; every other type is exact");
    for (from, to) in [
        ("[1,", "[2,"),
        ("0.55", "0.65"),
        ("9.95", "9.85"),
        ("1.0:", "1.01:"),
        ("NaN", "0.0"),
        (".inf", "1e308"),
        (".inf", "-.inf"),
        ("null", "0.0"),
        ("-0.0", "NaN"),
        ("}}]", "}}, null]"),
        ("1.00]", "1.01]"),
    ] {
        let far = near.replace(from, to);
        assert_fails(check("rows", &far), "1 missing (-), 1 unexpected (+)");
        assert_fails(check("contains", &far), "is not there");
        check("excludes", &far).unwrap();
    }
}

#[test]
fn a_relative_tolerance_is_a_share_of_the_expected_value() {
    let check = |matchers| outcome("x double", "[-1000.0, 1e-12]", matchers);
    check("{rows: [-1001.0, 0.0], relative_tolerance: 0.01, tolerance: 1e-9}").unwrap();
    assert_fails(check("{rows: [-1001.0, 0.0], relative_tolerance: 0.01}"), "- 0.0\n+ 1e-12");
    assert_fails(check("{rows: [-1011.0, 1e-12], relative_tolerance: 0.01}"), "- -1011.0\n+ -1000.0");
}

#[test]
fn each_row_has_a_partner_of_its_own() {
    let check = |matchers| outcome("x double, y double", "[[0.0, 0.0], [0.1, 0.9]]", matchers);
    // The first expected row is equal to an actual one, which it must leave to the second.
    check("{rows: [[0.0, 0.0], [0.2, -0.9]], tolerance: 1}").unwrap();
    assert_fails(check("{rows: [[0.0, -0.5], [0.2, -0.9]], tolerance: 1}"), "- 0.2  -0.9\n+ 0.1  0.9");
    assert_fails(check("{rows: [[0.0, 0.0]], tolerance: 1}"), "expected 1 row, got 2");
}

/// Every row here is within the tolerance of thousands, so trying the pairs one by one would not end in time.
#[test]
fn one_wrong_row_is_found_among_many_that_are_alike() {
    let batch = |wrong: Option<usize>| {
        let mut random = fastrand::Rng::with_seed(1);
        let mut columns = Vec::new();
        for name in ["x", "y"] {
            let mut values: Vec<f64> = (0..50_000).map(|_| random.f64()).collect();
            if let Some(row) = wrong {
                values[row] = 7.0;
            }
            columns.push((name, Arc::new(Float64Array::from(values)) as ArrayRef));
        }
        RecordBatch::try_from_iter(columns).unwrap()
    };
    let outcome = same_rows_as(&batch(None)).tolerance(0.2).check(&expect(&batch(Some(123))));
    assert_fails(outcome, "1 missing (-), 1 unexpected (+)");
}

#[test]
fn a_matcher_that_would_check_nothing_is_a_mistake() {
    for (matchers, why) in [
        ("{columns: [x], count: 1}", "`columns` needs `rows`"),
        ("{tolerance: 0.1, count: 1}", "a tolerance needs `rows`"),
        ("{columns: [], rows: [[]]}", "names no column"),
        ("{columns: [x, X], rows: []}", "asked for twice"),
        ("{unique: []}", "names no column"),
        ("{unique: z}", "unknown column `z`"),
        ("{rows: [2.0], tolerance: inf}", "a finite number"),
        ("{rows: [1.0], tolerance: -1}", "0 or more"),
        ("{rows: [1.0], tolerance: NaN}", "a finite number"),
        ("{rows: [2.0], relative_tolerance: 1}", "below 1"),
        ("{rows: [2.0], rtol: 1}", "relative_tolerance"),
        ("{changes: {from: 0}}", "`changes` has no matcher"),
        ("{changes: {from: 1, count: 0}}", "the table is at version 0"),
    ] {
        let error = outcome("x double", "[1.0]", matchers).unwrap_err();
        assert!(matches!(error, TestError::Invalid(_)) && error.to_string().contains(why), "{why}: {error}");
    }
}

#[test]
fn the_functions_say_what_the_keys_do() {
    let table = |rows| TestTable::from_yaml(&format!("schema: a int, x double\ncommits: [append: {rows}]"));
    let (table, other) = (table("[[1, 1.0], [2, 1.0]]").unwrap(), table("[[3, 1.01], [4, 1.0]]").unwrap());
    let pairs: [(&dyn Matcher, &dyn Matcher); 6] = [
        (&unique(["a"]), &unique(["x"])),
        (&schema("a int, x double"), &schema("{a: int}")),
        (&rows("[2, 1]").columns(["a"]), &rows("[2]").columns(["a"])),
        (&contains("[{x: 1.1}]").tolerance(0.2), &contains("[{x: 1.1}]").relative_tolerance(0.01)),
        (
            &same_rows_as(&other).columns(["x"]).relative_tolerance(0.1),
            &same_rows_as(&other).columns(["x"]).tolerance(0.001),
        ),
        (
            &with_frames("excludes: them", &[("them", &expect(&other))]),
            &with_frames("rows: them", &[("them", &expect(&other))]),
        ),
    ];
    for (holds, fails) in pairs {
        expect(&table).to(|subject: &_| holds.check(subject));
        assert!(matches!(fails.check(&expect(&table)), Err(TestError::Mismatch(_))));
    }
    for mistaken in [same_rows_as(&other).columns(["z"]), same_rows_as(&other).tolerance(f64::INFINITY)] {
        assert!(matches!(not(mistaken).check(&expect(&table)), Err(TestError::Other(_))));
    }
}
