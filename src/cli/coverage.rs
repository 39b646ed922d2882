//! `dat coverage`.

use std::path::Path;

use include_dir::Dir;
use itertools::Itertools;

use super::console::{print_json, say, say_on_stderr};
use super::specs::{FoundSpecs, SpecArgs};
use super::{CommandOutcome, ListFormat, report_mistakes};
use crate::build::on_threads;
use crate::coverage::requirements::{Binds, Requirement};
use crate::error::Result;
use crate::review::coverage::{Coverage, CoverageStatus, RequirementCoverage, check_ids};
use crate::text::{count, widest};

const EXAMPLES: &str = "Examples:
  dat coverage
  dat coverage deletion_vectors
  dat coverage specs/ --check
  dat coverage --format json";

/// How many of a requirement's specs the text names.
const NAMED_SPECS: usize = 4;

/// Show which specs cover each requirement of the protocol
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CoverageArgs {
    #[command(flatten)]
    specs: SpecArgs,
    /// Print only the totals, and fail if a reader rule that a table can exercise has no spec
    #[arg(long)]
    check: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: ListFormat,
}

/// Prints the coverage. With `--check`, a reader rule without a spec fails the command.
pub(super) fn run(args: CoverageArgs, standard: &Dir) -> Result<CommandOutcome> {
    let FoundSpecs { mut plan, names_tables } = on_threads(0, || args.specs.load(&[], standard))?;
    check_ids(&mut plan);
    let coverage = Coverage::of(&plan);
    match args.format {
        ListFormat::Json => print_json(&coverage)?,
        ListFormat::Text if args.check => print_totals(&coverage),
        ListFormat::Text => {
            let mut entries: Vec<_> = coverage.requirements.iter().collect();
            if names_tables {
                entries.retain(|entry| entry.status == CoverageStatus::Covered);
            }
            print_requirements(&entries);
            print_totals(&coverage);
        }
    }
    let mut outcome = report_mistakes(&plan);
    if args.check {
        for gap in coverage.gaps() {
            say_on_stderr(format_args!("uncovered: {}: {} ({})", gap.id, gap.statement, basis_of(gap)));
            outcome = CommandOutcome::Failed;
        }
    }
    Ok(outcome)
}

fn print_requirements(entries: &[&RequirementCoverage]) {
    let width = widest(entries.iter().map(|entry| &entry.requirement.id));
    for area in entries.chunk_by(|a, b| a.requirement.area == b.requirement.area) {
        say(&area[0].requirement.area);
        for entry in area {
            let binds = match entry.requirement.binds {
                Some(Binds::Readers) => "R",
                Some(Binds::Writers) => "W",
                Some(Binds::Both) => "RW",
                None => "",
            };
            say(format_args!("  {:width$} {binds:2}  {}", entry.requirement.id, entry.requirement.statement));
            say(format_args!("  {:width$}     {}", "", basis_of(entry.requirement)));
            say(format_args!("  {:width$}     -> {}", "", cover_of(entry)));
        }
        say("");
    }
}

/// What a requirement rests on, with the address of its section.
fn basis_of(requirement: &Requirement) -> String {
    match requirement.link() {
        Some(link) => format!("{}: {link}", requirement.basis()),
        None => requirement.basis(),
    }
}

/// The specs that cover a requirement, or why there are none.
fn cover_of(entry: &RequirementCoverage) -> String {
    if matches!(entry.status, CoverageStatus::Covered) {
        name_specs(entry)
    } else if let Some(reason) = &entry.requirement.untestable {
        format!("no table can exercise it: {reason}")
    } else if entry.requirement.binds_readers() {
        "UNCOVERED".to_owned()
    } else {
        "no spec".to_owned()
    }
}

fn name_specs(entry: &RequirementCoverage) -> String {
    let stems = entry.specs.iter().filter_map(|spec| Path::new(spec).file_stem()?.to_str());
    let mut names = stems.take(NAMED_SPECS).join(", ");
    if entry.specs.len() > NAMED_SPECS {
        names += &format!(" and {} more", entry.specs.len() - NAMED_SPECS);
    }
    names
}

fn print_totals(coverage: &Coverage) {
    let Coverage { reader_rules: readers, writer_rules: writers, notes, .. } = coverage;
    say(format_args!(
        "{}: {} covered, {} that no table can exercise, {} uncovered",
        count(readers.total, "reader rule"),
        readers.covered,
        readers.untestable,
        readers.uncovered
    ));
    say(format_args!("{}: {} covered", count(writers.total, "writer rule"), writers.covered));
    say(format_args!("{}: {} covered", count(notes.total, "note"), notes.covered));
}
