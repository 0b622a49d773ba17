//! All that a game has beyond its rules.

use std::sync::Arc;

use kifuforge_game::{Diagram, Evaluator, FeatureSet, Insight, Score, Solver, Tactics};
use kifuforge_protocol::{Launch, OutsideEngine};
use kifuforge_records::Formats;
use kifuforge_search::{Engine, Searcher};

use crate::stages::Stages;

/// A model for a game.
pub type ModelOf<K> = kifuforge_model::Model<<K as Kit>::Features>;
/// The evaluator of a game's models.
pub type ModelEvaluator<K> = <<K as Kit>::Features as FeatureSet>::Evaluator;
/// A recipe for a game's models.
pub type RecipeOf<K> = kifuforge_learn::Recipe<<<K as Kit>::Features as FeatureSet>::Layout>;

/// A protocol's prefix, and how to talk to a program by it.
pub type Connector<G> = (&'static str, fn(Launch) -> OutsideEngine<G>);

/// A game with its models, records, players and usual settings.
pub trait Kit: Tactics + Diagram {
    /// What its models see.
    type Features: Insight<Game = Self>;

    /// The built-in recipes by name, `default` first. Each may extend an earlier one.
    const RECIPES: &'static [(&'static str, &'static str)];

    /// Its defaults in release 0.1.0, where they have changed.
    const FORMER: FormerDefaults = FormerDefaults { recipes: &[], quick_depth: None };

    /// The file of the demo's dataset: games that this engine played.
    const DEMO_GAMES: &'static [u8];

    /// The games and the depth of the short match that follows a training.
    const TRIAL: (u64, u32) = (200, 4);

    /// How its positions are judged by default.
    const JUDGING: Judging;

    /// How it plays itself by default.
    const SELF_PLAY: SelfPlayDefaults;

    /// The opening suite that matches use by default, as the text of a record file.
    const OPENINGS: Option<&'static str> = None;

    /// Its named openings: a line for each, with its moves, a space and its name.
    const OPENING_NAMES: &'static str = "";

    /// The protocols by which outside engines can play it.
    const PROTOCOLS: &'static [Connector<Self>] = &[];

    /// Whether a square names a move, so that a board can mark the legal ones.
    const MARKS_LEGAL_MOVES: bool = true;

    /// `Stages::new()`, in a function that is never inlined, so that they are compiled here.
    fn stages() -> Stages<Self::Features>;

    /// The file of its shipped model, if it has one.
    fn shipped_model() -> Option<&'static [u8]> {
        None
    }

    /// The built-in players besides `random`, the strongest last.
    fn baselines() -> Vec<Baseline<Self>>;

    /// The formats of its records.
    fn formats() -> Formats<Self> {
        Formats::plain()
    }

    /// Its exact solver, if it has one. A model's evaluator makes a solver faster.
    fn solver(
        _evaluator: Option<Arc<ModelEvaluator<Self>>>,
        _threads: usize,
    ) -> Option<Box<dyn Solver<Self>>> {
        None
    }
}

/// The settings of self-play that suit a game.
pub struct SelfPlayDefaults {
    /// The depth in `selfplay` and `label`.
    pub depth: u32,
    /// The depth in `improve`, where many games teach more than good ones.
    pub quick_depth: u32,
    /// The games of its first generation: enough that measuring it takes the smaller part of the time.
    pub first_games: u64,
    /// The depth at which `improve` measures a generation: too shallow to see the end.
    pub match_depth: u32,
    /// The least and the most random moves at the start.
    pub random: (usize, usize),
    /// The chance that a later move is random.
    pub explore: f64,
}

/// Defaults of an earlier release. A job that it has left unfinished goes on with them.
pub struct FormerDefaults {
    /// Each of these recipes follows the one of its name, and takes that name over.
    pub recipes: &'static [(&'static str, &'static str)],
    /// The depth in `improve`.
    pub quick_depth: Option<u32>,
}

/// How a game's positions are judged. Scores are in its unit.
pub struct Judging {
    /// The depth of a review.
    pub depth: u32,
    /// The depth at which many games are studied.
    pub quick_depth: u32,
    /// An opening is balanced if its score is within this of 0.
    pub even: f32,
    /// The least that a mistake loses.
    pub mistake: f32,
    /// A lead beyond this is no surer to win.
    pub decisive: f32,
}

/// A built-in player: a search with an evaluator that is no model.
pub struct Baseline<K> {
    /// What users call it.
    pub name: &'static str,
    /// Whether its estimates are in the game's unit, rather than on a scale of its own.
    pub scores_in_units: bool,
    /// Makes an engine whose solver has the given number of threads.
    pub make_engine: Arc<dyn Fn(usize) -> Box<dyn Engine<K>> + Send + Sync>,
}

impl<K: Kit> Baseline<K> {
    pub(crate) fn new(name: &'static str, evaluator: impl Evaluator<K>) -> Self {
        let scores_in_units = evaluator.ending(Score::POINT) == Score::POINT;
        let evaluator = Arc::new(evaluator);
        let make_engine = move |threads| {
            Box::new(Searcher::new(evaluator.clone()).with_solver(K::solver(None, threads))) as _
        };
        Baseline { name, scores_in_units, make_engine: Arc::new(make_engine) }
    }
}
