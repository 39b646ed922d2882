//! `dat build`: specs to a suite. A table appears whole or not at all, and only what dat made is ever replaced.

mod check;
mod inventory;
mod notes;
mod orphans;
mod output;
mod owner;
mod plan;
mod records;
mod schemas;
mod stage;
#[cfg(feature = "cli")]
mod stale;
pub mod standard;
mod update;
#[cfg(feature = "cli")]
mod watch;

use std::path::{Path, PathBuf};

#[cfg(feature = "cli")]
pub use check::check_specs;
pub use plan::{BuildPlan, PlannedTable};
pub use schemas::all as schemas;
pub use stage::{Staged, stage};
#[cfg(feature = "cli")]
pub use stale::find_stale;
#[cfg(feature = "cli")]
pub use watch::Watched;

use crate::diagnostic::Diagnostic;
use crate::error::{Error, ErrorKind, Result};
use crate::spec::SpecFile;

/// Specs nest, and so do the functions that read them; the limits keep them well within this.
const STACK_BYTES: usize = 64 << 20;

/// What to build, and where.
#[derive(Clone, Debug)]
pub struct BuildOptions {
    /// Spec files, and folders to search for them.
    pub paths: Vec<PathBuf>,
    /// Specs that are not on disk, each with the path that names it. If there are any, `paths` is not searched.
    pub texts: Vec<(PathBuf, String)>,
    /// The suite's folder. Nothing is written outside it.
    pub out: PathBuf,
    /// Globs on table names. An empty list selects every table.
    pub only: Vec<String>,
    /// Threads to use; 0 is one for each core.
    pub jobs: usize,
    /// Whether to write a suite, to check one, or to write bare tables.
    pub mode: BuildMode,
    /// Whether `texts` are the standard suite, whose tables are kept apart from the user's own.
    #[doc(hidden)]
    pub is_standard: bool,
}

/// What a build does with its output folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildMode {
    /// Brings the suite under `out` up to date.
    #[default]
    Suite,
    /// Writes nothing, and reports what under `out` is stale.
    Check,
    /// Writes the tables that readers must read straight into `out`, with no manifest.
    TablesOnly,
}

impl BuildOptions {
    /// Builds every table of these spec files and folders.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>, out: impl AsRef<Path>) -> Self {
        let paths = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        Self { paths, ..Self::of_texts(Vec::new(), out) }
    }

    /// Builds specs that are in memory. A spec's path gives its default name.
    pub fn of_texts(texts: Vec<(PathBuf, String)>, out: impl AsRef<Path>) -> Self {
        let out = out.as_ref().to_owned();
        Self {
            paths: Vec::new(),
            texts,
            out,
            only: Vec::new(),
            jobs: 0,
            mode: BuildMode::Suite,
            is_standard: false,
        }
    }

    /// Reads the specs, and selects their tables.
    pub(crate) fn plan(&self) -> Result<BuildPlan> {
        if self.texts.is_empty() {
            return BuildPlan::load(&self.paths, Some(&self.out), &self.only);
        }
        let files = self.texts.iter().map(|(path, text)| SpecFile::from_text(path, text)).collect();
        BuildPlan::of_files(files, &self.only)
    }
}

/// How a build came out. Sound specs are built whatever is wrong with others.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BuildSummary {
    /// Tables that were built, or under [`BuildMode::Check`] compared.
    pub built: usize,
    /// Tables that were up to date already.
    pub unchanged: usize,
    /// The checks of the built tables and of the unchanged ones.
    pub checks: usize,
    /// Tables that were removed because their specs are gone.
    pub removed: usize,
    /// Mistakes in specs.
    pub diagnostics: Vec<Diagnostic>,
    /// Under [`BuildMode::Check`]: what a build would change.
    pub stale: Vec<String>,
    /// Tables that could not be written or removed.
    pub errors: Vec<Error>,
}

/// What a build reports while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildProgress {
    /// Another build holds the output folder.
    Waiting,
    /// The specs have been read, and the first tables are about to be built.
    Started {
        /// How many tables are selected.
        tables: usize,
    },
    /// One more table has been built, or found up to date.
    TableDone,
}

/// Builds, or under [`BuildMode::Check`] compares, the tables that the options select.
pub fn build(options: &BuildOptions, progress: &(dyn Fn(BuildProgress) + Sync)) -> Result<BuildSummary> {
    on_threads(options.jobs, || {
        if options.paths.iter().any(|path| same_file::is_same_file(path, &options.out).unwrap_or(false)) {
            return Err(Error::usage(format!(
                "{} cannot be both the specs' folder and the output's",
                options.out.display()
            )));
        }
        let plan = options.plan()?;
        if options.mode == BuildMode::Check {
            check::run(options, plan, progress)
        } else {
            update::run(options, plan, progress)
        }
    })
}

/// Runs work on threads whose stacks are deep enough for any spec. With 0 jobs there is one for each core.
pub fn on_threads<T: Send>(jobs: usize, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|cause| Error::caused_by(ErrorKind::Io, "cannot start threads", cause))?;
    pool.install(work)
}
