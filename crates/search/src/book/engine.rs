use std::collections::TryReserveError;
use std::sync::Arc;

use kifuforge_game::{Game, Score, Stop};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::positions::{Book, BookMove};
use crate::{Analysis, Certainty, Engine, Limits, Line, MateResult};

/// Plays from a book while it can, and otherwise lets another engine search.
///
/// It draws among the played moves that are sound, the popular ones more often. If none is, it
/// plays the better move that was found when the book was built. A request for several lines,
/// or among given moves, always goes to the search.
pub struct BookEngine<G: Game> {
    /// The book.
    pub book: Arc<Book<G>>,
    /// What searches once the book has run out.
    pub engine: Box<dyn Engine<G>>,
    /// How far a sound move may be below the best.
    pub margin: Score,
    rng: ChaCha8Rng,
}

impl<G: Game> BookEngine<G> {
    /// The usual margin: 128 points.
    pub const DEFAULT_MARGIN: Score = Score::new(128);

    /// Puts `book` in front of `engine`. [`Engine::new_game`] seeds its choices.
    pub fn new(book: Arc<Book<G>>, engine: Box<dyn Engine<G>>) -> Self {
        BookEngine { book, engine, margin: Self::DEFAULT_MARGIN, rng: ChaCha8Rng::seed_from_u64(0) }
    }

    fn draw(&mut self, game: &G) -> Option<BookMove<G::Move>> {
        let moves = self.book.moves(game);
        let best = *moves.first()?;
        let (mut drawn, mut total) = (best, 0);
        for sound in moves.into_iter().filter(|known| best.value - known.value <= self.margin) {
            // By the count itself, the main line would crowd out all others.
            let weight = u64::from(sound.results.games.isqrt());
            total += weight;
            if weight > 0 && self.rng.random_range(0..total) < weight {
                drawn = sound;
            }
        }
        Some(drawn)
    }
}

impl<G: Game> Engine<G> for BookEngine<G> {
    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        stop: &Stop,
        report: &mut dyn FnMut(&Analysis<G::Move>),
    ) -> Analysis<G::Move> {
        let wants_one_move =
            limits.lines.is_none_or(|lines| lines <= 1) && limits.root_moves.is_empty();
        match wants_one_move.then(|| self.draw(game)).flatten() {
            Some(BookMove { mv, value, .. }) => {
                let analysis = Analysis::new(vec![Line::new(mv, [], value)], Certainty::Book);
                Analysis { depth: self.book.depth(), ..analysis }
            }
            None => self.engine.think(game, limits, stop, report),
        }
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = ChaCha8Rng::seed_from_u64(seed);
        self.engine.new_game(seed);
    }

    fn allocate(&mut self, limits: &Limits) -> Result<(), TryReserveError> {
        self.engine.allocate(limits)
    }

    fn find_mate(
        &mut self,
        game: &G,
        limits: &Limits,
        stop: &Stop,
    ) -> Option<(MateResult<G::Move>, u64)> {
        self.engine.find_mate(game, limits, stop)
    }
}
