/// The pieces that a side holds: a count for each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Hand(pub(super) [u8; 8]);

impl Hand {
    /// Whether it has at least as many of each kind as `other`.
    #[inline]
    pub(super) fn includes(self, other: Hand) -> bool {
        // No count reaches its top bit, which then shows whether the subtraction borrowed.
        const TOPS: u64 = 0x8080_8080_8080_8080;
        ((u64::from_le_bytes(self.0) | TOPS) - u64::from_le_bytes(other.0)) & TOPS == TOPS
    }

    /// The greater count of each kind.
    pub(super) fn union(self, other: Hand) -> Hand {
        Hand(std::array::from_fn(|kind| self.0[kind].max(other.0[kind])))
    }

    /// What is needed to hold this after a move that turns the hand `before` into `after`.
    pub(super) fn needed_before(self, before: Hand, after: Hand) -> Hand {
        Hand(std::array::from_fn(|kind| {
            (self.0[kind] + before.0[kind]).saturating_sub(after.0[kind])
        }))
    }

    /// Only the kinds of which `other` has none.
    pub(super) fn lacking_in(self, other: Hand) -> Hand {
        Hand(std::array::from_fn(|kind| if other.0[kind] == 0 { self.0[kind] } else { 0 }))
    }
}
