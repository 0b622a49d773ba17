//! Runs a job on threads of its own, while the caller's shows its events and heeds Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use kifuforge::{Context, Event, Progress};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::errors::{Error, OrRaise};

/// How often signals and events are looked at.
const PATIENCE: Duration = Duration::from_millis(50);

/// A search keeps an evaluator's state on the stack for each ply.
const STACK_BYTES: usize = 16 << 20;

/// What every call has: an instance of `_running.Call`.
#[derive(FromPyObject)]
pub(crate) struct Call {
    game: Option<String>,
    seed: u64,
    threads: Option<usize>,
    /// Takes the kind of an event, its text, and how many of how many steps are done.
    listen: Py<PyAny>,
}

/// A job under way, which sends results of the type `T`.
pub(crate) struct Running<T> {
    context: Context,
    listen: Py<PyAny>,
    events: Arc<Mutex<Vec<Event>>>,
    results: Mutex<Receiver<kifuforge::Result<T>>>,
}

impl Call {
    /// The result of `job`.
    pub(crate) fn run<T: Send + 'static>(
        self,
        py: Python,
        job: impl FnOnce(&Context) -> kifuforge::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let running = self.start(|context, results| _ = results.send(job(context)))?;
        running.next(py)?.ok_or_else(|| Error::new_err("the job ended without a result"))
    }

    pub(crate) fn start<T: Send + 'static>(
        self,
        job: impl FnOnce(&Context, SyncSender<kifuforge::Result<T>>) + Send + 'static,
    ) -> PyResult<Running<T>> {
        let (events, (sender, results)) = (Arc::new(Mutex::new(Vec::new())), mpsc::sync_channel(4));
        let context = self.context(events.clone())?;
        let own = context.clone();
        spawn(self.threads, Box::new(move || job(&own, sender)))?;
        Ok(Running { context, listen: self.listen, events, results: Mutex::new(results) })
    }

    fn context(&self, events: Arc<Mutex<Vec<Event>>>) -> PyResult<Context> {
        let context = Context::new().seed(self.seed).on_event(move |event| {
            let mut events = events.lock().unwrap_or_else(PoisonError::into_inner);
            // Only the latest progress is worth showing.
            events.pop_if(|last| {
                matches!([&*last, &event], [Event::Progress(_), Event::Progress(_)])
            });
            events.push(event);
        });
        let game = self.game.as_deref().map(str::parse).transpose().or_raise()?;
        Ok(game.into_iter().fold(context, Context::game))
    }
}

/// Each job has a pool of its own. One that all shared would have no threads after a `fork`.
fn spawn(threads: Option<usize>, job: Box<dyn FnOnce() + Send>) -> PyResult<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
    let pool = pool.stack_size(STACK_BYTES).panic_handler(drop).build();
    pool.map(|pool| pool.spawn(job)).map_err(|cause| PyOSError::new_err(cause.to_string()))
}

impl<T: Send> Running<T> {
    /// The next result, unless the job has ended. After an exception, such as that of Ctrl-C, the job
    /// stops in good order, and a second Ctrl-C does not wait for that.
    pub(crate) fn next(&self, py: Python) -> PyResult<Option<T>> {
        let mut exception = None;
        loop {
            let received = py.detach(|| {
                self.results.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(PATIENCE)
            });
            if exception.is_some() {
                py.check_signals()?;
            } else if let Err(raised) = py.check_signals().and_then(|()| self.tell(py)) {
                self.context.cancel();
                exception = Some(raised);
            }
            if !matches!(received, Err(RecvTimeoutError::Timeout)) {
                return exception.map_or_else(|| received.ok().transpose().or_raise(), Err);
            }
        }
    }

    fn tell(&self, py: Python) -> PyResult<()> {
        let events =
            std::mem::take(&mut *self.events.lock().unwrap_or_else(PoisonError::into_inner));
        for event in events {
            let arguments = match event {
                Event::Progress(Progress { task, done, total, status, .. }) => {
                    (task, status, done, total)
                }
                Event::Warning(text) => ("warning", text, 0, 0),
                Event::Step(text) | Event::Note(text) => ("note", text, 0, 0),
                _ => continue,
            };
            self.listen.call1(py, arguments)?;
        }
        Ok(())
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.context.cancel();
    }
}
