//! The inputs and the results of a training.

use std::path::Path;

use kifuforge_dataset::Dataset;
use kifuforge_game::{FeatureSet, Solver, Stop, Tactics};
use kifuforge_model::Model;

use crate::{Metrics, Recipe};

/// Makes a single-threaded solver for each thread, if the game has one.
pub type SolverMaker<'a, G> = &'a (dyn Fn() -> Option<Box<dyn Solver<G>>> + Sync);

/// A training to be run. Equal fields give a model of equal bytes.
#[non_exhaustive]
#[doc(alias("trainer", "fit"))]
pub struct Training<'a, F: FeatureSet> {
    /// The games and the scored positions.
    pub dataset: &'a Dataset<F::Game>,
    /// What to learn from them, and how.
    pub recipe: &'a Recipe<F::Layout>,
    /// The seed of the split, the order of positions and every other draw.
    pub seed: u64,
    /// A model to fine-tune. Its features, its knots and the shape of its network are used in place
    /// of the recipe's. If it has a table for each phase, a correction is learned and added to
    /// them. If only the recipe has a network, that is the correction.
    pub init: Option<&'a Model<F>>,
    /// Solves the ends of games for their labels.
    pub solver: SolverMaker<'a, F::Game>,
    /// A file that is written now and then and on a stop, and resumed from if it is there.
    /// It is left for the caller to remove once the model is safe.
    pub checkpoint: Option<&'a Path>,
    /// Ends the training after the current round.
    pub stop: Stop,
}

/// How far a training has come, after a round.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The share of the work that is done, from 0 to 1.
    pub done: f64,
    /// The learning curve so far.
    pub metrics: &'a Metrics,
}

/// The result of a training.
#[non_exhaustive]
pub struct Trained<F: FeatureSet> {
    /// The model.
    pub model: Model<F>,
    /// Its learning curve.
    pub metrics: Metrics,
    /// How many positions it learned from, over all epochs.
    pub positions: u64,
    /// How many games repeat an earlier one. Validation counts each once, and none that was
    /// trained on.
    pub repeated_games: usize,
}

impl<'a, F: FeatureSet<Game: Tactics>> Training<'a, F> {
    /// A training from nothing, with seed 0 and neither a solver nor a checkpoint.
    /// `kifuforge::Trainer` has the game's solver without being asked.
    pub fn new(dataset: &'a Dataset<F::Game>, recipe: &'a Recipe<F::Layout>) -> Self {
        let (solver, stop) = (&|| None, Stop::default());
        Training { dataset, recipe, seed: 0, init: None, solver, checkpoint: None, stop }
    }
}
