use std::ops::ControlFlow;

use kifuforge_game::{FeatureSet, Game, SparseInputs};
use kifuforge_learn::Valued;

use super::recipe::Recipe;
use super::trainer::training;
use crate::boards::NetworkRows;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{Kit, with_game};
use crate::inputs::{Inputs, TypedDataset};
use crate::models::Model;
use crate::setters::setters;

const DEFAULT_SIZE: usize = 4096;

/// The samples of a network's value term, for another trainer to learn from.
///
/// The recipe chooses, labels and shuffles them as it does in training, for all its epochs, and
/// memory does not grow with their number.
#[derive(Clone)]
pub struct Batches {
    recipe: Recipe,
    size: usize,
    context: Context,
}

/// Some samples. A number that is not known is NaN.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// What the network sees of each.
    pub inputs: NetworkRows,
    /// What each should score, in the game's unit.
    pub labels: Vec<f32>,
    /// 1 for a win, ½ for a draw and 0 for a loss, if the recipe uses results.
    pub results: Vec<f32>,
    /// How much each counts.
    pub weights: Vec<f32>,
}

type Take<'a> = &'a mut (dyn FnMut(Batch) -> ControlFlow<()> + Send);

impl Batches {
    /// The batches of `recipe`, which must have a network.
    pub fn new(recipe: Recipe) -> Batches {
        Batches { recipe, size: DEFAULT_SIZE, context: Context::new() }
    }

    setters! {
        /// The samples in a batch. The default is 4,096, and the last may have fewer.
        size: usize,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Gives each batch of `games` to `take`. If that breaks, the job is cancelled.
    pub fn each(&self, games: impl Into<Inputs>, take: Take) -> Result<()> {
        let games = games.into();
        let game = self.context.game_from([games.game()]);
        self.context.on_threads(|| with_game!(game, K => self.each_of::<K>(&games, take)))
    }

    fn each_of<K: Kit>(&self, games: &Inputs, take: Take) -> Result<()> {
        let model =
            self.recipe.untrained(&self.context.without_warnings().game(K::NAME.parse()?))?;
        let none =
            || Error::usage("the recipe has no network").hint("begin with the recipe network");
        let inputs = model.typed::<K::Features>()?.sparse_inputs().ok_or_else(none)?;
        if self.size == 0 {
            return Err(Error::usage("a batch has at least one sample"));
        }
        let (recipe, dataset) =
            (self.recipe.parse::<K>(&self.context)?, games.load_all(&self.context)?);
        let (mut training, mut failure) = (training::<K>(&dataset, &recipe), Ok(()));
        (training.seed, training.stop) = (self.context.seed, self.context.stop.clone());
        let ended =
            training.each_batch(self.size, &mut |samples| match Batch::of(inputs, samples) {
                Ok(batch) => take(batch),
                Err(error) => {
                    failure = Err(error);
                    ControlFlow::Break(())
                }
            });
        failure.and(ended.map_err(Error::from))
    }
}

impl Batch {
    fn of<F: FeatureSet>(
        inputs: &dyn SparseInputs<F>,
        samples: &[Valued<<F::Game as Game>::Position>],
    ) -> Result<Batch> {
        Ok(Batch {
            inputs: NetworkRows::of(inputs, &mut samples.iter().map(|it| it.position))?,
            labels: samples.iter().map(|it| it.label.unwrap_or(f32::NAN)).collect(),
            results: samples.iter().map(|it| it.result.unwrap_or(f32::NAN)).collect(),
            weights: samples.iter().map(|it| it.weight).collect(),
        })
    }
}

impl Recipe {
    /// The model that a training by this recipe starts from, for the game of `context`.
    pub fn untrained(&self, context: &Context) -> Result<Model> {
        with_game!(context.game_from([]), K => {
            let (recipe, nothing) = (self.parse::<K>(context)?, TypedDataset::new());
            Ok(Model::new::<K>("untrained", training::<K>(&nothing, &recipe).untrained()?))
        })
    }
}
