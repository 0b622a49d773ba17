//! The report of one training, or of several side by side.

mod coverage;
mod curves;
mod disagreements;
mod galleries;
mod matches;
mod worth;

use kifuforge_arena::MatchLog;
use kifuforge_game::{Game, Insight, Record};
use kifuforge_learn::{Generation, Metrics};
use kifuforge_model::Model;
use maud::{Markup, html};

use crate::chart::COLOURS;
use crate::numbers::{count, percent};
use crate::page::{page, table};

/// A model, and what is known of its making.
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
}

/// A page on some runs.
#[non_exhaustive]
pub struct Report<F: Insight> {
    /// The runs to show and compare.
    pub runs: Vec<Run<F>>,
    /// Matches whose results are shown.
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
        let mut names: Vec<&str> = self.runs.iter().map(|run| run.name.as_str()).collect();
        let players = self.matches.iter().flat_map(|log| &log.plan().players);
        for player in players.filter(|_| self.runs.is_empty()) {
            if !names.contains(&&*player.name) {
                names.push(&player.name);
            }
        }
        let title = names.join(" and ");
        let body = html! {
            header {
                p.kind { "kifuforge report · " (F::Game::NAME) }
                h1 { (title) }
            }
            @if !self.runs.is_empty() { (self.summary()) }
            (curves::section(&self.runs))
            (matches::section(&self.runs, &self.matches))
            @for run in &self.runs { (self.inside(run)) }
        };
        page("report", &title, body)
    }

    fn summary(&self) -> Markup {
        let error = format!("error in {}", F::Game::UNIT.name());
        let headings = ["model", "agreement", &error, "games", "positions", "weights", "checksum"];
        let rows = html! {
            @for (number, run) in self.runs.iter().enumerate() {
                @let provenance = &run.model.provenance;
                @let metric = |name: &str| provenance.metrics.get(name).copied();
                @let inputs = provenance.inputs.iter();
                tr {
                    th { span.key.{ "series-" (number % COLOURS) } {} (run.name) }
                    td { (metric("agreement").map_or("–".into(), percent)) }
                    td { (metric("value_error").map_or("–".into(), |error| format!("{error:.2}"))) }
                    td { (count(inputs.clone().fold(0, |sum, input| input.games.saturating_add(sum)))) }
                    td { (count(inputs.fold(0, |sum, input| input.positions.saturating_add(sum)))) }
                    td { (count(run.model.weights().values().len() as u64)) }
                    td { code { (run.model.digest().short()) } }
                }
            }
        };
        html! {
            (table(&headings, rows))
            p.note {
                "Games and positions are those of the model's last training. Agreement, at depth 1, "
                "and error are on games that it held out. Only a match tells which model is stronger."
            }
        }
    }

    fn inside(&self, run: &Run<F>) -> Markup {
        html! {
            section.inside {
                h2 { "Inside " (run.name) }
                (worth::parts(&run.model, &self.sample))
                (galleries::parts(&run.model, &self.sample))
                (coverage::part(&run.metrics.coverage))
                (disagreements::part::<F::Game>(&run.metrics.disagreements))
                @if let Some(recipe) = &run.model.provenance.recipe {
                    details { summary { "Its recipe" } pre { (recipe) } }
                }
            }
        }
    }
}
