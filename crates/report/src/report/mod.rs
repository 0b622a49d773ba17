//! The report of one training, or of several side by side.

mod conclusion;
mod coverage;
mod curves;
mod differences;
mod disagreements;
mod galleries;
mod matches;
mod names;
mod summary;
mod template;
mod training;
mod watch;
mod worth;

use kifuforge_arena::MatchLog;
use kifuforge_game::{Insight, Record};
use kifuforge_learn::{Generation, Metrics};
use kifuforge_model::Model;
use maud::Markup;

use crate::game::GameFacts;
use training::Training;
pub use watch::{Watch, Watched};
use worth::Worth;

/// A model, and what is known of its training.
#[non_exhaustive]
pub struct Run<F: Insight> {
    /// What the page calls it.
    pub name: String,
    /// The model.
    pub model: Model<F>,
    /// What its training measured.
    pub metrics: Metrics,
    /// The generations of `improve` that led to it. Their curves are shown in place of its own.
    pub generations: Vec<Generation>,
}

impl<F: Insight> Run<F> {
    /// A model of which nothing more is known.
    pub fn new(name: impl Into<String>, model: Model<F>) -> Self {
        Run { name: name.into(), model, metrics: Metrics::default(), generations: Vec::new() }
    }

    fn training(&self) -> Training<'_> {
        Training {
            name: &self.name,
            digest: self.model.digest(),
            weights: self.model.parameters(),
            provenance: &self.model.provenance,
            metrics: &self.metrics,
            generations: &self.generations,
            is_running: false,
        }
    }

    /// The parts that look inside the model.
    fn inside(&self, sample: &[Record<F::Game>]) -> Vec<Markup> {
        vec![
            galleries::parts(&self.model, sample),
            coverage::part(&self.metrics.coverage),
            disagreements::part::<F::Game>(&self.metrics.disagreements),
        ]
    }
}

/// A page on some runs.
#[non_exhaustive]
pub struct Report<F: Insight> {
    /// The runs to show and compare.
    pub runs: Vec<Run<F>>,
    /// Matches whose results are shown. A player is one of the runs only if its checksum says so.
    pub matches: Vec<MatchLog>,
    /// Games over whose positions the worth of squares and pieces is averaged.
    pub sample: Vec<Record<F::Game>>,
}

impl<F: Insight> Default for Report<F> {
    fn default() -> Self {
        Report { runs: Vec::new(), matches: Vec::new(), sample: Vec::new() }
    }
}

impl<F: Insight> Report<F> {
    /// The whole page.
    pub fn html(&self) -> String {
        let runs: Vec<_> = self.runs.iter().map(Run::training).collect();
        let insides: Vec<_> = self.runs.iter().map(|run| run.inside(&self.sample)).collect();
        let worths = self.runs.iter().map(|run| Worth::of(&run.name, &run.model, &self.sample));
        let game = GameFacts::of::<F::Game>();
        let worth = worth::section(&game, F::STAKES_NOTE, &Vec::from_iter(worths));
        template::html(&game, &runs, worth, &insides, &self.matches)
    }
}
