//! Solutions as a table for people.

use std::cmp::Ordering;

use super::problem::{Goal, Solved};
use crate::output::count;

pub(super) fn heading() -> String {
    line(["#", "empties", "move", "score", "expected", "nodes", "seconds", "nodes/s"])
}

pub(super) fn row(number: usize, solved: &Solved, goal: Goal) -> String {
    let [nodes, seconds, speed] = effort(solved.nodes, solved.seconds);
    let row = line([
        &number.to_string(),
        &solved.empties.to_string(),
        &solved.best.map_or("-".to_owned(), |mv| mv.to_string()),
        &score(solved.score, goal),
        &solved.expected.map_or("-".to_owned(), |discs| score(discs, goal)),
        &nodes,
        &seconds,
        &speed,
    ]);
    if solved.contradicts_file { row + "  contradicts the file" } else { row }
}

pub(super) fn total(nodes: u64, seconds: f64) -> String {
    let [nodes, seconds, speed] = effort(nodes, seconds);
    line(["all", "", "", "", "", &nodes, &seconds, &speed])
}

fn line([number, empties, mv, score, expected, nodes, seconds, speed]: [&str; 8]) -> String {
    format!(
        "{number:>4} {empties:>8} {mv:>5} {score:>6} {expected:>9} {nodes:>16} {seconds:>9} {speed:>13}"
    )
}

fn score(discs: i32, goal: Goal) -> String {
    match (goal, discs.cmp(&0)) {
        (Goal::Score, _) => format!("{discs:+}"),
        (Goal::Winner, Ordering::Greater) => "win".to_owned(),
        (Goal::Winner, Ordering::Equal) => "draw".to_owned(),
        (Goal::Winner, Ordering::Less) => "loss".to_owned(),
    }
}

fn effort(nodes: u64, seconds: f64) -> [String; 3] {
    let speed = (nodes as f64 / seconds.max(1e-6)) as u64;
    [count(nodes).to_string(), format!("{seconds:.3}"), count(speed).to_string()]
}
