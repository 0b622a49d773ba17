//! The start of a game: a handicap by name, or a diagram with the hands.

use kifuforge_game::Side;
use kifuforge_shogi::{Piece, Position, Setup, Square};

use crate::Fault;
use crate::fault::quoted;
use crate::shogi::{handicap, kanji};
use crate::text::narrow;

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
            let piece = kanji::piece(cells.trim_start_matches(['v', 'V']));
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
                kanji::piece(held).and_then(|(kind, count)| Some((kind, kanji::count(count)?)));
            let (kind, count) = parsed
                .ok_or_else(|| Fault::malformed(format!("{} is no piece in hand", quoted(held))))?;
            self.drawn.give(side, kind, count)?;
        }
        Ok(())
    }

    /// Takes a line that may be 後手番 or the like.
    pub(super) fn say_whose_turn(&mut self, line: &str) {
        self.side = line.strip_suffix('番').and_then(kanji::side).or(self.side);
    }

    pub(super) fn position(&self) -> Result<Position, Fault> {
        let mut setup = match self.ranks {
            0 if self.drawn == Setup::EMPTY => {
                handicap::named(self.handicap.as_deref().unwrap_or_default())?
            }
            9 => self.drawn,
            ranks => return Err(Fault::malformed(format!("its board has {ranks} ranks, not 9"))),
        };
        setup.side = self.side.unwrap_or(setup.side);
        Ok(setup.checked()?)
    }
}
