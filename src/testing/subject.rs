//! What matchers are about: one version of any Delta table, or Arrow batches in any encoding.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use arrow::array::{RecordBatch, RecordBatchOptions};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{DataType as Arrow, FieldRef, Fields, Schema as ArrowSchema, SchemaRef};
use arrow::error::ArrowError;

use super::{Matcher, TestError, TestTable};
use crate::compare::{ArrowRows, Rows, conform};
use crate::error::Error;
use crate::reader::{Snapshot, StoredTable};
use crate::suite::read::schema_of;

/// Rows in memory and, if they are a table's, its log.
#[derive(Clone)]
pub struct Subject {
    rows: Rows,
    pub(super) source: Option<Source>,
}

#[derive(Clone)]
pub(super) struct Source {
    pub root: PathBuf,
    pub table: StoredTable,
    pub snapshot: Snapshot,
}

/// Starts an assertion: `expect(&table).to(count(2))`. It panics if the subject cannot be read.
#[track_caller]
#[must_use = "nothing is asserted without `.to(matcher)`"]
pub fn expect(subject: impl IntoSubject) -> Subject {
    match subject.into_subject() {
        Ok(subject) => subject,
        Err(error) => panic!("{error}"),
    }
}

impl Subject {
    /// Reads a table with dat's own reader, at a version or at the latest.
    pub fn table(root: impl AsRef<Path>, version: Option<u64>) -> Result<Self, TestError> {
        let root = root.as_ref().to_owned();
        let table = StoredTable::open(&root)?;
        let snapshot = table.snapshot(version)?;
        let rows = Rows {
            schema: snapshot.definition.schema.clone(),
            batches: snapshot.scan().collect::<Result<_, _>>()?,
        };
        Ok(Self { rows, source: Some(Source { root, table, snapshot }) })
    }

    /// Takes each column as the Delta type that holds its values. Unsigned integers become the next wider type.
    pub fn batches(rows: &ArrowRows) -> Result<Self, TestError> {
        let unfit = |cause: String| Error(format!("cannot take the rows as a Delta table's: {cause}"));
        if rows.batches.iter().any(|batch| batch.num_columns() != rows.schema.fields().len()) {
            return Err(unfit("a batch has other columns than the schema".to_owned()).into());
        }
        let widened = Arc::new(ArrowSchema::new(widened_fields(rows.schema.fields())));
        let schema = schema_of(widened.fields(), true).map_err(unfit)?;
        let widen = |batch: &RecordBatch| {
            cast(batch, &Arc::new(ArrowSchema::new(widened_fields(batch.schema_ref().fields()))))
        };
        let batches = rows.batches.iter().map(widen).collect::<Result<_, _>>();
        let batches = batches.map_err(|cause| unfit(cause.to_string()))?;
        let conformed = conform(&ArrowRows { schema: widened, batches }, &schema, &[])
            .map_err(|cause| unfit(cause.to_string()))?;
        let own = schema.to_arrow();
        let batches = conformed.iter().map(|batch| cast(batch, &own)).collect::<Result<_, _>>();
        let batches = batches.map_err(|cause| unfit(cause.to_string()))?;
        Ok(Self { rows: Rows { schema, batches }, source: None })
    }

    /// The rows, in one plain Arrow type for each Delta type.
    pub fn rows(&self) -> &Rows {
        &self.rows
    }

    /// The table's folder, unless the subject is only rows.
    pub fn path(&self) -> Option<&Path> {
        self.source.as_ref().map(|source| source.root.as_path())
    }

    /// The version that was read, unless the subject is only rows.
    pub fn version(&self) -> Option<u64> {
        self.source.as_ref().map(|source| source.snapshot.version)
    }

    /// Panics, with the reason and any row diff, unless the matcher holds.
    #[track_caller]
    pub fn to(&self, matcher: impl Matcher) -> &Self {
        match matcher.check(self) {
            Ok(()) => self,
            Err(error) => panic!("{error}"),
        }
    }
}

fn cast(batch: &RecordBatch, schema: &SchemaRef) -> Result<RecordBatch, ArrowError> {
    let exact = CastOptions { safe: false, ..CastOptions::default() };
    let columns = batch.columns().iter().zip(schema.fields());
    let columns = columns.map(|(column, field)| cast_with_options(column, field.data_type(), &exact));
    let options = RecordBatchOptions::new().with_row_count(Some(batch.num_rows()));
    RecordBatch::try_new_with_options(schema.clone(), columns.collect::<Result<_, _>>()?, &options)
}

fn widened_fields(fields: &Fields) -> Fields {
    fields.iter().map(widened_field).collect()
}

fn widened_field(field: &FieldRef) -> FieldRef {
    Arc::new(field.as_ref().clone().with_data_type(widened(field.data_type())))
}

/// Dataframes have types that Delta lacks. Each becomes one that holds all its values.
fn widened(data_type: &Arrow) -> Arrow {
    match data_type {
        Arrow::UInt8 => Arrow::Int16,
        Arrow::UInt16 => Arrow::Int32,
        Arrow::UInt32 => Arrow::Int64,
        Arrow::UInt64 => Arrow::Decimal128(20, 0),
        Arrow::Float16 => Arrow::Float32,
        Arrow::Date64 => Arrow::Date32,
        Arrow::FixedSizeBinary(_) => Arrow::Binary,
        Arrow::List(item) | Arrow::FixedSizeList(item, _) => Arrow::List(widened_field(item)),
        Arrow::LargeList(item) => Arrow::LargeList(widened_field(item)),
        Arrow::Map(entry, sorted) => Arrow::Map(widened_field(entry), *sorted),
        Arrow::Struct(fields) => Arrow::Struct(widened_fields(fields)),
        Arrow::Dictionary(_, values) => widened(values),
        other => other.clone(),
    }
}

/// What [`expect`] takes: a table by its path, at its latest version, or Arrow batches.
pub trait IntoSubject {
    fn into_subject(self) -> Result<Subject, TestError>;
}

macro_rules! subjects {
    ($($($type:ty),+ => |$given:ident| $subject:expr;)*) => {$($(
        impl IntoSubject for $type {
            fn into_subject(self) -> Result<Subject, TestError> {
                let $given = self;
                $subject
            }
        }
    )+)*};
}

subjects! {
    Subject => |subject| Ok(subject);
    &TestTable, &Path, &PathBuf, PathBuf, &str => |root| Subject::table(root, None);
    &ArrowRows => |rows| Subject::batches(rows);
    &RecordBatch => |batch| std::slice::from_ref(batch).into_subject();
    &[RecordBatch], &Vec<RecordBatch> => |batches| {
        let unknown = || Error("no batch says what the columns are: give an `ArrowRows`, which has a schema".to_owned());
        Subject::batches(&ArrowRows { schema: batches.first().ok_or_else(unknown)?.schema(), batches: batches.to_vec() })
    };
}
