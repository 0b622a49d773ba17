//! A network and its optimisers, stepping through batches.

use std::sync::Arc;

use kifuforge_game::{FeatureSet, Game, SparseInputs};
use kifuforge_model::{Model, Network};

use super::optimiser::Optimiser;
use super::passes::FloatPasses;
use super::tape::Tape;
use super::weights::FloatNetwork;
use crate::learner::{Learner, OVERFLOWED, SampleOf, shares};
use crate::metrics::Coverage;
use crate::network::backprop::{Passes, backprop};
use crate::objective::{LossSum, Objective};
use crate::parallel;
use crate::recipe::NetworkKeys;

/// By this many samples of a batch, the rows are divided evenly among the threads.
const POLLED: usize = 4;

pub(crate) struct NetworkLearner<F: FeatureSet> {
    linear: Model<F>,
    pub(super) inputs: Arc<dyn SparseInputs<F>>,
    pub(super) network: FloatNetwork,
    optimiser: Optimiser,
    /// One for each share of a batch. They are kept to reuse their memory.
    tapes: Vec<Tape>,
}

impl<F: FeatureSet> NetworkLearner<F> {
    pub(crate) fn new(
        start: &Model<F>,
        inputs: Arc<dyn SparseInputs<F>>,
        keys: &NetworkKeys,
        damping: f32,
        seed: u64,
    ) -> Self {
        let (unit, shape) = (F::Game::UNIT, keys.shape(F::Game::UNIT));
        let network = match start.network() {
            Some(Network::Symmetric(network)) => FloatNetwork::of(network, unit),
            _ => {
                let mut network =
                    FloatNetwork::new(shape, inputs.views(), inputs.rows(), unit, seed);
                let (heads, mut tape) = (network.heads(), Tape::default());
                let (_, score) =
                    FloatPasses::new(&network, &heads, &[], &mut tape).forward(0, |_| {});
                // The output's bias makes it start level with the linear part.
                network.shared[network.sizes.transformer_bias - 1] -= score / network.sizes.gain;
                network
            }
        };
        NetworkLearner {
            linear: start.linear_part(),
            optimiser: Optimiser::new(&network, keys, damping),
            tapes: vec![Tape::default(); shares()],
            inputs,
            network,
        }
    }

    /// The first row of each thread's part, but for the first thread's.
    fn parts(&self, batch: &[&SampleOf<F>]) -> Vec<u32> {
        let (mut rows, threads) = (Vec::new(), rayon::current_num_threads());
        batch
            .iter()
            .take(POLLED)
            .for_each(|sample| self.inputs.extract(&sample.position, &mut rows));
        rows.sort_unstable();
        (1..threads).filter_map(|part| rows.get(part * rows.len() / threads).copied()).collect()
    }
}

impl<F: FeatureSet> Learner<F> for NetworkLearner<F> {
    fn step(
        &mut self,
        batch: &[&SampleOf<F>],
        objective: Objective,
        learning_rate: f32,
    ) -> LossSum {
        let (heads, parts) = (self.network.heads(), self.parts(batch));
        let shares = batch.chunks(batch.len().div_ceil(self.tapes.len()));
        let losses = parallel::map(shares.zip(&mut self.tapes), |(share, tape)| {
            let mut passes = FloatPasses::new(&self.network, &heads, &parts, tape);
            backprop(share, &*self.inputs, objective, &mut passes)
        });
        self.optimiser.step(&mut self.network, &self.tapes[..losses.len()], &parts, learning_rate);
        losses.into_iter().sum()
    }

    fn freeze(&self) -> Result<Model<F>, &'static str> {
        if self.optimiser.has_overflowed() {
            return Err(OVERFLOWED);
        }
        let model = self.linear.with_network(Network::Symmetric(self.network.quantised()));
        Ok(model.expect("the network was made for its inputs"))
    }

    fn base(&self) -> Option<&Model<F>> {
        Some(&self.linear).filter(|linear| linear.features().entries() > 0)
    }

    fn floats(&mut self) -> Vec<&mut [f32]> {
        let FloatNetwork { rows, shared, own, .. } = &mut self.network;
        let weights = [rows.get_mut().as_flattened_mut(), shared, own];
        weights.into_iter().chain(self.optimiser.floats()).collect()
    }

    fn coverage(&self) -> Vec<Coverage> {
        self.inputs.tables().iter().map(|table| self.optimiser.coverage(table)).collect()
    }
}
