//! `dat build --watch`: waits until a spec, or a Parquet file beside one, has changed.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::{BuildOptions, BuildPlan};

/// Looking at sizes and times this often is cheap, and works where file systems send no events.
const INTERVAL: Duration = Duration::from_millis(100);

/// What a build reads, as it was just before one.
pub struct Watched {
    inputs: Vec<PathBuf>,
    stamps: Vec<Stamp>,
}

/// A file, with its size and modification time unless it is missing.
type Stamp = (PathBuf, Option<(u64, SystemTime)>);

fn stamp(path: PathBuf) -> Stamp {
    let size_and_time = path.metadata().and_then(|file| Ok((file.len(), file.modified()?)));
    (path, size_and_time.ok())
}

impl Watched {
    /// Notes the state of everything that a build with these options reads.
    pub fn now(options: &BuildOptions) -> Self {
        let mut watched = Self { inputs: Vec::new(), stamps: Vec::new() };
        let plan =
            super::on_threads(options.jobs, || BuildPlan::load(&options.paths, Some(&options.out), &[]));
        if let Ok(plan) = plan {
            for planned in &plan.tables {
                watched.inputs.extend(planned.table.input_files());
            }
        }
        watched.stamps = watched.look(options);
        watched
    }

    fn look(&self, options: &BuildOptions) -> Vec<Stamp> {
        let specs = BuildPlan::find(&options.paths, Some(&options.out)).unwrap_or_default();
        specs.into_iter().chain(self.inputs.iter().cloned()).map(stamp).collect()
    }

    /// Returns once any of it has changed.
    pub fn wait_for_change(self, options: &BuildOptions) {
        while self.look(options) == self.stamps {
            std::thread::sleep(INTERVAL);
        }
    }
}
