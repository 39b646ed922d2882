//! Opens objects before they are asked for, so that the wait for one does not hold up a core.
//!
//! The caller plans the order in which it will open objects. Whenever it opens one, those that follow are
//! started too. Each core works through its own stretch of the plan, and so has its own objects on their way.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indexmap::IndexMap;
use object_store::path::Path;
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;

use super::connection::CloudConnection;
use super::download;
use super::failure::CloudFailure;
use crate::reader::store::object::{OpenedFile, SMALL_FILE_BYTES};

/// How far ahead of an object that is opened the others are started.
const FILES_AHEAD: usize = 64;
const BYTES_AHEAD: u64 = 16 << 20;
/// The most that is held for all cores together, going by the plan's sizes.
const MOST_BYTES_HELD: u64 = 256 << 20;

/// Each request takes a socket, and a process may be allowed as few as 256 open files.
static REQUESTS: Semaphore = Semaphore::const_new(128);

type Opening = JoinHandle<Result<Option<OpenedFile>, CloudFailure>>;

/// The objects of one bucket that are about to be opened.
#[derive(Default)]
pub(super) struct ReadAhead(Mutex<ReadPlan>);

#[derive(Default)]
struct ReadPlan {
    files: IndexMap<Path, PlannedRead>,
    bytes_held: u64,
}

struct PlannedRead {
    size: u64,
    /// Whether it has been started, or opened without that.
    is_done: bool,
    /// Its request, from when that is started until the object is opened.
    opening: Option<Opening>,
}

impl PlannedRead {
    /// A large object is read only later, in ranges.
    fn bytes_held(&self) -> u64 {
        if self.size > SMALL_FILE_BYTES { 0 } else { self.size }
    }
}

impl Drop for PlannedRead {
    fn drop(&mut self) {
        if let Some(opening) = &self.opening {
            opening.abort();
        }
    }
}

impl ReadAhead {
    /// Replaces the plan with these objects and their likely sizes.
    pub fn plan(&self, files: impl Iterator<Item = (Path, u64)>) {
        let files = files.map(|(path, size)| (path, PlannedRead { size, is_done: false, opening: None }));
        *self.locked() = ReadPlan { files: files.collect(), bytes_held: 0 };
    }

    /// Opens an object, whether or not it is in the plan. `None` if there is no such object.
    pub async fn open(
        self: Arc<Self>,
        connection: Arc<CloudConnection>,
        path: Path,
    ) -> Result<Option<OpenedFile>, CloudFailure> {
        let (likely_size, opening) = self.locked().take(&connection, &path);
        match opening {
            Some(opening) => opening.await.map_err(CloudFailure::lasting)?,
            None => download::open(connection, path, likely_size).await,
        }
    }

    fn locked(&self) -> MutexGuard<'_, ReadPlan> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ReadPlan {
    /// Gives an object's likely size and its request, as far as there are any, and starts those after it.
    fn take(&mut self, connection: &Arc<CloudConnection>, path: &Path) -> (Option<u64>, Option<Opening>) {
        let Some((index, _, file)) = self.files.get_full_mut(path) else { return (None, None) };
        file.is_done = true;
        let (size, opening) = (file.size, file.opening.take());
        if opening.is_some() {
            self.bytes_held -= file.bytes_held();
        }
        self.start_from(index + 1, connection);
        (Some(size), opening)
    }

    fn start_from(&mut self, index: usize, connection: &Arc<CloudConnection>) {
        let mut bytes_ahead = 0;
        for (path, file) in self.files[index..].iter_mut().take(FILES_AHEAD) {
            bytes_ahead += file.bytes_held();
            if bytes_ahead > BYTES_AHEAD || self.bytes_held + file.bytes_held() > MOST_BYTES_HELD {
                return;
            }
            if file.is_done {
                continue;
            }
            file.is_done = true;
            self.bytes_held += file.bytes_held();
            let request = download::open(connection.clone(), path.clone(), Some(file.size));
            file.opening = Some(tokio::spawn(async move {
                let _turn = REQUESTS.acquire().await;
                request.await
            }));
        }
    }
}
