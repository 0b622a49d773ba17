//! The schedule of a training: which games and scored positions come in which round, and at what
//! learning rate.

use std::ops::Range;

use rand::seq::SliceRandom;

use crate::recipe::Optimiser;
use crate::seeds::{Purpose, generator};

/// The first round has about this many positions, and no round more than half of all before it:
/// early weights change fast, so their leaves are soon out of date.
const FIRST_ROUND: f64 = 20_000.0;

/// How often the validation games are measured.
const VALIDATIONS: usize = 8;

/// The rounds of a training. They follow from the recipe and the games alone, so a resumed run finds
/// the same ones.
pub(crate) struct Schedule {
    games: Vec<usize>,
    seed: u64,
    /// Each round as a range of *visits*, each of a game or of as many scored positions as a game
    /// has. Every round has its share of both.
    pub(crate) rounds: Vec<Range<usize>>,
    visits: usize,
    /// The games and the scored positions, over all epochs.
    totals: [u64; 2],
    /// The share of the first learning rate that is left at the end.
    decay: f64,
    /// The last epoch that was asked for, and its order of games.
    shuffled: Option<(usize, Vec<usize>)>,
}

impl Schedule {
    pub(crate) fn new(
        games: Vec<usize>,
        positions_per_game: f64,
        scored: u64,
        optimiser: &Optimiser,
        seed: u64,
    ) -> Schedule {
        let positions_per_game =
            if scored > 0 { positions_per_game.max(1.0) } else { positions_per_game };
        let totals = [games.len() as u64, scored].map(|count| count * u64::from(optimiser.epochs));
        let visits = totals[0] as usize + (totals[1] as f64 / positions_per_game).ceil() as usize;
        let mut rounds = Vec::new();
        let mut done = 0;
        while done < visits {
            let positions = (done as f64 * positions_per_game / 2.0).max(FIRST_ROUND);
            let size =
                (positions.min(optimiser.refresh.into()) / positions_per_game.max(1.0)) as usize;
            let end = (done + size.clamp(1, visits.div_ceil(VALIDATIONS))).min(visits);
            rounds.push(done..end);
            done = end;
        }
        Schedule { games, seed, rounds, visits, totals, decay: optimiser.decay, shuffled: None }
    }

    /// The games of a round, each with a number. With `n` games, number `v` is in epoch `v / n`.
    pub(crate) fn games_of(&mut self, round: usize) -> Vec<(usize, usize)> {
        let count = self.games.len();
        let numbers = self.share_of(round, self.totals[0]).map(|number| number as usize);
        numbers.map(|number| (number, self.order_of(number / count)[number % count])).collect()
    }

    /// The numbers of the scored positions of a round, which count on through the epochs too.
    pub(crate) fn scored_of(&self, round: usize) -> Range<u64> {
        self.share_of(round, self.totals[1])
    }

    /// The share of the training that is done after a `share` of `round`.
    pub(crate) fn progress(&self, round: usize, share: f64) -> f64 {
        let visits = &self.rounds[round];
        (visits.start as f64 + share * visits.len() as f64) / self.visits as f64
    }

    /// The learning rate after a `share` of `round`. It decays linearly from `first`.
    pub(crate) fn learning_rate(&self, first: f64, round: usize, share: f64) -> f32 {
        (first * (1.0 - self.progress(round, share) * (1.0 - self.decay))) as f32
    }

    /// Whether the validation games are measured after `round`. After the last one they are.
    pub(crate) fn validates_after(&self, round: usize) -> bool {
        let mark = |visit: usize| visit * VALIDATIONS / self.visits;
        mark(self.rounds[round].start) < mark(self.rounds[round].end)
    }

    fn share_of(&self, round: usize, total: u64) -> Range<u64> {
        let edge = |visit: usize| (visit as u128 * u128::from(total) / self.visits as u128) as u64;
        edge(self.rounds[round].start)..edge(self.rounds[round].end)
    }

    fn order_of(&mut self, epoch: usize) -> &[usize] {
        self.shuffled.take_if(|(known, _)| *known != epoch);
        let shuffle = || {
            let mut order = self.games.clone();
            order.shuffle(&mut generator(self.seed, Purpose::GameOrder, epoch as u64));
            (epoch, order)
        };
        &self.shuffled.get_or_insert_with(shuffle).1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_round_has_its_share_of_games_and_of_scored_positions() {
        let optimiser = Optimiser { epochs: 2, ..Optimiser::default() };
        let mut schedule = Schedule::new((0..5000).collect(), 60.0, 1_000_000, &optimiser, 1);
        let (mut games, mut scored) = (0, 0);
        for round in 0..schedule.rounds.len() {
            assert_eq!(schedule.scored_of(round).start, scored);
            games += schedule.games_of(round).len() as u64;
            scored = schedule.scored_of(round).end;
            assert_eq!(games, scored / 200);
        }
        assert_eq!((games, scored), (10_000, 2_000_000));
    }

    #[test]
    fn every_game_comes_once_in_each_epoch_and_the_last_round_is_validated() {
        let optimiser = Optimiser { epochs: 3, ..Optimiser::default() };
        let mut schedule = Schedule::new((0..5000).collect(), 60.0, 0, &optimiser, 1);
        let rounds = schedule.rounds.len();
        let mut games: Vec<_> =
            (0..rounds).flat_map(|r| schedule.games_of(r)).map(|v| v.1).collect();
        assert_ne!(games[..5000], games[5000..10_000]);
        for epoch in games.chunks_mut(5000) {
            epoch.sort_unstable();
            assert!(epoch.iter().copied().eq(0..5000));
        }
        assert!(games.len() == 15_000 && schedule.validates_after(rounds - 1));
    }
}
