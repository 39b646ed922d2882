//! Variant shredding. A part of a value goes to a typed column only if that keeps it exactly;
//! the `parquet` crate's own shredder casts, and would store `1.5` and `true` in a long as 1.

use arrow::array::ArrayRef;
use arrow::error::ArrowError;
use parquet::variant::{
    ObjectBuilder, ParentState, ReadOnlyMetadataBuilder, ValueBuilder, Variant, VariantMetadata,
};

use crate::protocol::{DataType, Field, Schema, Value, arrays};

/// The struct that holds variants whose typed part is of this type, or `None` if Parquet has no such form.
pub fn shredded_type(typed: &DataType) -> Option<DataType> {
    let metadata = Field { nullable: false, ..Field::new("metadata", DataType::Binary) };
    Some(DataType::Struct(Schema::new([vec![metadata], value_and_typed_value(typed)?].concat())))
}

fn value_and_typed_value(typed: &DataType) -> Option<Vec<Field>> {
    let group = |typed| value_and_typed_value(typed).map(|fields| DataType::Struct(Schema::new(fields)));
    let typed_value = match typed {
        DataType::Struct(schema) => {
            let field = |field: &Field| {
                Some(Field {
                    nullable: false,
                    ..Field::new(
                        &field.name,
                        DataType::Struct(Schema::new(value_and_typed_value(&field.data_type)?)),
                    )
                })
            };
            DataType::Struct(Schema::new(schema.fields.iter().map(field).collect::<Option<_>>()?))
        }
        DataType::Array { element, .. } => {
            DataType::Array { element: Box::new(group(element)?), contains_null: false }
        }
        primitive => primitive.is_comparable().then(|| primitive.clone())?,
    };
    Some(vec![Field::new("value", DataType::Binary), Field::new("typed_value", typed_value)])
}

/// `shredded` is the [`shredded_type`] of `typed`.
pub fn shred(variants: &ArrayRef, typed: &DataType, shredded: &DataType) -> Result<ArrayRef, ArrowError> {
    let row = |row| {
        let Value::Variant { metadata, value } = arrays::value_at(variants, row, &DataType::Variant) else {
            return Ok(Value::Null);
        };
        let [value, typed_value] =
            split(Variant::try_new(&metadata, &value)?, typed, &VariantMetadata::try_new(&metadata)?);
        Ok(Value::Struct(vec![Value::Binary(metadata), value, typed_value]))
    };
    let rows = (0..variants.len()).map(row).collect::<Result<Vec<_>, ArrowError>>()?;
    arrays::from_values(&rows.iter().collect::<Vec<_>>(), shredded)
}

/// What stays encoded, and what is typed.
fn split(variant: Variant, typed: &DataType, metadata: &VariantMetadata) -> [Value; 2] {
    let encoded = |write: &dyn Fn(ParentState<()>)| {
        let mut bytes = ValueBuilder::new();
        write(ParentState::variant(&mut bytes, &mut ReadOnlyMetadataBuilder::new(metadata)));
        Value::Binary(bytes.into_inner())
    };
    let group = |variant: Option<Variant>, typed| {
        Value::Struct(
            variant.map_or([Value::Null, Value::Null], |variant| split(variant, typed, metadata)).into(),
        )
    };
    match (&variant, typed) {
        (Variant::Object(object), DataType::Struct(schema)) => {
            let others: Vec<_> =
                object.iter().filter(|(key, _)| !schema.names().any(|name| name == *key)).collect();
            let write_others = |state: ParentState<()>| {
                let mut rest = ObjectBuilder::new(state, false);
                others.iter().for_each(|(key, member)| rest.insert_bytes(key, member.clone()));
                rest.finish();
            };
            let members = schema.fields.iter().map(|field| group(object.get(&field.name), &field.data_type));
            [
                if others.is_empty() { Value::Null } else { encoded(&write_others) },
                Value::Struct(members.collect()),
            ]
        }
        (Variant::List(list), DataType::Array { element, .. }) => {
            [Value::Null, Value::Array(list.iter().map(|item| group(Some(item), element)).collect())]
        }
        _ => match primitive(&variant, typed) {
            Some(value) => [Value::Null, value],
            None => {
                [encoded(&|state| ValueBuilder::append_variant_bytes(state, variant.clone())), Value::Null]
            }
        },
    }
}

fn primitive(variant: &Variant, typed: &DataType) -> Option<Value> {
    let exactly = |value: Value| Value::parse(&value.to_string(), typed).ok();
    let integer = |number: i64| exactly(Value::Integer(number)).filter(|_| typed.is_integer());
    let decimal = |unscaled: i128, scale: u8| {
        exactly(Value::Decimal { unscaled, scale }).filter(|_| matches!(typed, DataType::Decimal { .. }))
    };
    match (variant, typed) {
        (Variant::Int8(number), _) => integer((*number).into()),
        (Variant::Int16(number), _) => integer((*number).into()),
        (Variant::Int32(number), _) => integer((*number).into()),
        (Variant::Int64(number), _) => integer(*number),
        (Variant::Decimal4(number), _) => decimal(number.integer().into(), number.scale()),
        (Variant::Decimal8(number), _) => decimal(number.integer().into(), number.scale()),
        (Variant::Decimal16(number), _) => decimal(number.integer(), number.scale()),
        (Variant::Double(number), DataType::Double) => Some(Value::Double(*number)),
        (Variant::BooleanTrue | Variant::BooleanFalse, DataType::Boolean) => {
            Some(Value::Boolean(*variant == Variant::BooleanTrue))
        }
        (Variant::String(text), DataType::String) => Some(Value::String((*text).to_owned())),
        (Variant::ShortString(text), DataType::String) => Some(Value::String(text.as_str().to_owned())),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::variant::from_json;

    /// The `value` and `typed_value` of one variant.
    fn parts(json: &str, typed: &str) -> String {
        let typed = crate::expr::parse_type(typed).unwrap().0;
        let shredded = shredded_type(&typed).unwrap();
        let array = shred(
            &arrays::from_values(&[&from_json(json).unwrap()], &DataType::Variant).unwrap(),
            &typed,
            &shredded,
        )
        .unwrap();
        let Value::Struct(members) = arrays::value_at(&array, 0, &shredded) else { panic!("not a struct") };
        format!("{} {}", members[1], members[2])
    }

    #[test]
    fn only_a_value_of_the_very_type_is_typed() {
        assert_eq!(parts("7", "long"), "null 7");
        assert_eq!(parts("1.50", "decimal(3,1)"), "null 1.5");
        for (json, typed) in [
            ("1.5", "long"),
            ("true", "long"),
            ("300", "byte"),
            ("1.25", "decimal(3,1)"),
            ("1", "double"),
            ("1", "string"),
            (r#""1""#, "long"),
        ] {
            assert!(parts(json, typed).ends_with("} null"), "{json} as {typed}");
        }
    }

    #[test]
    fn an_object_tells_a_missing_field_from_a_null_one() {
        let typed = "struct<a long, b long, c array<boolean>>";
        assert_eq!(
            parts(r#"{"a": null, "c": [true]}"#, typed),
            r#"null [[{hex: "00"}, null], [null, null], [null, [[null, true]]]]"#
        );
        assert_eq!(
            parts(r#"{"b": 1, "z": false}"#, typed),
            r#"{hex: "020101000108"} [[null, null], [null, 1], [null, null]]"#
        );
    }
}
