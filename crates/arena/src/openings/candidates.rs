//! Where openings come from, before they are balanced.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use kifuforge_game::{Game, Record, Recorder, Side};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;

/// The search for a new random opening gives up after this many attempts.
const MAX_ATTEMPTS: usize = 2000;

/// Distinct openings of `plies` random moves, until no more turn up.
pub fn random_openings<G: Game>(plies: usize, seed: u64) -> impl Iterator<Item = Record<G>> + Send {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut seen = HashSet::new();
    let next = move || {
        let mut draw = |game: &G| game.moves().choose(&mut rng);
        let mut attempts =
            (0..MAX_ATTEMPTS).filter_map(|_| deal(Recorder::default(), plies, &mut draw));
        attempts.find(|opening| seen.insert(end_key(opening)))
    };
    std::iter::from_fn(next).fuse()
}

/// A distinct opening, in far less memory than its [`Record`].
struct Counted {
    /// Its place in the list of starts.
    start: usize,
    /// Its place in the list of all moves.
    moves: Range<usize>,
    games: u64,
}

/// The distinct openings of `plies` plies in `records`, the most played first.
///
/// All records are read at once, but each opening becomes a record only when it is asked for.
pub fn most_played_openings<G: Game>(
    records: impl IntoIterator<Item = Record<G>>,
    plies: usize,
) -> Box<dyn Iterator<Item = Record<G>> + Send> {
    let (mut starts, mut moves, mut counted) = (Vec::new(), Vec::new(), Vec::new());
    let mut places = HashMap::new();
    for record in records {
        let Some(opening) = follow::<G>(record.start(), record.moves(), plies) else { continue };
        let place = *places.entry(end_key(&opening)).or_insert_with(|| {
            if starts.last() != Some(&opening.start()) {
                starts.push(opening.start());
            }
            let first = moves.len();
            moves.extend(opening.moves());
            counted.push(Counted { start: starts.len() - 1, moves: first..moves.len(), games: 0 });
            counted.len() - 1
        });
        counted[place].games += 1;
    }
    drop(places);
    counted.sort_by_key(|opening| Reverse(opening.games));
    Box::new(counted.into_iter().filter_map(move |opening| {
        follow(starts[opening.start], moves[opening.moves].iter().copied(), plies)
    }))
}

/// All of [`most_played_openings`], at some kilobytes each.
pub fn played_openings<G: Game>(
    records: impl IntoIterator<Item = Record<G>>,
    plies: usize,
) -> Vec<Record<G>> {
    most_played_openings(records, plies).collect()
}

/// The same for all openings that reach one position, whatever the symmetry and the move order.
fn end_key<G: Game>(opening: &Record<G>) -> (u64, Side) {
    let end = G::from_position(G::canonical(opening.end().position()).0);
    (end.key(), end.side())
}

fn follow<G: Game>(
    start: G::Position,
    mut moves: impl Iterator<Item = G::Move>,
    plies: usize,
) -> Option<Record<G>> {
    deal(Recorder::new(start), plies, |_: &G| moves.next())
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
