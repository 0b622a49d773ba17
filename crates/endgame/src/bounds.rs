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

    /// What is known once a test against `bar` has answered `score`.
    #[inline(always)]
    pub(crate) fn after_test(self, bar: i32, score: i32) -> Bounds {
        let found = score as i8;
        if score > bar {
            Bounds { lower: found, upper: self.upper.max(found) }
        } else {
            Bounds { lower: self.lower.min(found), upper: found }
        }
    }

    /// The answer to a test against `bar`, if the range lies on one side of it.
    #[inline(always)]
    pub(crate) fn answer(self, bar: i32) -> Option<i32> {
        let (lower, upper) = (i32::from(self.lower), i32::from(self.upper));
        if lower > bar { Some(lower) } else { (upper < bar).then_some(upper) }
    }
}
