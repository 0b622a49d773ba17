//! What the histories learn from the result of a node.

use kifuforge_game::{Evaluator, Score, Tactics};

use super::history::{Continuation, Key, capture_key, correction_keys};
use super::pruning::Node;
use super::state::Tree;
use crate::window::Window;

/// No bonus grows beyond this depth.
const MAX_DEPTH: u32 = 8;

/// A correction is its history over this, in hundredths of the game's unit.
const CORRECTION_DIVISOR: i32 = 128;

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// After a beta cutoff by `mv`, rewards it, and penalises the moves that were searched before
    /// it, from `first_searched` on. A capture says nothing against quiet moves.
    pub(super) fn learn_from_cutoff(&mut self, mv: G::Move, first_searched: usize, depth: u32) {
        let (bonus, continuation) = (300 * depth.min(MAX_DEPTH) as i32 - 100, self.continuation(0));
        let (game, memory) = (&*self.game, &mut *self.memory);
        let is_quiet = game.gain(mv) == Score::ZERO;
        let killers = &mut memory.stack[self.height].killers;
        if is_quiet && killers[0] != Some(mv) {
            *killers = [Some(mv), killers[0]];
        }
        let failed = memory.searched[first_searched..].iter().filter(|&&other| other != mv);
        for (mv, bonus) in failed.map(|&other| (other, -bonus)).chain([(mv, bonus)]) {
            let (gain, signature) = (game.gain(mv), game.signature(mv));
            if gain > Score::ZERO {
                memory.history.update(&[capture_key(game.side(), signature, gain)], bonus);
            } else if is_quiet {
                memory.history.update(&continuation.keys(mv.into(), signature), bonus);
            }
        }
    }

    /// Rewards the quiet move with which the transposition table has cut a node off.
    pub(super) fn learn_from_table(&mut self, mv: G::Move, depth: u32) {
        if self.game.check(mv).is_ok() && self.game.gain(mv) == Score::ZERO {
            let keys = self.continuation(0).keys(mv.into(), self.game.signature(mv));
            self.memory.history.update(&keys, 100 * depth.min(MAX_DEPTH) as i32);
        }
    }

    /// Learns from the `score` of a node whose `best` move is known.
    pub(super) fn learn_from_score<const PV: bool>(
        &mut self,
        node: Node,
        best: Option<G::Move>,
        score: Score,
        window: Window,
    ) {
        // The quiet move that led to a fail low was good, and more so if that was a surprise.
        let (fails_low, parent) = (score <= window.alpha, self.memory.stack[self.height - 1]);
        if fails_low && let Some((code, signature)) = parent.quiet.zip(parent.played) {
            let bonus =
                if PV || node.is_cut { 200 } else { 100 } * node.depth.min(MAX_DEPTH) as i32;
            let keys = self.continuation(1).keys(code, signature);
            self.memory.history.update(&keys, bonus);
        }

        // The correction history follows the static evaluation's error, if a bound shows one.
        let Some(eval) = node.static_eval.filter(|_| !score.is_mate()) else { return };
        let shows_error =
            if fails_low { score < eval } else { score < window.beta || score > eval };
        if shows_error && (fails_low || best.is_some_and(|mv| self.game.gain(mv) == Score::ZERO)) {
            let error = (score - eval).points() * 100 / G::UNIT.points();
            let keys = self.correction_keys();
            self.memory.history.update(&keys, (error * node.depth as i32).clamp(-2048, 2048));
        }
    }

    /// The static evaluation, less the error that it has lately had in like positions.
    #[inline]
    pub(super) fn corrected(&self, eval: Score) -> Score {
        if !self.prunes() {
            return eval;
        }
        let history: i32 =
            self.correction_keys().iter().map(|&key| self.memory.history.get(key)).sum();
        let correction = Score::new(history / CORRECTION_DIVISOR * G::UNIT.points() / 100);
        (eval + correction).clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE)
    }

    /// That of the node this many plies `above` the current one.
    #[inline]
    pub(super) fn continuation(&self, above: usize) -> Continuation {
        let side = if above.is_multiple_of(2) { self.game.side() } else { !self.game.side() };
        Continuation::new(side, [1, 2, 4].map(|plies| self.played_before(above + plies)))
    }

    #[inline]
    fn correction_keys(&self) -> [Key; 2] {
        let hands = self.game.key() ^ self.game.board_key();
        correction_keys(self.game.side(), hands, [1, 2].map(|plies| self.played_before(plies)))
    }

    #[inline(always)]
    fn played_before(&self, plies: usize) -> Option<u16> {
        self.memory.stack[self.height.checked_sub(plies)?].played
    }
}
