//! Makes and changes a table's definition and protocol.

mod alter;
mod legality;
mod lengths;
mod maintained;
mod mapping;
mod padding;
mod paths;
mod properties;
pub mod protocol;
mod rename;
mod retype;
mod spelling;

#[cfg(feature = "live")]
pub use alter::drops_that_exist;
pub use mapping::ColumnIds;
#[cfg(feature = "cli")]
pub use padding::char_read_by;
pub use padding::depends_on_padding;
pub use paths::{field_at, joined, leaf, positions, split_list, steps};
pub use spelling::check_spelling;

use super::Definition;
use super::definition::with_physical_names;
use crate::diagnostic::codes::spec as codes;
use crate::protocol::features::MappingMode;
use crate::protocol::{Properties, Schema, is_enabled};
use crate::spec::grammar::{ColumnSpecs, UNKNOWN_TYPE};
use crate::spec::{At, Mistake, Mistakes, Span, values};

/// A definition while a commit changes it.
#[derive(Clone, Debug, Default)]
pub struct DraftDefinition {
    /// With `holds_to_lengths`, each limit is on the nearest field around its string, and not on the column.
    pub schema: Schema,
    /// The display names of the partition columns.
    pub partition_by: Vec<String>,
    /// See [`Definition::cluster_by`].
    pub cluster_by: Option<Vec<Vec<String>>>,
    pub properties: Properties,
    /// Whether fields are known by their physical names: column mapping is on, or was earlier in this commit.
    mapped: bool,
    /// Whether files may exist that were written under the fields' present names.
    has_history: bool,
    /// See [`Definition::holds_to_lengths`].
    holds_to_lengths: bool,
}

impl DraftDefinition {
    /// Starts a draft from a definition. `has_history` says whether the table's files will stay.
    pub fn of(definition: &Definition, has_history: bool) -> Self {
        let mut schema = definition.schema.clone();
        if definition.holds_to_lengths {
            schema.spread_length_limits();
        }
        Self {
            schema,
            holds_to_lengths: definition.holds_to_lengths,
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
        self.note_lengths(columns.0.iter().any(|column| column.spells_lengths));
    }

    /// Makes the named columns the partition columns.
    pub fn set_partitioning(&mut self, names: &[At<String>], mistakes: &mut Mistakes) {
        self.partition_by.clear();
        for name in names {
            let Some(column) = mistakes.keep(values::column_index(&self.schema, name, name.span)) else {
                continue;
            };
            let field = &self.schema.fields[column];
            if self.partition_by.contains(&field.name) {
                mistakes.add(duplicate_column(name, name.span));
            } else if field.data_type.has_partition_text() {
                self.partition_by.push(field.name.clone());
            } else if !field.metadata.contains_key(UNKNOWN_TYPE) {
                // An unknown type stands in as void, and has been reported.
                let message =
                    format!("`{}` is {}, which cannot be a partition column", field.name, field.data_type);
                mistakes.add(illegal_schema(name.span, message));
            }
        }
    }

    /// Makes the named columns or struct fields the clustering columns.
    pub fn set_clustering(&mut self, names: &[At<String>], mistakes: &mut Mistakes) {
        let mut clustering = Vec::new();
        for name in names {
            let Some(path) = mistakes.keep(paths::stored_path(&self.schema, name, self.mapped)) else {
                continue;
            };
            if clustering.contains(&path) {
                mistakes.add(duplicate_column(name, name.span));
            } else {
                clustering.push(path);
            }
        }
        self.cluster_by = Some(clustering);
    }

    /// Gives the definition under which existing files are read for the rest of this commit.
    /// Unlike the finished one, it still has physical names in a commit that switches column mapping off.
    pub fn in_transit(&self) -> Definition {
        let mut schema = self.schema.clone();
        if self.holds_to_lengths {
            schema.gather_length_limits();
        }
        Definition {
            stored: if self.mapped { with_physical_names(&schema) } else { schema.clone() },
            partition_by: self.partition_columns(),
            schema,
            holds_to_lengths: self.holds_to_lengths,
            cluster_by: self.cluster_by.clone(),
            properties: self.properties.clone(),
        }
    }

    /// Gives the new definition, and notes whatever makes it illegal.
    pub fn finish(mut self, span: Span, mistakes: &mut Mistakes) -> Definition {
        if self.mapped && MappingMode::of(&self.properties) == Some(MappingMode::None) {
            self.unmap();
        }
        let definition = self.in_transit();
        if !self.has_history {
            mistakes.keep(legality::check_has_data_column(&definition, span));
        }
        legality::check(&definition, span, mistakes);
        definition
    }

    fn enables(&self, property: &str) -> bool {
        is_enabled(&self.properties, property)
    }

    /// The positions of the partition columns.
    fn partition_columns(&self) -> Vec<usize> {
        self.partition_by.iter().filter_map(|name| self.schema.index_of(name)).collect()
    }
}

fn illegal_schema(span: Span, message: impl Into<String>) -> Mistake {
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
