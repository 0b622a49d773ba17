//! A position that comes without its game.

use crate::{Game, IllegalMove, Label, Record, Recorder, Score};

/// A position without its game, as other trainers keep their data. All that is known of it is for
/// the side to move.
///
/// A position has no past, so [`Game::ply`] is 0 in a game whose board does not show it.
#[derive(Debug)]
#[non_exhaustive]
#[doc(alias("training position", "labelled position"))]
pub struct ScoredPosition<G: Game> {
    /// The position.
    pub position: G::Position,
    /// Its score.
    pub label: Option<Label>,
    /// The teacher's move, which must be legal.
    #[doc(alias("best move", "policy target"))]
    pub taught: Option<G::Move>,
    /// How its game ended: the final margin, or [`Score::MATE`] for a win without one.
    pub result: Option<Score>,
}

impl<G: Game> ScoredPosition<G> {
    /// A position of which nothing is known yet.
    pub fn new(position: G::Position) -> Self {
        ScoredPosition { position, label: None, taught: None, result: None }
    }

    /// A game that begins at the position.
    pub fn game(&self) -> G {
        G::from_position(self.position)
    }

    /// The final margin of its game, if the result has one.
    pub fn margin(&self) -> Option<Score> {
        self.result.filter(|result| !result.is_mate())
    }

    /// Says why the teacher's move cannot be played, if it cannot.
    pub fn check(&self) -> Result<(), IllegalMove> {
        self.taught.map_or(Ok(()), |mv| self.game().check(mv))
    }

    /// Whether one move, and any forced pass, leads here from `earlier`, as within one game.
    pub fn follows(&self, earlier: &Self) -> bool {
        let (wanted, before) = (self.game().key(), earlier.game());
        before.moves().any(|mv| {
            let mut game = before.clone();
            game.play(mv);
            let pass = G::PASS.filter(|&pass| game.key() != wanted && game.check(pass).is_ok());
            if let Some(pass) = pass {
                game.play(pass);
            }
            game.key() == wanted
        })
    }

    /// The position alone, as a game without moves.
    pub fn to_record(&self) -> Record<G> {
        Recorder::new(self.position).finish(None)
    }
}

impl<G: Game> Clone for ScoredPosition<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for ScoredPosition<G> {}

impl<G: Game> PartialEq for ScoredPosition<G> {
    fn eq(&self, other: &Self) -> bool {
        (self.position, self.label, self.taught, self.result)
            == (other.position, other.label, other.taught, other.result)
    }
}
