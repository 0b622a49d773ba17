//! The curves and matches of runs that may still be going on.

use kifuforge_arena::{MatchLog, Strength};
use kifuforge_game::Diagram;
use kifuforge_learn::{Generation, Metrics};
use kifuforge_model::{Digest, Provenance};
use maud::{Markup, html};

use super::names::Names;
use super::training::Training;
use super::{conclusion, curves, matches};
use crate::chart::{COLOURS, Chart};
use crate::game::GameFacts;
use crate::numbers::{brief, counted, plain_percent};

/// The most points of a match's curve.
const POINTS: usize = 100;

/// What the files of some runs hold at one moment.
#[derive(Default)]
pub struct Watch {
    /// The trainings.
    pub trainings: Vec<Watched>,
    /// The matches.
    pub matches: Vec<MatchLog>,
}

/// A training, or the generations of `improve`.
#[derive(Default)]
pub struct Watched {
    /// What the page calls it.
    pub name: String,
    /// Its model, once there is one.
    pub digest: Option<Digest>,
    /// The share that is done, while it trains.
    pub done: Option<f64>,
    /// What it has measured.
    pub metrics: Metrics,
    /// The generations that are finished.
    pub generations: Vec<Generation>,
}

impl Watch {
    /// A part of a page.
    pub fn html<G: Diagram>(&self) -> String {
        self.markup(&GameFacts::of::<G>()).into_string()
    }

    fn markup(&self, game: &GameFacts) -> Markup {
        let provenance = Provenance::default();
        let runs = Vec::from_iter(self.trainings.iter().map(|it| Training {
            name: &it.name,
            digest: it.digest.unwrap_or_else(|| Digest::of(it.name.as_bytes())),
            weights: 0,
            provenance: &provenance,
            metrics: &it.metrics,
            generations: &it.generations,
            is_running: it.done.is_some(),
        }));
        let names = Names::new(&runs, &self.matches);
        let has_matches =
            !self.matches.is_empty() || runs.iter().any(|it| !it.generations.is_empty());
        html! {
            @if runs.is_empty() && self.matches.is_empty() { p { "Nothing has been measured yet." } }
            (conclusion::sentences(&runs, &self.matches, &names))
            .figures.courses {
                @for log in self.matches.iter().filter(|log| log.plan().players.len() == 2) {
                    (course(log, &names))
                }
            }
            @for (number, watched) in self.trainings.iter().enumerate() { (state(number, watched)) }
            (curves::sections(game, &runs))
            @if has_matches { (matches::section(&runs, &self.matches, &names)) }
        }
    }
}

fn state(number: usize, Watched { name, done, generations, .. }: &Watched) -> Markup {
    html! {
        p.state {
            span.key.{ "series-" (number % COLOURS) } {} b { (name) } " "
            @if !generations.is_empty() { "has " (counted(generations.len() as u64, "generation")) }
            @match done {
                Some(done) => {
                    @if !generations.is_empty() { ", and " }
                    "is training " progress value=(done) {} (format!(" {:.0}%", 100.0 * done))
                }
                None => @if generations.is_empty() { "is trained" },
            }
        }
    }
}

/// The first player's score as the games came in.
fn course(log: &MatchLog, names: &Names) -> Markup {
    let course = log.course([0, 1]);
    let sample = course.iter().rev().step_by(course.len().div_ceil(POINTS).max(1));
    let strengths = Vec::from_iter(sample.rev().map(|pairs| pairs.strength()));
    let line = |of: fn(&Strength) -> f64| strengths.iter().map(move |it| (it.games as f64, of(it)));
    let [first, second] = [0, 1].map(|place| names.of(&log.plan().players[place]));
    let chart = Chart {
        title: &format!("The score of {first} against {second}"),
        reading: "above 50% is better; the band is its 95% interval",
        x_name: "games",
        x_text: brief,
        y_text: plain_percent,
        series: vec![line(|it| it.score).collect()],
        band: line(|it| it.score_low).chain(line(|it| it.score_high).rev()).collect(),
    };
    chart.figure()
}
