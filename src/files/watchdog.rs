//! Clean-up that happens however dat ends, with no signal handler in the process.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::error::{OnPath, Result};

const SHELL: &str = "/bin/sh";

/// A shell that runs a script when this value is dropped, or when dat dies and so closes the pipe that the
/// shell waits on. It leads a process group of its own, so Ctrl-C does not reach it.
///
/// Only Unix has watchdogs; elsewhere this does nothing.
#[derive(Debug)]
pub struct Watchdog(Option<Child>);

impl Watchdog {
    /// A watchdog that removes a file or a folder.
    pub fn removing(path: &Path) -> Result<Self> {
        // A process that dat started may go on writing there for a moment after dat's death.
        Self::start(r#"rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; }"#, path.as_os_str())
    }

    /// A watchdog that kills the commands given to [`Self::enlist`], and all that they start.
    pub fn killing() -> Result<Self> {
        Self::start("kill -s KILL 0", OsStr::new(""))
    }

    /// The script sees `argument` as `$1`.
    fn start(script: &str, argument: &OsStr) -> Result<Self> {
        if !cfg!(unix) {
            return Ok(Self(None));
        }
        let mut shell = Command::new(SHELL);
        shell.arg("-c").arg(format!("trap '' HUP INT TERM; read -r line; {script}"));
        shell.arg("dat-watchdog").arg(argument);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        start_in_group(&mut shell, 0);
        Ok(Self(Some(shell.spawn().on_path("start", Path::new(SHELL))?)))
    }

    /// Makes the command start in the watchdog's process group.
    pub fn enlist(&self, command: &mut Command) {
        if let Some(shell) = &self.0 {
            start_in_group(command, shell.id());
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let Some(shell) = &mut self.0 else { return };
        // Closing the pipe is not enough: a fork of this process, such as Python's, may hold it open too.
        if let Some(pipe) = &mut shell.stdin {
            let _ = pipe.write_all(b"\n");
        }
        let _ = shell.wait();
    }
}

/// The group 0 is a new one, which the command leads.
#[cfg(unix)]
fn start_in_group(command: &mut Command, group: u32) {
    std::os::unix::process::CommandExt::process_group(command, group as i32);
}

#[cfg(not(unix))]
fn start_in_group(_command: &mut Command, _group: u32) {}
