use std::sync::Arc;

use kifuforge_game::cpu::accelerated;
use kifuforge_game::{Evaluator, FeatureSet, PhaseWeights, Score};

use super::indexer::{Indices, with_lanes};
use super::lookup::{Ply, Unfolded};
use super::tables::{Patterns, Shape};
use crate::terms::Mobility;
use crate::{Board, Othello, Played, Term};

/// No estimate claims all 64 discs, so a wipe-out outranks them all.
const MAX_ESTIMATE: Score = Othello::score(63);

/// Scores positions with a pattern model, updating all indices at once for each move.
///
/// A ply's weights are worked out when it is first met, so a model is ready at once.
pub struct PatternEvaluator {
    patterns: Arc<Patterns>,
    weights: Arc<dyn PhaseWeights>,
    unfolded: Unfolded,
    /// Each term with the place of its table in a ply, after those of the patterns.
    terms: Vec<(Term, usize)>,
}

impl PatternEvaluator {
    pub(super) fn new(patterns: Arc<Patterns>, weights: Arc<dyn PhaseWeights>) -> Self {
        let (mut origins, mut starts, mut end) = (Vec::new(), Vec::new(), 0);
        for Shape { folding, placements } in &patterns.shapes {
            origins.extend(std::iter::repeat_n(end + folding.indices() / 2, *placements));
            starts.push(end);
            end += folding.indices();
        }
        let terms = patterns.terms().map(|(term, table)| (term, starts[table])).collect();
        let unfolded = Unfolded::new(Patterns::PHASES, end, &origins);
        PatternEvaluator { patterns, weights, unfolded, terms }
    }

    /// The state of `board`. With the next two methods it serves the endgame solver.
    #[doc(hidden)]
    pub fn indices(&self, board: Board) -> Indices {
        let indexer = &self.patterns.indexer;
        accelerated(
            #[inline(always)]
            || with_lanes!(indexer.lanes(), N => Indices::from_lanes(indexer.of::<N>(board))),
        )
    }

    /// The state after a move, from the state `before` it.
    #[inline(always)]
    #[doc(hidden)]
    pub fn indices_after(&self, before: &Indices, played: &Played) -> Indices {
        let indexer = &self.patterns.indexer;
        accelerated(
            #[inline(always)]
            move || with_lanes!(indexer.lanes(), N => Indices::from_lanes(indexer.after::<N>(before, played))),
        )
    }

    /// The estimate of the `board` that a move led to, from the state `before` that move.
    #[inline(always)]
    #[doc(hidden)]
    pub fn estimate_after(&self, before: &Indices, board: Board, played: &Played) -> Score {
        accelerated(
            #[inline(always)]
            move || {
                let (indexer, ply) = (&self.patterns.indexer, self.ply(board));
                let sum =
                    with_lanes!(indexer.lanes(), N => ply.sum(&indexer.after::<N>(before, played)));
                self.with_terms(sum, ply, board)
            },
        )
    }

    #[inline(always)]
    fn ply(&self, board: Board) -> Ply<'_> {
        self.unfolded.ply(board.ply(), |room| self.unfold(board.ply(), room))
    }

    /// The estimate, from the `sum` of the patterns. This is most of the evaluator's code, so it
    /// stays outside `with_lanes`, which would compile it once for each lane count.
    #[inline(always)]
    fn with_terms(&self, mut sum: i32, ply: Ply, board: Board) -> Score {
        let mobility = Mobility::of(board, self.patterns.needs_moves);
        for &(term, first) in &self.terms {
            term.find(mobility, |index, count| sum += count * ply.weight(first + index));
        }
        Score::new(sum).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    #[cold]
    fn unfold(&self, ply: usize, mut room: &mut [i16]) {
        let weights = self.weights.in_phase(ply);
        for (Shape { folding, .. }, table) in
            self.patterns.shapes.iter().zip(self.patterns.tables())
        {
            let own;
            (own, room) = room.split_at_mut(folding.indices());
            folding.unfold(&weights[table.entries.clone()], own);
        }
    }
}

impl Evaluator<Othello> for PatternEvaluator {
    type State = Indices;

    fn state(&self, game: &Othello) -> Indices {
        self.indices(game.board())
    }

    #[inline(always)]
    fn advance(&self, before: &Indices, _game: &Othello, played: &Played) -> Indices {
        self.indices_after(before, played)
    }

    fn score(&self, state: &Indices, game: &Othello) -> Score {
        accelerated(
            #[inline(always)]
            move || {
                let ply = self.ply(game.board());
                let sum =
                    with_lanes!(self.patterns.indexer.lanes(), N => ply.sum(state.lanes::<N>()));
                self.with_terms(sum, ply, game.board())
            },
        )
    }

    #[inline(always)]
    fn score_after(&self, before: &Indices, game: &Othello, played: &Played) -> Score {
        self.estimate_after(before, game.board(), played)
    }
}
