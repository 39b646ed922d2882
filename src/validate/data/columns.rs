//! A file's Parquet columns against the schema: types, names and field ids.

use arrow::datatypes::{self as arrow_types, DataType as Arrow, Fields};
use foldhash::HashMap;

use super::{Claim, Role};
use crate::diagnostic::codes::data::{EXTRA_COLUMN, FIELD_ID, NO_FIELD_ID, ODD_ENCODING, WRONG_TYPE};
use crate::diagnostic::codes::features::ICEBERG_FILE;
use crate::diagnostic::{Code, Location};
use crate::protocol::features::{self, MappingMode};
use crate::protocol::int96::INT96_ZONE;
use crate::protocol::{DataType, Field, Schema, keys};
use crate::reader::Definition;
use crate::reader::columns::{Fit, field_id, fit, locate};
use crate::reader::parquet::ParquetFile;
use crate::validate::findings::Findings;

struct Walk<'a> {
    table: &'a Definition,
    file: &'a str,
    /// Whether the file was written under this definition.
    is_new: bool,
    is_iceberg_v2: bool,
    is_readable: bool,
    findings: &'a mut Findings,
}

/// Whether the file's rows can be read under the claim's schema.
pub fn check(file: &ParquetFile, claim: &Claim, findings: &mut Findings) -> bool {
    let (table, stored) = (&claim.shape.definition, file.fields());
    let is_new = claim.role != Role::Kept;
    let is_iceberg = |feature| claim.role == Role::Written && table.is_active(feature);
    let is_iceberg_v2 = is_iceberg(&features::ICEBERG_V2);
    let mut walk =
        Walk { table, file: &file.object.name, is_new, is_iceberg_v2, is_readable: true, findings };
    if table.mapping == MappingMode::Id && stored.iter().all(|field| field_id(field).is_none()) {
        walk.findings.add(
            FIELD_ID,
            file.object.location(),
            "columns are mapped by id, but the file has no field ids",
        );
        return false;
    }
    walk.fields(stored, &table.schema, "");
    if is_iceberg_v2 || is_iceberg(&features::ICEBERG_V1) {
        let positions = locate(stored, &table.schema, table);
        let data = (0..positions.len()).filter(|index| !table.partition_columns.contains(index));
        let last_data = data.filter_map(|index| positions[index]).max();
        for index in &table.partition_columns {
            let cause = match positions[*index] {
                None => "is not in the file",
                position if position < last_data && !is_iceberg_v2 => "comes before a data column",
                _ => continue,
            };
            walk.report(
                ICEBERG_FILE,
                &table.schema.fields[*index].name,
                format!("the partition column {cause}"),
            );
        }
    }
    // Partition values that do not parse have been reported from the log.
    walk.is_readable
        && table
            .partition_fields()
            .all(|field| table.partition_value(field, &claim.add.partition_values).is_ok())
}

impl Walk<'_> {
    fn report(&mut self, code: Code, name: &str, message: String) {
        self.findings.add(
            code,
            Location { field: Some(name.to_owned()), ..Location::file(self.file) },
            message,
        );
    }

    fn fields(&mut self, stored: &Fields, schema: &Schema, prefix: &str) {
        let mut is_used = vec![false; stored.len()];
        let mut absent = HashMap::default();
        for (index, (field, position)) in
            schema.fields.iter().zip(locate(stored, schema, self.table)).enumerate()
        {
            let name = format!("{prefix}{}", field.name);
            let Some(position) = position else {
                absent.extend([(field.name.as_str(), field), (self.table.stored_name(field), field)]);
                continue;
            };
            is_used[position] = true;
            self.check_mapping(&stored[position], field, &name);
            // A partition column's values come from the log, whatever the file holds.
            if !(prefix.is_empty() && self.table.partition_columns.contains(&index)) {
                self.part(&stored[position], &field.data_type, &name, (field, self.table.stored_name(field)));
            }
        }
        let hidden =
            [keys::ROW_ID_COLUMN, keys::ROW_COMMIT_VERSION_COLUMN].map(|key| self.table.property(key));
        for (column, _) in stored.iter().zip(is_used).filter(|(_, is_used)| !is_used) {
            let name = column.name().as_str();
            if !self.is_new || name == keys::CHANGE_TYPE || hidden.contains(&Some(name)) {
                continue;
            }
            if let Some(field) = absent.get(name) {
                self.check_mapping(column, field, &format!("{prefix}{name}"));
            } else {
                self.report(EXTRA_COLUMN, &format!("{prefix}{name}"), "the schema has no such column".into());
            }
        }
    }

    fn check_mapping(&mut self, stored: &arrow_types::Field, field: &Field, name: &str) {
        let Some(id) = field.mapping_id().filter(|_| self.is_new && self.table.mapping != MappingMode::None)
        else {
            return;
        };
        if stored.name() != field.physical_name() {
            let message =
                format!("the column is stored as `{}`, not as `{}`", stored.name(), field.physical_name());
            self.report(FIELD_ID, name, message);
        } else if field_id(stored).is_none() && self.table.mapping == MappingMode::Name {
            self.report(NO_FIELD_ID, name, format!("the column lacks its field id, {id}"));
        } else if field_id(stored) != Some(id) {
            let found = field_id(stored).map_or("missing".to_owned(), |found| found.to_string());
            self.report(FIELD_ID, name, format!("the field id is {found}, but the schema gives {id}"));
        }
    }

    /// `nearest` is the field around this part, and the part's key among its nested ids.
    fn part(&mut self, stored: &arrow_types::Field, wanted: &DataType, name: &str, nearest: (&Field, &str)) {
        let inside: Vec<_> = match (stored.data_type(), wanted) {
            (Arrow::Struct(fields), DataType::Struct(schema)) => {
                return self.fields(fields, schema, &format!("{name}."));
            }
            (Arrow::Struct(fields), DataType::Variant) => return self.variant(fields, name),
            (Arrow::List(element), DataType::Array { .. }) => vec![element],
            (Arrow::Map(entry, _), DataType::Map { .. }) => match entry.data_type() {
                Arrow::Struct(fields) => fields.iter().collect(),
                _ => Vec::new(),
            },
            (found, _) => return self.primitive(found, wanted, name),
        };
        for (stored, (step, wanted)) in inside.into_iter().zip(wanted.children()) {
            let (name, key) = (format!("{name}.{step}"), format!("{}.{step}", nearest.1));
            let id = nearest.0.metadata.get(keys::MAPPING_NESTED_IDS).and_then(|ids| ids.get(&key)?.as_i64());
            if let Some(id) = id.filter(|id| self.is_iceberg_v2 && field_id(stored) != Some(*id)) {
                self.report(
                    ICEBERG_FILE,
                    &name,
                    format!("the file does not give this part its field id, {id}"),
                );
            }
            self.part(stored, wanted, &name, (nearest.0, &key));
        }
    }

    fn variant(&mut self, fields: &Fields, name: &str) {
        let is_binary =
            |part| fields.find(part).is_some_and(|(_, field)| *field.data_type() == Arrow::Binary);
        let is_shredded = fields.find("typed_value").is_some();
        let feature = &features::VARIANT_SHREDDING;
        if !is_binary("metadata") || !(is_binary("value") || is_shredded) {
            self.is_readable = false;
            self.report(WRONG_TYPE, name, "a variant is a group with binary `metadata` and `value`".into());
        } else if is_shredded
            && !(if self.is_new { self.table.is_active(feature) } else { self.table.supports(feature) })
        {
            self.report(WRONG_TYPE, name, "the variant is shredded, but shredding is not enabled".into());
        }
    }

    fn primitive(&mut self, stored: &Arrow, wanted: &DataType, name: &str) {
        if self.is_iceberg_v2 && matches!(stored, Arrow::Timestamp(_, Some(zone)) if **zone == *INT96_ZONE) {
            self.report(ICEBERG_FILE, name, "the timestamp is int96, and Iceberg needs int64".into());
        }
        let message =
            |found: &dyn std::fmt::Display| format!("the file holds {found} where the schema has {wanted}");
        match fit(stored, wanted) {
            Fit::Exact => {}
            Fit::Narrower(_) if self.table.supports(&features::TYPE_WIDENING) => {}
            Fit::Narrower(narrower) => {
                self.report(WRONG_TYPE, name, format!("{}, without type widening", message(&narrower)))
            }
            Fit::Unusual => self.report(ODD_ENCODING, name, message(stored)),
            Fit::Wrong => {
                self.is_readable &= *wanted == DataType::Void;
                self.report(WRONG_TYPE, name, message(stored));
            }
        }
    }
}
