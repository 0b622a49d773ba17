//! Match results, each with its interval.

use kifuforge_arena::{MatchLog, Pairing, Strength};
use kifuforge_game::Insight;
use maud::{Markup, html};

use super::Run;
use crate::numbers::{count, plain};

pub(super) fn section<F: Insight>(runs: &[Run<F>], matches: &[MatchLog]) -> Markup {
    let has_generations = runs.iter().any(|run| !run.generations.is_empty());
    html! {
        section #matches {
            h2 { "Matches" }
            @if matches.is_empty() && !has_generations {
                p.note {
                    "None are known. Play one with " code { "kifuforge match A B --log FILE" }
                    ", and name that file too in " code { "kifuforge report" } "."
                }
            } @else {
                p.note { "The bar is the 95% interval of the first player's score, and the middle line is 50%." }
            }
            @for log in matches { (of_log(log)) }
            @for run in runs {
                @for generation in &run.generations {
                    @let gate = if generation.shipped { "passed the gate" } else { "refused by the gate" };
                    (result(
                        &format!("{}, generation {}, against its teacher", run.name, generation.number),
                        &format!("learned from {} games, {gate}", count(generation.games)),
                        &generation.strength,
                    ))
                }
            }
        }
    }
}

fn of_log(log: &MatchLog) -> Markup {
    let standings = log.standings();
    let of_pairing = |pairing: &Pairing| {
        let [first, second] = pairing.between.map(|place| &log.plan().players[place]);
        let facts = [
            Some(first.limits.to_string()),
            (first.limits != second.limits).then(|| format!("against {}", second.limits)),
            (pairing.forfeits > 0).then(|| format!("{} forfeited", pairing.forfeits)),
            standings.sprt.map(|state| format!("SPRT: {state}")),
            (!log.is_complete()).then(|| "unfinished".to_owned()),
        ];
        let facts: Vec<String> = facts.into_iter().flatten().collect();
        let who = format!("{} against {}", first.name, second.name);
        result(&who, &facts.join(", "), &pairing.strength)
    };
    let played = standings.pairings.iter().filter(|pairing| pairing.strength.games > 0);
    html! { @for pairing in played { (of_pairing(pairing)) } }
}

fn result(who: &str, facts: &str, strength: &Strength) -> Markup {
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
                b { (strength.score_text()) } " of " (count(strength.games)) " games" br;
                span.note { "Elo " (strength.elo_text()) }
            }
        }
    }
}
