//! The schedule of a training: which games come in which round, and at what learning rate.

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
    /// Each round as a range of *visits*. With `n` games, visit `v` is in epoch `v / n`.
    pub(crate) rounds: Vec<Range<usize>>,
    visits: usize,
    /// The share of the first learning rate that is left at the end.
    decay: f64,
    /// The last epoch that was asked for, and its order of games.
    shuffled: Option<(usize, Vec<usize>)>,
}

impl Schedule {
    pub(crate) fn new(
        games: Vec<usize>,
        positions_per_game: f64,
        optimiser: &Optimiser,
        seed: u64,
    ) -> Schedule {
        let visits = games.len() * optimiser.epochs as usize;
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
        Schedule { games, seed, rounds, visits, decay: optimiser.decay, shuffled: None }
    }

    /// The games of a round, each with the number of its visit.
    pub(crate) fn games_of(&mut self, round: usize) -> Vec<(usize, usize)> {
        let count = self.games.len();
        let visits = self.rounds[round].clone();
        visits.map(|visit| (visit, self.order_of(visit / count)[visit % count])).collect()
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
    fn every_game_comes_once_in_each_epoch_and_the_last_round_is_validated() {
        let optimiser = Optimiser { epochs: 3, ..Optimiser::default() };
        let mut schedule = Schedule::new((0..5000).collect(), 60.0, &optimiser, 1);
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
