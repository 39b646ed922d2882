//! The cases of a suite under `cargo test` and `cargo nextest`.

use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Completion, Failed, Trial};

use super::{Acceptance, Case, Engine, Evidence, Shortfall, TestError, Verdict};

/// The case that fails an engine which answers nothing. It is a case like the others, and asks the engine
/// itself, because `cargo nextest` runs each case in a process of its own.
const WHOLE_RUN: &str = "some_check_is_answered";

impl Acceptance {
    /// The `main` of a test target with `harness = false`: one case a check, named `table::check`, with
    /// libtest's options and output. A case that is skipped or tolerated shows as ignored, with the reason.
    /// One more case, `some_check_is_answered`, fails if no check that needs an answer passes.
    pub fn run(&self, engine: impl Engine + Send + 'static) -> Result<ExitCode, TestError> {
        self.run_with(std::env::args(), engine)
    }

    /// As [`run`](Self::run), with these arguments. The first is the program's name.
    pub fn run_with(
        &self,
        arguments: impl IntoIterator<Item = impl Into<String>>,
        engine: impl Engine + Send + 'static,
    ) -> Result<ExitCode, TestError> {
        let arguments = Arguments::from_iter(arguments.into_iter().map(Into::<String>::into));
        engine.greeting().check()?;
        let engine = Arc::new(engine);
        let cases: Vec<_> = self.cases()?.into_iter().map(Arc::new).collect();
        let mut trials = Vec::new();
        let mut selected = Vec::new();
        for case in &cases {
            let trial = trial_of(case.clone(), engine.clone());
            if !arguments.is_filtered_out(&trial) {
                selected.push(case.clone());
            }
            trials.push(trial);
        }
        let (name, judged) = match &arguments.filter {
            // With the filter in its name, the case is selected along with those that it judges.
            Some(filter) if !arguments.exact && !selected.is_empty() => {
                (format!("{WHOLE_RUN}_in::{filter}"), selected)
            }
            None if !selected.is_empty() => (WHOLE_RUN.to_owned(), selected),
            _ => (WHOLE_RUN.to_owned(), cases),
        };
        trials.push(Trial::test(name, move || require_an_answer(&judged, &*engine)));
        Ok(libtest_mimic::run(&arguments, trials).exit_code())
    }
}

fn trial_of(case: Arc<Case>, engine: Arc<impl Engine + Send + 'static>) -> Trial {
    let name = format!("{}::{}", case.check().table().name(), case.check().name());
    Trial::ignorable_test(name, move || match case.run(&*engine)? {
        Verdict::Passed => Ok(Completion::Completed),
        Verdict::Skipped(why) | Verdict::Tolerated(why) => {
            Ok(Completion::ignored_with(why.lines().next().unwrap_or_default()))
        }
        Verdict::Failed(why) => Err(why.into()),
    })
}

/// Runs cases until one gets the right answer, which for a working engine is among the first.
fn require_an_answer(cases: &[Arc<Case>], engine: &dyn Engine) -> Result<(), Failed> {
    let mut seen = Vec::new();
    for case in cases {
        let (_, evidence) = case.run_with_evidence(engine)?;
        seen.push(evidence);
        if evidence == Evidence::Answered {
            break;
        }
    }
    match Shortfall::of_evidence(seen) {
        Some(shortfall) => Err(shortfall.into()),
        None => Ok(()),
    }
}
