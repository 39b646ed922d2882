//! The type changes that the type widening feature allows.

use super::DataType::{self, *};

/// Whether `from` may change to `to`. A type does not widen to itself.
pub fn is_widening(from: &DataType, to: &DataType) -> bool {
    let as_decimal = |precision: u8, scale: u8| {
        matches!(*to, Decimal { precision: p, scale: s } if s >= scale && p - s >= precision - scale)
            && from != to
    };
    match (from, to) {
        (Byte, Short | Integer | Long) | (Short, Integer | Long) | (Integer, Long) => true,
        (Byte | Short | Integer | Float, Double) | (Date, TimestampNtz) => true,
        (Byte | Short | Integer, _) => as_decimal(10, 0),
        (Long, _) => as_decimal(20, 0),
        (Decimal { precision, scale }, _) => as_decimal(*precision, *scale),
        _ => false,
    }
}

/// As [`is_widening`], for `typeWidening-preview`, which let a byte or short become any decimal that holds it.
pub fn is_preview_widening(from: &DataType, to: &DataType) -> bool {
    match (from, to) {
        (Byte, Decimal { precision, scale }) => precision - scale >= 3,
        (Short, Decimal { precision, scale }) => precision - scale >= 5,
        _ => is_widening(from, to),
    }
}

/// Whether Iceberg also allows this widening.
pub fn iceberg_allows(from: &DataType, to: &DataType) -> bool {
    match (from, to) {
        (Decimal { scale: before, .. }, Decimal { scale: after, .. }) => before == after,
        _ => (from.is_integer() && to.is_integer()) || (from.is_floating() && to.is_floating()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_protocols_table() {
        for (from, to, widens, in_iceberg) in [
            ("byte", "long", true, true),
            ("float", "double", true, true),
            ("integer", "double", true, false),
            ("long", "double", false, false),
            ("integer", "float", false, false),
            ("date", "timestamp_ntz", true, false),
            ("date", "timestamp", false, false),
            ("byte", "decimal(11,1)", true, false),
            ("byte", "decimal(10,1)", false, false),
            ("long", "decimal(19,0)", false, false),
            ("decimal(5,2)", "decimal(7,2)", true, true),
            ("decimal(5,2)", "decimal(6,3)", true, false),
            ("decimal(5,2)", "decimal(6,4)", false, false),
            ("decimal(5,2)", "decimal(5,2)", false, false),
        ] {
            let (from, to) = (DataType::from_name(from).unwrap(), DataType::from_name(to).unwrap());
            assert_eq!(is_widening(&from, &to), widens, "{from} to {to}");
            assert_eq!(widens && iceberg_allows(&from, &to), in_iceberg, "{from} to {to}");
        }
    }
}
