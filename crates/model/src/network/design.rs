use kifuforge_game::Unit;
use serde::{Deserialize, Serialize};

/// The highest value in an NNUE, which stands for 1.
pub(super) const NNUE_VALUE_ONE: i32 = 127;
/// The sums of its layers are shifted right by this. So 64 stands for 1 in a weight.
pub(super) const NNUE_SHIFT: i32 = 6;

/// How a network turns its accumulators into a score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a network has `phases` and `gain`, or `divisor` and `scale`")]
#[non_exhaustive]
pub enum Design {
    /// That of a [`crate::SymmetricNetwork`].
    Symmetric {
        /// The rising phases at which another head takes over from the first.
        phases: Vec<usize>,
        /// The points that an output of 1 is worth.
        gain: i32,
    },
    /// That of an [`crate::Nnue`].
    Nnue {
        /// What its output is divided by, to give its own points.
        #[doc(alias = "FV_SCALE")]
        divisor: i32,
        /// How many of its own points make one of the game's units.
        scale: i32,
    },
}

impl Design {
    /// Whether it is [`Design::Nnue`].
    pub fn is_nnue(&self) -> bool {
        matches!(self, Design::Nnue { .. })
    }

    /// The rising phases at which another head takes over from the first.
    #[inline]
    pub fn phases(&self) -> &[usize] {
        match self {
            Design::Symmetric { phases, .. } => phases,
            Design::Nnue { .. } => &[],
        }
    }

    /// What an output of 1 is worth in a game's `unit`.
    pub fn gain(&self, unit: Unit) -> f32 {
        match *self {
            Design::Symmetric { gain, .. } => gain as f32 / unit.points() as f32,
            Design::Nnue { divisor, scale } => {
                (NNUE_VALUE_ONE << NNUE_SHIFT) as f32 / (divisor * scale) as f32
            }
        }
    }

    /// What is wrong with its numbers, if anything is.
    pub(super) fn fault(&self) -> Option<String> {
        let outside = |name, value: i32, most: i32| {
            let is_outside = !(1..=most).contains(&value);
            is_outside.then(|| format!("`{name}` is {value}, and must be from 1 to {most}"))
        };
        match *self {
            Design::Symmetric { ref phases, .. }
                if ![&[0], &phases[..]].concat().is_sorted_by(|a, b| a < b) =>
            {
                Some(format!("`phases` is {phases:?}, and must rise from above 0"))
            }
            Design::Symmetric { gain, .. } => outside("gain", gain, i16::MAX.into()),
            Design::Nnue { divisor, scale } => {
                outside("divisor", divisor, 128).or(outside("scale", scale, i16::MAX.into()))
            }
        }
    }
}
