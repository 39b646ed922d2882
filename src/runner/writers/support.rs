//! The steps that a writer may decline, because the protocol leaves open whether they can be performed.

use crate::engine::{TableAlteration, WriteRequest};
use crate::model::query::ModelAnswer;
use crate::model::{BuildError, Definition};
use crate::protocol::arrays::row_at;
use crate::protocol::schema::unnested_type;
use crate::protocol::{DataType, Schema, Value};

/// The characters that Spark allows in no name that a data file has.
const RESTRICTED_CHARACTERS: [char; 10] = [' ', ',', ';', '{', '}', '(', ')', '\n', '\t', '='];

/// Whether a writer may decline any step on such a table.
pub(super) fn is_declinable_table(definition: &Definition) -> bool {
    // The protocol speaks of restrictions on names that column mapping avoids, but does not list them.
    let has_restricted_name =
        definition.stored.all_fields().iter().any(|field| field.name.contains(RESTRICTED_CHARACTERS));
    has_restricted_name || definition.schema.contains(&forbids_null_within_elements)
}

/// Whether it is an array or a map whose elements have a `not null` inside them. The protocol can describe
/// that, but gives a writer no rule by which to enforce it.
fn forbids_null_within_elements(data_type: &DataType) -> bool {
    matches!(data_type, DataType::Array { .. } | DataType::Map { .. })
        && data_type.children().iter().any(|(_, child)| child.contains(&has_required_part))
}

fn has_required_part(data_type: &DataType) -> bool {
    match data_type {
        DataType::Array { contains_null, .. } => !contains_null,
        DataType::Map { value_contains_null, .. } => !value_contains_null,
        DataType::Struct(schema) => schema.fields.iter().any(|field| !field.nullable),
        unnested_type!() => false,
    }
}

fn has_required_field(data_type: &DataType) -> bool {
    data_type.structs().iter().any(|fields| fields.all_fields().iter().any(|field| !field.nullable))
}

/// Whether a row has a null struct with a `not null` field. The protocol does not say whether that field is
/// then null, and Spark holds that it is.
pub(super) fn has_null_around_required_field(
    rows: &ModelAnswer,
    declared: &Schema,
) -> Result<bool, BuildError> {
    let mut is_found = false;
    if !declared.contains(&has_required_field) {
        return Ok(false);
    }
    rows.for_each_batch(|batch| {
        for row in 0..batch.num_rows() {
            for (value, name) in row_at(batch.columns(), row, &rows.schema).iter().zip(rows.schema.names()) {
                is_found |=
                    declared.field(name).is_some_and(|field| hides_required_field(value, &field.data_type));
            }
        }
        Ok(())
    })?;
    Ok(is_found)
}

fn hides_required_field(value: &Value, data_type: &DataType) -> bool {
    let DataType::Struct(schema) = data_type else { return false };
    let Value::Struct(values) = value else { return has_required_field(data_type) };
    values.iter().zip(&schema.fields).any(|(value, field)| hides_required_field(value, &field.data_type))
}

/// Whether a writer may decline a change to the columns.
pub(super) fn is_declinable_change(request: &WriteRequest) -> bool {
    match request {
        // Only a `void` can get a nested type, and a writer chooses which of its operations can do that.
        WriteRequest::Alter(TableAlteration::ChangeType { column }) => column.data_type.is_nested(),
        // The rows that are there get a null struct around the field.
        WriteRequest::Alter(TableAlteration::AddColumns { fields, .. }) => {
            fields.iter().any(|field| has_required_field(&field.data_type))
        }
        _ => false,
    }
}
