use kifuforge_othello::Square;

use crate::bounds::Bounds;
use crate::null_window::{BestMove, Confidence, NullWindow};

/// What is known of a large position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) bounds: Bounds,
    /// That of the search which found the bounds.
    pub(crate) confidence: Confidence,
    /// The last move that failed high.
    pub(crate) best: Option<Square>,
}

impl Entry {
    pub(crate) const UNKNOWN: Entry =
        Entry { bounds: Bounds::UNKNOWN, confidence: Confidence::Low, best: None };

    pub(super) const BITS: u32 = 26;

    /// The bounds on which a search of this `confidence` may rely.
    #[inline(always)]
    pub(crate) fn bounds_at(self, confidence: Confidence) -> Bounds {
        if self.confidence >= confidence { self.bounds } else { Bounds::UNKNOWN }
    }

    /// The entry after a search. Bounds are never replaced by less certain ones.
    #[inline(always)]
    pub(crate) fn after_search(
        self,
        NullWindow { threshold, confidence }: NullWindow,
        best: BestMove,
    ) -> Entry {
        if self.confidence > confidence {
            return self;
        }
        let bounds = self.bounds_at(confidence).after_search(threshold, best.score);
        Entry {
            bounds,
            confidence,
            best: if best.score > threshold { Some(best.square) } else { self.best },
        }
    }

    /// The entry in the low [`Entry::BITS`] of a word.
    #[inline(always)]
    pub(super) fn pack(self) -> u32 {
        let (Bounds { lower, upper }, best) = (self.bounds, self.best.map_or(64, Square::index));
        u32::from_le_bytes([lower as u8, upper as u8, best as u8, self.confidence as u8])
    }

    #[inline(always)]
    pub(super) fn unpack(word: u32) -> Entry {
        let [lower, upper, best, confidence] = word.to_le_bytes();
        Entry {
            bounds: Bounds { lower: lower as i8, upper: upper as i8 },
            confidence: Confidence::ALL[usize::from(confidence % 4)],
            best: (best < 64).then(|| Square::first_of(1 << best)),
        }
    }
}
