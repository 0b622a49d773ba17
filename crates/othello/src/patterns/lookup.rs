//! The innermost loop of the evaluation: a weight for each lane, summed.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::sync::Once;

use super::indexer::MAX_LANES;

/// Zeros before and after each ply's weights. They keep every `i16` index in bounds.
const MARGIN: usize = (1 << 15) + 1;

/// The weights of every ply, with one for each index. A ply is filled when it is first used.
///
/// They are one block of memory so that the system can map it in huge pages, which makes a
/// lookup much faster. Pages that are never filled cost nothing.
pub(super) struct Unfolded {
    cells: Box<[UnsafeCell<i16>]>,
    is_filled: Box<[Once]>,
    per_ply: usize,
    /// Where each lane's index 0 lies, counted from a ply's first weight.
    origins: [i32; MAX_LANES],
}

// SAFETY: a ply's weights are written within its `Once` and only read after it. Margins are
// never written.
unsafe impl Sync for Unfolded {}

/// The weights of one ply.
#[derive(Clone, Copy)]
pub(super) struct Ply<'a> {
    /// With both margins.
    padded: &'a [i16],
    origins: &'a [i32; MAX_LANES],
}

impl Unfolded {
    /// Room for this many `plies`, and for each lane the place of its index 0.
    pub(super) fn new(plies: usize, per_ply: usize, lanes: &[usize]) -> Unfolded {
        assert!(lanes.iter().all(|&origin| origin < per_ply) && i32::try_from(per_ply).is_ok());
        // An unused lane has index 0, and finds the zero just before the first weight.
        let origins = std::array::from_fn(|lane| lanes.get(lane).map_or(-1, |&at| at as i32));
        let zeros = vec![0_i16; plies * (per_ply + MARGIN) + MARGIN].into_boxed_slice();
        // SAFETY: an `UnsafeCell<i16>` has the layout of an `i16`.
        let cells = unsafe { Box::from_raw(Box::into_raw(zeros) as *mut [UnsafeCell<i16>]) };
        Unfolded { cells, is_filled: (0..plies).map(|_| Once::new()).collect(), per_ply, origins }
    }

    /// The weights of `ply`, which `fill` writes if this is their first use.
    #[inline(always)]
    pub(super) fn ply(&self, ply: usize, fill: impl FnOnce(&mut [i16])) -> Ply<'_> {
        let cells = &self.cells[ply * (self.per_ply + MARGIN)..][..self.per_ply + 2 * MARGIN];
        let first = UnsafeCell::raw_get(cells.as_ptr());
        self.is_filled[ply].call_once(|| {
            // SAFETY: these are the ply's own cells, which nobody else sees before this returns.
            fill(unsafe { std::slice::from_raw_parts_mut(first.add(MARGIN), self.per_ply) });
        });
        // SAFETY: none of these cells is written again.
        let padded = unsafe { std::slice::from_raw_parts(first, cells.len()) };
        Ply { padded, origins: &self.origins }
    }
}

impl Ply<'_> {
    #[inline(always)]
    pub(super) fn weight(self, place: usize) -> i32 {
        self.padded[MARGIN + place].into()
    }

    /// The sum of the weights at these indices.
    #[inline(always)]
    pub(super) fn sum<const N: usize>(self, indices: &[i16; N]) -> i32 {
        let mut places = [0_u32; N];
        for lane in 0..N {
            places[lane] = (MARGIN as i32 + self.origins[lane] + i32::from(indices[lane])) as u32;
        }
        // Plain loads are as fast as a vector gather, and on many processors much faster. They
        // are volatile only to keep the compiler from picking the places out of vectors.
        let mut sum = 0;
        for pair in places.as_chunks::<2>().0 {
            // SAFETY: two places are a `Pair`. Each is an origin plus an `i16`, which the margins
            // keep within `padded`.
            unsafe {
                let Pair(both) = pair.as_ptr().cast::<Pair>().read_volatile();
                let weight = |place: u32| self.padded.as_ptr().add(place as usize).read_volatile();
                sum += i32::from(weight(both as u32)) + i32::from(weight((both >> 32) as u32));
            }
        }
        sum
    }
}

/// Two places, to be loaded at once.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Pair(u64);

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn any_index_finds_its_own_plys_weight_or_a_zero(indices: [i16; 4], ply in 0..3_usize) {
            let origins = [0, 35_000, 69_999, 12];
            let weight = |place: usize| (place * 7919) as i16;
            let unfolded = Unfolded::new(3, 70_000, &origins);
            unfolded.ply((ply + 1) % 3, |other| other.fill(1));
            let ply = unfolded.ply(ply, |own| (0..own.len()).for_each(|at| own[at] = weight(at)));

            let places = origins.iter().zip(indices).map(|(at, i)| at.wrapping_add_signed(i.into()));
            let expected: i32 = places.filter(|&at| at < 70_000).map(|at| i32::from(weight(at))).sum();
            prop_assert_eq!(ply.sum(&indices), expected);
        }
    }
}
