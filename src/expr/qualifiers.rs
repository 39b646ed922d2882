//! Names such as `source.id`, by which SQL tells the columns of one set of rows from those of another.

use super::bind::Binder;
use super::error::{ExprError, ExprResult, excerpt};
use super::identifier;
use super::syntax::{Ast, SqlForm};
use super::tree::ExprNode;
use crate::diagnostic::codes::spec;
use crate::diagnostic::suggest;
use crate::protocol::schema::same_name;
use crate::protocol::{Field, Schema};

/// The metadata key under which a column has its qualifier. No schema that has it is written to a table.
const QUALIFIER_KEY: &str = "dat.qualifier";

/// The same columns, which SQL may then also name as in `qualifier.column`. Such schemas can be put end to end.
pub fn qualified(schema: &Schema, qualifier: &str) -> Schema {
    let mut schema = schema.clone();
    for field in &mut schema.fields {
        field.metadata.insert(QUALIFIER_KEY.to_owned(), qualifier.into());
    }
    schema
}

/// The qualifier that [`qualified`] has given a column.
pub fn qualifier_of(field: &Field) -> Option<&str> {
    field.metadata_text(QUALIFIER_KEY)
}

fn has_qualifier(field: &Field, qualifier: &str) -> bool {
    qualifier_of(field).is_some_and(|own| same_name(own, qualifier))
}

/// A column's name as SQL, after its qualifier if it has one.
pub fn column_reference(field: &Field) -> String {
    match qualifier_of(field) {
        Some(qualifier) => format!("{}.{}", identifier(qualifier), identifier(&field.name)),
        None => identifier(&field.name),
    }
}

impl Binder<'_> {
    /// Binds `a.b` if `a` is a qualifier. As in Spark, that reading comes before the field `b` of a column `a`.
    pub fn qualified_column(&self, ast: &Ast) -> ExprResult<Option<ExprNode>> {
        let (SqlForm::Field(name), [Ast { form: SqlForm::Name(qualifier), .. }]) = (&ast.form, &ast.args[..])
        else {
            return Ok(None);
        };
        let fields = &self.schema.fields;
        let mut named = (0..fields.len()).filter(|index| {
            same_name(&fields[*index].name, name) && has_qualifier(&fields[*index], qualifier)
        });
        if let Some(index) = named.next() {
            if named.next().is_some() {
                return Err(ambiguous(&column_reference(&fields[index])));
            }
            return self.column_at(index).map(Some);
        }
        if self.schema.index_of(qualifier).is_some()
            || !fields.iter().any(|field| qualifier_of(field).is_some())
        {
            return Ok(None);
        }
        let typed = excerpt(format!("{qualifier}.{name}"));
        let known: Vec<String> = fields.iter().map(column_reference).collect();
        let help = if fields.iter().any(|field| has_qualifier(field, qualifier)) {
            suggest(&typed, known.iter().map(String::as_str))
        } else {
            format!("the columns that can be read here are {}", excerpt(known.join(", ")))
        };
        Err(ExprError::new(spec::UNKNOWN_COLUMN, format!("unknown column `{typed}`")).with_help(help))
    }

    /// Fails if a later column has the name of this one.
    pub fn check_unambiguous(&self, index: usize) -> ExprResult<()> {
        let (field, later) = (&self.schema.fields[index], &self.schema.fields[index + 1..]);
        // Only the columns of a query or a merge can share a name, and those have qualifiers.
        if qualifier_of(field).is_some()
            && let Some(other) = later.iter().find(|other| same_name(&other.name, &field.name))
        {
            let error = ambiguous(&field.name);
            if qualifier_of(field) == qualifier_of(other) {
                return Err(error);
            }
            let help = format!("write `{}` or `{}`", column_reference(field), column_reference(other));
            return Err(error.with_help(help));
        }
        Ok(())
    }
}

fn ambiguous(name: &str) -> ExprError {
    ExprError::new(spec::UNKNOWN_COLUMN, format!("`{}` could mean either of two columns", excerpt(name)))
}
