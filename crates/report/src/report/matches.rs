//! Match results, each with its interval.

use kifuforge_arena::{MatchLog, Pairing, Rating, Shard, Strength};
use maud::{Markup, html};

use super::conclusion::verdict;
use super::names::Names;
use super::training::Training;
use crate::numbers::{count, counted, plain};
use crate::page::table;

pub(super) fn section(runs: &[Training], logs: &[MatchLog], names: &Names) -> Markup {
    let results = html! {
        @for log in logs { (of_log(log, names)) }
        @for run in runs {
            @for generation in run.generations {
                @let gate = if generation.shipped { "passed the gate" } else { "refused by the gate" };
                (result(
                    [&format!("generation {} of {}", generation.number, run.name), "its teacher"],
                    &format!("learned from {}, {gate}", counted(generation.games, "game")),
                    &generation.strength,
                ))
            }
        }
    };
    html! {
        section #matches {
            h2 { "Matches" }
            @if results.0.is_empty() {
                p.note {
                    "None are known. Play one with " code { "kifuforge match A B --log FILE" }
                    ", and name that file too in " code { "kifuforge report" } "."
                }
            } @else {
                p.note {
                    "The bar is the 95% interval of the first player's score, and the middle line is 50%. "
                    "While the bar crosses that line, the match is too close to call."
                    @if runs.iter().any(|run| !run.generations.is_empty()) {
                        " A generation's teacher is the champion that played its games."
                    }
                }
                (results)
            }
        }
    }
}

fn of_log(log: &MatchLog, names: &Names) -> Markup {
    let (plan, standings) = (log.plan(), log.standings());
    let of_pairing = |pairing: &Pairing| {
        let [first, second] = pairing.between.map(|place| &plan.players[place]);
        let facts = [
            Some(first.limits.to_string()),
            (first.limits != second.limits).then(|| format!("against {}", second.limits)),
            (pairing.forfeits > 0).then(|| format!("{} forfeited", pairing.forfeits)),
            standings.sprt.map(|state| format!("SPRT: {state}")),
            (plan.shard != Shard::WHOLE).then(|| format!("only shard {}", plan.shard)),
            (!log.is_complete()).then(|| "unfinished".to_owned()),
        ];
        let facts: Vec<String> = facts.into_iter().flatten().collect();
        result([names.of(first), names.of(second)], &facts.join(", "), &pairing.strength)
    };
    let played = standings.pairings.iter().filter(|pairing| pairing.strength.games > 0);
    let results = html! { @for pairing in played { (of_pairing(pairing)) } };
    if plan.players.len() == 2 || log.games() == 0 {
        return results;
    }
    html! { (ratings(log, names)) details { summary { "Each two of them" } (results) } }
}

/// The players of a round robin, the strongest first.
fn ratings(log: &MatchLog, names: &Names) -> Markup {
    let mut ranked = Vec::from_iter(log.plan().players.iter().zip(log.ratings_over_mean()));
    ranked.sort_by(|(_, a), (_, b)| b.elo.total_cmp(&a.elo));
    let rows = html! {
        @for (player, Rating { elo, elo_low, elo_high, .. }) in ranked {
            tr {
                th { (names.of(player)) }
                td { (format!("{elo:+.0}")) }
                td { (format!("{elo_low:+.0} to {elo_high:+.0}")) }
                td { (player.limits) }
            }
        }
    };
    html! {
        h3 { "Ratings" }
        (table(&["player", "Elo", "95% interval", "limits"], rows))
        p.note {
            "Elo is above the mean of these players, from " (counted(log.games(), "game"))
            @if !log.is_complete() { " of an unfinished round robin" } "."
        }
    }
}

fn result([first, second]: [&str; 2], facts: &str, strength: &Strength) -> Markup {
    let distinct = strength.pairs.distinct_games();
    let across = |share: f64| format!("{}%", plain(100.0 * share));
    html! {
        .result {
            div { b { (first) " against " (second) } br; span.note { (facts) } }
            svg.interval height="20" aria-hidden="true" {
                rect.track y="8" width="100%" height="4" {}
                rect.span x=(across(strength.score_low)) y="5" height="10" rx="2"
                    width=(across(strength.score_high - strength.score_low)) {}
                line.even x1="50%" x2="50%" y2="20" {}
                line.mean x1=(across(strength.score)) x2=(across(strength.score)) y1="2" y2="18" {}
            }
            div {
                b { (strength.score_text()) } " of " (counted(strength.games, "game"))
                @if distinct < strength.games { ", only " (count(distinct)) " distinct" } br;
                span.note { "Elo " (strength.elo_text()) ": " } (verdict(strength, second))
            }
        }
    }
}
