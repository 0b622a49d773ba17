//! ProbCut and the first guess, both from a shallow search with the model. Estimates are in points.

use std::cmp::Reverse;

use kifuforge_othello::{Board, Squares};

use super::state::{DEEP, Interrupted, Search};
use crate::bounds::WIPE_OUT;
use crate::eval_state::{DISC, EvalState};
use crate::kernel::Kernel;
use crate::null_window::NullWindow;
use crate::order::Child;

const MAX_SCORE: i32 = WIPE_OUT * DISC;

impl<K: Kernel> Search<'_, K> {
    /// The final score nearest to the model's estimate, or a draw without a model.
    pub(super) fn first_guess(&mut self, board: Board) -> Result<i32, Interrupted> {
        let Some(model) = self.model else { return Ok(0) };
        let estimate =
            self.alpha_beta(&EvalState::of(model, board), depth_for(board), -MAX_SCORE, MAX_SCORE)?;
        Ok((estimate + DISC).div_euclid(2 * DISC) * 2)
    }

    /// In a selective search, the bound that a shallow one makes likely, if it is a clear case.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        board: Board,
        window: NullWindow,
    ) -> Result<Option<i32>, Interrupted> {
        let (Some(margin), Some(model)) = (window.confidence.margin(), self.model) else {
            return Ok(None);
        };
        let state = EvalState::of(model, board);
        let lead = state.estimate() - window.threshold * DISC;
        if lead.abs() <= margin * DISC / 2 {
            return Ok(None);
        }
        let probcut_threshold = (window.threshold + lead.signum() * margin) * DISC;
        let estimate =
            self.alpha_beta(&state, depth_for(board), probcut_threshold, probcut_threshold + 1)?;
        Ok(((estimate > probcut_threshold) == (lead > 0))
            .then_some(window.threshold + lead.signum()))
    }

    /// Plain alpha-beta, `depth` moves deep.
    fn alpha_beta(
        &mut self,
        state: &EvalState,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Interrupted> {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let moves = self.kernel.moves(state.board);
                match depth {
                    0 => Ok(state.estimate()),
                    _ if moves == 0 => match self.kernel.moves(state.board.passed()) {
                        0 => Ok(state.board.margin() * DISC),
                        _ => Ok(-self.alpha_beta(&state.passed(), depth, -beta, -alpha)?),
                    },
                    1 => Ok(self.best_estimate(state, moves, beta)),
                    _ => self.best_line(state, moves, depth, alpha, beta),
                }
            },
        )
    }

    #[inline(always)]
    fn best_line(
        &mut self,
        state: &EvalState,
        moves: u64,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Interrupted> {
        self.poll()?;
        let mut ranked = Vec::with_capacity(moves.count_ones() as usize);
        for square in Squares::of(moves) {
            self.nodes += 1;
            let Child { board, replies, .. } = Child::of(self.kernel, state.board, square);
            let rank = state.estimate_move(square, board) - DISC / 2 * replies.count_ones() as i32;
            ranked.push((Reverse(rank), square, board));
        }
        ranked.sort_unstable();
        let mut best = -MAX_SCORE;
        for (_, square, board) in ranked {
            let next = state.after(square, board);
            best = best.max(-self.alpha_beta(&next, depth - 1, -beta, -alpha.max(best))?);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn best_estimate(&mut self, state: &EvalState, moves: u64, beta: i32) -> i32 {
        let mut best = -MAX_SCORE;
        for square in Squares::of(moves) {
            self.nodes += 1;
            let board = state.board.after(square, self.kernel.flips(state.board, square));
            best = best.max(state.estimate_move(square, board));
            if best >= beta {
                break;
            }
        }
        best
    }
}

/// The larger the tree that a shallow search stands in for, the deeper it is.
#[inline(always)]
fn depth_for(board: Board) -> u32 {
    (board.empty().count_ones().saturating_sub(DEEP) / 3).min(6)
}
