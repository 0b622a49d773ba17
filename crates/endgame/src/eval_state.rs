use kifuforge_game::{EvalCache, Game};
use kifuforge_othello::{Board, Indices, Othello, PatternEvaluator, Played, Square};

/// A disc in points, the unit of estimates.
pub(crate) const DISC: i32 = Othello::UNIT.points();

/// The model, with one thread's cache of its scores.
#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    pub(crate) evaluator: &'a PatternEvaluator,
    pub(crate) cache: &'a EvalCache,
}

/// A board with the model's pattern indices.
pub(crate) struct EvalState<'a> {
    model: Model<'a>,
    indices: Indices,
    pub(crate) board: Board,
}

impl<'a> EvalState<'a> {
    #[inline(always)]
    pub(crate) fn of(model: Model<'a>, board: Board) -> EvalState<'a> {
        EvalState { model, indices: model.evaluator.indices(board), board }
    }

    /// The state of the `board` that a move on `square` leads to.
    #[inline(always)]
    pub(crate) fn after(&self, square: Square, board: Board) -> EvalState<'a> {
        let indices =
            self.model.evaluator.indices_after(&self.indices, &self.played(square, board));
        EvalState { model: self.model, indices, board }
    }

    #[inline(always)]
    pub(crate) fn passed(&self) -> EvalState<'a> {
        let indices = self.model.evaluator.indices_after(&self.indices, &Played::PASS);
        EvalState { model: self.model, indices, board: self.board.passed() }
    }

    /// The estimate for the mover.
    #[inline(always)]
    pub(crate) fn estimate(&self) -> i32 {
        self.passed().estimate_after(self.board, &Played::PASS)
    }

    /// What a move on `square`, which leads to `board`, is worth to its mover.
    #[inline(always)]
    pub(crate) fn estimate_move(&self, square: Square, board: Board) -> i32 {
        -self.estimate_after(board, &self.played(square, board))
    }

    #[inline(always)]
    fn estimate_after(&self, board: Board, played: &Played) -> i32 {
        let Model { evaluator, cache } = self.model;
        // Patterns are added up in less time than it takes to miss the cache.
        if !evaluator.has_network() {
            return evaluator.estimate_after(&self.indices, board, played).points();
        }
        cache
            .get(
                board.key(),
                #[inline(always)]
                || evaluator.estimate_after(&self.indices, board, played),
            )
            .points()
    }

    #[inline(always)]
    fn played(&self, square: Square, board: Board) -> Played {
        Played::new(square, self.board.opponent() ^ board.mover())
    }
}
