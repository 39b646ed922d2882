//! `dat import`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Verdict, complain, count, create_file, say};
use crate::error::Result;
use crate::import::{self, Options, USUAL_MAX_ROWS};
use crate::reader::Table;
use crate::spec::SpecFile;

const EXAMPLES: &str = "The spec holds the table's rows and properties: read it before you share it.

Examples:
  dat import warehouse/orders > orders.yaml
  dat import warehouse/orders --from 40 --where 'id < 100' --columns id,total
  dat import s3://bucket/orders --out-file specs/orders.yaml";

/// Print a spec that replays a real table's history
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A table's folder, or an s3:// URL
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
    /// The name of the spec's table [default: that of the file, or else of the table's folder]
    #[arg(long)]
    name: Option<String>,
    /// Write the spec to a new file instead of printing it
    #[arg(long, value_name = "FILE")]
    out_file: Option<PathBuf>,
    /// Read files that the log places outside the table's root
    #[arg(long)]
    follow_outside: bool,
}

pub fn run(args: Args) -> Result<Verdict> {
    let table = Table::open(&args.table)?.follow_outside(args.follow_outside);
    let name = args.name.unwrap_or_else(|| {
        let file = args
            .out_file
            .clone()
            .unwrap_or_else(|| folder_of(Path::new(&args.table)).with_added_extension("yaml"));
        Some(SpecFile::from_text(&file, "").default_name())
            .filter(|name| !name.is_empty())
            .unwrap_or("imported".to_owned())
    });
    let Args { from, to, filter, columns, max_rows, .. } = args;
    let imported = import::import(&table, &Options { name, from, to, filter, columns, max_rows })?;
    match &args.out_file {
        Some(file) => create_file(file, &imported.yaml)?,
        None => say(imported.yaml.trim_end()),
    }
    imported.notes.iter().for_each(|note| complain(format_args!("note: {note}")));
    complain(format_args!(
        "The spec builds, and has the table's rows and schema at {}",
        count(imported.checked_versions, "version")
    ));
    Ok(Verdict::Fine)
}

/// The folder that names a table. In a built suite that is the one above `delta`.
fn folder_of(table: &Path) -> PathBuf {
    let mut folder = table.canonicalize().unwrap_or_else(|_| table.to_owned());
    if folder.ends_with(crate::suite::format::DELTA_FOLDER) {
        folder.pop();
    }
    folder
}
