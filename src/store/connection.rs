//! HTTP connections, and how one is cut in the middle of a reply.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use hyper::body::{Body as _, Frame, Incoming};
use hyper::header::CONTENT_LENGTH;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use s3s::service::S3Service;
use s3s::{Body, HttpError, HttpResponse, StdError};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

/// Among the extensions of a reply, this has the connection closed after a part of the body.
#[derive(Clone, Copy)]
pub(super) enum CutAfter {
    Bytes(u64),
    /// Half of a body that is in memory.
    Half,
}

/// Answers the requests of one connection.
pub(super) async fn serve(stream: TcpStream, service: S3Service) -> Result<(), StdError> {
    stream.set_nodelay(true)?;
    let is_cut = Arc::new(AtomicBool::new(false));
    let socket = TokioIo::new(CuttableSocket { stream, is_cut: is_cut.clone() });
    let service = service_fn(move |request| answer(service.clone(), request, is_cut.clone()));
    Ok(http1::Builder::new().serve_connection(socket, service).await?)
}

async fn answer(
    service: S3Service,
    request: hyper::Request<Incoming>,
    is_cut: Arc<AtomicBool>,
) -> Result<HttpResponse, HttpError> {
    let mut response = service.call(request.map(Body::from)).await?;
    let bytes_left = match response.extensions().get::<CutAfter>().copied() {
        None => return Ok(response),
        Some(CutAfter::Bytes(bytes)) => bytes,
        Some(CutAfter::Half) => {
            let length = response.body().size_hint().lower();
            response.headers_mut().insert(CONTENT_LENGTH, length.into());
            length / 2
        }
    };
    Ok(response.map(|whole| Body::http_body_unsync(CutBody { whole, bytes_left, is_cut })))
}

/// Gives the start of a body, and then marks the connection as cut and never ends. If it failed instead, hyper
/// would drop what it has not sent yet, and the cut would come at another byte each time.
struct CutBody {
    whole: Body,
    bytes_left: u64,
    is_cut: Arc<AtomicBool>,
}

impl hyper::body::Body for CutBody {
    type Data = Bytes;
    type Error = StdError;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, StdError>>> {
        if self.bytes_left == 0 {
            self.is_cut.store(true, Ordering::Relaxed);
            return Poll::Pending;
        }
        let frame = match ready!(Pin::new(&mut self.whole).poll_frame(context)) {
            Some(Ok(frame)) => frame,
            end_or_error => return Poll::Ready(end_or_error),
        };
        Poll::Ready(Some(Ok(frame.map_data(|mut chunk| {
            chunk.truncate(self.bytes_left.min(chunk.len() as u64) as usize);
            self.bytes_left -= chunk.len() as u64;
            chunk
        }))))
    }
}

/// A socket that fails at the first flush after a cut. hyper flushes once it has written all that it holds.
struct CuttableSocket {
    stream: TcpStream,
    is_cut: Arc<AtomicBool>,
}

impl AsyncRead for CuttableSocket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for CuttableSocket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write_vectored(context, slices)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.is_cut.load(Ordering::Relaxed) {
            return Poll::Ready(Err(io::ErrorKind::ConnectionAborted.into()));
        }
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
