//! Shows that a long validation is getting on: as a bar on a terminal, and elsewhere as a line now and then.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::cli::console::say_on_stderr;
use crate::text::progress::stage_bar;
use crate::text::{one_line, without_credentials};
use crate::validate::Progress;

/// A run that is over in this time draws no bar.
const FIRST_DRAW: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
/// This is often enough for the CI services that stop a silent job, and keeps an hour's log short.
const BETWEEN_LINES: Duration = Duration::from_secs(30);

/// The progress of one command, on standard error.
pub(super) struct ProgressDisplay {
    form: ProgressForm,
    started: Instant,
    /// When progress is next shown. It outlasts each piece of work, since many short ones make a long run.
    due: Instant,
}

enum ProgressForm {
    Hidden,
    Bar,
    Lines { interval: Duration, print: Box<dyn Fn(String) + Send> },
}

impl ProgressDisplay {
    pub fn new(is_wanted: bool) -> Self {
        if !is_wanted {
            Self::after(Duration::ZERO, ProgressForm::Hidden)
        } else if stderr().is_terminal() {
            Self::after(FIRST_DRAW, ProgressForm::Bar)
        } else {
            let lines = ProgressForm::Lines { interval: BETWEEN_LINES, print: Box::new(say_on_stderr) };
            Self::after(BETWEEN_LINES, lines)
        }
    }

    fn after(delay: Duration, form: ProgressForm) -> Self {
        let started = Instant::now();
        Self { form, started, due: started + delay }
    }

    /// Does some work, which must print nothing, and meanwhile shows its label and its progress if it has any.
    pub fn during<T>(&mut self, label: &str, progress: Option<&Progress>, work: impl FnOnce() -> T) -> T {
        let label = one_line(&without_credentials(label));
        let (working, finished) = mpsc::channel();
        thread::scope(move |scope| {
            scope.spawn(move || self.show_until(&finished, &label, progress));
            let outcome = work();
            drop(working);
            outcome
        })
    }

    fn show_until(&mut self, finished: &Receiver<()>, label: &str, progress: Option<&Progress>) {
        let bar = stage_bar();
        while finished.recv_timeout(self.due.saturating_duration_since(Instant::now()))
            == Err(RecvTimeoutError::Timeout)
        {
            let stage = progress.map(Progress::now);
            let elapsed = humantime::format_duration(Duration::from_secs(self.started.elapsed().as_secs()));
            let text = match stage {
                Some(stage) => format!("[{elapsed}] {label}: {stage}"),
                None => format!("[{elapsed}] {label}"),
            };
            match &self.form {
                ProgressForm::Hidden => return,
                ProgressForm::Bar => {
                    let stage = stage.filter(|stage| stage.total > 0).unwrap_or_default();
                    bar.update(|state| {
                        state.set_len(stage.total.max(1));
                        state.set_pos(stage.done);
                    });
                    bar.set_message(text);
                    self.due = Instant::now() + REDRAW;
                }
                ProgressForm::Lines { interval, print } => {
                    print(text);
                    self.due = Instant::now() + *interval;
                }
            }
        }
        bar.finish_and_clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_comes_while_the_work_goes_on_and_the_next_waits_for_the_interval() {
        let (sender, lines) = mpsc::channel();
        let print = Box::new(move |line| sender.send(line).unwrap());
        let form = ProgressForm::Lines { interval: Duration::from_secs(3600), print };
        let mut display = ProgressDisplay::after(Duration::ZERO, form);
        let line = display.during("s3://a:secret@b/t", Some(&Progress::default()), || lines.recv().unwrap());
        assert!(line.ends_with("s] s3://***@b/t: listing the log"), "{line}");
        display.during("another table", None, || ());
        assert!(lines.try_recv().is_err());
    }
}
