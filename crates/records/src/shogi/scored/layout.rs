//! The two formats whose records have one size. They are little-endian, and have no header.
//!
//! | offset | PackedSfenValue | hcpe |
//! |---|---|---|
//! | 0 | the position, in 32 bytes | the same, in another code |
//! | 32 | the mover's score, an `i16` | the same |
//! | 34 | the move, a `u16` | the same, in another code |
//! | 36 | the number of the move, a `u16`, from 1 | the winner, and a spare byte |
//! | 38 | the mover's result, an `i8`, and a spare byte | |

use kifuforge_game::{Score, ScoredPosition};
use kifuforge_shogi::{HuffmanCode, Kind, Setup, Shogi, Square};

use super::values::{MoveCode, Values, result_of_sign, their_score, u16_at, verdict_of};
use crate::Fault;

pub(super) const LONGEST_RECORD: usize = 40;

/// This many plausible records in a row show where records begin.
pub(super) const CONVINCING: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Layout {
    Psv,
    Hcpe,
}

impl Layout {
    pub(super) fn len(self) -> usize {
        match self {
            Layout::Psv => LONGEST_RECORD,
            Layout::Hcpe => 38,
        }
    }

    pub(super) fn other(self) -> Layout {
        match self {
            Layout::Psv => Layout::Hcpe,
            Layout::Hcpe => Layout::Psv,
        }
    }

    fn codes(self) -> (HuffmanCode, MoveCode) {
        match self {
            Layout::Psv => (HuffmanCode::PackedSfen, MoveCode::YaneuraOu),
            Layout::Hcpe => (HuffmanCode::HuffmanCodedPos, MoveCode::Apery),
        }
    }

    /// The pieces of the whole record that `bytes` begin with, if they are a set.
    pub(super) fn setup(self, bytes: &[u8]) -> Option<Setup> {
        self.codes().0.decode(bytes.get(..self.len())?.first_chunk()?)
    }

    /// Whether `bytes` begin with a whole record whose result is one. Bytes that are a little out
    /// of step with the records are now and then a set of pieces, but hardly ever have this too.
    pub(super) fn has_result(self, bytes: &[u8]) -> bool {
        bytes.len() >= self.len()
            && match self {
                Layout::Psv => matches!(bytes[38].cast_signed(), -1..=1),
                Layout::Hcpe => bytes[36] <= 2,
            }
    }

    /// Whether `bytes` begin with a whole record that has a result and a position.
    pub(super) fn is_plausible(self, bytes: &[u8]) -> bool {
        self.has_result(bytes) && self.setup(bytes).is_some()
    }

    /// The whole record that `bytes` begin with, whose pieces are `setup`.
    pub(super) fn parse(
        self,
        setup: Setup,
        bytes: &[u8],
        values: &mut Values,
    ) -> Result<ScoredPosition<Shogi>, Fault> {
        let mut scored = ScoredPosition::<Shogi>::new(setup.checked()?);
        (scored.result, scored.ply) = match self {
            Layout::Psv => {
                let result = result_of_sign(bytes[38].cast_signed().into())?;
                (Some(result), u16_at(bytes, 36).checked_sub(1))
            }
            Layout::Hcpe => {
                let winner = verdict_of(bytes[36])?.winner();
                let for_black = winner.map_or(Score::ZERO, |side| Score::MATE.for_side(side));
                (Some(for_black.for_side(setup.side)), None)
            }
        };
        scored.taught = values.taught(&scored.position, u16_at(bytes, 34), self.codes().1)?;
        scored.label = values.label(u16_at(bytes, 32).cast_signed().into());
        Ok(scored)
    }

    /// The record of `scored` and then zeros, unless it lacks a king. What is unknown is 0.
    pub(super) fn record(self, scored: &ScoredPosition<Shogi>) -> Option<[u8; LONGEST_RECORD]> {
        let ((huffman, moves), mut bytes) = (self.codes(), [0; LONGEST_RECORD]);
        let score = scored.label.map_or(0, |label| their_score(label.score()));
        let result = scored.result.unwrap_or_default();
        bytes[..32].copy_from_slice(&huffman.encode(&scored.position)?);
        bytes[32..34].copy_from_slice(&score.to_le_bytes());
        bytes[34..36]
            .copy_from_slice(&scored.taught.map_or(0, |mv| moves.encode(mv)).to_le_bytes());
        match self {
            Layout::Psv => {
                let number = scored.ply.map_or(0, |ply| ply.saturating_add(1));
                bytes[36..38].copy_from_slice(&number.to_le_bytes());
                bytes[38] = result.points().signum() as u8;
            }
            Layout::Hcpe => {
                bytes[36] = match result.for_side(scored.position.setup().side).points() {
                    0 => 0,
                    1.. => 1,
                    _ => 2,
                };
            }
        }
        Some(bytes)
    }

    /// Whether records begin with `bytes`: several plausible ones, or sound ones up to the end.
    pub(super) fn begins(self, bytes: &[u8]) -> bool {
        let mut records = bytes.chunks(self.len());
        match bytes.len() >= CONVINCING * self.len() {
            true => records.take(CONVINCING).all(|record| self.is_plausible(record)),
            false => !bytes.is_empty() && records.all(|record| self.is_sound(record)),
        }
    }

    /// Whether `bytes` begin with a good record, as far as one alone can show that.
    pub(super) fn is_sound(self, bytes: &[u8]) -> bool {
        let parses = |setup| self.parse(setup, bytes, &mut Values::default()).is_ok();
        self.setup(bytes).is_some_and(parses) && !self.misreads(bytes)
    }

    /// Whether the position that `bytes` begin with seems to be in the other code. The two differ
    /// mainly in the order of two bits, which turns White's pieces into Black's promoted ones.
    pub(super) fn misreads(self, bytes: &[u8]) -> bool {
        const MARGIN: usize = 4;
        let count =
            |layout: Layout| Some(promoted(&layout.codes().0.decode(bytes.first_chunk()?)?));
        count(self).zip(count(self.other())).is_some_and(|(own, other)| own > other + MARGIN)
    }
}

fn promoted(setup: &Setup) -> usize {
    Square::all().filter_map(|square| setup.on(square)).filter(|p| p.kind() > Kind::King).count()
}
