//! KIF and KI2, which have the same header and differ in how they write a move.

mod moves;
mod start;
mod words;
mod write;

use std::time::Duration;

use kifuforge_game::{Comment, Side};

use super::ending::Script;
use super::scoresheet::Scoresheet;
use super::section::{Lines, Section, on_line};
use super::{Draft, Sink};
use crate::Fault;
use crate::error::Reading;
use crate::fault::quoted;
use crate::text::{Text, known, narrow};
use moves::Written;
use start::Start;
pub(super) use write::write;

/// What opens a move of KI2: Black's marks, and then White's.
const MARKS: [char; 5] = ['▲', '☗', '△', '▽', '☖'];

/// What a line is, by its looks alone.
enum Shape<'a> {
    /// Blank, a bookmark, or a remark about the file.
    Idle,
    Comment(&'a str),
    Fact(&'a str, &'a str),
    /// A line of a diagram, or the heading of the moves.
    Frame,
    /// A move of KIF or an ending, after its number.
    Numbered(usize, &'a str),
    /// Moves of KI2.
    Marked,
    /// How the game ended, in a sentence.
    Summary(&'a str),
    Variation,
    Other,
}

fn shape(line: &str) -> Shape<'_> {
    let line = line.trim();
    let after_number = line.trim_start_matches(char::is_numeric);
    let number = narrow(&line[..line.len() - after_number.len()]).parse().ok();
    match line.chars().next() {
        None | Some('#' | '&') => Shape::Idle,
        Some('*' | '＊') => Shape::Comment(line.trim_start_matches(['*', '＊']).trim()),
        Some(first) if MARKS.contains(&first) => Shape::Marked,
        Some('+' | '|' | '｜') => Shape::Frame,
        _ if line.starts_with("手数--") || narrow(line).starts_with("9 8 7") => Shape::Frame,
        _ if line.starts_with("変化") => Shape::Variation,
        _ if line.starts_with("まで") => Shape::Summary(line),
        _ => match (number, line.split_once([':', '：'])) {
            (Some(number), _) if after_number.starts_with(char::is_whitespace) => {
                Shape::Numbered(number, after_number.trim_start())
            }
            (None, Some((key, value))) => Shape::Fact(key.trim(), value.trim()),
            _ => Shape::Other,
        },
    }
}

pub(super) fn recognises(head: &str) -> bool {
    head.lines().any(|line| match shape(line) {
        Shape::Numbered(_, text) => Written::split(&narrow(text)).is_some(),
        Shape::Marked => marked(&narrow(line)).any(|(_, text)| Written::split(text).is_some()),
        Shape::Fact(key, _) => key == "手合割" || key.ends_with("の持駒"),
        Shape::Summary(text) => text.contains("手で"),
        _ => line.trim_start().starts_with("手数--"),
    })
}

pub(super) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    let (mut section, mut is_under_way, mut in_variation) = (Section::default(), false, false);
    while let Some(line) = text.line()? {
        let shape = line.text.as_deref().map_or(Shape::Other, shape);
        // A header after moves begins the next game of a file, and so does a first move.
        let begins_game = match shape {
            Shape::Idle => continue,
            Shape::Fact(..) | Shape::Frame => is_under_way,
            Shape::Numbered(number, _) => number == 1 && is_under_way && !in_variation,
            _ => false,
        };
        if begins_game {
            section.hand_over(sink, parse)?;
            (is_under_way, in_variation) = (false, false);
        }
        in_variation |= matches!(shape, Shape::Variation) && is_under_way;
        is_under_way |= matches!(shape, Shape::Numbered(..) | Shape::Marked | Shape::Summary(_));
        if !in_variation {
            section.add(line);
        }
    }
    section.hand_over(sink, parse)
}

fn parse(lines: &Lines) -> Result<Option<Draft>, Fault> {
    let mut reader =
        Reader { start: Start::default(), sheet: None, facts: Draft::new(None), number: None };
    for (number, line) in lines {
        reader.line(line).map_err(on_line(*number))?;
    }
    if reader.sheet.is_none() && !reader.start.is_begun() {
        return Ok(None);
    }
    reader.sheet()?;
    let Reader { sheet, facts, .. } = reader;
    sheet.map(|sheet| sheet.finish_with(facts, Script::Kif)).transpose()
}

struct Reader {
    start: Start,
    /// Present once the start is complete.
    sheet: Option<Scoresheet>,
    /// What is known besides the moves, which comes before the start does.
    facts: Draft,
    /// The number of the last move of KIF.
    number: Option<usize>,
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<(), Fault> {
        match shape(line) {
            Shape::Idle | Shape::Variation | Shape::Comment("") => {}
            Shape::Comment(text) => {
                let after_turns =
                    self.sheet.as_ref().map_or(0, |sheet| sheet.draft.recorder.turns().len());
                self.facts.info.comments.push(Comment::new(after_turns, text));
            }
            Shape::Fact(key, value) => self.fact(key, value)?,
            Shape::Frame => self.start.draw(&narrow(line))?,
            Shape::Numbered(number, text) => self.numbered(number, &narrow(text))?,
            Shape::Marked => {
                for (side, text) in marked(&narrow(line)) {
                    let written = Written::split(text).filter(|(_, rest)| rest.is_empty());
                    self.sheet()?.play(Some(side), |draft| find(draft, written, text))?;
                }
            }
            Shape::Summary(text) => _ = self.sheet()?.ending.get_or_insert(words::summary(text)),
            Shape::Other => match &self.sheet {
                None => self.start.say_whose_turn(line),
                Some(sheet) if sheet.ending.is_some() => {}
                Some(_) => return Err(Fault::malformed(format!("{} is no move", quoted(line)))),
            },
        }
        Ok(())
    }

    fn fact(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        match (key, words::side(key), key.strip_suffix("の持駒").and_then(words::side)) {
            (_, Some(side), _) => self.facts.set_name(side, value),
            (.., Some(side)) => self.start.give(side, value)?,
            ("手合割", ..) => self.start.handicap = Some(value.to_owned()),
            ("棋戦", ..) => self.facts.set_event(value),
            ("開始日時" | "対局日", ..) => self.facts.set_date(value),
            _ => self.facts.info.tags.extend(known(value).map(|value| (key.into(), value.into()))),
        }
        Ok(())
    }

    fn numbered(&mut self, number: usize, text: &str) -> Result<(), Fault> {
        let expected = self.number.replace(number).map_or(number, |last| last.saturating_add(1));
        let (written, sheet) = (Written::split(text.trim_start_matches(MARKS)), self.sheet()?);
        if let Some(word) = words::ending(text) {
            sheet.end(Some(word));
            self.number = number.checked_sub(1);
            return Ok(());
        }
        if number != expected {
            return Err(Fault::malformed(format!(
                "move {number} stands where move {expected} should"
            )));
        }
        sheet.play(None, |draft| find(draft, written, text))?;
        written.and_then(|(_, rest)| time(rest)).into_iter().for_each(|time| sheet.time(time));
        Ok(())
    }

    fn sheet(&mut self) -> Result<&mut Scoresheet, Fault> {
        let sheet =
            self.sheet.take().map_or_else(|| self.start.position().map(Scoresheet::new), Ok)?;
        Ok(self.sheet.insert(sheet))
    }
}

/// The moves of a line of KI2, each with the side that its mark names.
fn marked(line: &str) -> impl Iterator<Item = (Side, &str)> {
    let side = |mark: &str| if mark.starts_with(&MARKS[..2]) { Side::Black } else { Side::White };
    line.matches(MARKS).map(side).zip(line.split(MARKS).skip(1).map(str::trim))
}

fn find(
    draft: &Draft,
    written: Option<(Written, &str)>,
    text: &str,
) -> Result<kifuforge_shogi::Move, Fault> {
    let (written, rest) = written.ok_or_else(|| draft.no_move(text))?;
    written.find(draft, text[..text.len() - rest.len()].trim())
}

/// The time of a move, from `( 1:05/00:12:30)`.
fn time(text: &str) -> Option<Duration> {
    let (minutes, seconds) =
        text.trim_start().strip_prefix('(')?.split(['/', ')']).next()?.split_once(':')?;
    let [minutes, seconds] =
        [minutes, seconds].map(|part| part.trim().parse::<u32>().ok().map(u64::from));
    Some(Duration::from_secs(60 * minutes? + seconds?))
}
