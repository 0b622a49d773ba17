//! The start of a game: a handicap by name, or a diagram with the hands.

use kifuforge_game::Side;
use kifuforge_shogi::{Piece, Position, Setup, Square};

use super::words;
use crate::fault::quoted;
use crate::text::narrow;
use crate::{Cause, Fault};

/// The files and ranks of the pieces that White gives up.
const HANDICAPS: [(&str, &[u8]); 18] = [
    ("平手", &[]),
    ("香落", &[11]),
    ("右香落", &[91]),
    ("両香落", &[11, 91]),
    ("角落", &[22]),
    ("飛車落", &[82]),
    ("飛落", &[82]),
    ("飛香落", &[82, 11]),
    ("二枚落", &[82, 22]),
    ("三枚落", &[82, 22, 11]),
    ("四枚落", &[82, 22, 11, 91]),
    ("五枚落", &[82, 22, 11, 91, 81]),
    ("左五枚落", &[82, 22, 11, 91, 21]),
    ("六枚落", &[82, 22, 11, 91, 21, 81]),
    ("左七枚落", &[82, 22, 11, 91, 21, 81, 31]),
    ("右七枚落", &[82, 22, 11, 91, 21, 81, 71]),
    ("八枚落", &[82, 22, 11, 91, 21, 81, 31, 71]),
    ("十枚落", &[82, 22, 11, 91, 21, 81, 31, 71, 41, 61]),
];

pub(super) struct Start {
    pub(super) handicap: Option<String>,
    drawn: Setup,
    ranks: u8,
    side: Option<Side>,
    has_heading: bool,
}

impl Default for Start {
    fn default() -> Start {
        Start { handicap: None, drawn: Setup::EMPTY, ranks: 0, side: None, has_heading: false }
    }
}

impl Start {
    /// Whether there is a game here, even if no move follows.
    pub(super) fn is_begun(&self) -> bool {
        self.handicap.is_some() || self.ranks > 0 || self.has_heading
    }

    /// Takes a line of a diagram, or the heading of the moves.
    pub(super) fn draw(&mut self, line: &str) -> Result<(), Fault> {
        self.has_heading |= line.starts_with("手数");
        let Some(cells) = line.strip_prefix('|').and_then(|rest| rest.split('|').next()) else {
            return Ok(());
        };
        self.ranks = self.ranks.saturating_add(1);
        self.fill(cells)
            .ok_or_else(|| Fault::malformed(format!("{} is no rank of a board", quoted(line))))
    }

    fn fill(&mut self, mut cells: &str) -> Option<()> {
        for file in (1..=9).rev() {
            cells = cells.trim_start().trim_start_matches('^');
            let side = if cells.starts_with(['v', 'V']) { Side::White } else { Side::Black };
            let piece = words::piece(cells.trim_start_matches(['v', 'V']));
            self.drawn
                .put(Square::new(file, self.ranks)?, piece.map(|(kind, _)| Piece::new(side, kind)));
            cells = piece.map(|(_, rest)| rest).or_else(|| cells.strip_prefix(['・', '･']))?;
        }
        cells.trim().is_empty().then_some(())
    }

    /// Takes a hand such as `飛　金二　歩十三`.
    pub(super) fn give(&mut self, side: Side, hand: &str) -> Result<(), Fault> {
        for held in narrow(hand).split([' ', '、', ',']).filter(|held| !["", "なし"].contains(held))
        {
            let parsed =
                words::piece(held).and_then(|(kind, count)| Some((kind, words::count(count)?)));
            let (kind, count) = parsed
                .ok_or_else(|| Fault::malformed(format!("{} is no piece in hand", quoted(held))))?;
            self.drawn.give(side, kind, count)?;
        }
        Ok(())
    }

    /// Takes a line that may be 後手番 or the like.
    pub(super) fn say_whose_turn(&mut self, line: &str) {
        self.side = line.strip_suffix('番').and_then(words::side).or(self.side);
    }

    pub(super) fn position(&self) -> Result<Position, Fault> {
        let mut setup = match self.ranks {
            0 if self.drawn == Setup::EMPTY => self.by_name()?,
            9 => self.drawn,
            ranks => return Err(Fault::malformed(format!("its board has {ranks} ranks, not 9"))),
        };
        setup.side = self.side.unwrap_or(setup.side);
        Ok(setup.checked()?)
    }

    fn by_name(&self) -> Result<Setup, Fault> {
        let name = self.handicap.as_deref().filter(|name| !name.is_empty()).unwrap_or("平手");
        let mut all = HANDICAPS.into_iter();
        let (_, given) =
            all.find(|(known, _)| *known == name.trim_end_matches('ち')).ok_or_else(|| {
                Fault::new(
                    Cause::OtherVariant,
                    format!("its handicap {} is unknown, and it has no board", quoted(name)),
                )
            })?;
        let mut setup = Position::start().setup();
        for square in given.iter().filter_map(|digits| Square::new(digits / 10, digits % 10)) {
            setup.put(square, None);
            setup.side = Side::White;
        }
        Ok(setup)
    }
}
