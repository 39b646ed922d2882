//! An engine behind the adapter protocol: any program that speaks JSON lines. See `docs/engines.md`.

mod cloud_settings;
mod idle;
mod process;
mod rows;
mod schema;
#[cfg(feature = "cli")]
pub mod shipped;
mod wire;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tempfile::TempPath;

use self::idle::IdleProcesses;
#[cfg(feature = "cli")]
pub use self::process::GRACE;
use self::process::Process;
use self::rows::RowFormat;
pub use self::schema::json_schema;
use self::wire::RowFile;
#[cfg(feature = "cli")]
pub(crate) use self::wire::request_line;
use super::handles::OpenHandles;
use super::place::plain_scratch;
use super::{Answer, Engine, Failure, Greeting, Request, TableLocation, catching_panics, secrets};
use crate::compare::Allowance;
use crate::error::{Error, Result};
use crate::files::ScratchFolder;
use crate::text::without_credentials;

/// After this many failed starts in a row, no more are tried.
const RESTARTS: usize = 3;

/// An adapter may take as long to start as it may for this many requests.
const REQUESTS_PER_START: u32 = 5;

/// How to start an adapter.
#[derive(Clone)]
pub struct Launch {
    program: PathBuf,
    arguments: Vec<OsString>,
    /// Variables to set, or to take away if they have no value.
    environment: Vec<(&'static str, Option<OsString>)>,
    /// Whether the adapter inherits the user's cloud settings and proxies.
    has_cloud_settings: bool,
    /// Passwords that the adapter is given, and that none of its messages may show.
    secrets: Vec<String>,
    /// The working folder, if not dat's own.
    folder: Option<PathBuf>,
    /// The limit on each request.
    timeout: Duration,
    /// The limit on the greeting.
    pub start_timeout: Duration,
}

/// An adapter that has greeted.
struct Started {
    process: Process,
    greeting: Greeting,
    format: RowFormat,
}

impl Launch {
    /// Splits `PROGRAM ARGS` into words as a shell does. Nothing is expanded.
    pub fn of_command_line(line: &str, timeout: Duration) -> Result<Self> {
        let Some(words) = shlex::split(line) else {
            return Err(Error::usage(format!("a quote is not closed in `{}`", without_credentials(line))));
        };
        let Some((program, arguments)) = words.split_first() else {
            return Err(Error::usage("the adapter's command is empty"));
        };
        let urls = words.iter().filter(|word| without_credentials(word) != **word);
        Ok(Self {
            program: program.into(),
            arguments: arguments.iter().map(OsString::from).collect(),
            environment: Vec::new(),
            has_cloud_settings: true,
            secrets: urls.flat_map(|url| secrets::in_url(url)).collect(),
            folder: None,
            timeout,
            start_timeout: timeout.saturating_mul(REQUESTS_PER_START),
        })
    }

    /// For tables in dat's own store: the adapter gets dummy keys, and none of the user's cloud settings.
    pub fn without_cloud_settings(self) -> Self {
        Self { has_cloud_settings: false, ..self }
    }

    fn start(&self, scratch: &ScratchFolder) -> Result<Started> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        set_variables(&mut command, &self.environment);
        if !self.has_cloud_settings {
            cloud_settings::withhold_from(&mut command, scratch.path());
        }
        command.env("TZ", "UTC").env("TMPDIR", scratch.path());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let mut process = Process::start(command)?;
        let line = process.receive(wire::is_greeting, self.start_timeout).map_err(|mut failure| {
            let cause = failure.message_mut();
            Error::program(format!(
                "no greeting (a line of JSON with `name`, `version` and `ops`) came: {cause}"
            ))
        })?;
        let (greeting, format) = wire::read_greeting(line)?;
        Ok(Started { process, greeting, format })
    }

    fn hide_secrets(&self, text: &str) -> String {
        secrets::hide(text, &self.secrets)
    }

    /// The new error has no source, since that would still show them.
    fn error_without_secrets(&self, error: &Error) -> Error {
        Error::new(error.kind(), self.hide_secrets(&error.to_string()))
    }
}

/// Sets each variable for the command, or takes it away if it has no value.
fn set_variables(command: &mut Command, variables: &[(&'static str, Option<OsString>)]) {
    for (name, value) in variables {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
}

/// An adapter as an [`Engine`]. It keeps one process for each thread that asks it and for each open handle, and
/// replaces one that crashes or hangs.
pub struct Adapter {
    launch: Launch,
    greeting: Greeting,
    format: RowFormat,
    idle: Mutex<IdleProcesses<Process>>,
    /// The processes that serve only the handle that they have opened.
    handles: OpenHandles<Process>,
    /// How many requests have been sent.
    requests: AtomicUsize,
    /// How many starts have failed since the last that did not.
    failed_starts: AtomicUsize,
    /// Last, so that it is removed after the processes have ended.
    scratch: ScratchFolder,
}

/// How an adapter's process behaved apart from its replies.
pub struct Manners {
    /// Whether it ended within the [`GRACE`] once its input had closed.
    pub ended_by_itself: bool,
    /// Its first line on standard output that was neither the greeting nor the reply to a request.
    pub first_stray_line: Option<String>,
}

impl Adapter {
    /// Starts the program and waits for its greeting, which must be sound.
    pub fn start(launch: Launch) -> Result<Self> {
        Self::start_in(launch, plain_scratch()?)
    }

    fn start_in(launch: Launch, scratch: ScratchFolder) -> Result<Self> {
        let Started { process, mut greeting, format } =
            launch.start(&scratch).map_err(|error| launch.error_without_secrets(&error))?;
        // Reports show both, and an adapter may name its engine after its server.
        greeting.name = without_credentials(&greeting.name);
        greeting.version = without_credentials(&greeting.version);
        let idle = Mutex::new(IdleProcesses::with(process));
        let handles = OpenHandles::default();
        Ok(Self {
            launch,
            greeting,
            format,
            idle,
            handles,
            requests: 0.into(),
            failed_starts: 0.into(),
            scratch,
        })
    }

    /// Ends the adapter as a run does, and says how it behaved.
    pub fn finish(self) -> Result<Manners> {
        let mut process = self.take_process().map_err(|error| self.launch.error_without_secrets(&error))?;
        let ended_by_itself = process.end();
        let first_stray_line = process.first_stray_line().map(|line| self.launch.hide_secrets(line));
        Ok(Manners { ended_by_itself, first_stray_line })
    }

    fn idle(&self) -> MutexGuard<'_, IdleProcesses<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_process(&self) -> Result<Process> {
        let waiting = self.idle().take();
        if let Some(mut process) = waiting
            && process.is_alive()
        {
            return Ok(process);
        }
        if self.failed_starts.load(Ordering::Relaxed) >= RESTARTS {
            return Err(Error::program(format!("it failed to start {RESTARTS} times in a row")));
        }
        match self.launch.start(&self.scratch) {
            Ok(started) => {
                self.failed_starts.store(0, Ordering::Relaxed);
                Ok(started.process)
            }
            Err(error) => {
                self.failed_starts.fetch_add(1, Ordering::Relaxed);
                Err(error)
            }
        }
    }

    /// The process that has opened the request's handle, or else this thread's.
    fn process_for(&self, table: &TableLocation, request: &Request) -> Result<Process, Failure> {
        if let Some(handle) = table.handle()
            && *request != Request::Open
        {
            return self.handles.take(table, handle);
        }
        self.take_process()
            .map_err(|cause| Failure::Crashed(format!("cannot start the adapter again: {cause}")))
    }

    /// Sends one request and reads its reply. Rows come in the file `output`.
    fn exchange(&self, table: &TableLocation, request: &Request, output: &Path) -> Result<Answer, Failure> {
        let mut process = self.process_for(table, request)?;
        process.send(&wire::request_line(request, table, output));
        let line = process.receive(wire::is_reply, self.launch.timeout)?;

        let text_as_bytes = self.greeting.representation.contains(&Allowance::BinaryAsString);
        let rows = RowFile { path: output, format: self.format, text_as_bytes };
        // Arrow panics on some damaged files.
        let received = catching_panics(|| Ok(wire::read_reply(line, request, &rows)))?;
        if received.is_process_fit {
            let is_open = match request {
                Request::Open => received.answer.is_ok(),
                Request::Close => false,
                _ => true,
            };
            match table.handle() {
                Some(handle) if is_open => self.handles.put(table, handle, process),
                _ => self.idle().give_back(process),
            }
        }
        received.answer
    }
}

impl Engine for Adapter {
    fn greeting(&self) -> &Greeting {
        &self.greeting
    }

    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure> {
        self.ask_at(&TableLocation::local(table)?, request)?.drained()
    }

    /// Gives a large answer as an [`Answer::Stream`].
    fn ask_at(&self, table: &TableLocation, request: &Request) -> Result<Answer, Failure> {
        // The file has a name of its own, so that no earlier answer can stand in for this one.
        let number = self.requests.fetch_add(1, Ordering::Relaxed);
        let output = TempPath::try_from_path(self.scratch.path().join(format!("rows-{number}")))?;
        let answer =
            self.exchange(table, request, &output).map_err(|failure| failure.hiding(&self.launch.secrets))?;
        Ok(answer.holding(output).guarded(self.launch.secrets.clone()))
    }
}

impl Drop for Adapter {
    /// Closing every input first lets the processes end side by side.
    fn drop(&mut self) {
        let mut processes = self.idle().take_all();
        processes.extend(self.handles.take_all());
        for process in &mut processes {
            process.close_input();
        }
    }
}
