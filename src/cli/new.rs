//! `dat new`.

use std::path::{Path, PathBuf};

use super::CommandOutcome;
use super::console::say;
use crate::error::Result;
use crate::review::new_spec::{self, SCHEMA_FILE};
use crate::review::starters;

const EXAMPLES: &str = "Examples:
  dat new my_table
  dat new deletion_vectors/dv_last_row --like deletionVectors";

/// Write a small commented spec to start from
#[derive(clap::Args)]
#[command(after_help = features_and_examples())]
pub struct NewArgs {
    /// The table's name, for specs/NAME.yaml; it may start with folders. A path that ends in .yaml is used as it is
    name: PathBuf,
    /// Start from a table that uses this feature
    #[arg(long, value_name = "FEATURE", default_value = starters::PLAIN)]
    like: String,
}

fn features_and_examples() -> String {
    let features: Vec<_> = starters::names().collect();
    format!("FEATURE is one of: {}.\n\n{EXAMPLES}", features.join(", "))
}

/// Writes the spec, and says what to do with it next.
pub(super) fn run(args: NewArgs) -> Result<CommandOutcome> {
    let path = new_spec::write(&args.name, &args.like)?;
    say(format_args!(
        "Wrote {0}. Edit it, then see what it means with `dat show {0}`, and build it with `dat build {0}`.",
        path.display()
    ));
    if !Path::new(SCHEMA_FILE).exists() {
        say(format_args!("That build also writes {SCHEMA_FILE}, which the spec points your editor at."));
    }
    Ok(CommandOutcome::Fine)
}
