//! Move ordering in large positions, with the model if there is one.
//!
//! A move's rank estimates the logarithm of the size of a proof through it, negated.

use std::cmp::Reverse;

use kifuforge_othello::{Board, Squares};

use super::state::{Interrupted, Search};
use crate::eval_state::{DISC, EvalState};
use crate::kernel::Kernel;
use crate::null_window::{Confidence, NullWindow};
use crate::order::Child;

/// With at least this many empty squares, an estimate of each move saves more than it costs.
const MODEL_EMPTIES: u32 = 13;

/// A network's estimates cost more, and repay that only with this many more empty squares.
const NETWORK_EMPTIES: u32 = 2;

/// The rank that is lost when the work doubles.
const DOUBLING: i32 = 500;

/// A move's rank is refined if it is within this of the best.
const REFINE_MARGIN: i32 = 2 * DOUBLING;

/// With an estimate this far below the threshold all moves will fail low, in whatever order.
const HOPELESS: i32 = 7 * DISC;

/// Puts the other moves behind them.
const UNREFINED: i32 = -100 * DOUBLING;

impl<K: Kernel> Search<'_, K> {
    /// The empty squares of `board`, as they count for how much to ask of the model.
    #[inline(always)]
    pub(super) fn empties_for_model(&self, board: Board) -> u32 {
        let empties = board.empty().count_ones();
        let has_network = self.model.is_some_and(|model| model.evaluator.has_network());
        if has_network { empties.saturating_sub(NETWORK_EMPTIES) } else { empties }
    }

    /// Puts the ranked `children` of `board` in the order in which to search them.
    #[inline(always)]
    pub(super) fn sort(
        &mut self,
        board: Board,
        children: &mut [Child],
        window: NullWindow,
    ) -> Result<(), Interrupted> {
        let empties = self.empties_for_model(board);
        if let Some(model) = self.model.filter(|_| empties >= MODEL_EMPTIES && children.len() > 1)
            && let state = EvalState::of(model, board)
            && state.estimate() > window.threshold * DISC - HOPELESS
        {
            for child in &mut *children {
                *child = self.ranked_by_model(&state, *child);
            }
            self.refine_ranks(&state, children, rounds(empties, window.confidence))?;
        }
        children.sort_by_key(|child| Reverse(child.rank));
        Ok(())
    }

    /// A proof is short if the opponent has few replies, and if there are discs to spare. The discs
    /// count for more the longer the game still is.
    #[inline(always)]
    fn ranked_by_model(&mut self, state: &EvalState, child: Child) -> Child {
        self.nodes += 1;
        let weight = child.board.empty().count_ones() as i32 - 9;
        let estimate = state.estimate_move(child.square, child.board);
        Child { rank: child.rank + estimate * weight / 8, ..child }
    }

    #[inline(always)]
    fn refine_ranks(
        &mut self,
        state: &EvalState,
        children: &mut [Child],
        rounds: u32,
    ) -> Result<(), Interrupted> {
        if rounds > 0
            && let Some(best) = children.iter().map(|child| child.rank).max()
            && children.iter().filter(|child| child.rank >= best - REFINE_MARGIN).count() > 1
        {
            for child in children {
                child.rank = if child.rank >= best - REFINE_MARGIN {
                    (child.rank + 3 * self.refined_rank(state, *child, rounds)?) / 4
                } else {
                    child.rank + UNREFINED
                };
            }
        }
        Ok(())
    }

    /// A move's rank after this many `rounds` of every reply and the best ranked move after it.
    fn refined_rank(
        &mut self,
        parent: &EvalState,
        child: Child,
        rounds: u32,
    ) -> Result<i32, Interrupted> {
        if rounds == 0 {
            return Ok(child.rank);
        }
        self.poll()?;
        self.kernel.run(
            #[inline(always)]
            move || {
                let state = parent.after(child.square, child.board);
                let mut total = None;
                for square in Squares::of(child.replies) {
                    let reply = Child::of(self.kernel, state.board, square);
                    let next = state.after(square, reply.board);
                    let rank = match self.best_ranked(&next, reply.replies) {
                        Some(best) => self.refined_rank(&next, best, rounds - 1)?,
                        // Having to pass is seldom good.
                        None => child.rank - 3 * DOUBLING,
                    };
                    total = Some(total.map_or(rank, |total| of_both(total, rank)));
                }
                Ok(total.unwrap_or(child.rank + DOUBLING))
            },
        )
    }

    #[inline(always)]
    fn best_ranked(&mut self, state: &EvalState, moves: u64) -> Option<Child> {
        let mut best: Option<Child> = None;
        for square in Squares::of(moves) {
            let child = Child::of(self.kernel, state.board, square).ranked(self.kernel);
            let child = self.ranked_by_model(state, child);
            if best.is_none_or(|best| child.rank > best.rank) {
                best = Some(child);
            }
        }
        best
    }
}

/// How far to refine ranks. The tree of a selective search is smaller, and repays less.
#[inline(always)]
fn rounds(empties: u32, confidence: Confidence) -> u32 {
    match empties {
        22.. => 2,
        20.. => 1,
        17.. if confidence == Confidence::Exact => 1,
        _ => 0,
    }
}

/// The rank of two proofs together. A parabola stands in for the logarithm of a sum, and rounds
/// alike on every machine.
#[inline(always)]
fn of_both(one: i32, other: i32) -> i32 {
    let nearness = (4 * DOUBLING - (one - other).abs()).max(0);
    one.min(other) - nearness * nearness / (16 * DOUBLING)
}
