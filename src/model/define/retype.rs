//! `change_type`: widens a column or any part of it, and records that in the schema.

use serde_json::{Value as Json, json};

use super::{DraftDefinition, illegal_schema, needs_property, paths};
use crate::protocol::schema::{same_name, unnested_type};
use crate::protocol::{DataType, Field, Schema, keys, widening};
use crate::spec::grammar::Type;
use crate::spec::{At, Mistake, Span};

impl DraftDefinition {
    /// Gives the part of the schema at `path` a new type.
    pub(super) fn change_type(&mut self, path: &At<String>, new: &At<Type>) -> Result<(), Mistake> {
        if self.change_length(path, new)? {
            return Ok(());
        }
        let may_widen = self.enables(keys::ENABLE_TYPE_WIDENING);
        let steps = paths::steps(&self.schema, path);
        let (field, inner_steps) = paths::nearest_field(&mut self.schema, &steps, path.span)?;
        if inner_steps.is_empty() && field.nullable && !new.nullable {
            return Err(illegal_schema(new.span, format!("`{}` cannot become `not null`", field.name)));
        }
        // The log spells `element`, `key` and `value` in lower case.
        let inner_steps: Vec<String> = inner_steps.iter().map(|step| step.to_lowercase()).collect();
        let mut changed = field.clone();
        let has_widened = retype_field(&mut changed, inner_steps, &new.data_type, new.span)?;
        if has_widened && !may_widen {
            return Err(needs_property("changing a type", keys::ENABLE_TYPE_WIDENING, "true", path.span));
        }
        *field = changed;
        Ok(())
    }

    /// Gives this version to each type change that has none. Clients of `typeWidening-preview` need it.
    pub fn record_version_of_type_changes(&mut self, version: u64) {
        self.schema.for_each_field_mut(&mut |field| {
            let Some(Json::Array(type_changes)) = field.metadata.get_mut(keys::TYPE_CHANGES) else { return };
            for type_change in type_changes.iter_mut().filter_map(Json::as_object_mut) {
                type_change.entry(keys::TYPE_CHANGE_VERSION).or_insert(version.into());
            }
        });
    }
}

/// Changes the type of a field, or of the part of it that `steps` lead to, and says whether that widened
/// anything. A void takes any type without being widened.
fn retype_field(field: &mut Field, steps: Vec<String>, new: &DataType, span: Span) -> Result<bool, Mistake> {
    let old = paths::inside(&mut field.data_type, &steps);
    let mut retyper = FieldRetyper { path: steps, type_changes: Vec::new(), has_widened: false, span };
    retyper.retype(old, new)?;
    if !retyper.type_changes.is_empty() {
        let earlier = field.metadata.get(keys::TYPE_CHANGES).and_then(Json::as_array);
        let mut all = earlier.cloned().unwrap_or_default();
        all.extend(retyper.type_changes);
        field.metadata.insert(keys::TYPE_CHANGES.to_owned(), all.into());
    }
    Ok(retyper.has_widened)
}

/// Walks down the old and the new type of one field together.
struct FieldRetyper {
    /// The `element`, `key` and `value` steps from the field to where the walk is.
    path: Vec<String>,
    /// The new entries of the field's `delta.typeChanges`. The fields of a struct inside it have their own.
    type_changes: Vec<Json>,
    /// Whether anything was widened, here or in a struct further down.
    has_widened: bool,
    span: Span,
}

impl FieldRetyper {
    fn retype(&mut self, old: &mut DataType, new: &DataType) -> Result<(), Mistake> {
        match (&mut *old, new) {
            (DataType::Array { element, .. }, DataType::Array { element: new_element, .. }) => {
                self.retype_child("element", element, new_element)
            }
            (DataType::Map { key, value, .. }, DataType::Map { key: new_key, value: new_value, .. }) => {
                self.retype_child("key", key, new_key)?;
                self.retype_child("value", value, new_value)
            }
            (DataType::Struct(schema), DataType::Struct(new_schema)) if same_names(schema, new_schema) => {
                for (field, new_field) in schema.fields.iter_mut().zip(&new_schema.fields) {
                    self.has_widened |= retype_field(field, Vec::new(), &new_field.data_type, self.span)?;
                }
                Ok(())
            }
            (DataType::Array { .. } | DataType::Map { .. } | DataType::Struct(_) | unnested_type!(), _) => {
                self.replace(old, new)
            }
        }
    }

    fn retype_child(&mut self, step: &str, old: &mut DataType, new: &DataType) -> Result<(), Mistake> {
        self.path.push(step.to_owned());
        self.retype(old, new)?;
        self.path.pop();
        Ok(())
    }

    /// Replaces a type as a whole.
    fn replace(&mut self, old: &mut DataType, new: &DataType) -> Result<(), Mistake> {
        if old != new && *old != DataType::Void {
            if !widening::is_widening(old, new) {
                let mistake = illegal_schema(self.span, format!("{old} does not widen to {new}"));
                return Err(mistake.help("docs/spec.md lists the widenings"));
            }
            let mut type_change = json!({"fromType": old.to_json(), "toType": new.to_json()});
            if !self.path.is_empty() {
                type_change["fieldPath"] = self.path.join(".").into();
            }
            self.type_changes.push(type_change);
            self.has_widened = true;
        }
        *old = new.clone();
        Ok(())
    }
}

fn same_names(left: &Schema, right: &Schema) -> bool {
    left.fields.len() == right.fields.len()
        && left.names().zip(right.names()).all(|(left, right)| same_name(left, right))
}
