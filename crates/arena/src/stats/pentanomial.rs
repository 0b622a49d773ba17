use serde::{Deserialize, Serialize};

use super::formulas::{ELO_PER_NAT, Z_95, unseen_chance};

/// The share of a pair's two points that each of the five counts stands for.
pub(super) const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs of games brought a player 0, ½, 1, 1½ and 2 points.
///
/// One that comes from a [`crate::MatchLog`] also knows how many of its games repeat another. A
/// repeat counts for the score, but does not narrow an interval or advance an SPRT.
///
/// ```
/// let strength = kifuforge_arena::Pentanomial::from([332, 433, 498, 333, 334]).strength();
/// assert_eq!(format!("{:.2}", strength.elo), "-8.64");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u64; 5]", into = "[u64; 5]")]
pub struct Pentanomial {
    counts: [u64; 5],
    repeated_games: u64,
}

/// A player's score and Elo difference over some pairs of games. Every figure is finite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Strength {
    /// The games counted.
    pub games: u64,
    /// Their pairs, by points.
    pub pairs: Pentanomial,
    /// The share of the points, from 0 to 1.
    pub score: f64,
    /// The lower end of the score's 95% interval.
    pub score_low: f64,
    /// The upper end of the score's 95% interval.
    pub score_high: f64,
    /// The score in Elo. A score of 0 or 1 is taken as a quarter of a point short of that.
    pub elo: f64,
    /// `score_low` in Elo. If that is 0, the games set no lower bound and this is only a cap.
    pub elo_low: f64,
    /// `score_high` in Elo. If that is 1, the games set no upper bound and this is only a cap.
    pub elo_high: f64,
    /// The lead measured by the spread of the results, which does not depend on the draw rate.
    pub normalised_elo: f64,
    /// The likelihood of superiority, from 0 to 1.
    #[doc(alias = "los")]
    pub superiority: f64,
}

impl Strength {
    /// The score with its interval, as in `69.5% (63.1% to 75.9%)`.
    pub fn score_text(&self) -> String {
        let [score, low, high] = [self.score, self.score_low, self.score_high].map(|x| 100.0 * x);
        format!("{score:.1}% ({low:.1}% to {high:.1}%)")
    }

    /// The Elo difference with its interval, in which an open end is not shown as a number.
    ///
    /// ```
    /// let perfect = kifuforge_arena::Pentanomial::from([0, 0, 0, 0, 100]).strength();
    /// assert_eq!(perfect.elo_text(), "at least +570.0");
    /// ```
    pub fn elo_text(&self) -> String {
        let Strength { score, elo, elo_low, elo_high, .. } = *self;
        let interval = match (self.score_low > 0.0, self.score_high < 1.0) {
            (true, true) => format!("{elo_low:+.1} to {elo_high:+.1}"),
            (true, false) => format!("at least {elo_low:+.1}"),
            (false, true) => format!("at most {elo_high:+.1}"),
            (false, false) => "too few games for a bound".to_owned(),
        };
        if 0.0 < score && score < 1.0 { format!("{elo:+.1} ({interval})") } else { interval }
    }
}

impl From<[u64; 5]> for Pentanomial {
    fn from(counts: [u64; 5]) -> Self {
        Pentanomial { counts, repeated_games: 0 }
    }
}

impl From<Pentanomial> for [u64; 5] {
    fn from(pairs: Pentanomial) -> Self {
        pairs.counts
    }
}

impl Pentanomial {
    /// The five counts.
    pub fn counts(&self) -> [u64; 5] {
        self.counts
    }

    /// The number of pairs.
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The number of games that repeat no other.
    pub fn distinct_games(&self) -> u64 {
        2 * self.total() - self.repeated_games
    }

    /// The effective sample size: the pairs that the distinct games amount to.
    pub(super) fn independent_pairs(&self) -> f64 {
        self.distinct_games() as f64 / 2.0
    }

    pub(crate) fn add(&mut self, half_points: usize, repeated_games: u64) {
        self.counts[half_points] += 1;
        self.repeated_games += repeated_games;
    }

    /// The mean and the variance of a pair's share. No pairs at all count as even.
    pub(super) fn moments(&self) -> (f64, f64) {
        if self.total() == 0 { (0.5, 0.0) } else { moments(self.counts.map(|count| count as f64)) }
    }

    /// The score and the Elo difference, with their intervals.
    pub fn strength(&self) -> Strength {
        let pairs = self.independent_pairs().max(1.0);
        let (score, variance) = self.moments();
        let (below, above) = if variance > 0.0 {
            let reach = Z_95 * (variance / pairs).sqrt();
            (reach, reach)
        } else {
            // All pairs ended alike, so bound the chance that another would not.
            (unseen_chance(pairs) * score, unseen_chance(pairs) * (1.0 - score))
        };
        let (score_low, score_high) = ((score - below).max(0.0), (score + above).min(1.0));
        let sigmas = (score - 0.5) / (below.max(above) / Z_95);
        let elo = |score: f64| {
            let quarter_point = 0.125 / pairs;
            let is_open = score <= 0.0 || score >= 1.0;
            let score =
                if is_open { score.clamp(quarter_point, 1.0 - quarter_point) } else { score };
            ELO_PER_NAT * (score / (1.0 - score)).ln()
        };
        Strength {
            games: 2 * self.total(),
            pairs: *self,
            score,
            score_low,
            score_high,
            elo: elo(score),
            elo_low: elo(score_low).min(elo(score)),
            elo_high: elo(score_high).max(elo(score)),
            normalised_elo: 2.0 * ELO_PER_NAT * sigmas / (2.0 * pairs).sqrt(),
            superiority: 0.5 * libm::erfc(-sigmas / std::f64::consts::SQRT_2),
        }
    }
}

/// The mean and the variance of [`SHARES`] under these weights.
pub(super) fn moments(weights: [f64; 5]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let mean_of = |values: [f64; 5]| (0..5).map(|i| weights[i] * values[i]).sum::<f64>() / total;
    let mean = mean_of(SHARES);
    (mean, mean_of(SHARES.map(|share| (share - mean).powi(2))))
}
