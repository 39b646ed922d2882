//! `dat repro`: turns a failed check into a folder for the engine's tracker.

use std::path::{Path, PathBuf};
use std::time::Duration;

use include_dir::Dir;

use super::chosen_engine::{ChosenEngine, EngineOptions};
use super::console::{print_diagnostics, say};
use super::fuzz::parse_time;
use super::role::RoleOptions;
use super::specs::SpecArgs;
use super::{CommandOutcome, parse_timeout};
use crate::build::{BuildPlan, on_threads};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::markup::markdown::prose;
use crate::repro::{BugFolder, BugStory, CheckBench, CheckCase, ReproEngine, ScriptSource, smallest_case};
use crate::runner::Outcome;
use crate::session::Entrant;
use crate::spec::{SpecFile, TableSpec};
use crate::text::{printable, progress};
use crate::verdict::{Role, TableStore};

const EXAMPLES: &str = "Examples:
  dat repro all_features_at_once_name/read_latest --engine duckdb --out bug
  dat repro my_table/v1_delete --writer --engine delta-rs
  dat repro my_table --engine-cmd 'python my_adapter.py' --specs tests/specs

It exits with 1 if the check fails and its folder is written, and with 0 if the check passes.";

/// Shrink a failed check, and write its table, a bug report and a script for the engine's tracker.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ReproArgs {
    /// The check, as reports name it. A table alone stands for the check that it fails worst.
    #[arg(value_name = "TABLE/CHECK")]
    check: String,
    #[command(flatten)]
    engines: EngineOptions,
    /// The folder to write, which must be new or empty [default: repro-TABLE].
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The spec file or folder that has the table [default: specs/, and then the standard suite].
    #[arg(long, value_name = "PATH")]
    specs: Option<PathBuf>,
    #[command(flatten)]
    tested_as: RoleOptions,
    /// Stop shrinking after this long, such as 30s or 5m.
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = parse_time)]
    time: Duration,
    /// Keep the table as its spec makes it.
    #[arg(long, conflicts_with = "time")]
    no_shrink: bool,
    /// Write the folder even if the check passes, as a regression test. Its script must then exit with 0.
    #[arg(long)]
    even_if_passing: bool,
    /// The limit on each request to the engine.
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_timeout)]
    timeout: Duration,
}

/// Runs the check, and writes its folder if it fails.
pub(super) fn run(args: ReproArgs, standard: &Dir) -> Result<CommandOutcome> {
    let (name, checks) = args.check.split_once('/').unwrap_or((&args.check, "*"));
    let mut choices = args.engines.choices(args.timeout)?;
    let (Some(mut choice), None) = (choices.pop(), choices.pop()) else {
        return Err(Error::usage("a bug report is for one engine: give one --engine or --engine-cmd"));
    };
    let (role, store) = (args.tested_as.role(), args.tested_as.store());
    if store == TableStore::S3 {
        choice = choice.without_cloud_settings();
    }
    let out = args.out.clone().unwrap_or_else(|| format!("repro-{name}").into());
    BugFolder::check_destination(&out)?;

    on_threads(1, || {
        let (file, spec) = find_spec(name, &args, standard)?;
        let engine = choice.start()?;
        let bench = CheckBench::new(tested(&choice, &*engine, role, store, args.timeout))?;
        let table = bench.build(file, &spec.name.value)?.map_err(|mistakes| {
            print_diagnostics(&mistakes);
            Error::usage(format!("the spec of {name} has mistakes"))
        })?;
        let case = bench.worst_case(table, checks)?;
        let (id, outcome) = (case.result.id(), case.result.outcome);
        let engine_name = format!("{} {}", choice.name(engine.greeting()), engine.greeting().version);
        if outcome == Outcome::Pass && !args.even_if_passing {
            say(format_args!("{engine_name} passes {}, so there is nothing to reproduce.", args.check));
            return Ok(CommandOutcome::Fine);
        }
        if outcome != Outcome::Pass && !outcome.is_failure() {
            let why = &case.result.message;
            return Err(Error::usage(format!("{id} is {outcome} on {engine_name}, and no failure: {why}")));
        }
        say(format_args!("{outcome} {engine_name}: {id}"));
        write_folder(&bench, case, &spec, &args, &out)?;
        Ok(CommandOutcome::failed_if(outcome.is_failure()))
    })
}

/// The spec of the one table of this name, and the file that has it.
fn find_spec(name: &str, args: &ReproArgs, standard: &Dir) -> Result<(SpecFile, TableSpec)> {
    let mut plan = match &args.specs {
        Some(path) => BuildPlan::load(std::slice::from_ref(path), None, &[name.to_owned()])?,
        None => SpecArgs::load_name(name, standard)?.plan,
    };
    let (file, table) = match plan.selected()[..] {
        [planned] => (planned.file, planned.table.clone()),
        [] => {
            print_diagnostics(&plan.diagnostics());
            return Err(Error::usage(format!("no sound spec has the table `{name}`")));
        }
        [first, ..] => {
            let first = &first.table.name.value;
            return Err(Error::usage(format!(
                "`{name}` stands for several tables: name one, such as {first}"
            )));
        }
    };
    Ok((plan.files.swap_remove(file), table))
}

fn write_folder(
    bench: &CheckBench,
    mut case: CheckCase,
    spec: &TableSpec,
    args: &ReproArgs,
    out: &Path,
) -> Result<()> {
    let title = format!("{} in {}", case.result.outcome, case.result.id());
    let mut origin = Vec::new();
    if let Some(description) = &spec.spec.description {
        origin.push(format!("It comes from a table that tests this: {}", prose(description)));
    }
    let spinner = progress::spinner();
    if case.result.outcome.is_failure() && !args.no_shrink {
        spinner.set_message("shrinking the table");
        let note;
        (case, note) = smallest_case(bench, case, spec, args.time)?;
        spinner.suspend(|| say(&note));
        origin.push(note);
    }
    spinner.set_message("trying the script");
    let folder = BugFolder::new(bench, &case, BugStory { title, origin })?;
    spinner.finish_and_clear();
    folder.save(out)?;

    for line in case.result.explanation().lines() {
        say(format_args!("    {line}"));
    }
    match folder.why_no_script() {
        None => say(format_args!("Wrote {}, with README.md and repro.py", out.display())),
        Some(reason) => {
            let (out, reason) = (out.display(), printable(reason));
            say(format_args!("Wrote {out}, with README.md. There is no script, because {reason}."));
        }
    }
    Ok(())
}

/// An engine that has started, as a bug report needs to know it.
pub(super) fn tested<'a>(
    choice: &'a ChosenEngine,
    engine: &'a dyn Engine,
    role: Role,
    store: TableStore,
    timeout: Duration,
) -> ReproEngine<'a> {
    let mut options = choice.options();
    match role {
        Role::Reader => {}
        Role::Writer => options.push("--writer".to_owned()),
        Role::Live => options.push("--live".to_owned()),
    }
    if store == TableStore::S3 && role != Role::Live {
        options.push("--store s3".to_owned());
    }
    let scripts = match choice {
        ChosenEngine::Shipped { adapter, .. } => ScriptSource::Shipped(adapter),
        ChosenEngine::BuiltIn { .. } => ScriptSource::None("the engine has no Python API"),
        ChosenEngine::Command { .. } => ScriptSource::None("dat does not know the API behind this adapter"),
    };
    let name = choice.name(engine.greeting());
    ReproEngine { engine, name, role, store, options: options.join(" "), timeout, scripts }
}
