use kifuforge_game::{Game, Recorder, Score, Side};
use kifuforge_search::{Certainty, Engine, Limits, Line};

/// Whoever picks moves in a match: a search, an outside engine, or a few lines of your own.
pub trait Player<G: Game>: Send {
    /// Picks a move in `history.game()`, which is not over. A forced pass is played for it.
    fn choose(&mut self, history: &Recorder<G>, limits: &Limits) -> Result<Choice<G::Move>, Fault>;

    /// The positions that it searched for its last choice, if it can tell.
    fn nodes(&self) -> Option<u64> {
        None
    }

    /// Called before each game, also after a fault. A player that uses chance draws it from `seed`.
    fn new_game(&mut self, _seed: u64) -> Result<(), Fault> {
        Ok(())
    }

    /// Called after each game of a match, with the side that it played. There is no `winner` in a
    /// draw, or in a game that reached the ply limit.
    fn game_over(&mut self, _side: Side, _winner: Option<Side>) {}

    /// The `count` moves that it likes best, if it can rank moves. Only top-3 agreement asks.
    #[doc(alias("multipv", "top_k"))]
    fn shortlist(
        &mut self,
        _history: &Recorder<G>,
        _limits: &Limits,
        _count: usize,
    ) -> Option<Vec<G::Move>> {
        None
    }
}

/// An [`Engine`] as a [`Player`].
pub struct EnginePlayer<G: Game> {
    engine: Box<dyn Engine<G>>,
    nodes: u64,
}

impl<G: Game> EnginePlayer<G> {
    /// The player that plays the best move of `engine`.
    pub fn new(engine: Box<dyn Engine<G>>) -> Self {
        EnginePlayer { engine, nodes: 0 }
    }
}

impl<G: Game> Player<G> for EnginePlayer<G> {
    fn choose(&mut self, history: &Recorder<G>, limits: &Limits) -> Result<Choice<G::Move>, Fault> {
        let analysis = self.engine.analyse(history.game(), limits);
        self.nodes = analysis.nodes;
        let best = analysis.best().ok_or_else(|| Fault::Illegal("none at all".into()))?;
        let score = (analysis.certainty != Certainty::Unscored).then(|| best.score());
        Ok(Choice::Move(best.first(), score))
    }

    fn nodes(&self) -> Option<u64> {
        Some(self.nodes)
    }

    fn new_game(&mut self, seed: u64) -> Result<(), Fault> {
        self.engine.new_game(seed);
        Ok(())
    }

    fn shortlist(
        &mut self,
        history: &Recorder<G>,
        limits: &Limits,
        count: usize,
    ) -> Option<Vec<G::Move>> {
        let mut limits = limits.clone();
        limits.lines = Some(count);
        Some(self.engine.analyse(history.game(), &limits).lines.iter().map(Line::first).collect())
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
    #[error("cannot play: {0}")]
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
