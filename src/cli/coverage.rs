//! `dat coverage`.

use std::path::{Path, PathBuf};

use super::{CommandOutcome, Listing, complain, count, print_json, report_mistakes, say};
use crate::build::{BuildPlan, on_threads};
use crate::coverage::requirements::{self, Binds};
use crate::coverage::{Coverage, CoverageStatus, RequirementCoverage};
use crate::error::Result;

const EXAMPLES: &str = "Examples:
  dat coverage
  dat coverage specs/ --check
  dat coverage --format json";

/// How many of a requirement's specs the text names.
const NAMED_SPECS: usize = 4;

/// Show which specs cover each requirement of the protocol
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CoverageArgs {
    /// Spec files, or folders to search for them
    #[arg(value_name = "PATH", default_value = "specs")]
    paths: Vec<PathBuf>,
    /// Print only the totals, and fail if a reader rule that a table can exercise has no spec
    #[arg(long)]
    check: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Listing,
}

pub fn run(args: CoverageArgs) -> Result<CommandOutcome> {
    let mut plan = on_threads(0, || BuildPlan::load(&args.paths, None, &[]))?;
    requirements::check_ids(&mut plan);
    let coverage = Coverage::of(&plan);
    match args.format {
        Listing::Json => print_json(&coverage)?,
        Listing::Text if args.check => print_totals(&coverage),
        Listing::Text => {
            print_requirements(&coverage.requirements);
            print_totals(&coverage);
        }
    }
    let verdict = report_mistakes(&plan);
    let gaps: Vec<_> = coverage.gaps().filter(|_| args.check).collect();
    gaps.iter().for_each(|gap| complain(format_args!("uncovered: {}: {}", gap.id, gap.statement)));
    Ok(if gaps.is_empty() { verdict } else { CommandOutcome::Failed })
}

fn print_requirements(entries: &[RequirementCoverage]) {
    let width = entries.iter().map(|entry| entry.requirement.id.len()).max().unwrap_or_default();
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
            say(format_args!("  {:width$}     -> {}", "", cover_of(entry)));
        }
        say("");
    }
}

fn cover_of(entry: &RequirementCoverage) -> String {
    match (entry.status, &entry.requirement.untestable) {
        (CoverageStatus::Covered, _) => {
            let stems = entry.specs.iter().filter_map(|spec| Path::new(spec).file_stem()?.to_str());
            let named = stems.take(NAMED_SPECS).collect::<Vec<_>>().join(", ");
            match entry.specs.len().saturating_sub(NAMED_SPECS) {
                0 => named,
                rest => format!("{named} and {rest} more"),
            }
        }
        (_, Some(reason)) => format!("no table can exercise it: {reason}"),
        _ if entry.requirement.binds_readers() => "UNCOVERED".to_owned(),
        _ => "no spec".to_owned(),
    }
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
