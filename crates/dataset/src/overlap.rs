use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use kifuforge_game::Game;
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
        let mut wanted = HashMap::<_, Wanted>::new();
        for position in positions {
            wanted.entry(G::canonical(position).0).or_default().times += 1;
        }
        (0..self.len()).into_par_iter().for_each(|index| {
            self.record(index).replay(|game, _| {
                if let Some(position) = wanted.get(&G::canonical(game.position()).0) {
                    position.found.store(true, Ordering::Relaxed);
                }
            });
        });
        let shared = wanted.values().filter(|position| position.found.load(Ordering::Relaxed));
        shared.map(|position| position.times).sum()
    }
}
