//! Which errors of `deltalake` and its kernel are refusals. Any other error, dat's own included, is a crash.

use std::error::Error as StdError;
use std::io::ErrorKind;

use arrow::error::ArrowError;
use buoyant_kernel::Error as KernelError;
use deltalake::DeltaTableError;
use deltalake::logstore::object_store::Error as StoreError;
use tokio::task::JoinError;

use crate::engine::Failure;

/// Marks a call into the engine, whose error may be a refusal.
pub(super) trait EngineResult<T> {
    /// The engine's error is a refusal, unless it tells of a panic or of a machine that has run out.
    fn or_refuse(self) -> Result<T, Failure>;
}

impl<T> EngineResult<T> for Result<T, KernelError> {
    fn or_refuse(self) -> Result<T, Failure> {
        self.map_err(|error| failure_of(&error))
    }
}

impl<T> EngineResult<T> for Result<T, DeltaTableError> {
    fn or_refuse(self) -> Result<T, Failure> {
        self.map_err(|error| failure_of(&error))
    }
}

fn failure_of(error: &(dyn StdError + 'static)) -> Failure {
    let mut message = error.to_string();
    // With `RUST_BACKTRACE` set, the kernel ends each error with a backtrace. `deltalake` often keeps only
    // the text of the kernel's error, so the backtrace can be found only in that.
    if let Some(backtrace) = message.find("\n   0: ") {
        message.truncate(backtrace);
    }
    let mut causes = std::iter::successors(Some(error), |error| cause_of(*error));
    if causes.any(is_crash) { Failure::Crashed(message) } else { Failure::Refused(message) }
}

/// Like `source`, but it also opens the wrappers that `source` skips or that box their content.
fn cause_of<'a>(error: &'a (dyn StdError + 'static)) -> Option<&'a (dyn StdError + 'static)> {
    match error.downcast_ref::<KernelError>() {
        Some(KernelError::Backtraced { source, .. }) => Some(source.as_ref()),
        Some(KernelError::Arrow(cause)) => Some(cause),
        Some(KernelError::IOError(cause)) => Some(cause),
        Some(KernelError::ObjectStore(cause)) => Some(cause),
        _ => error.source(),
    }
}

/// Whether the error tells of a panic, or of a lack of memory or disk space. The kernel's `InternalError` does
/// not: that is how the kernel refuses some tables, such as one with an unknown kind of deletion vector.
fn is_crash(error: &(dyn StdError + 'static)) -> bool {
    if let Some(error) = error.downcast_ref::<std::io::Error>() {
        return matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::StorageFull);
    }
    // A join fails when the task has panicked or was cancelled.
    error.is::<JoinError>()
        || matches!(error.downcast_ref(), Some(StoreError::JoinError { .. }))
        || matches!(error.downcast_ref(), Some(ArrowError::MemoryError(_)))
        || matches!(error.downcast_ref(), Some(KernelError::JoinFailure(_) | KernelError::Cancelled))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrapped(error: KernelError) -> Result<(), DeltaTableError> {
        let backtrace = Box::new(std::backtrace::Backtrace::disabled());
        Err(KernelError::Backtraced { source: Box::new(error), backtrace }.into())
    }

    #[test]
    fn a_panic_or_a_lack_of_memory_is_a_crash_however_deep_it_is_wrapped() {
        for error in [
            KernelError::JoinFailure("task 1 panicked".to_owned()),
            KernelError::IOError(ErrorKind::OutOfMemory.into()),
        ] {
            assert!(matches!(wrapped(error).or_refuse(), Err(Failure::Crashed(_))));
        }
        for error in [KernelError::MissingProtocol, KernelError::IOError(ErrorKind::UnexpectedEof.into())] {
            assert!(matches!(wrapped(error).or_refuse(), Err(Failure::Refused(_))));
        }
    }
}
