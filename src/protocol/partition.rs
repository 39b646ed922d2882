//! Partition values as the log's text, and as folder names.

use super::{DataType, Value, time};

/// The text of a partition value in the log; `None` is null. A timestamp is ISO 8601 in UTC unless `zoneless`.
pub fn to_text(value: &Value, zoneless: bool) -> Result<Option<String>, String> {
    let local = |micros: i64| {
        time::format_timestamp(
            micros,
            if micros % 1_000_000 == 0 { "%Y-%m-%d %H:%M:%S" } else { "%Y-%m-%d %H:%M:%S%.6f" },
        )
    };
    Ok(Some(match value {
        Value::Null => return Ok(None),
        Value::String(text) => text.clone(),
        Value::Binary(bytes) => String::from_utf8(bytes.clone()).map_err(|_| {
            format!("the binary partition value {value} is not UTF-8, and the protocol has no form for it")
        })?,
        Value::Timestamp(micros) if !zoneless => time::format_timestamp(*micros, "%Y-%m-%dT%H:%M:%S%.6fZ"),
        Value::Timestamp(micros) | Value::TimestampNtz(micros) => local(*micros),
        other => other.to_string(),
    }))
}

/// Reads a partition value. The empty string is null for every type. The error says what was expected.
pub fn from_text(text: Option<&str>, data_type: &DataType) -> Result<Value, String> {
    match text {
        None | Some("") => Ok(Value::Null),
        Some(text) => Value::parse(text, data_type),
    }
}

/// The folder `column=value`, escaped as Hive and Spark do. It is always one path component.
pub fn folder_name(column: &str, value: Option<&str>) -> String {
    let escape = |text: &str| -> String {
        let reserved = |c: char| c.is_ascii_control() || "\"#%'*/:=?\\{[]^".contains(c);
        text.chars().map(|c| if reserved(c) { format!("%{:02X}", c as u32) } else { c.to_string() }).collect()
    };
    format!("{}={}", escape(column), value.map_or_else(|| "__HIVE_DEFAULT_PARTITION__".to_owned(), escape))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_are_escaped_as_spark_escapes_them() {
        assert_eq!(folder_name("letter", Some("/%20%f")), "letter=%2F%2520%25f");
        assert_eq!(folder_name("../a", Some("1970-01-01 12:30:00")), "..%2Fa=1970-01-01 12%3A30%3A00");
        assert_eq!(folder_name("a", None), "a=__HIVE_DEFAULT_PARTITION__");
    }

    #[test]
    fn timestamps_take_the_protocols_two_forms() {
        let text = |micros, zoneless| to_text(&Value::Timestamp(micros), zoneless).unwrap().unwrap();
        assert_eq!(text(1000, false), "1970-01-01T00:00:00.001000Z");
        assert_eq!(text(0, true), "1970-01-01 00:00:00");
        assert_eq!(text(-1, true), "1969-12-31 23:59:59.999999");
    }
}
