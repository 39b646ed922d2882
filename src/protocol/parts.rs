//! Walks a schema, and gives each part of it together with the path that leads there.

use super::features::MappingMode;
use super::{DataType, Field, Schema};

/// One step down: to a column, a struct's field, an array's element, or a map's key or value.
#[derive(Clone, Copy, Debug)]
struct PathStep<'a> {
    /// The display name of a field, or else `element`, `key` or `value`.
    name: &'a str,
    /// The position among the children of the parent.
    position: usize,
    /// This is `None` for an element, a key or a value.
    field: Option<&'a Field>,
}

/// A column, a struct's field, an array's element, or a map's key or value, at any depth of a schema.
#[derive(Clone, Debug)]
pub struct SchemaPart<'a> {
    steps: Vec<PathStep<'a>>,
    pub data_type: &'a DataType,
    /// The field that this part is, or else the nearest field around it.
    pub field: &'a Field,
}

impl<'a> SchemaPart<'a> {
    /// The display names on the way here, starting with the column's.
    pub fn names(&self) -> Vec<&'a str> {
        self.stored_names(MappingMode::None)
    }

    /// The names on the way here as data files and statistics have them.
    pub fn stored_names(&self, mapping: MappingMode) -> Vec<&'a str> {
        let mut names = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            names.push(match step.field {
                Some(field) if mapping != MappingMode::None => field.physical_name(),
                _ => step.name,
            });
        }
        names
    }

    /// The position of the field at each level, or `None` if an array or a map is on the way.
    pub fn positions(&self) -> Option<Vec<usize>> {
        self.steps.iter().map(|step| step.field.and(Some(step.position))).collect()
    }

    /// Counts the steps into arrays and maps that lead from [`Self::field`] to this part.
    pub fn steps_below_field(&self) -> usize {
        self.steps.iter().rev().take_while(|step| step.field.is_none()).count()
    }

    /// Whether this is a column or a struct's field.
    pub fn is_field(&self) -> bool {
        self.steps_below_field() == 0
    }
}

impl Schema {
    /// Lists every part of every column in schema order. Each part is followed by the parts inside it.
    pub fn parts(&self) -> Vec<SchemaPart<'_>> {
        let mut parts = Vec::new();
        add_fields(self, &mut Vec::new(), &mut parts);
        parts
    }
}

fn add_fields<'a>(schema: &'a Schema, path: &mut Vec<PathStep<'a>>, parts: &mut Vec<SchemaPart<'a>>) {
    for (position, field) in schema.fields.iter().enumerate() {
        path.push(PathStep { name: &field.name, position, field: Some(field) });
        add_part(&field.data_type, field, path, parts);
        path.pop();
    }
}

fn add_part<'a>(
    data_type: &'a DataType,
    field: &'a Field,
    path: &mut Vec<PathStep<'a>>,
    parts: &mut Vec<SchemaPart<'a>>,
) {
    parts.push(SchemaPart { steps: path.clone(), data_type, field });
    if let DataType::Struct(schema) = data_type {
        add_fields(schema, path, parts);
        return;
    }
    for (position, (name, child)) in data_type.children().into_iter().enumerate() {
        path.push(PathStep { name, position, field: None });
        add_part(child, field, path, parts);
        path.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::keys;

    #[test]
    fn each_part_knows_the_way_to_it() {
        let mut mapped = Field::new("x", DataType::Long);
        mapped.metadata.insert(keys::MAPPING_PHYSICAL_NAME.to_owned(), "col-1".into());
        let inner = DataType::Struct(Schema::new(vec![mapped]));
        let map = DataType::Map {
            key: DataType::String.into(),
            value: inner.clone().into(),
            value_contains_null: true,
        };
        let schema = Schema::new(vec![Field::new("m", map), Field::new("s", inner)]);

        let parts = schema.parts();
        let names: Vec<_> = parts.iter().map(|part| part.names().join(".")).collect();
        assert_eq!(names, ["m", "m.key", "m.value", "m.value.x", "s", "s.x"]);
        let positions: Vec<_> = parts.iter().map(SchemaPart::positions).collect();
        assert_eq!(positions, [Some(vec![0]), None, None, None, Some(vec![1]), Some(vec![1, 0])]);
        let steps: Vec<_> = parts.iter().map(SchemaPart::steps_below_field).collect();
        assert_eq!(steps, [0, 1, 1, 0, 0, 0]);
        assert_eq!(parts[1].field.name, "m");
        assert_eq!(*parts[1].data_type, DataType::String);
        assert_eq!(parts[3].stored_names(MappingMode::Id), ["m", "value", "col-1"]);
    }
}
