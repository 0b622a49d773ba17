use std::sync::{Arc, OnceLock};

use kifuforge_game::cpu::accelerated;
use kifuforge_game::{Evaluator, FeatureSet, PhaseWeights, Score};

use super::indexer::with_lanes;
use super::lookup::Unfolded;
use super::{Indices, Patterns};
use crate::{Board, Othello, Played, Term};

/// No estimate claims all 64 discs, so a wipe-out outranks them all.
const MOST: Score = Othello::score(63);

/// Scores positions with a pattern model, updating all indices at once for each move.
///
/// A ply's weights are worked out when it is first met, so a model is ready at once.
pub struct PatternEvaluator {
    patterns: Arc<Patterns>,
    weights: Arc<dyn PhaseWeights>,
    plies: Box<[OnceLock<Ply>; Patterns::PHASES]>,
}

/// The weights of one ply.
struct Ply {
    patterns: Unfolded,
    terms: Vec<(Term, Vec<i16>)>,
}

impl PatternEvaluator {
    pub(super) fn new(patterns: Arc<Patterns>, weights: Arc<dyn PhaseWeights>) -> Self {
        PatternEvaluator { patterns, weights, plies: Box::new([const { OnceLock::new() }; _]) }
    }

    /// The state of `board`. With the next two methods it serves searches on bare boards.
    pub fn indices(&self, board: Board) -> Indices {
        let indexer = &self.patterns.indexer;
        with_lanes!(indexer.lanes(), N => accelerated(
            #[inline(always)]
            || Indices::from_lanes(indexer.of::<N>(board))
        ))
    }

    /// The state after a move, from the state `before` it.
    #[inline]
    pub fn indices_after(&self, before: &Indices, played: &Played) -> Indices {
        let indexer = &self.patterns.indexer;
        with_lanes!(indexer.lanes(), N => accelerated(
            #[inline(always)]
            || Indices::from_lanes(indexer.after::<N>(before, played))
        ))
    }

    /// The estimate of the `board` that a move led to, from the state `before` that move.
    #[inline]
    pub fn estimate_after(&self, before: &Indices, board: Board, played: &Played) -> Score {
        let indexer = &self.patterns.indexer;
        with_lanes!(indexer.lanes(), N => accelerated(
            #[inline(always)]
            || self.estimate(&indexer.after::<N>(before, played), board)
        ))
    }

    #[inline(always)]
    fn estimate<const N: usize>(&self, indices: &[i16; N], board: Board) -> Score {
        let ply = self.plies[board.ply()].get_or_init(|| self.unfold(board.ply()));
        let mut sum = ply.patterns.sum(indices);
        for (term, weights) in &ply.terms {
            let feature = term.of(board);
            sum += feature.count * i32::from(weights[feature.entry as usize]);
        }
        Score::new(sum).clamp(-MOST, MOST)
    }

    #[cold]
    fn unfold(&self, ply: usize) -> Ply {
        let weights = self.weights.in_phase(ply);
        let shapes = &self.patterns.shapes;
        let size = shapes.iter().map(|shape| shape.folding.indices()).sum();
        let patterns = Unfolded::new(size, |unfolded| {
            let mut origins = Vec::new();
            for (shape, table) in shapes.iter().zip(self.patterns.tables()) {
                let empty = unfolded.len() + shape.folding.indices() / 2;
                origins.extend(std::iter::repeat_n(empty, shape.placements));
                shape.folding.unfold(&weights[table.entries.clone()], unfolded);
            }
            origins
        });
        let terms = self.patterns.terms();
        let terms = terms.map(|(term, table)| (term, weights[table.entries.clone()].to_vec()));
        Ply { patterns, terms: terms.collect() }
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

    #[inline]
    fn score(&self, state: &Indices, game: &Othello) -> Score {
        with_lanes!(self.patterns.indexer.lanes(), N => accelerated(
            #[inline(always)]
            || self.estimate(state.lanes::<N>(), game.board())
        ))
    }

    #[inline(always)]
    fn score_after(&self, before: &Indices, game: &Othello, played: &Played) -> Score {
        self.estimate_after(before, game.board(), played)
    }
}
