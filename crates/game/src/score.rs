use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Serialize};

use crate::Side;

/// The worth of a position in points, for the side to move unless stated otherwise.
///
/// A game's [`Unit`] says how many points make one of its units. Every score fits 16 bits.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Score(i32);

impl Score {
    /// An even position.
    pub const ZERO: Score = Score(0);
    /// The smallest difference between two scores.
    pub const POINT: Score = Score(1);
    /// No estimate and no margin is higher than this. Only mates are.
    pub const MAX_ESTIMATE: Score = Score(30_000);
    /// A game won without a margin. A mate in `n` plies is worth `n` points less.
    pub const MATE: Score = Score(31_000);
    /// Higher than any score: the edge of an open search window.
    pub const INFINITE: Score = Score(32_000);

    /// A score from its points.
    #[inline]
    pub const fn new(points: i32) -> Score {
        Score(points)
    }

    /// The score in points.
    #[inline]
    pub const fn points(self) -> i32 {
        self.0
    }

    /// Whether this is a forced win or loss without a margin.
    #[inline]
    pub const fn is_mate(self) -> bool {
        self.0.abs() > Score::MAX_ESTIMATE.0
    }

    /// Whether this is a mate, or as high as an estimate can be: a win or a loss without a margin.
    #[inline]
    pub const fn is_conclusive(self) -> bool {
        self.0.abs() >= Score::MAX_ESTIMATE.0
    }

    /// Plies to the mate, negative when the mover is the one mated.
    ///
    /// ```
    /// use kifuforge_game::Score;
    /// assert_eq!((Score::new(4) - Score::MATE).plies_to_mate(), Some(-4));
    /// assert_eq!(Score::new(250).plies_to_mate(), None);
    /// ```
    pub fn plies_to_mate(self) -> Option<i32> {
        self.is_mate().then(|| (Score::MATE.0 - self.0.abs()) * self.0.signum())
    }

    /// Turns Black's score into `side`'s, or `side`'s into Black's.
    #[inline]
    pub fn for_side(self, side: Side) -> Score {
        match side {
            Side::Black => self,
            Side::White => -self,
        }
    }
}

impl Neg for Score {
    type Output = Score;

    #[inline]
    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl Add for Score {
    type Output = Score;

    #[inline]
    fn add(self, other: Score) -> Score {
        Score(self.0 + other.0)
    }
}

impl Sub for Score {
    type Output = Score;

    #[inline]
    fn sub(self, other: Score) -> Score {
        Score(self.0 - other.0)
    }
}

/// What people count a game's scores in.
///
/// ```
/// use kifuforge_game::{Score, Unit};
/// let wins = Unit::new("wins", 128);
/// assert_eq!(wins.of(Score::new(-320)), -2.5);
/// assert_eq!(wins.score(1.0), Score::new(128));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    name: &'static str,
    points: i32,
}

impl Unit {
    /// A unit that is worth `points`, with its name in the plural.
    pub const fn new(name: &'static str, points: i32) -> Unit {
        Unit { name, points }
    }

    /// The name in the plural.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The points in one unit.
    pub const fn points(self) -> i32 {
        self.points
    }

    /// `score` in this unit.
    #[inline]
    pub fn of(self, score: Score) -> f32 {
        score.0 as f32 / self.points as f32
    }

    /// The score nearest to `units`, kept within the range of estimates.
    #[inline]
    pub fn score(self, units: f32) -> Score {
        let points = (units * self.points as f32).round() as i32;
        Score(points).clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE)
    }
}
