//! `dat validate`.

mod catalog;
mod convert;
mod input;
mod print;
mod progress;
mod run;
mod shards;
mod summary;
mod warehouse;

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use self::input::{InputType, ValidateInputs};
use self::print::print_report;
use self::progress::ProgressDisplay;
use super::console::{say, say_on_stderr};
use super::{CommandOutcome, explain};
use crate::diagnostic::{Code, Severity};
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::report::validation::{ValidationFormat, ValidationReports};
use crate::shard::Shard;
use crate::spec;
use crate::text::count;
use crate::validate::{Levels, Progress, Report, ValidateOptions, Validity};

const EXAMPLES: &str = "Examples:
  dat validate warehouse/orders
  dat validate s3://bucket/orders --log-only --mode strict
  dat validate abfss://container@account.dfs.core.windows.net/orders
  dat validate warehouse/orders --mode ignore --out-file orders.html
  dat validate warehouse/orders --catalog answer.json
  dat validate main.sales.orders --catalog https://unity.example.com
  dat validate s3://bucket/warehouse --quick
  dat validate s3://bucket/orders --at-version 812 --shard 2/4 --out-file shard-2.json
  dat validate --merge shard-1.json shard-2.json shard-3.json shard-4.json
  dat validate specs/
  dat validate orders.yaml --mode convert --out-file orders.json";

/// Say whether Delta tables or specs are valid, and exactly where they are not
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ValidateArgs {
    /// The folder or URL of a table or of a warehouse of tables, a spec file or a folder of specs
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
    /// Check the log, and only that the data and vector files are there and have the right sizes
    #[arg(long, conflicts_with = "log_only")]
    quick: bool,
    /// Check the Kth of N shares of a table's files, and write what is found to --out-file
    #[arg(long, value_name = "K/N", conflicts_with_all = ["log_only", "mode", "format"])]
    shard: Option<Shard>,
    /// Give a table's report from those of all its shards, which the PATHs name
    #[arg(long, conflicts_with_all = [
        "shard", "in_type", "catalog", "log_only", "quick", "at_version", "follow_outside", "diagnostic_level",
    ])]
    merge: bool,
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
    /// Do not show how far a long run has come
    #[arg(long)]
    no_progress: bool,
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
    let mut display = ProgressDisplay::new(!args.no_progress);
    if args.merge {
        check_out_file(out, &args.paths)?;
        let (report, options) = shards::merge(&args.paths, &mut display)?;
        args.print(&report, Path::new(&report.input));
        return args.finish(&ValidationReports::new(vec![report], Vec::new()), &options, out);
    }
    let options = args.options()?;
    let inputs = match &args.catalog {
        Some(catalog) => catalog::resolve(catalog, &args.paths, args.in_type)?,
        None => {
            display.during("looking for tables", None, || ValidateInputs::sort(&args.paths, args.in_type))?
        }
    };
    if let Some(shard) = args.shard {
        shards::check(shard, inputs, &options, out, &mut display)?;
        return Ok(CommandOutcome::Fine);
    }
    if inputs.has_warehouse && args.at_version.is_some() {
        return Err(Error::usage(
            "--at-version is for a table, and each table of a warehouse has its own versions",
        ));
    }
    if out.is_some() {
        let mut read = spec::find(&inputs.specs, &|_| false)?;
        read.extend(args.catalog.clone());
        check_out_file(out, &read)?;
    }
    let reports = run::validate_all(inputs, &options, &args, &mut display)?;
    args.finish(&reports, &options, out)
}

/// Fails if the report would replace one of the files that the command reads, or another that must stay.
fn check_out_file(out: Option<OutFile>, read: &[PathBuf]) -> Result<()> {
    let Some(out) = out else { return Ok(()) };
    files::check_destination(out.path, read)?;
    files::check_replaces_own_kind(out.path, "a report of dat validate", "reports")
}

impl ValidateArgs {
    /// Prints a report for people, unless JSON is asked for. Its file names are relative to `root`.
    fn print(&self, report: &Report, root: &Path) {
        if self.format == DiagnosticFormat::Text {
            print_report(report, root, self.verbose, self.all);
        }
    }

    /// Prints the JSON, writes the `--out-file`, and decides the exit code.
    fn finish(
        &self,
        reports: &ValidationReports,
        options: &ValidateOptions,
        out: Option<OutFile>,
    ) -> Result<CommandOutcome> {
        if self.format == DiagnosticFormat::Json {
            say(reports.render(ValidationFormat::Json, options)?.trim_end());
        }
        if !reports.unchecked.is_empty() {
            let tables = count(reports.unchecked.len(), "table");
            let unwritten = out.map(|out| format!(", so {} was not written", out.path.display()));
            let message = format!("{tables} could not be checked{}", unwritten.unwrap_or_default());
            return Err(Error::new(ErrorKind::Io, message));
        }
        let fails = self.mode.fails_on(reports.verdict);
        if let Some(out) = out {
            if fails {
                let path = out.path.display();
                say_on_stderr(format_args!(
                    "{path} was not written; with --mode ignore it is, whatever the verdict"
                ));
            } else {
                files::replace(out.path, reports.render(out.format, options)?)?;
            }
        }
        Ok(CommandOutcome::failed_if(fails))
    }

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
            quick: self.quick,
            at_version: self.at_version,
            follow_outside: self.follow_outside,
            levels,
            every_info: self.all,
            progress: Progress::default(),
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
