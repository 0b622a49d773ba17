//! Move ordering: the rank of each move. Alpha-beta is fast only when the best move comes first.

use kifuforge_game::cpu::accelerated;
use kifuforge_game::{Evaluator, Score, Tactics};

use super::by_history::ByHistory;
use super::history::{History, capture_key};
use super::memory::{CHECK, QUIET, Ranked};
use super::pruning::margin;
use super::state::Tree;
use crate::root::RootMove;
use crate::window::Window;

/// After so many quiet moves of the root that give nothing away, previews rank those that look worse.
const SAFE_ROOT_MOVES: u32 = 6;

const GOOD_CAPTURE: i32 = 200_000;
const KILLER: i32 = 100_000;
const BAD_CAPTURE: i32 = -2000;
/// A capture's history counts this much less than a quiet move's.
const CAPTURE_HISTORY_DIVISOR: i32 = 16;
/// A quiet move's bonus for giving check.
const CHECK_BONUS: i32 = 2000;
/// Its penalty instead, for each point that it loses by SEE.
const SEE_WEIGHT: i32 = 8;
/// Its bonus for each point that it would add to the static evaluation.
const EVAL_WEIGHT: i32 = 40;
/// Keeps that bonus from putting a quiet move before a killer move.
const MAX_EVAL_BONUS: i32 = 50_000;

/// SEE is costly, so a quiet move's is put off until its turn comes. Of two moves that would rank
/// alike, the one that still waits for it goes first.
fn before_see(rank: i32) -> i32 {
    rank | 1
}

fn after_see(rank: i32) -> i32 {
    rank & !1
}

/// A move that has waited for its SEE, with the lower rank that it has if it loses material.
#[inline]
pub(super) fn demoted<M>(Ranked { mv, rank, see: mark }: Ranked<M>, see: Score) -> Ranked<M> {
    let bonus = if mark == CHECK { CHECK_BONUS } else { 0 };
    Ranked::with_see(mv, after_see(rank - bonus + SEE_WEIGHT * see.points()), see)
}

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// A move that is well above `beta` by its static evaluation. Just above the frontier, any
    /// cutoff is so cheap that ranking all moves would cost more than the best one saves.
    #[inline(always)]
    pub(super) fn likely_cutoff(&mut self, state: &E::State, beta: Score) -> Option<G::Move> {
        accelerated(
            #[inline(always)]
            move || {
                let bar = beta + margin::<G>(300);
                let mut moves = ByHistory::new(self.game.side(), self.game.moves());
                while let Some(mv) = moves.next(&self.memory.butterfly) {
                    if self.search_move::<false>(state, mv, 1, Window::null(beta)) >= bar {
                        return Some(mv);
                    }
                }
                None
            },
        )
    }

    /// Ranks all moves but the table's by a search of `depth`, less the mobility that they leave.
    /// A move that leaves few replies is cheap to prove good.
    #[inline(always)]
    pub(super) fn rank_by_search(
        &mut self,
        state: &E::State,
        table_move: Option<G::Move>,
        depth: u32,
        window: Window,
    ) {
        accelerated(
            #[inline(always)]
            move || {
                // Scores far from the window need not be told apart.
                let slack = Score::new(8 * G::UNIT.points());
                let near = Window {
                    alpha: (window.alpha - slack).max(-Score::INFINITE),
                    beta: (window.beta + slack).min(Score::INFINITE),
                };
                for mv in self.game.moves().filter(|&mv| Some(mv) != table_move) {
                    let score = if depth <= 1 {
                        self.search_move::<false>(state, mv, 1, near)
                    } else {
                        self.search_move::<true>(state, mv, depth, near)
                    };
                    let played = self.game.play(mv);
                    let rank = (score - self.game.mobility()).points();
                    self.game.undo(played);
                    self.memory.waiting.push(Ranked::new(mv, rank));
                }
            },
        );
    }

    /// Ranks captures and promotions by SEE, and other moves by their history and by what they add
    /// to the static evaluation. Unless it `wants_quiets`, it takes only the checks among those.
    pub(super) fn rank_by_history(&mut self, wants_quiets: bool) {
        let (continuation, game) = (self.continuation(0), &*self.game);
        let (waiting, history) = (&mut self.memory.waiting, &self.memory.history);
        let first = waiting.len();
        if wants_quiets {
            game.candidates(|mv| waiting.push(Ranked::new(mv, 0)));
        } else {
            game.forcing_moves(|mv| waiting.push(Ranked::new(mv, 0)));
        }
        let mut preview = self.evaluator.previewer(game);
        for ranked in &mut waiting[first..] {
            let (mv, gain) = (ranked.mv, game.gain(ranked.mv));
            *ranked = if gain > Score::ZERO {
                ranked_capture(game, history, mv, gain, game.see(mv))
            } else {
                let history = history.of_quiet(continuation.keys(mv.into(), game.signature(mv)));
                let eval =
                    (EVAL_WEIGHT * preview(mv).points()).clamp(-MAX_EVAL_BONUS, MAX_EVAL_BONUS);
                let (bonus, see) =
                    if game.gives_check(mv) { (CHECK_BONUS, CHECK) } else { (0, QUIET) };
                Ranked { mv, rank: before_see(history + eval + bonus), see }
            };
        }
    }

    /// Ranks the captures that lose nothing by SEE, and that gain `least_gain` or give check. A
    /// selective search also takes every recapture.
    pub(super) fn rank_captures(&mut self, least_gain: Score, only_recaptures: bool) {
        let (game, waiting, selective) = (&*self.game, &mut self.memory.waiting, self.selective);
        let history = &self.memory.history;
        game.captures(|mv| {
            let gain = game.gain(mv);
            if (!only_recaptures || game.recaptures(mv))
                && (gain >= least_gain || selective && game.recaptures(mv) || game.gives_check(mv))
                && let see = game.see(mv)
                && see >= Score::ZERO
            {
                waiting.push(ranked_capture(game, history, mv, gain, see));
            }
        });
    }

    /// Ranks the killer moves that are legal here, the newer first.
    pub(super) fn rank_killers(&mut self) {
        for (age, killer) in (0..).zip(self.memory.stack[self.height].killers) {
            let killer = killer.filter(|&mv| self.game.check(mv).is_ok());
            let ranked = |mv| Ranked::with_see(mv, KILLER - 2 * age, self.game.see(mv));
            self.memory.waiting.extend(killer.map(ranked));
        }
    }

    /// Sorts the moves of the root, which have no history yet, by their static evaluation less
    /// the material that they leave hanging.
    pub(crate) fn sort_root(&mut self, state: &E::State, moves: &mut [RootMove<G::Move>]) {
        let mut preview = self.evaluator.previewer(self.game);
        moves.iter_mut().for_each(|it| it.estimate = preview(it.mv));
        drop(preview);
        moves.sort_by_key(|it| -it.estimate);
        // The `last` safe quiet move's preview is this `offset` from its evaluation.
        let (mut safe, mut last, mut offset) =
            (0, Score::ZERO, self.evaluator.score(state, self.game));
        for RootMove { mv, estimate } in &mut *moves {
            let is_quiet = self.prunes() && self.is_quiet(*mv);
            if is_quiet && let Some(ending) = self.ending_after(*mv) {
                *estimate = ending;
                continue;
            }
            if is_quiet && safe >= SAFE_ROOT_MOVES && *estimate < last {
                *estimate = *estimate + offset;
                continue;
            }
            let hanging = self.hanging(*mv);
            // That a piece is given away matters far more than where.
            let is_gift =
                self.prunes() && hanging > margin::<G>(100) && self.game.gain(*mv) == Score::ZERO;
            let after =
                if is_gift { *estimate + offset } else { self.static_eval_after(state, *mv) };
            if is_quiet && hanging == Score::ZERO {
                (safe, last, offset) = (safe + 1, *estimate, after - *estimate);
            }
            *estimate = after - hanging;
        }
        moves.sort_by_key(|it| -it.estimate);
    }

    /// The score of `mv` for its mover if it decides the game, as a repetition does.
    fn ending_after(&mut self, mv: G::Move) -> Option<Score> {
        let played = self.game.play(mv);
        let outcome = self.game.decided(self.height + 1);
        self.game.undo(played);
        outcome.map(|outcome| -self.evaluator.ending(outcome))
    }

    /// Whether `mv` neither gains material nor gives check.
    pub(super) fn is_quiet(&self, mv: G::Move) -> bool {
        self.game.gain(mv) == Score::ZERO && !self.game.gives_check(mv)
    }

    /// The material that the opponent wins on the square that `mv` goes to.
    pub(super) fn hanging(&self, mv: G::Move) -> Score {
        self.game.gain(mv) - self.game.see(mv)
    }

    /// The static evaluation after `mv`, for its mover.
    pub(crate) fn static_eval_after(&mut self, state: &E::State, mv: G::Move) -> Score {
        let played = self.game.play(mv);
        let score = self.evaluator.score_after(state, self.game, &played);
        self.game.undo(played);
        self.nodes += 1;
        -score
    }
}

#[inline]
fn ranked_capture<G: Tactics>(
    game: &G,
    history: &History,
    mv: G::Move,
    gain: Score,
    see: Score,
) -> Ranked<G::Move> {
    let class = if see >= Score::ZERO { GOOD_CAPTURE } else { BAD_CAPTURE };
    let history = history.get(capture_key(game.side(), game.signature(mv), gain));
    let rank = class + history / CAPTURE_HISTORY_DIVISOR + (gain + see).points();
    Ranked::with_see(mv, after_see(rank), see)
}
