//! Builds a draft and compares the result with the table. Rows and schema must agree; any other
//! difference becomes a note.

use std::collections::BTreeMap;
use std::path::Path;

use super::compose::Draft;
use super::history::{History, Version, rows_of, rows_only_in};
use super::notes::Notes;
use super::shape::Shape;
use super::{Fallbacks, Options};
use crate::build::stage;
use crate::diagnostic::Code;
use crate::error::{Error, Result};
use crate::files::ScratchFolder;
use crate::model::same_shape;
use crate::protocol::Value;
use crate::protocol::features::Protocol;
use crate::reader::Table;
use crate::spec::{Mistake, SpecFile};
use crate::suite::format::DELTA_FOLDER;
use crate::validate;

pub struct Failure {
    /// By the table's numbering.
    pub version: u64,
    /// The code of the mistake, if the draft did not build.
    pub code: Option<Code>,
    pub cause: String,
}

/// A draft that has the table's rows and schema.
pub struct CheckedDraft {
    /// How many versions were compared.
    pub versions: usize,
    /// The warnings and errors that the validator gives for the draft's table.
    pub faults: Vec<Code>,
}

pub fn check(
    draft: &mut Draft,
    source: &History,
    options: &Options,
    fallbacks: &Fallbacks,
) -> Result<Result<CheckedDraft, Failure>> {
    let failure = |mistakes: Vec<Mistake>| {
        let first = mistakes.into_iter().next();
        let line = first.as_ref().map_or(0, |mistake| mistake.span.line as usize);
        let index =
            draft.versions.partition_point(|(_, _, first_line)| *first_line <= line).saturating_sub(1);
        let (code, cause) = first.map(|mistake| (mistake.code, mistake.message)).unzip();
        Failure { version: source.versions[index].number(), code, cause: cause.unwrap_or_default() }
    };
    let loaded = SpecFile::from_text(Path::new("imported.yaml"), &draft.text).load();
    let Some(spec) = loaded.tables.first().filter(|_| loaded.mistakes.is_empty()) else {
        return Ok(Err(failure(loaded.mistakes)));
    };
    let work = ScratchFolder::new()?;
    let folder = work.path().join("table");
    let staged = match stage(spec, &folder, &folder.join(DELTA_FOLDER))? {
        Ok(staged) => staged,
        Err(mistakes) => return Ok(Err(failure(mistakes))),
    };
    let table = Table::open(staged.path().join(DELTA_FOLDER))?;
    let whole = Options {
        from: Some(draft.versions[0].0),
        max_rows: options.max_rows,
        ..Options::new(&options.name)
    };
    let built =
        History::read(&table, &whole).map_err(|error| Error(format!("cannot check the spec: {error}")))?;

    let mut compared = 0;
    for (version, (number, shape, _)) in
        source.versions.iter().zip(&draft.versions).filter(|(version, _)| version.is_readable)
    {
        let twin = built.versions.iter().find(|twin| twin.number() == *number && twin.is_readable);
        let outcome = twin.ok_or_else(|| "the built table has no such version".to_owned()).and_then(|twin| {
            let twin_shape = Shape::of(twin, !fallbacks.without_rules, &mut Notes::default());
            compare((version, shape), (twin, &twin_shape))?;
            note_differences((version, shape), (twin, &twin_shape), &mut draft.notes);
            Ok(())
        });
        if let Err(cause) = outcome {
            return Ok(Err(Failure { version: version.number(), code: None, cause }));
        }
        compared += 1;
    }
    let faults = validate::table(staged.path().join(DELTA_FOLDER), &validate::Options::default())?.codes();
    Ok(Ok(CheckedDraft { versions: compared, faults }))
}

fn compare(
    (version, shape): (&Version, &Shape),
    (twin, twin_shape): (&Version, &Shape),
) -> Result<(), String> {
    if !same_shape(&version.schema, &twin.schema) || shape.partition_by != twin_shape.partition_by {
        return Err("the built table has other columns".to_owned());
    }
    let (rows, twin_rows) = (rows_of(&version.files), rows_of(&twin.files));
    for (verb, rows) in
        [("lacks", rows_only_in(&rows, &twin_rows)), ("adds", rows_only_in(&twin_rows, &rows))]
    {
        if let Some(row) = rows.first() {
            return Err(format!(
                "the built table {verb} the row {:.200}",
                Value::Struct(row.values.clone()).to_string()
            ));
        }
    }
    Ok(())
}

fn note_differences(
    (version, shape): (&Version, &Shape),
    (twin, built): (&Version, &Shape),
    notes: &mut Notes,
) {
    let mut note = |text: String| notes.at(version.number(), text);
    if shape.protocol != built.protocol {
        note(format!(
            "the protocol is {} instead of {}",
            describe(&built.protocol),
            describe(&shape.protocol)
        ));
    }
    for (field, _) in
        shape.schema.fields.iter().zip(&built.schema.fields).filter(|(field, twin)| field != twin)
    {
        note(format!("the column `{}` has other metadata", field.name));
    }
    let keys = shape.properties.keys().chain(built.properties.keys());
    for key in keys.filter(|key| shape.properties.get(*key) != built.properties.get(*key)) {
        note(format!("the property `{key}` differs"));
    }
    if shape.cluster_by != built.cluster_by {
        note("the clustering columns differ".to_owned());
    }
    if transactions_of(version) != transactions_of(twin) {
        note("the transactions differ".to_owned());
    }
    if user_domains_of(version) != user_domains_of(twin) {
        note("the domains differ".to_owned());
    }
    if version.files.len() != twin.files.len() {
        note("the rows are in another number of files".to_owned());
    }
    if version.has_checkpoint != twin.has_checkpoint {
        note(format!("only the {} has a checkpoint", if twin.has_checkpoint { "spec" } else { "table" }));
    }
}

fn transactions_of(version: &Version) -> BTreeMap<&str, i64> {
    version.snapshot.transactions.values().map(|txn| (txn.app_id.as_str(), txn.version)).collect()
}

fn user_domains_of(version: &Version) -> BTreeMap<&String, &String> {
    version.snapshot.domains.iter().filter(|(name, _)| !name.starts_with("delta.")).collect()
}

fn describe(protocol: &Protocol) -> String {
    let listed = protocol.writer_features.iter().flatten().map(|name| format!(", {name}"));
    format!(
        "({}, {}{})",
        protocol.min_reader_version,
        protocol.min_writer_version,
        listed.collect::<String>()
    )
}
