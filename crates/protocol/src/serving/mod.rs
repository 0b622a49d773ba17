//! Serves an engine, whatever its game and protocol.

mod connection;
mod inbox;

use std::io;
use std::sync::Arc;

use kifuforge_game::{Game, Record, Score};
use kifuforge_search::{Analysis, Book, BookEngine, Clock, Engine, Limits};

pub use connection::Connection;
pub(crate) use connection::{Replies, Session};
pub(crate) use inbox::Command;

/// The depth of a search that nothing else limits.
const DEFAULT_DEPTH: u32 = 10;

type Successor<G> = dyn FnMut() -> Option<Box<dyn Engine<G>>>;
type Loader<G> = dyn FnMut(&str) -> Result<Box<dyn Engine<G>>, String>;
type Learner<G> = dyn FnMut(&Record<G>) -> Result<Book<G>, String>;

/// Serves an engine to a GUI or a match program.
///
/// ```
/// use kifuforge_protocol::{Connection, Protocol, Server};
/// use kifuforge_search::RandomMover;
///
/// let mut answers = Vec::new();
/// let connection = Connection::new(&b"1 name\n2 play black a1\n"[..], &mut answers)?;
/// Server::new("dice", Box::new(RandomMover::new(0))).serve(Protocol::Gtp, connection)?;
/// assert_eq!(answers, b"=1 dice\n\n?2 illegal move: a1 flips no disc\n\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Server<G: Game> {
    pub(crate) name: String,
    pub(crate) limits: Limits,
    pub(crate) engine: BookEngine<G>,
    next_seed: u64,
    successor: Option<Box<Successor<G>>>,
    learner: Option<Box<Learner<G>>>,
    /// The name of the model in use, and how to open another.
    pub(crate) loader: Option<(String, Box<Loader<G>>)>,
}

impl<G: Game> Server<G> {
    /// Serves `engine` under `name`.
    pub fn new(name: impl Into<String>, engine: Box<dyn Engine<G>>) -> Self {
        Server {
            name: name.into(),
            limits: Limits::default(),
            engine: BookEngine::new(Arc::default(), engine),
            next_seed: 0,
            successor: None,
            learner: None,
            loader: None,
        }
    }

    /// Sets the limits that hold until the controller sets others. With no limit and no clock,
    /// the depth is 10.
    pub fn with_limits(self, limits: Limits) -> Self {
        Server { limits, ..self }
    }

    /// Sets the seed of the first game. Each further game has the next.
    pub fn with_seed(self, seed: u64) -> Self {
        Server { next_seed: seed, ..self }
    }

    /// Plays from `book`, among the moves that are within `margin` of the best.
    pub fn with_book(mut self, book: Arc<Book<G>>, margin: Score) -> Self {
        (self.engine.book, self.engine.margin) = (book, margin);
        self
    }

    /// Calls `successor` before each game. An engine that it returns takes over.
    pub fn between_games(
        self,
        successor: impl FnMut() -> Option<Box<dyn Engine<G>>> + 'static,
    ) -> Self {
        Server { successor: Some(Box::new(successor)), ..self }
    }

    /// Calls `learner` with each game that an NBoard controller wants learned. The book
    /// that it returns takes over, and an error is passed on to the controller.
    pub fn learning(
        self,
        learner: impl FnMut(&Record<G>) -> Result<Book<G>, String> + 'static,
    ) -> Self {
        Server { learner: Some(Box::new(learner)), ..self }
    }

    /// Lets a USI controller name another model than the `current` one, which `load` opens.
    pub fn with_models(
        self,
        current: impl Into<String>,
        load: impl FnMut(&str) -> Result<Box<dyn Engine<G>>, String> + 'static,
    ) -> Self {
        Server { loader: Some((current.into(), Box::new(load))), ..self }
    }

    /// Plays with the model `name` from now on. After an error the old one stays.
    pub(crate) fn load_model(&mut self, name: &str) -> Result<(), String> {
        if let Some((current, load)) = self.loader.as_mut().filter(|(current, _)| current != name) {
            self.engine.engine = load(name)?;
            (*current, self.successor) = (name.to_owned(), None);
        }
        Ok(())
    }

    pub(crate) fn book(&self) -> &Book<G> {
        &self.engine.book
    }

    pub(crate) fn new_game(&mut self) {
        if let Some(engine) = self.successor.as_mut().and_then(|successor| successor()) {
            self.engine.engine = engine;
        }
        self.engine.new_game(self.next_seed);
        self.next_seed = self.next_seed.wrapping_add(1);
    }

    pub(crate) fn learn(&mut self, game: &Record<G>) -> Result<(), String> {
        if let Some(learner) = &mut self.learner {
            self.engine.book = Arc::new(learner(game)?);
        }
        Ok(())
    }

    /// Searches for the best `lines` on behalf of `command`. A `report` that fails ends the search.
    pub(crate) fn think(
        &mut self,
        game: &G,
        lines: usize,
        clock: Option<Clock>,
        command: &Command,
        mut report: impl FnMut(&Analysis<G::Move>) -> io::Result<()>,
    ) -> io::Result<Analysis<G::Move>> {
        let (limits, stop) = (self.limits_for(lines, clock), &command.stop);
        let mut reported = Ok(());
        let analysis = self.engine.think(game, &limits, stop, &mut |analysis| {
            if let Err(cause) = report(analysis) {
                reported = Err(cause);
                stop.request();
            }
        });
        reported.map(|()| analysis)
    }

    pub(crate) fn limits_for(&self, lines: usize, clock: Option<Clock>) -> Limits {
        let mut limits = self.limits.clone();
        (limits.lines, limits.clock) = (Some(lines), clock);
        if !limits.is_timed() && limits.nodes.is_none() {
            limits.depth.get_or_insert(DEFAULT_DEPTH);
        }
        // GUIs offer depths of 20 and more, and twice as many empty squares would take days.
        let affordable = |depth: u32| depth.saturating_mul(2).min(depth.saturating_add(8).max(26));
        limits.solve = limits.solve.or(limits.depth.map(affordable));
        limits
    }
}
