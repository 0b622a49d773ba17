use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use kifuforge_arena::{EnginePlayer, Entrant};
use kifuforge_game::{Game, Score, Stop};
use kifuforge_learn::Teacher;
use kifuforge_search::{Book, BookEngine, Engine, Limits, game_of_book};
use kifuforge_store::Digest;

use super::factory::EngineFactory;
use super::function::Function;
use super::outside::{self, Outside};
use crate::boards::GameState;
use crate::error::{Error, Result};
use crate::games::{GameName, Kit, with_game};
use crate::models::ModelRef;
use crate::setters::setters;

/// Whoever picks moves, and how it is set up. Jobs take a name or a model in its place.
///
/// | name | who |
/// |---|---|
/// | `default` | the game's shipped model |
/// | a file or a folder | that model, or the folder's champion |
/// | `random`, or one of [`GameName::baselines`] | a built-in player |
/// | `nboard:COMMAND`, `gtp:COMMAND`, `usi:COMMAND` | an outside engine |
#[derive(Clone, Debug, Default)]
pub struct Player {
    pub(crate) source: ModelRef,
    limits: Limits,
    pub(crate) book: Option<PathBuf>,
    book_margin: Option<f32>,
    folder: Option<PathBuf>,
    options: Vec<String>,
    move_timeout: Option<Duration>,
    uses_chance: bool,
    equal_time: bool,
    /// What picks its moves, in which case the source is only its name.
    function: Option<Function>,
}

impl Player {
    /// The player of that name. A wrong name is an error of the job that is given it.
    pub fn named(name: &str) -> Player {
        name.into()
    }

    /// A player whose moves `choose` gives, in the game's notation. It may be called on several
    /// threads at once. An illegal move forfeits the game, and an error ends the job.
    pub fn function(
        name: &str,
        choose: impl Fn(GameState) -> Result<String, String> + Send + Sync + 'static,
    ) -> Player {
        let name = format!("{name}()");
        Player { function: Some(Function(Arc::new(choose))), ..Player::named(&name) }
    }

    setters! {
        /// How far it searches. Without a depth, nodes or time it has the job's usual depth.
        limits: Limits,
        /// An opening book to play from.
        book: impl Into<PathBuf>,
        /// How far a book move may be below the best, in the game's unit.
        book_margin: f32,
        /// An outside engine's working folder.
        folder: impl Into<PathBuf>,
        /// Lines to send to an outside engine after each start.
        options: Vec<String>,
        /// When an outside engine counts as hung. By default that follows from its limits.
        move_timeout: Duration,
        /// Whether this outside engine or book varies its play, so that a match may repeat openings.
        uses_chance: bool,
        /// Whether, in a match, its time for a move follows what its opponent really uses.
        equal_time: bool,
    }

    /// Searches on `threads` threads. Its moves then differ from run to run.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Player {
        self.limits.threads = Some(threads);
        self
    }

    /// Searches `plies` ahead.
    #[must_use]
    pub fn depth(mut self, plies: u32) -> Player {
        self.limits.depth = Some(plies);
        self
    }

    /// Whether it is another program.
    pub fn is_outside(&self) -> bool {
        self.source.spec().is_some() && outside::game_of(&self.name()).is_some()
    }

    /// An engine for a program of your own, with the game's solver on `threads` threads, the
    /// model's ProbCut margins and the book. It takes its limits with each position.
    pub fn engine<G: Game>(&self, threads: usize) -> Result<Box<dyn Engine<G>>> {
        let engine = self.any_engine(G::NAME.parse()?, threads)?.downcast();
        engine.map(|engine| *engine).map_err(|_| Error::usage("the game is not kifuforge's own"))
    }

    fn any_engine(&self, game: GameName, threads: usize) -> Result<Box<dyn Any>> {
        with_game!(game, K => Ok(Box::new(self.engine_with_book::<K>(threads)?)))
    }

    pub(crate) fn name(&self) -> String {
        self.source.name()
    }

    /// The game that its name, its model or its book is for.
    pub(crate) fn game(&self) -> Option<GameName> {
        let name = self.name();
        let by_name = || {
            GameName::find(|game| game.baselines().contains(&&*name)).or(outside::game_of(&name))
        };
        let of_book = || game_of_book_file(self.book.as_ref()?);
        self.source.spec().and_then(|_| by_name()).or_else(|| self.source.game()).or_else(of_book)
    }

    /// The files that it reads, which no job may write.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.source.file().into_iter().chain(self.book.clone()).collect()
    }

    /// Its limits as they were given.
    pub(crate) fn own_limits(&self) -> Limits {
        self.limits.clone()
    }

    /// Its limits, with `depth` if they would let it search for ever.
    pub(crate) fn limits_or(&self, depth: u32) -> Limits {
        let mut limits = self.own_limits();
        if limits.nodes.is_none() && !limits.is_timed() {
            limits.depth.get_or_insert(depth);
        }
        limits
    }

    /// What it thinks with. It is an error if it is an outside engine.
    pub(crate) fn factory<K: Kit>(&self) -> Result<EngineFactory<K>> {
        self.check_inside()?;
        EngineFactory::open(&self.source)
    }

    /// It as it takes part in a match, and what it thinks with unless it is an outside engine.
    pub(crate) fn entrant<K: Kit>(
        &self,
        limits: Limits,
        stop: &Stop,
    ) -> Result<(Entrant<K>, Option<EngineFactory<K>>)> {
        let (entrant, factory) = match (self.function.clone(), self.outside::<K>()?) {
            (Some(own), _) => (Entrant::new(self.name(), move || Ok(Box::new(own.clone()))), None),
            (_, Some(outside)) => (outside.entrant().with_limits(limits), None),
            _ => {
                let factory = self.factory()?;
                (self.inside(&factory, limits, stop)?, Some(factory))
            }
        };
        let entrant = entrant.equal_time(self.equal_time);
        Ok((if self.uses_chance { entrant.deterministic(false) } else { entrant }, factory))
    }

    pub(crate) fn teacher<K: Kit>(&self, limits: Limits, stop: &Stop) -> Result<Teacher<K>> {
        Ok(match self.entrant::<K>(limits.clone(), stop)? {
            (entrant, None) => Teacher::new(entrant),
            (_, Some(_)) if self.book.is_some() => {
                return Err(Error::usage("a teacher has no book"));
            }
            (_, Some(factory)) => factory.teacher(limits, stop),
        })
    }

    /// It as one side of a single game, with all `threads` for its solver.
    pub(crate) fn start<K: Kit>(
        &self,
        threads: usize,
    ) -> Result<Box<dyn kifuforge_arena::Player<K>>> {
        Ok(match (self.function.clone(), self.outside::<K>()?) {
            (Some(own), _) => Box::new(own),
            (_, Some(outside)) => outside.player(),
            _ => Box::new(EnginePlayer::new(self.engine_with_book(threads)?)),
        })
    }

    /// The book, which is empty unless one is named, and its margin.
    pub(crate) fn open_book<G: Game>(&self) -> Result<(Arc<Book<G>>, Score)> {
        let book = self.book.as_deref().map(Book::load).transpose()?.unwrap_or_default();
        let margin = self.book_margin.map(|margin| G::UNIT.score(margin));
        Ok((Arc::new(book), margin.unwrap_or(BookEngine::<G>::DEFAULT_MARGIN)))
    }

    fn engine_with_book<K: Kit>(&self, threads: usize) -> Result<Box<dyn Engine<K>>> {
        let (book, margin) = self.open_book()?;
        Ok(with_book(self.factory::<K>()?.engine(threads), book, margin))
    }

    /// Most openings leave a book at once, so having one does not count as using chance.
    fn inside<K: Kit>(
        &self,
        factory: &EngineFactory<K>,
        limits: Limits,
        stop: &Stop,
    ) -> Result<Entrant<K>> {
        if self.book.is_none() {
            return Ok(factory.entrant(limits, stop));
        }
        let ((book, margin), own, stop) = (self.open_book::<K>()?, factory.clone(), stop.clone());
        let mut identity =
            format!("{} with the book {}", factory.identity(), Digest::of(&book.to_bytes()));
        identity.extend(self.book_margin.map(|margin| format!(" within {margin}")));
        let same = limits.clone();
        let make = move || with_book(own.engine_for(&same, &stop), book.clone(), margin);
        let entrant = Entrant::engine(format!("{} with a book", factory.name), make);
        Ok(entrant
            .with_identity(identity)
            .with_limits(limits)
            .deterministic(factory.is_deterministic))
    }

    fn outside<K: Kit>(&self) -> Result<Option<Outside<K>>> {
        if !self.is_outside() {
            return Ok(None);
        }
        if self.book.is_some() {
            return Err(Error::usage("--book is for models and built-in players"));
        }
        let mut outside = Outside::open(&self.name())?;
        outside.launch.folder.clone_from(&self.folder);
        outside.launch.options.clone_from(&self.options);
        outside.launch.move_timeout = self.move_timeout;
        outside.launch.threads = self.limits.threads;
        Ok(Some(outside))
    }

    /// Refuses a setting that would do nothing, as the user would then measure something else.
    fn check_inside(&self) -> Result<()> {
        let name = self.name();
        Err(if self.is_outside() || self.function.is_some() {
            let kind = if self.is_outside() { "an outside engine" } else { "a function" };
            Error::usage(format!("{name} is {kind}")).hint("name a model here")
        } else if self.folder.is_some() || !self.options.is_empty() || self.move_timeout.is_some() {
            Error::usage("--folder, --option and --move-timeout are for outside engines")
        } else if self.uses_chance && self.book.is_none() {
            Error::usage(format!("--uses-chance: {name} is no outside engine and has no book"))
        } else {
            return Ok(());
        })
    }
}

impl<M: Into<ModelRef>> From<M> for Player {
    fn from(model: M) -> Player {
        Player { source: model.into(), ..Player::default() }
    }
}

fn with_book<G: Game>(
    engine: Box<dyn Engine<G>>,
    book: Arc<Book<G>>,
    margin: Score,
) -> Box<dyn Engine<G>> {
    let mut engine = BookEngine::new(book, engine);
    engine.margin = margin;
    Box::new(engine)
}

/// The game of the book in `file`, if that is a sound one.
pub(crate) fn game_of_book_file(file: &Path) -> Option<GameName> {
    let bytes = std::fs::read(Some(file).filter(|file| file.is_file())?).ok()?;
    GameName::called(&game_of_book(&bytes).ok()?)
}
