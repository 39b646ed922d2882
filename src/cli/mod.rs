//! The `dat` command. One file a command: arguments in, one library call, output.

mod build;
mod built_in_failures;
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
mod show;
mod test;
mod validate;

use std::ffi::OsString;

use clap::{Parser, Subcommand};
use include_dir::Dir;

use self::console::{complain, print_diagnostics, print_json, say};
use crate::error::Result;
use crate::text::{count, without_credentials};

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
    Fuzz(fuzz::FuzzArgs),
    Engines(engines::EnginesArgs),
    Report(report::ReportArgs),
    Pack(pack::PackArgs),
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
enum Listing {
    #[default]
    Text,
    Json,
}

/// How a command that could run came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CommandOutcome {
    Fine,
    Failed,
}

/// Runs the command line, whose first argument is the program's name, and returns the exit code.
///
/// `standard` is the `specs` folder, which each program embeds so that editing a spec does not recompile this library.
pub fn run(arguments: impl IntoIterator<Item = OsString>, standard: &Dir) -> u8 {
    let outcome = match Cli::try_parse_from(arguments) {
        Ok(Cli { command: Some(command), help_diagnostics: false }) => dispatch(command, standard),
        // With no argument at all, clap prints the usage instead.
        Ok(_) => explain::print_tree(),
        Err(usage) if usage.use_stderr() => {
            complain(without_credentials(usage.to_string().trim_end()));
            return 2;
        }
        Err(help) => {
            console::note_write(help.print());
            Ok(CommandOutcome::Fine)
        }
    };
    let printed = console::finish();
    match outcome.and_then(|verdict| printed.map(|()| verdict)) {
        Ok(CommandOutcome::Fine) => 0,
        Ok(CommandOutcome::Failed) => 1,
        Err(error) => {
            complain(without_credentials(&format!("error: {error}")));
            2
        }
    }
}

/// Reads a command line without running it, and gives the complaint about it if there is one.
pub fn check_usage(arguments: impl IntoIterator<Item = String>) -> Result<(), String> {
    Cli::try_parse_from(arguments)
        .err()
        .filter(clap::Error::use_stderr)
        .map_or(Ok(()), |usage| Err(usage.to_string()))
}

fn dispatch(command: Command, standard: &Dir) -> Result<CommandOutcome> {
    match command {
        Command::Build(args) => build::run(args, standard),
        Command::WriteGeneratedReferenceTables(args) => build::run_reference(args, standard),
        Command::Test(args) => test::run(*args, standard),
        Command::Fuzz(args) => fuzz::run(args),
        Command::Engines(args) => engines::run(args),
        Command::Pack(args) => pack::run(args, standard),
        Command::Report(args) => report::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Import(args) => import::run(args),
        Command::New(args) => new::run(args),
        Command::Show(args) => show::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Completions(args) => Ok(completions::run(&args)),
        Command::List(args) => list::run(args),
        Command::Coverage(args) => coverage::run(args),
    }
}

/// Prints the mistakes found in the specs, any of which fails the command.
fn report_mistakes(plan: &crate::build::BuildPlan) -> CommandOutcome {
    let diagnostics = plan.diagnostics();
    print_diagnostics(&diagnostics);
    if diagnostics.is_empty() { CommandOutcome::Fine } else { CommandOutcome::Failed }
}
