//! What each live row must satisfy: its types, `not null`, constraints, generated and identity columns.
//!
//! The builder enforces the same rules on a spec's rows, in `model`. Do not share code with it: this is what
//! checks it.

use foldhash::HashSet;

use super::file::LiveRows;
use super::sql_rule::{SqlOwner, SqlRule};
use super::values::{self, bars_null_items};
use crate::diagnostic::codes::data::{BAD_SQL, BROKEN_CONSTRAINT, UNCHECKED_SQL, WRONG_IDENTITY};
use crate::diagnostic::codes::spec;
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Expr, ExprError};
use crate::protocol::arrays::value_at;
use crate::protocol::features::MappingMode;
use crate::protocol::lengths::{LengthLimit, find_string};
use crate::protocol::{DataType, Field, Schema, Value, features, keys};
use crate::reader::SnapshotDefinition;
use crate::validate::context::{TableShape, dotted_name, stored_path};
use crate::validate::diagnostics::unproven;

/// The rules for the rows of a table with one shape.
pub struct RowRules {
    schema: Schema,
    rules: Vec<RowRule>,
    /// A code and a message for each piece of SQL that could not be bound.
    pub unusable: Vec<(Code, String)>,
    /// The demands and the layout are compared between shapes, to tell when a file needs checking again.
    demands: HashSet<RowDemand>,
    layout: ColumnLayout,
}

enum RowRule {
    /// The column at this index holds only what its type allows.
    Column(usize),
    Sql(SqlRule),
    /// The strings at this path, which starts with a column, are within the limit of their `char` or `varchar`.
    Length(Vec<usize>, LengthLimit),
    Identity(IdentityRule),
}

/// An identity column that takes no explicit values, so that each of its values is one of a sequence.
struct IdentityRule {
    column: usize,
    start: i128,
    step: i128,
    high_water_mark: Option<i64>,
}

/// A rule in a form that can be compared between shapes. Paths are of stored names.
#[derive(PartialEq, Eq, Hash)]
enum RowDemand {
    NotNull(Vec<String>),
    NoNullItems(Vec<String>),
    Sql { owner: SqlOwner, sql: String },
    Length { column: String, inside: Vec<usize>, limit: LengthLimit },
}

/// Everything that decides how a file's columns are read and judged.
#[derive(PartialEq)]
struct ColumnLayout {
    /// The parts that are not nested, sorted by path.
    leaves: Vec<LayoutLeaf>,
    /// The stored names of the top-level columns, in order.
    columns: Vec<String>,
    partition_columns: Vec<usize>,
    mapping: MappingMode,
    supports_widening: bool,
    supports_shredding: bool,
}

#[derive(PartialEq)]
struct LayoutLeaf {
    path: Vec<String>,
    mapping_id: Option<i64>,
    data_type: DataType,
}

impl ColumnLayout {
    fn of(table: &SnapshotDefinition) -> Self {
        let mut leaves = Vec::new();
        for part in table.schema.parts() {
            if !part.data_type.is_nested() {
                leaves.push(LayoutLeaf {
                    path: stored_path(&part, table),
                    mapping_id: part.field.mapping_id(),
                    data_type: part.data_type.clone(),
                });
            }
        }
        leaves.sort_by(|a, b| a.path.cmp(&b.path));
        Self {
            leaves,
            columns: table.schema.fields.iter().map(|field| table.stored_name(field).to_owned()).collect(),
            partition_columns: table.partition_columns.clone(),
            mapping: table.mapping,
            supports_widening: table.supports(&features::TYPE_WIDENING),
            supports_shredding: table.supports(&features::VARIANT_SHREDDING),
        }
    }
}

impl RowRules {
    /// Derives the rules from a table's schema and properties.
    pub fn of(shape: &TableShape) -> Self {
        let table = &shape.definition;
        // SQL is evaluated on rows that were read with everything nullable.
        let relaxed = &shape.relaxed().schema;
        let mut rules = Self {
            schema: table.schema.clone(),
            rules: (0..relaxed.fields.len()).map(RowRule::Column).collect(),
            unusable: Vec::new(),
            demands: HashSet::default(),
            layout: ColumnLayout::of(table),
        };
        for (path, limit) in table.schema.length_limits() {
            let column = table.stored_name(&table.schema.fields[path[0]]).to_owned();
            rules.demands.insert(RowDemand::Length { column, inside: path[1..].to_vec(), limit });
            rules.rules.push(RowRule::Length(path, limit));
        }
        rules.add_constraints(table, relaxed);
        rules.add_nullability_and_invariants(table, relaxed);
        rules.add_generated_and_identity_columns(table, relaxed);
        rules
    }

    fn add_constraints(&mut self, table: &SnapshotDefinition, relaxed: &Schema) {
        if !table.supports(&features::CHECK_CONSTRAINTS) {
            return;
        }
        for (key, sql) in &table.metadata.configuration {
            if let Some(name) = key.strip_prefix(keys::CONSTRAINT_PREFIX) {
                self.add_condition(SqlOwner::Constraint(name.to_owned()), sql, relaxed);
            }
        }
    }

    fn add_nullability_and_invariants(&mut self, table: &SnapshotDefinition, relaxed: &Schema) {
        for part in table.schema.parts() {
            if bars_null_items(part.data_type) {
                self.demands.insert(RowDemand::NoNullItems(stored_path(&part, table)));
            }
            if !part.is_field() {
                continue;
            }
            if !part.field.nullable {
                self.demands.insert(RowDemand::NotNull(stored_path(&part, table)));
            }
            if let Some(Ok(sql)) = part.field.invariant()
                && table.supports(&features::INVARIANTS)
            {
                self.add_condition(SqlOwner::Invariant(dotted_name(&part)), &sql, relaxed);
            }
        }
    }

    fn add_generated_and_identity_columns(&mut self, table: &SnapshotDefinition, relaxed: &Schema) {
        for (column, field) in relaxed.fields.iter().enumerate() {
            if let Some(sql) = field.metadata_text(keys::GENERATION_EXPRESSION)
                && table.supports(&features::GENERATED_COLUMNS)
            {
                let owner = SqlOwner::GeneratedColumn(field.name.clone());
                let bound = Expr::assigned(sql, relaxed, &field.data_type);
                if let Some(expression) = self.note_sql(&owner, sql, bound) {
                    self.rules.push(RowRule::Sql(SqlRule { owner, expression, generates: Some(column) }));
                }
            }
            if let Some(identity) = IdentityRule::of(column, field)
                && table.supports(&features::IDENTITY_COLUMNS)
            {
                self.rules.push(RowRule::Identity(identity));
            }
        }
    }

    fn add_condition(&mut self, owner: SqlOwner, sql: &str, schema: &Schema) {
        if let Some(expression) = self.note_sql(&owner, sql, Expr::predicate(sql, schema)) {
            self.rules.push(RowRule::Sql(SqlRule { owner, expression, generates: None }));
        }
    }

    /// Records a piece of SQL as a demand, and also as unusable if it could not be bound.
    fn note_sql(&mut self, owner: &SqlOwner, sql: &str, bound: Result<Expr, ExprError>) -> Option<Expr> {
        self.demands.insert(RowDemand::Sql { owner: owner.clone(), sql: sql.to_owned() });
        let error = match bound {
            Ok(expression) => {
                let Some(cause) = why_not_evaluable(&expression, &self.schema) else {
                    return Some(expression);
                };
                self.unusable.push((UNCHECKED_SQL, format!("{owner} ({sql}) is not checked: {cause}")));
                return None;
            }
            Err(error) => error,
        };
        // An unknown column is wrong in any dialect. Anything else may only be SQL that dat does not know.
        let (code, verdict) = if error.code == spec::UNKNOWN_COLUMN {
            (BAD_SQL, "cannot be satisfied")
        } else {
            (UNCHECKED_SQL, "is not checked")
        };
        self.unusable.push((code, format!("{owner} ({sql}) {verdict}: {}", error.message)));
        None
    }

    /// Whether rows that satisfied the earlier rules may break these.
    pub fn is_stricter_than(&self, earlier: &Self) -> bool {
        !self.demands.is_subset(&earlier.demands)
    }

    /// Whether a file that was checked under one set of rules need not be checked under the other.
    pub fn asks_the_same_as(&self, other: &Self) -> bool {
        self.demands == other.demands && self.reads_the_same_as(other)
    }

    /// Whether a file's columns are read in the same way under both.
    pub fn reads_the_same_as(&self, other: &Self) -> bool {
        self.layout == other.layout
    }

    /// The indexes of the identity columns that take no explicit values.
    pub fn generated_identities(&self) -> impl Iterator<Item = usize> {
        self.rules.iter().filter_map(|rule| match rule {
            RowRule::Identity(identity) => Some(identity.column),
            _ => None,
        })
    }

    /// The rule with this number, if it is SQL that depends on the writer's time zone.
    pub(super) fn depending_on_zone(&self, number: usize) -> Option<&SqlRule> {
        match &self.rules[number] {
            RowRule::Sql(rule) if rule.expression.depends_on_zone() => Some(rule),
            _ => None,
        }
    }

    /// Gives the gravest diagnostic for each rule that a row breaks, with the rule's number. `written_under` are
    /// the rules that were in force when the rows were written, if the log shows them.
    pub fn check(&self, rows: &LiveRows, written_under: Option<&Self>) -> Vec<(usize, Diagnostic)> {
        let mut broken = Vec::new();
        for (number, rule) in self.rules.iter().enumerate() {
            let diagnostic = match rule {
                RowRule::Column(column) => self.check_column(*column, rows),
                RowRule::Sql(rule) => self.check_sql(rule, rows, written_under),
                RowRule::Length(path, limit) => self.check_length(path, *limit, rows),
                RowRule::Identity(identity) => self.check_identity(identity, rows),
            };
            if let Some(diagnostic) = diagnostic {
                broken.push((number, diagnostic));
            }
        }
        broken
    }

    fn check_column(&self, column: usize, rows: &LiveRows) -> Option<Diagnostic> {
        let field = &self.schema.fields[column];
        let (row, fault) = values::first_fault(rows.batch.column(column), field)?;
        let name = format!("{}{}", field.name, fault.path);
        Some(Diagnostic::new(
            fault.code,
            format!("`{name}` {}", fault.cause),
            rows.location(row, Some(&name)),
        ))
    }

    /// Spark enforces the limit as a constraint, though the protocol has no such rule.
    fn check_length(&self, path: &[usize], limit: LengthLimit, rows: &LiveRows) -> Option<Diagnostic> {
        let (column, name) = (rows.batch.column(path[0]), &self.schema.fields[path[0]].name);
        for row in 0..rows.batch.num_rows() {
            let found =
                find_string(column, row, &path[1..], &|text| text.chars().nth(limit.length()).is_some());
            let Some(text) = found else { continue };
            let message = format!(
                "`{name}` has a value of {} characters, which is too long for {limit}",
                text.chars().count()
            );
            let diagnostic = Diagnostic::new(BROKEN_CONSTRAINT, message, rows.location(row, Some(name)));
            return Some(unproven(
                diagnostic,
                "only Spark's metadata sets the limit, and the protocol does not",
            ));
        }
        None
    }

    /// A CHECK constraint binds every row, but an invariant or a generated column only those that are written
    /// under it.
    fn check_sql(&self, rule: &SqlRule, rows: &LiveRows, written_under: Option<&Self>) -> Option<Diagnostic> {
        let diagnostic = rule.check(&self.schema, rows)?;
        let demand = RowDemand::Sql { owner: rule.owner.clone(), sql: rule.expression.sql().to_owned() };
        if matches!(rule.owner, SqlOwner::Constraint(_))
            || written_under.is_some_and(|rules| rules.demands.contains(&demand))
        {
            return Some(diagnostic);
        }
        Some(unproven(diagnostic, "the row may be older than the rule"))
    }

    fn check_identity(&self, identity: &IdentityRule, rows: &LiveRows) -> Option<Diagnostic> {
        let mut first_unproven = None;
        for row in 0..rows.batch.num_rows() {
            let Value::Integer(value) = self.value(rows, identity.column, row) else { continue };
            let past_mark = identity.why_past_mark(value);
            let is_proven = past_mark.is_some();
            if !is_proven && first_unproven.is_some() {
                continue;
            }
            let Some(cause) = past_mark.or_else(|| identity.why_out_of_step(value)) else { continue };
            let at = rows.location(row, Some(&self.schema.fields[identity.column].name));
            let diagnostic =
                Diagnostic::new(WRONG_IDENTITY, format!("the identity value {value} {cause}"), at);
            if is_proven {
                return Some(diagnostic);
            }
            first_unproven = Some(unproven(diagnostic, "the protocol only says that a value should be so"));
        }
        first_unproven
    }

    fn value(&self, rows: &LiveRows, column: usize, row: usize) -> Value {
        value_at(rows.batch.column(column), row, &self.schema.fields[column].data_type)
    }
}

/// Why dat would get another value from an expression than its writer did, if its columns show that.
fn why_not_evaluable(expression: &Expr, schema: &Schema) -> Option<String> {
    if expression.data_type().contains(&DataType::is_opaque) {
        return Some(format!("dat cannot read a value of {}", expression.data_type()));
    }
    for &column in expression.inputs() {
        let field = &schema.fields[column];
        if field.data_type.contains(&DataType::is_opaque) {
            return Some(format!("dat cannot read the values of `{}`", field.name));
        }
        if is_collated(field) {
            return Some(format!(
                "`{}` has a collation, and dat compares strings by their bytes",
                field.name
            ));
        }
    }
    None
}

/// Whether a field, or one at any depth inside it, has a collation.
fn is_collated(field: &Field) -> bool {
    field.metadata.contains_key(keys::COLLATIONS)
        || field.data_type.structs().iter().any(|inner| inner.fields.iter().any(is_collated))
}

impl IdentityRule {
    /// Returns `None` if the field is no identity column, takes explicit values, or has malformed metadata.
    fn of(column: usize, field: &Field) -> Option<Self> {
        let metadata = &field.metadata;
        let start = metadata.get(keys::IDENTITY_START)?.as_i64()?;
        let step = metadata.get(keys::IDENTITY_STEP)?.as_i64()?;
        let takes_explicit = metadata.get(keys::IDENTITY_ALLOW_EXPLICIT).is_some_and(|flag| *flag != false);
        if step == 0 || takes_explicit {
            return None;
        }
        let high_water_mark = metadata.get(keys::IDENTITY_HIGH_WATER_MARK).and_then(|mark| mark.as_i64());
        Some(Self { column, start: start.into(), step: step.into(), high_water_mark })
    }

    /// Why a value is not one of the sequence, as the end of a message.
    fn why_out_of_step(&self, value: i64) -> Option<String> {
        let Self { start, step, .. } = *self;
        let distance = i128::from(value) - start;
        let is_in_step = distance % step == 0 && distance / step >= 0;
        (!is_in_step).then(|| format!("is not {start} plus a multiple of {step}"))
    }

    /// Why the high water mark does not cover a value, as the end of a message.
    fn why_past_mark(&self, value: i64) -> Option<String> {
        let Some(mark) = self.high_water_mark else {
            return Some("has been generated, but the column has no high water mark".to_owned());
        };
        let is_beyond = if self.step > 0 { value > mark } else { value < mark };
        is_beyond.then(|| format!("is beyond the high water mark, {mark}"))
    }
}
