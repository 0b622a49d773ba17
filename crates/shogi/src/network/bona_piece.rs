//! The numbers that Bonanza and its successors give to a piece in a place.

use kifuforge_game::Side;

use crate::placement::Placement;
use crate::{Kind, Piece, Square};

/// The numbers below this are those of pieces in hand and on the board, and the kings' follow.
/// A piece that the position lacks has 0.
pub(super) const PIECES: u16 = 1548;
pub(super) const KINGS: u16 = 2 * Square::COUNT as u16;
pub(crate) const NUMBERS: usize = (PIECES + KINGS) as usize;

/// The number of each placement in the view of each side. White sees the board turned round.
pub(crate) fn bona_pieces() -> Vec<[u16; 2]> {
    use Kind::*;
    let (mut for_black, mut next) = (vec![0; Placement::COUNT], 1);
    for kind in [Pawn, Lance, Knight, Silver, Gold, Bishop, Rook] {
        for side in Side::BOTH {
            for before in 0..kind.in_a_set() {
                for_black[Placement::in_hand(side, kind, before).index()] =
                    next + u16::from(before);
            }
            // One number after each hand is unused, but for the last.
            next += u16::from(kind.in_a_set()) + 1;
        }
    }
    next -= 1;
    for kind in [Pawn, Lance, Knight, Silver, Gold, Bishop, Horse, Rook, Dragon, King] {
        for side in Side::BOTH {
            for square in Square::all() {
                for_black[Placement::on_board(Piece::new(side, kind), square).index()] = next;
                next += 1;
            }
        }
    }
    let in_views = |place: Placement| [place, place.turned()].map(|seen| for_black[seen.index()]);
    (0..Placement::COUNT as u16).map(Placement).map(in_views).chain([[0; 2]]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_are_those_of_other_engines() {
        let (numbers, corner) = (bona_pieces(), Square::new(1, 1).unwrap());
        let held = |kind, before| numbers[Placement::in_hand(Side::Black, kind, before).index()];
        assert_eq!([held(Kind::Pawn, 0), held(Kind::Gold, 3)], [[1, 20], [72, 77]]);
        assert_eq!(held(Kind::Rook, 1), [86, 89]);

        let placed =
            |kind| numbers[Placement::on_board(Piece::new(Side::Black, kind), corner).index()];
        assert_eq!([placed(Kind::Pawn), placed(Kind::PromotedPawn)], [[90, 251], [738, 899]]);
        assert_eq!(placed(Kind::King), [PIECES, PIECES + KINGS - 1]);
        assert_eq!(numbers[Placement::ABSENT.index()], [0, 0]);
    }
}
