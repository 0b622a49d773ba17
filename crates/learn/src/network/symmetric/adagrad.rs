//! Row-wise AdaGrad, for the feature transformer. A row's step shrinks with the gradients that it has
//! had, so that rare rows keep learning while common ones settle.

use kifuforge_game::cpu::{accelerated, prefetch};

use super::tape::{Tape, Term};
use super::weights::MAX_ROW_WEIGHT;
use crate::network::kernels::{clip, prefetch_row, update};

/// A row is fetched this many terms before its turn.
const AHEAD: usize = 12;

/// Neighbouring rows, which one thread steps.
pub(super) struct Part<'a> {
    number: usize,
    first: usize,
    width: usize,
    rows: &'a mut [f32],
    /// For each row, the sum of the mean squares of its gradients.
    squares: &'a mut [f32],
}

impl<'a> Part<'a> {
    /// Divides `rows` and their `squares` at these `firsts`.
    pub(super) fn all(
        mut rows: &'a mut [f32],
        mut squares: &'a mut [f32],
        firsts: &[u32],
    ) -> Vec<Self> {
        let (width, count) = (rows.len() / squares.len(), squares.len());
        let (mut parts, mut first) = (Vec::new(), 0);
        for (number, end) in firsts.iter().map(|&row| row as usize).chain([count]).enumerate() {
            let (own_rows, own_squares);
            (own_rows, rows) = rows.split_at_mut((end - first) * width);
            (own_squares, squares) = squares.split_at_mut(end - first);
            parts.push(Part { number, first, width, rows: own_rows, squares: own_squares });
            first = end;
        }
        parts
    }

    /// Takes a step for each of its terms on the `tapes`.
    pub(super) fn step(self, tapes: &[Tape], learning_rate: f32, weight_decay: f32) {
        let Part { number, first, width, rows, squares } = self;
        accelerated(
            #[inline(always)]
            move || {
                for tape in tapes {
                    let terms = &tape.terms[number];
                    for (place, &Term { row, accumulator }) in terms.iter().enumerate() {
                        if let Some(later) = terms.get(place + AHEAD) {
                            let later = later.row as usize - first;
                            prefetch_row(&rows[later * width..][..width]);
                            prefetch(&squares[later]);
                        }
                        let (row, accumulator) = (row as usize - first, accumulator as usize);
                        squares[row] += tape.squares[accumulator];
                        let rate = learning_rate / squares[row].sqrt();
                        let kept = 1.0 - rate * weight_decay;
                        let gradient = &tape.gradients[accumulator * width..][..width];
                        update(&mut rows[row * width..][..width], gradient, |weight, slope| {
                            clip(kept * weight - rate * slope, -MAX_ROW_WEIGHT, MAX_ROW_WEIGHT)
                        });
                    }
                }
            },
        );
    }
}
