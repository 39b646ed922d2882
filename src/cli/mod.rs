//! The `dat` command. One file a command: arguments in, one library call, output.

mod build;
mod built_in_failures;
mod chosen_engine;
mod completions;
mod console;
mod coverage;
mod diff;
mod document;
mod engines;
mod explain;
mod fuzz;
mod import;
mod list;
mod new;
mod pack;
mod report;
mod repro;
mod role;
mod serve;
mod show;
mod specs;
mod suite;
mod test;
mod validate;

use std::ffi::OsString;
use std::time::Duration;

use clap::{Parser, Subcommand};
use include_dir::Dir;

use self::console::{print_diagnostics, say_on_stderr};
use crate::build::BuildPlan;
use crate::error::{Error, Result};
use crate::reader::silence_caught_panics;
use crate::text::{parse_duration, without_credentials};

const EXIT_FINE: u8 = 0;
const EXIT_FAILED: u8 = 1;
const EXIT_COULD_NOT_RUN: u8 = 2;

const EXIT_CODES: &str =
    "Exit codes: 0 fine; 1 something is invalid or a check failed; 2 wrong usage or dat could not run.";

/// Delta Acceptance Testing: YAML specs in, Delta Lake reference tables and their right answers out.
#[derive(Parser)]
#[command(name = "dat", version, arg_required_else_help = true, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print the tree of diagnostic codes
    #[arg(long)]
    help_diagnostics: bool,
}

#[derive(Subcommand)]
enum Command {
    Build(build::BuildArgs),
    Test(Box<test::TestArgs>),
    Repro(repro::ReproArgs),
    Fuzz(fuzz::FuzzArgs),
    Engines(engines::EnginesArgs),
    Report(report::ReportArgs),
    Pack(pack::PackArgs),
    Serve(serve::ServeArgs),
    Validate(validate::ValidateArgs),
    Explain(explain::ExplainArgs),
    New(new::NewArgs),
    Show(show::ShowArgs),
    Diff(diff::DiffArgs),
    Import(import::ImportArgs),
    List(list::ListArgs),
    Coverage(coverage::CoverageArgs),
    Completions(completions::CompletionsArgs),
    WriteGeneratedReferenceTables(build::ReferenceArgs),
}

/// The forms of a list.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum ListFormat {
    #[default]
    Text,
    Json,
}

/// How a command that could run came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CommandOutcome {
    Fine,
    /// Something is invalid, or a check failed.
    Failed,
}

impl CommandOutcome {
    fn failed_if(has_failed: bool) -> Self {
        if has_failed { Self::Failed } else { Self::Fine }
    }
}

/// Runs the command line, whose first argument is the program's name, and returns the exit code.
///
/// `standard` is the `specs` folder, which each program embeds so that editing a spec does not recompile this library.
pub fn run(arguments: impl IntoIterator<Item = OsString>, standard: &Dir) -> u8 {
    silence_caught_panics();
    #[cfg(feature = "cloud")]
    crate::reader::store::keep_connections();
    let outcome = match Cli::try_parse_from(arguments) {
        Ok(Cli { command: Some(command), help_diagnostics: false }) => dispatch(command, standard),
        // With no argument at all, clap prints the usage instead.
        Ok(_) => Ok(explain::print_tree()),
        Err(usage) if usage.use_stderr() => {
            say_on_stderr(without_credentials(usage.to_string().trim_end()));
            return EXIT_COULD_NOT_RUN;
        }
        Err(help) => {
            console::note_write(help.print());
            Ok(CommandOutcome::Fine)
        }
    };
    let printed = console::finish();
    match (outcome, printed) {
        (Err(error), _) | (_, Err(error)) => {
            say_on_stderr(without_credentials(&format!("error: {error}")));
            EXIT_COULD_NOT_RUN
        }
        (Ok(CommandOutcome::Fine), Ok(())) => EXIT_FINE,
        (Ok(CommandOutcome::Failed), Ok(())) => EXIT_FAILED,
    }
}

/// Reads a command line without running it, and fails if dat would not take it.
pub fn check_usage(arguments: impl IntoIterator<Item = String>) -> Result<(), clap::Error> {
    match Cli::try_parse_from(arguments) {
        // Clap gives the answer to `--help` as an error too, but one for standard output.
        Err(usage) if usage.use_stderr() => Err(usage),
        _ => Ok(()),
    }
}

fn dispatch(command: Command, standard: &Dir) -> Result<CommandOutcome> {
    match command {
        Command::Build(args) => build::run(args, standard),
        Command::WriteGeneratedReferenceTables(args) => build::run_reference(args, standard),
        Command::Test(args) => test::run(*args, standard),
        Command::Repro(args) => repro::run(args, standard),
        Command::Fuzz(args) => fuzz::run(args),
        Command::Engines(args) => engines::run(args),
        Command::Pack(args) => pack::run(args, standard),
        Command::Serve(args) => serve::run(args),
        Command::Report(args) => report::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Explain(args) => explain::run(&args),
        Command::Import(args) => import::run(args),
        Command::New(args) => new::run(args),
        Command::Show(args) => show::run(args, standard),
        Command::Diff(args) => diff::run(args),
        Command::Completions(args) => Ok(completions::run(&args)),
        Command::List(args) => list::run(args, standard),
        Command::Coverage(args) => coverage::run(args, standard),
    }
}

/// Prints the mistakes found in the specs, any of which fails the command.
fn report_mistakes(plan: &BuildPlan) -> CommandOutcome {
    let diagnostics = plan.diagnostics();
    print_diagnostics(&diagnostics);
    CommandOutcome::failed_if(!diagnostics.is_empty())
}

/// Reads the value of a `--timeout`.
fn parse_timeout(text: &str) -> Result<Duration> {
    parse_duration(text).ok_or_else(|| Error::usage("expected a number of seconds above zero"))
}
