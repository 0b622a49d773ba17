//! The weights from which a training starts.

use kifuforge_game::FeatureSet;
use kifuforge_model::Model;

use crate::learner::Learner;
use crate::recipe::{Knots, NetworkKeys};
use crate::{Recipe, TrainError, linear, network};

impl<L: Clone + Sync> Recipe<L> {
    /// The recipe that fine-tunes `init`, which keeps its features, its knots and its network.
    pub(crate) fn fitted_to<F: FeatureSet<Layout = L>>(&self, init: &Model<F>) -> Self {
        let (mut recipe, own) = (self.clone(), init.provenance.recipe.as_deref());
        recipe.features = init.layout().clone();
        recipe.phases = own.and_then(Knots::of_recipe).unwrap_or(recipe.phases);
        if let Some(network) = init.network() {
            let keys = recipe.network.or_else(|| own.and_then(NetworkKeys::of_recipe));
            let unit = <F::Game as kifuforge_game::Game>::UNIT;
            let keys = keys.unwrap_or_else(|| NetworkKeys::usual(network.shape()));
            recipe.network = Some(keys.with_shape(network.shape(), unit));
        }
        recipe
    }

    /// The learner of this recipe, which must be [fitted to](Recipe::fitted_to) any `init`.
    pub(crate) fn learner<F: FeatureSet<Layout = L>>(
        &self,
        init: Option<&Model<F>>,
        seed: u64,
    ) -> Result<Box<dyn Learner<F>>, TrainError> {
        let Some(keys) = &self.network else { return linear::learner(self, init) };
        let start = match init {
            Some(init) => init.clone(),
            None => match linear::learner::<F>(self, None)?.freeze() {
                Ok(empty) if empty.features().entries() == 0 => empty,
                _ => return Err(TrainError::FeaturesBesideNetwork),
            },
        };
        network::learner(&start, keys, self.optimiser.damping as f32, seed)
    }

    /// The model from which a training by this recipe starts.
    pub(crate) fn untrained<F: FeatureSet<Layout = L>>(&self) -> Result<Model<F>, TrainError> {
        let model = self.learner(None, 0)?.freeze();
        model.map_err(|symptom| TrainError::Diverged { positions: 0, symptom })
    }
}
