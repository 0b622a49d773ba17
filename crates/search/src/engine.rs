use std::collections::TryReserveError;

use kifuforge_game::{Game, Score, Stop};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::{Analysis, Certainty, Limits, Line, MateResult};

/// Analyses positions within this process, for a protocol server or a match.
pub trait Engine<G: Game>: Send {
    /// Analyses `game` until a limit is reached or `stop` is requested, and passes each
    /// intermediate result to `report`. However early it ends, an unfinished game gets a legal
    /// move.
    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        stop: &Stop,
        report: &mut dyn FnMut(&Analysis<G::Move>),
    ) -> Analysis<G::Move>;

    /// Forgets all earlier positions. From here on, what it plays depends on `seed` alone.
    fn new_game(&mut self, seed: u64);

    /// Takes the memory that [`Limits::table_bytes`] asks for now, so that no search loses time to it.
    fn allocate(&mut self, _limits: &Limits) -> Result<(), TryReserveError> {
        Ok(())
    }

    /// Solves `game` as a mating problem, within the time, the nodes and the table size of
    /// `limits`. It gives the result and the nodes of its [`MateSearch`](crate::MateSearch), if
    /// it has one.
    fn find_mate(
        &mut self,
        _game: &G,
        _limits: &Limits,
        _stop: &Stop,
    ) -> Option<(MateResult<G::Move>, u64)> {
        None
    }

    /// [`Engine::think`], without a stop and without reports.
    fn analyse(&mut self, game: &G, limits: &Limits) -> Analysis<G::Move> {
        self.think(game, limits, &Stop::default(), &mut |_| {})
    }
}

/// Plays any legal move with the same chance: the player `random`.
#[derive(Debug)]
pub struct RandomMover(ChaCha8Rng);

impl RandomMover {
    /// A mover whose choices follow from `seed`.
    pub fn new(seed: u64) -> RandomMover {
        RandomMover(ChaCha8Rng::seed_from_u64(seed))
    }
}

impl<G: Game> Engine<G> for RandomMover {
    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        _stop: &Stop,
        _report: &mut dyn FnMut(&Analysis<G::Move>),
    ) -> Analysis<G::Move> {
        let mut moves = limits.moves_of(game);
        moves.shuffle(&mut self.0);
        moves.truncate(limits.lines.unwrap_or(1).max(1));
        let lines = moves.into_iter().map(|mv| Line::new(mv, [], Score::ZERO));
        Analysis::new(lines.collect(), Certainty::Unscored)
    }

    fn new_game(&mut self, seed: u64) {
        *self = RandomMover::new(seed);
    }
}
