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

use super::{Kernel, pushdown};
use crate::compare::ArrowRows;
use crate::engine::Failure;
use crate::expr::Expr;
use crate::protocol::Schema;
use crate::protocol::keys::{ROW_COMMIT_VERSION, ROW_ID};
use crate::protocol::schema::same_name;
use crate::suite::format::Query;

pub(super) fn rows(snapshot: SnapshotRef, query: &Query, kernel: &Kernel) -> Result<ArrowRows, Failure> {
    let plan = ScanPlan::new(&snapshot.schema(), query)?;
    let scan =
        snapshot.scan_builder().with_schema(plan.scanned.clone()).with_predicate(plan.predicate()).build()?;
    plan.finish(scan.execute(kernel.clone())?)
}

pub(super) fn changes(changes: TableChanges, query: &Query, kernel: &Kernel) -> Result<ArrowRows, Failure> {
    let plan = ScanPlan::new(changes.schema(), query)?;
    let scan = changes
        .into_scan_builder()
        .with_schema(plan.scanned.clone())
        .with_predicate(plan.predicate())
        .build()?;
    plan.finish(scan.execute(kernel.clone())?)
}

struct ScanPlan {
    table: Schema,
    filter: Option<Expr>,
    /// The columns to return, then those that only the filter reads.
    scanned: SchemaRef,
    returned: usize,
}

impl ScanPlan {
    fn new(schema: &StructType, query: &Query) -> Result<Self, Failure> {
        let table = Schema::from_json(&serde_json::to_value(schema)?).map_err(Failure::Refused)?;
        let filter = query.predicate.as_ref().map(|sql| Expr::predicate(sql, &table)).transpose()?;
        let mut fields: Vec<StructField> = match &query.columns {
            Some(names) => names.iter().map(|name| column(schema, name)).collect::<Result<_, _>>()?,
            None => schema.fields().cloned().collect(),
        };
        let returned = fields.len();
        for field in filter.iter().flat_map(Expr::inputs).filter_map(|index| schema.field_at_index(*index)) {
            if !fields.contains(field) {
                fields.push(field.clone());
            }
        }
        Ok(Self { table, filter, scanned: Arc::new(StructType::try_new(fields)?), returned })
    }

    fn predicate(&self) -> Option<PredicateRef> {
        self.filter.as_ref().map(|filter| Arc::new(pushdown::predicate(&filter.to_filter())))
    }

    fn finish(
        &self,
        scan: impl Iterator<Item = DeltaResult<Box<dyn EngineData>>>,
    ) -> Result<ArrowRows, Failure> {
        let returned: Vec<usize> = (0..self.returned).collect();
        let mut batches = Vec::new();
        for data in scan {
            batches.push(self.filtered(data?.try_into_record_batch()?)?.project(&returned)?);
        }
        let schema: ArrowSchema = self.scanned.as_ref().try_into_arrow()?;
        Ok(ArrowRows { schema: Arc::new(schema.project(&returned)?), batches })
    }

    fn filtered(&self, batch: RecordBatch) -> Result<RecordBatch, Failure> {
        let Some(filter) = &self.filter else { return Ok(batch) };
        let unread: ArrayRef = Arc::new(NullArray::new(batch.num_rows()));
        let columns: Vec<_> =
            self.table.names().map(|name| batch.column_by_name(name).unwrap_or(&unread).clone()).collect();
        Ok(filter_record_batch(&batch, &filter.matches(&columns, batch.num_rows())?)?)
    }
}

fn column(schema: &StructType, name: &str) -> Result<StructField, Failure> {
    match name {
        ROW_ID => Ok(StructField::create_metadata_column("row_id", MetadataColumnSpec::RowId)),
        ROW_COMMIT_VERSION => {
            Err(Failure::Unsupported("the kernel does not read row commit versions".to_owned()))
        }
        _ => (schema.fields().find(|field| same_name(field.name(), name)).cloned())
            .ok_or_else(|| Failure::Refused(format!("the table has no column `{name}`"))),
    }
}
