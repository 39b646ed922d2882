//! Works out the rows of a `query`.

use arrow::array::Array;
use arrow::compute::concat;

use super::BuildError;
use super::assignments::or_default;
use super::rows::{Formula, LazyRows, OutputColumn};
use crate::diagnostic::codes::spec as codes;
use crate::expr::{Conversion, Expr, common_type, qualified, qualifier_of};
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Schema};
use crate::spec::grammar::{Relation, SelectItem, Sql};
use crate::spec::{At, Mistake, Span};
use crate::text::count;

/// The rows of a query. Two of its columns may have the same name.
pub struct QueryRows {
    pub schema: Schema,
    pub rows: LazyRows,
}

/// `targets` are the columns that the query's go into, if that is known. `DEFAULT` stands for their defaults.
pub fn rows_of(relation: &Relation, targets: &[&Field]) -> Result<QueryRows, BuildError> {
    match relation {
        Relation::Values(rows) => values(rows, targets),
        Relation::Range { start, step, count } => {
            let numbers = LazyRows::numbers(0, count.value as u32);
            let rows = numbers.derived(vec![OutputColumn::Counter { start: *start, step: *step }]);
            Ok(QueryRows { schema: Schema::new(vec![Field::new("id", DataType::Long)]), rows })
        }
        Relation::Select { items, from, condition } => {
            select(items, from.as_deref(), condition.as_ref(), targets)
        }
        Relation::Union(parts) => union(parts),
        Relation::Named { rows, name, columns } => {
            let QueryRows { mut schema, rows } = rows_of(rows, targets)?;
            if !columns.is_empty() && columns.len() != schema.fields.len() {
                return Err(other_width(columns.len(), &schema, name.span).into());
            }
            for (field, column) in schema.fields.iter_mut().zip(columns) {
                field.name.clone_from(column);
            }
            Ok(QueryRows { schema: qualified(&schema, name), rows })
        }
    }
}

fn other_width(expected: usize, found: &Schema, span: Span) -> Mistake {
    let message =
        format!("expected rows of {}, but these have {}", count(expected, "column"), found.fields.len());
    Mistake::new(codes::ROW_LENGTH, span, message)
}

fn bind(sql: &At<Sql>, schema: &Schema, target: Option<&&Field>) -> Result<Expr, Mistake> {
    let sql = target.map_or_else(|| sql.clone(), |field| or_default(sql, field, schema));
    Expr::bind(&sql.0, schema).map_err(|error| Mistake::in_expression(error, sql.span))
}

fn cast(expr: &Expr, data_type: &DataType, span: Span) -> Result<Formula, Mistake> {
    let cast =
        expr.to_type(data_type, Conversion::Cast).map_err(|error| Mistake::in_expression(error, span))?;
    Ok(Formula::of(cast, span))
}

fn widened(so_far: &DataType, next: &DataType, takes_strings: bool, span: Span) -> Result<DataType, Mistake> {
    common_type(so_far, next, takes_strings).ok_or_else(|| {
        Mistake::new(codes::ILL_TYPED, span, format!("one column cannot mix {so_far} and {next}"))
            .help("add a CAST, or use a literal of the right type")
    })
}

/// The rows all have the same length.
fn values(rows: &[At<Vec<At<Sql>>>], targets: &[&Field]) -> Result<QueryRows, BuildError> {
    let no_columns = Schema::default();
    let mut fields = Vec::new();
    let mut arrays = Vec::new();
    for column in 0..rows[0].len() {
        let mut cells = Vec::with_capacity(rows.len());
        let mut data_type = DataType::Void;
        for row in rows {
            let (cell, span) = (bind(&row[column], &no_columns, targets.get(column))?, row[column].span);
            data_type = widened(&data_type, cell.data_type(), false, span)?;
            cells.push((cell, span));
        }
        let mut values = Vec::with_capacity(cells.len());
        for (cell, span) in &cells {
            values.push(cast(cell, &data_type, *span)?.evaluate(&[], 1)?);
        }
        arrays.push(concat(&values.iter().map(AsRef::as_ref).collect::<Vec<&dyn Array>>())?);
        fields.push(Field::new(format!("col{}", column + 1), data_type));
    }
    Ok(QueryRows { schema: Schema::new(fields), rows: LazyRows::from_arrays(arrays, rows.len()) })
}

fn select(
    items: &[SelectItem],
    from: Option<&Relation>,
    condition: Option<&At<Sql>>,
    targets: &[&Field],
) -> Result<QueryRows, BuildError> {
    let QueryRows { schema, mut rows } = match from {
        Some(from) => rows_of(from, &[])?,
        None => QueryRows { schema: Schema::default(), rows: LazyRows::from_arrays(Vec::new(), 1) },
    };
    if let Some(sql) = condition {
        rows = rows.masked(rows.positions_where(&Formula::predicate(sql, &schema)?)?.into());
    }
    let mut fields = Vec::new();
    let mut outputs = Vec::new();
    for item in items {
        match item {
            SelectItem::Column(sql, name) => {
                let expr = bind(sql, &schema, targets.get(fields.len()))?;
                fields.push(Field::new(name, expr.data_type().clone()));
                outputs.push(OutputColumn::Computed(Formula::of(expr, sql.span)));
            }
            SelectItem::Everything(qualifier) => {
                check_star(qualifier, &schema)?;
                fields.extend(
                    schema.fields.iter().map(|field| Field::new(&field.name, field.data_type.clone())),
                );
                outputs.extend(OutputColumn::copies(schema.fields.len()));
            }
        }
    }
    Ok(QueryRows { schema: Schema::new(fields), rows: rows.derived(outputs) })
}

/// A query reads one set of rows, so its columns all have the same qualifier.
fn check_star(qualifier: &At<Option<String>>, schema: &Schema) -> Result<(), Mistake> {
    let message = match (schema.fields.first(), &qualifier.value) {
        (None, _) => "`*` needs a FROM".to_owned(),
        (Some(field), Some(typed)) if !qualifier_of(field).is_some_and(|own| same_name(own, typed)) => {
            format!("the rows after FROM are not called `{typed}`")
        }
        _ => return Ok(()),
    };
    Err(Mistake::new(codes::UNKNOWN_COLUMN, qualifier.span, message))
}

/// The columns have the names of the first part's.
fn union(relations: &[At<Relation>]) -> Result<QueryRows, BuildError> {
    let mut parts = Vec::new();
    for relation in relations {
        parts.push((rows_of(relation, &[])?, relation.span));
    }
    let mut fields: Vec<Field> =
        parts[0].0.schema.names().map(|name| Field::new(name, DataType::Void)).collect();
    for (part, span) in &parts {
        if part.schema.fields.len() != fields.len() {
            return Err(other_width(fields.len(), &part.schema, *span).into());
        }
        for (field, own) in fields.iter_mut().zip(&part.schema.fields) {
            field.data_type = widened(&field.data_type, &own.data_type, true, *span)?;
        }
    }
    let mut converted = Vec::new();
    for (part, span) in &parts {
        let mut outputs = Vec::new();
        for (column, field) in fields.iter().enumerate() {
            let own =
                Expr::column(&part.schema, column).map_err(|error| Mistake::in_expression(error, *span))?;
            outputs.push(OutputColumn::Computed(cast(&own, &field.data_type, *span)?));
        }
        converted.push(part.rows.derived(outputs));
    }
    Ok(QueryRows { schema: Schema::new(fields), rows: LazyRows::chain(converted) })
}
