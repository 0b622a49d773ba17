use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use kifuforge_game::cpu::prefetch;
use kifuforge_othello::{Board, Square};

use super::zeroed::Zeroed;
use crate::bounds::Bounds;

const WAYS: usize = 3;

/// The memory of large positions, which all threads share.
#[derive(Default)]
pub(crate) struct Table {
    buckets: Zeroed,
    /// Counts problems, so that entries of earlier ones are the first to go.
    age: u8,
}

/// One cache line. Its version is odd while it is written, and readers check that it stood still.
#[repr(C, align(64))]
pub(super) struct Bucket {
    version: AtomicU32,
    notes: [AtomicU32; WAYS],
    boards: [[AtomicU64; 2]; WAYS],
}

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) bounds: Bounds,
    pub(crate) best: Square,
}

impl Table {
    /// Begins a problem with so many empty squares, growing to suit it but not beyond `most_bytes`.
    pub(crate) fn begin(&mut self, empties: u32, most_bytes: usize) {
        let wanted = 1 << (empties.saturating_sub(10) * 5 / 4).min(30);
        let buckets = (most_bytes / size_of::<Bucket>()).clamp(1, wanted);
        if buckets > self.buckets.len() {
            self.buckets = Zeroed::new(buckets);
        }
        self.age = self.age.wrapping_add(1);
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, board: Board) {
        prefetch(self.bucket(board));
    }

    #[inline(always)]
    pub(crate) fn get(&self, board: Board) -> Option<Entry> {
        let bucket = self.bucket(board);
        let version = bucket.version.load(Acquire);
        let [lower, upper, best, _] = bucket.notes[bucket.find(board)?].load(Relaxed).to_le_bytes();
        fence(Acquire);
        let whole = version.is_multiple_of(2) && bucket.version.load(Relaxed) == version;
        let bounds = Bounds { lower: lower as i8, upper: upper as i8 };
        whole.then_some(Entry { bounds, best: Square::first_of(1 << (best % 64)) })
    }

    /// Stores `entry`, unless another thread is writing to the same bucket.
    #[inline(always)]
    pub(crate) fn put(&self, board: Board, entry: Entry) {
        let bucket = self.bucket(board);
        let version = bucket.version.load(Relaxed) & !1;
        if bucket.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let way = bucket.find(board).unwrap_or_else(|| bucket.cheapest(self.age));
        let Entry { bounds, best } = entry;
        let note = [bounds.lower as u8, bounds.upper as u8, best.index() as u8, self.age];
        bucket.notes[way].store(u32::from_le_bytes(note), Relaxed);
        bucket.boards[way][0].store(board.mover(), Relaxed);
        bucket.boards[way][1].store(board.opponent(), Relaxed);
        bucket.version.store(version.wrapping_add(2), Release);
    }

    #[inline(always)]
    fn bucket(&self, board: Board) -> &Bucket {
        &self.buckets[((u128::from(board.key()) * self.buckets.len() as u128) >> 64) as usize]
    }
}

impl Bucket {
    #[inline(always)]
    fn board(&self, way: usize) -> Board {
        Board::new(self.boards[way][0].load(Relaxed), self.boards[way][1].load(Relaxed))
    }

    #[inline(always)]
    fn find(&self, board: Board) -> Option<usize> {
        (0..WAYS).find(|&way| self.board(way) == board)
    }

    /// The way whose loss costs least: a vacant one, or else an old one, or else the smallest.
    #[inline(always)]
    fn cheapest(&self, age: u8) -> usize {
        let worth = |way: usize| {
            let is_current = self.notes[way].load(Relaxed).to_le_bytes()[3] == age;
            self.board(way).empty().count_ones() % 64 + 64 * u32::from(is_current)
        };
        (0..WAYS).min_by_key(|&way| worth(way)).unwrap_or(0)
    }
}
