//! Which games come in which round.

use std::ops::Range;

use rand::seq::SliceRandom;

use crate::recipe::Optimiser;
use crate::seeds::{Purpose, generator};

/// The first round has about so many positions, and no round more than half of all before it:
/// young weights change fast, and their leaves go stale as fast.
const FIRST_ROUND: f64 = 20_000.0;

/// How often the validation games are measured.
const VALIDATIONS: usize = 8;

/// The plan of a training. It follows from the recipe and the games alone, so a resumed run finds
/// the same one.
pub(crate) struct Course {
    games: Vec<usize>,
    seed: u64,
    /// Each round as a range of *visits*. With `n` games, visit `v` is in epoch `v / n`.
    pub(crate) rounds: Vec<Range<usize>>,
    pub(crate) visits: usize,
    /// The last epoch that was asked for, and its order of games.
    shuffled: Option<(usize, Vec<usize>)>,
}

impl Course {
    pub(crate) fn new(
        games: Vec<usize>,
        positions_per_game: f64,
        plan: &Optimiser,
        seed: u64,
    ) -> Course {
        let visits = games.len() * plan.epochs as usize;
        let mut rounds = Vec::new();
        let mut done = 0;
        while done < visits {
            let positions = (done as f64 * positions_per_game / 2.0).max(FIRST_ROUND);
            let size = (positions.min(plan.refresh.into()) / positions_per_game.max(1.0)) as usize;
            let end = (done + size.clamp(1, visits.div_ceil(VALIDATIONS))).min(visits);
            rounds.push(done..end);
            done = end;
        }
        Course { games, seed, rounds, visits, shuffled: None }
    }

    /// The games of a round, each with the number of its visit.
    pub(crate) fn games_of(&mut self, round: usize) -> Vec<(usize, usize)> {
        let count = self.games.len();
        let visits = self.rounds[round].clone();
        visits.map(|visit| (visit, self.order_of(visit / count)[visit % count])).collect()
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
        let plan = Optimiser { epochs: 3, ..Optimiser::default() };
        let mut course = Course::new((0..5000).collect(), 60.0, &plan, 1);
        let rounds = course.rounds.len();
        let mut games: Vec<_> = (0..rounds).flat_map(|r| course.games_of(r)).map(|v| v.1).collect();
        assert_ne!(games[..5000], games[5000..10_000]);
        for epoch in games.chunks_mut(5000) {
            epoch.sort_unstable();
            assert!(epoch.iter().copied().eq(0..5000));
        }
        assert!(games.len() == 15_000 && course.validates_after(rounds - 1));
    }
}
