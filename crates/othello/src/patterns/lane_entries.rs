//! From the indices of all placements to the model's entries, in one loop.

use kifuforge_game::{Feature, Table};

use super::folding::Folding;

pub(super) struct LaneEntries {
    /// The entry of each index within its table, for one pattern after the other.
    entry_of: Vec<u16>,
    /// For each lane, the place there of its empty pattern, and the first entry of its table.
    lanes: Vec<(u32, u32)>,
}

impl LaneEntries {
    /// From each pattern's folding in its lanes, its number of placements and its table.
    pub(super) fn new<'a>(
        patterns: impl Iterator<Item = (&'a Folding, usize, &'a Table)>,
    ) -> LaneEntries {
        let (mut entry_of, mut lanes) = (Vec::new(), Vec::new());
        for (folding, placements, table) in patterns {
            let lane =
                ((entry_of.len() + folding.indices() / 2) as u32, table.entries.start as u32);
            lanes.extend(std::iter::repeat_n(lane, placements));
            entry_of.extend((0..folding.indices()).map(|index| folding.entry(index) as u16));
        }
        LaneEntries { entry_of, lanes }
    }

    /// Appends the feature of each lane's index.
    #[inline(always)]
    pub(super) fn extract(&self, indices: &[i16], features: &mut Vec<Feature>) {
        let entry_of = &self.entry_of[..];
        features.extend(self.lanes.iter().zip(indices).map(|(&(empty, first), &index)| {
            let place = empty.wrapping_add_signed(index.into());
            Feature::once(first + u32::from(entry_of[place as usize]))
        }));
    }
}
