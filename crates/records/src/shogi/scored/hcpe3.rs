//! dlshogi's hcpe3: whole games with scores and visit counts, little-endian and without a header.
//!
//! | part | bytes |
//! |---|---|
//! | a game | its start in 32, the number of its moves in 2, its result in 1, and 1 about its players |
//! | each of its moves | the move, the mover's score and the number of its candidates, in 2 each |
//! | each candidate, after its move | a move and its visits, in 2 each |

use kifuforge_game::{ScoredPosition, Verdict};
use kifuforge_shogi::{HuffmanCode, Position, Shogi};

use super::values::{MoveCode, Values, is_no_move, u16_at, verdict_of};
use crate::error::{Halt, Reading};
use crate::shogi::scoresheet::Draft;
use crate::shogi::section::Sink;
use crate::window::Window;
use crate::{Fault, limits};

const HEADER_LEN: usize = 36;
const MOVE_LEN: usize = 6;
const CANDIDATE_LEN: usize = 4;

/// No position has more legal moves.
const MOST_CANDIDATES: u16 = 593;

/// How far a game's beginning is looked at: past a few games without moves, to a first move.
const LOOKAHEAD: usize = 8 * HEADER_LEN + MOVE_LEN;

struct Header {
    start: Position,
    moves: usize,
    verdict: Verdict,
}

impl Header {
    fn parse(bytes: &[u8]) -> Result<Header, Fault> {
        let bytes = bytes.get(..HEADER_LEN).ok_or_else(Fault::cut)?;
        let start =
            bytes.first_chunk().and_then(|bytes| HuffmanCode::HuffmanCodedPos.decode(bytes));
        let start = start.ok_or_else(Fault::no_position)?.checked()?;
        // The higher bits say why the game ended.
        Ok(Header { start, moves: u16_at(bytes, 32).into(), verdict: verdict_of(bytes[34] & 3)? })
    }
}

struct Entry {
    code: u16,
    score: i16,
    candidates: u16,
}

impl Entry {
    fn parse(bytes: &[u8]) -> Result<Entry, Fault> {
        let bytes = bytes.get(..MOVE_LEN).ok_or_else(Fault::cut)?;
        let [code, score, candidates] = [0, 2, 4].map(|offset| u16_at(bytes, offset));
        if candidates > MOST_CANDIDATES {
            return Err(Fault::malformed(format!("a move cannot have {candidates} candidates")));
        }
        Ok(Entry { code, score: score.cast_signed(), candidates })
    }
}

/// Whether a game begins with `bytes`.
pub(super) fn begins(bytes: &[u8]) -> bool {
    // This is asked at every byte of a damaged stretch, so the cheapest test comes first.
    let Some(rest) = bytes.get(HEADER_LEN..) else { return false };
    let goes_on = match u16_at(bytes, 32) {
        0 => bytes[..32] != [0; 32],
        _ => {
            rest.get(..MOVE_LEN).is_some_and(|entry| u16_at(entry, 4) <= MOST_CANDIDATES)
                && MoveCode::Apery.decode(u16_at(rest, 0)).is_some()
        }
    };
    goes_on && Header::parse(bytes).is_ok_and(|header| header.moves > 0 || begins(rest))
}

pub(super) fn read(mut window: Window, sink: &mut Sink) -> Reading {
    let mut values = Values::default();
    while let bytes @ [_, ..] = window.ahead(limits::GAME_BYTES) {
        let is_last = bytes.len() < limits::GAME_BYTES;
        match game(bytes, &mut values) {
            Ok((length, draft, positions)) => {
                sink.scored_game(draft, positions)?;
                window.advance(length);
            }
            Err(fault) => {
                let is_cut = fault == Fault::cut();
                // The game's own lengths cannot be trusted now.
                let goes_on = skip_to_next_game(&mut window)?;
                let fault = match is_cut {
                    true if !is_last => Fault::too_large(),
                    true if goes_on => Fault::malformed("it has fewer moves than it states"),
                    true => window.check().map(|()| fault)?,
                    false => fault,
                };
                sink.game(None, Err(fault))?;
            }
        }
    }
    values.report(sink)?;
    Ok(window.check()?)
}

/// Says whether there is a next game.
fn skip_to_next_game(window: &mut Window) -> Reading<bool> {
    for _ in 0..limits::FOREIGN_BYTES {
        window.advance(1);
        match window.ahead(LOOKAHEAD) {
            [] => return Ok(false),
            bytes if begins(bytes) => return Ok(true),
            _ => {}
        }
    }
    Err(Halt::Refused(Fault::foreign_rest()))
}

/// The length of the game that `bytes` begin with, the game, and its positions.
fn game(
    bytes: &[u8],
    values: &mut Values,
) -> Result<(usize, Draft, Vec<ScoredPosition<Shogi>>), Fault> {
    let Header { start, moves, verdict } = Header::parse(bytes)?;
    let (mut entries, mut length) = (Vec::new(), HEADER_LEN);
    for _ in 0..moves {
        let entry = Entry::parse(&bytes[length..])?;
        length += MOVE_LEN + CANDIDATE_LEN * usize::from(entry.candidates);
        entries.push(entry);
        if length > bytes.len() {
            return Err(Fault::cut());
        }
    }
    if entries.pop_if(|last| is_no_move(last.code)).is_some() {
        values.note_ending();
    }
    let has_searches = entries.iter().any(|entry| entry.candidates > 0);
    let mut draft = Draft { stated: Some(verdict), may_be_empty: true, ..Draft::new(Some(start)) };
    let mut positions = Vec::with_capacity(entries.len());
    for Entry { code, score, candidates } in entries {
        let mv = MoveCode::Apery.decode(code);
        let mv = mv.ok_or_else(|| draft.no_move(&format!("{code:#06x}")))?;
        let scored =
            positions.push_mut(ScoredPosition::of_game(draft.recorder.game(), Some(verdict)));
        let turn = draft.recorder.play(mv)?;
        // Among searched moves, one without candidates is from a book or was drawn at random.
        turn.dealt = has_searches && candidates == 0;
        turn.label = values.label(score.into()).filter(|_| !turn.dealt || score != 0);
        (scored.taught, scored.label) = (turn.taught(), turn.label);
    }
    Ok((length, draft, positions))
}
