use std::sync::Arc;

use kifuforge_game::Game;
use kifuforge_search::{Engine, Limits, RandomMover};
use serde::{Deserialize, Serialize};

use crate::{ArenaError, EnginePlayer, Fault, Player};

type Factory<G> = dyn Fn() -> Result<Box<dyn Player<G>>, Fault> + Send + Sync;

/// A participant in a match: a name, limits, and a way to make a [`Player`] for each thread.
///
/// ```
/// use kifuforge_arena::Entrant;
/// use kifuforge_search::{Limits, RandomMover};
/// use kifuforge_tictactoe::TicTacToe;
///
/// let dice = Entrant::<TicTacToe>::engine("dice", || Box::new(RandomMover::new(0)))
///     .with_limits(Limits::depth(1))
///     .deterministic(false);
/// assert_eq!(dice.profile().name, "dice");
/// ```
#[derive(Clone)]
#[doc(alias("participant", "engine configuration"))]
pub struct Entrant<G: Game> {
    profile: Profile,
    factory: Arc<Factory<G>>,
}

/// What a log says of an [`Entrant`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Profile {
    /// What results call it.
    pub name: String,
    /// What it is, such as a content hash or a command. A match resumes only with the same.
    pub identity: String,
    /// How far it searches. A clock is its time for each game.
    pub limits: Limits,
    /// Whether it uses no chance, so that an opening played again would tell nothing new. If not,
    /// openings are reused, and the games that repeat all the same are counted once in intervals.
    pub deterministic: bool,
    /// Whether its time for a move follows what its opponent really uses, so that both use the
    /// same. The time in its limits then holds only until the opponent has moved.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub equal_time: bool,
}

impl Profile {
    pub(crate) fn failure(&self, fault: Fault) -> ArenaError {
        ArenaError::Player { name: self.name.clone(), fault }
    }
}

impl<G: Game> Entrant<G> {
    /// A deterministic entrant without limits, whose identity is its name.
    pub fn new(
        name: impl Into<String>,
        factory: impl Fn() -> Result<Box<dyn Player<G>>, Fault> + Send + Sync + 'static,
    ) -> Self {
        let (name, limits) = (name.into(), Limits::default());
        let profile = Profile {
            identity: name.clone(),
            name,
            limits,
            deterministic: true,
            equal_time: false,
        };
        Entrant { profile, factory: Arc::new(factory) }
    }

    /// Like [`Entrant::new`], for an engine.
    pub fn engine(
        name: impl Into<String>,
        factory: impl Fn() -> Box<dyn Engine<G>> + Send + Sync + 'static,
    ) -> Self {
        Entrant::new(name, move || Ok(Box::new(EnginePlayer::new(factory()))))
    }

    /// The player `random`.
    pub fn random() -> Self {
        Entrant::engine("random", || Box::new(RandomMover::new(0))).deterministic(false)
    }

    /// Sets [`Profile::name`].
    pub(crate) fn with_name(mut self, name: impl Into<String>) -> Self {
        self.profile.name = name.into();
        self
    }

    /// Sets [`Profile::identity`].
    pub fn with_identity(mut self, identity: impl Into<String>) -> Self {
        self.profile.identity = identity.into();
        self
    }

    /// Sets [`Profile::limits`].
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.profile.limits = limits;
        self
    }

    /// Sets [`Profile::deterministic`].
    pub fn deterministic(mut self, deterministic: bool) -> Self {
        self.profile.deterministic = deterministic;
        self
    }

    /// Sets [`Profile::equal_time`].
    pub fn equal_time(mut self, equal_time: bool) -> Self {
        self.profile.equal_time = equal_time;
        self
    }

    /// Its name, identity and limits.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// A new player, which shares nothing with earlier ones.
    pub fn player(&self) -> Result<Box<dyn Player<G>>, Fault> {
        (self.factory)()
    }

    pub(crate) fn seat(&self) -> Result<Box<dyn Player<G>>, ArenaError> {
        self.player().map_err(|fault| self.failure(fault))
    }

    /// The player in `seat`, which is made if it is not there yet.
    pub(crate) fn seated<'a>(
        &self,
        seat: &'a mut Option<Box<dyn Player<G>>>,
    ) -> Result<&'a mut dyn Player<G>, ArenaError> {
        let player = seat.take().map_or_else(|| self.seat(), Ok)?;
        Ok(&mut **seat.insert(player))
    }

    pub(crate) fn failure(&self, fault: Fault) -> ArenaError {
        self.profile.failure(fault)
    }
}
