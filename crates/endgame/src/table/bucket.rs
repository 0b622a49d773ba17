use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use kifuforge_othello::Board;

use super::entry::Entry;

const WAYS: usize = 3;

/// One cache line. Its version is odd while it is written, and readers check that it stood still.
#[repr(C, align(64))]
pub(super) struct Bucket {
    pub(super) version: AtomicU32,
    /// Each an entry, below the age at which it was stored.
    pub(super) notes: [AtomicU32; WAYS],
    pub(super) boards: [[AtomicU64; 2]; WAYS],
}

impl Bucket {
    #[inline(always)]
    fn board(&self, way: usize) -> Board {
        Board::new(self.boards[way][0].load(Relaxed), self.boards[way][1].load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn find(&self, board: Board) -> Option<usize> {
        (0..WAYS).find(|&way| self.board(way) == board)
    }

    /// The way whose loss costs least: a vacant one, or else an old one, or else the smallest.
    #[inline(always)]
    pub(super) fn cheapest(&self, age: u32) -> usize {
        let worth = |way: usize| {
            let is_current = self.notes[way].load(Relaxed) >> Entry::BITS == age;
            self.board(way).empty().count_ones() % 64 + 64 * u32::from(is_current)
        };
        (0..WAYS).min_by_key(|&way| worth(way)).unwrap_or(0)
    }
}
