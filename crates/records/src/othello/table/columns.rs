use kifuforge_game::Side;

use crate::othello::aliases::Draft;
use crate::othello::{facts, results};
use crate::text::narrow;

/// What a column holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Column {
    Moves,
    Start,
    Name(Side),
    Rating(Side),
    Event,
    Date,
    Result,
    Discs(Side),
}

impl Column {
    /// The column that a header calls `title`, in any letter case and with any punctuation.
    pub(super) fn titled(title: &str) -> Option<Column> {
        let title = narrow(title).to_lowercase().replace(|sign: char| !sign.is_alphanumeric(), "");
        for (side, colour) in [(Side::Black, "black"), (Side::White, "white")] {
            match title.strip_prefix(colour).or_else(|| title.strip_suffix(colour)) {
                Some("" | "player" | "name" | "playername") => return Some(Column::Name(side)),
                Some("rating" | "elo") => return Some(Column::Rating(side)),
                Some("score" | "discs" | "disks" | "stones") => return Some(Column::Discs(side)),
                _ => {}
            }
        }
        match title.as_str() {
            "moves" | "gamemoves" | "movelist" | "transcript" | "kifu" | "棋譜" => {
                Some(Column::Moves)
            }
            "start" | "startposition" | "board" | "fen" => Some(Column::Start),
            "黒" | "黒番" => Some(Column::Name(Side::Black)),
            "白" | "白番" => Some(Column::Name(Side::White)),
            "event" | "tournament" | "tournamentname" | "大会" => Some(Column::Event),
            "date" | "year" | "gamedate" | "日付" => Some(Column::Date),
            "result" | "score" | "winner" | "outcome" | "結果" | "勝者" => Some(Column::Result),
            _ => None,
        }
    }

    /// Notes what `cell` says of a game.
    pub(super) fn read(self, cell: &str, draft: &mut Draft) {
        match self {
            Column::Moves | Column::Start | Column::Discs(_) => {}
            Column::Name(side) => draft.set_name(side, cell),
            Column::Rating(side) => draft.set_rating(side, cell),
            Column::Event => facts::set_event(draft, cell),
            Column::Date => draft.set_date(cell),
            Column::Result => results::set(draft, cell),
        }
    }
}
