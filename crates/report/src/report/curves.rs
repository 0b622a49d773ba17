//! Learning curves, and the last measurement by phase.

use kifuforge_learn::{Measures, Point};
use maud::{Markup, html};

use super::training::Training;
use crate::chart::Chart;
use crate::game::GameFacts;
use crate::numbers::{brief, plain, plain_percent};

const LOWER: &str = "lower is better";

/// One measure of the validation set.
struct Measure<'a> {
    title: &'a str,
    reading: &'a str,
    value: fn(&Measures) -> Option<f64>,
    text: fn(f64) -> String,
    runs: &'a dyn Fn(&Training) -> bool,
}

pub(super) fn sections(game: &GameFacts, runs: &[Training]) -> Markup {
    let error = format!("Error of the score, in {}", game.unit.name());
    let measures = [
        Measure {
            title: "Agreement with the teacher",
            reading: "higher is better",
            value: |measures| measures.agreement,
            text: plain_percent,
            runs: &|_| true,
        },
        Measure {
            title: "Comparison loss",
            reading: LOWER,
            value: |m| m.loss,
            text: plain,
            runs: &|_| true,
        },
        Measure {
            title: &error,
            reading: LOWER,
            value: |measures| measures.value_error,
            text: plain,
            runs: &|run| run.fits_values(),
        },
    ];
    let each_run = |measure: &Measure, series: &dyn Fn(&Training) -> Vec<(f64, f64)>| {
        runs.iter().map(|run| if (measure.runs)(run) { series(run) } else { Vec::new() }).collect()
    };
    let chart = |title: &str, reading: &str, x_name, y_text, series| {
        Chart { title, reading, x_name, x_text: brief, y_text, series, band: Vec::new() }.figure()
    };
    let training_loss = runs.iter().map(|run| curve(run, &|point| Some(point.training_loss)));
    let training_loss: Vec<_> = training_loss.collect();
    html! {
        @if training_loss.iter().any(|curve| !curve.is_empty()) {
            section #learning {
                h2 { "Learning curves" }
                p.note {
                    "The " em { "teacher" } " is whoever made the moves of the games: people, or in self-play "
                    "an engine. Agreement is how often the model picks the teacher's move, and the "
                    "comparison loss is how far it ranks other moves above that one. All but the "
                    "training loss are measured on games that were held out of the training."
                    @if runs.iter().any(|run| !run.generations.is_empty()) {
                        " A curve runs through all generations, those that the gate refused included."
                        " Each holds out games of its own, so the curve steps between them."
                    }
                }
                .figures.charts {
                    @for measure in &measures {
                        @let value = |point: &Point| (measure.value)(&point.validation);
                        (chart(measure.title, measure.reading, "positions learned", measure.text, each_run(measure, &|run| curve(run, &value))))
                    }
                    (chart("Training loss", LOWER, "positions learned", plain, training_loss))
                }
            }
        }
        @if runs.iter().any(|run| !run.metrics.points.is_empty()) {
            section #phases {
                h2 { "By phase" }
                p.note { "The last measurement, for each " (game.plies_per_phase) " plies." }
                .figures.charts {
                    @for measure in &measures {
                        @let series = each_run(measure, &|run| by_phase(run, measure));
                        (chart(measure.title, measure.reading, "ply", measure.text, series))
                    }
                }
            }
        }
    }
}

/// Each `value` by the positions learned until then, those of earlier generations included.
fn curve(run: &Training, value: &dyn Fn(&Point) -> Option<f64>) -> Vec<(f64, f64)> {
    let mut trainings: Vec<_> = run.generations.iter().map(|one| &one.metrics).collect();
    trainings.extend((trainings.is_empty() || run.is_running).then_some(run.metrics));
    let (mut curve, mut before) = (Vec::new(), 0.0);
    for points in trainings.iter().map(|training| &training.points) {
        curve.extend(points.iter().filter_map(|p| Some((before + p.positions as f64, value(p)?))));
        before += points.last().map_or(0.0, |point| point.positions as f64);
    }
    curve
}

fn by_phase(run: &Training, measure: &Measure) -> Vec<(f64, f64)> {
    let phases = run.metrics.points.last().into_iter().flat_map(|point| &point.phases);
    let middle = |first, last| (first as f64 + last as f64 + 1.0) / 2.0;
    phases
        .filter_map(|p| Some((middle(p.first_ply, p.last_ply), (measure.value)(&p.measures)?)))
        .collect()
}
