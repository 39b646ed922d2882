//! The assignment rule, and the syntax of types.

use std::sync::Arc;

use arrow::array::{AsArray, Date32Array, ListArray};

use super::*;
use crate::diagnostic::codes::spec;
use crate::expr::store;

#[test]
fn a_value_is_kept_or_refused() {
    let (bad, null, ill) = (Err(spec::BAD_VALUE), Err(spec::NULL_IN_NOT_NULL), Err(spec::ILL_TYPED));
    for (sql, kind, expected) in [
        ("127L", "byte", Ok("127")),
        ("128", "byte", bad),
        ("2.00", "int", Ok("2")),
        ("2.01", "int", bad),
        ("4 / 2", "long", Ok("2")),
        ("5 / 2", "long", bad),
        ("9223372036854775808D", "long", bad),
        ("9223372036854775808D", "decimal(20,0)", Ok("9223372036854775808")),
        ("1e300", "decimal(38,0)", bad),
        ("double('NaN')", "int", bad),
        ("double('NaN')", "decimal(5,2)", bad),
        ("1.50", "decimal(2,1)", Ok("1.5")),
        ("1.55", "decimal(2,1)", bad),
        ("10", "decimal(2,1)", bad),
        ("7 / 100", "decimal(3,2)", Ok("0.07")),
        ("0.1F", "decimal(3,2)", Ok("0.10")),
        ("1 / 3", "decimal(10,5)", bad),
        ("16777217", "float", Ok("16777216.0")),
        ("1e39", "float", bad),
        ("TIMESTAMP '2024-01-01'", "date", Ok("2024-01-01")),
        ("TIMESTAMP '2024-01-01 00:00:01'", "date", bad),
        ("DATE '2024-01-01'", "timestamp_ntz", Ok("2024-01-01T00:00:00")),
        ("'2024-01-01 10:00'", "date", bad),
        ("'2024-01-01 10:00:00Z'", "timestamp_ntz", bad),
        ("'1.255'", "decimal(3,2)", bad),
        ("'12'", "short", Ok("12")),
        ("'é'", "binary", Ok("{hex: \"c3a9\"}")),
        ("X'ff'", "string", bad),
        ("1e7", "string", Ok("\"1.0E7\"")),
        ("NULL", "array<int not null>", Ok("null")),
        ("true", "int", ill),
        ("1", "date", ill),
        ("1", "void", ill),
        ("'1'", "variant", ill),
        ("parse_json('[1]')", "variant", Ok("{json: '[1]'}")),
        ("array()", "array<string not null>", Ok("[]")),
        ("array(1, NULL)", "array<long not null>", null),
        ("array(1, 300)", "array<byte>", bad),
        ("map('a', NULL)", "map<string, int not null>", null),
        ("map(NULL, 1)", "map<string, int>", null),
        ("map('1', 1, '01', 2)", "map<int, int>", bad),
        ("named_struct('B', 2, 'a', 1)", "struct<a long, b string, c int>", Ok("[1, \"2\", null]")),
        ("struct(1, 2)", "struct<a long, b long>", Ok("[1, 2]")),
        ("named_struct('a', 1)", "struct<a int, b int not null>", null),
        ("if(false, named_struct('a', 1), NULL)", "struct<a int not null>", Ok("null")),
        ("named_struct('z', 1)", "struct<a int>", ill),
    ] {
        let result = stored(sql, &type_of(kind)).map(|value| value.to_string());
        assert_eq!(result.as_deref().map_err(|error| error.code), expected, "{sql} as {kind}");
    }
}

#[test]
fn values_under_a_null_or_outside_a_slice_are_not_judged() {
    let (from, to) = (type_of("array<int>"), type_of("array<byte not null>"));
    let lists = ["array(300, NULL)", "array(1)", "array(400)"].map(|sql| stored(sql, &from).unwrap());
    let lists = arrays::from_values(&lists.each_ref(), &from).unwrap();
    assert_eq!(store(&lists, &from, &to).unwrap_err().code, spec::BAD_VALUE);
    let (field, offsets, items, _) = lists.as_list::<i32>().clone().into_parts();
    let masked: ArrayRef =
        Arc::new(ListArray::new(field, offsets, items, Some(vec![true, true, false].into())));
    let kept = store(&masked.slice(1, 2), &from, &to).unwrap();
    assert_eq!([0, 1].map(|row| arrays::value_at(&kept, row, &to).to_string()), ["[1]", "null"]);
}

#[test]
fn a_date_past_9999_is_refused_even_in_its_own_type() {
    let days: ArrayRef = Arc::new(Date32Array::from(vec![3_000_000]));
    assert_eq!(store(&days, &DataType::Date, &DataType::Date).unwrap_err().code, spec::BAD_VALUE);
}

#[test]
fn types_in_every_spelling() {
    for (text, printed, nullable) in [
        (" BigInt NOT  null ", "long", false),
        ("decimal", "decimal(10,0)", true),
        ("NUMERIC ( 5 )", "decimal(5,0)", true),
        ("array<array<real not null>>", "array<array<float not null>>", true),
        ("map<string,dec(4, 2) not null> not null", "map<string, decimal(4,2) not null>", false),
        (
            "struct<not: int not null, `a ``b` tinyint,é date>",
            "struct<not integer not null, `a ``b` byte, `é` date>",
            true,
        ),
    ] {
        let (data_type, may_be_null) = parse_type(text).unwrap();
        assert_eq!((data_type.to_string().as_str(), may_be_null), (printed, nullable));
        assert_eq!(type_of(printed), data_type);
    }
}

#[test]
fn bad_types_say_why() {
    let nested = |depth| format!("{}int{}", "array<".repeat(depth), ">".repeat(depth));
    assert!(parse_type(&nested(32)).is_ok());
    for (text, cause) in [
        ("", "expected a type"),
        ("timestmp", "did you mean `timestamp`?"),
        ("decimal(10", "expected `)`"),
        ("decimal(39,0)", "out of range"),
        ("int null", "found `null`"),
        ("struct<>", "at least one field"),
        ("struct<a int, A int>", "two fields named `A`"),
        ("struct<`a int>", "not closed"),
        (&nested(33), "more than 32 levels"),
        (&nested(100_000), "more than 32 levels"),
    ] {
        assert!(parse_type(text).unwrap_err().message.contains(cause), "{cause}");
    }
}
