//! Which table each ply's weights are looked up in.

use kifuforge_game::{FeatureSet, PhaseWeights};

use super::lookup::WHOLE;
use super::tables::Patterns;

/// What a table holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Line {
    /// The ends of one of the model's own lines.
    Shared(usize),
    /// This ply and its side's next one, where the model has no line through them.
    From(usize),
}

impl Line {
    /// The lines of `weights`, and for each ply the number of its line and its share.
    pub(super) fn all(weights: &dyn PhaseWeights) -> (Vec<Line>, [(u8, i16); Patterns::PHASES]) {
        let mut lines = Vec::new();
        let plies = std::array::from_fn(|ply| {
            let (line, share) = match weights.line_of(ply) {
                Some((line, share)) => (Line::Shared(line), share),
                None => (Line::From(ply & !2), if ply & 2 == 0 { 0 } else { WHOLE }),
            };
            let number = lines.iter().position(|&known| known == line).unwrap_or(lines.len());
            lines.extend((number == lines.len()).then_some(line));
            (number as u8, share)
        });
        (lines, plies)
    }

    /// The weight of every entry at each end.
    pub(super) fn ends(self, weights: &dyn PhaseWeights) -> [Vec<i16>; 2] {
        match self {
            Line::Shared(line) => weights.ends_of(line),
            Line::From(ply) => {
                [ply, ply + 2].map(|ply| weights.in_phase(ply.min(Patterns::PHASES - 1)))
            }
        }
    }
}
