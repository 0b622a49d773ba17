//! The history heuristic: how often each move has lately caused a beta cutoff.
//!
//! In both tables, moves that collide share a slot, which only blurs the order.

use kifuforge_game::{Game, Score, Side};

const BUTTERFLY_SLOTS: usize = 128;

/// A move that misses alpha by more than this many of the game's units counts no worse.
const WIDEST_MISS: i32 = 20;

/// The fewest and the most slots of a [`History`].
const SLOTS: [usize; 2] = [1 << 15, 1 << 20];

/// Each of them stays within this of 0.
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

    /// Updates the moving average of `mv`, whose score had this `lead` over alpha. A near miss
    /// counts less against it than a wide one.
    #[inline(always)]
    pub(super) fn update<G: Game>(&mut self, side: Side, mv: G::Move, lead: Score) {
        const MOST: i32 = 1 << 14;
        let miss = lead.points() * (MOST / (WIDEST_MISS * G::UNIT.points())).max(1);
        let worth = if lead > Score::ZERO { MOST } else { miss.max(-MOST) };
        let slot = &mut self.0[side.index()][usize::from(mv.into()) % BUTTERFLY_SLOTS];
        *slot += ((worth - i32::from(*slot)) >> 4) as i16;
    }
}

/// All other histories: of quiet moves, of captures, and of the static evaluation's errors. It
/// takes no memory until it is prepared.
#[derive(Debug, Default)]
pub(crate) struct History(Vec<i16>);

/// What picks a slot.
pub(super) type Key = u32;

impl History {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Grows with the transposition table, so that a short search need not clear much. Growing
    /// forgets all.
    pub(crate) fn prepare(&mut self, table_bytes: usize) {
        let slots = (table_bytes / 4).clamp(SLOTS[0], SLOTS[1]).next_power_of_two();
        if slots > self.0.len() {
            self.0.clear();
            self.0.resize(slots, 0);
        }
    }

    /// From -8,192 for what always fails to 8,192 for what always succeeds.
    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> i32 {
        self.0.get(key as usize & self.0.len().wrapping_sub(1)).map_or(0, |&slot| slot.into())
    }

    /// The sum of a quiet move's slots, of which the last counts half.
    #[inline(always)]
    pub(super) fn of_quiet(&self, keys: [Key; 5]) -> i32 {
        let [a, b, c, d, e] = keys.map(|key| self.get(key));
        a + b + c + d + e / 2
    }

    /// Adds `bonus` to some slots, with gravity: less, the further a slot has gone that way.
    #[inline]
    pub(super) fn update(&mut self, keys: &[Key], bonus: i32) {
        if self.0.is_empty() {
            self.prepare(0);
        }
        let mask = self.0.len() - 1;
        for &key in keys {
            let slot = &mut self.0[key as usize & mask];
            *slot += (bonus - i32::from(*slot) * bonus.abs() / MAX_HISTORY) as i16;
        }
    }
}

/// The continuation history's rows for the moves of one node. The slots of a row lie together, so
/// that a node's moves share cache lines.
#[derive(Clone, Copy)]
pub(super) struct Continuation([Key; 5]);

impl Continuation {
    /// From the signatures of the moves that were made 1, 2 and 4 plies ago.
    #[inline]
    pub(super) fn new(side: Side, earlier: [Option<u16>; 3]) -> Continuation {
        let [last, own, before] = earlier.map(number_of);
        Continuation(
            [(0, 0), (1, 0), (2, last), (3, own), (4, before)]
                .map(|(table, of)| row(table, side, of)),
        )
    }

    /// The keys of a quiet move: by its `code`, and by its `signature` alone and after each earlier move.
    #[inline(always)]
    pub(super) fn keys(self, code: u16, signature: u16) -> [Key; 5] {
        let [first, rest @ ..] = self.0;
        let [b, c, d, e] = rest.map(|row| row + Key::from(signature));
        [first + Key::from(code), b, c, d, e]
    }
}

/// The key of a capture, by what it gains.
#[inline(always)]
pub(super) fn capture_key(side: Side, signature: u16, gain: Score) -> Key {
    row(5, side, gain.points().cast_unsigned()) + Key::from(signature)
}

/// The keys of the correction history: by the hash of the `hands`, and by the last two moves.
#[inline(always)]
pub(super) fn correction_keys(side: Side, hands: u64, earlier: [Option<u16>; 2]) -> [Key; 2] {
    let [last, own] = earlier.map(number_of);
    [row(6, side, hands as u32), row(7, side, last) + own]
}

#[inline(always)]
fn number_of(signature: Option<u16>) -> u32 {
    signature.map_or(0, |signature| u32::from(signature) + 1)
}

/// Where the row of this `number` begins in one of eight tables.
#[inline(always)]
fn row(table: u32, side: Side, number: u32) -> Key {
    (number << 4 | table << 1 | side.index() as u32).wrapping_add(1).wrapping_mul(0x9e37_79b1) >> 12
}
