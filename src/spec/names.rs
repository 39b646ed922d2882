//! The names of tables and reads. They become folders, so they may hold nothing that is special in a path.

use super::{At, Mistake, Mistakes, Node, Span, limits};
use crate::diagnostic::codes::spec as codes;

/// Refuses a name that could not be a folder's name on every system.
pub fn check_name(name: &str, span: Span) -> Result<(), Mistake> {
    if name.is_empty() || !name.chars().all(is_name_character) {
        let message = format!("`{name}` cannot be part of a folder's name");
        return Err(Mistake::new(codes::BAD_NAME, span, message).help("use letters, digits, `_` and `-`"));
    }
    if name.len() > limits::NAME_BYTES {
        let message = format!("the name is longer than the limit of {} bytes", limits::NAME_BYTES);
        return Err(Mistake::new(codes::BAD_NAME, span, message));
    }
    Ok(())
}

/// A table's whole name: the spec's name, followed by the name of each of the table's matrix values.
pub(super) fn table_name(mut name: At<String>, suffixes: &[Node], mistakes: &mut Mistakes) -> At<String> {
    for suffix in suffixes {
        if let Err(mistake) = check_name(suffix.key_text(), suffix.span) {
            mistakes.add(mistake.help(r#"give the value a name, as in {name: wide, type: "decimal(38,0)"}"#));
        }
        // A bad suffix is made usable, so that the whole name is not reported as well.
        name.value = format!("{}_{}", name.value, to_name(suffix.key_text()));
    }
    mistakes.keep(check_name(&name, name.span));
    name
}

/// The text with `_` in place of each character that a name may not hold.
pub(super) fn to_name(text: &str) -> String {
    text.replace(|c| !is_name_character(c), "_")
}

/// The name that a line such as `name: orders` or `"name": "orders"` gives, found without parsing it.
pub(super) fn name_on_line(line: &str) -> Option<&str> {
    let after_key = line.trim_start().trim_start_matches('"').strip_prefix("name")?;
    after_key.split(|c| !is_name_character(c)).find(|word| !word.is_empty())
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-')
}
