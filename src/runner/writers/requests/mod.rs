//! A spec's operations as requests for a writer.

mod alter;
mod merge;
mod rows;

use std::path::PathBuf;

use crate::engine::{NewValue, SqlExpression, WriteCondition, WriteRequest};
use crate::expr::{Expr, ExprError};
use crate::model::Definition;
use crate::model::assignments::Assigner;
use crate::model::define::{positions, steps};
use crate::model::writes::WriterInput;
use crate::protocol::{Field, Schema, keys};
#[cfg(feature = "cli")]
use crate::spec::grammar::Spec;
use crate::spec::grammar::{Alteration, Assignment, Operation, Overwrite, Sql, Update};
use crate::spec::{At, Mistake};

/// The field metadata that a writer maintains by itself, and so is not given.
const MAINTAINED_METADATA: [&str; 5] = [
    keys::MAPPING_ID,
    keys::MAPPING_PHYSICAL_NAME,
    keys::MAPPING_NESTED_IDS,
    keys::IDENTITY_HIGH_WATER_MARK,
    keys::TYPE_CHANGES,
];

/// Why an operation cannot be put to an engine.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unaskable {
    #[error("{0}")]
    Expression(#[from] ExprError),
    #[error("a request can name only a top-level column here, and `{0}` is not one")]
    NestedColumn(String),
    #[error("{}", .0.message)]
    InSpec(Mistake),
    #[error("a write can merge new columns and wider types into the schema, and its `evolve` asks for more")]
    Evolve,
    #[error("no request {0}")]
    #[cfg(feature = "cli")]
    NoRequest(&'static str),
    #[error("no request changes the length of a char or a varchar")]
    Length,
    #[error("a Parquet file cannot hold rows without columns")]
    RowsWithoutColumns,
    #[error("dat cannot put these rows, which must be refused, into a Parquet file")]
    #[cfg(feature = "cli")]
    RefusedSchema,
    #[error("dat's catalog neither creates a table nor takes one over")]
    #[cfg(feature = "cli")]
    Enrolment,
}

impl From<Mistake> for Unaskable {
    fn from(mistake: Mistake) -> Self {
        Self::InSpec(mistake)
    }
}

/// The request that makes the spec's table, empty.
#[cfg(feature = "cli")]
pub(super) fn create(spec: &Spec, created: &Definition) -> WriteRequest {
    WriteRequest::Create {
        schema: as_declared(&created.schema),
        partition_by: created.partition_names(),
        cluster_by: paths(&spec.cluster_by, &created.schema),
        properties: spec
            .properties
            .iter()
            .map(|(key, value)| (key.value.clone(), value.value.clone()))
            .collect(),
        features: spec.features.iter().map(|feature| feature.name.to_string()).collect(),
    }
}

/// The schema without the metadata that is the writer's to maintain.
fn as_declared(schema: &Schema) -> Schema {
    let mut schema = schema.clone();
    schema.for_each_field_mut(&mut |field| {
        field.metadata.retain(|key, _| !MAINTAINED_METADATA.contains(&key.as_str()));
    });
    schema
}

fn paths(names: &[At<String>], schema: &Schema) -> Vec<Vec<String>> {
    names.iter().map(|name| steps(schema, name)).collect()
}

fn top_level_column<'a>(schema: &'a Schema, name: &str) -> Result<&'a Field, Unaskable> {
    if let [only_step] = steps(schema, name).as_slice()
        && let Some(field) = schema.field(only_step)
    {
        return Ok(field);
    }
    Err(Unaskable::NestedColumn(name.to_owned()))
}

fn in_both_forms(expression: &Expr) -> SqlExpression {
    SqlExpression { sql: expression.sql().to_owned(), tree: expression.to_tree() }
}

/// Translates one operation, which takes the table from one definition to another.
pub(super) struct Translation<'a> {
    before: &'a Definition,
    after: &'a Definition,
    input: Option<&'a WriterInput>,
    /// The expressions over the table's columns that it has met.
    pub expressions: Vec<Expr>,
    /// Whether correct engines could differ on anything else in the requests.
    pub depends_on_dialect: bool,
    /// Whether the requests ask for something that a correct writer may refuse.
    pub may_decline: bool,
}

impl<'a> Translation<'a> {
    /// Starts with the model's definitions before and after the operation, and with its rows.
    pub fn new(before: &'a Definition, after: &'a Definition, input: Option<&'a WriterInput>) -> Self {
        Self { before, after, input, expressions: Vec::new(), depends_on_dialect: false, may_decline: false }
    }

    /// The requests for an operation and the steps of its `evolve`. One that changes nothing that a writer is held to has none.
    ///
    /// Each `input` is empty and a `restore` names the spec's version, until
    /// [`Stage::prepare`](super::stage::Stage::prepare) fits them to the writer's own table.
    pub fn requests(
        &mut self,
        operation: &Operation,
        evolve: &[At<Alteration>],
    ) -> Result<Vec<WriteRequest>, Unaskable> {
        let merge_schema = self.merges_schema(operation, evolve)?;
        let by_name = self.goes_by_name(operation) && !merge_schema;
        self.may_decline |= by_name;
        let request = match operation {
            Operation::Create(()) | Operation::Empty(()) | Operation::Analyze(()) => return Ok(Vec::new()),
            Operation::Alter(alterations) => return self.alter(&alterations.0),
            Operation::Append(_) => WriteRequest::Append { by_name, merge_schema, input: PathBuf::new() },
            Operation::Overwrite(overwrite) => {
                let overwrite = &overwrite.0;
                let restructures = overwrite.schema.is_some() || overwrite.partition_by.is_some();
                WriteRequest::Overwrite {
                    schema: restructures.then(|| as_declared(&self.after.schema)),
                    partition_by: restructures.then(|| self.partition_columns(overwrite)),
                    condition: self.optional_condition(overwrite.r#where.as_deref())?,
                    dynamic: overwrite.dynamic,
                    by_name,
                    merge_schema,
                    input: PathBuf::new(),
                }
            }
            Operation::Delete(sql) => WriteRequest::Delete { condition: self.condition(sql)? },
            Operation::Truncate(()) => WriteRequest::Truncate,
            Operation::Update(update) => self.update(update)?,
            Operation::Merge(merge) => self.merge(merge, merge_schema)?,
            Operation::Optimize(optimize) => WriteRequest::Optimize {
                condition: self.optional_condition(optimize.r#where.as_deref())?,
                z_order_by: paths(&optimize.zorder_by, &self.before.schema),
                target_size: optimize.target_size.map(u64::from),
            },
            Operation::Restore(version) => WriteRequest::Restore { version: version.value },
        };
        Ok(vec![request])
    }

    fn update(&mut self, update: &Update) -> Result<WriteRequest, Unaskable> {
        let assigner = Assigner { inputs: &self.before.schema, casts: update.cast, merges_schema: false };
        let mut set = Vec::new();
        for assignment in update.set.iter() {
            let (path, value) = self.assigned(assignment, assigner)?;
            set.push(NewValue { path, value: self.record(value) });
        }
        let condition = self.optional_condition(update.r#where.as_deref())?;
        if set.iter().any(|new| new.path.len() > 1) {
            return Ok(WriteRequest::UpdateFields { set, condition });
        }
        let set = set.into_iter().map(|mut new| (new.path.remove(0), new.value)).collect();
        Ok(WriteRequest::Update { set, condition })
    }

    /// The path that an assignment sets, as the schema spells it, and its value.
    fn assigned(
        &self,
        (name, sql): &Assignment,
        assigner: Assigner,
    ) -> Result<(Vec<String>, Expr), Unaskable> {
        let fields = self.after.schema.fields_along(&positions(&self.after.schema, name)?);
        let value = assigner.value(sql, fields[fields.len() - 1])?.expr;
        Ok((fields.iter().map(|field| field.name.clone()).collect(), value))
    }

    /// The partition columns that an overwrite asks for. After one that must be refused, the model still has
    /// the old ones.
    fn partition_columns(&self, overwrite: &Overwrite) -> Vec<String> {
        let Some(names) = &overwrite.partition_by else { return self.after.partition_names() };
        let mut columns = Vec::new();
        for name in names {
            columns.push(self.after.schema.field(name).map_or(&name.value, |field| &field.name).clone());
        }
        columns
    }

    /// Adds an expression to those that were met, and gives it in the form of a request.
    fn record(&mut self, expression: Expr) -> SqlExpression {
        let sent = in_both_forms(&expression);
        self.expressions.push(expression);
        sent
    }

    fn condition(&mut self, sql: &Sql) -> Result<WriteCondition, Unaskable> {
        let filter = self.record(Expr::predicate(&sql.0, &self.before.schema)?).tree;
        Ok(WriteCondition { filter, predicate: sql.0.clone() })
    }

    fn optional_condition(&mut self, sql: Option<&Sql>) -> Result<Option<WriteCondition>, Unaskable> {
        match sql {
            Some(sql) => Ok(Some(self.condition(sql)?)),
            None => Ok(None),
        }
    }
}
