//! Finds the positions that many games reach, without a map of all positions.
//!
//! Nearly every position of a large collection occurs once. So only the moves are kept, and the
//! positions are counted in several passes, each over one slice of the keys.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use kifuforge_game::{Game, Record, Side, Verdict};
use rayon::slice::ParallelSliceMut;

use super::options::BookOptions;
use super::results::Results;
use super::successors::key_of;

/// How many positions a pass should sort, at 16 bytes each.
const PASS_LEN: usize = if cfg!(test) { 100 } else { 6 << 20 };

/// Each pass replays all games, so more passes would make the time grow with their square.
const MAX_PASSES: usize = 16;

/// The openings of games.
#[derive(Debug)]
pub(super) struct Census<G: Game> {
    starts: Vec<G::Position>,
    lines: Vec<Line>,
    moves: Vec<G::Move>,
    /// For each of `moves`, the top byte of the key after it. A key costs far more than a move,
    /// and this lets a pass compute only those of its slice.
    tags: Vec<u8>,
}

#[derive(Debug)]
struct Line {
    start: usize,
    moves: Range<usize>,
    verdict: Option<Verdict>,
}

/// The outcome of a count.
#[derive(Debug)]
pub(super) struct Frequent {
    /// How many games a new position needs.
    pub(super) min_games: u32,
    /// The games of each position that is known already or has enough of them.
    pub(super) results: HashMap<u64, Results>,
}

/// A position in a game: its key, its side to move, and the winner if the game has a result.
type Visit = (u64, Side, Option<Option<Side>>);

impl<G: Game> Census<G> {
    pub(super) fn new() -> Self {
        Census { starts: Vec::new(), lines: Vec::new(), moves: Vec::new(), tags: Vec::new() }
    }

    /// Keeps the first `plies` moves of a game. Passes do not count.
    pub(super) fn add(&mut self, record: &Record<G>, plies: u32) {
        if self.starts.last() != Some(&record.start()) {
            self.starts.push(record.start());
        }
        let (mut game, first, mut played) = (G::from_position(record.start()), self.moves.len(), 0);
        for mv in record.moves() {
            played += u32::from(Some(mv) != G::PASS);
            if played > plies {
                break;
            }
            game.play(mv);
            self.moves.push(mv);
            self.tags.push(tag(key_of(&game)));
        }
        let (start, moves) = (self.starts.len() - 1, first..self.moves.len());
        self.lines.push(Line { start, moves, verdict: record.verdict() });
    }

    /// Counts the known positions, and as many of the most frequent others as `options` allow.
    pub(super) fn count(&self, options: BookOptions, is_known: impl Fn(u64) -> bool) -> Frequent {
        let (mut results, mut new) = (HashMap::new(), Vec::new());
        let mut min_games = options.min_games.max(1);
        let passes = (self.moves.len() + self.lines.len()).div_ceil(PASS_LEN).min(MAX_PASSES);
        let mut visits = Vec::new();
        for pass in 0..passes {
            self.visit(|tag| usize::from(tag) % passes == pass, &mut visits);
            visits.par_sort_unstable_by_key(|&(key, ..)| key);
            for same in visits.chunk_by(|one, next| one.0 == next.0) {
                let (key, mut games) = (same[0].0, Results::default());
                same.iter().for_each(|&(_, side, winner)| games.add(Results::of(winner, side)));
                if is_known(key) {
                    results.insert(key, games);
                } else if games.games >= min_games {
                    new.push((key, games));
                }
                if new.len() / 2 > options.max_positions {
                    keep_most_frequent(&mut new, options.max_positions, &mut min_games);
                }
            }
        }
        keep_most_frequent(&mut new, options.max_positions, &mut min_games);
        results.extend(new);
        Frequent { min_games, results }
    }

    /// Replaces `visits` by those whose tag is wanted.
    fn visit(&self, is_wanted: impl Fn(u8) -> bool, visits: &mut Vec<Visit>) {
        visits.clear();
        let start_tags: Vec<_> =
            self.starts.iter().map(|&start| tag(key_of(&G::from_position(start)))).collect();
        let mut reached = Vec::new();
        for line in &self.lines {
            let winner = line.verdict.map(Verdict::winner);
            let mut note = |game: &G, tag| {
                if is_wanted(tag) {
                    reached.push((key_of(game), game.side(), winner));
                }
            };
            let mut game = G::from_position(self.starts[line.start]);
            note(&game, start_tags[line.start]);
            for index in line.moves.clone() {
                game.play(self.moves[index]);
                note(&game, self.tags[index]);
            }
            // A game that repeats a position is still one game.
            reached.sort_unstable();
            reached.dedup();
            visits.append(&mut reached);
        }
    }
}

fn tag(key: u64) -> u8 {
    key.to_be_bytes()[0]
}

/// Raises `min_games` until at most `max` positions have enough games, and drops the others.
fn keep_most_frequent(positions: &mut Vec<(u64, Results)>, max: usize, min_games: &mut u32) {
    if positions.len() > max {
        let (_, (_, too_rare), _) =
            positions.select_nth_unstable_by_key(max, |(_, results)| Reverse(results.games));
        *min_games = too_rare.games.saturating_add(1);
        positions.retain(|(_, results)| results.games >= *min_games);
    }
}

#[cfg(test)]
mod tests {
    use kifuforge_game::conformance::random_game;
    use kifuforge_tictactoe::TicTacToe;

    use super::*;

    #[test]
    fn counting_in_passes_equals_one_map_of_all_positions() {
        let (mut census, mut all) = (Census::<TicTacToe>::new(), HashMap::<_, Results>::new());
        for record in (0..150).map(random_game) {
            census.add(&record, 9);
            let winner = record.verdict().map(Verdict::winner);
            let mut count = |game: &TicTacToe| {
                all.entry(key_of(game)).or_default().add(Results::of(winner, game.side()));
            };
            let end = record.replay(|game, _| count(game));
            count(&end);
        }
        let is_known = |key| key % 7 == 0;
        for max_positions in [0, 1, 10, 100, usize::MAX] {
            let kept = |min_games| {
                let mut kept = all.clone();
                kept.retain(|&key, results| is_known(key) || results.games >= min_games);
                kept
            };
            let fits = |&min: &u32| {
                kept(min).into_keys().filter(|&key| !is_known(key)).count() <= max_positions
            };
            let min_games = (1..).find(fits).unwrap();
            let found = census.count(BookOptions { max_positions, ..Default::default() }, is_known);
            assert_eq!((found.min_games, found.results), (min_games, kept(min_games)));
        }
    }
}
