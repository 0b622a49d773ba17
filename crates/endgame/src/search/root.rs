//! Closes in on the score by one test after another.

use kifuforge_game::cpu::accelerated;
use kifuforge_othello::{Board, Square};

use super::{Answer, Interrupted, Search};
use crate::bounds::Bounds;
use crate::window::Window;

impl Search<'_> {
    /// The score of `board` as far as `window` asks for it. The mover must have a move.
    pub(crate) fn solve(&mut self, board: Board, window: Window) -> Result<Answer, Interrupted> {
        let moves = board.moves();
        let (mut known, mut best, mut wish) = (Bounds::UNKNOWN, None, 0);
        let mut stride = 1;
        while let Some(bar) = window.next_bar(known, wish) {
            self.nodes += 1;
            self.poll()?;
            let answer = accelerated(
                #[inline(always)]
                || self.try_moves(board, moves, bar, best),
            )?;
            known = known.after_test(bar, answer.score);
            if answer.score > bar {
                best = Some(answer.best);
            }
            wish = answer.score + (answer.score - bar).signum() * stride;
            let (lower, upper) = (i32::from(known.lower), i32::from(known.upper));
            if lower > -64 && upper < 64 {
                wish = (lower + upper) / 2;
            }
            stride += 2;
        }
        Ok(Answer { score: window.score(known), best: best.unwrap_or(Square::first_of(moves)) })
    }
}
