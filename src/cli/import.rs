//! `dat import`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::CommandOutcome;
use super::console::{say_on_stderr, say_verbatim};
use crate::error::Result;
use crate::files;
use crate::import::{self, ImportOptions, MaskScope, USUAL_MAX_ROWS};
use crate::spec::SpecFile;
use crate::suite::format::DELTA_FOLDER;
use crate::text::count;

const EXAMPLES: &str = "Without --mask, the spec holds the table's rows and properties.
With it, the spec still shows booleans, and the order, lengths and punctuation of other values.
Read it before you share it.

Examples:
  dat import warehouse/orders > orders.yaml
  dat import warehouse/orders --from 40 --where 'id < 100' --columns id,total
  dat import warehouse/orders --mask-names > to-post.yaml
  dat import s3://bucket/orders --out-file specs/orders.yaml";

/// Print a spec that replays a real table's history
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ImportArgs {
    /// A table's folder, or its URL on an object store
    table: OsString,
    /// The first version to replay [default: the oldest in the log]
    #[arg(long, value_name = "VERSION")]
    from: Option<u64>,
    /// The last version to replay [default: the latest]
    #[arg(long, value_name = "VERSION")]
    to: Option<u64>,
    /// Keep only the rows of which this SQL condition is true
    #[arg(long = "where", value_name = "EXPR")]
    filter: Option<String>,
    /// Keep only these columns, and the partition columns
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<String>,
    /// The most rows that a version may have, and the spec may list
    #[arg(long, value_name = "N", default_value_t = USUAL_MAX_ROWS)]
    max_rows: usize,
    /// Replace values, times and free text with random ones of the same shape
    #[arg(long)]
    mask: bool,
    /// As --mask, and replace the names of columns, fields and constraints too
    #[arg(long)]
    mask_names: bool,
    /// The name of the spec's table [default: that of the file, or else of the table's folder unless masked]
    #[arg(long)]
    name: Option<String>,
    /// Write the spec to a new file instead of printing it
    #[arg(long, value_name = "FILE")]
    out_file: Option<PathBuf>,
    /// Read files that the log places outside the table's root
    #[arg(long)]
    follow_outside: bool,
}

/// Prints or writes the spec, and says on standard error what it could not express.
pub(super) fn run(args: ImportArgs) -> Result<CommandOutcome> {
    let mask = if args.mask_names {
        Some(MaskScope::ValuesAndNames)
    } else if args.mask {
        Some(MaskScope::Values)
    } else {
        None
    };
    let ImportArgs { table, from, to, filter, columns, max_rows, mut name, out_file, follow_outside, .. } =
        args;
    if let Some(file) = &out_file {
        files::check_destination(file, &[&table])?;
    }
    if name.is_none() && mask.is_none() {
        name = Some(default_name(Path::new(&table), out_file.as_deref()));
    }
    let options = ImportOptions { name, from, to, filter, columns, max_rows, follow_outside, mask };
    let imported = import::import(&table, &options)?;
    match &out_file {
        Some(file) => files::create_new(file, &imported.yaml)?,
        None => say_verbatim(&imported.yaml),
    }

    for note in &imported.notes {
        say_on_stderr(format_args!("note: {note}"));
    }
    let versions = count(imported.checked_versions, "version");
    let caveat = if imported.notes.is_empty() { "" } else { ", apart from what the notes say" };
    let subject = if mask.is_some() { "masked table" } else { "table" };
    say_on_stderr(format_args!(
        "The spec builds, and has the {subject}'s rows and schema at {versions}{caveat}"
    ));
    Ok(CommandOutcome::Fine)
}

/// The name that a spec gets from its file: the one that is written, or else one named after the table.
fn default_name(table: &Path, out_file: Option<&Path>) -> String {
    let file = match out_file {
        Some(file) => file.to_owned(),
        None => folder_of(table).with_added_extension("yaml"),
    };
    let name = SpecFile::from_text(&file, "").default_name();
    if name.is_empty() { "imported".to_owned() } else { name }
}

/// The folder that names a table. In a built suite that is the one above `delta`.
fn folder_of(table: &Path) -> PathBuf {
    let mut folder = table.canonicalize().unwrap_or_else(|_| table.to_owned());
    if folder.ends_with(DELTA_FOLDER) {
        folder.pop();
    }
    folder
}
