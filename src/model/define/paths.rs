//! Dotted paths to nested parts of a schema: `a.b`, `a.element`, `m.value`, with backticks for awkward names.

use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::suggest;
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Schema};
use crate::spec::{At, Mistake, Span, values};

/// Splits at a separator that is outside backticks.
fn split_unquoted(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    text.split(move |character| {
        quoted ^= character == '`';
        character == separator && !quoted
    })
}

pub fn split(path: &str) -> Vec<String> {
    let unquote = |step: &str| {
        step.strip_prefix('`')
            .and_then(|step| step.strip_suffix('`'))
            .map_or_else(|| step.to_owned(), |inner| inner.replace("``", "`"))
    };
    split_unquoted(path, '.').map(unquote).collect()
}

pub fn joined(steps: &[String]) -> String {
    steps.iter().map(|step| crate::protocol::schema::quote_name(step)).collect::<Vec<_>>().join(".")
}

/// The paths in a property such as `a, b.c`.
pub fn split_list(paths: &str) -> Vec<Vec<String>> {
    split_unquoted(paths, ',').map(str::trim).filter(|path| !path.is_empty()).map(split).collect()
}

/// The steps to a part that exists. A column whose own name has a dot needs no backticks.
pub fn steps(schema: &Schema, path: &str) -> Vec<String> {
    if schema.index_of(path).is_some() { vec![path.to_owned()] } else { split(path) }
}

/// The field at a path of struct fields, by their exact names.
pub fn leaf<'a>(schema: &'a Schema, path: &[String]) -> Option<&'a Field> {
    let (first, rest) = path.split_first()?;
    let field = schema.fields.iter().find(|field| field.name == *first)?;
    match &field.data_type {
        _ if rest.is_empty() => Some(field),
        DataType::Struct(inner) => leaf(inner, rest),
        _ => None,
    }
}

/// A path through structs only, as the position of each field on it.
pub fn positions(schema: &Schema, path: &At<String>) -> Result<Vec<usize>, Mistake> {
    let empty = Schema::default();
    let mut within = schema;
    let position = |step: &String| {
        let position = values::column_index(within, step, path.span)?;
        within =
            if let DataType::Struct(inner) = &within.fields[position].data_type { inner } else { &empty };
        Ok(position)
    };
    steps(schema, path).iter().map(position).collect()
}

/// The field at the end of a path through structs only.
pub fn field_at<'a>(schema: &'a Schema, path: &At<String>) -> Result<&'a Field, Mistake> {
    let fields = schema.fields_along(&positions(schema, path)?);
    Ok(fields[fields.len() - 1])
}

/// A path through structs only, in the names that the log uses.
pub fn stored_path(schema: &Schema, path: &At<String>, mapped: bool) -> Result<Vec<String>, Mistake> {
    let fields = schema.fields_along(&positions(schema, path)?);
    Ok(fields
        .iter()
        .map(|field| if mapped { field.physical_name() } else { &field.name }.to_owned())
        .collect())
}

/// The nearest field on a path, and the `element`, `key` and `value` steps that follow it.
pub fn nearest_field<'a, 'p>(
    schema: &'a mut Schema,
    path: &'p [String],
    span: Span,
) -> Result<(&'a mut Field, &'p [String]), Mistake> {
    let (name, rest) = path
        .split_first()
        .ok_or_else(|| Mistake::new(codes::UNKNOWN_COLUMN, span, "the column's name is empty"))?;
    let index = values::column_index(schema, name, span)?;
    let field = &mut schema.fields[index];
    let mut data_type = &field.data_type;
    for (depth, step) in rest.iter().enumerate() {
        if matches!(data_type, DataType::Struct(_)) {
            return match inside(&mut field.data_type, &rest[..depth]) {
                DataType::Struct(inner) => nearest_field(inner, &rest[depth..], span),
                _ => unreachable!("the same steps just led to a struct"),
            };
        }
        let children = data_type.children();
        let unknown = || {
            Mistake::new(codes::UNKNOWN_COLUMN, span, format!("{data_type} has no part `{step}`"))
                .help(suggest(step, children.iter().map(|(name, _)| *name)))
        };
        data_type = children.iter().find(|(name, _)| same_name(name, step)).ok_or_else(unknown)?.1;
    }
    Ok((field, rest))
}

/// Follows steps into arrays and maps that [`nearest_field`] has checked.
pub fn inside<'a>(data_type: &'a mut DataType, steps: &[String]) -> &'a mut DataType {
    let Some((step, rest)) = steps.split_first() else { return data_type };
    match data_type {
        DataType::Array { element, .. } => inside(element, rest),
        DataType::Map { key, value, .. } => inside(if same_name(step, "key") { key } else { value }, rest),
        other => other,
    }
}

/// The struct that holds the last step of a path; the schema itself for a column.
pub fn parent<'a>(schema: &'a mut Schema, path: &[String], span: Span) -> Result<&'a mut Schema, Mistake> {
    let parents = &path[..path.len().saturating_sub(1)];
    if parents.is_empty() {
        return Ok(schema);
    }
    let (field, rest) = nearest_field(schema, parents, span)?;
    match inside(&mut field.data_type, rest) {
        DataType::Struct(inner) => Ok(inner),
        other => Err(Mistake::new(
            codes::UNKNOWN_COLUMN,
            span,
            format!("`{}` is {other}, not a struct", parents.join(".")),
        )
        .help("name an array's struct as `a.element`; put a name that holds a dot in backticks")),
    }
}
