//! Delta's types, their JSON form in the log, and the Arrow types that hold their values.

use std::fmt;
use std::sync::Arc;

use arrow::datatypes::{self as arrow_types, DataType as Arrow, TimeUnit};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::keys;

pub const MAX_DECIMAL_PRECISION: u8 = 38;

#[derive(Clone, Debug, PartialEq)]
pub enum DataType {
    Boolean,
    Byte,
    Short,
    Integer,
    Long,
    Float,
    Double,
    Decimal { precision: u8, scale: u8 },
    String,
    Binary,
    Date,
    Timestamp,
    TimestampNtz,
    Variant,
    Void,
    Array { element: Box<DataType>, contains_null: bool },
    Map { key: Box<DataType>, value: Box<DataType>, value_contains_null: bool },
    Struct(Schema),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub data_type: DataType,
    pub nullable: bool,
    pub metadata: Map<String, Json>,
}

/// The columns of a table, or the fields of a struct.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schema {
    pub fields: Vec<Field>,
}

/// The types without parameters, by their names in the log.
pub const PRIMITIVES: [(&str, DataType); 14] = [
    ("boolean", DataType::Boolean),
    ("byte", DataType::Byte),
    ("short", DataType::Short),
    ("integer", DataType::Integer),
    ("long", DataType::Long),
    ("float", DataType::Float),
    ("double", DataType::Double),
    ("string", DataType::String),
    ("binary", DataType::Binary),
    ("date", DataType::Date),
    ("timestamp", DataType::Timestamp),
    ("timestamp_ntz", DataType::TimestampNtz),
    ("variant", DataType::Variant),
    ("void", DataType::Void),
];

/// Whether two column names are the same name: Delta ignores their case.
pub fn same_name(left: &str, right: &str) -> bool {
    if left.is_ascii() && right.is_ascii() {
        left.eq_ignore_ascii_case(right)
    } else {
        left.to_lowercase() == right.to_lowercase()
    }
}

/// A name as SQL writes it: in backticks unless it is a plain word.
pub fn quote_name(name: &str) -> String {
    let plain = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if plain { name.to_owned() } else { format!("`{}`", name.replace('`', "``")) }
}

impl DataType {
    pub fn decimal(precision: u8, scale: u8) -> Result<Self, String> {
        if precision == 0 || precision > MAX_DECIMAL_PRECISION || scale > precision {
            return Err(format!(
                "decimal({precision},{scale}) is out of range: the precision is 1 to 38, the scale 0 to the precision"
            ));
        }
        Ok(Self::Decimal { precision, scale })
    }

    /// A type by its name in the log, such as `integer` or `decimal(10,2)`.
    pub fn from_name(name: &str) -> Result<Self, String> {
        if let Some((_, primitive)) = PRIMITIVES.iter().find(|(known, _)| *known == name) {
            return Ok(primitive.clone());
        }
        let arguments =
            name.strip_prefix("decimal(").and_then(|rest| rest.strip_suffix(')')?.split_once(','));
        match arguments.map(|(precision, scale)| (precision.trim().parse(), scale.trim().parse())) {
            Some((Ok(precision), Ok(scale))) => Self::decimal(precision, scale),
            _ => Err(format!("unknown type `{name}`")),
        }
    }

    pub fn from_json(json: &Json) -> Result<Self, String> {
        if let Some(name) = json.as_str() {
            return Self::from_name(name);
        }
        let nested = |key| Self::from_json(member(json, key, Some)?).map(Box::new);
        match member(json, "type", Json::as_str)? {
            "struct" => Schema::from_json(json).map(Self::Struct),
            "array" => Ok(Self::Array {
                element: nested("elementType")?,
                contains_null: member(json, "containsNull", Json::as_bool)?,
            }),
            "map" => Ok(Self::Map {
                key: nested("keyType")?,
                value: nested("valueType")?,
                value_contains_null: member(json, "valueContainsNull", Json::as_bool)?,
            }),
            // The protocol's own example nests a variant this way.
            "variant" => Ok(Self::Variant),
            other => Err(format!("unknown type `{other}`")),
        }
    }

    pub fn to_json(&self) -> Json {
        match self {
            Self::Struct(schema) => schema.to_json(),
            Self::Array { element, contains_null } => {
                json!({"type": "array", "elementType": element.to_json(), "containsNull": contains_null})
            }
            Self::Map { key, value, value_contains_null } => json!({
                "type": "map",
                "keyType": key.to_json(),
                "valueType": value.to_json(),
                "valueContainsNull": value_contains_null,
            }),
            primitive => primitive.to_string().into(),
        }
    }

    /// The one Arrow type in which dat holds values of this type, and writes expected rows.
    pub fn to_arrow(&self) -> Arrow {
        let field = arrow_types::Field::new;
        match self {
            Self::Boolean => Arrow::Boolean,
            Self::Byte => Arrow::Int8,
            Self::Short => Arrow::Int16,
            Self::Integer => Arrow::Int32,
            Self::Long => Arrow::Int64,
            Self::Float => Arrow::Float32,
            Self::Double => Arrow::Float64,
            Self::Decimal { precision, scale } => Arrow::Decimal128(*precision, *scale as i8),
            Self::String => Arrow::Utf8,
            Self::Binary => Arrow::Binary,
            Self::Date => Arrow::Date32,
            Self::Timestamp => Arrow::Timestamp(TimeUnit::Microsecond, Some("UTC".into())),
            Self::TimestampNtz => Arrow::Timestamp(TimeUnit::Microsecond, None),
            Self::Void => Arrow::Null,
            Self::Variant => Arrow::Struct(
                vec![field("metadata", Arrow::Binary, false), field("value", Arrow::Binary, false)].into(),
            ),
            Self::Array { element, contains_null } => {
                Arrow::List(Arc::new(field("element", element.to_arrow(), *contains_null)))
            }
            Self::Map { key, value, value_contains_null } => {
                let entry = vec![
                    field("key", key.to_arrow(), false),
                    field("value", value.to_arrow(), *value_contains_null),
                ];
                Arrow::Map(Arc::new(field("key_value", Arrow::Struct(entry.into()), false)), false)
            }
            Self::Struct(schema) => Arrow::Struct(schema.arrow_fields()),
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Byte | Self::Short | Self::Integer | Self::Long)
    }

    pub fn is_floating(&self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    pub fn is_nested(&self) -> bool {
        matches!(self, Self::Array { .. } | Self::Map { .. } | Self::Struct(_))
    }

    /// Whether values have an order and a text form, as a partition or clustering column needs.
    pub fn is_comparable(&self) -> bool {
        !self.is_nested() && !matches!(self, Self::Variant | Self::Void)
    }

    /// The types directly inside this one, each with its step in a field path.
    pub fn children(&self) -> Vec<(&str, &DataType)> {
        match self {
            Self::Array { element, .. } => vec![("element", element)],
            Self::Map { key, value, .. } => vec![("key", key), ("value", value)],
            Self::Struct(schema) => {
                schema.fields.iter().map(|field| (field.name.as_str(), &field.data_type)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether this type, or one at any depth inside it, passes the test.
    pub fn contains(&self, test: &dyn Fn(&DataType) -> bool) -> bool {
        test(self) || self.children().iter().any(|(_, child)| child.contains(test))
    }

    /// The structs that are this type, or that only arrays and maps separate from it.
    pub fn structs(&self) -> Vec<&Schema> {
        match self {
            Self::Struct(schema) => vec![schema],
            other => other.children().into_iter().flat_map(|(_, child)| child.structs()).collect(),
        }
    }

    pub fn structs_mut(&mut self) -> Vec<&mut Schema> {
        match self {
            Self::Struct(schema) => vec![schema],
            Self::Array { element, .. } => element.structs_mut(),
            Self::Map { key, value, .. } => {
                key.structs_mut().into_iter().chain(value.structs_mut()).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The type as a spec spells it. A primitive has the same spelling in the log.
impl fmt::Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let required = |nullable: bool| if nullable { "" } else { " not null" };
        match self {
            Self::Decimal { precision, scale } => write!(f, "decimal({precision},{scale})"),
            Self::Array { element, contains_null } => {
                write!(f, "array<{element}{}>", required(*contains_null))
            }
            Self::Map { key, value, value_contains_null } => {
                write!(f, "map<{key}, {value}{}>", required(*value_contains_null))
            }
            Self::Struct(schema) => {
                let spell = |field: &Field| {
                    format!("{} {}{}", quote_name(&field.name), field.data_type, required(field.nullable))
                };
                write!(f, "struct<{}>", schema.fields.iter().map(spell).collect::<Vec<_>>().join(", "))
            }
            primitive => PRIMITIVES
                .iter()
                .find(|(_, known)| known == primitive)
                .map_or(Err(fmt::Error), |(name, _)| f.write_str(name)),
        }
    }
}

impl Field {
    /// A nullable field without metadata.
    pub fn new(name: impl Into<String>, data_type: DataType) -> Self {
        Self { name: name.into(), data_type, nullable: true, metadata: Map::new() }
    }

    fn from_json(json: &Json) -> Result<Self, String> {
        let name = member(json, "name", Json::as_str)?;
        let rest = || {
            Ok(Self {
                name: name.to_owned(),
                data_type: DataType::from_json(member(json, "type", Some)?)?,
                nullable: member(json, "nullable", Json::as_bool)?,
                metadata: member(json, "metadata", Json::as_object)?.clone(),
            })
        };
        rest().map_err(|cause: String| format!("field `{name}`: {cause}"))
    }

    pub fn to_arrow(&self) -> arrow_types::Field {
        arrow_types::Field::new(&self.name, self.data_type.to_arrow(), self.nullable)
    }

    pub fn metadata_text(&self, key: &str) -> Option<&str> {
        self.metadata.get(key)?.as_str()
    }

    /// The column mapping name if the field has one, else its display name.
    pub fn physical_name(&self) -> &str {
        self.metadata_text(keys::MAPPING_PHYSICAL_NAME).unwrap_or(&self.name)
    }

    pub fn mapping_id(&self) -> Option<i64> {
        self.metadata.get(keys::MAPPING_ID)?.as_i64()
    }

    /// The SQL of the field's invariant, which the log wraps in JSON inside a string.
    pub fn invariant(&self) -> Option<Result<String, String>> {
        let unwrap = |wrapped: &Json| {
            let json: Json = serde_json::from_str(wrapped.as_str()?).ok()?;
            Some(json.pointer("/expression/expression")?.as_str()?.to_owned())
        };
        let expected = || r#"expected a string that holds {"expression":{"expression":"<sql>"}}"#.to_owned();
        self.metadata.get(keys::INVARIANTS).map(|wrapped| unwrap(wrapped).ok_or_else(expected))
    }
}

impl Schema {
    pub fn new(fields: Vec<Field>) -> Self {
        Self { fields }
    }

    /// Reads a `schemaString`.
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::from_json(&serde_json::from_str(text).map_err(|error| error.to_string())?)
    }

    pub fn from_json(json: &Json) -> Result<Self, String> {
        if json["type"] != "struct" {
            return Err("expected a struct type".to_owned());
        }
        member(json, "fields", Json::as_array)?
            .iter()
            .map(Field::from_json)
            .collect::<Result<_, _>>()
            .map(Self::new)
    }

    pub fn to_json(&self) -> Json {
        let field = |field: &Field| {
            json!({
                "name": field.name,
                "type": field.data_type.to_json(),
                "nullable": field.nullable,
                "metadata": field.metadata,
            })
        };
        json!({"type": "struct", "fields": self.fields.iter().map(field).collect::<Vec<_>>()})
    }

    pub fn arrow_fields(&self) -> arrow_types::Fields {
        self.fields.iter().map(Field::to_arrow).collect()
    }

    pub fn to_arrow(&self) -> arrow_types::SchemaRef {
        Arc::new(arrow_types::Schema::new(self.arrow_fields()))
    }

    /// The position of a field, found as Delta finds it: ignoring case.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| same_name(&field.name, name))
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.index_of(name).map(|index| &self.fields[index])
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| field.name.as_str())
    }

    /// The fields on the way down through nested structs, by their position at each level.
    pub fn fields_along(&self, positions: &[usize]) -> Vec<&Field> {
        let Some(field) = positions.first().and_then(|position| self.fields.get(*position)) else {
            return Vec::new();
        };
        let inner = if let DataType::Struct(inner) = &field.data_type {
            inner.fields_along(&positions[1..])
        } else {
            Vec::new()
        };
        [vec![field], inner].concat()
    }

    /// The last of [`Self::fields_along`].
    pub fn field_at_mut(&mut self, positions: &[usize]) -> Option<&mut Field> {
        let field = self.fields.get_mut(*positions.first()?)?;
        if positions.len() == 1 {
            return Some(field);
        }
        field.data_type.structs_mut().pop()?.field_at_mut(&positions[1..])
    }

    /// Every struct field at any depth, parents first.
    pub fn all_fields(&self) -> Vec<&Field> {
        let mut all = Vec::new();
        for field in &self.fields {
            all.push(field);
            all.extend(field.data_type.structs().into_iter().flat_map(Schema::all_fields));
        }
        all
    }

    /// Visits every struct field at any depth, parents first.
    pub fn for_each_field_mut(&mut self, visit: &mut dyn FnMut(&mut Field)) {
        for field in &mut self.fields {
            visit(field);
            field.data_type.structs_mut().into_iter().for_each(|inner| inner.for_each_field_mut(visit));
        }
    }

    pub fn contains(&self, test: &dyn Fn(&DataType) -> bool) -> bool {
        self.fields.iter().any(|field| field.data_type.contains(test))
    }

    /// Why no data file may be written under this schema, if a `void` forbids it.
    pub fn unwritable_void(&self) -> Option<&'static str> {
        let is_void = |data_type: &DataType| *data_type == DataType::Void;
        let all_void = |schema: &Schema| schema.fields.iter().all(|field| is_void(&field.data_type));
        let in_container = |outer: &DataType| {
            matches!(outer, DataType::Array { .. } | DataType::Map { .. }) && outer.contains(&is_void)
        };
        if self.contains(&in_container) {
            Some("an array or map holds void")
        } else if self.contains(&|inner| matches!(inner, DataType::Struct(schema) if all_void(schema))) {
            Some("every field of a struct is void")
        } else {
            all_void(self).then_some("every column is void")
        }
    }
}

impl Serialize for Schema {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Schema {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(&Json::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl schemars::JsonSchema for Schema {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "DeltaSchema".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "A schema in the form of the Delta log's schemaString, parsed.",
            "type": "object",
            "required": ["type", "fields"],
            "properties": {
                "type": {"const": "struct"},
                "fields": {"type": "array", "items": {"type": "object", "required": ["name", "type", "nullable", "metadata"]}},
            },
        })
    }
}

fn member<'a, T>(json: &'a Json, key: &str, read: impl Fn(&'a Json) -> Option<T>) -> Result<T, String> {
    let value = json.get(key).ok_or_else(|| format!("`{key}` is missing"))?;
    read(value).ok_or_else(|| format!("`{key}` has the wrong JSON type"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const NESTED: &str = r#"{"type":"struct","fields":[{"name":"a b","type":{"type":"map","keyType":"string","valueType":{"type":"array","elementType":{"type":"struct","fields":[{"name":"x-y","type":"decimal(5,2)","nullable":false,"metadata":{}}]},"containsNull":false},"valueContainsNull":true},"nullable":true,"metadata":{"k":1}}]}"#;

    #[test]
    fn json_survives_a_round_trip() {
        assert_eq!(Schema::parse(NESTED).unwrap().to_json().to_string(), NESTED);
    }

    #[test]
    fn types_print_as_specs_spell_them() {
        let schema = Schema::parse(NESTED).unwrap();
        assert_eq!(
            schema.fields[0].data_type.to_string(),
            "map<string, array<struct<`x-y` decimal(5,2) not null> not null>>"
        );
    }

    #[test]
    fn decimal_names_allow_a_space_and_check_the_range() {
        assert_eq!(DataType::from_name("decimal(10, 2)"), DataType::decimal(10, 2));
        assert!(DataType::from_name("decimal(39,2)").is_err());
        assert!(DataType::from_name("decimal(2,3)").is_err());
    }
}
