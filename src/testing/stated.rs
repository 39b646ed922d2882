//! Matchers stated as a spec's `expect` states them, held against a subject instead of the model.

use std::path::Path;

use super::subject::SubjectTable;
use super::{Matcher, Subject, TestError};
use crate::answers::expect::{check_actions, check_files, check_protocol, check_rows, versions_of};
use crate::build::on_threads;
use crate::compare::Rows;
use crate::diagnostic::codes::spec as codes;
use crate::error::{Error, Result};
use crate::model::query::{AnswerPart, ModelAnswer};
use crate::model::rows::LazyRows;
use crate::reader::ReadError;
use crate::spec::decode::Decode;
use crate::spec::grammar::Expect;
use crate::spec::{Mistake, Mistakes, NamedFrame, Node, Span, SpecFile};

/// What diagnostics call the matchers' text.
pub const FILE: &str = "expect";

/// The YAML of a whole `expect`, or of the value of one of its keys.
#[derive(Clone, Default)]
pub struct YamlMatcher {
    /// The key whose value the text is, or `None` for a whole `expect`.
    pub key: Option<&'static str>,
    pub text: String,
    /// Further keys of the `expect`, beside `key`.
    pub beside: Vec<(&'static str, Node)>,
    pub frames: Vec<NamedFrame>,
}

impl Matcher for YamlMatcher {
    fn check(&self, subject: &Subject) -> Result<(), TestError> {
        let file = SpecFile::from_text(Path::new(FILE), &self.text).with_frames(self.frames.clone());
        let checked = on_threads(0, || Ok(self.find_mistakes(&file, subject)))?;
        let mistakes = checked?;
        if mistakes.is_empty() {
            return Ok(());
        }
        let is_well_stated = mistakes.iter().all(|mistake| mistake.code == codes::EXPECT_FAILED);
        let diagnostics = file.diagnostics(mistakes);
        Err(if is_well_stated { TestError::Mismatch(diagnostics) } else { TestError::Invalid(diagnostics) })
    }
}

impl YamlMatcher {
    /// The mistakes in the text. As in a spec, a matcher that does not hold is one too.
    fn find_mistakes(&self, file: &SpecFile, subject: &Subject) -> Result<Vec<Mistake>, ReadError> {
        let mut mistakes = Mistakes::default();
        if let Some(document) = file.document(&mut mistakes) {
            let mut document = file.fill_in(&document);
            if let Some(key) = self.key {
                let span = document.span;
                let mut entries = vec![(Node::scalar(key, true, span), document)];
                entries.extend(self.beside.iter().map(|(key, value)| (Node::word(key), value.clone())));
                document = Node::map(entries, span);
            }
            check_document(&document, subject, &mut mistakes)?;
        }
        Ok(mistakes.into_vec())
    }
}

fn check_document(document: &Node, subject: &Subject, mistakes: &mut Mistakes) -> Result<(), ReadError> {
    let Some(expected) = Expect::decode(document, mistakes) else { return Ok(()) };
    if !mistakes.is_empty() {
        return Ok(());
    }
    if let Err(mistake) = check_applies(&expected, document.span, subject) {
        mistakes.add(mistake);
        return Ok(());
    }

    check_rows(&expected.of_rows, &answer_of(subject.rows())?, true, mistakes)?;
    if let Some(table) = &subject.table {
        check_table(&expected, table, mistakes)?;
    }
    Ok(())
}

/// Fails if the `expect` asks nothing, or asks what this subject cannot answer.
fn check_applies(expected: &Expect, span: Span, subject: &Subject) -> Result<(), Mistake> {
    if expected.error.is_some() {
        let message = "`error` is for a spec's reads; these rows have been read";
        return Err(Mistake::new(codes::CONFLICTING_KEYS, span, message));
    }
    let is_about_table = expected.is_about_table();
    if is_about_table && subject.table.is_none() {
        let message = "`changes`, `files`, `protocol` and `log` are about a table, and these are only rows";
        return Err(Mistake::new(codes::CONFLICTING_KEYS, span, message));
    }
    if !is_about_table && expected.of_rows.is_empty() {
        return Err(Mistake::new(codes::MISSING_KEY, span, "there is no matcher here"));
    }
    Ok(())
}

/// Checks the matchers that are about a table's change feed, files and log, and not about its rows.
fn check_table(expected: &Expect, table: &SubjectTable, mistakes: &mut Mistakes) -> Result<(), ReadError> {
    for changes in &expected.changes {
        if let Some(versions) = mistakes.keep(versions_of(changes, table.snapshot.version)) {
            check_rows(&changes.of_rows, &answer_of(&table.stored.changes(versions)?)?, true, mistakes)?;
        }
    }
    if let Some(files) = &expected.files {
        mistakes.keep(check_files(files, table.snapshot.files.len()));
    }
    if let Some(protocol) = &expected.protocol {
        mistakes.keep(check_protocol(protocol, &table.snapshot.definition.protocol));
    }
    if !expected.log.is_empty() {
        let commit = table.stored.commit_bytes(table.snapshot.version)?;
        for actions in &expected.log {
            mistakes.keep(check_actions(actions, &commit));
        }
    }
    Ok(())
}

/// Rows in the form that a spec's matchers take.
fn answer_of(rows: &Rows) -> Result<ModelAnswer> {
    let row_count: u64 = rows.batches.iter().map(|batch| batch.num_rows() as u64).sum();
    if row_count > u64::from(u32::MAX) {
        return Err(Error::unsupported(format!("matchers take at most {} rows", u32::MAX)));
    }
    let mut parts = Vec::new();
    for batch in &rows.batches {
        let rows = LazyRows::from_arrays(batch.columns().to_vec(), batch.num_rows());
        parts.push(AnswerPart { rows, whole_file: None });
    }
    Ok(ModelAnswer { schema: rows.schema.clone(), parts })
}
