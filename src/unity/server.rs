//! The catalog's HTTP server. It serves one request at a time, and logs each.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::Incoming;
use hyper::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue};
use hyper::http::request::Parts;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use serde_json::Value as Json;
use tokio::net::TcpStream;
use url::Url;

use super::replies::{ApiError, ApiReply, ApiVersion};
use super::routes::{NamedTable, Route};
use super::{
    API_PATH, CATALOG, CatalogInterference, CatalogRequest, ManagedTable, SCHEMA, ServedCatalogRequest, TOKEN,
};
use crate::engine::UnityAddress;
use crate::error::{Error, ErrorKind, Result};
use crate::protocol::ids::DerivedId;
use crate::spec::grammar::Resend;
use crate::store::{Listener, StoreFault};

/// The largest body is a commit with a new schema.
const MOST_BODY_BYTES: usize = 64 << 20;

/// Whether clients may commit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CatalogAccess {
    ReadOnly,
    ReadWrite,
}

/// A running catalog. Once this has been dropped, no request changes its tables any more.
pub struct UnityServer {
    state: Arc<Mutex<ServerState>>,
    listener: Listener,
}

struct ServerState {
    tables: Vec<NamedTable>,
    access: CatalogAccess,
    resend: Resend,
    interference: Option<Box<dyn CatalogInterference>>,
    log: Vec<ServedCatalogRequest>,
}

impl UnityServer {
    /// Starts a catalog with no tables on this port of 127.0.0.1, where 0 stands for a free one.
    pub fn start_on(port: u16, access: CatalogAccess) -> Result<Self> {
        let state = ServerState {
            tables: Vec::new(),
            access,
            resend: Resend::default(),
            interference: None,
            log: Vec::new(),
        };
        let state = Arc::new(Mutex::new(state));
        let shared = state.clone();
        let listener =
            Listener::start(port, "dat-catalog", 1, move |stream| serve_connection(stream, shared.clone()))
                .map_err(|cause| {
                Error::caused_by(
                    ErrorKind::Io,
                    format_args!("cannot start a catalog on 127.0.0.1:{port}"),
                    cause,
                )
            })?;
        Ok(Self { state, listener })
    }

    /// Starts a catalog for one table. Its name has not been given out before, so no cache of an engine knows it.
    pub fn for_table(table: &ManagedTable, access: CatalogAccess) -> Result<(Self, UnityAddress)> {
        static NEXT_NUMBER: AtomicU64 = AtomicU64::new(1);
        let server = Self::start_on(0, access)?;
        let address = server.add(&format!("table_{}", NEXT_NUMBER.fetch_add(1, Ordering::Relaxed)), table)?;
        Ok((server, address))
    }

    /// The URL that clients are given.
    pub fn url(&self) -> String {
        self.listener.url()
    }

    /// Lists a table under a name, which is put in lower case.
    pub fn add(&self, name: &str, table: &ManagedTable) -> Result<UnityAddress> {
        let Ok(location) = Url::from_file_path(table.root()) else {
            return Err(Error::usage(format!("{} has no URL", table.root().display())));
        };
        let name = name.to_lowercase();
        let address = UnityAddress {
            url: self.url(),
            token: TOKEN.to_owned(),
            name: format!("{CATALOG}.{SCHEMA}.{name}"),
        };
        let id = match table.definition().table_id() {
            Some(id) => id.to_owned(),
            None => DerivedId::of_table(&name).to_string(),
        };
        locked(&self.state).tables.push(NamedTable {
            name,
            id,
            location: location.into(),
            table: table.clone(),
        });
        Ok(address)
    }

    /// Has every later request put to `interference`, and says how a commit that is sent again is answered.
    pub(crate) fn interfere(&self, interference: Box<dyn CatalogInterference>, resend: Resend) {
        let mut state = locked(&self.state);
        state.interference = Some(interference);
        state.resend = resend;
    }

    /// Empties the log, which has the requests in the order in which they were carried out.
    pub(crate) fn take_requests(&self) -> Vec<ServedCatalogRequest> {
        std::mem::take(&mut locked(&self.state).log)
    }

    /// Stops serving, and gives the log. No request that is still on its way is missing from it.
    pub(crate) fn close(self) -> Vec<ServedCatalogRequest> {
        self.forget_tables();
        self.take_requests()
    }

    fn forget_tables(&self) {
        let mut state = locked(&self.state);
        state.tables.clear();
        state.interference = None;
    }
}

impl Drop for UnityServer {
    fn drop(&mut self) {
        self.forget_tables();
    }
}

async fn serve_connection(stream: TcpStream, state: Arc<Mutex<ServerState>>) -> hyper::Result<()> {
    let service = service_fn(move |request| answer(request, state.clone()));
    http1::Builder::new().serve_connection(TokioIo::new(stream), service).await
}

async fn answer(
    request: Request<Incoming>,
    state: Arc<Mutex<ServerState>>,
) -> Result<Response<Full<Bytes>>, Infallible> {
    let (head, body) = request.into_parts();
    let reply = match Limited::new(body, MOST_BODY_BYTES).collect().await {
        Ok(body) => locked(&state).serve(&head, &body.to_bytes()),
        Err(cause) => Err(ApiError::invalid(format!("The body cannot be read: {cause}."))),
    };
    let is_delta_api = head.uri.path().starts_with(&format!("{API_PATH}/delta/v1/"));
    let body = match &reply {
        Ok(Json::Null) => String::new(),
        Ok(body) => body.to_string(),
        Err(error) => {
            error.body(if is_delta_api { ApiVersion::Delta } else { ApiVersion::Older }).to_string()
        }
    };
    let mut response = Response::new(Full::from(body));
    *response.status_mut() = status_of(&reply);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    Ok(response)
}

fn status_of(reply: &ApiReply) -> StatusCode {
    match reply {
        Ok(Json::Null) => StatusCode::NO_CONTENT,
        Ok(_) => StatusCode::OK,
        Err(error) => error.status,
    }
}

impl ServerState {
    /// Puts a request to the interference, carries it out and logs it.
    fn serve(&mut self, head: &Parts, body: &[u8]) -> ApiReply {
        if head.headers.get(AUTHORIZATION).is_none_or(|given| *given != format!("Bearer {TOKEN}")) {
            return Err(ApiError::no_token());
        }
        let route = Route::find(&head.method, &head.uri, body, &self.tables);
        let request = route.as_ref().map_or(CatalogRequest::Lookup, Route::kind);
        let fault = self.interference.as_mut().and_then(|interference| interference.before(request));
        let mut reply = match (fault, route) {
            (Some(StoreFault::Throttle), _) => Err(ApiError::throttled()),
            (Some(StoreFault::Fail | StoreFault::Cut | StoreFault::Deny), _) => Err(ApiError::internal()),
            (_, Ok(route)) if route.is_write() && self.access == CatalogAccess::ReadOnly => {
                Err(ApiError::read_only())
            }
            (Some(StoreFault::LoseReply) | None, route) => {
                route.and_then(|route| route.carry_out(self.resend))
            }
        };
        let has_succeeded = reply.is_ok();
        if fault == Some(StoreFault::LoseReply) {
            reply = Err(ApiError::internal());
        }
        let served =
            ServedCatalogRequest { request, fault, status: status_of(&reply).as_u16(), has_succeeded };
        if let Some(interference) = &mut self.interference {
            interference.after(&served);
        }
        self.log.push(served);
        reply
    }
}

/// A panic in an interference fails its own request, and leaves the state usable.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
