//! A call from the page, and the stream that answers it.
//!
//! A call is a `POST` to `/api`: a line of JSON, and then the bytes of an upload if it has one. The
//! answer is lines of JSON: any number of `{"news": …}`, and then `{"result": …}` or `{"error": …}`.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use kifuforge_game::Stop;
use serde_json::{Value, json};

/// The most bytes of an upload.
pub const UPLOAD_BYTES: u64 = 32 << 20;

/// An empty line goes out this often. Only a write shows that the page has gone.
const HEARTBEAT: Duration = Duration::from_millis(20);

/// A search keeps a state for each ply on its stack. Only what is used takes memory.
const STACK_BYTES: usize = 16 << 20;

/// Gives the result of a call, or a message for the user.
pub type Answer = dyn Fn(&Call) -> Result<Value, String> + Send + Sync;

/// What the page asks.
pub struct Call {
    body: Vec<u8>,
    news: Sender<Value>,
    /// It is requested once nobody waits for the answer, as when the tab is closed.
    pub stop: Stop,
}

impl Call {
    /// Its line of JSON, and its upload.
    pub fn parts(&self) -> (&[u8], &[u8]) {
        let end = self.body.iter().position(|&byte| byte == b'\n').unwrap_or(self.body.len());
        (&self.body[..end], self.body.get(end + 1..).unwrap_or_default())
    }

    /// A function that sends the page news before the result.
    pub fn teller(&self) -> impl Fn(Value) + Send + Sync + use<> {
        let sender = self.news.clone();
        move |news| _ = sender.send(json!({ "news": news }))
    }
}

/// The lines of an answer. Dropping them stops the work.
pub(crate) struct Lines {
    receiver: Receiver<Value>,
    stop: Stop,
    /// That of the whole server.
    closing: Stop,
}

impl Lines {
    /// Starts to answer the call that has this `body`, on a thread of its own.
    pub(crate) fn start(
        body: Vec<u8>,
        answer: Arc<Answer>,
        closing: Stop,
    ) -> std::io::Result<Lines> {
        let (news, receiver) = mpsc::channel();
        let call = Call { body, news, stop: Stop::default() };
        let lines = Lines { receiver, stop: call.stop.clone(), closing };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let _ = call.news.send(match answer(&call) {
                Ok(result) => json!({ "result": result }),
                Err(message) => json!({ "error": message }),
            });
        })?;
        Ok(lines)
    }
}

impl Iterator for Lines {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        match self.receiver.recv_timeout(HEARTBEAT) {
            _ if self.closing.is_requested() => None,
            Ok(line) => Some(format!("{line}\n").into_bytes()),
            Err(RecvTimeoutError::Timeout) => Some(b"\n".to_vec()),
            Err(RecvTimeoutError::Disconnected) => None,
        }
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        self.stop.request();
    }
}
