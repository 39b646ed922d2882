//! `dat list`.

use include_dir::Dir;

use super::console::{print_json, say, say_on_stderr};
use super::specs::SpecArgs;
use super::{CommandOutcome, ListFormat, report_mistakes};
use crate::build::on_threads;
use crate::error::Result;
use crate::review::{self, TableFilter};
use crate::text::{count, one_line, padded, widest};

const EXAMPLES: &str = "A table is listed if it has any of the values given for each option.

Examples:
  dat list --only 'dv_*'
  dat list --search 'last row'
  dat list --feature columnMapping --covers 'ckpt.*'
  dat list specs/classic --format json";

/// Find tables by name, text, tag, feature or requirement
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ListArgs {
    #[command(flatten)]
    specs: SpecArgs,
    /// Tables whose names match (repeatable)
    #[arg(long, visible_alias = "name", value_name = "GLOB")]
    only: Vec<String>,
    /// Tables whose name or spec has this text, in any letter case (repeatable)
    #[arg(long, short, visible_alias = "grep", value_name = "TEXT")]
    search: Vec<String>,
    /// Tables with this tag (repeatable)
    #[arg(long)]
    tag: Vec<String>,
    /// Tables whose protocol lists or implies this table feature, at any version (repeatable)
    #[arg(long)]
    feature: Vec<String>,
    /// Tables that cover a requirement whose id matches (repeatable)
    #[arg(long, value_name = "GLOB")]
    covers: Vec<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: ListFormat,
}

/// Prints the tables that pass the filter.
pub(super) fn run(args: ListArgs, standard: &Dir) -> Result<CommandOutcome> {
    let filter =
        TableFilter { tags: args.tag, features: args.feature, covers: args.covers, texts: args.search };
    let (tables, plan) = on_threads(0, || {
        let mut plan = args.specs.load(&args.only, standard)?.plan;
        Ok((review::list(&mut plan, &filter)?, plan))
    })?;
    if args.format == ListFormat::Json {
        print_json(&tables)?;
    } else {
        let width = widest(tables.iter().map(|table| &table.name));
        for table in &tables {
            let line =
                format!("{}  {}  {}", padded(&table.name, width), table.spec, one_line(&table.description));
            say(line.trim_end());
        }
        say_on_stderr(count(tables.len(), "table"));
    }
    Ok(report_mistakes(&plan))
}
