//! Parquet schemas, including the old forms that Arrow's writer no longer makes.
//! Each old form has the same levels and page bytes as one that it does make, so only the schema differs.

use std::sync::Arc;

use parquet::arrow::ArrowSchemaConverter;
use parquet::basic::{ConvertedType, LogicalType, Repetition, Type as Physical};
use parquet::errors::Result;
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};

use super::ParquetStyle;
use crate::spec::grammar::{Decimals, Lists};

/// INT96 is encoded as fixed-length bytes of this size. Among Delta's types only a decimal has fixed-length
/// bytes too, and its logical type tells it apart.
pub const INT96_BYTES: i32 = 12;
/// The length that the `parquet` crate gives a type that is not fixed-length bytes.
const NO_LENGTH: i32 = -1;
const ROOT_NAME: &str = "schema";

/// Gives the schema to encode pages with, and the schema that the file declares.
pub fn descriptors(
    arrow: &arrow::datatypes::Schema,
    style: &ParquetStyle,
) -> Result<(SchemaDescriptor, SchemaDescriptor)> {
    let standard = ArrowSchemaConverter::new().schema_root(ROOT_NAME).convert(arrow)?;
    let encoded_as = SchemaRestyler { style, declares_int96: false }.schema(&standard)?;
    let declared = SchemaRestyler { style, declares_int96: true }.schema(&standard)?;
    Ok((encoded_as, declared))
}

/// Copies a standard Parquet schema, putting in the old forms that a style asks for.
struct SchemaRestyler<'a> {
    style: &'a ParquetStyle,
    /// Whether the fixed-length bytes that stand in for INT96 become INT96.
    declares_int96: bool,
}

impl SchemaRestyler<'_> {
    fn schema(&self, standard: &SchemaDescriptor) -> Result<SchemaDescriptor> {
        let fields = self.nodes(standard.root_schema().get_fields())?;
        let root = Type::group_type_builder(ROOT_NAME).with_fields(fields).build()?;
        Ok(SchemaDescriptor::new(Arc::new(root)))
    }

    /// Copies nodes with their own names and repetitions.
    fn nodes(&self, nodes: &[TypePtr]) -> Result<Vec<TypePtr>> {
        nodes.iter().map(|node| self.node(node, node.name(), node.get_basic_info().repetition())).collect()
    }

    /// Copies a node, and gives the copy this name and repetition.
    fn node(&self, node: &Type, name: &str, repetition: Repetition) -> Result<TypePtr> {
        let info = node.get_basic_info();
        let id = info.has_id().then(|| info.id());
        let logical = info.logical_type_ref().cloned();
        let copy = match *node {
            Type::PrimitiveType { physical_type, type_length, precision, scale, .. } => {
                let (physical, length) = match &logical {
                    Some(LogicalType::Decimal(_)) if self.style.decimals == Decimals::Fixed => {
                        (Physical::FIXED_LEN_BYTE_ARRAY, decimal_bytes(precision as u32))
                    }
                    None if self.declares_int96 && type_length == INT96_BYTES => (Physical::INT96, NO_LENGTH),
                    _ => (physical_type, type_length),
                };
                Type::primitive_type_builder(name, physical)
                    .with_repetition(repetition)
                    .with_id(id)
                    .with_logical_type(logical)
                    .with_length(length)
                    .with_precision(precision)
                    .with_scale(scale)
                    .build()?
            }
            Type::GroupType { .. } => Type::group_type_builder(name)
                .with_repetition(repetition)
                .with_id(id)
                .with_logical_type(logical)
                .with_fields(self.children(node)?)
                .build()?,
        };
        Ok(Arc::new(copy))
    }

    fn children(&self, group: &Type) -> Result<Vec<TypePtr>> {
        // A standard list or map has one repeated group, which holds the element, or the key and the value.
        if self.style.lists == Lists::Legacy
            && let [repeated] = group.get_fields()
        {
            match group.get_basic_info().logical_type_ref() {
                Some(LogicalType::List) => return Ok(vec![self.legacy_list(&repeated.get_fields()[0])?]),
                Some(LogicalType::Map) => return Ok(vec![self.legacy_map(repeated.get_fields())?]),
                _ => {}
            }
        }
        self.nodes(group.get_fields())
    }

    /// Makes the repeated node of a list as Spark's legacy format has it.
    fn legacy_list(&self, element: &Type) -> Result<TypePtr> {
        if can_be_repeated(element) {
            return self.node(element, "array", Repetition::REPEATED);
        }
        let element = self.node(element, "array", element.get_basic_info().repetition())?;
        let bag =
            Type::group_type_builder("bag").with_repetition(Repetition::REPEATED).with_fields(vec![element]);
        Ok(Arc::new(bag.build()?))
    }

    /// Makes the repeated node of a map as Spark's legacy format has it.
    fn legacy_map(&self, key_and_value: &[TypePtr]) -> Result<TypePtr> {
        let entries = Type::group_type_builder("map")
            .with_repetition(Repetition::REPEATED)
            .with_fields(self.nodes(key_and_value)?)
            .with_converted_type(ConvertedType::MAP_KEY_VALUE);
        Ok(Arc::new(entries.build()?))
    }
}

/// Whether a list's element can itself be the repeated field. Parquet libraries differ on one that is a list
/// or a map, and Iceberg looks for an element's id one level down.
fn can_be_repeated(element: &Type) -> bool {
    let info = element.get_basic_info();
    let is_list_or_map = matches!(info.converted_type(), ConvertedType::LIST | ConvertedType::MAP);
    !element.is_optional() && !info.has_id() && !is_list_or_map
}

/// Counts the fewest bytes that hold every decimal of a precision, with its sign.
fn decimal_bytes(precision: u32) -> i32 {
    let magnitude_bits = 10_u128.pow(precision).ilog2() + 1;
    (magnitude_bits + 1).div_ceil(u8::BITS) as i32
}

#[cfg(test)]
mod tests {
    #[test]
    fn decimals_take_the_bytes_that_parquet_specifies() {
        assert_eq!([1, 2, 3, 9, 10, 18, 19, 28, 38].map(super::decimal_bytes), [1, 1, 2, 4, 5, 8, 9, 12, 16]);
    }
}
