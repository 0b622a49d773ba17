//! Puts a report's sections together.

use kifuforge_arena::MatchLog;
use maud::{Markup, html};

use super::names::Names;
use super::training::Training;
use super::{conclusion, curves, differences, matches, summary};
use crate::game::GameFacts;
use crate::page::page;

/// `worth` compares the `runs`, and each of them has its own parts in `insides`.
pub(super) fn html(
    game: &GameFacts,
    runs: &[Training],
    worth: Markup,
    insides: &[Vec<Markup>],
    logs: &[MatchLog],
) -> String {
    let names = Names::new(runs, logs);
    let subjects =
        if runs.is_empty() { names.all() } else { runs.iter().map(|it| it.name).collect() };
    let title = match subjects.len() {
        ..=3 => subjects.join(" and "),
        many => format!("{many} {}", if runs.is_empty() { "players" } else { "models" }),
    };
    let body = html! {
        header {
            p.kind { "kifuforge report · " (game.name) }
            h1 { (title) }
            (conclusion::sentences(runs, logs, &names))
        }
        (summary::section(runs, game.unit))
        (matches::section(runs, logs, &names))
        (differences::section(runs))
        (curves::sections(game, runs))
        (worth)
        @for (run, parts) in runs.iter().zip(insides) {
            section.inside {
                h2 { "Inside " (run.name) }
                @for part in parts { (part) }
                @if let Some(recipe) = &run.provenance.recipe {
                    details { summary { "Its recipe" } pre { (recipe) } }
                }
            }
        }
    };
    page("report", &title, body)
}
