//! What the backward passes of some samples leave for the optimisers, in the order of the samples.

/// A row that is to be stepped against the gradient of an accumulator.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) row: u32,
    /// The number of the accumulator on the tape.
    pub(super) accumulator: u32,
}

#[derive(Clone, Default)]
pub(super) struct Tape {
    /// The terms of each part of the rows. One thread steps a part.
    pub(super) terms: Vec<Vec<Term>>,
    /// The gradient of each accumulator, end to end.
    pub(super) gradients: Vec<f32>,
    /// The mean of the squares of each of those gradients.
    pub(super) squares: Vec<f32>,
    /// For each head, the values of each of its positions, and then the slope of the loss by each of
    /// them before its activation. Those of the transformer are summed over the views.
    pub(super) traces: Vec<Vec<f32>>,
}

impl Tape {
    /// Empties it, and keeps its memory.
    pub(super) fn reset(&mut self, parts: usize, heads: usize) {
        self.terms.resize(parts, Vec::new());
        self.terms.iter_mut().for_each(Vec::clear);
        self.traces.resize(heads, Vec::new());
        self.traces.iter_mut().for_each(Vec::clear);
        self.gradients.clear();
        self.squares.clear();
    }
}
