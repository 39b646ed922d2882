//! What each live row must satisfy: its types, `not null`, constraints, generated and identity columns.

use std::collections::BTreeSet;

use arrow::array::{Array, ArrayRef, AsArray};
use arrow::datatypes::{Decimal128Type, DecimalType};
use parquet::variant::Variant;

use super::file::Rows;
use crate::diagnostic::codes::data::*;
use crate::diagnostic::codes::spec;
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Expr, ExprError};
use crate::protocol::arrays::value_at;
use crate::protocol::{DataType, Field, Schema, Value, features, keys};
use crate::reader::{SnapshotDefinition, catch_panic};
use crate::validate::context::{Shape, parts};

pub struct RowRules {
    schema: Schema,
    rules: Vec<Rule>,
    /// The SQL that could not be bound, and why.
    pub unusable: Vec<(Code, String)>,
    /// The rules, and apart from them the layout, in words, to tell when a file needs checking again.
    demands: BTreeSet<String>,
    layout: BTreeSet<String>,
}

enum Rule {
    /// `not null` at any depth, and values that their type cannot hold.
    Column(usize),
    Condition {
        name: String,
        condition: Expr,
    },
    Generated {
        column: usize,
        value: Expr,
    },
    Identity {
        column: usize,
        start: i128,
        step: i128,
        mark: Option<i64>,
    },
}

impl RowRules {
    pub fn of(shape: &Shape) -> Self {
        let (table, schema) = (&shape.definition, &shape.relaxed().schema);
        let mut this = Self {
            schema: table.schema.clone(),
            rules: (0..schema.fields.len()).map(Rule::Column).collect(),
            unusable: Vec::new(),
            demands: BTreeSet::new(),
            layout: layout(table),
        };
        for (key, sql) in
            table.metadata.configuration.iter().filter(|_| table.supports(&features::CHECK_CONSTRAINTS))
        {
            if let Some(name) = key.strip_prefix(keys::CONSTRAINT_PREFIX) {
                this.add_condition(format!("constraint `{name}`"), sql, schema);
            }
        }
        for part in parts(table) {
            let bars_nulls = match part.data_type {
                DataType::Array { contains_null, .. }
                | DataType::Map { value_contains_null: contains_null, .. } => !contains_null,
                _ => false,
            };
            this.demands.extend(bars_nulls.then(|| format!("{:?} holds no null", part.stored)));
            this.demands.extend(
                (part.depth == 0 && !part.field.nullable).then(|| format!("{:?} is not null", part.stored)),
            );
            if let Some(Ok(sql)) =
                part.field.invariant().filter(|_| part.depth == 0 && table.supports(&features::INVARIANTS))
            {
                this.add_condition(format!("the invariant of `{}`", part.name), &sql, schema);
            }
        }
        for (column, field) in schema.fields.iter().enumerate() {
            if let Some(sql) = field
                .metadata_text(keys::GENERATION_EXPRESSION)
                .filter(|_| table.supports(&features::GENERATED_COLUMNS))
            {
                let value = this.bound(
                    &format!("the expression of `{}`", field.name),
                    sql,
                    Expr::assigned(sql, schema, &field.data_type),
                );
                this.rules.extend(value.map(|value| Rule::Generated { column, value }));
            }
            this.rules
                .extend(identity(column, field).filter(|_| table.supports(&features::IDENTITY_COLUMNS)));
        }
        this
    }

    fn add_condition(&mut self, name: String, sql: &str, schema: &Schema) {
        let condition = self.bound(&name, sql, Expr::predicate(sql, schema));
        self.rules.extend(condition.map(|condition| Rule::Condition { name, condition }));
    }

    fn bound(&mut self, name: &str, sql: &str, bound: Result<Expr, ExprError>) -> Option<Expr> {
        self.demands.insert(format!("{name}: {sql}"));
        let report = |error: ExprError| {
            let (code, verdict) = if error.code == spec::UNKNOWN_COLUMN {
                (BAD_SQL, "cannot hold")
            } else {
                (UNCHECKED_SQL, "is not checked")
            };
            self.unusable.push((code, format!("{name} ({sql}) {verdict}: {}", error.message)));
        };
        bound.map_err(report).ok()
    }

    pub fn is_stricter_than(&self, earlier: &Self) -> bool {
        !self.demands.is_subset(&earlier.demands)
    }

    pub fn asks_the_same_as(&self, other: &Self) -> bool {
        self.demands == other.demands && self.reads_the_same_as(other)
    }

    pub fn reads_the_same_as(&self, other: &Self) -> bool {
        self.layout == other.layout
    }

    /// The identity columns that take no explicit values.
    pub fn generated_identities(&self) -> impl Iterator<Item = usize> {
        self.rules.iter().filter_map(|rule| match rule {
            Rule::Identity { column, .. } => Some(*column),
            _ => None,
        })
    }

    /// The first row that breaks each rule, with the rule's number.
    pub fn check(&self, rows: &Rows) -> Vec<(usize, Diagnostic)> {
        self.rules
            .iter()
            .enumerate()
            .filter_map(|(number, rule)| Some((number, self.first_breach(rule, rows)?)))
            .collect()
    }

    fn first_breach(&self, rule: &Rule, rows: &Rows) -> Option<Diagnostic> {
        let (columns, count) = (rows.batch.columns(), rows.batch.num_rows());
        let cell =
            |column: usize, row| value_at(&columns[column], row, &self.schema.fields[column].data_type);
        let at = |row, column: usize| rows.location(row, Some(&self.schema.fields[column].name));
        let unchecked = |expr: &Expr, error: ExprError| {
            let location = crate::diagnostic::Location { row: None, ..rows.location(0, None) };
            Some(Diagnostic::new(
                UNCHECKED_SQL,
                format!("dat cannot evaluate `{}` here: {}", expr.sql(), error.message),
                location,
            ))
        };
        // The writer's time zone is recorded nowhere, and dat evaluates in UTC.
        let breach = |code, expr: &Expr, row, message: String, location| {
            let inputs = expr.inputs().iter().map(|input| (&self.schema.fields[*input], cell(*input, row)));
            let shown: Vec<_> =
                inputs.clone().map(|(field, value)| format!("{} = {value}", field.name)).collect();
            let is_zoned = |data_type: &DataType| data_type.contains(&|inner| *inner == DataType::Timestamp);
            let is_zoned =
                is_zoned(expr.data_type()) || inputs.into_iter().any(|(field, _)| is_zoned(&field.data_type));
            let (code, zone) = if is_zoned {
                (UNCHECKED_SQL, " in UTC, which the writer may not have used")
            } else {
                (code, "")
            };
            Some(Diagnostic {
                help: Some(format!("the row has {}", shown.join(", "))),
                ..Diagnostic::new(code, message + zone, location)
            })
        };
        match rule {
            &Rule::Column(column) => {
                let field = &self.schema.fields[column];
                let (row, code, path, cause) =
                    first_misfit(&columns[column], &field.data_type, field.nullable, 0..count)?;
                let name = format!("{}{path}", field.name);
                Some(Diagnostic::new(code, format!("`{name}` {cause}"), rows.location(row, Some(&name))))
            }
            Rule::Condition { name, condition } => match condition.matches(columns, count) {
                Err(error) => unchecked(condition, error),
                Ok(holds) => {
                    let row = holds.values().iter().position(|holds| !holds)?;
                    let message = format!("{name} ({}) is not true", condition.sql());
                    breach(BROKEN_CONSTRAINT, condition, row, message, rows.location(row, None))
                }
            },
            &Rule::Generated { column, ref value } => match value.evaluate(columns, count) {
                Err(error) => unchecked(value, error),
                Ok(right) if right == columns[column].clone() => None,
                Ok(right) => {
                    let right = |row| value_at(&right, row, value.data_type());
                    let differs = |a: Value, b: Value| {
                        a.compare(&b).map_or_else(|| a.to_string() != b.to_string(), |order| order.is_ne())
                    };
                    let row = (0..count).find(|row| differs(cell(column, *row), right(*row)))?;
                    let message = format!(
                        "the value is {}, but `{}` gives {}",
                        cell(column, row),
                        value.sql(),
                        right(row)
                    );
                    breach(WRONG_GENERATED, value, row, message, at(row, column))
                }
            },
            &Rule::Identity { column, start, step, mark } => (0..count).find_map(|row| {
                let Value::Integer(value) = cell(column, row) else { return None };
                let distance = i128::from(value) - start;
                let cause = match mark {
                    _ if distance % step != 0 || distance / step < 0 => {
                        format!("is not {start} plus a multiple of {step}")
                    }
                    None => "has been generated, but the column has no high water mark".to_owned(),
                    Some(mark) if (i128::from(value) - i128::from(mark)).signum() == step.signum() => {
                        format!("is beyond the high water mark, {mark}")
                    }
                    Some(_) => return None,
                };
                Some(Diagnostic::new(
                    WRONG_IDENTITY,
                    format!("the identity value {value} {cause}"),
                    at(row, column),
                ))
            }),
        }
    }
}

/// Everything that decides how a file's columns are read and judged.
fn layout(table: &SnapshotDefinition) -> BTreeSet<String> {
    let leaves = parts(table).into_iter().filter(|part| !part.data_type.is_nested());
    let leaves =
        leaves.map(|part| format!("{:?} {:?} {}", part.stored, part.field.mapping_id(), part.data_type));
    let features =
        [&features::TYPE_WIDENING, &features::VARIANT_SHREDDING].map(|feature| table.supports(feature));
    let order: Vec<_> = table.schema.fields.iter().map(|field| table.stored_name(field)).collect();
    leaves
        .chain([format!("{:?} {features:?} {order:?} {:?}", table.mapping, table.partition_columns)])
        .collect()
}

fn identity(column: usize, field: &Field) -> Option<Rule> {
    let whole = |key| field.metadata.get(key)?.as_i64();
    let takes_explicit = field.metadata.get(keys::IDENTITY_ALLOW_EXPLICIT).is_some_and(|flag| *flag != false);
    let step = whole(keys::IDENTITY_STEP).filter(|step| *step != 0 && !takes_explicit)?.into();
    Some(Rule::Identity {
        column,
        start: whole(keys::IDENTITY_START)?.into(),
        step,
        mark: whole(keys::IDENTITY_HIGH_WATER_MARK),
    })
}

fn can_misfit(data_type: &DataType) -> bool {
    data_type.contains(&|inner| match inner {
        DataType::Array { contains_null, .. } | DataType::Map { value_contains_null: contains_null, .. } => {
            !contains_null
        }
        DataType::Struct(schema) => schema.fields.iter().any(|field| !field.nullable),
        other => matches!(other, DataType::Decimal { .. } | DataType::Variant),
    })
}

/// The first of some rows that its type does not allow: the row, the code, the path below it, and why.
fn first_misfit(
    array: &ArrayRef,
    data_type: &DataType,
    nullable: bool,
    rows: std::ops::Range<usize>,
) -> Option<(usize, Code, String, String)> {
    let looks_inside = can_misfit(data_type);
    if !looks_inside && (nullable || array.logical_null_count() == 0) {
        return None;
    }
    rows.into_iter().find_map(|row| {
        misfit(array, data_type, nullable, row).map(|(code, path, cause)| (row, code, path, cause))
    })
}

fn misfit(
    array: &ArrayRef,
    data_type: &DataType,
    nullable: bool,
    row: usize,
) -> Option<(Code, String, String)> {
    let here = |code, cause: String| Some((code, String::new(), cause));
    if array.is_null(row) || *data_type == DataType::Void {
        return if nullable {
            None
        } else {
            here(NULL_IN_NOT_NULL, "is `not null`, but is null here".to_owned())
        };
    }
    let below = |step: &str, array, data_type, nullable, mut rows: std::ops::Range<usize>| {
        let (code, path, cause) = rows.find_map(|row| misfit(array, data_type, nullable, row))?;
        Some((code, format!(".{step}{path}"), cause))
    };
    let span = |offsets: &[i32]| offsets[row] as usize..offsets[row + 1] as usize;
    match data_type {
        DataType::Struct(schema) => {
            schema.fields.iter().zip(array.as_struct().columns()).find_map(|(field, child)| {
                below(&field.name, child, &field.data_type, field.nullable, row..row + 1)
            })
        }
        DataType::Array { element, contains_null } => {
            let list = array.as_list::<i32>();
            below("element", list.values(), element, *contains_null, span(list.value_offsets()))
        }
        DataType::Map { key, value, value_contains_null } => {
            let (map, entries) = (array.as_map(), span(array.as_map().value_offsets()));
            below("key", map.keys(), key, false, entries.clone())
                .or_else(|| below("value", map.values(), value, *value_contains_null, entries))
        }
        DataType::Decimal { precision, .. } => {
            let fits = Decimal128Type::is_valid_decimal_precision(
                array.as_primitive::<Decimal128Type>().value(row),
                *precision,
            );
            if fits { None } else { here(UNREADABLE_FILE, format!("has more digits than {data_type} holds")) }
        }
        DataType::Variant => {
            let [metadata, value] =
                [0, 1].map(|part| array.as_struct().column(part).as_binary::<i32>().value(row));
            let cause = catch_panic(|| Variant::try_new(metadata, value)).err()?;
            here(UNREADABLE_FILE, format!("is a malformed variant: {cause}"))
        }
        _ => None,
    }
}
