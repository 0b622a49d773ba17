//! For every placement, the sum of its pairs with the pieces of one position.
//!
//! That gives the worth of each move for two look-ups. Each thread keeps the sums of the last
//! position whose moves it has previewed, and changes the rows of the pieces that stand elsewhere
//! in the next. The sums wrap around, so any start gives the same ones.

use std::cell::RefCell;

use kifuforge_game::cpu::accelerated;

use super::folding::ROW;
use crate::owner::Owner;
use crate::placement::{Placement, Placements};

/// A row, and as much of the next as makes whole vectors.
const LEN: usize = ROW.next_multiple_of(32);

/// With more pieces elsewhere, it is quicker to add up a placement's pairs afresh.
const MOST_CHANGES: u32 = 10;

thread_local! {
    static LAST: RefCell<Last> = const { RefCell::new(Last::EMPTY) };
}

struct Last {
    owner: Option<Owner>,
    placements: Placements,
    partners: Partners,
}

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Partners([i16; LEN]);

impl Last {
    const EMPTY: Last = Last {
        owner: None,
        placements: Placements([Placement::ABSENT; 40]),
        partners: Partners([0; LEN]),
    };
}

impl Partners {
    /// With no larger weight than this, no sum wraps around.
    pub(super) const MAX_WEIGHT: u16 = i16::MAX as u16 / 40;

    /// Those of `now`, from the `owner`'s padded table of `pairs`.
    #[inline]
    pub(super) fn of(now: &Placements, pairs: &[i16], owner: Owner) -> Partners {
        let row = |placement: Placement| &pairs[placement.index() * ROW..][..LEN];
        LAST.with_borrow_mut(|last| {
            if last.owner != Some(owner) {
                *last = Last { owner: Some(owner), ..Last::EMPTY };
            }
            accelerated(
                #[inline(always)]
                || {
                    for piece in pieces(now.changed_from(&last.placements)) {
                        let rows = row(now.0[piece]).iter().zip(row(last.placements.0[piece]));
                        for (sum, (new, old)) in last.partners.0.iter_mut().zip(rows) {
                            *sum = sum.wrapping_add(*new).wrapping_sub(*old);
                        }
                    }
                },
            );
            last.placements = *now;
            last.partners.clone()
        })
    }

    /// The sums of `some` placements in `now`, if that is near the thread's last position.
    #[inline(always)]
    pub(super) fn nearby<const N: usize>(
        some: [Placement; N],
        now: &Placements,
        pairs: &[i16],
        owner: Owner,
    ) -> Option<[i32; N]> {
        LAST.with_borrow(|last| {
            let changed = now.changed_from(&last.placements);
            (last.owner == Some(owner) && changed.count_ones() <= MOST_CHANGES).then(|| {
                let mut sums = some.map(|placement| last.partners.sum(placement));
                for piece in pieces(changed) {
                    let [new, old] = [now, &last.placements].map(|all| all.0[piece].index() * ROW);
                    for (sum, placement) in sums.iter_mut().zip(some) {
                        *sum += i32::from(pairs[new + placement.index()]);
                        *sum -= i32::from(pairs[old + placement.index()]);
                    }
                }
                sums
            })
        })
    }

    #[inline]
    pub(super) fn sum(&self, placement: Placement) -> i32 {
        self.0[placement.index()].into()
    }
}

/// The number of each bit that is set.
#[inline(always)]
fn pieces(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let piece = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        piece
    })
}
