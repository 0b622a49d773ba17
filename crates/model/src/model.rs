use std::sync::Arc;

use kifuforge_game::{FeatureSet, Game, Margins, Score, SparseInputs};
use kifuforge_store::FormatError;

use crate::{Design, Network, Provenance, Weights};

/// All that an engine needs to score positions: features with their weights, and perhaps a network
/// whose score is added to theirs. Clones are cheap.
pub struct Model<F: FeatureSet> {
    layout: F::Layout,
    features: Arc<F>,
    weights: Arc<Weights>,
    network: Option<(Arc<dyn SparseInputs<F>>, Arc<Network>)>,
    /// What a selective search needs to know of this model.
    pub margins: Margins,
    /// Where it came from.
    pub provenance: Provenance,
}

impl<F: FeatureSet> Model<F> {
    /// A model with these weights for the features of `layout`, if they fit each other.
    pub fn new(layout: F::Layout, weights: Weights) -> Result<Self, FormatError> {
        let features = Arc::new(F::new(&layout).map_err(FormatError::content)?);
        Model::assemble(layout, features, weights)
    }

    /// A model with the same features, other weights, and no network, margins or provenance yet.
    pub fn with_weights(&self, weights: Weights) -> Result<Self, FormatError> {
        Model::assemble(self.layout.clone(), self.features.clone(), weights)
    }

    /// A model with the same features and weights, this `network` in place of any other, and no
    /// margins or provenance yet.
    pub fn with_network(&self, network: Network) -> Result<Self, FormatError> {
        let inputs = network.shape().sparse_inputs::<F>().map_err(FormatError::content)?;
        let (found, needed) = ((network.rows(), network.views()), (inputs.rows(), inputs.views()));
        if found != needed {
            return Err(FormatError::content(format!(
                "its network has {} rows in {} views, and its inputs need {} in {}",
                found.0, found.1, needed.0, needed.1
            )));
        }
        Ok(Model { network: Some((inputs, Arc::new(network))), ..self.linear_part() })
    }

    /// The model without its network, margins and provenance.
    pub fn linear_part(&self) -> Self {
        let (margins, provenance) = Default::default();
        Model { network: None, margins, provenance, ..self.clone() }
    }

    fn assemble(
        layout: F::Layout,
        features: Arc<F>,
        weights: Weights,
    ) -> Result<Self, FormatError> {
        let found = (weights.entries(), weights.phases().count());
        let needed = (features.entries(), F::PHASES);
        if found != needed {
            return Err(FormatError::content(format!(
                "it has {} entries in {} phases, and its features need {} in {}",
                found.0, found.1, needed.0, needed.1
            )));
        }
        let (margins, provenance) = Default::default();
        Ok(Model {
            layout,
            features,
            weights: Arc::new(weights),
            network: None,
            margins,
            provenance,
        })
    }

    /// The choice of features.
    pub fn layout(&self) -> &F::Layout {
        &self.layout
    }

    /// The features.
    pub fn features(&self) -> &F {
        &self.features
    }

    /// The weights.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The network, if it has one.
    pub fn network(&self) -> Option<&Network> {
        self.network.as_ref().map(|(_, network)| &**network)
    }

    /// What its network sees, if it has one.
    pub fn sparse_inputs(&self) -> Option<&dyn SparseInputs<F>> {
        self.network.as_ref().map(|(inputs, _)| &**inputs)
    }

    /// How many weights it has in all, those of its network included.
    pub fn parameters(&self) -> usize {
        self.weights.values().len() + self.network().map_or(0, Network::parameters)
    }

    /// How many of the model's own points make one of the game's units. They are the game's points,
    /// unless it has an NNUE with another scale.
    pub fn scale(&self) -> i32 {
        match self.network().map(|network| &network.shape().design) {
            Some(&Design::Nnue { scale, .. }) => scale,
            _ => F::Game::UNIT.points(),
        }
    }

    /// A `score` of its evaluator in its own points. For an NNUE alone, that is the number which
    /// any other engine gets from the same weights.
    pub fn own_points(&self, score: Score) -> i32 {
        let points = F::Game::UNIT.points();
        (2 * score.points() * self.scale() + points).div_euclid(2 * points)
    }

    /// An evaluator that scores positions with this model. Make one and share it between
    /// threads: it holds the weights worked out for play.
    pub fn evaluator(&self) -> F::Evaluator {
        let linear = self.features.clone().evaluator(self.weights.clone());
        match self.network.clone() {
            Some((inputs, network)) => inputs.evaluator(linear, network),
            None => linear,
        }
    }
}

impl<F: FeatureSet> Clone for Model<F> {
    fn clone(&self) -> Self {
        Model {
            layout: self.layout.clone(),
            features: self.features.clone(),
            weights: self.weights.clone(),
            network: self.network.clone(),
            margins: self.margins.clone(),
            provenance: self.provenance.clone(),
        }
    }
}
