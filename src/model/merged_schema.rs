//! `merge_schema`: the steps that give a table what only the rows of a write have.

use super::Definition;
use super::define::joined;
use crate::diagnostic::codes::spec as codes;
use crate::expr::can_store;
use crate::protocol::lengths::LengthLimits;
use crate::protocol::schema::{same_name, unnested_type};
use crate::protocol::widening::is_widening;
use crate::protocol::{DataType, Field, Schema, keys};
use crate::spec::decode::Entries;
use crate::spec::grammar::{Alteration, ColumnSpec, ColumnSpecs, Type};
use crate::spec::{At, Mistake, Span};

/// Lists the steps that add the columns and struct fields which the table lacks. With type widening, they also
/// widen each column whose given values have a wider type.
pub fn steps_to_merge(
    table: &Definition,
    given: &Schema,
    span: Span,
) -> Result<Vec<At<Alteration>>, Mistake> {
    let mut merger =
        SchemaMerger { may_widen: table.enables(keys::ENABLE_TYPE_WIDENING), span, steps: Vec::new() };
    merger.merge_fields(&[], &table.schema, given)?;
    Ok(merger.steps)
}

struct SchemaMerger {
    may_widen: bool,
    span: Span,
    steps: Vec<At<Alteration>>,
}

impl SchemaMerger {
    fn merge_fields(&mut self, parent: &[String], table: &Schema, given: &Schema) -> Result<(), Mistake> {
        for field in &given.fields {
            let path = [parent, std::slice::from_ref(&field.name)].concat();
            match table.field(&field.name) {
                Some(own) => self.merge_types(&path, &own.data_type, &field.data_type)?,
                None => {
                    let field = Field::new(joined(&path), with_nulls_allowed(&field.data_type));
                    let column =
                        ColumnSpec { field, span: self.span, expressions: Vec::new(), spells_lengths: false };
                    self.add_step(Alteration::AddColumns(ColumnSpecs(vec![column])));
                }
            }
        }
        Ok(())
    }

    fn merge_types(&mut self, path: &[String], table: &DataType, given: &DataType) -> Result<(), Mistake> {
        if let (DataType::Struct(table), DataType::Struct(given)) = (table, given) {
            self.merge_fields(path, table, given)?;
        } else if table.is_nested() && std::mem::discriminant(table) == std::mem::discriminant(given) {
            for ((step, table), (_, given)) in table.children().into_iter().zip(given.children()) {
                self.merge_types(&[path, &[step.to_owned()]].concat(), table, given)?;
            }
        } else if (self.may_widen && is_widening(table, given))
            || (*table == DataType::Void && given != table)
        {
            let wider =
                Type { data_type: with_nulls_allowed(given), nullable: true, lengths: LengthLimits::new() };
            let change = (At { value: joined(path), span: self.span }, At { value: wider, span: self.span });
            self.add_step(Alteration::ChangeType(Entries(vec![change])));
        } else if !can_store(given, table) {
            let message = format!("`{}` is {table}, which cannot be merged with {given}", joined(path));
            return Err(Mistake::new(codes::INPUT_MISMATCH, self.span, message));
        }
        Ok(())
    }

    fn add_step(&mut self, step: Alteration) {
        self.steps.push(At { value: step, span: self.span });
    }
}

/// The same type with no `not null` inside it.
pub fn with_nulls_allowed(data_type: &DataType) -> DataType {
    match data_type {
        DataType::Array { element, .. } => {
            DataType::Array { element: with_nulls_allowed(element).into(), contains_null: true }
        }
        DataType::Map { key, value, .. } => DataType::Map {
            key: key.clone(),
            value: with_nulls_allowed(value).into(),
            value_contains_null: true,
        },
        DataType::Struct(schema) => {
            let fields = schema.fields.iter().map(|field| Field {
                data_type: with_nulls_allowed(&field.data_type),
                nullable: true,
                ..field.clone()
            });
            DataType::Struct(Schema::new(fields.collect()))
        }
        unnested_type!() => data_type.clone(),
    }
}

/// Keeps the fields that are at one of the paths, or on the way to one.
pub fn only_at_paths(schema: &Schema, paths: &[&[String]]) -> Schema {
    let mut fields = Vec::new();
    for field in &schema.fields {
        let inner_paths: Vec<&[String]> =
            paths.iter().filter(|path| same_name(&path[0], &field.name)).map(|path| &path[1..]).collect();
        if inner_paths.iter().any(|path| path.is_empty()) {
            fields.push(field.clone());
        } else if let DataType::Struct(inner) = &field.data_type
            && !inner_paths.is_empty()
        {
            fields.push(Field::new(&field.name, DataType::Struct(only_at_paths(inner, &inner_paths))));
        }
    }
    Schema::new(fields)
}
