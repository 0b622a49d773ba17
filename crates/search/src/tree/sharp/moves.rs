//! The order of moves: the table's, captures that pay, killers, and then the rest by their success.

use kifuforge_game::{Evaluator, Score, Tactics};

use super::successes::Contexts;
use crate::tree::Tree;
use crate::tree::ordering::Ranked;

const KNOWN: i32 = 500_000;
const GOOD_CAPTURE: i32 = 200_000;
const KILLER: i32 = 100_000;
const BAD_CAPTURE: i32 = -2000;
/// What a quiet move is credited with for giving check.
const CHECK: i32 = 2000;
/// What it is debited with instead, for each point that it leaves to be taken.
const LOSS: i32 = 8;

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    pub(super) fn rank_candidates(&mut self, known: Option<G::Move>) {
        let mut ranked = std::mem::take(&mut self.memory.ranked);
        let killers = self.memory.trail[self.height].killers;
        self.game.candidates(|mv| {
            let gain = self.game.gain(mv);
            let rank = if Some(mv) == known {
                KNOWN
            } else if gain > Score::ZERO {
                let exchange = self.game.exchange(mv);
                let class = if exchange >= Score::ZERO { GOOD_CAPTURE } else { BAD_CAPTURE };
                class + (gain + exchange).points()
            } else if let Some(age) = killers.iter().position(|&killer| killer == Some(mv)) {
                KILLER - age as i32
            } else {
                let check = if self.game.gives_check(mv) { CHECK } else { 0 };
                let loss = self.game.exchange(mv).points();
                self.success_of(mv) + if loss < 0 { LOSS * loss } else { check }
            };
            ranked.push(Ranked::new(mv, rank));
        });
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
                let exchange = game.exchange(mv);
                ranked.extend(
                    (exchange >= Score::ZERO).then(|| Ranked::new(mv, (gain + exchange).points())),
                );
            }
        });
    }

    /// Leaves only captures and checks among the moves that wait from `first` on.
    pub(super) fn drop_quiet_moves(&mut self, first: usize) {
        let game = &*self.game;
        let is_quiet = |ranked: &mut Ranked<G::Move>| {
            game.gain(ranked.mv) == Score::ZERO && !game.gives_check(ranked.mv)
        };
        self.memory.ranked.extract_if(first.., is_quiet).for_each(drop);
    }

    #[inline]
    pub(super) fn success_of(&self, mv: G::Move) -> i32 {
        self.memory.successes.of(self.contexts(mv))
    }

    /// Credits `mv`, and debits the moves that failed before it, from `failures` on.
    pub(super) fn note_refutation(&mut self, mv: G::Move, failures: usize, depth: u32) {
        if self.game.gain(mv) > Score::ZERO {
            return;
        }
        let killers = &mut self.memory.trail[self.height].killers;
        if killers[0] != Some(mv) {
            *killers = [Some(mv), killers[0]];
        }
        let bonus = 200 * depth.min(8) as i32;
        self.memory.successes.note(self.contexts(mv), bonus);
        for place in failures..self.memory.failures.len() {
            let failed = self.memory.failures[place];
            if self.game.gain(failed) == Score::ZERO {
                self.memory.successes.note(self.contexts(failed), -bonus);
            }
        }
    }

    #[inline]
    fn contexts(&self, mv: G::Move) -> Contexts {
        let side = (self.game.side().index() as u32) << 31;
        let signature = u32::from(self.game.signature(mv)) | side;
        let after = |plies| {
            let earlier =
                self.height.checked_sub(plies).and_then(|height| self.memory.trail[height].played);
            signature ^ earlier.map_or(0, |earlier| (u32::from(earlier) + 1) << 15)
        };
        Contexts([u32::from(mv.into()) | side, signature, after(1), after(2)])
    }
}
