//! Writes PackedSfenValue and hcpe.

use std::io::Write;

use kifuforge_game::{Record, ScoredPosition};
use kifuforge_shogi::{Kind, Position, Shogi};

use super::layout::Layout;
use crate::WriteError;
use crate::writer::Encoder;

/// What a record cannot say, and the warning about it.
type Loss = (fn(Layout, &ScoredPosition<Shogi>) -> bool, &'static str);

const LOSSES: [Loss; 5] = [
    (
        |_, scored| scored.label.is_none(),
        "positions without a score are written with the score 0, which a trainer takes for an \
         even position\n  hint: `kifuforge label` scores them",
    ),
    (
        |_, scored| scored.result.is_none(),
        "positions without a result are written as those of a drawn game",
    ),
    (
        |_, scored| scored.taught.is_none(),
        "positions without a teacher's move are written with the move 0",
    ),
    (
        |layout, scored| matches!(layout, Layout::Hcpe) && scored.ply.is_some(),
        "hcpe has no place for the plies, so they are left out",
    ),
    (
        |_, scored| lacks_pieces(&scored.position),
        "positions that lack pieces, as in handicap games, are written with those out of play: \
         cshogi and today's YaneuraOu read that, but older programs misread it",
    ),
];

const LEFT_OUT: &str =
    "the positions of dealt or random moves are left out, unless they have a score";

/// Writes a record for each position.
pub(super) struct FixedEncoder {
    layout: Layout,
    /// Which of [`LOSSES`] have occurred.
    has_lost: [bool; LOSSES.len()],
    has_left_out: bool,
}

impl FixedEncoder {
    pub(super) fn new(layout: Layout) -> Self {
        FixedEncoder { layout, has_lost: [false; LOSSES.len()], has_left_out: false }
    }

    fn write(
        &mut self,
        scored: &ScoredPosition<Shogi>,
        out: &mut dyn Write,
    ) -> Result<(), WriteError> {
        let unfit = WriteError::Unfit("this format cannot hold a position that lacks a king");
        out.write_all(&self.layout.record(scored).ok_or(unfit)?[..self.layout.len()])?;
        for (has_lost, (loses, _)) in self.has_lost.iter_mut().zip(LOSSES) {
            *has_lost = *has_lost || loses(self.layout, scored);
        }
        Ok(())
    }
}

impl Encoder<Shogi> for FixedEncoder {
    fn game(&mut self, record: &Record<Shogi>, out: &mut dyn Write) -> Result<(), WriteError> {
        // No king comes or goes, so a game is refused at its first position or not at all.
        for scored in ScoredPosition::all_of(record) {
            if scored.label.is_none() && scored.taught.is_none() && !record.turns().is_empty() {
                self.has_left_out = true;
            } else {
                self.write(&scored, out)?;
            }
        }
        Ok(())
    }

    fn scored(
        &mut self,
        scored: &ScoredPosition<Shogi>,
        out: &mut dyn Write,
    ) -> Option<Result<(), WriteError>> {
        Some(self.write(scored, out))
    }

    fn remarks(&self) -> Vec<&'static str> {
        let occurred = LOSSES.iter().zip(self.has_lost).filter(|&(_, has_lost)| has_lost);
        occurred
            .map(|(&(_, remark), _)| remark)
            .chain(self.has_left_out.then_some(LEFT_OUT))
            .collect()
    }
}

fn lacks_pieces(position: &Position) -> bool {
    let setup = position.setup();
    Kind::IN_HAND.into_iter().any(|kind| setup.count(kind) < kind.in_a_set().into())
}
