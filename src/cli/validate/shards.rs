//! `dat validate --shard` and `--merge`: the files in which shards hand on what they have found.

use std::path::{Path, PathBuf};

use super::OutFile;
use super::input::ValidateInputs;
use super::progress::ProgressDisplay;
use crate::cli::console::say_on_stderr;
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::report::validation::ValidationFormat;
use crate::shard::Shard;
use crate::suite::read::read_json;
use crate::validate::{Report, ShardPlan, ShardReport, ValidateOptions, merge_shards};

/// Checks one shard, and writes its report whatever it has found.
pub(super) fn check(
    shard: Shard,
    mut inputs: ValidateInputs,
    options: &ValidateOptions,
    out: Option<OutFile>,
    display: &mut ProgressDisplay,
) -> Result<()> {
    let Some(OutFile { path, format: ValidationFormat::Json }) = out else {
        return Err(Error::usage("--shard needs an --out-file that ends in .json, for --merge to read"));
    };
    files::check_destination(path, &[] as &[&Path])?;
    files::check_replaces_own_kind(path, "the report of a shard", "shard")?;
    if let Some((_, error)) = inputs.unlisted.pop() {
        return Err(error);
    }
    let ([table], [], false) = (inputs.tables.as_slice(), inputs.specs.as_slice(), inputs.has_warehouse)
    else {
        return Err(Error::usage("--shard shares out the files of one table, so name just that table"));
    };
    let label = format!("{}, shard {shard}", table.name());
    let report = display.during(&label, Some(&options.progress), || {
        let (root, answer) = table.resolve()?;
        ShardPlan::new(root, answer.as_ref(), options)?.check(shard, &options.progress)
    })?;
    let json = serde_json::to_string(&report)
        .map_err(|cause| Error::caused_by(ErrorKind::Internal, "cannot write the report", cause))?;
    files::replace(path, json + "\n")?;
    let plan = report.plan();
    let version = plan.version().map(|version| format!(" of version {version}")).unwrap_or_default();
    say_on_stderr(format_args!(
        "{}: shard {shard}{version} is in {}; there is no verdict until `dat validate --merge` has every shard",
        plan.input(),
        path.display()
    ));
    Ok(())
}

/// The table's report from those of its shards, and the options that they were run with.
pub(super) fn merge(paths: &[PathBuf], display: &mut ProgressDisplay) -> Result<(Report, ValidateOptions)> {
    let mut shards = Vec::new();
    for path in paths {
        let shard: ShardReport = read_json(path).map_err(|error| {
            Error::new(
                error.kind(),
                format!("{error} (the --out-file of `dat validate --shard` is expected)"),
            )
        })?;
        shards.push(shard);
    }
    let options = shards.first().map(|shard| shard.plan().options()).unwrap_or_default();
    let progress = &options.progress;
    let report = display.during("merging", Some(progress), || merge_shards(shards, progress))?;
    Ok((report, options))
}
