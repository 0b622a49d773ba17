//! The move picker, which generates moves in stages.
//!
//! Most nodes are cut off by one of their first moves, so later stages are seldom reached.

use kifuforge_game::cpu::accelerated;
use kifuforge_game::{Evaluator, Score, Tactics};

use super::memory::{CHECK, QUIET, Ranked};
use super::state::Tree;
use super::{frontier, ordering};
use crate::window::Window;

/// Where a node stands among its moves.
pub(super) struct Picker<M> {
    table_move: Option<M>,
    next: Stage,
    /// Where the node's waiting moves begin in the memory, and where its searched ones do.
    first_waiting: usize,
    first_searched: usize,
    /// Whether quiet moves that give no check are still wanted.
    pub(super) wants_quiets: bool,
}

/// What follows the move from the transposition table.
#[derive(Clone, Copy)]
enum Stage {
    CapturesAndKillers,
    Rest,
    End,
}

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// A picker for the current node, which [`Tree::close`] must end.
    #[inline]
    pub(super) fn picker(&mut self, table_move: Option<G::Move>) -> Picker<G::Move> {
        let table_move = table_move.filter(|&mv| self.game.check(mv).is_ok());
        let first_waiting = self.memory.waiting.len();
        if let Some(mv) = table_move {
            self.memory.waiting.push(Ranked::with_see(mv, 0, self.game.see(mv)));
        }
        Picker {
            table_move,
            next: Stage::CapturesAndKillers,
            first_waiting,
            first_searched: self.memory.searched.len(),
            wants_quiets: true,
        }
    }

    pub(super) fn close(&mut self, picker: Picker<G::Move>) {
        self.memory.waiting.truncate(picker.first_waiting);
        self.memory.searched.truncate(picker.first_searched);
    }

    /// The best move that has not been searched, with its SEE. A pruned one may come a second time.
    #[inline(always)]
    pub(super) fn next_move<const PV: bool>(
        &mut self,
        picker: &mut Picker<G::Move>,
        state: &E::State,
        depth: u32,
        window: Window,
    ) -> Option<(G::Move, Score)> {
        loop {
            let Some(ranked @ Ranked { mv, .. }) = self.take_best(picker.first_waiting) else {
                picker.next = self.generate::<PV>(picker, state, depth, window)?;
                continue;
            };
            if !G::HISTORY_ORDERING {
                return Some((mv, self.game.see(mv)));
            }
            if self.memory.searched[picker.first_searched..].contains(&mv) {
                continue;
            }
            if ranked.see > CHECK {
                return Some((mv, Score::new(ranked.see.into())));
            }
            let see = self.game.see(mv);
            if see >= Score::ZERO {
                return Some((mv, see));
            }
            self.memory.waiting.push(ordering::demoted(ranked, see));
        }
    }

    /// A long list repays the call to vector code.
    #[inline(always)]
    fn take_best(&mut self, first: usize) -> Option<Ranked<G::Move>> {
        if !G::HISTORY_ORDERING || self.memory.waiting.len() - first < 16 {
            return self.memory.take_best(first);
        }
        accelerated(
            #[inline(always)]
            || self.memory.take_best(first),
        )
    }

    /// Adds the moves of the next stage to the waiting ones, and gives the stage after it.
    #[inline]
    fn generate<const PV: bool>(
        &mut self,
        picker: &mut Picker<G::Move>,
        state: &E::State,
        depth: u32,
        window: Window,
    ) -> Option<Stage> {
        Some(match picker.next {
            Stage::CapturesAndKillers if G::HISTORY_ORDERING && !self.game.in_check() => {
                self.rank_captures(Score::ZERO, false);
                self.rank_killers();
                Stage::Rest
            }
            Stage::CapturesAndKillers
                if !PV
                    && !self.is_probe
                    && frontier::covers::<G>(depth - 1)
                    && picker.table_move.is_none() =>
            {
                picker.table_move = self.likely_cutoff(state, window.beta);
                self.memory.waiting.extend(picker.table_move.map(|mv| Ranked::new(mv, 0)));
                Stage::Rest
            }
            Stage::CapturesAndKillers | Stage::Rest => {
                if G::HISTORY_ORDERING {
                    self.rank_by_history(picker.wants_quiets);
                } else {
                    let shallow = (depth + u32::from(PV)) / 3;
                    self.rank_by_search(state, picker.table_move, shallow, window);
                }
                Stage::End
            }
            Stage::End => return None,
        })
    }

    /// Leaves only captures and checks among the moves to come.
    pub(super) fn skip_quiet_moves(&mut self, picker: &mut Picker<G::Move>) {
        let game = &*self.game;
        let is_quiet = |&mut Ranked { mv, see, .. }: &mut Ranked<G::Move>| match see {
            QUIET | CHECK => see == QUIET,
            _ => game.gain(mv) == Score::ZERO && !game.gives_check(mv),
        };
        if picker.wants_quiets {
            self.memory.waiting.extract_if(picker.first_waiting.., is_quiet).for_each(drop);
        }
        picker.wants_quiets = false;
    }

    /// Notes that `mv` was searched. If it `is_cutoff`, the killer moves and the history learn that.
    #[inline]
    pub(super) fn record(
        &mut self,
        picker: &Picker<G::Move>,
        mv: G::Move,
        depth: u32,
        is_cutoff: bool,
    ) {
        if is_cutoff {
            self.learn_from_cutoff(mv, picker.first_searched, depth);
        } else {
            self.memory.searched.push(mv);
        }
    }
}
