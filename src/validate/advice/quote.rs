//! Quotes the table's own text, so that it stays text in Python and in SQL.

/// A Python string literal. Whatever a terminal might not show as it is, is escaped.
pub fn python_string(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        if matches!(character, '"' | '\\') {
            literal.push('\\');
            literal.push(character);
        } else if character == ' ' || character.is_ascii_graphic() || character.is_alphanumeric() {
            literal.push(character);
        } else {
            literal += &format!("\\U{:08x}", u32::from(character));
        }
    }
    literal + "\""
}

/// A Python list of strings, one on each line.
pub fn python_lines(texts: &[String]) -> String {
    let mut list = String::from("[\n");
    for text in texts {
        list += &format!("    {},\n", python_string(text));
    }
    list + "]"
}

/// A name in Spark SQL.
pub fn spark_name(name: &str) -> String {
    format!("`{}`", name.replace('`', "``"))
}

/// A string in Spark SQL. Spark would replace `${...}` before it parses, so that `$` is escaped too.
pub fn spark_string(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'").replace("${", "\\u0024{"))
}
