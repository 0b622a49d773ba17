//! The rows that a position has, in the view of each side.

use kifuforge_game::{LayoutError, Side, SparseInput, Table};

use super::bona_piece::{KINGS, PIECES, bona_pieces};
use crate::Square;
use crate::placement::{Placement, Placements};

/// The square that a side without a king is taken to have it on, in its own view.
const HOME: u16 = Square::new(5, 9).expect("it is on the board").0 as u16;

/// The inputs of a network: a row for each piece but the kings, and perhaps one for each king.
pub(crate) struct Inputs {
    pub(crate) tables: Vec<Table>,
    numbers: Vec<[u16; 2]>,
    /// The first row of the pieces, and that of the kings.
    pieces: Option<u32>,
    kings: Option<u32>,
    /// Whether the pieces have other rows for each square of the viewer's king.
    is_half_kp: bool,
}

/// One side's view of one position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct View {
    side: Side,
    /// Where the rows of its king begin among those of the pieces.
    first: u32,
}

impl Inputs {
    pub(crate) fn new(inputs: &[SparseInput]) -> Result<Inputs, LayoutError> {
        let size = |input: &SparseInput| match (input.kind(), input.squares()) {
            ("pieces", "") => Ok(usize::from(PIECES)),
            ("kings", "") => Ok(usize::from(KINGS)),
            ("half-kp", "") => Ok(Square::COUNT * usize::from(PIECES)),
            ("pieces" | "kings" | "half-kp", _) => {
                Err(LayoutError::new(format!("the input {:?} takes no `squares`", input.name())))
            }
            (kind, _) => Err(LayoutError::new(format!(
                "shogi has no input of the kind {kind:?}; it has pieces, kings and half-kp"
            ))),
        };
        let sizes = inputs.iter().map(|input| Ok((input.name(), size(input)?)));
        let tables = Table::in_a_row(sizes.collect::<Result<Vec<_>, LayoutError>>()?);
        let firsts = |of_kings: bool| {
            let own = inputs.iter().zip(&tables).filter(|it| (it.0.kind() == "kings") == of_kings);
            Vec::from_iter(own.map(|(_, table)| table.entries.start as u32))
        };
        let (pieces, kings) = (firsts(false), firsts(true));
        if pieces.len() > 1 || kings.len() > 1 {
            let reason = "a network has one input of pieces or half-kp, and one of kings at most";
            return Err(LayoutError::new(reason));
        }
        Ok(Inputs {
            numbers: bona_pieces(),
            pieces: pieces.first().copied(),
            kings: kings.first().copied(),
            is_half_kp: inputs.iter().any(|input| input.kind() == "half-kp"),
            tables,
        })
    }

    /// Appends the rows of a position, by turns in the view of the `mover` and of the other side.
    pub(crate) fn extract(&self, placements: &Placements, mover: Side, rows: &mut Vec<u32>) {
        let views = [mover, !mover].map(|side| self.view(side, placements));
        for placement in placements.0 {
            if let [Some(own), Some(other)] = views.map(|view| self.row(view, placement)) {
                rows.extend([own, other]);
            }
        }
    }

    /// In HalfKP, the rows of a piece share a factor wherever the king stands.
    pub(crate) fn factors(&self) -> Vec<Option<u32>> {
        let Some(first) = self.pieces.filter(|_| self.is_half_kp) else { return Vec::new() };
        let pieces = (0..Square::COUNT).flat_map(|_| (0..PIECES.into()).map(Some));
        let mut factors = Vec::from_iter((0..first).map(|_| None).chain(pieces));
        factors.resize(self.tables.last().map_or(0, |table| table.entries.end), None);
        factors
    }

    #[inline(always)]
    pub(super) fn view(&self, side: Side, placements: &Placements) -> View {
        if !self.is_half_kp {
            return View { side, first: 0 };
        }
        let king = placements.king(side).map(|king| self.numbers[king.index()][side.index()]);
        View { side, first: u32::from(king.map_or(HOME, |king| king - PIECES)) * u32::from(PIECES) }
    }

    /// The row that `view` has for a piece, if it has one.
    #[inline(always)]
    pub(super) fn row(&self, view: View, placement: Placement) -> Option<u32> {
        let number = self.numbers[placement.index()][view.side.index()];
        match number.checked_sub(PIECES) {
            None => Some(self.pieces? + view.first + u32::from(number)),
            Some(king) => Some(self.kings? + u32::from(king)),
        }
    }
}
