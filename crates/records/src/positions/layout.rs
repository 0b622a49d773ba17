//! Finds the columns of a table of positions.

use crate::text::{Splitter, narrow};

const DELIMITERS: [&str; 6] = [",", ";", "\t", "|", "，", " "];

/// Within how many lines the header is looked for.
const SAMPLE: usize = 200;

/// The titles of each column. Where a table has several of them, the earliest here counts.
const BOARD: &[&str] = &["board", "position", "sfen", "fen"];
const SIDE: &[&str] = &["side", "sidetomove", "tomove", "turn", "mover"];
const MOVE: &[&str] = &["move", "bestmove", "teachermove", "teachersmove", "best"];
const LABEL: &[&str] = &["label", "score", "eval", "evaluation", "value", "target"];
const RESULT: &[&str] = &["result"];
const MARGIN: &[&str] = &["margin"];

/// The columns that are written, of which the last two or four may be missing.
const WRITTEN: [&str; 8] = ["board", "side", "move", "label", "result", "margin", "game", "ply"];

/// A table with one of these has a game to a row, and its board is the game's start.
const OF_GAMES: &[&str] = &["moves", "gamemoves", "movelist", "transcript", "kifu", "棋譜"];

/// Where a table has what.
pub(super) struct Layout {
    pub(super) splitter: Splitter,
    /// The lines of the header and of the titles above it.
    pub(super) lines_above: usize,
    /// The header's titles, in lower case and without punctuation.
    titles: Vec<String>,
    pub(super) board: usize,
    pub(super) side: Option<usize>,
    pub(super) taught: Option<usize>,
    pub(super) label: Option<usize>,
    pub(super) result: Option<usize>,
    pub(super) margin: Option<usize>,
}

impl Layout {
    /// The layout of the first header in `head`.
    pub(super) fn of_header(head: &str) -> Option<Layout> {
        let has_board = |line: &str| {
            let line = narrow(line).to_lowercase();
            BOARD.iter().any(|title| line.contains(title))
        };
        let mut lines = (1..).zip(head.lines().take(SAMPLE)).filter(|(_, line)| has_board(line));
        lines.find_map(|(number, line)| {
            DELIMITERS.into_iter().find_map(|delimiter| Layout::new(delimiter, line, number))
        })
    }

    /// The layouts that a written table with this `row` may have, if it has lost its header.
    pub(super) fn without_header(row: &str) -> impl Iterator<Item = Layout> {
        // With spaces such a row is a game of one move.
        let delimiters = DELIMITERS.into_iter().filter(|&by| by != " " && row.contains(by));
        let layouts = |by| [4, 6, 8].map(|width| Layout::new(by, &WRITTEN[..width].join(by), 0));
        delimiters.flat_map(layouts).flatten()
    }

    /// How many columns there are.
    pub(super) fn width(&self) -> usize {
        self.titles.len()
    }

    /// The titles of the columns that are not read.
    pub(super) fn unread(&self) -> impl Iterator<Item = &str> {
        let read = [Some(self.board), self.side, self.taught, self.label, self.result, self.margin];
        let unread =
            self.titles.iter().enumerate().filter(move |&(at, _)| !read.contains(&Some(at)));
        unread.map(|(_, title)| title.as_str()).filter(|title| !title.is_empty())
    }

    /// Whether `cells` are the header, which joined files repeat.
    pub(super) fn is_header(&self, cells: &[impl AsRef<str>]) -> bool {
        cells
            .iter()
            .map(|cell| title(cell.as_ref()))
            .take(self.width())
            .eq(self.titles.iter().cloned())
    }

    fn new(delimiter: &'static str, header: &str, lines_above: usize) -> Option<Layout> {
        let splitter = Splitter::new(delimiter);
        let titles: Vec<String> = splitter.split(header).0.iter().map(|cell| title(cell)).collect();
        let column = |names: &[&str]| {
            names.iter().find_map(|name| titles.iter().position(|own| own == name))
        };
        let (board, side, taught, label) =
            (column(BOARD)?, column(SIDE), column(MOVE), column(LABEL));
        let (result, margin) = (column(RESULT), column(RESULT).and(column(MARGIN)));
        // Words with spaces between them are a sentence unless all are titles.
        let is_known = |title: &String| {
            [BOARD, SIDE, MOVE, LABEL, RESULT, MARGIN].concat().contains(&title.as_str())
        };
        let is_header = (side.is_some() || taught.is_some() || label.is_some())
            && column(OF_GAMES).is_none()
            && (delimiter != " " || titles.iter().all(is_known));
        is_header.then_some(Layout {
            splitter,
            lines_above,
            titles,
            board,
            side,
            taught,
            label,
            result,
            margin,
        })
    }
}

fn title(cell: &str) -> String {
    narrow(cell).to_lowercase().replace(|sign: char| !sign.is_alphanumeric(), "")
}
