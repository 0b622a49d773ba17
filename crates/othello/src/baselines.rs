//! Two evaluators with fixed weights, to measure learned ones against. Their scores are on
//! scales of their own, not in discs.

use kifuforge_game::{Evaluator, Game, Score};

use crate::terms::classic;
use crate::{Board, Othello, Square, Squares};

/// Weighs each disc by its square alone: the player `squares`.
#[derive(Clone, Copy, Debug, Default)]
pub struct SquareValues;

/// Weighs mobility, stable discs, wings, C-squares, X-squares and openness: the player `classic`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

const QUARTER: [[i32; 4]; 4] =
    [[100, -10, 0, -1], [-10, -30, -5, -5], [0, -5, 0, -1], [-1, -5, -1, -1]];

fn classic_estimate(board: Board) -> i32 {
    67 * board.moves().count_ones() as i32 + 101 * classic::stable(board)
        - 308 * classic::wings(board)
        - 552 * classic::c_squares(board)
        - 449 * classic::x_squares(board)
        - 13 * classic::openness(board)
}

/// Puts a won game above any estimate, and a wider win above a narrow one.
fn outranking(outcome: Score) -> Score {
    Score::new(outcome.points().signum() * 20_000) + outcome
}

impl Evaluator<Othello> for SquareValues {
    type State = ();

    fn state(&self, _game: &Othello) {}

    fn score(&self, _state: &(), game: &Othello) -> Score {
        let from_rim = |line: usize| line.min(7 - line);
        let value = |square: Square| QUARTER[from_rim(square.row())][from_rim(square.column())];
        let sum = |discs: u64| Squares::of(discs).map(value).sum::<i32>();
        let estimate = || Score::new(sum(game.board().mover()) - sum(game.board().opponent()));
        game.outcome().map_or_else(estimate, outranking)
    }

    fn ending(&self, outcome: Score) -> Score {
        outranking(outcome)
    }
}

impl Evaluator<Othello> for Classic {
    type State = ();

    fn state(&self, _game: &Othello) {}

    fn score(&self, _state: &(), game: &Othello) -> Score {
        let estimate = || Score::new(classic_estimate(game.board()));
        game.outcome().map_or_else(estimate, outranking)
    }

    fn ending(&self, outcome: Score) -> Score {
        outranking(outcome)
    }
}
