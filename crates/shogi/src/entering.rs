//! How a king that has entered the other side's camp wins.

use kifuforge_game::Side;

use crate::board::{Bitboard, Board};
use crate::{Kind, Setup, Square};

/// The points of all pieces of a set.
const ALL_POINTS: u32 = 54;

/// The rule for entering kings (nyūgyoku).
///
/// To declare a win by points, a side must have its king and ten more pieces in the promotion zone
/// and not be in check. Those pieces and its hand count: a rook or a bishop 5, any other 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("impasse", "jishogi"))]
pub enum EnteringKingRule {
    /// Entering wins nothing.
    None,
    /// The 24-point rule: a declaration wins with 31 points.
    Points24,
    /// The same, with the pieces that a handicap has removed counted for White.
    Points24Handicap,
    /// The 27-point rule: a declaration wins with 28 points for Black and 27 for White.
    #[default]
    Points27,
    /// The same, with the pieces that a handicap has removed counted for White.
    Points27Handicap,
    /// A king that reaches the square on which the other king begins has won.
    Try,
}

impl EnteringKingRule {
    /// Whether the side to move may declare a win, if it is not in check.
    #[inline(always)]
    pub(crate) fn allows_declaration(self, setup: &Setup, board: &Board) -> bool {
        let has_entered = |king: Square| Bitboard::zone(setup.side).has(king);
        board.king(setup.side).is_some_and(has_entered) && self.has_the_points(setup, board)
    }

    /// Whether the king of `side` has won by the try rule.
    #[inline(always)]
    pub(crate) fn is_won_by_try(self, side: Side, board: &Board) -> bool {
        let is_goal = |king: Square| king.file() == 5 && king.rank_for(side) == 1;
        self == EnteringKingRule::Try && board.king(side).is_some_and(is_goal)
    }

    fn has_the_points(self, setup: &Setup, board: &Board) -> bool {
        use EnteringKingRule::*;
        let side = setup.side;
        let needed = match self {
            None | Try => return false,
            Points24 | Points24Handicap => 31,
            Points27 | Points27Handicap => 28 - side.index() as u32,
        };
        let points = |side, squares: Bitboard| {
            let pieces = board.side(side) & squares & !board.kind(Kind::King);
            let held = |kind| u32::from(setup.in_hand(side, kind));
            let majors = (pieces & board.majors()).size() + held(Kind::Rook) + held(Kind::Bishop);
            pieces.size() + Kind::IN_HAND.map(held).iter().sum::<u32>() + 4 * majors
        };
        let removed = match (self, side) {
            (Points24Handicap | Points27Handicap, Side::White) => {
                ALL_POINTS - points(side, Bitboard::ALL) - points(!side, Bitboard::ALL)
            }
            _ => 0,
        };
        let zone = Bitboard::zone(side);
        (board.side(side) & zone).size() > 10 && points(side, zone) + removed >= needed
    }
}
