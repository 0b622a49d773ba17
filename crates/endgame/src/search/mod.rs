//! The search, in tiers: the fewer squares are empty, the less it pays to think before moving.

mod deep;
mod last;
mod middle;
mod root;
mod shallow;

use kifuforge_game::Budget;
use kifuforge_othello::{Board, Square};

use crate::table::{Cache, Table};

/// From so many empty squares on, moves are sorted and positions are cached.
const MIDDLE: u32 = 7;
/// From so many on, positions go to the shared table and the budget is watched.
const DEEP: u32 = 12;

/// The nodes between two looks at the budget.
const POLL_INTERVAL: u64 = 4096;

/// The search was cut short, and has no answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interrupted;

/// The answer to a test, and the move that gave it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer {
    pub(crate) score: i32,
    pub(crate) best: Square,
}

/// One thread's work on one problem.
pub(crate) struct Search<'a> {
    table: &'a Table,
    cache: &'a mut Cache,
    budget: &'a Budget,
    nodes: u64,
    next_poll: u64,
}

impl<'a> Search<'a> {
    pub(crate) fn new(table: &'a Table, cache: &'a mut Cache, budget: &'a Budget) -> Search<'a> {
        Search { table, cache, budget, nodes: 0, next_poll: 0 }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Tests `board`, whose legal moves are `moves`, against `bar` in the tier that suits it.
    #[inline(always)]
    fn test(&mut self, board: Board, moves: u64, bar: i32) -> Result<i32, Interrupted> {
        match board.empty().count_ones() {
            DEEP.. => self.deep(board, moves, bar),
            MIDDLE.. => Ok(self.middle(board, moves, bar)),
            _ => Ok(self.near_end(board, moves, bar)),
        }
    }

    #[inline(always)]
    fn poll(&mut self) -> Result<(), Interrupted> {
        if self.nodes >= self.next_poll {
            if self.budget.is_spent(self.nodes) {
                return Err(Interrupted);
            }
            self.next_poll = self.nodes + POLL_INTERVAL;
        }
        Ok(())
    }
}
