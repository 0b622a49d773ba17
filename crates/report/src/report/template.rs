//! Puts a report's sections together.

use kifuforge_arena::MatchLog;
use maud::{Markup, html};

use super::training::Training;
use super::{curves, differences, matches, summary};
use crate::game::GameFacts;
use crate::page::page;

/// Each of the `runs` has its parts in `insides`.
pub(super) fn html(
    game: &GameFacts,
    runs: &[Training],
    insides: &[Vec<Markup>],
    logs: &[MatchLog],
) -> String {
    let mut names: Vec<&str> = runs.iter().map(|run| run.name).collect();
    for player in logs.iter().flat_map(|log| &log.plan().players) {
        if runs.is_empty() && !names.contains(&&*player.name) {
            names.push(&player.name);
        }
    }
    let title = match names.len() {
        ..=3 => names.join(" and "),
        many => format!("{many} {}", if runs.is_empty() { "players" } else { "models" }),
    };
    let body = html! {
        header {
            p.kind { "kifuforge report · " (game.name) }
            h1 { (title) }
        }
        (summary::section(runs, game.unit))
        (differences::section(runs))
        (curves::sections(game, runs))
        (matches::section(runs, logs))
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
