//! Renames and drops columns, which only column mapping makes possible.

use super::mapping::display_path;
use super::{DraftDefinition, duplicate_column, illegal_schema, needs_property, paths};
use crate::expr::Expr;
use crate::model::definition::with_physical_names;
use crate::protocol::schema::same_name;
use crate::protocol::{Schema, keys};
use crate::spec::{At, Mistake, Mistakes, Span};

/// The two ways in which a field loses its name.
#[derive(Clone, Copy, PartialEq)]
enum NameLoss {
    Drop,
    Rename,
}

impl NameLoss {
    fn in_words(self) -> &'static str {
        match self {
            Self::Drop => "dropping",
            Self::Rename => "renaming",
        }
    }
}

/// A rename whose field has been found.
struct FieldRename {
    mapping_id: Option<i64>,
    new_name: String,
    /// Where the new name was written.
    span: Span,
}

impl DraftDefinition {
    /// Drops columns or struct fields, one after the other.
    pub(super) fn drop_columns(&mut self, names: &[At<String>], mistakes: &mut Mistakes) {
        let stats_columns = self.stored_stats_columns();
        for name in names {
            mistakes.keep(self.drop_column(name));
        }
        self.update_stats_columns(stats_columns);
    }

    /// Renames columns or struct fields, all at once, so that `{a: b, b: a}` swaps two names.
    pub(super) fn rename_columns(&mut self, names: &[(At<String>, At<String>)], mistakes: &mut Mistakes) {
        let stats_columns = self.stored_stats_columns();
        mistakes.keep(self.rename_all(names));
        self.update_stats_columns(stats_columns);
    }

    fn drop_column(&mut self, name: &At<String>) -> Result<(), Mistake> {
        let path = self.path_that_may_go(name, NameLoss::Drop)?;
        if path.len() == 1 && self.partition_by.iter().any(|column| same_name(column, &path[0])) {
            let message = format!("`{}` is a partition column, so it cannot be dropped", name.value);
            return Err(illegal_schema(name.span, message));
        }
        let (parent, index) = paths::locate(&mut self.schema, &path, name.span)?;
        if parent.fields.len() == 1 {
            let message = format!("dropping `{}` would leave nothing beside it", name.value);
            return Err(illegal_schema(name.span, message));
        }
        parent.fields.remove(index);
        Ok(())
    }

    fn rename_all(&mut self, names: &[(At<String>, At<String>)]) -> Result<(), Mistake> {
        let mut renames = Vec::new();
        for (old, new) in names {
            let path = self.path_that_may_go(old, NameLoss::Rename)?;
            let (parent, index) = paths::locate(&mut self.schema, &path, old.span)?;
            let mapping_id = parent.fields[index].mapping_id();
            renames.push(FieldRename { mapping_id, new_name: new_field_name(&path, new), span: new.span });
        }
        let mut renamed = self.schema.clone();
        renamed.for_each_field_mut(&mut |field| {
            if let Some(rename) = renames.iter().find(|rename| rename.mapping_id == field.mapping_id()) {
                field.name.clone_from(&rename.new_name);
            }
        });
        for rename in &renames {
            if has_name_twice(&renamed, &rename.new_name) {
                return Err(duplicate_column(&rename.new_name, rename.span));
            }
        }
        self.partition_by =
            self.partition_columns().iter().map(|column| renamed.fields[*column].name.clone()).collect();
        self.schema = renamed;
        Ok(())
    }

    /// Gives the path to a field, if column mapping is on and no SQL of the table would miss the field's name.
    fn path_that_may_go(&self, name: &At<String>, loss: NameLoss) -> Result<Vec<String>, Mistake> {
        if !self.mapped {
            return Err(needs_property(loss.in_words(), keys::MAPPING_MODE, "name", name.span));
        }
        let path = paths::steps(&self.schema, name);
        // A column's own rules go with it when it is dropped, but not when it is renamed.
        let dropped_column = match path.as_slice() {
            [column] if loss == NameLoss::Drop => Some(column.as_str()),
            _ => None,
        };
        for sql in self.sql_of_rules(dropped_column) {
            if reads_path(&sql, &self.schema, &path) {
                let message =
                    format!("{} `{}` would break the expression `{sql}`", loss.in_words(), name.value);
                return Err(illegal_schema(name.span, message));
            }
        }
        Ok(path)
    }

    /// Lists the SQL of the constraints, generated columns and invariants, but for those of one column.
    fn sql_of_rules(&self, except_column: Option<&str>) -> Vec<String> {
        let mut expressions = Vec::new();
        for (key, sql) in &self.properties {
            if key.starts_with(keys::CONSTRAINT_PREFIX) {
                expressions.push(sql.clone());
            }
        }
        for field in &self.schema.fields {
            if except_column.is_some_and(|name| same_name(&field.name, name)) {
                continue;
            }
            if let Some(sql) = field.metadata_text(keys::GENERATION_EXPRESSION) {
                expressions.push(sql.to_owned());
            }
            if let Some(Ok(sql)) = field.invariant() {
                expressions.push(sql);
            }
        }
        expressions
    }

    /// Gives the stored paths of the columns in `delta.dataSkippingStatsColumns`, if it is set and they all exist.
    fn stored_stats_columns(&self) -> Option<Vec<Vec<String>>> {
        let mut stored = Vec::new();
        for path in paths::split_list(self.properties.get(keys::STATS_COLUMNS)?) {
            stored.push(paths::stored_path(&self.schema, &At::nowhere(paths::joined(&path)), true).ok()?);
        }
        Some(stored)
    }

    /// Lists those of the columns with statistics that are left, under their new names, as Spark does.
    fn update_stats_columns(&mut self, stored_paths: Option<Vec<Vec<String>>>) {
        let Some(stored_paths) = stored_paths else { return };
        if !self.mapped {
            return;
        }
        let stored_schema = with_physical_names(&self.schema);
        let mut names = Vec::new();
        for path in &stored_paths {
            if paths::leaf(&stored_schema, path).is_some() {
                names.push(paths::joined(&display_path(&self.schema, path)));
            }
        }
        self.properties.insert(keys::STATS_COLUMNS.to_owned(), names.join(","));
    }
}

/// Whether an expression reads the field at a path, a struct around it, or a field inside it.
fn reads_path(sql: &str, schema: &Schema, path: &[String]) -> bool {
    let Ok(expr) = Expr::bind(sql, schema) else { return false };
    expr.paths().iter().any(|read| start_alike(read, path))
}

/// Whether the shorter of two paths is the start of the other.
fn start_alike(left: &[String], right: &[String]) -> bool {
    left.iter().zip(right).all(|(left, right)| same_name(left, right))
}

/// Reads the new name for the field at `old_path`. `a.b: a.c` means the same as `a.b: c`, and any other text
/// with a dot is one name.
fn new_field_name(old_path: &[String], written: &str) -> String {
    let new_path = paths::split(written);
    if let Some((name, parents)) = new_path.split_last()
        && (parents.is_empty() || (new_path.len() == old_path.len() && start_alike(parents, old_path)))
    {
        return name.clone();
    }
    written.to_owned()
}

/// Whether the schema, or any struct in it, has two fields of this name.
fn has_name_twice(schema: &Schema, name: &str) -> bool {
    if schema.names().filter(|other| same_name(other, name)).count() > 1 {
        return true;
    }
    let mut structs = schema.fields.iter().flat_map(|field| field.data_type.structs());
    structs.any(|inner| has_name_twice(inner, name))
}
