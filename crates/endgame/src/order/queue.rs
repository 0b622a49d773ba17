//! The order of moves in small positions, where it is worked out for four moves at a time.

use kifuforge_othello::{Board, Square};

use super::child::Child;
use crate::kernel::{Kernel, Lanes};
use crate::regions::{CORNERS, Parity, X_SQUARES};

const BATCHES: usize = 3;

/// More than any move can cost.
const CEILING: u64 = 1 << 12;

/// The moves of a position, cheapest first. Most nodes need only one, so they are never sorted.
pub(crate) struct Queue {
    parent: Board,
    movers: [[u64; 4]; BATCHES],
    opponents: [[u64; 4]; BATCHES],
    replies: [[u64; 4]; BATCHES],
    /// How far below the ceiling a move costs, above the four bits of its place. Zero is no move.
    keys: [[u32; 4]; BATCHES + 1],
    /// The key that was handed out last.
    last: u32,
    batches: usize,
}

impl Queue {
    pub(crate) const CAPACITY: u32 = 4 * BATCHES as u32;

    #[inline(always)]
    pub(crate) fn new(parent: Board) -> Queue {
        let none = [[0; 4]; BATCHES];
        let keys = [[0; 4]; BATCHES + 1];
        Queue { parent, movers: none, opponents: none, replies: none, keys, last: 0, batches: 0 }
    }

    /// Takes up to four squares out of `moves`, and returns the boards that they lead to.
    #[inline(always)]
    pub(crate) fn add_four(
        &mut self,
        kernel: impl Kernel,
        moves: &mut u64,
        parity: Parity,
        table_move: Option<Square>,
    ) -> [Board; 4] {
        let (mut tails, mut squares) = ([0; 4], [Square::first_of(1); 4]);
        for lane in 0..4 {
            (tails[lane], squares[lane]) = (*moves, Square::first_of(*moves));
            *moves &= moves.wrapping_sub(1);
        }
        let tails = kernel.lanes(tails);
        let placed = tails & (tails.all(0) - tails);
        let flips = kernel.four_flips(self.parent, squares);
        let own = placed.all(self.parent.mover()) | flips | placed;
        let other = placed.all(self.parent.opponent()) ^ flips;
        let replies = other.moves_against(own);

        let empty = placed.all(self.parent.empty()) ^ placed;
        let cost =
            cost_of_square(placed, parity, table_move) + cost_of_mobility(replies, own, empty);
        let places = kernel.lanes([0, 1, 2, 3]) + placed.all(4 * self.batches as u64);
        let keys = ((placed.all(CEILING) - cost) << placed.all(4) | places) & !placed.is_zero();

        let (movers, opponents) = (other.to_array(), own.to_array());
        self.keys[self.batches] = keys.to_array().map(|key| key as u32);
        self.replies[self.batches] = replies.to_array();
        (self.movers[self.batches], self.opponents[self.batches]) = (movers, opponents);
        self.batches += 1;
        std::array::from_fn(|lane| Board::new(movers[lane], opponents[lane]))
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<Child> {
        // The subtraction wraps the keys below the last one round to the top.
        let mut nearest = 0;
        for key in self.keys.as_flattened() {
            nearest = key.wrapping_sub(self.last).max(nearest);
        }
        self.last = self.last.wrapping_add(nearest);
        if self.last == 0 {
            return None;
        }
        let place = self.last as usize % 16;
        let board =
            Board::new(self.movers.as_flattened()[place], self.opponents.as_flattened()[place]);
        let square = Square::first_of(board.empty() ^ self.parent.empty());
        Some(Child { square, board, replies: self.replies.as_flattened()[place] })
    }
}

#[inline(always)]
fn cost_of_square<L: Lanes>(placed: L, parity: Parity, table_move: Option<Square>) -> L {
    let wishes = [
        (table_move.map_or(0, Square::bit), 1024),
        (!X_SQUARES, 10),
        (CORNERS, 6),
        (parity.odd(), 4),
    ];
    let mut cost = placed.all(0);
    for (wished, penalty) in wishes {
        cost = cost + ((placed & placed.all(wished)).is_zero() & placed.all(penalty));
    }
    cost
}

/// Replies, which cost more in a corner or in a hole of one, and potential mobility.
#[inline(always)]
fn cost_of_mobility<L: Lanes>(replies: L, own: L, empty: L) -> L {
    replies.count(16)
        + (replies & replies.all(CORNERS)).count(28)
        + (replies & !empty.neighbours()).count(16)
        + (own.neighbours() & empty).count(4)
}
