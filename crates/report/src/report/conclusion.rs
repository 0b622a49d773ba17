//! What the matches of a page mean, in words.

use kifuforge_arena::{MatchLog, Pairing, Profile, Strength};
use maud::{Markup, html};

use super::names::Names;
use super::training::Training;
use crate::numbers::counted;

/// A sentence for each match and for each run of `improve`.
pub(super) fn sentences(runs: &[Training], logs: &[MatchLog], names: &Names) -> Markup {
    html! {
        @for log in logs.iter().filter(|log| log.games() > 0) { p.conclusion { (of_log(log, logs, names)) } }
        @for run in runs.iter().filter(|run| !run.generations.is_empty()) {
            @let passed = run.generations.iter().filter(|generation| generation.shipped).count();
            p.conclusion {
                "In " (run.name) ", " b { (passed) " of " (counted(run.generations.len() as u64, "generation")) }
                " beat the champion of the time, and took its place."
            }
        }
    }
}

/// What `strength` says of the first player, as in `stronger than classic`.
pub(super) fn verdict(strength: &Strength, other: &str) -> String {
    match (strength.score_low > 0.5, strength.score_high < 0.5) {
        (true, _) => format!("stronger than {other}"),
        (_, true) => format!("weaker than {other}"),
        _ => "too close to call".to_owned(),
    }
}

/// A round robin is summed up by the games between its two best, unless `all` logs have a rematch.
fn of_log(log: &MatchLog, all: &[MatchLog], names: &Names) -> Markup {
    let (players, ratings) = (&log.plan().players, log.ratings_over_mean());
    let mut ranked = Vec::from_iter(0..players.len());
    ranked.sort_by(|&a, &b| ratings[b].elo.total_cmp(&ratings[a].elo));
    let is_of_best = |it: &Pairing| it.between.iter().all(|place| ranked[..2].contains(place));
    let is_among_best =
        |it: &Profile| ranked[..2].iter().any(|&p| players[p].identity == it.identity);
    let is_rematch = |other: &MatchLog| other.plan().players.iter().all(is_among_best);
    let has_rematch = players.len() > 2 && all.iter().any(is_rematch);
    let pairing = log.standings().pairings.into_iter().find(is_of_best).filter(|_| !has_rematch);
    html! {
        @if players.len() > 2 {
            b { (names.of(&players[ranked[0]])) " has the highest rating" } " of " (players.len()) " players. "
            @if has_rematch { "The best of many is flattered, so trust its match against the second." }
        }
        @if let Some(Pairing { between, strength, .. }) = pairing.filter(|it| it.strength.games > 0) {
            @let [first, second] = between.map(|place| &players[place]);
            @let is_clear = strength.score_low > 0.5 || strength.score_high < 0.5;
            b {
                (names.of(first)) @if !is_clear { " against " (names.of(second)) }
                " is " (verdict(&strength, names.of(second)))
            }
            " with " (first.limits) @if first.limits != second.limits { " against " (second.limits) }
            ": it scores " (strength.score_text()) " in " (counted(strength.games, "game"))
            @if !log.is_complete() { " so far" } "."
        }
    }
}
