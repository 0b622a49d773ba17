//! The moves of a position, handed out with the most promising first.

use kifuforge_othello::{Board, Square, neighbours};

use crate::regions::{CORNERS, Parity};

/// What a disc on each square of a quadrant's rows is worth, in the units of [`promise`].
const SQUARE_VALUES: [[i32; 4]; 4] = [[18, 4, 12, 10], [4, 0, 5, 6], [12, 5, 10, 8], [10, 6, 8, 8]];

static SQUARE_VALUE: [i32; 64] = {
    const fn from_rim(at: usize) -> usize {
        if at < 4 { at } else { 7 - at }
    }
    let mut values = [0; 64];
    let mut at = 0;
    while at < 64 {
        values[at] = SQUARE_VALUES[from_rim(at / 8)][from_rim(at % 8)];
        at += 1;
    }
    values
};

/// How likely a move is to clear the bar cheaply, judged by the `replies` that it leaves.
#[inline(always)]
pub(crate) fn promise(square: Square, child: Board, replies: u64, parity: Parity) -> i32 {
    let now = (replies.count_ones() + (replies & CORNERS).count_ones()) as i32;
    let later = (neighbours(child.opponent()) & child.empty()).count_ones() as i32;
    let odd = i32::from(parity.odd() & square.bit() != 0);
    SQUARE_VALUE[square.index()] + 6 * odd - 16 * now - 3 * later
}

/// A move with the position that it leads to.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub(crate) square: Square,
    pub(crate) board: Board,
    /// The legal moves on `board`.
    pub(crate) replies: u64,
}

impl Child {
    #[inline(always)]
    pub(crate) fn of(parent: Board, square: Square) -> Child {
        let board = parent.after(square, parent.flips(square));
        Child { square, board, replies: board.moves() }
    }
}

/// Up to `N` children. Most nodes need only their first, so they are picked rather than sorted.
pub(crate) struct Queue<const N: usize> {
    children: [Child; N],
    /// A child's promise above the bits of its place in `children`.
    keys: [i32; N],
    len: usize,
}

impl<const N: usize> Queue<N> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        let blank = Child { square: Square::first_of(1), board: Board::new(0, 0), replies: 0 };
        Queue { children: [blank; N], keys: [i32::MIN; N], len: 0 }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, child: Child, promise: i32) {
        self.children[self.len] = child;
        self.keys[self.len] = promise * N as i32 + self.len as i32;
        self.len += 1;
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<Child> {
        let key = self.keys.iter().fold(i32::MIN, |most, &key| most.max(key));
        let place = key.rem_euclid(N as i32) as usize;
        self.keys[place] = i32::MIN;
        (key != i32::MIN).then_some(self.children[place])
    }
}
