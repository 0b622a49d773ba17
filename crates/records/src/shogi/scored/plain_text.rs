//! YaneuraOu's plain text: the lines `sfen`, `move`, `score`, `ply` and `result`, and then `e`.

use kifuforge_game::ScoredPosition;
use kifuforge_shogi::Shogi;

use super::values::{Values, legal, result_of_sign};
use crate::Fault;
use crate::error::Reading;
use crate::fault::quoted;
use crate::shogi::section::Sink;
use crate::text::{Text, known, narrow};

const KEYS: [&str; 5] = ["sfen", "move", "score", "ply", "result"];
const SFEN: usize = 0;

/// What engines print in the place of a move at a game's end.
const ENDINGS: [&str; 4] = ["resign", "win", "null", "pass"];

/// What a line is.
enum Shape<'a> {
    /// The index of a key, and its value.
    Field(usize, &'a str),
    End,
    Filler,
    Other,
}

impl Shape<'_> {
    fn of(line: &str) -> Shape<'_> {
        // Spreadsheets quote cells, and fill rows with empty ones.
        let is_gap = |sign: char| sign.is_whitespace() || "\",;\0".contains(sign);
        let line = line.split('#').next().unwrap_or_default().trim_matches(is_gap);
        let divides = |sign: char| is_gap(sign) || ":=".contains(sign);
        let (key, value) = line.split_once(divides).unwrap_or((line, ""));
        match KEYS.iter().position(|known| key.eq_ignore_ascii_case(known)) {
            Some(index) => Shape::Field(index, value.trim_start_matches(divides)),
            None if line.eq_ignore_ascii_case("e") => Shape::End,
            None if line.is_empty() || line.starts_with("//") => Shape::Filler,
            None => Shape::Other,
        }
    }
}

/// A list of positions for USI has lines that begin with `sfen` too, but none of the others.
pub(super) fn recognises(head: &str) -> bool {
    let (mut has_sfen, mut has_more) = (false, false);
    for line in head.lines().take(200).map(narrow) {
        match Shape::of(&line) {
            Shape::Field(SFEN, value) => {
                has_sfen |= value.contains('/') && !value.contains("moves")
            }
            Shape::Field(_, value) => has_more |= !value.is_empty() && !value.contains(' '),
            _ => {}
        }
    }
    has_sfen && has_more
}

/// The lines of one record.
#[derive(Default)]
struct Fields {
    first_line: Option<usize>,
    /// The value of each of [`KEYS`]. The strings are reused from record to record.
    values: [String; 5],
    is_given: [bool; 5],
    fault: Option<Fault>,
}

pub(super) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    let (mut fields, mut values) = (Fields::default(), Values::default());
    let unended = || Fault::malformed("it has no line e at its end");
    while let Some(line) = text.line()? {
        let written = match line.text {
            Ok(written) => written,
            Err(fault) => {
                fields.first_line.get_or_insert(line.number);
                fields.fault = Some(fault);
                continue;
            }
        };
        match Shape::of(&narrow(&written)) {
            Shape::Field(index, value) => {
                if fields.is_given[index] {
                    fields.hand_over(Some(unended), &mut values, sink)?;
                }
                fields.first_line.get_or_insert(line.number);
                value.clone_into(&mut fields.values[index]);
                fields.is_given[index] = true;
                fields.fault = fields.fault.take().or(line.is_open.then(Fault::cut));
            }
            Shape::End => fields.hand_over(None, &mut values, sink)?,
            Shape::Filler => {}
            Shape::Other if line.is_open && fields.first_line.is_some() => {}
            Shape::Other => {
                let message = format!("skipped: {} is no line of a position", quoted(&written));
                sink.warn(Some(line.number), message)?;
            }
        }
    }
    fields.hand_over(Some(Fault::cut), &mut values, sink)?;
    values.report(sink)
}

impl Fields {
    /// Gives the record to `sink`. One that lacks its `e` must have all lines, or else has the
    /// fault `unended`.
    fn hand_over(
        &mut self,
        unended: Option<fn() -> Fault>,
        values: &mut Values,
        sink: &mut Sink,
    ) -> Reading {
        let Some(line) = self.first_line.take() else { return Ok(()) };
        let unended = unended.filter(|_| self.is_given.contains(&false)).map(|fault| fault());
        let scored = self.fault.take().or(unended).map_or_else(|| self.parse(values), Err);
        self.is_given = [false; 5];
        sink.scored(Some(line), scored)
    }

    fn parse(&self, values: &mut Values) -> Result<ScoredPosition<Shogi>, Fault> {
        let [sfen, mv, score, ply, result] =
            std::array::from_fn(|key| self.is_given[key].then(|| known(&self.values[key]))?);
        let sfen = sfen.ok_or_else(|| Fault::malformed("it has no line sfen with a position"))?;
        let mut scored = ScoredPosition::<Shogi>::new(sfen.parse()?);
        if let Some(text) = ply {
            let no_ply =
                |_| Fault::malformed(format!("{} is no ply from 0 to 65535", quoted(text)));
            scored.ply = u16::try_from(whole(text, "ply")?).map_err(no_ply)?.checked_sub(1);
        }
        scored.result = result.map(|text| result_of_sign(whole(text, "result")?)).transpose()?;
        let score = score.map(|text| whole(text, "score")).transpose()?;
        match mv.filter(|text| !text.eq_ignore_ascii_case("none")) {
            Some(text) if ENDINGS.iter().any(|word| text.eq_ignore_ascii_case(word)) => {
                values.note_ending();
            }
            Some(text) => {
                let no_move = |_| Fault::malformed(format!("{} is no move", quoted(text)));
                scored.taught = Some(legal(&scored.position, text.parse().map_err(no_move)?)?);
            }
            None => {}
        }
        scored.label = score.and_then(|score| values.label(score));
        Ok(scored)
    }
}

/// A whole number, also as `12.0`. `1,000` and `1.000` may be one or a thousand, and are refused.
fn whole(text: &str, key: &str) -> Result<i32, Fault> {
    let is_zero = |fraction: &str| matches!(fraction, "0" | "00");
    let digits = match text.split_once(['.', ',']) {
        Some((digits, fraction)) if is_zero(fraction) => digits,
        _ => text,
    };
    let no_number =
        |_| Fault::malformed(format!("its {key}, {}, is no whole number", quoted(text)));
    digits.parse().map_err(no_number)
}
