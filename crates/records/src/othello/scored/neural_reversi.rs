//! The training records of the engine neural-reversi: 27 bytes each, little-endian, and no header.
//!
//! | offset | bytes | holds |
//! |---|---|---|
//! | 0, 8 | 8 each | the mover's and the opponent's discs, with a1 as bit 0 |
//! | 16 | 4 | the mover's score in discs, an `f32` |
//! | 20 | 1 | the mover's final margin, or -128 if there is none |
//! | 21 | 1 | the ply |
//! | 22 | 1 | 1 if the move that was played here was random |
//! | 23 | 1 | the square of the move |
//! | 24 | 1 | 0 if Black is to move, and 1 if White is |
//! | 25 | 2 | the number of the game |

use std::fmt::Display;
use std::io::Read;

use kifuforge_game::{Game, Label, ScoredPosition, Side};
use kifuforge_othello::{Move, Othello, Square};

use crate::error::Reading;
use crate::othello::aliases::Sink;
use crate::window::Window;
use crate::{Cause, Fault};

const LEN: usize = 27;
const PLY: usize = 21;

/// This many sound records in a row show where records begin.
const CONVINCING: usize = 3;
const LOOKAHEAD: usize = (CONVINCING + 1) * LEN;

/// There is no magic, so most of the first records have to be possible.
pub(in crate::othello) fn recognises(head: &[u8]) -> bool {
    let (records, _) = head.as_chunks();
    let possible = records.iter().filter(|record| fields(record).is_ok()).count();
    possible > 0 && 2 * possible >= records.len()
}

pub(in crate::othello) fn read(content: &mut dyn Read, sink: &mut Sink) -> Reading {
    let mut window = Window::new(content);
    while let bytes = window.ahead(LOOKAHEAD)
        && let Some(record) = bytes.first_chunk()
    {
        let scored = parse(record);
        let is_sound = scored.is_ok() && has_its_ply(record);
        let shift = if is_sound { None } else { shift_of(bytes) };
        sink.scored(None, shift.map_or(scored, |length| Err(Fault::partial(length, LEN))))?;
        window.advance(shift.unwrap_or(LEN));
    }
    window.check()?;
    if window.ahead(1).is_empty() { Ok(()) } else { sink.scored(None, Err(Fault::cut())) }
}

/// How far into `bytes` sound records begin again, if a cut file was joined to another here.
/// Without this, all that follows would be misread, and some of it would pass for positions.
fn shift_of(bytes: &[u8]) -> Option<usize> {
    (1..LEN).find(|&shift| {
        let records = bytes[shift..].as_chunks().0.get(..CONVINCING);
        records.is_some_and(|all| all.iter().all(|one| has_its_ply(one) && parse(one).is_ok()))
    })
}

/// The engine always counts the ply from the discs. Other writers may not, and it is not used.
fn has_its_ply(record: &[u8; LEN]) -> bool {
    (discs(record, 0) | discs(record, 8)).count_ones() == u32::from(record[PLY]) + 4
}

fn discs(record: &[u8; LEN], offset: usize) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|place| record[offset + place]))
}

fn parse(record: &[u8; LEN]) -> Result<ScoredPosition<Othello>, Fault> {
    let mut scored = fields(record)?;
    match (scored.taught, scored.check()) {
        // The engine writes a1 where its search gave no move.
        (Some(mv), Err(_)) if u16::from(mv) == 0 => scored.taught = None,
        (Some(mv), Err(cause)) => {
            return Err(Fault::new(Cause::IllegalMove, format!("its move, {mv}, {cause}")));
        }
        _ => {}
    }
    Ok(scored)
}

fn fields(record: &[u8; LEN]) -> Result<ScoredPosition<Othello>, Fault> {
    let (mover, opponent) = (discs(record, 0), discs(record, 8));
    let [.., s0, s1, s2, s3, result, _, random, square, side, _, _] = *record;
    let (score, result) = (f32::from_le_bytes([s0, s1, s2, s3]), result.cast_signed());
    let wrong = |what: &str, value: &dyn Display| {
        Err(Fault::malformed(format!("its {what}, {value}, is out of range")))
    };
    let mut scored = ScoredPosition::new(match side {
        0 => Othello::new(mover, opponent, Side::Black)?,
        1 => Othello::new(opponent, mover, Side::White)?,
        _ => return wrong("side", &side),
    });
    if !(-64.0..=64.0).contains(&score) {
        return wrong("score", &score);
    }
    if !matches!(result, i8::MIN | -64..=64) {
        return wrong("result", &result);
    }
    if random > 1 {
        return wrong("flag for a random move", &random);
    }
    if square > 64 {
        return wrong("square", &square);
    }
    scored.label = Some(Label::Estimate(Othello::UNIT.score(score)));
    // After a random move, neither the move nor the game's end says much about the position.
    if random == 0 {
        scored.taught =
            Square::at(usize::from(square % 8), usize::from(square / 8)).map(Move::from);
        scored.result = (result != i8::MIN).then(|| Othello::score(result.into()));
    }
    Ok(scored)
}
