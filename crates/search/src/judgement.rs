use kifuforge_game::{Game, Score};

use crate::analysis::backed_up;
use crate::{Certainty, Engine, Limits, Line};

/// A move compared with the best one of its position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement<M> {
    /// The best line.
    pub best: Line<M>,
    /// The score of the judged move for its mover, which is at most that of the best line.
    pub played: Score,
    /// How far the scores can be trusted.
    pub certainty: Certainty,
}

impl<M: Copy + Eq> Judgement<M> {
    /// Searches `game` from a clean state, and its legal move `mv` to the same depth. A depth
    /// below 2 is taken as 2.
    ///
    /// ```
    /// # use std::sync::Arc;
    /// # use kifuforge_game::Game;
    /// # use kifuforge_othello::{Classic, Othello};
    /// # use kifuforge_search::{Judgement, Limits, Searcher};
    /// let (mut engine, start) = (Searcher::new(Arc::new(Classic)), Othello::start());
    /// let judged = Judgement::of(&mut engine, &start, "f5".parse()?, &Limits::depth(4)).unwrap();
    /// assert_eq!(judged.played, judged.best.score(), "all first moves are mirror images");
    /// # Ok::<(), kifuforge_game::NotationError>(())
    /// ```
    pub fn of<G: Game<Move = M>>(
        engine: &mut dyn Engine<G>,
        game: &G,
        mv: M,
        limits: &Limits,
    ) -> Option<Judgement<M>> {
        let mut limits = limits.clone();
        limits.depth = limits.depth.map(|depth| depth.max(2));
        engine.new_game(0);
        let analysis = engine.analyse(game, &limits);
        let (best, certainty) = (analysis.best()?.clone(), analysis.certainty);
        if best.first() == mv {
            return Some(Judgement { played: best.score(), best, certainty });
        }
        let mut after = game.clone();
        after.play(mv);
        let is_solved = matches!(certainty, Certainty::Exact | Certainty::WinDrawLoss);
        let mut below = limits;
        below.depth = Some(if is_solved { 2 } else { analysis.depth.max(2) - 1 });
        below.solve = Some(game.empties().filter(|_| is_solved).unwrap_or(0));
        let reply =
            after.outcome().or_else(|| Some(engine.analyse(&after, &below).best()?.score()))?;
        Some(Judgement { played: backed_up(reply).min(best.score()), best, certainty })
    }
}
