//! Guesses at the score, from a short look ahead with the model. Estimates are in points.

use std::cmp::Reverse;

use kifuforge_othello::{Board, Squares};

use super::{DEEP, Interrupted, Search};
use crate::bounds::WIPE_OUT;
use crate::kernel::Kernel;
use crate::order::Child;
use crate::question::Question;
use crate::view::{DISC, View};

const MOST: i32 = WIPE_OUT * DISC;

impl<K: Kernel> Search<'_, K> {
    /// The final score nearest to the model's estimate, or a draw for want of a model.
    pub(super) fn first_guess(&mut self, board: Board) -> Result<i32, Interrupted> {
        let Some(model) = self.shared.model else { return Ok(0) };
        let estimate = self.look_ahead(&View::of(model, board), depth_for(board), -MOST, MOST)?;
        Ok((estimate + DISC).div_euclid(2 * DISC) * 2)
    }

    /// An answer from the model alone, if the question allows one and the case looks clear.
    #[inline(always)]
    pub(super) fn clear_guess(
        &mut self,
        board: Board,
        question: Question,
    ) -> Result<Option<i32>, Interrupted> {
        let (Some(margin), Some(model)) = (question.rigour.margin(), self.shared.model) else {
            return Ok(None);
        };
        let view = View::of(model, board);
        let lead = view.estimate() - question.bar * DISC;
        if lead.abs() <= margin * DISC / 4 {
            return Ok(None);
        }
        let far_bar = (question.bar + lead.signum() * margin) * DISC;
        let estimate = self.look_ahead(&view, depth_for(board), far_bar, far_bar + 1)?;
        Ok(((estimate > far_bar) == (lead > 0)).then_some(question.bar + lead.signum()))
    }

    /// Plain alpha-beta, `depth` moves deep.
    fn look_ahead(
        &mut self,
        view: &View,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Interrupted> {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let moves = self.kernel.moves(view.board);
                match depth {
                    0 => Ok(view.estimate()),
                    _ if moves == 0 => match self.kernel.moves(view.board.passed()) {
                        0 => Ok(view.board.margin() * DISC),
                        _ => Ok(-self.look_ahead(&view.passed(), depth, -beta, -alpha)?),
                    },
                    1 => Ok(self.best_estimate(view, moves, beta)),
                    _ => self.best_line(view, moves, depth, alpha, beta),
                }
            },
        )
    }

    #[inline(always)]
    fn best_line(
        &mut self,
        view: &View,
        moves: u64,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Interrupted> {
        self.poll()?;
        let mut ranked = Vec::with_capacity(moves.count_ones() as usize);
        for square in Squares::of(moves) {
            self.nodes += 1;
            let Child { board, replies, .. } = Child::of(self.kernel, view.board, square);
            let rank = view.estimate_move(square, board) - DISC / 2 * replies.count_ones() as i32;
            ranked.push((Reverse(rank), square, board));
        }
        ranked.sort_unstable();
        let mut best = -MOST;
        for (_, square, board) in ranked {
            let next = view.after(square, board);
            best = best.max(-self.look_ahead(&next, depth - 1, -beta, -alpha.max(best))?);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn best_estimate(&mut self, view: &View, moves: u64, beta: i32) -> i32 {
        let mut best = -MOST;
        for square in Squares::of(moves) {
            self.nodes += 1;
            let board = view.board.after(square, self.kernel.flips(view.board, square));
            best = best.max(view.estimate_move(square, board));
            if best >= beta {
                break;
            }
        }
        best
    }
}

/// The more work hangs on a guess, the further it looks.
#[inline(always)]
fn depth_for(board: Board) -> u32 {
    (board.empty().count_ones().saturating_sub(DEEP) / 3).min(6)
}
