//! What each step of an `alter` does to the definition.

use super::protocol::Requests;
use super::{DraftDefinition, duplicate_column, illegal_schema, paths};
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::suggest;
use crate::model::rules::is_generated_or_identity;
use crate::protocol::features::{self, Feature, Protocol};
use crate::protocol::schema::same_name;
use crate::protocol::{Field, Properties, Schema, keys};
use crate::spec::grammar::{Alteration, ColumnPlace, ColumnSpec, FeatureName, OptionalDrops, Spec, Sql};
use crate::spec::{At, Mistake, Mistakes, values};

/// Applies a change for each item of a step. After a mistake in one, it goes on with the others.
fn apply_each<T>(
    items: impl IntoIterator<Item = T>,
    mistakes: &mut Mistakes,
    mut change: impl FnMut(T) -> Result<(), Mistake>,
) {
    for item in items {
        mistakes.keep(change(item));
    }
}

impl DraftDefinition {
    /// Applies one step. What it asks of the protocol, which is `current` so far, goes into `requests`.
    pub fn alter(
        &mut self,
        step: &At<Alteration>,
        spec: &Spec,
        current: Option<&Protocol>,
        requests: &mut Requests,
        mistakes: &mut Mistakes,
    ) {
        match &step.value {
            Alteration::AddColumns(columns) => {
                apply_each(&columns.0, mistakes, |column| self.add_column(column))
            }
            Alteration::DropColumns(names) => self.drop_columns(names, mistakes),
            Alteration::RenameColumns(names) => self.rename_columns(names, mistakes),
            Alteration::ChangeType(types) => {
                apply_each(types.iter(), mistakes, |(path, new)| self.change_type(path, new))
            }
            Alteration::DropNotNull(names) => {
                apply_each(names.iter(), mistakes, |name| self.drop_not_null(name))
            }
            Alteration::SetNotNull(names) => {
                apply_each(names.iter(), mistakes, |name| self.set_not_null(name))
            }
            Alteration::SetComments(comments) => {
                apply_each(comments.iter(), mistakes, |(name, text)| self.set_comment(name, text));
            }
            // The name that is moved to the front last comes first.
            Alteration::Reorder(names) => {
                apply_each(names.iter().rev(), mistakes, |name| self.move_column(name, &ColumnPlace::First))
            }
            Alteration::MoveColumns(places) => {
                apply_each(places.iter(), mistakes, |(name, place)| self.move_column(name, place))
            }
            Alteration::DropDefaults(names) => {
                apply_each(names.iter(), mistakes, |name| self.drop_default(name))
            }
            Alteration::DropIfExists(drops) => {
                for value in drops_that_exist(drops, &self.schema, &self.properties) {
                    self.alter(&At { value, span: step.span }, spec, current, requests, mistakes);
                }
            }
            Alteration::SetProperties(properties) => {
                apply_each(properties.iter(), mistakes, |(key, value)| {
                    self.set_or_request(key, value, requests)
                });
            }
            Alteration::UnsetProperties(keys) => {
                apply_each(keys.iter(), mistakes, |key| self.unset_property(key))
            }
            Alteration::AddConstraints(constraints) => {
                apply_each(constraints.iter(), mistakes, |(name, sql)| self.add_constraint(name, sql));
            }
            Alteration::DropConstraints(names) => {
                apply_each(names.iter(), mistakes, |name| self.drop_constraint(name))
            }
            Alteration::SetDefaults(defaults) => {
                apply_each(defaults.iter(), mistakes, |(name, sql)| self.set_default(name, sql));
            }
            Alteration::AddFeatures(names) => {
                apply_each(names.iter(), mistakes, |name| self.add_feature(name, spec, requests));
            }
            Alteration::DropFeatures(names) => {
                for name in names.iter() {
                    if let Some(feature) = mistakes.keep(requests.drop_named(name, current)) {
                        self.properties.remove(&format!("{}{}", keys::FEATURE_PREFIX, feature.name));
                        if requests.ends(feature, current) {
                            self.switch_off(feature.ratified());
                        }
                    }
                }
            }
            Alteration::ClusterBy(names) => self.set_clustering(names, mistakes),
            Alteration::Protocol(versions) => {
                requests.versions = Some(At { value: versions.clone(), span: step.span });
            }
        }
    }

    fn add_column(&mut self, column: &ColumnSpec) -> Result<(), Mistake> {
        // A field that is added inside a struct is written with its whole path as its name.
        let written_name = &column.field.name;
        let path = paths::split(written_name);
        let parent = paths::parent(&mut self.schema, &path, column.span)?;
        let field = Field { name: path[path.len() - 1].clone(), ..column.field.clone() };
        if parent.index_of(&field.name).is_some() {
            return Err(duplicate_column(written_name, column.span));
        }
        let is_nested = path.len() > 1;
        if let Some(cause) = why_not_addable(&field, is_nested) {
            return Err(illegal_schema(column.span, format!("`{written_name}` {cause}")));
        }
        parent.fields.push(field);
        self.note_lengths(column.spells_lengths);
        Ok(())
    }

    fn field_mut(&mut self, name: &At<String>) -> Result<&mut Field, Mistake> {
        let path = paths::steps(&self.schema, name);
        let (parent, index) = paths::locate(&mut self.schema, &path, name.span)?;
        Ok(&mut parent.fields[index])
    }

    fn drop_not_null(&mut self, name: &At<String>) -> Result<(), Mistake> {
        self.field_mut(name)?.nullable = true;
        Ok(())
    }

    fn set_not_null(&mut self, name: &At<String>) -> Result<(), Mistake> {
        if !self.field_mut(name)?.nullable {
            return Ok(());
        }
        let help = format!("write `ADD CONSTRAINT given CHECK ({} IS NOT NULL)`", name.value);
        Err(illegal_schema(name.span, "Delta cannot make a column NOT NULL later").help(help))
    }

    fn set_comment(&mut self, name: &At<String>, text: &str) -> Result<(), Mistake> {
        self.field_mut(name)?.metadata.insert(keys::COMMENT.to_owned(), text.into());
        Ok(())
    }

    fn move_column(&mut self, name: &At<String>, place: &ColumnPlace) -> Result<(), Mistake> {
        let path = paths::steps(&self.schema, name);
        let (parent, index) = paths::locate(&mut self.schema, &path, name.span)?;
        let mut new_index = 0;
        if let ColumnPlace::After(other) = place {
            let other_index = values::column_index(parent, other, other.span)?;
            new_index = if other_index < index { other_index + 1 } else { other_index };
        }
        let field = parent.fields.remove(index);
        parent.fields.insert(new_index, field);
        Ok(())
    }

    fn drop_default(&mut self, name: &At<String>) -> Result<(), Mistake> {
        self.field_mut(name)?.metadata.shift_remove(keys::DEFAULT);
        Ok(())
    }

    fn constraint_names(&self) -> impl Iterator<Item = &str> {
        self.properties.keys().filter_map(|key| key.strip_prefix(keys::CONSTRAINT_PREFIX))
    }

    /// Finds the property that holds a constraint, whose name may be in any letter case.
    fn constraint_key(&self, name: &str) -> Option<String> {
        let known = self.constraint_names().find(|known| same_name(known, name))?;
        Some(format!("{}{known}", keys::CONSTRAINT_PREFIX))
    }

    fn add_constraint(&mut self, name: &At<String>, sql: &At<Sql>) -> Result<(), Mistake> {
        if self.constraint_key(name).is_some() {
            let message = format!("the table has a constraint `{}` already", name.value);
            return Err(Mistake::new(codes::DUPLICATE_NAME, name.span, message));
        }
        self.properties.insert(format!("{}{}", keys::CONSTRAINT_PREFIX, name.value), sql.0.clone());
        Ok(())
    }

    fn drop_constraint(&mut self, name: &At<String>) -> Result<(), Mistake> {
        let Some(key) = self.constraint_key(name) else {
            let message = format!("the table has no constraint `{}`", name.value);
            let help = suggest(name, self.constraint_names());
            return Err(Mistake::new(codes::ILLEGAL_COMMIT, name.span, message).help(help));
        };
        self.properties.remove(&key);
        Ok(())
    }

    fn set_default(&mut self, name: &At<String>, sql: &At<Sql>) -> Result<(), Mistake> {
        let column = values::column_index(&self.schema, name, name.span)?;
        let field = &mut self.schema.fields[column];
        if is_generated_or_identity(field) {
            let message = format!("`{}` fills itself, so it cannot have a default", name.value);
            return Err(illegal_schema(name.span, message));
        }
        field.metadata.insert(keys::DEFAULT.to_owned(), sql.0.as_str().into());
        Ok(())
    }

    /// Requests a feature by name, and sets whatever a table with that feature must have.
    pub fn add_feature(
        &mut self,
        feature: &At<FeatureName>,
        spec: &Spec,
        requests: &mut Requests,
    ) -> Result<(), Mistake> {
        if feature.name == features::CATALOG_MANAGED.name {
            let key = keys::ENABLE_IN_COMMIT_TIMESTAMPS.to_owned();
            self.properties.entry(key).or_insert_with(|| "true".to_owned());
        }
        if feature.name == features::CLUSTERING.name {
            self.cluster_by.get_or_insert_default();
        }
        requests.add_named(feature, spec)
    }

    /// Removes the properties and metadata that go with a feature.
    fn switch_off(&mut self, feature: &Feature) {
        if let Some(key) = feature.property {
            self.properties.remove(key);
        }
        if *feature == features::COLUMN_MAPPING {
            self.properties.remove(keys::MAPPING_MODE);
        } else if *feature == features::V2_CHECKPOINT {
            // Spark sets the policy to `classic` before it drops the feature, and leaves it so.
            self.properties
                .retain(|key, value| key != keys::CHECKPOINT_POLICY || !value.eq_ignore_ascii_case("v2"));
        } else if *feature == features::ROW_TRACKING {
            self.properties.remove(keys::ROW_ID_COLUMN);
            self.properties.remove(keys::ROW_COMMIT_VERSION_COLUMN);
            self.properties.remove(keys::ROW_TRACKING_SUSPENDED);
        } else if *feature == features::TYPE_WIDENING {
            self.schema.for_each_field_mut(&mut |field| {
                field.metadata.shift_remove(keys::TYPE_CHANGES);
            });
        } else if *feature == features::CHECKPOINT_PROTECTION {
            self.properties.remove(keys::PROTECTED_BEFORE);
        } else if *feature == features::CLUSTERING {
            self.cluster_by = None;
        }
    }
}

/// The steps that drop just those of the named things that a table has.
pub fn drops_that_exist(drops: &OptionalDrops, schema: &Schema, properties: &Properties) -> Vec<Alteration> {
    let OptionalDrops { mut columns, mut constraints, properties: mut property_keys } = drops.clone();
    let mut schema = schema.clone();
    columns.retain(|name| {
        let path = paths::steps(&schema, name);
        paths::locate(&mut schema, &path, name.span).is_ok()
    });
    constraints.retain(|name| {
        let key = format!("{}{}", keys::CONSTRAINT_PREFIX, name.value);
        properties.keys().any(|known| same_name(known, &key))
    });
    property_keys.retain(|key| properties.contains_key(key.as_str()));
    let mut steps = Vec::new();
    if !constraints.is_empty() {
        steps.push(Alteration::DropConstraints(constraints));
    }
    if !columns.is_empty() {
        steps.push(Alteration::DropColumns(columns));
    }
    if !property_keys.is_empty() {
        steps.push(Alteration::UnsetProperties(property_keys));
    }
    steps
}

/// Says why a table that may have rows cannot gain this field, in words that follow the field's name.
fn why_not_addable(field: &Field, is_nested: bool) -> Option<&'static str> {
    if !field.nullable {
        Some("cannot be added as `not null`: earlier rows have no value for it")
    } else if field.metadata.contains_key(keys::DEFAULT) {
        Some("cannot be added with a default; give it one with `set_defaults` in a later commit")
    } else if is_generated_or_identity(field) {
        Some("cannot be added as a generated or identity column")
    } else if is_nested && field.metadata.contains_key(keys::INVARIANTS) {
        Some("is nested; put its invariant on the column")
    } else {
        None
    }
}
