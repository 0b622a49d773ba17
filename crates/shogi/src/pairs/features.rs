use std::sync::Arc;

use kifuforge_game::{
    Feature, FeatureSet, LayoutError, PhaseWeights, Score, SparseInput, SparseInputs, Table,
};

use super::evaluator::PairEvaluator;
use super::folding::{Folding, ROW};
use super::layout::{BOARD, HAND, Layout, PAIRS, TURN};
use super::relative;
use crate::material::Leads;
use crate::network::{Inputs, NUMBERS, bona_pieces};
use crate::placement::{Placement, Placements};
use crate::values::value;
use crate::{Kind, Position, Shogi};

/// The features that a [`Layout`] describes.
pub struct Pairs {
    tables: Vec<Table>,
    folding: Folding,
}

impl Pairs {
    /// The worth of every two pieces for Black, by the numbers that a network gives to pieces.
    #[doc(hidden)]
    pub fn by_bona_pieces(&self, weights: &[i16]) -> Vec<Vec<i16>> {
        let (numbers, mut table) = (bona_pieces(), vec![vec![0; NUMBERS]; NUMBERS]);
        for (place, weight) in self.folding.unfold(weights).enumerate() {
            let [row, column] = [place / ROW, place % ROW].map(|it| usize::from(numbers[it][0]));
            table[row][column] = weight;
        }
        table
    }

    /// Adds `sign` times the pairs within `some`, and those between them and the `others`.
    #[inline]
    fn extract_pairs(
        &self,
        some: &[Placement],
        others: &[Placement],
        sign: i32,
        features: &mut Vec<Feature>,
    ) {
        for (place, &first) in some.iter().enumerate() {
            let row = self.folding.row(first);
            for partners in [&some[place + 1..], others] {
                let links = partners.iter().map(|second| row[second.index()]);
                features.extend(links.filter_map(|link| link.feature(sign)));
            }
        }
    }
}

/// 1 where Black is to move, and -1 where White is.
fn sign_of(position: &Position) -> i32 {
    Score::POINT.for_side(position.0.side).points()
}

/// Adds the turn, and `sign` times what `leads` has over `less`.
fn extract_material(leads: &Leads, less: Option<&Leads>, sign: i32, features: &mut Vec<Feature>) {
    let counts = |leads: &Leads| leads.on_board.into_iter().chain(leads.in_hand);
    let less = less.into_iter().flat_map(counts).chain(std::iter::repeat(0));
    for (entry, (count, less)) in (BOARD as u32..).zip(counts(leads).zip(less)) {
        features.extend((count != less).then_some(Feature { entry, count: sign * (count - less) }));
    }
    features.push(Feature::once(TURN as u32));
}

impl FeatureSet for Pairs {
    type Game = Shogi;
    type Layout = Layout;
    type Evaluator = PairEvaluator;

    fn new(layout: &Layout) -> Result<Pairs, LayoutError> {
        if !layout.material && !layout.relations.is_empty() {
            return Err(LayoutError::new("`relations` need `material`"));
        }
        let folding = Folding::new(&layout.relations, PAIRS);
        let fixed = [("board", HAND - BOARD), ("hand", TURN - HAND), ("turn", PAIRS - TURN)];
        let pairs = ["king-piece", "piece-piece"].into_iter().zip(folding.sizes());
        let tables =
            fixed.into_iter().chain(pairs).filter(|&(_, size)| layout.material && size > 0);
        Ok(Pairs { tables: Table::in_a_row(tables), folding })
    }

    fn tables(&self) -> &[Table] {
        &self.tables
    }

    fn extract(&self, position: &Position, features: &mut Vec<Feature>) {
        if self.tables.is_empty() {
            return;
        }
        extract_material(&Leads::of(&position.0), None, sign_of(position), features);
        self.extract_pairs(&Placements::of(&position.0).0, &[], sign_of(position), features);
    }

    /// A position has 780 pairs, and a move changes about a tenth of them.
    fn extract_leaf(&self, root: &Position, leaf: &Position, features: &mut Vec<Feature>) {
        if self.tables.is_empty() {
            return;
        }
        let sign = sign_of(leaf);
        extract_material(&Leads::of(&leaf.0), Some(&Leads::of(&root.0)), sign, features);

        let (before, after) = (Placements::of(&root.0), Placements::of(&leaf.0));
        let new: Vec<_> = after.present().filter(|place| !before.has(*place)).collect();
        let gone: Vec<_> = before.present().filter(|place| !after.has(*place)).collect();
        let mut kept = after;
        new.iter().for_each(|&place| kept.replace(place, Placement::ABSENT));
        self.extract_pairs(&new, &kept.0, sign, features);
        self.extract_pairs(&gone, &kept.0, -sign, features);
    }

    fn evaluator(self: Arc<Self>, weights: Arc<dyn PhaseWeights>) -> PairEvaluator {
        PairEvaluator::new(&self.folding, &weights.in_phase(0))
    }

    fn prior(&self, entry: usize) -> f32 {
        match entry {
            BOARD..HAND => value(Kind::ALL[entry - BOARD]) as f32,
            HAND..TURN => value(Kind::ALL[entry - HAND]) as f32,
            _ => 0.0,
        }
    }

    fn shared_parts(&self) -> Vec<Feature> {
        let mut parts = vec![Feature::default(); PAIRS.min(self.entries())];
        parts.extend(relative::parts(self.folding.pairs()));
        parts
    }

    fn sparse_inputs(inputs: &[SparseInput]) -> Result<Arc<dyn SparseInputs<Pairs>>, LayoutError> {
        Ok(Arc::new(Inputs::new(inputs)?))
    }
}
