use kifuforge_othello::Square;

use crate::bounds::Bounds;
use crate::question::{Answer, Question, Rigour};

/// What is known of a large position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) bounds: Bounds,
    /// That of the search which found the bounds.
    pub(crate) rigour: Rigour,
    /// The last move that cleared a bar.
    pub(crate) best: Option<Square>,
}

impl Entry {
    pub(crate) const UNKNOWN: Entry =
        Entry { bounds: Bounds::UNKNOWN, rigour: Rigour::Rough, best: None };

    pub(super) const BITS: u32 = 26;

    /// The bounds on which a search of this `rigour` may rely.
    #[inline(always)]
    pub(crate) fn bounds_at(self, rigour: Rigour) -> Bounds {
        if self.rigour >= rigour { self.bounds } else { Bounds::UNKNOWN }
    }

    /// What is known once `question` has its `answer`. No proof makes way for a guess.
    #[inline(always)]
    pub(crate) fn after_test(self, Question { bar, rigour }: Question, answer: Answer) -> Entry {
        if self.rigour > rigour {
            return self;
        }
        let bounds = self.bounds_at(rigour).after_test(bar, answer.score);
        Entry {
            bounds,
            rigour,
            best: if answer.score > bar { Some(answer.best) } else { self.best },
        }
    }

    /// The entry in the low [`Entry::BITS`] of a word.
    #[inline(always)]
    pub(super) fn pack(self) -> u32 {
        let (Bounds { lower, upper }, best) = (self.bounds, self.best.map_or(64, Square::index));
        u32::from_le_bytes([lower as u8, upper as u8, best as u8, self.rigour as u8])
    }

    #[inline(always)]
    pub(super) fn unpack(word: u32) -> Entry {
        let [lower, upper, best, rigour] = word.to_le_bytes();
        Entry {
            bounds: Bounds { lower: lower as i8, upper: upper as i8 },
            rigour: Rigour::ALL[usize::from(rigour % 4)],
            best: (best < 64).then(|| Square::first_of(1 << best)),
        }
    }
}
