//! What a table is at one version, apart from its rows and its protocol.

use crate::protocol::features::MappingMode;
use crate::protocol::{DataType, Field, Properties, Schema, is_enabled, keys};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definition {
    pub schema: Schema,
    /// The schema under the names that files and the log use, which stay when a column is renamed.
    pub stored: Schema,
    /// Positions in the schema.
    pub partition_by: Vec<usize>,
    /// Paths of stored names. `None` for a table that is not clustered.
    pub cluster_by: Option<Vec<Vec<String>>>,
    pub properties: Properties,
}

impl Definition {
    pub fn enables(&self, property: &str) -> bool {
        is_enabled(&self.properties, property)
    }

    pub fn mapping(&self) -> MappingMode {
        MappingMode::of(&self.properties).unwrap_or(MappingMode::None)
    }

    pub fn is_for_iceberg(&self) -> bool {
        self.enables(keys::ENABLE_ICEBERG_V1) || self.enables(keys::ENABLE_ICEBERG_V2)
    }

    pub fn width(&self) -> usize {
        self.schema.fields.len()
    }

    pub fn partition_names(&self) -> Vec<String> {
        self.partition_by.iter().map(|column| self.schema.fields[*column].name.clone()).collect()
    }

    /// Whether rows of `other` are already in this definition's columns, names and types.
    pub fn has_columns_of(&self, other: &Definition) -> bool {
        std::ptr::eq(self, other)
            || (same_shape(&self.stored, &other.stored) && same_shape(&self.schema, &other.schema))
    }
}

/// Equal but for column metadata.
pub fn same_shape(left: &Schema, right: &Schema) -> bool {
    let same_field = |(a, b): (&Field, &Field)| {
        a.name == b.name && a.nullable == b.nullable && same_type(&a.data_type, &b.data_type)
    };
    left.fields.len() == right.fields.len() && left.fields.iter().zip(&right.fields).all(same_field)
}

pub fn same_type(left: &DataType, right: &DataType) -> bool {
    left == right || (left.is_nested() && left.to_string() == right.to_string())
}

/// The schema with each field under its physical name.
pub fn with_physical_names(schema: &Schema) -> Schema {
    let mut stored = schema.clone();
    stored.for_each_field_mut(&mut |field| field.name = field.physical_name().to_owned());
    stored
}
