//! What a writer is asked in an `alter`. Like those of `write`, these types are part of the adapter protocol.

use indexmap::IndexMap;
use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

use super::SqlExpression;
use crate::protocol::{DataType, Field, Schema};

/// The one change that an `alter` makes.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum TableAlteration {
    /// Adds columns to the table, or fields to a struct.
    AddColumns {
        /// The new fields.
        #[serde(rename = "addColumns", serialize_with = "write_fields")]
        #[schemars(schema_with = "schema_of_fields")]
        fields: Vec<Field>,
        /// The path of the struct that gets them. Without one they are top-level columns.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        parent: Vec<String>,
    },
    /// Drops columns or fields.
    DropColumns {
        /// Their paths.
        #[serde(rename = "dropColumns")]
        paths: Vec<Vec<String>>,
    },
    /// Renames a column or a field.
    RenameColumn {
        /// The column, and its new name.
        #[serde(rename = "renameColumn")]
        column: NewColumnName,
    },
    /// Widens the type of a column or a field.
    ChangeType {
        /// The column, and its new type.
        #[serde(rename = "changeType")]
        column: NewColumnType,
    },
    /// Puts the top-level columns in another order.
    Reorder {
        /// The names of all of them, in their new order.
        #[serde(rename = "reorder")]
        names: Vec<String>,
    },
    /// Moves a column or a field among those beside it.
    MoveColumn {
        /// The column, and its new place.
        #[serde(rename = "moveColumn")]
        column: NewColumnPlace,
    },
    /// Lets a column or a field be null.
    DropNotNull {
        /// Its path.
        #[serde(rename = "dropNotNull")]
        path: Vec<String>,
    },
    /// Sets the comment of a column or a field.
    SetComment {
        /// The column, and its comment.
        #[serde(rename = "setComment")]
        column: NewComment,
    },
    /// Sets table properties.
    SetProperties {
        /// The keys and their values.
        #[serde(rename = "setProperties")]
        properties: IndexMap<String, String>,
    },
    /// Removes table properties.
    UnsetProperties {
        /// Their keys.
        #[serde(rename = "unsetProperties")]
        keys: Vec<String>,
    },
    /// Adds a check constraint.
    AddConstraint {
        /// Its condition and its name.
        #[serde(rename = "addConstraint")]
        constraint: NewConstraint,
    },
    /// Drops a check constraint.
    DropConstraint {
        /// Its name.
        #[serde(rename = "dropConstraint")]
        name: String,
    },
    /// Sets or drops a column's default.
    SetDefault {
        /// The default and its column.
        #[serde(rename = "setDefault")]
        default: NewDefault,
    },
    /// Replaces the clustering columns.
    ClusterBy {
        /// Their paths.
        #[serde(rename = "clusterBy")]
        paths: Vec<Vec<String>>,
    },
    /// Adds table features to the protocol.
    AddFeatures {
        /// Their names.
        #[serde(rename = "addFeatures")]
        names: Vec<String>,
    },
    /// Drops a table feature from the protocol.
    DropFeature {
        /// Its name.
        #[serde(rename = "dropFeature")]
        name: String,
    },
}

/// A column or a field, and the name that it is to have.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NewColumnName {
    /// Its path, with its old name last.
    pub path: Vec<String>,
    /// Its new name.
    pub to: String,
}

/// A column or a field, and the type that it is to have.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NewColumnType {
    /// Its path.
    pub path: Vec<String>,
    /// Its new type.
    #[serde(rename = "type", serialize_with = "write_type")]
    #[schemars(schema_with = "schema_of_type")]
    pub data_type: DataType,
}

/// A column or a field, and the place that it is to have.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NewColumnPlace {
    /// Its path.
    pub path: Vec<String>,
    /// The name of the one beside it that it is to follow. Without this it comes first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
}

/// A column or a field, and the comment that it is to have.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NewComment {
    /// Its path.
    pub path: Vec<String>,
    /// Its new comment.
    pub comment: String,
}

/// A check constraint that the table is to have.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NewConstraint {
    /// What must hold of every row.
    #[serde(flatten)]
    pub condition: SqlExpression,
    /// The constraint's name.
    pub name: String,
}

/// The default that a column is to have.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NewDefault {
    /// The default. Without one, the column's default is dropped.
    #[serde(flatten)]
    pub value: Option<SqlExpression>,
    /// The name of a top-level column.
    pub column: String,
}

fn write_fields<S: Serializer>(fields: &[Field], serializer: S) -> Result<S::Ok, S::Error> {
    Schema::new(fields.to_vec()).to_json()["fields"].serialize(serializer)
}

fn write_type<S: Serializer>(data_type: &DataType, serializer: S) -> Result<S::Ok, S::Error> {
    data_type.to_json().serialize(serializer)
}

fn schema_of_fields(generator: &mut SchemaGenerator) -> schemars::Schema {
    let data_type = schema_of_type(generator);
    json_schema!({
        "type": "array",
        "items": {
            "type": "object",
            "required": ["name", "type", "nullable", "metadata"],
            "properties": {
                "name": {"type": "string"},
                "type": data_type,
                "nullable": {"type": "boolean"},
                "metadata": {"type": "object"},
            },
        },
    })
}

/// The log spells a primitive type as its name, and a nested one as an object.
fn schema_of_type(_: &mut SchemaGenerator) -> schemars::Schema {
    json_schema!({
        "anyOf": [
            {"type": "string"},
            {"type": "object", "required": ["type"], "properties": {"type": {"enum": ["struct", "array", "map"]}}},
        ],
    })
}
