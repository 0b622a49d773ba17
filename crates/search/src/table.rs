//! The transposition table: what is known of positions met before.
//!
//! Threads share it without locks. An entry is two words, and the first is stored mixed with the
//! second, so the halves of two racing writes match no key.

use std::collections::TryReserveError;
use std::sync::atomic::{AtomicU64, Ordering};

use kifuforge_game::Score;
use kifuforge_game::cpu::prefetch;

use crate::window::Window;

/// Stored where no move is known. Like a collision, it can at worst spoil the order of moves.
const NO_MOVE: u16 = u16::MAX;
const NO_EVAL: i16 = i16::MIN;

/// These bits of a key pick its bucket, so an entry has its static evaluation in their place.
const EVAL_SHIFT: u32 = 32;
const EVAL_BITS: u64 = 0xffff << EVAL_SHIFT;

/// What a search of one position found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// The code of the best move. A collision can make it any number, so check it before use.
    pub(crate) best: u16,
    lower: i16,
    upper: i16,
    /// One more than the depth of the search, as 0 marks a free entry.
    depth: u8,
    age: u8,
    eval: i16,
}

impl Entry {
    /// That the score at `depth` lies within `bounds`.
    #[inline]
    pub(crate) fn new(
        depth: u32,
        bounds: (Score, Score),
        best: Option<u16>,
        static_eval: Option<Score>,
    ) -> Entry {
        Entry {
            best: best.unwrap_or(NO_MOVE),
            lower: bounds.0.points() as i16,
            upper: bounds.1.points() as i16,
            depth: depth as u8 + 1,
            age: 0,
            eval: static_eval.map_or(NO_EVAL, |eval| eval.points() as i16),
        }
    }

    /// The score, if this entry makes a search of `depth` with this window needless.
    #[inline]
    pub(crate) fn cutoff(&self, depth: u32, Window { alpha, beta }: Window) -> Option<Score> {
        let (lower, upper) = self.bounds();
        if self.depth() < depth {
            None
        } else if lower >= beta {
            Some(lower)
        } else {
            (upper <= alpha).then_some(upper)
        }
    }

    /// The lower and the upper bound on the score.
    #[inline]
    pub(crate) fn bounds(&self) -> (Score, Score) {
        (Score::new(self.lower.into()), Score::new(self.upper.into()))
    }

    #[inline]
    pub(crate) fn depth(&self) -> u32 {
        u32::from(self.depth) - 1
    }

    /// Whether it is from before the horizon.
    #[inline]
    pub(crate) fn is_searched(&self) -> bool {
        self.depth > 1
    }

    #[inline]
    pub(crate) fn static_eval(&self) -> Option<Score> {
        (self.eval != NO_EVAL).then(|| Score::new(self.eval.into()))
    }
}

#[derive(Debug, Default)]
struct Slot([AtomicU64; 2]);

impl Slot {
    /// The entry, and whether it is that of `key`.
    #[inline(always)]
    fn read(&self, key: u64) -> (Entry, bool) {
        let data = self.0[1].load(Ordering::Relaxed);
        let head = self.0[0].load(Ordering::Relaxed) ^ mixed(data);
        let entry = Entry {
            best: data as u16,
            lower: (data >> 16) as i16,
            upper: (data >> 32) as i16,
            depth: (data >> 48) as u8,
            age: (data >> 56) as u8,
            eval: (head >> EVAL_SHIFT) as i16,
        };
        (entry, (head ^ key) & !EVAL_BITS == 0)
    }

    #[inline(always)]
    fn write(&self, key: u64, Entry { best, lower, upper, depth, age, eval }: Entry) {
        let bits = |score: i16| u64::from(score as u16);
        let data = u64::from(best)
            | bits(lower) << 16
            | bits(upper) << 32
            | u64::from(depth) << 48
            | u64::from(age) << 56;
        let head = key & !EVAL_BITS | bits(eval) << EVAL_SHIFT;
        self.0[0].store(head ^ mixed(data), Ordering::Relaxed);
        self.0[1].store(data, Ordering::Relaxed);
    }
}

/// Any change in `data` changes bits that are compared with the key.
#[inline(always)]
fn mixed(data: u64) -> u64 {
    data ^ data << 16
}

/// The entries that a key may take: one cache line.
#[derive(Debug, Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

/// Starts empty and grows on demand, so that a shallow search does not pay for a large table.
#[derive(Debug, Default)]
pub(crate) struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u8,
    /// Whether a search has begun since it was last empty.
    is_used: bool,
}

impl TranspositionTable {
    /// About as many bytes as a search of `depth` can fill.
    pub(crate) fn bytes_for(depth: u32) -> usize {
        3_usize.saturating_pow(depth).saturating_mul(size_of::<Bucket>())
    }

    /// Forgets everything, the size included.
    pub(crate) fn clear(&mut self) {
        self.buckets.clear();
        (self.age, self.is_used) = (0, false);
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.buckets)
    }

    pub(crate) fn is_used(&self) -> bool {
        self.is_used
    }

    /// Takes the greatest size within `bytes`. A change of size forgets all entries.
    pub(crate) fn resize(&mut self, bytes: usize) -> Result<(), TryReserveError> {
        let buckets = buckets_in(bytes);
        if buckets != self.buckets.len() {
            self.buckets.clear();
            self.buckets.shrink_to(buckets);
            self.buckets.try_reserve_exact(buckets)?;
            self.buckets.resize_with(buckets, Bucket::default);
        }
        Ok(())
    }

    /// Prepares for a new search that wants about this many `bytes`, or as many as there are.
    /// Growing forgets all entries.
    pub(crate) fn prepare(&mut self, mut bytes: usize) {
        while buckets_in(bytes) > self.buckets.len() {
            let buckets = buckets_in(bytes);
            if self.buckets.try_reserve_exact(buckets - self.buckets.len()).is_ok() {
                self.buckets.clear();
                self.buckets.resize_with(buckets, Bucket::default);
            }
            bytes /= 2;
        }
        (self.age, self.is_used) = (self.age.wrapping_add(1), true);
    }

    #[inline]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline]
    pub(crate) fn probe(&self, key: u64) -> Option<Entry> {
        let mut entries = self.bucket(key).0.iter().map(|slot| slot.read(key));
        entries.find(|&(entry, is_same)| is_same && entry.depth > 0).map(|(entry, _)| entry)
    }

    /// Replaces the least valuable entry: one from an earlier search, or else the shallowest. One of
    /// the same position stays if it is more than `slack` plies deeper.
    #[inline]
    pub(crate) fn store(&self, key: u64, mut entry: Entry, slack: u8) {
        let slots = &self.bucket(key).0;
        let worth = |place: usize| {
            let (old, is_same) = slots[place].read(key);
            usize::from(!is_same) << 11
                | usize::from(old.age == self.age) << 10
                | usize::from(old.depth) << 2
                | place
        };
        let slot = &slots[worth(0).min(worth(1)).min(worth(2).min(worth(3))) % 4];
        let (old, is_same) = slot.read(key);
        if is_same && old.depth > entry.depth + slack {
            return;
        }
        if is_same
            && old.depth == entry.depth
            && old.lower <= entry.upper
            && entry.lower <= old.upper
        {
            (entry.lower, entry.upper) = (entry.lower.max(old.lower), entry.upper.min(old.upper));
        }
        slot.write(key, Entry { age: self.age, ..entry });
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[(key >> EVAL_SHIFT) as usize & (self.buckets.len() - 1)]
    }
}

fn buckets_in(bytes: usize) -> usize {
    1 << (bytes / size_of::<Bucket>()).max(1).ilog2()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry_of(key: u64) -> Entry {
        let score = Score::new((key % 20_000) as i32 - 10_000);
        Entry::new(key as u32 % 50, (score, score), Some(key as u16), Some(-score))
    }

    #[test]
    fn threads_that_write_one_bucket_never_read_a_mixture_of_two_entries() {
        let mut table = TranspositionTable::default();
        table.prepare(0);
        let race = || {
            let mut found = 0;
            for turn in 0..300_000_u64 {
                let key = (turn % 7 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let fields = |of: Entry| (of.best, of.lower, of.upper, of.depth, of.eval);
                if let Some(entry) = table.probe(key) {
                    assert_eq!(fields(entry), fields(entry_of(key)));
                    found += 1;
                }
                table.store(key, entry_of(key), 0);
            }
            assert!(found > 0);
        };
        std::thread::scope(|scope| _ = [scope.spawn(race), scope.spawn(race)]);
    }

    #[test]
    fn a_size_that_the_system_cannot_give_is_an_error() {
        let mut table = TranspositionTable::default();
        assert!(table.resize(1 << 62).is_err());
        assert!(table.resize(1000).is_ok());
        assert_eq!(table.buckets.len(), 8);
    }
}
