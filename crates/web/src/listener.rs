//! The socket, and what each request gets.

use std::io::{self, Read};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use kifuforge_game::Stop;
use touche::http::response::Builder;
use touche::{Body, HttpBody, Method, Request, Response, Server, StatusCode};

use crate::call::{Answer, Lines, UPLOAD_BYTES};
use crate::{assets, guard};

/// The most bytes of a call's JSON.
const REQUEST_BYTES: u64 = 1 << 20;

/// A connection that sends nothing for this long is closed.
const IDLE: Duration = Duration::from_secs(60);

/// The page may load only its own files, and no other page may frame it.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// A port on 127.0.0.1.
pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
}

/// What all connections share.
#[derive(Clone)]
struct Site {
    port: u16,
    answer: Arc<Answer>,
    stop: Stop,
}

impl Listener {
    /// Takes `port`, or a free one if that is 0.
    pub fn bind(port: u16) -> io::Result<Listener> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Listener { address: socket.local_addr()?, socket })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves the page, with a thread for each connection, until `stop` is requested.
    pub fn serve(self, answer: Arc<Answer>, stop: &Stop) {
        let site = Site { port: self.address.port(), answer, stop: stop.clone() };
        thread::scope(|scope| {
            // Only a connection ends the wait for one.
            scope.spawn(|| {
                while !stop.is_requested() {
                    thread::sleep(Duration::from_millis(100));
                }
                TcpStream::connect(self.address)
            });
            for stream in self.socket.incoming().take_while(|_| !stop.is_requested()).flatten() {
                let site = site.clone();
                let _ = thread::Builder::new().spawn(move || site.converse(stream));
            }
        });
    }
}

impl Site {
    fn converse(&self, mut stream: TcpStream) -> io::Result<u64> {
        let settings = Server::builder().nodelay(true).read_timeout(IDLE);
        let server = settings.from_connections([stream.try_clone()?]);
        server.serve_single_thread(|request| self.respond(request))?;
        // Closing with a refused upload unread would reset the connection, and lose the refusal.
        stream.shutdown(Shutdown::Write)?;
        io::copy(&mut stream, &mut io::sink())
    }

    fn respond(&self, request: Request<Body>) -> io::Result<Response<Body>> {
        let (head, body) = request.into_parts();
        let length = body.len();
        // As a reader, it is not read to its end when it is dropped. A body in chunks is never read.
        let body = length.map(|_| body.into_reader());
        let response = if let Some(reason) = guard::refusal(&head.headers, self.port) {
            refuse(StatusCode::FORBIDDEN, reason)
        } else if self.stop.is_requested() {
            refuse(StatusCode::SERVICE_UNAVAILABLE, "The server has stopped.".into())
        } else if head.method == Method::POST && head.uri.path() == "/api" {
            match body.filter(|_| length <= Some(UPLOAD_BYTES + REQUEST_BYTES)) {
                Some(mut body) => {
                    let mut bytes = Vec::new();
                    body.read_to_end(&mut bytes)?;
                    let lines = Lines::start(bytes, self.answer.clone(), self.stop.clone())?;
                    headed("application/x-ndjson").body(Body::from_iter(lines))
                }
                None => {
                    let limit = format!(
                        "An upload must state its length, and have at most {} MB.",
                        UPLOAD_BYTES >> 20
                    );
                    refuse(StatusCode::PAYLOAD_TOO_LARGE, limit)
                }
            }
        } else if let Some((media, text)) = assets::find(head.uri.path())
            && matches!(head.method, Method::GET | Method::HEAD)
        {
            headed(media).body(text.into())
        } else {
            refuse(StatusCode::NOT_FOUND, "There is no such page.".into())
        };
        response.map_err(io::Error::other)
    }
}

fn headed(media: &str) -> Builder {
    Response::builder()
        .header("content-type", media)
        .header("content-security-policy", POLICY)
        .header("x-content-type-options", "nosniff")
        .header("cache-control", "no-store")
}

fn refuse(status: StatusCode, reason: String) -> touche::http::Result<Response<Body>> {
    let plain = headed("text/plain; charset=utf-8");
    plain.status(status).header("connection", "close").body(reason.into())
}
