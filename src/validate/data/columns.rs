//! A file's Parquet columns against the schema: types, names and field ids.

use arrow::datatypes::{self as arrow_types, DataType as Arrow, Fields};
use foldhash::{HashMap, HashSet};

use super::unread::{ColumnLevel, FileAge};
use super::{Claim, Role};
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
use crate::validate::findings::Findings;

/// Spark leaves this column in the files of a table that has a change feed.
const SPARK_CHANGE_MARK: &str = "__is_cdc";

struct Walk<'a> {
    table: &'a SnapshotDefinition,
    file: &'a str,
    age: FileAge,
    has_rows: bool,
    is_iceberg_v2: bool,
    is_readable: bool,
    findings: &'a mut Findings,
}

/// Whether the file's rows can be read under the claim's schema. `has_origin` says that the log still has
/// the commit that wrote the file.
pub fn check(file: &ParquetFile, claim: &Claim, has_origin: bool, findings: &mut Findings) -> bool {
    let (table, stored) = (&claim.shape.definition, file.fields());
    if table.mapping == MappingMode::Id && stored.iter().all(|field| field_id(field).is_none()) {
        findings.add(
            FIELD_ID,
            file.object.location(),
            "columns are mapped by id, but the file has no field ids",
        );
        return false;
    }
    let age = match claim.role {
        Role::Written | Role::Changes => FileAge::New,
        Role::Kept if has_origin => FileAge::Traced,
        Role::Kept => FileAge::OlderThanLog,
    };
    let is_iceberg_v1 = claim.role == Role::Written && table.is_active(&features::ICEBERG_V1);
    let is_iceberg_v2 = claim.role == Role::Written && table.is_active(&features::ICEBERG_V2);
    let mut walk = Walk {
        table,
        file: &file.object.name,
        age,
        has_rows: file.rows() > 0,
        is_iceberg_v2,
        is_readable: true,
        findings,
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

impl Walk<'_> {
    fn is_new(&self) -> bool {
        self.age == FileAge::New
    }

    fn report(&mut self, code: Code, name: &str, message: String) {
        self.findings.add(
            code,
            Location { field: Some(name.to_owned()), ..Location::file(self.file) },
            message,
        );
    }

    /// Iceberg needs the partition columns in the file, and its first version needs them last.
    fn check_iceberg_partitions(&mut self, stored: &Fields) {
        let table = self.table;
        let positions = locate(stored, &table.schema, table);
        let data = (0..positions.len()).filter(|index| !table.partition_columns.contains(index));
        let last_data = data.filter_map(|index| positions[index]).max();
        for index in &table.partition_columns {
            let cause = match positions[*index] {
                None => "is not in the file",
                position if position < last_data && !self.is_iceberg_v2 => "comes before a data column",
                _ => continue,
            };
            self.report(
                ICEBERG_FILE,
                &table.schema.fields[*index].name,
                format!("the partition column {cause}"),
            );
        }
    }

    /// Checks the top-level columns, or with a `prefix` the fields of a struct.
    fn fields(&mut self, stored: &Fields, schema: &Schema, prefix: &str) {
        let mut is_used = vec![false; stored.len()];
        let (mut absent, mut has_data) = (Vec::new(), false);
        let positions = locate(stored, schema, self.table);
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
                self.part(&stored[position], &field.data_type, &name, (field, self.table.stored_name(field)));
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
            self.findings.add(UNREAD_COLUMNS, Location { field, ..Location::file(self.file) }, cause);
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
        if self.has_rows && self.table.mapping != MappingMode::Id && stored.name() != wanted {
            let message = format!(
                "the column is stored as `{}`, so readers that look for `{wanted}` read null",
                stored.name()
            );
            self.report(UNREAD_COLUMNS, name, message);
        }
    }

    fn check_repeats(&mut self, stored: &Fields, prefix: &str) {
        let (mut names, mut ids) = (HashSet::default(), HashSet::default());
        for column in stored {
            let repeated = match field_id(column) {
                Some(id) if self.table.mapping == MappingMode::Id => (!ids.insert(id)).then_some("field id"),
                _ => (!names.insert(column.name().to_lowercase())).then_some("name"),
            };
            if let Some(repeated) = repeated {
                let message = format!("an earlier column of the file has the same {repeated}");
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
                None => self.report(EXTRA_COLUMN, &name, "the schema has no such column".into()),
            }
        }
        is_misnamed
    }

    fn check_mapping(&mut self, stored: &arrow_types::Field, field: &Field, name: &str) {
        if !self.is_new() || self.table.mapping == MappingMode::None {
            return;
        }
        let Some(id) = field.mapping_id() else { return };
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
            && !(if self.is_new() { self.table.is_active(feature) } else { self.table.supports(feature) })
        {
            self.report(WRONG_TYPE, name, "the variant is shredded, but shredding is not enabled".into());
        }
    }

    fn primitive(&mut self, stored: &Arrow, wanted: &DataType, name: &str) {
        if self.is_iceberg_v2 && matches!(stored, Arrow::Timestamp(_, Some(zone)) if **zone == *INT96_ZONE) {
            self.report(ICEBERG_FILE, name, "the timestamp is int96, and Iceberg needs int64".into());
        }
        if let Some((code, flag)) = wrong_utc_flag(stored, wanted) {
            let message = format!("the file has isAdjustedToUTC = {flag} where the schema has {wanted}");
            return self.report(code, name, message);
        }
        match fit(stored, wanted) {
            Fit::Exact => {}
            Fit::Narrower(_) if self.table.supports(&features::TYPE_WIDENING) => {}
            Fit::Narrower(narrower) => {
                let message = format!("{}, without type widening", mismatch(&narrower, wanted));
                self.report(WRONG_TYPE, name, message);
            }
            Fit::Unusual => self.report(ODD_ENCODING, name, mismatch(stored, wanted)),
            Fit::Wrong => {
                self.is_readable &= *wanted == DataType::Void;
                self.report(WRONG_TYPE, name, mismatch(stored, wanted));
            }
        }
    }
}

fn mismatch(found: &impl std::fmt::Display, wanted: &DataType) -> String {
    format!("the file holds {found} where the schema has {wanted}")
}

/// The code and the flag, if a timestamp's `isAdjustedToUTC` is that of the other timestamp type.
fn wrong_utc_flag(stored: &Arrow, wanted: &DataType) -> Option<(Code, bool)> {
    match (stored, wanted) {
        (Arrow::Timestamp(_, None), DataType::Timestamp) => Some((INSTANT_AS_LOCAL, false)),
        // int96 has no such flag.
        (Arrow::Timestamp(_, Some(zone)), DataType::TimestampNtz) if **zone != *INT96_ZONE => {
            Some((LOCAL_AS_INSTANT, true))
        }
        _ => None,
    }
}
