//! What matchers are about: one version of any Delta table, or Arrow batches in any encoding.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::{Bound, RangeBounds};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arrow::array::{RecordBatch, RecordBatchOptions};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{DataType as Arrow, Fields, Schema as ArrowSchema, SchemaRef, TimeUnit};

use super::{Matcher, TestError, TestTable};
use crate::answers::expect::feed_versions;
use crate::compare::{ArrowRows, Rows, conform};
use crate::error::{Error, Result};
use crate::protocol::arrow_types::{VariantStructs, delta_schema_of, delta_type_of, widen_field_for_delta};
use crate::protocol::catalog::CatalogAnswer;
use crate::protocol::schema::quote_name;
use crate::reader::{Snapshot, StoredTable};
use crate::spec::NamedFrame;

/// Rows in memory and, if they are a table's, its log.
#[derive(Clone)]
pub struct Subject {
    rows: Rows,
    /// This is `None` if the subject is only rows.
    pub(super) table: Option<SubjectTable>,
}

/// The table that a subject's rows were read from.
#[derive(Clone)]
pub(super) struct SubjectTable {
    pub root: PathBuf,
    pub stored: StoredTable,
    /// The version that was read.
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
        Self::table_in_catalog(root, None, version)
    }

    /// As [`table`](Self::table), with the catalog's answer if the table has a catalog.
    pub fn table_in_catalog(
        root: impl AsRef<Path>,
        answer: Option<&CatalogAnswer>,
        version: Option<u64>,
    ) -> Result<Self, TestError> {
        let root = root.as_ref().to_owned();
        let stored = StoredTable::open_in_catalog(&root, answer)?;
        let snapshot = stored.snapshot(version)?;
        let rows = Rows {
            schema: snapshot.definition.schema.clone(),
            batches: snapshot.scan().collect::<Result<_, _>>()?,
        };
        Ok(Self { rows, table: Some(SubjectTable { root, stored, snapshot }) })
    }

    /// Takes each column as the Delta type that holds its values. Unsigned integers become the next wider type.
    pub fn batches(rows: &ArrowRows) -> Result<Self, TestError> {
        Ok(Self { rows: as_delta_rows(rows)?, table: None })
    }

    /// The rows, in one plain Arrow type for each Delta type.
    pub fn rows(&self) -> &Rows {
        &self.rows
    }

    /// The table's folder, unless the subject is only rows.
    pub fn path(&self) -> Option<&Path> {
        self.table.as_ref().map(|table| table.root.as_path())
    }

    /// The version that was read, unless the subject is only rows.
    pub fn version(&self) -> Option<u64> {
        self.table.as_ref().map(|table| table.snapshot.version)
    }

    /// Reads the table's change feed over these versions, which end at the subject's own at the latest. Each row
    /// ends with `_change_type`, `_commit_version` and `_commit_timestamp`.
    pub fn changes(&self, versions: impl RangeBounds<u64>) -> Result<Self, TestError> {
        let Some(table) = &self.table else {
            return Err(Error::usage("only a table has a change feed, and these are only rows").into());
        };
        let first = match versions.start_bound() {
            Bound::Included(first) => Some(*first),
            Bound::Excluded(before) => Some(before.saturating_add(1)),
            Bound::Unbounded => None,
        };
        let last = match versions.end_bound() {
            Bound::Included(last) => Some(*last),
            Bound::Excluded(0) => return Err(Error::usage("the changes end before version 0").into()),
            Bound::Excluded(after) => Some(after - 1),
            Bound::Unbounded => None,
        };
        let versions = feed_versions(first, last, table.snapshot.version)
            .map_err(|cause| Error::usage(cause.to_string()))?;
        Ok(Self { rows: table.stored.changes(versions)?, table: None })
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

/// The rows of each subject, under the word that stands for them in a spec.
pub(super) fn named_frames(frames: &[(&str, &Subject)]) -> Vec<NamedFrame> {
    frames
        .iter()
        .map(|(word, frame)| NamedFrame { word: (*word).to_owned(), rows: frame.rows.clone() })
        .collect()
}

/// Gives each column the one Arrow type that stands for its Delta type.
fn as_delta_rows(rows: &ArrowRows) -> Result<Rows> {
    if rows.batches.iter().any(|batch| batch.num_columns() != rows.schema.fields().len()) {
        return Err(unfit_rows("a batch has other columns than the schema"));
    }
    // Dataframes have types that Delta lacks. Each first becomes one that holds all its values.
    let mut widened = ArrowRows { schema: widen(&rows.schema), batches: Vec::new() };
    check_columns(&widened.schema)?;
    let schema = delta_schema_of(widened.schema.fields(), VariantStructs::ByShape).map_err(unfit_rows)?;
    for batch in &rows.batches {
        widened.batches.push(cast(batch, &widen(batch.schema_ref()))?);
    }

    let plain_schema = schema.to_arrow();
    let mut batches = Vec::new();
    for batch in conform(&widened, &schema, &[]).map_err(|cause| unfit_values(cause, &widened.schema))? {
        batches.push(cast(&batch, &plain_schema)?);
    }
    Ok(Rows { schema, batches })
}

/// Names the first column that no Delta table could have.
fn check_columns(schema: &ArrowSchema) -> Result<()> {
    let mut names = HashSet::new();
    for field in schema.fields() {
        // A matcher would see only the first of the two.
        if !names.insert(field.name()) {
            return Err(unfit_rows(format_args!("two columns have the name `{}`", field.name())));
        }
        if let Err(cause) = delta_type_of(field.data_type(), VariantStructs::ByShape) {
            return Err(unfit_rows(format_args!("column {}: {cause}", quote_name(field.name()))));
        }
    }
    Ok(())
}

fn unfit_values(cause: impl Display, schema: &ArrowSchema) -> Error {
    let fields = schema.flattened_fields();
    if fields.iter().any(|field| matches!(field.data_type(), Arrow::Timestamp(TimeUnit::Nanosecond, _))) {
        return unfit_rows(format_args!(
            "{cause}; Delta keeps only microseconds, so round the times to those"
        ));
    }
    unfit_rows(cause)
}

fn widen(schema: &ArrowSchema) -> SchemaRef {
    let fields: Fields = schema.fields().iter().map(widen_field_for_delta).collect();
    Arc::new(ArrowSchema::new(fields))
}

/// A value that does not fit its new type is an error, where Arrow would by default make it null.
fn cast(batch: &RecordBatch, schema: &SchemaRef) -> Result<RecordBatch> {
    let exact = CastOptions { safe: false, ..CastOptions::default() };
    let mut columns = Vec::new();
    for (column, field) in batch.columns().iter().zip(schema.fields()) {
        columns.push(cast_with_options(column, field.data_type(), &exact).map_err(unfit_rows)?);
    }
    let options = RecordBatchOptions::new().with_row_count(Some(batch.num_rows()));
    RecordBatch::try_new_with_options(schema.clone(), columns, &options).map_err(unfit_rows)
}

fn unfit_rows(cause: impl Display) -> Error {
    Error::usage(format!("cannot take the rows as a Delta table's: {cause}"))
}

/// What [`expect`] takes: a table by its path, at its latest version, or Arrow batches.
pub trait IntoSubject {
    /// Reads the table, or takes the rows.
    fn into_subject(self) -> Result<Subject, TestError>;
}

macro_rules! paths_are_subjects {
    ($($path:ty),+) => {$(
        impl IntoSubject for $path {
            fn into_subject(self) -> Result<Subject, TestError> {
                Subject::table(self, None)
            }
        }
    )+};
}

paths_are_subjects!(&Path, &PathBuf, PathBuf, &str);

impl IntoSubject for &TestTable {
    fn into_subject(self) -> Result<Subject, TestError> {
        Subject::table_in_catalog(self, self.catalog().as_ref(), None)
    }
}

impl IntoSubject for Subject {
    fn into_subject(self) -> Result<Subject, TestError> {
        Ok(self)
    }
}

impl IntoSubject for &ArrowRows {
    fn into_subject(self) -> Result<Subject, TestError> {
        Subject::batches(self)
    }
}

impl IntoSubject for &RecordBatch {
    fn into_subject(self) -> Result<Subject, TestError> {
        std::slice::from_ref(self).into_subject()
    }
}

impl IntoSubject for &Vec<RecordBatch> {
    fn into_subject(self) -> Result<Subject, TestError> {
        self.as_slice().into_subject()
    }
}

impl IntoSubject for &[RecordBatch] {
    fn into_subject(self) -> Result<Subject, TestError> {
        let Some(first) = self.first() else {
            let message = "no batch says what the columns are: give an `ArrowRows`, which has a schema";
            return Err(Error::usage(message).into());
        };
        Subject::batches(&ArrowRows { schema: first.schema(), batches: self.to_vec() })
    }
}
