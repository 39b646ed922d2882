//! `dat validate`.

mod catalog;
mod convert;
mod input;
mod print;

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use itertools::Itertools;

use self::input::{InputType, ValidateInputs};
use self::print::print_report;
use super::console::{say, say_on_stderr};
use super::{CommandOutcome, explain};
use crate::build::check_specs;
use crate::diagnostic::{Code, Severity};
use crate::error::{Error, Result};
use crate::files;
use crate::report::validation::{ValidationFormat, ValidationReports};
use crate::spec;
use crate::text::without_credentials;
use crate::validate::{Levels, Report, ValidateOptions, Validity};

const EXAMPLES: &str = "Examples:
  dat validate warehouse/orders
  dat validate s3://bucket/orders --log-only --mode strict
  dat validate warehouse/orders --mode ignore --out-file orders.html
  dat validate warehouse/orders --catalog answer.json
  dat validate main.sales.orders --catalog https://unity.example.com
  dat validate specs/
  dat validate orders.yaml --mode convert --out-file orders.json";

/// Say whether Delta tables or specs are valid, and exactly where they are not
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ValidateArgs {
    /// A table's folder, an s3:// URL, a spec file or a folder of specs
    #[arg(value_name = "PATH", required_unless_present = "help_diagnostics")]
    paths: Vec<PathBuf>,
    /// What the paths are, instead of going by what is there
    #[arg(long, value_enum, value_name = "TYPE")]
    in_type: Option<InputType>,
    /// What makes the command fail
    #[arg(long, value_enum, default_value_t = ValidateMode::Loose)]
    mode: ValidateMode,
    /// For catalog-managed tables: a file with the catalog's answer, or the URL of a Unity Catalog. With a URL, each
    /// PATH is a name such as main.sales.orders, and the token comes from DAT_CATALOG_TOKEN
    #[arg(long, value_name = "FILE|URL")]
    catalog: Option<PathBuf>,
    /// Check only the log, and open no data file
    #[arg(long)]
    log_only: bool,
    /// Judge this version of a table as if it were the latest
    #[arg(long, value_name = "N")]
    at_version: Option<u64>,
    /// Open files that the log places outside the table's root
    #[arg(long)]
    follow_outside: bool,
    /// Keep a code, and those under it, between two of info, warning and error
    #[arg(long, num_args = 3, value_names = ["CODE", "MIN", "MAX"])]
    diagnostic_level: Vec<String>,
    /// How diagnostics are printed
    #[arg(long, value_enum, default_value_t = DiagnosticFormat::Text)]
    format: DiagnosticFormat,
    /// Write the report as .json, .yaml or .html, but only if the exit code is 0
    #[arg(long, value_name = "FILE")]
    out_file: Option<PathBuf>,
    /// Also show infos, and the verdict on valid input
    #[arg(long, short)]
    verbose: bool,
    /// List every diagnostic, and not just the first ten of each code
    #[arg(long)]
    all: bool,
    /// Print the tree of diagnostic codes
    #[arg(long)]
    help_diagnostics: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ValidateMode {
    /// Errors
    Loose,
    /// Errors and warnings
    Strict,
    /// Nothing that is found
    Ignore,
    /// Do not validate: rewrite one spec between YAML and JSON
    Convert,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum DiagnosticFormat {
    /// For people, on standard error
    Text,
    /// The whole report on standard output, whatever the verdict
    Json,
}

impl ValidateMode {
    fn fails_on(self, verdict: Validity) -> bool {
        match self {
            Self::Loose => verdict == Validity::Invalid,
            Self::Strict => verdict != Validity::Valid,
            Self::Ignore | Self::Convert => false,
        }
    }
}

/// The `--out-file`, and the format that its name asks for.
#[derive(Clone, Copy)]
struct OutFile<'a> {
    path: &'a Path,
    format: ValidationFormat,
}

impl<'a> OutFile<'a> {
    fn named(path: &'a Path) -> Result<Self> {
        let format = match extension(path).as_str() {
            "json" => ValidationFormat::Json,
            "yaml" | "yml" => ValidationFormat::Yaml,
            "html" | "htm" => ValidationFormat::Html,
            _ => {
                return Err(Error::usage(format!(
                    "--out-file {} must end in .json, .yaml or .html",
                    path.display()
                )));
            }
        };
        Ok(Self { path, format })
    }
}

/// Validates the tables and the specs, or converts one spec.
pub(super) fn run(args: ValidateArgs) -> Result<CommandOutcome> {
    if args.help_diagnostics {
        return Ok(explain::print_tree());
    }
    let out = args.out_file.as_deref().map(OutFile::named).transpose()?;
    if args.mode == ValidateMode::Convert {
        return convert::run(&args.paths, out);
    }
    let options = args.options()?;
    let inputs = match &args.catalog {
        Some(catalog) => catalog::resolve(catalog, &args.paths, args.in_type)?,
        None => ValidateInputs::sort(&args.paths, args.in_type)?,
    };
    if let Some(out) = out {
        let mut read = spec::find(&inputs.specs, &|_| false)?;
        read.extend(args.catalog.clone());
        files::check_destination(out.path, &read)?;
        files::check_replaces_own_kind(out.path, "a report of dat validate", "reports")?;
    }

    let reports = validate_all(&inputs, &options, &args)?;
    if args.format == DiagnosticFormat::Json {
        say(reports.render(ValidationFormat::Json, &options)?.trim_end());
    }
    let fails = args.mode.fails_on(reports.verdict);
    if let Some(out) = out {
        if fails {
            let path = out.path.display();
            say_on_stderr(format_args!(
                "{path} was not written; with --mode ignore it is, whatever the verdict"
            ));
        } else {
            files::replace(out.path, reports.render(out.format, &options)?)?;
        }
    }
    Ok(CommandOutcome::failed_if(fails))
}

/// Makes a report for each table and one for all the specs, and prints each as soon as it is made.
fn validate_all(
    inputs: &ValidateInputs,
    options: &ValidateOptions,
    args: &ValidateArgs,
) -> Result<ValidationReports> {
    let prints_text = args.format == DiagnosticFormat::Text;
    let mut reports = Vec::new();
    for table in &inputs.tables {
        let report = table.validate(options)?;
        if prints_text {
            print_report(&report, Path::new(&report.input), args.verbose, args.all);
        }
        reports.push(report);
    }
    if !inputs.specs.is_empty() {
        let paths = inputs.specs.iter().map(|path| path.display()).join(" ");
        let report = Report::of(without_credentials(&paths), check_specs(&inputs.specs)?, &options.levels);
        if prints_text {
            print_report(&report, Path::new(""), args.verbose, args.all);
        }
        reports.push(report);
    }
    Ok(ValidationReports::new(reports))
}

impl ValidateArgs {
    fn options(&self) -> Result<ValidateOptions> {
        let mut levels = Levels::default();
        // Clap has made sure that the words come in threes.
        let (triples, _) = self.diagnostic_level.as_chunks();
        for [code, lowest, highest] in triples {
            let code = code.parse::<Code>().map_err(|cause| Error::usage(cause.to_string()))?;
            levels.set(code, parse_severity(lowest)?, parse_severity(highest)?)?;
        }
        Ok(ValidateOptions {
            log_only: self.log_only,
            at_version: self.at_version,
            follow_outside: self.follow_outside,
            levels,
            every_info: self.all,
        })
    }
}

fn parse_severity(word: &str) -> Result<Severity> {
    serde_json::from_value(word.into())
        .map_err(|_| Error::usage(format!("`{word}` is not a level: expected info, warning or error")))
}

/// The ending of a file's name, in lower case and without the dot.
fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
