use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use kifuforge_game::Game;
use kifuforge_store::FileError;
use rayon::prelude::*;

use crate::Dataset;

#[derive(Default)]
struct Wanted {
    times: usize,
    found: AtomicBool,
}

impl<G: Game> Dataset<G> {
    /// How many of `positions` also occur before a turn of these games, turned or mirrored or
    /// not. One that is given twice counts twice.
    ///
    /// Memory grows with `positions` only, so they should be the smaller side.
    pub fn count_shared(&self, positions: impl IntoIterator<Item = G::Position>) -> usize {
        found(&self.look_in_games(positions))
    }

    /// Like [`Dataset::count_shared`], and it looks among the scored positions too.
    pub fn count_all_shared(
        &self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<usize, FileError> {
        let wanted = self.look_in_games(positions);
        for batch in self.scored.batches() {
            batch?.iter().for_each(|scored| mark::<G>(&wanted, scored.position));
        }
        Ok(found(&wanted))
    }

    fn look_in_games(
        &self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> HashMap<G::Position, Wanted> {
        let mut wanted = HashMap::<_, Wanted>::new();
        for position in positions {
            wanted.entry(G::canonical(position).0).or_default().times += 1;
        }
        (0..self.len()).into_par_iter().for_each(|index| {
            self.record(index).replay(|game, _| mark::<G>(&wanted, game.position()));
        });
        wanted
    }
}

fn mark<G: Game>(wanted: &HashMap<G::Position, Wanted>, position: G::Position) {
    if let Some(position) = wanted.get(&G::canonical(position).0) {
        position.found.store(true, Ordering::Relaxed);
    }
}

fn found<P>(wanted: &HashMap<P, Wanted>) -> usize {
    let shared = wanted.values().filter(|position| position.found.load(Ordering::Relaxed));
    shared.map(|position| position.times).sum()
}
