//! Where openings come from, before they are balanced.

use std::cmp::Reverse;
use std::collections::HashMap;

use kifuforge_game::{Game, Record, Recorder};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;

use super::Openings;

/// After so many random openings in a row that were not new, there are taken to be no more.
const PATIENCE: usize = 2000;

/// Distinct openings of so many random moves, until no more turn up.
pub fn random_openings<G: Game>(plies: usize, seed: u64) -> impl Iterator<Item = Record<G>> + Send {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut seen = Openings::new([]);
    let next = move || {
        let mut draw = |game: &G| game.moves().choose(&mut rng);
        let mut attempts =
            (0..PATIENCE).filter_map(|_| deal(Recorder::default(), plies, &mut draw));
        attempts.find(|opening| seen.insert(opening.clone()))
    };
    std::iter::from_fn(next).fuse()
}

/// The distinct openings of so many plies in `records`, the most played first.
pub fn played_openings<G: Game>(
    records: impl IntoIterator<Item = Record<G>>,
    plies: usize,
) -> Vec<Record<G>> {
    let mut places = HashMap::new();
    let mut counted: Vec<(Record<G>, u64)> = Vec::new();
    for record in records {
        let mut moves = record.moves();
        let Some(opening) = deal(Recorder::new(record.start()), plies, |_: &G| moves.next()) else {
            continue;
        };
        let position = G::canonical(opening.end().position()).0;
        let place = *places.entry(position).or_insert_with(|| {
            counted.push((opening, 0));
            counted.len() - 1
        });
        counted[place].1 += 1;
    }
    counted.sort_by_key(|&(_, games)| Reverse(games));
    counted.into_iter().map(|(opening, _)| opening).collect()
}

/// Plays `next` moves up to ply `plies`, unless they run out or end the game.
fn deal<G: Game>(
    mut history: Recorder<G>,
    plies: usize,
    mut next: impl FnMut(&G) -> Option<G::Move>,
) -> Option<Record<G>> {
    while history.game().ply() < plies {
        history.play(next(history.game())?).ok()?.dealt = true;
    }
    Some(history.finish(None)).filter(|opening| !opening.is_finished())
}
