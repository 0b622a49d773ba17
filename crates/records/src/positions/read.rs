//! Reads a table of positions.

use std::borrow::Cow;

use kifuforge_game::{Game, Label, Score, ScoredPosition, Side};

use super::layout::Layout;
use crate::error::Reading;
use crate::fault::quoted;
use crate::formats::TextFormat;
use crate::sink::Sink;
use crate::text::{Text, known, narrow, number};
use crate::{Cause, Fault};

/// What the list of formats calls it.
pub(crate) const NAME: &str = "CSV of positions (board, side, move, label)";

/// Over how many lines a row with quoted cells may run.
const ROW_LINES: usize = 100;

/// Only a list of moves is longer, and that makes the row a game.
const LONGEST_MOVE: usize = 8;

const SIDES: [(Side, &[&str]); 2] = [
    (Side::Black, &["x", "black", "b", "*", "sente", "黒", "先手"]),
    (Side::White, &["o", "white", "w", "gote", "白", "後手"]),
];

/// The mover's results. Numbers such as 1 and 0 could be Black's as well, and are not read.
const RESULTS: [(&str, i32); 3] = [("win", 1), ("draw", 0), ("loss", -1)];

/// How a game's cells are read.
pub(crate) struct Cells<G: Game> {
    /// The position of a board's cell, and of the side if the table names one.
    pub(crate) position: fn(&str, Option<Side>) -> Result<G::Position, Fault>,
    /// No label is higher than this, or lower than its negative.
    pub(crate) most: Score,
}

/// The format for a game whose own notation shows the side, and whose labels may be mates.
pub(crate) fn format<G: Game>() -> TextFormat<G> {
    TextFormat {
        name: NAME,
        recognises: |head| recognises(head, &Cells::<G> { position: own::<G>, most: Score::MATE }),
        read: |text, sink| read(text, sink, &Cells { position: own::<G>, most: Score::MATE }),
    }
}

fn own<G: Game>(board: &str, side: Option<Side>) -> Result<G::Position, Fault> {
    let position = board.parse()?;
    match side.filter(|&side| side != G::from_position(position).side()) {
        Some(side) => {
            Err(Fault::malformed(format!("its side is {side}, but {} is to move", !side)))
        }
        None => Ok(position),
    }
}

pub(crate) fn recognises<G: Game>(head: &str, cells: &Cells<G>) -> bool {
    layout_of(head, cells).is_some()
}

pub(crate) fn read<G: Game>(text: &mut Text, sink: &mut Sink<G>, cells: &Cells<G>) -> Reading {
    let Some(mut layout) = layout_of(text.head(), cells) else { return Ok(()) };
    if let Some(result) = (Table { layout: &layout, cells }).foreign_result(text.head()) {
        (layout.result, layout.margin) = (None, None);
        if layout.label.is_some() {
            let hint = "write win, draw or loss, for the mover";
            sink.warn(None, format!("results such as {result} are not read\n  hint: {hint}"))?;
        }
    }
    if layout.taught.is_none() && layout.label.is_none() && layout.result.is_none() {
        sink.warn(None, "no column is titled label or move, so its positions teach nothing")?;
    } else if layout.label.is_none() && layout.unread().next().is_some() {
        let titles = Vec::from_iter(layout.unread().take(5).map(quoted)).join(", ");
        sink.warn(
            None,
            format!(
                "no column is titled label, so its positions have no scores; not read: {titles}\n  \
                 hint: give that title to a column with the mover's score in {}",
                G::UNIT.name()
            ),
        )?;
    }
    let table = Table { layout: &layout, cells };
    let mut rows = text.head().lines().skip(layout.lines_above).map(|line| table.split(line).0);
    if layout.side.is_none() && rows.any(|row| table.hides_side(&row)) {
        sink.warn(None, "no column is titled side, so Black is taken to be the mover")?;
    }
    // A row that has so far ended inside quotes, and its first line.
    let mut open: Option<(usize, String)> = None;
    while let Some(line) = text.line()? {
        if line.number <= layout.lines_above {
            continue;
        }
        // A lost quote must not swallow the rows that follow.
        let is_lost = |(first, _): &mut (usize, String)| {
            line.number - *first >= ROW_LINES
                || line.text.as_ref().map_or(true, |text| table.has_board(&table.split(text).0))
        };
        if let Some((first, _)) = open.take_if(is_lost) {
            sink.scored(Some(first), Err(unclosed()))?;
        }
        let (first, row) = match (open.take(), line.text) {
            (_, Err(fault)) => {
                sink.scored(Some(line.number), Err(fault))?;
                continue;
            }
            (Some((first, row)), Ok(text)) => (first, row + "\n" + &text),
            (None, Ok(text)) => (line.number, text),
        };
        let (cells, is_in_quotes) = table.split(&row);
        if is_in_quotes {
            open = Some((first, row));
            continue;
        }
        let scored = table.row(&cells).and_then(|mut scored| {
            scored.result = table.result(&cells)?;
            Ok(scored)
        });
        match scored {
            Err(_) if table.is_filler(&cells) => {}
            Err(_) if line.is_open && cells.len() < layout.width() => {
                sink.scored(Some(first), Err(Fault::cut()))?;
            }
            scored => sink.scored(Some(first), scored)?,
        }
    }
    if let Some((first, _)) = open {
        sink.scored(Some(first), Err(unclosed()))?;
    }
    if sink.is_unused() { sink.warn(None, "it has a header, but no positions") } else { Ok(()) }
}

/// The layout of a table whose boards are of this game.
fn layout_of<G: Game>(head: &str, cells: &Cells<G>) -> Option<Layout> {
    // A file whose lines were shuffled begins with a row, and may have its header anywhere.
    let first = head.lines().find(|line| !line.trim().is_empty())?;
    let headless = Layout::without_header(first).find(|layout| {
        let table = Table { layout, cells };
        let (row, _) = table.split(first);
        row.len() == layout.width() && table.row(&row).is_ok()
    });
    let is_own = |layout: &Layout| Table { layout, cells }.is_of_this_game(head);
    headless.or_else(|| Layout::of_header(head).filter(is_own))
}

struct Table<'a, G: Game> {
    layout: &'a Layout,
    cells: &'a Cells<G>,
}

impl<G: Game> Table<'_, G> {
    fn split<'t>(&self, row: &'t str) -> (Vec<Cow<'t, str>>, bool) {
        self.layout.splitter.cells(row)
    }

    /// Whether the rows in `head` are positions of this game, and not its games or another's.
    fn is_of_this_game(&self, head: &str) -> bool {
        let Layout { lines_above, board, side, taught, .. } = *self.layout;
        let rows = || {
            let rows = head.lines().skip(lines_above).map(|line| self.split(line).0);
            rows.filter(|row| !self.is_filler(row))
        };
        // A table of games may have a board and a score too, but has no use for a side.
        if side.is_none() {
            return rows().next().is_none() || rows().any(|row| self.row(&row).is_ok());
        }
        // With no board at all it is of no other game either, and its rows can say so.
        rows().all(|row| cell(&row, Some(board)).is_empty())
            || rows().any(|row| self.has_board(&row) && cell(&row, taught).len() <= LONGEST_MOVE)
    }

    /// A result in `head`, in quotes, if there are some and none is one of [`RESULTS`].
    fn foreign_result(&self, head: &str) -> Option<String> {
        let rows = head.lines().skip(self.layout.lines_above).map(|line| self.split(line).0);
        let results = rows.map(|row| cell(&row, self.layout.result).into_owned());
        let results = Vec::from_iter(results.filter(|text| filled(text).is_some()));
        results
            .first()
            .filter(|_| results.iter().all(|text| sign_of(text).is_none()))
            .map(|text| quoted(text))
    }

    fn has_board(&self, row: &[Cow<str>]) -> bool {
        self.with_side(row, None).is_ok()
    }

    /// Whether it is an empty row, a rule, a comment or the header once more.
    fn is_filler(&self, row: &[Cow<str>]) -> bool {
        let is_rule = |cell: &Cow<str>| cell.chars().all(|sign| "-:".contains(sign));
        row.iter().all(is_rule) || row[0].starts_with('#') || self.layout.is_header(row)
    }

    fn position(&self, row: &[Cow<str>]) -> Result<G::Position, Fault> {
        let side = self.layout.side.map(|_| cell(row, self.layout.side));
        let side = side.filter(|text| !text.is_empty() || self.hides_side(row));
        let side = side.map(|text| side_of(&text)).transpose();
        let position = self.with_side(row, side.clone().unwrap_or(None));
        position.and_then(|position| side.map(|_| position))
    }

    /// Whether the board of `row` does not show who is to move.
    fn hides_side(&self, row: &[Cow<str>]) -> bool {
        Side::BOTH.into_iter().all(|side| self.with_side(row, Some(side)).is_ok())
    }

    fn with_side(&self, row: &[Cow<str>], side: Option<Side>) -> Result<G::Position, Fault> {
        // Spreadsheets need an apostrophe before text that begins with a dash.
        (self.cells.position)(cell(row, Some(self.layout.board)).trim_start_matches('\''), side)
    }

    fn row(&self, row: &[Cow<str>]) -> Result<ScoredPosition<G>, Fault> {
        let Layout { taught, label, .. } = *self.layout;
        let (found, width) = (row.len(), self.layout.width());
        if row.iter().skip(width).any(|cell| !cell.is_empty()) {
            return Err(Fault::malformed(format!(
                "it has {found} cells under {width} titles\n  \
                 hint: a number with a decimal comma needs quotes"
            )));
        }
        let mut scored = ScoredPosition::new(self.position(row)?);
        if taught.max(label).is_some_and(|last| last >= found) {
            return Err(Fault::malformed(format!("it has only {found} of {width} cells")));
        }
        if let Some(text) = filled(&cell(row, taught)) {
            let no_move = |_| Fault::malformed(format!("{} is no move", quoted(text)));
            let mv = text.parse().map_err(no_move)?;
            scored.taught = Some(mv);
            let illegal =
                |cause| Fault::new(Cause::IllegalMove, format!("its move, {mv}, {cause}"));
            scored.check().map_err(illegal)?;
        }
        if let Some(text) = filled(&cell(row, label)) {
            scored.label = Some(Label::Estimate(score::<G>(text, self.cells.most)?));
        }
        Ok(scored)
    }

    fn result(&self, row: &[Cow<str>]) -> Result<Option<Score>, Fault> {
        let word = cell(row, self.layout.result);
        let Some(word) = filled(&word) else { return Ok(None) };
        let no_result = || Fault::malformed(format!("{} is not win, draw or loss", quoted(word)));
        let sign = sign_of(word).ok_or_else(no_result)?;
        let margin = cell(row, self.layout.margin);
        match filled(&margin).map(|text| score::<G>(text, self.cells.most)).transpose()? {
            Some(points) if points.points().signum() != sign => {
                Err(Fault::malformed(format!("its margin, {margin}, is not that of a {word}")))
            }
            points => Ok(points.or(Some(Score::new(sign * Score::MATE.points())))),
        }
    }
}

/// The score that `text` gives in the game's unit.
pub(crate) fn score<G: Game>(text: &str, most: Score) -> Result<Score, Fault> {
    // Spreadsheets may write a negative number as (4) or as 4-.
    let negated = || {
        text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).or(text.strip_suffix('-'))
    };
    let units = number(text).or_else(|| Some(-number(negated()?).filter(|&units| units >= 0.0)?));
    let points = units.map(|units| (units * G::UNIT.points() as f32).round());
    let points = points.filter(|points| points.abs() <= most.points() as f32).ok_or_else(|| {
        let (most, unit) = (G::UNIT.of(most), G::UNIT.name());
        Fault::malformed(format!("{} is no score from -{most} to {most} {unit}", quoted(text)))
    })?;
    Ok(Score::new(points as i32))
}

fn cell<'a>(row: &'a [Cow<str>], column: Option<usize>) -> Cow<'a, str> {
    narrow(column.and_then(|column| row.get(column)).map_or("", |cell| cell))
}

fn filled(cell: &str) -> Option<&str> {
    known(cell).filter(|text| !["na", "none"].iter().any(|word| text.eq_ignore_ascii_case(word)))
}

fn sign_of(result: &str) -> Option<i32> {
    RESULTS.iter().find(|(word, _)| result.eq_ignore_ascii_case(word)).map(|&(_, sign)| sign)
}

fn side_of(text: &str) -> Result<Side, Fault> {
    let is_called = |names: &[&str]| names.iter().any(|name| text.eq_ignore_ascii_case(name));
    let side = SIDES.iter().find(|(_, names)| is_called(names)).map(|&(side, _)| side);
    side.ok_or_else(|| {
        Fault::malformed(format!("{} is no side: write black or white", quoted(text)))
    })
}

fn unclosed() -> Fault {
    Fault::malformed("a cell lacks its closing quote")
}
