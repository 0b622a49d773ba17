use std::sync::Arc;
use std::time::Instant;

use kifuforge_endgame::Endgame;
use kifuforge_game::{Budget, Game, Label, Score, Solver};
use kifuforge_othello::{Move, Othello};
use serde::Serialize;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::GameName;
use crate::inputs::{Entry, Inputs};
use crate::models::ModelRef;
use crate::setters::setters;

const DEFAULT_TABLE_MEGABYTES: usize = 256;

/// Finds the exact score and a best move of Othello endgames.
#[derive(Clone, Default)]
pub struct Solving {
    inputs: Inputs,
    wld: bool,
    model: ModelRef,
    no_model: bool,
    table_megabytes: Option<usize>,
    context: Context,
}

/// A solved position. Scores are in discs, for the side to move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// A best move, unless the game is over.
    #[serde(rename = "move")]
    pub best: Option<String>,
    /// The exact score. Under `wld` only its sign counts.
    pub score: i32,
    /// The positions that were visited.
    pub nodes: u64,
    /// The time that it took.
    pub seconds: f64,
    /// The empty squares.
    pub empties: u32,
    /// The best score that the file gives.
    pub expected: Option<i32>,
    /// Whether the file gives a better score, or another one for this move or this position.
    pub contradicts_file: bool,
}

struct Problem {
    place: String,
    game: Othello,
    /// The scores that the file gives, for some moves or for all.
    listed: Vec<(Move, Score)>,
    /// The score that the file gives to the position itself.
    stated: Option<Score>,
}

impl Solving {
    /// The problems of OBF files, scored positions, or the last position of each of any other records.
    pub fn new(inputs: impl Into<Inputs>) -> Solving {
        Solving { inputs: inputs.into(), ..Solving::default() }
    }

    setters! {
        /// Whether to find only win, loss or draw, which is quicker.
        wld: bool,
        /// The model that orders the moves. It changes no score. The default is the shipped one.
        model: impl Into<ModelRef>,
        /// Whether to order the moves without any model.
        no_model: bool,
        /// The most memory for the transposition table. The default is 256.
        table_megabytes: usize,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Reads all problems, and then solves each as it is asked for.
    pub fn solutions(&self) -> Result<Box<dyn Iterator<Item = Result<Solution>> + '_>> {
        if self.context.game_from([]) != GameName::Othello {
            return Err(Error::usage("solve is for Othello only").hint("leave out --game"));
        }
        let problems = self.read()?;
        let table = self.table_megabytes.unwrap_or(DEFAULT_TABLE_MEGABYTES);
        let mut solver = Endgame::new().threads(self.context.thread_count()).table_megabytes(table);
        if !self.no_model {
            solver = solver.ordered_by(Arc::new(self.model.load::<Othello>()?.evaluator()));
        }
        Ok(Box::new(problems.into_iter().map(move |problem| self.solve(&problem, &mut solver))))
    }

    /// A bad record is an error, as results go by their order.
    fn read(&self) -> Result<Vec<Problem>> {
        let mut problems = Vec::new();
        let rejects =
            self.inputs.limited().each_entry::<Othello>(&self.context, &mut |entry, place| {
                let (game, listed, stated) = match entry {
                    Entry::Game(record) if record.turns().is_empty() => {
                        (record.end(), record.solutions, None)
                    }
                    Entry::Game(record) => (record.end(), Vec::new(), None),
                    Entry::Scored(scored) => {
                        (scored.game(), Vec::new(), scored.label.map(Label::score))
                    }
                };
                problems.push(Problem { place: place.to_string(), game, listed, stated });
                Ok(())
            })?;
        match (rejects.rejected, rejects.rejected + problems.len()) {
            (0, _) => Ok(problems),
            (bad, all) => Err(Error::new(format!(
                "nothing was solved, as {bad} of the {all} positions cannot be read"
            ))
            .hint("mend or remove those listed above")),
        }
    }

    /// Solves from a clean state, so that no result depends on the problems before it.
    fn solve(&self, problem: &Problem, solver: &mut Endgame) -> Result<Solution> {
        solver.forget();
        let edge = if self.wld { Score::POINT } else { Score::INFINITE };
        let (started, mut budget) = (Instant::now(), Budget::default());
        budget.stop = self.context.stop.clone();
        let found = solver.solve(&problem.game, -edge, edge, &budget);
        let found = found.ok_or_else(|| Error::cancelled("interrupted"))?;

        // The file may leave out the best move. But none is better, and that one has its score.
        let essence = |score| if self.wld { discs(score).signum() } else { discs(score) };
        let contradicts_file =
            problem.listed.iter().any(|&(mv, listed)| {
                let (listed, score) = (essence(listed), essence(found.score));
                listed > score || (Some(mv) == found.best && listed != score)
            }) || problem.stated.is_some_and(|stated| essence(stated) != essence(found.score));
        if contradicts_file {
            self.context.warn(format_args!("{}: the solution contradicts the file", problem.place));
        }
        Ok(Solution {
            best: found.best.map(|mv| mv.to_string()),
            score: discs(found.score),
            nodes: found.nodes,
            seconds: started.elapsed().as_secs_f64(),
            empties: problem.game.board().empty().count_ones(),
            expected: problem
                .listed
                .iter()
                .map(|&(_, score)| discs(score))
                .max()
                .or(problem.stated.map(discs)),
            contradicts_file,
        })
    }
}

fn discs(score: Score) -> i32 {
    Othello::UNIT.of(score).round() as i32
}
