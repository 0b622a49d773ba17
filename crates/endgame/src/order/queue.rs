//! The order of moves in small positions, where it is worked out for several moves at a time.

use kifuforge_othello::{Board, Square};

use super::child::Child;
use crate::kernel::{Batch, Kernel, Lanes};
use crate::regions::{CORNERS, LEFT_AND_RIGHT, Parity, TOP_AND_BOTTOM};

/// The most moves that a position may have.
pub(crate) const CAPACITY: usize = 12;

/// The batches that these make with the fewest lanes.
const BATCHES: usize = 3;

/// The key of a lane without a move.
const NONE: u16 = u16::MAX;

/// The moves of a position, cheapest first. Most nodes need only one, so they are never sorted.
pub(crate) struct Queue<L> {
    parent: Board,
    movers: [L; BATCHES],
    opponents: [L; BATCHES],
    replies: [L; BATCHES],
    /// What a move costs, above the four bits of its place.
    keys: [L; BATCHES],
    /// The keys below this have been handed out.
    next: u16,
    /// How many moves are still to come. This is known long before the least key is.
    len: u32,
}

impl<L: Lanes> Queue<L> {
    const USED: usize = CAPACITY.div_ceil(L::COUNT);

    #[inline(always)]
    pub(crate) fn new(
        kernel: impl Kernel<Lanes = L>,
        parent: Board,
        moves: u64,
        parity: Parity,
        table_move: Option<Square>,
    ) -> Queue<L> {
        let mut batch = kernel.first_moves(parent, moves);
        let none = [batch.placed.all(NONE.into()); BATCHES];
        let mut queue = Queue {
            parent,
            movers: none,
            opponents: none,
            replies: none,
            keys: none,
            next: 0,
            len: moves.count_ones(),
        };
        for number in 0..Self::USED {
            queue.add(number, &batch, parity, table_move);
            if batch.rest == 0 {
                break;
            }
            batch = kernel.first_moves(parent, batch.rest);
        }
        queue
    }

    #[inline(always)]
    fn add(&mut self, number: usize, batch: &Batch<L>, parity: Parity, table_move: Option<Square>) {
        let Batch { placed, flips, .. } = *batch;
        let own = placed.all(self.parent.mover()) | flips | placed;
        let other = placed.all(self.parent.opponent()) ^ flips;
        let replies = other.moves_against(own);

        let empty = placed.all(self.parent.empty()) ^ placed;
        let cost = cost_of_square(placed, parity, table_move)
            + cost_of_mobility(replies, own, empty)
            + cost_of_discs(own, empty);
        let places = placed.numbers() + placed.all((number * L::COUNT) as u64);
        self.keys[number] = cost << placed.all(4) | places | placed.is_zero();
        (self.movers[number], self.opponents[number], self.replies[number]) = (other, own, replies);
    }

    /// The boards after the first few moves, whatever they cost.
    #[inline(always)]
    pub(crate) fn first_boards(&self) -> [Board; 4] {
        let (movers, opponents) = (L::flattened(&self.movers), L::flattened(&self.opponents));
        std::array::from_fn(|place| Board::new(movers[place], opponents[place]))
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<Child> {
        self.len = self.len.checked_sub(1)?;
        // The subtraction wraps the keys that have been handed out round to the top.
        let mut ahead = self.keys;
        for keys in &mut ahead {
            *keys = *keys - keys.all(self.next.into());
        }
        let key = L::least(&ahead[..Self::USED]) + self.next;
        self.next = key + 1;
        let place = usize::from(key % 16).min(CAPACITY - 1);
        let board =
            Board::new(L::flattened(&self.movers)[place], L::flattened(&self.opponents)[place]);
        let square = Square::first_of(board.empty() ^ self.parent.empty());
        Some(Child { square, board, replies: L::flattened(&self.replies)[place], rank: 0 })
    }
}

#[inline(always)]
fn cost_of_square<L: Lanes>(placed: L, parity: Parity, table_move: Option<Square>) -> L {
    let wishes = [(table_move.map_or(0, Square::bit), 1024), (parity.odd(), 4)];
    let mut cost = placed.all(0);
    for (wished, penalty) in wishes {
        cost = cost + ((placed & placed.all(wished)).is_zero() & placed.all(penalty));
    }
    cost
}

/// Replies, which cost more in a corner or in a hole of one, and potential mobility.
#[inline(always)]
fn cost_of_mobility<L: Lanes>(replies: L, own: L, empty: L) -> L {
    replies.count(31)
        + (replies & replies.all(CORNERS)).count(12)
        + (replies & !empty.neighbours()).count(10)
        + (own.neighbours() & empty).count(4)
}

/// The squares without an `own` disc that is likely to stay: an inner one, or one in a run along an
/// edge from an own corner.
#[inline(always)]
fn cost_of_discs<L: Lanes>(own: L, empty: L) -> L {
    let corners = own & own.all(CORNERS);
    // These are the runs moved on by a square, which keeps their lengths.
    let in_rows = corners.beyond_runs(own & own.all(TOP_AND_BOTTOM), own.all(1));
    let in_columns = corners.beyond_runs(own & own.all(LEFT_AND_RIGHT), own.all(8));
    (!own | empty.neighbours()).count(2) + (!(corners | in_rows | in_columns)).count(6)
}
