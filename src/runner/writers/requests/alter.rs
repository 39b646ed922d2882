//! The steps of an `alter` as requests, each of which makes one change.

use std::cmp::Reverse;

use super::{Translation, Unaskable, paths, top_level_column};
use crate::engine::{
    NewColumnName, NewColumnPlace, NewColumnType, NewComment, NewConstraint, NewDefault, TableAlteration,
    WriteRequest,
};
use crate::expr::Expr;
use crate::model::define::{drops_that_exist, steps};
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Schema};
use crate::spec::At;
use crate::spec::grammar::{Alteration, ColumnPlace, Sql};

/// The path of a column that no schema has yet, as it is spelt.
fn new_path(name: &str) -> Vec<String> {
    steps(&Schema::default(), name)
}

impl Translation<'_> {
    /// One request for each change.
    pub(super) fn alter(&mut self, alterations: &[At<Alteration>]) -> Result<Vec<WriteRequest>, Unaskable> {
        let mut requests = Vec::new();
        for (index, alteration) in alterations.iter().enumerate() {
            let changes = self.changes(alteration, &alterations[index + 1..])?;
            requests.extend(changes.into_iter().map(WriteRequest::Alter));
        }
        Ok(requests)
    }

    /// The changes for one of the spec's alterations, which the `later` ones follow in the same commit.
    fn changes(
        &mut self,
        alteration: &Alteration,
        later: &[At<Alteration>],
    ) -> Result<Vec<TableAlteration>, Unaskable> {
        let (before, after) = (&self.before.schema, &self.after.schema);
        let mut changes = Vec::new();
        match alteration {
            Alteration::AddColumns(columns) => {
                changes.extend(columns.0.iter().map(|column| add_column(&column.field)));
            }
            Alteration::DropColumns(names) => {
                changes.push(TableAlteration::DropColumns { paths: paths(names, before) });
            }
            Alteration::RenameColumns(names) => {
                for column in renames(names, before) {
                    changes.push(TableAlteration::RenameColumn { column });
                }
            }
            Alteration::ChangeType(types) => {
                for (name, new) in types.iter() {
                    if new.data_type == DataType::String && before.length_limits() != after.length_limits() {
                        return Err(Unaskable::Length);
                    }
                    let column =
                        NewColumnType { path: steps(before, name), data_type: new.data_type.clone() };
                    changes.push(TableAlteration::ChangeType { column });
                }
            }
            Alteration::Reorder(names) => changes.extend(reorder(names, later, after)),
            Alteration::SetProperties(entries) => {
                let properties = entries.iter().map(|(key, value)| (key.value.clone(), value.value.clone()));
                changes.push(TableAlteration::SetProperties { properties: properties.collect() });
            }
            Alteration::UnsetProperties(keys) => {
                let keys = keys.iter().map(|key| key.value.clone()).collect();
                changes.push(TableAlteration::UnsetProperties { keys });
            }
            Alteration::AddConstraints(constraints) => {
                for (name, sql) in constraints.iter() {
                    changes.push(self.add_constraint(name, sql)?);
                }
            }
            Alteration::DropConstraints(names) => {
                changes.extend(
                    names.iter().map(|name| TableAlteration::DropConstraint { name: name.value.clone() }),
                );
            }
            Alteration::SetDefaults(defaults) => {
                for (name, sql) in defaults.iter() {
                    changes.push(self.set_default(top_level_column(after, name)?, sql)?);
                }
            }
            Alteration::ClusterBy(names) => {
                changes.push(TableAlteration::ClusterBy { paths: paths(names, after) })
            }
            Alteration::AddFeatures(features) => {
                let names = features.iter().map(|feature| feature.name.to_string()).collect();
                changes.push(TableAlteration::AddFeatures { names });
            }
            Alteration::DropFeatures(names) => {
                changes.extend(
                    names.iter().map(|name| TableAlteration::DropFeature { name: name.value.clone() }),
                );
            }
            Alteration::DropNotNull(names) => {
                changes.extend(
                    paths(names, before).into_iter().map(|path| TableAlteration::DropNotNull { path }),
                );
            }
            // It changes nothing.
            Alteration::SetNotNull(_) => {}
            Alteration::SetComments(comments) => {
                for (name, comment) in comments.iter() {
                    let column = NewComment { path: steps(before, name), comment: comment.clone() };
                    changes.push(TableAlteration::SetComment { column });
                }
            }
            Alteration::MoveColumns(places) => {
                changes.extend(places.iter().map(|(name, place)| move_column(steps(before, name), place)));
            }
            Alteration::DropDefaults(names) => {
                for name in names {
                    let column = top_level_column(before, name)?.name.clone();
                    changes.push(TableAlteration::SetDefault { default: NewDefault { value: None, column } });
                }
            }
            Alteration::DropIfExists(drops) => {
                for step in drops_that_exist(drops, before, &self.before.properties) {
                    changes.extend(self.changes(&step, later)?);
                }
            }
            // A writer chooses its own protocol versions.
            Alteration::Protocol(_) => {}
        }
        Ok(changes)
    }

    fn add_constraint(&mut self, name: &str, sql: &Sql) -> Result<TableAlteration, Unaskable> {
        let condition = self.record(Expr::predicate(&sql.0, &self.after.schema)?);
        Ok(TableAlteration::AddConstraint { constraint: NewConstraint { condition, name: name.to_owned() } })
    }

    fn set_default(&mut self, field: &Field, sql: &Sql) -> Result<TableAlteration, Unaskable> {
        let value = self.record(Expr::assigned(&sql.0, &Schema::default(), &field.data_type)?);
        Ok(TableAlteration::SetDefault {
            default: NewDefault { value: Some(value), column: field.name.clone() },
        })
    }
}

/// A spec names a new nested field by its whole path, and a request by its own name and its parent's path.
fn add_column(declared: &Field) -> TableAlteration {
    let mut parent = new_path(&declared.name);
    let name = parent.pop().unwrap_or_default();
    TableAlteration::AddColumns { fields: vec![Field { name, ..declared.clone() }], parent }
}

fn move_column(path: Vec<String>, place: &ColumnPlace) -> TableAlteration {
    let after = match place {
        ColumnPlace::First => None,
        ColumnPlace::After(other) => Some(other.value.clone()),
    };
    TableAlteration::MoveColumn { column: NewColumnPlace { path, after } }
}

/// A `reorder` lists every top-level column, and their names are known only as they are after the whole commit.
/// Where it cannot serve, each column is moved to the front, the last one first.
fn reorder(names: &[At<String>], later: &[At<Alteration>], after: &Schema) -> Vec<TableAlteration> {
    let are_top_level = names.iter().all(|name| after.field(name).is_some());
    if !are_top_level || later.iter().any(|alteration| changes_names(alteration)) {
        return paths(names, after)
            .into_iter()
            .rev()
            .map(|path| move_column(path, &ColumnPlace::First))
            .collect();
    }
    vec![TableAlteration::Reorder { names: after.names().map(str::to_owned).collect() }]
}

fn changes_names(alteration: &Alteration) -> bool {
    matches!(
        alteration,
        Alteration::AddColumns(_)
            | Alteration::DropColumns(_)
            | Alteration::RenameColumns(_)
            | Alteration::DropIfExists(_)
    )
}

/// A spec renames all at once, and requests one at a time. So fields go before their parents, whose old names
/// are in their paths.
fn renames(names: &[(At<String>, At<String>)], schema: &Schema) -> Vec<NewColumnName> {
    let mut wanted = Vec::new();
    for (old, new) in names {
        let path = steps(schema, old);
        wanted.push(NewColumnName { to: own_name(new, &path), path });
    }
    wanted.sort_by_key(|rename| Reverse(rename.path.len()));
    wanted.chunk_by(|left, right| left.path.len() == right.path.len()).flat_map(without_clashes).collect()
}

/// A spec may give a field's new name alone or after its parent's path. Any other dot is a part of the name.
fn own_name(new: &str, old_path: &[String]) -> String {
    if let Some((name, parent)) = new_path(new).split_last()
        && (parent.is_empty() || old_path.split_last().is_some_and(|(_, old_parent)| old_parent == parent))
    {
        return name.clone();
    }
    new.to_owned()
}

/// A column whose new name is still another's, as in a swap, waits under a spare name until the end.
fn without_clashes(wanted: &[NewColumnName]) -> Vec<NewColumnName> {
    let mut renames = Vec::new();
    let mut postponed = Vec::new();
    for (index, rename) in wanted.iter().enumerate() {
        let mut old_names_to_go = wanted[index + 1..].iter().filter_map(|later| later.path.last());
        if old_names_to_go.any(|name| same_name(name, &rename.to)) {
            let spare = format!("dat_spare_{index}");
            renames.push(NewColumnName { path: rename.path.clone(), to: spare.clone() });
            let mut spare_path = rename.path.clone();
            spare_path.pop();
            spare_path.push(spare);
            postponed.push(NewColumnName { path: spare_path, to: rename.to.clone() });
        } else {
            renames.push(rename.clone());
        }
    }
    renames.extend(postponed);
    renames
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn renames_work_one_at_a_time() {
        let names = [("a", "b"), ("b", "a"), ("b.x", "b.y")]
            .map(|(old, new)| (At::nowhere(old.into()), At::nowhere(new.into())));
        let changes: Vec<_> = renames(&names, &Schema::default())
            .iter()
            .map(|rename| format!("{} {}", rename.path.join("."), rename.to))
            .collect();
        assert_eq!(changes, ["b.x y", "a dat_spare_0", "b a", "dat_spare_0 b"]);
    }
}
