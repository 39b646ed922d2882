//! One running adapter: JSON lines in and out, a deadline on every wait, and an end that leaves nothing behind.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::Value as Json;

use crate::engine::Failure;
use crate::engine::scratch::Watchdog;

const LONGEST_LINE: u64 = 64 << 20;
const LAST_WORDS_BYTES: usize = 1200;
const POLL: Duration = Duration::from_millis(10);
/// How long an adapter may take to stop its engine once its input has closed.
const GRACE: Duration = Duration::from_secs(3);

pub(super) struct Process {
    child: Child,
    requests: Option<Sender<String>>,
    messages: Receiver<Json>,
    last_words: LastWords,
    error_reader: JoinHandle<()>,
    /// Kills the adapter's whole process group, and so whatever the adapter started.
    watchdog: Option<Watchdog>,
}

/// The end of all that the adapter printed besides its messages.
#[derive(Clone, Default)]
struct LastWords(Arc<Mutex<VecDeque<u8>>>);

impl LastWords {
    fn add(&self, bytes: &[u8]) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend(&bytes[bytes.len().saturating_sub(LAST_WORDS_BYTES)..]);
        let excess = kept.len().saturating_sub(LAST_WORDS_BYTES);
        kept.drain(..excess);
    }

    fn take(&self) -> String {
        let kept = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        String::from_utf8_lossy(&Vec::from(kept)).trim().to_owned()
    }
}

impl Process {
    pub fn start(mut command: Command) -> Result<Self, String> {
        let watchdog = Watchdog::start("kill -s KILL 0", "".as_ref()).map_err(|error| error.0)?;
        watchdog.iter().for_each(|watchdog| watchdog.enlist(&mut command));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command
            .spawn()
            .map_err(|cause| format!("cannot run {}: {cause}", command.get_program().display()))?;
        let (Some(mut input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err("its pipes did not open".to_owned());
        };
        let last_words = LastWords::default();

        // Writing has a thread too: an adapter that stops reading must not block the run.
        let (requests, outbox) = mpsc::channel::<String>();
        thread::spawn(move || outbox.iter().try_for_each(|line| input.write_all(line.as_bytes())));

        let (inbox, messages) = mpsc::sync_channel(16);
        let chatter = last_words.clone();
        thread::spawn(move || {
            for_each_line(output, |line| match message_in(line) {
                Some(message) => drop(inbox.send(message)),
                None => chatter.add(line),
            });
        });
        let complaints = last_words.clone();
        let error_reader = thread::spawn(move || for_each_line(errors, |line| complaints.add(line)));
        Ok(Self { child, requests: Some(requests), messages, last_words, error_reader, watchdog })
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    /// Whatever was printed before a request is not about it.
    pub fn send(&self, request: &Json) {
        self.messages.try_iter().take(1000).for_each(drop);
        self.last_words.take();
        // If the adapter has died, waiting for the reply will say so.
        let _ = self.requests.as_ref().map(|requests| requests.send(format!("{request}\n")));
    }

    /// The next message that has the key. Anything else is chatter. After a failure the process is dead.
    pub fn receive(&mut self, key: &str, limit: Duration) -> Result<Json, Failure> {
        let started = Instant::now();
        while started.elapsed() < limit {
            // A process that the adapter started may hold the pipe open after the adapter's death.
            let was_alive = self.is_alive();
            match self.messages.recv_timeout(POLL * 10) {
                Ok(message) if message.get(key).is_some() => return Ok(message),
                Ok(message) => self.last_words.add(format!("{message}\n").as_bytes()),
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
        Err(Failure::TimedOut(self.kill_and_explain(crate::engine::no_answer_within(limit))))
    }

    fn kill_and_explain(&mut self, cause: String) -> String {
        self.kill();
        wait_until(POLL * 20, || self.error_reader.is_finished());
        match self.last_words.take().as_str() {
            "" => cause,
            words => format!("{cause}; its last output:\n{words}"),
        }
    }

    /// Tells the adapter to finish.
    pub fn close_input(&mut self) {
        self.requests = None;
    }

    fn kill(&mut self) {
        self.watchdog = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.close_input();
        wait_until(GRACE, || !self.is_alive());
        self.kill();
    }
}

fn wait_until(limit: Duration, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < limit {
        thread::sleep(POLL);
    }
}

fn for_each_line(stream: impl Read, mut visit: impl FnMut(&[u8])) {
    let (mut stream, mut line) = (BufReader::new(stream), Vec::new());
    while stream.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
        visit(&line);
        line.clear();
    }
}

/// The JSON object that ends the line. A progress bar leaves its text, without a line break, before it.
fn message_in(line: &[u8]) -> Option<Json> {
    serde_json::from_slice(&line[line.iter().position(|byte| *byte == b'{')?..]).ok()
}
