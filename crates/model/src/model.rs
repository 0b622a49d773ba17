use std::sync::Arc;

use kifuforge_game::{FeatureSet, Margins};
use kifuforge_store::FormatError;

use crate::{Provenance, Weights};

/// Features and their weights: all that an engine needs to score positions. Clones are cheap.
pub struct Model<F: FeatureSet> {
    layout: F::Layout,
    features: Arc<F>,
    weights: Arc<Weights>,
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

    /// A model with the same features, other weights, and no margins or provenance yet.
    pub fn with_weights(&self, weights: Weights) -> Result<Self, FormatError> {
        Model::assemble(self.layout.clone(), self.features.clone(), weights)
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
        Ok(Model { layout, features, weights: Arc::new(weights), margins, provenance })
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

    /// An evaluator that scores positions with this model. Make one and share it between
    /// threads: it holds the weights worked out for play.
    pub fn evaluator(&self) -> F::Evaluator {
        self.features.clone().evaluator(self.weights.clone())
    }
}

impl<F: FeatureSet> Clone for Model<F> {
    fn clone(&self) -> Self {
        Model {
            layout: self.layout.clone(),
            features: self.features.clone(),
            weights: self.weights.clone(),
            margins: self.margins.clone(),
            provenance: self.provenance.clone(),
        }
    }
}
