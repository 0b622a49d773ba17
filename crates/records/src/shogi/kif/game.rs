//! Reads the lines of one game of KIF or KI2.

use kifuforge_game::Game;

use super::shape::Shape;
use super::start::Start;
use crate::Fault;
use crate::fault::quoted;
use crate::shogi::ending::{Ending, Script};
use crate::shogi::evaluations::Evaluation;
use crate::shogi::header::{self, Key};
use crate::shogi::results::{self, looks_like_result};
use crate::shogi::row::{OPENING_BRACKETS, Row, Token, begins_like_move, skip_gap, split_number};
use crate::shogi::scoresheet::{Draft, Scoresheet, Source};
use crate::shogi::section::{Lines, on_line};
use crate::shogi::strays::looks_like_moves;
use crate::text::narrow;

/// Sentences with moves in them tell the game in an article, and discuss other moves in an
/// annotated list. Whichever kind of line comes first says which reading is tried first.
pub(super) fn parse(lines: &Lines) -> Result<Option<Draft>, Fault> {
    let narrowed = Vec::from_iter(lines.iter().map(|(_, line)| narrow(line)));
    let shapes = Vec::from_iter(narrowed.iter().map(|line| Shape::of(line)));
    let read = |is_prose| {
        let (start, sheet) = (Start::default(), Scoresheet::new());
        let mut reader =
            Reader { start, sheet, is_prose, line: 0, number: None, has_warned_of_prose: false };
        for (((number, line), narrowed), shape) in lines.iter().zip(&narrowed).zip(&shapes) {
            reader.line = *number;
            reader.read(line, narrowed.trim(), shape).map_err(on_line(*number))?;
        }
        reader.finish()
    };
    let is_sentence = |shape: &Shape| matches!(shape, Shape::Sentence(_));
    if !shapes.iter().any(is_sentence) || shapes.iter().any(|s| matches!(s, Shape::Numbered(..))) {
        return read(false);
    }
    let is_prose = shapes.iter().take_while(|shape| !shape.is_play()).any(is_sentence);
    read(is_prose).or_else(|fault| read(!is_prose).map_err(|_| fault))
}

struct Reader {
    start: Start,
    sheet: Scoresheet,
    /// Whether the moves in sentences are played.
    is_prose: bool,
    /// The number of the line that is being read.
    line: usize,
    /// The number of the last move of KIF.
    number: Option<usize>,
    /// Whether the warning about moves among other words has been given.
    has_warned_of_prose: bool,
}

impl Reader {
    /// Takes a line as it is written, and `narrowed`.
    fn read(&mut self, line: &str, narrowed: &str, shape: &Shape) -> Result<(), Fault> {
        match shape {
            Shape::Blank | Shape::Variation => {}
            Shape::Aside if narrowed.starts_with('#') && looks_like_moves(narrowed) => {
                self.sheet.stray(self.line, narrowed);
            }
            Shape::Aside => self.sheet.comment(narrowed.trim_start_matches(['#', '&'])),
            Shape::Comment => {
                let evaluation = Evaluation::of_comment(&narrowed[1..]);
                if !evaluation.is_some_and(|found| self.sheet.evaluate(found) && found.is_bare()) {
                    self.sheet.draft.comment(line.trim_start_matches(['*', '＊']));
                }
                self.sheet.comment(&narrowed[1..]);
            }
            Shape::Fact(key) if self.sheet.has_begun && !key.is_result() => self.text(narrowed)?,
            Shape::Fact(_) => facts(line).try_for_each(|(key, value)| self.fact(key, value))?,
            Shape::Frame => self.start.draw(narrowed)?,
            Shape::Numbered(number, row) => {
                let last = self.number.replace(*number);
                if let Some(expected) = last.map(|last| last + 1).filter(|next| next != number) {
                    let detail = format!("move {number} stands where move {expected} should");
                    return Err(Fault::malformed(detail));
                }
                // The number tells the side, and some programs mark all moves alike.
                self.play(&Token { side: None, ..row.moves[0] })?;
                self.text(skip_gap(row.after))?;
            }
            Shape::Ending(number, claim) => {
                self.begin()?;
                self.check_count(number.saturating_sub(1), narrowed);
                self.sheet.end(Source::LastWord, Some(*claim), narrowed);
            }
            Shape::List(row) => self.list(row)?,
            Shape::Labelled(row) if self.fits(&row.moves[0]) => {
                if !skip_gap(row.before).is_empty() {
                    self.warn_of_prose();
                }
                self.list(row)?;
            }
            Shape::Sentence(_) if self.is_prose => self.sentence(narrowed)?,
            Shape::Labelled(_) | Shape::Sentence(_) => self.sheet.stray(self.line, narrowed),
            Shape::Summary | Shape::Title | Shape::Text => self.text(narrowed)?,
        }
        Ok(())
    }

    fn fact(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        match Key::of(key) {
            Key::Hand(side) => self.start.give(side, value)?,
            Key::Handicap => self.start.handicap = Some(value.to_owned()),
            _ if key.ends_with("持駒") => {
                return Err(Fault::malformed(format!("{} names no side", quoted(key))));
            }
            _ => header::read(&mut self.sheet, key, value),
        }
        Ok(())
    }

    fn begin(&mut self) -> Result<(), Fault> {
        self.sheet.begin(|| self.start.position())
    }

    fn play(&mut self, token: &Token) -> Result<(), Fault> {
        self.begin()?;
        self.sheet.play(token.side, token.written.find(&self.sheet.draft, token.text))?;
        token.time.into_iter().for_each(|time| self.sheet.time(time));
        Ok(())
    }

    /// Whether `token` is a legal next move.
    fn fits(&self, token: &Token) -> bool {
        let is_legal = |draft: &Draft| {
            let game = draft.recorder.game();
            token.side.is_none_or(|side| side == game.side())
                && token.written.find(draft, token.text).is_ok_and(|mv| game.check(mv).is_ok())
        };
        if !self.sheet.has_begun {
            return self.start.position().is_ok_and(|start| is_legal(&Draft::new(Some(start))));
        }
        !self.sheet.has_ended && self.sheet.foul.is_none() && is_legal(&self.sheet.draft)
    }

    fn list(&mut self, row: &Row) -> Result<(), Fault> {
        self.number = None;
        row.moves.iter().try_for_each(|token| self.play(token))?;
        match skip_gap(row.after) {
            rest if self.is_prose => self.sentence(rest),
            rest => self.text(rest),
        }
    }

    /// Plays the marked moves of `text`, up to one that does not fit or stands in brackets.
    fn sentence(&mut self, mut text: &str) -> Result<(), Fault> {
        while let Some(row) = Row::first_in(text) {
            let is_aside = skip_gap(row.before).contains(OPENING_BRACKETS);
            if is_aside || !row.is_marked_or_long() || !self.fits(&row.moves[0]) {
                break;
            }
            self.warn_of_prose();
            row.moves.iter().try_for_each(|token| self.play(token))?;
            text = skip_gap(row.after);
        }
        if looks_like_moves(text) {
            self.sheet.stray(self.line, text);
            return Ok(());
        }
        self.text(text)
    }

    /// Warns, once, that moves among other words were added to a game that had begun.
    fn warn_of_prose(&mut self) {
        if self.sheet.turns() > 0 && !std::mem::replace(&mut self.has_warned_of_prose, true) {
            let line = self.line;
            let warning = format!("the moves among other words on line {line} count as played");
            self.sheet.draft.warnings.push(warning);
        }
    }

    /// Takes text that is not played. It may be the result, or a damaged move.
    fn text(&mut self, text: &str) -> Result<(), Fault> {
        if text.is_empty() {
            return Ok(());
        }
        let next = self.number.map_or(1, |last| last + 1);
        let numbered = split_number(text).filter(|&(number, _)| number == next);
        let rest = numbered.map_or(text, |(_, rest)| rest);
        if text.starts_with("まで") {
            self.summary(text)?;
        } else if begins_like_move(rest) && !self.sheet.has_ended && !opens_with_move(rest) {
            return Err(self.sheet.draft.no_move(rest));
        } else if looks_like_moves(text) {
            self.sheet.stray(self.line, text);
        } else if numbered.is_some() && self.number.is_some() {
            self.sheet.state(Source::LastWord, results::parse(rest, &self.sheet.draft.info), text);
        } else {
            self.start.say_whose_turn(text);
            self.sheet.remark(text);
        }
        Ok(())
    }

    fn summary(&mut self, text: &str) -> Result<(), Fault> {
        self.begin()?;
        if let Some((count, _)) = split_number(skip_gap(text.trim_start_matches("まで"))) {
            self.check_count(count, text);
        }
        let is_bare =
            text.trim_end_matches('。').ends_with(['手', 'で']) && !looks_like_result(text);
        let claim = results::parse(text, &self.sheet.draft.info);
        self.sheet.end(Source::Summary, claim.or(is_bare.then(|| Ending::Open.into())), text);
        Ok(())
    }

    /// Warns if `text` counts more moves than were read. The moves before a diagram may be among
    /// them, and in a summary so may the resignation.
    fn check_count(&mut self, count: usize, text: &str) {
        let played = self.sheet.turns() + usize::from(self.sheet.foul.is_some());
        let last = self.number.or(self.sheet.draft.has_standard_start().then_some(played));
        let slack = usize::from(text.starts_with("まで"));
        if let Some(last) = last.filter(|last| count > last + slack && !self.sheet.has_ended) {
            let warning = format!("moves may be missing: {} follows move {last}", quoted(text));
            self.sheet.draft.warnings.push(warning);
        }
    }

    fn finish(mut self) -> Result<Option<Draft>, Fault> {
        if !self.sheet.has_begun && !self.start.is_begun() && !self.sheet.has_strays() {
            return Ok(None);
        }
        self.begin()?;
        self.sheet.finish(Some(Script::Kif)).map(Some)
    }
}

fn opens_with_move(text: &str) -> bool {
    Row::first_in(text).is_some_and(|row| row.before.is_empty())
}

/// The keys and values of a line, which may have several: `先手：A　後手：B`.
fn facts(mut line: &str) -> impl Iterator<Item = (&str, &str)> {
    const COLONS: [char; 2] = [':', '：'];
    const GAPS: [char; 7] = [' ', '　', '\t', '、', ',', '/', '／'];
    std::iter::from_fn(move || {
        let (key, rest) = line.split_once(COLONS)?;
        // In a note, 先手： is part of the text.
        let is_note = matches!(Key::of(key), Key::Tag | Key::Unknown);
        let mut pieces = rest.split_inclusive(GAPS);
        let mut end = pieces.next().map_or(0, str::len);
        let is_key = |piece: &&str| {
            !is_note
                && piece.split_once(COLONS).is_some_and(|(key, _)| Key::of(key) != Key::Unknown)
        };
        end += pieces.take_while(|piece| !is_key(piece)).map(str::len).sum::<usize>();
        let (value, others) = rest.split_at(end);
        line = others;
        let value = if others.is_empty() { value } else { value.trim_end_matches(GAPS) };
        Some((key.trim(), value.trim()))
    })
}
