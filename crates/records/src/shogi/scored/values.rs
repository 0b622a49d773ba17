//! Scores, moves and results as these formats have them.

use kifuforge_game::{Game, Label, Score, Side, Verdict};
use kifuforge_shogi::{Move, Position, Shogi};

use crate::error::Reading;
use crate::shogi::section::Sink;
use crate::{Cause, Fault};

/// What these formats count for a pawn.
const PAWN: i32 = 90;
/// Their score of a mate on the board. One in `n` plies is worth `n` less.
const MATE: i32 = 32_000;
/// YaneuraOu's mark for a position without a score.
const NO_SCORE: i32 = 32_002;

const OUR_PAWN: i32 = Shogi::UNIT.points();
const MAX_ESTIMATE: i32 = Score::MAX_ESTIMATE.points() * PAWN / OUR_PAWN;
const LONGEST_MATE: i32 = Score::MATE.points() - Score::MAX_ESTIMATE.points() - 1;

/// The two ways to give a move in 16 bits. Both have the target in the low seven bits and the
/// origin in the next seven.
#[derive(Clone, Copy)]
pub(super) enum MoveCode {
    /// A drop has its kind for an origin and sets bit 14. A promotion sets bit 15. It is also ours.
    YaneuraOu,
    /// A drop has 80 more than its kind for an origin. A promotion sets bit 14.
    Apery,
}

impl MoveCode {
    const DROP: u16 = 1 << 14;
    const PROMOTION: u16 = 1 << 15;
    const APERY_PROMOTION: u16 = 1 << 14;
    /// What Apery adds to the kind of a drop, in its place.
    const APERY_DROP: u16 = 80 << 7;

    pub(super) fn decode(self, code: u16) -> Option<Move> {
        let (squares, flags) = (code & 0x3fff, code & !0x3fff);
        let own = match (self, flags) {
            (MoveCode::YaneuraOu, _) => code,
            (MoveCode::Apery, 0) if squares >> 7 > 80 => (squares - Self::APERY_DROP) | Self::DROP,
            (MoveCode::Apery, 0) => squares,
            (MoveCode::Apery, Self::APERY_PROMOTION) => squares | Self::PROMOTION,
            (MoveCode::Apery, _) => return None,
        };
        Move::try_from(own).ok()
    }

    pub(super) fn encode(self, mv: Move) -> u16 {
        let (code, squares) = (u16::from(mv), u16::from(mv) & 0x3fff);
        match self {
            MoveCode::Apery if mv.dropped().is_some() => squares + Self::APERY_DROP,
            MoveCode::Apery if mv.promotes() => squares | Self::APERY_PROMOTION,
            _ => code,
        }
    }

    fn other(self) -> MoveCode {
        match self {
            MoveCode::YaneuraOu => MoveCode::Apery,
            MoveCode::Apery => MoveCode::YaneuraOu,
        }
    }
}

/// Whether `code` stands for no move, a null move, a resignation or a declaration. Those go from
/// one of the first four squares to the same.
pub(super) fn is_no_move(code: u16) -> bool {
    matches!(code, 0 | 0x81 | 0x102 | 0x183)
}

/// Reads the values of one file, and counts those that it cannot keep as they are.
#[derive(Default)]
pub(super) struct Values {
    lowered_scores: u64,
    endings: u64,
    swapped_codes: u64,
}

impl Values {
    pub(super) fn label(&mut self, theirs: i32) -> Option<Label> {
        let points = match theirs.saturating_abs() {
            NO_SCORE => return None,
            size @ ..=MAX_ESTIMATE => rounded(size * OUR_PAWN, PAWN),
            size if (0..=LONGEST_MATE).contains(&(MATE - size)) => {
                Score::MATE.points() - (MATE - size)
            }
            _ => {
                self.lowered_scores += 1;
                Score::MAX_ESTIMATE.points()
            }
        };
        Some(Label::Estimate(Score::new(points * theirs.signum())))
    }

    /// The legal move that `code` gives. Converters often leave moves in the code of the format
    /// that they came from, so that is tried next.
    pub(super) fn taught(
        &mut self,
        position: &Position,
        code: u16,
        own: MoveCode,
    ) -> Result<Option<Move>, Fault> {
        if is_no_move(code) {
            self.endings += u64::from(code != 0);
            return Ok(None);
        }
        let no_move = || Fault::malformed(format!("{code:#06x} is the code of no move"));
        let taught = own.decode(code).ok_or_else(no_move).and_then(|mv| legal(position, mv));
        let taught = taught.or_else(|fault| {
            let swapped = own.other().decode(code).filter(|&mv| position.check(mv).is_ok());
            self.swapped_codes += u64::from(swapped.is_some());
            swapped.ok_or(fault)
        });
        taught.map(Some)
    }

    /// Counts a resignation, a declaration or a null move that stands in the place of a move.
    pub(super) fn note_ending(&mut self) {
        self.endings += 1;
    }

    /// Warns of all that was counted.
    pub(super) fn report(self, sink: &mut Sink) -> Reading {
        let lowered =
            format!("scores beyond ±{MAX_ESTIMATE} that are no mates, and are cut to that");
        let counts = [
            (self.lowered_scores, &*lowered),
            (self.endings, "resignations, declarations and null moves, which teach no move"),
            (self.swapped_codes, "moves that are legal only in the other format's code"),
        ];
        let mut counts = counts.into_iter().filter(|&(count, _)| count > 0);
        counts.try_for_each(|(count, what)| sink.warn(None, format!("{what}: {count}")))
    }
}

pub(super) fn legal(position: &Position, mv: Move) -> Result<Move, Fault> {
    let illegal = |cause| Fault::new(Cause::IllegalMove, format!("its move, {mv}, {cause}"));
    position.check(mv).map(|()| mv).map_err(illegal)
}

/// The inverse of [`Values::label`]. Our points are the finer, so theirs come back unchanged.
pub(super) fn their_score(score: Score) -> i16 {
    let size = score.clamp(-Score::MATE, Score::MATE).points().abs();
    let theirs = match score.is_mate() {
        true => MATE - (Score::MATE.points() - size),
        false => rounded(size * PAWN, OUR_PAWN),
    };
    (theirs * score.points().signum()) as i16
}

fn rounded(dividend: i32, divisor: i32) -> i32 {
    (dividend + divisor / 2) / divisor
}

/// YaneuraOu's result, which is 1, 0 or -1 for the side to move.
pub(super) fn result_of_sign(sign: i32) -> Result<Score, Fault> {
    match sign {
        -1..=1 => Ok(Score::new(sign * Score::MATE.points())),
        _ => Err(Fault::malformed(format!("its result, {sign}, is not 1, 0 or -1"))),
    }
}

/// Apery's result, which names the winner.
pub(super) fn verdict_of(winner: u8) -> Result<Verdict, Fault> {
    match winner {
        0 => Ok(Verdict::DRAW),
        1 => Ok(Verdict::Win(Side::Black)),
        2 => Ok(Verdict::Win(Side::White)),
        _ => Err(Fault::malformed(format!("its result, {winner}, is not 0, 1 or 2"))),
    }
}

/// The little-endian number at `offset`.
pub(super) fn u16_at(bytes: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes([bytes[offset], bytes[offset + 1]])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_estimate_and_every_mate_comes_back_unchanged() {
        let mut values = Values::default();
        for theirs in (-27_000..=27_000).chain(31_001..=32_000).chain(-32_000..=-31_001) {
            let score = values.label(theirs).unwrap().score();
            assert_eq!(
                (their_score(score), score.is_mate()),
                (theirs as i16, theirs.abs() > 27_000)
            );
        }
        assert_eq!(values.lowered_scores, 0);
    }

    #[test]
    fn every_move_comes_back_from_both_codes() {
        for mv in (0..=u16::MAX).filter_map(|code| Move::try_from(code).ok()) {
            for code in [MoveCode::YaneuraOu, MoveCode::Apery] {
                assert_eq!(code.decode(code.encode(mv)), Some(mv));
            }
        }
    }
}
