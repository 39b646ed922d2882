//! Makes sure that the commands which read a built suite have one, and that it is up to date.

use std::path::Path;

use include_dir::Dir;
use itertools::Itertools;

use super::CommandOutcome;
use super::build::{build_and_report, has_own_specs};
use super::console::say;
use crate::build::{self, BuildOptions};
use crate::error::{Error, Result};
use crate::suite::format::MANIFEST_FILE;
use crate::suite::read::Suite;

const STALE_TABLES_SHOWN: usize = 5;

/// Builds the standard suite in `out`, unless that is a suite already or this folder has specs of its own.
pub(super) fn provide_suite(out: &Path, embedded: &Dir) -> Result<CommandOutcome> {
    if out.join(MANIFEST_FILE).exists() || has_own_specs()? {
        return Ok(CommandOutcome::Fine);
    }
    say(format_args!("There is no suite in {}; building the standard one.", out.display()));
    build_and_report(&BuildOptions::embedded(embedded, out))
}

/// Fails if a wanted table is not what its spec builds now, or if a spec has come or gone since the build.
pub(super) fn require_current(suite: &Suite, wanted: &dyn Fn(&str) -> bool, embedded: &Dir) -> Result<()> {
    let stale = build::find_stale(suite, wanted, &BuildOptions::embedded(embedded, suite.root()))?;
    if stale.is_empty() {
        return Ok(());
    }
    let mut message = format!("{} is out of date:\n", suite.root().display());
    for table in stale.iter().take(STALE_TABLES_SHOWN) {
        message += &format!("  {}\n", table.cause);
    }
    if stale.len() > STALE_TABLES_SHOWN {
        message += &format!("  and {} more\n", stale.len() - STALE_TABLES_SHOWN);
    }
    let commands = stale.iter().map(|table| format!("`{}`", table.command)).unique().join(" and ");
    Err(Error::usage(format!("{message}Run {commands}")))
}
