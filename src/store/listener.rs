//! A port of 127.0.0.1, and the threads that serve it.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};

use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;

/// A port that is being served, until this is dropped.
pub struct Listener {
    /// It is `None` only during the drop.
    runtime: Option<Runtime>,
    address: SocketAddr,
}

impl Listener {
    /// Binds a port, where 0 stands for a free one, and has `serve` take each connection.
    pub fn start<F: Future<Output: Send> + Send + 'static>(
        port: u16,
        thread_name: &str,
        threads: usize,
        serve: impl Fn(TcpStream) -> F + Send + 'static,
    ) -> io::Result<Self> {
        let socket = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        socket.set_nonblocking(true)?;
        let address = socket.local_addr()?;
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(threads)
            .thread_name(thread_name)
            .enable_io()
            .build()?;
        let socket = {
            let _in_runtime = runtime.enter();
            TcpListener::from_std(socket)?
        };
        runtime.spawn(accept_all(socket, serve));
        Ok(Self { runtime: Some(runtime), address })
    }

    /// The URL that clients send their requests to.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }
}

/// Serves connections until the runtime stops.
async fn accept_all<F: Future<Output: Send> + Send + 'static>(
    socket: TcpListener,
    serve: impl Fn(TcpStream) -> F,
) {
    loop {
        match socket.accept().await {
            Ok((stream, _)) => drop(tokio::spawn(serve(stream))),
            // The client has given up, or no file can be opened until other connections have ended.
            Err(_) => tokio::task::yield_now().await,
        }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // A plain drop waits for the runtime's threads, which panics inside another runtime.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}
