//! The two Huffman codes in which other trainers keep a position in 32 bytes.
//!
//! From the lowest bit of the first byte on: a bit for White's turn, and seven for the square of
//! each king. Each other square follows, from 1a down the files: a 0 if it is empty, and else the
//! word of its piece. The pieces in hand come next, and last those that are out of play. A piece
//! off the board takes one bit less than on it, so a whole set always makes 256 bits.

use kifuforge_game::Side;

use crate::{Kind, Piece, Position, Setup, Square};

/// A way to keep a position in 32 bytes.
///
/// ```
/// use kifuforge_shogi::{HuffmanCode, Position};
///
/// let bytes = HuffmanCode::PackedSfen.encode(&Position::start()).unwrap();
/// assert_eq!(HuffmanCode::PackedSfen.decode(&bytes), Some(Position::start().setup()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HuffmanCode {
    /// YaneuraOu's, in PackedSfenValue.
    #[doc(alias = "psv")]
    PackedSfen,
    /// Apery's and dlshogi's, in hcpe and hcpe3.
    #[doc(alias("hcp", "hcpe"))]
    HuffmanCodedPos,
}

/// The order in which hands are written.
const KINDS: [Kind; 7] =
    [Kind::Pawn, Kind::Lance, Kind::Knight, Kind::Silver, Kind::Gold, Kind::Bishop, Kind::Rook];

/// For each of [`KINDS`] its words on the board, in hand and out of play, with the first bit on the
/// left. `w` is 1 for White's piece, and `p` for a promoted one.
type Words = [[&'static str; 3]; 7];

static PACKED_SFEN: Tables = Tables::of([
    ["10pw", "00w", "010"],
    ["1100pw", "1000w", "10010"],
    ["1101pw", "1010w", "10110"],
    ["1110pw", "1100w", "11010"],
    ["11110w", "1110w", "11011"],
    ["111110pw", "111100w", "1111010"],
    ["111111pw", "111110w", "1111110"],
]);

static HUFFMAN_CODED_POS: Tables = Tables::of([
    ["10wp", "00w", "010"],
    ["1100wp", "1000w", "10010"],
    ["1110wp", "1100w", "11010"],
    ["1101wp", "1010w", "10110"],
    ["11110w", "1110w", "10111"],
    ["111110wp", "111110w", "1111000"],
    ["111111wp", "111111w", "1111010"],
]);

const BITS: usize = 256;
const HEADER_BITS: usize = 15;

/// The pieces of a set besides the kings.
const PIECES: usize = 38;

/// Stands for the owner of a piece that is out of play.
const NOBODY: usize = 2;

/// The bits of a word, the first one lowest, and their number.
#[derive(Clone, Copy)]
struct Word(u8, u8);

impl Word {
    const NONE: Word = Word(0, 0);

    const fn of(pattern: &str, is_white: bool, is_promoted: bool) -> Word {
        let mut word = Word::NONE;
        while (word.1 as usize) < pattern.len() {
            let is_set = match pattern.as_bytes()[word.1 as usize] {
                b'w' => is_white,
                b'p' => is_promoted,
                digit => digit == b'1',
            };
            word = Word(word.0 | (is_set as u8) << word.1, word.1 + 1);
        }
        word
    }

    /// Enters `meaning` and the length under each byte that begins with this word.
    const fn enter<T: Copy>(self, table: &mut [(T, u8); 256], meaning: T) {
        let mut byte = self.0 as usize;
        while byte < table.len() {
            table[byte] = (meaning, self.1);
            byte += 1 << self.1;
        }
    }
}

struct Tables {
    /// By the code of a piece, with 0 for an empty square. A king has no bits.
    on_board: [Word; 32],
    /// By the owner and the index of the kind.
    off_board: [[Word; 7]; 3],
    /// The piece that a byte begins with, and the length of its word.
    board_byte: [(Option<Piece>, u8); 256],
    /// The same off the board, as the owner and the index of the kind. A length of 0 is no word.
    off_board_byte: [((u8, u8), u8); 256],
}

impl Tables {
    const fn of(words: Words) -> Tables {
        let mut tables = Tables {
            on_board: [Word::NONE; 32],
            off_board: [[Word::NONE; 7]; 3],
            board_byte: [(None, 1); 256],
            off_board_byte: [((0, 0), 0); 256],
        };
        tables.on_board[0] = Word(0, 1);
        let mut index = 0;
        while index < KINDS.len() {
            let (kind, [on_board, in_hand, out_of_play]) = (KINDS[index], words[index]);
            tables.add(Side::Black, kind, on_board, in_hand);
            tables.add(Side::White, kind, on_board, in_hand);
            tables.add_off_board(NOBODY, kind, Word::of(out_of_play, false, false));
            index += 1;
        }
        tables
    }

    const fn add(&mut self, side: Side, kind: Kind, on_board: &str, in_hand: &str) {
        let is_white = matches!(side, Side::White);
        self.add_on_board(Piece::new(side, kind), Word::of(on_board, is_white, false));
        if let Some(promoted) = kind.promoted() {
            self.add_on_board(Piece::new(side, promoted), Word::of(on_board, is_white, true));
        }
        self.add_off_board(side.index(), kind, Word::of(in_hand, is_white, false));
    }

    const fn add_on_board(&mut self, piece: Piece, word: Word) {
        self.on_board[piece.code() as usize] = word;
        word.enter(&mut self.board_byte, Some(piece));
    }

    const fn add_off_board(&mut self, owner: usize, kind: Kind, word: Word) {
        self.off_board[owner][kind.index()] = word;
        word.enter(&mut self.off_board_byte, (owner as u8, kind.index() as u8));
    }
}

impl HuffmanCode {
    /// The bytes of `position`, unless it lacks a king. Other pieces that it lacks, as in a
    /// handicap game, are written as out of play.
    pub fn encode(self, position: &Position) -> Option<[u8; 32]> {
        let (tables, setup) = (self.tables(), &position.0);
        let mut words = [0_u64; BITS / 64 + 1];
        let mut at = 0;
        let mut write = |Word(bits, length)| {
            let shifted = u128::from(bits) << (at % 64);
            words[at / 64] |= shifted as u64;
            words[at / 64 + 1] |= (shifted >> 64) as u64;
            at += usize::from(length);
        };
        write(Word(setup.side.index() as u8, 1));
        for side in Side::BOTH {
            let king = setup.squares_of(Piece::new(side, Kind::King).code());
            write(Word(king.checked_ilog2()? as u8, 7));
        }
        // A king on the last square must not be written past the last bit.
        let on_board = setup.codes().map(|code| tables.on_board[usize::from(code & 31)]);
        on_board.into_iter().filter(|word| word.1 > 0).for_each(&mut write);

        let census = setup.census();
        for (owner, words) in tables.off_board.iter().enumerate() {
            for kind in KINDS {
                let count = match Side::BOTH.get(owner) {
                    Some(&side) => setup.in_hand(side, kind).into(),
                    None => usize::from(kind.in_a_set()) - census.of(kind),
                };
                (0..count).for_each(|_| write(words[kind.index()]));
            }
        }
        Some(std::array::from_fn(|place| (words[place / 8] >> (place % 8 * 8)) as u8))
    }

    /// The pieces that `bytes` hold, if they are a whole set. Other data hardly ever is one.
    pub fn decode(self, bytes: &[u8; 32]) -> Option<Setup> {
        let tables = self.tables();
        let mut padded = [0; BITS / 8 + 8];
        padded[..bytes.len()].copy_from_slice(bytes);
        // At least 57 bits from a place on, and zeros past the end.
        let bits_at = |at: usize| {
            let bytes = padded[at.min(BITS) / 8..].first_chunk();
            bytes.map_or(0, |bytes| u64::from_le_bytes(*bytes) >> (at % 8))
        };
        let header = bits_at(0) as usize;
        let kings = [header >> 1 & 127, header >> 8 & 127];
        let (first_king, second_king) = (kings[0].min(kings[1]), kings[0].max(kings[1]));
        if first_king == second_king || second_king >= Square::COUNT {
            return None;
        }
        let mut setup = Setup { side: Side::BOTH[header & 1], ..Setup::EMPTY };
        for (side, king) in Side::BOTH.into_iter().zip(kings) {
            setup.board[king] = Some(Piece::new(side, Kind::King));
        }

        // A slot is a square that has no king. Runs of empty ones are passed in one step.
        const SLOTS: usize = Square::COUNT - 2;
        let (mut at, mut slot, mut pieces) = (HEADER_BITS, 0, 0);
        let (mut bits, mut left) = (0_u64, 0);
        while slot < SLOTS {
            if left < 24 {
                (bits, left) = (bits_at(at), 57);
            }
            let empties = (bits | 1 << 16).trailing_zeros() as usize;
            if slot + empties >= SLOTS {
                at += SLOTS - slot;
                break;
            }
            slot += empties;
            let (piece, length) = tables.board_byte[usize::from((bits >> empties) as u8)];
            let square =
                slot + usize::from(slot >= first_king) + usize::from(slot + 1 >= second_king);
            setup.board[square] = piece;
            let used = empties + usize::from(length);
            (at, bits, left) = (at + used, bits >> used, left - used);
            (slot, pieces) = (slot + 1, pieces + usize::from(piece.is_some()));
        }

        let mut off_board = [[0; 7]; 3];
        for _ in 0..PIECES.checked_sub(pieces)? {
            let ((owner, kind), length) = tables.off_board_byte[usize::from(bits_at(at) as u8)];
            if length == 0 {
                return None;
            }
            off_board[usize::from(owner)][usize::from(kind)] += 1;
            at += usize::from(length);
        }
        setup.hands = [off_board[0], off_board[1]];
        let census = setup.census();
        let is_whole = |kind: &Kind| {
            census.of(*kind) + usize::from(off_board[NOBODY][kind.index()])
                == kind.in_a_set().into()
        };
        KINDS.iter().all(is_whole).then_some(setup)
    }

    fn tables(self) -> &'static Tables {
        match self {
            HuffmanCode::PackedSfen => &PACKED_SFEN,
            HuffmanCode::HuffmanCodedPos => &HUFFMAN_CODED_POS,
        }
    }
}
