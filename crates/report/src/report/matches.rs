//! Match results, each with its interval.

use kifuforge_arena::{MatchLog, Pairing, Profile, Rating, Shard, Strength};
use maud::{Markup, html};

use super::training::Training;
use crate::numbers::{count, counted, plain};
use crate::page::table;

pub(super) fn section(runs: &[Training], logs: &[MatchLog]) -> Markup {
    let results = html! {
        @for log in logs { (of_log(log, runs)) }
        @for run in runs {
            @for generation in run.generations {
                @let gate = if generation.shipped { "passed the gate" } else { "refused by the gate" };
                (result(
                    &format!("{}, generation {}, against its teacher", run.name, generation.number),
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
                p.note { "The bar is the 95% interval of the first player's score, and the middle line is 50%." }
                (results)
            }
        }
    }
}

fn of_log(log: &MatchLog, runs: &[Training]) -> Markup {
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
        let who = format!("{} against {}", name_of(first, runs), name_of(second, runs));
        result(&who, &facts.join(", "), &pairing.strength)
    };
    let played = standings.pairings.iter().filter(|pairing| pairing.strength.games > 0);
    let results = html! { @for pairing in played { (of_pairing(pairing)) } };
    if plan.players.len() == 2 || log.games() == 0 {
        return results;
    }
    html! { (ratings(log, runs)) details { summary { "Each two of them" } (results) } }
}

/// The players of a round robin, the strongest first.
fn ratings(log: &MatchLog, runs: &[Training]) -> Markup {
    let mut ranked = Vec::from_iter(log.plan().players.iter().zip(log.ratings_over_mean()));
    ranked.sort_by(|(_, a), (_, b)| b.elo.total_cmp(&a.elo));
    let rows = html! {
        @for (player, Rating { elo, elo_low, elo_high, .. }) in ranked {
            tr {
                th { (name_of(player, runs)) }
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

/// A model goes by its checksum, since another may have taken its file's name since the match.
fn name_of(player: &Profile, runs: &[Training]) -> String {
    let Profile { name, identity, .. } = player;
    // After the checksum may come what else the player had, such as a book.
    let is_checksum = |word: &&str| word.len() == 64 && word.bytes().all(|b| b.is_ascii_hexdigit());
    let Some(checksum) = identity.split(' ').next().filter(is_checksum) else {
        return name.clone();
    };
    let short = &checksum[..12];
    match runs.iter().find(|run| run.digest.to_string() == checksum) {
        Some(run) if identity == checksum => run.name.to_owned(),
        None if !runs.is_empty() => format!("another model ({short}, then named {name})"),
        _ => format!("{name} ({short})"),
    }
}

fn result(who: &str, facts: &str, strength: &Strength) -> Markup {
    let distinct = strength.pairs.distinct_games();
    let across = |share: f64| format!("{}%", plain(100.0 * share));
    html! {
        .result {
            div { b { (who) } br; span.note { (facts) } }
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
                span.note { "Elo " (strength.elo_text()) }
            }
        }
    }
}
