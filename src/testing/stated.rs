//! Matchers stated as a spec's `expect` states them, held against a subject instead of the model.

use std::path::Path;

use super::{Matcher, Subject, TestError};
use crate::answers::expect::{BoundMatcher, check_actions, check_files, check_protocol, has_row_matchers};
use crate::build::on_threads;
use crate::diagnostic::codes::spec as codes;
use crate::error::Result;
use crate::model::noted;
use crate::model::query::{AnswerPart, ModelAnswer};
use crate::model::rows::LazyRows;
use crate::reader::ReadError;
use crate::spec::decode::Decode;
use crate::spec::grammar::Expect;
use crate::spec::{Mistake, Mistakes, Node, SpecFile};

/// What diagnostics call the matchers' text.
pub const FILE: &str = "expect";

/// The YAML of a whole `expect`, or of the value of one of its keys.
pub struct Stated {
    pub key: Option<&'static str>,
    pub text: String,
}

impl Matcher for Stated {
    fn check(&self, subject: &Subject) -> Result<(), TestError> {
        let file = SpecFile::from_text(Path::new(FILE), &self.text);
        let mistakes = on_threads(0, || {
            let mut mistakes = Mistakes::default();
            let document = file.document(&mut mistakes).map(|node| match self.key {
                Some(key) => Node::map(vec![(Node::scalar(key, true, node.span), node.clone())], node.span),
                None => node,
            });
            let checked = document.map_or(Ok(()), |document| check(&document, subject, &mut mistakes));
            Ok(checked.map(|()| mistakes.into_vec()))
        })??;
        let is_well_stated = mistakes.iter().all(|mistake| mistake.code == codes::EXPECT_FAILED);
        match file.diagnostics(mistakes) {
            none if none.is_empty() => Ok(()),
            diagnostics if is_well_stated => Err(TestError::Mismatch(diagnostics)),
            diagnostics => Err(TestError::Invalid(diagnostics)),
        }
    }
}

fn check(document: &Node, subject: &Subject, mistakes: &mut Mistakes) -> Result<(), ReadError> {
    let Some(expected) = Expect::decode(document, mistakes).filter(|_| mistakes.is_empty()) else {
        return Ok(());
    };
    let is_about_log = expected.files.is_some() || expected.protocol.is_some() || !expected.log.is_empty();
    let misuse = if expected.error.is_some() {
        Some((codes::CONFLICTING_KEYS, "`error` is for a spec's reads; these rows have been read"))
    } else if is_about_log && subject.source.is_none() {
        Some((
            codes::CONFLICTING_KEYS,
            "`files`, `protocol` and `log` are about a table, and these are only rows",
        ))
    } else {
        (!is_about_log && !has_row_matchers(&expected))
            .then_some((codes::MISSING_KEY, "there is no matcher here"))
    };
    if let Some((code, message)) = misuse {
        mistakes.add(Mistake::new(code, document.span, message));
        return Ok(());
    }

    let answer = answer_of(subject)?;
    for matcher in BoundMatcher::all(&expected, &answer.schema, mistakes) {
        noted(matcher.check(&answer), mistakes)?;
    }
    let Some(source) = &subject.source else { return Ok(()) };
    if let Some(files) = &expected.files {
        mistakes.keep(check_files(files, source.snapshot.files.len()));
    }
    if let Some(protocol) = &expected.protocol {
        mistakes.keep(check_protocol(protocol, &source.snapshot.definition.protocol));
    }
    if !expected.log.is_empty() {
        let commit = source.table.commit_bytes(source.snapshot.version)?;
        expected.log.iter().for_each(|actions| _ = mistakes.keep(check_actions(actions, &commit)));
    }
    Ok(())
}

fn answer_of(subject: &Subject) -> Result<ModelAnswer> {
    let rows = subject.rows();
    if rows.batches.iter().map(|batch| batch.num_rows() as u64).sum::<u64>() > u32::MAX.into() {
        return Err(crate::Error(format!("matchers take at most {} rows", u32::MAX)));
    }
    let part = |batch: &arrow::array::RecordBatch| AnswerPart {
        rows: LazyRows::from_arrays(batch.columns().to_vec(), batch.num_rows()),
        whole_file: None,
    };
    Ok(ModelAnswer { schema: rows.schema.clone(), parts: rows.batches.iter().map(part).collect() })
}
