//! The tests' table, and ways to run an expression on it.

mod answers;
mod filters;
mod limits;
mod storing;

use std::sync::LazyLock;

use arrow::array::ArrayRef;

use super::{Expr, ExprError, parse_type};
use crate::protocol::{DataType, Field, Schema, Value, arrays};

const ROWS: usize = 4;

/// Each column's name, type and values, as SQL.
const TABLE: [(&str, &str, [&str; ROWS]); 17] = [
    ("b", "boolean", ["true", "false", "NULL", "true"]),
    ("y", "byte", ["1", "-128", "NULL", "127"]),
    ("n", "int", ["7", "-7", "NULL", "0"]),
    ("i", "long", ["0", "1", "2", "3"]),
    ("big", "long", ["9007199254740993", "-9223372036854775808", "NULL", "9223372036854775807"]),
    ("f", "float", ["1.5", "0.1", "NULL", "-2"]),
    ("d", "double", ["'NaN'", "'-0.0'", "NULL", "2.5"]),
    ("price", "decimal(10,2)", ["9.95", "-0.05", "NULL", "12"]),
    ("fine", "decimal(38,38)", ["0.5", "1E-38BD", "NULL", "0"]),
    ("s", "string", ["'Oslo'", "'é%_'", "NULL", "''"]),
    ("bin", "binary", ["X'00ff'", "X'41'", "NULL", "X''"]),
    ("date", "date", ["'2024-02-29'", "'1969-12-31'", "NULL", "'2000-01-01'"]),
    ("ts", "timestamp", ["'2024-02-29 13:04:05.12'", "'1969-12-31 23:59:59.999999'", "NULL", "'2000-01-01'"]),
    ("ntz", "timestamp_ntz", ["'2024-02-29 13:04:05.12'", "'1970-01-01'", "NULL", "'2000-01-01'"]),
    ("a", "array<int>", ["array(1, 2)", "array(3, NULL)", "NULL", "array()"]),
    ("m", "map<string, int>", ["map('k', 1)", "map('j', 2, 'k', NULL)", "NULL", "map()"]),
    ("p", "struct<X int, z double>", ["struct(1, 0D)", "struct(NULL, -0D)", "NULL", "struct(2, 1D)"]),
];

fn type_of(text: &str) -> DataType {
    parse_type(text).unwrap().0
}

fn schema() -> Schema {
    Schema::new(TABLE.iter().map(|(name, kind, _)| Field::new(*name, type_of(kind))).collect())
}

/// The value of a constant once it is stored as a type.
fn stored(sql: &str, data_type: &DataType) -> Result<Value, ExprError> {
    let array = Expr::assigned(sql, &Schema::default(), data_type)?.evaluate(&[], 1)?;
    assert_eq!(*array.data_type(), data_type.to_arrow(), "{sql}");
    Ok(arrays::value_at(&array, 0, data_type))
}

fn column_of(data_type: &DataType, constants: [&str; ROWS]) -> ArrayRef {
    let values = constants.map(|sql| stored(sql, data_type).unwrap());
    arrays::from_values(&values.each_ref(), data_type).unwrap()
}

fn columns() -> &'static [ArrayRef] {
    static COLUMNS: LazyLock<Vec<ArrayRef>> = LazyLock::new(|| {
        TABLE.iter().map(|(_, kind, constants)| column_of(&type_of(kind), *constants)).collect()
    });
    &COLUMNS
}

fn bind(sql: &str) -> Expr {
    Expr::bind(sql, &schema()).unwrap_or_else(|error| panic!("{sql}: {error}"))
}

/// The values on some of the table's rows.
fn values(expr: &Expr, rows: std::ops::Range<usize>) -> Result<Vec<String>, ExprError> {
    let columns: Vec<ArrayRef> =
        columns().iter().map(|column| column.slice(rows.start, rows.len())).collect();
    let array = expr.evaluate(&columns, rows.len())?;
    assert_eq!(
        (array.data_type(), array.len()),
        (&expr.data_type().to_arrow(), rows.len()),
        "{}",
        expr.sql()
    );
    Ok((0..rows.len()).map(|row| arrays::value_at(&array, row, expr.data_type()).to_string()).collect())
}

fn error(sql: &str) -> ExprError {
    Expr::bind(sql, &schema()).and_then(|expr| values(&expr, 0..ROWS)).expect_err(sql)
}
