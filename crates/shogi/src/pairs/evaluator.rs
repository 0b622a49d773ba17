use kifuforge_game::{Evaluator, Score, Tactics};

use super::folding::{Folding, ROW};
use super::layout::{BOARD, HAND, PAIRS, TURN};
use super::partners::Partners;
use crate::material::Values;
use crate::network::NetworkEvaluator;
use crate::owner::Owner;
use crate::placement::{Placement, Placements};
use crate::rules::Step;
use crate::{Move, Played, Shogi};

/// A slice this long has a weight for any `u16`, so indexing it needs no bounds check.
const PADDED_ROW: usize = 1 << 16;

/// Scores positions with a model of pairs. It adds the score of the model's network, if there is one.
pub struct PairEvaluator {
    /// The weight of every two placements for Black. That of a placement with itself is 0.
    /// Zeros follow, so that every row can be read as a [`PADDED_ROW`]. Empty without pairs.
    pairs: Vec<i16>,
    values: Values,
    turn: i32,
    /// Whether there is any weight beside those of the network.
    has_weights: bool,
    /// Absent if there are no pairs, or if their weights are too large for [`Partners`].
    owner: Option<Owner>,
    pub(super) network: Option<NetworkEvaluator>,
}

impl PairEvaluator {
    pub(super) fn new(folding: &Folding, weights: &[i16]) -> PairEvaluator {
        let weight = |entry: usize| weights.get(entry).map_or(0, |&weight| weight.into());
        let values = Values {
            on_board: std::array::from_fn(|kind| weight(BOARD + kind)),
            in_hand: std::array::from_fn(|kind| weight(HAND + kind)),
        };
        let mut pairs = Vec::new();
        if !folding.pairs().is_empty() {
            pairs.extend(folding.unfold(weights).chain(std::iter::repeat_n(0, PADDED_ROW)));
        }
        let largest = weights.iter().skip(PAIRS).map(|weight| weight.unsigned_abs()).max();
        PairEvaluator {
            pairs,
            values,
            turn: weight(TURN),
            has_weights: !weights.is_empty(),
            owner: largest.filter(|&it| it <= Partners::MAX_WEIGHT).map(|_| Owner::unique()),
            network: None,
        }
    }

    #[inline]
    fn pair(&self, first: Placement, second: Placement) -> i32 {
        self.pairs.get(first.index() * ROW + second.index()).map_or(0, |&weight| weight.into())
    }

    /// The weights of `placement` with each of `all`.
    #[inline]
    fn with_all(&self, placement: Placement, all: &Placements) -> i32 {
        let first = placement.index() * ROW;
        let Some(row) = self.pairs.get(first..first + PADDED_ROW) else { return 0 };
        all.0.iter().map(|other| i32::from(row[other.index()])).sum()
    }

    /// [`PairEvaluator::with_all`] for each of `some`.
    #[inline(always)]
    fn each_with_all<const N: usize>(&self, some: [Placement; N], all: &Placements) -> [i32; N] {
        let nearby = self.owner.and_then(|owner| Partners::nearby(some, all, &self.pairs, owner));
        nearby.unwrap_or_else(|| some.map(|placement| self.with_all(placement, all)))
    }
}

impl Evaluator<Shogi> for PairEvaluator {
    /// The sum for Black, without the turn and the network.
    type State = Score;

    fn state(&self, game: &Shogi) -> Score {
        let twice: i32 =
            game.placements.present().map(|p| self.with_all(p, &game.placements)).sum();
        Score::new(twice / 2 + self.values.balance(&game.setup))
    }

    #[inline]
    fn advance(&self, before: &Score, game: &Shogi, played: &Played) -> Score {
        let Some(step) = played.step.filter(|_| self.has_weights) else { return *before };
        let ([moved, taken], all) = (played.changes, &game.placements);
        let mut change = self.pair(moved.0, moved.1);
        if step.captured.is_some() {
            let [from, to, gone, held] =
                self.each_with_all([moved.0, moved.1, taken.0, taken.1], all);
            change += to - from + held - gone + self.pair(taken.0, taken.1);
            // Both changes took the other piece to be in its new place all along.
            change -= self.pair(moved.1, taken.1) + self.pair(moved.0, taken.0);
            change += self.pair(moved.0, taken.1) + self.pair(moved.1, taken.0);
        } else {
            let [from, to] = self.each_with_all([moved.0, moved.1], all);
            change += to - from;
        }
        *before
            + Score::new(change)
            + Score::new(self.values.gain(step)).for_side(step.moved.side())
    }

    #[inline]
    fn previewer(&self, game: &Shogi) -> impl FnMut(Move) -> Score {
        // The few answers to a check do not repay the sums for all placements.
        let (all, owner) = (&game.placements, self.owner.filter(|_| !game.in_check()));
        let partners = owner.map(|owner| Partners::of(all, &self.pairs, owner));
        move |mv| {
            if !self.has_weights {
                return Score::ZERO;
            }
            let sum =
                |it| partners.as_ref().map_or_else(|| self.with_all(it, all), |of| of.sum(it));
            let piece = game.mover_of(mv);
            let (side, kind) = (piece.side(), piece.kind());
            let old = match mv.from() {
                Some(from) => Placement::on_board(piece, from),
                None => Placement::in_hand(side, kind, game.setup.in_hand(side, kind) - 1),
            };
            let new = Placement::on_board(piece, mv.to());
            let material = self.values.gain(Step { mv, moved: piece, captured: None });
            Score::new(sum(new) - self.pair(old, new) - sum(old)).for_side(side)
                + Score::new(material)
        }
    }

    #[inline]
    fn previews_exactly(&self) -> bool {
        self.network.is_none()
    }

    #[inline]
    fn score(&self, state: &Score, game: &Shogi) -> Score {
        let network = self.network.as_ref().map_or(Score::ZERO, |network| network.score(game));
        let score = state.for_side(game.setup.side) + Score::new(self.turn) + network;
        score.clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE)
    }
}
