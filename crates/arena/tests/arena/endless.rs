//! A game that only its ply limit ends.

use kifuforge_arena::{Entrant, Match, MatchOptions, Openings};
use kifuforge_game::{Game, Score, Side, Unit, Verdict};
use kifuforge_tictactoe::{Cell, TicTacToe};

/// It counts plies, and borrows its notation from tic-tac-toe.
#[derive(Clone, Debug)]
struct Endless(usize);

impl Game for Endless {
    const NAME: &'static str = "endless";
    const UNIT: Unit = TicTacToe::UNIT;
    const PLIES_PER_PHASE: usize = 10;
    const PLY_LIMIT: usize = 25;

    type Position = TicTacToe;
    type Move = Cell;
    type Moves = <TicTacToe as Game>::Moves;
    type Undo = ();

    fn start() -> Self {
        Endless(0)
    }

    fn from_position(_: TicTacToe) -> Self {
        Endless(0)
    }

    fn position(&self) -> TicTacToe {
        TicTacToe::start()
    }

    fn side(&self) -> Side {
        Side::BOTH[self.0 % 2]
    }

    fn ply(&self) -> usize {
        self.0
    }

    fn moves(&self) -> Self::Moves {
        self.position().moves()
    }

    fn play(&mut self, _: Cell) {
        self.0 += 1;
    }

    fn undo(&mut self, (): ()) {
        self.0 -= 1;
    }

    fn outcome(&self) -> Option<Score> {
        None
    }

    fn key(&self) -> u64 {
        0
    }
}

#[test]
fn a_game_is_drawn_at_the_ply_limit() {
    let players = vec![Entrant::<Endless>::random(); 2];
    let contest = Match::new(players, &Openings::random(1, 2, 0), MatchOptions::games(4));
    let log = contest.unwrap().play(|_| {}).unwrap().log;
    let result = &log.standings().pairings[0];
    assert_eq!((result.draws, result.margin), (4, None));
    let record = &log.records::<Endless>().unwrap()[0];
    assert_eq!((record.turns().len(), record.verdict()), (25, Some(Verdict::DRAW)));
}
