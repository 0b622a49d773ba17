//! CSA, versions 1 to 3.0: a statement to a line, told by its first character.

mod start;
mod write;

use std::time::Duration;

use kifuforge_game::Side;
use kifuforge_shogi::{Kind, Move, Square};

use super::ending::{Script, Word};
use super::scoresheet::{Scoresheet, wrong_piece};
use super::section::{Lines, Section, on_line};
use super::{Draft, Sink};
use crate::Fault;
use crate::error::Reading;
use crate::fault::quoted;
use crate::text::{Text, known, narrow};
use start::Start;
pub(super) use write::Scribe;

/// The names of the kinds, in the order of [`Kind::ALL`].
const NAMES: [&str; 14] =
    ["FU", "KY", "KE", "GI", "KA", "HI", "KI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"];

pub(super) fn recognises(head: &str) -> bool {
    head.lines().any(|line| {
        let line = narrow(line.trim()).to_ascii_uppercase();
        let is_move =
            line.starts_with(['+', '-']) && line.get(3..7).is_some_and(|to| placed(to).is_some());
        is_move
            || line == "PI"
            || ["PI1", "PI2", "PI8", "PI9", "P1-", "P1+", "P1 *", "P+", "P-"]
                .iter()
                .any(|key| line.starts_with(key) && line.len() >= 6 && line.is_ascii())
    })
}

pub(super) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    let (mut section, mut is_under_way) = (Section::default(), false);
    while let Some(line) = text.line()? {
        let first = line.text.as_ref().map(|text| narrow(text).trim_start().chars().next());
        let Some(first) = first.unwrap_or(Some('\'')) else { continue };
        // Files that were simply joined have no / between their games.
        let is_heading = "VNP".contains(first.to_ascii_uppercase())
            || line
                .text
                .as_ref()
                .is_ok_and(|text| text.starts_with("$EVENT") || text.starts_with("$START"));
        if first == '/' || (is_under_way && is_heading) {
            section.hand_over(sink, parse)?;
            is_under_way = false;
        }
        is_under_way |= "+-%".contains(first);
        if first != '/' {
            section.add(line);
        }
    }
    section.hand_over(sink, parse)
}

fn parse(lines: &Lines) -> Result<Option<Draft>, Fault> {
    let mut reader = Reader { start: Start::default(), sheet: None, facts: Draft::new(None) };
    for (number, line) in lines {
        reader.line(line).map_err(on_line(*number))?;
    }
    if reader.sheet.is_none() && !reader.start.is_begun() {
        let has_facts = lines.iter().any(|(_, line)| line.starts_with(['V', 'N', '$']));
        return if has_facts { Err(Fault::cut()) } else { Ok(None) };
    }
    let sheet =
        reader.sheet.map_or_else(|| reader.start.position(Side::Black).map(Scoresheet::new), Ok)?;
    sheet.finish_with(reader.facts, Script::Csa).map(Some)
}

struct Reader {
    start: Start,
    /// Present once the start is complete.
    sheet: Option<Scoresheet>,
    /// What is known besides the moves, which comes before the start does.
    facts: Draft,
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<(), Fault> {
        if let Some((side, name)) = line.strip_prefix(['N', 'n']).and_then(signed) {
            self.facts.set_name(side, name);
        } else if let Some(fact) = line.strip_prefix('$') {
            self.fact(fact.split_once(':').unwrap_or((fact, "")));
        } else {
            let (statements, comment) = line.split_once('\'').unwrap_or((line, ""));
            for statement in narrow(statements).to_ascii_uppercase().split(',') {
                self.statement(statement.trim())?;
            }
            self.comment(comment);
        }
        Ok(())
    }

    fn fact(&mut self, (key, value): (&str, &str)) {
        match key.trim().to_ascii_uppercase().as_str() {
            "EVENT" => self.facts.set_event(value),
            "START_TIME" => self.facts.set_date(value),
            key => {
                self.facts.info.tags.extend(known(value).map(|value| (key.into(), value.into())))
            }
        }
    }

    /// Most comments are no part of a game. Two stars mark an engine's score and line.
    fn comment(&mut self, text: &str) {
        for (side, key) in [(Side::Black, "black_rate:"), (Side::White, "white_rate:")] {
            if let Some(rating) = text.strip_prefix(key).and_then(|rest| rest.rsplit(':').next()) {
                self.facts.info.player_mut(side).rating =
                    rating.trim().parse().ok().filter(|r: &f32| r.is_finite());
            }
        }
        if let Some(text) =
            text.strip_prefix('*').filter(|text| !text.starts_with('*')).map(str::trim)
        {
            let after_turns =
                self.sheet.as_ref().map_or(0, |sheet| sheet.draft.recorder.turns().len());
            let comment = kifuforge_game::Comment::new(after_turns, text);
            self.facts.info.comments.extend((!text.is_empty()).then_some(comment));
        }
    }

    fn statement(&mut self, text: &str) -> Result<(), Fault> {
        let mut letters = text.chars();
        let (first, rest) = (letters.next(), letters.as_str());
        match (first, signed(text)) {
            (None, _) => {}
            (Some('V'), _) if rest.starts_with(|digit: char| digit.is_ascii_digit()) => {}
            (Some('P'), _) if self.sheet.is_none() => self.start.add(rest)?,
            (_, Some((side, ""))) if self.sheet.is_none() => _ = self.sheet(side)?,
            (_, Some((side, mv))) => {
                self.sheet(side)?.play(Some(side), |draft| find(draft, side, mv))?
            }
            (Some('T'), _) if self.sheet.is_some() => {
                let time =
                    rest.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
                let time =
                    time.ok_or_else(|| Fault::malformed(format!("{} is no time", quoted(text))))?;
                self.sheet(Side::Black)?.time(time);
            }
            (Some('%'), _) => self.sheet(Side::Black)?.end(Word::called(rest)),
            // A title above the game.
            _ if self.sheet.is_none() && !self.start.is_begun() => {}
            _ => return Err(Fault::malformed(format!("{} is no statement of CSA", quoted(text)))),
        }
        Ok(())
    }

    /// The game so far. If it begins here, `side` moves first.
    fn sheet(&mut self, side: Side) -> Result<&mut Scoresheet, Fault> {
        let sheet =
            self.sheet.take().map_or_else(|| self.start.position(side).map(Scoresheet::new), Ok)?;
        Ok(self.sheet.insert(sheet))
    }
}

/// The side that `text` begins with, and the rest.
fn signed(text: &str) -> Option<(Side, &str)> {
    let of = |sign, side| Some((side, text.strip_prefix(sign)?));
    of('+', Side::Black).or_else(|| of('-', Side::White))
}

/// Two digits: a square, or `None` for the hand.
fn place(text: &str) -> Option<Option<Square>> {
    match *text.as_bytes() {
        [b'0', b'0'] => Some(None),
        [file, rank] => Square::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'0')).map(Some),
        _ => None,
    }
}

fn kind(name: &str) -> Option<Kind> {
    NAMES.iter().position(|known| *known == name).map(|place| Kind::ALL[place])
}

/// A place and a kind, as in `82HI`.
fn placed(text: &str) -> Option<(Option<Square>, Kind)> {
    let (digits, name) = text.split_at_checked(2)?;
    place(digits).zip(kind(name))
}

/// A move names its piece as it is afterwards.
fn find(draft: &Draft, side: Side, text: &str) -> Result<Move, Fault> {
    let written = || format!("{}{text}", if side == Side::Black { '+' } else { '-' });
    let parts = text.split_at_checked(2).and_then(|(from, rest)| place(from).zip(placed(rest)));
    let mv = match parts {
        Some((None, (Some(to), kind))) => Move::drop(kind, to),
        Some((Some(from), (Some(to), kind))) => {
            let before = draft.recorder.game().on(from).map(|piece| piece.kind());
            let promotes = before.and_then(Kind::promoted) == Some(kind);
            if before != Some(kind) && !promotes {
                return Err(wrong_piece(draft, &written()));
            }
            Move::step(from, to, promotes)
        }
        _ => None,
    };
    mv.ok_or_else(|| draft.no_move(&written()))
}
