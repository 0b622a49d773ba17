use std::time::Duration;

use kifuforge_game::Side;
use kifuforge_shogi::{Kind, Move};

use super::servers;
use super::start::Start;
use crate::Fault;
use crate::error::Reading;
use crate::fault::quoted;
use crate::shogi::codes::{moved, placed, sign, signed};
use crate::shogi::ending::{Script, Word};
use crate::shogi::evaluations::Evaluation;
use crate::shogi::results::Claim;
use crate::shogi::scoresheet::{Draft, Scoresheet, Source, wrong_piece};
use crate::shogi::section::{Lines, Section, Sink, on_line};
use crate::shogi::strays::looks_like_moves;
use crate::text::{Text, known, narrow};

pub(in crate::shogi) fn recognises(head: &str) -> bool {
    head.lines().any(|line| {
        let line = narrow(line).trim().to_ascii_uppercase();
        let is_move = |(_, mv): (_, &str)| mv.get(..6).and_then(moved).is_some();
        let is_piece = |(_, piece): (_, &str)| piece.get(..4).and_then(placed).is_some();
        let opens_board = |key: &str| line.starts_with(key) && line.len() >= 6 && line.is_ascii();
        signed(&line).is_some_and(is_move)
            || line.strip_prefix('P').and_then(signed).is_some_and(is_piece)
            || line == "PI"
            || ["PI1", "PI2", "PI8", "PI9", "P1-", "P1+", "P1 *", "P1 ."]
                .into_iter()
                .any(opens_board)
    })
}

/// What a statement is, by its first letters.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Version,
    Name,
    Position,
    /// A move, or the side that moves first.
    Move,
    Time,
    /// The time left, which Shogi Wars writes.
    Clock,
    Ending,
    Text,
}

impl Shape {
    fn of(text: &str) -> Shape {
        match [0, 1, 2].map(|at| text.as_bytes().get(at).map(u8::to_ascii_uppercase)) {
            [Some(b'V'), Some(b'0'..=b'9'), _] => Shape::Version,
            [Some(b'N'), Some(b'+' | b'-'), _] => Shape::Name,
            [Some(b'P'), Some(b'1'..=b'9' | b'+' | b'-'), _]
            | [Some(b'P'), Some(b'I'), None | Some(b'0'..=b'9' | b' ' | b',' | b'\'')] => {
                Shape::Position
            }
            [Some(b'+' | b'-'), None | Some(b'0'..=b'9'), _] => Shape::Move,
            [Some(b'T'), Some(b'0'..=b'9' | b'.' | b'-'), _] => Shape::Time,
            [Some(b'L'), Some(b'0'..=b'9'), _] => Shape::Clock,
            [Some(b'%'), ..] => Shape::Ending,
            _ => Shape::Text,
        }
    }
}

pub(in crate::shogi) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    let (mut section, mut is_under_way, mut has_status) = (Section::default(), false, false);
    while let Some(line) = text.line()? {
        let narrowed = narrow(line.text.as_deref().unwrap_or("'"));
        let text = narrowed.trim();
        if text.is_empty() {
            continue;
        }
        // Files that were simply joined have no / between their games.
        let (shape, is_divider) = (Shape::of(text), text.starts_with('/'));
        let is_heading = matches!(shape, Shape::Version | Shape::Name | Shape::Position)
            || text.starts_with("$EVENT")
            || text.starts_with("$START")
            || (shape == Shape::Move && has_status);
        if is_divider || (is_under_way && is_heading) {
            std::mem::take(&mut section).hand_over(sink, parse)?;
            (is_under_way, has_status) = (false, false);
        }
        is_under_way |= matches!(shape, Shape::Move | Shape::Ending);
        // Shogi Wars has a game to a line, and no header.
        has_status |= shape == Shape::Move && text.contains('_') && !text.contains(['\'', '%']);
        if !is_divider {
            section.add(line);
        }
    }
    section.hand_over(sink, parse)
}

fn parse(lines: &Lines) -> Result<Option<Draft>, Fault> {
    let mut reader = Reader { start: Start::default(), sheet: Scoresheet::new() };
    for (number, line) in lines {
        reader.line(*number, line).map_err(on_line(*number))?;
    }
    if !reader.sheet.has_begun && !reader.start.is_begun() && !reader.sheet.has_strays() {
        let is_fact = |line: &str| matches!(Shape::of(line), Shape::Version | Shape::Name);
        let has_facts = lines.iter().any(|(_, line)| line.starts_with('$') || is_fact(line));
        return if has_facts { Err(Fault::cut()) } else { Ok(None) };
    }
    reader.begin(Side::Black)?;
    reader.sheet.finish(Some(Script::Csa)).map(Some)
}

struct Reader {
    start: Start,
    sheet: Scoresheet,
}

impl Reader {
    fn line(&mut self, number: usize, line: &str) -> Result<(), Fault> {
        if let Some((side, name)) = line.strip_prefix(['N', 'n']).and_then(signed) {
            self.sheet.draft.set_name(side, name);
        } else if let Some(fact) = line.strip_prefix('$') {
            self.fact(fact.split_once(':').unwrap_or((fact, "")));
        } else {
            let (statements, comment) = line.split_once('\'').unwrap_or((line, ""));
            let statements = narrow(statements);
            let statements = statements.trim();
            // Spaces divide moves, but belong to a rank of the board.
            let dividers: &[char] = match Shape::of(statements) {
                Shape::Text if !statements.starts_with(['+', '-']) => &[],
                Shape::Position | Shape::Version | Shape::Text => &[','],
                _ => &[',', ' ', '\t'],
            };
            for statement in statements.split(dividers).map(str::trim).filter(|s| !s.is_empty()) {
                self.statement(number, statement)?;
            }
            match evaluation(comment, Shape::of(statements) == Shape::Move) {
                Some(evaluation) if self.sheet.evaluate(evaluation) => {}
                _ => self.comment(comment),
            }
        }
        Ok(())
    }

    fn fact(&mut self, (key, value): (&str, &str)) {
        let draft = &mut self.sheet.draft;
        match key.trim().to_ascii_uppercase().as_str() {
            "EVENT" => draft.set_event(value),
            "START_TIME" => draft.set_date(value),
            key => draft.info.tags.extend(known(value).map(|value| (key.into(), value.into()))),
        }
        if key.trim().eq_ignore_ascii_case("RESULT") {
            self.sheet.remark(value);
        }
    }

    /// One star marks a comment that is kept, and two an engine's score and line.
    fn comment(&mut self, text: &str) {
        let info = &mut self.sheet.draft.info;
        for (side, key) in [(Side::Black, "black_rate:"), (Side::White, "white_rate:")] {
            if let Some(rating) = text.strip_prefix(key).and_then(|rest| rest.rsplit(':').next()) {
                info.player_mut(side).rating =
                    rating.trim().parse().ok().filter(|rating: &f32| rating.is_finite());
            }
        }
        if let Some(summary) = text.trim_start().strip_prefix("summary:") {
            let claim = servers::floodgate(summary, info);
            self.sheet.end(Source::Summary, claim, text);
        } else if !text.is_empty() && !text.starts_with("**") {
            if let Some(kept) = text.strip_prefix('*') {
                self.sheet.draft.comment(kept);
                Evaluation::of_comment(kept).map(|evaluation| self.sheet.evaluate(evaluation));
            }
            self.sheet.comment(text.trim_start_matches('*'));
        }
    }

    fn statement(&mut self, line: usize, written: &str) -> Result<(), Fault> {
        let text = &written.to_ascii_uppercase();
        let is_not = |what| Fault::malformed(format!("{} is no {what}", quoted(written)));
        match (Shape::of(text), signed(text)) {
            (Shape::Version | Shape::Clock, _) => {}
            (Shape::Position, _) if !self.sheet.has_begun => self.start.add(&text[1..])?,
            (Shape::Move, Some((side, ""))) if !self.sheet.has_begun => self.begin(side)?,
            (Shape::Move, Some((side, mv))) => {
                self.begin(side)?;
                self.sheet.play(Some(side), find(&self.sheet.draft, side, mv))?;
            }
            (Shape::Time, _) if self.sheet.has_begun => {
                let time = text[1..].parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok());
                self.sheet.time(time.ok_or_else(|| is_not("time"))?);
            }
            (Shape::Ending, _) => {
                self.begin(Side::Black)?;
                self.sheet.end(
                    Source::LastWord,
                    Word::called(&text[1..]).map(Claim::from),
                    written,
                );
            }
            (Shape::Position, _) => return Err(is_not("statement that may follow a move")),
            _ => match servers::status(text).filter(|_| self.sheet.has_begun) {
                Some(claim) => self.sheet.end(Source::Summary, Some(claim), written),
                None if looks_like_moves(text) => self.sheet.stray(line, written),
                // A server's message, such as #RESIGN.
                None if text.starts_with('#') => self.sheet.comment(&written[1..]),
                None => self.other(written)?,
            },
        }
        Ok(())
    }

    /// Takes a title, a footer or a result in words. Any other text within the start position
    /// may be a damaged part of it.
    fn other(&mut self, text: &str) -> Result<(), Fault> {
        if self.start.is_begun() && !self.sheet.has_begun {
            return Err(Fault::malformed(format!("{} is no statement of CSA", quoted(text))));
        }
        self.sheet.remark(text);
        Ok(())
    }

    /// Sets the start position with `side` to move, unless it is set.
    fn begin(&mut self, side: Side) -> Result<(), Fault> {
        self.sheet.begin(|| self.start.position(side))
    }
}

/// The player's score in a `comment`. Servers write two stars before it. Clients send it with one,
/// which elsewhere marks a remark: so it must then be beside its move, or have a line of moves.
fn evaluation(comment: &str, is_beside_move: bool) -> Option<Evaluation> {
    let (text, is_move) = (narrow(comment), |(_, mv): (_, &str)| moved(mv).is_some());
    let text = text.trim_start().strip_prefix('*')?;
    let has_line = || text.split_whitespace().nth(1).and_then(signed).is_some_and(is_move);
    let is_score = text.starts_with('*') || is_beside_move || has_line();
    Evaluation::of_floodgate(text.trim_start_matches('*')).filter(|_| is_score)
}

/// A move names its piece as it is afterwards.
fn find(draft: &Draft, side: Side, text: &str) -> Result<Move, Fault> {
    let written = || format!("{}{text}", sign(side));
    let mv = match moved(text) {
        Some((None, to, kind)) => Move::drop(kind, to),
        Some((Some(from), to, kind)) => {
            let before = draft.recorder.game().on(from).map(|piece| piece.kind());
            let promotes = before.and_then(Kind::promoted) == Some(kind);
            if before != Some(kind) && !promotes {
                return Err(wrong_piece(draft, &written()));
            }
            Move::step(from, to, promotes)
        }
        None => None,
    };
    mv.ok_or_else(|| draft.no_move(&written()))
}
