//! The order of moves: the table's, captures that pay, killers, and then the rest by their promise.
//!
//! Most nodes end with one of their first moves, so the others are found and judged late.

use kifuforge_game::{Evaluator, Score, Tactics};

use crate::tree::Tree;
use crate::tree::ordering::Ranked;

const GOOD_CAPTURE: i32 = 200_000;
const KILLER: i32 = 100_000;
const BAD_CAPTURE: i32 = -2000;
/// What a quiet move is credited with for giving check.
const CHECK: i32 = 2000;
/// What it is debited with instead, for each point that it leaves to be taken.
const LOSS: i32 = 8;
/// What it is credited with for each point that it would add to the estimate.
const PROMISE: i32 = 40;
/// No promise puts a quiet move before a killer.
const MOST_PROMISE: i32 = 50_000;

/// Where a node stands among its moves.
pub(super) struct Queue<M> {
    /// Where its waiting moves begin in the memory, and where those that have failed.
    first: usize,
    pub(super) failures: usize,
    next: Stage<M>,
    /// Whether quiet moves that give no check are still of interest.
    wants_quiet_moves: bool,
}

#[derive(Clone, Copy)]
enum Stage<M> {
    Known(M),
    CapturesAndKillers,
    Rest,
    End,
}

/// A move whose turn has come.
#[derive(Clone, Copy)]
pub(super) struct Candidate<M> {
    pub(super) mv: M,
    /// What it wins or loses once all captures on its square are played out.
    pub(super) exchange: Score,
}

/// An odd rank still assumes that its move loses nothing.
fn hopeful(rank: i32) -> i32 {
    rank | 1
}

fn settled(rank: i32) -> i32 {
    rank & !1
}

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    pub(super) fn queue(&self, known: Option<G::Move>) -> Queue<G::Move> {
        let known = known.filter(|&mv| self.game.check(mv).is_ok());
        Queue {
            first: self.memory.ranked.len(),
            failures: self.memory.failures.len(),
            next: known.map_or(Stage::CapturesAndKillers, Stage::Known),
            wants_quiet_moves: true,
        }
    }

    pub(super) fn close(&mut self, queue: Queue<G::Move>) {
        self.memory.ranked.truncate(queue.first);
        self.memory.failures.truncate(queue.failures);
    }

    /// The best move that has not failed yet. One that was skipped may come a second time.
    #[inline]
    pub(super) fn next_candidate(
        &mut self,
        queue: &mut Queue<G::Move>,
    ) -> Option<Candidate<G::Move>> {
        loop {
            let Some(Ranked { mv, rank }) = self.take_highest(queue.first) else {
                queue.next = self.line_up(queue)?;
                continue;
            };
            if self.memory.failures[queue.failures..].contains(&mv) {
                continue;
            }
            let exchange = self.game.see(mv);
            if exchange >= Score::ZERO || rank == settled(rank) {
                return Some(Candidate { mv, exchange });
            }
            let bonus = if self.game.gives_check(mv) { CHECK } else { 0 };
            let rank = rank - bonus + LOSS * exchange.points();
            self.memory.ranked.push(Ranked::new(mv, settled(rank)));
        }
    }

    /// Lines up the moves of the next stage, and gives the stage after it.
    fn line_up(&mut self, queue: &Queue<G::Move>) -> Option<Stage<G::Move>> {
        Some(match queue.next {
            Stage::Known(mv) => {
                self.memory.ranked.push(Ranked::new(mv, GOOD_CAPTURE));
                Stage::CapturesAndKillers
            }
            Stage::CapturesAndKillers if !self.game.in_check() => {
                self.rank_captures(Score::ZERO, false);
                for (age, killer) in (0..).zip(self.memory.trail[self.height].killers) {
                    let killer = killer.filter(|&mv| self.game.check(mv).is_ok());
                    self.memory.ranked.extend(killer.map(|mv| Ranked::new(mv, KILLER - 2 * age)));
                }
                Stage::Rest
            }
            Stage::CapturesAndKillers | Stage::Rest => {
                self.rank_candidates(queue.wants_quiet_moves);
                Stage::End
            }
            Stage::End => return None,
        })
    }

    /// Lines up all moves, or only captures, promotions and checks.
    pub(super) fn rank_candidates(&mut self, wants_quiet_moves: bool) {
        let mut ranked = std::mem::take(&mut self.memory.ranked);
        let (antecedents, game) = (self.antecedents(), &*self.game);
        let mut preview = self.evaluator.previewer(game);
        game.candidates(|mv| {
            let gain = game.gain(mv);
            let rank = if gain > Score::ZERO {
                let exchange = game.see(mv);
                let class = if exchange >= Score::ZERO { GOOD_CAPTURE } else { BAD_CAPTURE };
                settled(class + (gain + exchange).points())
            } else {
                let gives_check = game.gives_check(mv);
                if !gives_check && !wants_quiet_moves {
                    return;
                }
                let success = self.memory.successes.of(antecedents.contexts(game, mv));
                let promise = (PROMISE * preview(mv).points()).clamp(-MOST_PROMISE, MOST_PROMISE);
                hopeful(success + promise + if gives_check { CHECK } else { 0 })
            };
            ranked.push(Ranked::new(mv, rank));
        });
        drop(preview);
        self.memory.ranked = ranked;
    }

    /// Lines up the captures that lose nothing, the richest first.
    pub(super) fn rank_captures(&mut self, least_gain: Score, only_recaptures: bool) {
        let (game, ranked) = (&*self.game, &mut self.memory.ranked);
        game.captures(|mv| {
            let gain = game.gain(mv);
            if (!only_recaptures || game.recaptures(mv))
                && (gain >= least_gain || game.gives_check(mv))
            {
                let exchange = game.see(mv);
                let rank = settled(GOOD_CAPTURE + (gain + exchange).points());
                ranked.extend((exchange >= Score::ZERO).then(|| Ranked::new(mv, rank)));
            }
        });
    }

    /// Leaves only captures and checks among the moves to come.
    pub(super) fn drop_quiet_moves(&mut self, queue: &mut Queue<G::Move>) {
        let game = &*self.game;
        let is_quiet = |ranked: &mut Ranked<G::Move>| {
            game.gain(ranked.mv) == Score::ZERO && !game.gives_check(ranked.mv)
        };
        self.memory.ranked.extract_if(queue.first.., is_quiet).for_each(drop);
        queue.wants_quiet_moves = false;
    }
}
