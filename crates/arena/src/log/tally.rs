use std::collections::HashSet;

use super::pair::Pair;
use crate::stats::Pentanomial;

/// Counts pairs by their points, and notices the games that repeat an earlier one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) pairs: Pentanomial,
    seen: HashSet<u64>,
}

impl Tally {
    pub(crate) fn add(&mut self, pair: &Pair) {
        let repeated = pair.game_keys().into_iter().filter(|&key| !self.seen.insert(key)).count();
        self.pairs.add(pair.half_points(), repeated as u64);
    }
}
