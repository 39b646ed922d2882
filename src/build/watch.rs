//! `dat build --watch`: waits until a spec, or a Parquet file beside one, has changed.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::{BuildOptions, BuildPlan};

/// Looking at sizes and times this often is cheap, and works where file systems send no events.
const INTERVAL: Duration = Duration::from_millis(100);

/// What a build reads, as it was just before one.
pub struct Watched {
    /// The files that specs take rows from.
    inputs: Vec<PathBuf>,
    files: Vec<WatchedFile>,
}

/// What is compared to tell whether a file has changed. A missing file has neither a size nor a time.
#[derive(PartialEq)]
struct WatchedFile {
    path: PathBuf,
    size: Option<u64>,
    modified: Option<SystemTime>,
}

impl WatchedFile {
    fn now(path: PathBuf) -> Self {
        match path.metadata() {
            Ok(metadata) => Self { path, size: Some(metadata.len()), modified: metadata.modified().ok() },
            Err(_) => Self { path, size: None, modified: None },
        }
    }
}

impl Watched {
    /// Notes the state of everything that a build with these options reads.
    pub fn now(options: &BuildOptions) -> Self {
        let mut watched = Self { inputs: Vec::new(), files: Vec::new() };
        let plan =
            super::on_threads(options.jobs, || BuildPlan::load(&options.paths, Some(&options.out), &[]));
        if let Ok(plan) = plan {
            for planned in &plan.tables {
                watched.inputs.extend(planned.table.input_files());
            }
        }
        watched.files = watched.look(options);
        watched
    }

    fn look(&self, options: &BuildOptions) -> Vec<WatchedFile> {
        let specs = BuildPlan::find(&options.paths, Some(&options.out)).unwrap_or_default();
        specs.into_iter().chain(self.inputs.iter().cloned()).map(WatchedFile::now).collect()
    }

    /// Returns once any of those files has changed.
    pub fn wait_for_change(self, options: &BuildOptions) {
        while self.look(options) == self.files {
            std::thread::sleep(INTERVAL);
        }
    }
}
