//! `dat build --watch`: waits until a spec, or a Parquet file beside one, has changed.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::Duration;

use super::{Options, Plan};

/// Looking at sizes and times this often is cheap, and works where file systems send no events.
const INTERVAL: Duration = Duration::from_millis(100);

/// What a build reads, as it was just before one.
pub struct Watched {
    inputs: Vec<PathBuf>,
    stamps: Vec<Stamp>,
}

type Stamp = (PathBuf, Option<(u64, i64, i64)>);

impl Watched {
    pub fn now(options: &Options) -> Self {
        let mut watched = Self { inputs: Vec::new(), stamps: Vec::new() };
        let plan = super::on_threads(options.jobs, || Plan::load(&options.paths, Some(&options.out), &[]));
        watched.inputs = plan
            .iter()
            .flat_map(|plan| &plan.tables)
            .flat_map(|planned| planned.table.input_files())
            .collect();
        watched.stamps = watched.look(options);
        watched
    }

    fn look(&self, options: &Options) -> Vec<Stamp> {
        let specs = Plan::find(&options.paths, Some(&options.out)).unwrap_or_default();
        let stamp = |path: PathBuf| {
            let stamp = path.metadata().ok().map(|file| (file.len(), file.ctime(), file.ctime_nsec()));
            (path, stamp)
        };
        specs.into_iter().chain(self.inputs.iter().cloned()).map(stamp).collect()
    }

    pub fn wait_for_change(self, options: &Options) {
        while self.look(options) == self.stamps {
            std::thread::sleep(INTERVAL);
        }
    }
}
