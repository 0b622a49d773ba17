//! An NNUE and its optimiser, stepping through batches.

use std::sync::Arc;

use kifuforge_game::{FeatureSet, Game, SparseInputs};
use kifuforge_model::{Model, Network};

use super::optimiser::{self, Rates};
use super::passes::NnuePasses;
use super::tape::Tape;
use super::weights::{FloatNnue, record_len};
use crate::learner::{Learner, OVERFLOWED, SampleOf, has_overflowed, shares};
use crate::metrics::Coverage;
use crate::network::adam;
use crate::network::backprop::backprop;
use crate::objective::{LossSum, Objective};
use crate::parallel;
use crate::recipe::NetworkKeys;

/// A row counts as settled once it has had this many terms.
const SETTLED: f32 = 100.0;

pub(crate) struct NnueLearner<F: FeatureSet> {
    linear: Model<F>,
    pub(super) inputs: Arc<dyn SparseInputs<F>>,
    pub(super) network: FloatNnue,
    /// As shares of the optimiser's learning rate.
    rates: Rates,
    /// One for each share of a batch. They are kept to reuse their memory.
    tapes: Vec<Tape>,
}

impl<F: FeatureSet> NnueLearner<F> {
    pub(crate) fn new(
        start: &Model<F>,
        inputs: Arc<dyn SparseInputs<F>>,
        keys: &NetworkKeys,
        seed: u64,
    ) -> Self {
        let (unit, shape) = (F::Game::UNIT, keys.shape(F::Game::UNIT));
        let mut network = FloatNnue::zeros(shape, unit, inputs.rows(), &inputs.factors());
        match start.network() {
            Some(Network::Nnue(own)) => network.load(own),
            _ => network.randomise(seed),
        }
        network.round_all();
        let rates = Rates {
            rows: keys.row_rate as f32,
            head: keys.head_rate as f32,
            weight_decay: keys.weight_decay as f32,
        };
        let (linear, tapes) = (start.linear_part(), vec![Tape::default(); shares()]);
        NnueLearner { linear, inputs, network, rates, tapes }
    }
}

impl<F: FeatureSet> Learner<F> for NnueLearner<F> {
    fn step(
        &mut self,
        batch: &[&SampleOf<F>],
        objective: Objective,
        learning_rate: f32,
    ) -> LossSum {
        let (head, Rates { rows, head: of_head, weight_decay }) = (self.network.head(), self.rates);
        let shares = batch.chunks(batch.len().div_ceil(self.tapes.len()));
        let losses = parallel::map(shares.zip(&mut self.tapes), |(share, tape)| {
            backprop(
                share,
                &*self.inputs,
                objective,
                &mut NnuePasses::new(&self.network, &head, tape),
            )
        });
        let rates =
            Rates { rows: learning_rate * rows, head: learning_rate * of_head, weight_decay };
        optimiser::step(&mut self.network, &self.tapes[..losses.len()], rates);
        losses.into_iter().sum()
    }

    fn freeze(&self) -> Result<Model<F>, &'static str> {
        if self.network.layers.iter().any(|records| has_overflowed(records.get().as_flattened())) {
            return Err(OVERFLOWED);
        }
        let model = self.linear.with_network(Network::Nnue(self.network.quantised(F::Game::UNIT)));
        Ok(model.expect("the network was made for its inputs"))
    }

    fn base(&self) -> Option<&Model<F>> {
        Some(&self.linear).filter(|linear| linear.features().entries() > 0)
    }

    fn floats(&mut self) -> Vec<&mut [f32]> {
        let records = [&mut self.network.rows].into_iter().chain(&mut self.network.layers);
        records.map(|records| records.get_mut().as_flattened_mut()).collect()
    }

    fn floats_were_loaded(&mut self) {
        self.network.round_all();
    }

    fn coverage(&self) -> Vec<Coverage> {
        let (width, records) = (self.network.sizes.shape.width, self.network.rows.get());
        let terms =
            |row: usize| records[row * record_len(width) + width + adam::state_len(width)][0];
        let of = |table| Coverage::of(table, |row| SETTLED + terms(row), SETTLED);
        self.inputs.tables().iter().map(of).collect()
    }
}
