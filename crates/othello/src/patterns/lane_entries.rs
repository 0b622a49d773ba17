//! From the indices of all placements to the model's entries, in one loop.

use kifuforge_game::{Feature, Table};

use super::tables::Shape;

pub(super) struct LaneEntries {
    /// The entry of each index within its table, for one pattern after the other.
    entry_of: Vec<u16>,
    /// For each lane, the place there of its empty pattern, and the first entry of its table.
    lanes: Vec<(u32, u32)>,
}

impl LaneEntries {
    pub(super) fn new(shapes: &[Shape], tables: &[Table]) -> LaneEntries {
        let (mut entry_of, mut lanes) = (Vec::new(), Vec::new());
        for (shape, table) in shapes.iter().zip(tables).filter(|(shape, _)| shape.placements > 0) {
            let folding = &shape.in_lanes;
            let lane =
                ((entry_of.len() + folding.indices() / 2) as u32, table.entries.start as u32);
            lanes.extend(std::iter::repeat_n(lane, shape.placements));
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
