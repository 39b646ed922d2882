//! Rows through the kernel: the columns and filter go down to it, and the filter is then applied to each row.

use std::sync::Arc;

use arrow::array::{ArrayRef, NullArray, RecordBatch};
use arrow::compute::filter_record_batch;
use arrow::datatypes::Schema as ArrowSchema;
use buoyant_kernel::engine::arrow_conversion::TryIntoArrow;
use buoyant_kernel::engine::arrow_data::EngineDataArrowExt;
use buoyant_kernel::schema::{MetadataColumnSpec, SchemaRef, StructField, StructType};
use buoyant_kernel::table_changes::TableChanges;
use buoyant_kernel::{DeltaResult, EngineData, PredicateRef, SnapshotRef};

use super::errors::EngineResult;
use super::{Kernel, pushdown};
use crate::compare::ArrowRows;
use crate::engine::Failure;
use crate::expr::Expr;
use crate::protocol::Schema;
use crate::protocol::keys::{ROW_COMMIT_VERSION, ROW_ID};
use crate::protocol::schema::same_name;
use crate::suite::format::Query;

/// The rows of a snapshot that the query asks for.
pub(super) fn rows(snapshot: SnapshotRef, query: &Query, kernel: &Kernel) -> Result<ArrowRows, Failure> {
    let plan = ScanPlan::new(&snapshot.schema(), query)?;
    let builder = snapshot.scan_builder().with_schema(plan.scanned.clone()).with_predicate(plan.predicate());
    let scan = builder.build().or_refuse()?;
    plan.finish(scan.execute(kernel.clone()).or_refuse()?)
}

/// The rows of a change feed that the query asks for.
pub(super) fn changes(changes: TableChanges, query: &Query, kernel: &Kernel) -> Result<ArrowRows, Failure> {
    let plan = ScanPlan::new(changes.schema(), query)?;
    let builder =
        changes.into_scan_builder().with_schema(plan.scanned.clone()).with_predicate(plan.predicate());
    let scan = builder.build().or_refuse()?;
    plan.finish(scan.execute(kernel.clone()).or_refuse()?)
}

/// A query's predicate, and the schema that it was bound to.
struct RowFilter {
    table: Schema,
    condition: Expr,
}

impl RowFilter {
    /// This is dat's own code, so none of its errors is a refusal.
    fn new(schema: &StructType, sql: &str) -> Result<Self, Failure> {
        let table = Schema::from_json(&serde_json::to_value(schema)?).map_err(Failure::Crashed)?;
        let condition = Expr::predicate(sql, &table)?;
        Ok(Self { table, condition })
    }

    fn apply(&self, batch: &RecordBatch) -> Result<RecordBatch, Failure> {
        let unread: ArrayRef = Arc::new(NullArray::new(batch.num_rows()));
        let columns: Vec<_> =
            self.table.names().map(|name| batch.column_by_name(name).unwrap_or(&unread).clone()).collect();
        Ok(filter_record_batch(batch, &self.condition.matches(&columns, batch.num_rows())?)?)
    }
}

struct ScanPlan {
    filter: Option<RowFilter>,
    /// The columns to return, then those that only the filter reads.
    scanned: SchemaRef,
    returned: usize,
}

impl ScanPlan {
    fn new(schema: &StructType, query: &Query) -> Result<Self, Failure> {
        let filter = query.predicate.as_ref().map(|sql| RowFilter::new(schema, sql)).transpose()?;
        let mut fields: Vec<StructField> = match &query.columns {
            Some(names) => names.iter().map(|name| column(schema, name)).collect::<Result<_, _>>()?,
            None => schema.fields().cloned().collect(),
        };
        let returned = fields.len();
        if let Some(filter) = &filter {
            for index in filter.condition.inputs() {
                if let Some(field) = schema.field_at_index(*index)
                    && !fields.contains(field)
                {
                    fields.push(field.clone());
                }
            }
        }
        Ok(Self { filter, scanned: Arc::new(StructType::try_new(fields).or_refuse()?), returned })
    }

    fn predicate(&self) -> Option<PredicateRef> {
        let filter = self.filter.as_ref()?;
        Some(Arc::new(pushdown::predicate(&filter.condition.to_filter())))
    }

    fn finish(
        &self,
        scan: impl Iterator<Item = DeltaResult<Box<dyn EngineData>>>,
    ) -> Result<ArrowRows, Failure> {
        let returned: Vec<usize> = (0..self.returned).collect();
        let mut batches = Vec::new();
        for data in scan {
            let mut batch = data.or_refuse()?.try_into_record_batch()?;
            if let Some(filter) = &self.filter {
                batch = filter.apply(&batch)?;
            }
            batches.push(batch.project(&returned)?);
        }
        let schema: ArrowSchema = self.scanned.as_ref().try_into_arrow()?;
        Ok(ArrowRows { schema: Arc::new(schema.project(&returned)?), batches })
    }
}

fn column(schema: &StructType, name: &str) -> Result<StructField, Failure> {
    match name {
        ROW_ID => Ok(StructField::create_metadata_column("row_id", MetadataColumnSpec::RowId)),
        ROW_COMMIT_VERSION => {
            Err(Failure::Unsupported("the kernel does not read row commit versions".to_owned()))
        }
        _ => match schema.fields().find(|field| same_name(field.name(), name)) {
            Some(field) => Ok(field.clone()),
            // The kernel's schema lacks it, and the kernel would refuse to project it too.
            None => Err(Failure::Refused(format!("the table has no column `{name}`"))),
        },
    }
}
