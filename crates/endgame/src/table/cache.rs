use kifuforge_game::cpu::prefetch;
use kifuforge_othello::{Board, Square};

use crate::bounds::Bounds;

/// One thread's table of small positions. It fits the processor's cache, and the newest wins.
#[derive(Default)]
pub(crate) struct Cache {
    slots: Vec<Slot>,
}

#[derive(Clone, Copy)]
struct Slot {
    board: Board,
    bounds: Bounds,
    best: Square,
}

const MAX_SLOTS_LOG2: u32 = 13;

impl Cache {
    /// Makes room for a problem with this many empty squares.
    pub(crate) fn reserve(&mut self, empties: u32) -> &mut Cache {
        let slots = 1 << empties.saturating_sub(4).min(MAX_SLOTS_LOG2);
        if slots > self.slots.len() {
            let (board, best) = (Board::new(0, 0), Square::first_of(1));
            self.slots.resize(slots, Slot { board, bounds: Bounds::UNKNOWN, best });
        }
        self
    }

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, board: Board) {
        prefetch(&self.slots[self.place(board)]);
    }

    #[inline(always)]
    pub(crate) fn get(&self, board: Board) -> (Bounds, Option<Square>) {
        let slot = &self.slots[self.place(board)];
        if slot.board == board { (slot.bounds, Some(slot.best)) } else { (Bounds::UNKNOWN, None) }
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, board: Board, bounds: Bounds, best: Square) {
        let place = self.place(board);
        self.slots[place] = Slot { board, bounds, best };
    }

    #[inline(always)]
    fn place(&self, board: Board) -> usize {
        // Cheaper than `Board::key`, and mixed well enough in the high bits.
        let mixed = board.mover().wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ board.opponent().wrapping_mul(0xd1b5_4a32_d192_ed03);
        ((u128::from(mixed) * self.slots.len() as u128) >> 64) as usize
    }
}
