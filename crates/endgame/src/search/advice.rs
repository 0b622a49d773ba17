//! The order of moves in large positions, with the model's advice if there is one.
//!
//! A move's *ease* stands for the logarithm of the work that a proof through it will take, negated.

use std::cmp::Reverse;

use kifuforge_othello::{Board, Squares};

use super::{Interrupted, Search};
use crate::kernel::Kernel;
use crate::order::Child;
use crate::question::{Question, Rigour};
use crate::regions::Parity;
use crate::view::View;

/// From so many empty squares on, an estimate of each move saves more than it costs.
const ADVISED: u32 = 13;

/// The ease that is lost when the work doubles.
const DOUBLING: i32 = 300;

/// Moves are looked into if their ease at a glance is so near the best.
const CONTENDER: i32 = 5 * DOUBLING;

/// Puts the other moves behind them.
const OUTSIDER: i32 = -100 * DOUBLING;

/// A move with its ease.
type Rated = (i32, Child);

impl<K: Kernel> Search<'_, K> {
    /// Puts the `children` of `board` in the order in which to test them.
    #[inline(always)]
    pub(super) fn sort(
        &mut self,
        board: Board,
        children: &mut [Child],
        question: Question,
    ) -> Result<(), Interrupted> {
        let (empties, parity) = (board.empty().count_ones(), Parity::of(board.empty()));
        let mut rated = Vec::with_capacity(children.len());
        if let Some(model) = self.shared.model.filter(|_| empties >= ADVISED) {
            let view = View::of(model, board);
            for &child in &*children {
                rated.push(self.at_a_glance(&view, child, parity));
            }
            self.look_into_contenders(&view, &mut rated, rounds(empties, question.rigour))?;
        } else {
            for &child in &*children {
                rated.push((child.promise(parity), child));
            }
        }
        rated.sort_by_key(|&(ease, _)| Reverse(ease));
        for (place, (_, child)) in children.iter_mut().zip(rated) {
            *place = child;
        }
        Ok(())
    }

    /// A proof is short if the opponent has few replies, and if there are discs to spare.
    #[inline(always)]
    fn at_a_glance(&mut self, view: &View, child: Child, parity: Parity) -> Rated {
        self.nodes += 1;
        (child.promise(parity) + view.estimate_move(child.square, child.board) * 7 / 8, child)
    }

    #[inline(always)]
    fn look_into_contenders(
        &mut self,
        view: &View,
        rated: &mut [Rated],
        rounds: u32,
    ) -> Result<(), Interrupted> {
        if rounds > 0
            && let Some(best) = rated.iter().map(|&(ease, _)| ease).max()
        {
            for (ease, child) in rated {
                *ease = if *ease >= best - CONTENDER {
                    (*ease + 3 * self.ease(view, (*ease, *child), rounds)?) / 4
                } else {
                    *ease + OUTSIDER
                };
            }
        }
        Ok(())
    }

    /// The ease of a move after so many `rounds` of every reply and the easiest answer to it.
    fn ease(
        &mut self,
        parent: &View,
        (glance, child): Rated,
        rounds: u32,
    ) -> Result<i32, Interrupted> {
        if rounds == 0 {
            return Ok(glance);
        }
        self.poll()?;
        self.kernel.run(
            #[inline(always)]
            move || {
                let view = parent.after(child.square, child.board);
                let mut total = None;
                for square in Squares::of(child.replies) {
                    let reply = Child::of(self.kernel, view.board, square);
                    let next = view.after(square, reply.board);
                    let ease = match self.easiest(&next, reply.replies) {
                        Some(answer) => self.ease(&next, answer, rounds - 1)?,
                        // Having to pass is seldom good.
                        None => glance - 3 * DOUBLING,
                    };
                    total = Some(total.map_or(ease, |total| of_both(total, ease)));
                }
                Ok(total.unwrap_or(glance + DOUBLING))
            },
        )
    }

    #[inline(always)]
    fn easiest(&mut self, view: &View, moves: u64) -> Option<Rated> {
        let (parity, mut easiest) = (Parity::of(view.board.empty()), None);
        for square in Squares::of(moves) {
            let rated = self.at_a_glance(view, Child::of(self.kernel, view.board, square), parity);
            if easiest.is_none_or(|(ease, _)| rated.0 > ease) {
                easiest = Some(rated);
            }
        }
        easiest
    }
}

/// How far to look into moves. The tree of a rehearsal is smaller, and repays less.
#[inline(always)]
fn rounds(empties: u32, rigour: Rigour) -> u32 {
    match empties {
        22.. => 2,
        20.. => 1,
        17.. if rigour == Rigour::Exact => 1,
        _ => 0,
    }
}

/// The ease of two proofs together. A parabola stands in for the logarithm of a sum, and rounds
/// alike on every machine.
#[inline(always)]
fn of_both(one: i32, other: i32) -> i32 {
    let nearness = (4 * DOUBLING - (one - other).abs()).max(0);
    one.min(other) - nearness * nearness / (16 * DOUBLING)
}
