//! Making and changing a table's definition and protocol.

mod alter;
mod legality;
mod mapping;
mod paths;
mod properties;
pub mod protocol;
mod retype;
mod spelling;

pub use mapping::ColumnIds;
pub use paths::{field_at, leaf, positions, split_list, steps};
pub use spelling::check_spelling;

use super::Definition;
use super::definition::with_physical_names;
use crate::diagnostic::codes::spec as codes;
use crate::protocol::features::MappingMode;
use crate::protocol::{Properties, Schema, keys};
use crate::spec::grammar::ColumnSpecs;
use crate::spec::{At, Mistake, Mistakes, Span, values};

/// A definition while a commit changes it.
#[derive(Clone, Debug, Default)]
pub struct DraftDefinition {
    pub schema: Schema,
    /// Display names.
    pub partition_by: Vec<String>,
    pub cluster_by: Option<Vec<Vec<String>>>,
    pub properties: Properties,
    /// Column mapping is on, or was earlier in this commit: fields are known by their physical names.
    mapped: bool,
    /// Files may exist that were written under the fields' present names.
    has_history: bool,
}

impl DraftDefinition {
    pub fn of(definition: &Definition, has_history: bool) -> Self {
        Self {
            schema: definition.schema.clone(),
            partition_by: definition.partition_names(),
            cluster_by: definition.cluster_by.clone(),
            properties: definition.properties.clone(),
            mapped: definition.mapping() != MappingMode::None,
            has_history,
        }
    }

    /// Starts afresh with other columns. No file of the old ones stays.
    pub fn replace_schema(&mut self, columns: &At<ColumnSpecs>, mistakes: &mut Mistakes) {
        self.schema = Schema::default();
        self.has_history = false;
        let mut names = foldhash::HashSet::default();
        for column in &columns.0 {
            if names.insert(column.field.name.to_lowercase()) {
                self.schema.fields.push(column.field.clone());
            } else {
                mistakes.add(duplicate_column(&column.field.name, column.span));
            }
        }
    }

    pub fn set_partitioning(&mut self, names: &[At<String>], mistakes: &mut Mistakes) {
        self.partition_by.clear();
        for name in names {
            let Some(column) = mistakes.keep(values::column_index(&self.schema, name, name.span)) else {
                continue;
            };
            let field = &self.schema.fields[column];
            if self.partition_by.contains(&field.name) {
                mistakes.add(duplicate_column(name, name.span));
            } else if field.data_type.is_comparable() {
                self.partition_by.push(field.name.clone());
            } else if !field.metadata.contains_key(crate::spec::grammar::UNKNOWN_TYPE) {
                mistakes.add(illegal(
                    name.span,
                    format!("`{}` is {}, which cannot be a partition column", field.name, field.data_type),
                ));
            }
        }
    }

    pub fn set_clustering(&mut self, names: &[At<String>], mistakes: &mut Mistakes) {
        let mut paths = Vec::new();
        for name in names {
            match mistakes.keep(paths::stored_path(&self.schema, name, self.mapped)) {
                Some(path) if paths.contains(&path) => mistakes.add(duplicate_column(name, name.span)),
                path => paths.extend(path),
            }
        }
        self.cluster_by = Some(paths);
    }

    /// The definition under which existing files are read for the rest of this commit.
    pub fn in_transit(&self) -> Definition {
        Definition {
            stored: if self.mapped { with_physical_names(&self.schema) } else { self.schema.clone() },
            partition_by: self.partition_by.iter().filter_map(|name| self.schema.index_of(name)).collect(),
            schema: self.schema.clone(),
            cluster_by: self.cluster_by.clone(),
            properties: self.properties.clone(),
        }
    }

    pub fn finish(mut self, span: Span, mistakes: &mut Mistakes) -> Definition {
        if self.mapped && MappingMode::of(&self.properties) == Some(MappingMode::None) {
            self.unmap();
        }
        let definition = self.in_transit();
        legality::check(&definition, span, mistakes);
        definition
    }

    fn enables(&self, property: &str) -> bool {
        crate::protocol::is_enabled(&self.properties, property)
    }

    /// Sets the properties that writers maintain. `previous` is the version before, if there is one.
    pub fn maintain(
        &mut self,
        previous: Option<&Definition>,
        version: u64,
        time: i64,
        ids: crate::protocol::ids::DerivedId,
    ) {
        let enablement =
            [(keys::ICT_ENABLEMENT_VERSION, version as i64), (keys::ICT_ENABLEMENT_TIMESTAMP, time)];
        for (key, now) in enablement {
            let value =
                previous.filter(|_| self.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS)).and_then(|previous| {
                    if previous.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS) {
                        previous.properties.get(key).cloned()
                    } else {
                        Some(now.to_string())
                    }
                });
            match value {
                Some(value) => self.properties.insert(key.to_owned(), value),
                None => self.properties.remove(key),
            };
        }
        for (key, prefix) in [
            (keys::ROW_ID_COLUMN, "_row-id-col"),
            (keys::ROW_COMMIT_VERSION_COLUMN, "_row-commit-version-col"),
        ] {
            if self.enables(keys::ENABLE_ROW_TRACKING) && !self.properties.contains_key(key) {
                self.properties
                    .insert(key.to_owned(), format!("{prefix}-{}", ids.part(format_args!("{key}"))));
            }
        }
    }
}

fn illegal(span: Span, message: impl Into<String>) -> Mistake {
    Mistake::new(codes::ILLEGAL_SCHEMA, span, message)
}

fn duplicate_column(name: &str, span: Span) -> Mistake {
    Mistake::new(codes::DUPLICATE_COLUMN, span, format!("the column `{name}` is there twice"))
        .help("names ignore case")
}

/// The mistake of using something that a property must switch on first.
pub fn needs_property(what: &str, property: &str, value: &str, span: Span) -> Mistake {
    Mistake::new(codes::FEATURE, span, format!("{what} needs the table property `{property}`"))
        .help(format!("set `{property}: {value}` first"))
}
