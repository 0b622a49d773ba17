//! What the backward passes of some samples leave for the optimiser, in the order of the samples.

use super::vector::Packed;

/// A row that is to be stepped against the gradient of the accumulator with this number.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) row: u32,
    pub(super) accumulator: u32,
}

/// The slope of the loss by a unit's sum, in the position with this number.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    pub(super) position: u32,
    pub(super) slope: f32,
}

#[derive(Clone, Default)]
pub(super) struct Tape {
    /// The terms of each part of the rows. One thread steps a part.
    pub(super) terms: Vec<Vec<Term>>,
    /// The gradient of each accumulator, end to end.
    pub(super) gradients: Vec<Packed>,
    /// For each unit of the head, its slopes that are not 0.
    pub(super) slopes: Vec<Vec<Slope>>,
    /// The values of each position, end to end.
    pub(super) values: Vec<u8>,
}

impl Tape {
    /// Empties it, and keeps its memory.
    pub(super) fn reset(&mut self, parts: usize, units: usize) {
        self.terms.resize(parts, Vec::new());
        self.terms.iter_mut().for_each(Vec::clear);
        self.slopes.resize(units, Vec::new());
        self.slopes.iter_mut().for_each(Vec::clear);
        self.gradients.clear();
        self.values.clear();
    }
}
