//! MTD(f): null-window searches that narrow the bounds until they meet.

use kifuforge_othello::{Board, Square};

use super::state::{Interrupted, Search};
use crate::bounds::Bounds;
use crate::kernel::Kernel;
use crate::null_window::{BestMove, Confidence, NullWindow};
use crate::table::Entry;
use crate::window::Window;

impl<K: Kernel> Search<'_, K> {
    /// The score of `board` as far as `window` asks for it. The mover must have a move.
    ///
    /// Selective searches prove nothing, but each leaves the next a better guess and moves.
    pub(crate) fn solve(&mut self, board: Board, window: Window) -> Result<BestMove, Interrupted> {
        let entry = self.shared.table.get(board).unwrap_or(Entry::UNKNOWN);
        let Bounds { lower, upper } = entry.bounds;
        let mut guess = self.first_guess(board)?.max(lower.into()).min(upper.into());
        let mut best = entry.best;
        let is_solved = entry.confidence == Confidence::Exact && lower == upper;
        if self.model.is_some() && !is_solved {
            for &confidence in Confidence::selective_levels(self.empties_for_model(board)) {
                guess = self.mtdf(board, window, confidence, guess, &mut best)?;
            }
        }
        let score = self.mtdf(board, window, Confidence::Exact, guess, &mut best)?;
        Ok(BestMove { score, square: best.unwrap_or(Square::first_of(board.moves())) })
    }

    /// Tests thresholds next to the latest bound. `best` keeps the last move that failed high.
    fn mtdf(
        &mut self,
        board: Board,
        window: Window,
        confidence: Confidence,
        mut guess: i32,
        best: &mut Option<Square>,
    ) -> Result<i32, Interrupted> {
        let mut known = Bounds::UNKNOWN;
        while let Some(threshold) = window.next_threshold(known, guess - 1) {
            self.nodes += 1;
            self.poll()?;
            let null_window = NullWindow { threshold, confidence };
            let found = self.kernel.run(
                #[inline(always)]
                || self.try_moves(board, board.moves(), null_window, *best),
            )?;
            if found.score > threshold {
                *best = Some(found.square);
            }
            (known, guess) = (known.after_search(threshold, found.score), found.score);
        }
        Ok(window.score(known))
    }
}
