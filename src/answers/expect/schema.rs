//! The matcher `schema`, which says what the columns are.

use itertools::Itertools;

use super::unmet;
use crate::protocol::lengths::DECLARED_TYPE_KEY;
use crate::protocol::schema::quote_name;
use crate::protocol::{Field, Schema};
use crate::spec::grammar::ColumnSpecs;
use crate::spec::{At, Mistake};

/// Gives a mistake, with the columns that differ as its help, unless the schema has just these columns in this
/// order. Of a column's metadata, only the entries that are expected are compared.
pub(super) fn check(expected: &At<ColumnSpecs>, schema: &Schema) -> Result<(), Mistake> {
    let mut found = schema.clone();
    found.gather_length_limits();
    let wanted: Vec<&Field> = expected.0.iter().map(|column| &column.field).collect();

    let mut lines = Vec::new();
    for field in &wanted {
        let line = describe(field, field);
        let other =
            found.fields.iter().find(|other| other.name == field.name).map(|other| describe(other, field));
        if other.as_ref() != Some(&line) {
            lines.push(format!("- {line}"));
            lines.extend(other.map(|other| format!("+ {other}")));
        }
    }
    for other in &found.fields {
        if !wanted.iter().any(|field| field.name == other.name) {
            lines.push(format!("+ {}", declaration(other)));
        }
    }
    let mut message = "the columns are not those of `schema`";
    if lines.is_empty() {
        let wanted_names = wanted.iter().map(|field| quote_name(&field.name)).join(", ");
        let found_names = found.names().map(quote_name).join(", ");
        if wanted_names == found_names {
            return Ok(());
        }
        message = "the columns are not in the order of `schema`";
        lines = vec![format!("- {wanted_names}"), format!("+ {found_names}")];
    }
    let help = format!("`-` is only in `expect`, `+` only in the table\n{}", lines.join("\n"));
    Err(unmet(expected.span, message).help(help))
}

/// A column's name, type and nullability, as a spec writes them.
fn declaration(field: &Field) -> String {
    let not_null = if field.nullable { "" } else { " not null" };
    format!("{}: {}{not_null}", quote_name(&field.name), field.declared_type())
}

/// A column's declaration, and what its metadata has under the keys that the expected column has.
fn describe(field: &Field, expected: &Field) -> String {
    let mut line = declaration(field);
    for key in expected.metadata.keys().filter(|key| *key != DECLARED_TYPE_KEY) {
        if let Some(value) = field.metadata.get(key) {
            let mut value = value.clone();
            value.sort_all_objects();
            line += &format!(", {key}: {value}");
        }
    }
    line
}
