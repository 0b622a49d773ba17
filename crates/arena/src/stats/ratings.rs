//! Ratings of several players at once: a Bradley-Terry fit, with a sandwich estimate of its errors.

use serde::{Deserialize, Serialize};

use super::formulas::{ELO_PER_NAT, Z_95, logistic};
use super::pentanomial::Pentanomial;

/// A player's Elo above the first player of a round robin, or above their mean, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// The rating.
    pub elo: f64,
    /// The lower end of the interval.
    pub elo_low: f64,
    /// The upper end of the interval.
    pub elo_high: f64,
}

/// The pairs that two players played, counted for the first of them.
pub(crate) struct Meeting {
    pub(crate) players: [usize; 2],
    pub(crate) pairs: Pentanomial,
}

/// The ratings of players who all met each other, over the mean of the first `anchors` of them.
pub(crate) fn rate(players: usize, meetings: &[Meeting], anchors: usize) -> Vec<Rating> {
    let mut fit = Fit { meetings, nats: vec![0.0; players] };
    for _ in 0..100 {
        fit.improve();
    }
    (0..players).map(|player| fit.rating(player, anchors)).collect()
}

struct Fit<'a> {
    meetings: &'a [Meeting],
    nats: Vec<f64>,
}

impl Fit<'_> {
    /// The games and the points of a meeting. Each player has half a drawn game on top, shared
    /// among its meetings, which keeps the rating of a perfect score finite.
    fn games_and_points(&self, meeting: &Meeting) -> (f64, f64) {
        let (games, drawn) = (2.0 * meeting.pairs.independent_pairs(), 0.5 / self.others() as f64);
        (games + drawn, games * meeting.pairs.moments().0 + drawn / 2.0)
    }

    fn others(&self) -> usize {
        self.nats.len() - 1
    }

    fn expected_score(&self, meeting: &Meeting) -> f64 {
        logistic(self.nats[meeting.players[0]] - self.nats[meeting.players[1]])
    }

    /// How fast the expected points of a meeting grow with the lead.
    fn slope(&self, meeting: &Meeting) -> f64 {
        let score = self.expected_score(meeting);
        self.games_and_points(meeting).0 * score * (1.0 - score)
    }

    /// The variance of a meeting's points: as seen, or as modelled if all its pairs ended alike.
    fn variance(&self, meeting: &Meeting) -> f64 {
        let seen = 4.0 * meeting.pairs.independent_pairs() * meeting.pairs.moments().1;
        if seen > 0.0 { seen } else { self.slope(meeting) }
    }

    /// A step of Newton's method, kept short so that it cannot run away.
    fn improve(&mut self) {
        let mut surplus = vec![0.0; self.nats.len()];
        for meeting in self.meetings {
            let (games, points) = self.games_and_points(meeting);
            let unexpected = points - games * self.expected_score(meeting);
            surplus[meeting.players[0]] += unexpected;
            surplus[meeting.players[1]] -= unexpected;
        }
        let steps = self.shifts_for(surplus);
        let longest = steps.iter().fold(1.0, |longest: f64, step| longest.max(step.abs()));
        self.nats.iter_mut().zip(steps).for_each(|(nats, step)| *nats += step / longest);
    }

    /// How far each rating but the first must shift to explain a `surplus` of points.
    fn shifts_for(&self, mut surplus: Vec<f64>) -> Vec<f64> {
        let players = surplus.len();
        let mut slopes = vec![vec![0.0; players]; players];
        for meeting in self.meetings {
            let [a, b] = meeting.players;
            for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
                slopes[row][column] += sign * self.slope(meeting);
            }
        }
        // Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
        for pivot in 1..players {
            let pivot_row = slopes[pivot].clone();
            for row in (1..players).filter(|&row| row != pivot) {
                let factor = slopes[row][pivot] / pivot_row[pivot];
                slopes[row].iter_mut().zip(&pivot_row).for_each(|(x, y)| *x -= factor * y);
                surplus[row] -= factor * surplus[pivot];
            }
        }
        (0..players).map(|i| if i == 0 { 0.0 } else { surplus[i] / slopes[i][i] }).collect()
    }

    fn rating(&self, player: usize, anchors: usize) -> Rating {
        let share =
            |other| f64::from(other == player) - f64::from(other < anchors) / anchors as f64;
        let nats: f64 = self.nats.iter().enumerate().map(|(other, nats)| share(other) * nats).sum();
        let pull = self.shifts_for((0..self.nats.len()).map(share).collect());
        let effect = |meeting: &Meeting| pull[meeting.players[0]] - pull[meeting.players[1]];
        let variance: f64 =
            self.meetings.iter().map(|m| effect(m).powi(2) * self.variance(m)).sum();
        let (elo, reach) = (ELO_PER_NAT * nats, ELO_PER_NAT * Z_95 * variance.sqrt());
        Rating { elo, elo_low: elo - reach, elo_high: elo + reach }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::workers::job_rng;

    #[test]
    fn two_players_are_rated_as_their_match_says() {
        let pairs = Pentanomial::from([332, 433, 498, 333, 334]);
        let second = rate(2, &[Meeting { players: [0, 1], pairs }], 1)[1];
        assert!((second.elo - 8.64).abs() < 0.01 && (second.elo_high - 18.98).abs() < 0.02);
    }

    #[test]
    fn perfect_scores_give_finite_ratings_in_the_right_order() {
        let pairs = Pentanomial::from([0, 0, 0, 0, 500]);
        let ratings =
            rate(3, &[[0, 1], [0, 2], [1, 2]].map(|players| Meeting { players, pairs }), 1);
        assert!(ratings[2].elo < ratings[1].elo && ratings[1].elo_high < 0.0);
        assert!(ratings[2].elo_low.is_finite());
    }

    #[test]
    fn the_interval_of_a_rating_covers_the_truth_about_95_times_in_100() {
        let truth = [0.0, 150.0, -200.0];
        let covers = |anchors: usize, trial: u64| {
            let mut rng = job_rng(1, trial);
            let meetings = [[0, 1], [0, 2], [1, 2]].map(|[a, b]| {
                let score = logistic((truth[a] - truth[b]) / ELO_PER_NAT);
                let mut game = || 2 * usize::from(rng.random_bool(score));
                let mut pairs = Pentanomial::default();
                (0..100).for_each(|_| pairs.add(game() + game(), 0));
                Meeting { players: [a, b], pairs }
            });
            let third = rate(3, &meetings, anchors)[2];
            let mean = truth[..anchors].iter().sum::<f64>() / anchors as f64;
            (third.elo_low..third.elo_high).contains(&(truth[2] - mean))
        };
        for anchors in [1, 3] {
            let covered = (0..1000).filter(|&trial| covers(anchors, trial)).count();
            assert!((930..=970).contains(&covered), "{covered}");
        }
    }
}
