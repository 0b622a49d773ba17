/// The score of a side that ends with all the discs.
pub(crate) const WIPE_OUT: i32 = 64;

/// Lower than any score.
pub(crate) const NO_SCORE: i32 = -WIPE_OUT - 2;

/// The range in which a score is known to lie, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) lower: i8,
    pub(crate) upper: i8,
}

impl Bounds {
    pub(crate) const UNKNOWN: Bounds = Bounds { lower: -WIPE_OUT as i8, upper: WIPE_OUT as i8 };

    #[inline(always)]
    pub(crate) fn exactly(score: i32) -> Bounds {
        Bounds { lower: score as i8, upper: score as i8 }
    }

    /// The bounds after a search against `threshold` has given `score`.
    #[inline(always)]
    pub(crate) fn after_search(self, threshold: i32, score: i32) -> Bounds {
        let found = score as i8;
        if score > threshold {
            Bounds { lower: found, upper: self.upper.max(found) }
        } else {
            Bounds { lower: self.lower.min(found), upper: found }
        }
    }

    /// The bound that makes a search against `threshold` needless, if there is one.
    #[inline(always)]
    pub(crate) fn cutoff(self, threshold: i32) -> Option<i32> {
        let (lower, upper) = (i32::from(self.lower), i32::from(self.upper));
        if lower > threshold { Some(lower) } else { (upper < threshold).then_some(upper) }
    }
}
