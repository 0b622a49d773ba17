//! A move in Japanese. KIF adds the square that it comes from, and KI2 only as much of the way as
//! tells it from other moves.

use std::cmp::Ordering;

use kifuforge_game::{Game, Side};
use kifuforge_shogi::{Kind, Move, Shogi, Square};

use super::kanji;
use super::scoresheet::{Draft, wrong_piece};
use crate::Fault;

/// A move as it is written, before it is looked up in a position.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    /// Absent for 同: where the last move went.
    pub(super) to: Option<Square>,
    pub(super) kind: Kind,
    /// Such as 右 for the piece on the right, or 引 for the one that goes back.
    pub(super) way: &'a str,
    pub(super) promotes: bool,
    pub(super) is_drop: bool,
    pub(super) from: Option<Square>,
}

impl<'a> Written<'a> {
    /// The move that `text` begins with, and the rest.
    pub(super) fn split(text: &'a str) -> Option<(Written<'a>, &'a str)> {
        let (to, rest) = square(text).map_or((None, text), |(to, rest)| (Some(to), rest));
        let same = rest.strip_prefix(['同', '仝']);
        if to.is_none() && same.is_none() {
            return None;
        }
        let (kind, rest) = kanji::piece(same.unwrap_or(rest).trim_start())?;
        let after_way =
            rest.trim_start_matches(['右', '左', '直', '上', '行', '入', '引', '下', '寄']);
        let way = &rest[..rest.len() - after_way.len()];
        let action = ["成らず", "成", "不成", "生", "打"]
            .into_iter()
            .find(|action| after_way.starts_with(action));
        let mut rest = &after_way[action.map_or(0, str::len)..];

        let (promotes, is_drop) = (action == Some("成"), action == Some("打"));
        let mut written = Written { to, kind, way, promotes, is_drop, from: None };
        if let Some(after) = rest.trim_start().strip_prefix("(00)") {
            (written.is_drop, rest) = (true, after);
        } else if let Some((from, after)) = rest.trim_start().strip_prefix('(').and_then(square)
            && let Some(after) = after.strip_prefix(')')
        {
            (written.from, rest) = (Some(from), after);
        }
        Some((written, rest))
    }

    /// The move that is meant in `draft`, which is still to be checked. `text` is for errors.
    pub(super) fn find(self, draft: &Draft, text: &str) -> Result<Move, Fault> {
        let game = draft.recorder.game();
        let last = || draft.recorder.turns().last().map(|turn| turn.played().to());
        let to = self.to.or_else(last).ok_or_else(|| draft.no_move(text))?;
        let origins = match self.from {
            _ if self.is_drop => Vec::new(),
            Some(from) if game.on(from).map(|piece| piece.kind()) == Some(self.kind) => vec![from],
            Some(_) => return Err(wrong_piece(draft, text)),
            None => self.origins(game, to),
        };
        match origins[..] {
            [from] => Move::step(from, to, self.promotes).ok_or_else(|| draft.no_move(text)),
            [] if self.way.is_empty() && !self.promotes => {
                Move::drop(self.kind, to).ok_or_else(|| wrong_piece(draft, text))
            }
            [] => Err(wrong_piece(draft, text)),
            _ => Err(Fault::malformed(format!(
                "move {}, {text}, does not say which of {} pieces moves",
                draft.next_number(),
                origins.len()
            ))),
        }
    }

    /// The pieces that can go `to` a square in the way that is written.
    fn origins(&self, game: &Shogi, to: Square) -> Vec<Square> {
        let steps =
            game.moves().filter(|&mv| mv.to() == to && game.mover_of(mv).kind() == self.kind);
        let mut origins: Vec<Square> = steps.filter_map(Move::from).collect();
        origins.sort_unstable();
        origins.dedup();

        let (side, has) =
            (game.side(), |letters: &str| self.way.contains(|letter| letters.contains(letter)));
        origins.retain(|from| match to.rank_for(side).cmp(&from.rank_for(side)) {
            Ordering::Less => !has("引下寄") && (!has("直") || from.file() == to.file()),
            Ordering::Equal => !has("上行入引下直"),
            Ordering::Greater => !has("上行入寄直"),
        });
        // Files count from Black's right.
        let files = origins.iter().map(|from| from.file());
        let outermost = if has("右") == (side == Side::Black) { files.min() } else { files.max() };
        origins.retain(|from| !has("右左") || Some(from.file()) == outermost);
        origins
    }
}

/// The square that `text` begins with, and the rest.
fn square(text: &str) -> Option<(Square, &str)> {
    let mut letters = text.chars();
    let (file, rank) = (kanji::digit(letters.next()?)?, kanji::digit(letters.next()?)?);
    Some((Square::new(file, rank)?, letters.as_str()))
}
