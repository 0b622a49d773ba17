//! What the templates need to know of a game.

use kifuforge_game::{Diagram, Unit};

use crate::board::Board;

/// A game's constants as plain data.
#[derive(Clone, Copy)]
pub(crate) struct GameFacts {
    pub(crate) name: &'static str,
    pub(crate) unit: Unit,
    pub(crate) plies_per_phase: usize,
    pub(crate) piece_name: &'static str,
    pub(crate) board: Board,
}

impl GameFacts {
    pub(crate) fn of<G: Diagram>() -> GameFacts {
        GameFacts {
            name: G::NAME,
            unit: G::UNIT,
            plies_per_phase: G::PLIES_PER_PHASE,
            piece_name: G::PIECE_NAME,
            board: Board::of::<G>(),
        }
    }
}
