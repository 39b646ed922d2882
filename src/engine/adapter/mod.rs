//! An engine behind the adapter protocol: any program that speaks JSON lines. See `docs/engines.md`.

mod process;
pub mod shipped;
mod wire;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use self::process::Process;
use self::wire::Hello;
use super::scratch::Scratch;
use super::{Answer, Engine, Failure, Greeting, Request, catching_panics};
use crate::error::{Error, Result};

/// After this many failed starts in a row, no more are tried.
const RESTARTS: usize = 3;

/// How to start an adapter.
#[derive(Clone, Debug)]
pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
    /// The working folder, if not dat's own.
    pub folder: Option<PathBuf>,
    /// The limit on each request.
    pub timeout: Duration,
    /// The limit on the greeting.
    pub start_timeout: Duration,
}

impl Launch {
    /// Splits `PROGRAM ARGS` into words as a shell does. Nothing is expanded.
    pub fn of_command_line(line: &str, timeout: Duration) -> Result<Self> {
        let words = shlex::split(line).ok_or_else(|| Error(format!("a quote is not closed in `{line}`")))?;
        let (program, arguments) =
            words.split_first().ok_or_else(|| Error("the adapter's command is empty".to_owned()))?;
        Ok(Self {
            program: program.into(),
            arguments: arguments.iter().map(OsString::from).collect(),
            environment: Vec::new(),
            folder: None,
            timeout,
            start_timeout: timeout.saturating_mul(5),
        })
    }

    fn start(&self, scratch: &Scratch) -> Result<(Process, Hello), String> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).envs(self.environment.iter().cloned());
        command.env("TZ", "UTC").env("TMPDIR", scratch.path());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let mut process = Process::start(command)?;
        let line = process.receive("ops", self.start_timeout).map_err(|failure| {
            let (Failure::Refused(cause)
            | Failure::Unsupported(cause)
            | Failure::Crashed(cause)
            | Failure::TimedOut(cause)) = failure;
            format!("no greeting (a line of JSON with `name`, `version` and `ops`) came: {cause}")
        })?;
        let hello =
            serde_json::from_value(line).map_err(|cause| format!("its greeting is malformed: {cause}"))?;
        Ok((process, hello))
    }
}

/// It keeps one process for each request in flight, and replaces one that dies or hangs.
pub struct Adapter {
    launch: Launch,
    hello: Hello,
    idle: Mutex<Vec<Process>>,
    requests: AtomicUsize,
    failed_starts: AtomicUsize,
    /// Last, so that it is removed after the processes have ended.
    scratch: Scratch,
}

impl Adapter {
    /// Starts the program and waits for its greeting.
    pub fn start(launch: Launch) -> Result<Self> {
        Self::start_in(launch, Scratch::new()?)
    }

    fn start_in(launch: Launch, scratch: Scratch) -> Result<Self> {
        let (process, hello) = launch.start(&scratch).map_err(Error)?;
        let idle = Mutex::new(vec![process]);
        Ok(Self { launch, hello, idle, requests: 0.into(), failed_starts: 0.into(), scratch })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_process(&self) -> Result<Process, String> {
        let waiting = self.idle().pop();
        if let Some(process) = waiting.and_then(|mut process| process.is_alive().then_some(process)) {
            return Ok(process);
        }
        if self.failed_starts.load(Ordering::Relaxed) >= RESTARTS {
            return Err(format!("it failed to start {RESTARTS} times in a row"));
        }
        let started = self.launch.start(&self.scratch);
        match started {
            Ok(_) => self.failed_starts.store(0, Ordering::Relaxed),
            Err(_) => drop(self.failed_starts.fetch_add(1, Ordering::Relaxed)),
        }
        started.map(|(process, _)| process)
    }
}

impl Engine for Adapter {
    fn greeting(&self) -> &Greeting {
        &self.hello.greeting
    }

    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure> {
        let mut process = self
            .take_process()
            .map_err(|cause| Failure::Crashed(format!("cannot start the adapter again: {cause}")))?;
        // A name of its own, so that no earlier answer can stand in for this one.
        let output =
            self.scratch.path().join(format!("rows-{}", self.requests.fetch_add(1, Ordering::Relaxed)));
        process.send(&wire::request_line(request, table, &output));
        let reply = process.receive("status", self.launch.timeout);
        let answer = reply.and_then(|reply| catching_panics(|| self.hello.answer(request, &reply, &output)));
        let _ = std::fs::remove_file(&output);
        // After a malformed reply the process may be out of step with its requests.
        if !matches!(answer, Err(Failure::Crashed(_) | Failure::TimedOut(_))) {
            self.idle().push(process);
        }
        answer
    }
}

impl Drop for Adapter {
    fn drop(&mut self) {
        self.idle().iter_mut().for_each(Process::close_input);
    }
}
