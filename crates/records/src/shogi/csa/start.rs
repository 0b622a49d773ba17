//! The three ways to write a start: `PI`, the ranks `P1` to `P9`, and single pieces.

use kifuforge_game::Side;
use kifuforge_shogi::{Kind, Piece, Position, Setup, Square};

use crate::Fault;
use crate::fault::quoted;
use crate::shogi::codes::{kind, placed, signed};

/// What the `P` statements have said so far.
#[derive(Default)]
pub(super) struct Start {
    setup: Option<Setup>,
    /// A bit for each rank that has been given.
    ranks: u16,
}

impl Start {
    pub(super) fn is_begun(&self) -> bool {
        self.setup.is_some()
    }

    /// Takes a statement without its `P`.
    pub(super) fn add(&mut self, text: &str) -> Result<(), Fault> {
        let unreadable = || {
            Fault::malformed(format!("{} is no part of a position", quoted(&format!("P{text}"))))
        };
        // Mail and web pages lose spaces, and some programs mark an empty square with a dot.
        let text = String::from_iter(text.split_whitespace()).replace(['.', '・', '･', '_'], "*");
        let (first, rest) =
            text.split_at_checked(1).filter(|_| text.is_ascii()).ok_or_else(unreadable)?;
        let fours =
            || (0..rest.len()).step_by(4).map(|at| rest.get(at..at + 4).unwrap_or_default());
        let setup = self.setup.get_or_insert(Setup::EMPTY);
        match (first, signed(first), first.parse::<u8>()) {
            ("I", ..) => {
                *setup = Position::start().setup();
                fours().try_for_each(|piece| remove(setup, piece)).ok_or_else(unreadable)
            }
            (_, Some((side, _)), _) => {
                fours().try_for_each(|piece| add(setup, side, piece)).ok_or_else(unreadable)
            }
            (.., Ok(rank @ 1..)) => {
                self.ranks |= 1 << (rank - 1);
                fill(setup, rank, rest).ok_or_else(unreadable)
            }
            _ => Err(unreadable()),
        }
    }

    /// The position with `side` to move. A record without one begins as usual.
    pub(super) fn position(&self, side: Side) -> Result<Position, Fault> {
        if self.ranks != 0 && self.ranks.trailing_ones() < 9 {
            return Err(Fault::malformed(format!(
                "its board lacks P{}",
                self.ranks.trailing_ones() + 1
            )));
        }
        let mut setup = self.setup.unwrap_or_else(|| Position::start().setup());
        setup.side = side;
        Ok(setup.checked()?)
    }
}

/// Takes a piece of a handicap away, which must be the one that stands there.
fn remove(setup: &mut Setup, text: &str) -> Option<()> {
    let (square, kind) = placed(text)?;
    (setup.put(square?, None)?.kind() == kind).then_some(())
}

/// `00AL` gives all pieces that are nowhere yet, but for the kings.
fn add(setup: &mut Setup, side: Side, text: &str) -> Option<()> {
    if text == "00AL" {
        let mut give_rest = |kind: Kind| {
            let rest = usize::from(kind.in_a_set()).saturating_sub(setup.count(kind));
            setup.give(side, kind, rest as u8).ok()
        };
        return Kind::IN_HAND.into_iter().try_for_each(&mut give_rest);
    }
    match placed(text)? {
        (Some(square), kind) => {
            setup.put(square, Some(Piece::new(side, kind))).is_none().then_some(())
        }
        (None, kind) => setup.give(side, kind, 1).ok(),
    }
}

/// Reads the nine squares of a rank, from which the spaces have been taken.
fn fill(setup: &mut Setup, rank: u8, mut text: &str) -> Option<()> {
    for file in (1..=9).rev() {
        let (cell, rest) = text.split_at_checked(if text.starts_with('*') { 1 } else { 3 })?;
        let piece = || signed(cell).and_then(|(side, name)| Some(Piece::new(side, kind(name)?)));
        setup.put(Square::new(file, rank)?, if cell == "*" { None } else { Some(piece()?) });
        text = rest;
    }
    text.is_empty().then_some(())
}
