//! Holds a built table to what its spec claims and the model cannot know: that edits leave the answers as
//! they are, that they break what must be refused, and that the validator gives just the `diagnostics`
//! listed.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;

use super::checks::AnsweredCheck;
use super::outside_paths::first_outside_path;
use super::read_back::ReadBack;
use crate::diagnostic::codes::{data, files, metadata, spec as codes};
use crate::diagnostic::{Code, Severity};
use crate::encode::Log;
use crate::error::Result;
use crate::model::Change;
use crate::protocol::actions::Action;
use crate::protocol::features::named::split_ending;
use crate::protocol::keys;
use crate::spec::grammar::{Alteration, ColumnSpecs, Operation, Spec};
use crate::spec::{At, Mistake, Mistakes, Span, TableSpec};
use crate::suite::format::Level;
use crate::validate::{self, Report};

/// Column metadata that changes what a reader makes of a file.
const READER_METADATA: [&str; 4] =
    [keys::MAPPING_ID, keys::MAPPING_PHYSICAL_NAME, keys::MAPPING_NESTED_IDS, keys::TYPE_CHANGES];

/// The validator's warnings and errors when format version 1 was first released. `diagnostics` may leave out
/// any other, so that a new rule does not stop a stored spec from building. This list never grows.
const FIRST_CODES: [u16; 91] = [
    2101, 2102, 2103, 2201, 2202, 2203, 2205, 2206, 2207, 2301, 2302, 2303, 2304, 2305, 2307, 2308, 3101,
    3102, 3103, 3104, 3105, 3108, 3201, 3202, 3203, 3301, 3302, 3303, 3304, 3305, 3306, 3307, 3308, 3401,
    3402, 3403, 4101, 4102, 4201, 4202, 4301, 4302, 4401, 4402, 4403, 4404, 4405, 4406, 4407, 5101, 5103,
    5104, 5105, 5106, 5201, 5202, 5301, 5401, 5402, 6101, 6102, 6103, 6104, 6105, 6201, 6202, 6203, 6302,
    6401, 6402, 6501, 6502, 7101, 7102, 7103, 7201, 7202, 8101, 8102, 8103, 8104, 8201, 8202, 8203, 8204,
    8205, 8206, 9101, 9102, 9103, 9201,
];

/// The features for which the validator gave `UNKNOWN_FEATURE` when format version 1 was first released, and
/// no longer does. A stored spec with one of them may go on listing that code.
const SINCE_KNOWN: [&str; 5] =
    ["checkpointProtection", "materializePartitionColumns", "collations", "geospatial", "timestampNanos"];

/// What one spec claims. Most claim nothing, and their tables are not opened again.
pub(super) struct SpecClaims<'a> {
    spec: &'a Spec,
    /// The first place where the author writes to the table directly, if its answers are to be checked.
    edit: Option<Span>,
    /// Where the spec has `diagnostics`. One without them says nothing of the validator.
    diagnostics: Option<Span>,
}

impl<'a> SpecClaims<'a> {
    /// Finds what the spec claims, or gives `None` if there is nothing to check.
    pub fn of(table: &'a TableSpec) -> Option<Self> {
        let edit = if table.gives_answers { first_edit(&table.spec) } else { None };
        let claims = Self { spec: &table.spec, edit, diagnostics: table.diagnostics_span };
        (claims.edit.is_some() || claims.diagnostics.is_some()).then_some(claims)
    }

    /// Notes each claim that is false of the finished Delta table in `root`.
    pub fn check(
        &self,
        root: &Path,
        log: &Log,
        changes: &[Change],
        checks: &[AnsweredCheck],
        mistakes: &mut Mistakes,
    ) -> Result<()> {
        let mut report = None;
        if let Some(span) = self.diagnostics {
            let report = report.insert(validate_built(root, log)?);
            mistakes.keep(self.check_diagnostics(report, log, span));
        }
        let Some(span) = self.edit else { return Ok(()) };
        if let Some(mistake) = first_outside_path(root, self.spec, log)? {
            mistakes.add(mistake);
            return Ok(());
        }
        let read_back = ReadBack::open(root, log, changes);
        if let Some(mistake) = read_back.first_wrong_answer(checks, span)? {
            mistakes.add(mistake);
        }
        if let Some(planned) = checks.iter().find(|planned| read_back.is_answerable_refusal(&planned.check)) {
            let report = match report {
                Some(report) => report,
                None => validate_built(root, log)?,
            };
            // dat's reader overlooks faults that others may refuse, so the validator must find none either.
            if !report.codes().into_iter().any(|code| may_stop_a_read(code, planned.check.level)) {
                let message = format!("`{}` must fail, but the table as edited can be read", planned.name);
                mistakes.add(
                    Mistake::new(codes::EXPECT_FAILED, span, message)
                        .help("make the edit break the table, or expect no error"),
                );
            }
        }
        Ok(())
    }

    fn check_diagnostics(&self, report: &Report, log: &Log, span: Span) -> Result<(), Mistake> {
        // A code that does not parse has been reported.
        let mut listed: BTreeSet<Code> =
            self.spec.diagnostics.iter().filter_map(|code| code.parse().ok()).collect();
        let given: BTreeSet<Code> = report.codes().into_iter().collect();
        if !given.contains(&metadata::UNKNOWN_FEATURE) && has_feature_since_known(log) {
            listed.remove(&metadata::UNKNOWN_FEATURE);
        }
        let unlisted: Vec<&Code> =
            given.difference(&listed).filter(|code| FIRST_CODES.contains(&code.number)).collect();
        if unlisted.is_empty() && listed.is_subset(&given) {
            return Ok(());
        }
        let mut message = format!(
            "`dat validate` gives [{}] for the table, not [{}]",
            given.iter().join(", "),
            listed.iter().join(", ")
        );
        let mut serious = report.diagnostics.iter().filter(|diagnostic| diagnostic.severity > Severity::Info);
        if let Some(first) = serious.find(|diagnostic| unlisted.contains(&&diagnostic.code)) {
            message += &format!("; {} is at {}: {}", first.code, first.location, first.message);
        }
        Err(Mistake::new(codes::WRONG_DIAGNOSTICS, span, message)
            .help("correct the list, or what the spec does to the table"))
    }
}

fn validate_built(root: &Path, log: &Log) -> Result<Report> {
    validate::diagnose(root, log.catalog_answer().as_ref(), &validate::ValidateOptions::default())
}

fn has_feature_since_known(log: &Log) -> bool {
    for action in log.commits.iter().flat_map(|commit| &commit.actions) {
        if let Action::Protocol(protocol) = action
            && protocol.features().iter().any(|name| SINCE_KNOWN.contains(&split_ending(name).0))
        {
            return true;
        }
    }
    false
}

/// Whether a fault of this code is a reason for a read to fail.
fn may_stop_a_read(code: Code, level: Level) -> bool {
    // No reader has to hold statistics to the rows, so such a fault cannot oblige one to refuse.
    let is_of_statistics =
        code.parent().is_some_and(|parent| [files::STATS, data::STATISTICS, data::FOOTER].contains(&parent));
    level != Level::Must || !is_of_statistics
}

/// Where the spec first puts something in the table that the model does not interpret.
fn first_edit(spec: &Spec) -> Option<Span> {
    let mut spans: Vec<Span> = spec.tamper.iter().map(|edit| edit.span).collect();
    spans.extend(spec.commits.0.iter().flat_map(|commit| &commit.actions).map(|action| action.span));
    spans.extend(reader_metadata_in(&spec.schema));
    spans.extend(hidden_column_name_in(&spec.properties));
    for commit in &spec.commits.0 {
        let mut alterations: Vec<&At<Alteration>> = commit.evolve.iter().flat_map(|steps| &steps.0).collect();
        match commit.operation.as_deref() {
            Some(Operation::Alter(steps)) => alterations.extend(&steps.0),
            Some(Operation::Overwrite(overwrite)) => {
                spans.extend(overwrite.0.schema.as_deref().and_then(reader_metadata_in))
            }
            _ => {}
        }
        for alteration in alterations {
            match &alteration.value {
                Alteration::AddColumns(columns) => spans.extend(reader_metadata_in(columns)),
                Alteration::SetProperties(properties) => spans.extend(hidden_column_name_in(properties)),
                _ => {}
            }
        }
    }
    spans.first().copied()
}

fn reader_metadata_in(columns: &ColumnSpecs) -> Option<Span> {
    let column = columns
        .0
        .iter()
        .find(|column| READER_METADATA.iter().any(|key| column.field.metadata.contains_key(*key)))?;
    Some(column.span)
}

/// A name for one of row tracking's hidden columns could be that of another column.
fn hidden_column_name_in(properties: &[(At<String>, At<String>)]) -> Option<Span> {
    let names = [keys::ROW_ID_COLUMN, keys::ROW_COMMIT_VERSION_COLUMN];
    properties.iter().find(|(key, _)| names.contains(&key.as_str())).map(|(key, _)| key.span)
}
