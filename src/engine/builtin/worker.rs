//! The thread that serves one request. It is left behind if it hangs, so the request can have a time limit.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;

use crate::engine::{Answer, BUILT_IN, Failure, RowStream, catching_panics, no_answer_within};

/// Room for deeply nested schemas: a stack overflow cannot be caught.
pub(super) const STACK_BYTES: usize = 16 << 20;

/// How many batches the thread may read before anyone takes them.
const BATCHES_AHEAD: usize = 4;

/// What the thread makes of a request.
pub(super) enum Served {
    /// An answer without rows.
    Whole(Answer),
    /// Rows that are yet to be read. The kernel's scans cannot leave their thread.
    Scan(LocalScan),
}

/// The columns of a scan, and its batches.
pub(super) struct LocalScan {
    pub schema: SchemaRef,
    pub batches: Box<dyn Iterator<Item = Result<RecordBatch, Failure>>>,
}

/// What the thread sends first.
enum FirstReply {
    Whole(Answer),
    /// Batches with these columns follow, and then `None`.
    Rows(SchemaRef),
}

type BatchOrEnd = Result<Option<RecordBatch>, Failure>;

/// Serves a request on a new thread. The limit is on all the time that is spent waiting for that thread.
pub(super) fn serve_within(
    limit: Duration,
    serve: impl FnOnce() -> Result<Served, Failure> + Send + 'static,
) -> Result<Answer, Failure> {
    let (first_sender, first) = mpsc::sync_channel(1);
    let (batch_sender, batches) = mpsc::sync_channel(BATCHES_AHEAD);
    let thread = std::thread::Builder::new().name(BUILT_IN.to_owned()).stack_size(STACK_BYTES);
    thread
        .spawn(move || send_answer(serve, &first_sender, &batch_sender))
        .map_err(|cause| Failure::Crashed(format!("cannot start a thread: {cause}")))?;

    let mut patience = Patience { limit, waited: Duration::ZERO };
    match patience.receive(&first)? {
        FirstReply::Whole(answer) => Ok(answer),
        FirstReply::Rows(schema) => {
            Ok(Answer::Stream(RowStream::new(schema, ArrivingBatches { batches: Some(batches), patience })))
        }
    }
}

/// Sending fails only when nobody waits any longer, so its errors are ignored.
fn send_answer(
    serve: impl FnOnce() -> Result<Served, Failure>,
    first: &SyncSender<Result<FirstReply, Failure>>,
    batches: &SyncSender<BatchOrEnd>,
) {
    match catching_panics(serve) {
        Ok(Served::Scan(scan)) => {
            let _ = first.send(Ok(FirstReply::Rows(scan.schema.clone())));
            let _ = batches.send(catching_panics(|| send_batches(scan, batches)).map(|()| None));
        }
        Ok(Served::Whole(answer)) => drop(first.send(Ok(FirstReply::Whole(answer)))),
        Err(failure) => drop(first.send(Err(failure))),
    }
}

fn send_batches(scan: LocalScan, batches: &SyncSender<BatchOrEnd>) -> Result<(), Failure> {
    for batch in scan.batches {
        if batches.send(Ok(Some(batch?))).is_err() {
            break;
        }
    }
    Ok(())
}

/// How long a request may take, and how much of that is used up.
struct Patience {
    limit: Duration,
    waited: Duration,
}

impl Patience {
    fn receive<T>(&mut self, receiver: &Receiver<Result<T, Failure>>) -> Result<T, Failure> {
        let started = Instant::now();
        let received = receiver.recv_timeout(self.limit.saturating_sub(self.waited));
        self.waited += started.elapsed();
        match received {
            Ok(reply) => reply,
            Err(RecvTimeoutError::Timeout) => Err(Failure::TimedOut(no_answer_within(self.limit))),
            Err(RecvTimeoutError::Disconnected) => Err(Failure::Crashed("its thread has ended".to_owned())),
        }
    }
}

/// The batches that the thread sends.
struct ArrivingBatches {
    /// `None` after the last batch or a failure.
    batches: Option<Receiver<BatchOrEnd>>,
    patience: Patience,
}

impl Iterator for ArrivingBatches {
    type Item = Result<RecordBatch, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let received = self.patience.receive(self.batches.as_ref()?);
        if !matches!(received, Ok(Some(_))) {
            self.batches = None;
        }
        received.transpose()
    }
}
