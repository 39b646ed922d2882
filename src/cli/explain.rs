//! `dat explain`, and the tree of codes that `--help-diagnostics` prints.

use super::CommandOutcome;
use super::console::say;
use crate::coverage::requirements::{self, Binds, Requirement};
use crate::diagnostic::Code;
use crate::error::{Error, Result};

const EXAMPLES: &str = "Examples:
  dat explain 8102
  dat explain log.versions

`dat --help-diagnostics` lists every code, and `dat coverage` every rule.";

/// Explain a diagnostic code, or a rule of the protocol
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ExplainArgs {
    /// A four-digit code, as in error[8102], or the id of a rule, as in a spec's `covers`
    #[arg(value_name = "CODE|RULE")]
    subject: String,
}

/// Explains a code or a rule. No rule's id starts with a digit.
pub(super) fn run(args: &ExplainArgs) -> Result<CommandOutcome> {
    let subject = &args.subject;
    if subject.starts_with(|first: char| first.is_ascii_digit()) {
        print_code(subject.parse()?);
    } else if let Some(rule) = requirements::find(subject) {
        print_rule(rule);
    } else {
        return Err(Error::usage(format!("there is no rule `{subject}`; {}", requirements::advice(subject))));
    }
    Ok(CommandOutcome::Fine)
}

fn print_rule(rule: &Requirement) {
    let binds = match rule.binds {
        Some(Binds::Readers) => "readers",
        Some(Binds::Writers) => "writers",
        Some(Binds::Both) => "readers and writers",
        None => "nobody: it is a note",
    };
    say(format_args!("{} ({})\n\nRule:  {}", rule.id, rule.area, rule.statement));
    say(format_args!("Binds: {binds}\nBasis: {}", rule.basis()));
    if let Some(link) = rule.link() {
        say(format_args!("Text:  {link}"));
    }
    if let Some(reason) = &rule.untestable {
        say(format_args!("\nNo table can test it: {reason}"));
    }
}

/// Prints a code's rule, and then how to mend it or, for a group of codes, those under it.
fn print_code(code: Code) {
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
