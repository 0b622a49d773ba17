//! What all jobs share: common settings, progress and cancelling.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use kifuforge_game::Stop;

use crate::error::{Error, Result};
use crate::games::GameName;
use crate::setters::setters;
use crate::text::printable;

/// The common settings of jobs, who hears of their progress, and the switch that cancels them.
///
/// Every job has a method `context` that takes one. Clones share the listener and the switch.
#[derive(Clone, Default)]
pub struct Context {
    pub(crate) game: Option<GameName>,
    pub(crate) seed: u64,
    threads: Option<usize>,
    pub(crate) overwrite: bool,
    listener: Option<Arc<dyn Fn(Event) + Send + Sync>>,
    pub(crate) stop: Stop,
}

/// What a running job tells its [`Context`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// How far a task has come. From the first of these on, the job can be cancelled at any time.
    Progress(Progress),
    /// What a stage of a long job came to, such as a generation of an improvement.
    Step(String),
    /// Something worth knowing, such as that a run resumes.
    Note(String),
    /// Trouble that the job survives, such as a game that is skipped.
    Warning(String),
}

/// How far a task has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The task, in a word such as `training`.
    pub task: &'static str,
    /// The steps that are done, those of an earlier run included.
    pub done: u64,
    /// All its steps.
    pub total: u64,
    /// How things stand, such as the score of a match so far. It may be empty.
    pub status: String,
}

impl Context {
    /// Seed 0, all cores, and warnings on standard error.
    pub fn new() -> Context {
        Context::default()
    }

    setters! {
        /// The game. By default it is that of the inputs or the players, or else Othello.
        game: GameName,
        /// The seed of all that is random.
        seed: u64,
        /// How many threads to use. No result depends on it, unless there are time limits.
        threads: usize,
        /// Whether a file that an output replaces is gone. By default it is kept as `NAME.~1~`.
        overwrite: bool,
    }

    /// Gives every [`Event`] to `listener`, and prints nothing. It may be called on any thread.
    #[must_use]
    pub fn on_event(self, listener: impl Fn(Event) + Send + Sync + 'static) -> Context {
        Context { listener: Some(Arc::new(listener)), ..self }
    }

    /// Ends the jobs that have this context or a clone of it, with [`ErrorKind::Cancelled`].
    /// It stays cancelled, so a job is resumed with a new context.
    ///
    /// [`ErrorKind::Cancelled`]: crate::ErrorKind::Cancelled
    pub fn cancel(&self) {
        self.stop.request();
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.stop.is_requested()
    }

    pub(crate) fn check_cancelled(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::cancelled("interrupted")) } else { Ok(()) }
    }

    pub(crate) fn without_warnings(&self) -> Context {
        let whole = self.clone();
        self.clone().on_event(move |event| {
            if !matches!(event, Event::Warning(_)) {
                whole.tell(event);
            }
        })
    }

    /// The game as set, else the first that a clue names, else Othello. Files of any other game
    /// are refused by name when they are loaded.
    pub(crate) fn game_from(&self, clues: impl IntoIterator<Item = Option<GameName>>) -> GameName {
        self.game.or_else(|| clues.into_iter().flatten().next()).unwrap_or_default()
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.map_or_else(rayon::current_num_threads, |threads| threads.max(1))
    }

    /// Does `work` on a pool with the right number of threads.
    pub(crate) fn on_threads<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let (mut work, mut result) = (Some(work), None);
        self.install(&mut || result = work.take().map(|work| work()))?;
        result.expect("the pool has run the work")
    }

    /// Not generic, so that the pool's code is compiled once.
    fn install(&self, work: &mut (dyn FnMut() + Send)) -> Result<()> {
        if self.threads.is_none() {
            work();
            return Ok(());
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.thread_count()).build();
        pool.map_err(|cause| Error::new(cause).at("cannot start the threads"))?.install(work);
        Ok(())
    }

    pub(crate) fn progress(&self, task: &'static str, done: u64, total: u64, status: String) {
        self.tell(Event::Progress(Progress { task, done, total, status }));
    }

    pub(crate) fn step(&self, text: impl Display) {
        self.tell(Event::Step(printable(&text)));
    }

    pub(crate) fn note(&self, text: impl Display) {
        self.tell(Event::Note(printable(&text)));
    }

    pub(crate) fn warn(&self, text: impl Display) {
        self.tell(Event::Warning(printable(&text)));
    }

    fn tell(&self, event: Event) {
        match (&self.listener, event) {
            (Some(listener), event) => listener(event),
            (None, Event::Warning(text)) => _ = writeln!(io::stderr(), "warning: {text}"),
            (None, _) => {}
        }
    }
}

impl From<&Context> for Context {
    fn from(context: &Context) -> Context {
        context.clone()
    }
}
