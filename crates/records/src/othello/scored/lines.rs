//! A board and its score on each line: Egaroucid's `BOARD 4`, and OBF's `BOARD X; +4;`.

use kifuforge_game::{Label, ScoredPosition, Side};
use kifuforge_othello::Othello;

use super::board::{MOST, position};
use crate::Fault;
use crate::error::Reading;
use crate::fault::quoted;
use crate::othello::aliases::Sink;
use crate::othello::aside::CONVINCING;
use crate::othello::board;
use crate::othello::transcript::Transcript;
use crate::positions::score;
use crate::text::{Text, narrow, number};

/// By how many lines the format is told.
const SAMPLE: usize = 200;

/// A shorter word is not taken for a board that has lost squares.
const SHORTEST_BOARD: usize = 48;

/// Whether scored positions outnumber the lines that hold a game.
pub(in crate::othello) fn recognises(head: &str) -> bool {
    let lines = || head.lines().take(SAMPLE);
    let scored = lines().filter(|line| parse(line).is_some()).count();
    scored > 0
        && scored > lines().filter(|line| parse(line).is_none() && game_in(line).is_some()).count()
}

/// Unlike among transcripts, each line that is neither a position nor a game is a bad record.
pub(in crate::othello) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    while let Some(line) = text.line()? {
        let (place, text) = match line.text {
            Ok(text) => (Some(line.number), text),
            Err(fault) => {
                sink.scored(Some(line.number), Err(fault))?;
                continue;
            }
        };
        if let Some(scored) = parse(&text) {
            sink.scored(place, scored)?;
        } else if let Some(game) = game_in(&text) {
            sink.game(place, game.replay(None))?;
        } else if !is_filler(&text) {
            sink.scored(place, Err(if line.is_open { Fault::cut() } else { fault_of(&text) }))?;
        }
    }
    Ok(())
}

/// The position, if `line` has a board, perhaps a side, and then a number.
pub(in crate::othello) fn parse(line: &str) -> Option<Result<ScoredPosition<Othello>, Fault>> {
    let line = narrow(line);
    let (squares, side, text) = split(&line)?;
    number(text)?;
    // A square too many must not pass for the side.
    let scored = position(squares, side.or(Some(Side::Black))).and_then(|position| {
        let mut scored = ScoredPosition::new(position);
        scored.label = Some(Label::Estimate(score::<Othello>(text, MOST)?));
        Ok(scored)
    });
    Some(scored)
}

/// The board of a line, its side, and what stands where the score should.
fn split(line: &str) -> Option<(&str, Option<Side>, &str)> {
    let is_gap = |sign| matches!(sign, ' ' | '\t' | ',' | ';' | '"' | '|');
    let line = line.trim_start_matches(is_gap);
    let (squares, rest) = line.split_at(line.bytes().position(|sign| is_gap(sign.into()))?);
    let is_square = |sign: &u8| b"XO-xo*.".contains(sign);
    if squares.bytes().filter(is_square).count() < SHORTEST_BOARD {
        return None;
    }
    // Only OBF's semicolon tells a side that touches the board from a square too many.
    let (squares, rest) = match rest.starts_with(';') && squares.len() == 65 {
        true => line.split_at_checked(64)?,
        false => (squares, rest.trim_start_matches(is_gap)),
    };
    let (side, rest) = match board::leading_side(rest) {
        Some((side, after)) if after.starts_with(is_gap) => (Some(side), after),
        _ => (None, rest),
    };
    let rest = rest.trim_start_matches(is_gap);
    let (score, remark) = rest.split_at(rest.find([';', '%', '#']).unwrap_or(rest.len()));
    // Scored moves make it a problem of a test suite.
    let has_moves = remark.starts_with(';') && remark.split(['%', '#']).next()?.contains(':');
    (!has_moves).then_some((squares, side, score.trim_end_matches(is_gap)))
}

/// The game of a line that is plainly one: it has moves, scored moves, or just a board and a side.
fn game_in(line: &str) -> Option<Transcript> {
    let game = Transcript::find(line).ok()??;
    let is_bare = || {
        split(&format!("{line};")).is_some_and(|(_, side, rest)| side.is_some() && rest.is_empty())
    };
    let is_game = match game.start {
        Some(_) => !game.moves.is_empty() || !game.solutions.is_empty() || is_bare(),
        None => game.moves.len() >= CONVINCING || !game.has_prose,
    };
    is_game.then_some(game)
}

/// Whether a line is empty or a comment.
fn is_filler(line: &str) -> bool {
    let line = line.trim_start_matches(|sign: char| sign.is_whitespace() || ",;".contains(sign));
    line.is_empty() || line.starts_with(['#', '%']) || line.starts_with("//")
}

fn fault_of(line: &str) -> Fault {
    let line = narrow(line) + " ";
    match split(&line) {
        Some((_, _, "")) => Fault::malformed("no score follows its board"),
        Some((_, _, text)) => Fault::malformed(format!("{} is no score", quoted(text))),
        None => Fault::malformed(format!("{} is no board with a score", quoted(line.trim()))),
    }
}
