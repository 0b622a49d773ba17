//! The moves of a node near the leaves, in the order of the butterfly history.

use kifuforge_game::Side;

use super::history::ButterflyHistory;

/// So many moves are ordered at a time. Any further ones follow them.
const BATCH: usize = 32;

/// Hands out moves, the one with the best history first. Most nodes take only one or two, so they
/// are never sorted.
pub(super) struct ByHistory<I> {
    side: Side,
    unranked: I,
    /// The codes of the moves that are still to come, and how many there are.
    codes: [u16; BATCH],
    len: usize,
    /// For each of them its history above its place, and then zeros. The highest of a fixed number
    /// of keys is found without a branch.
    keys: [u32; BATCH],
}

impl<M: Into<u16> + TryFrom<u16> + Copy, I: Iterator<Item = M>> ByHistory<I> {
    #[inline(always)]
    pub(super) fn new(side: Side, moves: I) -> Self {
        ByHistory { side, unranked: moves, codes: [0; BATCH], len: 0, keys: [0; BATCH] }
    }

    #[inline(always)]
    pub(super) fn next(&mut self, history: &ButterflyHistory) -> Option<M> {
        let highest = match self.len {
            0 => self.rank(history),
            _ => self.keys.iter().fold(0, |highest, &key| key.max(highest)),
        };
        self.len = self.len.checked_sub(1)?;
        let (place, last) = (highest as usize % BATCH, self.len % BATCH);
        let code = self.codes[place];
        self.codes[place] = self.codes[last];
        self.keys[place] = self.keys[last] ^ (last ^ place) as u32;
        self.keys[last] = 0;
        M::try_from(code).ok()
    }

    /// Takes in the next batch, and gives its highest key.
    #[inline(always)]
    fn rank(&mut self, history: &ButterflyHistory) -> u32 {
        let (mut len, mut highest) = (0, 0);
        while len < BATCH
            && let Some(mv) = self.unranked.next()
        {
            let worth = history.get(self.side, mv) - i32::from(i16::MIN);
            let key = (worth as usize * BATCH + len) as u32;
            (self.codes[len], self.keys[len]) = (mv.into(), key);
            (len, highest) = (len + 1, highest.max(key));
        }
        self.len = len;
        highest
    }
}

#[cfg(test)]
mod tests {
    use kifuforge_game::Score;
    use kifuforge_othello::{Move, Othello};

    use super::*;

    #[test]
    fn every_move_comes_once_and_the_best_of_each_batch_first() {
        let mut history = ButterflyHistory::default();
        for (code, lead) in [(3, 1), (31, -1000), (33, 1)] {
            let mv = Move::try_from(code).expect("it is a square");
            history.update::<Othello>(Side::Black, mv, Score::new(lead));
        }
        let mut moves = ByHistory::new(Side::Black, 0..35_u16);
        let mut order = Vec::from_iter(std::iter::from_fn(|| moves.next(&history)));
        assert_eq!([order[0], order[31], order[32]], [3, 31, 33]);
        order.sort_unstable();
        assert_eq!(order, Vec::from_iter(0..35));
    }
}
