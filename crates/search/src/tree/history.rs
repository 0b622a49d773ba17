//! The history heuristic: how often each move has lately caused a beta cutoff.
//!
//! In both tables, moves that collide share a slot, which only blurs the order.

use kifuforge_game::{Side, Tactics};

const BUTTERFLY_SLOTS: usize = 128;
const CONTINUATION_BITS: u32 = 16;

/// A slot of the continuation history stays within this of 0.
const MAX_HISTORY: i32 = 8192;

/// The history of frontier nodes, by side and move. It is small enough to stay in the cache.
#[derive(Debug)]
pub(super) struct ButterflyHistory(Box<[[i16; BUTTERFLY_SLOTS]; 2]>);

impl Default for ButterflyHistory {
    fn default() -> Self {
        ButterflyHistory(Box::new([[0; BUTTERFLY_SLOTS]; 2]))
    }
}

impl ButterflyHistory {
    pub(super) fn clear(&mut self) {
        *self.0 = [[0; BUTTERFLY_SLOTS]; 2];
    }

    #[inline(always)]
    pub(super) fn get(&self, side: Side, mv: impl Into<u16>) -> i32 {
        self.0[side.index()][usize::from(mv.into()) % BUTTERFLY_SLOTS].into()
    }

    /// Updates a moving average of how often `mv` causes a cutoff.
    #[inline(always)]
    pub(super) fn update(&mut self, side: Side, mv: impl Into<u16>, is_cutoff: bool) {
        let slot = &mut self.0[side.index()][usize::from(mv.into()) % BUTTERFLY_SLOTS];
        *slot += ((i16::from(is_cutoff) << 14) - *slot) >> 4;
    }
}

/// The history of quiet moves, alone and after each of the last two moves. It takes no memory
/// until it is first updated.
#[derive(Debug, Default)]
pub(super) struct ContinuationHistory(Vec<i16>);

impl ContinuationHistory {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// From -32,768 for a move that always fails to 32,768 for one that always cuts off.
    #[inline(always)]
    pub(super) fn get(&self, keys: Keys) -> i32 {
        let Some(slots) = self.0.first_chunk::<{ 1 << CONTINUATION_BITS }>() else { return 0 };
        let [a, b, c, d] = keys.slots();
        i32::from(slots[a]) + i32::from(slots[b]) + i32::from(slots[c]) + i32::from(slots[d])
    }

    /// Adds `bonus` to each slot, with gravity: less, the further the slot has gone that way.
    #[inline]
    pub(super) fn update(&mut self, keys: Keys, bonus: i32) {
        self.0.resize(1 << CONTINUATION_BITS, 0);
        for slot in keys.slots() {
            self.0[slot] += (bonus - i32::from(self.0[slot]) * bonus.abs() / MAX_HISTORY) as i16;
        }
    }
}

/// The side to move and the last two moves, which the keys of all moves of a node share.
#[derive(Clone, Copy)]
pub(super) struct Continuation {
    side: u32,
    moves: [u32; 2],
}

impl Continuation {
    /// From the signatures of the last move and of the one before.
    #[inline]
    pub(super) fn new(side: Side, signatures: [Option<u16>; 2]) -> Continuation {
        let moves = signatures.map(|signature| signature.map_or(0, |code| u32::from(code) + 1));
        Continuation { side: (side.index() as u32) << 31, moves }
    }

    #[inline(always)]
    pub(super) fn keys<G: Tactics>(self, game: &G, mv: G::Move) -> Keys {
        let signature = u32::from(game.signature(mv)) | self.side;
        let [counter_move, follow_up] = self.moves.map(|earlier| signature ^ earlier << 15);
        Keys([u32::from(mv.into()) | self.side, signature, counter_move, follow_up])
    }
}

/// A move's code, its signature, and its signature after each of the last two moves.
#[derive(Clone, Copy)]
pub(super) struct Keys([u32; 4]);

impl Keys {
    #[inline(always)]
    fn slots(self) -> [usize; 4] {
        let slot = |key: u32, mixer| (key.wrapping_mul(mixer) >> (32 - CONTINUATION_BITS)) as usize;
        let [a, b, c, d] = self.0;
        [slot(a, 0x9e37_79b1), slot(b, 0x85eb_ca6b), slot(c, 0xc2b2_ae35), slot(d, 0x27d4_eb2f)]
    }
}
