//! The server, over its own socket.
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic as tests do")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use kifuforge_game::Stop;
use kifuforge_web::{Call, Listener, UPLOAD_BYTES};
use serde_json::{Value, json};

struct Running {
    address: SocketAddr,
    stop: Stop,
    thread: Option<JoinHandle<()>>,
}

impl Running {
    fn new(answer: impl Fn(&Call) -> Result<Value, String> + Send + Sync + 'static) -> Running {
        let (listener, stop) = (Listener::bind(0).unwrap(), Stop::default());
        let (address, own) = (listener.address(), stop.clone());
        let thread = Some(thread::spawn(move || listener.serve(Arc::new(answer), &own)));
        Running { address, stop, thread }
    }

    fn echoing() -> Running {
        Running::new(|call| Ok(json!(String::from_utf8_lossy(call.parts().1))))
    }

    /// In `head`, `HOST` stands for the server's address and `PORT` for its port.
    fn send(&self, head: &str, body: &str) -> TcpStream {
        let head = head.replace("HOST", &self.address.to_string());
        let head = head.replace("PORT", &self.address.port().to_string()).replace('\n', "\r\n");
        let mut stream = TcpStream::connect(self.address).unwrap();
        write!(stream, "{head}\r\nConnection: close\r\n\r\n{body}").unwrap();
        stream
    }

    fn ask(&self, head: &str, body: &str) -> String {
        let mut response = String::new();
        self.send(head, body).read_to_string(&mut response).unwrap();
        response
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop.request();
        self.thread.take().unwrap().join().unwrap();
    }
}

const CALL: &str = "POST /api HTTP/1.1\nHost: HOST\nContent-Length: 5";

#[test]
fn it_listens_on_this_machine_alone_and_answers_its_own_page() {
    let server = Running::echoing();
    assert_eq!(server.address.ip().to_string(), "127.0.0.1");
    for host in ["HOST", "localhost:PORT"] {
        let page = server.ask(&format!("GET / HTTP/1.1\nHost: {host}\nSec-Fetch-Site: none"), "");
        assert!(
            page.starts_with("HTTP/1.1 200") && page.contains("frame-ancestors 'none'"),
            "{page}"
        );
    }
    let answer = server.ask(&format!("{CALL}\nOrigin: http://HOST"), "{}\nf5");
    assert!(answer.contains(r#"{"result":"f5"}"#), "{answer}");
}

#[test]
fn other_sites_and_other_host_names_are_refused() {
    let server = Running::new(|_| panic!("a refused call was answered"));
    let hosts = ["example.org:PORT", "127.0.0.1.example.org:PORT", "localhost", "127.0.0.1:1"];
    let mut heads = Vec::from(hosts.map(|host| CALL.replace("HOST", host)));
    heads.push("GET / HTTP/1.0".to_owned());
    let origins = ["http://example.org", "null", "http://127.0.0.1:1", "https://HOST"];
    heads.extend(origins.map(|origin| format!("{CALL}\nOrigin: {origin}")));
    let sites = ["cross-site", "same-site"];
    heads.extend(sites.map(|site| format!("GET / HTTP/1.1\nHost: HOST\nSec-Fetch-Site: {site}")));
    for head in heads {
        assert_eq!(&server.ask(&head, "{}\nf5")[9..12], "403", "{head}");
    }
}

#[test]
fn only_the_pages_own_files_are_served() {
    let server = Running::echoing();
    let status =
        |path| server.ask(&format!("GET {path} HTTP/1.1\nHost: HOST"), "")[9..12].to_owned();
    assert_eq!(["/main.js", "/board.js", "/page.css"].map(status), ["200"; 3]);
    assert_eq!(
        ["/Cargo.toml", "/../Cargo.toml", "/assets/main.js", "/api"].map(status),
        ["404"; 4]
    );
}

#[test]
fn an_upload_past_the_limit_is_refused_before_it_is_sent() {
    let server = Running::echoing();
    for length in
        [format!("Content-Length: {}", 2 * UPLOAD_BYTES), "Transfer-Encoding: chunked".into()]
    {
        let refusal = server.ask(&format!("POST /api HTTP/1.1\nHost: HOST\n{length}"), "");
        assert!(refusal.starts_with("HTTP/1.1 413") && refusal.contains("32 MB"), "{refusal}");
    }
}

#[test]
fn a_call_is_stopped_once_its_page_has_gone() {
    let (stopped, has_stopped) = mpsc::channel();
    let server = Running::new(move |call| {
        call.teller()(json!("begun"));
        while !call.stop.is_requested() {
            thread::sleep(Duration::from_millis(5));
        }
        Ok(json!(stopped.send(()).is_ok()))
    });
    let mut lines = BufReader::new(server.send(CALL, "{}\nf5")).lines();
    assert!(lines.any(|line| line.unwrap() == r#"{"news":"begun"}"#));
    assert!(has_stopped.try_recv().is_err());
    drop(lines);
    has_stopped.recv_timeout(Duration::from_secs(60)).unwrap();
}
