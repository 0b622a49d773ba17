use std::any::Any;
use std::sync::Arc;

use kifuforge_game::{Diagram, Game, Label, Recorder, ScoredPosition, Side};
use kifuforge_shogi::{Kind, Shogi, Square};

use super::rows::each_row;
use super::state::GameState;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{GameName, Kit, with_game};
use crate::inputs::{Dataset, Inputs, TypedDataset};
use crate::text::count;

/// A table takes no more memory than this.
const MAX_BYTES: usize = 8 << 30;

/// A table of positions in memory, with the rows that [`Scoring`](crate::Scoring) has. Clones are cheap.
#[derive(Clone)]
pub struct Positions {
    game: GameName,
    typed: Arc<dyn Any + Send + Sync>,
}

#[derive(Clone)]
pub(super) struct Row<G: Game> {
    pub(super) scored: ScoredPosition<G>,
    game: Option<u32>,
}

/// What is known of one position. Scores are for the side to move, in the game's unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PositionFacts {
    /// The number of its game, from 0. A scored position has none.
    pub game: Option<u32>,
    /// The plies before it.
    pub ply: usize,
    /// The side to move.
    pub side: Side,
    /// Its searched or exact score.
    pub label: Option<f32>,
    /// How its game ended: 1 for a win, ½ for a draw and 0 for a loss.
    pub result: Option<f32>,
    /// The final margin of its game.
    pub margin: Option<f32>,
}

impl Positions {
    /// Reads `inputs`. It is an error if the table would pass 8 GiB.
    pub fn read(inputs: impl Into<Inputs>, context: &Context) -> Result<Positions> {
        let inputs = inputs.into();
        with_game!(context.game_from([inputs.game()]), K => read::<K>(&inputs, context))
    }

    /// The positions at which `states` stand, which must all be of `game`.
    pub fn of_states(game: GameName, states: &[GameState]) -> Result<Positions> {
        with_game!(game, K => {
            let row = |state: &GameState| {
                let scored = ScoredPosition::of_game(state.typed::<K>()?.game(), None);
                Ok(Row { scored, game: None })
            };
            states.iter().map(row).collect::<Result<_>>().map(Positions::new::<K>)
        })
    }

    fn new<K: Kit>(rows: Vec<Row<K>>) -> Positions {
        Positions { game: GameName::of::<K>(), typed: Arc::new(rows) }
    }

    /// The game that they are of.
    pub fn game(&self) -> GameName {
        self.game
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        with_game!(self.game, K => self.own::<K>().len())
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The rows with these `numbers`, in that order, if it has them all.
    pub fn select(&self, numbers: &[usize]) -> Option<Positions> {
        with_game!(self.game, K => {
            let rows = numbers.iter().map(|&number| self.own::<K>().get(number).cloned());
            rows.collect::<Option<_>>().map(Positions::new::<K>)
        })
    }

    /// A game that begins at the row with this `number`.
    pub fn state(&self, number: usize) -> Option<GameState> {
        with_game!(self.game, K => {
            Some(GameState::of::<K>(Recorder::new(self.own::<K>().get(number)?.scored.position)))
        })
    }

    /// What is known of each.
    pub fn facts(&self) -> Box<dyn ExactSizeIterator<Item = PositionFacts> + '_> {
        with_game!(self.game, K => Box::new(self.own::<K>().iter().map(Row::facts)))
    }

    /// Each in the game's notation.
    pub fn notations(&self) -> Vec<String> {
        with_game!(self.game, K => {
            self.own::<K>().iter().map(|row| row.scored.position.to_string()).collect()
        })
    }

    /// The teacher's move in each, if it has one.
    pub fn moves(&self) -> Vec<Option<String>> {
        with_game!(self.game, K => {
            self.own::<K>().iter().map(|row| row.scored.taught.map(|mv| mv.to_string())).collect()
        })
    }

    /// The rows and the columns of a board, and then all boards as they are drawn, end to end. A
    /// cell is 0 if it is empty, and 1 for Black's piece or -1 for White's. In shogi it is that times
    /// the number of the piece's kind.
    pub fn cells(&self) -> ([usize; 2], Vec<i8>) {
        let sign = |side| if side == Side::Black { 1 } else { -1 };
        let mut cells = Vec::new();
        if self.game == GameName::Shogi {
            for setup in self.own::<Shogi>().iter().map(|row| row.scored.position.setup()) {
                let pieces = Square::as_drawn().map(|square| setup.on(square));
                cells.extend(pieces.map(|it| it.map_or(0, |it| sign(it.side()) * it.kind() as i8)));
            }
        } else {
            with_game!(self.game, K => for row in self.own::<K>() {
                let pieces = row.scored.game().grid().cells.into_iter();
                cells.extend(pieces.map(|piece| piece.map_or(0, |piece| sign(piece.side))));
            });
        }
        (with_game!(self.game, K => [K::ROWS.len(), K::COLUMNS.len()]), cells)
    }

    /// In shogi, for each position and each side, how many of each of the seven kinds are in hand.
    pub fn hands(&self) -> Result<Vec<u8>> {
        let of_row = |row: &Row<Shogi>| {
            let setup = row.scored.position.setup();
            Side::BOTH.map(|side| std::array::from_fn(|at| setup.in_hand(side, Kind::ALL[at])))
        };
        let hands: Vec<[[u8; 7]; 2]> = self.rows::<Shogi>()?.iter().map(of_row).collect();
        Ok(hands.into_flattened().into_flattened())
    }

    /// A dataset that has them as scored positions.
    pub fn to_dataset(&self) -> Result<Dataset> {
        with_game!(self.game, K => {
            let mut dataset = TypedDataset::<K>::new();
            self.own::<K>().iter().try_for_each(|row| dataset.scored.push(&row.scored, ""))?;
            Ok(Dataset::new::<K>(dataset))
        })
    }

    pub(super) fn rows<G: Game>(&self) -> Result<&[Row<G>]> {
        self.game.require::<G>("the table of positions").map(|()| self.own())
    }

    fn own<G: Game>(&self) -> &[Row<G>] {
        self.typed.downcast_ref::<Vec<_>>().expect("a table is of its own game")
    }
}

fn read<K: Kit>(inputs: &Inputs, context: &Context) -> Result<Positions> {
    let (mut rows, most) = (Vec::new(), MAX_BYTES / size_of::<Row<K>>());
    each_row::<K>(inputs, context, &mut |_, scored, game| {
        if rows.len() == most {
            let refusal = Error::new(format!("a table holds at most {} positions", count(most)));
            return Err(refusal.at(inputs.name()).hint("training and its batches take any number"));
        }
        rows.push(Row { scored, game: game.map(|game| game as u32) });
        Ok(())
    })?;
    Ok(Positions::new(rows))
}

impl<G: Game> Row<G> {
    fn facts(&self) -> PositionFacts {
        let Row { ref scored, game } = *self;
        PositionFacts {
            game,
            ply: scored.ply(),
            side: scored.game().side(),
            label: scored.label.map(Label::score).map(|label| G::UNIT.of(label)),
            result: scored.result.map(|result| 0.5 + 0.5 * result.points().signum() as f32),
            margin: scored.margin().map(|margin| G::UNIT.of(margin)),
        }
    }
}
