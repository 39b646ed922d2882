//! `dat completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::console::say;
use super::{Cli, CommandOutcome};

const EXAMPLES: &str = "Examples:
  dat completions bash > ~/.local/share/bash-completion/completions/dat
  dat completions zsh > ~/.zfunc/_dat
  dat completions fish > ~/.config/fish/completions/dat.fish";

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CompletionsArgs {
    /// The shell to complete in
    shell: Shell,
}

/// Prints the script.
pub(super) fn run(args: &CompletionsArgs) -> CommandOutcome {
    // Generating straight to a closed pipe would panic.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "dat", &mut script);
    say(String::from_utf8_lossy(&script).trim_end());
    CommandOutcome::Fine
}
