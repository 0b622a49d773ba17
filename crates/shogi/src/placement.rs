//! A number for each piece in each place, which features are made of.

use kifuforge_game::Side;

use crate::{Kind, Piece, Setup, Square};

/// Promoted minor pieces move as golds do, and count as golds here. Kings come first.
const CLASSES: [u8; 14] = [1, 2, 3, 4, 6, 7, 5, 0, 5, 5, 5, 5, 8, 9];
const ON_BOARD: usize = 10 * 2 * Square::COUNT;

/// The placement of each piece on the first square, by its code.
const FIRST_ON_BOARD: [u16; 32] = {
    let (mut firsts, mut kind) = ([0; 32], 0);
    while kind < CLASSES.len() {
        firsts[kind + 1] = CLASSES[kind] as u16 * 2 * Square::COUNT as u16;
        firsts[kind + 17] = firsts[kind + 1] + Square::COUNT as u16;
        kind += 1;
    }
    firsts
};

/// Where the pieces of each kind begin among the 38 that one hand can hold.
const FIRST_HELD: [u8; 7] = [0, 18, 22, 26, 30, 32, 34];
const HELD: usize = 38;

/// A piece on a square, or the nth piece of a kind in a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Placement(pub(crate) u16);

/// A [`Placement`] taken apart. A `role` is twice the class or the held kind, and 1 for White.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Parts {
    OnBoard { role: usize, square: Square },
    InHand { role: usize },
}

impl Placement {
    pub(crate) const COUNT: usize = ON_BOARD + 2 * HELD;
    /// The placements of the kings are those below this.
    pub(crate) const KINGS: usize = 2 * Square::COUNT;
    /// Stands in for the pieces that a handicap or a problem lacks.
    pub(crate) const ABSENT: Placement = Placement(Placement::COUNT as u16);

    #[inline]
    pub(crate) fn on_board(piece: Piece, square: Square) -> Placement {
        Placement(FIRST_ON_BOARD[usize::from(piece.code()) % 32] + u16::from(square.0))
    }

    /// The piece that a hand has once it holds more than `before` of its kind.
    #[inline]
    pub(crate) fn in_hand(side: Side, kind: Kind, before: u8) -> Placement {
        Placement(
            (ON_BOARD + side.index() * HELD) as u16 + u16::from(FIRST_HELD[kind.index()] + before),
        )
    }

    fn of_role(role: usize, square: Square) -> Placement {
        Placement((role * Square::COUNT + square.index()) as u16)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn parts(self) -> Parts {
        let Some(held) = self.index().checked_sub(ON_BOARD) else {
            let square = Square((self.index() % Square::COUNT) as u8);
            return Parts::OnBoard { role: self.index() / Square::COUNT, square };
        };
        let kind = FIRST_HELD.partition_point(|&first| usize::from(first) <= held % HELD) - 1;
        Parts::InHand { role: kind * 2 + held / HELD }
    }

    /// With left and right swapped.
    pub(crate) fn mirrored(self) -> Placement {
        match self.parts() {
            Parts::OnBoard { role, square } => Placement::of_role(role, square.mirrored()),
            Parts::InHand { .. } => self,
        }
    }

    /// With the colours swapped and the board turned round.
    pub(crate) fn turned(self) -> Placement {
        match self.parts() {
            Parts::OnBoard { role, square } => Placement::of_role(role ^ 1, square.turned()),
            Parts::InHand { role } if role % 2 == 0 => Placement(self.0 + HELD as u16),
            Parts::InHand { .. } => Placement(self.0 - HELD as u16),
        }
    }
}

/// The placements of all 40 pieces, in no order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placements(pub(crate) [Placement; 40]);

impl Placements {
    pub(crate) fn of(setup: &Setup) -> Placements {
        // An empty square is written too and then overwritten, which spares a branch.
        let (mut all, mut count) = ([Placement::ABSENT; 64], 0);
        for (square, piece) in (0..).zip(setup.board) {
            let first = FIRST_ON_BOARD[usize::from(piece.map_or(0, Piece::code)) % 32];
            all[count % 64] = Placement(first + square);
            count += usize::from(piece.is_some());
        }
        all[count % 64] = Placement::ABSENT;
        for side in Side::BOTH {
            for kind in Kind::IN_HAND {
                for before in 0..setup.in_hand(side, kind) {
                    all[count % 64] = Placement::in_hand(side, kind, before);
                    count += 1;
                }
            }
        }
        Placements(*all.first_chunk().expect("there is room for all"))
    }

    /// A bit for each piece that has another placement in `before`.
    #[inline(always)]
    pub(crate) fn changed_from(&self, before: &Placements) -> u64 {
        let (mut differs, mut bits) = ([0; 40], 0);
        for (differs, (now, before)) in differs.iter_mut().zip(self.0.iter().zip(&before.0)) {
            *differs = u8::from(now != before);
        }
        for &eight in differs.as_chunks().0.iter().rev() {
            // The product gathers the lowest bit of each byte in the highest byte.
            bits = bits << 8 | u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        }
        bits
    }

    /// The placement of the king of `side`, if it has one.
    #[inline(always)]
    pub(crate) fn king(&self, side: Side) -> Option<Placement> {
        let first = (side.index() * Square::COUNT) as u16;
        let square = self.0.iter().fold(u16::MAX, |least, it| least.min(it.0.wrapping_sub(first)));
        (usize::from(square) < Square::COUNT).then(|| Placement(first + square))
    }

    /// Moves a piece from `old`, where one must be, to `new`.
    #[inline]
    pub(crate) fn replace(&mut self, old: Placement, new: Placement) {
        // Without a branch this is three vector operations.
        self.0.iter_mut().for_each(|place| *place = if *place == old { new } else { *place });
    }

    #[inline]
    pub(crate) fn has(&self, placement: Placement) -> bool {
        self.0.iter().fold(false, |found, &place| found | (place == placement))
    }

    pub(crate) fn present(&self) -> impl Iterator<Item = Placement> + Clone {
        self.0.iter().copied().filter(|&place| place != Placement::ABSENT)
    }
}
