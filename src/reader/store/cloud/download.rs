//! Downloads that go on from where they broke off, as long as the object stays the same.

use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;
use futures::TryStreamExt;
use object_store::GetOptions;
use object_store::path::Path;

use super::backoff::Backoff;
use super::connection::{CloudConnection, revision_of};
use super::failure::{CloudFailure, FailureClass};
use crate::reader::store::object::{OpenedFile, Revision, SMALL_FILE_BYTES};

/// Opens an object with one request. `None` if there is no such object.
pub(super) async fn open(
    connection: Arc<CloudConnection>,
    path: Path,
    likely_size: Option<u64>,
) -> Result<Option<OpenedFile>, CloudFailure> {
    if likely_size.is_some_and(|size| size > SMALL_FILE_BYTES) {
        return Ok(connection.revision(path).await?.map(OpenedFile::InRanges));
    }
    let mut download = Download { connection, path, revision: None, missing: 0..0, bytes: Vec::new() };
    match download.finish().await {
        Err(failure) if failure.class == FailureClass::Absent => return Ok(None),
        finished => finished?,
    }
    Ok(Some(match download.revision {
        Some(revision) if revision.size > SMALL_FILE_BYTES => OpenedFile::InRanges(revision),
        _ => OpenedFile::Whole(download.bytes.into()),
    }))
}

/// Downloads a range of an object, which must still be at this revision. The range must not be empty.
pub(super) async fn range(
    connection: Arc<CloudConnection>,
    path: Path,
    revision: Revision,
    range: Range<u64>,
) -> Result<Bytes, CloudFailure> {
    let mut download =
        Download { connection, path, revision: Some(revision), missing: range, bytes: Vec::new() };
    download.finish().await?;
    Ok(download.bytes.into())
}

struct Download {
    connection: Arc<CloudConnection>,
    path: Path,
    /// Without one, the first reply gives it, and the whole object is wanted if it is small.
    revision: Option<Revision>,
    missing: Range<u64>,
    bytes: Vec<u8>,
}

impl Download {
    async fn finish(&mut self) -> Result<(), CloudFailure> {
        let mut backoff = Backoff::new();
        loop {
            let had = self.bytes.len();
            let Err(failure) = self.fetch_rest().await else { return Ok(()) };
            if failure.class == FailureClass::Absent && self.revision.is_some() {
                return Err(CloudFailure::changed());
            }
            if self.bytes.len() > had {
                backoff = Backoff::new();
            }
            self.connection.recover(&mut backoff, failure).await?;
        }
    }

    async fn fetch_rest(&mut self) -> Result<(), CloudFailure> {
        let mut options = GetOptions::default();
        if let Some(revision) = &self.revision {
            options.range = Some(self.missing.clone().into());
            // No object meets a condition with a weak ETag.
            options.if_match = revision.etag.clone().filter(|etag| !etag.starts_with("W/"));
        }
        let reply = self.connection.client.get_opts(&self.path, options).await?;
        self.connection.note_success();
        let found = revision_of(&reply.meta);
        if self.revision.is_none() && found.size <= SMALL_FILE_BYTES {
            self.missing = 0..found.size;
        }
        // Some servers ignore the condition.
        if *self.revision.get_or_insert_with(|| found.clone()) != found {
            return Err(CloudFailure::changed());
        }
        self.bytes.reserve_exact((self.missing.end - self.missing.start) as usize);
        let mut body = reply.into_stream();
        while !self.missing.is_empty() {
            let Some(chunk) = body.try_next().await? else {
                return Err(CloudFailure::new(FailureClass::Broken, "the reply ended early"));
            };
            if chunk.len() as u64 > self.missing.end - self.missing.start {
                return Err(CloudFailure::lasting("the reply has more bytes than were asked for"));
            }
            self.missing.start += chunk.len() as u64;
            self.bytes.extend_from_slice(&chunk);
        }
        Ok(())
    }
}
