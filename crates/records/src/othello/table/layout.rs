use kifuforge_game::Side;

use super::columns::Column;
use crate::fault::quoted;
use crate::othello::aliases::Draft;
use crate::othello::leftover::Leftover;
use crate::othello::transcript::Transcript;
use crate::othello::{board, results};
use crate::text::{Splitter, known, narrow};
use crate::{Cause, Fault};

/// If several fit equally well, the last wins: commas also occur in names and numbers.
const DELIMITERS: [&str; 5] = ["，", "|", ",", ";", "\t"];

/// By how many lines a table is told.
const SAMPLE: usize = 200;

/// How many lines a table without rows may have, with the titles above its header.
const TITLE_LINES: usize = 4;

/// Where a table has what.
pub(super) struct Layout {
    pub(super) delimiter: &'static str,
    /// The lines of the header and of the titles above it.
    pub(super) lines_above: usize,
    pub(super) warning: Option<String>,
    header: Vec<String>,
    columns: Vec<Option<Column>>,
    moves: usize,
}

impl Layout {
    /// The layout, if most lines with moves have them in one cell of several.
    pub(super) fn find(head: &str) -> Option<Layout> {
        let lines: Vec<&str> = head.lines().take(SAMPLE).collect();
        let delimiters = DELIMITERS.into_iter().filter(|delimiter| head.contains(delimiter));
        let tables = delimiters.map(|delimiter| (delimiter, Splitter::new(delimiter).rows(&lines)));
        let games = |rows: &[Vec<String>]| game_rows(rows).count();
        let (delimiter, rows) = tables
            .max_by_key(|(_, rows)| (games(rows), rows.iter().map(|row| titles(row)).max()))?;
        let with_moves = lines.iter().filter(|line| matches!(Transcript::find(line), Ok(Some(_))));
        if 2 * games(&rows) <= with_moves.count() {
            return None;
        }
        let above = &rows[..game_rows(&rows).next()?];
        let header = (0..above.len())
            .max_by_key(|&line| titles(&above[line]))
            .filter(|&line| titles(&above[line]) > 0);
        let lines_above = header.map_or_else(|| lines_of_titles(above), |line| line + 1);
        let header = header.map(|line| above[line].clone()).unwrap_or_default();
        let columns: Vec<_> = header.iter().map(|title| Column::titled(title)).collect();
        let (moves, warning) = moves_column(&rows, &columns)?;
        Some(Layout { delimiter, lines_above, warning, header, columns, moves })
    }

    /// Whether `head` is a header with nothing below it.
    pub(super) fn is_only_a_header(head: &str) -> bool {
        let is_row = |line: &&str| line.contains(char::is_alphanumeric);
        let Some(last) = head.lines().rfind(is_row) else { return false };
        let is_header = |row: Vec<String>| {
            titles(&row) > 1 || row.iter().any(|cell| Column::titled(cell) == Some(Column::Moves))
        };
        let has_game = |line| !matches!(Transcript::find(line), Ok(None));
        head.lines().filter(is_row).nth(TITLE_LINES).is_none()
            && DELIMITERS.iter().any(|delimiter| is_header(Splitter::new(delimiter).split(last).0))
            && !head.lines().any(has_game)
    }

    /// Whether `cells` are a row with a game.
    pub(super) fn is_whole_row(&self, cells: &[String]) -> bool {
        cells.len() >= self.header.len() && self.has_moves(cells)
    }

    /// The game of a row, or `None` for an empty row, a rule, a comment or the header once more.
    pub(super) fn game(&self, cells: &[String]) -> Result<Option<Draft>, Fault> {
        let is_comment = cells[0].starts_with('#') && !self.has_moves(cells);
        let is_rule = |cell: &String| cell.chars().all(|sign| "-:".contains(sign));
        if cells.iter().all(is_rule) || cells == self.header || is_comment {
            return Ok(None);
        }
        let has_more = cells.iter().skip(self.header.len()).any(|cell| !cell.is_empty());
        let is_shifted = !self.has_moves(cells) && cells.len() != self.header.len();
        if (is_shifted || (has_more && !self.header.is_empty()))
            && let Some(cell) = cells.iter().find(|cell| moves_in(cell) > 2)
        {
            let mut draft = transcript(cell)?.replay(None)?;
            if !self.header.is_empty() {
                draft.warnings.push(
                    "its cells are not under their titles, so only its moves are read".to_owned(),
                );
            }
            return Ok(Some(draft));
        }
        let titled =
            || self.columns.iter().zip(cells).filter_map(|(column, cell)| Some(((*column)?, cell)));
        let start = titled().find(|&(column, _)| column == Column::Start);
        let start =
            start.map_or(Ok(None), |(_, cell)| board::split(&narrow(cell)).map(|split| split.0))?;
        let mut draft =
            transcript(cells.get(self.moves).map_or("", String::as_str))?.replay(start)?;
        // A result may name a player, so it is read last.
        let (results, facts): (Vec<_>, Vec<_>) =
            titled().partition(|&(column, _)| column == Column::Result);
        facts.iter().chain(&results).for_each(|(column, cell)| column.read(cell, &mut draft));
        let discs = |side| known(titled().find(|&(column, _)| column == Column::Discs(side))?.1);
        if let Some((black, white)) = discs(Side::Black).zip(discs(Side::White)) {
            results::set(&mut draft, &format!("{black}-{white}"));
        }
        self.untitled(cells).apply(&mut draft);
        Ok(Some(draft))
    }

    /// The cells of unknown meaning. Without a header they are like the words around a transcript.
    fn untitled(&self, cells: &[String]) -> Leftover {
        let mut leftover = Leftover::default();
        for (place, cell) in cells.iter().map(|cell| narrow(cell)).enumerate() {
            match self.columns.get(place) {
                _ if place == self.moves => {}
                Some(Some(_)) => {}
                None if place > self.moves => leftover.after(&cell),
                _ => leftover.note_result(&cell),
            }
        }
        leftover
    }

    fn has_moves(&self, cells: &[String]) -> bool {
        cells.get(self.moves).is_some_and(|cell| moves_in(cell) > 1)
    }
}

fn transcript(cell: &str) -> Result<Transcript, Fault> {
    Transcript::find(cell)?.ok_or_else(|| match known(cell) {
        Some(cell) => Fault::malformed(format!("{} stands where its moves should", quoted(cell))),
        None => Fault::new(Cause::NoMoves, "its cell for the moves is empty"),
    })
}

/// The places of the rows that have a game in one cell of several.
fn game_rows(rows: &[Vec<String>]) -> impl Iterator<Item = usize> {
    // Without a header to say otherwise, pairs of moves between commas are one transcript.
    let has_header = rows.iter().any(|row| row.len() > 1 && titles(row) > 0);
    let is_game = move |cell: &String| moves_in(cell) >= if has_header { 2 } else { 3 };
    (0..rows.len()).filter(move |&place| rows[place].len() > 1 && rows[place].iter().any(is_game))
}

/// How many cells of `row` are known titles.
fn titles(row: &[String]) -> usize {
    row.iter().filter_map(|cell| Column::titled(cell)).count()
}

/// How many moves a cell has that holds nothing else.
fn moves_in(cell: &str) -> usize {
    let game = Transcript::find(cell).ok().flatten().filter(|game| !game.has_prose);
    game.map_or(0, |game| game.moves.len())
}

/// Without a known title, the header ends before the first row that has any move.
fn lines_of_titles(above: &[Vec<String>]) -> usize {
    let has_game = |cell: &String| matches!(Transcript::find(cell), Ok(Some(_)));
    above.iter().take_while(|row| !row.iter().any(has_game)).count()
}

/// The column that is titled so, or else the one with the most moves.
fn moves_column(
    rows: &[Vec<String>],
    columns: &[Option<Column>],
) -> Option<(usize, Option<String>)> {
    let mut counts = vec![0; rows.iter().map(Vec::len).max()?];
    for (column, cell) in
        rows.iter().filter(|row| row.len() > 1).flat_map(|row| row.iter().enumerate())
    {
        if let moves @ 2.. = moves_in(cell) {
            counts[column] += moves;
        }
    }
    let is_titled = |column: usize| columns.get(column) == Some(&Some(Column::Moves));
    let with_moves = (0..counts.len()).rev().filter(|&column| counts[column] > 0);
    let best = with_moves.clone().max_by_key(|&column| (is_titled(column), counts[column]))?;
    let warning = (with_moves.count() > 1 && !is_titled(best)).then(|| {
        format!(
            "several columns hold moves, and column {} is read as it has the most\n  \
             hint: give the right one the title \"moves\"",
            best + 1
        )
    });
    Some((best, warning))
}
