use kifuforge_game::{Game, Recorder, Score};
use kifuforge_search::Limits;

/// Whoever picks moves in a match: a search, an outside engine, or a few lines of your own.
pub trait Player<G: Game>: Send {
    /// Picks a move in `history.game()`, which is not over. A forced pass is played for it.
    fn choose(&mut self, history: &Recorder<G>, limits: &Limits) -> Result<Choice<G::Move>, Fault>;

    /// Called before each game, also after a fault. A player that uses chance draws it from `seed`.
    fn new_game(&mut self, _seed: u64) -> Result<(), Fault> {
        Ok(())
    }
}

/// What a player does on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice<M> {
    /// It plays a move, and perhaps tells the score that it expects.
    Move(M, Option<Score>),
    /// It gives up.
    Resign,
}

impl<M> From<M> for Choice<M> {
    fn from(mv: M) -> Self {
        Choice::Move(mv, None)
    }
}

/// Why a player gave no move. All but [`Fault::NeverStarted`] forfeit one game and no more.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It cannot play at all, which ends the match. The text has its last words.
    #[error("did not start: {0}")]
    NeverStarted(String),
    /// It ended in the middle of a game.
    #[error("crashed: {0}")]
    Crashed(String),
    /// It gave no answer in time.
    #[error("hung: {0}")]
    Hung(String),
    /// It wrote far more than any answer needs.
    #[error("flooded its output: {0}")]
    Flooded(String),
    /// Its answer was no legal move.
    #[error("played an illegal move: {0}")]
    Illegal(String),
}
