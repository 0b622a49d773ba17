use kifuforge_game::Table;

use super::folding::Folding;
use super::indexer::Indexer;
use super::lane_entries::LaneEntries;
use super::layout::Layout;
use crate::Term;

/// The features that a [`Layout`] describes. A position's phase is its ply, 0 to 60.
pub struct Patterns {
    pub(super) layout: Layout,
    pub(super) tables: Vec<Table>,
    pub(super) shapes: Vec<Shape>,
    pub(super) entries: LaneEntries,
    pub(super) indexer: Indexer,
    pub(super) needs_moves: bool,
}

/// What is worked out for each table.
pub(super) struct Shape {
    pub(super) folding: Folding,
    /// The same, by the indices that the lanes and the terms have.
    pub(super) in_lanes: Folding,
    /// The number of placements, whose lanes are in a row. A term has none.
    pub(super) placements: usize,
}

impl Patterns {
    /// The layout that these features were made from.
    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The model's entry for an `index` of the layout's pattern number `pattern`.
    pub(crate) fn entry(&self, pattern: usize, index: usize) -> Option<usize> {
        let folding = &self.shapes[..self.layout.patterns.len()].get(pattern)?.folding;
        (index < folding.indices())
            .then(|| self.tables[pattern].entries.start + folding.entry(index))
    }

    /// The model's entry for each index of the table with this `number`.
    #[doc(hidden)]
    pub fn unfolded(&self, number: usize) -> impl ExactSizeIterator<Item = usize> {
        let (folding, first) = (&self.shapes[number].folding, self.tables[number].entries.start);
        (0..folding.indices()).map(move |index| first + folding.entry(index))
    }

    /// The terms, each with the number of its table.
    pub(super) fn terms(&self) -> impl Iterator<Item = (Term, usize)> {
        self.layout.terms.iter().copied().zip(self.layout.patterns.len()..)
    }
}
