//! Learning curves, and the last measurement by phase.

use kifuforge_learn::{Measures, Point};
use maud::{Markup, html};

use super::training::Training;
use crate::chart::Chart;
use crate::game::GameFacts;
use crate::numbers::{brief, plain, plain_percent};

/// One measure of the validation set.
struct Measure<'a> {
    title: &'a str,
    value: fn(&Measures) -> Option<f64>,
    text: fn(f64) -> String,
    runs: &'a dyn Fn(&Training) -> bool,
}

pub(super) fn sections(game: &GameFacts, runs: &[Training]) -> Markup {
    let error = format!("Error of the score, in {}", game.unit.name());
    let measures = [
        Measure {
            title: "Agreement with the teacher",
            value: |measures| measures.agreement,
            text: plain_percent,
            runs: &|_| true,
        },
        Measure { title: "Comparison loss", value: |m| m.loss, text: plain, runs: &|_| true },
        Measure {
            title: &error,
            value: |measures| measures.value_error,
            text: plain,
            runs: &|run| run.fits_values(),
        },
    ];
    let each_run = |measure: &Measure, series: &dyn Fn(&Training) -> Vec<(f64, f64)>| {
        runs.iter().map(|run| if (measure.runs)(run) { series(run) } else { Vec::new() }).collect()
    };
    let over_time = |title: &str, y_text, series| {
        Chart { title, x_name: "positions learned", x_text: brief, y_text, series }.figure()
    };
    let training_loss = runs.iter().map(|run| curve(run, &|point| Some(point.training_loss)));
    let training_loss: Vec<_> = training_loss.collect();
    html! {
        @if training_loss.iter().any(|curve| !curve.is_empty()) {
            section #learning {
                h2 { "Learning curves" }
                p.note {
                    "All but the training loss are measured on held-out games."
                    @if runs.iter().any(|run| !run.generations.is_empty()) {
                        " A curve runs through all generations, those that the gate refused included."
                        " Each holds out games of its own, so the curve steps between them."
                    }
                }
                .figures.charts {
                    @for measure in &measures {
                        @let value = |point: &Point| (measure.value)(&point.validation);
                        (over_time(measure.title, measure.text, each_run(measure, &|run| curve(run, &value))))
                    }
                    (over_time("Training loss", plain, training_loss))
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
                        (Chart { title: measure.title, x_name: "ply", x_text: plain, y_text: measure.text, series }.figure())
                    }
                }
            }
        }
    }
}

/// Each `value` by the positions learned until then, those of earlier generations included.
fn curve(run: &Training, value: &dyn Fn(&Point) -> Option<f64>) -> Vec<(f64, f64)> {
    let mut trainings: Vec<_> = run.generations.iter().map(|one| &one.metrics).collect();
    trainings.extend(trainings.is_empty().then_some(run.metrics));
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
