//! Which squares a piece reaches, told from the board alone.
//!
//! A move generator answers faster, but takes longer to set up than a position of training data
//! takes to read.

use kifuforge_game::Side;

use crate::{Kind, Piece, Setup, Square};

/// The steps in file and rank, as Black makes them: three forward, two sideways, three back, and
/// the knight's two. A set of them has a bit for each.
const STEPS: [(i8, i8); 10] =
    [(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0), (0, 1), (-1, 1), (1, 1), (-1, -2), (1, -2)];

const FORWARD: u16 = 0b1;
const STRAIGHT: u16 = 0b0011_1001;
const DIAGONAL: u16 = 0b1100_0110;
const GOLD: u16 = 0b0011_1111;
const JUMPS: u16 = 0b11 << 8;

/// The steps that `kind` makes once, and those of them that it may repeat.
const fn steps_of(kind: Kind) -> (u16, u16) {
    match kind {
        Kind::Pawn => (FORWARD, 0),
        Kind::Lance => (FORWARD, FORWARD),
        Kind::Knight => (JUMPS, 0),
        Kind::Silver => (FORWARD | DIAGONAL, 0),
        Kind::Bishop => (DIAGONAL, DIAGONAL),
        Kind::Rook => (STRAIGHT, STRAIGHT),
        Kind::King => (STRAIGHT | DIAGONAL, 0),
        Kind::Horse => (STRAIGHT | DIAGONAL, DIAGONAL),
        Kind::Dragon => (STRAIGHT | DIAGONAL, STRAIGHT),
        _ => (GOLD, 0),
    }
}

/// [`steps_of`] by the side that attacks and by the code of a piece. Another side's have none.
const STEPS_BY_CODE: [[(u16, u16); 32]; 2] = {
    let (mut table, mut index) = ([[(0, 0); 32]; 2], 0);
    while index < 2 * Kind::ALL.len() {
        let (side, kind) = (Side::BOTH[index % 2], Kind::ALL[index / 2]);
        table[side.index()][Piece::new(side, kind).code() as usize] = steps_of(kind);
        index += 1;
    }
    table
};

/// By a square and a step of Black's: how many squares lie behind it before the edge.
const ROOM_BEHIND: [[u8; STEPS.len()]; Square::COUNT] = {
    let (mut table, mut index) = ([[0; STEPS.len()]; Square::COUNT], 0);
    while index < Square::COUNT * STEPS.len() {
        let (square, step) = (index / STEPS.len(), index % STEPS.len());
        let (mut file, mut rank) = ((square / 9) as i8, (square % 9) as i8);
        while let (0..9, 0..9) = (file - STEPS[step].0, rank - STEPS[step].1) {
            (file, rank) = (file - STEPS[step].0, rank - STEPS[step].1);
            table[square][step] += 1;
        }
        index += 1;
    }
    table
};

impl Setup {
    /// Whether the king of `side` is attacked. A side without a king is never in check.
    pub(crate) fn is_in_check(&self, side: Side) -> bool {
        let king = self.squares_of(Piece::new(side, Kind::King).code());
        king != 0 && self.attackers(Square(king.trailing_zeros() as u8), !side) != 0
    }

    /// The squares of the pieces of `side` that reach `target`, as a bit for each.
    pub(crate) fn attackers(&self, target: Square, side: Side) -> u128 {
        // White's steps are Black's with the board turned round.
        let (seen, sign) = if side == Side::Black { (target, 1) } else { (target.turned(), -1) };
        let mut found = 0;
        for (step, (&(files, ranks), room)) in
            STEPS.iter().zip(ROOM_BEHIND[seen.index()]).enumerate()
        {
            let mut place = target.0;
            for distance in 0..room {
                place = place.wrapping_add_signed(-sign * (9 * files + ranks));
                let Some(piece) = self.on(Square(place)) else { continue };
                let (near, far) = STEPS_BY_CODE[side.index()][usize::from(piece.code() & 31)];
                if (if distance == 0 { near } else { far }) >> step & 1 == 1 {
                    found |= 1 << place;
                }
                break;
            }
        }
        found
    }
}
