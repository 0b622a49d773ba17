//! The table of models at the top of a report.

use kifuforge_game::Unit;
use kifuforge_model::Input;
use maud::{Markup, html};

use super::training::Training;
use crate::chart::COLOURS;
use crate::numbers::{count, percent};
use crate::page::table;

const UNKNOWN: &str = "–";

pub(super) fn section(runs: &[Training], unit: Unit) -> Markup {
    let metric = |run: &Training, name: &str| run.provenance.metrics.get(name).copied();
    let error = |run: &Training| metric(run, "value_error").filter(|_| run.fits_values());
    let total = |run: &Training, of: fn(&Input) -> u64| {
        let sum = run.provenance.inputs.iter().map(of).reduce(u64::saturating_add);
        sum.map_or(UNKNOWN.into(), count)
    };
    let has_errors = runs.iter().any(|run| error(run).is_some());
    let error_heading = format!("error in {}", unit.name());
    let mut headings = vec!["model", "agreement"];
    headings.extend(has_errors.then_some(&*error_heading));
    headings.extend(["games", "positions", "weights", "checksum"]);
    let rows = html! {
        @for (number, run) in runs.iter().enumerate() {
            tr {
                th { span.key.{ "series-" (number % COLOURS) } {} (run.name) }
                td { (metric(run, "agreement").map_or(UNKNOWN.into(), percent)) }
                @if has_errors { td { (error(run).map_or(UNKNOWN.into(), |error| format!("{error:.2}"))) } }
                td { (total(run, |input| input.games)) }
                td { (total(run, |input| input.positions)) }
                td { (count(run.weights as u64)) }
                td { code { (run.digest.short()) } }
            }
        }
    };
    html! {
        @if !runs.is_empty() {
            (table(&headings, rows))
            p.note {
                "Games and positions are those of the dataset of the model's last training, before "
                "any were held out or filtered. Agreement at depth 1 "
                @if has_errors { "and error are" } @else { "is" }
                " measured on the held-out games. Only a match tells which model is stronger."
            }
        }
    }
}
