//! The innermost loop of the evaluation: a weight for each lane, summed.
//!
//! The weights of many plies lie on one straight line. They share a table that has both ends of the
//! line side by side, and a weight is worked out as it is looked up. That takes far less memory
//! than a table for each ply, and what one move's search has loaded serves the next.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::sync::Once;

use super::indexer::MAX_LANES;

/// Zeros before and after each table. They keep every `i16` index in bounds.
const MARGIN: usize = (1 << 15) + 1;

/// The length of a line.
pub(super) const WHOLE: i16 = 256;

/// A weight at the two ends of a line.
type Ends = [i16; 2];

/// Tables with a row for each index. Each is filled when it is first used.
///
/// They are one block of memory so that the system can map it in huge pages, which makes a
/// lookup much faster. Pages that are never filled cost nothing.
pub(super) struct Unfolded {
    cells: Box<[UnsafeCell<Ends>]>,
    is_filled: Box<[Once]>,
    per_table: usize,
    /// Where each lane's index 0 lies, counted from the start of the margin before a table.
    origins: [i32; MAX_LANES],
}

// SAFETY: a table is written within its `Once` and only read after it. Margins are never written.
unsafe impl Sync for Unfolded {}

/// The weights of one ply.
#[derive(Clone, Copy)]
pub(super) struct Ply<'a> {
    /// With both margins.
    padded: &'a [Ends],
    origins: &'a [i32; MAX_LANES],
    /// That of the second end.
    share: i16,
}

impl Unfolded {
    /// Room for this many `tables`, and for each lane the place of its index 0.
    pub(super) fn new(tables: usize, per_table: usize, lanes: &[usize]) -> Unfolded {
        assert!(
            lanes.iter().all(|&origin| origin < per_table)
                && i32::try_from(per_table + 2 * MARGIN).is_ok()
        );
        // An unused lane has index 0, and finds the zero just before the first row.
        let origins =
            std::array::from_fn(|lane| lanes.get(lane).map_or(MARGIN - 1, |at| MARGIN + at) as i32);
        let zeros = vec![[0_i16; 2]; tables * (per_table + MARGIN) + MARGIN].into_boxed_slice();
        // SAFETY: an `UnsafeCell` has the layout of its content.
        let cells = unsafe { Box::from_raw(Box::into_raw(zeros) as *mut [UnsafeCell<Ends>]) };
        let is_filled = (0..tables).map(|_| Once::new()).collect();
        Unfolded { cells, is_filled, per_table, origins }
    }

    /// The weights at `share` along the line of `table`, which `fill` writes at its first use.
    #[inline(always)]
    pub(super) fn ply(&self, table: usize, share: i16, fill: impl FnOnce(&mut [Ends])) -> Ply<'_> {
        let cells = &self.cells[table * (self.per_table + MARGIN)..][..self.per_table + 2 * MARGIN];
        let first = UnsafeCell::raw_get(cells.as_ptr());
        self.is_filled[table].call_once(|| {
            // SAFETY: these are the table's own cells, which nobody else sees before this returns.
            fill(unsafe { std::slice::from_raw_parts_mut(first.add(MARGIN), self.per_table) });
        });
        // SAFETY: none of these cells is written again.
        let padded = unsafe { std::slice::from_raw_parts(first, cells.len()) };
        Ply { padded, origins: &self.origins, share }
    }
}

impl Ply<'_> {
    #[inline(always)]
    pub(super) fn weight(self, place: usize) -> i32 {
        self.between(self.padded[MARGIN + place])
    }

    #[inline(always)]
    fn between(self, [first, last]: Ends) -> i32 {
        let [first, last, share] = [first.into(), last.into(), i32::from(self.share)];
        first + (((last - first) * share + 128) >> 8)
    }

    /// The sum of the weights at these indices.
    #[inline(always)]
    pub(super) fn sum<const N: usize>(self, indices: &[i16; N]) -> i32 {
        let mut places = [0_u32; N];
        for lane in 0..N {
            places[lane] = (self.origins[lane] + i32::from(indices[lane])) as u32;
        }
        // Plain loads are as fast as a vector gather, and on many processors much faster. They
        // are volatile only to keep the compiler from picking the places out of vectors.
        // SAFETY: two places are a `Pair`.
        let pair = |places: &[u32]| unsafe { places.as_ptr().cast::<Pair>().read_volatile().0 };
        // SAFETY: a place is an origin plus an `i16`, which the margins keep within `padded`.
        let row = |place: u64| unsafe { *self.padded.get_unchecked(place as u32 as usize) };
        let mut sums = Sums::ZERO;
        for four in places.as_chunks::<4>().0 {
            let (low, high) = (pair(&four[..2]), pair(&four[2..]));
            sums.add(self, [row(low), row(low >> 32), row(high), row(high >> 32)]);
        }
        sums.total()
    }
}

/// A sum of weights, which are added four at a time.
pub(super) struct Sums([i32; 4]);

impl Sums {
    pub(super) const ZERO: Sums = Sums([0; 4]);

    #[inline(always)]
    pub(super) fn total(self) -> i32 {
        self.0.iter().sum()
    }

    #[inline(always)]
    pub(super) fn add_at(&mut self, ply: Ply, [a, b, c, d]: [usize; 4]) {
        let rows = &ply.padded[MARGIN..];
        self.add(ply, [rows[a], rows[b], rows[c], rows[d]]);
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn add(&mut self, ply: Ply, [a, b, c, d]: [Ends; 4]) {
        use std::arch::x86_64::*;
        use std::mem::transmute;
        // SAFETY: every x86-64 processor has SSE2, and all these types are plain integers.
        unsafe {
            let word = |ends: Ends| transmute::<Ends, i32>(ends);
            let rows = _mm_setr_epi32(word(a), word(b), word(c), word(d));
            let mixed = _mm_madd_epi16(rows, _mm_set1_epi32(word([WHOLE - ply.share, ply.share])));
            let weights = _mm_srai_epi32::<8>(_mm_add_epi32(mixed, _mm_set1_epi32(128)));
            let sums = _mm_add_epi32(transmute::<[i32; 4], __m128i>(self.0), weights);
            self.0 = transmute::<__m128i, [i32; 4]>(sums);
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    fn add(&mut self, ply: Ply, rows: [Ends; 4]) {
        self.0.iter_mut().zip(rows).for_each(|(sum, ends)| *sum += ply.between(ends));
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
        fn any_index_finds_its_own_tables_weight_or_a_zero(
            indices: [i16; 4], table in 0..3_usize, share in 0..=WHOLE,
        ) {
            let origins = [0, 35_000, 69_999, 12];
            let ends = |place: usize| [(place * 7919) as i16, (place * 104_729) as i16];
            let unfolded = Unfolded::new(3, 70_000, &origins);
            unfolded.ply((table + 1) % 3, 0, |other| other.fill([1, 1]));
            let ply = unfolded.ply(table, share, |own| (0..own.len()).for_each(|at| own[at] = ends(at)));

            let places = origins.iter().zip(indices).map(|(at, i)| at.wrapping_add_signed(i.into()));
            let expected: i32 = places.filter(|&at| at < 70_000).map(|at| ply.between(ends(at))).sum();
            prop_assert_eq!(ply.sum(&indices), expected);
        }
    }
}
