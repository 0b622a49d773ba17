//! What pages show of a pair model. Much of a piece's worth lies in its pairs, so it is measured by
//! removing the piece.

use kifuforge_game::{Insight, Side, Stake, Subject};

use super::Pairs;
use crate::{Kind, Position};

impl Insight for Pairs {
    const STRIDE: usize = 5;
    const STAKES_NOTE: &'static str = "How far its owner's score falls if it is removed, which \
                                       includes its weights with every other piece.";

    fn stakes(&Position(setup): &Position) -> Vec<Stake<Position>> {
        let mut stakes = Vec::new();
        let mut add = |subject, owner, without: crate::Setup| {
            let share = if owner == setup.side { 1.0 } else { -1.0 };
            // Taking a piece away may open a check on the side that is not to move.
            stakes.extend(without.checked().map(|without| Stake::new(subject, without, share)));
        };
        let name = |kind: Kind| format!("{} {kind}", kind.kanji());
        for (square, piece) in setup.pieces().filter(|(_, piece)| piece.kind() != Kind::King) {
            let mut without = setup;
            without.put(square, None);
            add(Subject::OnBoard(name(piece.kind())), piece.side(), without);
        }
        for side in Side::BOTH {
            for kind in Kind::IN_HAND.into_iter().filter(|&kind| setup.in_hand(side, kind) > 0) {
                let mut without = setup;
                without.hands[side.index()][kind.index()] -= 1;
                add(Subject::InHand(name(kind)), side, without);
            }
        }
        stakes
    }
}
