//! What a piece attacks, from tables that are filled at compile time.
//!
//! Sliding pieces use kindergarten bitboards: the seven inner squares of a line make an index, and
//! one small table for all lines says how far the piece gets.

use kifuforge_game::Side;

use super::bitboard::{Bitboard, FILE};
use crate::{Kind, Piece, Square};

/// Runs `$body` for each `$index` below `$end`, as a constant cannot use `for`.
macro_rules! each {
    ($index:ident < $end:expr => $body:block) => {
        let mut $index = 0;
        while $index < $end {
            $body
            $index += 1;
        }
    };
}

/// The steps in file and rank, as Black sees them. Those four apart are opposite.
const DIRECTIONS: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
/// The direction between two squares that are on no line.
const UNALIGNED: u8 = 8;

/// By [`Kind::index`], a bit for each direction in which it steps, and for each in which it slides.
const GAITS: [(u8, u8); 14] = {
    const GOLD: (u8, u8) = (0b1101_0111, 0);
    let (diagonals, straights) = (0b1010_1010, 0b0101_0101);
    let [pawn, lance, knight, silver] = [(1, 0), (0, 1), (0, 0), (diagonals | 1, 0)];
    let [bishop, rook, king] = [(0, diagonals), (0, straights), (0xff, 0)];
    let [horse, dragon] = [(straights, diagonals), (diagonals, straights)];
    [pawn, lance, knight, silver, bishop, rook, GOLD, king, GOLD, GOLD, GOLD, GOLD, horse, dragon]
};

/// The squares that up to `steps` equal steps from `square` land on.
const fn walk(square: usize, (files, ranks): (i32, i32), steps: i32) -> u128 {
    let mut bits = 0;
    each!(step < steps => {
        let file = square as i32 / 9 + files * (step + 1);
        let rank = square as i32 % 9 + ranks * (step + 1);
        if 0 <= file && file < 9 && 0 <= rank && rank < 9 {
            bits |= 1 << (9 * file + rank);
        }
    });
    bits
}

/// By square and direction. [`UNALIGNED`] has an empty ray.
static RAYS: [[u128; 9]; Square::COUNT] = {
    let mut rays = [[0; 9]; Square::COUNT];
    each!(square < Square::COUNT => {
        each!(direction < 8 => {
            rays[square][direction] = walk(square, DIRECTIONS[direction], 8);
        });
    });
    rays
};

/// The direction from one square to another.
static BEARINGS: [[u8; Square::COUNT]; Square::COUNT] = {
    let mut bearings = [[UNALIGNED; Square::COUNT]; Square::COUNT];
    each!(from < Square::COUNT => {
        each!(direction < 8 => {
            let mut ray = RAYS[from][direction];
            while ray != 0 {
                bearings[from][ray.trailing_zeros() as usize] = direction as u8;
                ray &= ray - 1;
            }
        });
    });
    bearings
};

/// What each piece attacks on an empty board, by square and by [`Piece::code`].
static REACH: [[u128; 32]; Square::COUNT] = {
    let mut reach = [[0; 32]; Square::COUNT];
    each!(square < Square::COUNT => {
        each!(direction < 8 => {
            let (step, ray) = (walk(square, DIRECTIONS[direction], 1), RAYS[square][direction]);
            each!(piece < 28 => {
                let (side, kind) = (piece / 14, piece % 14);
                let (steps, slides) = GAITS[kind];
                let bit = 1 << ((direction + 4 * side) % 8);
                reach[square][Piece::new(Side::BOTH[side], Kind::ALL[kind]).code() as usize] |=
                    if slides & bit != 0 { ray } else if steps & bit != 0 { step } else { 0 };
            });
        });
        each!(side < 2 => {
            let ranks = if side == 0 { -2 } else { 2 };
            reach[square][Piece::new(Side::BOTH[side], Kind::Knight).code() as usize] =
                walk(square, (1, ranks), 1) | walk(square, (-1, ranks), 1);
        });
    });
    reach
};

/// Of nine squares in a row, those that a slider attacks, by its place and the inner seven.
static SLIDES: [[u16; 128]; 9] = {
    let mut slides = [[0; 128]; 9];
    each!(place < 9 => {
        each!(inner < 128 => {
            each!(target < 9 => {
                let (low, high) = if place < target { (place, target) } else { (target, place) };
                if low != high && (inner << 1) & ((1 << high) - (2 << low)) == 0 {
                    slides[place][inner] |= 1 << target;
                }
            });
        });
    });
    slides
};

/// [`SLIDES`] across the files, with each file whole.
static FILLS: [[u128; 128]; 9] = {
    let mut fills = [[0; 128]; 9];
    each!(place < 9 => {
        each!(inner < 128 => {
            each!(file < 9 => {
                if SLIDES[place][inner] >> file & 1 == 1 {
                    fills[place][inner] |= FILE << (9 * file);
                }
            });
        });
    });
    fills
};

/// A rank or a diagonal through a square.
#[derive(Clone, Copy)]
struct Line {
    squares: u128,
    /// Those on the seven inner files, whose 63 squares fit one word.
    inner: u64,
    /// Multiplying by it gathers the inner squares in the top seven bits, in the order of files.
    gather: u64,
}

/// By square: a diagonal, the rank and the other diagonal.
static LINES: [[Line; 3]; Square::COUNT] = {
    let mut lines = [[Line { squares: 0, inner: 0, gather: 0 }; 3]; Square::COUNT];
    each!(square < Square::COUNT => {
        each!(line < 3 => {
            let squares = RAYS[square][line + 1] | RAYS[square][line + 5];
            let (inner, mut gather) = ((squares >> 9) as u64 & u64::MAX >> 1, 0);
            each!(bit < 63 => {
                if inner >> bit & 1 == 1 {
                    gather |= 1 << (57 + bit / 9 - bit);
                }
            });
            lines[square][line] = Line { squares, inner, gather };
        });
    });
    lines
};

#[inline(always)]
fn along(line: usize, square: Square, occupied: Bitboard) -> Bitboard {
    let Line { squares, inner, gather } = LINES[square.index()][line];
    let index = ((occupied.0 >> 9) as u64 & inner).wrapping_mul(gather) >> 57;
    Bitboard(FILLS[square.index() / 9][index as usize] & squares)
}

#[inline(always)]
fn diagonals(square: Square, occupied: Bitboard) -> Bitboard {
    along(0, square, occupied) | along(2, square, occupied)
}

#[inline(always)]
fn rank(square: Square, occupied: Bitboard) -> Bitboard {
    along(1, square, occupied)
}

#[inline(always)]
fn file(square: Square, occupied: Bitboard) -> Bitboard {
    let (rank, top) = (square.index() % 9, square.index() / 9 * 9);
    let inner = (occupied.0 >> (top + 1)) as usize % 128;
    Bitboard(u128::from(SLIDES[rank][inner]) << top)
}

/// What `piece` attacks from `square` on an empty board.
#[inline(always)]
pub(crate) fn reach(piece: Piece, square: Square) -> Bitboard {
    Bitboard(REACH[square.index()][usize::from(piece.code() % 32)])
}

/// What `piece` attacks from `square`, up to the first `occupied` square of each line.
#[inline(always)]
pub(crate) fn attacks(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    let near = || reach(Piece::new(Side::Black, Kind::King), square);
    let open = match piece.kind() {
        Kind::Lance => file(square, occupied),
        Kind::Bishop | Kind::Horse => diagonals(square, occupied) | near(),
        Kind::Rook | Kind::Dragon => file(square, occupied) | rank(square, occupied) | near(),
        _ => return reach(piece, square),
    };
    reach(piece, square) & open
}

/// The squares from beside `from` to the edge, in the direction of `toward`. There are none if the
/// two are on no line.
#[inline(always)]
pub(crate) fn ray_through(from: Square, toward: Square) -> Bitboard {
    Bitboard(RAYS[from.index()][usize::from(BEARINGS[from.index()][toward.index()])])
}

/// The squares strictly between two on a line.
#[inline(always)]
pub(crate) fn between(first: Square, second: Square) -> Bitboard {
    let direction = usize::from(BEARINGS[first.index()][second.index()]);
    Bitboard(RAYS[first.index()][direction] & RAYS[second.index()][(direction + 4) % 8])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slider_attacks_what_it_reaches_with_nothing_between() {
        let mut noise = 1_u128;
        for square in Square::all().flat_map(|square| [square; 200]) {
            noise = noise.wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645).wrapping_add(1);
            let occupied = Bitboard(noise >> 47 & noise >> 20);
            for piece in
                Side::BOTH.into_iter().flat_map(|side| Kind::ALL.map(|kind| Piece::new(side, kind)))
            {
                let open = reach(piece, square).filter(|&to| !between(square, to).meets(occupied));
                assert!(open.eq(attacks(piece, square, occupied)), "{piece:?} on {square}");
            }
        }
    }
}
