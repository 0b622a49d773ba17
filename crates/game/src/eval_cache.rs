use std::sync::atomic::{AtomicU64, Ordering};

use crate::Score;

/// More slots would find more, and no longer fit the processor's cache.
const MAX_SLOTS_LOG2: u32 = 16;

/// A slot has a score in these bits, and in the others those of its position's key.
const SCORE_BITS: u64 = 0xffff;

/// The evaluation cache of one thread and one evaluator: the last static score in each slot.
///
/// A deepening search meets about half of its leaves again. The cache changes none of its results.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct EvalCache(Vec<AtomicU64>);

impl EvalCache {
    /// Grows to `2^slots_log2` slots, or as near as is of use. A new cache has none.
    pub fn reserve(&mut self, slots_log2: u32) {
        let slots = 1 << slots_log2.min(MAX_SLOTS_LOG2);
        if slots > self.0.len() {
            self.0 = (0..slots).map(|_| AtomicU64::new(0)).collect();
        }
    }

    /// The score of the position with this `key`. It is from `evaluate` unless it is known.
    #[inline(always)]
    pub fn get(&self, key: u64, evaluate: impl FnOnce() -> Score) -> Score {
        let slot = self.0.get(key as usize & self.0.len().wrapping_sub(1));
        if let Some(known) = slot.map(|slot| slot.load(Ordering::Relaxed) ^ key & !SCORE_BITS)
            && known <= SCORE_BITS
        {
            return Score::new((known as i16).into());
        }
        let score = evaluate();
        if let Some(slot) = slot {
            slot.store(key & !SCORE_BITS | score.points() as u64 & SCORE_BITS, Ordering::Relaxed);
        }
        score
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_kept_until_another_key_takes_its_slot() {
        let (mut cache, key) = (EvalCache::default(), 0x9e37_79b9_7f4a_7c15);
        let get = |cache: &EvalCache, key, points| cache.get(key, || Score::new(points)).points();
        assert_eq!([get(&cache, key, 1), get(&cache, key, 2)], [1, 2]);
        cache.reserve(4);
        assert_eq!([get(&cache, key, -30_000), get(&cache, key, 2)], [-30_000; 2]);
        assert_eq!([get(&cache, key ^ 1 << 40, 3), get(&cache, key, 4)], [3, 4]);
    }
}
