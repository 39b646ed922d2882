//! An HTTP server on loopback whose every reply a test writes itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

/// It takes requests without bodies, one for each connection, for as long as the tests run.
pub struct Mock {
    pub address: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Mock {
    /// `serve` gets the head of each request, and its connection.
    pub fn start(serve: impl Fn(&str, &mut TcpStream) + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self { address: listener.local_addr().unwrap().to_string(), requests: Arc::default() };
        let (serve, requests) = (Arc::new(serve), mock.requests.clone());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (serve, requests) = (serve.clone(), requests.clone());
                thread::spawn(move || {
                    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                    if !head.is_empty() {
                        requests.lock().unwrap().push(head.join("\r\n"));
                        serve(&head.join("\r\n"), &mut stream);
                    }
                });
            }
        });
        mock
    }

    pub fn answering(answer: impl Fn(&str) -> Vec<u8> + Send + Sync + 'static) -> Self {
        // A client may hang up once it has the head of a reply.
        Self::start(move |head, stream| drop(stream.write_all(&answer(head))))
    }

    /// Passes every request on to a server, without its credentials.
    pub fn in_front_of(endpoint: String) -> Self {
        Self::answering(move |head| forward(head, &endpoint))
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// The heads of the requests since the last call.
    pub fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }

    /// Fails unless there have been requests since the last call, and each has this text.
    #[track_caller]
    pub fn assert_all_had(&self, text: &str) {
        let requests = self.take_requests();
        assert!(!requests.is_empty() && requests.iter().all(|head| head.contains(text)), "{requests:#?}");
    }

    /// Fails unless there have been requests since the last call, and none has credentials.
    #[track_caller]
    pub fn assert_all_were_anonymous(&self) {
        let requests = self.take_requests();
        assert!(!requests.is_empty() && !requests.concat().contains("authorization:"), "{requests:#?}");
    }
}

/// A whole reply. Headers may follow the status.
pub fn reply(status: &str, body: &str) -> Vec<u8> {
    format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len())
        .into_bytes()
}

/// The whole reply of a server to a request, which is sent without its credentials.
pub fn forward(head: &str, endpoint: &str) -> Vec<u8> {
    let mut server = TcpStream::connect(endpoint.trim_start_matches("http://")).unwrap();
    let kept: Vec<&str> = head.lines().filter(|line| !line.starts_with("authorization:")).collect();
    server.write_all(format!("{}\r\nconnection: close\r\n\r\n", kept.join("\r\n")).as_bytes()).unwrap();
    let mut reply = Vec::new();
    server.read_to_end(&mut reply).unwrap();
    reply
}
