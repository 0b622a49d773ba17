//! The innermost loop of the evaluation: a weight for each lane, summed.
#![allow(unsafe_code)]

use super::indexer::MAX_LANES;

/// Zeros on both ends of a table, which keep every `i16` index in bounds from every origin.
const MARGIN: usize = 1 << 15;

/// One phase's weights, with an entry for every index.
pub(super) struct Unfolded {
    weights: Vec<i16>,
    /// Where each lane's index 0 lies. All are `MARGIN` or more from the ends of `weights`.
    origins: [u32; MAX_LANES],
}

impl Unfolded {
    /// `fill` appends the weights, and returns for each lane where its index 0 lies.
    pub(super) fn new(size: usize, fill: impl FnOnce(&mut Vec<i16>) -> Vec<usize>) -> Unfolded {
        let mut weights = Vec::with_capacity(size + 2 * MARGIN + 2);
        // Unused lanes have index 0, and find the one zero that follows the margin.
        weights.resize(MARGIN + 1, 0);
        let mut origins = [MARGIN as u32; MAX_LANES];
        for (origin, place) in origins.iter_mut().zip(fill(&mut weights)) {
            *origin = place as u32;
        }
        assert!(origins.iter().all(|&origin| (MARGIN..weights.len()).contains(&(origin as usize))));
        weights.resize(weights.len() + MARGIN + 1, 0);
        Unfolded { weights, origins }
    }

    /// The sum of the weights at these indices.
    #[inline(always)]
    pub(super) fn sum<const N: usize>(&self, indices: &[i16; N]) -> i32 {
        let mut sum = 0;
        for (&origin, &index) in self.origins.iter().zip(indices) {
            let place = (origin as usize).wrapping_add_signed(index.into());
            // SAFETY: `new` leaves `MARGIN` weights on each side of every origin.
            sum += i32::from(unsafe { *self.weights.get_unchecked(place) });
        }
        sum
    }
}
