//! Checks a file's Parquet columns against the schema: types, names and field ids.

use arrow::datatypes::{self as arrow_types, DataType as Arrow, Fields};
use foldhash::{HashMap, HashSet};

use super::unread::{ColumnLevel, FileAge};
use super::{ClaimRole, FileClaim};
use crate::diagnostic::codes::data::{
    EXTRA_COLUMN, FIELD_ID, INSTANT_AS_LOCAL, LOCAL_AS_INSTANT, NO_FIELD_ID, ODD_ENCODING, REPEATED_COLUMN,
    UNREAD_COLUMNS, WRONG_TYPE,
};
use crate::diagnostic::codes::features::ICEBERG_FILE;
use crate::diagnostic::{Code, Location};
use crate::protocol::features::{self, MappingMode};
use crate::protocol::int96::INT96_ZONE;
use crate::protocol::{DataType, Field, Schema, keys};
use crate::reader::SnapshotDefinition;
use crate::reader::columns::{Fit, field_id, fit, locate};
use crate::reader::parquet::ParquetFile;
use crate::validate::context::{is_small_integer_widening, nested_id};
use crate::validate::diagnostics::{DiagnosticSink, at_field};

/// Spark leaves this column in the files of a table that has a change feed.
const SPARK_CHANGE_MARK: &str = "__is_cdc";

/// Goes through a file's columns and the schema side by side.
struct ColumnWalk<'a> {
    table: &'a SnapshotDefinition,
    /// The table's mode, or `None` while the walk is inside a user-defined type, which is never mapped.
    mapping: MappingMode,
    file: &'a str,
    age: FileAge,
    has_rows: bool,
    /// Whether the file was written while `icebergCompatV2` was on.
    is_iceberg_v2: bool,
    /// This turns false at a column whose values cannot be read as the schema's type.
    is_readable: bool,
    diagnostics: &'a mut DiagnosticSink,
}

/// Checks the file's columns, and returns whether its rows can be read under the claim's schema. `has_origin`
/// says that the log still has the commit that wrote the file.
pub fn check(
    file: &ParquetFile,
    claim: &FileClaim,
    has_origin: bool,
    diagnostics: &mut DiagnosticSink,
) -> bool {
    let table = &claim.shape.definition;
    let stored = file.fields();
    if table.mapping == MappingMode::Id && stored.iter().all(|field| field_id(field).is_none()) {
        diagnostics.add(
            FIELD_ID,
            file.object.location(),
            "columns are mapped by id, but the file has no field ids",
        );
        return false;
    }
    let age = match claim.role {
        ClaimRole::Written | ClaimRole::Changes => FileAge::New,
        ClaimRole::Kept if has_origin => FileAge::Traced,
        ClaimRole::Kept => FileAge::OlderThanLog,
    };
    let is_iceberg_v1 = claim.role == ClaimRole::Written && table.is_active(&features::ICEBERG_V1);
    let is_iceberg_v2 = claim.role == ClaimRole::Written && table.is_active(&features::ICEBERG_V2);
    let mut walk = ColumnWalk {
        table,
        mapping: table.mapping,
        file: &file.object.name,
        age,
        has_rows: file.rows() > 0,
        is_iceberg_v2,
        is_readable: true,
        diagnostics,
    };
    walk.fields(stored, &table.schema, "");
    if is_iceberg_v1 || is_iceberg_v2 {
        walk.check_iceberg_partitions(stored);
    }
    // Partition values that do not parse have been reported from the log.
    walk.is_readable
        && table
            .partition_fields()
            .all(|field| table.partition_value(field, &claim.add.partition_values).is_ok())
}

impl ColumnWalk<'_> {
    fn is_new(&self) -> bool {
        self.age == FileAge::New
    }

    fn report(&mut self, code: Code, name: &str, message: String) {
        self.diagnostics.add(code, at_field(self.file, name), message);
    }

    /// Iceberg needs the partition columns in the file, and its first version needs them last.
    fn check_iceberg_partitions(&mut self, stored: &Fields) {
        let table = self.table;
        let positions = locate(stored, &table.schema, table.mapping);
        let mut last_data_position = None;
        for (index, position) in positions.iter().enumerate() {
            if !table.partition_columns.contains(&index) {
                last_data_position = last_data_position.max(*position);
            }
        }
        for index in &table.partition_columns {
            let cause = match (positions[*index], last_data_position) {
                (None, _) => "is not in the file",
                (Some(position), Some(last)) if position < last && !self.is_iceberg_v2 => {
                    "comes before a data column"
                }
                _ => continue,
            };
            self.report(
                ICEBERG_FILE,
                &table.schema.fields[*index].name,
                format!("the partition column {cause}, which Iceberg compatibility does not allow"),
            );
        }
    }

    /// Checks the top-level columns, or with a `prefix` the fields of a struct.
    fn fields(&mut self, stored: &Fields, schema: &Schema, prefix: &str) {
        let mut is_used = vec![false; stored.len()];
        let mut absent = Vec::new();
        let mut has_data = false;
        let positions = locate(stored, schema, self.mapping);
        for (index, (field, position)) in schema.fields.iter().zip(positions).enumerate() {
            // A partition column's values come from the log, whatever the file holds.
            let is_partition = prefix.is_empty() && self.table.partition_columns.contains(&index);
            let Some(position) = position else {
                if !is_partition {
                    absent.push(field);
                }
                continue;
            };
            let name = format!("{prefix}{}", field.name);
            is_used[position] = true;
            self.check_mapping(&stored[position], field, &name);
            if !is_partition {
                has_data = true;
                self.check_case(&stored[position], field, &name);
                self.part(&stored[position], &field.data_type, &name, field, self.table.stored_name(field));
            }
        }
        let mut unused = Vec::new();
        for (column, is_used) in stored.iter().zip(is_used) {
            if !is_used && !self.is_hidden(column.name()) {
                unused.push(column.as_ref());
            }
        }
        self.check_repeats(stored, prefix);
        let is_misnamed = self.is_new() && self.check_unused(&unused, &absent, prefix);
        let level = ColumnLevel { table: self.table, absent, unused, has_data, age: self.age };
        if self.has_rows
            && !is_misnamed
            && let Some(cause) = level.why_values_are_lost()
        {
            let field = prefix.strip_suffix('.').map(str::to_owned);
            self.diagnostics.add(UNREAD_COLUMNS, Location { field, ..Location::file(self.file) }, cause);
        }
    }

    /// Whether writers store a column of this name for their own use.
    fn is_hidden(&self, name: &str) -> bool {
        name == keys::CHANGE_TYPE
            || name == SPARK_CHANGE_MARK
            || self.table.property(keys::ROW_ID_COLUMN) == Some(name)
            || self.table.property(keys::ROW_COMMIT_VERSION_COLUMN) == Some(name)
    }

    /// Spark finds a column whatever the case of its name, and so does dat. Others do not.
    fn check_case(&mut self, stored: &arrow_types::Field, field: &Field, name: &str) {
        let wanted = self.table.stored_name(field);
        if self.has_rows && self.mapping != MappingMode::Id && stored.name() != wanted {
            let message = format!(
                "the column is stored as `{}`, so readers that look for `{wanted}` read null",
                stored.name()
            );
            self.report(UNREAD_COLUMNS, name, message);
        }
    }

    /// Reports columns that share the key by which readers find them.
    fn check_repeats(&mut self, stored: &Fields, prefix: &str) {
        let mut names = HashSet::default();
        let mut ids = HashSet::default();
        for column in stored {
            let (key, is_first) = match field_id(column) {
                Some(id) if self.mapping == MappingMode::Id => ("field id", ids.insert(id)),
                _ => ("name", names.insert(column.name().to_lowercase())),
            };
            if !is_first {
                let message = format!("an earlier column of the file has the same {key}");
                self.report(REPEATED_COLUMN, &format!("{prefix}{}", column.name()), message);
            }
        }
    }

    /// Reports the columns of a new file that nothing reads. Says whether one of them is an `absent` field
    /// that is stored against the rules of column mapping.
    fn check_unused(&mut self, unused: &[&arrow_types::Field], absent: &[&Field], prefix: &str) -> bool {
        let mut by_name = HashMap::default();
        for field in absent {
            by_name.insert(field.name.as_str(), *field);
            by_name.insert(self.table.stored_name(field), *field);
        }
        let mut is_misnamed = false;
        for column in unused {
            let name = format!("{prefix}{}", column.name());
            match by_name.get(column.name().as_str()) {
                Some(field) => {
                    self.check_mapping(column, field, &name);
                    is_misnamed = true;
                }
                None => self.report(
                    EXTRA_COLUMN,
                    &name,
                    "the file has this column, but the table's schema does not".into(),
                ),
            }
        }
        is_misnamed
    }

    /// Under column mapping, a new file must store each field with its physical name and its id.
    fn check_mapping(&mut self, stored: &arrow_types::Field, field: &Field, name: &str) {
        if !self.is_new() || self.mapping == MappingMode::None {
            return;
        }
        let Some(id) = field.mapping_id() else { return };
        if stored.name() != field.physical_name() {
            let message = format!(
                "the file stores the column as `{}`, but under column mapping readers look for `{}`",
                stored.name(),
                field.physical_name()
            );
            self.report(FIELD_ID, name, message);
        } else if field_id(stored).is_none() && self.mapping == MappingMode::Name {
            self.report(NO_FIELD_ID, name, format!("the file does not give the column its field id, {id}"));
        } else if field_id(stored) != Some(id) {
            let found = field_id(stored).map_or("missing".to_owned(), |found| found.to_string());
            self.report(
                FIELD_ID,
                name,
                format!("the column's field id in the file is {found}, but the table's schema gives it {id}"),
            );
        }
    }

    /// Checks a field, an element, a key or a value. `field` is the nearest field around it, and `nested_key`
    /// is its key among that field's nested ids.
    fn part(
        &mut self,
        stored: &arrow_types::Field,
        wanted: &DataType,
        name: &str,
        field: &Field,
        nested_key: &str,
    ) {
        let children = match (stored.data_type(), wanted) {
            (Arrow::Struct(fields), DataType::Struct(schema)) => {
                self.fields(fields, schema, &format!("{name}."));
                return;
            }
            (Arrow::Struct(fields), DataType::Variant) => {
                self.variant(fields, name);
                return;
            }
            (_, DataType::UserDefined(defined)) => {
                let outer_mapping = std::mem::replace(&mut self.mapping, MappingMode::None);
                self.part(stored, &defined.sql_type, name, field, nested_key);
                self.mapping = outer_mapping;
                return;
            }
            (_, DataType::Opaque(_)) => return,
            (Arrow::List(element), DataType::Array { .. }) => vec![element],
            (Arrow::Map(entry, _), DataType::Map { .. }) => {
                let Arrow::Struct(key_and_value) = entry.data_type() else { return };
                key_and_value.iter().collect()
            }
            // A nested type that is stored as something else is reported like a wrong primitive.
            (found, _) => {
                self.primitive(found, wanted, name);
                return;
            }
        };
        for (stored, (step, wanted)) in children.into_iter().zip(wanted.children()) {
            let name = format!("{name}.{step}");
            let nested_key = format!("{nested_key}.{step}");
            if self.is_iceberg_v2
                && let Some(id) = nested_id(field, &nested_key)
                && field_id(stored) != Some(id)
            {
                self.report(
                    ICEBERG_FILE,
                    &name,
                    format!("the file does not give this element, key or value the field id that Iceberg needs, {id}"),
                );
            }
            self.part(stored, wanted, &name, field, &nested_key);
        }
    }

    fn variant(&mut self, fields: &Fields, name: &str) {
        let is_shredded = fields.find("typed_value").is_some();
        let feature = &features::VARIANT_SHREDDING;
        // Files that were shredded stay legal after the property is switched off.
        let may_be_shredded =
            if self.is_new() { self.table.is_active(feature) } else { self.table.supports(feature) };
        let has_value = is_shredded || has_binary_field(fields, "value");
        if !has_binary_field(fields, "metadata") || !has_value {
            self.is_readable = false;
            self.report(
                WRONG_TYPE,
                name,
                "the column is a variant, but the file does not store it as binary `metadata` and `value`"
                    .into(),
            );
        } else if is_shredded && !may_be_shredded {
            self.report(WRONG_TYPE, name, "the variant is shredded, but shredding is not enabled".into());
        }
    }

    fn primitive(&mut self, stored: &Arrow, wanted: &DataType, name: &str) {
        if self.is_iceberg_v2 && matches!(stored, Arrow::Timestamp(_, Some(zone)) if **zone == *INT96_ZONE) {
            self.report(ICEBERG_FILE, name, "the timestamp is int96, and Iceberg needs int64".into());
        }
        if let Some((code, flag)) = wrong_utc_flag(stored, wanted) {
            let message = format!(
                "the file stores the column with isAdjustedToUTC = {flag}, which does not fit the schema's {wanted}"
            );
            self.report(code, name, message);
            return;
        }
        match fit(stored, wanted) {
            Fit::Exact => {}
            Fit::Narrower(_) if self.table.supports(&features::TYPE_WIDENING) => {}
            Fit::Narrower(narrower) => self.narrower_without_widening(&narrower, wanted, name),
            Fit::Unusual => self.report(ODD_ENCODING, name, mismatch(stored, wanted)),
            Fit::Wrong => {
                // A `void` column reads as null, whatever the file holds.
                if *wanted != DataType::Void {
                    self.is_readable = false;
                }
                self.report(WRONG_TYPE, name, mismatch(stored, wanted));
            }
        }
    }

    fn narrower_without_widening(&mut self, stored: &DataType, wanted: &DataType, name: &str) {
        let message = format!("{}, and the table does not have type widening", mismatch(stored, wanted));
        if !is_small_integer_widening(stored, wanted) {
            self.report(WRONG_TYPE, name, message);
        } else if self.is_new() {
            let doubt = "Parquet stores both types as int32";
            self.diagnostics.add_unproven(WRONG_TYPE, at_field(self.file, name), message, doubt);
        } else {
            self.report(ODD_ENCODING, name, message);
        }
    }
}

fn has_binary_field(fields: &Fields, name: &str) -> bool {
    fields.find(name).is_some_and(|(_, field)| *field.data_type() == Arrow::Binary)
}

fn mismatch(found: &impl std::fmt::Display, wanted: &DataType) -> String {
    format!("the file stores the column as {found}, but the table's schema says {wanted}")
}

/// The code and the flag, if a timestamp's `isAdjustedToUTC` is that of the other timestamp type.
fn wrong_utc_flag(stored: &Arrow, wanted: &DataType) -> Option<(Code, bool)> {
    let Arrow::Timestamp(_, zone) = stored else { return None };
    match zone {
        None if *wanted == DataType::Timestamp => Some((INSTANT_AS_LOCAL, false)),
        // int96 has no such flag.
        Some(zone) if *wanted == DataType::TimestampNtz && **zone != *INT96_ZONE => {
            Some((LOCAL_AS_INSTANT, true))
        }
        _ => None,
    }
}
