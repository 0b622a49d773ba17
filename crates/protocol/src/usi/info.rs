//! `info` lines, written and read.

use kifuforge_game::{Game, Score};
use kifuforge_search::Analysis;
use kifuforge_shogi::{Move, Shogi};

use crate::line::excerpt;

pub(super) fn complaint(reason: &str) -> String {
    format!("info string error: {}", excerpt(reason))
}

/// A line for each line of `analysis`.
pub(super) fn lines(analysis: &Analysis<Move>) -> impl Iterator<Item = String> {
    let Analysis { depth, nodes, elapsed, .. } = analysis;
    let (time, speed) =
        (elapsed.as_millis(), u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1));
    (1..).zip(&analysis.lines).map(move |(rank, line)| {
        let score = match line.score().plies_to_mate() {
            Some(plies) => format!("mate {plies}"),
            None => format!("cp {}", centipawns(line.score())),
        };
        let moves = spelled(line.moves());
        format!("info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {time} pv {moves}")
    })
}

pub(super) fn spelled(moves: &[Move]) -> String {
    Vec::from_iter(moves.iter().map(Move::to_string)).join(" ")
}

pub(super) fn centipawns(score: Score) -> i32 {
    score.points() * 100 / Shogi::UNIT.points()
}

/// The words after `key` in the arguments of an `info` line.
fn after<'a>(info: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    let words = info.split_whitespace().take_while(|&word| word != "string");
    words.skip_while(move |&word| word != key).skip(1)
}

/// The count of nodes in the arguments of an `info` line.
pub(super) fn nodes(info: &str) -> Option<u64> {
    after(info, "nodes").next()?.parse().ok()
}

/// The score in the arguments of an `info` line, if that is about the best move.
pub(super) fn best_score(info: &str) -> Option<Score> {
    if after(info, "multipv").next().is_some_and(|rank| rank != "1") {
        return None;
    }
    let mut score = after(info, "score");
    match (score.next()?, score.next()?) {
        ("cp", hundredths) => {
            Some(Shogi::UNIT.score(hundredths.parse::<i32>().ok()? as f32 / 100.0))
        }
        ("mate", plies) => {
            let distance = plies.trim_start_matches(['+', '-']).parse().unwrap_or(u8::MAX);
            let mate = Score::MATE - Score::new(distance.into());
            Some(if plies.starts_with('-') { -mate } else { mate })
        }
        _ => None,
    }
}
