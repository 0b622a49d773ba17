//! The results of a match, for people and for programs.

use std::fmt::{self, Display, Formatter};

use kifuforge_arena::{
    Endings, MatchLog, MatchRun, Outcomes, Pairing, Plan, Profile, Shard, Standings, Strength,
    TimeUsed,
};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::context::Context;
use crate::text::{count, counted, row, table, without_nulls};

/// What a [`Match`](crate::Match) came to.
#[derive(Clone, Debug)]
pub struct MatchResult(MatchRun);

impl MatchResult {
    /// Warns of whatever makes the result mean less than it seems to.
    pub(super) fn new(run: MatchRun, context: &Context) -> MatchResult {
        let (log, plan) = (&run.log, run.log.plan());
        let is_decided = log.sprt().is_some_and(|state| state.decision.is_some());
        if plan.stops_short() && log.is_complete() && !is_decided {
            context.warn(format_args!(
                "with only {}, players that use no chance stopped after {} games: any more would \
                 have been the same games again\n  hint: `kifuforge openings` makes more",
                counted(plan.openings, "distinct opening"),
                count(2 * plan.openings)
            ));
        }
        let forfeits: u64 = log.standings().pairings.iter().map(|pairing| pairing.forfeits).sum();
        if forfeits > 0 {
            context
                .warn(format!("games that were forfeited, and count as lost: {}", count(forfeits)));
        }
        log.repetition_warning().into_iter().for_each(|warning| context.warn(warning));
        MatchResult(run)
    }

    /// The first player's score and Elo against the second, with 95% intervals.
    pub fn strength(&self) -> Strength {
        self.standings().pairings[0].strength
    }

    /// How each two players fared, their ratings, and where the SPRT stands.
    pub fn standings(&self) -> Standings {
        self.0.log.standings()
    }

    /// The plan and the games.
    pub fn log(&self) -> &MatchLog {
        &self.0.log
    }
}

impl Serialize for MatchResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json(&self.0).serialize(serializer)
    }
}

impl Display for MatchResult {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&text(&self.0))
    }
}

/// A match of two has the figures of its one pairing at the top.
fn json(run: &MatchRun) -> Value {
    let (plan, standings) = (run.log.plan(), run.log.standings());
    let mut result = match &standings.pairings[..] {
        [only] => json!(only),
        pairings => json!({
            "games": run.log.games(),
            "forfeits": pairings.iter().map(|pairing| pairing.forfeits).sum::<u64>(),
            "resignations": pairings.iter().map(|pairing| pairing.resignations).sum::<u64>(),
            "adjudications": pairings.iter().map(|pairing| pairing.adjudications).sum::<u64>(),
            "pairings": pairings,
            "ratings": standings.ratings,
        }),
    };
    let player = |(profile, used): (&Profile, &TimeUsed)| {
        let mut player = json!(profile);
        (player["seconds"], player["moves"]) = (json!(used.time.as_secs_f64()), json!(used.moves));
        player["nodes"] = json!(Some(used.nodes).filter(|&nodes| nodes > 0));
        player
    };
    result["players"] = plan.players.iter().zip(&run.time_used).map(player).collect();
    result["openings"] = json!(plan.openings);
    result["complete"] = json!(run.log.is_complete());
    result["adjudication"] = json!(Some(plan.adjudication).filter(|rules| !rules.is_off()));
    result["sprt"] = json!(standings.sprt);
    without_nulls(result)
}

fn text(run: &MatchRun) -> String {
    let (plan, standings) = (run.log.plan(), run.log.standings());
    let players = plan.players.iter().zip(&run.time_used).enumerate();
    let mut lines: Vec<String> = players.map(|(i, (who, used))| introduce(i, who, used)).collect();
    if plan.shard != Shard::WHOLE {
        lines.push(format!("shard {} of the match", plan.shard));
    }
    if !plan.adjudication.is_off() {
        lines.push(format!("adjudicated by scores in {}: {}", plan.unit, plan.adjudication));
    }
    lines.push(String::new());
    match &standings.pairings[..] {
        _ if run.log.games() == 0 => lines.push("No pair of games was finished.".to_owned()),
        [only] => lines.extend(head_to_head(only, plan)),
        _ => lines.extend(round_robin(&standings, plan)),
    }
    lines.extend(standings.sprt.map(|state| fact("SPRT", state.to_string())));
    lines.extend(standings.pairings.iter().flat_map(endings));
    lines.extend(standings.pairings.iter().flat_map(forfeits));
    lines.join("\n")
}

fn introduce(place: usize, profile: &Profile, used: &TimeUsed) -> String {
    let pace = used.nodes.checked_div(used.moves).map_or(String::new(), |nodes| {
        // Under a limit on time, the nodes show what the player could make of it.
        let work = (profile.limits.is_timed() && nodes > 0)
            .then(|| format!(" and {}", counted(nodes, "node")));
        format!(
            "; took {:.1?}{} a move",
            used.time.div_f64(used.moves as f64),
            work.unwrap_or_default()
        )
    });
    format!("{}  {} ({}{pace})", letter(place), profile.name, limits_text(profile))
}

/// GTP can tell an engine of time, and of no other limit.
pub(super) fn limits_text(profile: &Profile) -> String {
    let is_free = profile.identity.starts_with("gtp:") && !profile.limits.is_timed();
    match (is_free, profile.equal_time) {
        (true, _) => "its own limits".to_owned(),
        (_, true) => format!("{}, then its opponent's time", profile.limits),
        _ => profile.limits.to_string(),
    }
}

fn fact(label: &str, value: String) -> String {
    format!("{label:<12} {value}")
}

fn head_to_head(pairing: &Pairing, plan: &Plan) -> Vec<String> {
    let Pairing { strength, wins, draws, losses, margin, .. } = pairing;
    let games = count(strength.games);
    let pairs = strength.pairs.counts().map(|pairs| pairs.to_string()).join(" ");
    let mut lines = vec![
        "For A, with 95% intervals:".to_owned(),
        fact("games", format!("{games}: won {wins}, drew {draws} and lost {losses}")),
        fact("pairs", format!("{pairs} with 0, ½, 1, 1½ and 2 points")),
        fact("score", strength.score_text()),
        fact("Elo", strength.elo_text()),
        fact("superiority", format!("{:.1}% likely", 100.0 * strength.superiority)),
    ];
    lines.extend(margin.map(|margin| {
        let (mean, low, high) = (margin.mean, margin.low, margin.high);
        fact("margin", format!("{mean:+.2} {} ({low:+.2} to {high:+.2})", plan.unit))
    }));
    lines
}

fn round_robin(standings: &Standings, plan: &Plan) -> Vec<String> {
    let mut ranked: Vec<_> = standings.ratings.iter().enumerate().collect();
    ranked.sort_by(|(_, a), (_, b)| b.elo.total_cmp(&a.elo));
    let mut rows = vec![row!["player", "Elo", "95% interval"]];
    for (place, rating) in ranked {
        let interval = match place {
            0 => "the anchor".to_owned(),
            _ => format!("{:+.0} to {:+.0}", rating.elo_low, rating.elo_high),
        };
        let player = format!("{}  {}", letter(place), plan.players[place].name);
        rows.push(vec![player, format!("{:+.0}", rating.elo), interval]);
    }
    let mut lines = vec![table(rows)];
    lines.push(String::new());
    lines.extend(standings.pairings.iter().map(|Pairing { between: [a, b], strength, .. }| {
        let result = format!("{} in {}", strength.score_text(), counted(strength.games, "game"));
        fact(&format!("{} against {}", letter(*a), letter(*b)), result)
    }));
    lines
}

/// How the games ended, unless the rules ended them all.
fn endings(pairing: &Pairing) -> Vec<String> {
    let Endings { rules, resignation, adjudication, ply_limit, forfeit, .. } = pairing.endings;
    let [a, b] = pairing.between.map(letter);
    let all = [
        ("played out", rules),
        ("resigned", resignation),
        ("adjudicated", adjudication),
        ("ply limit", ply_limit),
        ("forfeited", forfeit),
    ];
    let line = |(how, ended @ Outcomes { wins, draws, losses, .. }): (&str, Outcomes)| {
        fact(
            how,
            format!("{}: {a} won {wins}, {b} won {losses}, {draws} drawn", count(ended.games())),
        )
    };
    let is_worth_telling = rules.games() < pairing.strength.games;
    all.into_iter().filter(|(_, ended)| is_worth_telling && ended.games() > 0).map(line).collect()
}

fn forfeits(pairing: &Pairing) -> Vec<String> {
    let [a, b] = pairing.between.map(letter);
    let by_cause = pairing.forfeits_by_cause.iter().map(|lost| {
        let (who, games, cause) = (letter(lost.player), count(lost.games), lost.cause);
        let other = if who == a { b } else { a };
        fact("forfeits", format!("{who} lost {games} to {other} by {cause}; first: {}", lost.first))
    });
    let without = pairing.without_forfeits.map(|clean| {
        let (games, score) = (counted(clean.games, "game"), clean.score_text());
        fact("without them", format!("{a} scored {score} against {b} in {games}"))
    });
    by_cause.chain(without).collect()
}

/// What results call the player at this place.
fn letter(player: usize) -> char {
    ('A'..='Z').nth(player).unwrap_or('?')
}
