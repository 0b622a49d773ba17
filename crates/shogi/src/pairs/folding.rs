//! Which entry each pair of placements has.

use kifuforge_game::Feature;

use super::layout::Relation;
use crate::placement::Placement;

/// A row has a place for each placement, and one for [`Placement::ABSENT`].
pub(super) const ROW: usize = Placement::COUNT + 1;

/// A pair's entry, negated where the pair counts against Black. No pair has entry 0, which
/// marks one without a weight.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Link(i32);

impl Link {
    #[inline]
    pub(super) fn feature(self, sign: i32) -> Option<Feature> {
        (self.0 != 0)
            .then_some(Feature { entry: self.0.unsigned_abs(), count: sign * self.0.signum() })
    }
}

/// A pair shares its entry with its mirror image. With the colours swapped it has the same entry
/// and the other sign, so a pair that this turns into itself has no weight.
pub(super) struct Folding {
    links: Vec<Link>,
    /// For each entry, the first pair that has it.
    pairs: Vec<[Placement; 2]>,
}

impl Folding {
    /// Numbers the pairs of these `relations` in rising order, from the entry `first`.
    pub(super) fn new(relations: &[Relation], first: usize) -> Folding {
        let all = || (0..Placement::COUNT as u16).map(Placement);
        let images: Vec<_> =
            all().map(|p| [p, p.mirrored(), p.turned(), p.turned().mirrored()]).collect();
        let mut folding = Folding { links: vec![Link::default(); ROW * ROW], pairs: Vec::new() };
        for a in all().filter(|&a| relations.contains(&relation_of(a))) {
            for b in all().skip(a.index() + 1) {
                let [of_a, of_b] = [a, b].map(|placement| images[placement.index()]);
                let pairs: [_; 4] =
                    std::array::from_fn(|n| [of_a[n].min(of_b[n]), of_a[n].max(of_b[n])]);
                if pairs[1] < [a, b] || pairs[2] <= [a, b] || pairs[3] <= [a, b] {
                    continue;
                }
                let entry = (first + folding.pairs.len()) as i32;
                for ([a, b], sign) in pairs.into_iter().zip([1, 1, -1, -1]) {
                    folding.links[a.index() * ROW + b.index()] = Link(sign * entry);
                    folding.links[b.index() * ROW + a.index()] = Link(sign * entry);
                }
                folding.pairs.push([a, b]);
            }
        }
        folding
    }

    #[inline]
    pub(super) fn row(&self, first: Placement) -> &[Link] {
        &self.links[first.index() * ROW..][..ROW]
    }

    pub(super) fn pairs(&self) -> &[[Placement; 2]] {
        &self.pairs
    }

    /// The entries of the pairs with a king, and of the others.
    pub(super) fn sizes(&self) -> [usize; 2] {
        let kings = self.pairs.partition_point(|&[a, _]| relation_of(a) == Relation::KingPiece);
        [kings, self.pairs.len() - kings]
    }

    /// The weight of every pair for Black, in rows.
    pub(super) fn unfold(&self, weights: &[i16]) -> impl Iterator<Item = i16> {
        let weight =
            |feature: Feature| weights[feature.entry as usize].saturating_mul(feature.count as i16);
        self.links.iter().map(move |link| link.feature(1).map_or(0, weight))
    }
}

/// The relation of a pair whose lower placement is `first`.
fn relation_of(first: Placement) -> Relation {
    if first.index() < Placement::KINGS { Relation::KingPiece } else { Relation::PiecePiece }
}
