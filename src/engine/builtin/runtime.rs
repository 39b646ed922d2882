//! The tokio runtimes of the built-in engine. Each table in use has one to itself.

use std::sync::{Mutex, PoisonError};

use tokio::runtime::{Builder, Handle, Runtime};

use super::worker::STACK_BYTES;
use crate::engine::{BUILT_IN, Failure};

/// `deltalake` reads a thousand log files at once, and would start a thread for each. Some of its tasks wait for
/// others, so tables that shared this limit could block each other for ever.
const MOST_BLOCKING_THREADS: usize = 6;

/// A runtime is never shut down, since a client for S3 keeps the connections that it opened on one.
static IDLE: Mutex<Vec<&'static Runtime>> = Mutex::new(Vec::new());

/// A runtime that is idle again once this is dropped.
pub(super) struct LentRuntime(&'static Runtime);

impl LentRuntime {
    pub fn take() -> Result<Self, Failure> {
        if let Some(runtime) = IDLE.lock().unwrap_or_else(PoisonError::into_inner).pop() {
            return Ok(Self(runtime));
        }
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .max_blocking_threads(MOST_BLOCKING_THREADS)
            .thread_name(BUILT_IN)
            .thread_stack_size(STACK_BYTES)
            .enable_all()
            .build()
            .map_err(|cause| Failure::Crashed(format!("cannot start tokio: {cause}")))?;
        Ok(Self(Box::leak(Box::new(runtime))))
    }

    pub fn handle(&self) -> &Handle {
        self.0.handle()
    }

    pub fn block_on<T: Future>(&self, task: T) -> T::Output {
        self.0.block_on(task)
    }
}

impl Drop for LentRuntime {
    fn drop(&mut self) {
        IDLE.lock().unwrap_or_else(PoisonError::into_inner).push(self.0);
    }
}
