//! The transposition table: what is known of positions met before.

use kifuforge_game::Score;
use kifuforge_game::cpu::prefetch;

use crate::window::Window;

/// Stored where no move is known. Like a collision, it can at worst spoil the order of moves.
const NO_MOVE: u16 = u16::MAX;

/// What a search of one position found.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    key: u64,
    /// The code of the best move. A collision can make it any number, so check it before use.
    pub(crate) best: u16,
    lower: i16,
    upper: i16,
    /// One more than the depth of the search, as 0 marks a free entry.
    depth: u8,
    age: u8,
}

impl Entry {
    /// The score, if this entry makes a search of `depth` with this window needless.
    #[inline]
    pub(crate) fn cutoff(&self, depth: u32, Window { alpha, beta }: Window) -> Option<Score> {
        let (lower, upper) = (Score::new(self.lower.into()), Score::new(self.upper.into()));
        if u32::from(self.depth) <= depth {
            None
        } else if lower >= beta {
            Some(lower)
        } else {
            (upper <= alpha).then_some(upper)
        }
    }
}

/// The entries that a key may take: one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

/// Starts empty and grows on demand, so that a shallow search does not pay for a large table.
#[derive(Debug, Default)]
pub(crate) struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u8,
}

impl TranspositionTable {
    /// About as many bytes as a search of `depth` can fill.
    pub(crate) fn bytes_for(depth: u32) -> usize {
        3_usize.saturating_pow(depth).saturating_mul(size_of::<Bucket>())
    }

    /// Forgets everything, the size included.
    pub(crate) fn clear(&mut self) {
        self.buckets.clear();
        self.age = 0;
    }

    /// Prepares for a new search that wants about this many `bytes`. Growing forgets all entries.
    pub(crate) fn prepare(&mut self, bytes: usize) {
        let buckets = 1 << (bytes / size_of::<Bucket>()).max(1).ilog2();
        if buckets > self.buckets.len() {
            self.buckets.clear();
            self.buckets.resize(buckets, Bucket::default());
        }
        self.age = self.age.wrapping_add(1);
    }

    #[inline]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch(&self.buckets[self.index(key)]);
    }

    #[inline]
    pub(crate) fn probe(&self, key: u64) -> Option<Entry> {
        let entries = &self.buckets[self.index(key)].0;
        entries.iter().find(|entry| entry.key == key && entry.depth > 0).copied()
    }

    /// Stores that the score at `depth` lies within `bounds`. It replaces the least valuable
    /// entry: one from an earlier search, or else the shallowest.
    #[inline]
    pub(crate) fn store(
        &mut self,
        key: u64,
        depth: u32,
        bounds: (Score, Score),
        best: Option<u16>,
    ) {
        let (age, index) = (self.age, self.index(key));
        let worth = |entry: &&mut Entry| (entry.key != key, entry.age == age, entry.depth);
        let Some(slot) = self.buckets[index].0.iter_mut().min_by_key(worth) else { return };

        let (lower, upper) = (bounds.0.points() as i16, bounds.1.points() as i16);
        let (best, depth) = (best.unwrap_or(NO_MOVE), depth as u8 + 1);
        let mut entry = Entry { key, best, lower, upper, depth, age };
        if slot.key == key && slot.depth > entry.depth {
            return;
        }
        if slot.key == key
            && slot.depth == entry.depth
            && slot.lower <= upper
            && lower <= slot.upper
        {
            (entry.lower, entry.upper) = (lower.max(slot.lower), upper.min(slot.upper));
        }
        *slot = entry;
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        (key >> 32) as usize & (self.buckets.len() - 1)
    }
}
