//! The settings of a run.

use std::path::Path;
use std::time::Duration;

use kifuforge_arena::{Openings, Sprt};
use kifuforge_dataset::Dataset;
use kifuforge_game::{FeatureSet, Stop, Tactics};
use kifuforge_model::Model;
use kifuforge_search::Limits;

use crate::generate::{Teacher, Variety};
use crate::recipe::Recipe;
use crate::training::SolverMaker;

/// Makes a model a teacher, with the limits of self-play.
pub type TeacherMaker<'a, F> = &'a dyn Fn(&Model<F>) -> Teacher<<F as FeatureSet>::Game>;

/// Generations of models, each trained on the games of the champion before it.
#[non_exhaustive]
#[doc(alias = "reinforcement learning")]
pub struct Improvement<'a, F: FeatureSet> {
    /// Where the journal, the champions and the unfinished generation are kept.
    pub folder: &'a Path,
    /// How each generation is trained.
    pub recipe: &'a Recipe<F::Layout>,
    /// Makes a player of each model, for self-play and for matches.
    pub teacher: TeacherMaker<'a, F>,
    /// The model to begin with. Without one, it is the folder's champion or an untrained model.
    pub init: Option<&'a Model<F>>,
    /// The time for all generations together, those of earlier runs included.
    pub budget: Duration,
    /// No more generations than this are made, whatever time is left.
    pub generations: usize,
    /// The games of the first generation. Each later one has twice as many as the one before.
    pub first_games: u64,
    /// The most games of one generation.
    pub most_games: u64,
    /// The random moves that make the games differ.
    pub variety: Variety,
    /// Games for self-play to branch off from.
    pub branches: Option<&'a Dataset<F::Game>>,
    /// Solves the ends of games for their labels.
    pub solver: SolverMaker<'a, F::Game>,
    /// The openings of the matches.
    pub openings: &'a Openings<F::Game>,
    /// The limits of both players in the matches.
    pub limits: Limits,
    /// The games of the match that measures each generation.
    pub match_games: u64,
    /// How many games of a match are played at once.
    pub threads: usize,
    /// The seed of the whole run.
    pub seed: u64,
    /// Ends the run, which can then be resumed.
    pub stop: Stop,
    /// The test that a generation must pass to become the champion.
    pub sprt: Sprt,
}

impl<'a, F: FeatureSet<Game: Tactics>> Improvement<'a, F> {
    /// Ten minutes from nothing, with matches at depth 4 and a gate from 0 to 20 normalised Elo.
    pub fn new(
        folder: &'a Path,
        recipe: &'a Recipe<F::Layout>,
        teacher: TeacherMaker<'a, F>,
        variety: Variety,
        openings: &'a Openings<F::Game>,
    ) -> Self {
        Improvement {
            folder,
            recipe,
            teacher,
            init: None,
            budget: Duration::from_secs(600),
            generations: usize::MAX,
            first_games: 2000,
            most_games: 500_000,
            variety,
            branches: None,
            solver: &|| None,
            openings,
            limits: Limits::depth(4),
            match_games: 1000,
            threads: rayon::current_num_threads(),
            seed: 0,
            stop: Stop::default(),
            sprt: Sprt::new(0.0, 20.0).expect("the bounds are in order"),
        }
    }
}
