//! `dat explain`, and the tree of codes that `--help-diagnostics` prints.

use super::CommandOutcome;
use super::console::say;
use crate::diagnostic::Code;

/// Explain a diagnostic code: the rule, why it matters and how to mend it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dat explain 8102\n\n`dat --help-diagnostics` lists every code.")]
pub struct ExplainArgs {
    /// A four-digit code, as in error[8102]
    code: Code,
}

/// Prints a code's rule, and then how to mend it or, for a group of codes, those under it.
pub(super) fn run(args: &ExplainArgs) -> CommandOutcome {
    let code = args.code;
    say(format_args!("{}\n\nRule: {}\nWhy:  {}", heading(code), code.rule, code.why));
    if is_group(code) {
        say("");
        print_codes_under(Some(code), 1);
    } else {
        say(format_args!("Mend: {}", code.mend));
    }
    if let Some(parent) = code.parent() {
        say(format_args!("\nUnder {}", heading(parent)));
    }
    CommandOutcome::Fine
}

/// Prints every code, indented under its group.
pub(super) fn print_tree() -> CommandOutcome {
    print_codes_under(None, 0);
    say("\n`dat explain CODE` gives a code's rule, why it matters and how to mend it.");
    CommandOutcome::Fine
}

fn print_codes_under(parent: Option<Code>, depth: usize) {
    for code in Code::all().filter(|code| code.parent() == parent) {
        say(format_args!("{}{}", "  ".repeat(depth), heading(code)));
        print_codes_under(Some(code), depth + 1);
    }
}

fn is_group(code: Code) -> bool {
    Code::all().any(|other| other.parent() == Some(code))
}

fn heading(code: Code) -> String {
    if is_group(code) {
        format!("{code} {}", code.title)
    } else {
        format!("{code} {} ({})", code.title, code.severity.name())
    }
}
