//! One running adapter: JSON lines in and out, a deadline on every wait, and an end that leaves nothing behind.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Map, Value as Json};

use crate::engine::{Failure, no_answer_within};
use crate::error::{Error, ErrorKind, Result};
use crate::files::Watchdog;

/// A longer line is read in pieces, so that an adapter cannot fill the memory.
const LONGEST_LINE: u64 = 64 << 20;
/// How much of an adapter's last output a crash quotes.
const LAST_WORDS_BYTES: usize = 1200;
/// An adapter that never stops printing JSON must not hold up its next request.
const MOST_MESSAGES_SKIPPED: usize = 1000;
/// How many messages may wait to be received before the adapter has to.
const MOST_MESSAGES_WAITING: usize = 16;
/// How often to look whether a process or a thread has ended, when it is about to.
const POLL: Duration = Duration::from_millis(10);
/// How often to look whether the adapter has died, while waiting for its reply.
const REPLY_POLL: Duration = Duration::from_millis(100);
/// How long to wait for the rest of a dead adapter's standard error.
const LAST_WORDS_WAIT: Duration = Duration::from_millis(200);
/// How long an adapter may take to stop its engine once its input has closed.
pub const GRACE: Duration = Duration::from_secs(3);

/// A JSON object that an adapter printed.
type Message = Map<String, Json>;

/// A running adapter. Dropping it ends the adapter, and whatever that started.
pub(super) struct Process {
    child: Child,
    requests: Option<Sender<String>>,
    messages: Receiver<Message>,
    chatter: Arc<Chatter>,
    error_reader: JoinHandle<()>,
    /// Kills the adapter's whole process group.
    watchdog: Option<Watchdog>,
}

/// What the adapter printed besides its greeting and its replies.
#[derive(Default)]
struct Chatter {
    /// The end of it, from standard output and standard error alike.
    last_words: Mutex<VecDeque<u8>>,
    /// The first line of it on standard output.
    first_stray_line: OnceLock<String>,
}

impl Chatter {
    fn add(&self, line: &[u8]) {
        let mut kept = self.last_words.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend(line);
        if kept.len() > LAST_WORDS_BYTES {
            let excess = kept.len() - LAST_WORDS_BYTES;
            kept.drain(..excess);
            // The rest of a cut word goes too: the end of a URL could be a password that nothing marks as one.
            let rest_of_word = kept.iter().position(u8::is_ascii_whitespace).unwrap_or(kept.len());
            kept.drain(..rest_of_word);
        }
    }

    fn add_stray(&self, line: &[u8]) {
        self.first_stray_line.get_or_init(|| String::from_utf8_lossy(line).trim().to_owned());
        self.add(line);
    }

    fn add_stray_message(&self, message: Message) {
        self.add_stray(format!("{}\n", Json::Object(message)).as_bytes());
    }

    fn take_last_words(&self) -> String {
        let kept = std::mem::take(&mut *self.last_words.lock().unwrap_or_else(PoisonError::into_inner));
        String::from_utf8_lossy(&Vec::from(kept)).trim().to_owned()
    }
}

impl Process {
    /// Runs the command, with a thread for each of its three pipes.
    pub fn start(mut command: Command) -> Result<Self> {
        let watchdog = Watchdog::killing()?;
        watchdog.enlist(&mut command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|cause| {
            Error::caused_by(
                ErrorKind::Program,
                format!("cannot run {}", command.get_program().display()),
                cause,
            )
        })?;
        let (Some(input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(Error::program("its pipes did not open"));
        };
        let chatter = Arc::new(Chatter::default());

        // Writing has a thread too: an adapter that stops reading must not block the run.
        let (requests, outbox) = mpsc::channel();
        thread::spawn(move || write_requests(outbox, input));

        let (inbox, messages) = mpsc::sync_channel(MOST_MESSAGES_WAITING);
        let of_output = chatter.clone();
        thread::spawn(move || read_messages(output, &inbox, &of_output));

        let of_errors = chatter.clone();
        let error_reader = thread::spawn(move || for_each_line(errors, |line| of_errors.add(line)));
        Ok(Self {
            child,
            requests: Some(requests),
            messages,
            chatter,
            error_reader,
            watchdog: Some(watchdog),
        })
    }

    /// Whether the adapter has yet to end.
    pub fn is_alive(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    /// Sends a request. Whatever was printed before it is not about it.
    pub fn send(&self, request: &Json) {
        self.skip_messages();
        self.chatter.take_last_words();
        if let Some(requests) = &self.requests {
            // If the adapter has died, waiting for the reply will say so.
            let _ = requests.send(format!("{request}\n"));
        }
    }

    fn skip_messages(&self) {
        for message in self.messages.try_iter().take(MOST_MESSAGES_SKIPPED) {
            self.chatter.add_stray_message(message);
        }
    }

    /// The next message of the awaited kind. Any other is chatter. After a failure the process is dead.
    pub fn receive(&mut self, is_awaited: fn(&Message) -> bool, limit: Duration) -> Result<Message, Failure> {
        let started = Instant::now();
        while started.elapsed() < limit {
            // A process that the adapter started may hold the pipe open after the adapter's death.
            let was_alive = self.is_alive();
            match self.messages.recv_timeout(REPLY_POLL) {
                Ok(message) if is_awaited(&message) => return Ok(message),
                Ok(message) => self.chatter.add_stray_message(message),
                Err(RecvTimeoutError::Timeout) if was_alive => {}
                Err(_) => {
                    wait_until(GRACE, || !self.is_alive());
                    let ending = match self.child.try_wait() {
                        Ok(Some(status)) => format!("the adapter ended ({status})"),
                        _ => "the adapter closed its output".to_owned(),
                    };
                    return Err(Failure::Crashed(self.kill_and_explain(ending)));
                }
            }
        }
        Err(Failure::TimedOut(self.kill_and_explain(no_answer_within(limit))))
    }

    fn kill_and_explain(&mut self, cause: String) -> String {
        self.kill();
        wait_until(LAST_WORDS_WAIT, || self.error_reader.is_finished());
        match self.chatter.take_last_words().as_str() {
            "" => cause,
            words => format!("{cause}; its last output:\n{words}"),
        }
    }

    /// Tells the adapter to finish.
    pub fn close_input(&mut self) {
        self.requests = None;
    }

    /// Closes the adapter's input, kills it if it outlasts the [`GRACE`], and says whether it ended by itself.
    pub fn end(&mut self) -> bool {
        self.close_input();
        wait_until(GRACE, || !self.is_alive());
        let has_ended = !self.is_alive();
        self.kill();
        has_ended
    }

    /// The first line on standard output that was neither the greeting nor an awaited reply.
    pub fn first_stray_line(&self) -> Option<&str> {
        self.skip_messages();
        self.chatter.first_stray_line.get().map(String::as_str)
    }

    fn kill(&mut self) {
        self.watchdog = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn wait_until(limit: Duration, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < limit {
        thread::sleep(POLL);
    }
}

fn write_requests(outbox: Receiver<String>, mut input: ChildStdin) {
    for line in outbox {
        if input.write_all(line.as_bytes()).is_err() {
            return;
        }
    }
}

fn read_messages(output: ChildStdout, inbox: &SyncSender<Message>, chatter: &Chatter) {
    for_each_line(output, |line| match message_in(line) {
        // Sending fails only once nobody waits for a reply.
        Some(message) => drop(inbox.send(message)),
        None => chatter.add_stray(line),
    });
}

fn for_each_line(stream: impl Read, mut visit: impl FnMut(&[u8])) {
    let mut stream = BufReader::new(stream);
    let mut line = Vec::new();
    while stream.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
        visit(&line);
        line.clear();
    }
}

/// The JSON object that ends the line. A progress bar leaves its text, without a line break, before it.
fn message_in(line: &[u8]) -> Option<Message> {
    let start = line.iter().position(|byte| *byte == b'{')?;
    serde_json::from_slice(&line[start..]).ok()
}
