//! The material balance, and the evaluator that counts nothing else.

use kifuforge_game::{Evaluator, Score};

use crate::rules::Step;
use crate::values::VALUES;
use crate::{Kind, Played, Setup, Shogi};

/// What each kind is worth on the board and in hand.
#[derive(Clone, Copy)]
pub(crate) struct Values {
    pub(crate) on_board: [i32; 14],
    pub(crate) in_hand: [i32; 7],
}

impl Values {
    const FIXED: Values = Values { on_board: VALUES, in_hand: *VALUES.first_chunk().unwrap() };

    /// Black's material less White's.
    pub(crate) fn balance(&self, setup: &Setup) -> i32 {
        let leads = Leads::of(setup);
        let sum = |leads: &[i32], values: &[i32]| {
            leads.iter().zip(values).map(|(n, v)| n * v).sum::<i32>()
        };
        sum(&leads.on_board, &self.on_board) + sum(&leads.in_hand, &self.in_hand)
    }

    /// What `step` adds to the balance of its mover.
    #[inline]
    pub(crate) fn gain(&self, step: Step) -> i32 {
        let on_board = |kind: Kind| self.on_board[kind.index()];
        let taken = |kind: Kind| on_board(kind) + self.in_hand[kind.unpromoted().index()];
        let before = step
            .mv
            .dropped()
            .map_or(on_board(step.moved.kind()), |kind| self.in_hand[kind.index()]);
        on_board(step.landed().kind()) - before
            + step.captured.map_or(0, |piece| taken(piece.kind()))
    }
}

/// How many more of each kind Black has than White.
pub(crate) struct Leads {
    pub(crate) on_board: [i32; 14],
    pub(crate) in_hand: [i32; 7],
}

impl Leads {
    pub(crate) fn of(setup: &Setup) -> Leads {
        let mut on_board = [0; 14];
        for (_, piece) in setup.pieces().filter(|(_, piece)| piece.kind() != Kind::King) {
            on_board[piece.kind().index()] += Score::POINT.for_side(piece.side()).points();
        }
        let [black, white] = setup.hands;
        Leads {
            on_board,
            in_hand: std::array::from_fn(|kind| i32::from(black[kind]) - i32::from(white[kind])),
        }
    }
}

/// The player `material`: it counts pieces at fixed values, on the board and in hand alike.
#[derive(Clone, Copy, Debug, Default)]
pub struct Material;

impl Evaluator<Shogi> for Material {
    /// The balance for the side to move.
    type State = Score;

    fn state(&self, game: &Shogi) -> Score {
        Score::new(Values::FIXED.balance(&game.setup)).for_side(game.setup.side)
    }

    #[inline]
    fn advance(&self, before: &Score, _game: &Shogi, played: &Played) -> Score {
        -(*before + Score::new(played.step.map_or(0, |step| Values::FIXED.gain(step))))
    }

    #[inline]
    fn score(&self, state: &Score, _game: &Shogi) -> Score {
        *state
    }
}
