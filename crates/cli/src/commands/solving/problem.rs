//! Positions to solve, and how their solutions compare with their file's.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use kifuforge_game::{Budget, Game, Record, Score, Solver};
use kifuforge_othello::{Move, Othello};
use kifuforge_records::Place;
use serde::{Serialize, Serializer};

use crate::inputs;

/// What is to be found out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Score,
    Winner,
}

impl Goal {
    /// As much of a score as matters.
    fn essence(self, discs: i32) -> i32 {
        if self == Goal::Winner { discs.signum() } else { discs }
    }
}

pub(super) struct Problem {
    pub(super) place: Place,
    game: Othello,
    /// The scores that the file gives, for some moves or for all.
    listed: Vec<(Move, Score)>,
}

/// A solution, under the keys that `--json` gives it. Scores are in discs for the mover.
#[derive(Serialize)]
pub(super) struct Solved {
    #[serde(rename = "move", serialize_with = "as_text")]
    pub(super) best: Option<Move>,
    pub(super) score: i32,
    pub(super) nodes: u64,
    pub(super) seconds: f64,
    pub(super) empties: u32,
    /// The best score in the file.
    pub(super) expected: Option<i32>,
    pub(super) contradicts_file: bool,
}

impl Problem {
    /// The last position of each record. A bad one is an error, as results go by their order.
    pub(super) fn read_all(paths: &[PathBuf]) -> Result<Vec<Problem>> {
        let mut problems = Vec::new();
        let add = |record: Record<Othello>, place: &Place| {
            let game = record.end();
            let listed = if record.turns().is_empty() { record.solutions } else { Vec::new() };
            problems.push(Problem { place: place.clone(), game, listed });
            Ok(())
        };
        let rejected = inputs::each(paths, false, add)?.rejected;
        ensure!(
            rejected == 0,
            "nothing was solved, as {rejected} of the {} positions cannot be read\n  \
             hint: mend or remove those listed above",
            rejected + problems.len()
        );
        Ok(problems)
    }

    /// Solves from a clean state, so that no result depends on the problems before it.
    pub(super) fn solve(&self, solver: &mut impl Solver<Othello>, goal: Goal) -> Solved {
        solver.forget();
        let edge = if goal == Goal::Winner { Score::POINT } else { Score::INFINITE };
        let started = Instant::now();
        let solution = solver.solve(&self.game, -edge, edge, &Budget::default());
        let solution = solution.expect("an unlimited budget is never spent");
        let score = discs(solution.score);
        Solved {
            best: solution.best,
            score,
            nodes: solution.nodes,
            seconds: started.elapsed().as_secs_f64(),
            empties: self.game.board().empty().count_ones(),
            expected: self.listed.iter().map(|&(_, score)| discs(score)).max(),
            contradicts_file: self.is_contradicted_by(solution.best, score, goal),
        }
    }

    /// The file may leave out the best move. But none is better, and that one has its score.
    fn is_contradicted_by(&self, best: Option<Move>, score: i32, goal: Goal) -> bool {
        self.listed.iter().any(|&(mv, listed)| {
            let (listed, found) = (goal.essence(discs(listed)), goal.essence(score));
            listed > found || (Some(mv) == best && listed != found)
        })
    }
}

fn discs(score: Score) -> i32 {
    score.points() / Othello::UNIT.points()
}

fn as_text<S: Serializer>(mv: &Option<Move>, serializer: S) -> Result<S::Ok, S::Error> {
    mv.map(|mv| mv.to_string()).serialize(serializer)
}
