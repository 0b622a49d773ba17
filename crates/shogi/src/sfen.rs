//! Positions as text.

use std::fmt::{self, Write};
use std::str::FromStr;

use kifuforge_game::{NotationError, Side};

use crate::{Kind, Piece, Position, Setup, Square};

/// Reads SFEN, with or without the word `sfen`, and with spaces or, as in a web address, with
/// underscores. A move number may follow, and is not kept.
impl FromStr for Position {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Position, NotationError> {
        let words = text.split(|sign: char| sign.is_whitespace() || sign == '_');
        let words = words.filter(|word| !word.is_empty()).skip_while(|&word| word == "sfen");
        let words: Vec<&str> = words.take(5).collect();
        let [board, side, hands] = match words[..] {
            [board, side, hands] => [board, side, hands],
            [board, side, hands, number] if number.parse::<u32>().is_ok() => [board, side, hands],
            _ => {
                return Err(NotationError::new("SFEN is a board, b or w, the hands, and a number"));
            }
        };
        let mut setup = Setup::EMPTY;
        read_board(board, &mut setup)?;
        read_hands(hands, &mut setup)?;
        setup.side = match side {
            "b" | "B" => Side::Black,
            "w" | "W" => Side::White,
            _ => return Err(NotationError::new("the side to move is b or w")),
        };
        setup.checked()
    }
}

fn read_board(text: &str, setup: &mut Setup) -> Result<(), NotationError> {
    if text.split('/').count() != 9 {
        return Err(NotationError::new("a board has 9 ranks, with / between them"));
    }
    for (rank, row) in (1..).zip(text.split('/')) {
        let misfit = || NotationError::new(format!("rank {rank} does not have 9 squares"));
        let (mut file, mut letters) = (9_u8, row.chars());
        while let Some(letter) = letters.next() {
            if let Some(gap) = letter.to_digit(10) {
                file = file.checked_sub(gap as u8).ok_or_else(misfit)?;
                continue;
            }
            let piece = match letter {
                '+' => promoted(piece_of(letters.next().unwrap_or(letter))?)?,
                _ => piece_of(letter)?,
            };
            setup.put(Square::new(file, rank).ok_or_else(misfit)?, Some(piece));
            file -= 1;
        }
        if file != 0 {
            return Err(misfit());
        }
    }
    Ok(())
}

fn read_hands(text: &str, setup: &mut Setup) -> Result<(), NotationError> {
    for held in
        text.split_inclusive(|letter: char| !letter.is_ascii_digit()).filter(|_| text != "-")
    {
        let mut letters = held.chars();
        let piece = piece_of(letters.next_back().unwrap_or_default())?;
        let count = if letters.as_str().is_empty() {
            1
        } else {
            letters.as_str().parse().unwrap_or(u8::MAX)
        };
        setup.give(piece.side(), piece.kind(), count)?;
    }
    Ok(())
}

fn piece_of(letter: char) -> Result<Piece, NotationError> {
    let side = if letter.is_ascii_uppercase() { Side::Black } else { Side::White };
    let piece = Kind::of_letter(letter).map(|kind| Piece::new(side, kind));
    piece.ok_or_else(|| NotationError::new(format!("{letter:?} is no piece")))
}

fn promoted(piece: Piece) -> Result<Piece, NotationError> {
    let refusal = || NotationError::new(format!("a {} does not promote", piece.kind()));
    Ok(Piece::new(piece.side(), piece.kind().promoted().ok_or_else(refusal)?))
}

fn letter_of(side: Side, kind: Kind) -> char {
    if side == Side::Black { kind.letter() } else { kind.letter().to_ascii_lowercase() }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = 0;
        for square in Square::as_drawn() {
            let (piece, ends_rank) = (self.0.on(square), square.file() == 1);
            gap += u8::from(piece.is_none());
            if gap > 0 && (piece.is_some() || ends_rank) {
                write!(f, "{}", std::mem::take(&mut gap))?;
            }
            if let Some(piece) = piece {
                let mark = if piece.kind() > Kind::King { "+" } else { "" };
                write!(f, "{mark}{}", letter_of(piece.side(), piece.kind()))?;
            }
            if ends_rank && square.rank() < 9 {
                f.write_char('/')?;
            }
        }
        f.write_str(if self.0.side == Side::Black { " b " } else { " w " })?;
        if self.0.hands == Setup::EMPTY.hands {
            return f.write_char('-');
        }
        for side in Side::BOTH {
            for kind in Kind::IN_HAND {
                match self.0.in_hand(side, kind) {
                    0 => {}
                    1 => f.write_char(letter_of(side, kind))?,
                    count => write!(f, "{count}{}", letter_of(side, kind))?,
                }
            }
        }
        Ok(())
    }
}
