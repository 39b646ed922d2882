//! Builds a draft and compares the result with the table. Rows and schema must agree; any other
//! difference becomes a note.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::compose::SpecDraft;
use super::history::{HeldHistory, HeldVersion, rows_of, rows_only_in};
use super::notes::Notes;
use super::reading::read_history;
use super::shape::VersionShape;
use super::{Fallbacks, ImportOptions};
use crate::build::{Staged, stage};
use crate::diagnostic::Code;
use crate::error::{Error, Result};
use crate::files::ScratchFolder;
use crate::model::same_shape;
use crate::protocol::Value;
use crate::protocol::features::Protocol;
use crate::reader::StoredTable;
use crate::spec::{Mistake, SpecFile};
use crate::suite::format::DELTA_FOLDER;
use crate::validate;

/// How a draft has fared.
pub enum DraftCheck {
    /// It has the table's rows and schema.
    Passed(Box<PassedDraft>),
    Failed(DraftFailure),
}

/// What the check of a sound draft has found.
pub struct PassedDraft {
    /// How many versions were compared.
    pub versions: usize,
    /// The warnings and errors that the validator gives for the draft's table.
    pub faults: Vec<Code>,
    pub table: DraftTable,
    /// That table's history.
    pub built: HeldHistory,
}

/// The table that a draft has built. It is removed when this is dropped.
pub struct DraftTable {
    staged: Staged,
    _work: ScratchFolder,
}

/// Whether a build holds a draft to what it says that readers answer after its edits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DraftClaims {
    Checked,
    Ignored,
}

impl DraftTable {
    /// The inner error holds the mistakes in the draft.
    pub fn build(text: &str, claims: DraftClaims) -> Result<Result<Self, Vec<Mistake>>> {
        let mut loaded = SpecFile::from_text(Path::new("imported.yaml"), text).load();
        let spec = match loaded.tables.first_mut() {
            Some(spec) if loaded.mistakes.is_empty() => spec,
            _ => return Ok(Err(loaded.mistakes)),
        };
        spec.gives_answers = claims == DraftClaims::Checked;
        let work = ScratchFolder::new()?;
        let folder = work.path().join("table");
        let staged = stage(spec, &folder, &folder.join(DELTA_FOLDER))?;
        Ok(staged.map(|staged| Self { staged, _work: work }))
    }

    /// The folder of the Delta table.
    pub fn root(&self) -> PathBuf {
        self.staged.path().join(DELTA_FOLDER)
    }

    /// The codes of the validator's warnings and errors.
    pub fn faults(&self) -> Result<Vec<Code>> {
        Ok(validate::table(self.root(), &validate::ValidateOptions::default())?.codes())
    }
}

/// The first version that a draft gets wrong.
pub struct DraftFailure {
    /// By the table's numbering.
    pub version: u64,
    /// The code of the mistake, if the draft did not build.
    pub code: Option<Code>,
    pub cause: String,
}

/// A version of the table beside its twin in the draft's table.
struct Twins<'a> {
    source: &'a HeldVersion,
    source_shape: &'a VersionShape,
    built: &'a HeldVersion,
    built_shape: VersionShape,
}

/// Checks a draft, and adds the lesser differences to its notes.
pub fn check(
    draft: &mut SpecDraft,
    source: &HeldHistory,
    options: &ImportOptions,
    fallbacks: &Fallbacks,
) -> Result<DraftCheck> {
    let table = match DraftTable::build(&draft.text, DraftClaims::Checked)? {
        Ok(table) => table,
        Err(mistakes) => return Ok(did_not_build(draft, source, &mistakes)),
    };
    let built = read_built(&table.root(), draft.versions[0].number, options)?;

    let mut compared = 0;
    for (version, drafted) in source.versions.iter().zip(&draft.versions) {
        if version.is_vacuumed() {
            continue;
        }
        let twin = built.versions.iter().find(|twin| twin.number == drafted.number && twin.is_sound());
        let Some(twin) = twin else {
            return Ok(differs_at(version, "the built table has no such version".to_owned()));
        };
        let built_shape = VersionShape::of(twin, !fallbacks.without_rules, &mut Notes::default());
        let twins = Twins { source: version, source_shape: &drafted.shape, built: twin, built_shape };
        if let Some(cause) = twins.difference_in_rows_or_columns() {
            return Ok(differs_at(version, cause));
        }
        for note in twins.lesser_differences() {
            draft.notes.at(version.number, note);
        }
        compared += 1;
    }
    Ok(DraftCheck::Passed(Box::new(PassedDraft {
        versions: compared,
        faults: table.faults()?,
        table,
        built,
    })))
}

/// All of the draft's table from a version on. It has been narrowed already.
fn read_built(root: &Path, from: u64, options: &ImportOptions) -> Result<HeldHistory> {
    let whole =
        ImportOptions { from: Some(from), to: None, filter: None, columns: Vec::new(), ..options.clone() };
    read_history(&StoredTable::open(root)?, &whole)
        .map_err(|error| Error::caused_by(error.kind(), "cannot check the spec", error))
}

/// Blames the first mistake on the version whose commit it is in, or on the first if it is above them all.
fn did_not_build(draft: &SpecDraft, source: &HeldHistory, mistakes: &[Mistake]) -> DraftCheck {
    let first = mistakes.first();
    let line = first.map_or(0, |mistake| mistake.span.line as usize);
    let index = draft.versions.partition_point(|drafted| drafted.first_line <= line).saturating_sub(1);
    DraftCheck::Failed(DraftFailure {
        version: source.versions[index].number,
        code: first.map(|mistake| mistake.code),
        cause: first.map(|mistake| mistake.message.clone()).unwrap_or_default(),
    })
}

fn differs_at(version: &HeldVersion, cause: String) -> DraftCheck {
    DraftCheck::Failed(DraftFailure { version: version.number, code: None, cause })
}

impl Twins<'_> {
    fn difference_in_rows_or_columns(&self) -> Option<String> {
        if !same_shape(&self.source.schema, &self.built.schema)
            || self.source_shape.partition_by != self.built_shape.partition_by
        {
            return Some("the built table has other columns".to_owned());
        }
        let (source_rows, built_rows) = (rows_of(&self.source.files), rows_of(&self.built.files));
        for (verb, these, others) in
            [("lacks", &source_rows, &built_rows), ("adds", &built_rows, &source_rows)]
        {
            if let Some(row) = rows_only_in(these, others).first() {
                let row = Value::Struct(row.to_values(&self.source.schema)).to_string();
                return Some(format!("the built table {verb} the row {row:.200}"));
            }
        }
        None
    }

    fn lesser_differences(&self) -> Vec<String> {
        let (wanted, got) = (self.source_shape, &self.built_shape);
        let mut notes = Vec::new();
        if wanted.protocol != got.protocol {
            notes.push(format!(
                "the protocol is {} instead of {}",
                describe(&got.protocol),
                describe(&wanted.protocol)
            ));
        }
        for (field, twin) in wanted.schema.fields.iter().zip(&got.schema.fields) {
            if field != twin {
                notes.push(format!("the column `{}` has other metadata", field.name));
            }
        }
        for key in wanted.properties.keys().chain(got.properties.keys()) {
            if wanted.properties.get(key) != got.properties.get(key) {
                notes.push(format!("the property `{key}` differs"));
            }
        }
        if wanted.cluster_by != got.cluster_by {
            notes.push("the clustering columns differ".to_owned());
        }
        if transactions_of(self.source) != transactions_of(self.built) {
            notes.push("the transactions differ".to_owned());
        }
        if user_domains_of(self.source) != user_domains_of(self.built) {
            notes.push("the domains differ".to_owned());
        }
        if self.source.files.len() != self.built.files.len() {
            notes.push("the rows are in another number of files".to_owned());
        }
        if self.source.has_checkpoint != self.built.has_checkpoint {
            let side = if self.built.has_checkpoint { "spec" } else { "table" };
            notes.push(format!("only the {side} has a checkpoint"));
        }
        notes
    }
}

fn transactions_of(version: &HeldVersion) -> BTreeMap<&str, i64> {
    version.transactions.values().map(|txn| (txn.app_id.as_str(), txn.version)).collect()
}

fn user_domains_of(version: &HeldVersion) -> BTreeMap<&String, &String> {
    version.domains.iter().filter(|(name, _)| !name.starts_with("delta.")).collect()
}

fn describe(protocol: &Protocol) -> String {
    let mut parts = vec![protocol.min_reader_version.to_string(), protocol.min_writer_version.to_string()];
    parts.extend(protocol.writer_features.iter().flatten().cloned());
    format!("({})", parts.join(", "))
}
