//! The results of a match, for people and for programs.

use kifuforge_arena::{Decision, MatchLog, MatchRun, Pairing, Plan, Profile, Shard, SprtState};
use kifuforge_arena::{Standings, Strength, TimeUsed};
use serde_json::{Value, json};

use super::per_player::letter;
use crate::output::{count, warn};

/// How a running match stands, in a few words.
pub(super) fn status(log: &MatchLog) -> String {
    let mut status = format!("{} games", count(log.games()));
    if log.plan().players.len() == 2 && log.games() > 0 {
        status += &format!(", {} Elo", elo(&log.pentanomial([0, 1]).strength()));
    }
    status + &log.sprt().map_or_else(String::new, |state| format!(", LLR {:.2}", state.llr))
}

/// Tells of whatever makes a result mean less than it seems to.
pub(super) fn warn_of_doubts(log: &MatchLog) {
    let plan = log.plan();
    let is_decided = log.sprt().is_some_and(|state| state.decision.is_some());
    if plan.stops_short() && log.is_complete() && !is_decided {
        warn(format!(
            "there are only {} distinct openings, so players that use no chance stopped after {} \
             games: any more would have been the same games again\n  \
             hint: `kifuforge openings` makes more",
            count(plan.openings),
            count(2 * plan.openings)
        ));
    }
    let forfeits: u64 = log.standings().pairings.iter().map(|pairing| pairing.forfeits).sum();
    if forfeits > 0 {
        warn(format!("{} games were forfeited, and count as lost", count(forfeits)));
    }
}

/// A match of two has the figures of its one pairing at the top.
pub(crate) fn json(run: &MatchRun) -> Value {
    let (plan, standings) = (run.log.plan(), run.log.standings());
    let mut result = match &standings.pairings[..] {
        [only] => json!(only),
        pairings => json!({
            "games": run.log.games(),
            "forfeits": pairings.iter().map(|pairing| pairing.forfeits).sum::<u64>(),
            "pairings": pairings,
            "ratings": standings.ratings,
        }),
    };
    let player = |(profile, used): (&Profile, &TimeUsed)| {
        let mut player = json!(profile);
        (player["seconds"], player["moves"]) = (json!(used.time.as_secs_f64()), json!(used.moves));
        player
    };
    result["players"] = plan.players.iter().zip(&run.time_used).map(player).collect();
    result["openings"] = json!(plan.openings);
    result["complete"] = json!(run.log.is_complete());
    result["sprt"] = json!(standings.sprt);
    without_nulls(result)
}

/// What does not apply is left out, so that a `null` is never mistaken for a failed figure.
pub(super) fn without_nulls(value: Value) -> Value {
    match value {
        Value::Object(fields) => {
            let present = fields.into_iter().filter(|(_, field)| !field.is_null());
            present.map(|(key, field)| (key, without_nulls(field))).collect()
        }
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        plain => plain,
    }
}

pub(crate) fn text(run: &MatchRun) -> String {
    let (plan, standings) = (run.log.plan(), run.log.standings());
    let players = plan.players.iter().zip(&run.time_used).enumerate();
    let mut lines: Vec<String> = players.map(|(i, (who, used))| introduce(i, who, used)).collect();
    if plan.shard != Shard::WHOLE {
        lines.push(format!("shard {} of the match", plan.shard));
    }
    lines.push(String::new());
    match &standings.pairings[..] {
        [only] => lines.extend(head_to_head(only, plan)),
        _ => lines.extend(round_robin(&standings, plan)),
    }
    lines.extend(standings.sprt.map(|state| row("SPRT", test(&state))));
    lines.extend(standings.pairings.iter().flat_map(forfeits));
    lines.join("\n")
}

fn introduce(place: usize, Profile { name, limits, .. }: &Profile, used: &TimeUsed) -> String {
    let pace = |time: std::time::Duration| time.div_f64(used.moves as f64);
    let facts = [
        limits.depth.map(|depth| format!("depth {depth}")),
        limits.nodes.map(|nodes| format!("{} nodes", count(nodes))),
        limits.time.map(|time| format!("{time:?} a move")),
        limits.clock.map(|clock| format!("{:?} on the clock", clock.remaining)),
        limits.solve.map(|empties| format!("solving from {empties}")),
        (used.moves > 0).then(|| format!("took {:.1?} a move", pace(used.time))),
    ];
    format!(
        "{}  {name} ({})",
        letter(place),
        Vec::from_iter(facts.into_iter().flatten()).join(", ")
    )
}

fn row(label: &str, value: String) -> String {
    format!("{label:<12} {value}")
}

fn head_to_head(pairing: &Pairing, plan: &Plan) -> Vec<String> {
    let Pairing { strength, wins, draws, losses, margin, .. } = pairing;
    let games = count(strength.games);
    let pairs = strength.pairs.counts().map(|pairs| pairs.to_string()).join(" ");
    let mut lines = vec![
        "For A, with 95% intervals:".to_owned(),
        row("games", format!("{games}: won {wins}, drew {draws} and lost {losses}")),
        row("pairs", format!("{pairs} with 0, ½, 1, 1½ and 2 points")),
        row("score", score(strength)),
        row("Elo", elo(strength)),
        row("superiority", format!("{:.1}% likely", 100.0 * strength.superiority)),
    ];
    lines.extend(margin.map(|margin| {
        let (mean, low, high) = (margin.mean, margin.low, margin.high);
        row("margin", format!("{mean:+.2} {} ({low:+.2} to {high:+.2})", plan.unit))
    }));
    lines
}

fn round_robin(standings: &Standings, plan: &Plan) -> Vec<String> {
    let mut ranked: Vec<_> = standings.ratings.iter().enumerate().collect();
    ranked.sort_by(|(_, a), (_, b)| b.elo.total_cmp(&a.elo));
    let mut lines = vec![format!("{:>6}  {:^16}  player", "Elo", "95% interval")];
    for (place, rating) in ranked {
        let interval = match place {
            0 => "the anchor".to_owned(),
            _ => format!("{:+.0} to {:+.0}", rating.elo_low, rating.elo_high),
        };
        let (elo, name) = (rating.elo, &plan.players[place].name);
        lines.push(format!("{elo:>+6.0}  {interval:^16}  {}  {name}", letter(place)));
    }
    lines.push(String::new());
    lines.extend(standings.pairings.iter().map(|Pairing { between: [a, b], strength, .. }| {
        let result = format!("{} in {} games", score(strength), count(strength.games));
        row(&format!("{} against {}", letter(*a), letter(*b)), result)
    }));
    lines
}

fn score(strength: &Strength) -> String {
    let [score, low, high] = [strength.score, strength.score_low, strength.score_high];
    format!("{:.1}% ({:.1}% to {:.1}%)", 100.0 * score, 100.0 * low, 100.0 * high)
}

/// An end of the interval that the games leave open is shown as open, not as a number.
pub(super) fn elo(strength: &Strength) -> String {
    let Strength { score, elo, elo_low, elo_high, .. } = *strength;
    let interval = match (strength.score_low > 0.0, strength.score_high < 1.0) {
        (true, true) => format!("{elo_low:+.1} to {elo_high:+.1}"),
        (true, false) => format!("at least {elo_low:+.1}"),
        (false, true) => format!("at most {elo_high:+.1}"),
        (false, false) => "too few games for a bound".to_owned(),
    };
    if 0.0 < score && score < 1.0 { format!("{elo:+.1} ({interval})") } else { interval }
}

fn test(state: &SprtState) -> String {
    let decision = match state.decision {
        Some(Decision::Passed) => "passed",
        Some(Decision::Failed) => "failed",
        None => "undecided",
    };
    let SprtState { test, llr, llr_to_fail, llr_to_pass, .. } = state;
    format!("{decision} for {test}: LLR {llr:.2} ({llr_to_fail:.2} fails, {llr_to_pass:.2} passes)")
}

fn forfeits(pairing: &Pairing) -> Vec<String> {
    let [a, b] = pairing.between.map(letter);
    let by_cause = pairing.forfeits_by_cause.iter().map(|lost| {
        let (who, games, cause) = (letter(lost.player), count(lost.games), lost.cause);
        let other = if who == a { b } else { a };
        row("forfeits", format!("{who} lost {games} to {other} by {cause}; first: {}", lost.first))
    });
    let without = pairing.without_forfeits.map(|clean| {
        let (games, score) = (count(clean.games), score(&clean));
        row("without them", format!("{a} scored {score} against {b} in {games} games"))
    });
    by_cause.chain(without).collect()
}
