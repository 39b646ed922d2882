//! `change_type`: widening a column or any part of it, and recording that in the schema.

use serde_json::{Value as Json, json};

use super::{DraftDefinition, illegal, needs_property, paths};
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, keys, widening};
use crate::spec::grammar::Type;
use crate::spec::{At, Mistake};

impl DraftDefinition {
    pub(super) fn change_type(&mut self, path: &At<String>, new: &At<Type>) -> Result<(), Mistake> {
        let may_widen = self.enables(keys::ENABLE_TYPE_WIDENING);
        let steps = paths::steps(&self.schema, path);
        let (field, inner_steps) = paths::nearest_field(&mut self.schema, &steps, path.span)?;
        if inner_steps.is_empty() && field.nullable && !new.nullable {
            return Err(illegal(new.span, format!("`{}` cannot become `not null`", field.name)));
        }
        let mut changed = field.clone();
        let inner_steps: Vec<String> = inner_steps.iter().map(|step| step.to_lowercase()).collect();
        let widened = change_field(&mut changed, &inner_steps, &new.data_type)
            .map_err(|cause| illegal(new.span, cause).help("docs/spec.md lists the widenings"))?;
        if changed == *field {
            return Err(illegal(new.span, format!("`{}` is {} already", path.value, new.data_type)));
        }
        if widened && !may_widen {
            return Err(needs_property("changing a type", keys::ENABLE_TYPE_WIDENING, "true", path.span));
        }
        *field = changed;
        Ok(())
    }
}

/// Whether anything was widened; a void takes any type without that.
fn change_field(field: &mut Field, steps: &[String], new: &DataType) -> Result<bool, String> {
    let mut records = Vec::new();
    let widened = change(paths::inside(&mut field.data_type, steps), new, &mut steps.to_vec(), &mut records)?;
    if !records.is_empty() {
        let earlier =
            field.metadata.get(keys::TYPE_CHANGES).and_then(Json::as_array).cloned().unwrap_or_default();
        field.metadata.insert(keys::TYPE_CHANGES.to_owned(), [earlier, records].concat().into());
    }
    Ok(widened)
}

fn change(
    old: &mut DataType,
    new: &DataType,
    path: &mut Vec<String>,
    records: &mut Vec<Json>,
) -> Result<bool, String> {
    let mut within = |step: &str, old: &mut DataType, new: &DataType| {
        path.push(step.to_owned());
        let widened = change(old, new, path, records);
        path.pop();
        widened
    };
    match (&mut *old, new) {
        (DataType::Array { element, .. }, DataType::Array { element: new, .. }) => {
            within("element", element, new)
        }
        (DataType::Map { key, value, .. }, DataType::Map { key: new_key, value: new, .. }) => {
            Ok(within("key", key, new_key)? | within("value", value, new)?)
        }
        (DataType::Struct(schema), DataType::Struct(new))
            if schema.fields.len() == new.fields.len()
                && schema.names().zip(new.names()).all(|(a, b)| same_name(a, b)) =>
        {
            schema.fields.iter_mut().zip(&new.fields).try_fold(false, |widened, (field, new)| {
                Ok(change_field(field, &[], &new.data_type)? | widened)
            })
        }
        (same, _) if same == new => Ok(false),
        (DataType::Void, _) => {
            *old = new.clone();
            Ok(false)
        }
        (narrow, _) if widening::is_widening(narrow, new) => {
            let mut record = json!({"fromType": narrow.to_json(), "toType": new.to_json()});
            if !path.is_empty() {
                record["fieldPath"] = path.join(".").into();
            }
            records.push(record);
            *old = new.clone();
            Ok(true)
        }
        (other, _) => Err(format!("{other} does not widen to {new}")),
    }
}
