//! Progress on standard error. Nothing is drawn unless that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::one_line;

const SPINNER_TICK: Duration = Duration::from_millis(200);

/// A bar that counts tables, after a label that may be empty. The caller sets its length.
pub fn table_bar(label: &str) -> ProgressBar {
    let prefix = if label.is_empty() { String::new() } else { format!("{} ", one_line(label)) };
    ProgressBar::no_length().with_style(style("{prefix}{bar:40} {pos}/{len} tables")).with_prefix(prefix)
}

/// A bar whose message says what it counts. Nothing is drawn until that is set.
pub fn stage_bar() -> ProgressBar {
    ProgressBar::no_length().with_style(style("{bar:20} {wide_msg}"))
}

/// A spinner for work of unknown length. It shows the time so far, then its prefix and its message.
pub fn spinner() -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_style(style("{spinner} {elapsed} {prefix} {msg}"));
    spinner.enable_steady_tick(SPINNER_TICK);
    spinner
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("a valid template")
}
