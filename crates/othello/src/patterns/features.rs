//! The model's definition: which entries a position has.

use std::cmp::Reverse;
use std::sync::Arc;

use kifuforge_game::cpu::accelerated;
use kifuforge_game::{
    Feature, FeatureSet, LayoutError, PhaseWeights, SparseInput, SparseInputs, Table,
};

use super::evaluator::PatternEvaluator;
use super::folding::Folding;
use super::indexer::{Indexer, MAX_LANES, with_lanes};
use super::inputs::Inputs;
use super::lane_entries::LaneEntries;
use super::layout::{Layout, Pattern};
use super::tables::{Patterns, Shape};
use crate::terms::Mobility;
use crate::{Othello, Square, Term};

/// Bounds the memory that a layout can ask for: about 40 patterns of ten squares.
const MAX_INDICES: usize = 2_400_000;

impl FeatureSet for Patterns {
    type Game = Othello;
    type Layout = Layout;
    type Evaluator = PatternEvaluator;

    const PHASES: usize = 61;

    fn new(layout: &Layout) -> Result<Patterns, LayoutError> {
        let placements: Vec<_> = layout.patterns.iter().flat_map(placements_in_lanes).collect();
        check(layout, placements.len())?;
        let shape = |pattern| {
            let folding = Folding::of_pattern(pattern);
            let in_lanes = folding.reordered(&lane_order(pattern));
            Shape { folding, in_lanes, placements: pattern.placements().len() }
        };
        let of_term = |&term: &Term| {
            let folding = Folding::of_term(term);
            let packed = term.region().map(|region| folding.renumbered(region.unpacked()));
            Shape { in_lanes: packed.unwrap_or_else(|| folding.clone()), folding, placements: 0 }
        };
        let shapes: Vec<Shape> =
            layout.patterns.iter().map(shape).chain(layout.terms.iter().map(of_term)).collect();
        let sizes = shapes.iter().map(|shape| shape.folding.entries());
        let tables = Table::in_a_row(names(layout).zip(sizes));
        let patterns = shapes.iter().zip(&tables[..layout.patterns.len()]);
        let patterns = patterns.map(|(shape, table)| (&shape.in_lanes, shape.placements, table));
        Ok(Patterns {
            layout: layout.clone(),
            entries: LaneEntries::new(patterns),
            tables,
            shapes,
            indexer: Indexer::new(&placements),
            needs_moves: layout.terms.iter().any(|term| term.needs_moves()),
        })
    }

    fn tables(&self) -> &[Table] {
        &self.tables
    }

    fn extract(&self, position: &Othello, features: &mut Vec<Feature>) {
        let board = position.board();
        accelerated(
            #[inline(always)]
            || {
                with_lanes!(self.indexer.lanes(), N => {
                    self.entries.extract(&self.indexer.of::<N>(board), features);
                });
                let mobility = Mobility::of(board, self.needs_moves);
                for (term, table) in self.terms() {
                    let (folding, first) =
                        (&self.shapes[table].in_lanes, self.tables[table].entries.start);
                    term.find(mobility, |index, count| {
                        features
                            .push(Feature { entry: (first + folding.entry(index)) as u32, count });
                    });
                }
            },
        );
    }

    fn evaluator(self: Arc<Self>, weights: Arc<dyn PhaseWeights>) -> PatternEvaluator {
        PatternEvaluator::new(self, weights)
    }

    #[inline]
    fn phase(position: &Othello) -> usize {
        position.board().ply()
    }

    fn sparse_inputs(inputs: &[SparseInput]) -> Result<Arc<dyn SparseInputs<Self>>, LayoutError> {
        Ok(Arc::new(Inputs::new(inputs)?))
    }
}

/// The order of a pattern's squares in its lanes. Those near the middle lines of the board vary
/// most, and so become the last digits: the weights that are needed then share far more cache lines.
fn lane_order(pattern: &Pattern) -> Vec<usize> {
    let off_middle = |line: usize| (2 * line).abs_diff(7);
    let remoteness = |square: Square| off_middle(square.row()) * off_middle(square.column());
    let mut order: Vec<usize> = (0..pattern.squares().len()).collect();
    order.sort_by_key(|&place| Reverse(remoteness(pattern.squares()[place])));
    order
}

fn placements_in_lanes(pattern: &Pattern) -> Vec<Vec<Square>> {
    let order = lane_order(pattern);
    let in_order = |squares: Vec<Square>| order.iter().map(|&place| squares[place]).collect();
    pattern.placements().into_iter().map(in_order).collect()
}

fn names(layout: &Layout) -> impl Iterator<Item = &str> {
    let patterns = layout.patterns.iter().map(|pattern| pattern.name());
    patterns.chain(layout.terms.iter().map(|term| term.name()))
}

fn check(layout: &Layout, placements: usize) -> Result<(), LayoutError> {
    let indices: usize =
        layout.patterns.iter().map(|p| 3_usize.pow(p.squares().len() as u32)).sum();
    let mut seen = std::collections::HashSet::new();
    let reason = if let Some(name) = names(layout).find(|&name| !seen.insert(name)) {
        format!("two features are named {name:?}")
    } else if placements > MAX_LANES {
        format!("the patterns lie on the board in {placements} places, and {MAX_LANES} is the most")
    } else if indices > MAX_INDICES {
        format!("the patterns have {indices} indices together, and {MAX_INDICES} is the most")
    } else {
        return Ok(());
    };
    Err(LayoutError::new(reason))
}
