//! The second half of a step: from the tapes to new weights.

use kifuforge_game::Table;

use super::adagrad::Part;
use super::heads::gather;
use super::tape::Tape;
use super::weights::FloatNetwork;
use crate::learner::has_overflowed;
use crate::metrics::Coverage;
use crate::network::adam;
use crate::parallel;
use crate::recipe::NetworkKeys;

/// The learning rate of a head's own weights, as a share of that of the shared ones.
const OWN_RATE: f32 = 0.5;

pub(super) struct Optimiser {
    row_rate: f32,
    head_rate: f32,
    weight_decay: f32,
    damping: f32,
    /// AdaGrad's sum for each row.
    squares: Vec<f32>,
    /// Adam's state for the shared weights, and for each head's own.
    shared: Vec<f32>,
    own: Vec<Vec<f32>>,
}

/// What one thread does at a time.
enum Task<'a> {
    Rows(Part<'a>),
    Head { number: usize, weights: &'a mut [f32], gradient: &'a mut [f32], state: &'a mut [f32] },
}

impl Optimiser {
    pub(super) fn new(network: &FloatNetwork, keys: &NetworkKeys, damping: f32) -> Optimiser {
        let sizes = &network.sizes;
        Optimiser {
            row_rate: keys.row_rate as f32,
            head_rate: keys.head_rate as f32,
            weight_decay: keys.weight_decay as f32,
            damping,
            squares: vec![damping; network.rows.get().len() / sizes.shape.width],
            shared: vec![0.0; adam::state_len(sizes.dense)],
            own: vec![vec![0.0; adam::state_len(sizes.transformer_bias)]; sizes.shape.heads()],
        }
    }

    /// Steps `network` against the gradient on the `tapes`, whose terms are divided at `parts`.
    pub(super) fn step(
        &mut self,
        network: &mut FloatNetwork,
        tapes: &[Tape],
        parts: &[u32],
        learning_rate: f32,
    ) {
        let FloatNetwork { sizes, rows, shared, own } = network;
        let mut gradients = vec![0.0; own.len()];
        let rows = Part::all(rows.get_mut().as_flattened_mut(), &mut self.squares, parts);
        let heads = own.chunks_mut(sizes.dense).zip(gradients.chunks_mut(sizes.dense));
        let heads =
            heads.zip(&mut self.own).enumerate().map(|(number, ((weights, gradient), state))| {
                Task::Head { number, weights, gradient, state }
            });
        // The heads come last, as they are small enough to fill the wait for the slowest part.
        let tasks: Vec<Task> = rows.into_iter().map(Task::Rows).chain(heads).collect();
        let (row_rate, head_rate) = (learning_rate * self.row_rate, learning_rate * self.head_rate);
        parallel::for_each(tasks.into_iter(), |task| match task {
            Task::Rows(part) => part.step(tapes, row_rate, self.weight_decay),
            Task::Head { number, weights, gradient, state } => {
                gather(sizes, tapes, number, gradient);
                adam::step(weights, state, gradient, OWN_RATE * head_rate);
            }
        });

        let (sum, others) = gradients.split_at_mut(sizes.dense);
        for gradient in others.chunks(sizes.dense) {
            sum.iter_mut().zip(gradient).for_each(|(sum, slope)| *sum += slope);
        }
        adam::step(shared, &mut self.shared, sum, head_rate);
    }

    pub(super) fn has_overflowed(&self) -> bool {
        has_overflowed(&self.squares) || has_overflowed(&self.shared)
    }

    pub(super) fn floats(&mut self) -> impl Iterator<Item = &mut [f32]> {
        [&mut self.squares, &mut self.shared].into_iter().chain(&mut self.own).map(|v| &mut v[..])
    }

    pub(super) fn coverage(&self, table: &Table) -> Coverage {
        Coverage::of(table, |row| self.squares[row], self.damping)
    }
}
