//! A board that is drawn over several lines, as game servers, engines and people do.

use kifuforge_game::{Game, Side};

use super::aliases::Draft;
use super::board::{self, goes_on, leading_side, leading_squares};
use super::leftover::Leftover;
use crate::Fault;
use crate::text::{narrow, number};

/// What stands just after or before the side to move.
const TURN_WORDS: [&str; 6] = ["to move", "to play", "turn", "next", "手番", "番"];

/// A line that may belong to a diagram.
pub(super) enum Part {
    /// One row or all eight, perhaps numbered, and the text beside them.
    Squares {
        number: Option<usize>,
        squares: String,
        beside: String,
    },
    Columns,
    Side(Side),
    /// As GGS has it above a board: `NAME (RATING DISC) CLOCK`.
    Player {
        side: Side,
        name: String,
        rating: String,
    },
}

impl Part {
    /// The squares that `line` draws, if it draws any.
    pub(super) fn squares(line: &str) -> Option<Part> {
        let line = narrow(line);
        let line = line.trim_start_matches([' ', '\t', '>']);
        let bare = line.trim_start_matches(['|', '│', ' ']);
        let (number, row) = match bare.strip_prefix(|digit| matches!(digit, '1'..='8')) {
            Some(row) => (bare[..1].parse().ok(), row.trim_start_matches([':', ')'])),
            None => (None, line),
        };
        let (squares, beside) = in_grid(row).unwrap_or_else(|| leading_squares(row, 8));
        if squares.len() < 8 {
            return None;
        }
        let is_apart = !beside.starts_with(|sign: char| !" \t|│12345678".contains(sign));
        if is_apart && (!goes_on(beside) || side_to_move(beside).is_some() && beside.len() < 32) {
            return Some(Part::Squares { number, squares, beside: beside.to_owned() });
        }
        let (squares, rest) = leading_squares(line, 64);
        let is_whole = squares.len() == 64 && squares.contains('O') && rest.trim().is_empty();
        is_whole.then(|| Part::Squares { number: None, squares, beside: String::new() })
    }

    /// What `line`, which has neither squares nor moves, says of a diagram.
    pub(super) fn caption(line: &str) -> Option<Part> {
        let line = narrow(line);
        let line = line.trim_matches(['|', '│', '>', ' ', '\t']);
        let letters = || line.to_lowercase().replace(|sign: char| !sign.is_alphanumeric(), "");
        let player = || {
            let (name, rest) = line.split_once('(')?;
            let (rating, disc) = rest.split_once(')')?.0.trim().split_once(' ')?;
            let side = side_named(disc).filter(|_| number(rating).is_some())?;
            Some(Part::Player { side, name: name.to_owned(), rating: rating.to_owned() })
        };
        let side = side_named(line).or_else(|| side_to_move(line)).map(Part::Side);
        side.or_else(player).or_else(|| {
            let letters = letters();
            (!letters.is_empty() && letters.replace("abcdefgh", "").is_empty())
                .then_some(Part::Columns)
        })
    }
}

/// The parts of one diagram so far.
#[derive(Default)]
pub(super) struct Diagram {
    /// The line on which it begins.
    pub(super) line: usize,
    /// How many of its lines are text.
    pub(super) captions: usize,
    rows: Vec<(Option<usize>, String)>,
    side: Option<Side>,
    players: Vec<(Side, String, String)>,
    beside: Leftover,
}

impl Diagram {
    /// Whether `part` belongs to this diagram and not to the next.
    pub(super) fn accepts(&self, part: &Part) -> bool {
        match part {
            Part::Squares { number, squares, .. } => {
                let is_alike = |row: &(Option<usize>, _)| row.0.is_some() == number.is_some();
                self.size() + squares.len() <= 64 && self.rows.iter().all(is_alike)
            }
            Part::Columns => true,
            Part::Side(side) => {
                self.side.is_none() || self.rows.is_empty() && self.side == Some(*side)
            }
            Part::Player { .. } => self.players.len() < 2,
        }
    }

    pub(super) fn add(&mut self, part: Part, line: usize) {
        if self.captions == 0 && self.rows.is_empty() {
            self.line = line;
        }
        self.captions += usize::from(!matches!(part, Part::Squares { .. }));
        match part {
            Part::Squares { number, squares, beside } => {
                self.rows.push((number, squares));
                self.note_side(&beside);
                self.beside.before(&beside);
            }
            Part::Columns => {}
            Part::Side(side) => self.side = Some(side),
            Part::Player { side, name, rating } => self.players.push((side, name, rating)),
        }
    }

    /// Takes the side to move from `text`, if that says it and the diagram lacks it.
    pub(super) fn note_side(&mut self, text: &str) {
        if self.side.is_none() && !self.rows.is_empty() {
            self.side = side_to_move(text);
        }
    }

    /// Whether it has some rows, but not all.
    pub(super) fn is_partial(&self) -> bool {
        (1..64).contains(&self.size())
    }

    /// The position, or `None` if the lines were only rules or words.
    pub(super) fn finish(mut self) -> Option<Result<Draft, Fault>> {
        if self.rows.first().is_some_and(|row| row.0 == Some(8)) {
            self.rows.reverse();
        }
        let squares: String = self.rows.iter().map(|row| row.1.as_str()).collect();
        let has_both = squares.contains('X') && squares.contains('O');
        let is_board = has_both || (squares.len() == 64 && squares.contains(['X', 'O']));
        is_board.then(|| self.position(&squares))
    }

    fn position(&self, squares: &str) -> Result<Draft, Fault> {
        let is_in_order = (1..).zip(&self.rows).all(|(n, row)| row.0.is_none_or(|own| own == n));
        if squares.len() != 64 || !is_in_order {
            return Err(Fault::malformed("its diagram does not have 8 rows of 8 squares"));
        }
        let side = match self.side {
            Some(side) => side,
            None if self.rows.len() == 1 => {
                return Err(Fault::malformed("X or O should follow the board, to tell who moves"));
            }
            None => likely_side(squares)?,
        };
        let mut draft = Draft::new(Some(board::position(squares, side)?));
        draft.may_be_empty = true;
        if self.side.is_none() && !draft.is_over() {
            draft.warnings.push(format!(
                "its diagram does not say who moves, and {side} is assumed\n  \
                 hint: write \"{side} to move\" below it"
            ));
        }
        for (side, name, rating) in &self.players {
            draft.set_name(*side, name);
            draft.set_rating(*side, rating);
        }
        self.beside.apply(&mut draft);
        Ok(draft)
    }

    fn size(&self) -> usize {
        self.rows.iter().map(|row| row.1.len()).sum()
    }
}

/// Whether `head` has eight rows of squares with discs of both sides.
pub(super) fn is_in(head: &str) -> bool {
    let rows = head.lines().filter_map(|line| match Part::squares(line)? {
        Part::Squares { squares, .. } => Some(squares),
        _ => None,
    });
    let squares: String = rows.collect();
    squares.len() >= 64 && squares.contains('X') && squares.contains('O')
}

/// A row with a bar on both sides of each square, where an empty one may be blank.
fn in_grid(row: &str) -> Option<(String, &str)> {
    let mut cells = row.trim_start().strip_prefix(['|', '│'])?.splitn(9, ['|', '│']);
    let square = |cell: &str| match leading_squares(cell, 1) {
        (square, rest) if rest.trim().is_empty() => Some(square.chars().next().unwrap_or('-')),
        _ => None,
    };
    let squares = cells.by_ref().take(8).map(square).collect::<Option<String>>()?;
    Some((squares, cells.next()?))
}

/// The side that is to move if nobody has passed, unless only the other one can.
fn likely_side(squares: &str) -> Result<Side, Fault> {
    let side = Side::BOTH[squares.matches('-').count() % 2];
    let must_pass = board::position(squares, side)?.check(kifuforge_othello::Move::PASS).is_ok();
    Ok(if must_pass { !side } else { side })
}

/// Reads `O to move`, `Black's turn`, `turn: white`, `黒番` and the like.
fn side_to_move(text: &str) -> Option<Side> {
    let text = text.to_lowercase();
    let is_break = |sign: char| sign.is_whitespace() || ":=,|()[]".contains(sign);
    TURN_WORDS.iter().find_map(|word| {
        let (before, after) = text.split_once(word)?;
        let before = before.split(is_break).rfind(|word| !word.is_empty());
        let after = after.split(is_break).find(|word| !word.is_empty() && *word != "is");
        before.and_then(side_named).or_else(|| side_named(after?))
    })
}

fn side_named(word: &str) -> Option<Side> {
    let word = word.trim().trim_start_matches(['\'', '"', 'は']);
    let (side, rest) = leading_side(word)?;
    matches!(rest, "" | "'s" | "の" | "'" | "\"" | ".").then_some(side)
}
