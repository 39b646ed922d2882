//! Validates each table of a command line in turn, and then its specs.

use std::path::Path;

use itertools::Itertools;

use super::input::{TableInput, ValidateInputs};
use super::progress::ProgressDisplay;
use super::summary::print_summary;
use super::{DiagnosticFormat, ValidateArgs};
use crate::build::check_specs;
use crate::cli::console::say_on_stderr;
use crate::error::{Error, Result};
use crate::reader::again_if_changed;
use crate::report::validation::{UncheckedInput, ValidationReports};
use crate::text::without_credentials;
use crate::validate::{self, Recheck, Report, ValidateOptions, Validity};

/// Makes a report for each table and one for all the specs, and prints each as soon as it is made. A table that
/// cannot be read ends the command only if it is all that was asked for.
pub(super) fn validate_all(
    mut inputs: ValidateInputs,
    options: &ValidateOptions,
    args: &ValidateArgs,
    display: &mut ProgressDisplay,
) -> Result<ValidationReports> {
    let is_one_input = args.paths.len() == 1 && !inputs.has_warehouse;
    let mut unchecked = Vec::new();
    for (folder, error) in std::mem::take(&mut inputs.unlisted) {
        if is_one_input {
            return Err(error);
        }
        unchecked.push(pass_over(&folder.display().to_string(), &error));
    }
    let mut reports = Vec::new();
    for (index, table) in inputs.tables.iter().enumerate() {
        let label = match inputs.tables.len() {
            1 => table.name(),
            total => format!("table {} of {total}, {}", index + 1, table.name()),
        };
        match display.during(&label, Some(&options.progress), || validate_table(table, options)) {
            Ok(report) => {
                args.print(&report, Path::new(&report.input));
                reports.push(report);
            }
            Err(error) if is_one_input => return Err(error),
            Err(error) => unchecked.push(pass_over(&table.name(), &error)),
        }
    }
    let tables = reports.len();
    if !inputs.specs.is_empty() {
        reports.push(validate_specs(&inputs, options, args)?);
    }
    if inputs.has_warehouse && args.format == DiagnosticFormat::Text {
        print_summary(&reports[..tables], &unchecked);
    }
    Ok(ValidationReports::new(reports, unchecked))
}

fn validate_table(table: &TableInput, options: &ValidateOptions) -> Result<Report> {
    let mut recheck = Recheck::default();
    again_if_changed(|| {
        let (root, answer) = table.resolve()?;
        let report = validate::table_in_catalog(root, answer.as_ref(), options)?;
        recheck.against_catalog(&report, || Ok(table.resolve()?.1 != answer))?;
        Ok(report)
    })
}

/// Says why an input cannot be checked, so that the command can go on to the next.
fn pass_over(input: &str, error: &Error) -> UncheckedInput {
    let (input, error) = (without_credentials(input), without_credentials(&error.to_string()));
    say_on_stderr(format_args!("error: {input} could not be checked: {error}"));
    UncheckedInput { input, error }
}

fn validate_specs(inputs: &ValidateInputs, options: &ValidateOptions, args: &ValidateArgs) -> Result<Report> {
    let paths = inputs.specs.iter().map(|path| path.display()).join(" ");
    let report = Report::of(without_credentials(&paths), check_specs(&inputs.specs)?, &options.levels);
    args.print(&report, Path::new(""));
    if report.verdict != Validity::Valid {
        for folder in &inputs.ambiguous {
            say_on_stderr(format_args!(
                "{} was taken for specs because it has YAML files; --in-type warehouse validates its tables",
                folder.display()
            ));
        }
    }
    Ok(report)
}
