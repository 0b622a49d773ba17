//! A player of one's own, and a thousand games against the built-in `squares`.
//!
//! `cargo run --release -p kifuforge-arena --example own_player`

use std::sync::Arc;

use kifuforge_arena::{ArenaError, Choice, Entrant, Fault, Match, MatchOptions, Openings, Player};
use kifuforge_game::{Game, Recorder};
use kifuforge_othello::{Move, Othello, SquareValues};
use kifuforge_search::{Limits, Searcher};

const CORNERS: u64 = 0x8100_0000_0000_0081;

/// Takes corners, gives none away, and otherwise leaves the opponent few moves.
struct Squeezer;

impl Player<Othello> for Squeezer {
    fn choose(&mut self, history: &Recorder<Othello>, _: &Limits) -> Result<Choice<Move>, Fault> {
        let worth = |&mv: &Move| {
            let mut game = *history.game();
            game.play(mv);
            let (own, replies) = (game.board().opponent(), game.board().moves());
            let count = |squares: u64| squares.count_ones() as i32;
            20 * count(own & CORNERS) - 10 * count(replies & CORNERS) - count(replies)
        };
        Ok(history.game().moves().max_by_key(worth).map_or(Choice::Resign, Choice::from))
    }
}

fn main() -> Result<(), ArenaError> {
    let squeezer = Entrant::new("squeezer", || Ok(Box::new(Squeezer)));
    let squares = Entrant::engine("squares", || Box::new(Searcher::new(Arc::new(SquareValues))));
    let players = vec![squeezer, squares.with_limits(Limits::depth(1))];

    let contest = Match::new(players, &Openings::random(500, 8, 0), MatchOptions::games(1000))?;
    let strength = contest.play(|_| {})?.log.standings().pairings[0].strength;
    println!("squeezer scored {} in {} games", strength.score_text(), strength.games);
    println!("that is {} Elo", strength.elo_text());
    Ok(())
}
