//! The indices of both sides' legal moves on some squares, a lane each.
//!
//! A move changes the legal moves anywhere, so these are worked out from scratch.

use crate::Square;

/// The most placements. Their lanes fill one cache line.
pub(super) const MOVE_LANES: usize = 32;

/// With more squares, an index would not fit a lane.
pub(super) const MAX_MOVE_SQUARES: usize = 7;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([i16; MOVE_LANES]);

/// For each row of the board and each set of its squares, what they add to each index. A loop over
/// the moves would end at a branch that cannot be predicted.
pub(super) struct MoveIndexer(Vec<[Line; 256]>);

impl MoveIndexer {
    /// Each square of a placement is a digit in base 4, the first the most significant.
    pub(super) fn new(placements: &[Vec<Square>]) -> MoveIndexer {
        let mut rows = vec![[Line([0; MOVE_LANES]); 256]; 8];
        for (lane, squares) in placements.iter().enumerate() {
            for (place, square) in squares.iter().rev().enumerate() {
                let sets = rows[square.index() / 8].iter_mut().enumerate();
                for (_, line) in sets.filter(|(set, _)| set >> (square.index() % 8) & 1 != 0) {
                    line.0[lane] += 4_i16.pow(place as u32);
                }
            }
        }
        MoveIndexer(rows)
    }

    /// A digit is 2 for one of the mover's `moves`, plus 1 for one of the opponent's `threats`.
    #[inline(always)]
    pub(super) fn of(&self, mut moves: u64, mut threats: u64) -> [i16; MOVE_LANES] {
        let mut lanes = [0; MOVE_LANES];
        for row in &self.0 {
            let (own, other) = (&row[moves as usize % 256].0, &row[threats as usize % 256].0);
            for lane in 0..MOVE_LANES {
                let digits = own[lane].wrapping_mul(2).wrapping_add(other[lane]);
                lanes[lane] = digits.wrapping_add(lanes[lane]);
            }
            (moves, threats) = (moves >> 8, threats >> 8);
        }
        lanes
    }
}
