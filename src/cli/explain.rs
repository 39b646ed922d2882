//! `dat explain`, and the tree of codes that `--help-diagnostics` prints.

use super::{CommandOutcome, say};
use crate::diagnostic::{Code, Severity};
use crate::error::Result;

/// Explain a diagnostic code: the rule, why it matters and how to mend it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dat explain 8102\n\n`dat --help-diagnostics` lists every code.")]
pub struct ExplainArgs {
    /// A four-digit code, as in error[8102]
    code: Code,
}

pub fn run(ExplainArgs { code }: ExplainArgs) -> Result<CommandOutcome> {
    say(format_args!("{}\n\nRule: {}\nWhy:  {}", heading(code), code.rule, code.why));
    if children(code).is_empty() {
        say(format_args!("Mend: {}", code.mend));
    } else {
        say("");
        children(code).into_iter().for_each(|child| print_from(child, 1));
    }
    if let Some(parent) = code.parent() {
        say(format_args!("\nUnder {}", heading(parent)));
    }
    Ok(CommandOutcome::Fine)
}

pub fn print_tree() -> Result<CommandOutcome> {
    Code::all().filter(|code| code.parent().is_none()).for_each(|root| print_from(root, 0));
    say("\n`dat explain CODE` gives a code's rule, why it matters and how to mend it.");
    Ok(CommandOutcome::Fine)
}

fn print_from(code: Code, depth: usize) {
    say(format_args!("{}{}", "  ".repeat(depth), heading(code)));
    children(code).into_iter().for_each(|child| print_from(child, depth + 1));
}

fn children(code: Code) -> Vec<Code> {
    Code::all().filter(|child| child.parent() == Some(code)).collect()
}

fn heading(code: Code) -> String {
    let severity = if children(code).is_empty() {
        format!(" ({})", Severity::name(code.severity))
    } else {
        String::new()
    };
    format!("{code} {}{severity}", code.title)
}
