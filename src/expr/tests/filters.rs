//! What engines are given: filter trees, literals, names, and whether the dialect matters.

use serde_json::{Value as Json, json};

use super::*;
use crate::expr::{identifier, literal};

fn outline(node: &Json) -> String {
    let text = |key: &str| node[key].as_str().unwrap_or("null");
    match text("op") {
        "column" => {
            node["path"].as_array().unwrap().iter().filter_map(Json::as_str).collect::<Vec<_>>().join(".")
        }
        "literal" => format!("{}:{}", text("value"), text("type")),
        op => {
            let args: Vec<_> = node["args"].as_array().unwrap().iter().map(outline).collect();
            format!("{}({})", if op == "call" { text("name") } else { op }, args.join(", "))
        }
    }
}

#[test]
fn every_node_has_an_op_and_a_type() {
    let column = json!({"op": "column", "type": "integer", "path": ["p", "X"]});
    let one = json!({"op": "literal", "type": "integer", "value": "1"});
    assert_eq!(
        json!(bind("p.x == 1").to_tree()),
        json!({"op": "=", "type": "boolean", "args": [column, one]})
    );
}

#[test]
fn a_column_is_cast_only_where_its_type_would_change_the_answer() {
    for (sql, expected) in [
        ("y = 1", "=(y, 1:byte)"),
        ("y < 1000", "<(cast(y), 1000:integer)"),
        ("2.0 <= n", "<=(2:integer, n)"),
        ("n < 1.5", "<(cast(n), 1.5:decimal(11,1))"),
        ("price BETWEEN 1 AND 9.5", "and(>=(price, 1.00:decimal(10,2)), <=(price, 9.50:decimal(10,2)))"),
        ("f = 1.5", "=(f, 1.5:float)"),
        ("f = 0.1", "=(cast(f), 0.1:double)"),
        ("d = 0.1", "=(d, 0.1:double)"),
        ("big = 9007199254740992D", "=(cast(big), 9007199254740992.0:double)"),
        ("y NOT IN (1, NULL)", "not(in(y, 1:byte, null:byte))"),
        ("date < TIMESTAMP '2024-01-01'", "<(date, 2024-01-01:date)"),
        ("ntz >= '2024-01-01'", ">=(ntz, 2024-01-01T00:00:00:timestamp_ntz)"),
        ("bin <=> X'0aFF'", "<=>(bin, 0aff:binary)"),
        ("s = 1", "=(cast(s), 1:long)"),
        ("lower(s) LIKE 'a!%\\\\' ESCAPE '!'", "like(lower(s), a\\%\\\\:string)"),
        ("-n IS NOT NULL", "is_not_null(negate(n))"),
        ("CASE WHEN b THEN i DIV 2 END", "case(b, div(i, 2:long), null:long)"),
        ("a = array(1)", "=(a, array(1:integer))"),
    ] {
        assert_eq!(outline(&json!(bind(sql).to_tree())), expected, "{sql}");
    }
}

#[test]
fn dialects() {
    for (sql, depends) in [
        ("y = 1 AND NOT price BETWEEN -1 AND 2.5 OR p.x IS NOT NULL", false),
        ("n < 1.5 OR n = i OR f = 1.5 OR d < 0.1 OR d > 1 OR fine > 0.0", false),
        ("fine > 0", true),
        ("date = DATE '2024-01-01' OR s <=> 'it\\'s'", false),
        ("f = CAST('0.1' AS FLOAT) OR n IN (1, 2) OR s LIKE 'a%' OR n + 1 > 2", false),
        ("n < 12345678901234567890", true),
        ("-fine < 0.0", true),
        ("-price < 0", false),
        ("pow(n, 2) > 1", true),
        ("f = 0.1", true),
        ("date = '2024-01-01'", true),
        ("date < ts", true),
        ("n = '1'", true),
        ("i = d", true),
        ("d = -0.0", true),
        ("d = -0D", true),
        ("s = \"a\"", true),
        ("d = double('NaN')", true),
        ("n % 2 = 0", true),
        ("n = 4 / 2", true),
        ("CAST(price AS int) = 9", true),
    ] {
        assert_eq!(bind(sql).depends_on_dialect(), depends, "{sql}");
    }
}

#[test]
fn an_operation_makes_the_zone_matter_even_once_it_is_folded() {
    assert!(bind("to_date(timestamp_seconds(n))").depends_on_zone());
    assert!(bind("date > date(TIMESTAMP '2024-01-01')").depends_on_zone());
    assert!(!bind("year(date) + hour(ntz)").depends_on_zone());
}

/// Whether the dialect matters on the table's rows from `first` on.
fn depends_from_row(sql: &str, first: usize) -> bool {
    let columns: Vec<_> = columns().iter().map(|column| column.slice(first, ROWS - first)).collect();
    bind(sql).depends_on_dialect_for(&columns, ROWS - first).unwrap()
}

#[test]
fn rows_can_make_the_dialect_matter() {
    assert!(
        depends_from_row("d > 1", 0) && !depends_from_row("d > 1", 1) && !depends_from_row("d IS NULL", 0)
    );
    assert!(
        depends_from_row("d >= 0", 1) && depends_from_row("d IN (5, 0)", 1) && !depends_from_row("d >= 0", 2)
    );
}

#[test]
fn literals_read_back_exactly_and_leave_the_column_alone() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let (precision, micros) = (random.u8(1..=38), random.i64(crate::protocol::time::MICROS));
        let (scale, bound) = (random.u8(..=precision), 10_i128.pow(precision.into()));
        let text = (0..6).map(|_| random.choice("a'\"\\%_\n\0é😀${u1".chars().collect::<Vec<_>>()).unwrap());
        for (value, data_type) in [
            (Value::String(text.collect()), DataType::String),
            (Value::Integer(random.i64(..) >> random.u8(..64)), DataType::Long),
            (Value::Integer(random.i8(..).into()), DataType::Byte),
            (Value::Float(f32::from_bits(random.u32(..))), DataType::Float),
            (Value::Float(f32::from(random.i16(..)) / 8.0), DataType::Float),
            (Value::Double(f64::from_bits(random.u64(..))), DataType::Double),
            (Value::Double(f64::from(random.i16(..)) / 20.0), DataType::Double),
            (
                Value::Decimal { unscaled: random.i128(1 - bound..bound), scale },
                DataType::Decimal { precision, scale },
            ),
            (Value::Binary(vec![random.u8(..); random.usize(..3)]), DataType::Binary),
            (Value::Date(random.i32(crate::protocol::time::DAYS)), DataType::Date),
            (Value::Timestamp(micros), DataType::Timestamp),
            (Value::TimestampNtz(micros), DataType::TimestampNtz),
        ] {
            let sql = literal(&value, &data_type);
            assert_eq!(stored(&sql, &data_type).unwrap().to_string(), value.to_string(), "{sql}");
            let column = arrays::repeat(&value, &data_type, 1).unwrap();
            let equal =
                Expr::bind(&format!("c = {sql}"), &Schema::new(vec![Field::new("c", data_type)])).unwrap();
            assert!(equal.matches(&[column], 1).unwrap().value(0), "{sql}");
            assert_eq!(json!(equal.to_tree())["args"][0]["op"], "column", "{sql}");
            assert_eq!(equal.depends_on_dialect(), value.as_floating().is_some_and(f64::is_nan), "{sql}");
        }
    }
}

#[test]
fn literals_are_plain_where_that_is_exact() {
    for (value, sql) in [
        (Value::Double(1.5), "1.5"),
        (Value::Double(0.1), "1E-1"),
        (Value::Double(-0.0), "CAST('-0.0' AS DOUBLE)"),
        (Value::Double(f64::NEG_INFINITY), "CAST('-Infinity' AS DOUBLE)"),
    ] {
        assert_eq!(literal(&value, &DataType::Double), sql);
    }
    assert_eq!(literal(&Value::Float(0.1), &DataType::Float), "CAST('0.1' AS FLOAT)");
}

#[test]
fn identifiers_read_back() {
    assert_eq!([identifier("id"), identifier("Order")], ["id", "`Order`"]);
    for name in ["null", "TRUE", "case", "not", "a b", "a.b", "`", "a``b`", "1a", "é", "a\\", "it's"] {
        let schema = Schema::new(vec![Field::new(name, DataType::Long)]);
        assert_eq!(Expr::bind(&identifier(name), &schema).unwrap().paths(), [[name]]);
    }
}
