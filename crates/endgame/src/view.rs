use kifuforge_game::Game;
use kifuforge_othello::{Board, Indices, Othello, PatternEvaluator, Played, Square};

/// A disc in points, the unit of estimates.
pub(crate) const DISC: i32 = Othello::UNIT.points();

/// A board as the model sees it.
pub(crate) struct View<'a> {
    model: &'a PatternEvaluator,
    indices: Indices,
    pub(crate) board: Board,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(crate) fn of(model: &'a PatternEvaluator, board: Board) -> View<'a> {
        View { model, indices: model.indices(board), board }
    }

    /// The view of the `board` that a move on `square` leads to.
    #[inline(always)]
    pub(crate) fn after(&self, square: Square, board: Board) -> View<'a> {
        let indices = self.model.indices_after(&self.indices, &self.played(square, board));
        View { model: self.model, indices, board }
    }

    #[inline(always)]
    pub(crate) fn passed(&self) -> View<'a> {
        let indices = self.model.indices_after(&self.indices, &Played::PASS);
        View { model: self.model, indices, board: self.board.passed() }
    }

    /// The estimate for the mover.
    #[inline(always)]
    pub(crate) fn estimate(&self) -> i32 {
        self.model.estimate_after(&self.passed().indices, self.board, &Played::PASS).points()
    }

    /// What a move on `square`, which leads to `board`, is worth to the side that makes it.
    #[inline(always)]
    pub(crate) fn estimate_move(&self, square: Square, board: Board) -> i32 {
        -self.model.estimate_after(&self.indices, board, &self.played(square, board)).points()
    }

    #[inline(always)]
    fn played(&self, square: Square, board: Board) -> Played {
        Played::new(square, self.board.opponent() ^ board.mover())
    }
}
