//! HTTP for the clouds' clients. It limits silence instead of a request's whole time, and tells which failures
//! may pass, which `object_store`'s errors do not.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use http::header::RETRY_AFTER;
use http::{StatusCode, Uri};
use http_body::{Body, Frame};
use object_store::client::{
    HttpClient, HttpConnector, HttpError, HttpErrorKind, HttpRequest, HttpResponse, HttpResponseBody,
    HttpService, ReqwestConnector,
};
use object_store::{ClientConfigKey, ClientOptions, RetryConfig};
use tokio::time::{Instant, Sleep, sleep, timeout};

use super::failure::{CloudFailure, FailureClass, root_cause};

/// dat sends requests again itself. `object_store` would count all the breaks in a long download against one
/// limit, would not repeat a listing that is cut, and would wait as long for a wrong endpoint as for a busy one.
pub(super) fn no_retries() -> RetryConfig {
    RetryConfig { max_retries: 0, ..RetryConfig::default() }
}

/// Makes clients for which the option `timeout` is the longest that a server may be silent.
#[derive(Debug)]
pub(super) struct PatientConnector;

impl HttpConnector for PatientConnector {
    fn connect(&self, options: &ClientOptions) -> object_store::Result<HttpClient> {
        let text = options.get_config_value(&ClientConfigKey::Timeout).unwrap_or_default();
        let silence = humantime::parse_duration(&text)
            .map_err(|_| CloudFailure::lasting(format!("the timeout `{text}` is not a time such as 30s")))?;
        let client = ReqwestConnector::default().connect(&options.clone().with_timeout_disabled())?;
        Ok(HttpClient::new(PatientService { client, silence }))
    }
}

#[derive(Debug)]
struct PatientService {
    client: HttpClient,
    silence: Duration,
}

#[async_trait]
impl HttpService for PatientService {
    async fn call(&self, request: HttpRequest) -> Result<HttpResponse, HttpError> {
        let server = server_of(request.uri());
        let reply = match timeout(self.silence, self.client.execute(request)).await {
            Ok(Ok(reply)) => reply,
            Ok(Err(error)) => return Err(broken(format!("cannot reach {server}: {}", root_cause(&error)))),
            Err(_) => return Err(silent(&server, self.silence)),
        };
        if let Some(class) = passing_failure(&reply) {
            return Err(CloudFailure::new(class, format!("{server} answered {}", reply.status())).into());
        }
        let deadline = Box::pin(sleep(self.silence));
        let silence = self.silence;
        Ok(reply.map(|body| HttpResponseBody::new(WatchedBody { body, server, silence, deadline })))
    }
}

/// The host and port of a URL. The rest may hold credentials.
fn server_of(url: &Uri) -> String {
    let host = url.host().unwrap_or_default();
    match url.port() {
        Some(port) => format!("{host}:{port}"),
        None => host.to_owned(),
    }
}

fn passing_failure(reply: &HttpResponse) -> Option<FailureClass> {
    match reply.status() {
        StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
            Some(FailureClass::Throttled(pause_asked_for(reply)))
        }
        StatusCode::NOT_IMPLEMENTED => None,
        status if status.is_server_error() || status == StatusCode::REQUEST_TIMEOUT => {
            Some(FailureClass::Broken)
        }
        _ => None,
    }
}

fn pause_asked_for(reply: &HttpResponse) -> Option<Duration> {
    let seconds = reply.headers().get(RETRY_AFTER)?.to_str().ok()?.parse().ok()?;
    Some(Duration::from_secs(seconds))
}

fn broken(message: String) -> HttpError {
    CloudFailure::new(FailureClass::Broken, message).into()
}

fn silent(server: &str, silence: Duration) -> HttpError {
    broken(format!("{server} sent nothing for {}", humantime::format_duration(silence)))
}

impl From<CloudFailure> for HttpError {
    fn from(failure: CloudFailure) -> Self {
        Self::new(HttpErrorKind::Unknown, failure)
    }
}

impl From<CloudFailure> for object_store::Error {
    fn from(failure: CloudFailure) -> Self {
        Self::Generic { store: "dat", source: Box::new(failure) }
    }
}

/// The body of a reply, which fails once no byte of it has come for too long.
struct WatchedBody {
    body: HttpResponseBody,
    server: String,
    silence: Duration,
    deadline: Pin<Box<Sleep>>,
}

impl Body for WatchedBody {
    type Data = Bytes;
    type Error = HttpError;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, HttpError>>> {
        let Poll::Ready(frame) = Pin::new(&mut self.body).poll_frame(context) else {
            ready!(self.deadline.as_mut().poll(context));
            return Poll::Ready(Some(Err(silent(&self.server, self.silence))));
        };
        if let Some(Err(error)) = &frame {
            let message = format!("the reply of {} broke off: {}", self.server, root_cause(error));
            return Poll::Ready(Some(Err(broken(message))));
        }
        if let Some(deadline) = Instant::now().checked_add(self.silence) {
            self.deadline.as_mut().reset(deadline);
        }
        Poll::Ready(frame)
    }
}
