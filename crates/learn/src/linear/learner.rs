//! The linear weights and their optimiser, stepping through batches.

use kifuforge_game::FeatureSet;
use kifuforge_game::cpu::prefetch;
use kifuforge_model::Model;
use kifuforge_store::FormatError;

use super::backprop::Backprop;
use super::gradient::Gradient;
use super::optimiser::AdaGrad;
use super::weights::{FloatWeights, WIDE, sum_by_phase};
use crate::learner::{Learner, OVERFLOWED, SampleOf, has_overflowed};
use crate::metrics::Coverage;
use crate::objective::{LossSum, Objective};
use crate::sample::Sample;
use crate::{Recipe, TrainError, parallel};

const TOO_LARGE: &str = "a weight no longer fits the model's 16 bits";

/// A learner of the recipe's features, which starts from `init` or else from their priors.
pub(crate) fn learner<F: FeatureSet>(
    recipe: &Recipe<F::Layout>,
    init: Option<&Model<F>>,
) -> Result<Box<dyn Learner<F>>, TrainError> {
    Ok(if const { F::PHASES == 1 } {
        Box::new(LinearLearner::<F, 1>::new(recipe, init)?)
    } else {
        Box::new(LinearLearner::<F, WIDE>::new(recipe, init)?)
    })
}

/// A learner with rows of `K` values.
struct LinearLearner<F: FeatureSet, const K: usize> {
    /// A model with the features that are learned.
    start: Model<F>,
    base: Option<Model<F>>,
    weights: FloatWeights<K>,
    optimiser: AdaGrad<K>,
    /// One for each share of a batch. They are kept to reuse their memory.
    gradients: Vec<Gradient>,
}

impl<F: FeatureSet, const K: usize> LinearLearner<F, K> {
    fn new(recipe: &Recipe<F::Layout>, init: Option<&Model<F>>) -> Result<Self, TrainError> {
        let unusable = |cause| TrainError::Features(FormatError::content(cause));
        let set = F::new(&recipe.features).map_err(unusable)?;
        let mut weights = match init {
            Some(_) => FloatWeights::<K>::new(&set, &recipe.phases),
            None => FloatWeights::at_prior(&set, &recipe.phases),
        };
        let base = init.filter(|init| init.weights().phases() != weights.phases());
        if let Some(init) = init.filter(|_| base.is_none()) {
            weights.start_from(init.weights());
        }
        let too_large = TrainError::Diverged { positions: 0, symptom: TOO_LARGE };
        let start = Model::new(recipe.features.clone(), weights.quantised().ok_or(too_large)?);
        Ok(LinearLearner {
            start: start.map_err(TrainError::Features)?,
            base: base.cloned(),
            optimiser: AdaGrad::new(&weights, recipe.optimiser.damping as f32),
            gradients: Vec::new(),
            weights,
        })
    }
}

impl<F: FeatureSet, const K: usize> Learner<F> for LinearLearner<F, K> {
    fn step(
        &mut self,
        batch: &[&SampleOf<F>],
        objective: Objective,
        learning_rate: f32,
    ) -> LossSum {
        let shares = parallel::shrinking_shares(batch);
        let (rows, needed) =
            (self.weights.rows.get().len(), shares.len().max(self.gradients.len()));
        self.gradients.resize_with(needed, || Gradient::new(rows));
        let losses =
            parallel::map(shares.into_iter().zip(&mut self.gradients), |(share, gradient)| {
                gradient.clear();
                let mut backprop =
                    Backprop::new(self.start.features(), &self.weights, objective, gradient);
                for (place, sample) in share.iter().enumerate() {
                    prefetch_next(&share[place..]);
                    backprop.add_sample(sample);
                }
                backprop.loss
            });
        self.optimiser.step(&mut self.weights, &self.gradients[..losses.len()], learning_rate);
        losses.into_iter().sum()
    }

    fn freeze(&self) -> Result<Model<F>, &'static str> {
        if has_overflowed(self.optimiser.squares.get().as_flattened()) {
            return Err(OVERFLOWED);
        }
        let mut weights = self.weights.quantised();
        if let Some(base) = &self.base {
            weights = weights.and_then(|correction| sum_by_phase(base.weights(), &correction));
        }
        weights.and_then(|weights| self.start.with_weights(weights).ok()).ok_or(TOO_LARGE)
    }

    fn base(&self) -> Option<&Model<F>> {
        self.base.as_ref()
    }

    fn floats(&mut self) -> Vec<&mut [f32]> {
        let both = [&mut self.weights.rows, &mut self.optimiser.squares];
        both.map(|rows| rows.get_mut().as_flattened_mut()).into()
    }

    fn coverage(&self) -> Vec<Coverage> {
        self.start.features().tables().iter().map(|table| self.optimiser.coverage(table)).collect()
    }
}

/// Shuffled samples lie far apart in memory, so the next ones are loaded early.
#[inline(always)]
fn prefetch_next<P>(samples: &[&Sample<P>]) {
    if let [_, next, _, later, ..] = *samples {
        next.leaves.iter().for_each(prefetch);
        prefetch(&later.position);
        prefetch(&later.leaves);
    }
}
