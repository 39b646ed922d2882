//! `dat validate`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::Serialize;

use super::console::say_verbatim;
use super::{CommandOutcome, complain, count, explain, print_diagnostics, say};
use crate::build::check_specs;
use crate::diagnostic::Severity;
use crate::error::{Error, OnPath, Result};
use crate::files;
use crate::protocol::names::LOG_FOLDER;
use crate::reader::store::is_url;
use crate::report::validation;
use crate::spec::convert::Syntax;
use crate::spec::{self, SpecFile};
use crate::text::without_credentials;
use crate::validate::{self, Levels, Report, ValidateOptions, Validity};

const EXAMPLES: &str = "Examples:
  dat validate warehouse/orders
  dat validate s3://bucket/orders --log-only --mode strict
  dat validate warehouse/orders --mode ignore --out-file orders.html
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
    in_type: Option<InType>,
    /// What makes the command fail
    #[arg(long, value_enum, default_value_t = Mode::Loose)]
    mode: Mode,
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
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Write the report as .json, .yaml or .html, but only if the exit code is 0
    #[arg(long, value_name = "FILE")]
    out_file: Option<PathBuf>,
    /// Also show infos, and the verdict on valid input
    #[arg(long, short)]
    verbose: bool,
    /// Print the tree of diagnostic codes
    #[arg(long)]
    help_diagnostics: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum InType {
    Table,
    Spec,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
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
enum Format {
    /// For people, on standard error
    Text,
    /// The whole report on standard output, whatever the verdict
    Json,
}

#[derive(Clone, Copy, PartialEq)]
enum OutType {
    Json,
    Yaml,
    Html,
}

#[derive(Serialize)]
struct Reports {
    verdict: Validity,
    reports: Vec<Report>,
}

pub fn run(args: ValidateArgs) -> Result<CommandOutcome> {
    if args.help_diagnostics {
        return explain::print_tree();
    }
    let out = args.out_file.as_deref().map(|path| OutType::of(path).map(|kind| (path, kind))).transpose()?;
    if args.mode == Mode::Convert {
        return convert(&args.paths, out);
    }
    let options = ValidateOptions {
        log_only: args.log_only,
        at_version: args.at_version,
        follow_outside: args.follow_outside,
        levels: levels(&args.diagnostic_level)?,
    };
    let (mut tables, mut specs) = (Vec::new(), Vec::new());
    for path in &args.paths {
        match args.in_type.map_or_else(|| InType::of(path), Ok)? {
            InType::Table => tables.push(path),
            InType::Spec => specs.push(path.clone()),
        }
    }
    if let Some((path, _)) = out {
        files::check_destination(path, &spec::find(&specs, &|_| false)?)?;
        files::check_replaces_own_kind(path, "a report of dat validate", "reports")?;
    }
    let mut reports = Vec::new();
    for table in tables {
        let report = validate::table(table, &options)?;
        args.print(&report, Path::new(&report.input));
        reports.push(report);
    }
    if !specs.is_empty() {
        let input = specs.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(" ");
        let report = Report::of(without_credentials(&input), check_specs(&specs)?, &options.levels);
        args.print(&report, Path::new(""));
        reports.push(report);
    }
    let all = Reports {
        verdict: reports.iter().map(|report| report.verdict).max().unwrap_or(Validity::Valid),
        reports,
    };
    if args.format == Format::Json {
        say(all.render(OutType::Json, &options)?.trim_end());
    }
    let fails = match args.mode {
        Mode::Loose => all.verdict == Validity::Invalid,
        Mode::Strict => all.verdict != Validity::Valid,
        Mode::Ignore | Mode::Convert => false,
    };
    if let Some((path, kind)) = out {
        if fails {
            let path = path.display();
            complain(format_args!("{path} was not written; with --mode ignore it is, whatever the verdict"));
        } else {
            files::replace(path, all.render(kind, &options)?)?;
        }
    }
    Ok(if fails { CommandOutcome::Failed } else { CommandOutcome::Fine })
}

fn convert(paths: &[PathBuf], out: Option<(&Path, OutType)>) -> Result<CommandOutcome> {
    let path = match paths {
        [path] if !path.is_dir() => path,
        _ => return Err(Error("--mode convert takes one spec file".to_owned())),
    };
    let syntax = match out {
        Some((_, OutType::Html)) => return Err(Error("--mode convert writes .json or .yaml".to_owned())),
        Some((_, OutType::Json)) => Syntax::Json,
        None if extension(path) != "json" => Syntax::Json,
        _ => Syntax::Yaml,
    };
    if let Some((out, _)) = out {
        check_conversion_target(out, path)?;
    }
    match (spec::convert::convert(&SpecFile::read(path)?, syntax), out) {
        (Ok(text), Some((out, _))) => files::replace(out, text)?,
        (Ok(text), None) => say_verbatim(&text),
        (Err(diagnostics), _) => {
            print_diagnostics(&diagnostics);
            return Ok(CommandOutcome::Failed);
        }
    }
    Ok(CommandOutcome::Fine)
}

/// A conversion may replace an earlier conversion of the same spec, and no other file.
fn check_conversion_target(out: &Path, spec: &Path) -> Result<()> {
    files::check_destination(out, &[spec])?;
    if out.exists() && out.file_stem() != spec.file_stem() {
        return Err(Error(format!(
            "will not write {}: it is there already, and is not named after {}. Choose another name",
            out.display(),
            spec.display()
        )));
    }
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

impl ValidateArgs {
    /// `root` is what the report's file names are relative to.
    fn print(&self, report: &Report, root: &Path) {
        if self.format != Format::Text {
            return;
        }
        let is_shown = |severity| self.verbose || severity > Severity::Info;
        let mut shown: Vec<_> =
            report.diagnostics.iter().filter(|found| is_shown(found.severity)).cloned().collect();
        for found in shown.iter_mut().filter(|found| !is_url(&found.location.file)) {
            found.location.file = root.join(&found.location.file).display().to_string();
        }
        print_diagnostics(&shown);
        for omitted in report.omitted.iter().filter(|omitted| is_shown(omitted.severity)) {
            let (severity, code) = (omitted.severity.name(), omitted.code);
            complain(format_args!(
                "{severity}[{code}]: {} more of this kind: {}\n",
                omitted.count, code.title
            ));
        }
        let totals = [Severity::Error, Severity::Warning, Severity::Info]
            .into_iter()
            .filter(|severity| is_shown(*severity));
        let totals = totals.filter(|severity| report.count(*severity) > 0);
        let totals: String = totals
            .map(|severity| format!(", {}", count(report.count(severity) as usize, severity.name())))
            .collect();
        match shown.first() {
            Some(first) => complain(format_args!(
                "{}: {}{totals} (see `dat explain {}`)",
                report.input,
                report.verdict.name(),
                first.code
            )),
            None if self.verbose => complain(format_args!("{}: valid", report.input)),
            None => {}
        }
    }
}

impl Reports {
    fn render(&self, kind: OutType, options: &ValidateOptions) -> Result<String> {
        let failed = |cause: &dyn std::fmt::Display| Error(format!("cannot write the report: {cause}"));
        match kind {
            OutType::Json => {
                serde_json::to_string_pretty(self).map(|json| json + "\n").map_err(|cause| failed(&cause))
            }
            OutType::Yaml => serde_yaml::to_string(self).map_err(|cause| failed(&cause)),
            OutType::Html => validation::page(&self.reports, options),
        }
    }
}

fn extension(path: &Path) -> String {
    path.extension().and_then(OsStr::to_str).unwrap_or_default().to_ascii_lowercase()
}

impl OutType {
    fn of(path: &Path) -> Result<Self> {
        match extension(path).as_str() {
            "json" => Ok(Self::Json),
            "yaml" | "yml" => Ok(Self::Yaml),
            "html" | "htm" => Ok(Self::Html),
            _ => Err(Error(format!("--out-file {} must end in .json, .yaml or .html", path.display()))),
        }
    }
}

impl InType {
    fn of(path: &Path) -> Result<Self> {
        if path.to_str().is_some_and(is_url) || path.join(LOG_FOLDER).symlink_metadata().is_ok() {
            return Ok(Self::Table);
        }
        path.metadata().on_path("open", path)?;
        let (mut has_json, mut table) = (false, None);
        for entry in walkdir::WalkDir::new(path).sort_by_file_name().into_iter().flatten() {
            match entry.path().ancestors().find(|folder| folder.ends_with(LOG_FOLDER)) {
                Some(log) => _ = table.get_or_insert_with(|| folder_of(log).to_owned()),
                None if extension(entry.path()) == "json" => has_json = true,
                None if spec::is_spec_name(entry.path()) => return Ok(Self::Spec),
                None => {}
            }
        }
        // JSON beside a table is more likely to describe it than to be a spec.
        if let Some(table) = table {
            return Err(Error(format!(
                "{} is not a table's folder; {} is one",
                path.display(),
                table.display()
            )));
        }
        match (has_json, path.is_dir()) {
            (true, _) => Ok(Self::Spec),
            (false, true) => Ok(Self::Table),
            (false, false) => Err(Error(format!(
                "{} is neither a table's folder nor a .yaml, .yml or .json spec; --in-type spec reads it as a spec",
                path.display()
            ))),
        }
    }
}

fn levels(words: &[String]) -> Result<Levels> {
    let severity = |word: &String| {
        let known = [Severity::Info, Severity::Warning, Severity::Error]
            .into_iter()
            .find(|known| known.name() == word);
        known.ok_or_else(|| Error(format!("`{word}` is not a level: expected info, warning or error")))
    };
    let mut levels = Levels::default();
    for [code, lowest, highest] in words.as_chunks().0 {
        levels.set(code.parse().map_err(Error)?, severity(lowest)?, severity(highest)?)?;
    }
    Ok(levels)
}
