//! The second half of a step: from the tapes to new weights, by Adam.
//!
//! A gradient is gathered for one row or unit at a time, and used at once. A row that no position of
//! the batch has is left alone.

use std::ops::Range;

use kifuforge_game::Block;

use super::kernels::{AddPacked, AddScaled};
use super::tape::{Slope, Tape};
use super::vector::{Kernel, Packed};
use super::weights::{FloatNnue, Sizes, VALUE_ONE, record_len, round_row, round_unit, split};
use crate::network::adam;
use crate::network::kernels::grow;
use crate::parallel;

/// The learning rates of one step.
#[derive(Clone, Copy)]
pub(super) struct Rates {
    pub(super) rows: f32,
    pub(super) head: f32,
    /// The share of a row that it loses, as a share of its learning rate.
    pub(super) weight_decay: f32,
}

/// What one thread does at a time.
enum Task<'a> {
    Rows { part: usize, records: &'a mut [f32], table: &'a mut [Block] },
    Unit { number: usize, inputs: Range<usize>, record: &'a mut [f32], rounded: Rounded<'a> },
}

type Rounded<'a> = (&'a mut [i8], &'a mut i32);

/// A thread's memory.
#[derive(Default)]
pub(super) struct Room<'a> {
    pub(super) gradient: Vec<f32>,
    /// The gradient of each of a part's terms, by row, and where those of each row end.
    terms: Vec<&'a [Packed]>,
    ends: Vec<usize>,
    /// The inputs of a unit in each position in which it has a slope, with their factor.
    inputs: Vec<(&'a [u8], f32)>,
}

/// Steps `network` against the gradient on the `tapes`.
pub(super) fn step(network: &mut FloatNnue, tapes: &[Tape], rates: Rates) {
    let FloatNnue { sizes, rows, table, layers, head: (weights, biases) } = network;
    let (sizes, width, part) = (&*sizes, sizes.shape.width, 1 << sizes.part_shift);
    let records = rows.get_mut().as_flattened_mut().chunks_mut(part * record_len(width));
    let parts = records.zip(table.chunks_mut(part * width / Block::LANES)).enumerate();
    // The last rows have the most terms, and the units are small enough to fill any wait.
    let mut tasks = Vec::from_iter(parts.rev().map(|(part, (records, table))| Task::Rows {
        part,
        records,
        table,
    }));
    let (mut weights, mut biases) = (&mut weights[..], biases.iter_mut().enumerate());
    for (layer, records) in sizes.layers.iter().zip(layers) {
        let len = layer.inputs.len();
        let records = records.get_mut().as_flattened_mut().chunks_mut(record_len(len + 1));
        for (record, (number, bias)) in records.zip(&mut biases) {
            let rounded = (weights.split_off_mut(..len).expect("each unit has weights"), bias);
            tasks.push(Task::Unit { number, inputs: layer.inputs.clone(), record, rounded });
        }
    }

    parallel::for_each_init(tasks.into_iter(), Room::default, |room, task| match task {
        Task::Rows { part, records, table } => {
            room.sort_terms(sizes, tapes, part);
            let rows =
                records.chunks_mut(record_len(width)).zip(table.chunks_mut(width / Block::LANES));
            for (row, (record, blocks)) in rows.enumerate() {
                let terms = room.gather_row(row, width);
                if terms > 0 {
                    let (weights, state, count) = split(record, width);
                    *count += terms as f32;
                    let kept = 1.0 - rates.rows * rates.weight_decay;
                    if kept < 1.0 {
                        weights.iter_mut().for_each(|weight| *weight *= kept);
                    }
                    adam::step(weights, state, &room.gradient, rates.rows);
                    round_row(weights, blocks);
                }
            }
        }
        Task::Unit { number, inputs, record, rounded } => {
            let (weights, state, _) = split(record, inputs.len() + 1);
            room.gather_unit(sizes, tapes, number, inputs);
            adam::step(weights, state, &room.gradient, rates.head);
            round_unit(weights, rounded.0, rounded.1);
        }
    });
}

impl<'a> Room<'a> {
    /// Sorts the terms of `part` by row, by counting. Those of one row keep their order.
    pub(super) fn sort_terms(&mut self, sizes: &Sizes, tapes: &'a [Tape], part: usize) {
        self.ends.clear();
        self.ends.resize(1 << sizes.part_shift, 0);
        let (places, mask) = (&mut self.ends[..], (1 << sizes.part_shift) - 1);
        for tape in tapes {
            tape.terms[part].iter().for_each(|term| places[term.row as usize & mask] += 1);
        }
        let mut total = 0;
        places.iter_mut().for_each(|place| total += std::mem::replace(place, total));
        self.terms.resize(total.max(self.terms.len()), &[]);
        let (terms, len) = (&mut self.terms[..], sizes.shape.width / 2);
        for tape in tapes {
            for term in &tape.terms[part] {
                let place = &mut places[term.row as usize & mask];
                terms[*place] = &tape.gradients[term.accumulator as usize * len..][..len];
                *place += 1;
            }
        }
    }

    /// Gathers the gradient of a `row` of the sorted part, if it has any terms, and counts those.
    pub(super) fn gather_row(&mut self, row: usize, width: usize) -> usize {
        let first = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        let terms = &self.terms[first..self.ends[row]];
        if !terms.is_empty() {
            self.gradient.clear();
            AddPacked(grow(&mut self.gradient, width), terms).run_best();
        }
        terms.len()
    }

    /// Gathers the gradient of the weights and the bias of the unit with this `number`.
    pub(super) fn gather_unit(
        &mut self,
        sizes: &Sizes,
        tapes: &'a [Tape],
        number: usize,
        inputs: Range<usize>,
    ) {
        let (count, mut bias) = (sizes.layers[sizes.layers.len() - 1].outputs.start, 0.0);
        // Sums in fours must not begin anew with each tape, as the tapes depend on the threads.
        self.inputs.clear();
        for tape in tapes {
            for &Slope { position, slope } in &tape.slopes[number] {
                let values = &tape.values[position as usize * count + inputs.start..];
                self.inputs.push((values, slope * (1.0 / VALUE_ONE)));
                bias += slope;
            }
        }
        self.gradient.clear();
        AddScaled(grow(&mut self.gradient, inputs.len()), &self.inputs).run_best();
        self.gradient.push(bias);
    }
}
