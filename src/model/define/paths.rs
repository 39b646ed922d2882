//! Dotted paths to the nested parts of a schema, such as `a.b`, `a.element` or `m.value`.
//! A name with a dot in it stands in backticks.

use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::suggest;
use crate::protocol::schema::{quote_name, same_name, unnested_type};
use crate::protocol::{DataType, Field, Schema};
use crate::spec::{At, Mistake, Span, values};

/// Splits at each separator that is outside backticks.
fn split_unquoted(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    text.split(move |character| {
        if character == '`' {
            is_quoted = !is_quoted;
        }
        character == separator && !is_quoted
    })
}

fn unquote(step: &str) -> String {
    match step.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')) {
        Some(quoted) => quoted.replace("``", "`"),
        None => step.to_owned(),
    }
}

/// Splits a path into its steps, of which there is always at least one.
pub fn split(path: &str) -> Vec<String> {
    split_unquoted(path, '.').map(unquote).collect()
}

/// Writes steps as the path that [`split`] reads.
pub fn joined(steps: &[String]) -> String {
    let quoted: Vec<String> = steps.iter().map(|step| quote_name(step)).collect();
    quoted.join(".")
}

/// Splits a list of paths, such as the property value `a, b.c`.
pub fn split_list(paths: &str) -> Vec<Vec<String>> {
    split_unquoted(paths, ',').map(str::trim).filter(|path| !path.is_empty()).map(split).collect()
}

/// Splits the path to a part that exists. A column whose own name has a dot needs no backticks here.
pub fn steps(schema: &Schema, path: &str) -> Vec<String> {
    if schema.index_of(path).is_some() { vec![path.to_owned()] } else { split(path) }
}

/// Finds the field at the end of a path through structs only. The names must match in letter case too.
pub fn leaf<'a>(schema: &'a Schema, path: &[String]) -> Option<&'a Field> {
    let (first, rest) = path.split_first()?;
    let field = schema.fields.iter().find(|field| field.name == *first)?;
    if rest.is_empty() {
        return Some(field);
    }
    let DataType::Struct(inner) = &field.data_type else { return None };
    leaf(inner, rest)
}

/// Gives the position of each field on a path through structs only.
pub fn positions(schema: &Schema, path: &At<String>) -> Result<Vec<usize>, Mistake> {
    // A step into anything but a struct is looked up here, and so is reported as an unknown column.
    let no_fields = Schema::default();
    let mut within = schema;
    let mut positions = Vec::new();
    for step in steps(schema, path) {
        let position = values::column_index(within, &step, path.span)?;
        positions.push(position);
        within =
            if let DataType::Struct(inner) = &within.fields[position].data_type { inner } else { &no_fields };
    }
    Ok(positions)
}

/// Finds the field at the end of a path through structs only, in any letter case.
pub fn field_at<'a>(schema: &'a Schema, path: &At<String>) -> Result<&'a Field, Mistake> {
    let fields = schema.fields_along(&positions(schema, path)?);
    Ok(fields[fields.len() - 1])
}

/// Gives a path through structs only in the names that the log uses, which are physical if it is `mapped`.
pub fn stored_path(schema: &Schema, path: &At<String>, mapped: bool) -> Result<Vec<String>, Mistake> {
    let mut stored = Vec::new();
    for field in schema.fields_along(&positions(schema, path)?) {
        let name = if mapped { field.physical_name() } else { &field.name };
        stored.push(name.to_owned());
    }
    Ok(stored)
}

/// Finds the last field on a path, and gives it with the `element`, `key` and `value` steps that follow it.
pub fn nearest_field<'a, 'p>(
    schema: &'a mut Schema,
    path: &'p [String],
    span: Span,
) -> Result<(&'a mut Field, &'p [String]), Mistake> {
    let Some((name, rest)) = path.split_first() else {
        return Err(Mistake::new(codes::UNKNOWN_COLUMN, span, "the column's name is empty"));
    };
    let index = values::column_index(schema, name, span)?;
    let field = &mut schema.fields[index];
    let mut data_type = &field.data_type;
    for (depth, step) in rest.iter().enumerate() {
        if matches!(data_type, DataType::Struct(_)) {
            // The walk so far could not borrow mutably, since it might have had to give `field` itself.
            let DataType::Struct(inner) = inside(&mut field.data_type, &rest[..depth]) else {
                unreachable!("the same steps just led to a struct");
            };
            return nearest_field(inner, &rest[depth..], span);
        }
        data_type = child(data_type, step, span)?;
    }
    Ok((field, rest))
}

/// Takes one step into an array or a map.
fn child<'a>(data_type: &'a DataType, step: &str, span: Span) -> Result<&'a DataType, Mistake> {
    let children = data_type.children();
    if let Some((_, child)) = children.iter().find(|(name, _)| same_name(name, step)) {
        return Ok(child);
    }
    let help = suggest(step, children.iter().map(|(name, _)| *name));
    Err(Mistake::new(codes::UNKNOWN_COLUMN, span, format!("{data_type} has no part `{step}`")).help(help))
}

/// Follows steps into arrays and maps that [`nearest_field`] has checked.
pub fn inside<'a>(data_type: &'a mut DataType, steps: &[String]) -> &'a mut DataType {
    let Some((step, rest)) = steps.split_first() else { return data_type };
    match data_type {
        DataType::Array { element, .. } => inside(element, rest),
        DataType::Map { key, value, .. } => inside(if same_name(step, "key") { key } else { value }, rest),
        DataType::Struct(_) | unnested_type!() => data_type,
    }
}

/// Finds the struct that holds the last step of a path. For a column, that is the schema itself.
pub fn parent<'a>(schema: &'a mut Schema, path: &[String], span: Span) -> Result<&'a mut Schema, Mistake> {
    let parents = &path[..path.len().saturating_sub(1)];
    if parents.is_empty() {
        return Ok(schema);
    }
    let (field, rest) = nearest_field(schema, parents, span)?;
    let data_type = inside(&mut field.data_type, rest);
    if let DataType::Struct(inner) = data_type {
        return Ok(inner);
    }
    let message = format!("`{}` is {data_type}, not a struct", parents.join("."));
    let help = "name an array's struct as `a.element`; put a name that holds a dot in backticks";
    Err(Mistake::new(codes::UNKNOWN_COLUMN, span, message).help(help))
}

/// Finds the struct that holds the field at a path, and the field's position in it.
pub fn locate<'a>(
    schema: &'a mut Schema,
    path: &[String],
    span: Span,
) -> Result<(&'a mut Schema, usize), Mistake> {
    let parent = parent(schema, path, span)?;
    let index = values::column_index(parent, &path[path.len() - 1], span)?;
    Ok((parent, index))
}
