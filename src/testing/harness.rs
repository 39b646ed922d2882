//! The cases of a suite under `cargo test` and `cargo nextest`.

use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Completion, Trial};

use super::{Acceptance, Case, Engine, TestError, Verdict};

impl Acceptance {
    /// The `main` of a test target with `harness = false`: one case a check, named `table::check`, with
    /// libtest's options and output. A case that is skipped or tolerated shows as ignored, with the reason.
    pub fn run(&self, engine: impl Engine + Send + 'static) -> Result<ExitCode, TestError> {
        self.run_with(std::env::args(), engine)
    }

    /// As [`run`](Self::run), with these arguments. The first is the program's name.
    pub fn run_with(
        &self,
        arguments: impl IntoIterator<Item = impl Into<String>>,
        engine: impl Engine + Send + 'static,
    ) -> Result<ExitCode, TestError> {
        let (arguments, engine) =
            (Arguments::from_iter(arguments.into_iter().map(Into::<String>::into)), Arc::new(engine));
        let trial = |case: Case| {
            let (name, engine) =
                (format!("{}::{}", case.check().table().name(), case.check().name()), engine.clone());
            Trial::ignorable_test(name, move || match case.run(&*engine)? {
                Verdict::Passed => Ok(Completion::Completed),
                Verdict::Skipped(why) | Verdict::Tolerated(why) => {
                    Ok(Completion::ignored_with(why.lines().next().unwrap_or_default()))
                }
                Verdict::Failed(why) => Err(why.into()),
            })
        };
        Ok(libtest_mimic::run(&arguments, self.cases()?.into_iter().map(trial).collect()).exit_code())
    }
}
