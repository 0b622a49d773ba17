//! The tables of a recipe, with their keys and defaults.

use kifuforge_dataset::{Split, Teachers};
use kifuforge_game::{Score, Unit};
use kifuforge_model::Shape;
use serde::{Deserialize, Serialize};

use super::network::NetworkKeys;
use super::ranges::{
    at_most, fraction, listed_depths, not_negative, one_to, positive, rising_knots,
};

use crate::loss::Loss;

/// What to learn and how, read from TOML. `L` is the game's layout of features.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[doc(alias("hyperparameters", "config", "learning rate"))]
pub struct Recipe<L> {
    /// The model's features.
    pub features: L,
    #[serde(default)]
    pub(crate) phases: Knots,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) network: Option<NetworkKeys>,
    #[serde(default)]
    pub(crate) comparison: Comparison,
    #[serde(default)]
    pub(crate) value: Value,
    #[serde(default)]
    pub(crate) optimiser: Optimiser,
    #[serde(default)]
    pub(crate) selectivity: Selectivity,
    /// Which games and moves are taught.
    #[serde(default)]
    pub teachers: Teachers,
    /// Which games are held out.
    #[serde(default)]
    pub validation: Split,
}

impl<L> Recipe<L> {
    /// The shape of the network that it trains, if it has one, in a game with this `unit`.
    pub fn network(&self, unit: Unit) -> Option<Shape> {
        self.network.as_ref().map(|keys| keys.shape(unit))
    }

    /// Whether it learns from moves, and not only from scores and results.
    pub fn learns_moves(&self) -> bool {
        self.comparison.weight > 0.0
    }

    /// A recipe in which every other key has its own default.
    pub(super) fn with_defaults(features: L) -> Self {
        let (phases, network, comparison, value, optimiser, selectivity, teachers, validation) =
            Default::default();
        Recipe {
            features,
            phases,
            network,
            comparison,
            value,
            optimiser,
            selectivity,
            teachers,
            validation,
        }
    }

    pub(super) fn with_features<M>(self, features: M) -> Recipe<M> {
        let Recipe {
            phases,
            network,
            comparison,
            value,
            optimiser,
            selectivity,
            teachers,
            validation,
            ..
        } = self;
        Recipe {
            features,
            phases,
            network,
            comparison,
            value,
            optimiser,
            selectivity,
            teachers,
            validation,
        }
    }
}

/// How weights vary by phase.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Knots {
    /// The phases that have weights of their own. Those between them interpolate.
    #[serde(deserialize_with = "rising_knots")]
    pub(crate) knots: Vec<usize>,
    /// Whether odd and even phases may differ.
    pub(crate) parity: bool,
}

impl Knots {
    /// Those of a whole recipe, as a model keeps it.
    pub(crate) fn of_recipe(text: &str) -> Option<Knots> {
        text.parse::<toml::Table>().ok()?.remove("phases")?.try_into().ok()
    }
}

/// The comparison loss, which ranks the teacher's move above the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Comparison {
    #[serde(deserialize_with = "not_negative")]
    pub(crate) weight: f64,
    pub(crate) loss: Loss,
    /// The difference of scores that makes one move `e` times as likely as another.
    #[serde(deserialize_with = "positive")]
    pub(crate) temperature: f64,
    /// Plies to search below each move. Every position draws one of these.
    #[serde(deserialize_with = "listed_depths")]
    pub(crate) depths: Vec<u32>,
    /// Alternatives that score this far from the teacher's move are left out. 0 keeps all.
    #[serde(deserialize_with = "not_negative")]
    pub(crate) window: f64,
    /// Under the softmax, alternatives further below than this are only sampled. 0 keeps all.
    #[serde(deserialize_with = "not_negative")]
    pub(crate) sampling: f64,
    /// Unless it is 0, it takes the place of `sampling`, and counts from the best move so far.
    #[serde(rename = "sampling-from-best", deserialize_with = "not_negative")]
    #[serde(skip_serializing_if = "is_zero")]
    pub(crate) sampling_from_best: f64,
    /// The most alternatives that are drawn. 0 takes all.
    pub(crate) alternatives: usize,
}

fn is_zero(value: &f64) -> bool {
    *value == 0.0
}

impl Comparison {
    /// How far below a move the alternatives are only sampled, if any are.
    pub(crate) fn sampling(&self, unit: Unit) -> Option<Score> {
        let is_sampled = self.sampling > 0.0 && self.loss == Loss::Softmax;
        let gap = if self.samples_from_best() { self.sampling_from_best } else { self.sampling };
        is_sampled.then(|| unit.score(gap as f32))
    }

    /// Whether that move is the best so far, rather than the teacher's.
    pub(crate) fn samples_from_best(&self) -> bool {
        self.sampling_from_best > 0.0
    }

    /// The `window` as a score.
    pub(crate) fn window(&self, unit: Unit) -> Score {
        if self.window > 0.0 { unit.score(self.window as f32) } else { Score::INFINITE }
    }
}

impl Default for Comparison {
    fn default() -> Self {
        Comparison {
            weight: 1.0,
            loss: Loss::Softmax,
            temperature: 1.0,
            depths: vec![0],
            window: 0.0,
            sampling: 0.0,
            sampling_from_best: 0.0,
            alternatives: 0,
        }
    }
}

/// The value loss, which pulls a position's score toward its label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Value {
    #[serde(deserialize_with = "not_negative")]
    pub(crate) weight: f64,
    /// The δ of Huber's loss: larger errors have the slope of this one.
    #[serde(deserialize_with = "positive")]
    pub(crate) clamp: f64,
    /// Positions with this many empty squares or fewer are solved for their label.
    #[serde(deserialize_with = "at_most::<24, _>")]
    pub(crate) solve: u32,
    /// The share of a label that comes from the next position's, rather than from a search.
    #[serde(deserialize_with = "fraction")]
    pub(crate) lambda: f64,
    /// If it is given, scores are learned as chances to win, in place of by Huber's loss.
    #[serde(rename = "win-probability", skip_serializing_if = "Option::is_none")]
    pub(crate) win_probability: Option<WinProbability>,
    /// Whether it leaves out positions in check, and those whose move captures or promotes.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) quiet: bool,
}

impl Value {
    /// Whether it learns from who won a game.
    pub(crate) fn uses_results(&self) -> bool {
        self.weight > 0.0 && self.win_probability.is_some_and(|win| win.result > 0.0)
    }
}

/// The value loss as a cross-entropy between chances to win.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { scale = 12.0, result = 0.5 }")]
pub(crate) struct WinProbability {
    /// The score at which a win is `e` times as likely as a loss.
    #[serde(deserialize_with = "positive")]
    pub(crate) scale: f64,
    /// The share of the target that is the game's result. The label gives the rest.
    #[serde(deserialize_with = "fraction")]
    pub(crate) result: f64,
}

impl Default for Value {
    fn default() -> Self {
        Value {
            weight: 0.125,
            clamp: 16.0,
            solve: 0,
            lambda: 1.0,
            win_probability: None,
            quiet: false,
        }
    }
}

/// The optimiser and its schedule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Optimiser {
    /// Passes over the games.
    #[serde(deserialize_with = "one_to::<10_000, _>")]
    pub(crate) epochs: u32,
    /// AdaGrad's learning rate at the start.
    #[serde(rename = "rate", deserialize_with = "positive")]
    pub(crate) learning_rate: f64,
    /// The learning rate at the start when a model is fine-tuned, as a share of `rate`.
    #[serde(deserialize_with = "fraction")]
    pub(crate) fine_tuning: f64,
    /// The learning rate at the end, as a share of that at the start.
    #[serde(deserialize_with = "fraction")]
    pub(crate) decay: f64,
    /// What AdaGrad's sums start at. The higher, the slower a rare entry leaves its start.
    #[serde(deserialize_with = "positive")]
    pub(crate) damping: f64,
    /// The batch size, in positions.
    #[serde(deserialize_with = "one_to::<1_000_000, _>")]
    pub(crate) batch: u32,
    /// Positions in a round, after which leaves are found with the new weights.
    #[serde(deserialize_with = "one_to::<4_000_000, _>")]
    pub(crate) refresh: u32,
    /// An opening position that occurs `n` times is kept with the chance `n` to the minus this.
    #[serde(deserialize_with = "fraction")]
    pub(crate) thinning: f64,
}

impl Default for Optimiser {
    fn default() -> Self {
        Optimiser {
            epochs: 1,
            learning_rate: 0.4,
            fine_tuning: 0.25,
            decay: 0.1,
            damping: 10.0,
            batch: 2048,
            refresh: 400_000,
            thinning: 0.5,
        }
    }
}

/// How the ProbCut margins of the selective search are measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Selectivity {
    /// The deepest search. Below 3 nothing is measured, and the model plays at full width.
    #[serde(deserialize_with = "at_most::<16, _>")]
    pub(crate) depth: u32,
    /// Games, each of which gives one position to every phase.
    pub(crate) games: usize,
}
