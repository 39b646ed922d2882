//! The mistakes in `live` that show without running the model.

use std::collections::HashSet;

use crate::diagnostic::codes::spec as codes;
use crate::spec::grammar::{
    CommitSpec, EngineTask, Expect, FaultEffect, FaultSpec, Operation, RequestKind, Scenario, Spec,
    UpkeepStep,
};
use crate::spec::{At, Mistake, Mistakes, Span, check_name, limits};

pub(super) fn impossible(span: Span, message: impl Into<String>) -> Mistake {
    Mistake::new(codes::SCENARIO, span, message)
}

/// Whether the model knows all that is in the table's files, so that dat can make them anew commit by commit.
pub(super) fn is_whole_in_model(spec: &Spec) -> bool {
    spec.invalid.is_none()
        && spec.tamper.is_empty()
        && spec.past_catalog.0.is_empty()
        && spec.commits.0.iter().all(|commit| commit.actions.is_empty())
}

/// Notes each scenario that could not be run, or could never do what it says.
pub(super) fn check(spec: &Spec, has_absolute_paths: bool, has_catalog: bool, mistakes: &mut Mistakes) {
    let Some(first) = spec.live.first() else { return };
    if !is_whole_in_model(spec) {
        let message =
            "a table with `invalid`, `tamper`, `past_catalog` or raw `actions` can have no scenario";
        mistakes.add(impossible(first.span, message).help("the model must know all that its files hold"));
    }
    if has_absolute_paths {
        mistakes.add(impossible(first.span, "a table with absolute paths cannot be served from the store"));
    }
    let mut names = HashSet::new();
    let mut commits_to_model = 0;
    for scenario in &spec.live {
        mistakes.keep(check_name(&scenario.name, scenario.name.span));
        if !names.insert(scenario.name.to_lowercase()) {
            let message = format!("the table has a scenario `{}` already", scenario.name.value);
            let mistake = Mistake::new(codes::DUPLICATE_NAME, scenario.name.span, message);
            mistakes.add(mistake.help("give this one another name"));
        }
        check_scenario(scenario, mistakes);
        mistakes.keep(super::catalog::check(scenario, has_catalog));

        let rivals = scenario.meanwhile.0.len() as u64;
        commits_to_model += (spec.commits.0.len() as u64 + rivals) * (rivals + 1);
        if commits_to_model > limits::COMMITS_IN_SCENARIOS {
            let message = format!(
                "with every order of each scenario, the table is past the limit of {} commits",
                limits::COMMITS_IN_SCENARIOS
            );
            mistakes.add(Mistake::new(codes::LIMIT, scenario.name.span, message));
            return;
        }
    }
}

fn check_scenario(scenario: &At<Scenario>, mistakes: &mut Mistakes) {
    if scenario.meanwhile.0.is_empty() && scenario.fault.is_empty() {
        let mistake = impossible(scenario.name.span, "nothing happens to the engine in this scenario");
        mistakes.add(mistake.help("give it `meanwhile`, a `fault` or both"));
    }
    mistakes.keep(check_task(&scenario.engine));
    for commit in &scenario.meanwhile.0 {
        mistakes.keep(check_rival(commit, &scenario.engine));
    }
    for fault in &scenario.fault {
        mistakes.keep(check_fault(fault, &scenario.engine));
    }
    if let Some([_, later]) = scenario.fault.windows(2).find(|pair| pair[0].r#do.value == FaultEffect::Kill) {
        mistakes.add(impossible(later.span, "no fault can follow `kill`, since the engine stays dead"));
    }
    let of_rivals = scenario.meanwhile.0.iter().flat_map(|commit| &commit.expect);
    let of_outcomes =
        scenario.expect.iter().flat_map(|expected| expected.done.iter().chain(&expected.refused));
    for expected in of_rivals.chain(of_outcomes) {
        mistakes.keep(check_is_about_rows(expected));
    }
}

fn check_task(task: &At<EngineTask>) -> Result<(), Mistake> {
    if let EngineTask::Read(read) = &task.value
        && let Some(expected) = &read.expect
    {
        let mistake = impossible(expected.span, "a scenario's read has no `expect` of its own");
        return Err(mistake.help("state its rows beside `engine`, as in `expect: {done: {rows: [1, 2]}}`"));
    }
    let EngineTask::Write(write) = &task.value else { return Ok(()) };
    let Some(operation) = &write.operation else { return Ok(()) };
    if matches!(operation.value, Operation::Create(()) | Operation::Empty(()) | Operation::Analyze(())) {
        return Err(impossible(operation.span, "no engine can be asked to do this to a finished table"));
    }
    match &write.txn {
        Some(txn) if !matches!(operation.value, Operation::Append(_)) => {
            Err(impossible(txn.span, "an engine can be asked for a `txn` only with an `append`"))
        }
        _ => Ok(()),
    }
}

fn check_rival(commit: &At<CommitSpec>, task: &EngineTask) -> Result<(), Mistake> {
    if !commit.actions.is_empty() || !commit.refuses.is_empty() {
        return Err(impossible(commit.span, "a rival's commit can have neither raw `actions` nor `refuses`"));
    }
    if !matches!(task, EngineTask::Read(_))
        && let Some(step) = commit.then.iter().find(|step| matches!(step.0, UpkeepStep::CleanLog(())))
    {
        let mistake = impossible(step.span, "a writer's rival cannot clean the log");
        return Err(mistake.help("that would free the version that the writer is about to take"));
    }
    if let (EngineTask::Vacuum, Some(At { value: Operation::Restore(_), span })) = (task, &commit.operation) {
        let mistake = impossible(*span, "a vacuum's rival cannot restore a version");
        return Err(mistake.help("a vacuum is asked to retain nothing, so it may take the restored files"));
    }
    Ok(())
}

fn check_fault(fault: &FaultSpec, task: &EngineTask) -> Result<(), Mistake> {
    let (kind, effect) = (&fault.at, &fault.r#do);
    if kind.value == RequestKind::Commit && effect.value == FaultEffect::Cut {
        let mistake = impossible(effect.span, "`cut` ends a download, and `commit` is an upload");
        return Err(mistake.help("to cut the download of a commit file, write `at: log`"));
    }
    if matches!(task, EngineTask::Read(_)) && kind.value == RequestKind::Commit {
        let mistake =
            impossible(kind.span, "`commit` is the write of a commit file, and a reader writes none");
        return Err(mistake.help("to hit a read of one, write `at: log`"));
    }
    if matches!(task, EngineTask::Read(_)) && effect.value == FaultEffect::Kill {
        return Err(impossible(effect.span, "a reader that is killed leaves nothing to judge"));
    }
    match &fault.times {
        Some(times) if effect.value == FaultEffect::Kill => {
            Err(impossible(times.span, "`kill` takes no `times`, since the engine stays dead"))
        }
        _ => Ok(()),
    }
}

/// Files, protocols and actions are the engine's to choose, and an error is always among the outcomes.
fn check_is_about_rows(expected: &At<Box<Expect>>) -> Result<(), Mistake> {
    if expected.is_about_table() || expected.error.is_some() {
        let mistake = impossible(expected.span, "in a scenario, `expect` takes only the matchers of rows");
        return Err(mistake.help("leave out `changes`, `files`, `protocol`, `log` and `error`"));
    }
    Ok(())
}
