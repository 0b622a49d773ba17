use kifuforge_game::Game;
use kifuforge_othello::{Board, Indices, Othello, PatternEvaluator, Played, Square};

/// A disc in points, the unit of estimates.
pub(crate) const DISC: i32 = Othello::UNIT.points();

/// A board with the model's pattern indices.
pub(crate) struct EvalState<'a> {
    model: &'a PatternEvaluator,
    indices: Indices,
    pub(crate) board: Board,
}

impl<'a> EvalState<'a> {
    #[inline(always)]
    pub(crate) fn of(model: &'a PatternEvaluator, board: Board) -> EvalState<'a> {
        EvalState { model, indices: model.indices(board), board }
    }

    /// The state of the `board` that a move on `square` leads to.
    #[inline(always)]
    pub(crate) fn after(&self, square: Square, board: Board) -> EvalState<'a> {
        let indices = self.model.indices_after(&self.indices, &self.played(square, board));
        EvalState { model: self.model, indices, board }
    }

    #[inline(always)]
    pub(crate) fn passed(&self) -> EvalState<'a> {
        let indices = self.model.indices_after(&self.indices, &Played::PASS);
        EvalState { model: self.model, indices, board: self.board.passed() }
    }

    /// The estimate for the mover.
    #[inline(always)]
    pub(crate) fn estimate(&self) -> i32 {
        self.model.estimate_after(&self.passed().indices, self.board, &Played::PASS).points()
    }

    /// What a move on `square`, which leads to `board`, is worth to its mover.
    #[inline(always)]
    pub(crate) fn estimate_move(&self, square: Square, board: Board) -> i32 {
        -self.model.estimate_after(&self.indices, board, &self.played(square, board)).points()
    }

    #[inline(always)]
    fn played(&self, square: Square, board: Board) -> Played {
        Played::new(square, self.board.opponent() ^ board.mover())
    }
}
