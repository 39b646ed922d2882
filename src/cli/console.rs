//! All that the commands print goes through here, so that no text from a spec, a table or an adapter can
//! steer the terminal, and no failed write goes unnoticed.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use crate::diagnostic::Diagnostic;
use crate::error::{Error, ErrorKind, Result};
use crate::text::{Styled, printable};

/// The first write to standard output that failed. The command goes on, so that its files are still written.
static FAILED_WRITE: Mutex<Option<io::Error>> = Mutex::new(None);

/// Prints a line on standard output, with its control characters escaped. JSON keeps its meaning.
pub fn say(line: impl Display) {
    say_verbatim(&format!("{}\n", printable(&line.to_string())));
}

/// Prints text on standard output, in colour if that is a terminal. It adds no line break.
pub fn say_styled(text: &Styled) {
    note_write(write_whole(anstream::stdout(), text.with_colours()));
}

/// Prints a document, such as YAML, whose meaning escapes could change. Its writer escapes what must be.
pub fn say_verbatim(document: &str) {
    note_write(write_whole(io::stdout().lock(), document));
}

/// Prints a value as JSON on standard output.
pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    let json = serde_json::to_string_pretty(value)
        .map_err(|cause| Error::caused_by(ErrorKind::Internal, "cannot write JSON", cause))?;
    say(json);
    Ok(())
}

/// Prints a line on standard error, with its control characters escaped.
pub fn say_on_stderr(line: impl Display) {
    // If this write fails, there is nowhere left to say so.
    let _ = writeln!(io::stderr().lock(), "{}", printable(&line.to_string()));
}

/// Prints diagnostics on standard error, in colour if that is a terminal.
pub fn print_diagnostics<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    for diagnostic in diagnostics {
        let _ = writeln!(anstream::stderr(), "{}\n", diagnostic.render(true));
    }
}

/// Remembers a failed write to standard output for [`finish`].
pub fn note_write(written: io::Result<()>) {
    // A reader that closes the pipe, as `head` does, has all that it wants.
    if let Err(cause) = written
        && cause.kind() != io::ErrorKind::BrokenPipe
    {
        FAILED_WRITE.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(cause);
    }
}

/// Fails if any of the command's output was lost.
pub fn finish() -> Result<()> {
    note_write(io::stdout().flush());
    match FAILED_WRITE.lock().unwrap_or_else(PoisonError::into_inner).take() {
        Some(cause) => Err(Error::caused_by(ErrorKind::Io, "cannot write to standard output", cause)),
        None => Ok(()),
    }
}

fn write_whole(mut stream: impl Write, text: &str) -> io::Result<()> {
    stream.write_all(text.as_bytes())?;
    stream.flush()
}
