use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::fence;

use kifuforge_game::cpu::prefetch;
use kifuforge_othello::Board;

use super::bucket::Bucket;
use super::entry::Entry;
use super::zeroed::Zeroed;

/// The transposition table of large positions, which all threads share.
#[derive(Default)]
pub(crate) struct TranspositionTable {
    buckets: Zeroed,
    /// Counts problems, so that entries of earlier ones are the first to go.
    age: u32,
}

impl TranspositionTable {
    /// Begins a problem with this many empty squares, growing to suit it but not beyond `max_bytes`.
    pub(crate) fn begin(&mut self, empties: u32, max_bytes: usize) {
        // The tree a little more than doubles with each empty square.
        let wanted = 1 << (empties.saturating_sub(10) * 5 / 4).min(30);
        let buckets = (max_bytes / size_of::<Bucket>()).clamp(1, wanted);
        if buckets > self.buckets.len() {
            self.buckets = Zeroed::new(buckets);
        }
        self.age = (self.age + 1) % (1 << (u32::BITS - Entry::BITS));
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, board: Board) {
        prefetch(self.bucket(board));
    }

    #[inline(always)]
    pub(crate) fn get(&self, board: Board) -> Option<Entry> {
        let bucket = self.bucket(board);
        let version = bucket.version.load(Acquire);
        let note = bucket.notes[bucket.find(board)?].load(Relaxed);
        fence(Acquire);
        let whole = version.is_multiple_of(2) && bucket.version.load(Relaxed) == version;
        whole.then(|| Entry::unpack(note))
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
        bucket.notes[way].store(self.age << Entry::BITS | entry.pack(), Relaxed);
        bucket.boards[way][0].store(board.mover(), Relaxed);
        bucket.boards[way][1].store(board.opponent(), Relaxed);
        bucket.version.store(version.wrapping_add(2), Release);
    }

    #[inline(always)]
    fn bucket(&self, board: Board) -> &Bucket {
        &self.buckets[((u128::from(board.key()) * self.buckets.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use kifuforge_othello::Square;

    use super::*;
    use crate::bounds::Bounds;
    use crate::null_window::Confidence;

    #[test]
    fn threads_that_fight_over_one_bucket_never_read_the_entry_of_another_board() {
        let mut table = TranspositionTable::default();
        table.begin(20, 0);
        let board = |n: i8| Board::new(1 << (n % 3), 8 << (n / 3));
        let entry = |n: i8| Entry {
            bounds: Bounds { lower: -n, upper: n },
            confidence: Confidence::Exact,
            best: Some(Square::first_of(1 << n)),
        };
        let fight = || {
            for n in (0..9).cycle().take(200_000) {
                table.put(board(n), entry(n));
                assert!(table.get(board(8 - n)).is_none_or(|found| found == entry(8 - n)));
            }
        };
        std::thread::scope(|scope| {
            scope.spawn(fight);
            fight();
        });
        table.put(board(4), entry(4));
        assert_eq!(table.get(board(4)), Some(entry(4)));
    }
}
