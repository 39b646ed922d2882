//! Runs the kernel's I/O on the thread that asked for it. A panic then reaches the check with its own
//! message, where the kernel's executors print it and report only that they have crashed.

use std::pin::Pin;

use buoyant_kernel::{DeltaResult, Error};
use buoyant_kernel_engine::executor::TaskExecutor;
use tokio::runtime::{EnterGuard, Handle};

/// The kernel's executor on this runtime.
pub(super) struct SameThread(pub Handle);

impl TaskExecutor for SameThread {
    type Guard<'a> = EnterGuard<'a>;

    fn block_on<T: Future>(&self, task: T) -> T::Output {
        // The kernel may call this from inside another task.
        tokio::task::block_in_place(|| self.0.block_on(task))
    }

    fn spawn<F: Future<Output = ()> + Send + 'static>(&self, task: F) {
        self.0.spawn(task);
    }

    fn spawn_blocking<T, R>(&self, task: T) -> Pin<Box<dyn Future<Output = DeltaResult<R>> + Send + '_>>
    where
        T: FnOnce() -> R + Send + 'static,
        R: Send + 'static,
    {
        let running = self.0.spawn_blocking(task);
        Box::pin(async { running.await.map_err(Error::join_failure) })
    }

    fn enter(&self) -> EnterGuard<'_> {
        self.0.enter()
    }
}
