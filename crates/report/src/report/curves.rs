//! Learning curves, and the last measurement by phase.

use kifuforge_game::{Game, Insight};
use kifuforge_learn::{Measures, Point};
use maud::{Markup, html};

use super::Run;
use crate::chart::Chart;
use crate::numbers::{brief, plain, plain_percent};

/// A title, how to read a value, and how to write it.
type Measure<'a> = (&'a str, fn(&Measures) -> Option<f64>, fn(f64) -> String);

pub(super) fn section<F: Insight>(runs: &[Run<F>]) -> Markup {
    let curves: Vec<Vec<(f64, &Point)>> = runs.iter().map(curve_of).collect();
    let error = format!("Error of the score, in {}", F::Game::UNIT.name());
    let measures: [Measure; 3] = [
        ("Agreement with the teacher", |measures| measures.agreement, plain_percent),
        ("Comparison loss", |measures| measures.loss, plain),
        (&error, |measures| measures.value_error, plain),
    ];
    let over_time = |title, y_text, value: &dyn Fn(&Point) -> Option<f64>| {
        let of_run = |curve: &Vec<(f64, &Point)>| {
            curve.iter().filter_map(|&(seen, point)| Some((seen, value(point)?))).collect()
        };
        let series = curves.iter().map(of_run).collect();
        Chart { title, x_name: "positions learned", x_text: brief, y_text, series }.figure()
    };
    let by_phase = |(title, value, y_text): Measure| {
        let of_run = |run: &Run<F>| {
            let phases = run.metrics.points.last().into_iter().flat_map(|point| &point.phases);
            let middle = |first, last| (first as f64 + last as f64 + 1.0) / 2.0;
            phases
                .filter_map(|p| Some((middle(p.first_ply, p.last_ply), value(&p.measures)?)))
                .collect()
        };
        let series = runs.iter().map(of_run).collect();
        Chart { title, x_name: "ply", x_text: plain, y_text, series }.figure()
    };
    html! {
        @if curves.iter().any(|curve| !curve.is_empty()) {
            section #learning {
                h2 { "Learning curves" }
                p.note {
                    "All but the training loss are measured on held-out games."
                    @if runs.iter().any(|run| !run.generations.is_empty()) {
                        " Each generation holds out games of its own, so the curves step between them."
                    }
                }
                .figures.charts {
                    @for (title, value, text) in measures {
                        (over_time(title, text, &|point| value(&point.validation)))
                    }
                    (over_time("Training loss", plain, &|point| Some(point.training_loss)))
                }
            }
            section #phases {
                h2 { "By phase" }
                p.note { "The last measurement, for each " (F::Game::PLIES_PER_PHASE) " plies." }
                .figures.charts { @for measure in measures { (by_phase(measure)) } }
            }
        }
    }
}

/// Each measurement with the positions learned until then, those of earlier generations included.
fn curve_of<F: Insight>(run: &Run<F>) -> Vec<(f64, &Point)> {
    let mut trainings: Vec<_> = run.generations.iter().map(|one| &one.metrics).collect();
    trainings.extend(trainings.is_empty().then_some(&run.metrics));
    let mut curve: Vec<(f64, &Point)> = Vec::new();
    for training in trainings {
        let before = curve.last().map_or(0.0, |&(seen, _)| seen);
        curve.extend(training.points.iter().map(|point| (before + point.positions as f64, point)));
    }
    curve
}
