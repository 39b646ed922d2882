//! A spec's operations as the writer's requests of the adapter protocol.

use serde_json::{Map, Value as Json, json};

use crate::engine::Request;
use crate::expr::Expr;
use crate::model::Definition;
use crate::model::define::steps;
use crate::protocol::schema::same_name;
use crate::protocol::{Field, Properties, Schema, keys};
use crate::spec::At;
use crate::spec::decode::Decode;
use crate::spec::grammar::{Alteration, Operation, Spec, Sql};

/// Why an operation cannot be put to an engine.
pub(super) type Unaskable = String;

pub(super) fn write(op: &str, fields: Json) -> Request {
    let mut fields = fields.as_object().cloned().unwrap_or_default();
    fields.retain(|_, value| !value.is_null());
    Request::Write { op: op.to_owned(), fields }
}

pub(super) fn create(spec: &Spec, created: &Definition) -> Request {
    fn unless_empty<T>(items: Vec<T>) -> Option<Vec<T>> {
        (!items.is_empty()).then_some(items)
    }
    let properties: Properties =
        spec.properties.iter().map(|(key, value)| (key.value.clone(), value.value.clone())).collect();
    let fields = json!({
        "schema": as_declared(&created.schema),
        "partitionBy": unless_empty(created.partition_names()),
        "clusterBy": unless_empty(paths(&spec.cluster_by, &created.schema)),
        "properties": (!properties.is_empty()).then_some(properties),
        "features": unless_empty(spec.features.iter().map(|feature| &feature.name).collect()),
    });
    write("create", fields)
}

/// The schema without the metadata that is the writer's to maintain.
fn as_declared(schema: &Schema) -> Schema {
    const MAINTAINED: [&str; 5] = [
        keys::MAPPING_ID,
        keys::MAPPING_PHYSICAL_NAME,
        keys::MAPPING_NESTED_IDS,
        keys::IDENTITY_HIGH_WATER_MARK,
        keys::TYPE_CHANGES,
    ];
    let mut schema = schema.clone();
    schema
        .for_each_field_mut(&mut |field| field.metadata.retain(|key, _| !MAINTAINED.contains(&key.as_str())));
    schema
}

fn paths(names: &[At<String>], schema: &Schema) -> Vec<Vec<String>> {
    names.iter().map(|name| steps(schema, name)).collect()
}

/// Translates one operation, which takes the table from one definition to another.
pub(super) struct Translation<'a> {
    before: &'a Definition,
    after: &'a Definition,
    /// The expressions that it has met.
    pub expressions: Vec<Expr>,
}

impl<'a> Translation<'a> {
    pub fn new(before: &'a Definition, after: &'a Definition) -> Self {
        Self { before, after, expressions: Vec::new() }
    }

    /// A `restore` names the spec's version, and no request has its `input` yet.
    /// An operation that changes nothing that a writer is held to has no requests.
    pub fn requests(&mut self, operation: &Operation) -> Result<Vec<Request>, Unaskable> {
        let schema = &self.before.schema;
        let (op, mut fields, condition) = match operation {
            Operation::Create(()) | Operation::Empty(()) | Operation::Analyze(()) => return Ok(Vec::new()),
            Operation::Alter(alterations) => return self.alter(&alterations.0),
            Operation::Append(_) => ("append", json!({}), None),
            Operation::Overwrite(overwrite) => {
                let overwrite = &overwrite.0;
                let restructures = overwrite.schema.is_some() || overwrite.partition_by.is_some();
                let fields = json!({
                    "schema": restructures.then(|| as_declared(&self.after.schema)),
                    "partitionBy": restructures.then(|| self.after.partition_names()),
                });
                ("overwrite", fields, overwrite.r#where.as_ref())
            }
            Operation::Delete(condition) => ("delete", json!({}), Some(condition)),
            Operation::Update(update) => {
                let mut set = Map::new();
                for (name, sql) in update.set.iter() {
                    let field = column(schema, name)?;
                    set.insert(
                        field.name.clone(),
                        self.expression(Expr::assigned(&sql.0, schema, &field.data_type))?,
                    );
                }
                ("update", json!({"set": set}), update.r#where.as_ref())
            }
            Operation::Merge(merge) => {
                let key = merge.key.iter().map(|name| column(schema, name).map(|field| &field.name));
                let fields = json!({
                    "key": key.collect::<Result<Vec<_>, _>>()?,
                    "whenMatched": merge.when_matched.encode().key_text(),
                    "whenNotMatched": merge.when_not_matched.encode().key_text(),
                });
                ("merge", fields, None)
            }
            Operation::Optimize(optimize) => ("optimize", json!({}), optimize.r#where.as_ref()),
            Operation::Restore(version) => ("restore", json!({"version": version.value}), None),
        };
        if let Some(sql) = condition {
            fields["filter"] = self.expression(Expr::predicate(&sql.0, schema))?["tree"].take();
            fields["predicate"] = sql.0.as_str().into();
        }
        Ok(vec![write(op, fields)])
    }

    fn expression(&mut self, bound: Result<Expr, impl ToString>) -> Result<Json, Unaskable> {
        let expression = bound.map_err(|cause| cause.to_string())?;
        let json = json!({"sql": expression.sql(), "tree": expression.to_filter()});
        self.expressions.push(expression);
        Ok(json)
    }

    /// One request for each change.
    fn alter(&mut self, alterations: &[At<Alteration>]) -> Result<Vec<Request>, Unaskable> {
        let (before, after) = (&self.before.schema, &self.after.schema);
        let texts = |names: &[At<String>]| names.iter().map(|name| name.value.clone()).collect::<Vec<_>>();
        let mut changes = Vec::new();
        for (index, alteration) in alterations.iter().enumerate() {
            match &alteration.value {
                Alteration::AddColumns(columns) => {
                    for column in &columns.0 {
                        let mut parent = steps(&Schema::default(), &column.field.name);
                        let field = Field { name: parent.pop().unwrap_or_default(), ..column.field.clone() };
                        let fields = Schema::new(vec![field]).to_json()["fields"].take();
                        changes.push(json!({"addColumns": fields, "parent": (!parent.is_empty()).then_some(parent)}));
                    }
                }
                Alteration::DropColumns(names) => changes.push(json!({"dropColumns": paths(names, before)})),
                Alteration::RenameColumns(names) => changes.extend(renames(names, before)),
                Alteration::ChangeType(types) => changes.extend(types.iter().map(|(name, new)| {
                    json!({"changeType": {"path": steps(before, name), "type": new.data_type.to_json()}})
                })),
                Alteration::Reorder(names) => {
                    let changes_names = |later: &At<Alteration>| {
                        matches!(later.value, Alteration::AddColumns(_) | Alteration::DropColumns(_) | Alteration::RenameColumns(_))
                    };
                    if alterations[index..].iter().any(changes_names) || names.iter().any(|name| after.field(name).is_none()) {
                        return Err("a request reorders only top-level columns, as the last change to them".to_owned());
                    }
                    changes.push(json!({"reorder": after.names().collect::<Vec<_>>()}));
                }
                Alteration::SetProperties(properties) => {
                    let properties = properties.iter().map(|(key, value)| (key.value.clone(), json!(value.value)));
                    changes.push(json!({"setProperties": properties.collect::<Map<_, _>>()}));
                }
                Alteration::UnsetProperties(keys) => changes.push(json!({"unsetProperties": texts(keys)})),
                Alteration::AddConstraints(constraints) => {
                    for (name, sql) in constraints.iter() {
                        let mut constraint = self.expression(Expr::predicate(&sql.0, after))?;
                        constraint["name"] = name.as_str().into();
                        changes.push(json!({"addConstraint": constraint}));
                    }
                }
                Alteration::DropConstraints(names) => {
                    changes.extend(texts(names).iter().map(|name| json!({"dropConstraint": name})));
                }
                Alteration::SetDefaults(defaults) => {
                    for (name, sql) in defaults.iter() {
                        changes.push(json!({"setDefault": self.default_of(column(after, name)?, sql)?}));
                    }
                }
                Alteration::ClusterBy(names) => changes.push(json!({"clusterBy": paths(names, after)})),
                Alteration::AddFeatures(features) => {
                    changes.push(json!({"addFeatures": features.iter().map(|feature| &feature.name).collect::<Vec<_>>()}));
                }
                Alteration::DropFeatures(names) => {
                    changes.extend(texts(names).iter().map(|name| json!({"dropFeature": name})));
                }
                Alteration::DropNotNull(_) | Alteration::SetComments(_) => {
                    return Err("no request changes a column's nullability or comment".to_owned());
                }
                // A writer chooses its own protocol versions.
                Alteration::Protocol(_) => {}
            }
        }
        Ok(changes.into_iter().map(|change| write("alter", change)).collect())
    }

    fn default_of(&mut self, field: &Field, sql: &Sql) -> Result<Json, Unaskable> {
        let mut default = self.expression(Expr::assigned(&sql.0, &Schema::default(), &field.data_type))?;
        default["column"] = field.name.as_str().into();
        Ok(default)
    }
}

fn column<'a>(schema: &'a Schema, name: &str) -> Result<&'a Field, Unaskable> {
    let top_level = match steps(schema, name).as_slice() {
        [name] => schema.field(name),
        _ => None,
    };
    top_level
        .ok_or_else(|| format!("a request can name only a top-level column here, and `{name}` is not one"))
}

/// A spec renames all at once, and requests one at a time: fields go before their parents, and a swap
/// goes through a spare name.
fn renames(names: &[(At<String>, At<String>)], schema: &Schema) -> Vec<Json> {
    let mut renames = Vec::new();
    for (old, new) in names {
        let (path, mut new_path) = (steps(schema, old), steps(&Schema::default(), new));
        let name = new_path.pop().filter(|_| {
            new_path.is_empty() || path.split_last().is_some_and(|(_, parent)| parent == new_path)
        });
        renames.push((path, name.unwrap_or_else(|| new.value.clone())));
    }
    renames.sort_by_key(|(path, _)| std::cmp::Reverse(path.len()));
    let rename = |path: &[String], to: &str| json!({"renameColumn": {"path": path, "to": to}});
    let mut changes = Vec::new();
    for same_depth in renames.chunk_by(|(left, _), (right, _)| left.len() == right.len()) {
        let mut postponed = Vec::new();
        for (index, (path, name)) in same_depth.iter().enumerate() {
            let holds_the_name =
                |(later, _): &(Vec<String>, String)| later.last().is_some_and(|last| same_name(last, name));
            if same_depth[index + 1..].iter().any(holds_the_name) {
                let (spare, mut moved) = (format!("dat_spare_{index}"), path.clone());
                changes.push(rename(path, &spare));
                moved.pop();
                moved.push(spare);
                postponed.push(rename(&moved, name));
            } else {
                changes.push(rename(path, name));
            }
        }
        changes.extend(postponed);
    }
    changes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn renames_work_one_at_a_time() {
        let names = [("a", "b"), ("b", "a"), ("b.x", "b.y")]
            .map(|(old, new)| (At::nowhere(old.into()), At::nowhere(new.into())));
        let changes = renames(&names, &Schema::default());
        let changes: Vec<_> = changes
            .iter()
            .map(|change| format!("{} {}", change["renameColumn"]["path"], change["renameColumn"]["to"]))
            .collect();
        assert_eq!(
            changes,
            [r#"["b","x"] "y""#, r#"["a"] "dat_spare_0""#, r#"["b"] "a""#, r#"["dat_spare_0"] "b""#]
        );
    }
}
