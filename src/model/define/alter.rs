//! The steps of `alter`.

use super::protocol::Requests;
use super::{DraftDefinition, duplicate_column, illegal, needs_property, paths};
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::suggest;
use crate::expr::Expr;
use crate::protocol::features::{self, Feature, Protocol};
use crate::protocol::schema::same_name;
use crate::protocol::{Schema, keys};
use crate::spec::grammar::{Alteration, ColumnSpec, FeatureName, Spec, Sql};
use crate::spec::{At, Mistake, Mistakes, Span, values};

impl DraftDefinition {
    pub fn alter(
        &mut self,
        step: &At<Alteration>,
        spec: &Spec,
        current: Option<&Protocol>,
        requests: &mut Requests,
        mistakes: &mut Mistakes,
    ) {
        let results: Vec<Result<(), Mistake>> = match &step.value {
            Alteration::AddColumns(columns) => {
                columns.0.iter().map(|column| self.add_column(column)).collect()
            }
            Alteration::DropColumns(names) => {
                self.keeping_stats_columns(|draft| names.iter().map(|name| draft.drop_column(name)).collect())
            }
            Alteration::RenameColumns(names) => {
                vec![self.keeping_stats_columns(|draft| draft.rename_columns(names))]
            }
            Alteration::ChangeType(types) => {
                types.iter().map(|(path, new)| self.change_type(path, new)).collect()
            }
            Alteration::DropNotNull(names) => {
                names.iter().map(|name| self.field_mut(name).map(|field| field.nullable = true)).collect()
            }
            Alteration::SetComments(comments) => {
                comments.iter().map(|(name, text)| self.set_comment(name, text)).collect()
            }
            Alteration::Reorder(names) => names.iter().rev().map(|name| self.move_to_front(name)).collect(),
            Alteration::SetProperties(properties) => {
                properties.iter().map(|(key, value)| self.set_or_request(key, value, requests)).collect()
            }
            Alteration::UnsetProperties(keys) => keys.iter().map(|key| self.unset_property(key)).collect(),
            Alteration::AddConstraints(constraints) => {
                constraints.iter().map(|(name, sql)| self.add_constraint(name, sql)).collect()
            }
            Alteration::DropConstraints(names) => {
                names.iter().map(|name| self.drop_constraint(name)).collect()
            }
            Alteration::SetDefaults(defaults) => {
                defaults.iter().map(|(name, sql)| self.set_default(name, sql)).collect()
            }
            Alteration::AddFeatures(names) => {
                names.iter().map(|name| self.add_feature(name, spec, requests)).collect()
            }
            Alteration::DropFeatures(names) => names
                .iter()
                .map(|name| requests.drop_named(name, current).map(|feature| self.switch_off(feature)))
                .collect(),
            Alteration::ClusterBy(names) => return self.set_clustering(names, mistakes),
            Alteration::Protocol(versions) => {
                return requests.versions = Some(At { value: versions.clone(), span: step.span });
            }
        };
        results.into_iter().filter_map(Result::err).for_each(|mistake| mistakes.add(mistake));
    }

    fn add_column(&mut self, column: &ColumnSpec) -> Result<(), Mistake> {
        let path = paths::split(&column.field.name);
        let parent = paths::parent(&mut self.schema, &path, column.span)?;
        let field = crate::protocol::Field { name: path[path.len() - 1].clone(), ..column.field.clone() };
        let has = |key| field.metadata.contains_key(key);
        let refused = |message: &str| Err(illegal(column.span, format!("`{}` {message}", column.field.name)));
        match () {
            () if parent.index_of(&field.name).is_some() => {
                Err(duplicate_column(&column.field.name, column.span))
            }
            () if !field.nullable => {
                refused("cannot be added as `not null`: earlier rows have no value for it")
            }
            () if has(keys::DEFAULT) => {
                refused("cannot be added with a default; give it one with `set_defaults` in a later commit")
            }
            () if has(keys::GENERATION_EXPRESSION) || has(keys::IDENTITY_START) => {
                refused("cannot be added as a generated or identity column")
            }
            () if has(keys::INVARIANTS) && path.len() > 1 => {
                refused("is nested; put its invariant on the column")
            }
            () => {
                parent.fields.push(field);
                Ok(())
            }
        }
    }

    /// The path to a field that may be renamed or dropped: column mapping is on, and no SQL names it.
    fn free_field(&self, name: &At<String>, action: &str) -> Result<Vec<String>, Mistake> {
        if !self.mapped {
            return Err(needs_property(action, keys::MAPPING_MODE, "name", name.span));
        }
        let path = paths::steps(&self.schema, name);
        let constraints = self
            .properties
            .iter()
            .filter(|(key, _)| key.starts_with(keys::CONSTRAINT_PREFIX))
            .map(|(_, sql)| sql.clone());
        // A column's own rules go with it when it is dropped, but not when it is renamed.
        let others = self
            .schema
            .fields
            .iter()
            .filter(|field| action != DROPPING || path.len() > 1 || !same_name(&field.name, &path[0]));
        let of_columns = others.flat_map(|field| {
            [
                field.metadata_text(keys::GENERATION_EXPRESSION).map(str::to_owned),
                field.invariant().and_then(Result::ok),
            ]
        });
        let names_it = |sql: &String| {
            let used = Expr::bind(sql, &self.schema).map(|expr| expr.paths()).unwrap_or_default();
            used.iter().any(|used| used.iter().zip(&path).all(|(a, b)| same_name(a, b)))
        };
        match constraints.chain(of_columns.flatten()).find(names_it) {
            Some(sql) => Err(illegal(
                name.span,
                format!("{action} `{}` would break the expression `{sql}`", name.value),
            )),
            None => Ok(path),
        }
    }

    fn drop_column(&mut self, name: &At<String>) -> Result<(), Mistake> {
        let path = self.free_field(name, DROPPING)?;
        if path.len() == 1 && self.partition_by.iter().any(|column| same_name(column, &path[0])) {
            return Err(illegal(
                name.span,
                format!("`{}` is a partition column, so it cannot be dropped", name.value),
            ));
        }
        let (parent, index) = locate(&mut self.schema, &path, name.span)?;
        if parent.fields.len() == 1 {
            return Err(illegal(
                name.span,
                format!("dropping `{}` would leave nothing beside it", name.value),
            ));
        }
        parent.fields.remove(index);
        Ok(())
    }

    /// Every path is looked up before any name changes, so `{a: b, b: a}` swaps.
    fn rename_columns(&mut self, names: &[(At<String>, At<String>)]) -> Result<(), Mistake> {
        let mut renames = Vec::new();
        for (old, new) in names {
            let path = self.free_field(old, "renaming")?;
            let (parent, index) = locate(&mut self.schema, &path, old.span)?;
            // `a.b: a.c` means the same as `a.b: c`.
            let new_path = paths::split(new);
            let is_beside = new_path.len() == path.len()
                && new_path.iter().zip(&path).rev().skip(1).all(|(a, b)| same_name(a, b));
            let name = if is_beside || new_path.len() == 1 {
                new_path[new_path.len() - 1].clone()
            } else {
                new.value.clone()
            };
            renames.push((parent.fields[index].mapping_id(), name));
        }
        let partition_columns: Vec<usize> =
            self.partition_by.iter().filter_map(|name| self.schema.index_of(name)).collect();
        let mut renamed = self.schema.clone();
        renamed.for_each_field_mut(&mut |field| {
            if let Some((_, name)) = renames.iter().find(|(id, _)| *id == field.mapping_id()) {
                field.name.clone_from(name);
            }
        });
        let all = renamed.all_fields();
        let structs = || all.iter().flat_map(|field| field.data_type.structs()).chain([&renamed]);
        for ((_, name), (_, new)) in renames.iter().zip(names) {
            if structs().any(|inner| inner.names().filter(|other| same_name(other, name)).count() > 1) {
                return Err(duplicate_column(name, new.span));
            }
        }
        self.partition_by =
            partition_columns.into_iter().map(|column| renamed.fields[column].name.clone()).collect();
        self.schema = renamed;
        Ok(())
    }

    fn field_mut(&mut self, name: &At<String>) -> Result<&mut crate::protocol::Field, Mistake> {
        let path = paths::steps(&self.schema, name);
        locate(&mut self.schema, &path, name.span).map(|(parent, index)| &mut parent.fields[index])
    }

    fn set_comment(&mut self, name: &At<String>, text: &str) -> Result<(), Mistake> {
        self.field_mut(name)?.metadata.insert(keys::COMMENT.to_owned(), text.into());
        Ok(())
    }

    fn move_to_front(&mut self, name: &At<String>) -> Result<(), Mistake> {
        let path = paths::steps(&self.schema, name);
        let (parent, index) = locate(&mut self.schema, &path, name.span)?;
        parent.fields[..=index].rotate_right(1);
        Ok(())
    }

    fn constraint_key(&self, name: &str) -> Option<String> {
        self.properties
            .keys()
            .find(|key| key.strip_prefix(keys::CONSTRAINT_PREFIX).is_some_and(|known| same_name(known, name)))
            .cloned()
    }

    fn add_constraint(&mut self, name: &At<String>, sql: &At<Sql>) -> Result<(), Mistake> {
        if self.constraint_key(name).is_some() {
            return Err(Mistake::new(
                codes::DUPLICATE_NAME,
                name.span,
                format!("the table has a constraint `{}` already", name.value),
            ));
        }
        self.properties.insert(format!("{}{}", keys::CONSTRAINT_PREFIX, name.value), sql.0.clone());
        Ok(())
    }

    fn drop_constraint(&mut self, name: &At<String>) -> Result<(), Mistake> {
        let key = self.constraint_key(name).ok_or_else(|| {
            let known = self.properties.keys().filter_map(|key| key.strip_prefix(keys::CONSTRAINT_PREFIX));
            Mistake::new(
                codes::ILLEGAL_COMMIT,
                name.span,
                format!("the table has no constraint `{}`", name.value),
            )
            .help(suggest(name, known))
        })?;
        self.properties.remove(&key);
        Ok(())
    }

    fn set_default(&mut self, name: &At<String>, sql: &At<Sql>) -> Result<(), Mistake> {
        let column = values::column_index(&self.schema, name, name.span)?;
        let metadata = &mut self.schema.fields[column].metadata;
        if metadata.contains_key(keys::GENERATION_EXPRESSION) || metadata.contains_key(keys::IDENTITY_START) {
            return Err(illegal(
                name.span,
                format!("`{}` fills itself, so it cannot have a default", name.value),
            ));
        }
        metadata.insert(keys::DEFAULT.to_owned(), sql.0.as_str().into());
        Ok(())
    }

    pub fn add_feature(
        &mut self,
        feature: &At<FeatureName>,
        spec: &Spec,
        requests: &mut Requests,
    ) -> Result<(), Mistake> {
        if feature.name == features::CATALOG_MANAGED.name {
            self.properties
                .entry(keys::ENABLE_IN_COMMIT_TIMESTAMPS.to_owned())
                .or_insert_with(|| "true".to_owned());
        }
        if feature.name == features::CLUSTERING.name {
            self.cluster_by.get_or_insert_default();
        }
        requests.add_named(feature, spec)
    }

    /// Removes the properties and metadata that go with a feature.
    fn switch_off(&mut self, feature: &Feature) {
        let others: &[&str] = match () {
            () if *feature == features::COLUMN_MAPPING => &[keys::MAPPING_MODE],
            () if *feature == features::V2_CHECKPOINT => &[keys::CHECKPOINT_POLICY],
            () if *feature == features::ROW_TRACKING => {
                &[keys::ROW_ID_COLUMN, keys::ROW_COMMIT_VERSION_COLUMN, keys::ROW_TRACKING_SUSPENDED]
            }
            () => &[],
        };
        self.properties.retain(|key, _| {
            Some(key.as_str()) != feature.property
                && !others.contains(&key.as_str())
                && key.strip_prefix(keys::FEATURE_PREFIX) != Some(feature.name)
        });
        if *feature == features::TYPE_WIDENING {
            self.schema
                .for_each_field_mut(&mut |field| drop(field.metadata.shift_remove(keys::TYPE_CHANGES)));
        }
        if *feature == features::CLUSTERING {
            self.cluster_by = None;
        }
    }
}

const DROPPING: &str = "dropping";

/// The struct that holds a field, and the field's position in it.
fn locate<'a>(
    schema: &'a mut Schema,
    path: &[String],
    span: Span,
) -> Result<(&'a mut Schema, usize), Mistake> {
    let parent = paths::parent(schema, path, span)?;
    let index = values::column_index(parent, &path[path.len() - 1], span)?;
    Ok((parent, index))
}
