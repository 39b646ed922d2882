//! Cuts a version's columns, properties and protocol down to what a spec can say, with a note for each cut.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::history::HeldVersion;
use super::notes::Notes;
use crate::expr::{Expr, unasked_text};
use crate::model;
use crate::model::define::{DraftDefinition, char_read_by, check_spelling, leaf, split_list, steps};
use crate::protocol::features::{self, Feature, Protocol, named};
use crate::protocol::{Field, Properties, Schema, is_enabled, keys};
use crate::spec::At;

/// The note on the parts of the `metaData` action that a spec has no key for.
pub const OWN_NAME_LEFT_OUT: &str = "the table's own name, description and format options are left out";

/// Trims one version. Each method whose name starts with `why` gives a reason to leave something out, if there is one.
pub struct Trimmer<'a> {
    pub version: &'a HeldVersion,
    /// Whether to keep the rules on rows: constraints, defaults, generated columns and the like.
    pub with_rules: bool,
    pub notes: &'a mut Notes,
}

impl Trimmer<'_> {
    /// The column with the metadata that a spec can give it.
    pub fn column(&mut self, source: &Field) -> Field {
        let mut field = source.clone();
        for key in source.metadata.keys() {
            if let Some(reason) = self.why_not_metadata(source, key) {
                self.notes.of_table(format!("`{key}` of column `{}` is left out: {reason}", source.name));
                field.metadata.shift_remove(key);
            } else if is_maintained(key) {
                field.metadata.shift_remove(key);
            }
        }
        if field.metadata.contains_key(keys::IDENTITY_START) {
            let before = field.metadata.insert(keys::IDENTITY_ALLOW_EXPLICIT.to_owned(), Json::Bool(true));
            if before != Some(Json::Bool(true)) {
                self.notes.of_table(format!(
                    "the identity column `{}` allows explicit values, so that rows can list them",
                    field.name
                ));
            }
        }
        for inner in field.data_type.structs_mut() {
            inner.for_each_field_mut(&mut |nested| self.clear_nested_metadata(nested, &source.name));
        }
        field
    }

    fn clear_nested_metadata(&mut self, nested: &mut Field, column: &str) {
        for key in nested.metadata.keys().filter(|key| !is_maintained(key)) {
            self.notes.of_table(format!(
                "`{key}` of the field `{}` in `{column}` is left out: a spec gives metadata only to columns",
                nested.name
            ));
        }
        nested.metadata.clear();
    }

    fn why_not_metadata(&self, field: &Field, key: &str) -> Option<String> {
        let schema = self.version.schema();
        match key {
            keys::GENERATION_EXPRESSION => {
                self.why_not_rule(&features::GENERATED_COLUMNS, why_not_formula(field, key, schema))
            }
            keys::DEFAULT => {
                self.why_not_rule(&features::COLUMN_DEFAULTS, why_not_formula(field, key, &Schema::default()))
            }
            keys::INVARIANTS => {
                let sql_error = match field.invariant()? {
                    Ok(sql) => why_not_condition(&sql, schema),
                    Err(malformed) => Some(malformed.to_string()),
                };
                self.why_not_rule(&features::INVARIANTS, sql_error)
            }
            keys::IDENTITY_HIGH_WATER_MARK => Some("it moves only when dat numbers the rows".to_owned()),
            _ if key.starts_with("delta.identity.") => self.why_not_rule(&features::IDENTITY_COLUMNS, None),
            _ => None,
        }
    }

    /// For a rule on rows that belongs to `feature`. `sql_error` is what is wrong with its SQL.
    fn why_not_rule(&self, feature: &Feature, sql_error: Option<String>) -> Option<String> {
        if let Some(reason) = self.why_not_feature(feature) {
            Some(reason)
        } else if let Some(error) = sql_error {
            Some(format!("dat cannot evaluate it ({error})"))
        } else if !self.with_rules {
            Some("the history does not replay under the table's rules".to_owned())
        } else {
            None
        }
    }

    fn why_not_feature(&self, feature: &Feature) -> Option<String> {
        if self.version.definition.supports(feature) {
            return None;
        }
        Some(format!("it has no effect, as the protocol lacks `{}`", feature.name))
    }

    /// The properties that a spec can set. Those that writers maintain go without a note.
    pub fn properties(&mut self) -> Properties {
        let mut kept = Properties::new();
        for (key, value) in &self.version.definition.metadata.configuration {
            if keys::MAINTAINED_PROPERTIES.contains(&key.as_str()) {
                continue;
            }
            if let Some(reason) = self.why_not_property(key, value).or_else(|| why_refused(key, value)) {
                self.notes.of_table(format!("the property `{key}` is left out: {reason}"));
            } else {
                kept.insert(key.clone(), value.clone());
            }
        }
        kept
    }

    fn why_not_property(&self, key: &str, value: &str) -> Option<String> {
        let schema = self.version.schema();
        if is_enabled(&self.version.definition.metadata.configuration, key)
            && let Some(feature) = features::ALL.into_iter().find(|feature| feature.property == Some(key))
        {
            return if key == keys::APPEND_ONLY {
                self.why_not_rule(feature, None)
            } else {
                self.why_not_feature(feature)
            };
        }
        match key {
            keys::MAPPING_MODE if !value.eq_ignore_ascii_case("none") => {
                self.why_not_feature(&features::COLUMN_MAPPING)
            }
            keys::CHECKPOINT_POLICY if value.eq_ignore_ascii_case("v2") => {
                self.why_not_feature(&features::V2_CHECKPOINT)
            }
            keys::STATS_COLUMNS if names_a_missing_column(value, schema) => {
                Some("it names a column that the spec lacks".to_owned())
            }
            _ if key.starts_with(keys::CONSTRAINT_PREFIX) => {
                self.why_not_rule(&features::CHECK_CONSTRAINTS, why_not_condition(value, schema))
            }
            _ => None,
        }
    }

    /// Notes the parts of the `metaData` action that a spec has no key for.
    pub fn note_name_and_format(&mut self) {
        let metadata = &self.version.definition.metadata;
        if metadata.name.is_some() || metadata.description.is_some() || !metadata.format.options.is_empty() {
            self.notes.of_table(OWN_NAME_LEFT_OUT);
        }
    }

    /// The clustering columns by their display names, if the spec has them all.
    pub fn clustering(&mut self, properties: &Properties) -> Vec<String> {
        let Some(domain) = &self.version.clustering else {
            return Vec::new();
        };
        let schema = self.version.schema();
        let definition = model::Definition {
            schema: schema.clone(),
            properties: properties.clone(),
            cluster_by: stored_clustering_paths(domain),
            ..Default::default()
        };
        if let Some(names) = DraftDefinition::of(&definition, false).clustering_names()
            && names.iter().all(|name| leaf(schema, &steps(schema, name)).is_some())
        {
            return names;
        }
        self.notes.of_table("the clustering columns are left out: they are not all columns of the spec");
        Vec::new()
    }

    /// The protocol with its lists sorted. Notes the features that the spec can only list.
    pub fn protocol(&mut self) -> Protocol {
        let source = &self.version.definition.protocol;
        for name in source.features() {
            if let Some(feature) = named::find(&name) {
                self.notes.of_table(format!(
                    "the feature `{name}` is only listed: a spec cannot make {}",
                    feature.brings
                ));
            }
        }
        Protocol {
            reader_features: source.reader_features.as_deref().map(sorted),
            writer_features: source.writer_features.as_deref().map(sorted),
            ..*source
        }
    }
}

fn sorted(names: &[String]) -> Vec<String> {
    names.iter().cloned().collect::<BTreeSet<_>>().into_iter().collect()
}

/// Whether a writer keeps this key of a column's metadata for itself, so that dat's writer will too.
fn is_maintained(key: &str) -> bool {
    key.starts_with("delta.columnMapping.") || key == keys::TYPE_CHANGES
}

/// For the SQL under `key` in the field's metadata, which computes the field from the columns of `inputs`.
fn why_not_formula(field: &Field, key: &str, inputs: &Schema) -> Option<String> {
    let sql = field.metadata_text(key).unwrap_or_default();
    match Expr::assigned(sql, inputs, &field.data_type) {
        Ok(formula) => match unasked_text(sql, inputs, &field.data_type) {
            Some(error) => Some(error.message),
            None => why_not_on_chars(&formula, inputs),
        },
        Err(error) => Some(error.message),
    }
}

fn why_not_condition(sql: &str, schema: &Schema) -> Option<String> {
    match Expr::predicate(sql, schema) {
        Ok(condition) => why_not_on_chars(&condition, schema),
        Err(error) => Some(error.message),
    }
}

fn why_not_on_chars(expression: &Expr, schema: &Schema) -> Option<String> {
    char_read_by(expression, schema).map(|name| format!("engines differ on the padding of `{name}`"))
}

/// The mistake that a spec would make in setting this property.
fn why_refused(key: &str, value: &str) -> Option<String> {
    let [key, value] = [key, value].map(|text| At::nowhere(text.to_owned()));
    let outcome =
        check_spelling(&key, &value).and_then(|()| DraftDefinition::default().set_property(&key, &value));
    outcome.err().map(|mistake| mistake.message)
}

fn names_a_missing_column(list: &str, schema: &Schema) -> bool {
    split_list(list).iter().filter_map(|path| path.first()).any(|column| schema.field(column).is_none())
}

/// The clustering columns in the configuration of their domain, as data files name them.
pub fn stored_clustering_paths(domain: &str) -> Option<Vec<Vec<String>>> {
    let configuration: Json = serde_json::from_str(domain).ok()?;
    serde_json::from_value(configuration.get("clusteringColumns")?.clone()).ok()
}
