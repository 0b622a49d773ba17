use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Evaluator, Game, NetworkWeights, Score, SparseInput, SparseInputs};

type Position<F> = <<F as FeatureSet>::Game as Game>::Position;

type Network<F> = (Arc<dyn SparseInputs<F>>, Arc<dyn NetworkWeights>);

/// What a linear model sees of a position.
///
/// A position's score for the side to move is the sum, over its features, of the count times the
/// entry's weight in the position's phase. Trainer and engine both go by this definition.
pub trait FeatureSet: Sized + Send + Sync + 'static {
    /// The game whose positions are described.
    type Game: Game;
    /// The choice of features, as a recipe and a model file spell it.
    type Layout: Serialize + DeserializeOwned + Clone + PartialEq + Debug + Send + Sync;
    /// Computes the same sum quickly. [`PlainEvaluator`] will do for a start.
    type Evaluator: Evaluator<Self::Game>;

    /// How many phases may have weights of their own.
    const PHASES: usize = 1;

    /// The features that `layout` describes.
    fn new(layout: &Self::Layout) -> Result<Self, LayoutError>;

    /// The entries in named groups, in order and without gaps from entry 0.
    fn tables(&self) -> &[Table];

    /// Appends the features of `position`, seen by the side to move. An entry may repeat.
    fn extract(&self, position: &Position<Self>, features: &mut Vec<Feature>);

    /// An evaluator with these weights, which hold [`FeatureSet::entries`] values a phase.
    fn evaluator(self: Arc<Self>, weights: Arc<dyn PhaseWeights>) -> Self::Evaluator;

    /// How many weights a phase has.
    fn entries(&self) -> usize {
        self.tables().last().map_or(0, |table| table.entries.end)
    }

    /// The phase of `position`, below [`FeatureSet::PHASES`].
    fn phase(_position: &Position<Self>) -> usize {
        0
    }

    /// Like [`FeatureSet::extract`], for a `leaf` a few moves below `root`.
    ///
    /// Training only compares the leaves of one root with each other. So a large feature set may
    /// leave out the root's own score, and give just what the moves changed.
    fn extract_leaf(
        &self,
        _root: &Position<Self>,
        leaf: &Position<Self>,
        features: &mut Vec<Feature>,
    ) {
        self.extract(leaf, features);
    }

    /// The weight, in points, at which training starts an entry.
    fn prior(&self, _entry: usize) -> f32 {
        0.0
    }

    /// For each entry, a part of its weight that it shares with similar entries in training, so
    /// that rare ones learn from common ones. The parts are numbered from 0, and a count of 0
    /// means no part. Empty if nothing is shared.
    fn shared_parts(&self) -> Vec<Feature> {
        Vec::new()
    }

    /// The inputs of a network, which adds its score to that of these features.
    fn sparse_inputs(_inputs: &[SparseInput]) -> Result<Arc<dyn SparseInputs<Self>>, LayoutError> {
        Err(LayoutError::new(format!("{} has no inputs for a network", Self::Game::NAME)))
    }
}

/// One entry of a model, and how often a position has it. The opponent's count negatively.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Feature {
    /// The index of the weight.
    pub entry: u32,
    /// What the weight is multiplied by.
    pub count: i32,
}

impl Feature {
    /// An entry that is present once.
    #[inline]
    pub const fn once(entry: u32) -> Feature {
        Feature { entry, count: 1 }
    }
}

/// A named run of entries, such as the weights of one pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// The name, unique within its feature set.
    pub name: String,
    /// The entries that belong to it.
    pub entries: Range<usize>,
}

impl Table {
    /// Lays tables of these names and sizes end to end.
    ///
    /// ```
    /// let tables = kifuforge_game::Table::in_a_row([("edge", 18), ("bias", 1)]);
    /// assert_eq!(tables[1].entries, 18..19);
    /// ```
    pub fn in_a_row(sizes: impl IntoIterator<Item = (impl Into<String>, usize)>) -> Vec<Table> {
        let mut end = 0;
        let place = |(name, size): (_, usize)| {
            end += size;
            Table { name: Into::into(name), entries: end - size..end }
        };
        sizes.into_iter().map(place).collect()
    }
}

/// A model's weights, worked out for one phase at a time.
pub trait PhaseWeights: Send + Sync {
    /// The weight of every entry in `phase`, in points.
    fn in_phase(&self, phase: usize) -> Vec<i16>;

    /// If the weights of several phases lie on one straight line with those of `phase`: a number
    /// for that line, and how far along it this phase is, in 256ths. Halves are rounded up.
    #[doc(hidden)]
    fn line_of(&self, _phase: usize) -> Option<(usize, i16)> {
        None
    }

    /// The weights at the two ends of such a line.
    #[doc(hidden)]
    fn ends_of(&self, _line: usize) -> [Vec<i16>; 2] {
        Default::default()
    }
}

impl PhaseWeights for Vec<Vec<i16>> {
    fn in_phase(&self, phase: usize) -> Vec<i16> {
        self[phase].clone()
    }
}

/// Why a layout describes no usable features.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LayoutError(String);

impl LayoutError {
    /// An error with this reason.
    pub fn new(reason: impl Into<String>) -> LayoutError {
        LayoutError(reason.into())
    }
}

/// Sums a position's features from scratch: the definition that faster evaluators must equal.
pub struct PlainEvaluator<F> {
    features: Arc<F>,
    phases: Vec<Vec<i16>>,
    network: Option<Network<F>>,
}

impl<F: FeatureSet> PlainEvaluator<F> {
    /// An evaluator of `features` with these weights.
    pub fn new(features: Arc<F>, weights: &dyn PhaseWeights) -> Self {
        let phases = (0..F::PHASES).map(|phase| weights.in_phase(phase)).collect();
        PlainEvaluator { features, phases, network: None }
    }

    /// The evaluator that adds the score of a `network` with these `inputs`.
    pub fn with_network(
        self,
        inputs: Arc<dyn SparseInputs<F>>,
        network: Arc<dyn NetworkWeights>,
    ) -> Self {
        PlainEvaluator { network: Some((inputs, network)), ..self }
    }
}

impl<F: FeatureSet> Evaluator<F::Game> for PlainEvaluator<F> {
    type State = ();

    fn state(&self, _game: &F::Game) {}

    fn score(&self, _state: &(), game: &F::Game) -> Score {
        let position = game.position();
        let weights = &self.phases[F::phase(&position)];
        let mut features = Vec::new();
        self.features.extract(&position, &mut features);
        let sum = features.iter().map(|f| f.count * i32::from(weights[f.entry as usize])).sum();
        let mut score = Score::new(sum);
        if let Some((inputs, network)) = &self.network {
            let mut rows = Vec::new();
            inputs.extract(&position, &mut rows);
            score = score + network.score(&rows, F::phase(&position));
        }
        score.clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE)
    }
}
