//! Thins out opening positions, which would otherwise be learned thousands of times over.

use std::collections::HashMap;

use kifuforge_dataset::Dataset;
use kifuforge_game::Game;
use rayon::prelude::*;

use crate::parallel;

/// The most games that are counted, which bounds the time and the memory.
const SAMPLE: usize = 150_000;

/// The turns of a game that are counted. Hardly any position repeats after them.
const TURNS: usize = 36;

/// The chance of being kept, for each position that several games have, up to symmetry.
#[derive(Default)]
pub(crate) struct Repeats(HashMap<u64, f32>);

impl Repeats {
    /// Counts the positions of `games`. One seen `n` times is kept with the chance `n^-power`.
    pub(crate) fn count<G: Game>(dataset: &Dataset<G>, games: &[usize], power: f32) -> Repeats {
        if power == 0.0 {
            return Repeats::default();
        }
        let stride = games.len().div_ceil(SAMPLE).max(1);
        let keys_of = |&index: &usize| {
            let record = dataset.record(index);
            let mut game = G::from_position(record.start());
            let key_before = |mv| {
                let key = key_of(&game);
                game.play(mv);
                key
            };
            record.moves().take(TURNS).map(key_before).collect::<Vec<_>>()
        };
        let keys_of_all =
            |games: &[usize]| games.iter().step_by(stride).flat_map(keys_of).collect();
        let keys: Vec<Vec<u64>> = parallel::map(games.chunks(256 * stride), keys_of_all);
        Repeats::of_keys(keys.into_iter().flatten().collect(), stride, power)
    }

    /// From the keys of the positions of one game in every `stride`.
    fn of_keys(mut keys: Vec<u64>, stride: usize, power: f32) -> Repeats {
        keys.par_sort_unstable();
        let repeated = keys.chunk_by(|a, b| a == b).filter(|run| run.len() > 1);
        let chance = |run: &[u64]| libm::powf(((run.len() - 1) * stride + 1) as f32, -power);
        Repeats(repeated.map(|run| (run[0], chance(run))).collect())
    }

    /// Follows one game from its start.
    pub(crate) fn chances(&self) -> Chances<'_> {
        Chances { repeats: self, unknown: if self.0.is_empty() { usize::MAX } else { 0 } }
    }
}

/// The chances of one game's positions.
pub(crate) struct Chances<'a> {
    repeats: &'a Repeats,
    /// How many positions in a row no other game had.
    unknown: usize,
}

impl Chances<'_> {
    /// The chance of the next position.
    pub(crate) fn next<G: Game>(&mut self, game: &G) -> f32 {
        // A game that left the known positions this long ago does not transpose back to them.
        if self.unknown >= 3 {
            return 1.0;
        }
        let chance = self.repeats.0.get(&key_of(game));
        self.unknown = if chance.is_some() { 0 } else { self.unknown + 1 };
        chance.copied().unwrap_or(1.0)
    }
}

fn key_of<G: Game>(game: &G) -> u64 {
    match G::canonical(game.position()) {
        (_, 0) => game.key(),
        (image, _) => G::from_position(image).key(),
    }
}
