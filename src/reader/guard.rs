//! Turns a panic into an error. The decoders that dat uses panic on some malformed input.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

thread_local! {
    /// Whether a panic on this thread will be caught by [`catch_quietly`].
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Why a decoder gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// It returned an error with this message.
    #[error("{0}")]
    Returned(String),
    /// It panicked, and this is the first line of what it said.
    #[error("the bytes could not be decoded ({0})")]
    Panicked(String),
}

/// Runs a decoder on input that may be malformed, and turns its panic into an error.
pub fn catch_panic<T, E: ToString>(decode: impl FnOnce() -> Result<T, E>) -> Result<T, DecodeError> {
    match catch_quietly(decode) {
        Ok(decoded) => decoded.map_err(|error| DecodeError::Returned(error.to_string())),
        Err(text) => Err(DecodeError::Panicked(text.lines().next().unwrap_or_default().to_owned())),
    }
}

/// Runs some work, and gives the message of its panic as the error.
///
/// The process's panic hook still sees the panic. Only the command line's hook keeps quiet about it.
pub fn catch_quietly<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    outcome.map_err(|payload| message_of(&*payload).to_owned())
}

/// Installs a panic hook that prints every panic but those that [`catch_quietly`] catches.
///
/// A process has one hook, so only the command line may call this. As a library, dat runs inside other
/// people's tests, and leaves their hook alone.
#[cfg(feature = "cli")]
pub fn silence_caught_panics() {
    static INSTALLED: std::sync::Once = std::sync::Once::new();
    INSTALLED.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_CATCHING.get() {
                print(panic);
            }
        }));
    });
}

fn message_of(payload: &(dyn Any + Send)) -> &str {
    if let Some(formatted) = payload.downcast_ref::<String>() {
        formatted
    } else if let Some(literal) = payload.downcast_ref::<&str>() {
        literal
    } else {
        "no reason given"
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    const IN_OWN_PROCESS: &str = "DAT_TEST_IN_OWN_PROCESS";

    #[test]
    fn the_hook_of_a_test_still_sees_a_caught_panic() {
        // The hook belongs to the process, so the test runs again in one that it shares with no other.
        if std::env::var_os(IN_OWN_PROCESS).is_none() {
            let child = Command::new(std::env::current_exe().unwrap())
                .arg("the_hook_of_a_test_still_sees_a_caught_panic")
                .env(IN_OWN_PROCESS, "1")
                .output()
                .unwrap();
            let printed = String::from_utf8_lossy(&child.stdout);
            assert!(child.status.success() && printed.contains(" 1 passed"), "{printed}");
            return;
        }
        static SEEN: AtomicUsize = AtomicUsize::new(0);
        panic::set_hook(Box::new(|_| {
            SEEN.fetch_add(1, Ordering::Relaxed);
        }));
        assert_eq!(catch_quietly::<()>(|| panic!("oops")), Err("oops".to_owned()));
        assert_eq!(SEEN.load(Ordering::Relaxed), 1);

        #[cfg(feature = "cli")]
        {
            silence_caught_panics();
            assert!(catch_quietly::<()>(|| panic!("caught by dat")).is_err());
            assert_eq!(SEEN.load(Ordering::Relaxed), 1);
            assert!(panic::catch_unwind(|| panic!("caught by another")).is_err());
            assert_eq!(SEEN.load(Ordering::Relaxed), 2);
        }
    }
}
